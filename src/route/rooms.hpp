// Where an agent can stand in a room.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "route/graph.hpp"

namespace voxway::route {

struct RoomPart {
  Position position;  ///< Its nearest to the room's centre.
  double area = 0;
};

/// The parts of a room's floor that are not joined to each other on foot, nearest to the centre first.
std::vector<RoomPart> room_parts(const navmesh::NavMesh& navmesh, std::span<const std::array<Point, 3>> floor,
                                 Vec2 centre);

}  // namespace voxway::route
