// A floor plan as a DXF drawing.
#pragma once

#include <string_view>

#include "voxway/io.hpp"

namespace voxway {

/// Its walls are `drawn_wall_height` high. A room without text has no name yet. Its errors leave the file's
/// name to the caller.
ModelFile parse_dxf(std::string_view bytes, const ReadOptions& options);
inline constexpr double drawn_wall_height = 2.5;

}  // namespace voxway
