// The floor of one tile, for one profile. It depends on nothing but the geometry within reach of the tile.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bake/overhead.hpp"
#include "geometry/plan_index.hpp"
#include "geometry/triangulation.hpp"
#include "navmesh/profile.hpp"
#include "scene/scene.hpp"

namespace voxway {

/// A flat, convex piece of floor. Facets give heights and headroom; routes are found on the patches.
struct Facet {
  Plane plane;
  HeightRange heights;
  float cover = 0;     ///< The headroom where no overhang is lower. May be infinite.
  float headroom = 0;  ///< The least anywhere on it.
  std::uint32_t first_side = 0;
  std::uint32_t side_count = 0;
  std::uint32_t first_overhang = 0;
  std::uint32_t overhang_count = 0;
  std::uint32_t patch = 0;
  std::uint32_t unused = 0;  ///< Leaves no padding, so that a facet is saved byte for byte.
};

struct Tile {
  static constexpr std::int32_t wall = -1;
  static constexpr std::int32_t seam = -2;

  TileKey key;
  std::vector<Facet> facets;
  std::vector<Vec2> corners;             ///< Where each side of a facet starts.
  std::vector<std::int32_t> neighbours;  ///< The facet beyond each side, or `wall` or `seam`.
  std::vector<Overhang> overhangs;
  std::vector<Ceiling> ceilings;
  std::vector<Triangulation> patches;  ///< Each connected part of the floor, with no vertex but on its rim.
  PlanIndex index;                     ///< Of the facets.

  [[nodiscard]] std::span<const Vec2> corners_of(const Facet& facet) const {
    return {corners.data() + facet.first_side, facet.side_count};
  }
  [[nodiscard]] bool contains(const Facet& facet, Vec2 point) const {
    Vec2 from = corners_of(facet).back();
    for (const Vec2 to : corners_of(facet)) {
      if (cross(to - from, point - from) < -1e-10) return false;
      from = to;
    }
    return true;
  }
  void build_index(const Tiling& tiling);
};

/// How far outside a tile its bake looks: across a bevel or a crack that lies on its border.
double tile_margin(const Profile& profile);

Tile bake_tile(const Source& source, TileKey key, const Profile& profile);

}  // namespace voxway
