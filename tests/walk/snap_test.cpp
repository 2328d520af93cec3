// Where an end goes that is not a standing place.
#include "oracles/expect.hpp"

namespace voxway::test {
namespace {

using scenes::add_box;
using scenes::Placement;

/// A wall with no thickness, across the open floor.
void add_sheet(Model& model, double x) {
  scenes::add_quad(model, {x, 0, 0}, {x, 0, 4}, {x, 2.5, 4}, {x, 2.5, 0});
}

struct Case {
  Point end;
  std::optional<Point> stands;
  double reach = 1;
};

/// Along the axes, with x = 4 on the border of a tile, and anywhere.
void expect_snaps(const Model& model, const std::vector<Case>& cases,
                  const std::vector<Obstacle>& live = {}) {
  for (int seed = 0; seed < seeds(8); ++seed) {
    Random random(seed);
    const Placement placed = seed < 2 ? Placement{0, {2.4 * seed, 0, 0}} : random_placement(random);
    World world = World::bake(placed(model));
    for (Obstacle obstacle : live) {
      obstacle.at = placed(obstacle.at);
      obstacle.yaw = placed.degrees;
      world.add(obstacle);
    }
    for (const Case& one : cases) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << " end " << one.end);
      const auto stands = world.snap(placed(one.end), {.snap = one.reach});
      EXPECT_EQ(stands.has_value(), one.stands.has_value());
      if (stands && one.stands) {
        EXPECT_LT(distance(*stands, placed(*one.stands)), 0.015) << *stands;
      }
    }
  }
}

TEST(Snap, ComesOutOfTheSideOfAPillarThatHasFloorInside) {
  Model model = scenes::open_floor();
  add_box(model, {3.4, 0, 1.4}, {4.6, 2.5, 2.6});
  std::vector<Case> cases = {{{3.4, 0, 2}, Point{3.15, 0, 2}},
                             {{4.6, 0, 2}, Point{4.85, 0, 2}},
                             {{4, 0.8, 2.6}, Point{4, 0, 2.85}},
                             {{4, 0.5, 1.402}, Point{4, 0, 1.15}}};
  expect_snaps(scenes::open_floor(), cases, {{.at = {4, 0, 2}, .size = {1.2, 2.5, 1.2}}});
  cases.push_back({{3.9, 0, 2}, Point{3.15, 0, 2}});
  cases.push_back({{3.5, 0, 2}, Point{3.15, 0, 2}});
  expect_snaps(model, cases);
}

TEST(Snap, TellsASolidFromAClosedRoom) {
  const Case inside = {{3.3, 0, 2}, Point{3.45, 0, 2}};
  const Case outside = {{3.3, 0, 2}, Point{2.95, 0, 2}};
  const auto with_box = [](double width) {
    Model model = scenes::open_floor();
    add_box(model, {3.2, 0, 1}, {3.2 + width, 2.5, 3});
    return model;
  };
  expect_snaps(with_box(1.45), {outside, {{3.9, 0, 2}, Point{3.9, 0, 2}, 0.3}});
  expect_snaps(with_box(1.55), {inside});
  expect_snaps(scenes::open_floor(), {outside, {{4.7, 0, 2}, {}}},
               {{.at = {4.7, 0, 2}, .size = {3, 2.5, 2}}});

  const auto room = [](Point low, Point high) {
    return Place{.name = "Room",
                 .at = (low + high) * 0.5,
                 .room = {{low, Point{high.x, 0, low.z}, high}, {low, high, Point{low.x, 0, high.z}}}};
  };
  Model model = with_box(1.45);
  model.site.places = {room({0, 0, 0}, {8, 0, 4})};
  EXPECT_LT(distance(World::bake(model).snap(outside.end).value(), *outside.stands), 0.015);
  model.site.places.push_back(room({3.2, 0, 1}, {4.65, 0, 3}));
  EXPECT_LT(distance(World::bake(model).snap(inside.end).value(), *inside.stands), 0.015);
}

TEST(Snap, LeavesAWallByItsNearerFace) {
  Model model = scenes::open_floor();
  add_box(model, {3.9, 0, 0}, {4.1, 2.5, 4});
  const std::vector<Case> cases = {{{3.9, 0, 2}, Point{3.65, 0, 2}},
                                   {{3.94, 0, 1}, Point{3.65, 0, 1}},
                                   {{4.06, 0.6, 3}, Point{4.35, 0, 3}},
                                   {{4.1, 0.9, 2}, Point{4.35, 0, 2}},
                                   {{3.94, 0, 1}, {}, 0.2}};
  expect_snaps(model, cases);
  expect_snaps(scenes::open_floor(), cases, {{.at = {4, 0, 2}, .size = {0.2, 2.5, 4}}});
}

TEST(Snap, StaysOnTheFloorBesideFurniture) {
  const std::vector<Case> cases = {{{5.4, 0, 2}, Point{4.75, 0, 2}}, {{6.4, 0, 2}, Point{6.65, 0, 2}}};
  for (const auto& [underside, top] :
       {std::pair{0.4, 0.45}, {0.0, 0.45}, {0.0, 0.28}, {0.7, 0.75}, {0.0, 1.5}}) {
    SCOPED_TRACE(top);
    Model model = scenes::open_floor();
    add_box(model, {5, underside, 1}, {6.4, top, 3});
    expect_snaps(model, cases);
    expect_snaps(model, {{{5.6, top, 2}, Point{5.6, top, 2}}});
    expect_snaps(scenes::open_floor(), cases,
                 {{.at = {5.7, underside, 2}, .size = {1.4, top - underside, 2}}});
  }
}

TEST(Snap, StepsDownFromAStoolAndUpOutOfAFinish) {
  Model model = scenes::open_floor();
  add_box(model, {1, 0.4, 1}, {1.3, 0.45, 1.3});
  add_box(model, {4, 0, 0}, {8, 0.28, 4});
  expect_snaps(model, {{{1.1, 0.45, 1.15}, Point{0.75, 0, 1.15}}, {{6, 0, 2}, Point{6, 0.28, 2}}});
}

TEST(Snap, NeverPassesFromFurnitureIntoTheNextRoom) {
  for (int kind = 0; kind < 6; ++kind) {
    SCOPED_TRACE(kind);
    Model model = scenes::open_floor();
    if (kind < 2) add_sheet(model, 4);
    if (kind >= 2) add_box(model, {4, 0, 0}, {4.1, kind < 4 ? 2.5 : 1.1, 4});
    add_box(model, {3.4, kind % 2 * 0.7, 0.5}, {4, 0.75, 3.5});
    expect_snaps(model, {{{3.95, 0, 2}, Point{3.15, 0, 2}}});
    if (kind < 4) expect_snaps(model, {{{3.95, 0, 2}, {}, 0.6}});
  }
}

TEST(Snap, StaysOnItsSideOfASheet) {
  Model model = scenes::open_floor();
  add_sheet(model, 1);
  add_sheet(model, 7.8);
  expect_snaps(model, {{{0.98, 0, 2}, Point{0.75, 0, 2}},
                       {{1.02, 0.5, 2}, Point{1.25, 0, 2}},
                       {{1, 0, 2}, Point{1.25, 0, 2}},
                       {{7.9, 0, 2}, {}},
                       {{8.1, 0, 2}, {}}});
}

TEST(Snap, IsNotWornOutByManyFacetsOrWalls) {
  Model model = scenes::open_floor();
  // A bench of many slats that is too narrow to stand on, and a fence of fine posts.
  for (int i = 0; i < 60; ++i)
    add_box(model, {3.8 + 0.007 * i, 0.5, 0}, {3.807 + 0.007 * i, 0.52 + 0.002 * i, 4});
  for (int i = 0; i < 300; ++i) add_box(model, {7, 0, 0.5 + 0.01 * i}, {7.005, 2.5, 0.505 + 0.01 * i});
  expect_snaps(model, {{{3.95, 0.7, 2}, Point{3.55, 0, 2}}, {{6.98, 0, 2.0025}, Point{6.75, 0, 2.0025}}});
}

}  // namespace
}  // namespace voxway::test
