#include "world/query_cache.hpp"

#include <algorithm>

#include "explain/explain.hpp"
#include "path/find_route.hpp"
#include "path/rooms.hpp"
#include "path/snap.hpp"

namespace voxway {
namespace {

/// Snapping from off the floor looks at the facets, which know nothing of the prisms.
bool is_certain(const CarvedNavMesh& carving, Point point, double radius, double reach) {
  const NavMesh& navmesh = *carving.navmesh;
  Box range = snap_range(point, reach, navmesh.profile());
  if (!carving.is_certain(range)) return false;
  range.max.y += navmesh.profile().height;
  const auto is_near = [&](const Prism& prism) { return prism.bounds.overlaps(range); };
  return std::none_of(navmesh.prisms().begin(), navmesh.prisms().end(), is_near) ||
         snap_along_floor(navmesh, point, radius, reach);
}

}  // namespace

PathQuery QueryCache::query_on(std::shared_ptr<const NavMesh> navmesh) const {
  const Contents& contents = navmeshes_->contents();
  return {std::move(navmesh),
          {navmeshes_, &contents.scene()},
          contents.local_links(),
          contents.prices(),
          radius_,
          leaps_};
}

const PathQuery& QueryCache::baked() const {
  return baked_.get([&] { return query_on(navmeshes_->navmesh()); });
}

const PathQuery& QueryCache::carved() const {
  return carved_.get([&] { return query_on(carving()->navmesh); });
}

/// Null if there are no obstacles, if they cannot be carved, or if a link or a leap may lead to uncertain
/// floor.
const CarvedNavMesh* QueryCache::carving() const {
  if (!navmeshes_->base() || leaps_.any()) return nullptr;
  const auto& carving = carving_.get([&]() -> std::optional<CarvedNavMesh> {
    auto made = carve_obstacles(*navmeshes_->base()->navmesh(), navmeshes_->contents().prisms(), radius_);
    if (!made) return {};
    for (const Link& link : navmeshes_->contents().local_links()) {
      for (const Point stop : link.stops) {
        if (!is_certain(*made, stop, radius_, PathQuery::stop_reach)) return {};
      }
    }
    return made;
  });
  return carving ? &*carving : nullptr;
}

const PathQuery& QueryCache::cheapest(const Place& from, std::span<const Place> goals, double reach) const {
  const CarvedNavMesh* quick = carving();
  const auto serves = [&](const Place& end) {
    return end.room.empty() ? is_certain(*quick, end.at, radius_, reach) : quick->is_certain(room_range(end));
  };
  return quick != nullptr && serves(from) && std::all_of(goals.begin(), goals.end(), serves) ? carved()
                                                                                             : baked();
}

const BarrierGraph& QueryCache::barrier_graph(const PathQuery& query) const {
  if (&query != carved_.peek()) return navmeshes_->barrier_graph();
  const NavMeshCache& base = *navmeshes_->base();
  return carved_barrier_graph_.get(
      [&] { return BarrierGraph(base.barrier_graph(), *base.navmesh(), query.navmesh()); });
}

Route QueryCache::route(const PathQuery& query, const Place& from, std::span<const Place> goals,
                        const RouteOptions& options) const {
  Route route = find_route(query, from, goals, options);
  if (!options.why || (route.status != Status::unreachable && route.status != Status::partial)) return route;
  const std::vector<Location> ends = locate(query, goals, options.snap);
  if (ends.empty()) return route;
  const Contents& contents = navmeshes().contents();
  route.why = explain(query, barrier_graph(query), *locate(query, from, options.snap), ends, options.agent,
                      {[&](const Triangle& triangle) { return contents.name_of(triangle); },
                       [&](std::size_t zone) { return contents.name_of_closed_zone(zone); }});
  return route;
}

void QueryCache::prepare(bool why) const {
  for (const PathQuery* query : {&baked(), carving() != nullptr ? &carved() : nullptr}) {
    if (query == nullptr) continue;
    query->prepare();
    if (why) (void)barrier_graph(*query);
  }
}

}  // namespace voxway
