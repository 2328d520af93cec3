#include "base/sort_stably.hpp"

#include <algorithm>
#include <numeric>

namespace voxway {

std::vector<std::uint32_t> sorted_order(std::size_t count, const void* context,
                                        bool (*less)(const void*, std::uint32_t, std::uint32_t)) {
  std::vector<std::uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::vector<std::uint32_t> merged(count);
  for (std::size_t run = 1; run < count; run *= 2, order.swap(merged)) {
    const auto at = [&](std::size_t i) { return order.data() + std::min(i, count); };
    for (std::size_t i = 0; i < count; i += 2 * run)
      std::merge(at(i), at(i + run), at(i + run), at(i + 2 * run), &merged[i],
                 [&](std::uint32_t a, std::uint32_t b) { return less(context, a, b); });
  }
  return order;
}

}  // namespace voxway
