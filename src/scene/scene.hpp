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

#include "geometry/polygon.hpp"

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

  void add_quad(const std::array<Point, 4>& corners) {
    triangles.push_back({{corners[0], corners[1], corners[2]}});
    triangles.push_back({{corners[0], corners[2], corners[3]}});
  }
};

struct Box {
  Point min;
  Point max;

  /// It holds no point.
  static Box none() { return {{infinity, infinity, infinity}, {-infinity, -infinity, -infinity}}; }
  [[nodiscard]] Box grown(Point by) const { return {min - by, max + by}; }
  [[nodiscard]] Box with(Point point) const { return {lowest(min, point), highest(max, point)}; }
  [[nodiscard]] bool overlaps(const Box& other) const {
    const Point gap = highest(min - other.max, other.min - max);
    return std::max({gap.x, gap.y, gap.z}) <= 0;
  }
  friend bool operator==(const Box&, const Box&) = default;
};

Box bounds_of(std::span<const Triangle> triangles);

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

/// A copy shares its triangles and bins with the original.
class Source {
 public:
  using Bin = std::vector<const Triangle*>;
  struct Hit {
    const Triangle* triangle = nullptr;
    double share = 0;  ///< Of the way from one end to the other.
  };

  explicit Source(double cell);

  /// Adds or replaces a body, or removes it if it is empty. Returns boxes around what came and went.
  /// Throws Error, and changes nothing, if the body covers too many tiles.
  std::vector<Box> set_body(std::uint32_t id, Body body);
  /// Removes the bodies from this id on.
  void remove_from(std::uint32_t id);
  /// Replaces the boxes that feet may not enter. Returns those that came and went.
  std::vector<Box> set_closed(std::vector<Box> boxes);

  [[nodiscard]] double cell() const { return cell_; }
  [[nodiscard]] const Tiling& tiling() const { return tiling_; }
  [[nodiscard]] const std::map<std::uint32_t, std::shared_ptr<const Body>>& bodies() const { return bodies_; }
  [[nodiscard]] const std::vector<Box>& closed() const { return closed_; }
  /// The tiles that have triangles within reach, in order.
  [[nodiscard]] std::vector<TileKey> keys() const;
  /// The tiles that come within `margin` of any of these boxes and have triangles within reach, in order.
  [[nodiscard]] std::vector<TileKey> keys_near(std::span<const Box> boxes, double margin) const;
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
