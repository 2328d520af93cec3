// What the name of a layer or a block says that it holds.
#pragma once

#include <string>

#include "voxway/io.hpp"

namespace voxway::dxf {

enum class Role {
  unknown,
  ignored,  ///< Notes, and what is over or under the floor.
  walls,
  windows,
  doors,
  openings,  ///< Both doors and windows.
};

Role role_of(const std::string& name, const ReadOptions& options);

}  // namespace voxway::dxf
