// A straight walk across the facets, which finds the floor's height under a line in plan.
//
// Invariant: each facet that is visited lies under its part of the line, to within `index_padding`, and is
// within a step of the one before. Only a hole that the triangles have filled is passed over.
#pragma once

#include <algorithm>
#include <optional>

#include "clearance/clearance_mesh.hpp"
#include "geometry/predicates.hpp"

namespace voxway::clearance {

/// Throws Error. It is for a state that the clearance mesh's invariants rule out, in which no answer can be
/// trusted.
[[noreturn]] void refuse_unconfirmed(const char* cause);

/// A facet, and the share of a line at which that line leaves it.
struct FacetExit {
  FacetRef ref;
  double share = 0;
};

/// The facet that carries a line on furthest from `lost`, where the facets' own neighbours do not lead on.
std::optional<FacetExit> resume_walk(const ClearanceMesh& clearance, const FacetExit& lost, Vec2 from,
                                     Vec2 to);

/// Calls `visit(ref, enter, leave)` for each facet under the line from `from` to `to`, with shares of that
/// line. Returns the last, or nothing if the floor ends first.
template <class Visit>
std::optional<FacetRef> try_walk_facets(const ClearanceMesh& clearance, FacetRef ref, Vec2 from, Vec2 to,
                                        Visit visit) {
  const Vec2 along = to - from;
  const double inverse = along == Vec2{} ? 0 : 1 / dot(along, along);
  const double behind = least_edge * std::sqrt(inverse);  // An exit this far back still leads on.
  double enter = 0;
  double least_leave = inverse == 0 ? 1 : 0;
  for (std::size_t still = 0;;) {
    const Vec2* corners = ref.tile->corners.data() + ref.facet->first_side;
    const std::uint32_t count = ref.facet->side_count;
    std::int32_t beyond = Tile::wall;
    double leave = std::max(enter, least_leave);
    // As in a walk among the triangles, a corner on the line counts as on its right.
    double before = orientation(from, to, corners[count - 1]);
    for (std::uint32_t side = count - 1, next = 0; next < count; side = next++) {
      const double after = orientation(from, to, corners[next]);
      if (before <= 0 && after > 0) {
        const Vec2 exit = corners[side] + (corners[next] - corners[side]) * (before / (before - after));
        if (const double share = dot(exit - from, along) * inverse; share >= least_leave - behind) {
          leave = std::max(leave, share);
          beyond = ref.tile->neighbours[ref.facet->first_side + side];
        }
        break;
      }
      before = after;
    }
    if (leave > enter || leave >= 1) visit(ref, enter, std::min(leave, 1.0));
    if (leave >= 1) return ref;
    still = leave > enter ? 0 : still + 1;
    enter = least_leave = leave;
    if (beyond >= 0 && still <= ref.tile->facets.size()) {
      ref.facet = &ref.tile->facets[beyond];
    } else if (const auto resumed = resume_walk(clearance, {ref, leave}, from, to)) {
      ref = resumed->ref;
      least_leave = resumed->share;
    } else {
      return {};
    }
  }
}

/// The facet at the end of a line, if there is floor all along it.
std::optional<FacetRef> facet_after(const ClearanceMesh& clearance, const FacetRef& ref, Vec2 from, Vec2 to);

/// Whether a point of a facet is in a triangle's component, and in its range of heights.
bool may_hold(const ClearanceMesh& clearance, std::int32_t triangle, const FacetRef& ref, Vec2 at);

/// A guess at the floor's height in a triangle, from the heights of its corners.
double height_between_corners(const ClearanceMesh& clearance, std::int32_t triangle, Vec2 at);

/// Whether the floor leads from a point of a facet to a triangle's nearest corner, at the height of that
/// corner.
bool leads_to_corner(const ClearanceMesh& clearance, std::int32_t triangle, const FacetRef& ref, Vec2 at);

/// The facet at a point of a clearance mesh triangle.
std::optional<FacetRef> facet_in(const ClearanceMesh& clearance, std::int32_t triangle, Vec2 at);

/// The floor's height at a point of a clearance mesh triangle, or a guess at it in a sliver that has no
/// facet.
double height_in(const ClearanceMesh& clearance, std::int32_t triangle, Vec2 at);

}  // namespace voxway::clearance
