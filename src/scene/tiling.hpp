// How the world is divided into tiles: the squares of a quadtree.
#pragma once

#include <array>
#include <cmath>
#include <compare>
#include <cstdint>
#include <span>

#include "geometry/box.hpp"

namespace voxway::scene {

/// A square of the quadtree. `x` and `z` count the smallest tiles up to its low corner.
struct TileKey {
  std::int32_t x = 0;
  std::int32_t z = 0;
  std::int32_t level = 0;  ///< Each level doubles the side.

  /// In smallest tiles.
  [[nodiscard]] std::int32_t side() const { return 1 << level; }
  /// The square of a level that holds its low corner.
  [[nodiscard]] TileKey at_level(std::int32_t other) const {
    return {x & -(1 << other), z & -(1 << other), other};
  }

  friend auto operator<=>(const TileKey&, const TileKey&) = default;
};

/// A box in a tile that is baked alone: all of the tile, or the part that a live change touches. Its sides
/// lie on the tiling's lines.
struct Window {
  TileKey key;
  Vec2 low;
  Vec2 high;
  Interval heights = {-infinity, infinity};  ///< Of its floor.

  [[nodiscard]] Box box() const { return {{low.x, heights.low, low.z}, {high.x, heights.high, high.z}}; }
  [[nodiscard]] std::array<Line, 4> borders() const { return box().sides(); }
};

/// A square lattice of columns, each as tall as the world. A tile is one of them, or a square of them.
struct Tiling {
  /// Keeps tile borders off the round coordinates at which models put their walls.
  static constexpr double shift = 0.013717;
  /// A tile depends on nothing further than this outside it.
  static constexpr double reach = 1;
  /// The largest tiles are some kilometres across. In those, rounding is still far below `least_stretch`.
  static constexpr std::int32_t top_level = 10;

  /// Across a smallest tile.
  static constexpr int lines_in_tile = 64;

  double size = 1;  ///< Of the smallest tiles.

  [[nodiscard]] std::int32_t index(double at) const { return std::int32_t(std::floor((at - shift) / size)); }
  [[nodiscard]] double start(std::int32_t index) const { return index * size + shift; }
  /// The smallest square at a point.
  [[nodiscard]] TileKey key(Vec2 at) const { return {index(at.x), index(at.z)}; }
  [[nodiscard]] Vec2 low(TileKey key) const { return {start(key.x), start(key.z)}; }
  [[nodiscard]] Vec2 high(TileKey key) const {
    return {start(key.x + key.side()), start(key.z + key.side())};
  }
  [[nodiscard]] double side(TileKey key) const { return size * key.side(); }
  [[nodiscard]] Window window(TileKey key) const { return {key, low(key), high(key)}; }
  /// A coordinate, counted in lines.
  [[nodiscard]] double lines_to(double at) const { return (at - shift) / size * lines_in_tile; }
  [[nodiscard]] double line(double number) const { return number / lines_in_tile * size + shift; }
  /// The column round a box whose sides are on lines with numbers that `every` divides.
  [[nodiscard]] Box lines_round(const Box& box, int every = 1) const {
    const auto below = [&](double at) { return line(every * std::floor(lines_to(at) / every)); };
    const auto above = [&](double at) { return line(every * std::ceil(lines_to(at) / every)); };
    return {{below(box.min.x), -infinity, below(box.min.z)}, {above(box.max.x), infinity, above(box.max.z)}};
  }

  /// Whether a tile comes within `margin` of any of these boxes.
  [[nodiscard]] bool is_near(TileKey key, std::span<const Box> boxes, double margin) const {
    return std::any_of(boxes.begin(), boxes.end(), [&](const Box& box) {
      return box.max.x >= low(key).x - margin && box.min.x <= high(key).x + margin &&
             box.max.z >= low(key).z - margin && box.min.z <= high(key).z + margin;
    });
  }
};

}  // namespace voxway::scene
