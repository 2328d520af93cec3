// The one way to run in parallel: oneTBB natively, a plain loop in WebAssembly.
#pragma once

#include <cstddef>
#include <functional>

namespace voxway {

/// Calls `body(i)` for each i below `count`, in any order. An exception from it reaches the caller, and
/// nothing else ends the loop early.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body);

}  // namespace voxway
