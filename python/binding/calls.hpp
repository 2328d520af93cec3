// How C++ is called: without the GIL, and so that Ctrl-C is heard.
#pragma once

#include <atomic>
#include <chrono>
#include <future>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

#include "values.hpp"
#include "voxway/threads.hpp"

namespace voxway::python {

/// For work that takes a moment.
template <class Work>
auto released(const Work& work) {
  const py::gil_scoped_release release;
  return work();
}

inline void check_signals() {
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

/// Waits without the GIL. Returns false, with Python's error set, if a signal's handler raises first.
template <class Result>
bool wait_for(const std::future<Result>& result) {
  while (released([&] { return result.wait_for(std::chrono::milliseconds(20)); }) !=
         std::future_status::ready) {
    if (PyErr_CheckSignals() != 0) return false;
  }
  return true;
}

/// For work that may take long. It runs on a thread of its own, since Python hears signals only on this one.
/// Ctrl-C cancels it and waits until it has stopped. A second one does not wait, so the work has to own all
/// that it uses, and none of that may be Python's.
template <class Work>
auto interruptible(Work work) {
  const auto stop = std::make_shared<std::atomic<bool>>(false);
  std::packaged_task<decltype(work())()> task([stop, work = std::move(work)]() mutable {
    const CancelScope scope(stop.get());
    return work();
  });
  auto result = task.get_future();
  std::thread thread(std::move(task));
  if (!wait_for(result)) {
    const py::error_already_set interrupt;
    *stop = true;
    if (wait_for(result)) {
      thread.join();
    } else {
      PyErr_Clear();
      thread.detach();
    }
    throw py::error_already_set(interrupt);
  }
  thread.join();
  return result.get();
}

/// An object that only one thread at a time may use.
template <class T>
class Guarded {
 public:
  explicit Guarded(T value) : value_(std::move(value)) {}

  template <class Work>
  auto with(const Work& work) {
    const py::gil_scoped_release release;
    const std::scoped_lock lock(mutex_);
    return work(value_);
  }

 private:
  T value_;
  std::mutex mutex_;
};

}  // namespace voxway::python
