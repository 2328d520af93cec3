// voxway mesh: the surface of a grid.
#include <algorithm>
#include <filesystem>

#include "commands.hpp"
#include "draw/quad_surface.hpp"
#include "draw/voxel_picture.hpp"
#include "grid_arguments.hpp"
#include "io/fail.hpp"
#include "io/file.hpp"
#include "io/grid/grid_file.hpp"
#include "values.hpp"

namespace voxway::cli {
namespace {

/// The colours of an OBJ file go into a .mtl file of the same name.
void write_obj(const std::string& path, const SurfaceMesh& surface, bool has_materials) {
  if (!has_materials) return write_file(path, encode_obj(surface));
  std::string name = std::filesystem::path(path).stem().string() + ".mtl";
  // OBJ reads a space as the end of a name.
  std::ranges::replace_if(name, [](unsigned char letter) { return letter <= ' ' || letter == '#'; }, '_');
  const std::string text = encode_obj(surface, name);
  write_file(beside(path, name), encode_mtl(surface));
  write_file(path, text);
}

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
    if (!type.empty()) write(type, quads, grid);

    Index faces = 0;
    for (const Quad& quad : quads) faces += static_cast<Index>(quad.width) * quad.height;
    if (invocation.json) {
      print(JsonWriter().begin_object().field("faces", faces).field("quads", quads.size()).end_object());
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
      fail("--chunk: {} has to start inside the {} grid, and have sides of at least 1.", chunk_,
           to_string(size));
    }
    return Chunk{{n[0], n[1], n[2]}, {n[3], n[4], n[5]}};
  }

  void write(const std::string& type, const std::vector<Quad>& quads, const GridFile& grid) const {
    const Axis up = up_axis(up_, path_, grid);
    const auto colour = [&](std::uint8_t material) { return material_colour(grid, material); };
    if (type == ".png") return write_file(output_, encode_png(draw_quads(quads, colour, up)));
    SurfaceMesh surface = surface_of(quads, grid);
    // Turning a 2D grid's rows, which run down the page, would show it mirrored.
    surface.z_up = up == Axis::z && !(grid.is_2d && up_.empty());
    if (type == ".glb") return write_file(output_, within(output_, [&] { return encode_glb(surface); }));
    write_obj(output_, surface, !grid.materials.empty());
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
