// Directions and the follower, on routes written by hand.
#include <cmath>
#include <numbers>

#include "follow/directions.hpp"
#include "geometry/vector.hpp"
#include "support/frameworks.hpp"
#include "voxway/follower.hpp"

namespace voxway {
namespace {

using Texts = std::vector<std::string>;

const Floor floors[] = {{"Level 2", 3}, {"Ground", 0}, {"Level 3", 6}};

Route through(std::vector<Point> points, std::vector<Ride> links = {}) {
  return {.status = Status::found, .points = std::move(points), .links = std::move(links)};
}

Texts texts(const Route& route, Up up = Up::y, bool flying = false) {
  Texts all;
  for (const Direction& direction : follow::describe(route, {floors, up, flying}))
    all.push_back(direction.text);
  return all;
}

// A walk with repeated points, upright segments and reversals among its moves.
Route random_route() {
  Route route = through({{0, 0, 0}});
  const auto move = [] { return test::any_in(-3, 4) * 0.7; };
  for (int i = test::any_in(0, 30); i > 0; --i)
    route.points.push_back(route.points.back() + Point{move(), move() / 4, move()});
  return route;
}

TEST(Directions, LeftIsTheWalkersLeftWhicheverAxisIsUp) {
  const Texts left = {"Start on Ground and walk 10 m.", "Turn left and walk 2.5 m.", "You have arrived."};
  EXPECT_EQ(texts(through({{0, 0, 0}, {10, 0, 0}, {10, 0, -2.5}})), left);
  EXPECT_EQ(texts(through({{0, 0, 0}, {10, 0, 0}, {10, 2.5, 0}}), Up::z), left);
  EXPECT_EQ(texts(through({{0, 0, 0}, {10, 0, 0}, {15, 0, 5}}))[1], "Bear right and walk 7 m.");
}

TEST(Directions, ARoundedCornerIsOneTurnAndASwerveIsNone) {
  Route route = through({{-20, 0, -0.3}, {-12, 0, 0.2}, {-9, 0, -0.3}});
  for (int i = 0; i <= 12; ++i)
    route.points.push_back(
        {0.3 * std::sin(i * std::numbers::pi / 24), 0, -0.3 * std::cos(i * std::numbers::pi / 24)});
  route.points.push_back({0.3, 0, 8});
  EXPECT_EQ(texts(route),
            (Texts{"Start on Ground and walk 20 m.", "Turn right and walk 8 m.", "You have arrived."}));
}

TEST(Directions, RoundTheEndOfAWallIsTurningAround) {
  const auto directions = follow::describe(through({{0, 0, 0}, {9, 0, 0}, {9, 0, 1.2}, {0, 0, 1.2}}), {});
  ASSERT_EQ(directions.size(), 3);
  EXPECT_EQ(directions[0].text, "Start and walk 9 m.");
  EXPECT_EQ(directions[1].kind, Direction::Kind::turn_around);
}

TEST(Directions, FlightsAndLandingsAreOneStaircase) {
  Route route = through({{-5, 0, 0}, {0, 0, 0}});
  for (int flight = 0; flight < 4; ++flight) {
    const double way = flight % 2 == 0 ? 1 : -1;
    for (int tread = 0; tread < 10; ++tread) {
      route.points.push_back(route.points.back() + Point{0.01 * way, 0.15, 0});
      route.points.push_back(route.points.back() + Point{0.27 * way, 0, 0});
    }
    route.points.push_back(route.points.back() + Point{0, 0, flight < 3 ? way : 6});
  }
  EXPECT_EQ(texts(route), (Texts{"Start on Ground and walk 5 m.", "Take the stairs up to Level 3.",
                                 "Turn left and walk 6 m.", "You have arrived."}));
}

TEST(Directions, ARampIsNamedAndAKerbIsNot) {
  EXPECT_EQ(texts(through({{0, 1, 0}, {12, 0, 0}, {16, 0, 0}, {16.1, 0.1, 0}, {20, 0.1, 0}})),
            (Texts{"Start on Ground.", "Take the ramp down 1 m.", "Go on for 8 m.", "You have arrived."}));
}

TEST(Directions, ALiftIsNamedWithItsFloor) {
  const Route route =
      through({{0, 0, 0}, {2.6, 0, 0}, {2.6, 6, 0}, {2.6, 6, 4}}, {{"Lift A", LinkKind::lift, 1}});
  const auto directions = follow::describe(route, {floors});
  ASSERT_EQ(directions.size(), 4);
  EXPECT_DOUBLE_EQ(directions[0].time, 2);
  EXPECT_EQ(directions[1].text, "Take Lift A up to Level 3.");
  EXPECT_EQ(directions[1].floor, "Level 3");
  EXPECT_DOUBLE_EQ(directions[1].time, 26);
  EXPECT_EQ(directions[2].index, 2);
}

TEST(Directions, SayHowToLeaveALift) {
  const auto after_lift = [](Point last, std::span<const Door> doors = {}) {
    const Route route = through({{0, 0, 0}, {5, 0, 0}, {5, 3, 0}, last}, {{"Lift", LinkKind::lift, 1}});
    const auto directions = follow::describe(route, {.floors = floors, .doors = doors});
    return directions[1].text + ' ' + directions[2].text;
  };
  EXPECT_EQ(after_lift({1, 3, 0}),
            "Take the lift up to Level 2. Turn around and leave the lift. Go on for 4 m.");
  EXPECT_EQ(after_lift({9, 3, 0}), "Take the lift up to Level 2. Leave the lift. Go on for 4 m.");
  // Its doors are in the side of the corridor, so whoever leaves it faces +Z.
  const Door doors[] = {{"a", "", {5, 0, -0.7}}, {"b", "", {5, 3, -0.7}}};
  EXPECT_EQ(after_lift({9, 3, 0}, doors),
            "Take the lift up to Level 2. Turn around and leave the lift. Turn left and walk 4 m.");
}

Texts into_room(const std::string& name, double side, const std::string& door_name, bool is_venue = false) {
  const Place room = {name, {10, 0, 3 * side}, "", {{{{0, 0, side}, {20, 0, side}, {10, 0, 9 * side}}}}};
  const Door door = {"door", door_name, {10, 0, side}, {1, 0, 0}, 1};
  Texts all;
  for (const Direction& direction : follow::describe(
           through({{0, 0, 0}, {10, 0, 0.8 * side}, {10, 0, 3 * side}}),
           {.doors = {&door, 1}, .places = {&room, 1}, .is_venue = is_venue, .goals = {&room, 1}}))
    all.push_back(direction.text);
  return {all.begin() + 1, all.end()};
}

TEST(Directions, NameTheDestinationAndItsSide) {
  EXPECT_EQ(into_room("Library", -1, ""),
            (Texts{"Turn left into Library and walk 2.2 m.", "You have arrived: Library is on your left."}));
  EXPECT_EQ(into_room("library", 1, "").back(), "You have arrived: library is on your right.");
}

TEST(Directions, UseNoCategoryAndNoCode) {
  for (const char* code : {"", "Door-012", "Single:0915 x 2134", "M_Flush"}) {
    EXPECT_EQ(into_room("restroom.male", 1, code, true),
              (Texts{"Turn right through the door and walk 2.2 m.",
                     "You have arrived: your destination is on your right."}));
  }
  EXPECT_EQ(into_room("walkway", 1, "Gate 5", true)[0], "Turn right through Gate 5 and walk 2.2 m.");
}

TEST(Directions, AFlightTakesNoStairs) {
  EXPECT_EQ(texts(through({{0, 1, 0}, {4, 4, 0}}), Up::y, true)[0],
            "Start on Ground and fly 5 m, climbing 3 m.");
}

TEST(Directions, APartialRouteDoesNotClaimToArrive) {
  EXPECT_EQ(texts({.status = Status::partial, .points = {{0, 0, 0}}}).back(),
            "Stop here, as near as you can get.");
  EXPECT_TRUE(texts({}).empty());
}

PROPERTY(Directions, CoverTheWholeRouteInOrder) {
  const Route route = random_route();
  const auto directions = follow::describe(route, {floors});
  ASSERT_TRUE(directions.front().kind == Direction::Kind::start);
  ASSERT_TRUE(directions.back().index == route.points.size() - 1);
  double total = 0;
  for (const Direction& direction : directions) {
    ASSERT_TRUE(direction.distance >= 0);
    total += direction.distance;
  }
  ASSERT_TRUE(std::abs(total - Follower(route).length()) < 1e-9);
}

TEST(Follower, KeepsItsSpeedAndStopsExactlyAtTheGoal) {
  Follower follower(through({{0, 0, 0}, {0.1, 0, 0}, {0.1, 0, 0}, {3, 0, 0}, {3, 0, 4.1}}));
  EXPECT_LT(distance(follower.advance(2).position, {2, 0, 0}), 1e-12);
  EXPECT_LT(distance(follower.advance(1).heading, {std::sqrt(0.5), 0, std::sqrt(0.5)}), 1e-12);
  EXPECT_FALSE(follower.advance(4).arrived);
  const Pose end = follower.advance(4);
  EXPECT_TRUE(end.arrived);
  EXPECT_EQ(end.position, (Point{3, 0, 4.1}));
  EXPECT_EQ(follower.advance(-100).position, Point{});
}

TEST(Follower, FacesItsWayOutWhileInALift) {
  const Follower follower(through({{0, 0, 0}, {0, 0, 6}, {0, 5, 6}}), {.up = Up::z});
  EXPECT_LT(distance(follower.at(3).heading, {0, 1, 0}), 1e-12);
  EXPECT_EQ(follower.at(3).position, (Point{0, 0, 3}));
}

TEST(Follower, RefusesWhatCannotBeFollowed) {
  EXPECT_THROW(Follower(Route{}), Error);
  EXPECT_THROW(Follower(through({{0, 0, 0}}), {.turn = 0}), Error);
  EXPECT_THROW(Follower(through({{0, 0, 0}})).advance(NAN), Error);
}

Point plain_position(const Route& route, double along) {
  for (std::size_t i = 1; i < route.points.size(); ++i) {
    const Point move = route.points[i] - route.points[i - 1];
    if (along < norm(move)) return route.points[i - 1] + move * (along / norm(move));
    along -= norm(move);
  }
  return route.points.back();
}

PROPERTY(Follower, StepsAgreeWithAPlainWalkAndTurnGradually) {
  const Route route = random_route();
  const Follower fresh(route);
  Follower follower = fresh;
  const double step = 0.01;
  for (Pose last = follower.at(0); !last.arrived;) {
    const Pose pose = follower.advance(step);
    ASSERT_TRUE(distance(pose.position, plain_position(route, follower.distance())) < 1e-9);
    ASSERT_TRUE(pose.heading == fresh.at(follower.distance()).heading);
    // No window holds more than two corners of these routes, each of at most a half turn.
    ASSERT_TRUE(distance(pose.heading, last.heading) <= 2.001 * std::numbers::pi * step);
    last = pose;
  }
}

}  // namespace
}  // namespace voxway
