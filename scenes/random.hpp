// The generator that scenes are drawn with.
#pragma once

#include "base/random.hpp"

namespace voxway::scenes {

using voxway::Random;

}  // namespace voxway::scenes
