// Open ground lies in large tiles. Its plain twin is the same ground in triangles too short for those.
#include <map>

#include "oracles/expect.hpp"
#include "scene/scene.hpp"
#include "support/errors.hpp"

namespace voxway::test {
namespace {

/// A square plane through the origin.
struct Ground {
  double half = 0;
  Vec2 gradient = {};

  [[nodiscard]] Point at(double x, double z, double above = 0) const {
    return {x, dot(gradient, {x, z}) + above, z};
  }
  [[nodiscard]] Point anywhere(Random& random, double reach) const {
    const double x = random.between(-reach, reach);
    return at(x, random.between(-reach, reach));
  }
  [[nodiscard]] Model model() const {
    Model model;
    scenes::begin_object(model, "Ground");
    scenes::add_quad(model, at(-half, -half), at(-half, half), at(half, half), at(half, -half));
    return model;
  }
};

/// Long fences, a terrace along one side that may be too high, a few sheds and a closed zone. If `aligned`,
/// all lie on the borders of tiles.
Model park(const Ground& ground, Random& random, bool aligned) {
  const auto coordinate = [&] {
    const double at = random.between(-0.8, 0.8) * ground.half;
    return aligned ? scene::Tiling{6.4}.start(4 * int(at / 25.6)) : at;
  };
  Model model = ground.model();
  for (int i = 0; i < 3; ++i) {
    const Vec2 a = {coordinate(), coordinate()};
    const Vec2 b = {coordinate(), aligned ? a.z : coordinate()};
    scenes::begin_object(model, "Fence");
    scenes::add_quad(model, ground.at(a.x, a.z), ground.at(b.x, b.z), ground.at(b.x, b.z, 2),
                     ground.at(a.x, a.z, 2));
    const Point shed = ground.at(coordinate(), coordinate());
    scenes::begin_object(model, "Shed");
    scenes::add_box(model, shed - Point{0, 2, 0}, shed + Point{3, 4, 2});
  }
  const double edge = coordinate();
  const double rise = random.chance(0.5) ? 0.1 : 0.5;
  scenes::begin_object(model, "Terrace");
  scenes::add_quad(model, ground.at(edge, -ground.half, rise), ground.at(edge, ground.half, rise),
                   ground.at(ground.half, ground.half, rise), ground.at(ground.half, -ground.half, rise));
  const Vec2 lawn = {coordinate(), coordinate()};
  model.site.zones = {{"Lawn", {lawn.x, -100, lawn.z}, {lawn.x + 25.6, 100, lawn.z + 12.8}, 1, true}};
  return model;
}

/// Halves each triangle across its longest side, until none is as long as a tile.
Model in_short_triangles(const Model& model) {
  Model fine = {.vertices = model.vertices, .site = model.site};
  auto pending = model.triangles;
  while (!pending.empty()) {
    auto corners = pending.back();
    pending.pop_back();
    const auto side = [&](int i) {
      return distance(fine.vertices[corners[i]], fine.vertices[corners[(i + 1) % 3]]);
    };
    while (side(0) < std::max(side(1), side(2)))
      std::rotate(corners.begin(), corners.begin() + 1, corners.end());
    if (side(0) < 6) {
      fine.triangles.push_back(corners);
      continue;
    }
    const auto middle = std::uint32_t(fine.vertices.size());
    fine.vertices.push_back((fine.vertices[corners[0]] + fine.vertices[corners[1]]) * 0.5);
    pending.push_back({corners[0], middle, corners[2]});
    pending.push_back({middle, corners[1], corners[2]});
  }
  return fine;
}

void expect_alike(const Route& route, const Route& twin) {
  ASSERT_EQ(route.status, twin.status);
  EXPECT_NEAR(route.length, twin.length, 0.01 + 0.02 * twin.length);
  ASSERT_EQ(route.why.has_value(), twin.why.has_value());
  if (!route.why) return;
  EXPECT_EQ(route.why->kind, twin.why->kind) << route.why->text << twin.why->text;
  EXPECT_NEAR(route.why->has.value_or(0), twin.why->has.value_or(0), 0.01);
}

TEST(LargeGround, AnswersAsItsTwinInSmallTiles) {
  for (int seed = 0; seed < seeds(8); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Ground ground = {
        100, seed % 4 < 2 ? Vec2{} : Vec2{random.between(-0.3, 0.3), random.between(-0.3, 0.3)}};
    const Model model = park(ground, random, seed % 2 == 0);
    const World world = World::from_bytes(World::bake(model).to_bytes());
    const World twin = World::bake(in_short_triangles(model));
    EXPECT_LT(2 * world.surface().triangles.size(), twin.surface().triangles.size());
    EXPECT_NEAR(world.info().floor_area, twin.info().floor_area, 0.1);
    EXPECT_EQ(world.field({}, 3.7).samples.size(), twin.field({}, 3.7).samples.size());
    const auto on_top = [&] {
      const Point over = ground.anywhere(random, 99) + Point{0, 0.5, 0};
      return twin.snap(over).value_or(over + Point{0, 9, 0});
    };
    for (int i = 0; i < 20; ++i) {
      const Point from = on_top();
      const Point to = on_top();
      expect_alike(world.route(from, to), twin.route(from, to));
    }
  }
}

TEST(LargeGround, GivesTheRoutesOfAFreshBakeAfterLiveChanges) {
  for (int seed = 0; seed < seeds(4); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Ground ground = {3000};
    const Model model = park(ground, random, seed % 2 == 0);
    World world = World::bake(model);
    // It can be stepped onto, so its tiles are baked again.
    Obstacle pallet = {.at = {}, .size = {2, 0.2, 2}};
    const ObstacleId id = world.add(pallet);
    for (int i = 0; i < 6; ++i) {
      pallet.at = ground.anywhere(random, 2900);
      world.move(id, pallet.at);
      world.set_closed("Lawn", i % 2 == 0);
      if (i == 2) continue;  // Two changes with no query between them.
      World fresh = World::bake(model);
      fresh.set_closed("Lawn", i % 2 == 0);
      fresh.add(pallet);
      const Point from = ground.anywhere(random, 2900);
      const Route route = world.route(from, pallet.at);
      EXPECT_EQ(route.points, fresh.route(from, pallet.at).points);
      expect_alike(route, fresh.route(from, pallet.at));
      EXPECT_EQ(world.surface().triangles, fresh.surface().triangles);
    }
    world.remove(id);
    world.set_closed("Lawn", true);
    EXPECT_EQ(world.surface().triangles, World::bake(model).surface().triangles);
  }
}

TEST(LargeGround, IsExactOverTwentyKilometres) {
  for (int seed = 0; seed < seeds(6); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Ground ground = {10'000,
                           seed == 0 ? Vec2{} : Vec2{random.between(-0.6, 0.6), random.between(-0.6, 0.6)}};
    Model model = ground.model();
    // A wall from edge to edge, with one door of 0.6 m.
    const Point door = ground.anywhere(random, 9000);
    for (const double side : {-1, 1}) {
      scenes::add_quad(model, ground.at(door.x, door.z + side * 0.3), ground.at(door.x, side * ground.half),
                       ground.at(door.x, side * ground.half, 3), ground.at(door.x, door.z + side * 0.3, 3));
    }
    const World world = World::bake(model);
    EXPECT_LT(world.surface().triangles.size(), 1000U);
    const Point from = ground.at(-9900, door.z);
    const Point to = ground.at(9900, door.z);
    const Route route = world.route(from, to);
    ASSERT_EQ(route.status, Status::found);
    EXPECT_NEAR(route.length, distance(from, to), 0.01);
    EXPECT_NEAR(route.narrowest.value_or(0), 0.6, 0.002);
    EXPECT_NEAR(world.route(from, to, {.agent = {.radius = 0.31}}).why.value().has.value_or(0), 0.6, 0.002);
    for (int i = 0; i < 20; ++i) {
      // Every other start is on the diagonal that the ground's two triangles share.
      const Point anywhere = ground.anywhere(random, 9990);
      const Point start = i % 2 == 0 ? anywhere : ground.at(anywhere.x, anywhere.x);
      const Route other = world.route(start, ground.anywhere(random, 9990));
      ASSERT_EQ(other.status, Status::found);
      EXPECT_LT(distance(other.points[0], start), 0.001);
      EXPECT_TRUE(world.is_valid(other));
      for (const Point point : other.points) EXPECT_NEAR(point.y, ground.at(point.x, point.z).y, 0.005);
    }
  }
}

TEST(LargeGround, HasAFineFieldAlongARoad) {
  Model road;
  scenes::add_quad(road, {0, 0, 0}, {0, 0, 2}, {5000, 0, 2}, {5000, 0, 0});
  EXPECT_EQ(World::bake(road).field({}, 0.5, {.agent = {.radius = 0.2}}).samples.size(), 10'000U * 4);
}

TEST(LargeGround, IsRefusedBeyondTheLargestTiles) {
  EXPECT_NE(message_of([] { World::bake(Ground{5e7}.model()); }).find("too much ground"), std::string::npos);
}

TEST(LargeGround, IsRefusedWithKilometresOfDetail) {
  Model model = Ground{10'000}.model();
  for (int storey = 1; storey <= 40; ++storey) {
    const double y = 3000.0 * storey;
    scenes::add_quad(model, {7000, y, 7000}, {7000, y, 9000}, {9000, y, 9000}, {9000, y, 7000});
  }
  EXPECT_NE(message_of([&] { World::bake(model); }).find("unit"), std::string::npos);
}

using Corners = std::vector<std::array<Point, 3>>;

std::map<scene::TileKey, Corners> bins_of(const scene::Scene& scene) {
  std::map<scene::TileKey, Corners> bins;
  for (const scene::TileKey key : scene.keys()) {
    for (const scene::Triangle* triangle : scene.bin(key)) bins[key].push_back(triangle->corners);
  }
  return bins;
}

scene::Body random_body(Random& random, bool aligned) {
  const double size = std::exp(random.between(0, 7));
  const Point middle = Ground{}.anywhere(random, 300);
  scene::Body body;
  for (int count = random.below(12); count > 0; --count) {
    for (Point& corner : body.triangles.emplace_back().corners) {
      corner = middle + Ground{}.anywhere(random, size);
      const auto on_reach = [](double at) {
        return scene::Tiling{6.4}.start(int(at / 6.4)) + scene::Tiling::reach;
      };
      if (aligned) corner = {on_reach(corner.x), 0, on_reach(corner.z)};
    }
  }
  return body;
}

TEST(Quadtree, HoldsEachTriangleWhateverTheOrderOfChanges) {
  for (int seed = 0; seed < seeds(10); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    scene::Scene scene(0.05, 0.05);
    for (int i = 0; i < 20; ++i) {
      const int id = random.below(6);
      scene.set_body(id, random_body(random, seed % 2 == 0));
    }
    scene::Scene fresh(0.05, 0.05);
    for (const auto& [id, body] : scene.bodies()) fresh.set_body(id, *body);
    EXPECT_TRUE(bins_of(scene) == bins_of(fresh));
    for (const auto& body : scene.bodies()) {
      for (const scene::Triangle& triangle : body.second->triangles) {
        const auto& [a, b, c] = triangle.corners;
        const Point inside = a + (b - a) * random.between(0, 0.5);
        const Point near = inside + (c - a) * random.between(0, 0.5);
        const auto bin = scene.bin(scene.tiling().key(plan(near + Ground{}.anywhere(random, 0.99))));
        EXPECT_EQ(std::count(bin.begin(), bin.end(), &triangle), 1);
      }
    }
  }
}

TEST(Scene, FindsTheSameHitsOnceItsBinsAreIndexed) {
  for (int seed = 0; seed < seeds(3); ++seed) {
    Random random(seed);
    const auto anywhere = [&](double reach) {
      const Point at = Point{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)} * reach;
      return seed == 0 ? Point{std::round(at.x), std::round(at.y), std::round(at.z)} : at;
    };
    scene::Body body;
    for (int i = 0; i < 600; ++i) {
      const Point at = anywhere(7);
      body.triangles.push_back({{at, at + anywhere(2), at + anywhere(2)}, std::uint32_t(i)});
    }
    scene::Scene worn(0.05, 0.05);
    worn.set_body(0, body);
    int hits = 0;
    for (int i = 0; i < 400; ++i) {
      scene::Scene fresh(0.05, 0.05);
      fresh.set_body(0, body);
      const Point from = anywhere(7);
      const Point to = from + anywhere(i % 2 == 0 ? 0.7 : 6);
      const auto hit = worn.first_hit(from, to);
      const auto plain = fresh.first_hit(from, to);
      ASSERT_EQ(hit.has_value(), plain.has_value());
      EXPECT_EQ(worn.is_free(plan(from), plan(to), 0.3, {0, 0.2}),
                fresh.is_free(plan(from), plan(to), 0.3, {0, 0.2}));
      if (!hit) continue;
      ++hits;
      EXPECT_EQ(hit->triangle->object, plain->triangle->object);
    }
    EXPECT_GT(hits, 50);
  }
}

}  // namespace
}  // namespace voxway::test
