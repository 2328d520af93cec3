// The table of commands, in the order of --help.
#pragma once

#include <memory>
#include <vector>

#include "command.hpp"

namespace voxway::cli {

// Walking and flying.

// Shortest paths in cells.

// Voxel kernels.

// The viewer.

inline std::vector<std::unique_ptr<Command>> all_commands() {
  std::vector<std::unique_ptr<Command>> commands;
  // Walking and flying.

  // Shortest paths in cells.

  // Voxel kernels.

  // The viewer.

  return commands;
}

}  // namespace voxway::cli
