// A reason as an English sentence.
#pragma once

#include <string>

#include "voxway/route.hpp"

namespace voxway {

/// `link` says that the object in the way is a link.
std::string sentence(const Why& why, bool link);

}  // namespace voxway
