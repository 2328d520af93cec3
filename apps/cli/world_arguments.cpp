#include "world_arguments.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <utility>

#include "progress.hpp"
#include "values.hpp"
#include "within.hpp"

namespace voxway::cli {
namespace {

constexpr const char* up_axes = "y|z";

std::array<double, 4> bounds_in(const std::string& text) {
  const std::vector<double> numbers = parse_numbers(text);
  if (numbers.size() != 4)
    throw Error(fmt::format("--bounds: \"{}\" is not four numbers, such as 0,0,32,32.", excerpt(text)));
  return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

}  // namespace

std::vector<Option> WorldArguments::options(std::vector<Option> own) {
  own.push_back({"--cell", &cell_,
                 "Voxel size for scans and fine detail, in metres from 0.001 to 1. Default: 0.05", "C"});
  own.push_back(
      {"--gap", &gap_, "Narrower gaps in the floor are floor. In metres, from 0 to 1. Default: 0.05", "G"});
  own.push_back({"--bounds", &bounds_, "Keep only the floor inside this rectangle in plan. Default: all",
                 "X0,Z0,X1,Z1"});
  own.push_back({"--up", &up_, "The axis that points up. Default: what the format says, or y", up_axes});
  return model_.options(
      "A 3D model, IFC file, floor plan, map, 3D grid, site file or .vxw file. Several files make one "
      "building",
      std::move(own));
}

World WorldArguments::bake(Invocation& invocation, Model model, const Agent& agent,
                           std::optional<double> gap) const {
  Progress progress("Baking");
  BakeOptions options{.agent = agent, .progress = [&](double share) { progress.show(share); }};
  if (cell_) options.cell = *cell_;
  if (gap) options.gap = *gap;
  if (!bounds_.empty()) options.bounds = bounds_in(bounds_);
  return invocation.bake(
      [&] { return within(path(), [&] { return World::bake(std::move(model), options); }); });
}

World WorldArguments::open_baked(Invocation& invocation, const Agent& agent) const {
  World world = invocation.read([&] { return read_world(path()); });
  const std::optional<Up> up = choice<Up>(up_axes, up_);
  if (model_.changes_the_model() || (up && up != world.model().up)) {
    throw Error(
        fmt::format("{}: its files, --up, --unit, --pixel, --exclude and the like were settled when it was "
                    "baked. Leave them out, or bake the "
                    "model again.",
                    path()));
  }
  const bool bakes_again = cell_ || gap_ || !bounds_.empty();
  if (bakes_again && (world.is_compact() || world.is_runtime()))
    throw Error(fmt::format(
        "{}: it is {}, so --cell, --gap and --bounds were settled when it was baked. Leave them out, "
        "or bake the model again.",
        path(), world.is_runtime() ? "a runtime world" : "compact"));
  return bakes_again ? bake(invocation, world.model(), agent, gap_) : std::move(world);
}

OpenWorld WorldArguments::open(Invocation& invocation, const Agent& first, bool needs_rooms) const {
  if (file_type(path()) == ".vxw") return {open_baked(invocation, first)};
  ModelFile file = model_.read(invocation, choice<Up>(up_axes, up_), needs_rooms);
  if (file.gap && !gap_)
    fmt::print(stderr, "voxway: warning: the floor's points lie far apart, so it is baked with --gap {:g}.\n",
               *file.gap);
  return {bake(invocation, std::move(file.model), first, gap_ ? gap_ : file.gap), file.start, file.goal,
          std::move(file.layers), std::move(file.name)};
}

Option title_option(std::string& value) {
  return {"--title", &value, "The building's name in a report. Default: what its file says", "TEXT"};
}

ReportOptions WorldArguments::report_options(const OpenWorld& open, const std::string& title) const {
  std::filesystem::path file = path();
  if (!file.has_filename()) file = file.parent_path();
  return {!title.empty() ? title : !open.name.empty() ? open.name : file.stem().string(), file.filename()};
}

}  // namespace voxway::cli
