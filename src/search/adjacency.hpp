// A list for each node, all in one array.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace voxway::search {

template <class T>
class Adjacency {
 public:
  /// Adds the list of the next node.
  void add_node(std::span<const T> list) {
    items_.insert(items_.end(), list.begin(), list.end());
    starts_.push_back(std::uint32_t(items_.size()));
  }

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  /// The lists of all nodes, one after another.
  [[nodiscard]] std::span<const T> items() const { return items_; }
  std::span<const T> operator[](std::size_t node) const {
    return {items_.data() + starts_[node], starts_[node + 1] - starts_[node]};
  }

 private:
  std::vector<T> items_;
  std::vector<std::uint32_t> starts_ = {0};
};

}  // namespace voxway::search
