// Locations on the clearance mesh: finding them, walking straight from them, and their distance to the walls.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/per_thread.hpp"
#include "base/visited_set.hpp"
#include "clearance/clearance_mesh.hpp"

namespace voxway::clearance {

/// A point on the floor, known both to the facets and to the clearance mesh.
struct FloorPoint {
  Vec2 at;
  std::int32_t triangle = 0;
  FacetRef ref;

  [[nodiscard]] double height() const { return ref.facet->plane.at(at); }
  [[nodiscard]] Point point() const { return {at.x, height(), at.z}; }
};

/// The location at a point of a facet.
std::optional<FloorPoint> location_on(const ClearanceMesh& clearance, const FacetRef& ref, Vec2 at);
/// The location under or over a point, on the nearest floor within `reach` of its height.
std::optional<FloorPoint> find_location(const ClearanceMesh& clearance, Point point, double reach);
/// The same for a standing place, which may be in a slit between facets.
std::optional<FloorPoint> floor_under(const ClearanceMesh& clearance, Point feet);

/// The location at a point inside a clearance mesh triangle.
std::optional<FloorPoint> location_in(const ClearanceMesh& clearance, std::int32_t triangle, Vec2 at);

struct WalkEnd {
  std::int32_t triangle = 0;
  std::int32_t wall = -1;  ///< The edge that stopped the walk, if one did.
  double share = 1;        ///< Of the way.
};

/// Walks a point with no size along a straight line, from the triangle that it starts in.
WalkEnd walk(const ClearanceMesh& clearance, std::int32_t triangle, Vec2 from, Vec2 to);

/// Calls `visit(edge, squared_distance)` for each wall near a segment that starts in `triangle`, measured
/// along connected floor. `visit` may lower `squared_reach`.
template <class Visit>
void for_each_wall(const ClearanceMesh& clearance, std::int32_t triangle, Vec2 from, Vec2 to,
                   const double& squared_reach, Visit visit) {
  VOXWAY_PER_THREAD(scratch, std::pair<VisitedSet, std::vector<std::int32_t>>);
  auto& [seen, pending] = scratch;
  const HalfEdge* half_edges = clearance.half_edges().data();
  seen.reset(clearance.triangle_count());
  seen.mark(triangle);
  pending.assign(1, triangle);
  while (!pending.empty()) {
    const std::int32_t first = 3 * pending.back();
    pending.pop_back();
    for (std::int32_t edge = first; edge < first + 3; ++edge) {
      const std::int32_t twin = half_edges[edge].twin;
      if (twin >= 0 && seen.has(twin / 3)) continue;
      const double squared =
          squared_distance(from, to, half_edges[edge].from, half_edges[next_edge(edge)].from);
      if (squared >= squared_reach) continue;
      if (twin < 0) {
        visit(edge, squared);
      } else {
        seen.mark(twin / 3);
        pending.push_back(twin / 3);
      }
    }
  }
}

struct NearWall {
  std::int32_t edge = -1;  ///< -1 if there is none.
  double distance = 0;
};

/// The nearest wall within `reach` of a segment that starts in `triangle`, measured along connected floor.
NearWall nearest_wall(const ClearanceMesh& clearance, std::int32_t triangle, Vec2 from, Vec2 to,
                      double reach);

/// Whether a disc fits all along a straight line. Gives the location where it ends.
std::optional<FloorPoint> move_straight(const ClearanceMesh& clearance, const FloorPoint& from, Vec2 to,
                                        double radius);

}  // namespace voxway::clearance
