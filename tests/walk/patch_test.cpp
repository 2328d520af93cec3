// Live changes, as patches on the clearance mesh.
#include <set>

#include "oracles/seeded_scenes.hpp"
#include "scene/tiling.hpp"
#include "walk/patch_twin.hpp"

namespace voxway::test {
namespace {

TEST(Patches, GiveTheRoutesOfAWholeBake) {
  ReasonTally reasons;
  // In 11 a route runs along a jamb, under its lintel. In 23 a window's side lies along a portal.
  std::vector<int> chosen = {11, 23};
  for (int seed = 0; seed < seeds(8); ++seed) chosen.push_back(seed);
  for (const int seed : chosen) {
    Random random(seed);
    const Model model = std::array{junkyard, asset_kit, terrain, small_office}[seed % 4](random);
    // The second puts round coordinates on the lines that windows end at.
    const scenes::Placement on_lines = {0, {scene::Tiling::shift, 0, scene::Tiling::shift}};
    expect_patches_match_a_bake(seed / 4 % 2 == 0 ? random_placement(random)(model) : on_lines(model), seed,
                                2, reasons);
  }
  EXPECT_GT(reasons.same, 0.95 * reasons.compared);
  EXPECT_GT(reasons.same_widths, 0.9 * reasons.widths);
}

TEST(Patches, KeepRoutesClearOfTheObstacles) {
  for (int seed = 0; seed < seeds(6); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    Model model = scenes::cluttered_room(seed, 12, 6);
    World world = World::bake(model);
    for (int i = 0; i < 12; ++i) {
      const Obstacle box = {
          .at = {random.between(2, 10), 0, random.between(2, 10)},
          .size = {random.between(0.02, 1.5), random.between(2.5, 3), random.between(0.02, 1.5)},
          .yaw = random.between(0, 180)};
      world.add(box);
      scenes::add_box(model, {-box.size.x / 2, 0, -box.size.z / 2},
                      {box.size.x / 2, box.size.y, box.size.z / 2}, {box.yaw, box.at});
    }
    for (const double radius : {0.0, 0.2, 0.4}) {
      const RouteOptions options = {.agent = {.radius = radius}, .smooth = seed % 2 == 0, .why = false};
      const Route live = world.route("Start", "Goal", options);
      ASSERT_EQ(live.status, cross_scene(model, options).status);
      if (live.status == Status::found) {
        EXPECT_TRUE(is_safe(model, live, options.agent));
      }
    }
  }
}

Route route_past(const Model& model, const Obstacle& obstacle) {
  World world = World::bake(model);
  world.add(obstacle);
  return world.route(west, east);
}

TEST(Patches, ExplainWhatStandsInTheWay) {
  const std::vector<std::pair<Obstacle, Why::Kind>> cases = {
      {{.at = {4, 0, 2}, .size = {1, 0.6, 1.2}}, Why::Kind::step_too_high},
      {{.at = {4, 1.2, 2}, .size = {1, 1.5, 1.2}}, Why::Kind::too_low},
      {{.at = {4, 0, 1.5}, .size = {1, 1.5, 1.1}}, Why::Kind::too_narrow}};
  for (auto [obstacle, kind] : cases) {
    obstacle.name = "Crate";
    const Why why = route_past(scenes::doorway(), obstacle).why.value();
    EXPECT_EQ(why.kind, kind);
    EXPECT_TRUE(why.object == "Crate" || kind == Why::Kind::too_narrow);
    World compact = World::bake(scenes::doorway()).compact();
    compact.add(obstacle);
    EXPECT_EQ(compact.route(west, east).why->kind, kind);
  }

  // A closed zone comes closer to letting a route through than a crate does.
  Model model = scenes::open_floor();
  model.site.zones = {{"Wet", {3, 0, -1}, {5, 1, 2}, 1, true}};
  EXPECT_EQ(route_past(model, {.at = {4, 0, 3}, .size = {1, 0.8, 2.2}}).why->object, "Wet");
}

TEST(Patches, MeasureTheHeadroomUnderAnObstacleHoweverHighItHangs) {
  for (const double height : {2.3, 30.0})
    EXPECT_NEAR(route_past(scenes::open_floor(), {.at = {4, height, 2}}).headroom.value(), height, 1e-5);
}

TEST(Patches, MakeFloorOfAnObstacle) {
  EXPECT_NEAR(route_past(scenes::open_floor(), {.at = {4, 0, 2}, .size = {1, 0.2, 5}}).length, 6, 0.15);

  World world = World::bake(scenes::open_floor());
  world.add({.at = {4, 0, 2}, .size = {3, 1, 3}});
  EXPECT_NEAR(world.route({3, 1, 2}, {5, 1, 2}).length, 2, 1e-6);
}

TEST(Patches, DivideTheSurfaceIntoItsParts) {
  Model model = scenes::open_floor();
  model.site.zones = {{"Wet", {3, -1, -1}, {5, 1, 9}, 1, true}};
  World world = World::bake(model);
  const auto parts = [&] {
    const Surface surface = world.surface({});
    return std::set(surface.components.begin(), surface.components.end()).size();
  };
  const std::size_t divided = parts();
  world.set_closed("Wet", false);
  EXPECT_EQ(divided, parts() + 1);
}

TEST(Patches, JoinFloorsFarFromTheModel) {
  Model model;
  scenes::add_box(model, {0, -0.2, 0}, {4, 0, 4});
  scenes::add_box(model, {60, -0.2, 0}, {64, 0, 4});
  World world = World::bake(model);
  const ObstacleId bridge = world.add({.at = {32, -0.1, 2}, .size = {57, 0.2, 1}});
  EXPECT_NEAR(world.route({1, 0, 2}, {63, 0, 2}).length, 62, 0.05);
  world.move(bridge, {34, -0.1, 2});
  EXPECT_EQ(world.route({1, 0, 2}, {63, 0, 2}).status, Status::unreachable);
}

TEST(Patches, GiveTheLeapsAndFlightsOfAWholeBake) {
  for (int seed = 0; seed < seeds(3); ++seed) {
    Random random(seed);
    Model model = scenes::cluttered_room(seed, 16, 20);
    World world = World::bake(model);
    const auto anywhere = [&] { return Point{random.between(1, 15), 0, random.between(1, 15)}; };
    const RouteOptions leaper = {.agent = {.drop = 1.2, .climb = 1.2, .jump = 1}, .why = false};
    const RouteOptions drone = {.fly = true, .why = false};
    for (int round = 0; round < 3; ++round) {
      const Obstacle box = {.at = anywhere(), .size = {2, random.between(0.5, 1.1), 2}};
      world.add(box);
      scenes::add_box(model, box.at - Point{1, 0, 1}, box.at + Point{1, box.size.y, 1});
      const World fresh = World::bake(model);
      for (int i = 0; i < 8; ++i) {
        SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round << ", query " << i);
        const Point from = fresh.random_point("Start", random.next()).value_or(box.at);
        const Point to = i < 4 ? box.at + Point{0, box.size.y, 0}
                               : fresh.random_point("Start", random.next()).value_or(box.at);
        const RouteOptions& options = i % 4 == 3 ? drone : leaper;
        const Route live = world.route(from, to, options);
        const Route expected = fresh.route(from, to, options);
        EXPECT_EQ(live.status, expected.status);
        // The edges are sampled at other places.
        EXPECT_NEAR(live.cost, expected.cost, 0.05 * expected.cost + 0.3);
      }
    }
  }
}

TEST(Patches, LetAFlightThroughAVoxelThatIsGone) {
  Model model{.voxels = Voxels{BitGrid({40, 3, 3})}};
  for (Index i = 0; i < model.voxels->solid.size().count(); ++i) {
    const Cell cell = model.voxels->solid.size().cell(i);
    model.voxels->solid.set(cell, cell.y != 1 || cell.z != 1 || cell.x == 0 || cell.x == 35 || cell.x == 39);
  }
  World world = World::bake(model);
  const auto status = [&] {
    return world.route({2, 1.5, 1.5}, {37, 1.5, 1.5}, {.fly = true, .why = false}).status;
  };
  EXPECT_EQ(status(), Status::unreachable);
  world.set_cell({35, 1, 1}, false);
  EXPECT_EQ(status(), Status::found);
  world.set_cell({20, 1, 1}, true);
  EXPECT_EQ(status(), Status::unreachable);
}

/// Simplifying moves a bent wall by a millimetre, which may take it to the other side of a window's border.
TEST(Patches, OpenNoWayThroughAThinWallAlongAWindow) {
  for (int i = -8; i <= 8; ++i) {
    const double x = 4 + scene::Tiling::shift + 0.0002 * i;
    const double bend = i < 0 ? 0.0018 : -0.0018;
    Model model = scenes::open_floor();
    for (const double z : {-1.0, 5.0})
      scenes::add_quad(model, {x, 0, z}, {x + bend, 0, 2}, {x + bend, 3, 2}, {x, 3, z});
    World world = World::bake(model);
    const ObstacleId box = world.add({});
    for (int line = -12; line <= 12; ++line) {
      world.move(box, {4 + 0.1 * line, 0, 2});
      ASSERT_EQ(world.route(west, east, {.agent = {.radius = 0}, .why = false}).status, Status::unreachable);
    }
  }
}

}  // namespace
}  // namespace voxway::test
