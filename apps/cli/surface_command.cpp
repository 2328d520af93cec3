// voxway surface: the floor that an agent's centre can use.
#include <fmt/format.h>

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
                {{"-o,--output", &outputs_, "Save as .obj, .glb or .png. May be repeated", "FILE", true}}))};
  }

  Exit run(Invocation& invocation) override {
    for (const std::string& path : outputs_) output_type(path, {".obj", ".glb", ".png"});
    const Agent agent = agent_.agent();
    const World world = model_.open(invocation, agent).world;
    for (const std::string& path : outputs_) {
      invocation.work([&] { write_surface(path, world, agent); });
      if (!invocation.json) print(fmt::format("Saved {}.\n", printable(path)));
    }
    if (invocation.json) print_json({{"files", Json::array(outputs_, std::identity())}});
    return Exit::done;
  }

 private:
  WorldArguments model_;
  AgentArguments agent_;
  std::vector<std::string> outputs_;
};

}  // namespace

std::unique_ptr<Command> surface_command() { return std::make_unique<SurfaceCommand>(); }

}  // namespace voxway::cli
