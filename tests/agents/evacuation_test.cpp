// A crowd that leaves a building, and the record of it.
#include "voxway/evacuation.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <vector>

#include "agents/lodge.hpp"
#include "support/errors.hpp"

namespace voxway::test {
namespace {

EvacuationResult evacuated(const Model& model, std::size_t people, const EvacuationOptions& options = {}) {
  Evacuation evacuation(World::bake(model), options);
  evacuation.spread(people, std::array{End("exit")});
  while (evacuation.under_way() > 0 && evacuation.crowd().time() < 300) evacuation.update(1);
  EXPECT_EQ(evacuation.under_way(), 0U);
  return evacuation.result();
}

TEST(Evacuation, TakesNoLiftOrEscalatorAndListsTheRoomsThatThisCutsOff) {
  for (const LinkKind kind : {LinkKind::lift, LinkKind::escalator}) {
    Model model = Lodge{.storeys = 2}.on_ground();
    model.site.links = {Lodge::link(kind, "Up")};
    const EvacuationResult on_foot = evacuated(model, 10);
    EXPECT_EQ(on_foot.cut_off, (std::vector<std::size_t>{3, 4, 5}));
    EXPECT_EQ(on_foot.floors.size(), 1U);
    const EvacuationResult riding = evacuated(model, 10, {.lifts = true});
    EXPECT_TRUE(riding.cut_off.empty());
    EXPECT_EQ(riding.floors.size(), 2U);
  }
}

TEST(Evacuation, StartsInTheRoomsHoweverLargeTheGroundIs) {
  for (const double reach : {20, 300, 2000}) {
    Crowd crowd(World::bake(Lodge{}.on_site(reach)));
    crowd.spread(20, std::array{End("exit")}, 1);
    for (const Person& person : crowd.people()) {
      EXPECT_NEAR(person.position.x, 6, 6) << reach;
      EXPECT_NEAR(person.position.z, 2, 2) << reach;
    }
  }
}

TEST(Evacuation, CountsEachDoorAndTimesEachStorey) {
  Model model = Lodge{.storeys = 2}.on_ground();
  model.site.links = {Lodge::link(LinkKind::stairs, "Stairs")};
  Evacuation evacuation(World::bake(scenes::Placement{30}(model)));
  for (const char* room : {"Hall 0", "Store 0", "Store 1"}) evacuation.add(room, std::array{End("exit")});
  evacuation.update(1);
  EXPECT_FALSE(evacuation.result().floors.at(1).cleared);
  evacuation.update(40);
  const EvacuationResult result = evacuation.result();
  ASSERT_EQ(result.doors.size(), 5U);
  EXPECT_EQ(result.doors[0].id, "Way out");
  EXPECT_EQ(result.doors[0].people, 3U);
  EXPECT_NEAR(result.doors[0].first, result.times[0].value(), 0.06);
  EXPECT_NEAR(result.doors[0].last, result.times[2].value(), 0.06);
  EXPECT_EQ(result.doors[1].people, 1U);
  EXPECT_EQ(result.floors[0].people, 2U);
  EXPECT_NEAR(result.floors[0].cleared.value(), *result.times[2], 0.06);
  EXPECT_GT(result.floors[1].cleared, 8 / 1.34);
  EXPECT_LT(result.floors[1].cleared, *result.times[2] - 3);
}

TEST(Evacuation, AWideExitIsUsedAcrossItsWidthAndOneThatIsAvoidedNotAtAll) {
  Model model;
  Lodge::add_solid(model, "Floor", {0, -0.2, 0}, {12, 0, 8});
  model.site.doors = {{"wide", "Wide", {0.3, 0, 4}, {0, 0, 1}, 6, 2, {}, true}};
  EXPECT_GT(evacuated(model, 150).doors.at(0).flow, 6);

  model.site.doors.push_back({"back", "Back", {11.7, 0, 4}, {0, 0, 1}, 1, 2, {}, true});
  Evacuation evacuation(World::bake(model));
  evacuation.add({2, 0, 4}, std::array{End("exit")}, {.route = {.avoid = {"Wide"}}});
  evacuation.update(15);
  EXPECT_EQ(evacuation.result().doors.at(0).id, "back");
}

TEST(Evacuation, PeopleReactBetweenTheDelays) {
  const Model model = Lodge().on_ground();
  const std::vector<std::optional<double>> times =
      evacuated(model, 20, {.min_delay = 30, .max_delay = 60}).times;
  EXPECT_GT(std::ranges::min(times), 30);
  EXPECT_LT(std::ranges::min(times), 42);
  EXPECT_GT(std::ranges::max(times), 52);
  EXPECT_LT(std::ranges::max(times), 72);
  EXPECT_NE(message_of([&] { evacuated(model, 1, {.min_delay = 2, .max_delay = 1}); }).find("delay"),
            std::string::npos);
}

}  // namespace
}  // namespace voxway::test
