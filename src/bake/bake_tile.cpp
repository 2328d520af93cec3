#include "bake/bake_tile.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "bake/gaps.hpp"
#include "bake/risers.hpp"
#include "base/union_find.hpp"
#include "geometry/simplify.hpp"

namespace voxway::bake {
namespace {

/// The pieces of a tile and its margin, joined and sorted into connected parts.
struct JoinedFloor {
  Partition partition;
  Outlines outlines;
  std::vector<PieceKind> kinds;

  [[nodiscard]] bool counts(std::uint32_t piece) const { return kinds[piece] == PieceKind::floor; }
};

/// Takes the closed objects and areas out of the floor.
void apply_closures(std::vector<Face>& faces, const scene::Scene& scene, const Box& seen) {
  for (Face& face : faces) {
    if (face.standable() && scene.is_closed(face.triangle)) face.kind = Face::Kind::solid;
  }
  const Box near = seen.grown({scene::Tiling::reach, 0, scene::Tiling::reach});
  for (const scene::Area& area : scene.closed()) {
    if (!area.box.overlaps(seen)) continue;
    const auto outline = part_within(area.outline, near);
    const auto corner = [&](std::size_t i) {
      return Point{outline[i].x, area.top.at(outline[i]), outline[i].z};
    };
    for (std::size_t i = 2; i < outline.size(); ++i) {
      auto face = make_face({corner(0), corner(i - 1), corner(i)}, {.headroom = area.depth});
      if (!face || face->upright()) continue;
      face->kind = Face::Kind::zone;
      faces.push_back(*face);
    }
  }
}

/// Leaves out the faces that cannot bear on floor between these heights. Those over them are no floor.
void keep_between(std::vector<Face>& faces, Interval heights, const clearance::Profile& profile) {
  std::erase_if(faces, [&](const Face& face) {
    return face.high < heights.low || face.low - std::max(face.depth, profile.height) > heights.high;
  });
  for (Face& face : faces) {
    if (face.standable() && face.low > heights.high) face.kind = Face::Kind::solid;
  }
}

/// Calls `visit(pieces)` for each connected part of the pieces from `first` on that count.
template <class Visit>
void for_each_part(const JoinedFloor& floor, std::size_t first, Visit visit) {
  std::vector<bool> seen(floor.kinds.size());
  std::vector<std::uint32_t> part;
  for (auto seed = std::uint32_t(first); seed < seen.size(); ++seed) {
    if (seen[seed] || !floor.counts(seed)) continue;
    seen[seed] = true;
    part.assign(1, seed);
    for (std::size_t i = 0; i < part.size(); ++i) {
      for (std::uint32_t b = floor.outlines.starts[part[i]]; b < floor.outlines.starts[part[i] + 1]; ++b) {
        const std::int32_t twin = floor.outlines.borders[b].twin;
        if (twin < 0) continue;
        const std::uint32_t other = floor.outlines.borders[twin].piece;
        if (other >= first && !seen[other]) {
          seen[other] = true;
          part.push_back(other);
        }
      }
    }
    visit(part);
  }
}

/// Drops the parts that are on the whole narrower than half a cell, such as the tops of rails and handles.
/// Parts that covers join are judged together, as the bars of a grating must be.
void drop_narrow_parts(JoinedFloor& floor, std::span<const Face> faces, std::span<const GapCover> covers,
                       double cell) {
  const Outlines& outlines = floor.outlines;
  UnionFind parts(floor.kinds.size());
  for (const GapCover& cover : covers) parts.join(cover.pieces[0], cover.pieces[1]);
  // A chamfer goes with the floor that it falls from, which a cover may join it to.
  const auto is_joined = [&](const Side& side) {
    if (side.twin >= 0 || side.beyond < 0 || covers.empty()) return side.twin >= 0;
    const auto height = [&](std::uint32_t piece) {
      return faces[floor.partition.pieces[piece].face].plane.at(side.from);
    };
    return (floor.kinds[side.piece] == PieceKind::chamfer ||
            floor.kinds[side.beyond] == PieceKind::chamfer) &&
           std::abs(height(side.piece) - height(side.beyond)) <= 4 * height_tolerance;
  };
  for (const Side& side : outlines.borders) {
    if (is_joined(side)) parts.join(side.piece, side.beyond);
  }
  std::vector<double> areas(floor.kinds.size());
  std::vector<double> lengths(floor.kinds.size());
  for (std::uint32_t i = 0; i < outlines.borders.size(); ++i) {
    const Side& side = outlines.borders[i];
    const Vec2 origin = outlines.borders[outlines.starts[side.piece]].from;
    areas[parts.leader_of(side.piece)] += cross(side.from - origin, outlines.end_of(i) - origin) / 2;
    if (!is_joined(side)) lengths[parts.leader_of(side.piece)] += distance(side.from, outlines.end_of(i));
  }
  for (const GapCover& cover : covers) {
    areas[parts.leader_of(cover.pieces[0])] += cover.area;
    lengths[parts.leader_of(cover.pieces[0])] -= 2 * cover.length;
  }
  constexpr double always_kept = 0.5;  // Square metres: a wide place may hide in this much.
  constexpr double widest_dropped = 0.05;
  for (std::uint32_t piece = 0; piece < floor.kinds.size(); ++piece) {
    const std::uint32_t part = parts.leader_of(piece);
    if (areas[part] < always_kept && 2 * areas[part] < std::min(cell / 2, widest_dropped) * lengths[part])
      floor.kinds[piece] = PieceKind::other;
  }
}

JoinedFloor join_floor(std::span<const Face> faces, Vec2 low, Vec2 high, double margin,
                       const Overhead& overhead, const clearance::Profile& profile, Partition before = {}) {
  JoinedFloor floor;
  floor.partition = divide(faces, low, high, margin, bsp_rules(profile), std::move(before));
  floor.outlines =
      join_pieces(floor.partition, faces, profile,
                  [&](auto& open, const Line& line, Vec2 inward, const Plane& lower, const Plane& upper) {
                    overhead.check_step(open, line, inward, lower, upper, profile.height);
                  });
  floor.kinds = bar_high_risers(floor.outlines, floor.partition, faces, profile);
  return floor;
}

/// Turns the pieces inside the tile into its facets and tile meshes.
class TileBuilder {
 public:
  TileBuilder(const JoinedFloor& floor, std::span<const Face> faces, Overhead& overhead,
              const clearance::Profile& profile)
      : floor_(floor),
        faces_(faces),
        overhead_(overhead),
        profile_(profile),
        facet_of_(floor.kinds.size()),
        edge_of_(floor.outlines.borders.size()),
        ceiling_of_(overhead.size(), UINT32_MAX) {}

  clearance::Tile build(double cell, Interval wanted) {
    for_each_part(floor_, floor_.partition.margin_pieces, [&](const std::vector<std::uint32_t>& part) {
      const auto is_wanted = [&](std::uint32_t piece) { return heights_of(piece).overlaps(wanted); };
      if (std::none_of(part.begin(), part.end(), is_wanted)) return;
      for (std::size_t i = 0; i < part.size(); ++i)
        facet_of_[part[i]] = std::int32_t(tile_.facets.size() + i);
      for (const std::uint32_t piece : part) add_facet(piece);
      tile_.tile_meshes.push_back(triangulate(part));
      simplify(tile_.tile_meshes.back(),
               {outline_tolerance(cell), boundary_height_tolerance(profile_), least_edge});
    });
    return std::move(tile_);
  }

 private:
  [[nodiscard]] const Plane& plane_of(std::uint32_t piece) const {
    return faces_[floor_.partition.pieces[piece].face].plane;
  }

  [[nodiscard]] Interval heights_of(std::uint32_t piece) const {
    Interval heights;
    for (std::uint32_t b = floor_.outlines.starts[piece]; b < floor_.outlines.starts[piece + 1]; ++b)
      heights.add(plane_of(piece).at(floor_.outlines.borders[b].from));
    return heights;
  }

  [[nodiscard]] std::int32_t beyond(const Side& border) const {
    if (border.twin < 0) return clearance::Tile::wall;
    const std::uint32_t other = floor_.outlines.borders[border.twin].piece;
    return other < floor_.partition.margin_pieces ? clearance::Tile::seam : facet_of_[other];
  }

  void add_facet(std::uint32_t piece) {
    clearance::Facet facet = {
        .plane = plane_of(piece), .heights = {}, .first_side = std::uint32_t(tile_.corners.size())};
    const Interval heights = heights_of(piece);
    for (std::uint32_t b = floor_.outlines.starts[piece]; b < floor_.outlines.starts[piece + 1]; ++b) {
      const Side& border = floor_.outlines.borders[b];
      tile_.corners.push_back(border.from);
      tile_.neighbours.push_back(beyond(border));
    }
    facet.side_count = std::uint32_t(tile_.corners.size()) - facet.first_side;
    facet.heights = {float(heights.low), float(heights.high)};
    facet.tile_mesh = std::uint32_t(tile_.tile_meshes.size());
    facet.object = faces_[floor_.partition.pieces[piece].face].object;
    facet.cover = float(overhead_.survey(tile_.corners_of(facet), facet.plane, profile_.height, overhangs_));
    facet.headroom = overhangs_.empty() ? facet.cover : overhangs_[0].headroom;
    facet.first_overhang = std::uint32_t(tile_.overhangs.size());
    facet.overhang_count = std::uint32_t(overhangs_.size());
    for (const clearance::Overhang& overhang : overhangs_) {
      std::uint32_t& ceiling = ceiling_of_[overhang.ceiling];
      if (ceiling == UINT32_MAX) {
        ceiling = std::uint32_t(tile_.ceilings.size());
        tile_.ceilings.push_back(overhead_.ceiling(overhang.ceiling));
      }
      tile_.overhangs.push_back({overhang.headroom, ceiling});
    }
    tile_.facets.push_back(facet);
  }

  /// A seam has the mean of the heights on its two sides, so that both tiles give it the same.
  [[nodiscard]] Boundary boundary_of(std::uint32_t index) const {
    const Side& border = floor_.outlines.borders[index];
    const Plane& own = plane_of(border.piece);
    const Plane& other = border.twin < 0 ? own : plane_of(floor_.outlines.borders[border.twin].piece);
    const auto height = [&](Vec2 at) { return float((own.at(at) + other.at(at)) / 2); };
    return {border.twin < 0 ? Boundary::wall : std::int32_t(border.side / 2), height(border.from),
            height(floor_.outlines.end_of(index))};
  }

  Triangulation triangulate(const std::vector<std::uint32_t>& part) {
    Triangulation mesh;
    const auto& starts = floor_.outlines.starts;
    for (const std::uint32_t piece : part) {
      const clearance::Facet& facet = tile_.facets[facet_of_[piece]];
      add_polygon(mesh, tile_.corners_of(facet), facet.heights,
                  std::span(edge_of_).subspan(starts[piece], facet.side_count));
    }
    for (const std::uint32_t piece : part) {
      for (std::uint32_t b = starts[piece]; b < starts[piece + 1]; ++b) {
        const Side& border = floor_.outlines.borders[b];
        mesh.twins[edge_of_[b]] =
            beyond(border) >= 0 ? edge_of_[border.twin] : mesh.add_boundary(boundary_of(b));
      }
    }
    return mesh;
  }

  const JoinedFloor& floor_;
  std::span<const Face> faces_;
  Overhead& overhead_;
  clearance::Profile profile_;
  std::vector<std::int32_t> facet_of_;
  std::vector<std::int32_t> edge_of_;
  std::vector<std::uint32_t> ceiling_of_;
  std::vector<clearance::Overhang> overhangs_;
  clearance::Tile tile_;
};

}  // namespace

double tile_margin(const clearance::Profile& profile) {
  return std::min(std::max(section_reach(profile), 2 * profile.gap), scene::Tiling::reach - 0.01);
}

clearance::Tile bake_tile(const scene::Scene& scene, const scene::Window& window,
                          const clearance::Profile& asked, double top) {
  // A compact scene's slopes have been judged and its gaps covered.
  const clearance::Profile profile =
      scene.is_compact() ? clearance::Profile{asked.height, asked.step, 89.999, 0} : asked;
  const Vec2 low = window.low;
  const Vec2 high = window.high;
  const double margin = tile_margin(asked);
  // A section through a riser goes on over the next.
  const Box seen = window.box().grown({margin, 2 * profile.step, margin});
  std::vector<Face> faces =
      make_faces(scene, window.key, seen.with({low.x, top, low.z}), face_rules(profile));
  apply_closures(faces, scene, seen);
  Overhead overhead(faces, plan(seen.min), plan(seen.max));
  keep_between(faces, {seen.min.y, seen.max.y}, profile);

  JoinedFloor floor = join_floor(faces, low, high, margin, overhead, profile);
  if (const auto markers = mark_steep_pieces(floor.outlines, floor.partition, faces, profile);
      !markers.empty()) {
    faces.insert(faces.end(), markers.begin(), markers.end());
    floor = join_floor(faces, low, high, margin, overhead, profile, std::move(floor.partition));
  }
  // The partition passes over a hairline gap or not, by the order of its cuts. So each new one
  // may show hairlines that the last did not. The short ones are left to close_slits, and the others are
  // covered in turn.
  const std::size_t first_cover = faces.size();
  for (bool first = true;; first = false) {
    auto covers = cover_gaps(floor.outlines, floor.partition, faces, floor.kinds, overhead, profile,
                             std::max(first ? profile.gap : 0, hairline));
    std::erase_if(covers, [&](const GapCover& cover) {
      return !first &&
             (cover.length < longest_slit / 4 || is_covered(cover, std::span(faces).subspan(first_cover)));
    });
    drop_narrow_parts(floor, faces, covers, scene.cell());
    const std::size_t known = faces.size();
    for (GapCover& cover : covers) {
      cover.face.object = faces[floor.partition.pieces[cover.pieces[0]].face].object;
      if (floor.kinds[cover.pieces[0]] != PieceKind::other) faces.push_back(cover.face);
    }
    if (faces.size() == known) break;
    floor = join_floor(faces, low, high, margin, overhead, profile, std::move(floor.partition));
  }

  clearance::Tile tile = TileBuilder(floor, faces, overhead, profile).build(scene.cell(), window.heights);
  for (std::size_t i = 0; scene.is_compact() && i < tile.facets.size(); ++i)
    tile.facets[i].cover = tile.facets[i].headroom = float(profile.height);  // It is all that is known.
  tile.key = window.key;
  return tile;
}

}  // namespace voxway::bake
