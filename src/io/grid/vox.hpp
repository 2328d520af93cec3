// MagicaVoxel files.
#pragma once

#include <string_view>

#include "io/grid/grid_file.hpp"
#include "voxway/io.hpp"

namespace voxway {

/// One grid around all visible models, with Z up. Of the options, only `exclude` counts.
GridFile parse_vox(std::string_view bytes, const ReadOptions& options = {});

}  // namespace voxway
