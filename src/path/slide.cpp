// Collide and slide (Fauerby, "Improved Collision Detection and Response", 2003), in plan. The disc is swept
// against the walls exactly, so the length of a move does not matter.
//
// Invariant: no move takes the disc more than `skin` into a wall, or deeper into one than it was.
#include "path/slide.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace voxway {
namespace {

/// A disc that runs along a wall may enter it by this much, so that rounding does not stop it.
constexpr double skin = width_slack / 20;

void meet_corner(Vec2 corner, Vec2 from, Vec2 move, double radius, Impact& first) {
  const Vec2 out = from - corner;
  const double closing = -dot(out, move);
  if (closing <= skin * skin ||
      squared_distance(corner, from, from + move) >= (radius - skin) * (radius - skin))
    return;
  const double root =
      std::sqrt(std::max(closing * closing - dot(move, move) * (dot(out, out) - radius * radius), 0.0));
  const double share = std::max((closing - root) / dot(move, move), 0.0);
  if (share < first.share) first = {share, unit(out + move * share)};
}

void meet_wall(Vec2 a, Vec2 b, Vec2 from, Vec2 move, double radius, Impact& first) {
  const double length = distance(a, b);
  const Line wall = Line::through(a, b, length);
  const double before = wall.distance(from);
  const double closing = -dot(wall.normal, move);
  if (before >= 0 && closing > skin * skin && before - closing < radius - skin) {
    const double share = std::max((before - radius) / closing, 0.0);
    const double along = wall.along(from + move * share - a);
    if (along >= 0 && along <= length && share < first.share) first = {share, wall.normal};
  }
  meet_corner(a, from, move, radius, first);
  meet_corner(b, from, move, radius, first);
}

}  // namespace

Impact sweep(const clearance::ClearanceMesh& clearance, const clearance::FloorPoint& from, Vec2 to,
             double radius) {
  // The centre alone finds a wall quickly, which bounds the band to search.
  const clearance::WalkEnd centre = walk(clearance, from.triangle, from.at, to);
  const Vec2 move = to - from.at;
  Impact first;
  for_each_wall(clearance, from.triangle, from.at, from.at + move * centre.share, radius * radius,
                [&](std::int32_t edge, double) {
                  const auto [a, b] = clearance.ends_of(edge);
                  meet_wall(a, b, from.at, move, radius, first);
                });
  return first;
}

clearance::FloorPoint slide(const clearance::ClearanceMesh& clearance, clearance::FloorPoint from, Vec2 to,
                            double radius) {
  constexpr int most_walls = 12;
  const Vec2 wish = to - from.at;
  Vec2 move = wish;
  for (int i = 0; i < most_walls && dot(move, wish) > 0 && norm(move) > skin; ++i) {
    const Impact impact = sweep(clearance, from, from.at + move, radius);
    const auto next = move_straight(clearance, from, from.at + move * impact.share, 0);
    if (!next) break;
    from = *next;
    move = move * (1 - impact.share);
    move = move - impact.normal * dot(move, impact.normal);
  }
  return from;
}

}  // namespace voxway
