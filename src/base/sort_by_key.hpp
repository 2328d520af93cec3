// A stable counting sort.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <utility>
#include <vector>

namespace voxway {

/// Sorts items by a small key. Returns where each key's items start.
template <class T, class Key>
std::vector<std::uint32_t> sort_by_key(std::vector<T>& items, std::size_t key_count, Key key) {
  std::vector<std::uint32_t> starts(key_count + 1);
  assert(std::all_of(items.begin(), items.end(), [&](const T& item) { return key(item) < key_count; }));
  for (const T& item : items) ++starts[key(item)];
  for (std::size_t i = 1; i < starts.size(); ++i) starts[i] += starts[i - 1];
  std::vector<T> sorted(items.size());
  for (std::size_t i = items.size(); i-- > 0;) sorted[--starts[key(items[i])]] = items[i];
  items = std::move(sorted);
  return starts;
}

}  // namespace voxway
