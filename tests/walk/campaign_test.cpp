// A short run of the campaign. scripts/campaign.sh sets VOXWAY_CAMPAIGN to run a long one.
#include "walk/campaign.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <sstream>

#include "oracles/expect.hpp"
#include "oracles/seeded_scenes.hpp"
#include "support/files.hpp"
#include "walk/scene_file.hpp"

namespace voxway::test {
namespace {

/// Each file once showed a fault, which its name tells. scripts/save_scene.sh adds another.
TEST(Campaign, FindsNoFaultInTheSavedScenes) {
  CampaignTally tally;
  for (const auto& file : std::filesystem::directory_iterator(VOXWAY_ROOT "/tests/walk/scenes")) {
    auto [model, random] = parse_scene(contents_of(file.path().string()));
    try_model(file.path().stem().string(), model, random, tally);
  }
  EXPECT_GE(tally.scenes, 9U);
  EXPECT_EQ(tally.faults, std::vector<std::string>());
}

TEST(Campaign, ASavedSceneIsExact) {
  Random random(1);
  const Model model = junkyard(random);
  SavedScene saved = parse_scene(scene_text({model, random}, "a junkyard"));
  EXPECT_EQ(saved.model.vertices, model.vertices);
  EXPECT_EQ(saved.model.triangles, model.triangles);
  const auto run_of = [](const Object& object) { return std::pair(object.name, object.first_triangle); };
  EXPECT_TRUE(std::ranges::equal(saved.model.objects, model.objects, {}, run_of, run_of));
  EXPECT_EQ(saved.random.next(), random.next());
}

TEST(Campaign, FindsNoFault) {
  std::uint64_t routes = 40'000;
  std::uint64_t seed = 2;
  // The first seed, and how many routes to check.
  if (const char* setting = std::getenv("VOXWAY_CAMPAIGN")) std::istringstream(setting) >> seed >> routes;
  set_threads(1);
  CampaignTally tally;
  for (std::size_t shown = 0; tally.routes < routes; ++seed) {
    try_scene(seed, tally);
    for (; shown < tally.faults.size(); ++shown) ADD_FAILURE() << tally.faults[shown];
  }
  set_threads(0);
  std::cout << "campaign: " << tally.scenes << " scenes, " << tally.routes << " routes, " << tally.refusals
            << " refusals, " << tally.compared << " compared, " << tally.live << " live, "
            << tally.faults.size() << " faults\n";
  EXPECT_GT(tally.compared, tally.routes / 3);
}

}  // namespace
}  // namespace voxway::test
