// One storey as an occupancy map for Nav2's map server.
#pragma once

#include <string>

#include "voxway/world.hpp"

namespace voxway {

struct Nav2Map {
  std::string yaml;
  std::string pgm;
};

/// `image` is the name by which the YAML file refers to the picture. `floor` may be empty if there is only
/// one.
Nav2Map nav2_map(const World& world, const Agent& agent, const std::string& floor, const std::string& image);

}  // namespace voxway
