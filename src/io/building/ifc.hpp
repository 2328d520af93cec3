// IFC building models.
#pragma once

#include <string>

#include "io/building/building.hpp"
#include "voxway/io.hpp"

namespace voxway {

/// Zipped or not. Its errors leave the file's name to the caller.
Building parse_ifc(std::string bytes, const ReadOptions& options);

}  // namespace voxway
