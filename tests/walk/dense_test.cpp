// Scenes cut into more triangles than their cells can show, and clouds of their points. Each is checked
// against the exact bake of the same shapes in large triangles, and against those triangles.
#include <cmath>
#include <vector>

#include "oracles/expect.hpp"

namespace voxway::test {
namespace {

constexpr double dense_cell = 0.05;

/// Halves the longest side of each triangle that `is_chosen(centre)`, until none is longer than `longest`.
template <class Choose>
Model subdivided(const Model& model, double longest, Choose is_chosen) {
  Model fine = {.objects = model.objects, .site = model.site};
  auto object = fine.objects.begin();
  for (std::size_t i = 0; i < model.triangles.size(); ++i) {
    for (; object != fine.objects.end() && model.objects[object - fine.objects.begin()].first_triangle == i;
         ++object)
      object->first_triangle = std::uint32_t(fine.triangles.size());
    const auto [first, second, third] = model.triangles[i];
    std::vector<Triangle> open = {{model.vertices[first], model.vertices[second], model.vertices[third]}};
    while (!open.empty()) {
      Triangle corners = open.back();
      open.pop_back();
      for (int turn = 0;
           turn < 2 && distance(corners[0], corners[1]) <
                           std::max(distance(corners[1], corners[2]), distance(corners[2], corners[0]));
           ++turn)
        corners = {corners[1], corners[2], corners[0]};
      const auto [a, b, c] = corners;
      if (distance(a, b) > 1 || (distance(a, b) > longest && is_chosen((a + b + c) * (1.0 / 3)))) {
        open.push_back({a, (a + b) * 0.5, c});
        open.push_back({(a + b) * 0.5, b, c});
        continue;
      }
      const auto start = std::uint32_t(fine.vertices.size());
      fine.vertices.insert(fine.vertices.end(), {a, b, c});
      fine.triangles.push_back({start, start + 1, start + 2});
    }
  }
  return fine;
}

Model subdivided(const Model& model, double longest = 0.08) {
  return subdivided(model, longest, [](Point) { return true; });
}

Model cloud_of(const Model& model, Random& random) {
  const Model fine = subdivided(model, 0.05);
  Model cloud = {.site = model.site};
  for (const auto& [a, b, c] : fine.triangles) {
    const Point noise = {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
    cloud.vertices.push_back((fine.vertices[a] + fine.vertices[b] + fine.vertices[c]) * (1.0 / 3) +
                             noise * 0.002);
  }
  return cloud;
}

/// The first seed leaves a scene along the axes.
template <class Check>
void for_turns(int count, Check check) {
  for (int seed = 0; seed < seeds(count) && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    const scenes::Placement placement = random_placement(random);
    check([&](const Model& model) { return seed == 0 ? model : placement(model); }, random);
  }
}

/// That `dense` is crossed safely among the triangles of `plain`, by a route that is no longer than the exact
/// bake gives an agent that is one cell wider.
testing::AssertionResult is_crossed_like(const Model& dense, const Model& plain, const Agent& agent = {},
                                         double cell = dense_cell) {
  const Route route = cross_scene(dense, {.agent = agent}, {.cell = cell});
  Agent wider = agent;
  wider.radius += cell / 2;
  const Route twin = cross_scene(plain, {.agent = wider});
  if (twin.status != Status::found && route.status != Status::found) return testing::AssertionSuccess();
  if (auto safe = is_safe(plain, route, agent); !safe) return safe;
  if (twin.status == Status::found && plan_length(route) > plan_length(twin) * 1.02)
    return failure(plain, "a detour: ") << plan_length(route) << " m for " << plan_length(twin);
  return testing::AssertionSuccess();
}

Model kerb(double rise, double gap = 0) {
  Model model;
  scenes::add_box(model, {2, -0.1, 0}, {4, 0, 2});
  scenes::add_box(model, {4 + gap, -0.1, 0}, {6, rise, 2});
  model.site.places = {{"Start", {2.6, 0, 0.6}}, {"Goal", {5.4, rise, 1.4}}};
  return model;
}

TEST(Dense, PassesADoorThatIsOneCellWider) {
  for_turns(6, [](const auto& place, Random& random) {
    const double cell = random.chance(0.5) ? dense_cell : 0.15;
    const Model plain = place(scenes::doorway(0.5 + cell));
    const Model dense = subdivided(plain, 2 * cell);
    EXPECT_TRUE(is_safe(plain, cross_scene(dense, {}, {.cell = cell})));
    const Route wide = cross_scene(dense, {.agent = {.radius = 0.26 + cell / 2}}, {.cell = cell});
    ASSERT_TRUE(wide.why);
    EXPECT_EQ(wide.why->kind, Why::Kind::too_narrow);
    EXPECT_NEAR(wide.why->has.value_or(0), 0.5 + cell / 2, cell / 2 + 0.005);
  });
}

TEST(Dense, GoesRoundClutterAsTheExactBakeDoes) {
  for_turns(5, [](const auto& place, Random& random) {
    const Model plain = place(scenes::cluttered_room(random.next(), 8, 8));
    const double cell = random.chance(0.5) ? dense_cell : 0.15;
    EXPECT_TRUE(
        is_crossed_like(subdivided(plain, 2.5 * cell), plain, {.radius = random.between(0.15, 0.4)}, cell));
  });
}

TEST(Dense, JoinsExactGeometry) {
  for_turns(6, [](const auto& place, Random& random) {
    const Model plain = place(random.chance(0.5) ? scenes::stairs() : scenes::ramp(random.between(5, 40)));
    const double phase = random.between(0, 6);
    const auto in_patches = [&](Point at) { return std::sin(2 * at.x + phase) * std::sin(2 * at.z) > 0; };
    EXPECT_TRUE(is_crossed_like(subdivided(plain, 0.08, in_patches), plain));
  });
}

TEST(Dense, ClimbsStairs) {
  for_turns(4, [](const auto& place, Random& random) {
    const Model plain = place(scenes::stairs(6, random.between(0.15, 0.23), 0.28, random.chance(0.5)));
    EXPECT_TRUE(is_safe(plain, cross_scene(subdivided(plain))));
  });
}

TEST(Dense, TellsAStepFromARamp) {
  for_turns(3, [](const auto& place, Random&) {
    const auto status = [&](const Model& model, const Agent& agent) {
      return cross_scene(subdivided(place(model)), {.agent = agent, .why = false}).status;
    };
    EXPECT_EQ(status(kerb(0.018), step_free), Status::found);
    EXPECT_EQ(status(kerb(0.03), step_free), Status::unreachable);
    EXPECT_EQ(status(kerb(0.24), {}), Status::found);
    EXPECT_EQ(status(kerb(0.27), {}), Status::unreachable);
    EXPECT_EQ(status(scenes::ramp(4.5, 0.2), step_free), Status::found);
    EXPECT_EQ(status(scenes::ramp(7, 0.2), step_free), Status::unreachable);
    EXPECT_EQ(status(scenes::ramp(43), {}), Status::found);
    EXPECT_EQ(status(scenes::ramp(50), {}), Status::unreachable);
  });
}

TEST(Dense, CrossesOnlyGapsThatAreNarrowEnough) {
  for_turns(6, [](const auto& place, Random& random) {
    const Model narrow = place(kerb(0, random.between(0, 0.045)));
    EXPECT_TRUE(is_safe(narrow, cross_scene(subdivided(narrow))));
    EXPECT_EQ(cross_scene(subdivided(place(kerb(0, 0.08)))).status, Status::unreachable);
  });
}

TEST(Dense, GivesTheReason) {
  const auto expect_reason = [](const Model& model, Why::Kind kind, double has, double error) {
    const Why why = cross_scene(subdivided(model)).why.value_or(Why{});
    EXPECT_EQ(why.kind, kind) << why.text;
    EXPECT_NEAR(why.has.value_or(0), has, error) << why.text;
  };
  for_turns(3, [&](const auto& place, Random&) {
    expect_reason(place(scenes::doorway(0.9, 1.6)), Why::Kind::too_low, 1.6, 0.03);
  });
  // Only along the axes: the guide lists what turning does to these among its limits.
  expect_reason(kerb(0.4), Why::Kind::step_too_high, 0.4, 0.03);
  expect_reason(scenes::ramp(55), Why::Kind::too_steep, 55, 1.5);
}

TEST(Dense, KeepsClearOfFoliageAndWalksOverGrass) {
  for_turns(3, [](const auto& place, Random& random) {
    const auto near = [&](Point at, double reach) {
      return at + Point{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)} * reach;
    };
    const auto add = [](Model& model, const Triangle& corners) {
      const auto first = std::uint32_t(model.vertices.size());
      model.vertices.insert(model.vertices.end(), corners.begin(), corners.end());
      model.triangles.push_back({first, first + 1, first + 2});
    };
    Model plant = scenes::open_floor();
    for (int leaf = 0; leaf < 1500; ++leaf) {
      const Point at = near({4, 1, 2}, 0.4);
      add(plant, {near(at, 0.05), near(at, 0.05), near(at, 0.05)});
    }
    plant = place(plant);
    const Route round = cross_scene(plant);
    EXPECT_TRUE(is_safe(plant, round));
    EXPECT_LT(round.length, 6.25);
    Model lawn = scenes::open_floor();
    for (int blade = 0; blade < 5000; ++blade) {
      const Point at = {random.between(3, 5), 0, random.between(0, 4)};
      add(lawn, {at, at + Point{0.01, 0, 0.01}, near(at + Point{0, 0.15, 0}, 0.05)});
    }
    lawn = place(lawn);
    EXPECT_NEAR(cross_scene(lawn).length, 6, 0.1);
    EXPECT_EQ(cross_scene(lawn, {.agent = step_free, .why = false}).status, Status::unreachable);
  });
}

TEST(Dense, SavesLittleMoreThanTheTrianglesOfANoisyFloor) {
  constexpr std::uint32_t side = 201;
  Random random(1);
  Model model = {.site = {.places = {{"Start", {0.5, 0, 0.5}}, {"Goal", {7.5, 0, 7.5}}}}};
  for (std::uint32_t at = 0; at < side * side; ++at) {
    const std::uint32_t row = at / side;
    model.vertices.push_back({0.04 * (at % side), random.between(-0.005, 0.005), 0.04 * row});
    if (at % side == 0 || row == 0) continue;
    model.triangles.push_back({at, at - side, at - side - 1});
    model.triangles.push_back({at, at - side - 1, at - 1});
  }
  const World world = World::bake(model);
  EXPECT_LT(world.to_bytes().size(), 1.05 * double(24 * model.vertices.size() + 12 * model.triangles.size()));
  EXPECT_NEAR(world.route("Start", "Goal", {.agent = step_free}).length, 7 * std::sqrt(2), 0.02);
}

TEST(Cloud, IsWalkedAsItsSurfacesAre) {
  for_turns(4, [](const auto& place, Random& random) {
    for (const Model& scene : {scenes::doorway(0.55), scenes::stairs(6), scenes::ramp(25)}) {
      const Model plain = place(scene);
      EXPECT_TRUE(is_safe(plain, cross_scene(cloud_of(plain, random))));
    }
    EXPECT_EQ(cross_scene(cloud_of(place(kerb(0, 0.12)), random)).status, Status::unreachable);
    EXPECT_EQ(cross_scene(cloud_of(place(kerb(0.3)), random)).status, Status::unreachable);
  });
}

TEST(Cloud, AnswersTheOtherQuestions) {
  Random random(1);
  const World world = World::bake(cloud_of(scenes::doorway(), random));
  const WorldInfo info = world.info();
  EXPECT_EQ(info.triangles, 0);
  EXPECT_NEAR(info.max.x, 8, 0.01);
  EXPECT_NEAR(info.floors.at(0).elevation, 0, 0.01);
  const auto why = world.route(west, east, {.agent = {.radius = 0.5}}).why;
  ASSERT_TRUE(why);
  EXPECT_NEAR(why->has.value_or(0), 0.9, 0.03);
  // An end in the air beside the wall comes down on its own side.
  EXPECT_LT(world.snap({3.8, 0.8, 0.5}).value_or(east).x, 3.95);
  const Route flight = world.route(Point{1, 1, 0.5}, Point{7, 1, 0.5}, {.fly = true});
  EXPECT_EQ(flight.status, Status::found);
  EXPECT_GT(flight.length, 6.1);
}

}  // namespace
}  // namespace voxway::test
