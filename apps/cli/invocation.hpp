// One run of a command: the settings that all commands share, and its clocks.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "output.hpp"
#include "voxway/world.hpp"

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

class Invocation {
 public:
  /// Enough rows to keep every core busy, and few enough that memory does not grow with a batch.
  static constexpr std::size_t rows_at_once = 8192;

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

  /// Counts as baking. Most runs need no reason, so that is left to the first query that does.
  void prepare(const World& world, RouteOptions options) {
    options.why = false;
    bake([&] { world.prepare(options); });
  }

  /// Calls `answer(row)` for each row in parallel, as timed work, and returns the std::string that
  /// `format(row, result)` makes of each. If some rows throw, the first of them decides the exception.
  template <class Answer, class Format>
  std::vector<std::string> lines(std::size_t rows, const Answer& answer, const Format& format) {
    return collect(rows, [&](std::size_t row, double& seconds) {
      return format(row, timed(seconds, [&] { return answer(row); }));
    });
  }
  /// Rows that are answered a second time are still one query each.
  void count_once(std::size_t repeated_rows) { work_count_ -= repeated_rows; }
  /// Prints such lines in the order of the rows, and ends each.
  template <class Answer, class Format>
  void batch(std::size_t rows, const Answer& answer, const Format& format) {
    for (std::size_t first = 0; first < rows; first += rows_at_once) {
      print_lines(lines(
          std::min(rows_at_once, rows - first), [&](std::size_t i) { return answer(first + i); },
          [&](std::size_t i, const auto& result) { return format(first + i, result); }));
    }
  }

  /// The line that --timings asks for.
  [[nodiscard]] Json timings_json() const;

 private:
  std::vector<std::string> collect(std::size_t rows,
                                   const std::function<std::string(std::size_t, double&)>& line);

  double read_seconds_ = 0;
  double bake_seconds_ = 0;
  double work_seconds_ = 0;
  std::size_t work_count_ = 0;
};

}  // namespace voxway::cli
