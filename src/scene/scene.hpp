// The input geometry of a bake: triangles and closed zones, in local Y-up metres, indexed by tile.
//
// Invariant: a tile's bin holds every triangle within Tiling::reach of it, in an order that does not depend
// on the order of changes.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "geometry/box.hpp"
#include "scene/tiling.hpp"
#include "scene/zones.hpp"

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

Box bounds_of(std::span<const Triangle> triangles);

/// A copy shares its triangles and bins with the original.
class Scene {
 public:
  using Bin = std::vector<const Triangle*>;
  struct Hit {
    const Triangle* triangle = nullptr;
    double share = 0;  ///< Of the way from one end to the other.
  };

  Scene(double cell, double gap);

  /// Adds or replaces a body, or removes it if it is empty. Returns boxes around what came and went.
  /// Throws Error, and changes nothing, if the body covers too many tiles.
  std::vector<Box> set_body(std::uint32_t id, Body body);
  /// Removes the bodies from this id on.
  void remove_from(std::uint32_t id);
  /// Replaces the boxes that feet may not enter. Returns those that came and went.
  std::vector<Box> set_closed(std::vector<Box> boxes);

  [[nodiscard]] double cell() const { return cell_; }
  [[nodiscard]] double gap() const { return gap_; }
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
  double gap_;
  Tiling tiling_;
  std::map<std::uint32_t, std::shared_ptr<const Body>> bodies_;
  std::map<TileKey, std::shared_ptr<const Bin>> bins_;
  std::vector<Box> closed_;
};

}  // namespace voxway
