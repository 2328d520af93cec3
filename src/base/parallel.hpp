// The one way to run in parallel: oneTBB natively, a plain loop in WebAssembly.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

namespace voxway {

/// Calls `body(i)` for each i below `count`, in any order. An exception from it reaches the caller, and
/// nothing else ends the loop early.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body);

/// The same for a body that is too quick to be a task of its own.
template <class Body>
void parallel_for_ranges(std::size_t count, const Body& body) {
  constexpr std::size_t at_once = 256;
  const auto run = [&](std::size_t range) {
    for (std::size_t i = range * at_once; i < std::min(count, (range + 1) * at_once); ++i) body(i);
  };
  count <= at_once ? run(0) : parallel_for((count + at_once - 1) / at_once, run);
}

}  // namespace voxway
