// voxway mesh: the surface of a grid.
#include <fmt/core.h>

#include <algorithm>

#include "commands.hpp"
#include "grid_arguments.hpp"
#include "values.hpp"

namespace voxway::cli {
namespace {

class MeshCommand final : public Command {
 public:
  Usage usage() override {
    return {"mesh",
            "Write the surface of a grid as a mesh of unit cubes",
            {"voxway mesh cave.npy --greedy -o cave.glb",
             "voxway mesh cave.npy --chunk 16,0,16,16,16,16 -o chunk.obj"},
            {grid_option(path_),
             {"-o,--output", &output_, "A .glb, .obj or .png file. Default: only count the faces", "FILE"},
             {"--greedy", &greedy_, "Merge faces of one material into larger quads"},
             border_option(border_),
             {"--chunk", &chunk_, "Only the box with this first cell and size, in cells. Default: all",
              "X,Y,Z,SX,SY,SZ"},
             up_option(up_)}};
  }

  Exit run(Invocation& invocation) override {
    const std::string type = output_type(output_, {".glb", ".obj", ".png"});
    const GridFile grid = invocation.read([&] { return read_grid(path_); });
    const MeshOptions options = {border_named(border_), greedy_, chunk(grid.solid.size())};
    const std::vector<Quad> quads =
        invocation.work([&] { return mesh(grid.solid, grid.materials, options); });
    // Turning a 2D grid's mesh upright would show it mirrored, since its rows run down the page.
    const bool stays_flat = type == ".glb" && grid.is_2d && up_.empty();
    if (!type.empty()) write_mesh(output_, quads, grid, stays_flat ? Axis::y : up_axis(up_, path_, grid));

    Index faces = 0;
    for (const Quad& quad : quads) faces += static_cast<Index>(quad.width) * quad.height;
    if (invocation.json) {
      print_json({{"faces", faces}, {"quads", quads.size()}});
    } else {
      print(fmt::format("{} faces in {} quads.\n", faces, quads.size()));
    }
    return Exit::done;
  }

 private:
  [[nodiscard]] std::optional<Chunk> chunk(Size size) const {
    if (chunk_.empty()) return {};
    const std::vector<int> n = whole_numbers("--chunk", chunk_, 6, 6, "X,Y,Z,SX,SY,SZ");
    if (!size.contains({n[0], n[1], n[2]}) || std::min({n[3], n[4], n[5]}) < 1) {
      throw Error(fmt::format("--chunk: {} has to start inside the {} grid, and have sides of at least 1.",
                              chunk_, to_string(size)));
    }
    return Chunk{{n[0], n[1], n[2]}, {n[3], n[4], n[5]}};
  }

  std::string path_;
  std::string output_;
  bool greedy_ = false;
  std::string border_;
  std::string chunk_;
  std::string up_;
};

}  // namespace

std::unique_ptr<Command> mesh_command() { return std::make_unique<MeshCommand>(); }

}  // namespace voxway::cli
