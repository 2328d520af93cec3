// Queries and their locations, and what an end may be.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <vector>

#include "geometry/vector.hpp"
#include "oracles/expect.hpp"
#include "oracles/seeded_scenes.hpp"
#include "scenes/parts.hpp"
#include "voxway/world.hpp"

namespace voxway::test {
namespace {

using scenes::add_box;
using scenes::add_quad;
using scenes::begin_object;

TEST(Query, AnswersAsTheWorldDoes) {
  for (int seed = 0; seed < seeds(3); ++seed) {
    Random random(seed);
    const World world = World::bake(scenes::cluttered_room(random.next()));
    const RouteOptions options = {.agent = {.radius = random.between(0.1, 0.4)}, .why = false};
    Query query = world.query(options);
    for (int i = 0; i < 50; ++i) {
      const Point to = {random.between(0, 12), 0, random.between(0, 12)};
      const auto feet = query.locate(world.random_point("Start", random.next(), options).value());
      ASSERT_TRUE(feet);
      EXPECT_LT(distance(query.slide(*feet, to).at, world.slide(feet->at, to, options)), 1e-6);
      EXPECT_EQ(query.raycast(*feet, to).has_value(), world.raycast(feet->at, to, options).has_value());
      EXPECT_NEAR(query.route(*feet, to).length, world.route(feet->at, to, options).length, 1e-6);
    }
  }
}

TEST(Query, MeasuresFromTheCentreToAWall) {
  Query query = World::bake(scenes::doorway()).query({.agent = {.radius = 0.3}});
  const Location feet = query.locate(Point{3, 0, 1.2}).value();
  EXPECT_NEAR(query.distance_to_wall(feet, 2), 0.95, 0.01);
  EXPECT_EQ(query.distance_to_wall(feet, 0.5), 0.5);
  EXPECT_FALSE(query.locate(Point{50, 0, 50}));
}

TEST(Query, MovesACoveredLocationOut) {
  World world = World::bake(scenes::open_floor());
  Query query = world.query();
  const Location feet = query.locate(Point{4, 0, 2}).value();
  world.add({.at = {5, 0, 2}, .size = {5, 2.5, 5}});
  EXPECT_LT(distance(query.slide(feet, feet.at).at, {2.25, 0, 2}), 0.02);
}

TEST(Query, NamesEachStretchOfALongWall) {
  Model model;
  add_box(model, {0, -1, 0}, {300, 0, 4});
  for (int i = 0; i < 30; ++i) {
    begin_object(model, i % 2 == 0 ? "Brick" : "Glass");
    add_box(model, {10.0 * i, 0, 3}, {10.0 * i + 10, 3, 4});
  }
  Query query = World::bake(model).query();
  for (int i = 0; i < 1190; ++i) {
    const Point from = {1.1 + i / 4.0, 0, 1};
    EXPECT_EQ(query.raycast(query.locate(from).value(), from + Point{0, 0, 5}).value().object,
              int(from.x / 10) % 2 == 0 ? "Brick" : "Glass");
  }
}

TEST(Ends, AnObjectIsReachedOnItsNearSide) {
  Model model = scenes::open_floor();
  begin_object(model, "Rack 12");
  add_box(model, {5, 0, 1.5}, {5.6, 2, 2.5});
  EXPECT_LT(distance(World::bake(model).route(west, "rack 12").points.back(), {4.75, 0, 2}), 0.3);
}

TEST(Ends, MoveOutOfAPillarButNotOutOfARoom) {
  for (const double side : {0.7, 1.4, 1.6}) {
    Model model = scenes::open_floor();
    add_box(model, {4, 0, 1}, {4 + side, 3, 1 + side});
    EXPECT_EQ(World::bake(model).route(west, {4 + side / 2, 0, 1 + side / 2}).status,
              side < 1.5 ? Status::found : Status::unreachable);
  }
}

TEST(Ends, MoveOutOfAnOpenEndedWallButNotOutOfACorridor) {
  for (const double width : {0.25, 0.7}) {
    Model model;
    add_box(model, {0, -1, 0}, {8, 0, 12});
    for (const double x : {4.0, 4 + width}) add_quad(model, {x, 0, 1}, {x, 0, 11}, {x, 3, 11}, {x, 3, 1});
    const auto end = World::bake(model).snap(Point{4.05, 0, 6}, {.agent = {.radius = 0.4}});
    ASSERT_EQ(end.has_value(), width < 0.3);
    EXPECT_NEAR(end.value_or(Point{3.6, 0, 6}).x, 3.6, 0.01);
  }
}

Model two_banks() {
  Model model;
  add_box(model, {0, -1, 0}, {4, 0, 4});
  add_box(model, {5, -1, 0}, {9, 0, 4});
  return model;
}

TEST(Ends, AStartOnALinkFinishesItsRide) {
  Model model = two_banks();
  model.site.links.push_back({.name = "Gangway", .stops = {west, east}});
  const Route route = World::bake(model).route({4.5, 0, 2}, {8, 0, 2}, {.snap = 0.1});
  ASSERT_EQ(route.links.size(), 1U);
  EXPECT_EQ(route.links[0].index, 0U);
}

TEST(Ends, AStartThatHoversIsNotInMidJump) {
  const Route route = World::bake(two_banks()).route({3.75, 0.05, 1.24}, west, {.agent = {.jump = 1.5}});
  EXPECT_EQ(route.status, Status::found);
  EXPECT_TRUE(route.links.empty());
}

TEST(Leaps, AThinWallIsVaultedUpToTheClimb) {
  for (const double height : {0.5, 1.2}) {
    Model model = scenes::open_floor();
    add_box(model, {4, 0, 0}, {4.15, height, 4});
    const World world = World::bake(model);
    const Route route = world.route(west, east, {.agent = {.drop = 2, .climb = 1, .jump = 2}, .why = false});
    EXPECT_EQ(route.status, height < 1 ? Status::found : Status::unreachable);
    EXPECT_EQ(world.is_valid(route), height < 1);
  }
}

TEST(Validity, IsJudgedForTheRoutesOwnAgent) {
  World world = World::bake(scenes::doorway(1.2));
  const Route route = world.route(west, east, {.agent = {.radius = 0.45}});
  world.add({.at = {4, 0, 2.5}, .size = {0.3, 1, 0.3}});
  EXPECT_FALSE(world.is_valid(route));
  EXPECT_TRUE(world.is_valid(route, {.agent = {.radius = 0.25}}));
}

TEST(Validity, HoldsForEveryFreshRoute) {
  for (int seed = 0; seed < seeds(6); ++seed) {
    Random random(seed);
    const World world = World::bake(seed % 3 == 0   ? small_office(random)
                                    : seed % 3 == 1 ? terrain(random)
                                                    : junkyard(random));
    const std::vector<Field::Sample> floor = world.field({}, 0.5).samples;
    for (int i = 0; i < 100 && !floor.empty(); ++i) {
      const Point from = pick(floor, random).at;
      const Point to = pick(floor, random).at;
      const Route route =
          world.route(from, to, {.agent = {.radius = 0.2}, .smooth = i % 4 == 0, .why = false});
      ASSERT_EQ(world.is_valid(route), route.status == Status::found)
          << "seed " << seed << " from " << from << " to " << to;
    }
  }
}

TEST(Costs, ASlopeIsPricedByItsTangent) {
  const World world = World::bake(scenes::ramp(20));
  const Route plain = world.route("Start", "Goal");
  const double on_ramp = 1 / std::sin(20 * std::numbers::pi / 180);
  EXPECT_NEAR(world.route("Start", "Goal", {.slope_cost = 4}).cost,
              plain.cost + on_ramp * 4 * std::tan(20 * std::numbers::pi / 180), 0.1);
}

TEST(Matrix, HasTheCostsOfRoutesAtAnySize) {
  Random random(3);
  const World world = World::bake(terrain(random));
  const std::vector<Field::Sample> floor = world.field({}, 0.5).samples;
  std::vector<End> goals;
  while (goals.size() < 60) goals.emplace_back(pick(floor, random).at);
  const std::vector<End> starts = {goals[0]};
  const auto costs = world.matrix(starts, goals);
  for (std::size_t i = 0; i < goals.size(); ++i) {
    const Route route = world.route(starts[0], goals[i], {.why = false});
    EXPECT_EQ(costs[0][i], route.status == Status::found ? route.cost : infinity);
  }
}

TEST(Snap, GivesTheSamePlaceHoweverFarItMayLook) {
  const World world = World::bake(scenes::office({.width = 14, .depth = 12}));
  Random random(1);
  int moved = 0;
  for (int i = 0; i < seeds(200); ++i) {
    const Point point = {random.between(0, 14), 0, random.between(0, 12)};
    const auto near = world.snap(point, {.snap = 1});
    if (!near || near->y > 0.01) continue;
    EXPECT_EQ(world.snap(point, {.snap = 30}), near) << point;
    moved += int(distance(*near, point) > 0.01);
  }
  EXPECT_GT(moved, 20);
}

}  // namespace
}  // namespace voxway::test
