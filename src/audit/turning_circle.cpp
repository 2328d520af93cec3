// The seeds with the most room are moved uphill on the distance to the walls, by compass search.
//
// Invariant: no step is longer than the radius so far, so the centre never passes a wall.
#include "audit/turning_circle.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>
#include <vector>

#include "base/sort_stably.hpp"
#include "base/sort_unique.hpp"
#include "geometry/box.hpp"
#include "site/site_lookup.hpp"

namespace voxway {

WallIndex::WallIndex(const Surface& surface, Up up) : up_(up) {
  Box box = Box::none().with({});
  if (!surface.walls.empty()) box = Box::none();
  for (const auto& [a, b] : surface.walls) {
    walls_.push_back({site::upright(a, up), site::upright(b, up)});
    box = box.with(walls_.back()[0]).with(walls_.back()[1]);
  }
  constexpr double buckets_across = 256;
  index_ = {plan(box.min), plan(box.max), std::max(norm(plan(box.max - box.min)) / buckets_across, 2.0),
            walls_.size(), [&](std::size_t i) { return std::array{plan(walls_[i][0]), plan(walls_[i][1])}; }};
}

Circle WallIndex::largest_circle(const Place& room, std::span<const Point> seeds) const {
  constexpr std::size_t most_seeds = 400;
  constexpr std::size_t climbed = 4;
  constexpr int directions = 16;
  constexpr double finest = 0.002;
  Box box = Box::none();
  for (const auto& corners : room.room) {
    for (const Point corner : corners) box = box.with(site::upright(corner, up_));
  }
  // A circle is no larger than the room, even where that is open to the next.
  const double most = std::min(box.max.x - box.min.x, box.max.z - box.min.z) / 2;
  std::vector<std::uint32_t> near;
  index_.near(
      std::array{plan(box.min), Vec2{box.max.x, box.min.z}, plan(box.max), Vec2{box.min.x, box.max.z}}, most,
      [&](std::span<const std::uint32_t> bucket) { near.insert(near.end(), bucket.begin(), bucket.end()); });
  sort_unique(near);
  std::erase_if(near, [&](std::uint32_t i) {
    const auto [low, high] = std::minmax(walls_[i][0].y, walls_[i][1].y);
    return low > box.max.y + site::floor_reach || high < box.min.y - site::floor_reach;
  });
  const auto room_at = [&](Vec2 at) {
    double least = most * most;
    for (const std::uint32_t i : near)
      least = std::min(least, squared_distance(at, plan(walls_[i][0]), plan(walls_[i][1])));
    return std::sqrt(least);
  };

  std::vector<Circle> circles;
  for (std::size_t i = 0; i < seeds.size(); i += 1 + seeds.size() / most_seeds)
    circles.push_back({site::upright(seeds[i], up_), room_at(plan(site::upright(seeds[i], up_)))});
  const auto is_larger = [](const Circle& a, const Circle& b) { return a.radius > b.radius; };
  sort_stably(circles.begin(), circles.end(), is_larger);
  circles.resize(std::min(circles.size(), climbed));
  for (Circle& circle : circles) {
    for (double stride = circle.radius / 2; stride > finest;) {
      const Circle before = circle;
      for (int i = 0; i < directions; ++i) {
        const double angle = 2 * std::numbers::pi * i / directions;
        const Point at = before.centre + Point{std::cos(angle), 0, std::sin(angle)} * stride;
        const double radius = room_at(plan(at));
        if (radius > circle.radius + width_slack && site::room_height(room, plan(at), up_))
          circle = {at, radius};
      }
      if (circle.radius == before.radius) stride /= 2;
    }
  }
  if (circles.empty()) return {room.at};
  const Circle& best = *std::min_element(circles.begin(), circles.end(), is_larger);
  return {site::along_model(best.centre, up_), best.radius};
}

}  // namespace voxway
