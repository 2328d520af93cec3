// The sort for inner loops. No two items that differ may tie.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <utility>

namespace voxway {

template <class Iterator, class Less = std::less<>>
void sort_in_place(const Iterator& first, const Iterator& last, Less less = {}) {
#ifdef __EMSCRIPTEN__
  // Shell's sort is about as quick on short lists, and std::sort adds a kilobyte to the download for each
  // type.
  for (std::ptrdiff_t gap = last - first; gap > 1;) {
    gap = gap < 12 ? 1 : gap / 3 | 1;
    for (Iterator next = first + gap; next < last; ++next) {
      auto item = std::move(*next);
      Iterator at = next;
      for (; at - first >= gap && less(item, at[-gap]); at -= gap) *at = std::move(at[-gap]);
      *at = std::move(item);
    }
  }
#else
  std::sort(first, last, less);
#endif
}

}  // namespace voxway
