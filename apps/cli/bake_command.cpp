// voxway bake: saves a world that opens at once.
#include <filesystem>

#include "commands.hpp"
#include "io/fail.hpp"
#include "io/file.hpp"
#include "world_arguments.hpp"

namespace voxway::cli {
namespace {

class BakeCommand final : public Command {
 public:
  Usage usage() override {
    return {"bake",
            "Save a model as a .vxw file, which opens at once",
            {"voxway bake office.glb -o baked.vxw"},
            model_.options({{"-o,--output", &output_, "The .vxw file to write", "FILE", true}})};
  }

  Exit run(Invocation& invocation) override {
    if (extension_of(output_) != ".vxw") fail("{}: the name of a baked world has to end in .vxw.", output_);
    const Agent agent = model_.agent();
    const World world = model_.open(invocation, agent).world;
    invocation.bake([&] { world.prepare({.agent = agent}); });
    invocation.work([&] { write_world(output_, world); });
    const auto bytes = std::filesystem::file_size(output_);
    if (invocation.json) {
      print(JsonWriter().begin_object().field("bytes", bytes).end_object());
    } else {
      print(fmt::format("Saved {} ({:.2f} MB).\n", printable(output_), static_cast<double>(bytes) / 1e6));
    }
    return Exit::done;
  }

 private:
  WorldArguments model_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> bake_command() { return std::make_unique<BakeCommand>(); }

}  // namespace voxway::cli
