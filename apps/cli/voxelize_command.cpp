// voxway voxelize: triangles as a grid.
#include <fmt/core.h>

#include "commands.hpp"
#include "model_arguments.hpp"
#include "within.hpp"

namespace voxway::cli {
namespace {

class VoxelizeCommand final : public Command {
 public:
  Usage usage() override {
    return {
        "voxelize",
        "Turn the triangles of a model into a grid",
        {"voxway voxelize office.glb --cell 0.2 -o office.npy"},
        model_.options(
            "A 3D model, IFC file, floor plan, map or site file",
            {{"-o,--output", &output_, "The grid, along the model's own axes, as .npy or .txt", "FILE", true},
             {"--cell", &options_.cell, "The side of a cell in metres, above 0. Default: 0.1", "C"},
             {"--fill", &options_.fill, "Make enclosed space solid, sealed rooms included"}})};
  }

  Exit run(Invocation& invocation) override {
    output_type(output_, {".npy", ".txt"});
    const Model model = model_.read(invocation).model;
    if (model.voxels)
      throw Error(
          fmt::format("{}: this is a grid already. The other commands take it as it is.", model_.path()));
    const Voxelized grid = invocation.work([&] {
      return within(model_.path(), [&] { return voxelize(model.vertices, model.triangles, options_); });
    });
    write_grid(output_, grid.solid, false);

    const Point origin = grid.frame.origin;
    if (invocation.json) {
      print_json({{"size", grid.solid.size()},
                  {"solid", grid.solid.count()},
                  {"origin", origin},
                  {"cell", options_.cell}});
    } else {
      print(fmt::format("{} cells of {:g} m, {} of them solid, from the corner {:.3f},{:.3f},{:.3f}.\n",
                        to_string(grid.solid.size()), options_.cell, grid.solid.count(), origin.x, origin.y,
                        origin.z));
    }
    return Exit::done;
  }

 private:
  ModelArguments model_;
  std::string output_;
  VoxelizeOptions options_;
};

}  // namespace

std::unique_ptr<Command> voxelize_command() { return std::make_unique<VoxelizeCommand>(); }

}  // namespace voxway::cli
