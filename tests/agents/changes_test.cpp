// Carving against a fresh bake, zones and priced obstacles, runtime worlds, and parts.
#include "oracles/expect.hpp"
#include "oracles/seeded_scenes.hpp"
#include "support/errors.hpp"
#include "voxway/crowd.hpp"

namespace voxway::test {
namespace {

Model ground(double width, double depth) {
  Model model;
  scenes::add_box(model, {0, -0.2, 0}, {width, 0, depth});
  return model;
}

void expect_same_routes(const World& world, const World& twin, Random& random, double share) {
  const std::vector<Field::Sample> floor = twin.field({}, 0.5).samples;
  for (int i = 0; i < 40; ++i) {
    const Field::Sample from = pick(floor, random);
    const Field::Sample to = pick(floor, random);
    if (std::min(from.clearance, to.clearance) < 0.27) continue;
    const Route expected = twin.route(from.at, to.at, {.why = false});
    const Route route = world.route(from.at, to.at, {.why = false});
    if (expected.status != Status::found || expected.points.front() != from.at ||
        expected.points.back() != to.at)
      continue;
    ASSERT_EQ(route.status, Status::found) << from.at << ' ' << to.at;
    EXPECT_NEAR(route.cost, expected.cost, share * expected.cost + 0.02) << from.at << ' ' << to.at;
    EXPECT_TRUE(twin.is_valid(route)) << from.at << ' ' << to.at;
  }
}

TEST(Carving, GivesTheFloorOfAFreshBakeHoweverCratesHaveMoved) {
  for (int seed = 0; seed < seeds(4); ++seed) {
    Random random(seed);
    const Model model = ground(24, 24);
    World world = seed % 4 < 2 ? World::bake(model) : World::bake(model).runtime();
    // On a lattice, crates touch and leave gaps of exactly the agent's width.
    const bool aligned = seed % 2 == 0;
    std::vector<scenes::Placement> places(60);
    std::vector<ObstacleId> crates;
    while (crates.size() < places.size())
      crates.push_back(world.add({.at = {12, 0, 12}, .size = {0.5, 1, 0.5}}));
    for (int move = 0; move < 300; ++move) {
      const int crate = move < 60 ? move : random.below(60);
      const auto at = [&] { return aligned ? 0.5 * random.below(49) : random.between(0, 24); };
      places[crate] = {aligned ? 0 : random.between(0, 90), {at(), 0, at()}};
      world.move(crates[crate], places[crate].shift, places[crate].degrees);
      if (move % 3 == 0) (void)world.snap({12, 0, 12});
    }
    Model settled = model;
    for (const scenes::Placement& place : places)
      scenes::add_box(settled, {-0.25, 0, -0.25}, {0.25, 1, 0.25}, place);
    expect_same_routes(world, World::bake(settled), random, 0.02);
  }
}

TEST(Carving, GivesTheSameRoutesForManyCratesAtOnceAsForOneAfterAnother) {
  Random random(1);
  World at_once = World::bake(ground(60, 60));
  World in_turn = World::bake(ground(60, 60));
  for (int i = 0; i < 500; ++i) {
    const Obstacle crate = {.at = {random.between(0, 60), 0, random.between(0, 60)}, .size = {0.5, 1, 0.5}};
    at_once.add(crate);
    in_turn.add(crate);
    if (i % 25 == 0) (void)in_turn.snap({30, 0, 30});
  }
  expect_same_routes(at_once, in_turn, random, 0);
}

TEST(Carving, LeavesACopyAndAQueryThatHasNotLookedAsTheyWere) {
  World world = World::bake(ground(12, 8));
  const ObstacleId wall = world.add({.at = {6, 0, 4}, .size = {0.2, 1, 9}});
  const World before = world;
  Query query = world.query();
  EXPECT_EQ(query.route({1, 0, 4}, {11, 0, 4}).status, Status::unreachable);
  world.move(wall, {6, 0, 20});
  EXPECT_EQ(world.route({1, 0, 4}, {11, 0, 4}).status, Status::found);
  EXPECT_EQ(before.route({1, 0, 4}, {11, 0, 4}).status, Status::unreachable);
  EXPECT_EQ(query.route({1, 0, 4}, {11, 0, 4}).status, Status::found);
}

TEST(Carving, KeepsClearOfACrateFromALowPlatformBesideIt) {
  Model model = ground(8, 8);
  scenes::add_box(model, {1, 0, 1}, {4, 0.2, 7});
  for (World world : {World::bake(model), World::bake(model).runtime()}) {
    world.add({.at = {4.3, 0, 4}, .size = {0.3, 0.4, 1}});
    EXPECT_NEAR(world.snap({3.98, 0.2, 4}).value().x, 3.9, 0.01);
  }
}

TEST(Carving, LeadsRoundACrateThroughADeadEnd) {
  // The crate fills the corridor, so the only way is through the mouth of the niche beside it.
  Model model = ground(12, 1.2);
  scenes::add_box(model, {4.5, -0.2, 1.2}, {7.5, 0, 3});
  World world = World::bake(model);
  world.add({.at = {6, 0, 0.8}, .size = {0.6, 1, 1.6}, .name = "Crate"});
  const Route route = world.route({1, 0, 0.6}, {11, 0, 0.6});
  EXPECT_EQ(route.status, Status::found);
  EXPECT_NEAR(*route.narrowest, 1.2, 0.03);
  EXPECT_EQ(world.raycast({1, 0, 0.6}, {11, 0, 0.6})->object, "Crate");
}

TEST(Carving, AnEndInACrateAndAtAWallSnapsAsInAFreshBake) {
  for (int seed = 0; seed < seeds(12); ++seed) {
    Random random(seed);
    const Point at = {random.between(3.5, 4.5), 0, random.between(1.6, 2.4)};
    const Point end = {4 + (random.chance(0.5) ? 0.07 : -0.07), 0, at.z + (at.z < 2 ? -0.5 : 0.5)};
    Model model = scenes::doorway();
    World live = World::bake(model);
    live.add({.at = at, .size = {1.2, 1.1, 1.2}});
    scenes::add_box(model, at - Point{0.6, 0, 0.6}, at + Point{0.6, 1.1, 0.6});
    const auto expected = World::bake(model).snap(end);
    ASSERT_TRUE(expected) << seed;
    EXPECT_LT(distance(live.snap(end).value(), *expected), 0.05) << seed;
  }
}

TEST(Carving, NarrowsARoute) {
  World world = World::bake(ground(12, 3));
  world.add({.at = {6, 0, 1.1}, .size = {1, 1, 2.2}});
  EXPECT_NEAR(*world.route({1, 0, 1}, {11, 0, 1}).narrowest, 0.8, 0.001);
}

TEST(Carving, GivesTheWidthsOfAFreshBake) {
  int compared = 0;
  for (int seed = 0; seed < seeds(4); ++seed) {
    Random random(seed);
    Model model = ground(16, 12);
    World world = World::bake(model);
    for (int i = 0; i < (seed % 2 == 0 ? 30 : 12); ++i) {
      const scenes::Placement place = {seed % 4 < 2 ? random.between(0, 90) : 0,
                                       {random.between(2, 14), 0, random.between(0, 12)}};
      world.add({.at = place.shift, .size = {0.4, 1, 0.4}, .yaw = place.degrees});
      scenes::add_box(model, {-0.2, 0, -0.2}, {0.2, 1, 0.2}, place);
    }
    const World fresh = World::bake(model);
    for (int i = 0; i < 20; ++i) {
      const Point from = {1, 0, random.between(1, 11)};
      const Point to = {15, 0, random.between(1, 11)};
      const Route route = world.route(from, to);
      const Route expected = fresh.route(from, to);
      // It may take another way. A wide line through an end may leave a rounded corner at another angle.
      const auto is_on_route = [&](Point at) {
        return std::ranges::adjacent_find(route.points, [&](Point a, Point b) {
                 return distance(at, nearest_on_segment(at, a, b)) < 0.02;
               }) != route.points.end();
      };
      if (!std::ranges::all_of(expected.points, is_on_route) || *expected.narrowest > 1.5) continue;
      EXPECT_NEAR(*route.narrowest, *expected.narrowest, 0.025) << seed << ' ' << from << ' ' << to;
      ++compared;
    }
  }
  EXPECT_GT(compared, 20);
}

TEST(Zones, ComeAndGoAndAreSaved) {
  for (World world : {World::bake(ground(12, 8)), World::bake(ground(12, 8)).runtime()}) {
    const auto cost = [&](const World& in) { return in.route({1, 0, 4}, {11, 0, 4}).cost; };
    world.add_zone({"Fire", {5, -1, -1}, {7, 2, 9}, 4});
    EXPECT_NEAR(cost(world), 16, 0.01);
    World opened = World::from_bytes(world.to_bytes());
    EXPECT_NEAR(cost(opened), 16, 0.01);
    opened.remove_zone("Fire");
    EXPECT_NEAR(cost(opened), 10, 0.01);
    Query query = world.query({.avoid = {"Fire"}});
    EXPECT_EQ(query.route({1, 0, 4}, {11, 0, 4}).status, Status::unreachable);
    world.remove_zone("Fire");
    EXPECT_NEAR(query.route({1, 0, 4}, {11, 0, 4}).cost, 10, 0.01);
    EXPECT_NE(message_of([&] { (void)world.query({.avoid = {"Fire"}}); }), "no error");
    world.add({.at = {6, 0, 4}, .size = {2, 0.02, 8}, .name = "Oil"});
    EXPECT_NEAR(world.route({1, 0, 4}, {11, 0, 4}, {.cost = {{"Oil", 3}}}).cost, 14, 0.1);
    EXPECT_EQ(world.route({1, 0, 4}, {11, 0, 4}, {.avoid = {"Oil"}}).status, Status::unreachable);
  }
}

TEST(Runtime, GivesTheRoutesOfTheFullWorld) {
  for (int seed = 0; seed < seeds(4); ++seed) {
    Random random(seed);
    const Model model = std::array{small_office, terrain, junkyard, asset_kit}[seed % 4](random);
    const World full = World::bake(seed / 2 % 2 == 0 ? model : random_placement(random)(model));
    expect_same_routes(World::from_runtime_bytes(full.runtime().to_bytes()), full, random, 0.1);
  }
}

TEST(Runtime, HasOneAgent) {
  const World world = World::bake(ground(12, 8)).runtime(Agent{.radius = 0.4});
  EXPECT_EQ(world.route({1, 0, 1}, {9, 0, 4}).agent.radius, 0.4);
  EXPECT_NEAR(world.snap({0, 0, 4})->x, 0.4, 0.001);
  EXPECT_NE(message_of([&] {
              (void)world.route({1, 0, 1}, {9, 0, 4}, {.agent = {.radius = 0.3}});
            }).find("radius is 0.40"),
            std::string::npos);
  EXPECT_NE(message_of([&] { (void)world.route({1, 0, 1}, {9, 0, 4}, {.fly = true}); }).find("flight"),
            std::string::npos);
  EXPECT_NE(message_of([&] { world.require({}); }), "no error");
  Crowd crowd(world);
  crowd.add({1, 0, 1}, std::array{End(9, 0, 4)});
  crowd.update(20);
  EXPECT_TRUE(crowd.people()[0].arrived);
}

TEST(Parts, AreOneFloorWhereverTheirBoundsMeet) {
  for (int seed = 0; seed < seeds(3); ++seed) {
    Random random(seed);
    const Model model = std::array{small_office, terrain, junkyard}[seed % 3](random);
    const World whole = World::bake(model);
    const WorldInfo info = whole.info();
    const Point middle = (info.min + info.max) * 0.5;
    const std::array xs = {info.min.x - 1, std::round(middle.x), info.max.x + 1};
    const std::array zs = {info.min.z - 1, middle.z + 0.1, info.max.z + 1};
    const auto part = [&](int x, int z) {
      return World::bake(model, {.bounds = {{xs[x], zs[z], xs[x + 1], zs[z + 1]}}}).runtime();
    };
    World world = part(0, 0);
    const std::array others = {part(1, 0), part(0, 1), part(1, 1)};
    const double alone = world.info().floor_area;
    for (int round = 0; round < 2; ++round) {
      std::vector<PartId> ids;
      ids.reserve(others.size());
      for (const World& other : others) ids.push_back(world.join(other));
      expect_same_routes(round == 0 ? world : World::from_bytes(world.to_bytes()), whole, random, 0.1);
      EXPECT_NE(message_of([&] { world.join(others[0]); }).find("overlaps"), std::string::npos);
      for (const PartId id : ids) world.remove_part(id);
      EXPECT_NEAR(world.info().floor_area, alone, 0.01);
    }
  }
}

TEST(Parts, MeetAlongADoorsJambs) {
  const Model model = scenes::doorway(1);
  for (const double x : {3.95, 4.05}) {
    World world = World::bake(model, {.bounds = {{-1, -1, x, 5}}}).runtime();
    world.join(World::bake(model, {.bounds = {{x, -1, 9, 5}}}).runtime());
    EXPECT_NEAR(world.route(west, east).length, 6, 0.001) << x;
  }
}

TEST(Parts, KeepTheirOwnCoordinates) {
  const auto part = [](double x) {
    Model model;
    scenes::add_box(model, {x - 2, 2.8, -2}, {x + 12, 3, 12});
    return World::bake(model, {.bounds = {{x, 0, x + 10, 10}}});
  };
  EXPECT_NEAR(World::from_bytes(part(0).to_bytes()).snap({10.5, 3, 5})->x, 10, 0.001);
  World world = part(0).runtime();
  world.join(part(10).runtime());
  EXPECT_NEAR(world.route({1, 3, 5}, {19, 3, 5}).length, 18, 0.001);
}

}  // namespace
}  // namespace voxway::test
