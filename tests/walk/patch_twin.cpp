#include "walk/patch_twin.hpp"

#include "bake/bake.hpp"
#include "baker/survey.hpp"
#include "erode/pocket.hpp"
#include "walk/open_world.hpp"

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

bool can_follow(OpenWorld& world, const Route& route, const RouteOptions& options) {
  View view(world.state, options);
  auto at = view.navigator().snap(view.frame().to_local(route.points[0]), 0.1);
  for (const Point point : route.points) {
    if (at)
      at = follow_line(view.navigator().navmesh(), *at, at->at, plan(view.frame().to_local(point)),
                       arc_tolerance);
  }
  return at.has_value();
}

/// The model with the obstacles among its triangles, and the zones as they are now.
Model settled(const Contents& contents) {
  Model model = contents.model();
  model.site.zones = contents.zones.values();
  for (const PlacedObstacle& placed : contents.obstacles.values()) {
    for (const auto& corners : triangles_of(placed.obstacle, contents.frame())) {
      const auto first = std::uint32_t(model.vertices.size());
      for (const Point corner : corners) model.vertices.push_back(contents.frame().to_model(corner));
      model.triangles.push_back({first, first + 1, first + 2});
    }
  }
  return model;
}

void expect_same_routes(OpenWorld& live, std::span<const Point> spots, Random& random, ReasonTally& reasons) {
  const auto patched = live.clearances();
  const scene::Scene& scene = patched->geometry().scene();
  const scene::LocalFrame& frame = patched->geometry().frame();
  const auto whole = bake::bake_mesh(scene, patched->profile());
  EXPECT_NEAR(voxway::floor_area(*patched->clearance(), Box::all()), voxway::floor_area(*whole, Box::all()),
              0.3);
  OpenWorld fresh(settled(live.state.now()->contents()));
  // An end inside a hollow object moves out. A fresh bake may not know it for one where an obstacle reaches
  // in.
  const auto bare = OpenWorld(live.state.now()->contents().model()).clearances();
  const auto is_in_object = [&](Point at) {
    const auto location = find_location(*bare->clearance(), at, 0.01);
    return location && erosion::pocket_area(*bare->clearance(), bare->geometry().scene(), location->triangle);
  };
  for (const double radius : {0.0231, random.between(0.05, 0.25), random.between(0.25, 0.5)}) {
    const RouteOptions options = {.agent = {.radius = radius}};
    ASSERT_EQ(live.validate(options.agent), "");
    const auto end = [&] {
      for (std::optional<clearance::FloorPoint> location;;) {
        const Point spot = spots[random.below(int(spots.size()))];
        const Point near = spot + Point{random.between(-2, 2), 0, random.between(-2, 2)};
        location = find_location(*whole, random.chance(0.8) ? near : on_floor(*whole, random), 1);
        if (location && !scene.is_in_obstacle(location->point()) && !is_in_object(location->point()) &&
            nearest_wall(*whole, location->triangle, location->at, location->at, radius + corner_excess)
                    .edge < 0)
          return frame.to_model(location->point());
      }
    };
    for (int i = 0; i < 20; ++i) {
      const Point from = end();
      const Point to = end();
      const Route expected = fresh.route(from, to, options);
      const Route route = live.route(from, to, options);
      SCOPED_TRACE(testing::Message() << "from " << from << " to " << to << ", radius " << radius);
      EXPECT_EQ(route.status, expected.status);
      if (route.status != expected.status) continue;
      // Over hills the fresh bake may take the worse of two ways.
      EXPECT_LT(route.cost, 1.04 * expected.cost + 0.02);
      EXPECT_TRUE(route.points.empty() || can_follow(fresh, route, options));
      if (route.points == expected.points) {
        EXPECT_NEAR(route.headroom.value_or(99), expected.headroom.value_or(99), 0.002);
        ++reasons.widths;
        reasons.same_widths += int(std::abs(*route.narrowest - *expected.narrowest) < 3 * corner_excess);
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
  const ModelBaker bare(model, {});
  const scene::LocalFrame& frame = bare.source()->frame;
  const auto floor = bare.base_clearance({});
  const auto anywhere = [&] { return frame.to_model(on_floor(*floor, random)); };
  model.site.zones.clear();
  for (int i = 0; i < rounds; ++i) {
    const Point at = anywhere();
    const Point half = {random.between(0.1, 3), 0.5, random.between(0.1, 3)};
    model.site.zones.push_back({std::to_string(i), at - half, at + half});
  }
  OpenWorld world(model);
  for (int round = 0; round < rounds; ++round) {
    SCOPED_TRACE("seed " + std::to_string(seed) + ", round " + std::to_string(round));
    std::vector<Point> spots;
    for (int count = 1 + random.below(6); count > 0; --count) {
      const Point beside = {random.below(3) * 0.5, 0, random.below(3) * 0.5};
      const Point at =
          !spots.empty() && random.chance(0.3) ? frame.to_model(spots.back()) + beside : anywhere();
      spots.push_back(frame.to_local(at));
      const int id = 1 + random.below(8);
      world.set_obstacle(id, any_obstacle(at, random));
    }
    world.state.change([&, key = random.below(rounds)](Contents& contents) {
      Zone zone = *contents.zones.find(key);
      zone.closed = !zone.closed;
      contents.zones.set(key, zone);
    });
    // What is taken over from earlier patches changes nothing.
    OpenWorld at_once(model);
    at_once.state.change([&](Contents& contents) {
      contents.obstacles = world.state.now()->contents().obstacles;
      contents.zones = world.state.now()->contents().zones;
    });
    EXPECT_TRUE(std::ranges::equal(world.clearances()->clearance()->half_edges(),
                                   at_once.clearances()->clearance()->half_edges(),
                                   [](const clearance::HalfEdge& a, const clearance::HalfEdge& b) {
                                     return a.from == b.from && a.twin == b.twin;
                                   }));
    expect_same_routes(world, spots, random, reasons);
  }
}

}  // namespace voxway::test
