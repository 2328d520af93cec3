// A facet that reaches into a window is clipped to the convex pieces round it.
//
// Invariant: a side keeps its neighbour only if both facets are whole. Any other way on becomes a seam.
#include "patch/splice_facets.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace voxway::patch {
namespace {

struct FacetCorner {
  Vec2 at;
  std::int32_t beyond;  // The side that starts here: a wall or a seam.
};
using FacetPiece = std::vector<FacetCorner>;

/// The part on the left of a line, or on its right if `side` is -1.
FacetPiece half_of(const FacetPiece& piece, const Line& line, double side) {
  const auto measure = [&](const FacetCorner& corner) {
    const double distance = line.distance(corner.at);
    return std::abs(distance) <= on_cut ? 0 : distance * side;
  };
  FacetPiece half;
  if (std::none_of(piece.begin(), piece.end(), [&](const FacetCorner& one) { return measure(one) > 0; }))
    return half;
  for (std::size_t i = 0; i < piece.size(); ++i) {
    const FacetCorner& a = piece[i];
    const FacetCorner& b = piece[(i + 1) % piece.size()];
    const double at_a = measure(a);
    const double at_b = measure(b);
    if (at_a >= 0) half.push_back({a.at, at_a == 0 && at_b < 0 ? clearance::Tile::seam : a.beyond});
    if (at_a * at_b < 0)
      half.push_back(
          {a.at + (b.at - a.at) * (at_a / (at_a - at_b)), at_a > 0 ? clearance::Tile::seam : a.beyond});
  }
  return half;
}

bool reaches_into(const clearance::Tile& tile, const clearance::Facet& facet, const scene::Window& window) {
  if (!window.heights.overlaps({facet.heights.low, facet.heights.high})) return false;
  Box bounds = Box::none();
  for (const Vec2 at : tile.corners_of(facet)) bounds = bounds.with({at.x, facet.plane.at(at), at.z});
  if (!bounds.overlaps(window.box())) return false;
  const auto part = part_within(tile.corners_of(facet), window.box());
  if (part.empty()) return false;
  const double height = facet.plane.at(centre_of(part));
  return window.heights.overlaps({height, height});
}

/// Adds what is left of a facet outside the windows.
void add_rest(const clearance::Tile& tile, const clearance::Facet& facet, const BakedWindows& windows,
              clearance::Tile& out) {
  std::vector<FacetPiece> pieces(1);
  for (std::uint32_t side = facet.first_side; side < facet.first_side + facet.side_count; ++side)
    pieces[0].push_back({tile.corners[side], tile.neighbours[side] == clearance::Tile::wall
                                                 ? clearance::Tile::wall
                                                 : clearance::Tile::seam});
  for (const auto& one : windows) {
    if (!reaches_into(tile, facet, one->window)) continue;
    for (FacetPiece& piece : std::exchange(pieces, {})) {
      for (const Line& border : one->window.borders()) {
        if (FacetPiece outside = half_of(piece, border, -1); !outside.empty())
          pieces.push_back(std::move(outside));
        piece = half_of(piece, border, 1);
      }
    }
  }
  for (const FacetPiece& piece : pieces) {
    clearance::Facet& own = out.facets.emplace_back(facet);
    own.first_side = std::uint32_t(out.corners.size());
    own.side_count = std::uint32_t(piece.size());
    Interval heights;
    for (const FacetCorner& corner : piece) {
      out.corners.push_back(corner.at);
      out.neighbours.push_back(corner.beyond);
      heights.add(facet.plane.at(corner.at));
    }
    own.heights = {float(heights.low), float(heights.high)};
  }
}

void append_floor(clearance::Tile& tile, const clearance::Tile& floor) {
  for (const std::int32_t beyond : floor.neighbours)
    tile.neighbours.push_back(beyond < 0 ? beyond : beyond + std::int32_t(tile.facets.size()));
  for (clearance::Facet facet : floor.facets) {
    facet.first_side += std::uint32_t(tile.corners.size());
    facet.first_overhang += std::uint32_t(tile.overhangs.size());
    facet.tile_mesh += std::uint32_t(tile.tile_meshes.size());
    tile.facets.push_back(facet);
  }
  for (const clearance::Overhang& overhang : floor.overhangs)
    tile.overhangs.push_back({overhang.headroom, overhang.ceiling + std::uint32_t(tile.ceilings.size())});
  tile.corners.insert(tile.corners.end(), floor.corners.begin(), floor.corners.end());
  tile.ceilings.insert(tile.ceilings.end(), floor.ceilings.begin(), floor.ceilings.end());
  tile.tile_meshes.resize(tile.tile_meshes.size() + floor.tile_meshes.size());
}

}  // namespace

clearance::Tile splice_facets(const clearance::Tile& tile, const BakedWindows& windows) {
  clearance::Tile out = {.key = tile.key, .overhangs = tile.overhangs, .ceilings = tile.ceilings};
  out.tile_meshes.resize(tile.tile_meshes.size());
  std::vector<std::int32_t> numbers;  // Of the facets that stay whole.
  std::int32_t count = 0;
  for (const clearance::Facet& facet : tile.facets) {
    const auto cuts = [&](const auto& one) { return reaches_into(tile, facet, one->window); };
    numbers.push_back(std::any_of(windows.begin(), windows.end(), cuts) ? clearance::Tile::seam : count++);
  }
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (numbers[i] < 0) continue;
    const clearance::Facet& facet = tile.facets[i];
    out.facets.emplace_back(facet).first_side = std::uint32_t(out.corners.size());
    for (std::uint32_t side = facet.first_side; side < facet.first_side + facet.side_count; ++side) {
      out.corners.push_back(tile.corners[side]);
      out.neighbours.push_back(tile.neighbours[side] < 0 ? tile.neighbours[side]
                                                         : numbers[tile.neighbours[side]]);
    }
  }
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (numbers[i] < 0) add_rest(tile, tile.facets[i], windows, out);
  }
  for (const auto& one : windows) {
    if (one->floor) append_floor(out, *one->floor);
  }
  return out;
}

}  // namespace voxway::patch
