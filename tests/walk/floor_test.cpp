// What counts as floor: small gaps, rough surfaces and runs of ledges, at any angle and place.
#include <cmath>
#include <numbers>

#include "oracles/expect.hpp"
#include "oracles/seeded_scenes.hpp"

namespace voxway::test {
namespace {

Model with_ends(Model model, Point start, Point goal) {
  model.site.places = {{"Start", start}, {"Goal", goal}};
  return model;
}

/// That the scene is crossed in a straight line, as it is and turned.
void expect_straight(const Model& model, const RouteOptions& options, Random& random,
                     const BakeOptions& bake = {}) {
  const double straight = distance(plan(model.site.places[0].at), plan(model.site.places[1].at));
  for (const scenes::Placement& placed :
       {scenes::Placement{}, random_placement(random), random_placement(random)}) {
    const Route route = cross_scene(placed(model), options, bake);
    ASSERT_EQ(route.status, Status::found)
        << failure(placed(model), route.why ? route.why->text : "").message();
    EXPECT_NEAR(plan_length(route), straight, 0.03) << failure(placed(model), "a detour").message();
  }
}

/// A strip along Z under each side of a section.
void extrude(Model& model, const std::vector<std::array<double, 2>>& section, double depth) {
  for (std::size_t i = 1; i < section.size(); ++i) {
    const auto [x0, y0] = section[i - 1];
    const auto [x1, y1] = section[i];
    scenes::add_quad(model, {x0, y0, 0}, {x0, y0, depth}, {x1, y1, depth}, {x1, y1, 0});
  }
}

TEST(Gaps, BetweenOpenTreadsAreFloor) {
  Random random(1);
  for (const double apart : {0.001, 0.002, 0.01, 0.045}) {
    Model model = scenes::open_floor();
    for (int i = 0; i < 6; ++i)
      scenes::add_box(model, {3 + i * 0.28, 0.18 * i + 0.14, 1.4},
                      {(i == 5 ? 6.5 : 3.28 + i * 0.28) - apart, 0.18 * i + 0.18, 2.6});
    expect_straight(with_ends(model, west, {5.5, 1.08, 2}), {.agent = {.radius = 0.4}}, random);
  }
}

TEST(Gaps, OfExactlyOneMillimetreLeaveAStairWholeAtAnyAngle) {
  const Agent wide = {0.55, 1.5, 0.21, 40};
  for (int seed = 0; seed < seeds(400); ++seed) {
    Random random(seed);
    const scenes::Placement at = {random.between(0, 360),
                                  {random.between(-20, 20), 0, random.between(-20, 20)}};
    Model model;
    for (const double z : {-2, 0, 2})
      for (const double x : {-2, 0, 2})
        scenes::add_box(model, {x - 0.9995, -0.2, z - 0.9995}, {x + 0.9995, 0, z + 0.9995}, at);
    for (int i = 0; i < 5; ++i)
      scenes::add_box(model, {-1 + 0.3 * i, 0.16 * i + 0.12, -0.6},
                      {i == 4 ? 1 : -0.7 + 0.3 * i - 0.001, 0.16 * i + 0.16, 0.6}, at);
    const Route route =
        World::bake(model, {.agent = wide}).route(at({-2, 0, 0}), at({0.4, 0.8, 0}), {.agent = wide});
    ASSERT_NEAR(plan_length(route), 2.4, 0.001) << "seed " << seed;
  }
}

TEST(Gaps, AreMeasuredWhereTheyAreNarrowest) {
  Random random(2);
  for (const double rise : {0.0, 0.2, 0.4}) {
    // Planks whose chamfered tops are 9 cm apart, and whose sides are 3 cm apart.
    Model model;
    for (int i = 0; i < 12; ++i) {
      const auto at = [&](double along, double down) {
        return std::array{0.3 * i + along, rise * (0.3 * i + along) - down};
      };
      extrude(model, {at(0, 0.06), at(0.03, 0), at(0.24, 0), at(0.27, 0.06)}, 1.2);
    }
    expect_straight(with_ends(model, {0.45, rise * 0.45, 0.6}, {3.15, rise * 3.15, 0.6}), {}, random);
  }
}

TEST(Gaps, LeaveNoHairlineBetweenTiles) {
  Random random(3);
  for (const double joint : {0.0005, 0.001, 0.001, 0.002, 0.003}) {
    Model model;
    for (int x = 0; x < 8; ++x)
      for (int z = 0; z < 4; ++z)
        scenes::add_box(model, {1.0 * x, -0.1, 1.0 * z}, {x + 1 - joint, 0, z + 1 - joint});
    expect_straight(with_ends(model, {0.6, 0, 0.7}, {7.3, 0, 3.2}), {.agent = {.radius = 0.45}}, random);
  }
}

TEST(Gaps, OfAnyShapeAreFloor) {
  Random random(8);
  for (const int sides : {3, 4, 5, 9}) {
    // A ring of floor round a hole that is under 5 cm across.
    Model model;
    const auto at = [&](int corner, double radius) {
      return scenes::Placement{360.0 * corner / sides}(Point{radius, 0, 0});
    };
    for (int i = 0; i < sides; ++i)
      scenes::add_quad(model, at(i, 0.024), at(i, 5), at(i + 1, 5), at(i + 1, 0.024));
    expect_straight(with_ends(model, {-1, 0, 0}, {1, 0, 0}), {.agent = {.radius = 0.4}}, random);
  }
}

TEST(Gaps, InAGratingAreFloorAtEveryAngle) {
  Random random(4);
  Model model;
  for (int bar = 0; bar < 240; ++bar)
    scenes::add_box(model, {bar * 0.034, -0.03, 0}, {bar * 0.034 + 0.004, 0, 1});
  for (int i = 0; i < seeds(2); ++i)
    expect_straight(with_ends(model, {0.5, 0, 0.5}, {7.5, 0, 0.5}), {}, random);
}

TEST(Gaps, AreFloorRightUpToASlantingEnd) {
  Random random(9);
  for (const double degrees : {20, 45, 60, 70}) {
    // Bars along Z run into a plate whose edge crosses them aslant.
    Model model;
    for (int bar = 0; bar < 12; ++bar)
      scenes::add_quad(model, {0.2 * bar, 0, -5}, {0.2 * bar, 0, 5}, {0.2 * bar + 0.155, 0, 5},
                       {0.2 * bar + 0.155, 0, -5});
    scenes::add_box(model, {-4, -0.1, 0}, {4, 0, 1}, {degrees, {1.2, 0, 0}});
    expect_straight(with_ends(model, {1.07, 0, -4}, {1.27, 0, 4}), {.agent = {.radius = 0.5}}, random);
  }
}

TEST(Gaps, FollowTheSettingAndReachNoFurtherThanTheirSides) {
  Random random(5);
  Model model;
  for (int i = 0; i < 4; ++i) scenes::add_box(model, {2.0 * i, -0.1, 0}, {2.0 * i + 1.3, 0, 1});
  model = with_ends(model, {0.5, 0, 0.5}, {6.7, 0, 0.5});
  EXPECT_EQ(cross_scene(model, {}, {.gap = 0.65}).status, Status::unreachable);
  expect_straight(model, {}, random, {.gap = 0.75});
  EXPECT_NEAR(World::bake(model, {.gap = 0.75}).info().floor_area, 7.3, 0.02);
}

TEST(RoughFloor, IsFloorForAWheelchairUnlessItAlsoSlopes) {
  Random random(6);
  for (const double degrees : {0, 3, 9}) {
    const double gradient = std::tan(degrees * std::numbers::pi / 180);
    const Model model = with_ends(
        height_field(40, 0.07, 0.5, random,
                     [&](int x, int) { return gradient * 0.07 * x + random.between(-0.004, 0.004); }),
        {0.4, gradient * 0.4, 1.4}, {2.3, gradient * 2.3, 1.4});
    if (degrees < step_free.slope) {
      expect_straight(model, {.agent = step_free}, random);
    } else {
      EXPECT_NE(cross_scene(model, {.agent = step_free}).status, Status::found);
    }
  }
}

TEST(FineSteps, AreASlope) {
  Random random(7);
  for (int i = 0; i < seeds(12); ++i) {
    const Agent agent = i % 2 == 0 ? Agent{} : step_free;
    const bool gentle = i % 4 < 2;
    const double run = random.between(0.015, 0.095);
    const double rise =
        run * std::tan(agent.slope * random.between(gentle ? 0.6 : 1.25, gentle ? 0.9 : 1.45) *
                       std::numbers::pi / 180);
    std::vector<std::array<double, 2>> section = {{0, 0}, {2, 0}};
    while (section.back()[1] < 4 * agent.step) {
      const auto [x, y] = section.back();
      section.insert(section.end(), {{x, y + rise}, {x + run, y + rise}});
    }
    section.back()[0] += 2;
    Model model;
    extrude(model, section, 2);
    model =
        random_placement(random)(with_ends(model, {1, 0, 1}, {section.back()[0] - 1, section.back()[1], 1}));
    if (rise <= 4 * 0.0005) continue;  // Heights this near are one floor.
    EXPECT_EQ(cross_scene(model, {.agent = agent}).status, gentle ? Status::found : Status::unreachable)
        << "run " << run << ", rise " << rise;
  }
}

TEST(Kerb, IsCrossedOnlyWhereItIsLowerThanAStep) {
  Random random(8);
  for (int i = 0; i < seeds(12); ++i) {
    // Its side is two steep faces, one over the other, and grows from nothing at x = 0.
    const double length = random.between(3, 6);
    const double height = random.between(0.28, 0.36);
    const Point tip = {0, 0, 2};
    const Point middle = {length, height / 2, 2.03};
    const Point top = {length, height, 2.1};
    Model model;
    model.vertices = {tip, {length, 0, 2}, middle, top};
    model.triangles = {{0, 2, 1}, {0, 3, 2}};
    scenes::add_quad(model, {0, 0, 0}, tip, {length, 0, 2}, {length, 0, 0});
    scenes::add_quad(model, tip, {0, 0, 4}, {length, height, 4}, top);
    const scenes::Placement placed = i == 0 ? scenes::Placement{} : random_placement(random);
    const World world = World::bake(placed(model));
    const Agent agent = {.radius = 0.1};
    for (const double rise : {0.1, 0.2, 0.23, 0.26}) {
      const double x = length * rise / height;
      EXPECT_EQ(world.is_clear(placed(Point{x, 0, 1}), placed(Point{x, rise, 3}), {.agent = agent}),
                rise < agent.step)
          << i << ' ' << rise;
    }
  }
}

}  // namespace
}  // namespace voxway::test
