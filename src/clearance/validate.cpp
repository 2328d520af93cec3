#include "clearance/validate.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "geometry/delaunay.hpp"
#include "geometry/predicates.hpp"

namespace voxway::clearance {
namespace {

/// Keeps the first fault.
class Validator {
 public:
  explicit Validator(const ClearanceMesh& clearance) : clearance_(clearance) {}

  std::string run() {
    for (std::uint32_t i = 0; i < clearance_.tiles().size() && fault_.empty(); ++i) check_tile(i);
    for (std::uint32_t i = 0; i < clearance_.components().size() && fault_.empty(); ++i) check_component(i);
    return fault_;
  }

 private:
  bool require(bool holds, const char* what, Vec2 at) {
    if (!holds && fault_.empty())
      fault_ = std::string(what) + " at x " + std::to_string(at.x) + ", z " + std::to_string(at.z);
    return holds;
  }

  void check_tile(std::uint32_t index) {
    const Tile& tile = *clearance_.tiles()[index];
    const Vec2 low = clearance_.tiling().low(tile.key);
    require(index == 0 || clearance_.tiles()[index - 1]->key < tile.key, "tiles are out of order", low);
    require(clearance_.find_tile(tile.key) == index, "a tile is not found by its key", low);
    if (!require(tile.corners.size() == tile.neighbours.size(), "a facet's side has no neighbour entry", low))
      return;
    for (const Facet& facet : tile.facets) {
      if (!require(facet.side_count >= 3 && facet.first_side + facet.side_count <= tile.corners.size() &&
                       facet.first_overhang + facet.overhang_count <= tile.overhangs.size() &&
                       facet.tile_mesh < tile.tile_meshes.size(),
                   "a facet's index is out of range", low))
        return;
    }
    for (const Overhang& overhang : tile.overhangs)
      require(overhang.ceiling < tile.ceilings.size(), "an overhang has no ceiling", low);
    for (const Facet& facet : tile.facets) {
      check_shape(tile, facet);
      check_neighbours(tile, facet);
    }
    for (std::uint32_t i = 0; i < tile.tile_meshes.size(); ++i) {
      check_triangles(tile.tile_meshes[i]);
      require(clearance_.component_of(index, i) < clearance_.components().size(),
              "a tile mesh is in no component", low);
    }
  }

  void check_shape(const Tile& tile, const Facet& facet) {
    const Vec2 low = clearance_.tiling().low(tile.key);
    const Vec2 high = clearance_.tiling().high(tile.key);
    const auto corners = tile.corners_of(facet);
    const Vec2 centre = centre_of(corners);
    Vec2 from = corners.back();
    for (const Vec2 at : corners) {
      require(std::max({low.x - at.x, low.z - at.z, at.x - high.x, at.z - high.z}) <= plan_tolerance,
              "a facet leaves its tile", at);
      require(cross(at - from, centre - from) >= -on_cut * (1 + distance(from, at)), "a facet is not convex",
              at);
      const double height = facet.plane.at(at);
      const double rounding = height_tolerance + 1e-6 * std::abs(height);
      require(height >= facet.heights.low - rounding && height <= facet.heights.high + rounding,
              "a facet leaves its range of heights", at);
      from = at;
    }
    require(
        facet.headroom >= clearance_.profile().height - 8 * height_tolerance && facet.headroom <= facet.cover,
        "a facet lacks headroom", centre);
    const auto bucket = tile.index.at(centre);
    require(std::binary_search(bucket.begin(), bucket.end(), &facet - tile.facets.data()),
            "a facet is not in its tile's index", centre);
  }

  void check_neighbours(const Tile& tile, const Facet& facet) {
    const auto corners = tile.corners_of(facet);
    for (std::uint32_t i = 0; i < facet.side_count; ++i) {
      const std::int32_t beyond = tile.neighbours[facet.first_side + i];
      const Vec2 middle = (corners[i] + corners[(i + 1) % facet.side_count]) * 0.5;
      if (!require(beyond >= Tile::seam && beyond < std::int32_t(tile.facets.size()),
                   "a facet's neighbour does not exist", middle) ||
          beyond < 0)
        continue;
      const Facet& other = tile.facets[beyond];
      const auto back = std::span(tile.neighbours).subspan(other.first_side, other.side_count);
      require(std::find(back.begin(), back.end(), &facet - tile.facets.data()) != back.end(),
              "a facet's neighbour does not lead back", middle);
      require(other.tile_mesh == facet.tile_mesh, "neighbouring facets are in different tile meshes", middle);
      require(std::abs(other.plane.at(middle) - facet.plane.at(middle)) <=
                  clearance_.profile().step + 4 * height_tolerance,
              "neighbouring facets are more than a step apart", middle);
    }
  }

  /// False if the mesh cannot even be walked through.
  bool check_triangles(const Triangulation& mesh) {
    if (!require(mesh.corners.size() == mesh.twins.size() && mesh.twins.size() == 3 * mesh.heights.size(),
                 "a triangulation's arrays differ in length", {}))
      return false;
    for (std::int32_t edge = 0; edge < mesh.edge_count(); ++edge) {
      const std::int32_t twin = mesh.twins[edge];
      const Vec2 at = mesh.corners[edge];
      const bool paired = twin < 0 ? ~twin < std::int32_t(mesh.boundaries.size())
                                   : twin < mesh.edge_count() && twin != edge && mesh.twins[twin] == edge;
      if (!require(paired, "a half-edge has neither a twin nor a boundary", at)) return false;
      require(twin < 0 || mesh.end_of(twin) == at, "twin half-edges do not meet", at);
      if (edge % 3 != 0) continue;
      require(mesh.heights[edge / 3].low <= mesh.heights[edge / 3].high, "a triangle has no heights", at);
    }
    return true;
  }

  void check_component(std::uint32_t index) {
    const Component& component = *clearance_.components()[index];
    const Triangulation& mesh = component.mesh;
    if (!check_triangles(mesh)) return;
    const std::int32_t first = 3 * clearance_.first_triangle(index);
    for (std::int32_t edge = 0; edge < mesh.edge_count(); ++edge) {
      const std::int32_t twin = mesh.twins[edge];
      const Vec2 at = mesh.corners[edge];
      const HalfEdge& own = clearance_.half_edges()[first + edge];
      require(own.from == at && own.twin == (twin < 0 ? -1 : first + twin) &&
                  own.width == float(distance(at, mesh.end_of(edge))),
              "a half-edge differs from its component's", at);
      require(twin >= 0 || mesh.boundaries[~twin].seam == Boundary::wall, "a seam is left open", at);
      // Four corners within rounding of one circle may be judged differently from the two sides.
      require(twin < 0 || is_delaunay(mesh, edge) || is_delaunay(mesh, twin), "an edge is not Delaunay", at);
      if (edge % 3 != 0) continue;
      require(orientation(at, mesh.end_of(edge), mesh.apex_of(edge)) > 0, "a triangle is flat or folded over",
              at);
      bool indexed = false;
      component.triangles_near(centre_of(mesh.corners_of(edge / 3)), [&](std::uint32_t near) {
        indexed = indexed || near == std::uint32_t(edge / 3);
      });
      require(indexed, "a triangle is not in its component's index", at);
    }
    check_vertices(mesh);
  }

  /// Each fan of corners starts at a wall.
  void check_vertices(const Triangulation& mesh) {
    std::vector<bool> on_wall(mesh.twins.size());
    for (std::int32_t wall = 0; wall < mesh.edge_count(); ++wall) {
      if (mesh.twins[wall] >= 0) continue;
      for (std::int32_t spoke = wall; spoke >= 0; spoke = mesh.twins[previous_edge(spoke)])
        on_wall[spoke] = true;
    }
    for (std::int32_t edge = 0; edge < mesh.edge_count(); ++edge)
      require(on_wall[edge], "a vertex is not on a wall", mesh.corners[edge]);
  }

  const ClearanceMesh& clearance_;
  std::string fault_;
};

}  // namespace

std::string validate(const ClearanceMesh& clearance) { return Validator(clearance).run(); }

#ifndef NDEBUG
void assert_valid(const ClearanceMesh& clearance) {
  const std::string fault = validate(clearance);
  if (fault.empty()) return;
  std::fprintf(stderr, "voxway: the navmesh is not valid: %s\n", fault.c_str());
  std::abort();
}
#endif

}  // namespace voxway::clearance
