// The C interface, against the C++ one.
#include <array>
#include <cmath>
#include <memory>
#include <thread>
#include <vector>

#include "c/allocations.hpp"
#include "oracles/expect.hpp"
#include "scenes/scenes.hpp"
#include "voxway/voxway.h"

namespace voxway::test {
namespace {

#define OK(call) ASSERT_EQ(call, VOXWAY_OK) << voxway_message()

using WorldHandle = std::unique_ptr<voxway_world, decltype(&voxway_world_free)>;
using QueryHandle = std::unique_ptr<voxway_query, decltype(&voxway_query_free)>;
using CrowdHandle = std::unique_ptr<voxway_crowd, decltype(&voxway_crowd_free)>;

WorldHandle opened(const World& world) {
  const std::vector<std::byte> bytes = world.to_bytes();
  voxway_world* made = nullptr;
  EXPECT_EQ(voxway_world_from_bytes(bytes.data(), bytes.size(), &made), VOXWAY_OK);
  return {made, voxway_world_free};
}

QueryHandle query_of(const WorldHandle& world, const voxway_route_options* options = nullptr) {
  voxway_query* made = nullptr;
  EXPECT_EQ(voxway_query_create(world.get(), options, &made), VOXWAY_OK) << voxway_message();
  return {made, voxway_query_free};
}

CrowdHandle crowd_of(const WorldHandle& world) {
  voxway_crowd* made = nullptr;
  EXPECT_EQ(voxway_crowd_create(world.get(), &made), VOXWAY_OK);
  return {made, voxway_crowd_free};
}

/// A floor of 20 by 6 m.
constexpr std::array<float, 18> slab = {0, 0, 0, 20, 0, 6, 20, 0, 0, 0, 0, 0, 0, 0, 6, 20, 0, 6};
const voxway_mesh slab_mesh = {slab.data(), nullptr, "Slab", 6, 2, 0};

WorldHandle baked_slab(const voxway_bake_options* options = nullptr) {
  voxway_world* made = nullptr;
  EXPECT_EQ(voxway_bake(&slab_mesh, 1, options, &made), VOXWAY_OK) << voxway_message();
  return {made, voxway_world_free};
}

voxway_route route_of(const QueryHandle& query, voxway_point from = {1, 0, 3}, voxway_point to = {19, 0, 3}) {
  const voxway_location start = {from, {}}, goal = {to, {}};
  std::array<voxway_point, 512> points;
  voxway_route route = {};
  EXPECT_EQ(voxway_query_route(query.get(), &start, &goal, points.data(), points.size(), &route), VOXWAY_OK);
  return route;
}

std::vector<voxway_point> points_in(const World& world, int count, const Agent& agent = {}) {
  std::vector<voxway_point> points;
  for (int i = 0; i < count; ++i) {
    const Point point = world.random_point("Reception", i, {.agent = agent}).value();
    points.push_back({point.x, point.y, point.z});
  }
  return points;
}

TEST(C, AnswersAsCppDoes) {
  const World world = World::bake(scenes::office());
  const std::vector<voxway_point> ends = points_in(world, 40);
  voxway_route_options options = voxway_default_route_options();
  options.agent.stairs = 0;
  options.agent.step = 0.02;
  options.smooth = 1;
  const QueryHandle query = query_of(opened(world), &options);
  Query twin = world.query({.agent = {.step = 0.02, .stairs = false}, .smooth = true});
  int rides = 0;
  for (std::size_t i = 0; i < ends.size(); i += 2) {
    const Point a = {ends[i].x, ends[i].y, ends[i].z}, b = {ends[i + 1].x, ends[i + 1].y, ends[i + 1].z};
    const Route expected = twin.route(a, b);
    const voxway_route route = route_of(query, ends[i], ends[i + 1]);
    EXPECT_EQ(route.status, int(expected.status));
    EXPECT_EQ(route.cost, expected.cost);
    EXPECT_EQ(route.point_count, expected.points.size());
    ASSERT_EQ(route.ride_count, expected.links.size());
    voxway_ride ride;
    for (uint32_t k = 0; k < route.ride_count; ++k, ++rides) {
      OK(voxway_query_ride(query.get(), k, &ride));
      EXPECT_EQ(ride.name, expected.links[k].name);
      EXPECT_EQ(ride.index, expected.links[k].index);
    }
    voxway_location at;
    int32_t is_found = 0;
    OK(voxway_query_locate(query.get(), ends[i], &at, &is_found));
    const auto located = twin.locate(a);
    ASSERT_EQ(is_found != 0, located.has_value());
    if (!located) continue;
    voxway_ray_hit hit;
    OK(voxway_query_raycast(query.get(), &at, ends[i + 1], &hit));
    EXPECT_EQ(hit.hit != 0 ? hit.distance : -1,
              twin.raycast(*located, b).value_or(RayHit{{}, {}, -1, {}}).distance);
    OK(voxway_query_slide(query.get(), &at, ends[i + 1]));
    EXPECT_EQ((Point{at.at.x, at.at.y, at.at.z}), twin.slide(*located, b).at);
  }
  EXPECT_GT(rides, 0);
}

TEST(C, AFramesCallsAllocateNothingOnceTheirMemoryHasGrown) {
  if (allocations() == 0) GTEST_SKIP() << "allocations are not counted under a sanitizer";
  const World world = World::bake(scenes::office());
  const WorldHandle handle = opened(world);
  const voxway_obstacle crate = {points_in(world, 1)[0],     {0.5, 1, 0.5}, 0,
                                 "A crate with a long name", nullptr,       0};
  uint32_t id = 0;
  OK(voxway_world_add(handle.get(), &crate, &id));
  World changed = world;
  changed.add({.at = {crate.at.x, crate.at.y, crate.at.z}, .size = {0.5, 1, 0.5}});
  const voxway_area_cost dear = {"Reception", 3};
  std::vector<voxway_route_options> kinds(4, voxway_default_route_options());
  kinds[1].agent.step = 0.02;
  kinds[2].cost = &dear;
  kinds[2].cost_count = 1;
  kinds[3].margin = 0.2;
  kinds[3].smooth = 1;
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    const QueryHandle query = query_of(handle, &kinds[kind]);
    const std::vector<voxway_point> ends = points_in(changed, 300, {.step = kinds[kind].agent.step});
    const auto frames = [&] {
      const long before = allocations();
      for (std::size_t i = 1; i + 1 < ends.size(); ++i) {
        voxway_location at = {ends[i], {}};
        int32_t is_found = 0;
        voxway_ray_hit hit;
        double distance = 0;
        voxway_query_locate(query.get(), ends[i], &at, &is_found);
        voxway_query_raycast(query.get(), &at, ends[i + 1], &hit);
        voxway_query_distance_to_wall(query.get(), &at, 2, &distance);
        route_of(query, at.at, ends[i + 1]);
        voxway_query_slide(query.get(), &at, ends[i + 1]);
      }
      return allocations() - before;
    };
    EXPECT_GT(frames() + frames() + frames(), 0);
    EXPECT_EQ(frames(), 0) << kind;
  }
}

TEST(C, ACrowdThatWalksOnAllocatesNothing) {
  if (allocations() == 0) GTEST_SKIP() << "allocations are not counted under a sanitizer";
  const CrowdHandle crowd = crowd_of(baked_slab());
  uint32_t id = 0;
  for (int i = 0; i < 20; ++i) {
    const voxway_point goal = {19, 0, 1.0 + i % 5};
    OK(voxway_crowd_add(crowd.get(), {1.0 + std::floor(i / 5.0), 0, 1.0 + i % 5}, &goal, 1, nullptr, &id));
  }
  const auto frames = [&] {
    const long before = allocations();
    std::array<voxway_person, 20> people;
    std::size_t count = 0;
    for (int frame = 0; frame < 180; ++frame) {
      voxway_crowd_drive(crowd.get(), id, {1, 0, 0});
      voxway_crowd_update(crowd.get(), 1.0 / 60);
      voxway_crowd_active(crowd.get(), people.data(), people.size(), &count);
    }
    return allocations() - before;
  };
  frames();
  EXPECT_EQ(frames(), 0);
}

TEST(C, ChangesAndPartsReachAQuery) {
  voxway_bake_options options = voxway_default_bake_options();
  const auto part_from = [&](double x) {
    std::ranges::copy(std::array{x, -1.0, x + 11, 7.0}, options.bounds);
    voxway_world* runtime = nullptr;
    EXPECT_EQ(voxway_world_runtime(baked_slab(&options).get(), nullptr, &runtime), VOXWAY_OK);
    return WorldHandle(runtime, voxway_world_free);
  };
  const WorldHandle world = part_from(-1);
  const QueryHandle query = query_of(world);
  EXPECT_EQ(route_of(query).status, VOXWAY_GOAL_BLOCKED);
  uint32_t part = 0, wall = 0;
  OK(voxway_world_join(world.get(), part_from(10).get(), &part));
  EXPECT_NEAR(route_of(query).length, 18, 0.01);

  const voxway_obstacle across = {{5, 0, 3}, {0.2, 2, 8}, 0, "Wall", nullptr, 0};
  OK(voxway_world_add(world.get(), &across, &wall));
  EXPECT_EQ(route_of(query).status, VOXWAY_UNREACHABLE);
  const std::array<voxway_point, 2> stops = {{{4, 0, 3}, {6, 0, 3}}};
  const voxway_link hatch = {stops.data(), "Hatch", 10, 2, VOXWAY_DOOR, 0, 0, 0};
  OK(voxway_world_add_link(world.get(), &hatch));
  EXPECT_NEAR(route_of(query).cost, 26, 0.01);
  OK(voxway_world_set_closed(world.get(), "Hatch", 1));
  EXPECT_EQ(route_of(query).status, VOXWAY_UNREACHABLE);
  OK(voxway_world_remove_link(world.get(), "Hatch"));
  OK(voxway_world_move(world.get(), wall, {5, 0, 5}, 90));
  EXPECT_NEAR(route_of(query).length, 18, 0.01);
  OK(voxway_world_remove(world.get(), wall));

  const voxway_zone mud = {{12, -1, -1}, {14, 1, 7}, 3, "Mud", 0};
  OK(voxway_world_add_zone(world.get(), &mud));
  EXPECT_NEAR(route_of(query).cost, 22, 0.05);
  OK(voxway_world_remove_zone(world.get(), "Mud"));
  OK(voxway_world_remove_part(world.get(), part));
  EXPECT_EQ(route_of(query).status, VOXWAY_GOAL_BLOCKED);
}

TEST(C, ACrowdTakesOrders) {
  const CrowdHandle crowd = crowd_of(baked_slab());
  voxway_person_options options = voxway_default_person_options();
  options.stay = 1;
  const voxway_point first = {19, 0, 3}, second = {4, 0, 1};
  uint32_t id = 9;
  OK(voxway_crowd_add(crowd.get(), {1, 0, 3}, &first, 1, &options, &id));
  OK(voxway_crowd_place(crowd.get(), id, {10, 0, 1}));
  OK(voxway_crowd_set_speed(crowd.get(), id, 3));
  OK(voxway_crowd_send(crowd.get(), &id, 1, &second, 1));
  OK(voxway_crowd_update(crowd.get(), 3));
  voxway_person person;
  OK(voxway_crowd_person(crowd.get(), id, &person));
  EXPECT_EQ(person.state, VOXWAY_STANDING);
  EXPECT_NEAR(person.position.x, 4, 0.25);
  OK(voxway_crowd_remove(crowd.get(), id));
  EXPECT_EQ(voxway_crowd_drive(crowd.get(), id, {}), VOXWAY_NOT_FOUND);
}

TEST(C, EachFailureHasACodeAndAMessage) {
  const auto says = [](const char* words) {
    return std::string(voxway_message()).find(words) != std::string::npos;
  };
  const WorldHandle world = baked_slab();
  voxway_world* made = world.get();
  voxway_mesh mesh = slab_mesh;
  mesh.vertex_count = 5;
  EXPECT_EQ(voxway_bake(&mesh, 1, nullptr, &made), VOXWAY_BAD_INPUT);
  EXPECT_TRUE(says("triangle 1 of the mesh \"Slab\" has vertex 5"));
  EXPECT_EQ(made, nullptr);
  EXPECT_EQ(voxway_query_create(nullptr, nullptr, nullptr), VOXWAY_BAD_INPUT);
  EXPECT_TRUE(says("must not be NULL"));
  EXPECT_EQ(voxway_world_remove(world.get(), 7), VOXWAY_NOT_FOUND);
  uint32_t id = 0;
  EXPECT_EQ(voxway_world_join(world.get(), world.get(), &id), VOXWAY_UNSUPPORTED);

  std::size_t size = 0;
  EXPECT_EQ(voxway_world_to_bytes(world.get(), nullptr, 0, &size), VOXWAY_BUFFER_TOO_SMALL);
  std::vector<char> bytes(size);
  OK(voxway_world_to_bytes(world.get(), bytes.data(), bytes.size(), &size));
  EXPECT_EQ(voxway_world_from_bytes(bytes.data(), size - 1, &made), VOXWAY_DAMAGED);

  voxway_bake_options options = voxway_default_bake_options();
  options.progress = [](void* /*user*/, double /*share*/) { return 1; };
  EXPECT_EQ(voxway_bake(&slab_mesh, 1, &options, &made), VOXWAY_CANCELLED);
}

TEST(C, WhyIsASentenceInTheCallersBuffer) {
  const WorldHandle world = opened(World::bake(scenes::doorway(0.4)));
  std::array<char, 100> text;
  std::size_t size = 0;
  OK(voxway_world_why(world.get(), nullptr, {1, 0, 2}, {7, 0, 2}, text.data(), text.size(), &size));
  EXPECT_TRUE(std::string(text.data()).starts_with("The way is 0.40 m wide")) << text.data();
  EXPECT_EQ(voxway_world_why(world.get(), nullptr, {1, 0, 2}, {7, 0, 2}, text.data(), 4, &size),
            VOXWAY_BUFFER_TOO_SMALL);
  EXPECT_STREQ(text.data(), "The");
}

TEST(C, TheHostsThreadsDoTheWork) {
  int loops = 0;
  const auto on_two = [](void* user, std::size_t count, void (*task)(void*, std::size_t), void* job) {
    ++*static_cast<int*>(user);
    const auto every_other = [&](std::size_t first) {
      for (std::size_t i = first; i < count; i += 2) task(job, i);
    };
    const std::jthread other(every_other, 1);
    every_other(0);
  };
  const Model office = scenes::office();
  const std::vector<std::byte> expected = World::bake(office).runtime().to_bytes();
  OK(voxway_use_threads(on_two, &loops));
  const std::vector<std::byte> bytes = World::bake(office).runtime().to_bytes();
  OK(voxway_use_threads(nullptr, nullptr));
  EXPECT_GT(loops, 0);
  EXPECT_EQ(bytes, expected);
}

}  // namespace
}  // namespace voxway::test
