// One member of a crowd, in local coordinates.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "crowd/body_hash.hpp"
#include "crowd/corridor.hpp"
#include "crowd/party.hpp"
#include "voxway/crowd.hpp"

namespace voxway::crowd {

/// A ride under way. It ends at the rider's `at`.
struct Riding {
  std::string name;
  Boarding boarding;
  Point feet;
  Point from;                ///< The start of the stretch that they are on,
  std::optional<Point> via;  ///< and its end if another follows: the top of a wall, or a lift's car.
  double share = 0;
  double leaves_at = 0;   ///< When a lift's doors close.
  double turn_began = 0;  ///< Since when people have been boarding this way without a break.
};

struct Pedestrian {
  std::uint32_t id = 0;
  Person::State state = Person::State::waiting;
  bool present = false;
  bool stay = false;
  bool closest = false;
  std::int16_t priority = 0;
  double radius = 0;
  double speed = 0;
  double start = 0;
  double reach = 0;
  double acceleration = 0;  ///< 0 for that of a walker.
  double turn_rate = 0;
  std::optional<double> arrived;
  Position at;  ///< Has no polygon if there is no room for them.

  std::shared_ptr<Party> party;
  /// The floor from before a zone closed on them, which they walk out on.
  std::shared_ptr<const Navigator> former;
  std::shared_ptr<Goals> goals;  ///< Null while they are driven.
  std::optional<Vec2> drive;
  std::optional<Point> post;  ///< Where they arrived, and go back to.

  Corridor corridor;
  std::uint32_t goal_tag = 0;   ///< The same for all whose way leads to the same goal.
  bool is_partial = false;      ///< It ends short of that.
  bool is_lost = false;         ///< It is out of sight.
  double search_at = infinity;  ///< When to look for a better one.

  // These are worked out now and then.
  double looked_at = -2;
  double pace = 1;  ///< The share of their speed that the slope allows.
  double veer = 0;  ///< How far they turn to the right for those who come the other way.
  Vec2 detour;      ///< The direction round those who stand or dawdle in the way, or zero.

  Vec2 goal;    ///< The direction of their way, or zero if they stand.
  Vec2 wish;    ///< The direction that they try to take, or zero.
  Vec2 course;  ///< The same, as it follows that with a lag.
  Point velocity;
  Vec2 heading = {1, 0};
  Vec2 pushed;  ///< By obstacles, since their last step.

  Vec2 held_at;           ///< Where they last moved by their own width,
  double held_since = 0;  ///< and when.
  double mark = 0;        ///< The metres that were left when they last got on,
  double marked_at = 0;   ///< and when.
  Precedence precedence;
  std::int16_t urgency = 0;  ///< Of their own. It lasts while `urgent_at` is renewed.
  double urgent_at = 0;

  std::vector<std::array<Vec2, 2>> walls;  ///< Those near `walls_at`, with the edges of floor that is dearer
  std::optional<Vec2> walls_at;            ///< than `walls_weight`.
  double walls_weight = 0;

  std::optional<double> queued_at;  ///< Since when they have waited for a ride.
  bool has_to_wait = false;         ///< They keep back from its stop.
  std::unique_ptr<Riding> ride;

  [[nodiscard]] const Navigator& navigator() const { return former ? *former : *party->navigator; }
  [[nodiscard]] const navmesh::NavMesh& navmesh() const { return navigator().navmesh(); }
  [[nodiscard]] Point feet() const { return ride ? ride->feet : at.point(); }
  [[nodiscard]] bool is_on_floor() const { return present && !ride && at.polygon >= 0; }
  [[nodiscard]] bool walks() const { return !corridor.empty() && !has_to_wait; }
  /// From 0 to 1. It keeps people from all doing the same in one step.
  [[nodiscard]] double phase() const { return (id * 0x9E3779B1U) * 0x1p-32; }
  /// As SeenBody has it.
  [[nodiscard]] double height() const;

  /// Forgets all that was worked out for where they were.
  void start_afresh(double time) {
    corridor.clear();
    search_at = time;
    walls_at.reset();
    queued_at.reset();
    has_to_wait = false;
    held_since = marked_at = time;
    urgency = 0;
  }
};

/// The people are in the order of their ids. Null if there is no such.
inline Pedestrian* find_person(std::span<Pedestrian> people, std::uint32_t id) {
  const auto found =
      std::partition_point(people.begin(), people.end(), [&](const Pedestrian& one) { return one.id < id; });
  return found != people.end() && found->id == id ? &*found : nullptr;
}

}  // namespace voxway::crowd
