// Heuristics that choose the next splitting line of the partition. They affect its size, and not the floor
// that it finds.
#pragma once

#include <optional>
#include <span>

#include "bake/bsp_item.hpp"

namespace voxway::bake {

struct ItemEdge {
  std::size_t item = 0;
  int edge = 0;
};

/// Empty if no edge crosses the region. `items` are in order of `low`.
std::optional<ItemEdge> choose_edge(std::span<const BspItem> items, std::span<const Face> faces);

/// A line that divides a crowd of items much more evenly than `plain` does, if one is found.
std::optional<Line> more_even_line(std::span<const BspItem> items, std::span<const Face> faces,
                                   const Line& plain);

}  // namespace voxway::bake
