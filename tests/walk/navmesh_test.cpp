// The clearance mesh's invariants, and the predicates that they rest on.
#include <cmath>
#include <numbers>

#include "bake/bake.hpp"
#include "clearance/beams.hpp"
#include "clearance/validate.hpp"
#include "clearance/widths.hpp"
#include "geometry/predicates.hpp"
#include "oracles/expect.hpp"
#include "oracles/seeded_scenes.hpp"
#include "walk/open_world.hpp"
#include "walk/soup.hpp"

namespace voxway::test {
namespace {

// A zone cuts the polygons, and their parts are merged again.
TEST(NavMesh, HasTheFloorsHeightsBesideAZone) {
  for (int seed = 0; seed < seeds(2); ++seed) {
    Model model = scenes::office({.seed = std::uint64_t(seed), .width = 14, .depth = 12});
    model.site.zones = {{"Wet", {5, -1, 0}, {6, 1, 12}, 2}};
    const World world = World::bake(model);
    for (const double radius : {0.2, 0.3, 0.40262832}) {
      for (const Point at : {Point{5.3, 0, 1.6}, {5.3, 0, 3.6}})
        EXPECT_LT(distance(world.snap(at, {.agent = {radius}}).value(), at), 0.001) << seed << ' ' << radius;
    }
  }
}

TEST(NavMesh, ARayAlongASideEndsInThePolygonThatItNames) {
  for (int seed = 0; seed < seeds(2); ++seed) {
    Random random(seed);
    OpenWorld world(random_placement(random)(small_office(random)));
    View view(world.state, {});
    const navmesh::NavMesh& navmesh = view.navigator().navmesh();
    int astray = 0;
    for (std::int32_t polygon = 0; polygon < navmesh.polygon_count(); ++polygon) {
      Vec2 from = navmesh.corners_of(polygon).back();
      for (const Vec2 to : navmesh.corners_of(polygon)) {
        const navmesh::RayEnd end =
            raycast(navmesh, {from + (to - from) * 0.3, 0, polygon}, to + unit(to - from) * 2);
        astray += int(end.wall < 0 && distance(navmesh.nearest_in(end.polygon, end.at).at, end.at) > 0.001);
        from = to;
      }
    }
    EXPECT_EQ(astray, 0) << seed;
  }
}

TEST(Predicates, AgreeWithIntegersOnNearlyCollinearPoints) {
  Random random(1);
  int collinear = 0;
  for (int i = 0; i < 20'000; ++i) {
    // Whole numbers below 2^50, whose products a double cannot hold.
    const auto large = [&] { return std::floor(random.between(-0x1p46, 0x1p46)); };
    const auto small = [&] { return random.below(3) - 1.0; };
    const Vec2 a = {large(), large()};
    const Vec2 step = {large(), large()};
    const Vec2 b = a + step * 2;
    const Vec2 c = a + step * 5 + Vec2{small(), small()};
    const __int128 exact =
        __int128(b.x - a.x) * __int128(c.z - a.z) - __int128(b.z - a.z) * __int128(c.x - a.x);
    const double found = orientation(a, b, c);
    ASSERT_EQ(found > 0, exact > 0);
    ASSERT_EQ(found < 0, exact < 0);
    collinear += exact == 0 ? 1 : 0;
  }
  EXPECT_GT(collinear, 1000);
}

TEST(Predicates, LeaveACornerOfARectangleOutOfItsCircle) {
  EXPECT_FALSE(is_in_circle({0.1, 0.1}, {0.7, 0.1}, {0.7, 0.3}, {0.1, 0.3}));
  EXPECT_TRUE(is_in_circle({0.1, 0.1}, {0.7, 0.1}, {0.7, 0.3}, {0.1 + 1e-12, 0.3}));
}

TEST(Validate, PassesEachBakeAndChange) {
  for (int seed = 0; seed < seeds(8); ++seed) {
    Random random(seed);
    const Model model =
        random_placement(random)(std::array{junkyard, asset_kit, terrain, small_office}[seed % 4](random));
    OpenWorld world(model);
    for (int change = 1; change <= 3; ++change) {
      ASSERT_EQ(world.validate(), "") << seed;
      world.set_obstacle(change,
                         {.at = pick(model.vertices, random), .size = {1, 4, 0.5}, .yaw = 15.0 * seed});
    }
  }
}

TEST(Validate, NamesWhatIsBroken) {
  const ModelBaker baker(scenes::doorway(), {});
  const auto sound = bake::bake_mesh(baker.base_scene(), clearance::Profile::of({}, 0.05));
  const auto fault_after = [&](const std::function<void(Triangulation&)>& damage) {
    clearance::ClearanceMesh::Components components = sound->components();
    clearance::Component damaged = *components[0];
    damage(damaged.mesh);
    components[0] = std::make_shared<const clearance::Component>(damaged);
    std::vector<std::uint32_t> component_of;
    for (std::uint32_t tile = 0; tile < sound->tiles().size(); ++tile) {
      for (std::uint32_t i = 0; i < sound->tiles()[tile]->tile_meshes.size(); ++i)
        component_of.push_back(sound->component_of(tile, i));
    }
    return clearance::validate(clearance::ClearanceMesh(baker.base_scene(), sound->profile(), sound->tiles(),
                                                        components, component_of));
  };
  const auto says = [](const std::string& text, const char* part) {
    return text.find(part) != std::string::npos;
  };
  EXPECT_EQ(fault_after([](Triangulation&) {}), "");
  EXPECT_PRED2(says, fault_after([](Triangulation& mesh) {
                 for (Vec2& corner : mesh.corners) corner.x = -corner.x;
               }),
               "folded");
  EXPECT_PRED2(says, fault_after([](Triangulation& mesh) {
                 for (int i = 0; i < 3; ++i) mesh.corners[i].x += 0.001;
               }),
               "do not meet");
  EXPECT_PRED2(says, fault_after([](Triangulation& mesh) {
                 for (Boundary& boundary : mesh.boundaries) boundary.seam = 1;
               }),
               "seam");
}

/// Its beams run far between the columns, and split at each, so they have to be shortened.
Model colonnade(Random& random) {
  Model model;
  scenes::add_box(model, {0, -0.2, 0}, {60, 0, 60});
  for (double x = 2; x < 59; x += 4) {
    for (double z = 2; z < 59; z += 4) {
      if (x > 20 || z > 20) scenes::add_box(model, {x, 0, z}, {x + random.between(0.2, 0.5), 3, z + 0.3});
    }
  }
  return model;
}

/// Its widths are all greater than any beam is long.
Model round_hall(Random& random) {
  const int sides = 600 + random.below(100);
  Model model;
  model.vertices.push_back({});
  for (int i = 0; i < sides; ++i) {
    const double angle = 2 * std::numbers::pi * i / sides;
    model.vertices.push_back(Point{std::cos(angle), 0, std::sin(angle)} * 150);
    model.triangles.push_back({0, std::uint32_t(1 + i), std::uint32_t(1 + (i + 1) % sides)});
  }
  return model;
}

TEST(Landmarks, BoundTheCostFromBelowAndClosely) {
  for (int seed = 0; seed < seeds(2); ++seed) {
    Random random(seed);
    OpenWorld world(scenes::office({.seed = std::uint64_t(seed)}));
    View view(world.state, {});
    const route::Graph graph(view.navigator().navmesh(), {});
    const route::Landmarks landmarks(graph);
    route::Search<route::Metric::plan> search;
    route::Journey journey;
    double bounds = 0;
    double costs = 0;
    for (int i = 0; i < 300; ++i) {
      const route::Portal& portal = graph.portals()[random.below(int(graph.portals().size()))];
      const std::int32_t polygon = random.below(graph.navmesh().polygon_count());
      const auto from = graph.navmesh().nearest_in(portal.to, portal.left);
      const auto goal = graph.navmesh().position(polygon, graph.navmesh().polygons()[polygon].centre);
      if (!landmarks.reach(polygon) ||
          !search.find({graph, nullptr, nullptr, true, {&from, 1}, {&goal, 1}, {}}, infinity, journey))
        continue;
      const double bound =
          landmarks.rest_from_vertex(portal.left_vertex, landmarks.aim(graph, goal), nullptr);
      EXPECT_LT(bound, 1.005 * journey.cost + 0.01) << "seed " << seed << " trip " << i;
      bounds += bound;
      costs += journey.cost;
    }
    EXPECT_GT(bounds, 0.9 * costs) << seed;
  }
}

TEST(Beams, GiveTheWidthsOfTheirPlainTwin) {
  for (int seed = 0; seed < seeds(12); ++seed) {
    Random random(seed);
    const Model aligned =
        std::array{junkyard, asset_kit, terrain, small_office, colonnade, round_hall}[seed / 2 % 6](random);
    const ModelBaker baker(seed % 2 == 0 ? aligned : random_placement(random)(aligned), {});
    const auto mesh = bake::bake_mesh(baker.base_scene(), clearance::Profile::of({}, 0.05));
    const clearance::Beams beams(*mesh);
    for (int i = 0; i < 500; ++i) {
      const std::int32_t triangle = random.below(mesh->triangle_count());
      const auto [a, b, c] = mesh->corners_of(triangle);
      const auto [low, high] = std::minmax({random.between(0, 1), random.between(0, 1)});
      const Vec2 at = a * low + b * (high - low) + c * (1 - high);
      if (nearest_wall(*mesh, triangle, at, at, 0.05).edge >= 0) continue;
      const double least = random.chance(0.5) ? infinity : random.between(0.5, 5);
      ASSERT_NEAR(beams.width_at(triangle, at, least), clearance::width_at(*mesh, triangle, at, least),
                  width_tolerance)
          << "seed " << seed << " point " << i;
    }
  }
}

TEST(Soup, BakesToValidMeshes) {
  for (int seed = 0; seed < seeds(100); ++seed) {
    Random random(seed);
    std::vector<std::uint8_t> bytes(4 + 9 * (1 + random.below(24)));
    // Few values to choose from make many corners coincide.
    const auto mask = pick<std::uint8_t>({0xff, 0xf8, 0x18, 0x1f}, random);
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = random.below(256) & (i < 4 ? 0xff : mask);
    EXPECT_EQ(bake_soup(bytes), "") << "seed " << seed;
  }
}

}  // namespace
}  // namespace voxway::test
