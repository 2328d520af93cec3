// Invariant: each piece lies in one facet, and on one side of each zone's border.
#include "baker/surface.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/union_find.hpp"
#include "clearance/floor_point.hpp"
#include "erode/footprint.hpp"

namespace voxway {
namespace {

using Outline = std::vector<Vec2>;

/// Cuts each piece that reaches into a convex outline along that outline.
void cut_along(std::vector<Outline>& pieces, std::span<const Vec2> outline) {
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
    } else {
      kept.push_back(std::move(inside));
    }
  }
  pieces = std::move(kept);
}

class SurfaceBuilder {
 public:
  Surface surface;

  explicit SurfaceBuilder(const Contents& contents) : contents_(contents), given_(contents.zones.values()) {
    for (const Zone& zone : given_) zones_.push_back(scene::Area::of_zone(contents.frame().to_local(zone)));
  }

  /// A convex part of a facet. `part` is any number for its connected part of the floor.
  void add(const clearance::Facet& facet, std::span<const Vec2> corners, std::uint32_t part) {
    const auto lifted = [&](Vec2 at) { return facet.plane.point_at(at); };
    corners = part_within(corners, bounds_);
    std::vector<Outline> pieces = {{corners.begin(), corners.end()}};
    Box bounds = Box::none();
    for (const Vec2 corner : corners) bounds = bounds.with(lifted(corner));
    for (const scene::Area& zone : zones_) {
      if (zone.box.overlaps(bounds)) cut_along(pieces, zone.outline);
    }
    for (const Outline& piece : pieces) {
      const std::string_view area = area_at(facet, lifted(centre_of(piece)));
      for (std::size_t i = 2; i < piece.size(); ++i) {
        if (cross(piece[i - 1] - piece[0], piece[i] - piece[0]) <= 1e-10) continue;
        surface.triangles.push_back(
            {lifted(piece[0]), lifted(piece[i]), lifted(piece[i - 1])});  // Anticlockwise from above.
        surface.components.push_back(components_.emplace(part, components_.size()).first->second);
        surface.areas.push_back(areas_.emplace(area, areas_.size()).first->second);
        if (areas_.size() > surface.area_names.size()) surface.area_names.emplace_back(area);
      }
    }
  }

  void add_wall(Point from, Point to) {
    const Interval shares =
        bounds_ == Box::all() ? Interval{0, 1} : shares_inside(bounds_.outline(), plan(from), plan(to));
    if ((shares.high - shares.low) * distance(plan(from), plan(to)) > plan_tolerance)
      surface.walls.push_back({from + (to - from) * shares.low, from + (to - from) * shares.high});
  }

 private:
  [[nodiscard]] std::string_view area_at(const clearance::Facet& facet, Point at) const {
    for (std::size_t i = 0; i < zones_.size(); ++i) {
      if (zones_[i].holds(at)) return given_[i].name;
    }
    const auto& objects = contents_.model().objects;
    return facet.object < objects.size() ? std::string_view(objects[facet.object].name) : std::string_view();
  }

  const Contents& contents_;
  Box bounds_ = contents_.source->bounds();
  std::vector<Zone> given_;
  std::vector<scene::Area> zones_;
  std::map<std::uint32_t, std::uint32_t> components_;
  std::map<std::string_view, std::uint32_t> areas_;
};

}  // namespace

Surface surface_of(const clearance::ClearanceMesh& clearance, const Contents& contents) {
  UnionFind parts(clearance.triangle_count());
  for (std::int32_t edge = 0; edge < 3 * clearance.triangle_count(); ++edge) {
    if (const std::int32_t twin = clearance.half_edges()[edge].twin; twin > edge)
      parts.join(edge / 3, twin / 3);
  }
  SurfaceBuilder builder(contents);
  for (std::uint32_t i = 0; i < clearance.tiles().size(); ++i) {
    const clearance::Tile& tile = *clearance.tiles()[i];
    for (const clearance::Facet& facet : tile.facets) {
      const clearance::FacetRef ref = {&tile, &facet, i};
      const auto corners = tile.corners_of(facet);
      // A live change may have divided its component, so then its triangle tells which part it is in.
      const std::uint32_t component = clearance.component_of(ref);
      const auto middle = clearance.components()[component]->whole
                              ? location_on(clearance, ref, centre_of(corners))
                              : std::nullopt;
      builder.add(facet, corners,
                  middle ? parts.leader_of(middle->triangle) : clearance.triangle_count() + component);
      for (std::size_t side = 0; side < corners.size(); ++side) {
        if (tile.neighbours[facet.first_side + side] == clearance::Tile::wall)
          builder.add_wall(facet.plane.point_at(corners[side]),
                           facet.plane.point_at(corners[(side + 1) % corners.size()]));
      }
    }
  }
  return std::move(builder.surface);
}

Surface surface_of(const navmesh::NavMesh& navmesh, const clearance::ClearanceMesh& clearance,
                   const Contents& contents) {
  SurfaceBuilder builder(contents);
  erosion::Footprint footprint;
  for (std::int32_t i = 0; i < navmesh.polygon_count(); ++i) {
    if (navmesh.corners_of(i).empty()) continue;
    if (const auto centre =
            floor_under(clearance, navmesh.position(i, navmesh.polygons()[i].centre).point())) {
      footprint.cover(clearance, navmesh.corners_of(i), centre->triangle);
      for (const erosion::Footprint::Piece& piece : footprint.pieces())
        builder.add(*piece.ref.facet, footprint.corners_of(piece), navmesh.islands()[i]);
    }
    for_each_wall(navmesh, i, [&](Point from, Point to) { builder.add_wall(from, to); });
  }
  return std::move(builder.surface);
}

}  // namespace voxway
