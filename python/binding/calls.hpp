// How C++ is called: without the GIL, and so that Ctrl-C is heard.
#pragma once

#include <chrono>
#include <future>
#include <mutex>
#include <stop_token>
#include <thread>
#include <utility>

#include "values.hpp"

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

/// For work that may take long. On Ctrl-C it is asked to stop and left to end by itself, so it has to own all
/// that it uses, and none of that may be Python's.
template <class Work>
auto interruptible(Work work) {
  std::packaged_task<decltype(work(std::stop_token()))(std::stop_token)> task(std::move(work));
  auto result = task.get_future();
  std::jthread thread(std::move(task));
  while (released([&] { return result.wait_for(std::chrono::milliseconds(50)); }) !=
         std::future_status::ready) {
    if (PyErr_CheckSignals() == 0) continue;
    thread.request_stop();
    thread.detach();
    throw py::error_already_set();
  }
  return result.get();
}

inline void stop_if_asked(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Error("it was interrupted");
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
