#include "io/grid/grid_model.hpp"

#include <cmath>
#include <utility>

#include "io/fail.hpp"
#include "io/limits.hpp"
#include "io/model/model_builder.hpp"
#include "scene/floor_plan.hpp"
#include "scene/thin_strokes.hpp"
#include "site/building/section.hpp"

namespace voxway {
namespace {

/// The edge of the picture is no wall of a room: what reaches it is the outside.
void add_rooms_of_plan(Model& model, const Model& plan, Size size, const PlanOptions& options) {
  constexpr double jagged = 1.2;  // In pixels: how far a slanting line strays.
  const Vec2 far = {size.x * options.pixel, size.y * options.pixel};
  std::vector<site::Segment> walls =
      site::section_of(plan, options.elevation + options.wall_height / 2, jagged * options.pixel);
  std::erase_if(walls, [&](const site::Segment& wall) {
    const Vec2 at = site::middle_of(wall);
    return std::min({at.x, at.z, far.x - at.x, far.z - at.z}) < options.pixel / 2;
  });
  for (site::Segment& wall : walls) {
    for (Vec2& end : wall) end.z *= model.up == Up::y ? 1 : -1;
  }
  site::add_rooms(model, {options.elevation, std::move(walls)});
}

}  // namespace

void add_plan_file(ModelFile& file, GridFile plan, PlanOptions options, bool finds_rooms) {
  // The triangles are counted once the strokes are gone.
  if (options.thin > 0)
    plan.solid = scene::without_thin_strokes(plan.solid, std::exchange(options.thin, 0) / options.pixel);
  const std::uint64_t triangles = scene::count_plan_triangles(plan.solid, limits::triangles.most);
  if (triangles == 0) fail("every cell of the plan is a wall. Free cells are light, 0 or \".\".");
  Limit{limits::triangles.most, "or more triangles for its floor and walls",
        "Remove the plan's noise, or scale it down"}
      .check(file.model.triangles.size() + triangles);
  Model floor;
  add_plan(floor, plan.solid, options);
  const Transform upright = file.model.up == Up::y ? Transform{} : Transform{.y = {0, 0, 1}, .z = {0, 1, 0}};
  begin_object(file.model, Object{.name = {}, .id = plan_id});
  add_triangles(file.model, floor, upright);
  constexpr double coarsest = 0.2;  // Larger cells show no doors.
  if (finds_rooms && options.pixel <= coarsest)
    add_rooms_of_plan(file.model, floor, plan.solid.size(), options);
  file.is_plan = true;
  const auto feet_in = [&](Cell cell) {
    return upright({(cell.x + 0.5) * options.pixel, options.elevation, (cell.y + 0.5) * options.pixel});
  };
  if (plan.start && !file.start) file.start = feet_in(*plan.start);
  if (plan.goal && !file.goal) file.goal = feet_in(*plan.goal);
}

ModelFile model_of_grid(GridFile grid, Up up, double pixel, double thin, bool finds_rooms) {
  if (!(pixel > 0) || !std::isfinite(pixel)) fail("pixel must be above 0. It is the metres to one cell.");
  ModelFile file{{.up = up}};
  if (grid.is_2d) {
    add_plan_file(file, std::move(grid), {.pixel = pixel, .thin = thin}, finds_rooms);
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
