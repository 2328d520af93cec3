// A plane of indices that takes memory only where it is used, in square pages.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/compiler.hpp"

namespace voxway {

/// Each entry is -1 until it is set.
class SparseGrid {
 public:
  static constexpr int page_bits = 4;
  static constexpr int page_side = 1 << page_bits;

  SparseGrid() { buckets_.fill(-1); }

  /// The number of the page that holds an entry, or -1. Pages are numbered as they are added.
  [[nodiscard]] std::int32_t find_page(int x, int z) const {
    std::int32_t page = buckets_[bucket_of(x, z)];
    while (page >= 0 && (pages_[page].x != x >> page_bits || pages_[page].z != z >> page_bits))
      page = pages_[page].next;
    return page;
  }
  std::int32_t page(int x, int z) {
    const std::int32_t found = find_page(x, z);
    return found >= 0 ? found : add_page(x, z);
  }

  [[nodiscard]] std::int32_t find(int x, int z) const {
    const std::int32_t page = find_page(x, z);
    return page < 0 ? -1 : entries_[entry_of(page, x, z)];
  }
  /// The reference lasts until a page is added.
  std::int32_t& at(int x, int z) { return entries_[entry_of(page(x, z), x, z)]; }

 private:
  static constexpr int bucket_side = 32;

  struct Page {
    int x;
    int z;
    std::int32_t next;  // In the same bucket.
  };

  static int bucket_of(int x, int z) {
    return (x >> page_bits & (bucket_side - 1)) + (z >> page_bits & (bucket_side - 1)) * bucket_side;
  }
  static std::size_t entry_of(std::size_t page, int x, int z) {
    return (page * page_side + (z & (page_side - 1))) * page_side + (x & (page_side - 1));
  }
  VOXWAY_NOINLINE std::int32_t add_page(int x, int z) {
    std::int32_t& first = buckets_[bucket_of(x, z)];
    pages_.push_back({x >> page_bits, z >> page_bits, first});
    entries_.resize(pages_.size() * page_side * page_side, -1);
    first = std::int32_t(pages_.size() - 1);
    return first;
  }

  std::array<std::int32_t, std::size_t{bucket_side} * bucket_side> buckets_;
  std::vector<Page> pages_;
  std::vector<std::int32_t> entries_;
};

}  // namespace voxway
