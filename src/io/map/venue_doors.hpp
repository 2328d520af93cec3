// The doors of a venue that are more than a gap in its walls.
#pragma once

#include <string>

#include "io/map/venue_level.hpp"

namespace voxway {

/// Adds a step under a link's stop, so that wheels do not reach it. Returns the stop on top.
Point raise_stop(LevelPlan& plan, Point stop, const std::string& name);

/// A step across a doorway, which is too narrow to stand on.
std::vector<Polygon> sill_of(const Door& door);

/// Takes the raised stops of its level out of a room that has this outline.
void cut_raised_stops(Place& room, const std::vector<Polygon>& outline, const LevelPlan& plan);

/// Walls a door up for `span` metres, and returns the link that passes it towards `way`, which is a unit
/// vector square to it. `bar` is what stops wheels there, if anything does.
Link add_one_way_door(LevelPlan& plan, const Door& door, double span, Vec2 way, const std::string& bar);

}  // namespace voxway
