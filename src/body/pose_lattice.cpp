#include "body/pose_lattice.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#include "base/sort_stably.hpp"

namespace voxway::body {

PoseLattice::PoseLattice(const clearance::ClearanceMesh& clearance, const BodyMotion& motion, double width,
                         Vec2 origin, Vec2 towards)
    : clearance_(clearance),
      motion_(motion),
      origin_(origin),
      ahead_(towards == origin ? Vec2{1, 0} : unit(towards - origin)),
      // The nearest pose of the lattice is then within a cell of any other.
      spacing_(std::max(0.7 * std::min(clearance.cell(), width / 2), motion.reach() / 200)),
      first_angle_(std::atan2(ahead_.z, ahead_.x)) {
  const int count = (int(std::numbers::pi * motion.reach() / spacing_) / (1 << body_levels) + 1)
                    << body_levels;
  angle_step_ = std::numbers::pi / count;
  for (int i = 0; i < count; ++i) axes_.push_back(BodyPose{{}, first_angle_ + i * angle_step_}.axis());
}

std::int32_t PoseLattice::spot_at(const clearance::FloorPoint& from, int x, int z) {
  const auto location =
      move_straight(clearance_, from, origin_ + (ahead_ * x + left_of(ahead_) * z) * spacing_, 0);
  if (!location) return -1;
  const auto [index, fresh] = columns_.find(x, z, location->height(), clearance_.profile().height / 2);
  if (fresh) {
    const std::size_t first = walls_.size();
    motion_.add_walls(*location, walls_);
    spots_.push_back({*location, x, z, first, walls_.size() - first});
  }
  return index;
}

std::int32_t PoseLattice::neighbour(std::int32_t spot, int dx, int dz) {
  constexpr std::int32_t unknown = -2;
  const int level = std::countr_zero(unsigned(dx | dz));
  const std::size_t slot =
      (std::size_t(spot) * body_levels + level) * 9 + std::size_t(4 + 3 * (dx >> level) + (dz >> level));
  if (slot >= neighbours_.size()) neighbours_.resize(2 * slot + 1, unknown);
  if (neighbours_[slot] == unknown) {
    const Spot from = spots_[spot];
    neighbours_[slot] = spot_at(from.location, from.x + dx, from.z + dz);
  }
  return neighbours_[slot];
}

std::int32_t PoseLattice::spot_near(const clearance::FloorPoint& at, int dx, int dz) {
  return spot_at(at, int(std::lround(dot(ahead_, at.at - origin_) / spacing_)) + dx,
                 int(std::lround(cross(ahead_, at.at - origin_) / spacing_)) + dz);
}

std::optional<clearance::FloorPoint> PoseLattice::nearest_fit(const clearance::FloorPoint& near,
                                                              double reach) {
  const int most = int(std::min(reach, 4 * motion_.reach()) / spacing_);
  std::vector<std::array<int, 3>> offsets;
  for (int x = -most; x <= most; ++x) {
    for (int z = -most; z <= most; ++z) {
      if (x * x + z * z <= most * most) offsets.push_back({x * x + z * z, x, z});
    }
  }
  sort_stably(offsets.begin(), offsets.end());
  for (const auto& [squared, x, z] : offsets) {
    const std::int32_t spot = spot_near(near, x, z);
    for (int turn = 0; turn < angles(); ++turn) {
      if (!fits(spot, turn)) continue;
      const BodyPose pose = pose_at(spot, turn);
      return squared == 0 && motion_.can_move(pose, {near, pose.angle}) ? near : pose.location;
    }
  }
  return {};
}

}  // namespace voxway::body
