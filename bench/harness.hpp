// What the benchmarks share: clocks, statistics, peak memory and the row that they print.
#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace voxway::bench {

/// One measurement. Lower is better for `ours` and `peer`.
struct Row {
  std::string suite;
  std::string name;  ///< Printed as "case".
  std::string unit;
  double ours = 0;
  std::optional<double> peer = {};  ///< Printed as null where there is nothing to compare with.
  std::string peer_name = {};
  std::optional<double> p50 = {};
  std::optional<double> p99 = {};
  std::optional<double> peer_p50 = {};
  std::optional<double> peer_p99 = {};
  std::optional<double> peak_mb = {};
  std::string note = {};
  std::string group = {};  ///< The rows of a suite that share a group also get a mean of their own.
};

/// The row for two series of times: their means, and the 50th and 99th percentile of each.
Row with_times(Row row, const std::vector<double>& ours, const std::vector<double>& peer = {});

/// Writes the row to standard output as one line of JSON.
void print(const Row& row);

/// The processor time of this thread, in seconds. Other programs barely affect it, but reading it takes a
/// system call, so time at least some tens of microseconds with it.
double cpu_seconds();
/// A steady clock, in seconds: for work on several threads, and for very short runs.
double wall_seconds();

/// The seconds that `work` takes: the least of `repeats` runs.
template <class Work>
double seconds(const Work& work, int repeats = 1, double (*clock)() = cpu_seconds) {
  double best = std::numeric_limits<double>::infinity();
  for (int i = 0; i < repeats; ++i) {
    const double start = clock();
    work();
    best = std::min(best, clock() - start);
  }
  return best;
}

inline constexpr int usual_passes = 5;

/// Microseconds for `work(i)`, for each i below `count` in turn, and for each kind of work. A kind's times
/// are all from one pass, its fastest. Give it many different queries, as a processor learns a few by heart.
std::vector<std::vector<double>> microseconds(std::size_t count,
                                              const std::vector<std::function<void(std::size_t)>>& kinds,
                                              int passes = usual_passes);

/// Their mean alone, with no clock between the calls, for those that take about as long as reading it.
template <class Work>
double mean_microseconds(std::size_t count, const Work& work) {
  const auto pass = [&] {
    for (std::size_t i = 0; i < count; ++i) work(i);
  };
  return 1e6 * seconds(pass, usual_passes) / static_cast<double>(count);
}

/// Stops the compiler from dropping the work that gave `value`.
template <class T>
void keep(const T& value) {
  asm volatile("" : : "r"(&value) : "memory");
}

/// The least value that `percent` of the values do not exceed.
double percentile(std::vector<double> values, double percent);
double mean(const std::vector<double>& values);
double geometric_mean(const std::vector<double>& values);

/// The megabytes that this process holds in memory now.
double resident_mb();
/// The most megabytes that this process holds while `work` runs, including what it held before.
double peak_mb(const std::function<void()>& work);

/// Runs a benchmark and returns its exit status: 1, with a message, if it throws.
int run_benchmark(const std::function<void()>& work) noexcept;

/// The path of a real file, such as "meshes/duplex.obj". These files are not part of the project.
std::string data_path(std::string_view name = {});
/// Whether the real files are there. If not, says so on standard error.
bool has_data();

}  // namespace voxway::bench
