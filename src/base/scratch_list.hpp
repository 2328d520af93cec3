// A list of plain values for inner loops. It keeps its storage, and growing it is kept out of line.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/compiler.hpp"

namespace voxway {

template <class T>
class ScratchList {
 public:
  [[nodiscard]] std::int32_t size() const { return size_; }
  [[nodiscard]] std::span<const T> all() const { return {items_.data(), std::size_t(size_)}; }
  [[nodiscard]] std::span<T> all() { return {items_.data(), std::size_t(size_)}; }
  T& operator[](std::int32_t index) { return items_[index]; }
  const T& operator[](std::int32_t index) const { return items_[index]; }
  [[nodiscard]] const T& back() const { return items_[size_ - 1]; }
  void clear() { size_ = 0; }

  /// The new last item, which still holds an old value.
  T& add() {
    if (size_ == capacity_) grow();
    return items_[size_++];
  }

 private:
  VOXWAY_NOINLINE void grow() { items_.resize(capacity_ = 2 * capacity_ + 16); }

  std::vector<T> items_;
  std::int32_t size_ = 0;
  std::int32_t capacity_ = 0;
};

}  // namespace voxway
