// How enumerations are spelt in files and in JSON.
#pragma once

#include <array>
#include <string_view>

#include "scene/rides.hpp"
#include "voxway/io.hpp"

namespace voxway {

std::string_view name_of(Why::Kind kind);
std::string_view name_of(Direction::Kind kind);

}  // namespace voxway
