// Distances come from the separating axis theorem, and a motion is checked by conservative advancement
// (Mirtich, "Impulse-based Dynamic Simulation of Rigid Body Systems", 1996).
//
// Invariant: no step moves a point of the body further than the room that it had.
#include "body/body_motion.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "base/per_thread.hpp"

namespace voxway::body {

// The body is measured a little smaller, so that one that fits exactly has `least_room`.
BodyMotion::BodyMotion(const clearance::ClearanceMesh& clearance, LongBody body)
    : clearance_(clearance),
      half_{std::max(body.length / 2 - 2 * least_room, 0.0), std::max(body.width / 2 - 2 * least_room, 0.0)} {
}

void BodyMotion::add_walls(const clearance::FloorPoint& at, std::vector<Wall>& walls) const {
  const double near = reach() + most_room;
  for_each_wall(clearance_, at.triangle, at.at, at.at, near * near,
                [&](std::int32_t edge, double) { walls.push_back(clearance_.ends_of(edge)); });
}

double BodyMotion::room_among(std::span<const Wall> walls, Vec2 at, Vec2 axis) const {
  double room = most_room;
  for (const Wall& wall : walls) {
    const Vec2 a = {dot(axis, wall[0] - at), cross(axis, wall[0] - at)};
    const Vec2 b = {dot(axis, wall[1] - at), cross(axis, wall[1] - at)};
    const double beside = std::max(std::max(std::min(a.x, b.x), -std::max(a.x, b.x)) - half_.x,
                                   std::max(std::min(a.z, b.z), -std::max(a.z, b.z)) - half_.z);
    if (beside >= room) continue;
    const Vec2 along = b - a;
    const double across =
        (std::abs(cross(along, a)) - std::abs(along.z) * half_.x - std::abs(along.x) * half_.z) / norm(along);
    room = std::min(room, std::max(beside, across));
    if (room < 0) break;
  }
  return room;
}

bool BodyMotion::can_move(const BodyPose& from, const BodyPose& to) const {
  VOXWAY_PER_THREAD(walls, std::vector<Wall>);
  const auto end = move_straight(clearance_, from.location, to.location.at, 0);
  if (!end || std::abs(end->height() - to.location.height()) > clearance_.profile().height / 2) return false;
  const double whole = travel(from, to);
  BodyPose pose = from;
  Vec2 gathered = from.location.at;
  walls.clear();
  add_walls(from.location, walls);
  for (double share = 0;;) {
    const Vec2 at = from.location.at + (to.location.at - from.location.at) * share;
    pose.angle = from.angle + (to.angle - from.angle) * share;
    if (distance(at, gathered) > most_room / 2) {
      pose.location.triangle = walk(clearance_, pose.location.triangle, gathered, at).triangle;
      pose.location.at = gathered = at;
      walls.clear();
      add_walls(pose.location, walls);
    }
    const double room = std::min(room_among(walls, at, pose.axis()), most_room / 2);
    if (room < least_room) return false;
    if (share >= 1 || whole == 0) return true;
    share = std::min(share + room / whole, 1.0);
  }
}

}  // namespace voxway::body
