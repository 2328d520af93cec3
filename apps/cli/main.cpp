// The voxway command: runs the command that is named, and turns its outcome into an exit status.
#include <cstdio>
#include <exception>
#include <new>

#include "arguments.hpp"
#include "commands.hpp"
#include "voxway/base.hpp"

namespace voxway::cli {
namespace {

// In the order of --help.
std::vector<std::unique_ptr<Command>> all_commands() {
  std::vector<std::unique_ptr<Command>> commands;
  for (const auto make :
       {route_command,    field_command,  matrix_command, crowd_command,      audit_command, surface_command,
        info_command,     bake_command,   sample_command, search_command,     mesh_command,  life_command,
        distance_command, dilate_command, erode_command,  components_command, slice_command, minimap_command,
        voxelize_command, view_command,   publish_command})
    commands.push_back(make());
  return commands;
}

Exit run(int count, const char* const* words) {
  const auto commands = all_commands();
  Invocation invocation;
  Command* const command = parse_arguments(count, words, commands, invocation);
  if (command == nullptr) return Exit::done;
  set_threads(invocation.threads);
  const Exit exit = command->run(invocation);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    throw Error("the result could not be written to standard output. Is the disk full?");
  if (invocation.timings) std::fprintf(stderr, "%s\n", invocation.timings_json().text().c_str());
  return exit;
}

}  // namespace
}  // namespace voxway::cli

int main(int count, char** words) {
  try {
    return static_cast<int>(voxway::cli::run(count, words));
  } catch (const std::bad_alloc&) {
    std::fputs("voxway: out of memory. Try a smaller input, or a larger --cell.\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "voxway: %s\n", error.what());
  }
  return static_cast<int>(voxway::cli::Exit::bad_input);
}
