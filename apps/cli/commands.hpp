// The table of commands, in the order of --help.
#pragma once

#include <memory>
#include <vector>

#include "command.hpp"

namespace voxway::cli {

// Walking and flying.
std::unique_ptr<Command> route_command();
std::unique_ptr<Command> field_command();
std::unique_ptr<Command> info_command();
std::unique_ptr<Command> bake_command();
std::unique_ptr<Command> sample_command();

// Shortest paths in cells.
std::unique_ptr<Command> search_command();

// Voxel kernels.
std::unique_ptr<Command> mesh_command();
std::unique_ptr<Command> life_command();
std::unique_ptr<Command> distance_command();
std::unique_ptr<Command> dilate_command();
std::unique_ptr<Command> erode_command();
std::unique_ptr<Command> components_command();
std::unique_ptr<Command> slice_command();
std::unique_ptr<Command> minimap_command();
std::unique_ptr<Command> voxelize_command();

// The viewer.
std::unique_ptr<Command> view_command();

inline std::vector<std::unique_ptr<Command>> all_commands() {
  std::vector<std::unique_ptr<Command>> commands;
  // Walking and flying.
  commands.push_back(route_command());
  commands.push_back(field_command());
  commands.push_back(info_command());
  commands.push_back(bake_command());
  commands.push_back(sample_command());

  // Shortest paths in cells.
  commands.push_back(search_command());

  // Voxel kernels.
  commands.push_back(mesh_command());
  commands.push_back(life_command());
  commands.push_back(distance_command());
  commands.push_back(dilate_command());
  commands.push_back(erode_command());
  commands.push_back(components_command());
  commands.push_back(slice_command());
  commands.push_back(minimap_command());
  commands.push_back(voxelize_command());

  // The viewer.
  commands.push_back(view_command());

  return commands;
}

}  // namespace voxway::cli
