// Working memory that belongs to a thread, not to a map.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "base/per_thread.hpp"

namespace voxway::search {

/// Borrows a T that this thread has used before, with its storage. Each loan gets its own, so a caller's
/// heuristic may itself search.
template <class T>
class Scratch {
 public:
  Scratch() : shelf_(thread_shelf()) {
    if (shelf_.lent == shelf_.items.size()) shelf_.items.push_back(std::make_unique<T>());
    item_ = shelf_.items[shelf_.lent++].get();
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { --shelf_.lent; }

  T& operator*() const { return *item_; }
  T* operator->() const { return item_; }

 private:
  struct Shelf {
    std::vector<std::unique_ptr<T>> items;
    std::size_t lent = 0;
  };

  static Shelf& thread_shelf() {
    VOXWAY_PER_THREAD(shelf, Shelf);
    return shelf;
  }

  Shelf& shelf_;
  T* item_;
};

}  // namespace voxway::search
