// What the audit and the evacuation ask of a building's site, and what they call its parts.
#pragma once

#include <array>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "site/building/room_index.hpp"
#include "text/phrases.hpp"
#include "voxway/world.hpp"

namespace voxway::auditing {

/// The model must outlive it. Points are along the model's own axes.
class Building {
 public:
  Building(const World& world, const Agent& agent, Language language);

  [[nodiscard]] double height_of(Point point) const { return site::upright(point, model.up).y; }
  /// An index into `floors`.
  [[nodiscard]] std::size_t storey_of(Point point) const;
  [[nodiscard]] const std::string& floor_of(Point point) const { return floors[storey_of(point)].name; }
  [[nodiscard]] const std::string& floor_of(const Place& room) const {
    return room.floor.empty() ? floor_of(room.at) : room.floor;
  }
  /// The room on one side of a door, where `side` is 1 or -1 along its normal. Null if there is none.
  [[nodiscard]] const Place* room_beside(const Door& door, double side) const;

  [[nodiscard]] bool is_lift_shaft(const Place& room) const;
  /// Whether it is no room for people to stay in: a stair, an escalator, a shaft or a shut service room. A
  /// room `is_cut_off` if it has no way in at all.
  [[nodiscard]] bool is_exempt(const Place& room, bool is_cut_off) const;

  [[nodiscard]] std::string words(const Phrase& phrase,
                                  std::initializer_list<std::string_view> parts = {}) const {
    return say(language, phrase, parts);
  }
  [[nodiscard]] std::string quoted(std::string_view name) const;
  [[nodiscard]] std::string metres(double length, int places = 2) const;
  /// The same with one place more, where it would look just like the `limit` that it misses.
  [[nodiscard]] std::string metres_against(double length, double limit, int places = 2) const;
  /// Its number and its name, in quotes.
  [[nodiscard]] std::string title_of(const Place& room) const;
  /// By the rooms that it joins: `the door between "Hall" and "Store"`.
  [[nodiscard]] std::string title_of(const Door& door) const;

  const Model& model;
  Language language;
  std::vector<Box> footprints;  ///< With the ground before the doors.
  double floor_area = 0;
  double footprint_area = 0;  ///< No less than that of the floor in the footprints.
  std::vector<Floor> floors;  ///< At least one.
  site::RoomIndex rooms;

 private:
  /// Whether a link of this kind stops in a room.
  [[nodiscard]] bool has_stop(const Place& room, LinkKind kind) const;
};

/// Lifts and escalators are no way to escape.
inline bool is_machine(const Link& link) {
  return link.kind == LinkKind::lift || link.kind == LinkKind::escalator;
}

/// A copy in which they are closed.
World without_machines(const World& world);
/// A copy in which each one-way link runs the other way, so that a way out of it is a way into the original.
World reversed(const World& world);

}  // namespace voxway::auditing
