// What a live change, a zone, a first reason and a flight cost, and how that grows, on one thread. Changes
// are beside Detour's tile cache. On a mesh, each is timed with 200 different seeded trips in turn. Times are
// of the fastest of 3 passes.
//
//   bench_changes [FILE ...] [saved] [boxes] [zones] [shed]     Default: all.
#include <algorithm>
#include <cmath>
#include <string>

#include "base/random.hpp"
#include "geometry/box.hpp"
#include "harness.hpp"
#include "harness/trips.hpp"
#include "peers/tile_cache.hpp"
#include "scenes/parts.hpp"
#include "voxway/follower.hpp"
#include "voxway/io.hpp"

namespace voxway::bench {
namespace {

constexpr int passes = 3;

class ChangeBench {
 public:
  explicit ChangeBench(MeshTrips job)
      : job_(std::move(job)), model_(read_model(data_path("meshes/" + job_.mesh))), bare_(baked({})) {
    job_.trips = seeded_trips(bare_, job_, 200);
    Random random(1);
    for (const Trip& trip : job_.trips) {
      const Follower walker(bare_.route(trip.from, trip.to, options_));
      spots_.push_back(walker.at(random.between(0, walker.length())).position);
    }
    plain_ = microseconds(spots_.size(), {[&](std::size_t i) { ask(bare_, i); }}, passes)[0];
  }

  void run() {
    TileCache peer(Navmesh::Input(model_), job_.cell, job_.agent);
    move_box("Move a box of 1 m, then query", {1, 1, 1}, peer);
    move_box("Move a box 15 cm high, then query", {1, 0.15, 1}, peer);
    toggle_zones(peer);
    cheap_zone();
    first_reason("The first reason for a way too narrow", [](Agent& agent) { agent.radius *= 1.2; });
    first_reason("The first reason for a step", [](Agent& agent) { agent.step /= 2; });
    fly();
  }

 private:
  [[nodiscard]] World baked(std::vector<Zone> zones) const {
    Model model = model_;
    model.site.zones = std::move(zones);
    return World::bake(std::move(model), {.cell = job_.cell, .agent = job_.agent});
  }
  void ask(const World& world, std::size_t i) const {
    keep(world.route(job_.trips[i].from, job_.trips[i].to, options_));
  }

  void compare(const char* suite, const std::function<void(std::size_t)>& change, Point size,
               const World& world, TileCache& peer) const {
    const auto ours = [&](std::size_t i) {
      change(i);
      ask(world, i);
    };
    const auto theirs = [&](std::size_t i) {
      peer.place(0, spots_[i], size);
      keep(peer.query(job_.trips[i].from, job_.trips[i].to));
    };
    const auto times = microseconds(spots_.size(), {ours, theirs}, passes);
    print(with_times({.suite = suite,
                      .name = job_.mesh,
                      .unit = "µs",
                      .peer_name = "Detour's tile cache",
                      .note = std::to_string(std::lround(mean(times[0]) / mean(plain_))) +
                              " plain queries. Each is at a random spot of the route, on stairs too."},
                     times[0], times[1]));
  }

  void move_box(const char* suite, Point size, TileCache& peer) const {
    World world = bare_;
    const ObstacleId box = world.add({.size = size});
    compare(suite, [&](std::size_t i) { world.move(box, spots_[i]); }, size, world, peer);
  }

  void toggle_zones(TileCache& peer) const {
    std::vector<Zone> zones;
    zones.reserve(spots_.size());
    for (const Point at : spots_)
      zones.push_back({std::to_string(zones.size()), at - Point{1, 0.1, 1}, at + Point{1, 2, 1}});
    World world = baked(zones);
    const auto change = [&](std::size_t i) {
      world.set_closed(zones[(i + zones.size() - 1) % zones.size()].name, false);
      world.set_closed(zones[i].name, true);
    };
    compare("Open one zone of 2 m and close another, then query", change, {2, 2, 2}, world, peer);
  }

  void cheap_zone() const {
    const WorldInfo info = bare_.info(job_.agent);
    const double z = spots_[0].z;
    const World world =
        baked({{"lane", {info.min.x, spots_[0].y - 0.1, z - 1}, {info.max.x, spots_[0].y + 2, z + 1}, 0.3}});
    print(with_times({.suite = "A query when one long zone costs 0.3",
                      .name = job_.mesh,
                      .unit = "µs",
                      .peer_name = "a plain query"},
                     microseconds(spots_.size(), {[&](std::size_t i) { ask(world, i); }}, passes)[0],
                     plain_));
  }

  /// For the agent that `hinder` has changed until a trip is out of its reach.
  void first_reason(const std::string& suite, void (*hinder)(Agent&)) const {
    RouteOptions asked = {.agent = job_.agent};
    const auto is_shut = [&](const Trip& trip) {
      return bare_.route(trip.from, trip.to, {.agent = asked.agent, .why = false}).status ==
             Status::unreachable;
    };
    while (std::none_of(job_.trips.begin(), job_.trips.end(), is_shut)) hinder(asked.agent);
    const Trip trip = *std::find_if(job_.trips.begin(), job_.trips.end(), is_shut);
    const double bake = seconds([&] { keep(baked({})); }, passes);
    for (const bool prepared : {false, true}) {
      const World world = baked({});
      world.prepare({.agent = asked.agent, .why = prepared});
      print({.suite = suite + (prepared ? ", after prepare" : ""),
             .name = job_.mesh,
             .unit = "ms",
             .ours = 1e3 * seconds([&] { keep(world.route(trip.from, trip.to, asked)); }),
             .peer = 1e3 * bake,
             .peer_name = "a bake"});
    }
  }

  void fly() const {
    const RouteOptions drone = {.agent = {.radius = 0.2}, .fly = true};
    bare_.prepare(drone);
    const auto flight = [&](std::size_t i) {
      keep(bare_.route(job_.trips[i].from + Point{0, 1, 0}, job_.trips[i].to + Point{0, 1, 0}, drone));
    };
    print(with_times({.suite = "A flight", .name = job_.mesh, .unit = "µs"},
                     microseconds(spots_.size(), {flight}, 1)[0]));
  }

  MeshTrips job_;
  RouteOptions options_ = {.agent = job_.agent, .why = false};
  Model model_;
  World bare_;
  std::vector<Point> spots_;
  std::vector<double> plain_;
};

void saved_size(const std::string& folder, const MeshTrips& job) {
  const Model model = read_model(data_path(folder + '/' + job.mesh));
  const World world = World::bake(model, {.cell = job.cell, .agent = job.agent});
  const double peer = double(Navmesh(Navmesh::Input(model), job.cell, job.agent).bytes()) / 1e3;
  for (const bool is_runtime : {true, false}) {
    const std::vector<std::byte> bytes = (is_runtime ? world.runtime() : world.compact()).to_bytes();
    const double opening =
        seconds([&] { World::from_bytes(bytes).prepare({.agent = job.agent, .why = false}); }, passes);
    print(
        {.suite = is_runtime ? "A saved runtime world" : "A compact saved bake",
         .name = job.mesh,
         .unit = "kB",
         .ours = double(bytes.size()) / 1e3,
         .peer = peer,
         .peer_name = "Detour",
         .note =
             "Opened and prepared in " + std::to_string(std::lround(1e3 * opening)) + " ms." +
             (is_runtime ? "" : " Not compact: " + std::to_string(world.to_bytes().size() / 1000) + " kB.")});
  }
}

Model open_floor(double side) {
  Model model;
  scenes::add_box(model, {0, -0.2, 0}, {side, 0, side});
  return model;
}

/// The floor grows with the number of boxes, of which there are 0.28 to the square metre.
void many_boxes(int count) {
  constexpr Point size = {0.5, 1, 0.5};
  constexpr std::size_t moves = 10;
  const double side = 30 * std::sqrt(count / 250.0);
  const Model model = open_floor(side);
  World world = World::bake(model);
  TileCache peer(Navmesh::Input(model), 0.05, {});
  Random random(1);
  const auto spot = [&] {
    return Point{random.between(1.5, side - 1.5), 0, random.between(1.5, side - 1.5)};
  };
  ObstacleId box = {};
  for (int i = 0; i < count; ++i) {
    const Point at = spot();
    box = world.add({.at = at, .size = size});
    peer.place(i, at, size);
  }
  std::vector<Point> spots(moves);
  std::generate(spots.begin(), spots.end(), spot);
  const Trip trip = {{0.5, 0, 0.5}, {side - 0.5, 0, side - 0.5}};
  const auto ours = [&](std::size_t i) {
    world.move(box, spots[i]);
    keep(world.route(trip.from, trip.to));
  };
  const auto theirs = [&](std::size_t i) {
    peer.place(count - 1, spots[i], size);
    keep(peer.query(trip.from, trip.to));
  };
  const auto times = microseconds(moves, {ours, theirs}, passes);
  print(with_times(
      {.suite = "Move one of many boxes of 0.5 m, then query across",
       .name = std::to_string(count) + " on a floor of " + std::to_string(std::lround(side)) + " m",
       .unit = "µs",
       .peer_name = "Detour's tile cache"},
      times[0], times[1]));
}

/// The hall grows with the number of zones, of which there is one to 50 square metres.
void many_zones(int count) {
  const double side = 100 * std::sqrt(count / 200.0);
  Model model = open_floor(side);
  Random random(1);
  for (int i = 0; i < count; ++i) {
    const Point at = {random.between(0, side - 2), -0.1, random.between(0, side - 2)};
    model.site.zones.push_back({std::to_string(i), at, at + Point{2, 2, 2}, random.between(2, 5)});
  }
  const World world = World::bake(model);
  const auto ask = [&](std::size_t i) { keep(world.route({1, 0, 1 + double(i)}, {side - 1, 0, side - 1})); };
  print(
      with_times({.suite = "A query across a hall with dear zones of 2 m",
                  .name = std::to_string(count) + " in a hall of " + std::to_string(std::lround(side)) + " m",
                  .unit = "µs"},
                 microseconds(10, {ask}, passes)[0]));
}

/// A closed shed, 8 m high, whose dividing wall has a hole of 0.3 m.
void shed(double side) {
  Model model = open_floor(side);
  const double middle = side / 2;
  for (const Box& box : std::initializer_list<Box>{{{0, 8, 0}, {side, 8.2, side}},
                                                   {{-0.2, 0, 0}, {0, 8, side}},
                                                   {{side, 0, 0}, {side + 0.2, 8, side}},
                                                   {{0, 0, -0.2}, {side, 8, 0}},
                                                   {{0, 0, side}, {side, 8, side + 0.2}},
                                                   {{middle, 0, 0}, {middle + 0.2, 8, middle}},
                                                   {{middle, 0, middle + 0.3}, {middle + 0.2, 8, side}},
                                                   {{middle, 0, middle}, {middle + 0.2, 4, middle + 0.3}},
                                                   {{middle, 4.3, middle}, {middle + 0.2, 8, middle + 0.3}}})
    scenes::add_box(model, box.min, box.max);
  const World world = World::bake(model);
  const auto ask = [&] {
    if (world.route({2, 2, 2}, {side - 2, 2, side - 2}, {.fly = true, .why = false}).status !=
        Status::unreachable)
      throw Error("the shed has a way through");
  };
  print({.suite = "A flight that is ruled out, in a divided shed",
         .name = std::to_string(std::lround(side)) + " m",
         .unit = "ms",
         .ours = 1e3 * seconds(ask)});
}

void run(const std::vector<std::string>& words) {
  const auto wants = [&](const std::string& word) {
    return words.empty() || std::find(words.begin(), words.end(), word) != words.end();
  };
  set_threads(1);
  for (const MeshTrips& job : read_trips()) {
    const bool is_used =
        job.mesh == "institute.obj" || job.mesh == "digitalhub.obj" || job.mesh == "dungeon.obj";
    if (is_used && wants(job.mesh)) ChangeBench(job).run();
    if (wants("saved")) saved_size("meshes", job);
  }
  for (const char* level : levels) {
    if (wants("saved")) saved_size("levels", {level, level_cell, {}});
  }
  for (const int times : {1, 10, 100}) {
    if (wants("boxes")) many_boxes(25 * times);
  }
  for (const int times : {1, 10, 100}) {
    if (wants("zones")) many_zones(20 * times);
  }
  for (const int times : {1, 10, 100}) {
    if (wants("shed")) shed(20 * std::sqrt(times));
  }
}

}  // namespace
}  // namespace voxway::bench

int main(int argc, char** argv) {
  using namespace voxway::bench;
  return has_data() ? run_benchmark([&] { run({argv + 1, argv + argc}); }) : 0;
}
