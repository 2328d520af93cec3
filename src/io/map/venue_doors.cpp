#include "io/map/venue_doors.hpp"

#include "site/site_lookup.hpp"

namespace voxway {

Point raise_stop(LevelPlan& plan, Point stop, const std::string& name) {
  // A stop moves by up to a metre to find room. A body that is too wide for this step finds none beside it.
  constexpr double width = 1.05;
  const Vec2 at = voxway::plan(stop), half = {width / 2, 0};
  plan.blocks.push_back({strip_along({at - half, at + half}, width, false), token_step, name});
  plan.raised.push_back(plan.blocks.back().outline.at(0));
  return stop + Point{0, token_step, 0};
}

std::vector<Polygon> sill_of(const Door& door) {
  constexpr double depth = 0.1, into_jambs = 0.05;
  const Vec2 at = plan(door.at), half = plan(door.along) * (door.width / 2 + into_jambs);
  return strip_along({at - half, at + half}, depth, false);
}

void cut_raised_stops(Place& room, const std::vector<Polygon>& outline, const LevelPlan& plan) {
  if (!room.room.empty() && !plan.raised.empty() && !overlap(outline, plan.raised).empty())
    room.room = room_of(combine(outline, plan.raised), room.at.y).room;
}

Link add_one_way_door(LevelPlan& plan, const Door& door, double span, Vec2 way, const std::string& bar) {
  // The wall is just beyond the door, so that a route to the door itself ends before it.
  const Vec2 wall = voxway::plan(door.at) + way * 0.02, half = left_of(way) * (span / 2);
  const std::string name = door.name.empty() ? "One-way door" : door.name;
  plan.walls.push_back({{wall - half, wall + half}, name});
  const Point ahead = Point{way.x, 0, way.z} * site::stop_before_door;
  const Point start = bar.empty() ? door.at - ahead : raise_stop(plan, door.at - ahead, bar);
  return {.name = name, .kind = LinkKind::door, .stops = {start, door.at + ahead}, .one_way = true};
}

}  // namespace voxway
