// Costs and closures for one query, leaps, and a character that slides.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "geometry/vector.hpp"
#include "oracles/expect.hpp"
#include "oracles/safety.hpp"
#include "oracles/seeded_scenes.hpp"
#include "scenes/parts.hpp"
#include "support/errors.hpp"
#include "voxway/follower.hpp"
#include "voxway/world.hpp"

namespace voxway::test {
namespace {

using scenes::add_box;
using scenes::begin_object;

using Weights = std::array<std::array<double, 6>, 6>;

/// The plain twin for a floor of 2 m tiles: Dijkstra over points every 10 cm along their borders.
double cheapest_over(const Weights& weights, Vec2 from, Vec2 to) {
  std::vector<Vec2> points = {from, to};
  for (int line = 2; line < 12; line += 2) {
    for (int i = 2; i <= 118; ++i) {
      const double along = std::clamp(i / 10.0, 0.25, 11.75);
      points.insert(points.end(), {{double(line), along}, {along, double(line)}});
    }
  }
  const auto weight_between = [&](Vec2 a, Vec2 b) {
    double least = infinity;
    for (int x = int(std::ceil(std::max(a.x, b.x) / 2)) - 1; 2 * x <= std::min(a.x, b.x); ++x) {
      for (int z = int(std::ceil(std::max(a.z, b.z) / 2)) - 1; 2 * z <= std::min(a.z, b.z); ++z)
        least = std::min(least, weights.at(x).at(z));
    }
    return least;
  };
  std::vector<double> costs(points.size(), infinity), open = costs;
  for (open[0] = 0; costs[1] == infinity;) {
    const auto at = std::ranges::min_element(open) - open.begin();
    costs[at] = std::exchange(open[at], infinity);
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (costs[i] == infinity)
        open[i] = std::min(
            open[i], costs[at] + weight_between(points[at], points[i]) * distance(points[at], points[i]));
    }
  }
  return costs[1];
}

TEST(Costs, APricedRouteIsWithinTwoPerCentOfThePlainTwin) {
  for (int seed = 0; seed < seeds(8); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const std::vector<AreaCost> prices = {{"Grass", 1}, {"Road", 0.5}, {"Water", random.between(2, 6)}};
    Model model;
    Weights weights;
    for (int x = 0; x < 6; ++x) {
      for (int z = 0; z < 6; ++z) {
        const AreaCost& kind = pick(prices, random);
        weights[x][z] = kind.factor;
        begin_object(model, kind.pattern);
        add_box(model, {2.0 * x, -0.2, 2.0 * z}, {2.0 * x + 2, 0, 2.0 * z + 2});
      }
    }
    const scenes::Placement moved = seed % 2 == 0 ? scenes::Placement{} : random_placement(random);
    const World world = World::bake(moved(model));
    const auto somewhere = [&] { return Point{random.between(0.3, 11.7), 0, random.between(0.3, 11.7)}; };
    for (int i = 0; i < 5; ++i) {
      const Point from = somewhere(), to = somewhere();
      const Route route = world.route(moved(from), moved(to), {.cost = prices});
      ASSERT_TRUE(is_safe(world.model(), route));
      EXPECT_NEAR(route.cost / cheapest_over(weights, plan(from), plan(to)), 1, 0.02) << from << ' ' << to;
    }
  }
}

TEST(Costs, AClosureHoldsForOneQueryAndIsNamed) {
  Model model = scenes::doorway();
  model.site.doors.push_back({"d1", "Red door", {4, 0, 2}, {0, 0, 1}, 0.9, 2.1});
  const World world = World::bake(model);
  const Route shut = world.route(west, east, {.avoid = {"red"}});
  ASSERT_TRUE(shut.why);
  EXPECT_EQ(shut.why->kind, Why::Kind::closed);
  EXPECT_EQ(shut.why->object, "Red door");
  EXPECT_EQ(world.route(west, east).status, Status::found);
  EXPECT_LT(world.slide(west, east, {.avoid = {"red"}}).x, 4);
}

TEST(Costs, BadValuesAreRefusedByName) {
  const World world = World::bake(scenes::doorway());
  const auto refusal = [&](const RouteOptions& options) {
    return message_of([&] { (void)world.route(west, east, options); });
  };
  EXPECT_NE(refusal({.cost = {{"Floor", 0}}}).find("Floor"), std::string::npos);
  EXPECT_NE(refusal({.agent = {.jump = -1}}).find("jump"), std::string::npos);
  EXPECT_NE(refusal({.avoid = {"Flor"}}).find("Floor"), std::string::npos);
}

/// Two platforms, the second `rise` higher and `gap` away.
Model platforms(double gap, double rise) {
  Model model;
  add_box(model, {0, -3, 0}, {4, 0, 4});
  add_box(model, {4 + gap, -3, 0}, {8 + gap, rise, 4});
  return model;
}

TEST(Leaps, EachIsTakenUpToItsLimitAtAnyAngle) {
  struct Case {
    double gap, rise;
    double Agent::* limit;
    LinkKind kind;
  };
  Random random(1);
  for (const auto& [gap, rise, limit, kind] :
       {Case{1, 0, &Agent::jump, LinkKind::jump}, Case{0, 1, &Agent::climb, LinkKind::climb},
        Case{0, -1, &Agent::drop, LinkKind::drop}}) {
    for (const scenes::Placement& moved : {scenes::Placement{}, random_placement(random)}) {
      const World world = World::bake(moved(platforms(gap, rise)));
      const auto route_with = [&](double most) {
        Agent agent;
        agent.*limit = most;
        return world.route(moved(west), moved(Point{7, rise, 2}), {agent});
      };
      EXPECT_EQ(route_with(0.9).status, Status::unreachable);
      const Route route = route_with(1.05);
      ASSERT_EQ(route.links.size(), 1U);
      EXPECT_EQ(route.links[0].kind, kind);
    }
  }
}

TEST(Leaps, NonePassesThroughARailing) {
  Model model = platforms(1, 0);
  add_box(model, {4.45, 0.9, -1}, {4.5, 1, 5});
  EXPECT_EQ(World::bake(model).route(west, east, {.agent = {.jump = 2}}).status, Status::unreachable);
}

TEST(Leaps, AFollowerRisesOverTheGapAndCanBeRoutedFromThere) {
  const World world = World::bake(platforms(1, 0));
  const RouteOptions jumper = {.agent = {.jump = 1.2}};
  const Point middle = Follower(world.route(west, {8, 0, 2}, jumper)).at(3.5).position;
  EXPECT_GT(middle.y, 0.05);
  EXPECT_EQ(world.route(middle, {8, 0, 2}, jumper).status, Status::found);
}

TEST(Slide, GoesAlongAWallAndARayNamesIt) {
  const World world = World::bake(scenes::doorway());
  EXPECT_LT(distance(world.slide({3, 0, 0.5}, {5, 0, 1}), Point{3.7, 0, 1}), 0.01);
  const RayHit hit = world.raycast({3, 0, 0.5}, {5, 0, 0.5}).value();
  EXPECT_NEAR(hit.distance, 0.7, 0.002);
  EXPECT_LT(distance(hit.normal, Point{-1, 0, 0}), 1e-6);
  EXPECT_EQ(hit.object, "Wall");
  EXPECT_FALSE(world.raycast(west, east));
}

TEST(Slide, ACharacterFlungAtAnySpeedStaysWhereItCanWalk) {
  const std::array makers = {junkyard, hills, small_office, terrain, asset_kit};
  for (int seed = 0; seed < seeds(10); ++seed) {
    Random random(seed);
    const Model model = makers.at(seed % makers.size())(random);
    const World world = World::bake(model);
    const SafetyCheck check(model);
    const Point start = pick(world.field({}, 0.5).samples, random).at;
    Point at = start;
    for (int frame = 0; frame < 300; ++frame) {
      const double angle = random.between(0, 7), reach = std::pow(10, random.between(-2, 2));
      at = world.slide(at, at + Point{std::cos(angle), 0, std::sin(angle)} * reach);
      if (frame % 10 != 0) continue;
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", frame " << frame);
      ASSERT_EQ(check.fault({Status::found, {at, at}}), "");
      ASSERT_EQ(world.route(start, at, {.snap = 0.02, .why = false}).status, Status::found);
    }
  }
}

TEST(Wandering, ARandomPointKeepsWithinItsDistance) {
  const World world = World::bake(scenes::doorway());
  for (std::uint64_t seed = 0; seed < 50; ++seed)
    EXPECT_LE(distance(world.random_point(west, seed, {}, 1.5).value(), west), 1.5);
}

TEST(Wandering, AFollowerKeepsItsHeadingOnANewRoute) {
  Follower follower({Status::found, {west, east}});
  const Pose before = follower.advance(2);
  follower.follow({Status::found, {before.position, before.position + Point{0, 0, 3}}});
  EXPECT_LT(distance(follower.advance(0).heading, before.heading), 1e-9);
  EXPECT_NEAR(follower.advance(2).heading.z, 1, 1e-9);
}

TEST(Surface, ARadiusPartsTheFloorAtANarrowDoor) {
  const World world = World::bake(scenes::doorway());
  const auto parts = [&](double radius) {
    const Surface surface = world.surface({}, radius);
    return std::set(surface.components.begin(), surface.components.end()).size();
  };
  EXPECT_EQ(parts(0.4), 1U);
  EXPECT_EQ(parts(0.5), 2U);
}

}  // namespace
}  // namespace voxway::test
