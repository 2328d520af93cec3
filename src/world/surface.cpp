// Erosion by subtraction: a polygon round each wall is cut out of the facets near it, which leaves convex
// pieces.
//
// Invariant: each piece lies in one facet, and on one side of each zone's border.
#include "world/surface.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <numbers>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/parallel.hpp"
#include "base/union_find.hpp"
#include "clearance/floor_point.hpp"

namespace voxway {
namespace {

using Outline = std::vector<Vec2>;

/// Inside the true offset of a wall by at most 1% of the radius.
Outline round_wall(Vec2 a, Vec2 b, double radius) {
  constexpr int sides = 12;  // Of each end.
  const Vec2 along = unit(b - a) * radius;
  Outline outline;
  for (const double end : {1.0, -1.0}) {
    for (int i = 0; i <= sides; ++i) {
      const double angle = std::numbers::pi * i / sides;
      outline.push_back((end > 0 ? b : a) +
                        (along * std::sin(angle) - left_of(along) * std::cos(angle)) * end);
    }
  }
  return outline;
}

/// Cuts each piece that reaches into a convex outline along that outline. What is inside is kept or dropped.
void cut_along(std::vector<Outline>& pieces, std::span<const Vec2> outline, bool keep_inside) {
  std::vector<Outline> kept;
  Outline part;
  for (Outline& piece : pieces) {
    const std::size_t first = kept.size();
    Outline inside = piece;
    for (std::size_t i = 0; i < outline.size() && !inside.empty(); ++i) {
      const Vec2 next = outline[(i + 1) % outline.size()];
      clip(inside, next, outline[i], part);
      if (area_of(part) <= least_stretch) continue;
      kept.push_back(part);
      clip(inside, outline[i], next, part);
      inside.swap(part);
    }
    if (area_of(inside) <= least_stretch) {
      kept.resize(first);
      kept.push_back(std::move(piece));
    } else if (keep_inside) {
      kept.push_back(std::move(inside));
    }
  }
  pieces = std::move(kept);
}

struct SurfacePiece {
  std::vector<Point> corners;
  std::uint32_t part;  // A triangle of the clearance mesh, or its component if there is no radius.
  std::string_view area;
};

class SurfaceBuilder {
 public:
  SurfaceBuilder(const clearance::ClearanceMesh& clearance, const Contents& contents, double radius)
      : clearance_(clearance), contents_(contents), radius_(radius) {
    for (const Zone& zone : contents.zones())
      zones_.push_back(scene::Area::of_zone(contents.frame().to_local(zone)));
  }

  void add_facet(const clearance::FacetRef& ref, std::vector<SurfacePiece>& out,
                 std::vector<std::array<Point, 2>>& walls) const {
    const auto corners = ref.tile->corners_of(*ref.facet);
    const auto lifted = [&](Vec2 at) { return Point{at.x, ref.facet->plane.at(at), at.z}; };
    std::vector<Outline> pieces = {{corners.begin(), corners.end()}};
    if (radius_ > 0) erode(ref, pieces);
    for (std::size_t i = 0; i < corners.size() && radius_ == 0; ++i) {
      const std::array ends = {lifted(corners[i]), lifted(corners[(i + 1) % corners.size()])};
      if (ref.tile->neighbours[ref.facet->first_side + i] == clearance::Tile::wall &&
          distance(ends[0], ends[1]) > plan_tolerance)
        walls.push_back(ends);
    }
    Box bounds = Box::none();
    for (const Vec2 corner : corners) bounds = bounds.with(lifted(corner));
    for (const scene::Area& zone : zones_) {
      if (zone.box.overlaps(bounds)) cut_along(pieces, zone.outline, true);
    }
    for (const Outline& piece : pieces) {
      // A live change may have divided its component, so then its triangle tells which part it is in.
      const std::uint32_t component = clearance_.component_of(ref);
      const bool by_triangle = radius_ > 0 || clearance_.components()[component]->whole;
      const auto middle = by_triangle ? location_on(clearance_, ref, centre_of(piece)) : std::nullopt;
      if (radius_ > 0 && !middle) continue;
      out.push_back(
          {{},
           middle ? std::uint32_t(middle->triangle) : std::uint32_t(clearance_.triangle_count()) + component,
           area_at(ref, lifted(centre_of(piece)))});
      for (std::size_t i = 0; i < piece.size(); ++i) {
        const Vec2 next = piece[(i + 1) % piece.size()];
        out.back().corners.push_back(lifted(piece[i]));
        if (radius_ > 0 && is_rim(*middle, piece[i], next)) walls.push_back({lifted(piece[i]), lifted(next)});
      }
    }
  }

 private:
  /// The walls within a radius of a facet are those near its sides, since none is inside it.
  void erode(const clearance::FacetRef& ref, std::vector<Outline>& pieces) const {
    const auto corners = ref.tile->corners_of(*ref.facet);
    const auto middle = location_on(clearance_, ref, centre_of(corners));
    if (!middle) return pieces.clear();
    std::set<std::int32_t> edges;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec2 from = nearest_inside(corners, corners[i]);
      const double reach = radius_ + index_padding;
      for_each_wall(clearance_, walk(clearance_, middle->triangle, middle->at, from).triangle, from,
                    corners[(i + 1) % corners.size()], reach * reach,
                    [&](std::int32_t edge, double) { edges.insert(edge); });
    }
    for (const std::int32_t edge : edges) {
      const auto [a, b] = clearance_.ends_of(edge);
      cut_along(pieces, round_wall(a, b, radius_), false);
    }
  }

  /// Whether both ends of a side, and its middle, are a radius from a wall.
  [[nodiscard]] bool is_rim(const clearance::FloorPoint& inside, Vec2 a, Vec2 b) const {
    const std::array points = {a, (a + b) * 0.5, b};
    return distance(a, b) > plan_tolerance && std::all_of(points.begin(), points.end(), [&](Vec2 at) {
             const std::int32_t triangle = walk(clearance_, inside.triangle, inside.at, at).triangle;
             return nearest_wall(clearance_, triangle, at, at, radius_ + width_slack).edge >= 0;
           });
  }

  [[nodiscard]] std::string_view area_at(const clearance::FacetRef& ref, Point at) const {
    for (std::size_t i = 0; i < zones_.size(); ++i) {
      if (zones_[i].holds(at)) return contents_.zones()[i].name;
    }
    const auto& objects = contents_.model().objects;
    return ref.facet->object < objects.size() ? std::string_view(objects[ref.facet->object].name)
                                              : std::string_view();
  }

  const clearance::ClearanceMesh& clearance_;
  const Contents& contents_;
  double radius_;
  std::vector<scene::Area> zones_;
};

}  // namespace

Surface surface_of(const clearance::ClearanceMesh& clearance, const Contents& contents, double radius) {
  const SurfaceBuilder builder(clearance, contents, radius);
  std::vector<std::vector<SurfacePiece>> pieces(clearance.tiles().size());
  std::vector<std::vector<std::array<Point, 2>>> walls(pieces.size());
  parallel_for(pieces.size(), [&](std::size_t i) {
    const clearance::Tile& tile = *clearance.tiles()[i];
    for (const clearance::Facet& facet : tile.facets)
      builder.add_facet({&tile, &facet, std::uint32_t(i)}, pieces[i], walls[i]);
  });

  UnionFind parts(clearance.triangle_count() + clearance.components().size());
  for (std::int32_t edge = 0; edge < 3 * clearance.triangle_count(); ++edge) {
    const clearance::HalfEdge& portal = clearance.half_edges()[edge];
    if (portal.twin > edge && portal.width >= 2 * radius - width_slack) parts.join(edge / 3, portal.twin / 3);
  }
  Surface surface;
  std::map<std::uint32_t, std::uint32_t> components;
  std::map<std::string_view, std::uint32_t> areas;
  for (std::size_t tile = 0; tile < pieces.size(); ++tile) {
    surface.walls.insert(surface.walls.end(), walls[tile].begin(), walls[tile].end());
    for (const auto& [corners, part, area] : pieces[tile]) {
      for (std::size_t i = 2; i < corners.size(); ++i) {
        if (cross(plan(corners[i - 1] - corners[0]), plan(corners[i] - corners[0])) <= 1e-10) continue;
        surface.triangles.push_back({corners[0], corners[i], corners[i - 1]});  // Anticlockwise from above.
        surface.components.push_back(
            components.emplace(parts.leader_of(part), components.size()).first->second);
        surface.areas.push_back(areas.emplace(area, areas.size()).first->second);
        if (areas.size() > surface.area_names.size()) surface.area_names.emplace_back(area);
      }
    }
  }
  return surface;
}

}  // namespace voxway
