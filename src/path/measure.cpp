#include "path/measure.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "clearance/surface_walk.hpp"
#include "path/long_section.hpp"

namespace voxway {
namespace {

/// A piece of the line on a facet where the route may have its least headroom.
struct Underpass {
  clearance::FacetRef ref;
  Vec2 from;
  Vec2 to;
};

double headroom_under(const Underpass& pass, double least) {
  const clearance::Facet& facet = *pass.ref.facet;
  for (const clearance::Overhang& overhang :
       std::span(pass.ref.tile->overhangs).subspan(facet.first_overhang, facet.overhang_count)) {
    if (overhang.headroom >= least - height_tolerance) break;
    const clearance::Ceiling& ceiling = pass.ref.tile->ceilings[overhang.ceiling];
    const Interval shares = ceiling.over(pass.from, pass.to);
    if (shares.empty()) continue;
    for (const double share : {shares.low, shares.high}) {
      const Vec2 at = pass.from + (pass.to - pass.from) * share;
      least = std::min(least, std::max<double>(ceiling.plane.at(at) - facet.plane.at(at), overhang.headroom));
    }
  }
  return least;
}

/// Whether a piece of a line that comes from `floor` only grazes a step: that floor goes on right beside it.
bool grazes_step(const clearance::ClearanceMesh& clearance, const clearance::FacetRef& on, const Plane& floor,
                 Vec2 from, Vec2 to) {
  if (std::abs(on.facet->plane.at(from) - floor.at(from)) <= surface_tolerance) return false;
  const Vec2 middle = (from + to) * 0.5;
  const double height = floor.at(middle);
  const auto corners = on.tile->corners_of(*on.facet);
  Vec2 a = corners.back();
  for (const Vec2 b : corners) {
    const double inside = std::max(cross(b - a, from - a), cross(b - a, to - a));
    if (inside * inside < plan_tolerance * plan_tolerance * dot(b - a, b - a) &&
        clearance.find_facet(middle + left_of(unit(a - b)) * (2 * plan_tolerance), height, surface_tolerance))
      return true;
    a = b;
  }
  return false;
}

}  // namespace

std::optional<double> project_onto_surface(const clearance::ClearanceMesh& clearance,
                                           const clearance::FloorPoint& from, std::span<const Vec2> line,
                                           std::vector<Point>& points) {
  constexpr double least_straight = 1e-4;
  thread_local std::tuple<std::vector<Underpass>, std::vector<LineStretch>, std::vector<LineCorner>> scratch;
  std::vector<Underpass>& passes = std::get<0>(scratch);
  std::vector<LineStretch>& stretches = std::get<1>(scratch);
  std::vector<LineCorner>& corners = std::get<2>(scratch);
  corners.assign(1, {from.at, 0});
  passes.clear();
  stretches.clear();
  clearance::FacetRef ref = from.ref;
  double headroom = ref.facet->cover;
  points.push_back(from.point());
  const Plane* floor = &ref.facet->plane;
  Vec2 a = from.at;
  for (const Vec2& b : line) {
    if (a == b || (dot(b - a, b - a) < least_straight * least_straight && &b != &line.back())) continue;
    const double walked = corners.back().at;
    const double length = distance(a, b);
    corners.push_back({b, walked + std::max(length, least_stretch)});
    stretches.push_back({floor, a, walked});
    const auto last =
        try_walk_facets(clearance, ref, a, b, [&](const clearance::FacetRef& on, double enter, double leave) {
          const clearance::Facet& facet = *on.facet;
          if ((facet.plane.base != floor->base || facet.plane.gradient != floor->gradient) &&
              !grazes_step(clearance, on, *floor, a + (b - a) * enter, a + (b - a) * leave)) {
            floor = &facet.plane;
            stretches.push_back({floor, a + (b - a) * enter, walked + length * enter});
          }
          headroom = std::min<double>(headroom, facet.cover);
          if (facet.headroom < headroom) passes.push_back({on, a + (b - a) * enter, a + (b - a) * leave});
        });
    if (!last) return {};
    ref = *last;
    a = b;
  }
  if (!stretches.empty()) add_points(corners, stretches, clearance.profile(), points);
  if (a == from.at) passes.push_back({ref, a, a});
  for (const Underpass& pass : passes) {
    if (pass.ref.facet->headroom < headroom - height_tolerance) headroom = headroom_under(pass, headroom);
  }
  return headroom;
}

double cost_of_straight(const clearance::ClearanceMesh& clearance, const scene::Areas& areas,
                        const clearance::FloorPoint& from, Vec2 to) {
  Interval heights;
  try_walk_facets(clearance, from.ref, from.at, to,
                  [&](const clearance::FacetRef& on, double enter, double leave) {
                    for (const double share : {enter, leave})
                      heights.add(on.facet->plane.at(from.at + (to - from.at) * share));
                  });
  if (heights.high - heights.low <= level_enough)
    return areas.weighted_length(std::array{from.point(), Point{to.x, from.height(), to.z}});
  const double cost = cost_along(clearance, &areas, from, {&to, 1});
  return cost < infinity ? cost : 0;
}

double cost_along(const clearance::ClearanceMesh& clearance, const scene::Areas* areas,
                  const clearance::FloorPoint& from, std::span<const Vec2> line) {
  thread_local std::vector<Point> points;
  points.clear();
  if (!project_onto_surface(clearance, from, line, points)) return infinity;
  return areas != nullptr ? areas->weighted_length(points) : scene::length_of(points);
}

}  // namespace voxway
