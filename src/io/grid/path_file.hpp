// A path of cells, as `voxway search --json` prints it.
#pragma once

#include <string>
#include <vector>

#include "voxway/grid.hpp"

namespace voxway {

/// Reads the `cells` of a JSON object, or a bare list of cells. Each must be inside a grid of this size.
std::vector<Cell> read_path(const std::string& path, Size size);

}  // namespace voxway
