#include "bake/floor_patches.hpp"

#include <algorithm>
#include <cmath>

#include "clearance/floor_point.hpp"
#include "geometry/simplify.hpp"

namespace voxway::bake {
namespace {

/// Merges the facets of one tile.
class FacetMerger {
 public:
  FacetMerger(const clearance::ClearanceMesh& clearance, std::uint32_t tile)
      : clearance_(clearance),
        tile_(*clearance.tiles()[tile]),
        index_(tile),
        seed_of_(tile_.facets.size(), -1),
        edge_of_(tile_.corners.size()) {}

  void add_patches(std::vector<FloorPatch>& patches) {
    for (std::int32_t seed = 0; seed < std::int32_t(seed_of_.size()); ++seed) {
      if (seed_of_[seed] >= 0) continue;
      Triangulation mesh = triangulate(grow(seed));
      simplify(mesh, {FloorPatch::spacing / 8, infinity, least_edge});
      if (FloorPatch patch = on_lattice(mesh, tile_.facets[seed]); !patch.triangles.empty())
        patches.push_back(std::move(patch));
    }
  }

 private:
  /// The facets that are joined to this one in its plane.
  std::vector<std::int32_t> grow(std::int32_t seed) {
    const clearance::Facet& first = tile_.facets[seed];
    std::vector<std::int32_t> members = {seed};
    seed_of_[seed] = seed;
    for (std::size_t i = 0; i < members.size(); ++i) {
      const clearance::Facet& facet = tile_.facets[members[i]];
      for (const std::int32_t next :
           std::span(tile_.neighbours).subspan(facet.first_side, facet.side_count)) {
        if (next < 0 || seed_of_[next] >= 0 || tile_.facets[next].object != first.object) continue;
        const auto corners = tile_.corners_of(tile_.facets[next]);
        const auto is_off = [&](Vec2 at) {
          return std::abs(first.plane.at(at) - tile_.facets[next].plane.at(at)) > height_tolerance / 5;
        };
        if (std::any_of(corners.begin(), corners.end(), is_off)) continue;
        seed_of_[next] = seed;
        members.push_back(next);
      }
    }
    return members;
  }

  [[nodiscard]] Vec2 end_of(const clearance::Facet& facet, std::uint32_t side) const {
    return tile_.corners[side + 1 == facet.first_side + facet.side_count ? facet.first_side : side + 1];
  }

  /// The side of the next facet that runs the other way.
  [[nodiscard]] std::uint32_t twin_of(std::int32_t own, std::uint32_t side) const {
    const clearance::Facet& next = tile_.facets[tile_.neighbours[side]];
    std::pair<double, std::uint32_t> best = {infinity, 0};
    for (std::uint32_t other = next.first_side; other < next.first_side + next.side_count; ++other) {
      if (tile_.neighbours[other] != own) continue;
      best = std::min(best, {distance(tile_.corners[other], end_of(tile_.facets[own], side)) +
                                 distance(end_of(next, other), tile_.corners[side]),
                             other});
    }
    return best.second;
  }

  /// The facets end at a slit too, but the triangles cover that.
  [[nodiscard]] bool is_wall(const clearance::Facet& facet, std::uint32_t side) const {
    if (tile_.neighbours[side] != clearance::Tile::wall) return false;
    const Vec2 middle = (tile_.corners[side] + end_of(facet, side)) * 0.5;
    const auto location = location_on(clearance_, {&tile_, &facet, index_}, middle);
    return !location || nearest_wall(clearance_, location->triangle, middle, middle,
                                     4 * outline_tolerance(clearance_.cell()))
                                .edge >= 0;
  }

  Triangulation triangulate(const std::vector<std::int32_t>& members) {
    Triangulation mesh;
    for (const std::int32_t member : members) {
      const clearance::Facet& facet = tile_.facets[member];
      add_polygon(mesh, tile_.corners_of(facet), {},
                  std::span(edge_of_).subspan(facet.first_side, facet.side_count));
    }
    for (const std::int32_t member : members) {
      const clearance::Facet& facet = tile_.facets[member];
      for (std::uint32_t side = facet.first_side; side < facet.first_side + facet.side_count; ++side) {
        const std::int32_t next = tile_.neighbours[side];
        const bool inner =
            next >= 0 && seed_of_[next] == members[0] && twin_of(next, twin_of(member, side)) == side;
        mesh.twins[edge_of_[side]] = inner ? edge_of_[twin_of(member, side)]
                                           : mesh.add_boundary({is_wall(facet, side) ? Boundary::wall : 0});
      }
    }
    return mesh;
  }

  static FloorPatch on_lattice(const Triangulation& mesh, const clearance::Facet& seed) {
    FloorPatch patch = {.object = seed.object,
                        .gradient = {float(seed.plane.gradient.x), float(seed.plane.gradient.z)}};
    const auto corner = [&](std::int32_t edge) {
      return FloorPatch::Corner{
          std::llround(mesh.corners[edge].x / FloorPatch::spacing),
          std::llround(mesh.corners[edge].z / FloorPatch::spacing),
          mesh.twins[edge] < 0 && mesh.boundaries[~mesh.twins[edge]].seam == Boundary::wall};
    };
    for (std::int32_t edge = 0; edge < mesh.edge_count(); edge += 3)
      patch.triangles.push_back({corner(edge), corner(edge + 1), corner(edge + 2)});
    if (!patch.triangles.empty())
      patch.height = float(seed.plane.at(plan(patch.point_of(patch.triangles[0][0]))));
    return patch;
  }

  const clearance::ClearanceMesh& clearance_;
  const clearance::Tile& tile_;
  std::uint32_t index_;
  std::vector<std::int32_t> seed_of_;  // For each facet, the first of its patch.
  std::vector<std::int32_t> edge_of_;  // For each side, its edge in the patch's triangulation.
};

}  // namespace

std::vector<FloorPatch> find_floor_patches(const clearance::ClearanceMesh& clearance) {
  std::vector<FloorPatch> patches;
  for (std::uint32_t tile = 0; tile < clearance.tiles().size(); ++tile)
    FacetMerger(clearance, tile).add_patches(patches);
  return patches;
}

}  // namespace voxway::bake
