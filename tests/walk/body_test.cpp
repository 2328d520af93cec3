// Long bodies: ruling out bottlenecks against the plain search, and rooms as ends.
#include "body/long_body.hpp"
#include "oracles/expect.hpp"
#include "walk/open_world.hpp"

namespace voxway::test {
namespace {

/// Two halls, joined by passages that each turn a corner.
Model halls(Random& random, int passages) {
  Model model;
  scenes::add_box(model, {0, -0.2, 0}, {2.6, 0, 3});
  scenes::add_box(model, {0, -0.2, 5}, {2.6, 0, 8});
  for (int i = 0; i < passages; ++i) {
    const double width = random.between(0.9, 1.5);
    const double x = i == 0 ? 4.5 : -1.9 - width;
    scenes::add_box(model, {x, -0.2, 1}, {x + width, 0, 7});
    for (const double z : {1.0, 7 - width})
      scenes::add_box(model, {std::min(x, 2.6), -0.2, z}, {std::max(x, 0.0), 0, z + width});
  }
  return model;
}

TEST(LongBody, RulesOutJustTheWaysThatThePlainSearchCannotPass) {
  const RouteOptions options = {.body = LongBody{2, 0.8}};
  int found = 0;
  const int count = seeds(6);
  for (int seed = 0; seed < count; ++seed) {
    Random random(seed);
    const scenes::Placement moved = {seed % 2 == 0 ? 0 : random.between(0, 360)};
    OpenWorld world(moved(halls(random, seed % 3 == 0 ? 1 : 2)), {.cell = 0.1});
    View view(world.state, {.agent = {.radius = 0.39}});
    const auto clearance = world.clearances()->clearance();
    const auto end_at = [&](Point at) {
      return body::BodyEnd{floor_under(*clearance, view.frame().to_local(moved(at))).value()};
    };
    const std::array goals = {end_at({1.3, 0, 6.5})};
    const auto status_with = [&](bool rules_out) {
      return find_body_route(*clearance, view.navigator().graph(), end_at({1.3, 0, 1.5}), goals, options,
                             rules_out)
          .status;
    };
    const Status status = status_with(true);
    EXPECT_EQ(status, status_with(false)) << seed;
    found += int(status == Status::found);
  }
  EXPECT_GT(found, 0);
  EXPECT_LT(found, count);
}

TEST(LongBody, GoesWhollyIntoARoomWhoseMiddleIsFull) {
  Model model = scenes::doorway(1.5);
  scenes::add_box(model, {5.3, 0, 0}, {8, 0.75, 4});
  const Point a = {4.05, 0, 0}, b = {8, 0, 0}, c = {8, 0, 4}, d = {4.05, 0, 4};
  model.site.places.push_back({.name = "Ward", .at = {6, 0, 2}, .room = {{a, b, c}, {a, c, d}}});
  const World world = World::bake(model);
  const RouteOptions options = {.snap = 0.3, .body = LongBody{1.6, 0.7}};
  const Route route = world.route({2, 0, 2}, "Ward", options);
  ASSERT_EQ(route.status, Status::found);
  const Point axis = route.headings.back();
  EXPECT_GT(route.points.back().x - 0.8 * std::abs(axis.x) - 0.35 * std::abs(axis.z), 4.04);
  EXPECT_EQ(world.route("Ward", {2, 0, 2}, options).status, Status::found);
}

}  // namespace
}  // namespace voxway::test
