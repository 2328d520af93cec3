// voxway sample: a generated office, for those who have no model at hand.
#include "commands.hpp"
#include "io/fail.hpp"
#include "io/file.hpp"
#include "io/mesh/mesh_writer.hpp"
#include "scenes/scenes.hpp"
#include "voxway/io.hpp"

namespace voxway::cli {
namespace {

constexpr int most_floors = 200;

SurfaceMesh mesh_of(const Model& model) {
  MeshPart part{.name = "office", .triangles = model.triangles};
  for (const Point p : model.vertices)
    part.positions.push_back({static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)});
  return {{std::move(part)}};
}

class SampleCommand final : public Command {
 public:
  Usage usage() override {
    return {"sample",
            "Save a generated office to try the other commands on",
            {"voxway sample -o office.vxw -o office.glb"},
            {{"-o,--output", &outputs_,
              "A .vxw file with places and a lift, or a bare .glb or .obj. May be repeated", "FILE", true},
             {"--floors", &building_.storeys, "How many floors it has, from 1 to 200. Default: 2", "N"},
             {"--seed", &seed_, "Any whole number: each gives other rooms and furniture. Default: 1", "N"}}};
  }

  Exit run(Invocation& invocation) override {
    if (building_.storeys < 1 || building_.storeys > most_floors)
      fail("--floors has to be from 1 to {}.", most_floors);
    for (const std::string& path : outputs_) output_type(path, {".vxw", ".glb", ".obj"});
    building_.seed = static_cast<std::uint64_t>(seed_);
    const Model model = invocation.work([&] { return scenes::office(building_); });
    for (const std::string& path : outputs_) {
      const std::string type = extension_of(path);
      if (type == ".vxw") {
        write_world(path, invocation.bake([&] { return World::bake(model); }));
      } else {
        write_file(path, type == ".glb" ? encode_glb(mesh_of(model)) : encode_obj(mesh_of(model)));
      }
    }
    if (invocation.json)
      print(JsonWriter().begin_object().field("triangles", model.triangles.size()).end_object());
    return Exit::done;
  }

 private:
  std::vector<std::string> outputs_;
  scenes::BuildingOptions building_;
  std::int64_t seed_ = 1;
};

}  // namespace

std::unique_ptr<Command> sample_command() { return std::make_unique<SampleCommand>(); }

}  // namespace voxway::cli
