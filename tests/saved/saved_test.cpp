// Files of every format version keep opening. Never replace a file here: add the next version beside it.
#include <cstring>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "voxway/world.hpp"

namespace voxway {
namespace {

constexpr std::size_t header_size = 32;

/// A room with a 0.9 m door at x = 4, a deck 3 m up that a lift reaches, a wet floor, a closed store,
/// a crate that was added live, and one voxel at the origin. Version 2 was baked with a gap of 0.03.
std::vector<std::byte> saved_file(int version, const std::string& kind = "") {
  const std::string text =
      test::contents_of(SAVED_FOLDER "/version_" + std::to_string(version) + kind + ".vxw");
  const auto bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

/// Writes the length and checksum as docs/vxw.md gives them.
void seal(std::vector<std::byte>& bytes) {
  const std::uint64_t length = bytes.size() - header_size;
  std::uint64_t sum = length;
  for (std::size_t at = header_size; at < bytes.size();) {
    const std::size_t size = bytes.size() - at >= 8 ? 8 : 1;
    std::uint64_t word = 0;
    std::memcpy(&word, &bytes[at], size);
    sum = (sum ^ word) * 0x9E3779B97F4A7C15;
    sum ^= sum >> 32;
    at += size;
  }
  std::memcpy(&bytes[16], &length, 8);
  std::memcpy(&bytes[24], &sum, 8);
}

void expect_whole(World world) {
  const Site& site = world.model().site;
  ASSERT_EQ(site.floors.size(), 2U);
  EXPECT_EQ(site.floors[1].name, "Deck");
  EXPECT_EQ(site.geo->latitude, 50);
  EXPECT_TRUE(world.is_compact() || world.model().voxels->solid.count() == 1);

  const Route route = world.route("Entrée", "D1");
  ASSERT_EQ(route.status, Status::found);
  EXPECT_NEAR(route.length, 7, 0.001);
  EXPECT_NEAR(route.cost, 7 + 1 + 8, 0.01);  // A metre of wet floor at twice the cost, and the lift.
  EXPECT_NEAR(*route.narrowest, 0.9, 0.001);
  ASSERT_EQ(route.links.size(), 1U);
  EXPECT_EQ(route.links[0].name, "Lift");
  EXPECT_EQ(world.route("D1", "Entrée").status, Status::unreachable);  // The lift only goes up.
  EXPECT_EQ(world.route("Entrée", "D1", {.agent = {.radius = 0.5}}).why->object,
            world.is_compact() ? "" : "Wall");

  EXPECT_FALSE(world.is_clear({5, 0, 3.5}, {7.5, 0, 3.5}));
  world.set_closed("Store", false);
  EXPECT_TRUE(world.is_clear({5, 0, 3.5}, {7.5, 0, 3.5}));
  EXPECT_FALSE(world.is_clear({5, 0, 0.5}, {7.5, 0, 0.5}));
  world.remove(ObstacleId{1});
  EXPECT_TRUE(world.is_clear({5, 0, 0.5}, {7.5, 0, 0.5}));
}

/// The gap that a world saves, found where docs/vxw.md puts it.
double saved_gap(const World& world) {
  const Model& model = world.model();
  std::size_t at = header_size + 1 + 8 + 24 * model.vertices.size() + 8 + 12 * model.triangles.size() + 8;
  for (const Object& object : model.objects) {
    at += 8 + object.name.size() + 4 + 8 + 8 + object.id.size();
    for (const std::string& alias : object.aliases) at += 8 + alias.size();
  }
  double gap = 0;
  std::memcpy(&gap, &world.to_bytes()[at + 5 * sizeof(double)], sizeof(gap));
  return gap;
}

TEST(Saved, Version1OpensWholeWithTheDefaultGap) {
  const World world = World::from_bytes(saved_file(1));
  expect_whole(world);
  EXPECT_EQ(saved_gap(world), 0.05);
}

TEST(Saved, Version2OpensWholeWithItsGap) {
  const World world = World::from_bytes(saved_file(2));
  expect_whole(world);
  EXPECT_EQ(saved_gap(world), 0.03);
  const Model& model = world.model();
  EXPECT_EQ(model.objects[0].aliases, (std::vector<std::string>{"Concrete", "IfcSlab"}));
  EXPECT_EQ(model.objects[0].id, "slab-1");
  EXPECT_EQ(model.site.places[0].id, "place-1");
  EXPECT_EQ(model.site.places[0].floor, model.site.floors[0].name);
  EXPECT_EQ(model.site.links[0].capacity, 6);
  ASSERT_EQ(model.site.doors.size(), 1U);
  EXPECT_EQ(model.site.doors[0].width, 0.9);
  EXPECT_TRUE(model.site.doors[0].exit);
  EXPECT_EQ(model.site.exits, (std::vector<Point>{{0.5, 0, 0.5}}));
}

TEST(Saved, ACompactFileOpensWholeAndSavesTheSame) {
  const auto bytes = saved_file(2, "_compact");
  ASSERT_TRUE(World::from_bytes(bytes).is_compact());
  expect_whole(World::from_bytes(bytes));
  EXPECT_EQ(World::from_bytes(bytes).compact().to_bytes(), bytes);
  expect_whole(World::from_bytes(saved_file(1)).compact());
}

TEST(Saved, ACompactWorldSaysWhatItLacks) {
  const World world = World::from_bytes(saved_file(2, "_compact"));
  const auto refusal = [&](const RouteOptions& options) {
    return test::message_of([&] { (void)world.route("Entrée", "D1", options); });
  };
  const std::string kept =
      "this world is compact: it keeps only the floor for a height of 1.80 m, a step of 0.25 m and a slope "
      "of "
      "45.0 degrees. For ";
  const std::string remedy = ", use a bake that is not compact";
  EXPECT_EQ(refusal({.agent = {.height = 1.7}}), kept + "another height, step or slope" + remedy);
  EXPECT_EQ(refusal({.agent = {.drop = 1}}), kept + "drops, climbs and jumps" + remedy);
  EXPECT_EQ(refusal({.fly = true}), kept + "flight" + remedy);
  EXPECT_FLOAT_EQ(*world.route("Entrée", "D1").headroom, 1.8);
}

TEST(Saved, ACompactWorldKeepsThinWallsAndWalksOverALowObstacle) {
  Model model;
  model.vertices = {{0, 0, 0}, {8, 0, 0}, {8, 0, 4}, {0, 0, 4}, {4, 0, 0}, {4, 0, 3}, {4, 3, 3}, {4, 3, 0}};
  model.triangles = {{0, 2, 1}, {0, 3, 2}, {4, 5, 6}, {4, 6, 7}};
  World world = World::bake(model).compact();
  EXPECT_FALSE(world.is_clear({3, 0, 1}, {5, 0, 1}));
  EXPECT_TRUE(world.is_clear({3, 0, 3.5}, {5, 0, 3.5}));
  world.add({.at = {4, 0, 3.5}, .size = {1, 0.1, 1}});
  EXPECT_EQ(world.route({3, 0, 1}, {5, 0, 1}).status, Status::found);
  world.add({.at = {4, 0, 3.5}, .size = {1, 0.3, 1}});
  EXPECT_EQ(world.route({3, 0, 1}, {5, 0, 1}).status, Status::unreachable);
}

TEST(Saved, ADamagedCompactFloorIsRefusedOrOpens) {
  const auto whole = saved_file(2, "_compact");
  const std::size_t floor =
      std::string_view(reinterpret_cast<const char*>(whole.data()), whole.size()).find("Crate") + 9;
  int refused = 0;
  for (std::size_t at = floor; at < whole.size(); ++at) {
    auto bytes = whole;
    bytes[at] ^= std::byte{0xC3};
    seal(bytes);
    try {
      (void)World::from_bytes(bytes).route("Entrée", "D1");
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 50);
}

/// That of version 2, with the bounds -1, -1, 20, 20; and as a runtime world, with a second part at x = 30.
TEST(Saved, Version3OpensWhole) {
  expect_whole(World::from_bytes(saved_file(3)));
  World world = World::from_bytes(saved_file(3, "_runtime"));
  const Route route = world.route("Entrée", "D1");
  EXPECT_NEAR(route.cost, 7 + 1 + 8, 0.01);
  EXPECT_NEAR(*route.narrowest, 0.9, 0.001);
  EXPECT_FALSE(world.is_clear({5, 0, 3.5}, {7.5, 0, 3.5}));
  EXPECT_FALSE(world.is_clear({5, 0, 0.5}, {7.5, 0, 0.5}));
  EXPECT_TRUE(world.snap({31, 0, 1}));
  world.remove_part(PartId{1});
  EXPECT_FALSE(world.snap({31, 0, 1}));
}

TEST(Saved, ADamagedRuntimeWorldIsRefusedOrOpens) {
  const auto whole = saved_file(3, "_runtime");
  int refused = 0;
  for (std::size_t at = header_size; at < whole.size(); ++at) {
    auto bytes = whole;
    bytes[at] ^= std::byte(at % 2 == 0 ? 0xC3 : 0x01);
    seal(bytes);
    try {
      (void)World::from_bytes(bytes).route("Entrée", "D1");
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 200);
}

TEST(Saved, AGapIsCheckedAndKept) {
  const Model model = World::from_bytes(saved_file(2)).model();
  for (const double gap : {0.0, 1.0})
    EXPECT_EQ(saved_gap(World::from_bytes(World::bake(model, {.gap = gap}).to_bytes())), gap);
  for (const double gap : {-0.01, 1.01}) EXPECT_THROW(World::bake(model, {.gap = gap}), Error);
}

TEST(Saved, AnotherCacheVersionIsBakedAgain) {
  // The name of the last obstacle ends the source.
  auto bytes = saved_file(2);
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  bytes.resize(text.find("Crate") + 5);
  bytes.insert(bytes.end(), 9, std::byte{0xEE});
  seal(bytes);
  expect_whole(World::from_bytes(bytes));
}

TEST(Saved, ANewerVersionIsRefused) {
  auto bytes = saved_file(2);
  bytes[8] = std::byte{4};
  try {
    (void)World::from_bytes(bytes);
    FAIL();
  } catch (const Error& error) {
    EXPECT_NE(std::string(error.what()).find("newer"), std::string::npos);
  }
}

}  // namespace
}  // namespace voxway
