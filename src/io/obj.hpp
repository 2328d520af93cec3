// Wavefront OBJ.
#pragma once

#include <string>

#include "voxway/io.hpp"

namespace voxway {

/// Objects (`o`) and the groups (`g`) in them give the names. Materials are not read.
Model parse_obj(std::string text, const ReadOptions& options);

}  // namespace voxway
