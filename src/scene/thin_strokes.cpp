// A morphological opening (Serra, "Image Analysis and Mathematical Morphology", 1982). It rounds the corners
// of what is left, so a corner's pixels are put back: those of the old walls that have kept ones in their row
// and in their column.
//
// Invariant: what is left is a part of what was drawn.
#include "scene/thin_strokes.hpp"

#include <algorithm>
#include <cmath>

#include "voxway/voxel.hpp"

namespace voxway::scene {
namespace {

/// A stroke that meets a wall along its face, as a door's leaf and swing do, leaves a ledge on that face.
/// This takes one layer off each ledge that a stroke of `drawn` runs into, and that ends before the face
/// does.
void peel_ledges(BitGrid& kept, const BitGrid& drawn, int thickest) {
  const BitGrid before = kept;
  const auto peel = [&](Cell first, Cell along, Cell out) {
    if (before.at(first - along) || !drawn.at(first - along)) return;
    Cell end = first;
    while (before.at(end) && !before.at(end + out)) end = end + along;
    Cell face = end;
    for (int depth = 0; depth < thickest && !drawn.at(face); ++depth) face = face - out;
    if (face == end || !before.at(face)) return;
    for (Cell cell = first; cell != end; cell = cell + along) kept.set(cell, false);
  };
  for (int y = 0; y < kept.size().y; ++y) {
    for (int x = 0; x < kept.size().x; ++x) {
      if (!before[{x, y}]) continue;
      for (const Cell along : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}) {
        peel({x, y}, along, {along.y, along.x});
        peel({x, y}, along, {-along.y, -along.x});
      }
    }
  }
}

}  // namespace

BitGrid without_thin_strokes(const BitGrid& walls, double pixels) {
  const double radius = std::max(pixels - 1, 0.0) / 2;
  const BitGrid opened = dilate(erode(walls, radius), radius);
  const BitGrid rows = dilate(opened, radius, {.spacing = {1, 2 * radius + 1, 1}});
  BitGrid kept = dilate(opened, radius, {.spacing = {2 * radius + 1, 1, 1}});
  for (std::size_t i = 0; i < kept.words().size(); ++i) kept.words()[i] &= rows.words()[i] & walls.words()[i];
  const int thickest = int(std::ceil(std::min(pixels, 16.0))) - 1;
  for (int layer = 0; layer < thickest; ++layer) peel_ledges(kept, walls, thickest);
  return kept;
}

}  // namespace voxway::scene
