#include "invocation.hpp"

#include <cmath>
#include <exception>

#include "base/parallel.hpp"

namespace voxway::cli {

std::vector<std::string> Invocation::collect(std::size_t rows,
                                             const std::function<std::string(std::size_t, double&)>& line) {
  std::vector<std::string> texts(rows);
  std::vector<double> seconds(rows);
  std::vector<std::exception_ptr> failures(rows);
  parallel_for(rows, [&](std::size_t row) {
    try {
      texts[row] = line(row, seconds[row]);
    } catch (...) {
      failures[row] = std::current_exception();
    }
  });
  for (std::size_t row = 0; row < rows; ++row) {
    if (failures[row]) std::rethrow_exception(failures[row]);
    work_seconds_ += seconds[row];
  }
  work_count_ += rows;
  return texts;
}

JsonWriter Invocation::timings_json() const {
  const auto thousandths = [](double value) { return std::round(value * 1000) / 1000; };
  const double mean_work = work_seconds_ / static_cast<double>(std::max<std::size_t>(work_count_, 1));
  JsonWriter line;
  line.begin_object()
      .field("read_ms", thousandths(read_seconds_ * 1e3))
      .field("bake_ms", thousandths(bake_seconds_ * 1e3))
      .field("work_us", thousandths(mean_work * 1e6))
      .end_object();
  return line;
}

}  // namespace voxway::cli
