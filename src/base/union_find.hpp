// Sets that can be joined.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace voxway {

/// The leader of a set is its lowest member.
class UnionFind {
 public:
  explicit UnionFind(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

  std::uint32_t leader_of(std::uint32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }
  void join(std::uint32_t a, std::uint32_t b) {
    const auto [first, second] = std::minmax({leader_of(a), leader_of(b)});
    parents_[second] = first;
  }

  /// The leader of each member.
  std::vector<std::uint32_t> leaders() && {
    for (std::uint32_t& parent : parents_) parent = parents_[parent];
    return std::move(parents_);
  }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace voxway
