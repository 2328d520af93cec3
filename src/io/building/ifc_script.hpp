// Where the IFC reader is.
#pragma once

#include <string>

namespace voxway {

/// Beside an installed program, or else where this library was built or was to be installed.
std::string find_ifc_script();

}  // namespace voxway
