// Lets a CancelScope stop a reader.
#pragma once

#include <cstddef>

#include "base/parallel.hpp"

namespace voxway {

/// For a loop whose turns are too quick for each to check.
inline void throw_if_cancelled_at(std::size_t turn) {
  if (turn % 1024 == 0) throw_if_cancelled();
}

}  // namespace voxway
