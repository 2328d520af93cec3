// A connected component of the clearance mesh: all the floor that a point can walk to, as one triangulation.
// One that a live change has divided stays one.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "geometry/plan_index.hpp"
#include "geometry/triangulation.hpp"

namespace voxway::clearance {

struct Component {
  Triangulation mesh;    ///< Every vertex is on a wall, and every bottleneck is an edge.
  PlanIndex index = {};  ///< Of its triangles, but for those that are unchanged.
  std::shared_ptr<const Component> whole = {};  ///< The component that it was patched from, if any.
  std::vector<std::uint8_t> unchanged = {};     ///< Which triangles are as they are there.

  /// Whether it has this triangle of the component that it was patched from, under the same number.
  [[nodiscard]] bool keeps(std::size_t triangle) const {
    return triangle < unchanged.size() && unchanged[triangle] != 0;
  }
  void index_triangles();

  /// Calls `visit(triangle)` for the triangles that may be near a point.
  template <class Visit>
  void triangles_near(Vec2 point, Visit visit) const {
    for (const std::uint32_t triangle : index.at(point)) visit(triangle);
    if (!whole) return;
    for (const std::uint32_t triangle : whole->index.at(point)) {
      if (keeps(triangle)) visit(triangle);
    }
  }
};

}  // namespace voxway::clearance
