// The one priority queue.
#pragma once

#include <cassert>
#include <cstddef>
#include <functional>
#include <vector>

namespace voxway {

/// A min-heap that keeps its storage when cleared. To lower a key, push again and skip the stale entry.
/// Equal items come out in an order that depends only on the calls made, on every platform.
template <class T, class Less = std::less<T>>
class Heap {
 public:
  [[nodiscard]] bool empty() const { return items_.empty(); }
  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] const T& top() const { return items_.front(); }
  void clear() { items_.clear(); }

  void push(T item) {
    items_.push_back(item);
    rise(items_.size() - 1, item);
  }

  /// Removes and returns the least item.
  T pop() {
    assert(!empty());
    T* const items = items_.data();
    const T least = items[0];
    const std::size_t last = items_.size() - 1;
    // The hole sinks to a leaf with no unpredictable branch; the last item seldom has far to rise from there.
    std::size_t hole = 0;
    for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
      child += std::size_t{Less{}(items[child + 1], items[child])};
      items[hole] = items[child];
      hole = child;
    }
    if (hole != last) rise(hole, items[last]);
    items_.pop_back();
    return least;
  }

 private:
  void rise(std::size_t hole, T item) {
    T* const items = items_.data();
    while (hole > 0 && Less{}(item, items[(hole - 1) / 2])) {
      items[hole] = items[(hole - 1) / 2];
      hole = (hole - 1) / 2;
    }
    items[hole] = item;
  }

  std::vector<T> items_;
};

}  // namespace voxway
