// Finds a place by its name or number.
#pragma once

#include <span>
#include <string>

#include "voxway/model.hpp"

namespace voxway {

/// Letter case matters only where it tells two places apart. Throws Error, with the close matches, if no
/// place or more than one has this name.
const Place& find_place(std::span<const Place> places, const std::string& name);

}  // namespace voxway
