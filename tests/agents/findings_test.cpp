// What the audit finds, what it calls the cause, and what it says that it could not check.
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "agents/lodge.hpp"
#include "support/errors.hpp"
#include "voxway/audit.hpp"

namespace voxway::test {
namespace {

using Kind = Finding::Kind;
using Rule = Finding::Rule;

bool says(const Finding& finding, const std::string& words) {
  return finding.text.find(words) != std::string::npos;
}

/// For a failure's message.
std::string texts_of(const Audit& result) {
  std::string texts;
  for (const Finding& finding : result.findings) texts += finding.text + '\n';
  return texts;
}

/// The one finding, which is the same however the model lies.
Finding only_finding(const Model& model, const AuditOptions& options = {}) {
  const Audit result = audit(World::bake(model), options);
  const Audit turned = audit(World::bake(scenes::Placement{143, {500, 20, -70}}(model)), options);
  EXPECT_EQ(result.findings.size(), 1U) << texts_of(result);
  EXPECT_EQ(texts_of(turned), texts_of(result));
  EXPECT_TRUE(result.not_checked.empty());
  return result.findings.at(0);
}

TEST(Findings, ALevelWayInHasNone) {
  Model model = Lodge().on_ground();
  const Audit result = audit(World::bake(model));
  EXPECT_EQ(texts_of(result), "");
  EXPECT_TRUE(result.not_checked.empty());
  EXPECT_GT(result.rooms[0].walk, 2.5);  // From outside.
}

TEST(Findings, AStepOutsideIsOneWhereverItIs) {
  for (const double porch : {0.05, 1.5, 4.0}) {
    for (const double ground : {-0.15, 0.15}) {
      Model model = Lodge().model();
      Lodge::add_solid(model, "Porch", {-porch, -0.5, -6}, {0, 0, 10});
      Lodge::add_solid(model, "Ground", {-12, -0.5, -6}, {-porch, ground, 10});
      const Finding step = only_finding(model);
      EXPECT_EQ(step.rule, Rule::wheelchair);
      EXPECT_NEAR(step.has.value(), 0.15, 1e-3) << porch;
      EXPECT_EQ(step.rooms.size(), 3U);
    }
  }
}

TEST(Findings, ARampBesideTheStepIsAWayIn) {
  Model model = Lodge().model();
  Lodge::add_solid(model, "Porch", {-2, -0.5, 0}, {0, 0, 4});
  Lodge::add_solid(model, "Ground", {-12, -0.5, -9}, {-0.05, -0.15, 10});
  scenes::add_quad(model, {-2, 0, 0}, {-0.1, 0, 0}, {-0.1, -0.15, -3}, {-2, -0.15, -3});
  EXPECT_EQ(texts_of(audit(World::bake(model))), "");
}

TEST(Findings, AHighDoorstepStopsEveryoneAndIsSaidOnce) {
  for (const double rise : {0.4, 0.9}) {
    Model model = Lodge().model();
    Lodge::add_solid(model, "Ground", {-9, -2, -6}, {-0.05, -rise, 10});
    const Finding step = only_finding(model);
    EXPECT_EQ(step.rule, Rule::walk);
    EXPECT_NEAR(step.has.value(), rise, 1e-3);
  }
}

TEST(Findings, StepsThatEndWhereTheModelDoesAreNoRamp) {
  Model model = Lodge().model();
  Lodge::add_solid(model, "Porch", {-1.5, -0.5, 0}, {0, 0, 4});
  Lodge::add_solid(model, "Step", {-1.8, -0.5, 0}, {-1.5, -0.15, 4});
  Lodge::add_solid(model, "Step", {-2.3, -0.5, 0}, {-1.8, -0.3, 4});
  EXPECT_TRUE(says(only_finding(model), "No ramp leads to the door of \"Hall 0\", which is 0.30 m"));
}

TEST(Findings, ThoseBehindABarrierAreFoundAndSaySo) {
  const World world = World::bake(Lodge{.store_door = 0.7, .riser = 0.35}.on_ground());
  const Audit result = audit(world, {.escape = 10});
  ASSERT_EQ(result.findings.size(), 3U) << texts_of(result);
  EXPECT_EQ(result.findings[0].rule, Rule::walk);
  EXPECT_FALSE(result.findings[0].behind);
  EXPECT_EQ(result.findings[1].object, "Store door 0");
  EXPECT_TRUE(says(result.findings[1], "door between")) << texts_of(result);
  EXPECT_NEAR(result.findings[2].has.value(), 12.1, 0.3);
  for (const std::size_t i : {1, 2}) {
    EXPECT_EQ(result.findings[i].behind, 0U);
    EXPECT_TRUE(says(result.findings[i], "behind finding 1"));
  }
  EXPECT_TRUE(audit(world, {.step = 0.4}).rooms[2].walk);
  EXPECT_NE(message_of([&] { audit(world, {.height = -1}); }).find("height"), std::string::npos);
}

TEST(Findings, ANearMissShowsItsDifference) {
  EXPECT_TRUE(says(only_finding(Lodge{.store_door = 0.797}.on_ground()), "0.797 m wide"));
}

TEST(Findings, ACrateInADoorwayIsTheCrate) {
  // It narrows the door, lies across it, or fills it.
  for (const Point size :
       {Point{0.5, 2.6, 0.3}, {0.5, 1, 0.65}, {0.5, 0.5, 1.2}, {0.5, 0.9, 1.2}, {0.5, 2, 1.2}}) {
    Model model = Lodge().on_ground();
    World live = World::bake(model);
    live.add({.at = {8, 0, 1.55 + size.z / 2 - (size.z > 1 ? 0.15 : 0)}, .size = size, .name = "Crate"});
    const double from = size.z > 1 ? 1.4 : 1.55;
    Lodge::add_solid(model, "Crate", {7.75, 0, from}, {8.25, size.y, from + size.z});
    for (const Finding& finding : {only_finding(model), audit(live).findings.at(0)}) {
      EXPECT_EQ(finding.object, "Crate") << finding.text;
      EXPECT_TRUE(says(finding, "\"Store 0\"")) << finding.text;
    }
  }
}

TEST(Findings, AStoreyWithNoStairIsOneAndItsRoomsAreStillJudged) {
  Model model = Lodge{.storeys = 2}.on_ground();
  const Finding storey = only_finding(model);
  EXPECT_EQ(storey.kind, Kind::no_stair);
  EXPECT_EQ(storey.rooms.size(), 3U);
  EXPECT_TRUE(says(storey, "\"Level 1\""));

  const Audit narrow = audit(World::bake(model), {.width = 0.95});
  ASSERT_EQ(narrow.findings.size(), 3U) << texts_of(narrow);
  EXPECT_EQ(narrow.findings[2].object, "Store door 1");
  EXPECT_EQ(narrow.findings[2].behind, 0U);
}

TEST(Findings, ALiftThatCannotBeUsedIsNamedWithTheReason) {
  Model model = Lodge{.storeys = 2}.on_ground();
  model.site.links = {Lodge::link(LinkKind::stairs, "Stairs")};
  EXPECT_EQ(only_finding(model).kind, Kind::no_lift);
  Link& lift = model.site.links.emplace_back(Link{"Lift B", LinkKind::lift, {{2, 0, 1}, {2, 3, 1}}});
  EXPECT_EQ(texts_of(audit(World::bake(model))), "");
  lift.closed = true;
  EXPECT_TRUE(says(only_finding(model), "\"Lift B\" is closed"));
  lift.closed = false;
  model.site.doors.push_back({"lift", "", {2, 0, 0.3}, {1, 0, 0}, 0.7, 2});
  EXPECT_TRUE(says(only_finding(model), "\"Lift B\" has a door 0.70 m wide"));
  model.site.links.erase(model.site.links.begin());
  EXPECT_TRUE(says(audit(World::bake(model)).findings.at(0), "\"Lift B\" has a door 0.70 m wide"));
}

TEST(Findings, AStoreyWithOnlyALiftHasNoWayOut) {
  Model model = Lodge{.storeys = 2}.on_ground();
  model.site.links = {Lodge::link(LinkKind::lift, "Lift")};
  const Finding finding = only_finding(model);
  EXPECT_EQ(finding.rule, Rule::escape);
  EXPECT_EQ(finding.rooms.size(), 3U);
}

TEST(Findings, ARoomWithNoPlaceToStandIsNamed) {
  Model model = Lodge().on_ground();
  Lodge::add_solid(model, "Ceiling", {8, 1.2, 0}, {12, 1.3, 4});
  EXPECT_TRUE(says(only_finding(model), "no room to stand in \"Store 0\""));
}

TEST(Findings, StairsShaftsAndShutServiceRoomsHaveNone) {
  const auto audited = [](const char* name, double door) {
    Model model = Lodge{.store_door = door}.on_ground();
    model.site.places[2].name = name;
    return audit(World::bake(model));
  };
  for (const auto& [name, door] :
       {std::pair("Stair 2", 0.7), {"Treppenhaus", 0.7}, {"楼梯间", 0.7}, {"Plant room", 0}}) {
    EXPECT_EQ(texts_of(audited(name, door)), "") << name;
    EXPECT_TRUE(audited(name, door).rooms[2].exempt);
  }
  for (const auto& [name, door] : {std::pair("Stair lobby", 0.7), {"Plant room", 0.7}, {"Store", 0}})
    EXPECT_EQ(audited(name, door).findings.size(), 1U) << name;
}

TEST(NotChecked, HasADoorWithNoGroundAndAStoreyWithNoRooms) {
  Model model = Lodge{.storeys = 2}.model();
  model.site.places.resize(3);
  const Audit result = audit(World::bake(model));
  EXPECT_EQ(texts_of(result), "");
  ASSERT_EQ(result.not_checked.size(), 2U);
  EXPECT_EQ(result.not_checked[0].what, "the door of \"Hall 0\"");
  EXPECT_EQ(result.not_checked[1].what, "\"Level 1\"");
}

TEST(NotChecked, HasAStoreyWithNoRoomsThatIsFarFromAll) {
  Model model = Lodge().on_site(100);
  Lodge::add_solid(model, "Deck", {40, 4.8, 0}, {50, 5, 10});
  model.site.floors.push_back({"Deck", 5});
  model.site.links = {{"Steps", LinkKind::stairs, {{38, 0, 5}, {42, 5, 5}}}};
  const Audit result = audit(World::bake(model));
  ASSERT_EQ(result.not_checked.size(), 1U);
  EXPECT_EQ(result.not_checked[0].what, "\"Deck\"");
}

TEST(LargeGround, ChangesNoFigureOfTheAudit) {
  for (const double turn : {0, 31}) {
    const auto on_site = [&](double reach) {
      return audit(World::bake(scenes::Placement{turn}(Lodge().on_site(reach))));
    };
    const Audit small = on_site(30);
    const Audit large = on_site(2000);
    EXPECT_EQ(texts_of(large), "");
    EXPECT_TRUE(large.not_checked.empty());
    for (std::size_t i = 0; i < small.rooms.size(); ++i) {
      EXPECT_NEAR(large.rooms[i].escape.value(), small.rooms[i].escape.value(), 0.05);
      EXPECT_NEAR(large.rooms[i].wheelchair.value(), small.rooms[i].wheelchair.value(), 0.3);
      EXPECT_NEAR(large.rooms[i].turning, small.rooms[i].turning, 0.01);
    }
  }
}

TEST(LargeGround, HidesNoStorey) {
  Model model = Lodge{.storeys = 3}.on_site(2000);
  model.site = {};
  const std::vector<Floor> floors = World::bake(model).info().floors;
  ASSERT_EQ(floors.size(), 3U);
  EXPECT_NEAR(floors[2].elevation, 2 * Lodge::storey_height, 1e-6);
}

}  // namespace
}  // namespace voxway::test
