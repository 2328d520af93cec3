// Crowds as games use them: controls, links, and a world that moves.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <sstream>
#include <vector>

#include "agents/crowd_campaign.hpp"
#include "oracles/expect.hpp"
#include "support/errors.hpp"
#include "voxway/follower.hpp"

namespace voxway::test {
namespace {

using State = Person::State;
using Goal = std::array<End, 1>;

constexpr double frame = 1.0 / 30;

Model yard(double width, double depth, std::initializer_list<std::array<double, 4>> walls = {}) {
  Model model;
  scenes::add_box(model, {0, -0.2, 0}, {width, 0, depth});
  for (const auto& [x0, z0, x1, z1] : walls) scenes::add_box(model, {x0, 0, z0}, {x1, 2.5, z1});
  return model;
}

/// Checks the promises in every frame.
testing::AssertionResult runs(Crowd& crowd, double seconds, double speed = 1.34,
                              const std::function<void()>& each_frame = {}) {
  for (const double end = crowd.time() + seconds; crowd.time() < end - frame / 2;) {
    if (each_frame) each_frame();
    const std::vector before(crowd.people().begin(), crowd.people().end());
    crowd.update(frame);
    if (const std::string fault = broken_promise(before, crowd.people(), 0.2, speed * frame); !fault.empty())
      return testing::AssertionFailure() << fault << " at " << crowd.time();
  }
  return testing::AssertionSuccess();
}

/// In rows of five along Z.
void add_block(Crowd& crowd, int count, Point corner, const End& goal, const PersonOptions& options = {}) {
  for (int i = 0; i < count; ++i) {
    const int row = i / 5;
    crowd.add(corner + Point{0.55 * row, 0, 0.55 * (i % 5)}, Goal{goal}, options);
  }
}

PersonId post(Crowd& crowd, Point at, int priority = 0) {
  return crowd.add(at, Goal{at}, {.stay = true, .priority = priority});
}

const Person& person(const Crowd& crowd, PersonId id) { return crowd.people()[std::size_t(id)]; }
std::ptrdiff_t count(const Crowd& crowd, State state) {
  return std::ranges::count(crowd.people(), state, &Person::state);
}

double last_arrival(const Crowd& crowd) {
  double last = 0;
  for (const Person& one : crowd.people()) last = std::max(last, one.arrived.value_or(infinity));
  return last;
}

TEST(CrowdCampaign, LeapersOverATrenchThatIsFullOfPeopleComeDown) {
  CrowdTally tally;
  try_crowd(31007121, tally, {});
  EXPECT_EQ(tally.trips, 32U);
  EXPECT_EQ(tally.faults, std::vector<std::string>());
}

TEST(CrowdCampaign, EveryoneArrives) {
  std::uint64_t seed = 0;
  std::uint64_t trips = 500;
  // The first seed, and how many trips to check.
  if (const char* setting = std::getenv("VOXWAY_CROWDS")) std::istringstream(setting) >> seed >> trips;
  set_threads(1);
  CrowdTally tally;
  while (tally.trips < trips) try_crowd(seed++, tally);
  // Each of these once had someone turn back for a bend that they had passed.
  for (const std::uint64_t saved : {1182, 2676}) try_crowd(saved, tally);
  set_threads(0);
  std::cout << "crowds: " << tally.scenes << " scenes, " << tally.trips << " trips, at most "
            << tally.worst_alone << " times a route's time alone and " << tally.worst_together
            << " times in a group, " << tally.faults.size() << " faults\n";
  EXPECT_EQ(tally.faults, std::vector<std::string>());
}

TEST(CrowdControl, ADrivenPersonKeepsTheirLineThroughOthersWhoGoBack) {
  Crowd crowd(World::bake(yard(14, 8)));
  const PersonId player = post(crowd, {1, 0, 4});
  std::vector<Point> posts;
  for (int i = 0; i < 25; ++i) {
    const int row = i / 5;
    post(crowd, posts.emplace_back(Point{5 + 0.6 * row, 0, 2.8 + 0.6 * (i % 5)}));
  }
  crowd.drive(player, {1.2, 5, 0});
  ASSERT_TRUE(runs(crowd, 30));
  EXPECT_LT(distance(person(crowd, player).position, Point{13.8, 0, 4}), 0.3);
  for (std::size_t i = 0; i < posts.size(); ++i)
    EXPECT_LT(distance(crowd.people()[i + 1].position, posts[i]), 0.45) << i;
  crowd.drive(player, {});
  EXPECT_EQ(person(crowd, player).state, State::standing);
}

TEST(CrowdControl, ADrivenPersonDropsOnlyIfTheirAgentCan) {
  Model model = yard(10, 4);
  scenes::add_box(model, {0, 0, 0}, {4, 1.5, 4});
  Crowd crowd(World::bake(model));
  const Point top = {2, 1.5, 1.1};
  const PersonId bold = crowd.add(top, Goal{top}, {.route = {.agent = {.radius = 0.2, .drop = 2}}});
  const PersonId shy = post(crowd, {2, 1.5, 3});
  for (const PersonId id : {bold, shy}) crowd.drive(id, {1, 0, 0});
  ASSERT_TRUE(runs(crowd, 10));
  EXPECT_LT(distance(person(crowd, bold).position, Point{9.8, 0, 1.1}), 0.05);
  EXPECT_LT(distance(person(crowd, shy).position, Point{3.8, 1.5, 3}), 0.05);
}

TEST(CrowdControl, AccelerationTurnRateSpeedAndReachHold) {
  Crowd crowd(World::bake(yard(40, 10)));
  const PersonId id = crowd.add({1, 0, 5}, Goal{Point{30, 0, 5}},
                                {.speed = 4, .stay = true, .reach = 2, .acceleration = 1, .turn_rate = 0.5});
  crowd.update(2);
  EXPECT_NEAR(person(crowd, id).velocity.x, 2, 0.06);
  crowd.set_speed(id, 3);
  crowd.update(3);
  EXPECT_NEAR(person(crowd, id).velocity.x, 3, 1e-6);
  crowd.update(15);
  EXPECT_NEAR(person(crowd, id).position.x, 28, 0.2);
  crowd.send(id, Goal{Point{28, 0, 9}});
  crowd.update(1);
  EXPECT_NEAR(person(crowd, id).heading.z, std::sin(0.5), 0.01);
}

TEST(CrowdControl, SomeonePlacedOnAnotherPushesThemAside) {
  Crowd crowd(World::bake(yard(10, 10)));
  post(crowd, {5, 0, 5});
  const PersonId comer = post(crowd, {1, 0, 1});
  crowd.update(1);
  crowd.place(comer, Point{5, 0, 5});
  crowd.update(0);
  EXPECT_LT(distance(person(crowd, comer).position, Point{5, 0, 5}), 1e-6);
  EXPECT_GT(distance(crowd.people()[0].position, Point{5, 0, 5}), 0.39);
}

TEST(CrowdControl, ACallThatIsRefusedChangesNobody) {
  Crowd crowd(World::bake(yard(10, 10)));
  const std::array ids = {post(crowd, {1, 0, 1}), post(crowd, {3, 0, 1})};
  crowd.remove(ids[1]);
  EXPECT_THROW(crowd.send(ids, Goal{Point{9, 0, 9}}), Error);
  EXPECT_THROW(crowd.send(ids[0], Goal{"Nowhere"}), Error);
  EXPECT_THROW(crowd.place(ids[0], Point{50, 0, 50}), Error);
  EXPECT_THROW(crowd.drive(ids[0], {infinity, 0, 0}), Error);
  EXPECT_NE(message_of([&] { post(crowd, {5, 0, 5}, 5000); }).find("priority"), std::string::npos);
  crowd.update(5);
  EXPECT_EQ(std::vector(crowd.active().begin(), crowd.active().end()), std::vector{ids[0]});
  EXPECT_LT(distance(person(crowd, ids[0]).position, Point{1, 0, 1}), 1e-6);
}

TEST(CrowdControl, ChasersFollowAMovingGoalRoundWallsAndComeToRest) {
  Crowd crowd(World::bake(yard(20, 12, {{9, 0, 9.3, 8}})));
  add_block(crowd, 20, {1, 0, 1}, Point{7, 0, 2}, {.stay = true});
  const std::vector ids(crowd.active().begin(), crowd.active().end());
  const Route way = World::bake(yard(20, 12, {{9, 0, 9.3, 8}})).route({7, 0, 2}, {14, 0, 2});
  const Follower target(way);
  ASSERT_TRUE(runs(crowd, 20, 1.34, [&] { crowd.send(ids, Goal{target.at(crowd.time()).position}); }));
  ASSERT_TRUE(runs(crowd, 20));
  EXPECT_EQ(count(crowd, State::standing), 20);
  for (const Person& one : crowd.people()) EXPECT_LT(distance(one.position, way.points.back()), 4);
  EXPECT_TRUE(runs(crowd, 3, 0));
}

TEST(CrowdControl, SeveralLeaveABlindAisleAsSeveralEnter) {
  Crowd crowd(World::bake(yard(12, 6, {{6, 0, 12, 2.65}, {6, 3.35, 12, 6}})));
  for (int i = 0; i < 3; ++i) {
    crowd.add({11.7 - 0.6 * i, 0, 3}, Goal{Point{0.5, 0, 1.0 + i}});
    crowd.add({5 - 0.6 * i, 0, 3}, Goal{Point{11.75, 0, 3}});
  }
  ASSERT_TRUE(runs(crowd, 120));
  EXPECT_EQ(count(crowd, State::gone), 6);
}

TEST(CrowdControl, ASecondDoorIsChosenByItsQueue) {
  const auto time_with = [](const Model& model) {
    Crowd crowd(World::bake(model));
    add_block(crowd, 80, {0.5, 0, 1}, Point{15, 0, 2});
    crowd.update(200);
    return last_arrival(crowd);
  };
  EXPECT_LT(time_with(yard(16, 10, {{10, 0, 10.2, 1.7}, {10, 2.3, 10.2, 7}, {10, 7.6, 10.2, 10}})),
            0.75 * time_with(yard(16, 10, {{10, 0, 10.2, 1.7}, {10, 2.3, 10.2, 10}})));
}

TEST(CrowdControl, PeopleGoRoundByAnotherDoorWhenAGuardFillsOne) {
  Crowd crowd(World::bake(yard(16, 10, {{10, 0, 10.2, 1.7}, {10, 2.3, 10.2, 7}, {10, 8, 10.2, 10}})));
  const PersonId guard = post(crowd, {10.1, 0, 2}, 1);
  add_block(crowd, 5, {5, 0, 1}, Point{15, 0, 2});
  ASSERT_TRUE(runs(crowd, 60));
  EXPECT_EQ(count(crowd, State::gone), 5);
  EXPECT_LT(distance(person(crowd, guard).position, Point{10.1, 0, 2}), 1e-6);
}

TEST(CrowdLinks, PeopleKeepApartAndTakeTurnsOnEachKindOfLink) {
  for (const LinkKind kind : {LinkKind::ramp, LinkKind::stairs, LinkKind::escalator, LinkKind::door}) {
    const double rise = kind == LinkKind::stairs || kind == LinkKind::escalator ? 3 : 0;
    Model model = yard(6, 6);
    scenes::add_box(model, {10, rise - 0.2, 0}, {16, rise, 6});
    model.site.links.push_back({.name = "Way", .kind = kind, .stops = {{5.5, 0, 3}, {10.5, rise, 3}}});
    Crowd crowd(World::bake(model));
    add_block(crowd, 10, {1, 0, 2}, Point{15, rise, 3});
    add_block(crowd, 10, {14, rise, 2}, Point{1, 0, 3});
    bool was_named = false;
    EXPECT_TRUE(runs(crowd, 120, 1.34, [&] { was_named = was_named || crowd.people()[0].link == "Way"; }))
        << int(kind);
    EXPECT_TRUE(was_named);
    EXPECT_EQ(count(crowd, State::gone), 20) << int(kind);
  }
}

TEST(CrowdLinks, SomeoneWhoCannotBePushedDoesNotEndADropOrALift) {
  Model model = yard(10, 4);
  scenes::add_box(model, {0, 0, 0}, {4, 3, 4});
  model.site.links.push_back({.name = "Lift", .stops = {{3, 3, 2}, {4.3, 0, 2}}, .cost = 1});
  for (const char* closed : {"lift", "drop"}) {
    Crowd crowd(World::bake(model));
    post(crowd, {4.3, 0, 2}, 1);
    const PersonId rider = crowd.add({1, 3, 2}, Goal{Point{9, 0, 2}},
                                     {.route = {.agent = {.radius = 0.2, .drop = 4}, .avoid = {closed}}});
    ASSERT_TRUE(runs(crowd, 30));
    EXPECT_EQ(person(crowd, rider).state, State::gone) << closed;
  }
}

TEST(CrowdChanges, ACartPushesPeopleApartAndNeverThroughAWall) {
  for (const bool is_runtime : {false, true}) {
    const World baked = World::bake(yard(12, 6, {{8, 0, 8.05, 6}}));
    World world = is_runtime ? baked.runtime(Agent{.radius = 0.2}) : baked;
    Crowd crowd(world);
    const ObstacleId cart = world.add({.at = {1, 0, 3}, .size = {1.2, 1.2, 2.4}});
    for (int i = 0; i < 6; ++i) post(crowd, {4 + 0.5 * i, 0, 3});
    ASSERT_TRUE(
        runs(crowd, 9, infinity, [&] { world.move(cart, {std::min(1 + 1.2 * crowd.time(), 7.39), 0, 3}); }));
    for (const Person& one : crowd.people()) {
      EXPECT_LT(one.position.x, 7.81);
      EXPECT_TRUE(one.position.x < 6.6 || std::abs(one.position.z - 3) > 1.3) << one.position;
    }
  }
}

TEST(CrowdChanges, APlatformThatRisesAndTurnsCarriesPeople) {
  World world = World::bake(yard(12, 12));
  Crowd crowd(world);
  const ObstacleId platform = world.add({.at = {6, 0, 6}, .size = {4, 0.5, 4}});
  const PersonId rider = post(crowd, {7, 0.5, 6});
  for (int i = 1; i <= 30; ++i) {
    world.move(platform, {6, i / 15.0, 6}, 3.0 * i);
    crowd.update(0.1);
  }
  EXPECT_LT(distance(person(crowd, rider).position, Point{6, 2.5, 5}), 0.02);
  world.remove(platform);
  crowd.update(0.1);
  EXPECT_LT(distance(person(crowd, rider).position, Point{6, 0, 5}), 0.02);
}

TEST(CrowdChanges, PeopleWalkOutOfAZoneThatClosesOnThem) {
  World world = World::bake(yard(20, 12));
  Crowd crowd(world);
  add_block(crowd, 10, {9, 0, 5}, Point{19, 0, 6});
  crowd.update(0.1);
  world.add_zone({.name = "Fire", .min = {6, -1, 2}, .max = {14, 2, 10}, .closed = true});
  ASSERT_TRUE(runs(crowd, 30));
  EXPECT_EQ(count(crowd, State::gone), 10);
}

TEST(CrowdChanges, AShorterWayThatOpensIsTakenAndAGoalMayMove) {
  World world = World::bake(yard(40, 10, {{0, 5, 1, 5.2}, {2, 5, 38, 5.2}}));
  const ObstacleId door = world.add({.at = {1.5, 0, 5.1}});
  const ObstacleId cart = world.add({.at = {30, 0, 8}, .name = "Cart"});
  Crowd crowd(world);
  crowd.add({1, 0, 1}, Goal{"Cart"});
  crowd.update(0.5);
  world.remove(door);
  world.move(cart, {4, 0, 8});
  crowd.update(3);
  world.remove(cart);
  crowd.update(9);
  EXPECT_EQ(count(crowd, State::gone), 1);
  EXPECT_LT(distance(crowd.people()[0].position, Point{4, 0, 8}), 1.3);
}

}  // namespace
}  // namespace voxway::test
