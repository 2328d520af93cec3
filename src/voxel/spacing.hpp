// The lengths of a cell that distances can be measured with.
#pragma once

#include "voxway/base.hpp"

namespace voxway::voxel {

/// Within these limits, every squared distance fits a float.
inline void check_spacing(Point spacing) {
  for (const double length : {spacing.x, spacing.y, spacing.z}) {
    if (!(length >= 1e-9 && length <= 1e9))
      throw Error("each spacing must be from 1e-9 to 1e9, such as 1,1,2.5");
  }
}

}  // namespace voxway::voxel
