// A miniature answers as the model does at full size.
#include "oracles/expect.hpp"

namespace voxway::test {
namespace {

/// An office with zones, an obstacle and a lift that has a fare, and all its settings, times one factor.
struct Miniature {
  double factor;
  World world;

  static Model scaled(Model model, double factor) {
    for (Point& vertex : model.vertices) vertex = vertex * factor;
    for (Floor& floor : model.site.floors) floor.elevation *= factor;
    for (Place& place : model.site.places) {
      place.at = place.at * factor;
      for (auto& corners : place.room)
        corners = {corners[0] * factor, corners[1] * factor, corners[2] * factor};
    }
    for (Door& door : model.site.doors) {
      door.at = door.at * factor;
      door.width *= factor;
      door.height *= factor;
    }
    for (Link& link : model.site.links) {
      for (Point& stop : link.stops) stop = stop * factor;
      link.cost = 9 * factor;
    }
    model.site.zones = {{"Wet", Point{5, -1, 0} * factor, Point{6, 1, 12} * factor, 2},
                        {"Shut", Point{11, 3, 0} * factor, Point{14, 5, 3} * factor, 1, true}};
    return model;
  }

  Miniature(const Model& model, double by)
      : factor(by),
        world(World::bake(scaled(model, by),
                          {.cell = 0.05 * by, .agent = scaled({}).agent, .gap = 0.05 * by})) {
    world.move(world.add({.size = Point{0.6, 1, 0.4} * by, .yaw = 20, .name = "Crate"}), Point{4, 0, 6} * by);
    world = World::from_bytes(world.to_bytes());
  }

  [[nodiscard]] RouteOptions scaled(RouteOptions options) const {
    for (double* length :
         {&options.agent.radius, &options.agent.height, &options.agent.step, &options.snap, &options.margin})
      *length *= factor;
    return options;
  }
};

/// Every answer about a pair of points, as a list of numbers at full size.
class Answers {
 public:
  Answers(const Miniature& miniature, Point from, Point to, const RouteOptions& full)
      : factor_(miniature.factor) {
    const World& world = miniature.world;
    const RouteOptions options = miniature.scaled(full);
    const Route route = world.route(from * factor_, to * factor_, options);
    add(route);
    add(world.route_to_nearest(from * factor_, std::array<End, 2>{"Server room", to * factor_}, options));
    add(world.snap(to * factor_, options).value_or(Point{}));
    add(world.random_point(from * factor_, 7, options).value_or(Point{}));
    numbers.push_back(int(world.is_valid(route, options)));
    numbers.push_back(int(world.is_clear(from * factor_, (from + Point{1, 0, 0.5}) * factor_, options)));
  }

  explicit Answers(const Miniature& miniature) : factor_(miniature.factor) {
    const World& world = miniature.world;
    const RouteOptions options = miniature.scaled({});
    const WorldInfo info = world.info(options.agent);
    add(info.min);
    add(info.max);
    add(info.floor_area / factor_);
    for (const Floor& floor : info.floors) add(floor.elevation);
    const Surface surface = world.surface(options.agent);
    for (const auto& corners : surface.triangles) add(corners[0]);
    for (const auto& ends : surface.walls) add(ends[1]);
    const Field field = world.field(std::array<End, 1>{"Reception"}, 0.7 * factor_, options);
    add(field.spacing);
    for (const Field::Sample& sample : field.samples) {
      add(sample.at);
      add(sample.cost);
      add(std::min(sample.clearance, 2 * factor_));
    }
  }

  std::vector<double> numbers;

 private:
  void add(double length) { numbers.push_back(length / factor_); }
  void add(Point point) {
    for (const double length : {point.x, point.y, point.z}) add(length);
  }
  void add(const Route& route) {
    numbers.insert(numbers.end(), {double(route.status), double(route.goal), double(route.links.size())});
    for (const Point point : route.points) add(point);
    for (const double length :
         {route.length, route.cost, route.narrowest.value_or(0), route.headroom.value_or(0)})
      add(length);
    for (const Direction& direction : route.directions) {
      numbers.insert(numbers.end(), {double(direction.kind), double(direction.index),
                                     double(std::hash<std::string>()(direction.floor) % 1000)});
      add(direction.distance);
    }
    if (!route.why) return;
    numbers.push_back(double(route.why->kind));
    add(route.why->at);
    const double unit = route.why->kind == Why::Kind::too_steep ? factor_ : 1;
    add(route.why->has.value_or(0) * unit);
    add(route.why->needs.value_or(0) * unit);
  }

  double factor_;
};

Model small_office_of(int seed) {
  return scenes::office({.seed = std::uint64_t(seed), .width = 14, .depth = 12});
}

Point in_office(Random& random) {
  return {random.between(0, 14), scenes::storey_height * random.below(2), random.between(0, 12)};
}

TEST(Scale, ByAPowerOfTwoChangesNoDigitOfAnyAnswer) {
  for (int seed = 0; seed < seeds(2); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Model model = small_office_of(seed);
    if (seed % 2 == 1) model.site.floors.clear();
    const Miniature full(model, 1);
    const Miniature small(model, seed % 2 == 0 ? 1.0 / 32 : 1.0 / 4);
    EXPECT_EQ(Answers(small).numbers, Answers(full).numbers);
    for (int i = 0; i < 24; ++i) {
      RouteOptions options = {.agent = i % 4 == 3 ? step_free : Agent{},
                              .margin = i % 5 == 0 ? 0.2 : 0,
                              .closest = random.chance(0.3),
                              .smooth = random.chance(0.3),
                              .fly = i == 0,
                              .directions = true};
      options.agent.radius = i == 0 ? 0.2 : random.between(0.1, 0.6);
      const Point lift = {0, options.fly ? 1.5 : 0, 0};
      const Point from = in_office(random) + lift;
      const Point to = in_office(random) + lift;
      EXPECT_EQ(Answers(small, from, to, options).numbers, Answers(full, from, to, options).numbers) << i;
    }
  }
}

TEST(Scale, ByAnyFactorGivesTheScaledRoute) {
  for (int seed = 0; seed < seeds(1); ++seed) {
    Random random(seed);
    const Model model = small_office_of(seed);
    const Miniature full(model, 1);
    for (const double factor : {0.02, 0.1, 10.0}) {
      SCOPED_TRACE(testing::Message() << seed << " at " << factor);
      const Miniature other(model, factor);
      for (int i = 0; i < 20; ++i) {
        const Point from = full.world.random_point("Reception", random.next()).value();
        const Point to = full.world.random_point("Reception", random.next()).value();
        const Route route = other.world.route(from * factor, to * factor, other.scaled({}));
        const Route expected = full.world.route(from, to);
        EXPECT_EQ(route.status, expected.status);
        EXPECT_NEAR(route.cost / factor, expected.cost, 0.02 + 0.02 * expected.cost);
      }
    }
  }
}

TEST(Scale, IsWordedInTheModelsOwnMetres) {
  const Model door = scenes::doorway(0.4);
  Model model = {.vertices = {}, .triangles = door.triangles};
  for (const Point vertex : door.vertices) model.vertices.push_back(vertex * 0.1);
  RouteOptions options = {.agent = {0.025, 0.18, 0.025}, .snap = 0.1, .directions = true};
  const World world = World::bake(model, {.cell = 0.005, .agent = options.agent, .gap = 0.005});
  EXPECT_EQ(world.route(west * 0.1, east * 0.1, options).why.value().text,
            "The way is 0.040 m wide, and 0.050 m is needed.");
  options.agent.radius = 0.01;
  EXPECT_EQ(world.route(west * 0.1, east * 0.1, options).directions.at(0).text, "Start and walk 0.6 m.");
}

}  // namespace
}  // namespace voxway::test
