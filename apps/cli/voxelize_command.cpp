// voxway voxelize: triangles as a grid.
#include <algorithm>
#include <array>

#include "commands.hpp"
#include "io/fail.hpp"
#include "io/grid_file.hpp"
#include "voxel_arguments.hpp"

namespace voxway::cli {
namespace {

std::optional<Unit> unit_named(const std::string& name) {
  constexpr std::array names = {"mm", "cm", "m", "in", "ft"};
  if (name.empty()) return {};
  return static_cast<Unit>(std::ranges::find(names, name) - names.begin());
}

class VoxelizeCommand final : public Command {
 public:
  Usage usage() override {
    return {"voxelize",
            "Turn the triangles of a model into a grid",
            {"voxway voxelize office.glb --cell 0.2 -o office.npy"},
            {{"MODEL", &path_, "A 3D model, IFC file, floor plan, map or site file", "", true},
             {"-o,--output", &output_, "The grid, along the model's own axes, as .npy or .txt", "FILE", true},
             {"--cell", &options_.cell, "The side of a cell in metres, above 0. Default: 0.1", "C"},
             {"--fill", &options_.fill, "Make enclosed space solid, sealed rooms included"},
             {"--unit", &unit_, "What the model is really in. Default: what its format says, or m",
              "mm|cm|m|in|ft"},
             {"--pixel", &reading_.pixel, "Metres to the cell of a plan, above 0. Default: 1", "M"},
             {"--exclude", &reading_.exclude, "Leave out objects whose names match. May be repeated",
              "PATTERN"}}};
  }

  Exit run(Invocation& invocation) override {
    output_type(output_, {".npy", ".txt"});
    reading_.unit = unit_named(unit_);
    const Model model = invocation.read([&] { return read_model(path_, reading_); });
    if (model.voxels) fail("{}: this is a grid already. The other commands take it as it is.", path_);
    const Voxelized grid = invocation.work(
        [&] { return within(path_, [&] { return voxelize(model.vertices, model.triangles, options_); }); });
    write_cells(output_, grid.solid, false);

    const Point origin = grid.frame.origin;
    if (invocation.json) {
      JsonWriter json;
      add_size(json.begin_object(), grid.solid.size()).field("solid", grid.solid.count());
      print(json.field("origin", origin).field("cell", options_.cell).end_object());
    } else {
      print(fmt::format("{} cells of {:g} m, {} of them solid, from the corner {:.3f},{:.3f},{:.3f}.\n",
                        to_string(grid.solid.size()), options_.cell, grid.solid.count(), origin.x, origin.y,
                        origin.z));
    }
    return Exit::done;
  }

 private:
  std::string path_;
  std::string output_;
  VoxelizeOptions options_;
  ReadOptions reading_;
  std::string unit_;
};

}  // namespace

std::unique_ptr<Command> voxelize_command() { return std::make_unique<VoxelizeCommand>(); }

}  // namespace voxway::cli
