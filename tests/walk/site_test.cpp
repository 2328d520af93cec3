// Links, zones, places and bad input.
#include <limits>

#include "oracles/expect.hpp"

namespace voxway::test {
namespace {

using scenes::add_box;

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
  EXPECT_THROW(World::bake(spoiled([](Model& m) { m.vertices.push_back({nan, 0, 0}); })), Error);
  EXPECT_THROW(World::bake(spoiled([](Model& m) { m.objects.push_back({"Late", 1000}); })), Error);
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

}  // namespace
}  // namespace voxway::test
