// The positions and angles at which a body is tried, and the room that it has at each.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/sparse_grid.hpp"
#include "body/body_motion.hpp"

namespace voxway::body {

/// Steps double wherever there is room for that, up to this many sizes.
inline constexpr int body_levels = 4;

/// Numbers the storeys over each square of a lattice, as they are first asked for.
class Columns {
 public:
  /// The number, and whether it is new.
  std::pair<std::int32_t, bool> find(int x, int z, double height, double apart) {
    std::int32_t& first = grid_.at(x, z);
    for (std::int32_t i = first; i >= 0; i = floors_[i].second) {
      if (std::abs(floors_[i].first - height) < apart) return {i, false};
    }
    floors_.emplace_back(float(height), first);
    first = std::int32_t(floors_.size() - 1);
    return {first, true};
  }

 private:
  SparseGrid grid_;
  std::vector<std::pair<float, std::int32_t>> floors_;  // A height, and the next in its column.
};

class PoseLattice {
 public:
  /// A point of the lattice on one storey.
  struct Spot {
    clearance::FloorPoint location;
    int x;
    int z;
    std::size_t first_wall;
    std::size_t wall_count;
  };

  PoseLattice(const clearance::ClearanceMesh& clearance, const BodyMotion& motion, double width, Vec2 origin,
              Vec2 towards);

  [[nodiscard]] const clearance::ClearanceMesh& clearance() const { return clearance_; }
  [[nodiscard]] const BodyMotion& motion() const { return motion_; }
  [[nodiscard]] double spacing() const { return spacing_; }
  /// In half a turn, after which the body is the same.
  [[nodiscard]] int angles() const { return int(axes_.size()); }
  [[nodiscard]] const Spot& spot(std::int32_t index) const { return spots_[index]; }
  [[nodiscard]] int wrapped(int turn) const { return (turn % angles() + angles()) % angles(); }
  [[nodiscard]] BodyPose pose_at(std::int32_t spot, int turn) const {
    return {spots_[spot].location, first_angle_ + turn * angle_step_};
  }
  [[nodiscard]] double room_at(std::int32_t index, int turn) const {
    const Spot& spot = spots_[index];
    return motion_.room_among({walls_.data() + spot.first_wall, spot.wall_count}, spot.location.at,
                              axes_[wrapped(turn)]);
  }
  [[nodiscard]] bool fits(std::int32_t spot, int turn) const {
    return spot >= 0 && room_at(spot, turn) >= 2 * BodyMotion::least_room;
  }

  /// One step of some level away. Like the next, it gives -1 if a wall is between.
  std::int32_t neighbour(std::int32_t spot, int dx, int dz);
  std::int32_t spot_near(const clearance::FloorPoint& at, int dx = 0, int dz = 0);
  /// The nearest place where the body fits at some angle, with room to move to the lattice.
  std::optional<clearance::FloorPoint> nearest_fit(const clearance::FloorPoint& near, double reach);

 private:
  std::int32_t spot_at(const clearance::FloorPoint& from, int x, int z);

  const clearance::ClearanceMesh& clearance_;
  const BodyMotion& motion_;
  Vec2 origin_;
  Vec2 ahead_;
  double spacing_;
  double first_angle_;
  double angle_step_ = 0;
  std::vector<Vec2> axes_;
  Columns columns_;
  std::vector<Spot> spots_;
  std::vector<std::int32_t> neighbours_;  // Nine for each spot and level, once they are known.
  std::vector<BodyMotion::Wall> walls_;
};

}  // namespace voxway::body
