#include <limits>
#include <numbers>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "flight/airspace.hpp"
#include "geometry/polygon.hpp"
#include "geometry/vector.hpp"
#include "scenes/parts.hpp"
#include "support/frameworks.hpp"
#include "voxway/world.hpp"

namespace voxway {
namespace {

using scenes::add_box;
using scenes::begin_object;
using Triangle = std::array<Point, 3>;

constexpr double cell = 0.05;
constexpr std::uint32_t zone_id = 1'000'000;

double plain_distance(Point p, const Triangle& triangle) {
  const auto& [a, b, c] = triangle;
  const Point normal = cross(b - a, c - a);
  if (dot(cross(b - a, p - a), normal) > 0 && dot(cross(c - b, p - b), normal) > 0 &&
      dot(cross(a - c, p - c), normal) > 0)
    return std::abs(dot(p - a, normal)) / norm(normal);
  return std::min({distance(p, nearest_on_segment(p, a, b)), distance(p, nearest_on_segment(p, b, c)),
                   distance(p, nearest_on_segment(p, c, a))});
}

/// The distance to a triangle is convex along a segment, so a search by thirds finds its least value.
double plain_distance(Point a, Point b, const Triangle& triangle) {
  while (distance(a, b) > 1e-7) {
    const Point third = (b - a) * (1.0 / 3);
    if (plain_distance(a + third, triangle) < plain_distance(b - third, triangle)) {
      b = b - third;
    } else {
      a = a + third;
    }
  }
  return plain_distance(a, triangle);
}

class Sky {
 public:
  explicit Sky(Model model, std::vector<Airspace::ClosedZone> closed = {})
      : model_(std::move(model)), air_(build(std::move(closed))) {}

  [[nodiscard]] const Airspace& air() const { return air_; }
  [[nodiscard]] Route fly(Point from, const std::vector<Point>& goals, const RouteOptions& options) const {
    return air_.fly(from, goals, options,
                    [&](std::uint32_t id) { return id == zone_id ? "Zone" : model_.objects[id].name; });
  }
  /// The least distance from a route to a triangle, up to 1 m.
  [[nodiscard]] double clearance(const std::vector<Point>& points) const {
    double least = 1;
    for (std::size_t i = 1; i < points.size(); ++i)
      for (const Triangle& triangle : triangles_)
        if (plain_distance(points[i], triangle) < least + distance(points[i - 1], points[i]))
          least = std::min(least, plain_distance(points[i - 1], points[i], triangle));
    return least;
  }

 private:
  Airspace build(std::vector<Airspace::ClosedZone> closed) {
    std::vector<flight::Face> faces;
    std::uint32_t object = 0;
    for (const auto& [a, b, c] : model_.triangles) {
      while (object + 1 < model_.objects.size() && model_.objects[object + 1].first_triangle <= faces.size())
        ++object;
      triangles_.push_back({model_.vertices[a], model_.vertices[b], model_.vertices[c]});
      faces.push_back({triangles_.back(), object});
    }
    return {faces, std::move(closed), cell};
  }

  Model model_;
  std::vector<Triangle> triangles_;
  Airspace air_;
};

/// A closed room of 8 x 4 x 4 m, split at x = 4 by a wall with square windows: each a side and a Z, at y
/// = 2.5.
Model split_room(const std::vector<std::array<double, 2>>& windows, double thickness = 0.1) {
  Model model;
  begin_object(model, "Room");
  add_box(model, {0, 0, 0}, {8, 4, 4});
  begin_object(model, "Wall");
  const double west = 4 - thickness / 2;
  const double east = 4 + thickness / 2;
  double from = 0;
  for (const auto& [side, z] : windows) {
    add_box(model, {west, 0, from}, {east, 4, z - side / 2});
    add_box(model, {west, 0, z - side / 2}, {east, 2.5 - side / 2, z + side / 2});
    add_box(model, {west, 2.5 + side / 2, z - side / 2}, {east, 4, z + side / 2});
    from = z + side / 2;
  }
  add_box(model, {west, 0, from}, {east, 4, 4});
  return model;
}

constexpr Point west{1, 1, 2};
constexpr Point east{7, 1, 2};

RouteOptions sphere(double radius) { return {.agent = {.radius = radius}}; }

PROPERTY(TriangleTree, FindsTheSameDistanceAsAPlainLoop) {
  const std::uint64_t seed = test::any_seed();
  Random random(seed);
  // Whole numbers give parallel edges, shared planes and exact touches.
  const bool whole = random.chance(0.3);
  const auto point = [&](Point about, double reach) {
    const Point p = about + Point{random.between(-reach, reach), random.between(-reach, reach),
                                  random.between(-reach, reach)};
    return whole ? Point{std::round(p.x), std::round(p.y), std::round(p.z)} : p;
  };
  std::vector<flight::Face> faces;
  for (int i = 0; i < 30; ++i) {
    const Point a = point({}, 6);
    const Triangle triangle{a, point(a, 2), point(a, 2)};
    if (norm(cross(triangle[1] - a, triangle[2] - a)) > 1e-6) faces.push_back({triangle});
  }
  // The boxes are floats, which are coarse far from the origin.
  const Point far = Point{1, 1, -1} * (random.chance(0.5) ? 0 : 50'000);
  std::vector<flight::Face> moved = faces;
  for (flight::Face& face : moved) {
    for (Point& corner : face.corners) corner = corner + far;
  }
  const flight::TriangleTree tree(moved);
  for (int i = 0; i < 5; ++i) {
    const Point a = point({}, 6);
    const Point b = i == 0 ? a : point(a, 4);
    double least = 3;
    for (const flight::Face& face : faces) least = std::min(least, plain_distance(a, b, face.corners));
    ASSERT_TRUE(std::abs(tree.nearest({a + far, b + far, 3}).distance - least) < 1e-6);
  }
}

PROPERTY(TriangleTree, FindsTheSameHeadroomAsAPlainLoop) {
  const std::uint64_t seed = test::any_seed();
  Random random(seed);
  const Point far = Point{1, 0.01, -1} * (random.chance(0.5) ? 0 : 50'000);
  const auto point = [&](double low, double high) {
    return far + Point{random.between(-4, 4), random.between(low, high), random.between(-4, 4)};
  };
  std::vector<flight::Face> faces(12);
  for (flight::Face& face : faces) face.corners = {point(2, 4), point(2, 4), point(2, 4)};
  const Point a = point(0, 1);
  const Point b = random.chance(0.2) ? a + Point{0, 0.5, 0} : point(0, 1);
  // A face is lowest over the segment where it begins or ends there.
  double least = 9;
  for (const flight::Face& face : faces) {
    const auto& [p, q, r] = face.corners;
    const Point normal = cross(q - p, r - p);
    const std::array outline = {plan(p), plan(normal.y < 0 ? q : r), plan(normal.y < 0 ? r : q)};
    const Interval shares = shares_inside(outline, plan(a), plan(b));
    if (shares.empty()) continue;
    for (const double share : {shares.low, shares.high})
      least = std::min(least, dot(p - a - (b - a) * share, normal) / normal.y);
  }
  ASSERT_TRUE(std::abs(flight::TriangleTree(faces).headroom(a, b, 9) - least) < 1e-3);
}

TEST(TriangleTree, FindsALintelOfNoThicknessAcrossAndAlongTheWay) {
  const flight::Face lintel = {{Point{0, 2, -1}, Point{0, 2, 1}, Point{0, 3, 0}}};
  const flight::TriangleTree tree(std::vector{lintel});
  EXPECT_NEAR(tree.headroom({-1.01, 1, 0}, {1, 1, 0}, 9), 1, 1e-9);
  EXPECT_NEAR(tree.headroom({0, 1, -0.5}, {0, 1.5, 0.5}, 9), 0.5, 1e-9);
  EXPECT_EQ(tree.headroom({-1, 4, 0}, {1, 4, 0}, 9), 9);
}

TEST(Flight, GoesStraightThroughOpenAir) {
  const Route route = Sky(scenes::open_floor()).fly({1, 1, 1}, {{5000, 900, 3}}, {});
  EXPECT_EQ(route.points, (std::vector<Point>{{1, 1, 1}, {5000, 900, 3}}));
  EXPECT_FALSE(route.narrowest);
  EXPECT_FALSE(route.headroom);
  EXPECT_EQ(Sky(Model{}).fly(west, {east}, {}).length, 6);
  EXPECT_EQ(Sky(Model{}).fly(west, {west}, {}).status, Status::found);
}

TEST(Flight, IsTautThroughAWindowAndMeasuresIt) {
  const Sky sky(split_room({{1, 2}}));
  const Route route = sky.fly(west, {east}, sphere(0.3));
  // Two tangents to the sill's rounded edges, their arcs, and the sill itself.
  const double reach = std::hypot(2.95, 1.0);
  const double shortest =
      0.1 + 2 * (std::sqrt(reach * reach - 0.09) + 0.3 * (std::atan2(1, 2.95) + std::asin(0.3 / reach)));
  EXPECT_GE(route.length, shortest);
  EXPECT_LE(route.length, shortest * 1.002);
  EXPECT_GE(sky.clearance(route.points), 0.3 - 1e-6);
  EXPECT_NEAR(route.narrowest.value(), 1, 0.01);
  EXPECT_NEAR(route.headroom.value(), 0.7, 0.02);
}

TEST(Flight, PassesAGapOfTwoRadiiAndACellAtAnyAngle) {
  Random random(1);
  for (int i = 0; i < 24; ++i) {
    SCOPED_TRACE(i);
    const double radius = i == 0 ? 0.04 : random.between(0.05, 0.6);
    const scenes::Placement turn{random.between(0, 360), {random.between(-9, 9), random.between(-9, 9), 0}};
    const scenes::Placement tilt{random.between(0, 360)};
    const auto moved = [&](Point p) { return turn(Point{tilt(p).y, tilt(p).x, tilt(p).z}); };
    const double z = random.between(1, 3);
    Model model = split_room({{2 * radius + cell, z}}, i % 3 * 0.5);
    for (Point& vertex : model.vertices) vertex = moved(vertex);
    const Sky sky(model);
    const Route route = sky.fly(moved(west), {moved(east)}, {.agent = {.radius = radius}, .why = false});
    ASSERT_EQ(route.status, Status::found);
    EXPECT_GE(sky.clearance(route.points), radius - 1e-6);
    EXPECT_NEAR(route.narrowest.value(), 2 * radius + cell, 0.01);
  }
}

TEST(Flight, FollowsATightDuctAroundItsBends) {
  Random random(2);
  for (int i = 0; i < 8; ++i) {
    SCOPED_TRACE(i);
    const double radius = random.between(0.08, 0.4);
    const double side = 2 * radius + cell;
    // A block between the two halves of the room, with a duct that goes east, then south, then east again.
    Model model;
    begin_object(model, "Room");
    add_box(model, {0, 0, 0}, {8, 4, 4});
    add_box(model, {3, 0, 0}, {5, 2, 4});
    add_box(model, {3, 2 + side, 0}, {5, 4, 4});
    add_box(model, {3, 0, 0}, {5, 4, 0.5});
    add_box(model, {3, 0, 0.5 + side}, {3.6, 4, 4});
    add_box(model, {3.6 + side, 0, 0}, {5, 4, 2.5});
    add_box(model, {3, 0, 2.5 + side}, {5, 4, 4});
    const scenes::Placement placed{random.between(0, 360), {0, random.between(0, 1), 0}};
    const Sky sky(placed(model));
    const Route route = sky.fly(placed(west), {placed(east)}, {.agent = {.radius = radius}, .why = false});
    ASSERT_EQ(route.status, Status::found);
    EXPECT_GE(sky.clearance(route.points), radius - 1e-6);
    EXPECT_NEAR(route.narrowest.value(), side, 0.01);
    EXPECT_NEAR(sky.fly(placed(west), {placed(east)}, sphere(0.5)).why.value().has.value_or(0), side, 0.01);
  }
}

TEST(Flight, IsSafeInFurnishedBuildingsOnAnyNumberOfThreads) {
  const Model model = scenes::Placement{23}(scenes::office({.width = 14, .depth = 12}));
  const Sky sky(model);
  const std::vector<Place>& places = model.site.places;
  const auto ask = [&](std::size_t i) {
    const RouteOptions options{.agent = {.radius = 0.1 + 0.05 * static_cast<double>(i)},
                               .margin = i % 3 == 0 ? 0.2 : 0,
                               .smooth = i % 2 == 0};
    return sky.fly(places[i % places.size()].at + Point{0, 1.5, 0},
                   {places[(i + 3) % places.size()].at + Point{0, 1.5, 0}}, options);
  };
  std::vector<Route> routes(6);
  parallel_for(routes.size(), [&](std::size_t i) { routes[i] = ask(i); });
  for (std::size_t i = 0; i < routes.size(); ++i) {
    ASSERT_EQ(routes[i].status, Status::found);
    EXPECT_GE(sky.clearance(routes[i].points), 0.1 + 0.05 * static_cast<double>(i) - 1e-6);
    EXPECT_EQ(routes[i].points, ask(i).points);
  }
}

TEST(Flight, ARoadmapGivesWaysAsShortAndAsSafeAsTheSearchAlone) {
  for (int seed = 0; seed < 3; ++seed) {
    const Model model = scenes::Placement{23.0 * seed}(
        scenes::office({.seed = std::uint64_t(seed), .width = 14, .depth = 12}));
    const Sky sky(model);
    const World plain = World::bake(model);
    World prepared = World::bake(model);
    const RouteOptions options = {.fly = true, .why = false};
    prepared.prepare(options);
    const std::vector<Place>& places = model.site.places;
    double excess = 0;
    for (std::size_t i = 0; i < 4; ++i) {
      const Point from = places[i].at + Point{0, 1.5, 0};
      const Point to = places[places.size() - 1 - i].at + Point{0, 1.5, 0};
      const Route expected = plain.route(from, to, options);
      const Route route = prepared.route(from, to, options);
      ASSERT_EQ(route.status, expected.status) << seed;
      EXPECT_GE(sky.clearance(route.points), 0.25 - 1e-6);
      excess = std::max(excess, route.length - 1.1 * expected.length);
      // It knows nothing of what has come since.
      const ObstacleId crate = prepared.add(
          {.at = route.points[route.points.size() / 2] - Point{0, 0.1, 0}, .size = {0.2, 0.2, 0.2}});
      const Route round = prepared.route(from, to, options);
      EXPECT_TRUE(round.points.empty() || prepared.is_valid(round));
      prepared.remove(crate);
    }
    EXPECT_EQ(excess, 0) << seed;
  }
}

TEST(Flight, GoesThroughTheDoorsOfABuildingOnLargeGroundWhenPrepared) {
  const Model office = scenes::office({.storeys = 2});
  Model site = office;
  add_box(site, {-400, -0.3, -400}, {400, -0.1, 400});
  const RouteOptions options = {.agent = {.radius = 0.2}, .fly = true, .why = false};
  const World alone = World::bake(office);
  const World prepared = World::bake(site);
  prepared.prepare(options);
  const std::vector<Place>& places = office.site.places;
  for (std::size_t i = 1; i < places.size(); ++i) {
    const Point from = places[i - 1].at + Point{0, 1.5, 0};
    const Point to = places[i].at + Point{0, 1.5, 0};
    const Route route = prepared.route(from, to, options);
    EXPECT_EQ(route.status, Status::found);
    EXPECT_LT(route.length, 1.1 * alone.route(from, to, options).length) << i;
  }
}

TEST(Flight, KeepsUnderTheCeilingOfAPlan) {
  BitGrid walls({9, 5, 1});
  for (int row = 0; row < 4; ++row) walls.set({4, row, 0}, true);
  Model model;
  add_plan(model, walls);
  const Route route = World::bake(model).route({3, 1, 0.5}, {6, 1, 0.5}, {.fly = true});
  ASSERT_EQ(route.status, Status::found);
  EXPECT_GT(route.length, 8);
  EXPECT_NEAR(route.headroom.value(), 1, 0.01);
}

TEST(Flight, NamesTheOpeningThatComesClosestToFitting) {
  const Route route = Sky(split_room({{0.6, 0.5}, {0.7, 1.7}, {0.9, 3.3}})).fly(west, {east}, sphere(0.55));
  EXPECT_EQ(route.status, Status::unreachable);
  EXPECT_TRUE(route.points.empty());
  const Why& why = route.why.value();
  EXPECT_EQ(why.kind, Why::Kind::too_narrow);
  EXPECT_NEAR(why.has.value(), 0.9, 0.01);
  EXPECT_LT(distance(why.at, {4, 2.5, 3.3}), 0.2);
  EXPECT_EQ(why.text, "The widest opening, at \"Wall\", is 0.90 m wide; 1.10 m is needed.");
}

TEST(Flight, StopsAtAWallOfNoThickness) {
  const Sky sky(split_room({}, 0));
  const Route route = sky.fly(west, {east}, {.closest = true});
  EXPECT_EQ(route.status, Status::partial);
  EXPECT_LT(distance(route.points.back(), {3.75, 1, 2}), 0.02);
  EXPECT_EQ(route.why.value().kind, Why::Kind::disconnected);
  EXPECT_EQ(route.why.value().object, "Wall");
  EXPECT_FALSE(sky.air().is_clear(west, east, 0));
}

TEST(Flight, KeepsOutOfClosedZones) {
  const Model model = split_room({{1, 2}, {0.8, 3.3}});
  const Sky detour(model, {{{3, 0, 1}, {5, 4, 2.6}, zone_id}});
  const Route route = detour.fly(west, {east}, {});
  ASSERT_EQ(route.status, Status::found);
  for (const Point point : route.points) EXPECT_TRUE(std::abs(point.x - 4) > 1 || point.z >= 2.85);
  EXPECT_EQ(detour.fly(west, {{3.5, 1, 2}}, {.snap = 0.1}).status, Status::goal_blocked);

  const Why why = Sky(model, {{{3, 0, 0}, {5, 4, 4}, zone_id}}).fly(west, {east}, {}).why.value();
  EXPECT_EQ(why.kind, Why::Kind::closed);
  EXPECT_EQ(why.object, "Zone");
}

/// Its cost over a large floor with one zone.
double cost_past(const Zone& zone, Point from, Point to) {
  Model model;
  add_box(model, {-30, -0.2, -30}, {30, 0, 30});
  model.site.zones = {zone};
  const Route route = World::bake(model).route(from, to, {.fly = true});
  EXPECT_EQ(route.status, Status::found);
  return route.cost;
}

TEST(Flight, GoesRoundADearZoneOrThroughItWhicheverCostsLess) {
  for (int seed = 0; seed < 6; ++seed) {
    Random random(seed);
    const double half = seed == 0 ? 2 : random.between(0.5, 3);
    const double price = seed == 0 ? 5 : random.between(1.05, 3);
    const double round = 2 * half + 2 * std::hypot(8 - half, half);
    const double least = std::min(round, 16 + 2 * half * (price - 1));
    const double cost =
        cost_past({"Fans", {-half, 0, -half}, {half, 20, half}, price}, {-8, 3, 0}, {8, 3, 0});
    EXPECT_NEAR(cost, least, 0.02 * least) << "seed " << seed;
  }
}

TEST(Flight, JoinsACheapLane) {
  // By Snell's law, it meets a lane 2 m aside at the critical angle.
  const double least = 0.3 * 20 + 2 * 2 * std::sqrt(1 - 0.3 * 0.3);
  EXPECT_NEAR(cost_past({"Lane", {-20, 0, 2}, {20, 6, 4}, 0.3}, {-10, 3, 0}, {10, 3, 0}), least,
              0.02 * least);
}

TEST(Flight, TakesTheOtherWindowWhenOneIsDear) {
  Model model = split_room({{1, 2}, {0.8, 3.3}});
  model.site.zones = {{"Fans", {3, 0, 1}, {5, 4, 2.6}, 10}};
  const Route route = World::bake(model).route(west, east, {.fly = true});
  ASSERT_EQ(route.status, Status::found);
  EXPECT_NEAR(route.cost, route.length, 0.02 * route.length);
}

TEST(Flight, SnapsButNotThroughAWall) {
  Model model = split_room({}, 0);
  add_box(model, {2, 0, 0}, {3.7, 4, 4});
  const Sky sky(model);
  EXPECT_LT(distance(sky.air().snap({1, 0, 2}, {}).value(), {1, 0.25, 2}), 0.005);
  EXPECT_LT(distance(sky.air().snap({4.1, 3.9, 2}, {}).value(), {4.25, 3.75, 2}), 0.005);
  EXPECT_FALSE(sky.air().snap({1, 0, 2}, {.snap = 0.2}));
  EXPECT_EQ(sky.fly({3.9, 1, 2}, {east}, {}).status, Status::start_blocked);
  EXPECT_EQ(sky.fly(east, {{3.9, 1, 2}}, {}).status, Status::goal_blocked);
  EXPECT_EQ(sky.fly(east, {{3.9, 1, 2}}, {.closest = true}).status, Status::partial);
}

TEST(Flight, TakesTheNearestGoalByFlight) {
  const Route route =
      Sky(split_room({{0.7, 3.4}})).fly({3.5, 0.5, 0.5}, {{4.5, 0.5, 0.5}, {3.9, 9, 9}, {0.5, 0.5, 0.5}}, {});
  EXPECT_EQ(route.goal, 2U);
  EXPECT_NEAR(route.length, 3, 1e-3);
}

TEST(Flight, SmoothsAndKeepsAMargin) {
  const Sky sky(split_room({{1.2, 2}}));
  const Point from{3, 0.5, 0.5};
  const Point to{5, 0.5, 3};
  const Route taut = sky.fly(from, {to}, {});
  const Route smooth = sky.fly(from, {to}, {.smooth = true});
  EXPECT_LE(smooth.length, taut.length * 1.01);
  EXPECT_GE(sky.clearance(smooth.points), 0.25 - 1e-6);
  for (std::size_t i = 2; i < smooth.points.size(); ++i) {
    const Point in = smooth.points[i - 1] - smooth.points[i - 2];
    const Point out = smooth.points[i] - smooth.points[i - 1];
    EXPECT_GE(dot(in, out) / norm(in) / norm(out), std::cos(15 * std::numbers::pi / 180));
  }
  EXPECT_GE(sky.clearance(sky.fly(from, {to}, {.margin = 0.2}).points), 0.44);
  EXPECT_GE(sky.clearance(sky.fly({1, 2, 2}, {{7, 2, 2}}, {.margin = 0.8}).points), 0.55);
}

TEST(Flight, DrawsReachablePoints) {
  const Sky sky(split_room({}));
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Point point = sky.air().random_point(west, seed, {}, INFINITY).value();
    EXPECT_TRUE(sky.air().is_clear(west, point, 0.25));
    EXPECT_EQ(point, sky.air().random_point(west, seed, {}, INFINITY));
    EXPECT_NE(point, sky.air().random_point(west, seed + 1, {}, INFINITY));
  }
}

}  // namespace
}  // namespace voxway
