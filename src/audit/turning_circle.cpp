// The seeds with the most room are moved uphill on the distance to the walls, by compass search.
#include "audit/turning_circle.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "site/footprints.hpp"

namespace voxway::auditing {
namespace {

struct Seed {
  Location centre = Location();
  double radius = 0;
};

}  // namespace

Circle largest_circle(const Place& room, Walks::Samples seeds, const World& world, const Agent& chair) {
  constexpr std::size_t most_seeds = 400;
  constexpr int directions = 16;
  constexpr double finest = 0.002;
  const Up up = world.model().up;
  const Box box = site::box_of(room, up);
  // A circle is no larger than the room, even where that is open to the next.
  const double most = std::min(box.max.x - box.min.x, box.max.z - box.min.z) / 2;
  Query floor = world.query({.agent = chair, .snap = 0.05});
  const auto seed_at = [&](const Location& at) {
    return Seed{at, site::is_in_room(room, at.at, up) ? floor.distance_to_wall(at, most) : 0};
  };

  std::array<Seed, 4> largest;
  for (std::size_t i = 0; i <= seeds.size(); i += 1 + seeds.size() / most_seeds) {
    const auto found = floor.locate(i == 0 ? End(room.id) : End(seeds[i - 1].at));
    if (!found) continue;
    Seed seed = seed_at(*found);
    for (Seed& known : largest) {
      if (seed.radius > known.radius) std::swap(seed, known);
    }
  }
  Circle best = {room.at};
  for (Seed seed : largest) {
    for (double stride = seed.radius / 2; stride > finest;) {
      const Seed before = seed;
      for (int i = 0; i < directions; ++i) {
        const double angle = 2 * std::numbers::pi * i / directions;
        const Point way = site::along_model({std::cos(angle), 0, std::sin(angle)}, up);
        const Seed next = seed_at(floor.slide(before.centre, before.centre.at + way * stride));
        if (next.radius > seed.radius + width_slack) seed = next;
      }
      if (seed.radius == before.radius) stride /= 2;
    }
    if (seed.radius > best.radius) best = {seed.centre.at, seed.radius};
  }
  return best;
}

}  // namespace voxway::auditing
