// voxway bake: saves a world that opens at once.
#include <fmt/core.h>

#include <filesystem>

#include "agent_arguments.hpp"
#include "commands.hpp"
#include "wording.hpp"
#include "world_arguments.hpp"

namespace voxway::cli {
namespace {

class BakeCommand final : public Command {
 public:
  Usage usage() override {
    return {"bake",
            "Save a model as a .vxw file, which opens at once",
            {"voxway bake office.glb -o baked.vxw"},
            model_.options(agent_.leap_options(
                {{"-o,--output", &output_, "The .vxw file to write", "FILE", true},
                 {"--compact", &compact_,
                  "Keep only the floor for this height, step and slope, in a far smaller file"},
                 {"--runtime", &runtime_,
                  "Keep only this agent's navmesh and the site, which open with no baking"}}))};
  }

  Exit run(Invocation& invocation) override {
    output_type(output_, {".vxw"});
    if (compact_ && runtime_) throw Error("--compact and --runtime are two kinds of file. Give one.");
    const Agent agent = agent_.agent();
    if (!runtime_ && (agent.radius != Agent{}.radius || agent.drop > 0 || agent.climb > 0 || agent.jump > 0))
      throw Error("--radius, --drop, --climb and --jump are for --runtime. Any other bake serves them all.");
    const World world = model_.open(invocation, agent).world;
    invocation.prepare(world, {.agent = agent, .why = false});
    invocation.work([&] {
      write_world(output_, compact_ ? world.compact(agent) : runtime_ ? world.runtime(agent) : world);
    });
    const auto bytes = std::filesystem::file_size(output_);
    if (invocation.json) {
      print_json({{"bytes", bytes}});
    } else {
      print(fmt::format("Saved {} ({:.2f} MB).\n", printable(output_), static_cast<double>(bytes) / 1e6));
    }
    return Exit::done;
  }

 private:
  WorldArguments model_;
  AgentArguments agent_;
  std::string output_;
  bool compact_ = false;
  bool runtime_ = false;
};

}  // namespace

std::unique_ptr<Command> bake_command() { return std::make_unique<BakeCommand>(); }

}  // namespace voxway::cli
