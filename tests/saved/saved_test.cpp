// Files of every format version keep opening. Never replace a file here: add the next version beside it.
#include <cstring>

#include "support/files.hpp"
#include "voxway/world.hpp"

namespace voxway {
namespace {

constexpr std::size_t header_size = 32;

/// A room with a 0.9 m door at x = 4, a deck 3 m up that a lift reaches, a wet floor, a closed store,
/// a crate that was added live, and one voxel at the origin.
std::vector<std::byte> version_1() {
  const std::string text = test::contents_of(SAVED_FOLDER "/version_1.vxw");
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
  EXPECT_EQ(world.model().voxels->solid.count(), 1);

  const Route route = world.route("Entrée", "D1");
  ASSERT_EQ(route.status, Status::found);
  EXPECT_NEAR(route.length, 7, 0.001);
  EXPECT_NEAR(route.cost, 7 + 1 + 8, 0.01);  // A metre of wet floor at twice the cost, and the lift.
  EXPECT_NEAR(*route.narrowest, 0.9, 0.001);
  ASSERT_EQ(route.links.size(), 1U);
  EXPECT_EQ(route.links[0].name, "Lift");
  EXPECT_EQ(world.route("D1", "Entrée").status, Status::unreachable);  // The lift only goes up.
  EXPECT_EQ(world.route("Entrée", "D1", {.agent = {.radius = 0.5}}).why->object, "Wall");

  EXPECT_FALSE(world.is_clear({5, 0, 3.5}, {7.5, 0, 3.5}));
  world.set_closed("Store", false);
  EXPECT_TRUE(world.is_clear({5, 0, 3.5}, {7.5, 0, 3.5}));
  EXPECT_FALSE(world.is_clear({5, 0, 0.5}, {7.5, 0, 0.5}));
  world.remove(ObstacleId{1});
  EXPECT_TRUE(world.is_clear({5, 0, 0.5}, {7.5, 0, 0.5}));
}

TEST(Saved, Version1OpensWhole) { expect_whole(World::from_bytes(version_1())); }

TEST(Saved, AnotherCacheVersionIsBakedAgain) {
  // The name of the last obstacle ends the source.
  auto bytes = version_1();
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  bytes.resize(text.find("Crate") + 5);
  bytes.insert(bytes.end(), 9, std::byte{0xEE});
  seal(bytes);
  expect_whole(World::from_bytes(bytes));
}

TEST(Saved, ANewerVersionIsRefused) {
  auto bytes = version_1();
  bytes[8] = std::byte{2};
  try {
    (void)World::from_bytes(bytes);
    FAIL();
  } catch (const Error& error) {
    EXPECT_NE(std::string(error.what()).find("newer"), std::string::npos);
  }
}

}  // namespace
}  // namespace voxway
