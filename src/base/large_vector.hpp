// Vectors that may take many megabytes, whose first writes would otherwise cost as much as the work that
// fills them. Only Linux has a remedy.
#pragma once

#include <cstddef>
#include <vector>

#include "voxway/base.hpp"

namespace voxway {

#ifdef __linux__
inline constexpr bool has_huge_pages = true;
#else
inline constexpr bool has_huge_pages = false;
#endif

/// As `reserve`.
template <class T>
void reserve_large(std::vector<T>& items, std::size_t count) {
  std::vector<T> larger;
  larger.reserve(count);
  detail::prefer_huge_pages(larger.data(), count * sizeof(T));
  larger.assign(items.begin(), items.end());
  items.swap(larger);
}

template <class T>
std::vector<T> large_vector(std::size_t count) {
  if constexpr (has_huge_pages) {
    std::vector<T> items;
    reserve_large(items, count);
    items.resize(count);
    return items;
  } else {
    return std::vector<T>(count);
  }
}

template <class T>
void append_large(std::vector<T>& items, const T& item) {
  if constexpr (has_huge_pages) {
    if (items.size() == items.capacity()) reserve_large(items, 2 * items.size() + 1);
  }
  items.push_back(item);
}

}  // namespace voxway
