// Makes a set of a list.
#pragma once

#include <algorithm>
#include <vector>

#include "base/sort_in_place.hpp"

namespace voxway {

template <class T>
void sort_unique(std::vector<T>& items) {
  sort_in_place(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace voxway
