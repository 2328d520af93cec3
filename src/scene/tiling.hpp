// How the world is divided into tiles.
#pragma once

#include <cmath>
#include <compare>
#include <cstdint>
#include <span>

#include "geometry/box.hpp"

namespace voxway {

struct TileKey {
  std::int32_t x = 0;
  std::int32_t z = 0;

  friend auto operator<=>(const TileKey&, const TileKey&) = default;
};

/// A square lattice of columns, each as tall as the world.
struct Tiling {
  /// Keeps tile borders off the round coordinates at which models put their walls.
  static constexpr double shift = 0.013717;
  /// A tile depends on nothing further than this outside it.
  static constexpr double reach = 1;

  double size = 1;

  [[nodiscard]] std::int32_t index(double at) const { return std::int32_t(std::floor((at - shift) / size)); }
  [[nodiscard]] double start(std::int32_t index) const { return index * size + shift; }
  [[nodiscard]] TileKey key(Vec2 at) const { return {index(at.x), index(at.z)}; }
  [[nodiscard]] Vec2 low(TileKey key) const { return {start(key.x), start(key.z)}; }
  [[nodiscard]] Vec2 high(TileKey key) const { return {start(key.x + 1), start(key.z + 1)}; }
  /// Whether a tile comes within `margin` of any of these boxes.
  [[nodiscard]] bool is_near(TileKey key, std::span<const Box> boxes, double margin) const {
    return std::any_of(boxes.begin(), boxes.end(), [&](const Box& box) {
      return box.max.x >= low(key).x - margin && box.min.x <= high(key).x + margin &&
             box.max.z >= low(key).z - margin && box.min.z <= high(key).z + margin;
    });
  }
};

}  // namespace voxway
