// The rooms that the walls and doors of a storey enclose.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "site/building/segments.hpp"
#include "voxway/model.hpp"

namespace voxway::site {

/// In plan, with Y up.
struct StoreyPlan {
  double elevation = 0;
  std::vector<Segment> walls;
  std::vector<Segment> sills = {};  ///< The walls at knee height. A gap over one is a window.
  /// Of a mesh. A drawn plan has floor everywhere.
  std::function<std::optional<double>(Vec2)> floor_under = {};
};

/// Adds the rooms that the model lacks. The first named point in each becomes that room, and one whose name
/// is a number gives it its number. The others have no name yet.
///
/// The model's doors on this storey are marked as exits if they lead outside. Where it has none, or none that
/// do, the gaps between walls stand in for them. Returns false if the lines are too tangled to tell.
bool add_rooms(Model& model, const StoreyPlan& storey);

/// "Room 1", "Room 2" and so on, for those without a name.
void name_rooms(Site& site);

/// Whether text such as "101", "A-2.14" or "12b" is the number of a room, and not its name.
bool is_room_number(const std::string& text);

/// Sets a room's floor to convex polygons at one height.
void set_room_floor(Place& room, const std::vector<std::vector<Vec2>>& parts, double height, Up up);

}  // namespace voxway::site
