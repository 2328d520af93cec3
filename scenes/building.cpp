// A building is a hall along its west side, with the stairs and the lift, and bands of rooms east of it.
// Each band is a corridor with a row of rooms on either side.
#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "base/random.hpp"
#include "geometry/vector.hpp"
#include "scenes/furniture.hpp"
#include "scenes/parts.hpp"
#include "scenes/scenes.hpp"

namespace voxway::scenes {
namespace {

constexpr double slab = 0.2;
constexpr double wall_height = storey_height - slab;
constexpr double partition = 0.1;
constexpr double outer_wall = 0.25;
constexpr double door_height = 2.1;
constexpr double hall_width = 6;
constexpr double corridor_width = 2;

constexpr int risers_in_flight = 9;
constexpr double rise = storey_height / (2 * risers_in_flight);
constexpr double run = 0.28;
constexpr double landing_depth = 1.4;
constexpr double flight_width = 1.25;
constexpr double well_length = landing_depth + (risers_in_flight - 1) * run;
constexpr double well_width = 2 * flight_width + partition;
constexpr double lift_side = 2.2;

struct Opening {
  double middle = 0;
  double width = 0;
  double sill = 0;
  double head = door_height;
};

/// A wall from x = `from` to `to` and from z = `-thickness` to 0. Its openings are in order.
void add_wall(Model& model, double from, double to, double thickness, const std::vector<Opening>& openings,
              const Placement& at) {
  for (const Opening& opening : openings) {
    const double left = opening.middle - opening.width / 2;
    const double right = opening.middle + opening.width / 2;
    add_box(model, {from, 0, -thickness}, {left, wall_height, 0}, at);
    if (opening.sill > 0) add_box(model, {left, 0, -thickness}, {right, opening.sill, 0}, at);
    add_box(model, {left, opening.head, -thickness}, {right, wall_height, 0}, at);
    from = right;
  }
  add_box(model, {from, 0, -thickness}, {to, wall_height, 0}, at);
}

std::vector<Opening> windows(double from, double to) {
  std::vector<Opening> openings;
  const int count = static_cast<int>((to - from) / 3);
  openings.reserve(count);
  for (int i = 0; i < count; ++i) openings.push_back({from + (to - from) * (i + 0.5) / count, 1.6, 0.9, 2.3});
  return openings;
}

class Builder {
 public:
  Builder(const BuildingOptions& options, bool only_servers)
      : options_(options), only_servers_(only_servers), random_(options.seed) {
    if (!(options.storeys >= 1 && options.width >= 14 && options.depth >= 12))
      throw Error("a building needs at least 1 storey, a width of 14 m and a depth of 12 m");
  }

  Model build() {
    model_.site.places.push_back({"Reception", {3.4, 0, options_.depth / 2 + 0.8}});
    model_.site.doors.push_back(
        {"entrance", "Entrance", {-outer_wall / 2, 0, options_.depth / 2}, {0, 0, 1}, 1.8, 2.3, {}, true});
    Link lift{.name = "Lift A", .stops = {}, .cost = 25};
    for (storey_ = 0; storey_ < options_.storeys; ++storey_) {
      level_ = {0, {0, storey_ * storey_height, 0}};
      floor_name_ = storey_ == 0 ? "Ground" : "Level " + std::to_string(storey_);
      room_count_ = 0;
      model_.site.floors.push_back({floor_name_, level_.shift.y});
      lift.stops.push_back(level_(Point{lift_side / 2, 0, options_.depth - lift_side / 2}));
      add_shell();
      add_stairs();
      add_lift_shaft();
      furnish_hall(model_, level_(Point{0, 0, options_.depth / 2}), storey_ == 0, random_);
      add_bands();
    }
    if (options_.storeys > 1) model_.site.links.push_back(lift);
    model_.site.places.back().name = "Server room";
    return std::move(model_);
  }

 private:
  [[nodiscard]] Placement at(double degrees, double x, double z) const {
    return {degrees, level_(Point{x, 0, z})};
  }
  [[nodiscard]] bool on_top() const { return storey_ + 1 == options_.storeys; }

  void add_shell() {
    const double width = options_.width;
    const double depth = options_.depth;
    const Point low{-outer_wall, -slab, -outer_wall};
    const Point high{width + outer_wall, 0, depth + outer_wall};
    begin_object(model_, "Slab, " + floor_name_);
    if (storey_ == 0) {
      add_box(model_, low, high, level_);
    } else {
      add_box(model_, {well_length, -slab, low.z}, high, level_);
      add_box(model_, {low.x, -slab, well_width}, {well_length, 0, high.z}, level_);
      add_box(model_, low, {well_length, 0, 0}, level_);
      add_box(model_, {low.x, -slab, 0}, {0, 0, well_width}, level_);
    }
    begin_object(model_, "Outer wall, " + floor_name_);
    add_wall(model_, low.x, high.x, outer_wall, windows(hall_width, width), level_);
    add_wall(model_, low.x, high.x, outer_wall, windows(0, width - hall_width), at(180, width, depth));
    add_wall(model_, 0, depth, outer_wall, windows(0, depth), at(-90, width, 0));
    const std::vector<Opening> entrance = {{depth / 2, 1.8, 0, 2.3}};
    add_wall(model_, 0, depth, outer_wall, storey_ == 0 ? entrance : windows(3, depth - 3), at(90, 0, depth));
  }

  /// Two flights and a half landing, up from this storey.
  void add_stairs() {
    const double second = flight_width + partition;
    const double below = storey_ == 0 ? 0 : -slab;
    begin_object(model_, "Stair wall, " + floor_name_);
    add_box(model_, {0, 0, well_width}, {well_length, on_top() ? 1 : wall_height, well_width + partition},
            level_);
    if (options_.storeys == 1) return;
    add_box(model_, {landing_depth, below, flight_width}, {well_length, on_top() ? 1 : wall_height, second},
            level_);
    if (on_top()) return add_box(model_, {well_length, 0, 0}, {well_length + 0.05, 1, second}, level_);
    begin_object(model_, "Stairs, " + floor_name_);
    const double half = storey_height / 2;
    add_box(model_, {0, half - slab, 0}, {landing_depth, half, well_width}, level_);
    for (int i = 1; i < risers_in_flight; ++i) {
      const double top = i * rise;
      add_box(model_, {well_length - i * run, std::max(top - 0.3, below), 0},
              {well_length - (i - 1) * run, top, flight_width}, level_);
      add_box(model_, {landing_depth + (i - 1) * run, half + top - 0.3, second},
              {landing_depth + i * run, half + top, well_width}, level_);
    }
  }

  void add_lift_shaft() {
    begin_object(model_, "Lift shaft, " + floor_name_);
    add_wall(model_, 0, lift_side + partition, partition, {}, at(0, 0, options_.depth - lift_side));
    add_wall(model_, 0, lift_side, partition, {{lift_side / 2, 1.1}},
             at(-90, lift_side, options_.depth - lift_side));
  }

  /// Long bands are cut into blocks by passages, which join the corridors.
  void add_bands() {
    const int bands = std::max(1, static_cast<int>(options_.depth / 15));
    const int blocks = bands == 1 ? 1 : 1 + static_cast<int>((options_.width - hall_width) / 30);
    const double band_depth = options_.depth / bands;
    const double pitch = (options_.width - hall_width + corridor_width) / blocks;
    for (int band = 0; band < bands; ++band) {
      for (int block = 0; block < blocks; ++block) {
        for (const double side : {-1.0, 1.0}) {
          const double from = hall_width + block * pitch;
          const bool last = band + 1 == bands && block + 1 == blocks && side > 0;
          add_row({.from = from,
                   .to = from + pitch - corridor_width,
                   .front = (band + 0.5) * band_depth + side * (corridor_width / 2 + partition),
                   .depth = (band_depth - corridor_width) / 2 - 1.5 * partition,
                   .side = side,
                   .ends_with_servers = last && on_top()});
        }
      }
    }
  }

  struct Row {
    double from = 0;  ///< Along X.
    double to = 0;
    double front = 0;  ///< The Z of the inner face of the wall with the doors.
    double depth = 0;
    double side = 0;  ///< Which way the rooms reach along Z.
    bool ends_with_servers = false;
  };

  /// Such as "A1-04".
  std::string next_room_number() {
    std::string number = "A";
    number += std::to_string(storey_);
    number += ++room_count_ < 10 ? "-0" : "-";
    return number + std::to_string(room_count_);
  }

  void add_row(const Row& row) {
    constexpr double least_width = 4;
    for (double x = row.from; x < row.to;) {
      const double draw = random_.between(0, 1);
      RoomKind kind = draw < 0.65 ? RoomKind::office : draw < 0.88 ? RoomKind::meeting : RoomKind::servers;
      if (only_servers_) kind = RoomKind::servers;
      double end = x + least_width + (kind == RoomKind::servers ? 2 : 0) + 0.1 * random_.below(20);
      if (end > row.to - least_width) {
        end = row.to;
        if (row.ends_with_servers) kind = RoomKind::servers;
      }
      add_room({.kind = kind,
                .number = next_room_number(),
                .width = end - x - partition,
                .depth = row.depth,
                .placement = at(row.side > 0 ? 0 : 180, (x + end) / 2, row.front)});
      x = end;
    }
  }

  /// Each room has its own half of the partitions that it shares.
  void add_room(const Room& room) {
    const double half = room.width / 2;
    const double outer = half + partition / 2;
    const double door = room.kind == RoomKind::servers ? 1.2 : 0.8 + 0.1 * random_.below(3);
    begin_object(model_, "Wall " + room.number);
    const double middle = random_.between(0.9 - half, half - 0.9);
    add_wall(model_, -outer, outer, partition, {{middle, door}}, room.placement);
    model_.site.doors.push_back({"door-" + room.number,
                                 "Door " + room.number,
                                 room.placement(Point{middle, 0, -partition / 2}),
                                 {1, 0, 0},
                                 door,
                                 door_height});
    for (const double side : {-1.0, 1.0})
      add_box(model_, {side * half, 0, 0}, {side * outer, wall_height, room.depth + partition / 2},
              room.placement);
    const double back = room.placement(Point{0, 0, room.depth}).z;
    if (back > partition && back < options_.depth - partition)
      add_box(model_, {-half, 0, room.depth}, {half, wall_height, room.depth + partition / 2},
              room.placement);
    furnish(model_, room, random_);

    const char* kind = room.kind == RoomKind::office    ? "Office "
                       : room.kind == RoomKind::meeting ? "Meeting room "
                                                        : "Servers ";
    const auto corner = [&](double x, double z) { return room.placement(Point{x, 0, z}); };
    model_.site.places.push_back(
        {.name = kind + room.number,
         .at = corner(0, room.depth / 2),
         .number = room.number,
         .room = {{corner(-half, 0), corner(-half, room.depth), corner(half, room.depth)},
                  {corner(-half, 0), corner(half, room.depth), corner(half, 0)}}});
  }

  BuildingOptions options_;
  bool only_servers_;
  Random random_;
  Model model_;
  int storey_ = 0;
  int room_count_ = 0;
  Placement level_;
  std::string floor_name_;
};

}  // namespace

Model office(const BuildingOptions& options) { return Builder(options, false).build(); }

Model server_rooms(const BuildingOptions& options) { return Builder(options, true).build(); }

Model tower(std::uint64_t seed) { return office({.seed = seed, .storeys = 50, .width = 40, .depth = 32}); }

Model campus(std::uint64_t seed, int buildings, double side) {
  constexpr double least_plot = 100;
  int columns = 1;
  while (columns * columns < buildings) ++columns;
  const int rows = (buildings + columns - 1) / columns;
  if (!(buildings >= 1 && side >= columns * least_plot))
    throw Error("a campus needs at least 1 building, and a plot 100 m wide for each");

  // The ground floors stand a threshold above the ground, low enough for a wheelchair.
  constexpr double ground = -0.01;
  Model model;
  begin_object(model, "Ground");
  add_quad(model, {0, ground, 0}, {0, ground, side}, {side, ground, side}, {side, ground, 0});
  Random random(seed);
  for (int i = 0; i < buildings; ++i) {
    const BuildingOptions options{random.next(), 10, 40.0 + random.below(21),
                                  random.chance(0.5) ? 16.0 : 32.0};
    const int row = i / columns;
    Placement placement{random.between(0, 360)};
    placement.shift = Point{(i % columns + 0.5) * side / columns, 0, (row + 0.5) * side / rows} -
                      placement(Point{options.width / 2, 0, options.depth / 2});
    const Model building = placement(office(options));
    append(model, building, "Building " + std::to_string(i + 1) + " ");
    model.site.floors = building.site.floors;
  }
  return model;
}

}  // namespace voxway::scenes
