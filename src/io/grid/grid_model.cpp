#include "io/grid/grid_model.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "io/fail.hpp"
#include "io/limits.hpp"
#include "io/mesh/model_builder.hpp"
#include "scene/floor_plan.hpp"
#include "voxway/voxel.hpp"

namespace voxway {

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

/// A morphological opening. It rounds the corners of what is left, so a corner's pixels are put back: those
/// of the old walls that have kept ones in their row and in their column.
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

}  // namespace

void add_plan_file(ModelFile& file, GridFile plan, const PlanOptions& options, double thin) {
  if (thin > 0) plan.solid = without_thin_strokes(plan.solid, thin / options.pixel);
  const std::uint64_t triangles = count_plan_triangles(plan.solid, limits::triangles.most);
  if (triangles == 0) fail("every cell of the plan is a wall. Free cells are light, 0 or \".\".");
  Limit{limits::triangles.most, "or more triangles for its floor and walls",
        "Remove the plan's noise, or scale it down"}
      .check(file.model.triangles.size() + triangles);
  Model floor;
  add_plan(floor, plan.solid, options);
  const Transform upright = file.model.up == Up::y ? Transform{} : Transform{.y = {0, 0, 1}, .z = {0, 1, 0}};
  begin_object(file.model, "");
  add_triangles(file.model, floor, upright);
  const auto feet_in = [&](Cell cell) {
    return upright({(cell.x + 0.5) * options.pixel, options.elevation, (cell.y + 0.5) * options.pixel});
  };
  if (plan.start && !file.start) file.start = feet_in(*plan.start);
  if (plan.goal && !file.goal) file.goal = feet_in(*plan.goal);
}

ModelFile model_of_grid(GridFile grid, Up up, double pixel, double thin) {
  if (!(pixel > 0) || !std::isfinite(pixel)) fail("pixel must be above 0. It is the metres to one cell.");
  ModelFile file{{.up = up}};
  if (grid.is_2d) {
    add_plan_file(file, std::move(grid), {.pixel = pixel}, thin);
    file.model.site.floors = {{"Floor", 0}};
    return file;
  }
  const auto feet_in = [&](Cell cell) {
    return Point{cell.x + 0.5, cell.y + (up == Up::y ? 0 : 0.5), cell.z + (up == Up::z ? 0 : 0.5)} * pixel;
  };
  if (grid.start) file.start = feet_in(*grid.start);
  if (grid.goal) file.goal = feet_in(*grid.goal);
  file.model.voxels = Voxels{std::move(grid.solid), pixel};
  return file;
}

}  // namespace voxway
