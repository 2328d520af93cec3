// A progress bar on standard error, for work that keeps a person at a terminal waiting.
#pragma once

#include <chrono>

namespace voxway::cli {

/// Shows nothing unless standard error is a terminal, and wipes its line when it goes.
class Progress {
 public:
  explicit Progress(const char* task);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// `share` is from 0 to 1.
  void show(double share);

 private:
  const char* task_;
  bool on_terminal_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point next_;
};

}  // namespace voxway::cli
