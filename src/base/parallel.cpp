#include "base/parallel.hpp"

#include "voxway/base.hpp"

#ifndef __EMSCRIPTEN__
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <memory>
#include <mutex>
#endif

namespace voxway {

void set_threads(int count) {
  if (count < 0) throw Error("threads must be at least 1, or 0 for one on each core");
#ifndef __EMSCRIPTEN__
  static std::mutex mutex;
  static std::unique_ptr<tbb::global_control> limit;
  const std::lock_guard lock(mutex);
  limit.reset();
  if (count > 0)
    limit = std::make_unique<tbb::global_control>(tbb::global_control::max_allowed_parallelism, count);
#endif
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
#ifndef __EMSCRIPTEN__
  if (count > 1 && tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism) > 1) {
    // Bound to the caller's tasks, the loop would end early without a word when those are cancelled, as by an
    // exception in another of them. What it left half made might be kept for every later query.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    // A waiting thread must not pick up an outer task: it may hold a lock or its thread's scratch.
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, body, context); });
    return;
  }
#endif
  for (std::size_t i = 0; i < count; ++i) body(i);
}

}  // namespace voxway
