// The seeds with the most room are moved uphill on the distance to the walls, by compass search.
//
// Invariant: no step is longer than the radius so far, so the centre never passes a wall.
#include "audit/turning_circle.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "geometry/box.hpp"

namespace voxway::auditing {

Circle largest_circle(const Place& room, Walks::Samples seeds, Query& floor, Up up) {
  constexpr std::size_t most_seeds = 400;
  constexpr int directions = 16;
  constexpr double finest = 0.002;
  Box box = Box::none();
  for (const auto& corners : room.room) {
    for (const Point corner : corners) box = box.with(site::upright(corner, up));
  }
  // A circle is no larger than the room, even where that is open to the next.
  const double most = std::min(box.max.x - box.min.x, box.max.z - box.min.z) / 2;
  const auto circle_at = [&](Point at) {
    const auto found = site::is_in_room(room, at, up) ? floor.locate(at) : std::nullopt;
    return found ? Circle{found->at, floor.distance_to_wall(*found, most)} : Circle{at};
  };

  std::array<Circle, 4> circles = {circle_at(room.at)};  // Largest first.
  for (std::size_t i = 0; i < seeds.size(); i += 1 + seeds.size() / most_seeds) {
    Circle seed = circle_at(seeds[i].at);
    for (Circle& circle : circles) {
      if (seed.radius > circle.radius) std::swap(seed, circle);
    }
  }
  Circle best = {room.at};
  for (Circle circle : circles) {
    for (double stride = circle.radius / 2; stride > finest;) {
      const Circle before = circle;
      for (int i = 0; i < directions; ++i) {
        const double angle = 2 * std::numbers::pi * i / directions;
        const Circle next =
            circle_at(before.centre + site::along_model({std::cos(angle), 0, std::sin(angle)}, up) * stride);
        if (next.radius > circle.radius + width_slack) circle = next;
      }
      if (circle.radius == before.radius) stride /= 2;
    }
    if (circle.radius > best.radius) best = circle;
  }
  return best;
}

}  // namespace voxway::auditing
