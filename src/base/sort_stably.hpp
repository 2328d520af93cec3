// A stable sort for what is not sorted in an inner loop. All item types share its code, of which each
// std::sort or std::stable_sort would add some kilobytes to the WebAssembly module.
#pragma once

#include <cstdint>
#include <functional>
#include <iterator>
#include <utility>
#include <vector>

namespace voxway {

/// The numbers below `count`, in the order of `less(context, a, b)`.
std::vector<std::uint32_t> sorted_order(std::size_t count, const void* context,
                                        bool (*less)(const void*, std::uint32_t, std::uint32_t));

template <class Iterator, class Less = std::less<>>
void sort_stably(const Iterator& first, const Iterator& last, Less less = {}) {
  if (last - first < 2) return;
  const auto by_number = [&](std::uint32_t a, std::uint32_t b) { return less(first[a], first[b]); };
  auto order =
      sorted_order(last - first, &by_number, [](const void* context, std::uint32_t a, std::uint32_t b) {
        return (*static_cast<decltype(&by_number)>(context))(a, b);
      });
  for (std::uint32_t start = 0; start < order.size(); ++start) {
    std::uint32_t at = start;
    for (; order[at] != start; at = std::exchange(order[at], at))
      std::iter_swap(first + at, first + order[at]);
    order[at] = at;
  }
}

}  // namespace voxway
