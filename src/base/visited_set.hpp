// A set of small numbers that is emptied in constant time, by a generation counter.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace voxway {

class VisitedSet {
 public:
  void reset(std::size_t count) {
    if (stamps_.size() < count) stamps_.resize(count);
    if (++stamp_ != 0) return;
    std::fill(stamps_.begin(), stamps_.end(), 0);
    stamp_ = 1;
  }
  /// True if it was not marked before.
  bool mark(std::size_t index) {
    const bool fresh = stamps_[index] != stamp_;
    stamps_[index] = stamp_;
    return fresh;
  }
  [[nodiscard]] bool has(std::size_t index) const { return stamps_[index] == stamp_; }

 private:
  std::vector<std::uint32_t> stamps_;
  std::uint32_t stamp_ = 0;
};

}  // namespace voxway
