// Which threads do the slow work, and how to stop it.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

#include "voxway/base.hpp"

namespace voxway {

/// A host's way to call `task(i)` for each i below `count`, on any threads and in any order. It returns when
/// all have, and meanwhile runs no other work that calls voxway on the calling thread. A task throws nothing,
/// and does not call it again.
using ParallelFor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& task)>;

/// Later calls run on the host's threads, and start none of their own. An empty one undoes this.
void use_threads(ParallelFor host);

/// While it lives, a slow call on the thread that made it throws Error, as `cancelled`, soon after `stop`
/// becomes true. The world stays whole, and the call can be made again. A crowd's `update` is never cut
/// short.
class CancelScope {
 public:
  explicit CancelScope(const std::atomic<bool>* stop);
  CancelScope(const CancelScope&) = delete;
  CancelScope& operator=(const CancelScope&) = delete;
  ~CancelScope();

 private:
  const std::atomic<bool>* outer_;
};

}  // namespace voxway
