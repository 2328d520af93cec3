// The audit, and what it is built from: barriers, long bodies, tours and the matrix.
#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <numbers>
#include <string>
#include <vector>

#include "voxway/audit.hpp"

#include <gtest/gtest.h>

#include "geometry/vector.hpp"
#include "oracles/expect.hpp"
#include "scenes/parts.hpp"
#include "support/errors.hpp"

namespace voxway::test {
namespace {

TEST(Audit, ItsLengthsAreThoseOfRoutes) {
  for (int seed = 1; seed <= seeds(2); ++seed) {
    const World world =
        World::bake(scenes::Placement{37.0 * (seed - 1)}(scenes::office({.seed = std::uint64_t(seed)})));
    const Audit result = audit(world);
    EXPECT_EQ(result.rooms.size(), world.model().site.places.size() - 1);
    for (const RoomAudit& room : result.rooms) {
      const std::string& id = world.model().site.places[room.place].id;
      SCOPED_TRACE(id);
      EXPECT_NEAR(room.walk.value(), world.route("exit", id).length, 0.02 * room.walk.value());
      const Route chair = world.route("exit", id, {.agent = {0.4, 1.8, 0.02, 5, false}, .why = false});
      EXPECT_EQ(room.wheelchair.has_value(), chair.status == Status::found);
      const double escape = world.route(room.escape_from.value(), "exit", {.avoid = {"lift"}}).length;
      EXPECT_NEAR(room.escape.value(), escape, 0.02 * escape);
      EXPECT_GE(room.escape.value(), world.route(id, "exit", {.avoid = {"lift"}}).length);
    }
  }
}

TEST(Audit, OneStairIsOneFindingForAllTheRoomsBehindIt) {
  Model model = scenes::office();
  model.site.links.clear();
  const Audit result = audit(World::bake(model), {.width = 0.6, .turning = 0.5, .escape = 200});
  ASSERT_EQ(result.findings.size(), 1U);
  EXPECT_EQ(result.findings[0].rule, Finding::Rule::wheelchair);
  EXPECT_EQ(result.findings[0].object, "Stairs, Ground");
  EXPECT_EQ(std::ssize(result.findings[0].rooms),
            std::ranges::count(result.rooms, "Level 1", &RoomAudit::floor));
}

TEST(Audit, AModelWithoutRoomsIsToldHowToGetThem) {
  EXPECT_NE(message_of([] { audit(World::bake(scenes::doorway())); }).find("site file"), std::string::npos);
}

TEST(Barriers, EachIsListedInWalkingOrderAndADoorByItsName) {
  Model model = scenes::doorway(0.7);
  model.site.doors.push_back({"d1", "Back door", {4, 0, 2}, {0, 0, 1}, 0.7, 2.1});
  scenes::begin_object(model, "Stage");
  scenes::add_box(model, {6, 0, 0}, {8, 0.15, 4});
  const RouteOptions chair = {.agent = {.radius = 0.4, .step = 0.02}, .snap = 0.3};
  const Why why = World::bake(model).route(west, {7, 0.15, 2}, chair).why.value();
  ASSERT_EQ(why.all.size(), 2U);
  EXPECT_EQ(why.all[0].object, "Back door");
  EXPECT_EQ(why.all[1].object, "Stage");
}

TEST(LongBody, PassesACornerUpToTheLengthThatGeometryAllows) {
  // Between corridors of width w, a rectangle of width b turns if it is at most 2 (w sqrt 2 - b) long.
  constexpr double w = 1.5, b = 0.9, longest = 2 * (w * std::numbers::sqrt2 - b);
  Model model;
  scenes::add_box(model, {0, -0.2, 0}, {8, 0, w});
  scenes::add_box(model, {8 - w, -0.2, w}, {8, 0, 8});
  for (const scenes::Placement moved : {scenes::Placement{}, scenes::Placement{23}}) {
    const World world = World::bake(moved(model));
    const auto route_of = [&](double length) {
      return world.route(moved(Point{2, 0, w / 2}), moved(Point{8 - w / 2, 0, 6}),
                         {.body = LongBody{length, b}});
    };
    const Route route = route_of(longest - 0.3);
    ASSERT_EQ(route.status, Status::found);
    EXPECT_EQ(route.headings.size(), route.points.size());
    EXPECT_EQ(route_of(longest + 0.1).status, Status::unreachable);
  }
}

std::vector<End> random_ends(const World& world, const End& from, std::size_t count) {
  std::vector<End> ends;
  ends.reserve(count);
  for (std::uint64_t seed = 0; seed < count; ++seed)
    ends.emplace_back(world.random_point(from, seed).value());
  return ends;
}

TEST(Tour, AnyOrderIsTheBestOfAllOrders) {
  const World world = World::bake(scenes::cluttered_room(3));
  const std::vector<End> goal = {"Goal"};
  const std::vector<End> via = random_ends(world, "Start", 5);
  std::array<std::size_t, 5> order = {0, 1, 2, 3, 4};
  double best = std::numeric_limits<double>::infinity();
  do {
    std::vector<End> ordered;
    std::ranges::transform(order, std::back_inserter(ordered), [&](std::size_t i) { return via[i]; });
    best = std::min(best, world.tour("Start", ordered, goal).cost);
  } while (std::next_permutation(order.begin(), order.end()));
  const Route tour = world.tour("Start", via, goal, {.any_order = true});
  EXPECT_NEAR(tour.cost, best, 1e-6);
  EXPECT_TRUE(std::ranges::is_permutation(tour.stops, order));
}

TEST(Matrix, ALargeOneIsWithinTwoPerCentOfItsRoutes) {
  const World world = World::bake(scenes::office());
  const std::vector<End> ends = random_ends(world, "Reception", 60);
  const auto costs = world.matrix(ends, ends);
  for (std::size_t i = 0; i < ends.size(); i += 7) {
    for (std::size_t j = 0; j < ends.size(); ++j) {
      const double cost = world.route(ends[i], ends[j]).cost;
      EXPECT_NEAR(costs[i][j], cost, 0.02 * cost + 0.01) << i << " to " << j;
    }
  }
}

TEST(Routes, ABatchHasTheRouteOfEachPair) {
  const World world = World::bake(scenes::office());
  const std::vector<End> from = random_ends(world, "Reception", 40), to(from.rbegin(), from.rend());
  const RouteOptions wide = {.agent = {.radius = 0.3}};
  const std::vector<Route> routes = world.routes(from, to, wide);
  ASSERT_EQ(routes.size(), from.size());
  for (std::size_t i = 0; i < from.size(); ++i)
    EXPECT_EQ(routes[i].points, world.route(from[i], to[i], wide).points) << i;
  EXPECT_THROW((void)world.routes(from, {}), Error);
}

TEST(Directions, NameTheRoomInEitherLanguage) {
  const World world = World::bake(scenes::office());
  const auto text_in = [&](Language language) {
    std::string text;
    for (const Direction& step :
         world.route("Reception", "A0-02", {.directions = true, .language = language}).directions)
      text += step.text;
    return text;
  };
  EXPECT_NE(text_in(Language::en).find("Office A0-02"), std::string::npos) << text_in(Language::en);
  EXPECT_NE(text_in(Language::zh).find("Office A0-02"), std::string::npos);
  EXPECT_NE(text_in(Language::zh).find("米"), std::string::npos);
}

TEST(Places, ANameMatchesInAnyUnicodeFormAndAPatternLeadsToTheNearest) {
#ifndef VOXWAY_UTF8PROC
  GTEST_SKIP() << "needs utf8proc";
#endif
  Model model = scenes::open_floor();
  model.site.places = {{"Straße 12", west}, {"WC A", east}, {"WC B", {3, 0, 2}}, {"Café", {5, 0, 2}}};
  const World world = World::bake(model);
  EXPECT_NEAR(world.route("STRASSE\u00A0\uFF11\uFF12", "wc*").length, 2, 1e-6);
  EXPECT_NEAR(world.route(west, "Cafe\u0301").length, 4, 1e-6);
}

}  // namespace
}  // namespace voxway::test
