// The door or the room at a point of a model.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/names.hpp"
#include "geometry/polygon.hpp"
#include "site/floor_at.hpp"

namespace voxway::site {

/// A room's floor may be given at the slab or at the finish.
inline constexpr double floor_reach = 0.45;

/// The height of a room's floor at a point, if the point is in the room.
inline std::optional<double> room_height(const Place& room, Vec2 at, Up up = Up::y) {
  for (const auto& corners : room.room) {
    const Point a = upright(corners[0], up);
    const Point b = upright(corners[1], up) - a;
    const Point c = upright(corners[2], up) - a;
    const double area = cross(plan(b), plan(c));
    const double towards_b = cross(at - plan(a), plan(c)) / area;
    const double towards_c = cross(plan(b), at - plan(a)) / area;
    if (towards_b >= -1e-9 && towards_c >= -1e-9 && towards_b + towards_c <= 1 + 1e-9)
      return a.y + b.y * towards_b + c.y * towards_c;
  }
  return {};
}

inline bool is_in_room(const Place& room, Point feet, Up up) {
  const auto height = room_height(room, plan(upright(feet, up)), up);
  return height && std::abs(*height - upright(feet, up).y) <= floor_reach;
}

/// Its number, unless its name has that already, and its name.
inline std::string title_of(const Place& room) {
  return room.name.find(room.number) != std::string::npos ? room.name : room.number + ' ' + room.name;
}

/// Whether a place of a mapped venue has no name but its category, such as "walkway" or "restroom.male".
inline bool is_category(const std::string& name) {
  return name.find_first_not_of("abcdefghijklmnopqrstuvwxyz._") == std::string::npos;
}

/// Whether a door or a link has a name for people, and no code such as "Door-012" or "Single:0915 x 2134".
inline bool is_spoken_name(const std::string& name) {
  const std::size_t digit = name.find_first_of("0123456789");
  return !name.empty() && name.find_first_of(":_") == std::string::npos &&
         (digit == std::string::npos || (digit > 0 && name[digit - 1] != '-' && name.size() - digit <= 2));
}

/// Whether a link is only called what it is.
inline bool is_name_of_link_kind(const std::string& name) {
  return std::string_view(" lift elev elevator stairs steps escalator ramp door ")
             .find(' ' + folded(name) + ' ') != std::string_view::npos;
}

inline double room_area(const Place& room) {
  double area = 0;
  for (const auto& [a, b, c] : room.room) area += norm(cross(b - a, c - a)) / 2;
  return area;
}

/// From one side of a door's frame to the other, with Y up.
inline std::array<Vec2, 2> threshold_of(const Door& door, Up up) {
  const Vec2 half = unit(plan(upright(door.along, up))) * (door.width / 2);
  return {plan(upright(door.at, up)) - half, plan(upright(door.at, up)) + half};
}

/// The door whose threshold is nearest to a point, within a thick wall's half. Null if there is none.
inline const Door* door_at(std::span<const Door> doors, Point feet, Up up) {
  const Door* nearest = nullptr;
  double least = 0.3 * 0.3;
  for (const Door& door : doors) {
    if (std::abs(upright(door.at - feet, up).y) > floor_reach) continue;
    const auto [a, b] = threshold_of(door, up);
    if (const double squared = squared_distance(plan(upright(feet, up)), a, b); squared < least) {
      least = squared;
      nearest = &door;
    }
  }
  return nearest;
}

/// How far in front of a lift's door, or a one-way door, its link has its stop.
inline constexpr double stop_before_door = 0.7;

/// The door that a link's stop is squarely in front of, if that is narrower than `width`. Otherwise null.
inline const Door* narrow_door_at(const Model& model, Point stop, double width) {
  constexpr double exactly = 0.001;
  for (const Door& door : model.site.doors) {
    const Point off = upright(stop - door.at, model.up);
    if (door.width < width - exactly && std::abs(off.y) <= floor_reach &&
        std::abs(norm(plan(off)) - stop_before_door) < exactly &&
        std::abs(dot(stop - door.at, door.along)) < exactly)
      return &door;
  }
  return nullptr;
}

inline bool is_at_narrow_door(const Model& model, Point stop, double width) {
  return narrow_door_at(model, stop, width) != nullptr;
}

}  // namespace voxway::site
