// Where a crowd was held up.
#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "voxway/crowd.hpp"

namespace voxway::cli {

/// Sums the time that people spent nearly still, in cubes of a few metres.
class Queues {
 public:
  /// `people` are as they are now, `seconds` after the last call.
  void add(std::span<const Person> people, double seconds);
  /// A line for each of the few worst places.
  [[nodiscard]] std::string text(const Site& site) const;

 private:
  struct Queue {
    double seconds = 0;
    Point sum;  // Of the places, weighted by time.

    [[nodiscard]] Point middle() const { return {sum.x / seconds, sum.y / seconds, sum.z / seconds}; }
  };

  std::vector<Person> before_;
  std::map<std::array<long long, 3>, Queue> queues_;
};

}  // namespace voxway::cli
