// The one way to run in parallel: on the host's threads, or else oneTBB's, or else in a plain loop.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

namespace voxway {

/// For a long loop that is not a parallel_for.
void throw_if_cancelled();

/// Calls `body(i)` for each i below `count`, in any order. An exception from it reaches the caller, as does
/// that of a CancelScope. Nothing else ends the loop early.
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
