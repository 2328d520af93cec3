// voxway sample: a generated office, for those who have no model at hand.
#include <fmt/core.h>

#include "commands.hpp"
#include "scenes/scenes.hpp"
#include "voxway/io.hpp"

namespace voxway::cli {
namespace {

constexpr int most_floors = 200;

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
      throw Error(fmt::format("--floors has to be from 1 to {}.", most_floors));
    for (const std::string& path : outputs_) output_type(path, {".vxw", ".glb", ".obj"});
    building_.seed = static_cast<std::uint64_t>(seed_);
    const Model model = invocation.work([&] { return scenes::office(building_); });
    for (const std::string& path : outputs_) {
      if (file_type(path) == ".vxw") {
        write_world(path, invocation.bake([&] { return World::bake(model); }));
      } else {
        write_model(path, model, "office");
      }
    }
    if (invocation.json) print_json({{"triangles", model.triangles.size()}});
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
