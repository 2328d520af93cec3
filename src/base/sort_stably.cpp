#include "base/sort_stably.hpp"

#include <algorithm>
#include <numeric>

namespace voxway {

std::vector<std::uint32_t> sorted_order(std::size_t count, const void* context,
                                        bool (*less)(const void*, std::uint32_t, std::uint32_t)) {
  std::vector<std::uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::uint32_t a, std::uint32_t b) { return less(context, a, b); });
  return order;
}

}  // namespace voxway
