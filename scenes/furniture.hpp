// What stands in a room.
#pragma once

#include <string>

#include "base/random.hpp"
#include "scenes/scenes.hpp"

namespace voxway::scenes {

enum class RoomKind { office, meeting, servers };

/// The inside of a room, in its own frame: from `-width / 2` to `width / 2` along X, and from the wall with
/// the door, at z = 0, to z = `depth`.
struct Room {
  RoomKind kind = RoomKind::office;
  std::string number;
  double width = 0;
  double depth = 0;
  Placement placement;
};

/// Fills a room, and leaves the 1.2 m next to its door free.
void furnish(Model& model, const Room& room, Random& random);

/// Fills a hall that reaches from x = 0 to 6, about the point `middle` on its west wall.
void furnish_hall(Model& model, Point middle, bool reception, Random& random);

}  // namespace voxway::scenes
