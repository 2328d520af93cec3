// The steps: subtract each wall's offset from the triangles that it lies on, take out the corners that only
// the cuts made, merge the triangles that are left into convex polygons, and cut those by price.
#include "erode/region.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/per_thread.hpp"
#include "base/sort_unique.hpp"
#include "clearance/floor_point.hpp"
#include "clearance/surface_walk.hpp"
#include "erode/footprint.hpp"
#include "erode/wall_offset.hpp"
#include "geometry/simplify.hpp"
#include "navmesh/polygon_mesh.hpp"

namespace voxway::erosion {
namespace {

using navmesh::PolygonMesh;

class RegionEroder {
 public:
  RegionEroder(const clearance::ClearanceMesh& clearance, std::span<const std::int32_t> triangles,
               double radius)
      : clearance_(clearance), triangles_(triangles), radius_(radius) {
    places_.resize(std::max<std::size_t>(places_.size(), clearance.triangle_count()));
    for (std::uint32_t i = 0; i < triangles.size(); ++i) places_[triangles[i]] = i;
  }

  Region run(const scene::Areas& areas, const Box& known) {
    subtract_walls(add_triangles());
    retriangulate();
    mesh_.merge();
    if (!areas.empty()) cut_by_price(areas);
    return result(known);
  }

 private:
  using Border = std::array<Vec2, 2>;

  /// A triangle's place in the region, or -1.
  [[nodiscard]] std::int32_t own(std::int32_t triangle) const {
    const std::uint32_t place = places_[triangle];
    return place < triangles_.size() && triangles_[place] == triangle ? std::int32_t(place) : -1;
  }

  /// Returns the walls that may be within the radius of them.
  std::vector<std::int32_t> add_triangles() {
    const double reach = radius_ + corner_excess;
    std::vector<std::int32_t> walls;
    for (std::int32_t i = 0; i < std::int32_t(triangles_.size()); ++i) {
      std::array<std::int32_t, 3> twins = {PolygonMesh::wall, PolygonMesh::wall, PolygonMesh::wall};
      for (std::int32_t side = 0; side < 3; ++side) {
        const std::int32_t edge = 3 * triangles_[i] + side;
        const clearance::HalfEdge& portal = clearance_.half_edges()[edge];
        if (portal.twin < 0) {
          walls.push_back(edge);
          continue;
        }
        const std::int32_t beyond = own(portal.twin / 3);
        if (portal.fits(radius_))
          twins[side] = beyond >= 0 ? 3 * beyond + portal.twin % 3 : PolygonMesh::seam(3 * i + side);
        if (beyond >= 0) continue;
        const auto [from, to] = clearance_.ends_of(edge);
        for_each_wall(clearance_, portal.twin / 3, from, to, reach * reach,
                      [&](std::int32_t wall, double) { walls.push_back(wall); });
      }
      mesh_.add_face(clearance_.corners_of(triangles_[i]), twins, {.triangle = i});
    }
    sort_unique(walls);
    return walls;
  }

  /// Splits off what the offset does not cover. False if that is all of the face.
  bool trim_to(std::int32_t face, const WallOffset& offset) {
    const std::span<const Line> sides = offset.sides();
    const std::span<const Line> but_last = sides.first(sides.size() - 1);
    if (mesh_.is_outside(face, but_last)) return false;
    const Interval extent = mesh_.extent(face, sides.back());
    if (extent.high > on_cut) return mesh_.trim(face, sides);
    // A wall that is nearly in line with the next leaves a sliver along that, which is not before it.
    return offset.is_strip() && extent.low >= -weld_tolerance && mesh_.trim(face, but_last);
  }

  void subtract_walls(std::span<const std::int32_t> walls) {
    VOXWAY_PER_THREAD(seen, VisitedSet);
    std::vector<std::vector<std::int32_t>> faces_in(triangles_.size());
    for (std::size_t i = 0; i < faces_in.size(); ++i) faces_in[i] = {std::int32_t(i)};
    std::vector<std::int32_t> rest;
    WallOffset offset(clearance_, radius_);
    for (const std::int32_t wall : walls) {
      offset.for_each_part(wall, [&] {
        for (const std::int32_t triangle : offset.triangles(seen)) {
          const std::int32_t i = own(triangle);
          if (i < 0) continue;
          rest.clear();
          for (const std::int32_t face : faces_in[i]) {
            auto split_off = std::int32_t(mesh_.faces.size());
            const bool is_under = trim_to(face, offset);
            while (split_off < std::int32_t(mesh_.faces.size())) rest.push_back(split_off++);
            is_under ? mesh_.remove(face) : rest.push_back(face);
          }
          faces_in[i] = rest;
        }
      });
    }
  }

  /// In place of a height, each boundary carries the triangle of the region that it starts in.
  [[nodiscard]] Triangulation triangulate() const {
    Triangulation cut;
    std::vector<std::int32_t> edge_of(mesh_.edges.size(), -1);
    std::vector<Vec2> outline;
    std::vector<std::int32_t> sides;
    for (std::int32_t face = 0; face < std::int32_t(mesh_.faces.size()); ++face) {
      if (!mesh_.is_live(face)) continue;
      mesh_.outline_of(face, outline);
      sides.resize(outline.size());
      add_polygon(cut, outline, {}, sides);
      auto side = sides.begin();
      mesh_.for_each_edge(face, [&](std::int32_t edge) {
        const std::int32_t twin = mesh_.edges[edge].twin;
        edge_of[edge] = *side++;
        if (twin < 0) {
          cut.join(edge_of[edge],
                   cut.add_boundary({PolygonMesh::seam(twin), float(mesh_.faces[face].triangle)}));
        } else if (edge_of[twin] >= 0) {
          cut.join(edge_of[edge], edge_of[twin]);
        }
      });
    }
    return cut;
  }

  void retriangulate() {
    static_assert(PolygonMesh::seam(PolygonMesh::wall) == Boundary::wall);
    Triangulation cut = triangulate();
    simplify(cut, {width_slack, infinity, least_edge});
    mesh_.clear();
    for (std::int32_t triangle = 0; 3 * triangle < cut.edge_count(); ++triangle) {
      std::array<std::int32_t, 3> twins = {};
      for (int side = 0; side < 3; ++side) {
        const std::int32_t twin = cut.twins[3 * triangle + side];
        twins[side] = twin >= 0 ? twin : PolygonMesh::seam(cut.boundaries[~twin].seam);
      }
      mesh_.add_face(cut.corners_of(triangle), twins,
                     {.triangle = std::int32_t(cut.height_at(3 * triangle)),
                      .anchor = cut.corners[3 * std::size_t(triangle)]});
    }
  }

  /// The triangle of the clearance mesh at a point of a face.
  [[nodiscard]] std::int32_t triangle_at(std::int32_t face, Vec2 at) const {
    return walk(clearance_, triangles_[mesh_.faces[face].triangle], mesh_.faces[face].anchor, at).triangle;
  }

  /// A binary space partition along the borders. Each part has the price at its centre.
  void divide(std::int32_t face, std::vector<Border> borders, const scene::Areas& areas) {
    mesh_.outline_of(face, outline_);
    const auto line_of = [](const Border& border) {
      return Line::through(border[0], border[1], distance(border[0], border[1]));
    };
    // A border that cuts off less than a route could keep to is left out.
    std::erase_if(borders, [&](const Border& border) {
      const Interval shares = shares_inside(outline_, border[0], border[1]);
      if (shares.empty() || (shares.high - shares.low) * distance(border[0], border[1]) < on_cut) return true;
      const Interval extent = mesh_.extent(face, line_of(border));
      return extent.low > -plan_tolerance || extent.high < plan_tolerance;
    });
    const Vec2 centre = centre_of(outline_);
    if (borders.empty()) {
      // Each facet may be an area of its own, so the point has to be well inside one.
      const std::int32_t triangle = triangle_at(face, centre);
      const auto ref = facet_in(clearance_, triangle, centre);
      const auto facet = ref ? ref->tile->corners_of(*ref->facet) : std::span(&centre, 1);
      const Vec2 at = nearest_on(facet, centre) + unit(centre_of(facet) - centre) * inside_depth;
      const double height = ref ? ref->facet->plane.at(at) : height_between_corners(clearance_, triangle, at);
      mesh_.faces[face].weight = areas.weight_at({at.x, height, at.z});
      // It may be merged with a part of another face, from which its old anchor is out of sight.
      if (const std::int32_t index = own(triangle); index >= 0) {
        mesh_.faces[face].triangle = index;
        mesh_.faces[face].anchor = centre;
      }
      return;
    }
    const auto nearest =
        std::min_element(borders.begin(), borders.end(), [&](const Border& a, const Border& b) {
          return squared_distance(centre, a[0], a[1]) < squared_distance(centre, b[0], b[1]);
        });
    divide(*mesh_.split(face, line_of(*nearest)), borders, areas);
    divide(face, std::move(borders), areas);
  }

  void cut_by_price(const scene::Areas& areas) {
    for (std::int32_t face = 0, count = std::int32_t(mesh_.faces.size()); face < count; ++face) {
      if (!mesh_.is_live(face)) continue;
      mesh_.outline_of(face, outline_);
      if (areas.near(outline_, {-infinity, infinity}).empty()) continue;
      footprint().cover(clearance_, outline_, triangle_at(face, centre_of(outline_)));
      Interval heights;
      for (const Footprint::Piece& piece : footprint().pieces()) {
        for (const Vec2 at : footprint().corners_of(piece)) heights.add(piece.ref.facet->plane.at(at));
      }
      std::vector<Border> borders;
      for (const scene::Area* area : areas.near(outline_, heights))
        borders.insert(borders.end(), area->borders.begin(), area->borders.end());
      divide(face, std::move(borders), areas);
    }
    mesh_.merge();
  }

  static std::vector<std::uint32_t>& kept_places() {
    VOXWAY_PER_THREAD(kept, std::vector<std::uint32_t>);
    return kept;
  }

  static Footprint& footprint() {
    VOXWAY_PER_THREAD(kept, Footprint);
    return kept;
  }

  [[nodiscard]] std::uint64_t seam_of(std::int32_t twin) const {
    const std::int32_t side = PolygonMesh::seam(twin);
    if (side < 0) return 0;
    const std::int32_t edge = 3 * triangles_[side / 3] + side % 3;
    return std::max(edge, clearance_.half_edges()[edge].twin);
  }

  Region result(const Box& known) {
    Region region;
    std::vector<navmesh::Draft::Side>& sides = region.draft.sides;
    std::vector<std::int32_t> side_of(mesh_.edges.size());
    for (std::int32_t face = 0; face < std::int32_t(mesh_.faces.size()); ++face) {
      if (!mesh_.is_live(face)) continue;
      mesh_.outline_of(face, outline_);
      footprint().cover(clearance_, outline_,
                        region.triangles.emplace_back(triangle_at(face, centre_of(outline_))));
      region.details.push_back(footprint().detail(known));
      region.draft.polygons.push_back(
          {std::int32_t(sides.size()), std::int32_t(outline_.size()), nullptr, mesh_.faces[face].weight});
      mesh_.for_each_edge(face, [&](std::int32_t edge) {
        side_of[edge] = std::int32_t(sides.size());
        sides.push_back(
            {mesh_.edges[edge].from, mesh_.edges[edge].twin, -1, seam_of(mesh_.edges[edge].twin)});
      });
    }
    for (navmesh::Draft::Side& side : sides) side.twin = side.twin >= 0 ? side_of[side.twin] : -1;
    return region;
  }

  const clearance::ClearanceMesh& clearance_;
  std::span<const std::int32_t> triangles_;
  double radius_;
  std::vector<std::uint32_t>& places_ = kept_places();  // In `triangles_`. Those of others are stale.
  PolygonMesh mesh_;
  std::vector<Vec2> outline_;
};

}  // namespace

Region erode_region(const clearance::ClearanceMesh& clearance, std::span<const std::int32_t> triangles,
                    double radius, const scene::Areas& areas, const Box& known) {
  return RegionEroder(clearance, triangles, radius).run(areas, known);
}

}  // namespace voxway::erosion
