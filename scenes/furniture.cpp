#include "scenes/furniture.hpp"

#include <algorithm>

#include "geometry/vector.hpp"
#include "scenes/parts.hpp"

namespace voxway::scenes {
namespace {

constexpr double entry_depth = 1.3;

Placement within(const Placement& outer, double degrees, Point at) {
  return {outer.degrees + degrees, outer(at)};
}

// Each piece stands on its origin and faces +Z.

void add_chair(Model& model, const Placement& at) {
  add_box(model, {-0.04, 0, -0.04}, {0.04, 0.42, 0.04}, at);
  add_box(model, {-0.23, 0.42, -0.23}, {0.23, 0.48, 0.23}, at);
  add_box(model, {-0.21, 0.48, -0.23}, {0.21, 0.95, -0.18}, at);
}

void add_table(Model& model, double half_x, double half_z, const Placement& at) {
  add_box(model, {-half_x, 0.71, -half_z}, {half_x, 0.75, half_z}, at);
  for (const double side : {-1.0, 1.0})
    add_box(model, {side * (half_x - 0.09), 0, 0.05 - half_z}, {side * (half_x - 0.05), 0.71, half_z - 0.05},
            at);
}

void add_workplace(Model& model, const std::string& name, const Placement& at, Random& random) {
  begin_object(model, "Desk " + name);
  add_table(model, 0.7, 0.35, at);
  add_box(model, {-0.04, 0.75, -0.24}, {0.04, 0.9, -0.2}, at);
  add_box(model, {-0.28, 0.87, -0.2}, {0.28, 1.2, -0.17}, at);
  begin_object(model, "Chair " + name);
  const Placement chair{random.between(145, 215), {random.between(-0.2, 0.2), 0, random.between(0.45, 0.6)}};
  add_chair(model, within(at, chair.degrees, chair.shift));
}

void add_plant(Model& model, const std::string& name, Point at) {
  begin_object(model, "Plant " + name);
  add_cylinder(model, at, 0.18, 0.45);
  add_cylinder(model, at + Point{0, 0.45, 0}, 0.28, 0.8);
}

std::string numbered(const Room& room, int& count) { return room.number + "/" + std::to_string(++count); }

void furnish_office(Model& model, const Room& room, Random& random) {
  int count = 0;
  const int rows = static_cast<int>((room.depth - entry_depth - 0.5) / 1.6);
  for (const double side : {-1.0, 1.0}) {
    for (int row = 0; row < rows; ++row) {
      if (random.chance(0.2)) continue;
      const Point at{side * (room.width / 2 - 0.38), 0, entry_depth + 0.8 + row * 1.6};
      add_workplace(model, numbered(room, count), within(room.placement, -90 * side, at), random);
    }
  }
  const double x = random.between(-0.5, 0.5);
  begin_object(model, "Cabinet " + room.number);
  add_box(model, {x - 0.5, 0, room.depth - 0.42}, {x + 0.5, 0.85, room.depth - 0.02}, room.placement);
}

void furnish_meeting_room(Model& model, const Room& room, Random& random) {
  const int seats = std::max(1, static_cast<int>((room.depth - entry_depth - 1.2) / 0.8));
  const Placement table = within(room.placement, 90, {0, 0, entry_depth + 0.2 + seats * 0.4});
  begin_object(model, "Table " + room.number);
  add_table(model, seats * 0.4, 0.55, table);
  int count = 0;
  for (const double side : {-1.0, 1.0}) {
    for (int seat = 0; seat < seats; ++seat) {
      begin_object(model, "Chair " + numbered(room, count));
      const Point at{(seat - (seats - 1) / 2.0) * 0.8, 0, side * random.between(0.6, 0.75)};
      add_chair(model, within(table, 90 + 90 * side + random.between(-15, 15), at));
    }
  }
  add_plant(model, room.number, room.placement(Point{room.width / 2 - 0.35, 0, room.depth - 0.35}));
}

/// Rows of racks on both sides of a middle aisle.
void furnish_server_room(Model& model, const Room& room, Random& random) {
  constexpr double half_aisle = 0.65;
  const int rows = std::max(1, static_cast<int>((room.depth - entry_depth) / 2.2));
  const int racks = static_cast<int>((room.width / 2 - half_aisle) / 0.6);
  int count = 0;
  for (int row = 0; row < rows; ++row) {
    const double z = entry_depth + row * 2.2;
    for (const double side : {-1.0, 1.0}) {
      for (int rack = 0; rack < racks; ++rack) {
        if (random.chance(0.1)) continue;
        const double x = half_aisle + rack * 0.6;
        begin_object(model, "Rack " + numbered(room, count));
        add_box(model, {side * x, 0, z}, {side * (x + 0.58), 2, z + 1}, room.placement);
      }
    }
    begin_object(model, "Cable tray " + room.number + "/" + std::to_string(row + 1));
    add_box(model, {-room.width / 2, 2.3, z + 0.35}, {room.width / 2, 2.36, z + 0.65}, room.placement);
  }
}

}  // namespace

void furnish(Model& model, const Room& room, Random& random) {
  switch (room.kind) {
    case RoomKind::office:
      return furnish_office(model, room, random);
    case RoomKind::meeting:
      return furnish_meeting_room(model, room, random);
    case RoomKind::servers:
      return furnish_server_room(model, room, random);
  }
}

void furnish_hall(Model& model, Point middle, bool reception, Random& random) {
  const Placement hall{0, middle};
  if (reception) {
    begin_object(model, "Reception desk");
    add_box(model, {2.2, 0, 1.6}, {4.6, 1.1, 2.2}, hall);
    add_chair(model, within(hall, random.between(160, 200), {3.4, 0, 2.7}));
  } else {
    begin_object(model, "Sofa");
    add_box(model, {0.05, 0, -1}, {0.85, 0.42, 1}, hall);
    add_box(model, {0.05, 0.42, -1}, {0.25, 0.8, 1}, hall);
    begin_object(model, "Coffee table");
    add_cylinder(model, hall(Point{1.8, 0, random.between(-0.4, 0.4)}), 0.4, 0.45);
  }
  add_plant(model, "in the hall", hall(Point{0.4, 0, -1.8}));
}

}  // namespace voxway::scenes
