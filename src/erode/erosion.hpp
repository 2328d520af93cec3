// The navmesh of one radius, made from the clearance mesh, and the way from each to the other.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "clearance/floor_point.hpp"
#include "erode/region.hpp"
#include "navmesh/navmesh.hpp"

namespace voxway::erosion {

/// The least radius that a navmesh is made for: a wall may be this far from where the outline has it.
inline double working_radius(double radius, double cell) {
  return std::max(radius, outline_tolerance(cell) + 0.001);
}

class Erosion {
 public:
  /// Outside `known` the floor may end just because the bake did, so walls there make no bottlenecks.
  Erosion(std::shared_ptr<const clearance::ClearanceMesh> clearance, double radius,
          const scene::Areas& areas = scene::Areas(), const Box& known = Box::all());

  [[nodiscard]] const clearance::ClearanceMesh& clearance() const { return *clearance_; }
  [[nodiscard]] const navmesh::NavMesh& navmesh() const { return *navmesh_; }
  [[nodiscard]] double radius() const { return navmesh_->gait().radius; }
  [[nodiscard]] const std::shared_ptr<const navmesh::NavMesh>& shared_navmesh() const { return navmesh_; }

  /// The triangle of the clearance mesh at the centre of a polygon, and at any point of it.
  [[nodiscard]] std::int32_t triangle_of(std::int32_t polygon) const { return triangles_[polygon]; }
  [[nodiscard]] std::int32_t triangle_at(std::int32_t polygon, Vec2 at) const {
    return walk(*clearance_, triangles_[polygon], navmesh_->polygons()[polygon].centre, at).triangle;
  }
  [[nodiscard]] std::optional<clearance::FloorPoint> floor_point(const navmesh::Position& position) const;
  /// The position nearest to `target` in plan, within `reach` of it, that is in sight of `origin`.
  [[nodiscard]] std::optional<navmesh::Position> nearest_standing(const clearance::FloorPoint& origin,
                                                                  Vec2 target, double reach) const;

  /// As navmesh::validate. It also checks that each side keeps the radius from the walls, and that each
  /// polygon has the heights of the floor.
  [[nodiscard]] std::string validate() const;

 private:
  std::shared_ptr<const clearance::ClearanceMesh> clearance_;
  std::vector<std::int32_t> triangles_;  // At the centre of each polygon.
  std::shared_ptr<const navmesh::NavMesh> navmesh_;
};

}  // namespace voxway::erosion
