// Life, distance, dilation and components, against their twins.
#include "samples.hpp"
#include "support/errors.hpp"

namespace voxway::test {
namespace {

using testing::IsSubstring;

std::set<int> some_counts(Sampler& sample, int most) {
  std::set<int> counts;
  for (int left = sample.between(0, most); left > 0; --left) counts.insert(sample.between(0, most));
  return counts;
}

std::string as_list(const std::set<int>& counts) {
  std::string list;
  for (const int count : counts) list += std::to_string(count) + ",";
  return list;
}

BitGrid stepped(const BitGrid& start, const LifeOptions& options, int steps = 1) {
  Life life(start, options);
  for (int i = 0; i < steps; ++i) life.step();
  return life.cells();
}

PROPERTY(Life, MatchesItsTwin) {
  Sampler sample;
  const BitGrid start = sample.grid(30'000);
  const int neighbours = sample.neighbours();
  const int most = std::min(neighbours, sample.one_of({6, 7, 8, 26}));
  const std::set<int> birth = some_counts(sample, most), survival = some_counts(sample, most);
  const LifeOptions options = {"B" + as_list(birth) + "/S" + as_list(survival), neighbours, sample.border()};
  BitGrid expected = start;
  for (int i = 0; i < 2; ++i)
    expected = twin::life_step(expected, birth, survival, neighbours, options.border);
  on_each_target([&] { ASSERT_TRUE(stepped(start, options, 2) == expected); });
}

TEST(Life, AGliderCrossesATorus) {
  BitGrid glider({7, 7, 1});
  for (const Cell c : {Cell{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}) glider.set(c);
  EXPECT_FALSE(stepped(glider, {"B3/S23", 8, Border::wrap}, 24) == glider);
  EXPECT_TRUE(stepped(glider, {"B3/S23", 8, Border::wrap}, 28) == glider);
}

TEST(Life, ReadsRulesAsPeopleTypeThem) {
  const BitGrid start = random_grid({20, 9, 9}, 1, 0.35);
  const auto expect = [&](const char* rule, const std::set<int>& birth, const std::set<int>& survival) {
    EXPECT_TRUE(stepped(start, {rule}) == twin::life_step(start, birth, survival, 26, Border::ignore))
        << rule;
  };
  for (const char* rule : {"B3/S45", "b3/s45", "S54/B3", " B3 / S4, 5 ", "B3/S4-5"})
    expect(rule, {3}, {4, 5});
  expect("B13/S", {1, 3}, {});
  expect("B13/S9-11", {13}, {9, 10, 11});
  expect("B6-7,12/S10-10", {6, 7, 12}, {10});
}

TEST(Life, NamesWhatIsWrongWithARule) {
  const auto message = [](const char* rule, int neighbours = 26) {
    return message_of([&] { return Life(BitGrid({2, 2, 2}), {rule, neighbours}); });
  };
  for (const char* rule :
       {"", "/", "B3", "3/45", "B3/B4", "B3/S4x", "B3/S4/S5", "B3,,4/S", "B-3/S", "B3/S4-", "B+3,/S"}) {
    EXPECT_PRED_FORMAT2(IsSubstring, std::string("\"") + rule + "\" is not valid", message(rule));
  }
  EXPECT_PRED_FORMAT2(IsSubstring, "count 27 is above the 26", message("B3/S4-27"));
  EXPECT_PRED_FORMAT2(IsSubstring, "count 99999999999 is above", message("B3/S4-99999999999"));
  EXPECT_PRED_FORMAT2(IsSubstring, "count 7 is above the 6", message("B3/S7", 6));
  EXPECT_PRED_FORMAT2(IsSubstring, "5-4 runs backwards", message("B5-4/S"));
  EXPECT_PRED_FORMAT2(IsSubstring, "write 10-10", message("B10/S4"));
  EXPECT_PRED_FORMAT2(IsSubstring, "cannot have 7 neighbours", message("B3/S45", 7));
}

TEST(RandomGrid, FollowsSplitMix64) {
  // The generator's first outputs from the seed 0 begin e220, 6e78, 06c4, f88b and 1b39.
  EXPECT_EQ(random_grid({5, 1, 1}, 0, 0.5).row(0)[0], 0b10110U);
  EXPECT_EQ(random_grid({5, 1, 1}, 0, 0.1).row(0)[0], 0b00100U);
  const BitGrid line = random_grid({70 * 30 * 20, 1, 1}, 7, 0.25);
  const Size size = {70, 30, 20};
  EXPECT_TRUE(random_grid(size, 7, 0.25) ==
              twin::grid_of(size, [&](Cell c) { return line[{static_cast<int>(size.index(c))}]; }));
  EXPECT_NEAR(line.count(), size.count() / 4.0, 300);
  EXPECT_THROW(random_grid(size, 0, 1.5), Error);
}

DistanceOptions some_distance_options(Sampler& sample) {
  return {sample.one_of<Point>({{1, 1, 1}, {1, 1, 1}, {0.1, 0.1, 0.1}, {1, 2.5, 0.3}, {40, 0.7, 1}}),
          sample.border()};
}

PROPERTY(DistanceField, MatchesItsTwin) {
  Sampler sample;
  const BitGrid solid = sample.grid(12'000);
  const DistanceOptions options = some_distance_options(sample);
  const Grid3D<double> expected = twin::distances(solid, options);
  const double tolerance = options.spacing == Point{1, 1, 1} ? 0 : 1e-6;
  const auto agree = [&](float ours, double plain) {
    return ours == static_cast<float>(plain) || std::abs(ours / plain - 1) <= tolerance;
  };
  on_each_target([&] {
    ASSERT_TRUE(std::ranges::equal(distance_field(solid, options).values(), expected.values(), agree));
  });
}

TEST(DistanceField, IsEuclidean) {
  BitGrid solid({4, 5, 13});
  EXPECT_TRUE(std::isinf(distance_field(solid)[Index{0}]));
  solid.set({0, 0, 0});
  const Cell corner = {3, 4, 12};
  EXPECT_EQ(distance_field(solid)[corner], 13);
  EXPECT_EQ(distance_field(solid, {.spacing = {2, 2, 2}})[corner], 26);
  EXPECT_EQ(distance_field(solid, {.border = Border::fill})[corner], 1);
  EXPECT_EQ(distance_field(solid, {.border = Border::wrap})[corner], std::sqrt(3.0F));
  EXPECT_THROW(distance_field(solid, {.spacing = {1, 0, 1}}), Error);
}

PROPERTY(Dilate, AndErodeMatchTheirTwins) {
  Sampler sample;
  const BitGrid solid = sample.grid(5'000);
  const DistanceOptions options = some_distance_options(sample);
  const double radius = sample.one_of({0.0, 0.3, 1.0, 1.5, 2.0, 3.0, 5.0, 13.0, 30.0});
  const Grid3D<double> to_solid = twin::distances(solid, options),
                       to_free = twin::distances(solid, options, false);
  const BitGrid grown = twin::grid_of(solid.size(), [&](Cell c) { return to_solid[c] <= radius + 1e-9; });
  const BitGrid shrunk = twin::grid_of(solid.size(), [&](Cell c) { return to_free[c] > radius + 1e-9; });
  on_each_target([&] {
    ASSERT_TRUE(dilate(solid, radius, options) == grown);
    ASSERT_TRUE(erode(solid, radius, options) == shrunk);
  });
}

TEST(Dilate, GrowsACellIntoABall) {
  BitGrid solid({9, 9, 9});
  solid.set({4, 4, 4});
  EXPECT_EQ(dilate(solid, 1).count(), 7U);
  EXPECT_EQ(dilate(solid, 1.5).count(), 19U);
  EXPECT_EQ(dilate(solid, 0.3, {.spacing = {0.1, 0.1, 0.1}}).count(), 123U);
  EXPECT_EQ(dilate(solid, 1e300).count(), 729U);
  EXPECT_EQ(dilate(BitGrid({9, 9, 9}), 1e300).count(), 0U);
  EXPECT_THROW(dilate(solid, -1), Error);
}

TEST(Erode, TakesOnlyTheRimOfA2dGrid) {
  EXPECT_EQ(erode(BitGrid({9, 9, 1}, true), 1).count(), 49U);
  EXPECT_EQ(erode(BitGrid({9, 9, 2}, true), 1).count(), 0U);
}

PROPERTY(Components, MatchTheirTwin) {
  Sampler sample;
  const BitGrid solid = sample.grid(40'000);
  const int neighbours = sample.neighbours();
  const Components expected = twin::components(solid, neighbours);
  on_each_target([&] {
    const Components found = components(solid, neighbours);
    ASSERT_TRUE(found.count == expected.count);
    ASSERT_TRUE(std::ranges::equal(found.labels.values(), expected.labels.values()));
  });
}

TEST(Kernels, TakeAGridWithoutCells) {
  for (const Size size : {Size{0, 3, 3}, {3, 0, 3}, {3, 3, 0}}) {
    const BitGrid none(size);
    EXPECT_TRUE(mesh(none).empty());
    EXPECT_TRUE(stepped(none, {}) == none);
    EXPECT_TRUE(random_grid(size, 0, 1) == none);
    EXPECT_TRUE(erode(none, 1) == none);
    EXPECT_EQ(distance_field(none).size(), size);
    EXPECT_EQ(components(none).labels.size(), size);
    EXPECT_EQ(minimap(none).size(), (Size{size.x, size.z, 1}));
  }
}

}  // namespace
}  // namespace voxway::test
