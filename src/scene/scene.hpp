// The input geometry of a bake: triangles and closed zones, in local Y-up metres, indexed by tile.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "geometry/box.hpp"
#include "scene/areas.hpp"
#include "scene/quadtree.hpp"

namespace voxway::scene {

inline constexpr std::uint32_t no_object = UINT32_MAX;

struct Triangle {
  std::array<Point, 3> corners;
  std::uint32_t object = no_object;  ///< An index into Model::objects.
  std::uint32_t body = 0;
  bool underside = false;  ///< It is known to face down, out of a solid, so it is no floor.
  bool point = false;      ///< A point of a cloud: its three corners are the same.
};

/// Body 0 is the model's triangles. Chunks of voxels follow, and obstacles have the upper half of the ids.
inline constexpr std::uint32_t first_obstacle_body = 1U << 31;

/// Triangles that are added and removed together: the model, an obstacle or a chunk of voxels.
struct Body {
  std::vector<Triangle> triangles;
  std::string name = {};
  Box bounds = Box::none();  ///< The scene sets it.

  void add_quad(const std::array<Point, 4>& corners) {
    triangles.push_back({{corners[0], corners[1], corners[2]}});
    triangles.push_back({{corners[0], corners[2], corners[3]}});
  }
};

Box bounds_of(std::span<const Triangle> triangles);

/// A copy shares its triangles and bins with the original.
class Scene {
 public:
  struct Hit {
    const Triangle* triangle = nullptr;
    double share = 0;  ///< Of the way from one end to the other.
  };

  Scene(double cell, double gap, bool compact = false);

  /// Adds or replaces a body, or removes it if it is empty. Returns boxes around what came and went.
  /// Throws Error, and changes nothing, if the body covers too many tiles.
  std::vector<Box> set_body(std::uint32_t id, Body body);
  /// Replaces the areas that feet may not enter. Returns boxes around those that came and went.
  std::vector<Box> set_closed(std::vector<Area> areas);
  /// Says for each of the model's objects whether it is no floor.
  void set_closed_objects(std::vector<bool> closed) { closed_objects_ = std::move(closed); }

  [[nodiscard]] double cell() const { return cell_; }
  [[nodiscard]] double gap() const { return gap_; }
  /// Whether body 0 is only the floor that an earlier bake found, with a wall round it.
  [[nodiscard]] bool is_compact() const { return compact_; }
  [[nodiscard]] const Tiling& tiling() const { return tiles_.tiling(); }
  [[nodiscard]] const std::map<std::uint32_t, std::shared_ptr<const Body>>& bodies() const { return bodies_; }
  [[nodiscard]] const std::vector<Area>& closed() const { return closed_; }
  [[nodiscard]] bool has_closures() const { return !closed().empty() || !closed_objects_.empty(); }
  [[nodiscard]] bool is_closed(const Triangle* triangle) const {
    return triangle != nullptr && triangle->object < closed_objects_.size() &&
           closed_objects_[triangle->object];
  }
  /// The tiles that have triangles within reach, in order.
  [[nodiscard]] std::vector<TileKey> keys() const;
  /// The tiles that come within `margin` of any of these boxes and have triangles within reach, in order.
  [[nodiscard]] std::vector<TileKey> keys_near(std::span<const Box> boxes, double margin) const {
    return tiles_.keys_near(boxes, margin);
  }
  [[nodiscard]] bool is_tile(TileKey key) const { return tiles_.is_tile(key); }
  /// The triangles within reach of the tile that a square is, or is part of.
  [[nodiscard]] std::span<const Triangle* const> bin(TileKey key) const { return tiles_.bin(key); }
  [[nodiscard]] std::optional<Hit> first_hit(Point from, Point to) const;
  /// Whether feet at this point are inside an obstacle.
  [[nodiscard]] bool is_in_obstacle(Point feet) const;
  /// Whether no triangle and no closed area comes within `radius` of a segment in plan, between two heights.
  [[nodiscard]] bool is_free(Vec2 from, Vec2 to, double radius, Interval heights) const;

 private:
  double cell_;
  double gap_;
  bool compact_;
  std::map<std::uint32_t, std::shared_ptr<const Body>> bodies_;
  Quadtree tiles_;
  std::vector<Area> closed_;
  std::vector<bool> closed_objects_;
};

}  // namespace voxway::scene
