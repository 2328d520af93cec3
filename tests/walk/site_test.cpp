// Links, zones, places, live changes, threads and bytes.
#include <limits>
#include <map>

#include "walk/expect.hpp"

namespace voxway::test {
namespace {

using scenes::add_box;
using scenes::Random;

constexpr Point west{1, 0, 2};
constexpr Point east{7, 0, 2};

/// Three floors, 3 m apart, and a lift at (4, y, 2).
Model floors_with_lift(Link lift = {.name = "Lift", .stops = {}, .cost = 8}) {
  Model model;
  for (const double y : {0.0, 3.0, 6.0}) {
    add_box(model, {0, y - 0.2, 0}, {8, y, 4});
    lift.stops.push_back({4, y, 2});
  }
  model.site.links = {lift};
  return model;
}

TEST(Link, RunsBetweenAnyTwoStopsForOneFare) {
  const Model model = floors_with_lift();
  const Route route = World::bake(model).route(west, {7, 6, 2});
  ASSERT_TRUE(is_safe(model, route));
  EXPECT_NEAR(route.length, 6, 0.002);
  EXPECT_NEAR(route.cost, 14, 0.002);
  ASSERT_EQ(route.links.size(), 1U);
  EXPECT_EQ(route.links[0].name, "Lift");
  EXPECT_LT(distance(route.points[route.links[0].index], {4, 0, 2}), 0.002);
  EXPECT_NEAR(World::bake(floors_with_lift({})).route(west, {7, 3, 2}).cost, 9, 0.002);
}

TEST(Link, CanBeOneWayClosedOrStairs) {
  const World one_way = World::bake(
      floors_with_lift({.name = "Up", .kind = LinkKind::escalator, .stops = {}, .one_way = true}));
  EXPECT_EQ(one_way.route(west, {7, 6, 2}).status, Status::found);
  EXPECT_EQ(one_way.route({7, 6, 2}, west).status, Status::unreachable);
  EXPECT_EQ(one_way.route(west, {7, 6, 2}, {.agent = step_free}).status, Status::unreachable);

  World world = World::bake(floors_with_lift());
  const Route before = world.route(west, {7, 3, 2});
  world.set_closed("Lift", true);
  EXPECT_FALSE(world.is_valid(before));
  const Why why = world.route(west, {7, 3, 2}).why.value();
  EXPECT_EQ(why.kind, Why::Kind::closed);
  EXPECT_EQ(why.object, "Lift");
  world.set_closed("Lift", false);
  EXPECT_TRUE(world.is_valid(before));
  EXPECT_THROW(world.set_closed("Lfit", true), Error);
}

TEST(Link, IsTakenOnlyWhenItIsCheaper) {
  for (const double fare : {1.0, 5.0}) {
    Model model = scenes::open_floor();
    model.site.links = {{"Belt", LinkKind::ramp, {{2, 0, 2}, {6, 0, 2}}, fare}};
    EXPECT_NEAR(cross_scene(model).cost, std::min(6.0, 2 + fare), 0.002);
  }
}

TEST(Zone, WeighsTheMetresInItOnItsOwnStorey) {
  Model model = floors_with_lift();
  model.site.zones = {{"Wet", {2, 0, -1}, {3, 1, 5}, 4}, {"Shut", {5, 3, -1}, {6, 4, 5}, 1, true}};
  const World world = World::bake(model);
  EXPECT_NEAR(world.route(west, east).cost, 9, 0.01);
  EXPECT_NEAR(world.route(west, east).length, 6, 0.01);
  EXPECT_NEAR(world.route({1, 6, 2}, {7, 6, 2}).cost, 6, 0.01);
  const Why why = world.route({1, 3, 2}, {7, 3, 2}).why.value();
  EXPECT_EQ(why.kind, Why::Kind::closed);
  EXPECT_EQ(why.object, "Shut");
}

TEST(Closest, StopsAtTheWallOrBesideTheObject) {
  const Model walled = scenes::doorway(0.3);
  const Route route = World::bake(walled).route({1, 0, 3}, {7, 0, 0.8}, {.closest = true});
  ASSERT_TRUE(is_safe(walled, route, {}, Status::partial));
  EXPECT_LT(distance(route.points.back(), {3.7, 0, 0.8}), 0.05);

  Model racked = floors_with_lift();
  add_box(racked, {5, 3, 0.1}, {7.9, 4.5, 3.9});
  const Route beside = World::bake(racked).route(west, {6.6, 3, 2}, {.closest = true});
  ASSERT_TRUE(is_safe(racked, beside, {}, Status::partial));
  EXPECT_LT(distance(beside.points.back(), {4.75, 3, 2}), 0.05);
}

TEST(Place, StandsForTheFloorOfItsRoomThatCanBeReached) {
  Model model = scenes::open_floor();
  for (const double offset : {-0.6, 0.5}) {
    add_box(model, {6 + offset, 0, 1.4}, {6.1 + offset, 1, 2.6});
    add_box(model, {5.4, 0, 2 + offset}, {6.6, 1, 2.1 + offset});
  }
  model.site.places.push_back({"Ringed",
                               {6, 0, 2},
                               "R1",
                               {{{{4, 0, 0}, {8, 0, 0}, {8, 0, 4}}}, {{{4, 0, 0}, {8, 0, 4}, {4, 0, 4}}}}});
  const World world = World::bake(model);
  const Route route = world.route("Start", "R1");
  ASSERT_TRUE(is_safe(model, route));
  EXPECT_NEAR(distance(route.points.back(), {6, 0, 2}), 0.85, 0.05);
  EXPECT_THROW((void)world.route("Start", "Rnged"), Error);
}

TEST(World, RefusesBadInput) {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_THROW(World::bake({}), Error);
  EXPECT_THROW(World::bake(scenes::open_floor(), {.cell = 0}), Error);
  const auto spoiled = [](auto spoil) {
    Model model = floors_with_lift();
    spoil(model);
    return model;
  };
  EXPECT_THROW(World::bake(spoiled([](Model& m) { m.vertices[0].x = nan; })), Error);
  EXPECT_THROW(World::bake(spoiled([](Model& m) { m.triangles[0][0] = 1000; })), Error);
  EXPECT_THROW(World::bake(spoiled([](Model& m) { m.site.links[0].stops[1].x = 40; })), Error);
  EXPECT_THROW(World::bake(spoiled([](Model& m) { m.site.links[0].cost = 0; })), Error);
  World world = World::bake(scenes::open_floor());
  EXPECT_THROW((void)world.route({nan, 0, 0}, east), Error);
  for (const Agent& agent :
       {Agent{.radius = -1}, Agent{.radius = nan}, Agent{.height = 0}, Agent{.step = -1}, Agent{.slope = 90}})
    EXPECT_THROW((void)world.route(west, east, {.agent = agent}), Error);
  EXPECT_THROW(world.add({.size = {1, 0, 1}}), Error);
  EXPECT_THROW(world.remove(ObstacleId{7}), Error);
  EXPECT_EQ(world.route(west, {1e7, 0, 0}).status, Status::goal_blocked);
  EXPECT_EQ(world.route(west, east).status, Status::found);
}

TEST(World, DescribesItsFloor) {
  Model model = floors_with_lift();
  const WorldInfo info = World::bake(model).info();
  EXPECT_NEAR(info.floor_area, 96, 0.1);
  ASSERT_EQ(info.floors.size(), 3U);
  EXPECT_NEAR(info.floors[2].elevation, 6, 0.01);
  EXPECT_EQ(info.triangles, 36U);
}

/// The answers to a fixed set of queries in a small office.
std::vector<std::vector<Point>> answers(const World& world) {
  std::vector<std::vector<Point>> all;
  Random random(9);
  for (int i = 0; i < 24; ++i) {
    const auto anywhere = [&] {
      return Point{random.between(0, 14), random.below(2) * 3.2, random.between(0, 12)};
    };
    const Point from = anywhere();
    const Point to = anywhere();
    all.push_back(world
                      .route(from, to,
                             {.agent = {.radius = random.between(0.1, 0.4), .height = i % 2 == 0 ? 1.8 : 1.2},
                              .why = false})
                      .points);
  }
  return all;
}

Model office_with_zone() {
  Model model = scenes::office({.width = 14, .depth = 12});
  model.site.zones = {{"Wet", {4, -0.5, 3}, {5.5, 0.5, 6}, 3}};
  return model;
}

TEST(LiveChanges, BlockARouteAndFreeItAgain) {
  World world = World::bake(scenes::doorway());
  const World copy = world;
  const Route open = world.route(west, east);
  const ObstacleId crate = world.add({.at = {3.4, 0, 2}, .size = {1, 1.5, 1.4}, .name = "Crate"});
  EXPECT_FALSE(world.is_valid(open));
  EXPECT_TRUE(copy.is_valid(open));
  EXPECT_EQ(world.route(west, east).status, Status::unreachable);
  world.move(crate, {2.3, 0, 2});
  Model with_crate = scenes::doorway();
  add_box(with_crate, {1.8, 0, 1.3}, {2.8, 1.5, 2.7});
  EXPECT_TRUE(is_safe(with_crate, world.route(west, east)));
  world.remove(crate);
  EXPECT_EQ(world.route(west, east).points, open.points);
}

TEST(LiveChanges, GiveTheRoutesOfAFreshBake) {
  for (int seed = 0; seed < seeds(2); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    Model model = office_with_zone();
    World world = World::bake(model);
    std::map<ObstacleId, Obstacle> present;
    const auto anywhere = [&] {
      return Point{random.between(3, 13), random.below(2) * 3.2, random.between(1, 9)};
    };
    for (int change = 0; change < 16; ++change) {
      const int kind = present.empty() ? 0 : random.below(6);
      const auto some = std::next(present.begin(), random.below(static_cast<int>(present.size())));
      if (kind <= 1) {
        const Obstacle box{.at = anywhere(),
                           .size = {random.between(0.2, 2), random.between(0.1, 2), random.between(0.2, 2)},
                           .yaw = random.between(0, 180)};
        present[world.add(box)] = box;
      } else if (kind == 2) {
        world.move(some->first, some->second.at = anywhere());
      } else if (kind == 3) {
        world.remove(some->first);
        present.erase(some);
      } else {
        bool& closed = kind == 4 ? model.site.zones[0].closed : model.site.links[0].closed;
        world.set_closed(kind == 4 ? "Wet" : "Lift A", closed = !closed);
      }
      if (random.chance(0.5))
        (void)world.route("Reception", "Server room", {.agent = {.height = change % 2 == 0 ? 1.8 : 1.2}});
    }
    World replayed = World::bake(model);
    for (const auto& [id, box] : present) {
      replayed.add(box);
      add_box(model, {-box.size.x / 2, 0, -box.size.z / 2}, {box.size.x / 2, box.size.y, box.size.z / 2},
              {box.yaw, box.at});
    }
    const auto live = answers(world);
    EXPECT_EQ(live, answers(replayed));
    // As part of the model, a box is split into other triangles, so its routes agree only closely.
    const auto fresh = answers(World::bake(model));
    for (std::size_t i = 0; i < live.size(); ++i)
      EXPECT_NEAR(plan_length({.points = live[i]}), plan_length({.points = fresh[i]}),
                  0.02 * plan_length({.points = fresh[i]}))
          << i;
  }
}

TEST(LiveChanges, KeepARouteOffACylinder) {
  World world = World::bake(scenes::open_floor());
  world.add({.shape = Obstacle::Shape::cylinder, .at = {4, 0, 2.1}, .size = {2, 1, 2}});
  const Route route = world.route(west, east);
  ASSERT_EQ(route.status, Status::found);
  double least = 9;
  for (std::size_t i = 1; i < route.points.size(); ++i)
    least = std::min(
        least, distance({4, 0, 2.1}, nearest_on_segment({4, 0, 2.1}, route.points[i - 1], route.points[i])));
  EXPECT_NEAR(least, 1.26, 0.02);
}

TEST(LiveChanges, SetCellsOfAVoxelWorld) {
  Model model{.voxels = Voxels{BitGrid({12, 5, 5})}};
  for (int x = 0; x < 12; ++x)
    for (int z = 0; z < 5; ++z) model.voxels->solid.set({x, 0, z}, true);
  World world = World::bake(model);
  Random random(1);
  for (int i = 0; i < 30; ++i) {
    const Cell cell{2 + random.below(8), random.below(3), random.below(5)};
    const bool solid = random.chance(0.6);
    world.set_cell(cell, solid);
    model.voxels->solid.set(cell, solid);
    const RouteOptions options{.agent = {.step = i % 2 == 0 ? 0.25 : 1}, .why = false};
    const Route live = world.route({0.5, 1, 0.5}, {11.5, 1, 4.5}, options);
    ASSERT_EQ(live.points, World::bake(model).route({0.5, 1, 0.5}, {11.5, 1, 4.5}, options).points) << i;
    ASSERT_TRUE(i > 2 || live.status == Status::found);
  }
}

TEST(World, GivesTheSameOnAnyNumberOfThreads) {
  set_threads(1);
  const World alone = World::bake(office_with_zone());
  const auto expected = answers(alone);
  set_threads(4);
  const World together = World::bake(office_with_zone());
  EXPECT_EQ(answers(together), expected);
  EXPECT_TRUE(together.to_bytes() == alone.to_bytes());
  set_threads(0);
}

TEST(Bytes, GiveBackTheSameWorld) {
  World world = World::bake(office_with_zone());
  world.add({.at = {7, 0, 6}});
  world.set_closed("Wet", true);
  const World loaded = World::from_bytes(world.to_bytes());
  EXPECT_EQ(answers(loaded), answers(world));
  EXPECT_EQ(loaded.route("Reception", "Server room").points, world.route("Reception", "Server room").points);
}

TEST(Bytes, AreRefusedWhenDamaged) {
  const std::vector<std::byte> bytes = World::bake(scenes::stairs()).to_bytes();
  Random random(1);
  for (int i = 0; i < 50; ++i) {
    const auto at = static_cast<std::size_t>(random.below(static_cast<int>(bytes.size())));
    EXPECT_THROW(World::from_bytes({bytes.data(), at}), Error) << at;
    std::vector<std::byte> changed = bytes;
    changed[at] ^= std::byte{0x10};
    EXPECT_THROW(World::from_bytes(changed), Error) << at;
  }
}

TEST(World, FliesAroundLiveObstaclesFarFromTheOrigin) {
  const scenes::Placement placed{30, {690'000, 520, -5'400'000}};
  World world = World::bake(placed(scenes::open_floor()));
  const Point from = placed(Point{1, 1, 2});
  const Point to = placed(Point{7, 1, 2});
  const Route straight = world.route(from, to, {.fly = true});
  EXPECT_NEAR(straight.length, 6, 1e-6);
  world.add({.at = placed(Point{4, 0, 2}), .size = {1, 2, 4}, .yaw = 30});
  EXPECT_FALSE(world.is_valid(straight, {.fly = true}));
  const Route over = world.route(from, to, {.fly = true});
  EXPECT_NEAR(over.length, 6.6, 0.05);
  EXPECT_TRUE(world.is_valid(over, {.fly = true}));
  EXPECT_LT(distance(over.points.back(), to), 1e-6);
}

}  // namespace
}  // namespace voxway::test
