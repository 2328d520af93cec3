// The promise on small scenes that each have one difficulty, placed anywhere against the grid.
#include "oracles/expect.hpp"

namespace voxway::test {
namespace {

using scenes::add_box;
using scenes::add_quad;
using scenes::Placement;

template <class Check>
void for_placements(int count, Check check) {
  for (int seed = 0; seed < seeds(count) && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    const Placement placement = random_placement(random);
    check(seed == 0 ? Placement{} : placement, random);
  }
}

testing::AssertionResult is_refused(const Model& model, const RouteOptions& options = {}) {
  const Route route = cross_scene(model, options);
  if (route.status == Status::unreachable && route.points.empty()) return testing::AssertionSuccess();
  const auto& ends = model.site.places;
  return failure(model, "status " + std::to_string(static_cast<int>(route.status)))
         << " from " << ends.front().at << " to " << ends.back().at << " radius " << options.agent.radius
         << " step " << options.agent.step << " slope " << options.agent.slope;
}

/// Two slabs, the second `rise` higher and `gap` further on.
Model two_slabs(double gap, double rise) {
  Model model;
  add_box(model, {0, -0.2, 0}, {4, 0, 4});
  add_box(model, {4 + gap, -0.2, 0}, {8, rise, 4});
  model.site.places = {{"Start", {1, 0, 1}}, {"Goal", {7, rise, 3}}};
  return model;
}

TEST(SafetyCheck, FindsEachKindOfFault) {
  const auto fault = [](const Model& model, Point from, Point to, const Agent& agent = {}) {
    return SafetyCheck(model).fault({.points = {from, to}}, agent);
  };
  EXPECT_EQ(fault(scenes::doorway(0.5), {1, 0, 2}, {7, 0, 2}), "");
  EXPECT_EQ(fault(two_slabs(0.04, 0.2), {1, 0, 2}, {7, 0.2, 2}), "");
  EXPECT_NE(fault(scenes::doorway(0.47), {1, 0, 2}, {7, 0, 2}), "");
  EXPECT_NE(fault(scenes::doorway(1, 1.78), {1, 0, 2}, {7, 0, 2}), "");
  EXPECT_NE(fault(scenes::open_floor(), {1, 0, 0.23}, {7, 0, 0.23}), "");
  EXPECT_NE(fault(scenes::open_floor(), {1, 0.3, 2}, {7, 0.3, 2}), "");
  EXPECT_NE(fault(two_slabs(0.2, 0), {1, 0, 2}, {7, 0, 2}), "");
  EXPECT_NE(fault(two_slabs(0, 0.3), {1, 0, 2}, {7, 0.3, 2}), "");
  EXPECT_EQ(fault(scenes::ramp(45), {3, 0, 2}, {4, 1, 2}), "");
  EXPECT_NE(fault(scenes::ramp(45), {3, 0, 2}, {4, 1, 2}, {.slope = 40}), "");
  Model sheet = scenes::open_floor();
  add_quad(sheet, {4.005, 0, 0}, {4.005, 1, 0}, {4.005, 1, 1.77}, {4.005, 0, 1.77});
  EXPECT_NE(fault(sheet, {1, 0, 2}, {7, 0, 2}), "");
  EXPECT_NE(fault(sheet, {1, 0, 1}, {7, 0, 1}, {.radius = 0}), "");
}

TEST(Walk, GoesStraightAcrossAnOpenFloor) {
  for_placements(8, [](const Placement& placed, Random&) {
    const Model model = placed(two_slabs(0, 0));
    EXPECT_TRUE(is_crossed(model));
    EXPECT_NEAR(cross_scene(model).length, std::hypot(6, 2), 0.002);
  });
}

TEST(Walk, PassesADoorOfTwoRadiiAndACell) {
  for_placements(40, [](const Placement& placed, Random& random) {
    const double cell = std::array{0.01, 0.02, 0.05, 0.1}[random.below(4)];
    const RouteOptions options{.agent = {.radius = random.between(0.05, 0.6)}};
    Model model = scenes::doorway(2 * options.agent.radius + cell);
    for (Place& end : model.site.places) end.at.z = random.between(0.7, 3.3);
    EXPECT_TRUE(is_crossed(placed(model), options, {.cell = cell})) << " --cell " << cell;
    EXPECT_TRUE(is_refused(placed(scenes::doorway(2 * options.agent.radius - 0.025)), options));
  });
}

TEST(Walk, MeasuresADoor) {
  for_placements(12, [](const Placement& placed, Random& random) {
    const double width = random.between(0.6, 1.6);
    const double height = random.between(1.82, 2.6);
    Model model = scenes::doorway(width, height);
    for (Place& end : model.site.places) end.at.z = random.between(0.7, 3.3);
    const Route route = cross_scene(placed(model));
    EXPECT_NEAR(route.narrowest.value_or(0), width, 0.01);
    EXPECT_NEAR(route.headroom.value_or(0), height, 0.01);
  });
  EXPECT_FALSE(cross_scene(scenes::open_floor()).headroom);
}

TEST(Walk, StopsAtSheetsAndGoesAroundWires) {
  for_placements(12, [](const Placement& placed, Random& random) {
    const double low = random.between(-0.1, 1.6);
    const double high = std::max(low, 0.25) + random.between(0.03, 1);
    const double lean = random.chance(0.5) ? 0 : random.between(-0.01, 0.01);
    const auto with_sheet = [&](double from, double to) {
      Model model = scenes::open_floor();
      add_quad(model, {4, low, from}, {4 + lean, high, from}, {4 + lean, high, to}, {4, low, to});
      return placed(model);
    };
    EXPECT_TRUE(is_refused(with_sheet(0, 4), {.agent = {.radius = random.chance(0.5) ? 0 : 0.25}}));
    EXPECT_TRUE(is_crossed(with_sheet(0, 3)));
    EXPECT_TRUE(is_crossed(with_sheet(2, 2.004)));
  });
}

TEST(Walk, TakesALedgeUpToTheStep) {
  for_placements(12, [](const Placement& placed, Random& random) {
    const RouteOptions options{.agent = {.step = random.chance(0.3) ? 0.02 : random.between(0.02, 0.5)}};
    EXPECT_TRUE(is_crossed(placed(two_slabs(0, options.agent.step)), options));
    EXPECT_TRUE(is_refused(placed(two_slabs(0, options.agent.step + 0.012)), options));
  });
}

TEST(Walk, CrossesCracksButNotGaps) {
  for_placements(16, [](const Placement& placed, Random& random) {
    const double rise = random.chance(0.5) ? 0 : random.between(0, 0.2);
    const RouteOptions options{.agent = {.radius = random.between(0, 0.5)}};
    EXPECT_TRUE(is_crossed(placed(two_slabs(random.between(0.0005, 0.049), rise)), options));
    EXPECT_TRUE(is_refused(placed(two_slabs(0.165, rise)), options));
  });
}

TEST(Walk, CrossesTilesWithOpenJoints) {
  for_placements(6, [](const Placement& placed, Random& random) {
    const double joint = random.between(0.002, 0.03);
    const double pitch = random.between(0.3, 0.8);
    Model model;
    for (int x = 0; x < 8; ++x)
      for (int z = 0; z < 6; ++z)
        add_box(model, {x * pitch, -0.05, z * pitch}, {(x + 1) * pitch - joint, 0, (z + 1) * pitch - joint});
    model.site.places = {{"Start", {1.5 * pitch, 0, 1.5 * pitch}}, {"Goal", {6.5 * pitch, 0, 4.5 * pitch}}};
    EXPECT_TRUE(is_crossed(placed(model)));
    EXPECT_NEAR(cross_scene(placed(model)).length, std::hypot(5, 3) * pitch, 0.01);
  });
}

TEST(Walk, TakesABevelUpToTheStep) {
  for_placements(12, [](const Placement& placed, Random& random) {
    const double degrees = random.between(50, 88);
    EXPECT_TRUE(is_crossed(placed(scenes::ramp(degrees, random.between(0.02, 0.24)))));
    EXPECT_TRUE(is_refused(placed(scenes::ramp(degrees, random.between(0.27, 0.6)))));
    EXPECT_TRUE(is_crossed(placed(scenes::ramp(random.between(6, 45), 0.018)), {.agent = step_free}));
  });
}

TEST(Walk, TakesARampUpToTheSlope) {
  for_placements(12, [](const Placement& placed, Random& random) {
    const double degrees = random.between(4, 60);
    const Model model = placed(scenes::ramp(degrees));
    EXPECT_TRUE(
        is_crossed(model, {.agent = {.step = random.chance(0.5) ? 0.02 : 0.25, .slope = degrees + 0.5}}));
    EXPECT_TRUE(is_refused(model, {.agent = {.slope = degrees - 1}}));
  });
}

TEST(Walk, ClimbsStairs) {
  for_placements(16, [](const Placement& placed, Random& random) {
    const double rise = random.between(0.12, 0.22);
    const double run = random.between(0.2, 0.35);
    Model model = scenes::stairs(12, rise, run, random.chance(0.5));
    for (Place& end : model.site.places) end.at.z = random.between(0.7, 3.3);
    EXPECT_TRUE(
        is_crossed(placed(model), {.agent = {.radius = random.between(0.05, 0.57), .step = rise + 0.005}}));
    EXPECT_TRUE(is_refused(placed(model), {.agent = {.step = rise - 0.015}}));
  });
}

TEST(Walk, ClimbsASpiralAboveItself) {
  for_placements(6, [](const Placement& placed, Random& random) {
    constexpr int treads = 34;
    const double turn = random.between(18, 24);
    const double overlap = random.between(0, 3);
    Model model;
    add_box(model, {-3, -0.2, -3}, {3, 0, 3});
    scenes::add_cylinder(model, {}, 0.15, 9);
    for (int i = 1; i <= treads; ++i) {
      const Placement front{i * turn, {0, i * 0.18, 0}};
      const Placement back{(i + (i == treads ? 4 : 1)) * turn + overlap, front.shift};
      add_quad(model, front(Point{0.1, 0, 0}), front(Point{1.4, 0, 0}), back(Point{1.4, 0, 0}),
               back(Point{0.1, 0, 0}));
    }
    model.site.places = {{"Start", {2.5, 0, 2.5}},
                         {"Goal", Placement{(treads + 2) * turn}(Point{0.6, treads * 0.18, 0})}};
    EXPECT_TRUE(is_crossed(placed(model)));
  });
}

TEST(Walk, PassesUnderABeamOnlyWithHeadroom) {
  for_placements(8, [](const Placement& placed, Random& random) {
    const double height = random.between(0.5, 2.4);
    const Model model = placed(scenes::doorway(2, height));
    EXPECT_TRUE(is_crossed(model, {.agent = {.height = height}}));
    EXPECT_TRUE(is_refused(model, {.agent = {.height = height + 0.012}}));
  });
}

TEST(Walk, KeepsItsRadiusFromASlopingCeiling) {
  for_placements(6, [](const Placement& placed, Random& random) {
    Model model = scenes::open_floor();
    const double far = random.between(2.4, 3.4);
    add_quad(model, {3, 0.5, 0}, {5, 0.5, 0}, {5, 1.8, far}, {3, 1.8, far});
    add_quad(model, {3, 1.8, far}, {5, 1.8, far}, {5, 2.2, 4}, {3, 2.2, 4});
    EXPECT_TRUE(is_crossed(placed(model)));
  });
}

TEST(Walk, KeepsToABridgeAndPassesUnderIt) {
  for_placements(8, [](const Placement& placed, Random& random) {
    const RouteOptions options{.agent = {.radius = random.between(0.1, 0.5)}};
    const double half = options.agent.radius + 0.025;
    Model model;
    add_box(model, {0, -0.2, 0}, {8, 0, 4});
    add_box(model, {0, 0, 0}, {2, 2.5, 4});
    add_box(model, {6, 0, 0}, {8, 2.5, 4});
    add_box(model, {2, 2.4, 2 - half}, {6, 2.5, 2 + half});
    model.site.places = {{"Start", {1, 2.5, 0.7}}, {"Goal", {7, 2.5, 3.3}}};
    EXPECT_TRUE(is_crossed(placed(model), options));
    model.site.places = {{"Start", {4, 0, 0.7}}, {"Goal", {4, 0, 3.3}}};
    EXPECT_NEAR(cross_scene(placed(model), options).length, 2.6, 0.002);
  });
}

TEST(Walk, IsUnmovedByUntidyTriangles) {
  for_placements(6, [](const Placement& placed, Random& random) {
    Model model = placed(scenes::cluttered_room(random.next()));
    const Route tidy = cross_scene(model);
    for (std::size_t i = 0, count = model.triangles.size(); i < count; ++i) {
      if (random.chance(0.5)) std::swap(model.triangles[i][0], model.triangles[i][1]);
      const auto triangle = model.triangles[i];
      if (random.chance(0.3)) model.triangles.push_back(triangle);
      if (random.chance(0.1)) model.triangles.push_back({triangle[0], triangle[1], triangle[1]});
    }
    add_box(model, {0, -0.1, 0}, {7, 0, 9}, placed);
    add_box(model, {1e4, 0, 0}, {1e4 + 1, 1, 1}, placed);
    EXPECT_TRUE(is_crossed(model));
    EXPECT_NEAR(cross_scene(model).length, tidy.length, 0.01);
  });
}

TEST(Walk, WorksWithZUp) {
  const auto z_up = [](Point p) { return Point{p.x, -p.z, p.y}; };
  Model model = scenes::stairs();
  const Route upright = cross_scene(model);
  for (Point& vertex : model.vertices) vertex = z_up(vertex);
  for (Place& place : model.site.places) place.at = z_up(place.at);
  model.up = Up::z;
  const Route route = cross_scene(model);
  ASSERT_EQ(route.status, Status::found);
  EXPECT_NEAR(route.length, upright.length, 0.002);
  EXPECT_LT(distance(route.points.back(), model.site.places.back().at), 0.002);
}

TEST(Snap, FindsTheNearestPlaceOnItsOwnSideAndStorey) {
  for_placements(8, [](const Placement& placed, Random&) {
    Model model = scenes::doorway(0, 2);
    add_box(model, {3, 0, 0}, {3.65, 2, 2});
    add_box(model, {5, 2, 0}, {8, 2.1, 4});
    const World world = World::bake(placed(model));
    const auto snaps = [&](Point from, Point to) {
      return distance(world.snap(placed(from)).value_or(Point{}), placed(to));
    };
    EXPECT_LT(snaps({3.9, 0, 3}, {3.7, 0, 3}), 0.015);
    EXPECT_LT(snaps({0.05, 0.1, 0.1}, {0.25, 0, 0.25}), 0.015);
    EXPECT_LT(snaps({-0.3, 0, 2}, {0.25, 0, 2}), 0.015);
    EXPECT_LT(snaps({6, 0.8, 2}, {6, 0, 2}), 0.002);
    EXPECT_LT(snaps({6, 2.05, 2}, {6, 2.1, 2}), 0.002);
    EXPECT_FALSE(world.snap(placed(Point{3.85, 0, 0.8})));
    EXPECT_FALSE(world.snap(placed(Point{3.9, 0, 3}), {.snap = 0.1}));
    EXPECT_EQ(world.route(placed(Point{-2, 0, 2}), placed(Point{1, 0, 2})).status, Status::start_blocked);
    EXPECT_EQ(world.route(placed(Point{1, 0, 2}), placed(Point{1, 5, 2})).status, Status::goal_blocked);
  });
}

TEST(Why, GivesTheKindThePlaceAndTheFigure) {
  for_placements(6, [](const Placement& placed, Random& random) {
    const auto expect = [&](const Model& model, const Agent& agent, Why::Kind kind, double has, double needs,
                            double x, const std::string& object) {
      const Why why = cross_scene(placed(model), {.agent = agent}).why.value_or(Why{});
      SCOPED_TRACE(object + ": " + why.text);
      EXPECT_EQ(why.kind, kind);
      EXPECT_NEAR(why.has.value_or(0), has, kind == Why::Kind::too_steep ? 0.5 : 0.01);
      EXPECT_NEAR(why.needs.value_or(0), needs, 1e-9);
      EXPECT_NEAR(Placement{-placed.degrees}(why.at - placed.shift).x, x, 0.51);
      EXPECT_EQ(why.object, object);
    };
    const double size = random.between(0.4, 0.9);
    expect(scenes::doorway(size), {.radius = 0.5}, Why::Kind::too_narrow, size, 1, 4, "Wall");
    expect(scenes::doorway(1, 2 * size), {.height = 1.9}, Why::Kind::too_low, 2 * size, 1.9, 4, "Lintel");
    expect(scenes::stairs(2, size, 0.6), {}, Why::Kind::step_too_high, size, 0.25, 3.3, "Stairs");
    expect(scenes::ramp(50 * size, 1.2), {.slope = 15}, Why::Kind::too_steep, 50 * size, 15, 3, "Ramp");
    Model shut = scenes::open_floor();
    scenes::begin_object(shut, "Partition");
    add_box(shut, {3.9, 0, 0}, {4, 3, 4});
    expect(shut, {}, Why::Kind::disconnected, 0, 0, 4, "Partition");
  });
}

TEST(Why, NamesALintelAtTwoThirdsOfTheHeight) {
  const Why why = cross_scene(scenes::doorway(0.9, 1.2)).why.value();
  EXPECT_EQ(why.kind, Why::Kind::too_low);
  EXPECT_NEAR(*why.has, 1.2, 0.001);
}

TEST(Why, GivesTheStepThatApplied) {
  Model model = scenes::open_floor();
  scenes::add_box(model, {4, 0, 0}, {8, 0.29, 4});
  const Route route = World::bake(model).route(west, {7, 0.29, 2}, {.agent = {.height = 0.25, .step = 0.5}});
  ASSERT_TRUE(route.why && route.why->kind == Why::Kind::step_too_high);
  EXPECT_NEAR(*route.why->has, 0.29, 0.001);
  EXPECT_NEAR(*route.why->needs, 0.9 * 0.25, 1e-9);
}

TEST(Why, NamesTheWayThatComesClosestToFitting) {
  Model model = scenes::open_floor();
  for (const auto& [from, to] : {std::pair{0.0, 0.2}, {1.0, 1.7}, {2.3, 4.0}})
    add_box(model, {3, 0, from}, {3.1, 3, to});
  for (const auto& [from, to] : {std::pair{0.0, 2.0}, {2.9, 4.0}}) add_box(model, {5, 0, from}, {5.1, 3, to});
  const Why why = cross_scene(model, {.agent = {.radius = 0.5}}).why.value();
  EXPECT_NEAR(why.has.value(), 0.8, 0.01);
  EXPECT_LT(distance(why.at, {3.05, 0, 0.6}), 0.2);
  EXPECT_FALSE(cross_scene(model, {.agent = {.radius = 0.5}, .why = false}).why);
}

}  // namespace
}  // namespace voxway::test
