// A short run of the campaign. scripts/campaign.sh sets VOXWAY_CAMPAIGN to run a long one.
#include "walk/campaign.hpp"

#include <cstdlib>
#include <iostream>
#include <sstream>

#include "oracles/expect.hpp"

namespace voxway::test {
namespace {

TEST(Campaign, LeavesAnEndThatIsSnappedOntoACornersDisc) {
  CampaignTally tally;
  try_scene(95, tally);
  EXPECT_EQ(tally.faults, std::vector<std::string>());
}

TEST(Campaign, StartsOnAPortalAndKeepsClearOfCornersInATurn) {
  CampaignTally tally;
  for (const std::uint64_t seed : {172, 432, 910, 1'000'173, 1'000'735}) try_scene(seed, tally);
  EXPECT_EQ(tally.faults, std::vector<std::string>());
}

TEST(Campaign, AgreesOnRisersSteepFacesAndGapsBesideObstacles) {
  CampaignTally tally;
  for (const std::uint64_t seed : {1'000'187, 1'000'223, 1'000'612}) try_scene(seed, tally);
  EXPECT_EQ(tally.faults, std::vector<std::string>());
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
