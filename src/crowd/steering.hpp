// One person's step: where to head, and how fast.
#pragma once

#include "crowd/body_hash.hpp"
#include "crowd/pedestrian.hpp"

namespace voxway::crowd {

/// Its multiples spread evenly round a circle.
constexpr double golden_angle = 2.39996;

/// How far beyond their own body a person heeds others.
inline constexpr double heeded_gap = 1;

/// The crowd at the start of a step.
struct Moment {
  double time = 0;
  double step = 0;            ///< Seconds.
  double widest = 0;          ///< The largest radius.
  double fastest = 0;         ///< The highest speed,
  double slowest = infinity;  ///< and the lowest, which is 0 if anyone stands.
  BodyHash bodies;

  /// Those whose bodies may be within `gap` of a person's at `feet`. The list lasts until the thread's next
  /// call.
  [[nodiscard]] std::span<const SeenBody* const> near(const Pedestrian& person, Point feet, double gap) const;
  /// Whether nobody else is there, and no rider needs the place.
  [[nodiscard]] bool has_room(const Pedestrian& person, Point feet) const;
  /// The nearest such place that a person could walk to from their `at`.
  [[nodiscard]] std::optional<Position> room_near(const Pedestrian& person) const;
};

/// Before any other is inherited.
Precedence own_precedence(const Pedestrian& person, double time);

/// Follows the corridor, and looks out for those ahead, if that is due.
void look_ahead(Pedestrian& person, const Moment& moment);

/// Moves a person who is on the floor. Like the last it changes only `person`, so all may move at once. True
/// if they have met someone who stands there for their goal.
bool take_step(Pedestrian& person, const Moment& moment);

}  // namespace voxway::crowd
