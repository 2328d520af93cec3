// The lattice on which dense geometry is resolved, and what its floors and obstacles are judged by.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "bake/face.hpp"

namespace voxway::bake {

/// As std::floor, but with no call into the maths library.
inline int round_down(double value) {
  const auto whole = int(value);
  return whole - (whole > value ? 1 : 0);
}

struct VoxelRules {
  FaceRules faces;
  Vec2 origin = {};      ///< Node (0, 0), which is also a corner of voxel (0, 0).
  double voxel = 0;      ///< The side of a column of obstacles.
  double spacing = 0;    ///< Between the nodes at which the floor is sampled.
  double reach = 0;      ///< Geometry this near to a node in plan can close a gap there.
  double tolerance = 0;  ///< How far a smooth floor may be from the plane that stands for it.
  int least_window = 0;  ///< The side of the smallest square of nodes that shows a slope, in spacings.

  /// The highest bump that is walked over.
  [[nodiscard]] double step() const { return faces.bevel_rise + height_tolerance; }
  /// The highest ledge across which two floors must still touch.
  [[nodiscard]] double ledge() const { return std::max(step(), faces.highest_ledge); }
  /// A point's place in plan, in spacings.
  [[nodiscard]] Vec2 in_nodes(Point point) const { return (plan(point) - origin) * (1 / spacing); }
  [[nodiscard]] Vec2 node(int x, int z) const { return origin + Vec2{double(x), double(z)} * spacing; }
};

/// The whole numbers from `first` to `last` along each axis.
struct NodeRange {
  int first_x;
  int first_z;
  int last_x;
  int last_z;

  /// The squares that come within `pad` of a triangle's box. Each is named by its lowest node.
  static NodeRange squares(const std::array<Vec2, 3>& corners, double pad) {
    const auto [a, b, c] = corners;
    return {round_down(std::min({a.x, b.x, c.x}) - pad), round_down(std::min({a.z, b.z, c.z}) - pad),
            round_down(std::max({a.x, b.x, c.x}) + pad), round_down(std::max({a.z, b.z, c.z}) + pad)};
  }
  /// The nodes within `pad` of that box.
  static NodeRange nodes(const std::array<Vec2, 3>& corners, double pad) {
    const NodeRange range = squares(corners, pad);
    return {range.first_x + 1, range.first_z + 1, range.last_x, range.last_z};
  }
  [[nodiscard]] NodeRange within(const NodeRange& other) const {
    return {std::max(first_x, other.first_x), std::max(first_z, other.first_z),
            std::min(last_x, other.last_x), std::min(last_z, other.last_z)};
  }
  [[nodiscard]] NodeRange with(const NodeRange& other) const {
    return {std::min(first_x, other.first_x), std::min(first_z, other.first_z),
            std::max(last_x, other.last_x), std::max(last_z, other.last_z)};
  }
  [[nodiscard]] bool empty() const { return first_x > last_x || first_z > last_z; }
};

/// Dense triangles that lie together. What holds for their box need not be tested for each of them.
struct Cluster {
  Box box = Box::none();
  std::vector<const scene::Triangle*> triangles = {};
};

inline std::array<Vec2, 3> in_nodes(const Box& box, const VoxelRules& rules) {
  return {rules.in_nodes(box.min), rules.in_nodes(box.max), rules.in_nodes(box.max)};
}

inline std::array<Vec2, 3> in_nodes(const scene::Triangle& triangle, const VoxelRules& rules) {
  const auto& [a, b, c] = triangle.corners;
  return {rules.in_nodes(a), rules.in_nodes(b), rules.in_nodes(c)};
}

inline Interval heights_of(const scene::Triangle& triangle) {
  const auto& [a, b, c] = triangle.corners;
  return {std::min({a.y, b.y, c.y}), std::max({a.y, b.y, c.y})};
}

}  // namespace voxway::bake
