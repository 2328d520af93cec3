// A reason as a sentence.
#pragma once

#include <string>

#include "voxway/route.hpp"

namespace voxway::explain {

/// Lengths have so many `places` after the point.
std::string sentence(const Why& why, int places, Language language = Language::en);

/// Whether a barrier at a door is something else that stands there, and not the door's own size or sill. Both
/// are along the model's own axes.
bool stands_in(const Why& why, const Door& door, Up up);

}  // namespace voxway::explain
