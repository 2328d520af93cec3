// One run of a command: the settings that all commands share, its clocks and its standard output.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <string_view>

#include "io/json_writer.hpp"

namespace voxway::cli {

/// Adds the seconds of its own lifetime to a total.
class Stopwatch {
 public:
  explicit Stopwatch(double& total) : total_(total) {}
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  ~Stopwatch() { total_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

 private:
  double& total_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Calls `task()`, adds the seconds that it took to `total`, and returns its result.
template <class Task>
auto timed(double& total, const Task& task) {
  const Stopwatch watch(total);
  return task();
}

/// Writes to standard output, which carries results only.
void print(std::string_view text);
/// Writes a JSON value to standard output as one line.
void print(const JsonWriter& json);

class Invocation {
 public:
  bool json = false;
  bool timings = false;
  int threads = 0;

  /// Each of these three returns what `task()` does, and counts its time for --timings.
  template <class Task>
  auto read(const Task& task) {
    return timed(read_seconds_, task);
  }
  template <class Task>
  auto bake(const Task& task) {
    return timed(bake_seconds_, task);
  }
  /// `count` is the number of queries, steps or meshes that the task makes.
  template <class Task>
  auto work(const Task& task, std::size_t count = 1) {
    work_count_ += count;
    return timed(work_seconds_, task);
  }

  /// Calls `answer(row)` for each row in parallel, as timed work. Prints, in the order of the rows, the line
  /// that `format(row, result)` returns as a std::string without its line end.
  template <class Answer, class Format>
  void batch(std::size_t rows, const Answer& answer, const Format& format) {
    run_batch(rows, [&](std::size_t row, double& seconds) {
      return format(row, timed(seconds, [&] { return answer(row); }));
    });
  }

  /// The line that --timings asks for.
  [[nodiscard]] JsonWriter timings_json() const;

 private:
  void run_batch(std::size_t rows, const std::function<std::string(std::size_t, double&)>& line);

  double read_seconds_ = 0;
  double bake_seconds_ = 0;
  double work_seconds_ = 0;
  std::size_t work_count_ = 0;
};

}  // namespace voxway::cli
