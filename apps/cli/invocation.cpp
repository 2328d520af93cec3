#include "invocation.hpp"

#include <tbb/parallel_for.h>

#include <cmath>
#include <exception>

namespace voxway::cli {

std::vector<std::string> Invocation::collect(std::size_t rows,
                                             const std::function<std::string(std::size_t, double&)>& line) {
  std::vector<std::string> texts(rows);
  std::vector<double> seconds(rows);
  std::vector<std::exception_ptr> failures(rows);
  const auto answer = [&](std::size_t row) {
    try {
      texts[row] = line(row, seconds[row]);
    } catch (...) {
      failures[row] = std::current_exception();
    }
  };
  if (threads == 1) {  // set_threads(1) does not limit oneTBB.
    for (std::size_t row = 0; row < rows; ++row) answer(row);
  } else {
    tbb::parallel_for(std::size_t{0}, rows, answer);
  }
  for (std::size_t row = 0; row < rows; ++row) {
    if (failures[row]) std::rethrow_exception(failures[row]);
    work_seconds_ += seconds[row];
  }
  work_count_ += rows;
  return texts;
}

Json Invocation::timings_json() const {
  const auto thousandths = [](double value) { return std::round(value * 1000) / 1000; };
  const double mean_work = work_seconds_ / static_cast<double>(std::max<std::size_t>(work_count_, 1));
  return Json::object({{"read_ms", thousandths(read_seconds_ * 1e3)},
                       {"bake_ms", thousandths(bake_seconds_ * 1e3)},
                       {"work_us", thousandths(mean_work * 1e6)}});
}

}  // namespace voxway::cli
