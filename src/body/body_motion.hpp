// A rectangle among the walls of the clearance mesh.
#pragma once

#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "clearance/floor_point.hpp"
#include "voxway/route.hpp"

namespace voxway::body {

struct BodyPose {
  clearance::FloorPoint location;
  double angle = 0;  ///< Of the long axis, in radians from +X towards +Z.

  [[nodiscard]] Vec2 axis() const { return {std::cos(angle), std::sin(angle)}; }
};

class BodyMotion {
 public:
  /// Room beyond this is not measured.
  static constexpr double most_room = 0.6;
  /// A pose with less counts as touching, which bounds the steps of `can_move`.
  static constexpr double least_room = 0.002;

  using Wall = std::array<Vec2, 2>;

  BodyMotion(const clearance::ClearanceMesh& clearance, LongBody body);

  /// From the centre to a corner.
  [[nodiscard]] double reach() const { return norm(half_); }
  [[nodiscard]] std::array<Vec2, 4> corners_of(const BodyPose& pose) const {
    const Vec2 along = pose.axis() * half_.x;
    const Vec2 across = left_of(pose.axis()) * half_.z;
    const Vec2 at = pose.location.at;
    return {at + along + across, at + along - across, at - along + across, at - along - across};
  }
  /// Appends the walls that `room_among` needs for any pose at a location.
  void add_walls(const clearance::FloorPoint& at, std::vector<Wall>& walls) const;
  /// No more than the distance from the body to the nearest wall. Negative if they overlap.
  [[nodiscard]] double room_among(std::span<const Wall> walls, Vec2 at, Vec2 axis) const;
  /// The most that any point of the body moves between two poses.
  [[nodiscard]] double travel(const BodyPose& from, const BodyPose& to) const {
    return distance(from.location.at, to.location.at) + reach() * std::abs(to.angle - from.angle);
  }
  /// Whether it keeps clear while its position and angle change linearly.
  [[nodiscard]] bool can_move(const BodyPose& from, const BodyPose& to) const;

 private:
  const clearance::ClearanceMesh& clearance_;
  Vec2 half_;
};

}  // namespace voxway::body
