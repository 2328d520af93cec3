// How enumerations are spelt in files and in JSON.
#pragma once

#include <array>
#include <string_view>

#include "voxway/io.hpp"

namespace voxway {

inline constexpr std::array link_kind_names = {"lift", "stairs", "escalator", "ramp",
                                               "door", "drop",   "climb",     "jump"};

std::string_view name_of(Why::Kind kind);
std::string_view name_of(Direction::Kind kind);

}  // namespace voxway
