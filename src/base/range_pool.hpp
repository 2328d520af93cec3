// Hands out ranges of indices, and uses those that come back again for the same length.
#pragma once

#include <cstdint>
#include <vector>

namespace voxway {

class RangePool {
 public:
  /// The indices below `first` are never handed out, even if they come back.
  explicit RangePool(std::int32_t first = 0) : first_(first), end_(first) {}

  [[nodiscard]] std::int32_t first() const { return first_; }
  /// Above all that it has handed out.
  [[nodiscard]] std::int32_t end() const { return end_; }

  /// Returns where the range starts.
  std::int32_t take(std::int32_t count = 1) {
    if (std::size_t(count) >= free_.size() || free_[count].empty()) return (end_ += count) - count;
    const std::int32_t start = free_[count].back();
    free_[count].pop_back();
    return start;
  }

  void give_back(std::int32_t start, std::int32_t count = 1) {
    if (start < first_ || count == 0) return;
    if (std::size_t(count) >= free_.size()) free_.resize(count + 1);
    free_[count].push_back(start);
  }

 private:
  std::int32_t first_;
  std::int32_t end_;
  std::vector<std::vector<std::int32_t>> free_;  // By length.
};

}  // namespace voxway
