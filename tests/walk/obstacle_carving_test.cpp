// Obstacles carved out of the navmesh, beside their plain twin: tiles baked with the obstacles in them.

#include "explain/why_text.hpp"
#include "oracles/expect.hpp"
#include "world/snapshot.hpp"

namespace voxway::test {
namespace {

/// The same model with its obstacles carved and baked. Points are local.
class Twins {
 public:
  Twins(const Model& model, const std::vector<Obstacle>& obstacles)
      : snapshot_(contents(model, obstacles), {}) {}

  [[nodiscard]] Place place(Point at) const { return {{}, snapshot_.contents().frame().to_local(at)}; }

  /// The carved route and the baked one, if the carving is certain of these ends.
  [[nodiscard]] std::optional<std::array<Route, 2>> routes(Point from, Point to,
                                                           const RouteOptions& options) const {
    for (const Point end : {from, to}) {
      if (snapshot_.query(options.agent, place(end), options.snap) == snapshot_.query(options.agent))
        return {};
    }
    const std::array goals = {place(to)};
    const auto navmeshes = snapshot_.navmeshes(options.agent);
    const QueryCache cache(navmeshes, working_radius(options.agent.radius, 0.05), {});
    return std::array{snapshot_.route(place(from), goals, options),
                      cache.route(cache.baked(), place(from), goals, options)};
  }

 private:
  static Contents contents(const Model& model, const std::vector<Obstacle>& obstacles) {
    Contents contents(model, {});
    for (const Obstacle& obstacle : obstacles) contents.set_obstacle(contents.unused_obstacle_id(), obstacle);
    return contents;
  }

  Snapshot snapshot_;
};

/// Some are square to the walls, and some overlap or hang in the air.
std::vector<Obstacle> scatter(Random& random, const std::function<Point()>& anywhere) {
  std::vector<Obstacle> obstacles(1 + random.below(8));
  for (std::size_t i = 0; i < obstacles.size(); ++i) {
    const Point beside = obstacles[i / 2].at + Point{random.below(3) * 0.5, 0, random.below(3) * 0.5};
    obstacles[i] = {.shape = random.chance(0.3) ? Obstacle::Shape::cylinder : Obstacle::Shape::box,
                    .at = i > 0 && random.chance(0.3) ? beside : anywhere()};
    if (random.chance(0.4)) continue;
    obstacles[i].at.y += random.chance(0.2) ? random.between(0, 2.4) : 0;
    obstacles[i].size = {random.between(0.02, 2), random.between(0.6, 2.2), random.between(0.02, 2)};
    obstacles[i].yaw = random.between(0, 180);
  }
  return obstacles;
}

TEST(ObstacleCarving, GivesTheRoutesOfBakedObstacles) {
  int compared = 0;
  for (int seed = 0; seed < seeds(12); ++seed) {
    Random random(seed);
    const Model model = random_placement(random)(
        seed % 3 == 0 ? scenes::office({std::uint64_t(seed), 2, 14, 12}) : scenes::cluttered_room(seed));
    const World bare = World::bake(model);
    const auto anywhere = [&] {
      return bare.random_point(model.site.places[0].name, random.below(1 << 30)).value();
    };
    const Twins twins(model, scatter(random, anywhere));
    for (int i = 0; i < 40; ++i) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", query " + std::to_string(i));
      const Point from = anywhere();
      const auto routes =
          twins.routes(from, anywhere(), {.agent = {.radius = 0.05 * (1 + i % 12) + 0.0031}, .why = false});
      if (!routes) continue;
      ++compared;
      const auto& [carved, baked] = *routes;
      ASSERT_EQ(carved.status, baked.status);
      EXPECT_NEAR(plan_length(carved), plan_length(baked), 0.02 * plan_length(baked) + 0.01);
      if (std::abs(carved.length - baked.length) > 1e-6) continue;
      EXPECT_NEAR(carved.headroom.value_or(99), baked.headroom.value_or(99), 0.002);
    }
  }
  EXPECT_GT(compared, 15 * seeds(12));
}

TEST(ObstacleCarving, KeepsRoutesClearOfTheObstacles) {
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

TEST(ObstacleCarving, ExplainsAsBakedObstaclesDo) {
  const std::vector<std::pair<Obstacle, Why::Kind>> cases = {
      {{.at = {4, 0, 2}, .size = {1, 0.6, 1.2}}, Why::Kind::step_too_high},
      {{.at = {4, 1.2, 2}, .size = {1, 1.5, 1.2}}, Why::Kind::too_low},
      {{.at = {4, 0, 1.5}, .size = {1, 1.5, 1.1}}, Why::Kind::too_narrow}};
  for (auto [obstacle, kind] : cases) {
    obstacle.name = "Crate";
    const auto [carved, baked] = Twins(scenes::doorway(), {obstacle}).routes(west, east, {}).value();
    EXPECT_EQ(carved.why->kind, kind);
    EXPECT_EQ(sentence(*carved.why, 2), sentence(*baked.why, 2));
  }

  // A closed zone comes closer to letting a route through than a crate does.
  Model model = scenes::open_floor();
  model.site.zones = {{"Wet", {3, 0, -1}, {5, 1, 2}, 1, true}};
  const auto routes = Twins(model, {{.at = {4, 0, 3}, .size = {1, 0.8, 2.2}}}).routes(west, east, {}).value();
  EXPECT_EQ(routes[0].why->object, "Wet");
}

TEST(ObstacleCarving, MeasuresTheHeadroomUnderAHangingObstacle) {
  const Twins twins(scenes::open_floor(), {{.at = {4, 2.3, 2}}});
  EXPECT_NEAR(*twins.routes(west, east, {}).value()[0].headroom, 2.3, 1e-6);
}

TEST(ObstacleCarving, LeavesToTheBakeStairsThatRiseUnderAnObstacle) {
  const Obstacle duct = {.at = {4, 2.4, 2}, .size = {2, 1, 4}};
  EXPECT_FALSE(Twins(scenes::stairs(), {duct}).routes(west, {3.4, 0.36, 2}, {}));
}

TEST(ObstacleCarving, LeavesToTheBakeWhatCanBeStoodOn) {
  for (const Obstacle& obstacle :
       {Obstacle{.at = {4, 0, 2}, .size = {1, 0.2, 5}}, Obstacle{.at = {4, 1.8, 2}},
        Obstacle{.at = {4, 0, 2}, .size = {1e-5, 1, 3}}})
    EXPECT_FALSE(Twins(scenes::open_floor(), {obstacle}).routes(west, east, {}));

  const std::vector<Obstacle> crowded(13, {.at = {4, 0, 2}});
  EXPECT_FALSE(Twins(scenes::open_floor(), crowded).routes(west, east, {}));

  World world = World::bake(scenes::open_floor());
  world.add({.at = {4, 0, 2}, .size = {3, 1, 3}});
  EXPECT_NEAR(world.route({3, 1, 2}, {5, 1, 2}).length, 2, 1e-6);
}

}  // namespace
}  // namespace voxway::test
