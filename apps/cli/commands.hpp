// The commands. Each has a file of its name, but distance, dilate and erode share one.
#pragma once

#include <memory>

#include "command.hpp"

namespace voxway::cli {

// Walking and flying.
std::unique_ptr<Command> route_command();
std::unique_ptr<Command> field_command();
std::unique_ptr<Command> matrix_command();
std::unique_ptr<Command> crowd_command();
std::unique_ptr<Command> audit_command();
std::unique_ptr<Command> surface_command();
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

// Web pages.
std::unique_ptr<Command> publish_command();
std::unique_ptr<Command> view_command();

}  // namespace voxway::cli
