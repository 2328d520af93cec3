// Where an agent can stand in a room, found by sampling its floor.
#pragma once

#include <optional>
#include <vector>

#include "path/query.hpp"

namespace voxway {

/// The room's centre, if the agent can stand there. Here and below, `room` is in local coordinates.
std::optional<clearance::FloorPoint> room_centre(const PathQuery& query, const Place& room);

struct RoomPart {
  clearance::FloorPoint location;  ///< Its standing place nearest to the room's centre.
  std::size_t size = 0;
};

/// The parts of a room's floor that are not joined to each other on foot, nearest to the centre first.
std::vector<RoomPart> room_parts(const PathQuery& query, const Place& room);

}  // namespace voxway
