// However a world came about (by live changes, on threads or from bytes), it gives the same routes.
#include <map>

#include "oracles/expect.hpp"

namespace voxway::test {
namespace {

using scenes::add_box;

struct Trip {
  Point from;
  Point to;
  Agent agent;
};

/// A fixed set of queries in a small office.
std::vector<Trip> trips() {
  std::vector<Trip> all(24);
  Random random(9);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto anywhere = [&] {
      return Point{random.between(0, 14), random.below(2) * 3.2, random.between(0, 12)};
    };
    all[i] = {anywhere(), anywhere(), {.radius = random.between(0.1, 0.4), .height = i % 2 == 0 ? 1.8 : 1.2}};
  }
  return all;
}

std::vector<std::vector<Point>> answers(const World& world) {
  std::vector<std::vector<Point>> all;
  for (const Trip& trip : trips())
    all.push_back(world.route(trip.from, trip.to, {.agent = trip.agent, .why = false}).points);
  return all;
}

Model office_with_zone() {
  Model model = scenes::office({.width = 14, .depth = 12});
  model.site.zones = {{"Wet", {4, -0.5, 3}, {5.5, 0.5, 6}, 3}};
  return model;
}

TEST(LiveChanges, BlockARouteAndFreeItAgain) {
  World world = World::bake(scenes::doorway());
  const World copy = world;
  const Route open = world.route(west, east);
  const ObstacleId crate = world.add({.at = {3.4, 0, 2}, .size = {1, 1.5, 1.4}, .name = "Crate"});
  EXPECT_FALSE(world.is_valid(open));
  EXPECT_TRUE(copy.is_valid(open));
  EXPECT_EQ(world.route(west, east).status, Status::unreachable);
  world.move(crate, {2.3, 0, 2});
  Model with_crate = scenes::doorway();
  add_box(with_crate, {1.8, 0, 1.3}, {2.8, 1.5, 2.7});
  EXPECT_TRUE(is_safe(with_crate, world.route(west, east)));
  world.remove(crate);
  EXPECT_EQ(world.route(west, east).points, open.points);
}

TEST(LiveChanges, GiveTheRoutesOfAFreshBake) {
  for (int seed = 0; seed < seeds(2); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    Model model = office_with_zone();
    World world = World::bake(model);
    std::map<ObstacleId, Obstacle> present;
    const auto anywhere = [&] {
      return Point{random.between(3, 13), random.below(2) * 3.2, random.between(1, 9)};
    };
    for (int change = 0; change < 16; ++change) {
      const int kind = present.empty() ? 0 : random.below(6);
      const auto some = std::next(present.begin(), random.below(static_cast<int>(present.size())));
      if (kind <= 1) {
        const Obstacle box{.at = anywhere(),
                           .size = {random.between(0.2, 2), random.between(0.1, 2), random.between(0.2, 2)},
                           .yaw = random.between(0, 180)};
        present[world.add(box)] = box;
      } else if (kind == 2) {
        world.move(some->first, some->second.at = anywhere());
      } else if (kind == 3) {
        world.remove(some->first);
        present.erase(some);
      } else {
        bool& closed = kind == 4 ? model.site.zones[0].closed : model.site.links[0].closed;
        world.set_closed(kind == 4 ? "Wet" : "Lift A", closed = !closed);
      }
      if (random.chance(0.5))
        (void)world.route("Reception", "Server room", {.agent = {.height = change % 2 == 0 ? 1.8 : 1.2}});
    }
    World replayed = World::bake(model);
    for (const auto& [id, box] : present) {
      replayed.add(box);
      add_box(model, {-box.size.x / 2, 0, -box.size.z / 2}, {box.size.x / 2, box.size.y, box.size.z / 2},
              {box.yaw, box.at});
    }
    const auto live = answers(world);
    EXPECT_EQ(live, answers(replayed));
    // As part of the model, a box is split into other triangles, so its routes agree only closely.
    const auto fresh = answers(World::bake(model));
    for (std::size_t i = 0; i < live.size(); ++i) {
      // A live obstacle is solid at any size, while a large box in a model has floor inside.
      const auto is_covered = [&](Point end) {
        return std::ranges::any_of(present, [&](const auto& entry) {
          const Obstacle& box = entry.second;
          const Point at = scenes::Placement{-box.yaw}(end - box.at);
          return at.y == 0 && std::abs(at.x) < box.size.x / 2 && std::abs(at.z) < box.size.z / 2;
        });
      };
      if (fresh[i].empty() && (is_covered(trips()[i].from) || is_covered(trips()[i].to))) continue;
      EXPECT_NEAR(plan_length({.points = live[i]}), plan_length({.points = fresh[i]}),
                  0.02 * plan_length({.points = fresh[i]}))
          << i;
    }
  }
}

TEST(LiveChanges, KeepARouteOffACylinder) {
  World world = World::bake(scenes::open_floor());
  world.add({.shape = Obstacle::Shape::cylinder, .at = {4, 0, 2.1}, .size = {2, 1, 2}});
  const Route route = world.route(west, east);
  ASSERT_EQ(route.status, Status::found);
  double least = 9;
  for (std::size_t i = 1; i < route.points.size(); ++i)
    least = std::min(
        least, distance({4, 0, 2.1}, nearest_on_segment({4, 0, 2.1}, route.points[i - 1], route.points[i])));
  EXPECT_NEAR(least, 1.26, 0.02);
}

TEST(LiveChanges, SetCellsOfAVoxelWorld) {
  Model model{.voxels = Voxels{BitGrid({12, 5, 5})}};
  for (int x = 0; x < 12; ++x)
    for (int z = 0; z < 5; ++z) model.voxels->solid.set({x, 0, z}, true);
  World world = World::bake(model);
  Random random(1);
  for (int i = 0; i < 30; ++i) {
    const Cell cell{2 + random.below(8), random.below(3), random.below(5)};
    const bool solid = random.chance(0.6);
    world.set_cell(cell, solid);
    model.voxels->solid.set(cell, solid);
    const RouteOptions options{.agent = {.step = i % 2 == 0 ? 0.25 : 1}, .why = false};
    const Route live = world.route({0.5, 1, 0.5}, {11.5, 1, 4.5}, options);
    const Route fresh = World::bake(model).route({0.5, 1, 0.5}, {11.5, 1, 4.5}, options);
    ASSERT_EQ(live.status, fresh.status) << i;
    // With a step of 1 the cubes are hills, over which other polygons may give another way.
    ASSERT_NEAR(live.length, fresh.length, i % 2 == 0 ? 1e-6 : 0.1 * live.length) << i;
    ASSERT_EQ(World::from_bytes(world.to_bytes()).route({0.5, 1, 0.5}, {11.5, 1, 4.5}, options).points,
              fresh.points);
    ASSERT_TRUE(i > 2 || live.status == Status::found);
  }
}

TEST(World, GivesTheSameOnAnyNumberOfThreads) {
  set_threads(1);
  const World alone = World::bake(office_with_zone());
  const auto expected = answers(alone);
  set_threads(4);
  const World together = World::bake(office_with_zone());
  EXPECT_EQ(answers(together), expected);
  EXPECT_TRUE(together.to_bytes() == alone.to_bytes());
  set_threads(0);
}

TEST(Bytes, GiveBackTheSameWorld) {
  World world = World::bake(office_with_zone());
  world.add({.at = {7, 0, 6}});
  world.set_closed("Wet", true);
  const World loaded = World::from_bytes(world.to_bytes());
  EXPECT_EQ(answers(loaded), answers(world));
  EXPECT_EQ(loaded.route("Reception", "Server room").points, world.route("Reception", "Server room").points);
}

TEST(Bytes, AreRefusedWhenDamaged) {
  const std::vector<std::byte> bytes = World::bake(scenes::stairs()).to_bytes();
  Random random(1);
  for (int i = 0; i < 50; ++i) {
    const auto at = static_cast<std::size_t>(random.below(static_cast<int>(bytes.size())));
    EXPECT_THROW(World::from_bytes({bytes.data(), at}), Error) << at;
    std::vector<std::byte> changed = bytes;
    changed[at] ^= std::byte{0x10};
    EXPECT_THROW(World::from_bytes(changed), Error) << at;
  }
}

TEST(World, FliesAroundLiveObstaclesFarFromTheOrigin) {
  const scenes::Placement placed{30, {690'000, 520, -5'400'000}};
  World world = World::bake(placed(scenes::open_floor()));
  const Point from = placed(Point{1, 1, 2});
  const Point to = placed(Point{7, 1, 2});
  const Route straight = world.route(from, to, {.fly = true});
  EXPECT_NEAR(straight.length, 6, 1e-6);
  world.add({.at = placed(Point{4, 0, 2}), .size = {1, 2, 4}, .yaw = 30});
  EXPECT_FALSE(world.is_valid(straight, {.fly = true}));
  const Route over = world.route(from, to, {.fly = true});
  EXPECT_NEAR(over.length, 6.6, 0.05);
  EXPECT_TRUE(world.is_valid(over, {.fly = true}));
  EXPECT_LT(distance(over.points.back(), to), 1e-6);
}

}  // namespace
}  // namespace voxway::test
