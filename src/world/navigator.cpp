#include "world/navigator.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "clearance/widths.hpp"
#include "erode/pocket.hpp"
#include "route/reach.hpp"
#include "site/site_lookup.hpp"

namespace voxway {
namespace {

std::vector<erosion::Leap> leaps_in(const ClearanceCache& clearances, const erosion::Erosion& erosion,
                                    const erosion::LeapLimits& limits,
                                    const Lazy<std::vector<erosion::Leap>>& base_leaps) {
  if (!limits.any()) return {};
  const Contents& contents = clearances.contents();
  const bool is_base = clearances.clearance() == clearances.base_clearance();
  const std::vector<erosion::Leap>& base = base_leaps.get([&] {
    // Prices cut the polygons, but move no wall.
    if (is_base) return find_leaps(erosion, *contents.base_scene(), limits);
    return find_leaps(erosion::Erosion(clearances.base_clearance(), erosion.radius()), *contents.base_scene(),
                      limits);
  });
  return is_base ? base : patch_leaps(base, contents.changes(), erosion, contents.scene(), limits);
}

/// A stop where the agent cannot stand is left out.
navmesh::Links links_in(const Contents& contents, const erosion::Erosion& erosion,
                        const erosion::Prices& prices, std::span<const erosion::Leap> leaps) {
  navmesh::Links links;
  std::vector<std::optional<navmesh::Position>> stops;
  std::size_t number = 0;
  for (Link& link : contents.local_links()) {
    stops.clear();
    for (const Point stop : link.stops) {
      const bool fits = !site::is_at_narrow_door(contents.model(), contents.frame().to_model(stop),
                                                 2 * erosion.radius() / contents.frame().scale);
      stops.push_back(fits ? snap(erosion, contents.scene(), stop, Navigator::stop_reach) : std::nullopt);
    }
    links.add(std::move(link), number < prices.links.size() ? prices.links[number] : 1, stops);
    ++number;
  }
  const auto factor_of = [&](LinkKind kind) {
    return prices.leaps[std::size_t(kind) - std::size_t(LinkKind::drop)];
  };
  for (const erosion::Leap& leap : leaps) {
    const double factor = std::max(factor_of(leap.kind), leap.over ? factor_of(LinkKind::jump) : 0);
    stops = {erosion.navmesh().locate_near(leap.from), erosion.navmesh().locate_near(leap.to)};
    if (factor == infinity || !stops[0] || !stops[1]) continue;
    const Point middle = leap.over.value_or(leap.from);
    const double cost = distance(leap.from, middle) + distance(middle, leap.to) + erosion::leap_toll;
    links.add({"", leap.kind, {}, cost, true}, factor, stops, leap.over);
  }
  return links;
}

/// Each wall is named in equal panels of a few metres. The last entry is their number.
std::vector<std::uint32_t> first_panels(const navmesh::NavMesh& navmesh) {
  constexpr double longest = 8;
  std::vector<std::uint32_t> first = {0};
  for (const navmesh::Side& side : navmesh.sides())
    first.push_back(first.back() +
                    (side.twin < 0 ? 1 + std::uint32_t(1 / (side.inverse_length * longest)) : 0));
  return first;
}

}  // namespace

Navigator::Navigator(std::shared_ptr<const ClearanceCache> clearances, const NavigatorKey& key,
                     const erosion::Regions& known, const Lazy<std::vector<erosion::Leap>>& base_leaps)
    : clearances_(std::move(clearances)),
      prices_(contents().prices()),
      erosion_(clearances_->clearance(), key.radius,
               priced_areas(*clearances_->clearance(), prices_, key.slope_cost), known),
      graph_(navmesh(), links_in(contents(), erosion_, prices_,
                                 leaps_in(*clearances_, erosion_, key.leaps, base_leaps))),
      insides_(navmesh().island_count()),
      least_widths_(navmesh().polygon_count()),
      first_panel_(first_panels(navmesh())),
      wall_names_(first_panel_.back()) {
  if (!contents().is_changed()) landmarks_.emplace(graph_);
  if (clearances_->clearance() == clearances_->base_clearance()) beams_ = &clearances_->base_beams();
}

Navigator::Inside Navigator::find_inside(const navmesh::Position& position) const {
  const std::int32_t island = navmesh().polygons()[position.polygon].island;
  const auto is_here = [&](const navmesh::Stop& stop) {
    return navmesh().polygons()[stop.position.polygon].island == island;
  };
  const auto is_pocket = [&] {
    const auto area = erosion::pocket_area(erosion_.clearance(), contents().scene(),
                                           erosion_.triangle_at(position.polygon, position.at));
    const auto stops = graph_.links().stops();
    if (!area || std::any_of(stops.begin(), stops.end(), is_here)) return false;
    // The room round a pillar is far larger than that, and a cupboard's own is not.
    const scene::LocalFrame& frame = contents().frame();
    std::int32_t first = 0;
    while (navmesh().polygons()[first].island != island) ++first;
    const Point middle =
        frame.to_model(navmesh().position(first, navmesh().polygons()[first].centre).point());
    const auto& places = contents().model().site.places;
    return std::none_of(places.begin(), places.end(), [&](const Place& room) {
      return site::is_in_room(room, middle, frame.up) &&
             site::room_area(room) * frame.scale * frame.scale < 3 * *area;
    });
  };
  // On a slope, open floor may run on under the edge of an obstacle and into it.
  bool covered = contents().scene().is_in_obstacle(position.point());
  for (std::int32_t i = 0; covered && i < navmesh().polygon_count(); ++i) {
    const navmesh::Polygon& polygon = navmesh().polygons()[i];
    covered = polygon.island != island ||
              contents().scene().is_in_obstacle(navmesh().position(i, polygon.centre).point());
  }
  const Inside inside = covered || is_pocket() ? Inside::solid : Inside::open;
  insides_[island].store(inside, std::memory_order_relaxed);
  return inside;
}

std::optional<navmesh::Position> Navigator::snap_out(Point point, double reach) const {
  const scene::Scene& scene = contents().scene();
  const auto nearest = erosion::snap(erosion_, scene, point, reach);
  if (nearest && !is_solid(*nearest)) return nearest;
  if (!nearest && !scene.is_in_obstacle(point)) return {};
  const auto outside =
      erosion::snap(erosion_, scene, point, reach, [&](const navmesh::Position& at) { return is_solid(at); });
  return outside || !nearest || scene.is_in_obstacle(nearest->point()) ? outside : nearest;
}

std::optional<navmesh::Position> Navigator::snap_anywhere(Point point) const {
  constexpr double furthest_in_sight = 16;
  for (double reach = 1; reach <= furthest_in_sight; reach *= 2) {
    // What covers a point has a top, which is no place to move to.
    const auto position = snap(point, reach);
    if (position && route::storey_distance(position->point(), point) <= 2 * reach) return position;
  }
  return route::nearest_position(navmesh(), point, [&](std::int32_t polygon) {
    return !is_solid(navmesh().position(polygon, navmesh().polygons()[polygon].centre));
  });
}

double Navigator::width_at(const navmesh::Position& position, double least) const {
  const auto measure = [&](Vec2 at, double most) {
    const std::int32_t triangle = erosion_.triangle_at(position.polygon, at);
    return beams_ != nullptr ? beams_->width_at(triangle, at, most)
                             : clearance::width_at(erosion_.clearance(), triangle, at, most);
  };
  // In a polygon, as along a route, the width is least at a bottleneck or at a corner.
  float bound = least_widths_[position.polygon].load(std::memory_order_relaxed);
  if (bound == 0) {
    double width = navmesh().polygons()[position.polygon].narrowest;
    for (const Vec2 corner : navmesh().corners_of(position.polygon)) width = measure(corner, width);
    least_widths_[position.polygon].store(bound = float(width), std::memory_order_relaxed);
  }
  return bound >= least - width_tolerance ? least : measure(position.at, least);
}

std::string Navigator::look_up_wall(const navmesh::Position& position) const {
  const clearance::ClearanceMesh& clearance = erosion_.clearance();
  const clearance::NearWall wall =
      nearest_wall(clearance, erosion_.triangle_at(position.polygon, position.at), position.at, position.at,
                   erosion_.radius() + 2 * corner_excess);
  if (wall.edge < 0) return {};
  const auto [from, to] = clearance.ends_of(wall.edge);
  // Not quite at its end, where a ray may pass between two faces.
  const Vec2 inset = unit(to - from) * std::min(face_tolerance, distance(from, to) / 2);
  const Vec2 foot = nearest_on_segment(position.at, from + inset, to - inset);
  const Vec2 normal = left_of(unit(to - from));
  return contents().name_of_wall({foot.x, position.height, foot.z}, {normal.x, 0, normal.z},
                                 clearance.profile());
}

/// It looks at points along the line, and halves the way between any two that differ.
[[gnu::noinline]] const Navigator::WallNames* Navigator::find_wall_names(std::int32_t polygon,
                                                                         std::array<Vec2, 2> ends) const {
  constexpr double spacing = 0.1;
  const double length = distance(ends[0], ends[1]);
  const double count = std::ceil(length / spacing);
  const auto name_at = [&](double share) {
    return look_up_wall(navmesh().position(polygon, ends[0] + (ends[1] - ends[0]) * share));
  };
  WallNames names;
  for (int i = 0; i < count; ++i) {
    Interval change = {(i - 0.5) / count, (i + 0.5) / count};
    std::string name = name_at(change.high);
    if (i > 0 && name == names.back().second) continue;
    while (i > 0 && (change.high - change.low) * length > face_tolerance) {
      const double middle = (change.low + change.high) / 2;
      (name_at(middle) == name ? change.high : change.low) = middle;
    }
    if (i > 0) names.back().first = change.high;
    names.emplace_back(infinity, std::move(name));
  }
  const std::lock_guard lock(mutex_);
  return &kept_names_.emplace_back(std::move(names));
}

const std::string& Navigator::name_of_wall(const navmesh::Position& position, std::int32_t side) const {
  const int count = int(first_panel_[side + 1] - first_panel_[side]);
  const WallNames* whole = wall_names_[first_panel_[side]].load(std::memory_order_acquire);
  if (count == 1 && whole != nullptr && whole->size() == 1) return whole->front().second;
  const auto [from, to] = navmesh().ends_of(position.polygon, side);
  const double inverse = navmesh().sides()[side].inverse_length;
  const double share = count * inverse * inverse * dot(position.at - from, to - from);
  const int panel = std::min(std::max(int(share), 0), count - 1);
  std::atomic<const WallNames*>& known = wall_names_[first_panel_[side] + panel];
  const WallNames* names = known.load(std::memory_order_acquire);
  if (names == nullptr) {
    const Vec2 along = (to - from) * (1.0 / count);
    names = find_wall_names(position.polygon, {from + along * panel, from + along * (panel + 1)});
    known.store(names, std::memory_order_release);
  }
  auto name = names->begin();
  while (name->first < share - panel) ++name;
  return name->second;
}

NavigatorSlot::NavigatorSlot(std::shared_ptr<const ClearanceCache> clearances, const NavigatorKey& key)
    : clearances_(std::move(clearances)),
      key_(key),
      base_leaps_(std::make_shared<const Lazy<std::vector<erosion::Leap>>>()) {}

NavigatorSlot::NavigatorSlot(std::shared_ptr<const ClearanceCache> clearances, const NavigatorSlot& before,
                             const Touched& touched)
    : clearances_(std::move(clearances)), key_(before.key_), base_leaps_(before.base_leaps_) {
  constexpr std::size_t most_changes = 64;  // So that many changes with no query between them stay cheap.
  if (touched.prices) return;
  const Navigator* made = before.navigator_.peek();
  spare_ = made != nullptr ? made->erosion().regions() : before.spare_;
  if (!spare_) return;
  if (made == nullptr) changes_ = before.changes_;
  changes_.insert(changes_.end(), touched.boxes.begin(), touched.boxes.end());
  if (changes_.size() > most_changes)
    spare_ = std::make_shared<const erosion::Regions>(
        untouched(*spare_, std::exchange(changes_, {}), key_.radius));
}

const Navigator& NavigatorSlot::get() const {
  return navigator_.get([&] {
    return Navigator(clearances_, key_,
                     spare_ ? untouched(*spare_, changes_, key_.radius) : erosion::Regions(), *base_leaps_);
  });
}

}  // namespace voxway
