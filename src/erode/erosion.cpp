// The triangles are grouped into regions, which part at the narrowest edges. Each is eroded alone and in
// parallel.
#include "erode/erosion.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "base/parallel.hpp"
#include "base/sort_by_key.hpp"
#include "base/sort_stably.hpp"
#include "base/union_find.hpp"
#include "navmesh/seams.hpp"
#include "navmesh/validate.hpp"

namespace voxway::erosion {
namespace {

/// Each border between regions adds a polygon, and each triangle in one adds to the time that its walls take.
constexpr std::uint32_t most_region_triangles = 128;

/// Kruskal's algorithm, from the widest edge down. The triangles of each region are rising.
std::vector<std::vector<std::int32_t>> group_triangles(const clearance::ClearanceMesh& clearance,
                                                       double radius) {
  constexpr double classes_to_the_octave = 8;
  constexpr std::size_t classes = 256;
  const auto edges = clearance.half_edges();
  std::vector<std::pair<std::uint32_t, std::int32_t>> portals;
  for (std::int32_t edge = 0; edge < std::int32_t(edges.size()); ++edge) {
    if (edges[edge].twin < edge || !edges[edge].fits(radius)) continue;
    int octave = 0;
    const double mantissa = std::frexp(edges[edge].width, &octave);
    const double narrowness = classes / 2.0 - (octave + 2 * mantissa) * classes_to_the_octave;
    portals.emplace_back(std::uint32_t(std::clamp(narrowness, 0.0, classes - 1.0)), edge);
  }
  sort_by_key(portals, classes, [](const auto& portal) { return portal.first; });
  UnionFind regions(clearance.triangle_count());
  std::vector<std::uint32_t> sizes(clearance.triangle_count(), 1);
  for (const auto& [narrowness, edge] : portals) {
    const auto [a, b] = std::minmax({regions.leader_of(edge / 3), regions.leader_of(edges[edge].twin / 3)});
    if (a == b || sizes[a] + sizes[b] > most_region_triangles) continue;
    regions.join(a, b);
    sizes[a] += sizes[b];
  }
  std::vector<std::vector<std::int32_t>> groups;
  std::vector<std::size_t> group_of(sizes.size());
  for (std::int32_t triangle = 0; triangle < clearance.triangle_count(); ++triangle) {
    // The circles round the corners of a smaller triangle cover it, and a narrower one has no room either.
    const clearance::HalfEdge* own = &edges[3 * std::size_t(triangle)];
    const std::uint32_t leader = regions.leader_of(triangle);
    const auto is_long = [&](const clearance::HalfEdge& edge) { return edge.width > 1.7 * radius; };
    if (sizes[leader] == 1 && std::none_of(own, own + 3, is_long)) continue;
    if (leader == std::uint32_t(triangle)) {
      group_of[leader] = groups.size();
      groups.emplace_back().reserve(sizes[leader]);
    }
    groups[group_of[leader]].push_back(triangle);
  }
  return groups;
}

}  // namespace

Erosion::Erosion(std::shared_ptr<const clearance::ClearanceMesh> clearance, double radius,
                 const scene::Areas& areas, const Box& known)
    : clearance_(std::move(clearance)) {
  const auto groups = group_triangles(*clearance_, radius);
  std::vector<Region> regions(groups.size());
  parallel_for(groups.size(), [&](std::size_t i) {
    regions[i] = erode_region(*clearance_, groups[i], radius, areas, known);
  });
  navmesh::Draft all;
  const auto details = std::make_shared<std::vector<std::vector<navmesh::Detail>>>();
  for (Region& region : regions) {
    const auto first = std::int32_t(all.sides.size());
    const navmesh::Detail* detail = details->emplace_back(std::move(region.details)).data();
    for (const navmesh::Polygon& polygon : region.draft.polygons)
      all.polygons.push_back({first + polygon.first_side, polygon.side_count, detail++, polygon.weight});
    for (const navmesh::Draft::Side& side : region.draft.sides)
      all.sides.push_back({side.from, side.twin < 0 ? -1 : first + side.twin, -1, side.seam});
    for (const std::int32_t triangle : region.triangles) triangles_.push_back(triangle);
  }
  const clearance::Profile& profile = clearance_->profile();
  navmesh_ = std::make_shared<const navmesh::NavMesh>(
      navmesh::SeamJoiner().join(all, profile.step), details,
      navmesh::Gait{radius, profile.height, profile.step, profile.stride(), profile.gap});
#ifndef NDEBUG
  if (const std::string fault = validate(); !fault.empty()) {
    std::fprintf(stderr, "voxway: the navmesh is not valid: %s\n", fault.c_str());
    std::abort();
  }
#endif
}

std::optional<clearance::FloorPoint> Erosion::floor_point(const navmesh::Position& position) const {
  const std::int32_t triangle = triangle_at(position.polygon, position.at);
  const auto ref =
      clearance_->find_facet(position.at, position.height, navmesh_->gait().step + surface_tolerance);
  return ref ? clearance::FloorPoint{position.at, triangle, *ref}
             : location_in(*clearance_, triangle, position.at);
}

std::optional<navmesh::Position> Erosion::nearest_standing(const clearance::FloorPoint& origin, Vec2 target,
                                                           double reach) const {
  const Point around = {target.x, origin.height(), target.z};
  const double step = navmesh_->gait().step + surface_tolerance;
  std::vector<std::int32_t> polygons;
  std::vector<std::pair<double, std::int32_t>> nearest;
  // It is seldom further than the radius, however far it may be.
  for (double tried = -1, range = std::min(reach, 2 * radius()); tried < reach;
       range = std::min(reach, 4 * range)) {
    const double rise =
        2 * step + (range + distance(target, origin.at)) * std::max(clearance_->gradient(), 2.0);
    navmesh_->polygons_near(Box{around, around}.grown({range, rise, range}), polygons);
    nearest.clear();
    for (const std::int32_t polygon : polygons) {
      const double away = distance(nearest_on(navmesh_->corners_of(polygon), target), target);
      if (away > tried && away <= range) nearest.emplace_back(away, polygon);
    }
    sort_stably(nearest.begin(), nearest.end());
    for (const auto& [away, polygon] : nearest) {
      const navmesh::Position position = navmesh_->nearest_in(polygon, target);
      const auto seen = move_straight(*clearance_, origin, position.at, 0);
      if (seen && std::abs(seen->height() - position.height) <= step) return position;
    }
    tried = range;
  }
  return {};
}

std::string Erosion::validate() const {
  std::string fault = navmesh::validate(*navmesh_);
  const double least = radius() - wall_slack - chord_tolerance - 2 * weld_tolerance;
  for (std::int32_t polygon = 0; polygon < navmesh_->polygon_count() && fault.empty(); ++polygon) {
    const Vec2 centre = navmesh_->polygons()[polygon].centre;
    Vec2 from = navmesh_->corners_of(polygon).back();
    for (const Vec2 to : navmesh_->corners_of(polygon)) {
      if (const auto wall = nearest_wall(*clearance_, triangle_at(polygon, from), from, to, least);
          wall.edge >= 0)
        fault = "a side is only " + std::to_string(wall.distance) + " m from a wall";
      const Vec2 inside = (centre + to) * 0.5;
      const auto floor = location_in(*clearance_, triangle_at(polygon, inside), inside);
      if (floor && std::abs(floor->height() - navmesh_->position(polygon, inside).height) >
                       navmesh_->gait().step + surface_tolerance)
        fault = "a polygon is off the floor";
      from = to;
    }
    if (!fault.empty()) fault += " at x " + std::to_string(centre.x) + ", z " + std::to_string(centre.z);
  }
  return fault;
}

}  // namespace voxway::erosion
