// voxway surface: the floor that an agent's centre can use.
#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "agent_arguments.hpp"
#include "commands.hpp"
#include "wording.hpp"
#include "world_arguments.hpp"

namespace voxway::cli {
namespace {

class SurfaceCommand final : public Command {
 public:
  Usage usage() override {
    return {"surface",
            "Save the floor that an agent's centre can use",
            {"voxway surface office.vxw --radius 0.4 -o floor.glb"},
            model_.options(agent_.options(
                {{"-o,--output", &outputs_, "Save as .obj, .glb, .png, or .yaml for Nav2. May be repeated",
                  "FILE", true},
                 {"--floor", &floor_, "The storey of a .yaml map. Default: the only one", "NAME"}}))};
  }

  Exit run(Invocation& invocation) override {
    for (const std::string& path : outputs_) output_type(path, {".obj", ".glb", ".png", ".yaml"});
    const auto is_map = [](const std::string& path) { return file_type(path) == ".yaml"; };
    if (!floor_.empty() && std::ranges::none_of(outputs_, is_map))
      throw Error("--floor chooses the storey of a Nav2 map. Give -o FILE.yaml, or leave it out.");
    const Agent agent = agent_.agent();
    const World world = model_.open(invocation, agent).world;
    for (const std::string& path : outputs_) {
      invocation.work([&] { write_surface(path, world, agent, floor_); });
      if (!invocation.json) print(fmt::format("Saved {}.\n", printable(path)));
    }
    if (invocation.json) print_json({{"files", Json::array(outputs_, std::identity())}});
    return Exit::done;
  }

 private:
  WorldArguments model_;
  AgentArguments agent_;
  std::vector<std::string> outputs_;
  std::string floor_;
};

}  // namespace

std::unique_ptr<Command> surface_command() { return std::make_unique<SurfaceCommand>(); }

}  // namespace voxway::cli
