#include "world_arguments.hpp"

#include <algorithm>
#include <array>

#include "io/fail.hpp"
#include "io/file.hpp"
#include "progress.hpp"

namespace voxway::cli {

std::vector<Option> WorldArguments::options(const std::vector<Option>& own) {
  std::vector<Option> all = {
      {"MODEL", &path_, "A 3D model, IFC file, floor plan, map, 3D grid, site file or .vxw file", "", true},
      {"--radius", &radius_, "Metres kept clear of walls and drops, at least 0. Default: 0.25", "R"},
      {"--height", &height_, "Metres of headroom needed, above 0. Default: 1.8", "H"},
      {"--step", &step_, "Highest ledge taken in metres, from 0 to below the height. Default: 0.25", "S"},
      {"--slope", &slope_, "Steepest ramp in degrees, from 0 to below 90. Default: 45", "DEG"},
      {"--step-free", &step_free_, "No stairs or escalator links; --step defaults to 0.02, --slope to 5"},
      {"--cell", &cell_, "Finest detail resolved in metres, from 0.001 to 1. Default: 0.05", "C"},
      {"--up", &up_, "The axis that points up. Default: z in IFC, ROS and .vox files, else y", "y|z"},
      {"--unit", &unit_, "What the model is really in. Default: what its format says, or m", "mm|cm|m|in|ft"},
      {"--pixel", &pixel_, "Metres to the cell of a plan or grid, above 0. Default: 1", "M"},
      {"--exclude", &exclude_, "Leave out objects whose names match. May be repeated", "PATTERN"}};
  all.insert(all.begin() + 1, own.begin(), own.end());
  return all;
}

Agent WorldArguments::agent() const {
  const Agent base = step_free_ ? step_free : Agent{};
  return {radius_.value_or(base.radius), height_.value_or(base.height), step_.value_or(base.step),
          slope_.value_or(base.slope), base.stairs};
}

ReadOptions WorldArguments::read_options() const {
  constexpr std::array units = {"mm", "cm", "m", "in", "ft"};
  ReadOptions options{.exclude = exclude_};
  if (!up_.empty()) options.up = up_ == "z" ? Up::z : Up::y;
  if (!unit_.empty())
    options.unit = static_cast<Unit>(std::find(units.begin(), units.end(), unit_) - units.begin());
  if (pixel_) options.pixel = *pixel_;
  return options;
}

World WorldArguments::bake(Invocation& invocation, Model model, const Agent& agent) const {
  Progress progress("Baking");
  BakeOptions options{.agent = agent, .progress = [&](double share) { progress.show(share); }};
  if (cell_) options.cell = *cell_;
  return invocation.bake(
      [&] { return within(path_, [&] { return World::bake(std::move(model), options); }); });
}

World WorldArguments::open_baked(Invocation& invocation, const Agent& agent) const {
  World world = invocation.read([&] { return read_world(path_); });
  const std::optional<Up> up = read_options().up;
  if (!unit_.empty() || pixel_ || !exclude_.empty() || (up && up != world.model().up)) {
    fail(
        "{}: --up, --unit, --pixel and --exclude were settled when it was baked. Leave them out, or bake the "
        "model again.",
        path_);
  }
  return cell_ ? bake(invocation, world.model(), agent) : std::move(world);
}

OpenWorld WorldArguments::open(Invocation& invocation, const Agent& first) const {
  if (extension_of(path_) == ".vxw") return {open_baked(invocation, first)};
  ModelFile file = invocation.read([&] { return read_model_file(path_, read_options()); });
  return {bake(invocation, std::move(file.model), first), file.start, file.goal};
}

}  // namespace voxway::cli
