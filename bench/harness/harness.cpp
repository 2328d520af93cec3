#include "harness.hpp"

#include <malloc.h>

#include <chrono>
#include <cmath>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <numeric>
#include <stdexcept>

namespace voxway::bench {
namespace {

double status_mb(std::string_view key) {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);)
    if (line.starts_with(key)) return std::stod(line.substr(key.size())) * 1024 / 1e6;
  throw std::runtime_error("cannot read the memory in use from /proc/self/status");
}

}  // namespace

Row with_times(Row row, const std::vector<double>& ours, const std::vector<double>& peer) {
  row.ours = mean(ours);
  row.p50 = percentile(ours, 50);
  row.p99 = percentile(ours, 99);
  if (peer.empty()) return row;
  row.peer = mean(peer);
  row.peer_p50 = percentile(peer, 50);
  row.peer_p99 = percentile(peer, 99);
  return row;
}

void print(const Row& row) {
  nlohmann::ordered_json line = {{"suite", row.suite}, {"case", row.name}, {"unit", row.unit},
                                 {"ours", row.ours},   {"peer", nullptr},  {"peer_name", row.peer_name}};
  const auto add = [&](const char* key, std::optional<double> value) {
    if (value) line[key] = *value;
  };
  add("peer", row.peer);
  add("p50", row.p50);
  add("p99", row.p99);
  add("peer_p50", row.peer_p50);
  add("peer_p99", row.peer_p99);
  add("peak_mb", row.peak_mb);
  if (!row.note.empty()) line["note"] = row.note;
  if (!row.group.empty()) line["group"] = row.group;
  std::cout << line << '\n' << std::flush;
}

double cpu_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

double wall_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::vector<std::vector<double>> microseconds(std::size_t count,
                                              const std::vector<std::function<void(std::size_t)>>& kinds,
                                              int passes) {
  std::vector best(kinds.size(), std::vector(count, std::numeric_limits<double>::infinity()));
  std::vector<double> times(count);
  for (int pass = 0; pass < passes; ++pass) {
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
      double last = wall_seconds();
      for (std::size_t i = 0; i < count; ++i) {
        kinds[kind](i);
        const double now = wall_seconds();
        times[i] = 1e6 * (now - last);
        last = now;
      }
      if (mean(times) < mean(best[kind])) best[kind] = times;
    }
  }
  return best;
}

double percentile(std::vector<double> values, double percent) {
  std::sort(values.begin(), values.end());
  const double rank = std::ceil(percent / 100 * static_cast<double>(values.size()));
  return values.at(static_cast<std::size_t>(std::max(rank, 1.0)) - 1);
}

double mean(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double geometric_mean(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) sum += std::log(value);
  return std::exp(sum / static_cast<double>(values.size()));
}

double resident_mb() { return status_mb("VmRSS:"); }

double peak_mb(const std::function<void()>& work) {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";  // Resets the high-water mark: see proc(5).
  work();
  return status_mb("VmHWM:");
}

int run_benchmark(const std::function<void()>& work) noexcept {
  try {
    work();
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}

std::string data_path(std::string_view name) {
  return std::filesystem::path(VOXWAY_ROOT).parent_path() / "shared" / "data" / name;
}

bool has_data() {
  if (std::filesystem::exists(data_path())) return true;
  std::cerr << "skipped: needs the real files in ../shared/data\n";
  return false;
}

}  // namespace voxway::bench
