// Rooms, doors, lifts and exits, as they follow from a building's geometry.
#include <algorithm>
#include <map>
#include <numbers>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "base/union_find.hpp"
#include "io/model/transform.hpp"
#include "readers/reading.hpp"
#include "scenes/parts.hpp"
#include "site/building/door_shape.hpp"
#include "site/building/regions.hpp"
#include "site/building/room_index.hpp"
#include "site/building/section.hpp"
#include "site/site_lookup.hpp"
#include "support/frameworks.hpp"

namespace voxway::test {
namespace {

/// The plain twin joins the squares of a lattice that have no line between them.
PROPERTY(Regions, AreThoseOfAFloodFill) {
  const int size = any_in(1, 12), across = size + 2;
  const double angle = any_of({0.0, std::numbers::pi / 4, 0.3}), far = any_of({0.0, 5e6});
  std::mt19937 random(any_seed());
  const auto placed = [&](double x, double z) {
    return Vec2{far + x * std::cos(angle) - z * std::sin(angle), x * std::sin(angle) + z * std::cos(angle)};
  };
  std::vector<site::Segment> lines;
  UnionFind squares(std::size_t(across) * across);
  for (int i = 0; i < across * across; ++i) {
    const int x = i % across, z = i / across;
    const auto is_drawn = [&](int along) { return along >= 1 && along <= size && random() % 3 != 0; };
    if (x > 0 && is_drawn(z)) {
      lines.push_back({placed(x, z), placed(x, z + 1)});
    } else if (x > 0) {
      squares.join(i, i - 1);
    }
    if (z > 0 && is_drawn(x)) {
      lines.push_back({placed(x, z), placed(x + 1, z)});
    } else if (z > 0) {
      squares.join(i, i - across);
    }
  }
  const site::Regions regions(lines);
  std::map<std::uint32_t, std::uint32_t> numbers = {{0, site::Regions::outside}};
  std::map<std::uint32_t, double> areas;
  for (int i = 0; i < across * across; ++i) {
    const int x = i % across, z = i / across;
    const std::uint32_t found = regions.at(placed(x + 0.5, z + 0.5));
    ASSERT_TRUE(numbers.try_emplace(squares.leader_of(i), found).first->second == found);
    ++areas[found];
  }
  ASSERT_TRUE(areas.size() == numbers.size());
  for (const auto& [number, area] : areas)
    ASSERT_TRUE((number == site::Regions::outside || std::abs(regions.all()[number].area - area) < 1e-4));
}

Bim::Solid cuboid(Point low, Point high) {
  const auto corner = [&](int i) {
    return Point{(i & 1) != 0 ? high.x : low.x, (i & 2) != 0 ? high.y : low.y, (i & 4) != 0 ? high.z : low.z};
  };
  Bim::Solid solid;
  for (const auto& [a, b, c, d] :
       {std::array{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}})
    solid.insert(solid.end(), {{corner(a), corner(b), corner(c)}, {corner(a), corner(c), corner(d)}});
  return solid;
}

/// In a wall along X from y = 0, with a frame of 5 cm.
Bim::Door framed_door(double width, double wall, std::vector<Bim::Solid> leaf) {
  leaf.insert(leaf.end(),
              {cuboid({0, 0, 0}, {0.05, wall, 2.1}), cuboid({width - 0.05, 0, 0}, {width, wall, 2.1}),
               cuboid({0, 0, 2.1}, {width, wall, 2.15})});
  return {"d", "Door", std::move(leaf), cuboid({0, -0.01, 0}, {width, wall + 0.01, 2.15}), width};
}

TEST(FindRooms, FindsEachRoomOfAnOfficeFromItsTrianglesAlone) {
  for (int seed = 0; seed < 40; ++seed) {
    const Model office = scenes::Placement{seed % 2 == 0 ? 0 : 7.0 * seed}(
        scenes::office({.seed = std::uint64_t(seed), .storeys = 2}));
    Model bare = office;
    bare.site = {};
    find_rooms(bare);
    const site::RoomIndex found(bare);
    std::set<const Place*> taken = {nullptr};
    for (const Place& room : office.site.places) {
      EXPECT_TRUE(room.room.empty() || taken.insert(found.at(room.at)).second)
          << room.name << ", seed " << seed;
    }
  }
}

TEST(DoorShape, HasTheWidthBetweenItsJambs) {
  const Bim::Solid stile = cuboid({0.05, 0.02, 0.01}, {0.13, 0.06, 2.1}),
                   rail = cuboid({0.13, 0.02, 0.01}, {0.87, 0.06, 0.25});
  Bim::Solid sash;  // In one piece, and over a floor's finish.
  for (const Bim::Solid& side :
       {cuboid({0.05, 0.02, 0.12}, {0.13, 0.06, 2.1}), cuboid({0.13, 0.02, 0.12}, {0.87, 0.06, 0.3}),
        cuboid({0.87, 0.02, 0.12}, {0.95, 0.06, 2.1})})
    sash.insert(sash.end(), side.begin(), side.end());
  const std::vector<Bim::Door> doors = {
      framed_door(1, 0.1, {sash}), framed_door(1, 0.9, {cuboid({0.05, 0.02, 0.01}, {0.95, 0.06, 2.1})}),
      framed_door(1, 0.24, {cuboid({0.05, 0.24, 0}, {0.09, 1.14, 2.1})}),
      framed_door(1, 0.24,
                  {cuboid({0.05, 0.24, 0}, {0.09, 0.69, 2.1}), cuboid({0.91, 0.24, 0}, {0.95, 0.69, 2.1})}),
      framed_door(1, 0.1,
                  {stile, rail, cuboid({0.87, 0.02, 0.01}, {0.95, 0.06, 2.1}),
                   cuboid({0.13, 0.02, 2}, {0.87, 0.06, 2.1})})};
  for (std::size_t i = 0; i < 4 * doors.size(); ++i) {
    Bim::Door door = doors[i / 4];
    if (i % 2 == 1) door.overall_width = 0;
    const Transform turn = Transform::turning({0, 0, i % 4 < 2 ? 0 : 0.3}, 1);
    door.solids.push_back(door.opening);
    for (Bim::Solid& solid : door.solids) {
      for (auto& corners : solid) std::ranges::transform(corners, corners.begin(), turn);
    }
    door.opening = door.solids.back();
    door.solids.pop_back();
    const Door measured = site::measure_door(door).value().door;
    EXPECT_NEAR(measured.width, 0.9, 1e-6) << i;
    EXPECT_NEAR(measured.height, 2.1, 1e-6) << i;
  }
}

/// Two storeys of a hall (y 0 to 4) and a lift shaft (y 4.2 to 6), 3 m wide, with a finish of 0.1 m in the
/// hall. The doors are the way out and the lift's on each storey.
Bim tower(double altitude = 0, double lift_door = 1) {
  Bim bim;
  const auto add = [&](const char* kind, Point low, Point high) {
    site::add_object(bim.model, {kind});
    for (const auto& corners : cuboid(low, high)) site::add_solid_face(bim.model, corners);
  };
  for (const double z : {altitude, altitude + 3}) {
    const std::string level = z == altitude ? "0" : "1";
    bim.storeys.push_back({"Level " + level, z, z - altitude});
    add("IfcSlab", {-0.2, -0.2, z - 0.3}, {3.2, 6.2, z - 0.1});
    add("IfcCovering", {0, 0, z - 0.1}, {3, 4, z});
    for (const double x : {-0.2, 3.0}) add("IfcWall", {x, -0.2, z - 0.1}, {x + 0.2, 6.2, z + 2.7});
    add("IfcWall", {0, 6, z - 0.1}, {3, 6.2, z + 2.7});
    for (const auto& [y, width] : {std::pair(-0.2, 1.0), {4.0, lift_door}}) {
      add("IfcWall", {0, y, z - 0.1}, {1, y + 0.2, z + 2.7});
      add("IfcWall", {1 + width, y, z - 0.1}, {3, y + 0.2, z + 2.7});
      const std::string name = (y < 0 ? "Out " : "Lift ") + level;
      bim.doors.push_back({name, name, {}, cuboid({1, y, z}, {1 + width, y + 0.2, z + 2.1}), width});
    }
    bim.spaces.push_back({"h" + level, "Hall " + level, "", cuboid({0, 0, z}, {3, 4, z + 2.7})});
    bim.spaces.push_back({"s" + level, "Lift", "", cuboid({0, 4.2, z}, {3, 6, z + 2.7})});
  }
  return bim;
}

std::string exits_of(Bim bim) {
  std::string names;
  for (const Door& door : interpret(std::move(bim)).model.site.doors)
    names += door.exit ? door.name + ";" : "";
  return names;
}

TEST(Interpret, WhatHasNoShapeIsNotCheckedEvenInASavedWorld) {
  Bim bim = tower();
  const auto left_out = [&] {
    const World world = World::from_bytes(World::bake(interpret(bim).model).to_bytes());
    std::string names;
    for (const NotChecked& one : audit(world, {.from = {"Hall 0"}}).not_checked) names += one.what;
    return names;
  };
  EXPECT_EQ(left_out(), "");
  bim.spaces.push_back({.id = "s", .name = "Cellar", .long_name = "", .origin = {50, 50, 0}});
  bim.doors.push_back({"d", "Hatch"});
  EXPECT_EQ(left_out(), R"("Hatch""Cellar")");
}

TEST(Interpret, AnOuterDoorAboveItsStoreyIsAnExit) {
  Bim bim = tower();
  const std::string exits = exits_of(bim);
  for (Bim::Storey& storey : bim.storeys) storey.elevation -= 0.75;
  EXPECT_EQ(exits_of(bim), exits);
  EXPECT_NE(exits, "");
}

TEST(Interpret, AWheelchairBoardsALiftFromItsLandingIfItFitsTheDoor) {
  const RouteOptions wheelchair = {.agent = {0.4, 1.8, step_free.step, step_free.slope, false}};
  EXPECT_EQ(World::bake(interpret(tower()).model).route("exit", "Hall 1", wheelchair).links.size(), 1U);
  EXPECT_EQ(World::bake(interpret(tower(0, 0.7)).model).route("exit", "Hall 1", wheelchair).status,
            Status::unreachable);
  Bim doorless = tower();
  std::erase_if(doorless.doors, [](const Bim::Door& door) { return door.name.starts_with("Lift"); });
  EXPECT_TRUE(is_near(interpret(doorless).model.site.links.at(0).stops.at(1), {1.5, 3.5, 3}, 0.06));
}

TEST(Interpret, ADoorOnTheSlabHasNoTrenchButKeepsATrueStep) {
  for (const double other_finish : {0.12, 0.0}) {
    Bim bim = {.model = {}, .doors = {{"d", "Door", {}, cuboid({0, 0, 0}, {1, 0.2, 2.2})}}};
    for (const Bim::Solid& solid : {cuboid({0, -3, -0.2}, {1, 3, 0}), cuboid({0, -3, 0}, {1, 0, 0.12}),
                                    cuboid({0, 0.2, -0.1}, {1, 3, other_finish})}) {
      for (const auto& corners : solid) site::add_solid_face(bim.model, corners);
    }
    const Route route =
        World::bake(interpret(bim).model).route({0.5, -2, 0.12}, {0.5, 2, other_finish}, {step_free});
    EXPECT_EQ(route.status, other_finish > 0 ? Status::found : Status::unreachable);
  }
}

TEST(Interpret, ExitsAreOuterDoorsAtGroundLevelAndOuterFireExits) {
  Bim bim = tower(400);
  EXPECT_EQ(exits_of(bim), "Out 0;");
  bim.doors[3].fire_exit = bim.doors[1].outer = true;
  EXPECT_EQ(exits_of(bim), "Out 0;");
  for (Bim::Storey& storey : bim.storeys) storey.above_ground -= 3;
  EXPECT_EQ(exits_of(bim), "Out 1;");
  bim.doors[0].fire_exit = true;
  EXPECT_EQ(exits_of(bim), "Out 0;Out 1;");
}

TEST(Interpret, ASpaceWithoutAShapeIsFoundFromItsWalls) {
  Bim bim = tower();
  bim.spaces[2].solid.clear();
  bim.spaces[2].origin = {50, 50, 3};
  bim.doors[0].overall_width = 2;
  bim.storeys.push_back({.name = "Spare", .empty = true});
  const Interpretation building = interpret(bim);
  EXPECT_EQ(building.model.site.places.back().name, "Hall 1");
  EXPECT_NEAR(site::room_area(building.model.site.places.back()), 12.2, 0.05);  // With half of each doorway.
  EXPECT_EQ(building.model.site.floors.size(), 2U);
  ASSERT_EQ(building.warnings.size(), 1U);
  EXPECT_NE(building.warnings[0].find("\"Out 0\" is 1.00 m and not 2.00"), std::string::npos);
  bim.spaces.resize(2);
  EXPECT_EQ(interpret(bim).model.site.places.at(3).name, "Room 2");
}

TEST(FindRooms, AMeshHasRoomsDoorsAndAnExit) {
  Model model = tower().model;
  model.up = Up::z;
  model.site.places = {{"Desk", {1, 1, 3}}};
  find_rooms(model);
  ASSERT_EQ(model.site.places.size(), 4U);
  EXPECT_NEAR(site::room_area(model.site.places[0]), 12.2, 0.05);
  ASSERT_EQ(model.site.doors.size(), 4U);
  for (const Door& door : model.site.doors) {
    EXPECT_NEAR(door.width, 1, 1e-6);
    EXPECT_EQ(door.exit, door.at.y < 0 && door.at.z < 1);
  }
}

TEST(FindRooms, APictureHasThemInsideItsMargin) {
  std::string picture;
  for (int y = 0; y < 100; ++y) {
    for (int x = 0; x < 160; ++x) {
      const bool is_wall =
          x >= 10 && x < 150 && y >= 10 && y < 90 && (x < 14 || x >= 146 || y < 14 || y >= 86 || x / 2 == 40);
      picture += is_wall && (y < 40 || y >= 58 || x > 100) ? '#' : '.';
    }
    picture += '\n';
  }
  EXPECT_TRUE(model_from("a.txt", picture, {.pixel = 0.05}).site.places.empty());
  for (const Up up : {Up::y, Up::z}) {
    const World world =
        World::bake(model_from("a.txt", picture, {.up = up, .pixel = 0.05, .find_rooms = true}));
    EXPECT_EQ(audit(world).rooms.size(), 2U);
    EXPECT_TRUE(
        is_near(world.places("exit").at(0).at, up == Up::y ? Point{0.6, 0, 2.45} : Point{0.6, 2.45, 0}));
  }
}

TEST(FindRooms, ARealMeshHasTheDoorsOfItsIfcFile) {
  SKIP_WITHOUT_DATA();
  const Site site = read_model(data_path("meshes/institute.obj"), {.find_rooms = true}).site;
  EXPECT_EQ(site.doors.size(), 77U);
  EXPECT_EQ(std::ranges::count_if(site.doors, &Door::exit), 1);
}

}  // namespace
}  // namespace voxway::test
