// The triangles that a world is baked from, in local Y-up metres, sorted into tiles.
#pragma once

#include <array>
#include <cmath>
#include <compare>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/vector.hpp"

namespace voxway {

inline constexpr std::uint32_t no_object = UINT32_MAX;

struct Triangle {
  std::array<Point, 3> corners;
  std::uint32_t object = no_object;  ///< An index into Model::objects.
  std::uint32_t body = 0;
  bool underside = false;  ///< It is known to face down, out of a solid, so it is no floor.
};

/// Triangles that are added and removed together: the model, an obstacle or a chunk of voxels.
struct Body {
  std::vector<Triangle> triangles;
  std::string name = {};
};

struct Box {
  Point min;
  Point max;
};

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
};

/// A copy shares its triangles and bins with the original.
class Source {
 public:
  using Bin = std::vector<const Triangle*>;
  struct Hit {
    const Triangle* triangle = nullptr;
    double share = 0;  ///< Of the way from one end to the other.
  };

  explicit Source(double cell);

  /// Adds or replaces a body, or removes it if it is empty. Returns the tiles that this touches.
  /// Throws Error, and changes nothing, if the body covers too many tiles.
  std::vector<TileKey> set_body(std::uint32_t id, Body body);
  /// Replaces the boxes that feet may not enter. Returns the tiles that this touches.
  std::vector<TileKey> set_closed(std::vector<Box> boxes);

  [[nodiscard]] double cell() const { return cell_; }
  [[nodiscard]] const Tiling& tiling() const { return tiling_; }
  [[nodiscard]] const std::map<std::uint32_t, std::shared_ptr<const Body>>& bodies() const { return bodies_; }
  [[nodiscard]] const std::vector<Box>& closed() const { return closed_; }
  /// The tiles that have triangles within reach, in order.
  [[nodiscard]] std::vector<TileKey> keys() const;
  /// A tile's triangles, in an order that does not depend on the order of changes.
  [[nodiscard]] std::span<const Triangle* const> bin(TileKey key) const;
  [[nodiscard]] std::optional<Hit> first_hit(Point from, Point to) const;

 private:
  double cell_;
  Tiling tiling_;
  std::map<std::uint32_t, std::shared_ptr<const Body>> bodies_;
  std::map<TileKey, std::shared_ptr<const Bin>> bins_;
  std::vector<Box> closed_;
};

}  // namespace voxway
