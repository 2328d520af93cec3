// A straight walk across the facets, which finds the floor's height under a line in plan.
//
// Invariant: consecutive facets are neighbours, so the walk stays on one storey.
#pragma once

#include <algorithm>
#include <optional>

#include "navmesh/navmesh.hpp"

namespace voxway {

/// Calls `visit(facet, enter, leave)` for each facet under the line from `from` to `to`, with shares of
/// that line. Returns the last. The line is taken to be walkable: where rounding leaves it without a facet,
/// the one before stands in.
template <class Visit>
FacetRef walk_facets(const NavMesh& navmesh, FacetRef ref, Vec2 from, Vec2 to, Visit visit) {
  constexpr int most_standing_still = 64;
  const Vec2 along = to - from;
  const double inverse = 1 / std::max(dot(along, along), 1e-24);
  double enter = 0;
  double probe = 0;  // Metres past `enter` at which to look for a facet, once the trail is lost.
  for (int still = 0;;) {
    const Vec2* corners = ref.tile->corners.data() + ref.facet->first_side;
    const std::uint32_t count = ref.facet->side_count;
    std::int32_t beyond = Tile::wall;
    double leave = enter;
    double before = cross(along, corners[count - 1] - from);
    for (std::uint32_t side = count - 1, next = 0; next < count; side = next++) {
      const double after = cross(along, corners[next] - from);
      if (before <= 0 && after > 0) {
        const Vec2 exit = corners[side] + (corners[next] - corners[side]) * (before / (before - after));
        leave = std::max(enter, dot(exit - from, along) * inverse);
        beyond = ref.tile->neighbours[ref.facet->first_side + side];
        break;
      }
      before = after;
    }
    still = leave > enter ? 0 : still + 1;
    std::optional<FacetRef> next;
    if (leave < 1 && beyond >= 0 && still < most_standing_still) {
      next = {ref.tile, &ref.tile->facets[beyond], ref.tile_index};
      probe = 0;
    } else if (leave < 1) {
      const double height = ref.facet->plane.at(from + along * leave);
      const double reach = std::max(navmesh.profile().height / 2, navmesh.profile().step + 0.01);
      probe = still == 0 ? 0 : probe;
      for (const double lost = leave; !next && leave < 1;) {
        probe = 4 * probe + 1e-7;
        leave = lost + probe * std::sqrt(inverse);
        next = navmesh.find_facet(from + along * std::min(leave, 1.0), height, reach);
      }
    }
    visit(ref, enter, std::min(leave, 1.0));
    if (leave >= 1) return ref;
    ref = *next;
    enter = leave;
  }
}

/// The facet at the end of a walkable line.
FacetRef facet_after(const NavMesh& navmesh, const FacetRef& ref, Vec2 from, Vec2 to);

/// The facet at a point of a navmesh triangle.
std::optional<FacetRef> facet_in(const NavMesh& navmesh, std::int32_t triangle, Vec2 at);

}  // namespace voxway
