// The fitted index, against a scan of every shape.
#include "geometry/plan_index.hpp"

#include <set>

#include "geometry/box.hpp"
#include "oracles/expect.hpp"

namespace voxway::test {
namespace {

Box square_at(Vec2 low, double side) { return {{low.x, 0, low.z}, {low.x + side, 0, low.z + side}}; }

PlanIndex index_squares(const std::vector<Box>& squares, double buckets_per_shape) {
  std::vector<std::array<Vec2, 4>> outlines(squares.size());
  std::transform(squares.begin(), squares.end(), outlines.begin(), std::mem_fn(&Box::outline));
  return {std::vector<PlanIndex::Outline>(outlines.begin(), outlines.end()), buckets_per_shape};
}

/// Clusters within clusters, and a few large shapes over them. On a lattice, sides and corners coincide.
std::vector<Box> clustered_squares(Random& random, bool aligned) {
  const auto up_to = [&](double most) {
    return aligned ? most / 8 * random.below(9) : random.between(0, most);
  };
  std::vector<Box> squares;
  for (const double apart : {0.0, 64.0, 4096.0, 262144.0}) {
    const Vec2 corner = {up_to(apart), -up_to(apart)};
    for (int i = random.below(400); i >= 0; --i)
      squares.push_back(square_at(corner + Vec2{up_to(16), up_to(16)}, up_to(random.chance(0.02) ? 512 : 1)));
  }
  return squares;
}

TEST(PlanIndex, FindsAllThatAScanFinds) {
  for (int seed = 0; seed < seeds(100) && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    const std::vector<Box> squares = clustered_squares(random, seed % 2 == 0);
    const PlanIndex index = index_squares(squares, seed % 3 == 0 ? 0.25 : 4);
    for (int trial = 0; trial < 100; ++trial) {
      const Box& some = squares[random.below(int(squares.size()))];
      const Vec2 point = some.outline()[random.below(4)];
      const auto under = index.at(point);
      ASSERT_TRUE(std::is_sorted(under.begin(), under.end()));
      const double reach = random.below(3);
      std::set<std::uint32_t> near;
      index.near(some.outline(), reach, [&](auto bucket) { near.insert(bucket.begin(), bucket.end()); });
      for (std::uint32_t i = 0; i < squares.size(); ++i) {
        ASSERT_TRUE(!squares[i].holds(point) || std::binary_search(under.begin(), under.end(), i));
        ASSERT_TRUE(!squares[i].overlaps(some.grown({reach, 0, 0})) || near.contains(i));
      }
    }
  }
}

TEST(PlanIndex, AShapeFarAwayCrowdsNoBucket) {
  std::vector<Box> squares = {square_at({7071, 7071}, 1), square_at({-2000, -2000}, 4000)};
  for (int x = 0; x < 50; ++x) {
    for (int z = 0; z < 50; ++z) squares.push_back(square_at({double(x), double(z)}, 1));
  }
  const PlanIndex index = index_squares(squares, 4);
  // The four squares that meet at a corner, and the one under them all.
  for (const Box& square : squares) EXPECT_LE(index.at(plan(square.min)).size(), 5U);
}

TEST(PlanIndex, HoldsShapesThatCoincideOrNone) {
  std::vector<Box> squares(1000, square_at({1, 1}, 0));
  squares.push_back(square_at({5000, 0}, 1));
  EXPECT_EQ(index_squares(squares, 4).at({1, 1}).size(), 1000U);
  EXPECT_TRUE(index_squares({}, 4).at({1, 1}).empty());
}

}  // namespace
}  // namespace voxway::test
