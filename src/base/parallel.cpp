#include "base/parallel.hpp"

#include <exception>
#include <memory>
#include <mutex>
#include <utility>

#include "voxway/threads.hpp"

#ifdef VOXWAY_TBB
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>
#endif

namespace voxway {
namespace {

using Task = std::function<void(std::size_t)>;

thread_local const std::atomic<bool>* stop_of_thread = nullptr;
thread_local bool is_in_task_of_host = false;

std::atomic<bool> is_one_thread = false;
std::mutex settings;
std::shared_ptr<const ParallelFor> hosts_threads;

std::shared_ptr<const ParallelFor> find_host() {
  const std::lock_guard lock(settings);
  return hosts_threads;
}

[[maybe_unused]] void run_on_host(const ParallelFor& host, std::size_t count, const Task& task) {
  std::atomic<bool> has_failed = false;
  std::exception_ptr failure;
  host(count, [&](std::size_t i) {
    const bool was_in_task = std::exchange(is_in_task_of_host, true);
    try {
      if (!has_failed) task(i);
    } catch (...) {
      if (!has_failed.exchange(true)) failure = std::current_exception();
    }
    is_in_task_of_host = was_in_task;
  });
  if (failure) std::rethrow_exception(failure);
}

/// False if there are no threads to run it on.
[[maybe_unused]] bool run_on_threads(std::size_t count, const Task& body) {
  if (count <= 1 || is_one_thread || is_in_task_of_host) return false;
  const Task task = [&body, stop = stop_of_thread](std::size_t i) {
    const CancelScope scope(stop);
    throw_if_cancelled();
    body(i);
  };
  if (const auto host = find_host()) {
    run_on_host(*host, count, task);
    return true;
  }
#ifdef VOXWAY_TBB
  // Bound to the caller's tasks, the loop would end early without a word when those are cancelled, as by an
  // exception in another of them. What it left half made might be kept for every later query.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  // A waiting thread must not pick up an outer task: it may hold a lock or its thread's scratch.
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, task, context); });
  return true;
#else
  return false;
#endif
}

}  // namespace

void set_threads(int count) {
  if (count < 0) throw Error("threads must be at least 1, or 0 for one on each core");
  is_one_thread = count == 1;
#ifdef VOXWAY_TBB
  // One thread leaves oneTBB alone, so a child that has been forked may ask for that.
  if (count == 1) return;
  static std::unique_ptr<tbb::global_control> limit;
  const std::lock_guard lock(settings);
  limit.reset();
  if (count > 0)
    limit = std::make_unique<tbb::global_control>(tbb::global_control::max_allowed_parallelism, count);
#endif
}

void use_threads(ParallelFor host) {
  auto kept = host ? std::make_shared<const ParallelFor>(std::move(host)) : nullptr;
  const std::lock_guard lock(settings);
  hosts_threads.swap(kept);
}

CancelScope::CancelScope(const std::atomic<bool>* stop) : outer_(std::exchange(stop_of_thread, stop)) {}
CancelScope::~CancelScope() { stop_of_thread = outer_; }

void throw_if_cancelled() {
#ifndef __EMSCRIPTEN__  // Nothing else runs meanwhile.
  if (stop_of_thread != nullptr && stop_of_thread->load(std::memory_order_relaxed))
    throw Error("the work was cancelled", Error::Code::cancelled);
#endif
}

void parallel_for(std::size_t count, const Task& body) {
#ifndef __EMSCRIPTEN__
  if (run_on_threads(count, body)) return;
#endif
  for (std::size_t i = 0; i < count; ++i) {
    throw_if_cancelled();
    body(i);
  }
}

}  // namespace voxway
