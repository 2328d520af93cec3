// Real buildings and game levels, turned and shifted against the grid.
#include "io/table/csv.hpp"
#include "oracles/expect.hpp"
#include "oracles/reference.hpp"
#include "support/files.hpp"
#include "voxway/follower.hpp"
#include "voxway/io.hpp"
#include "walk/campaign.hpp"
#include "walk/patch_twin.hpp"

namespace voxway::test {
namespace {

class RealMesh : public testing::TestWithParam<std::string> {};

std::vector<std::array<Point, 2>> queries_on(const std::string& mesh) {
  std::vector<std::array<Point, 2>> queries;
  const auto is_header = [](const CsvRow& row) { return row.cells.at(0) == "mesh"; };
  read_csv(contents_of(data_path("routes.csv")), is_header, [&](const CsvRow& row) {
    if (row.cells.at(0) == mesh)
      queries.push_back({Point{row.number(6), row.number(7), row.number(8)},
                         Point{row.number(9), row.number(10), row.number(11)}});
  });
  return queries;
}

TEST_P(RealMesh, GivesSafeRoutesOfTheSameLengthWhereverItStands) {
  SKIP_WITHOUT_DATA();
  const Model original = read_model(data_path("meshes/" + GetParam() + ".obj"));
  const World unmoved = World::bake(original);
  const auto queries = queries_on(GetParam() + ".obj");
  ASSERT_FALSE(queries.empty());
  for (int seed = 0; seed < seeds(1); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    const scenes::Placement placed = random_placement(random);
    const Model model = placed(original);
    const World world = World::bake(model);
    if (GetParam() == "duplex" || GetParam() == "fzk_haus") {
      EXPECT_TRUE(has_floor_at(model, world, Reference(model, {}, 0.15).standing_points()));
    }
    for (std::size_t i = 0; i < queries.size(); ++i) {
      const auto& [from, to] = queries[i];
      const RouteOptions options{.agent = {.radius = i % 3 == 0 ? 0.25 : random.between(0.05, 0.25)},
                                 .smooth = i % 2 == 0};
      const Route route = world.route(placed(from), placed(to), options);
      const double expected = plan_length(unmoved.route(from, to, options));
      if (route.status != Status::found || std::abs(plan_length(route) - expected) > 0.03 * expected + 0.1) {
        ADD_FAILURE() << failure(model,
                                 std::to_string(plan_length(route)) + " m for " + std::to_string(expected))
                             .message()
                      << " --from " << placed(from) << " --to " << placed(to) << " --radius "
                      << options.agent.radius;
      } else if ((i + seed) % 5 == 0) {
        EXPECT_TRUE(is_safe(model, route, options.agent));
      }
    }
  }
}

TEST_P(RealMesh, IsPatchedAsItIsBaked) {
  SKIP_WITHOUT_DATA();
  const Model model = read_model(data_path("meshes/" + GetParam() + ".obj"));
  ReasonTally reasons;
  for (int seed = 0; seed < seeds(1); ++seed) expect_patches_match_a_bake(model, seed, 1 + seed % 3, reasons);
  EXPECT_GE(reasons.same, 0.9 * reasons.compared);
}

TEST_P(RealMesh, GoesRoundLiveBoxesAsRoundThoseOfTheModel) {
  SKIP_WITHOUT_DATA();
  const Model original = read_model(data_path("meshes/" + GetParam() + ".obj"));
  const World bare = World::bake(original);
  const auto queries = queries_on(GetParam() + ".obj");
  for (int seed = 0; seed < seeds(1); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    Model model = original;
    World world = bare;
    for (int i = 0; i < 3; ++i) {
      const auto& [from, to] = queries[random.below(int(queries.size()))];
      const Follower walker(bare.route(from, to));
      const Obstacle box = {.at = walker.at(random.between(0, walker.length())).position,
                            .yaw = random.between(0, 90)};
      world.add(box);
      scenes::add_box(model, {-0.5, 0, -0.5}, {0.5, 1, 0.5}, {box.yaw, box.at});
    }
    const World fresh = World::bake(model);
    for (std::size_t i = 0; i < queries.size(); ++i) {
      const auto& [from, to] = queries[i];
      const RouteOptions options{.agent = {.radius = random.between(0.05, 0.25)}, .why = false};
      const Route live = world.route(from, to, options);
      const Route expected = fresh.route(from, to, options);
      ASSERT_EQ(live.status, expected.status) << i;
      EXPECT_NEAR(plan_length(live), plan_length(expected), 0.03 * plan_length(expected) + 0.1) << i;
      if (live.status == Status::found && (i + seed) % 10 == 0) {
        EXPECT_TRUE(is_safe(model, live, options.agent)) << i;
      }
    }
  }
}

TEST(RealStair, KeepsItsRailingAwayWhateverStandsOnIt) {
  SKIP_WITHOUT_DATA();
  const Model original = read_model(data_path("meshes/duplex.obj"));
  const World bare = World::bake(original);
  Random random(1);
  for (int i = 0; i < seeds(8); ++i) {
    const double along = random.between(6.2, 9.4);
    const Obstacle box = i == 0 ? Obstacle{.at = {1.06, 1.55, 7.7}, .size = {0.27, 2.34, 0.26}, .yaw = 249}
                                : Obstacle{.at = {random.between(0.5, 1.3), 0.77 * (along - 5.75), along},
                                           .size = {random.between(0.1, 0.3), 2.3, random.between(0.1, 0.3)},
                                           .yaw = random.between(0, 360)};
    World world = bare;
    world.add(box);
    Model model = original;
    scenes::add_box(model, {-box.size.x / 2, 0, -box.size.z / 2},
                    {box.size.x / 2, box.size.y, box.size.z / 2}, {box.yaw, box.at});
    const Route live = world.route({1.14, 0.02, 5}, {1.14, 3.12, 10}, {.why = false});
    ASSERT_EQ(live.status, World::bake(model).route({1.14, 0.02, 5}, {1.14, 3.12, 10}, {.why = false}).status)
        << i;
    if (live.status == Status::found) {
      EXPECT_TRUE(is_safe(model, live)) << i;
    }
  }
}

TEST(RealBuilding, GivesTheSameRoutesTurnedMirroredShuffledAndScaled) {
  SKIP_WITHOUT_DATA();
  CampaignTally tally;
  for (int seed = 0; seed < seeds(2); ++seed) {
    Random random(seed);
    const std::string name = seed % 2 == 0 ? "duplex" : "fzk_haus";
    try_model(name, read_model(data_path("meshes/" + name + ".obj")), random, tally);
  }
  EXPECT_EQ(tally.faults, std::vector<std::string>());
  EXPECT_GT(tally.compared, 50U);
}

INSTANTIATE_TEST_SUITE_P(Walk, RealMesh,
                         testing::Values("duplex", "fzk_haus", "institute", "nav_test", "dungeon",
                                         "undulating"),
                         [](const auto& mesh) { return mesh.param; });

}  // namespace
}  // namespace voxway::test
