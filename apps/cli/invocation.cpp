#include "invocation.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

#include "base/parallel.hpp"

namespace voxway::cli {

void print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void print(const JsonWriter& json) {
  print(json.text());
  print("\n");
}

void Invocation::run_batch(std::size_t rows, const std::function<std::string(std::size_t, double&)>& line) {
  // Enough rows to keep every core busy, and few enough that memory does not grow with the batch.
  constexpr std::size_t rows_at_once = 2048;
  struct Answered {
    std::string line;
    double seconds = 0;
  };
  for (std::size_t first = 0; first < rows; first += rows_at_once) {
    std::vector<Answered> answers(std::min(rows_at_once, rows - first));
    parallel_for(answers.size(),
                 [&](std::size_t i) { answers[i].line = line(first + i, answers[i].seconds); });
    for (const Answered& answer : answers) {
      print(answer.line);
      print("\n");
      work_seconds_ += answer.seconds;
    }
  }
  work_count_ += rows;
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
