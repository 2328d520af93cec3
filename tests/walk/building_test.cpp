// The engine beside the plain reference, on seeded buildings.
#include <numbers>

#include "oracles/expect.hpp"
#include "oracles/reference.hpp"
#include "oracles/seeded_scenes.hpp"

namespace voxway::test {
namespace {

/// Cones and ridges on level ground, with a few pillars among them.
Model downs(Random& random) {
  Model model = height_field(25, 0.5, 0.5, random, [](int, int) { return 0.0; });
  for (int i = 0; i < 6; ++i) {
    const Vec2 from{random.between(2, 10), random.between(2, 10)};
    const Vec2 to = from + Vec2{random.between(-3, 3), random.between(-3, 3)} * (i % 2);
    const double height = random.between(0.6, 1.6);
    for (Point& vertex : model.vertices)
      vertex.y = std::max(vertex.y,
                          height - 0.6 * distance(plan(vertex), nearest_on_segment(plan(vertex), from, to)));
  }
  for (int i = random.below(4); i > 0; --i)
    scenes::add_cylinder(model, {random.between(1, 11), -1, random.between(1, 11)}, 0.3, 6);
  return model;
}

/// The length of a route over ground that has no steps. The reference's own cost is less, as its moves are
/// chords.
double length_on_ground(const World& world, const Route& route, const Agent& agent) {
  constexpr int parts = 8;
  Route ground;
  for (std::size_t i = 1; i < route.points.size(); ++i) {
    for (int k = 0; k <= parts; ++k) {
      const Point near = route.points[i - 1] + (route.points[i] - route.points[i - 1]) * (double(k) / parts);
      ground.points.push_back(world.snap(near, {.agent = agent}).value());
    }
  }
  for (std::size_t i = 1; i < ground.points.size(); ++i)
    ground.length += distance(ground.points[i - 1], ground.points[i]);
  return ground.length;
}

struct Allowance {
  double ratio = 1.02;
  bool terrain = false;
};

/// Every route is safe. Where the reference has one, the engine has one that costs at most `allowed` times as
/// much.
void compare(const Model& model, const Agent& agent, Random& random, Allowance allowed) {
  const World world = World::bake(model, {.agent = agent});
  const Reference reference(model, agent, 0.06);
  const std::vector<Point> points = reference.standing_points();
  EXPECT_TRUE(has_floor_at(model, world, points, agent));
  int compared = 0;
  for (int i = 0; i < 40 && compared < 8; ++i) {
    const Point from = pick(points, random);
    const Point to = pick(points, random);
    const Route route = world.route(from, to, {.agent = agent, .why = false});
    if (route.status == Status::found) {
      ASSERT_TRUE(is_safe(model, route, agent));
      ASSERT_TRUE(world.is_valid(route, {.agent = agent}))
          << failure(model, "not valid").message() << from << ' ' << to;
    }
    const std::optional<Route> plain = reference.route(from, to);
    if (!plain) continue;
    ++compared;
    const double least = allowed.terrain ? length_on_ground(world, *plain, agent) : plain->cost;
    const bool as_short = route.cost <= allowed.ratio * least + 0.02;
    // A cell hides what is smaller than itself, so the reference's route counts only if it is safe.
    if ((route.status == Status::found && as_short) ||
        !SafetyCheck(model, SafetyCheck::Doubt::strict).fault(*plain, agent).empty())
      continue;
    FAIL() << failure(model, "cost " + std::to_string(route.cost) + " for " + std::to_string(least)).message()
           << " --from " << from << " --to " << to << " --radius " << agent.radius << " --height "
           << agent.height << " --step " << agent.step << " --slope " << agent.slope;
  }
  EXPECT_GT(compared, 0);
}

template <class Make>
void compare_seeds(int count, Make make, Allowance allowed = {}) {
  for (int seed = 0; seed < seeds(count); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    const scenes::Placement placed = random_placement(random);
    const Agent agent{random.between(0.05, 0.3), random.between(1.2, 2), random.between(0.19, 0.3),
                      random.between(35, 50)};
    compare(placed(make(random)), agent, random, allowed);
  }
}

TEST(Reference, AgreesInClutteredRooms) {
  compare_seeds(5, [](Random& random) { return scenes::cluttered_room(random.next(), 10, 18); }, {1.005});
}
TEST(Reference, AgreesInOffices) { compare_seeds(2, small_office); }
TEST(Reference, AgreesInJunkyards) { compare_seeds(5, junkyard); }
TEST(Reference, AgreesOnHills) { compare_seeds(3, hills, {.terrain = true}); }
TEST(Reference, AgreesAmongRidges) { compare_seeds(4, downs, {.terrain = true}); }

TEST(Reference, AgreesOnZonesWithinFivePercent) {
  for (int seed = 0; seed < seeds(5); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    Model model = scenes::cluttered_room(random.next(), 10, 5);
    // One zone in each ninth of the room, so that none overlap.
    for (int i = 0; i < 9; ++i) {
      const int row = i / 3;
      const Point low{i % 3 * 3.3 + random.between(0, 1), -0.5, row * 3.3 + random.between(0, 1)};
      const Point high = low + Point{random.between(0.5, 2.3), 1, random.between(0.5, 2.3)};
      const double cost = random.chance(0.3) ? random.between(0.2, 1) : random.between(1, 6);
      model.site.zones.push_back({"Zone " + std::to_string(i), low, high, cost, random.chance(0.15)});
    }
    compare(model, {}, random, {1.05});
  }
}

TEST(Scenes, ReachEveryRoomByStairsAndByLift) {
  for (int seed = 0; seed < seeds(2); ++seed) {
    Random random(seed);
    const scenes::BuildingOptions options{random.next(), 3, 20, 14};
    const Model model =
        random_placement(random)(seed % 2 == 0 ? scenes::office(options) : scenes::server_rooms(options));
    const World world = World::bake(model);
    for (const Place& place : model.site.places) {
      const RouteOptions asked{.agent = random.chance(0.5) ? step_free : Agent{}};
      EXPECT_TRUE(is_safe(model, world.route("Reception", place.name, asked), asked.agent))
          << seed << ' ' << place.name;
    }
  }
}

TEST(Walk, IsSafeWithEveryOption) {
  for (int seed = 0; seed < seeds(3); ++seed) {
    Random random(seed);
    const scenes::Placement placed = random_placement(random);
    const Model model = placed(seed % 3 == 0   ? small_office(random)
                               : seed % 3 == 1 ? junkyard(random)
                                               : hills(random));
    const World world = World::bake(model);
    for (int i = 0; i < 8; ++i) {
      const RouteOptions options{.agent = {.radius = i == 0 ? 0 : random.between(0, 0.45)},
                                 .margin = i % 2 * random.between(0, 0.5),
                                 .closest = true,
                                 .smooth = i % 4 >= 2};
      const auto anywhere = [&] {
        return placed(
            Point{random.between(0, 9), seed % 3 == 0 ? random.below(2) * 3.2 : 0.3, random.between(0, 9)});
      };
      const Point from = anywhere();
      const Route route = world.route(from, anywhere(), options);
      if (route.status == Status::start_blocked) continue;
      EXPECT_TRUE(is_safe(model, route, options.agent,
                          route.status == Status::found ? Status::found : Status::partial))
          << " seed " << seed << " --margin " << options.margin << (options.smooth ? " --smooth" : "");
    }
  }
}

TEST(Smooth, TurnsGentlyAndIsBarelyLonger) {
  for (int seed = 0; seed < seeds(10); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    const scenes::Placement placed = random_placement(random);
    const Model model = placed(scenes::cluttered_room(random.next()));
    const Route route = cross_scene(model, {.smooth = true});
    ASSERT_TRUE(is_safe(model, route));
    EXPECT_LE(route.length, 1.01 * cross_scene(model).length);
    for (std::size_t i = 2; i < route.points.size(); ++i) {
      const Point in = route.points[i - 1] - route.points[i - 2];
      const Point out = route.points[i] - route.points[i - 1];
      EXPECT_GE(dot(in, out) / norm(in) / norm(out), std::cos(15.01 * std::numbers::pi / 180)) << i;
    }
  }
}

TEST(Margin, IsKeptWhereThereIsRoomAndClosesNoDoor) {
  Model model = scenes::open_floor();
  scenes::add_box(model, {3.5, 0, 0}, {4.5, 2, 2.2});
  EXPECT_TRUE(is_safe(model, cross_scene(model, {.margin = 0.3}), {.radius = 0.55}));

  Model door = scenes::doorway(0.8);
  for (Place& end : door.site.places) end.at.z = 1;
  EXPECT_TRUE(is_safe(door, cross_scene(door, {.margin = 0.5}), {.radius = 0.37}));
}

TEST(Nearest, IsTheCheapestOfTheSingleRoutes) {
  for (int seed = 0; seed < seeds(3); ++seed) {
    Random random(seed);
    const World world = World::bake(small_office(random));
    for (int trial = 0; trial < 10; ++trial) {
      const Point from = world.random_point("Reception", random.next()).value();
      std::vector<End> goals = {Point{50, 0, 50}};
      double least = 1e9;
      for (int i = 0; i < 4; ++i) {
        goals.emplace_back(world.random_point(from, random.next()).value());
        const Route single = world.route(from, goals.back());
        ASSERT_EQ(single.status, Status::found);
        least = std::min(least, single.cost);
      }
      const Route route = world.route_to_nearest(from, goals);
      ASSERT_EQ(route.status, Status::found);
      EXPECT_LE(route.cost, least * 1.02) << "seed " << seed << " from " << from;
      EXPECT_LT(distance(route.points.back(), std::get<Point>(goals.at(route.goal).value)), 0.002);
    }
  }
}

/// Dear squares, and a cheap lane.
void add_zones(Model& model, Random& random) {
  for (int i = 0; i < 4; ++i) {
    const Point at = {random.between(0, 10), random.between(-1, 0.5), random.between(0, 10)};
    const Point size = {i == 0 ? 12 : random.between(1, 3), random.between(1, 3), random.between(1, 3)};
    model.site.zones.push_back({std::to_string(i), at, at + size, i == 0 ? 0.4 : random.between(1.5, 4)});
  }
}

/// An office or terrain, and on every other seed with zones.
Model ground_for(int seed, Random& random) {
  Model model = seed / 2 % 2 == 0 ? small_office(random) : terrain(random);
  if (seed % 2 == 1) add_zones(model, random);
  return model;
}

void expect_field_agrees(const World& world, double share, int seed, Random& random) {
  const std::vector<Field::Sample> floor = world.field({}, 0.5).samples;
  if (floor.empty()) return;
  const std::vector<End> goals = {pick(floor, random).at, pick(floor, random).at};
  const Field field = world.field(goals, 0.25);
  for (int i = 0; i < 100; ++i) {
    const Field::Sample& sample = pick(field.samples, random);
    const Route route = world.route_to_nearest(sample.at, goals, {.snap = 0.01, .why = false});
    SCOPED_TRACE(testing::Message() << "seed " << seed << " at " << sample.at);
    ASSERT_EQ(route.status, std::isfinite(sample.cost) ? Status::found : Status::unreachable);
    if (route.status == Status::found) {
      EXPECT_NEAR(sample.cost, route.cost, share * route.cost + 0.1);
    }
    ASSERT_GE(sample.clearance, 0.24);
  }
}

TEST(Field, AgreesWithRoutesAsCloselyAsTheyAreShort) {
  constexpr std::array shares = {0.02, 0.05, 0.1, 0.1};  // An office, with prices, and the same for hills.
  for (int seed = 0; seed < seeds(4); ++seed) {
    Random random(seed);
    const World world = World::bake(ground_for(seed, random));
    expect_field_agrees(world, shares.at(seed % 4), seed, random);
  }
}

TEST(Zone, CostsTheSameWithLandmarksAndWithout) {
  for (int seed = 1; seed < seeds(4); seed += 2) {
    Random random(seed);
    const World prepared = World::bake(ground_for(seed, random));
    const std::vector<Field::Sample> floor = prepared.field({}, 0.5).samples;
    World without = prepared;
    without.add({.at = {500, 0, 500}});
    for (int i = 0; i < 30 && !floor.empty(); ++i) {
      const Point from = pick(floor, random).at;
      const Point to = pick(floor, random).at;
      const double cost = prepared.route(from, to, {.why = false}).cost;
      EXPECT_NEAR(without.route(from, to, {.why = false}).cost, cost, 0.01 * cost)
          << "seed " << seed << " from " << from << " to " << to;
    }
  }
}

/// The cheapest way turns by more than a right angle where two borders meet.
TEST(Zone, IsSkirtedOnTheWayUpstairs) {
  Random random(161);
  const World world = World::bake(ground_for(161, random));
  EXPECT_LT(world.route({1.75, 0, 10.75}, {4.25, 3.2, 6.75}).cost, 22.3);
}

TEST(Zone, ManyOnOneFloorGiveAFieldThatAgreesWithRoutes) {
  for (int seed = 0; seed < seeds(2); ++seed) {
    Random random(seed);
    Model model = scenes::cluttered_room(random.next());
    const auto metres = [&](double low, double high) {
      return seed % 2 == 0 ? random.between(low, high) : std::ceil(random.between(low, high));
    };
    for (int i = 0; i < 16; ++i) {
      const Point at = {metres(-1, 11), -1, metres(-1, 11)};
      model.site.zones.push_back({std::to_string(i), at, at + Point{metres(0.3, 4), 5, metres(0.3, 4)},
                                  random.chance(0.3) ? 0.5 : random.between(1.2, 3)});
    }
    expect_field_agrees(World::bake(model), 0.05, seed, random);
  }
}

TEST(Zone, IsPricedThroughADoorThatFitsExactly) {
  for (const double side : {2.0, 3.0}) {
    Model model = scenes::doorway(0.5);
    model.site.zones = {{"Lane", {0, -1, 0}, {4.03, 1, side}, 0.5}};
    const World world = World::bake(model);
    const Route route = world.route(west, east);
    EXPECT_NEAR(route.cost, 0.5 * 3.03 + 2.97, 0.05);
    for (const Field::Sample& sample : world.field(std::array{End(east)}, 1).samples)
      EXPECT_LT(sample.cost, 9);
  }
}

TEST(Zone, EndsWhereARampLeavesItsTop) {
  // The ramp rises along X. Under 0.5 m it is dear, so a way along its foot goes up, across and down again.
  Model model;
  scenes::add_quad(model, {0, 0, 0}, {0, 0, 20}, {6, 1.5, 20}, {6, 1.5, 0});
  model.site.zones = {{"Water", {-1, -1, -1}, {7, 0.51, 21}, 5}};
  const double slope = std::hypot(1, 0.25);
  EXPECT_NEAR(World::bake(model).route({1, 0.25, 1}, {1, 0.25, 19}).cost, 18 + 2 * slope * std::sqrt(24),
              0.1);
}

TEST(Helpers, AgreeWithTheTriangles) {
  for (int seed = 0; seed < seeds(4); ++seed) {
    Random random(seed);
    const scenes::Placement placed = random_placement(random);
    const Model model = placed(scenes::cluttered_room(random.next()));
    const World world = World::bake(model);
    const SafetyCheck check(model);
    for (std::uint64_t i = 0; i < 20; ++i) {
      const Point a = world.random_point("Start", 2 * i).value();
      const Point b = world.random_point("Start", 2 * i + 1).value();
      EXPECT_EQ(a, world.random_point("Start", 2 * i));
      EXPECT_NE(a, b);
      EXPECT_EQ(world.route("Start", a, {.snap = 0.01}).status, Status::found) << seed << ' ' << a;
      const bool clear = world.is_clear(a, b);
      EXPECT_EQ(check.fault({.points = {a, b}}, {.radius = clear ? 0.25 : 0.29}).empty(), clear)
          << seed << ' ' << a << ' ' << b;
    }
  }
}

}  // namespace
}  // namespace voxway::test
