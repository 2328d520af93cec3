// What is measured along a route: its length in space, its least width and its heights.
#include "oracles/expect.hpp"

namespace voxway::test {
namespace {

using scenes::add_box;
using scenes::add_quad;
using scenes::Placement;

Placement placement_of(int seed, Random& random) {
  return seed == 0 ? Placement{} : random_placement(random);
}

/// A flight along X, 1.2 m wide, from the ground at `foot` up to 3 m.
void add_flight(Model& model, Point foot, int count, double run) {
  for (int i = 0; i < count; ++i)
    add_box(model, foot + Point{i * run, 0, 0}, foot + Point{(i + 1) * run, 3.0 * (i + 1) / count, 1.2});
}

/// The ground, and a deck 3 m up from x = 12.
Model ground_and_deck() {
  Model model;
  add_box(model, {0, -0.2, -6}, {16, 0, 6});
  add_box(model, {12, 0, -6}, {16, 3, 6});
  return model;
}

TEST(Shortest, TakesTheBetterOfTwoFlights) {
  for (int seed = 0; seed < seeds(3); ++seed) {
    Random random(seed);
    const Placement placed = placement_of(seed, random);
    std::array models = {ground_and_deck(), ground_and_deck(), ground_and_deck()};
    for (const int i : {0, 2}) add_flight(models[i], {12 - 13 * 0.2, 0, -1.4}, 13, 0.2);
    for (const int i : {1, 2}) add_flight(models[i], {12 - 20 * 0.45, 0, 0.2}, 20, 0.45);
    // Where one flight is left out, a block keeps the ways round it the same.
    add_box(models[0], {3, 0, 0.2}, {12, 6, 1.4});
    add_box(models[1], {9.4, 0, -1.4}, {12, 6, -0.2});
    const std::array worlds = {World::bake(placed(models[0])), World::bake(placed(models[1])),
                               World::bake(placed(models[2]))};
    for (int i = 0; i < 50; ++i) {
      const Point from = placed(Point{random.between(0.5, 2.5), 0, random.between(-4, 4)});
      const Point to = placed(Point{random.between(12.5, 15), 3, random.between(-4, 4)});
      const Route route = worlds[2].route(from, to);
      ASSERT_EQ(route.status, Status::found);
      EXPECT_LE(route.length,
                1.02 * std::min(worlds[0].route(from, to).length, worlds[1].route(from, to).length))
          << seed << ' ' << from << ' ' << to;
    }
  }
}

TEST(Shortest, WeighsStairsAgainstALiftOfNearlyTheSameCost) {
  Model model = ground_and_deck();
  add_flight(model, {12 - 15 * 0.25, 0, -0.6}, 15, 0.25);
  const Point from{6, 0, 0};
  const Point to{14, 3, 0};
  const double on_foot = World::bake(model).route(from, to).cost;
  for (const double share : {0.92, 0.97, 1.03}) {
    model.site.links = {{.name = "Lift", .stops = {{6, 0, 1}, {14, 3, 1}}, .cost = share * on_foot - 2}};
    const Route route = World::bake(model).route(from, to);
    EXPECT_NEAR(route.cost, std::min(share, 1.0) * on_foot, 0.01) << share;
    EXPECT_EQ(route.links.size(), share < 1 ? 1U : 0U);
  }
}

TEST(Shortest, GoesRoundABridgeOfStairsWhateverIsCached) {
  Model model;
  add_box(model, {0, -0.2, -6}, {16, 0, 6});
  add_flight(model, {4, 0, -0.6}, 15, 0.25);
  add_flight(model, {11.5, 0, -0.6}, 15, -0.25);
  const World prepared = World::bake(model);
  const RouteOptions options = {.agent = {.radius = 0.3}};
  prepared.prepare(options);
  const Route route = World::bake(model).route(Point{3, 0, 0}, Point{13, 0, 0}, options);
  EXPECT_TRUE(is_safe(model, route, options.agent));
  EXPECT_NEAR(route.length, plan_length(route), 0.2);
  EXPECT_EQ(route.points, prepared.route(Point{3, 0, 0}, Point{13, 0, 0}, options).points);
}

TEST(Heights, StayLevelAlongARiser) {
  for (int seed = 0; seed < seeds(6); ++seed) {
    Random random(seed);
    const Placement placed = placement_of(seed, random);
    Model model;
    add_box(model, {0, -0.2, 0}, {6, 0, 6});
    add_box(model, {2, 0, 2}, {3, 0.2, 3});
    const World world = World::bake(placed(model));
    for (const double side : {2.0, 3.0}) {
      for (const double way : {-1.0, 1.0}) {
        const Route route =
            world.route(placed(Point{2.5 - way * 0.7, 0, side}), placed(Point{2.5 + way * 0.7, 0, side}));
        EXPECT_NEAR(route.length, 1.4, 1e-3) << seed << ' ' << side << ' ' << way;
      }
    }
  }
}

TEST(Heights, TakeAWholeStrideOverUnevenGround) {
  Model model;
  for (int i = 0; i < 40; ++i) {
    const double near = i % 2 * 0.002;
    const double far = 0.002 - near;
    add_quad(model, {0.1 * i, near, 0}, {0.1 * i, near, 2}, {0.1 * (i + 1), far, 2}, {0.1 * (i + 1), far, 0});
  }
  add_box(model, {1.51, -0.1, 0}, {2.49, 0.2, 2});
  const Route route = World::bake(model).route(Point{0.5, 0, 1}, Point{3.5, 0, 1});
  EXPECT_NEAR(route.length, 2.2 + 2 * std::hypot(0.4, 0.2), 0.01);
}

TEST(Heights, StayNearTheFloorOfAHollowBesideAStep) {
  const Agent agent = {.step = 0.1, .slope = 50};
  for (int seed = 0; seed < seeds(6); ++seed) {
    Random random(seed);
    const Placement placed = placement_of(seed, random);
    Model model;
    add_box(model, {0, -0.3, 0}, {1.8, 0, 2});
    add_quad(model, {1.8, 0, 0}, {1.8, 0, 2}, {2, -0.2, 2}, {2, -0.2, 0});
    add_quad(model, {2, -0.2, 0}, {2, -0.2, 2}, {2.2, 0, 2}, {2.2, 0, 0});
    add_box(model, {2.2, -0.3, 0}, {4, 0.02, 2});
    const World world = World::bake(placed(model), {.agent = agent});
    const Point low = placed(Point{1, 0, 1});
    const Point high = placed(Point{3, 0.02, 1});
    for (const auto& [from, to] : {std::pair(low, high), std::pair(high, low)}) {
      const Route route = world.route(from, to, {.agent = agent});
      ASSERT_EQ(route.status, Status::found);
      EXPECT_NEAR(std::ranges::min(route.points, {}, &Point::y).y - low.y, -0.18, 0.005) << seed;
    }
  }
}

using Wall = std::array<Vec2, 2>;

/// How far a ray goes before it meets a wall.
double ray_length(const std::vector<Wall>& walls, Vec2 from, Vec2 way) {
  double least = infinity;
  for (const auto& [a, b] : walls) {
    const double along = cross(a - from, b - a) / cross(way, b - a);
    const double share = cross(a - from, way) / cross(way, b - a);
    if (along > 0 && share >= 0 && share <= 1) least = std::min(least, along);
  }
  return least;
}

/// The shortest line through a point that runs from wall to wall, and leaves one of them square.
double plain_width(const std::vector<Wall>& walls, Vec2 at) {
  double least = infinity;
  for (const Wall& wall : walls) {
    const Vec2 foot = nearest_on_segment(at, wall[0], wall[1]);
    const double behind = distance(foot, at);
    const auto leads_nearer = [&](const Wall& other) {
      return distance(foot, nearest_on_segment(foot, other[0], other[1])) < 1e-9 &&
             distance(at, nearest_on_segment(at, other[0], other[1])) < behind - 1e-9;
    };
    const Vec2 way = (at - foot) * (1 / behind);
    if (behind < least && std::none_of(walls.begin(), walls.end(), leads_nearer) &&
        ray_length(walls, at, way * -1) > behind - 1e-6)
      least = std::min(least, behind + ray_length(walls, at, way));
  }
  return least;
}

TEST(Narrowest, IsTheLeastWidthAtAnyPointOfTheRoute) {
  for (int seed = 0; seed < seeds(6); ++seed) {
    Random random(seed);
    const Placement placed = placement_of(seed, random);
    Model model;
    std::vector<Wall> walls;
    const auto add = [&](Point low, Point high, const Placement& at) {
      add_box(model, low, high, at);
      const std::array corners = {low, Point{high.x, 0, low.z}, high, Point{low.x, 0, high.z}};
      for (int i = 0; i < 4; ++i) walls.push_back({plan(at(corners[i])), plan(at(corners[(i + 1) % 4]))});
    };
    add({0, -0.2, 0}, {9, 0, 6}, {});
    for (int i = 0; i < 6; ++i) {
      const int row = i / 3;
      const Point half{random.between(0.1, 1), 0, random.between(0.1, 1)};
      add(half * -1, half + Point{0, 1, 0},
          {seed % 2 * random.between(0, 90), {1.5 + i % 3 * 3, 0, 1.5 + row * 3}});
    }
    const World world = World::bake(placed(model));
    for (int i = 0; i < 20; ++i) {
      const Point from{random.between(0, 9), 0, random.between(0, 6)};
      const Point to = from + Point{random.between(-3, 3), 0, random.between(-3, 3)};
      const Route route = world.route(placed(from), placed(to), {.why = false});
      if (route.status != Status::found) continue;
      double least = infinity;
      const auto unplaced = [&](Point point) {
        return plan(Placement{-placed.degrees}(point - placed.shift));
      };
      for (std::size_t k = 1; k < route.points.size(); ++k) {
        const Vec2 a = unplaced(route.points[k - 1]);
        const Vec2 b = unplaced(route.points[k]);
        const int steps = 1 + int(distance(a, b) / 0.005);
        for (int step = 0; step <= steps; ++step)
          least = std::min(least, plain_width(walls, a + (b - a) * (double(step) / steps)));
      }
      EXPECT_NEAR(route.narrowest.value_or(0), least, 0.02) << seed << ' ' << from << ' ' << to;
    }
  }
}

TEST(Narrowest, IsTheWidthOfAStairThatHoldsBothEnds) {
  for (int seed = 0; seed < seeds(4); ++seed) {
    Random random(seed);
    const Placement placed = placement_of(seed, random);
    const World world = World::bake(placed(scenes::stairs()));
    const auto on_tread = [&] {
      const int tread = 2 + random.below(7);
      return placed(Point{3.14 + 0.28 * tread, 0.18 * (tread + 1), random.between(1.7, 2.3)});
    };
    for (int i = 0; i < 20; ++i) {
      const Point from = on_tread();
      EXPECT_NEAR(world.route(from, on_tread()).narrowest.value_or(0), 1.2, 0.01) << seed << ' ' << from;
    }
  }
}

/// Tiles of 1 m whose edges fall by 2 cm over `bevel`, with an open joint between them.
Model bevelled_tiles(double bevel, double joint) {
  Model model;
  for (int i = 0; i < 16; ++i) {
    const int row = i / 4;
    const auto corner = [&](int k, double inset, double y) {
      return Point{i % 4 + ((k + 1) % 4 < 2 ? inset : 1 - inset), y, row + (k % 4 < 2 ? inset : 1 - inset)};
    };
    const auto top = [&](int k) { return corner(k, joint / 2 + bevel, 0); };
    add_quad(model, top(0), top(1), top(2), top(3));
    for (int k = 0; k < 4; ++k)
      add_quad(model, top(k), top(k + 1), corner(k + 1, joint / 2, -0.02), corner(k, joint / 2, -0.02));
  }
  return model;
}

TEST(Heights, PassOverSeamsButFollowAGutter) {
  for (int seed = 0; seed < seeds(4); ++seed) {
    Random random(seed);
    const Placement placed = placement_of(seed, random);
    const auto deepest = [&](const World& world, Point from, Point to) {
      const Route route = world.route(placed(from), placed(to));
      EXPECT_EQ(route.status, Status::found);
      double depth = 0;
      for (const Point point : route.points) depth = std::max(depth, placed.shift.y - point.y);
      return depth;
    };
    const World world =
        World::bake(placed(bevelled_tiles(seed % 2 == 0 ? 0.022 : 0.01, seed % 4 < 2 ? 0 : 0.002)));
    EXPECT_LT(deepest(world, {0.5, 0, 0.5}, {3.5, 0, 0.5}), 0.005) << seed;
    EXPECT_LT(deepest(world, {0.5, 0, 0.5}, {3.5, 0, 3.5}), 0.005) << seed;
    for (int i = 0; i < 20; ++i) {
      const Point from{random.between(0.3, 0.9), 0, random.between(0.3, 0.9)};
      const Point to{random.between(3.1, 3.7), 0, 1 + random.below(3) + random.between(0.1, 0.7)};
      EXPECT_LT(deepest(world, from, to), 0.005) << seed << ' ' << from << ' ' << to;
    }
    EXPECT_GT(deepest(World::bake(placed(bevelled_tiles(0.1, 0))), {0.5, 0, 0.5}, {3.5, 0, 0.5}), 0.015)
        << seed;
  }
}

TEST(Straight, IsClearAndEveryRouteIsValid) {
  for (int seed = 0; seed < seeds(6); ++seed) {
    Random random(seed);
    const Placement placed = placement_of(seed, random);
    World world =
        World::bake(placed(seed % 3 == 2 ? scenes::stairs() : scenes::cluttered_room(random.next(), 8, 10)));
    if (seed % 2 == 1) world.add({.at = placed(Point{2, 0, 2}), .yaw = random.between(0, 90)});
    int straight = 0;
    for (int i = 0; i < 3000; ++i) {
      const RouteOptions options = {.agent = {.radius = i % 4 * 0.1},
                                    .margin = i % 7 == 0 ? 0.2 : 0,
                                    .closest = i % 11 == 0,
                                    .smooth = i % 5 == 0,
                                    .why = false};
      const auto anywhere = [&] {
        const Point point{random.between(0, 8), 0, random.between(0, 8)};
        return placed(i % 3 == 0 ? Point{std::round(point.x * 5) / 5, 0, std::round(point.z * 5) / 5}
                                 : point);
      };
      const Point from = anywhere();
      const Point to = anywhere();
      const Route route = world.route(from, to, options);
      if (route.points.empty()) continue;
      ASSERT_TRUE(world.is_valid(route, options)) << seed << ' ' << i << ' ' << from << ' ' << to;
      if (route.points.size() != 2) continue;
      ++straight;
      ASSERT_TRUE(world.is_clear(route.points[0], route.points[1], options))
          << seed << ' ' << i << ' ' << route.points[0] << ' ' << route.points[1];
    }
    EXPECT_GT(straight, 100);
  }
}

}  // namespace
}  // namespace voxway::test
