// The arguments that the commands on grids share.
#pragma once

#include <string>

#include "command.hpp"
#include "voxway/io.hpp"

namespace voxway::cli {

Option grid_option(std::string& path, bool required = true);

Option border_option(std::string& name);
Border border_named(const std::string& name);

Option up_option(std::string& name);
/// The axis that is named, or else z for a .vox file or a 2D grid, and y for any other.
Axis up_axis(const std::string& name, const std::string& path, const GridFile& grid);

Option spacing_option(std::string& text);
/// One length for all axes, or one for each. Z may be left out where there is one slice.
Point spacing_in(Size size, const std::string& text);

/// A cell inside the grid. Z may be left out where there is one slice.
Cell cell_in(Size size, const char* flag, const std::string& text);

}  // namespace voxway::cli
