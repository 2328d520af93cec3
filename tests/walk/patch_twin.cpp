#include "walk/patch_twin.hpp"

#include "bake/bake.hpp"
#include "clearance/validate.hpp"
#include "world/planner.hpp"
#include "world/queries.hpp"
#include "world/survey.hpp"

namespace voxway::test {
namespace {

/// Large triangles are taken more often.
Point on_floor(const clearance::ClearanceMesh& clearance, Random& random) {
  while (true) {
    const std::int32_t triangle = random.below(clearance.triangle_count());
    const auto [a, b, c] = clearance.corners_of(triangle);
    if (cross(b - a, c - a) < random.between(0, 1)) continue;
    const Vec2 on_side = b + (c - b) * random.between(0, 1);
    if (const auto location = location_in(clearance, triangle, a + (on_side - a) * random.between(0.1, 1)))
      return location->point();
  }
}

/// Some are square to the walls, some can be stepped on, and some hang in the air.
Obstacle any_obstacle(Point at, Random& random) {
  Obstacle obstacle = {.shape = random.chance(0.2) ? Obstacle::Shape::cylinder : Obstacle::Shape::box,
                       .at = at};
  if (random.chance(0.3)) {
    obstacle.at = {std::round(at.x * 2) / 2, at.y, std::round(at.z * 2) / 2};
    return obstacle;
  }
  obstacle.at.y += random.chance(0.2) ? random.between(0, 2.6) : 0;
  obstacle.size = {random.between(0.02, 2.5), random.between(0.05, random.chance(0.4) ? 0.4 : 2.2),
                   random.between(0.02, 2.5)};
  obstacle.yaw = random.between(0, 180);
  if (random.chance(0.15)) {
    const auto [x, y, z] = obstacle.size;
    obstacle.shape = Obstacle::Shape::mesh;
    obstacle.triangles = {{{{0, 0, 0}, {x, y, 0}, {x, y, z}}}, {{{0, 0, 0}, {x, y, z}, {0, 0, z}}}};
  }
  return obstacle;
}

void expect_same_routes(const Snapshot& patched, std::span<const Point> spots, Random& random,
                        ReasonTally& reasons) {
  const Contents& contents = patched.contents();
  const auto whole = bake::bake_mesh(contents.scene(), patched.baked_profile());
  const clearance::ClearanceMesh& clearance = *patched.clearances({})->clearance();
  ASSERT_EQ(clearance::validate(clearance), "");
  EXPECT_NEAR(voxway::floor_area(clearance), voxway::floor_area(*whole), 0.3);
  // A world that has the changes from the start.
  Snapshot fresh(contents.as_base(), Agent{});
  fresh.adopt(whole);
  for (const double radius : {0.0231, random.between(0.05, 0.25), random.between(0.25, 0.5)}) {
    const RouteOptions options = {.agent = {.radius = radius}};
    ASSERT_EQ(patched.navigator(options)->erosion().validate(), "");
    const auto end = [&] {
      for (std::optional<clearance::FloorPoint> location;;) {
        const Point near =
            spots[random.below(int(spots.size()))] + Point{random.between(-2, 2), 0, random.between(-2, 2)};
        location = find_location(*whole, random.chance(0.8) ? near : on_floor(*whole, random), 1);
        if (location &&
            nearest_wall(*whole, location->triangle, location->at, location->at, radius + corner_excess)
                    .edge < 0)
          return LocalEnd{location->point()};
      }
    };
    for (int i = 0; i < 20; ++i) {
      const std::array starts = {end()};
      const std::array goals = {end()};
      const Route expected = local_route(fresh, starts, goals, options);
      const Route route = local_route(patched, starts, goals, options);
      SCOPED_TRACE(testing::Message()
                   << "from " << starts[0].at << " to " << goals[0].at << ", radius " << radius);
      EXPECT_EQ(route.status, expected.status);
      if (route.status != expected.status) continue;
      EXPECT_NEAR(route.cost, expected.cost, 0.04 * expected.cost + 0.02);
      if (route.points == expected.points) {
        EXPECT_NEAR(route.headroom.value_or(99), expected.headroom.value_or(99), 0.002);
      }
      if (route.status != Status::unreachable) continue;
      ++reasons.compared;
      reasons.same += route.why->kind == expected.why->kind ? 1 : 0;
    }
  }
}

}  // namespace

void expect_patches_match_a_bake(Model model, int seed, int rounds, ReasonTally& reasons) {
  Random random(seed);
  const Contents bare(model, {});
  const auto floor = bake::bake_mesh(bare.scene(), clearance::Profile::of({}, bare.scene().gap()));
  const auto anywhere = [&] { return bare.frame().to_model(on_floor(*floor, random)); };
  model.site.zones.clear();
  for (int i = 0; i < rounds; ++i) {
    const Point at = anywhere();
    const Point half = {random.between(0.1, 3), 0.5, random.between(0.1, 3)};
    model.site.zones.push_back({std::to_string(i), at - half, at + half});
  }
  Contents contents(model, {});
  auto snapshot = std::make_shared<const Snapshot>(contents, Agent{});
  const auto take_in = [&](const Touched& touched) {
    snapshot = std::make_shared<const Snapshot>(contents, *snapshot, touched);
  };
  for (int round = 0; round < rounds; ++round) {
    SCOPED_TRACE("seed " + std::to_string(seed) + ", round " + std::to_string(round));
    std::vector<Point> spots;
    for (int count = 1 + random.below(6); count > 0; --count) {
      const Point beside = {random.below(3) * 0.5, 0, random.below(3) * 0.5};
      const Point at =
          !spots.empty() && random.chance(0.3) ? bare.frame().to_model(spots.back()) + beside : anywhere();
      spots.push_back(bare.frame().to_local(at));
      take_in(contents.set_obstacle(ObstacleId(1 + random.below(8)), any_obstacle(at, random)));
    }
    const Zone& zone = contents.zones()[random.below(rounds)];
    take_in(contents.set_closed(zone.name, !zone.closed));
    // What is taken over from earlier patches changes nothing.
    const auto at_once = Snapshot(contents, Agent{}).navigator({});
    const auto in_turn = snapshot->navigator({});
    EXPECT_TRUE(std::ranges::equal(in_turn->erosion().clearance().half_edges(),
                                   at_once->erosion().clearance().half_edges(),
                                   [](const clearance::HalfEdge& a, const clearance::HalfEdge& b) {
                                     return a.from == b.from && a.twin == b.twin;
                                   }));
    ASSERT_EQ(in_turn->navmesh().polygon_count(), at_once->navmesh().polygon_count());
    for (std::int32_t i = 0; i < at_once->navmesh().polygon_count(); ++i) {
      ASSERT_TRUE(std::ranges::equal(in_turn->navmesh().corners_of(i), at_once->navmesh().corners_of(i)));
      const auto measures = [&](const Navigator& of) {
        const navmesh::Polygon& polygon = of.navmesh().polygons()[i];
        return std::array{polygon.low, polygon.high, polygon.cover, polygon.headroom, polygon.narrowest};
      };
      ASSERT_EQ(measures(*in_turn), measures(*at_once));
    }
    expect_same_routes(*snapshot, spots, random, reasons);
  }
}

}  // namespace voxway::test
