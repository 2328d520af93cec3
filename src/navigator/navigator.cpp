// What a navigator answers. How it follows the changes to a world is in update.cpp.
#include "navigator/navigator.hpp"

#include <algorithm>

#include "base/compiler.hpp"
#include "base/per_thread.hpp"
#include "navmesh/widths.hpp"
#include "route/reach.hpp"

namespace voxway {

std::unique_ptr<Navigator> Navigator::of_runtime_world(const std::shared_ptr<const Source>& source,
                                                       std::shared_ptr<const Recipe> recipe) {
  const auto snap_stop = [&](Point stop) {
    return nearest_standing(*source->part->navmesh, stop, stop_reach, [](const Position&) { return true; });
  };
  auto base = std::make_shared<const Base>(source->part, *source, *recipe, snap_stop);
  return std::make_unique<Navigator>(source, std::move(recipe), std::move(base));
}

bool Navigator::is_cut_off(Point point, const Position& position) const {
  return any_cut(Box{point, point}.with(position.point()), [&](const carve::Cut& cut) {
    if (cut.kind != carve::Cut::Kind::closed) return false;
    const Interval shares = shares_inside(cut.area.outline, plan(point), position.at);
    return !shares.empty() && shares.low * distance(plan(point), position.at) > face_tolerance;
  });
}

std::optional<navmesh::Position> Navigator::snap_off(Point point, double reach,
                                                     bool /*leaves_pockets*/) const {
  // A point under an obstacle is located on the uncarved navmesh, so that it leaves without passing a wall.
  const navmesh::NavMesh& uncut = base_->graph.navmesh();
  const auto from = live_ ? standing_at(uncut, point, reach) : std::nullopt;
  return nearest_standing(*navmesh_, point, reach, [&](const Position& position) {
    const bool is_on_uncut = from && navmesh_->polygons()[position.polygon].origin >= 0;
    return !is_cut_off(point, position) &&
           (!is_on_uncut || follow_line(uncut, *from, from->at, position.at, arc_tolerance));
  });
}

/// A runtime world has no pockets.
bool Navigator::find_solid(const Position& position) const {
  if (const std::int32_t origin = navmesh_->polygons()[position.polygon].origin; origin >= 0)
    base_->insides[origin].store(Base::Inside::open, std::memory_order_relaxed);
  return false;
}

std::optional<navmesh::Position> Navigator::snap_anywhere(Point point) const {
  constexpr double furthest_in_sight = 16;
  for (double reach = 1; reach <= furthest_in_sight; reach *= 2) {
    // A place far above the point is the top of whatever covers it, and is passed over.
    const auto position = snap(point, reach);
    if (position && route::storey_distance(position->point(), point) <= 2 * reach) return position;
  }
  return route::nearest_position(*navmesh_, point, [&](std::int32_t polygon) {
    return !is_solid(navmesh_->position(polygon, navmesh_->polygons()[polygon].centre));
  });
}

double Navigator::base_width_at(const Position& position, double least, navmesh::WallFinder& walls) const {
  return navmesh::width_at(base_->graph.navmesh(), position, least, walls);
}

double Navigator::width_in_base(const Position& position, double least, navmesh::WallFinder& walls) const {
  const std::int32_t origin = navmesh_->polygons()[position.polygon].origin;
  // In a polygon, as along a route, the width is least at a bottleneck or at a corner.
  float bound = base_->least_widths[origin].load(std::memory_order_relaxed);
  if (bound == 0) {
    const navmesh::NavMesh& navmesh = base_->graph.navmesh();
    double width = navmesh.polygons()[origin].narrowest;
    for (const Vec2 corner : navmesh.corners_of(origin))
      width = base_width_at({corner, 0, origin}, width, walls);
    base_->least_widths[origin].store(bound = float(width), std::memory_order_relaxed);
  }
  return bound >= least - width_tolerance
             ? least
             : base_width_at({position.at, position.height, origin}, least, walls);
}

void Navigator::measure(const route::Leg& leg, double& narrowest, double& headroom,
                        navmesh::WallFinder& walls) const {
  for (const Position* end : {&leg.from, &leg.to})
    narrowest =
        more_parts_ > 0 ? width_at(*navmesh_, *end, narrowest, walls) : width_in_base(*end, narrowest, walls);
  if (!live_ || live_->carver.cut_boxes().empty()) return;
  // Walls are looked for ever further from the line. The shortest portal mostly has a bottleneck beside it.
  const double widest = norm(plan(navmesh_->bounds().max - navmesh_->bounds().min));
  double shortest = 1;
  for (const std::int32_t number : leg.portals) {
    const Vec2 along = graph_->portals()[number].left - graph_->portals()[number].right;
    shortest = std::min(shortest, dot(along, along));
  }
  for (double reach = std::sqrt(shortest) + 2 * corner_excess;; reach *= 3) {
    measure_cuts(leg, reach, narrowest, headroom, walls);
    if (reach >= std::min(narrowest - 2 * gait().radius, widest)) return;
  }
}

void Navigator::measure_cuts(const route::Leg& leg, double reach, double& narrowest, double& headroom,
                             navmesh::WallFinder& walls) const {
  constexpr double round_a_window = 2;  // Its own bake has not seen the walls that are further.
  const double body = 2 * gait().radius;
  VOXWAY_PER_THREAD(ends, std::vector<Box>);
  Position from = leg.from;
  for (const route::Waypoint& waypoint : leg.waypoints) {
    const Position to = navmesh_->position(leg.polygon_after(*graph_, waypoint.passed), waypoint.at);
    const double aside = std::min(reach, narrowest - body - width_tolerance);
    const Box near = Box{from.point(), from.point()}
                         .with(to.point())
                         .grown({std::max(aside, 0.0), gait().step, std::max(aside, 0.0)});
    ends.clear();
    any_cut({near.min, near.max + Point{0, headroom, 0}}, [&](const carve::Cut& cut) {
      const Vec2 half = plan(cut.box.max - cut.box.min) * 0.5;
      const double apart = std::max(aside, 0.0) + norm(half);
      if (cut.kind == carve::Cut::Kind::price ||
          squared_distance(plan(cut.box.min) + half, from.at, to.at) > apart * apart)
        return false;
      const double margin = cut.kind == carve::Cut::Kind::hole ? round_a_window : end_tolerance;
      if (aside > 0 && cut.box.overlaps(near)) ends.push_back(cut.box.grown({margin, 0, margin}));
      const Interval under = cut.obstacle != 0 ? shares_inside(cut.area.outline, from.at, to.at) : Interval();
      if (under.empty()) return false;
      for (const double share : {under.low, under.high}) {
        const auto below = move_straight(*navmesh_, from, from.at + (to.at - from.at) * share);
        if (below && below->height < cut.area.box.min.y)
          headroom = std::min(headroom, cut.solid.low - below->height);
      }
      return false;
    });
    if (!ends.empty()) {
      double width =
          from.at != to.at ? width_along(*navmesh_, from, to.at, ends, body + aside, walls) : body + aside;
      if (&waypoint == &leg.waypoints.front()) width = width_at(*navmesh_, leg.from, width, walls);
      if (&waypoint == &leg.waypoints.back()) width = width_at(*navmesh_, leg.to, width, walls);
      if (width < body + aside) narrowest = width;
    }
    from = to;
  }
}

VOXWAY_NOINLINE std::string Navigator::name_of_live_wall(const Position& position, std::int32_t side) const {
  const std::string* name = nullptr;
  any_cut(Box{position.point(), position.point()}.grown({end_tolerance, end_tolerance, end_tolerance}),
          [&](const carve::Cut& cut) {
            const auto is_outside = [&](const Line& line) {
              return line.distance(position.at) < -2 * carve_tolerance;
            };
            if (cut.kind == carve::Cut::Kind::closed &&
                std::none_of(cut.sides.begin(), cut.sides.end(), is_outside))
              name = &cut.name;
            return name != nullptr;
          });
  if (name != nullptr) return *name;
  const std::int32_t origin = navmesh_->polygons()[position.polygon].origin;
  if (origin < 0) {
    const auto [from, to] = navmesh_->ends_of(position.polygon, side);
    return name_of_new_wall(position, left_of(unit(to - from)));
  }
  const navmesh::NavMesh& navmesh = base_->graph.navmesh();
  const navmesh::Polygon& polygon = navmesh.polygons()[origin];
  for (std::int32_t own = polygon.first_side; own < polygon.first_side + polygon.side_count; ++own) {
    const auto [from, to] = navmesh.ends_of(origin, own);
    if (navmesh.sides()[own].twin < 0 &&
        squared_distance(position.at, from, to) <= carve_tolerance * carve_tolerance)
      return std::string(name_of_base_wall({position.at, position.height, origin}, own));
  }
  return {};
}

}  // namespace voxway
