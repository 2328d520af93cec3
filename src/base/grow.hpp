// Lengthens a vector that is changed again and again.
#pragma once

#include <cstddef>
#include <vector>

namespace voxway {

/// It leaves room for as much again. Otherwise a small change that follows a large one would copy it all.
template <class T>
void make_room(std::vector<T>& list, std::size_t size) {
  if (size > list.capacity()) list.reserve(2 * size);
}

template <class T>
void grow(std::vector<T>& list, std::size_t size) {
  make_room(list, size);
  list.resize(size);
}

}  // namespace voxway
