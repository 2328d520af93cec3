// A navmesh beside the clearance mesh and the triangles that it was made from, and what only they can tell.
#pragma once

#include <atomic>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "baker/geometry.hpp"
#include "erode/snap.hpp"

namespace voxway {

/// It is judged at the waist, as feet at the edge of a low obstacle may be in it by rounding.
inline bool is_in_obstacle(const scene::Scene& scene, const navmesh::Position& position,
                           const navmesh::Gait& gait) {
  return scene.is_in_obstacle(position.point() + Point{0, gait.height / 2, 0});
}

/// Immutable but for what it remembers of its own answers. The geometry must outlive it.
class BakedFloor {
 public:
  BakedFloor(const Geometry& geometry, erosion::Erosion erosion);

  [[nodiscard]] const erosion::Erosion& erosion() const { return erosion_; }
  [[nodiscard]] const navmesh::NavMesh& navmesh() const { return erosion_.navmesh(); }

  /// As erosion::snap. An end leaves what `is_solid`, if it can, and never stays in an obstacle.
  [[nodiscard]] std::optional<navmesh::Position> snap(Point point, double reach,
                                                      const erosion::IsSolid& is_solid) const;
  /// Whether a polygon is the inside of an object, unless a link leads out of it.
  [[nodiscard]] bool is_pocket(std::int32_t polygon) const;
  /// Of what stands beyond a point of a wall.
  [[nodiscard]] const std::string& name_of_wall(const navmesh::Position& position, std::int32_t side) const;

 private:
  /// The name of each stretch of a panel, after the share of it at which that stretch ends.
  using WallNames = std::vector<std::pair<double, std::string>>;

  [[nodiscard]] std::string look_up_wall(const navmesh::Position& position) const;
  const WallNames* find_wall_names(std::int32_t polygon, std::array<Vec2, 2> ends) const;

  const Geometry& geometry_;
  erosion::Erosion erosion_;
  mutable std::vector<std::atomic<std::int8_t>>
      pockets_;                             // For the first of each island: 1, -1, or 0 if unknown.
  std::vector<std::uint32_t> first_panel_;  // Of each side.
  mutable std::vector<std::atomic<const WallNames*>> wall_names_;  // Of each panel, or null.
  mutable std::mutex mutex_;
  mutable std::list<WallNames> kept_names_;
};

}  // namespace voxway
