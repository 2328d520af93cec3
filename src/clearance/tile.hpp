// One tile of the clearance mesh: its facets, which Recast would call the detail mesh, and its tile meshes.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "geometry/plan_index.hpp"
#include "geometry/triangulation.hpp"
#include "scene/tiling.hpp"

namespace voxway::clearance {

/// A face overhead. An upright one is given as its lowest edge, with a little width.
struct Ceiling {
  std::array<Vec2, 4> corners = {};  ///< As in a Face.
  Plane plane;

  /// The part of the segment from `a` to `b` that is under it, in shares of that segment.
  [[nodiscard]] Interval over(Vec2 a, Vec2 b) const { return shares_inside(corners, a, b); }
};

/// A ceiling over part of a piece of floor.
struct Overhang {
  float headroom = 0;  ///< The least under it.
  std::uint32_t ceiling = 0;
};

/// A flat, convex piece of floor. Facets give heights and headroom; routes are found on the tile meshes.
struct Facet {
  Plane plane;
  HeightRange heights;
  float cover = 0;     ///< The headroom where no overhang is lower. May be infinite.
  float headroom = 0;  ///< The least anywhere on it.
  std::uint32_t first_side = 0;
  std::uint32_t side_count = 0;
  std::uint32_t first_overhang = 0;
  std::uint32_t overhang_count = 0;
  std::uint32_t tile_mesh = 0;
  std::uint32_t object = 0;  ///< That it lies on: an index into Model::objects, or `no_object`.
};

struct Tile {
  static constexpr std::int32_t wall = -1;
  static constexpr std::int32_t seam = -2;  ///< The floor goes on, in a facet that the index finds.

  scene::TileKey key;
  std::vector<Facet> facets = {};
  std::vector<Vec2> corners = {};             ///< Where each side of a facet starts.
  std::vector<std::int32_t> neighbours = {};  ///< The facet beyond each side, or `wall` or `seam`.
  std::vector<Overhang> overhangs = {};
  std::vector<Ceiling> ceilings = {};
  std::vector<Triangulation> tile_meshes =
      {};                ///< Each connected part of the floor, with no vertex but on its boundary.
  PlanIndex index = {};  ///< Of the facets.

  [[nodiscard]] std::span<const Vec2> corners_of(const Facet& facet) const {
    return {corners.data() + facet.first_side, facet.side_count};
  }
  [[nodiscard]] bool contains(const Facet& facet, Vec2 point) const {
    Vec2 from = corners_of(facet).back();
    for (const Vec2 to : corners_of(facet)) {
      // Rounding grows with a side's length, and must leave no point outside both of its facets.
      const Vec2 side = to - from;
      const double inside = cross(side, point - from);
      if (inside < 0 && inside < -on_facet * (1 + std::abs(side.x) + std::abs(side.z))) return false;
      from = to;
    }
    return true;
  }
  void build_index(const scene::Tiling& tiling);
};

/// A tile with its index, or null if it has no floor.
std::shared_ptr<const Tile> indexed(Tile tile, const scene::Tiling& tiling);

}  // namespace voxway::clearance
