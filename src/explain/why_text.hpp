// A reason as a sentence.
#pragma once

#include <string>

#include "voxway/route.hpp"

namespace voxway::explain {

/// Lengths have so many `places` after the point.
std::string sentence(const Why& why, int places, Language language = Language::en);

}  // namespace voxway::explain
