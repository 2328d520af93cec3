// Moving along a route at a steady speed.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

#include "voxway/base.hpp"
#include "voxway/route.hpp"

namespace voxway {

struct FollowerOptions {
  Up up = Up::y;    ///< The axis that points up in the route's model.
  double turn = 1;  ///< The metres of travel over which a corner is turned. Above 0.
};

/// Where a follower is, and which way it faces.
struct Pose {
  Point position;
  Point heading;          ///< A level unit vector.
  std::size_t index = 0;  ///< The last point of the route that was passed, as in directions and rides.
  bool arrived = false;   ///< Whether `position` is the route's last point.
};

/// A place on a route, given by the distance along it. A pose depends on that distance alone, whatever the
/// spacing of the points or the size of the steps. It follows a drop, climb or jump along an arc. Only a new
/// route allocates, and copies share it.
class Follower {
 public:
  /// Throws Error if the route has no points.
  explicit Follower(const Route& route, const FollowerOptions& options = {});

  /// Metres from start to goal. Unlike Route::length, it includes the rides.
  [[nodiscard]] double length() const { return length_; }
  /// Metres advanced so far, from 0 to `length()`.
  [[nodiscard]] double distance() const { return distance_; }

  /// The pose at a distance from the start, which is clamped to the route.
  [[nodiscard]] Pose at(double distance) const;
  /// Moves on by `metres` (speed times frame time), or back if negative, and stops at either end.
  Pose advance(double metres);
  /// Starts on another route, and turns to it from the way that it faces now. Throws Error if it has no
  /// points.
  void follow(const Route& route);

 private:
  struct Knot;
  using Hints = std::array<std::size_t, 3>;
  Pose pose(double distance, Hints& hints) const;
  double bearing_at(double run, Hints& hints) const;

  std::shared_ptr<const std::vector<Knot>> knots_;
  FollowerOptions options_;
  double length_ = 0;
  double distance_ = 0;
  double swerve_ = 0;  // Radians from the route's own heading at its start. They fade over a turn.
  Hints hints_ = {};
};

}  // namespace voxway
