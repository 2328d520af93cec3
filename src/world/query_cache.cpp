#include "world/query_cache.hpp"

#include "explain/explain.hpp"
#include "path/find_route.hpp"

namespace voxway {

std::vector<Leap> QueryCache::current_leaps() const {
  if (!leaps_.any()) return {};
  const Contents& contents = clearances_->contents();
  const std::vector<Leap>& base = base_leaps_->get(
      [&] { return find_leaps(*clearances_->base_clearance(), *contents.base_scene(), radius_, leaps_); });
  if (clearances_->clearance() == clearances_->base_clearance()) return base;
  return patch_leaps(base, contents.changes(), *clearances_->clearance(), contents.scene(), radius_, leaps_);
}

const PathQuery& QueryCache::query() const {
  return query_.get([&] {
    const Contents& contents = clearances_->contents();
    return PathQuery(clearances_->clearance(), {clearances_, &contents.scene()}, contents.local_links(),
                     contents.prices(), radius_, current_leaps());
  });
}

Route QueryCache::route(const Place& from, std::span<const Place> goals, const RouteOptions& options) const {
  Route route = find_route(query(), from, goals, options);
  if (!options.why || (route.status != Status::unreachable && route.status != Status::partial)) return route;
  const std::vector<clearance::FloorPoint> ends = locate(query(), goals, options.snap);
  if (ends.empty()) return route;
  const Contents& contents = clearances().contents();
  route.why = explain::explain(query(), clearances_->barrier_graph(), *locate(query(), from, options.snap),
                               ends, options.agent,
                               {[&](const scene::Triangle& triangle) { return contents.name_of(triangle); },
                                [&](std::size_t zone) { return contents.name_of_closed_zone(zone); }});
  return route;
}

}  // namespace voxway
