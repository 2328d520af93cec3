// Costs that the corridor search adds to distances in plan. Each is for one way across one triangle.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/visited_set.hpp"

namespace voxway {

/// A way across a triangle starts with the edge that enters it, and ends with the edge that enters the next.
/// At the ends of a leg, one of the negative numbers below stands for the edge.
class Tolls {
 public:
  static constexpr std::int32_t at_start = INT32_MIN;
  static std::int32_t at_goal(std::size_t goal) { return at_start + std::int32_t(goal); }
  static std::int32_t at_stop(std::uint32_t stop) { return ~std::int32_t(stop); }

  void reset(std::size_t triangle_count) {
    charged_.reset(triangle_count);
    if (last_.size() < triangle_count) last_.resize(triangle_count);
    tolls_.clear();
  }

  [[nodiscard]] double of(std::int32_t triangle, std::int32_t entry, std::int32_t exit) const {
    if (!charged_.has(triangle)) return 0;
    for (std::int32_t i = last_[triangle]; i >= 0; i = tolls_[i].before) {
      if (tolls_[i].entry == entry && tolls_[i].exit == exit) return tolls_[i].cost;
    }
    return 0;
  }

  /// Makes a toll at least `cost`. Returns by how much it rose.
  double raise(std::int32_t triangle, std::int32_t entry, std::int32_t exit, double cost) {
    const double rise = cost - of(triangle, entry, exit);
    if (rise <= 0) return 0;
    tolls_.push_back({entry, exit, charged_.mark(triangle) ? -1 : last_[triangle], cost});
    last_[triangle] = std::int32_t(tolls_.size() - 1);
    return rise;
  }

 private:
  struct Toll {
    std::int32_t entry;
    std::int32_t exit;
    std::int32_t before;  // An older toll of the same triangle, or -1.
    double cost;
  };

  VisitedSet charged_;
  std::vector<std::int32_t> last_;
  std::vector<Toll> tolls_;
};

}  // namespace voxway
