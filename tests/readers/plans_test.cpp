// Plans, maps, venues, voxel worlds, site files and tables.
#include "geometry/vector.hpp"
#include "io/file.hpp"
#include "io/table/queries.hpp"
#include "readers/reading.hpp"
#include "support/frameworks.hpp"

namespace voxway::test {
namespace {

PROPERTY(Plan, HasFloorInEachFreeCellAndAWallOnEachBorder) {
  BitGrid walls({any_of({1, 5, 63, 64, 65, 128, 130}), any_in(1, 9)});
  std::mt19937 random(any_seed());
  const unsigned share = any_in(0, 10);
  for (Index i = 0; i < walls.size().count(); ++i) walls.set(walls.size().cell(i), random() % 10 < share);
  double cells = 0, borders = 0;
  Point moment;
  for (Index i = 0; i < walls.size().count(); ++i) {
    const Cell cell = walls.size().cell(i);
    if (walls[cell]) continue;
    ++cells;
    moment = moment + Point{cell.x + 0.5, 3, cell.y + 0.5};
    for (const Cell step : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}})
      borders += walls.at(cell + step, Border::fill);
  }
  Model model;
  add_plan(model, walls, {.elevation = 3});
  for (const auto& [i, j, k] : model.triangles) {
    const Point a = model.vertices[i], b = model.vertices[j], c = model.vertices[k];
    moment = moment - (a + b + c) * (std::abs(cross(b - a, c - a).y) / 6);
  }
  ASSERT_TRUE(floor_area(model, 3) == cells);
  ASSERT_TRUE(area(model) == cells + 2 * borders);
  ASSERT_TRUE(norm(moment) < 1e-6);
}

TEST(Plan, AnEmptyHallIsOneFloorAndFourWalls) {
  Model model;
  add_plan(model, BitGrid({3000, 2000}), {.pixel = 0.1});
  EXPECT_EQ(model.triangles.size(), 10);
  EXPECT_TRUE(spans(model, {0, 0, 0}, {300, 2, 200}));
  EXPECT_THROW(add_plan(model, BitGrid({2, 2}), {.pixel = 0}), Error);
}

TEST(Plan, KeepsItsMarks) {
  const ModelFile file = read_model_file(sample("plan.txt"), {.pixel = 2});
  EXPECT_EQ(file.start, (Point{1, 0, 1}));
  EXPECT_EQ(file.goal, (Point{7, 0, 3}));
  EXPECT_EQ(file.model.site.floors.size(), 1);
  EXPECT_EQ(read_model_file(sample("plan.txt"), {.up = Up::z}).goal, (Point{3.5, 1.5, 0}));
  EXPECT_TRUE(is_refused("a.txt", "##\n", "every cell"));
}

TEST(Picture, DarkPixelsAreWallsInEachKind) {
  BitGrid expected({16, 8});
  std::string deep = "P5\n# a comment\n16 8\n1000\n", plain = "P3 16 8 9";
  for (Index i = 0; i < 128; ++i) {
    const bool is_wall = i % 16 < 8 && i < 64;
    expected.set(expected.size().cell(i), is_wall);
    deep += is_wall ? "\x01\x90" : "\x02\x10";
    plain += is_wall ? " 9 0 9" : " 0 9 0";
  }
  for (const std::string kind :
       {"-1bit.png", "-16bit.png", "-palette.png", "-rgb.png", "-transparent.png", ".jpg"}) {
    EXPECT_EQ(read_grid(sample("wall" + kind)).solid, expected) << kind;
  }
  const TempFolder folder;
  EXPECT_EQ(read_grid(folder.write("deep.PGM", deep)).solid, expected);
  EXPECT_EQ(read_grid(folder.write("plain.pgm", plain)).solid, expected);
}

TEST(Picture, IsRefusedWhenCutOrVast) {
  EXPECT_TRUE(is_refused("a.png", text_of("wall-rgb.png").substr(0, 60), "cannot be read"));
  EXPECT_TRUE(is_refused("a.jpg", text_of("wall.jpg").substr(0, 160), "cannot be read"));
  EXPECT_TRUE(is_refused("a.pgm", "P5 10000 10000 255\nabc", "cut short"));
  EXPECT_TRUE(is_refused("a.pgm", "P5 1000000 1000000 255\nabc", "limit"));
}

TEST(RosMap, FollowsItsThresholdsAndMode) {
  const auto free_cells = [](std::string_view from, std::string_view to) {
    return std::round(4 * floor_area(model_from("map.yaml", replaced(text_of("map.yaml"), from, to))));
  };
  EXPECT_EQ(free_cells("\n", "\r\n"), 4);
  EXPECT_EQ(free_cells("\n", "\r"), 4);
  EXPECT_EQ(free_cells("0.196", "0.25"), 5);
  EXPECT_EQ(free_cells("negate: 0", "negate: true"), 1);
  EXPECT_EQ(free_cells("trinary", "Scale"), 5);
  EXPECT_EQ(free_cells("trinary", "raw"), 1);
}

TEST(RosMap, TurnsAboutItsLowerLeftCorner) {
  const Model model = model_from("map.yaml", text_of("map.yaml"));
  EXPECT_EQ(model.up, Up::z);
  EXPECT_TRUE(spans(model, {9, 20, 0}, {10, 21.5, 2}));
  for (const Point& vertex : model.vertices) EXPECT_FALSE(vertex.x < 9.4 && vertex.y > 20.6);
}

TEST(RosMap, NamesTheKeyAtFault) {
  const std::string text = text_of("map.yaml");
  EXPECT_TRUE(is_refused("a.yaml", replaced(text, "resolution", "size"), "resolution is missing"));
  EXPECT_TRUE(is_refused("a.yaml", replaced(text, "0.5", "0,5"), "line 2"));
  EXPECT_TRUE(is_refused("a.yaml", replaced(text, "map.pgm", "lost.pgm"), "lost.pgm"));
  EXPECT_TRUE(is_refused("a.yaml", std::string(100000, '['), "YAML"));
}

TEST(RosMap, IsWrittenForOneStoreyAndReadBackInPlace) {
  const TempFolder folder;
  const World world = World::bake(read_model(sample("flat.dxf")));
  write_surface(folder.path("flat: 1.yaml"), world);
  const Route route = world.route({1, 3.5, 0}, {7, 3.5, 0});
  const Route mapped = World::bake(read_model(folder.path("flat: 1.yaml"))).route({1, 3.5, 0}, {7, 3.5, 0});
  EXPECT_GT(route.length, 6.5);
  EXPECT_NEAR(mapped.length, route.length, 0.15);
  EXPECT_NEAR(mapped.narrowest.value(), 0.85, 0.051);
  EXPECT_THROW(write_surface(folder.path("b.yaml"), world, {}, "Attic"), Error);
}

TEST(Vox, PlacesTurnedModelsAndSkipsHiddenOnes) {
  const GridFile grid = read_grid(sample("two.vox"));
  EXPECT_EQ(grid.solid.size(), (Size{8, 4, 3}));
  EXPECT_EQ(grid.solid.count(), 4);
  for (const Cell cell : {Cell{0, 0, 0}, Cell{7, 0, 2}}) EXPECT_EQ(grid.materials[cell], 1);
  for (const Cell cell : {Cell{3, 1, 0}, Cell{6, 3, 2}}) EXPECT_EQ(grid.materials[cell], 216);
  using Rgba = std::array<std::uint8_t, 4>;
  ASSERT_EQ(grid.palette.size(), 256);
  EXPECT_EQ(grid.palette[2], (Rgba{0xFF, 0xFF, 0xCC, 0xFF}));
  EXPECT_EQ(grid.palette[216], (Rgba{0xEE, 0, 0, 0xFF}));
  EXPECT_EQ(grid.palette[255], (Rgba{0x11, 0x11, 0x11, 0xFF}));
}

TEST(Vox, BecomesAVoxelWorld) {
  const Model model = read_model(sample("two.vox"), {.exclude = {"turned"}, .pixel = 0.5});
  EXPECT_EQ(model.up, Up::z);
  EXPECT_EQ(model.voxels.value().solid.count(), 2);
  EXPECT_EQ(model.voxels.value().pixel, 0.5);
}

/// Whether a wall of the venue stands on this spot, given in metres east and north.
bool has_wall(const Model& model, double east, double north) {
  return std::any_of(model.triangles.begin(), model.triangles.end(), [&](const auto& corners) {
    const Point a = model.vertices[corners[0]], b = model.vertices[corners[1]],
                c = model.vertices[corners[2]];
    const Point spot{east, 0, -north};
    return c.y > a.y && distance(nearest_on_segment(spot, a, b), spot) < 0.01;
  });
}

TEST(GeoJson, DrawsFloorsWallsAndDoors) {
  const Model model = read_model(sample("venue.geojson"));
  EXPECT_NEAR(floor_area(model, 4), 20 - 1, 0.01);
  EXPECT_NEAR(floor_area(model, 0), 19 + (40 - 1) + 1.2 * 0.2, 0.02);
  for (const double east : {1.0, 8.35, 9.65}) EXPECT_TRUE(has_wall(model, east, 2.2)) << east;
  for (const double east : {8.45, 9.55}) EXPECT_FALSE(has_wall(model, east, 2.2)) << east;
  EXPECT_TRUE(has_wall(model, 10, 2.3));
  EXPECT_FALSE(has_wall(model, 1, 2));
}

TEST(GeoJson, GivesLevelsPlacesAndLinks) {
  const Site site = read_model(sample("venue.geojson")).site;
  EXPECT_EQ(site.floors.at(1).name, "Level 1");
  EXPECT_EQ(site.places.at(0).name + site.places.at(0).number, "CaféR1");
  EXPECT_TRUE(is_near(site.places[0].at, {5, 0, -4.2}, 0.001));
  ASSERT_EQ(site.links.size(), 2);
  EXPECT_EQ(site.links[0].stops.size(), 2) << "level -1 has no floor";
  EXPECT_EQ(site.links[1].kind, LinkKind::escalator);
  EXPECT_TRUE(site.links[1].one_way);
  EXPECT_TRUE(is_near(site.links[1].stops[0], {6, 4, -1}, 0.001));
  const GeoPoint back = to_geo(site.geo.value(), from_geo(*site.geo, {10.001, 50.002, -1}));
  EXPECT_TRUE(is_near({back.longitude, back.latitude, back.level}, {10.001, 50.002, -1}, 1e-12));
}

TEST(GeoJson, PlainPolygonsStandOnGround) {
  const std::string block =
      R"({"type": "Polygon", "coordinates": [[[0, 0], [1e-4, 0], [1e-4, 1e-4], [0, 1e-4]]]})";
  EXPECT_NEAR(floor_area(model_from("a.geojson", block)), 31.132 * 31.057 - 11.132 * 11.057, 0.1);
  EXPECT_TRUE(is_refused("a.geojson", replaced(block, "1e-4", "500000"), "WGS 84"));
  const TempFolder folder;
  const ModelFile odd =
      read_model_file(folder.write("a.geojson", replaced(text_of("venue.geojson"), "0;1", "first")));
  EXPECT_NE(odd.warnings.at(0).find("features[0]"), std::string::npos);
}

TEST(SiteFile, StacksPlansAndAddsTheRest) {
  const Model model = model_from("site.json", text_of("site.json"));
  EXPECT_EQ(floor_area(model, 0), 7);
  EXPECT_EQ(floor_area(model, 3), 20);
  const Site& site = model.site;
  EXPECT_EQ(site.floors.at(0).name, "Ground");
  EXPECT_EQ(site.links.at(0).kind, LinkKind::escalator);
  EXPECT_EQ(site.links[0].cost, 8);
  EXPECT_TRUE(site.links[0].one_way);
  EXPECT_EQ(site.zones.at(0).cost, 3);
  EXPECT_EQ(site.places.at(0).at, (Point{5, 3, 3}));
}

TEST(SiteFile, PassesItsSettingsToTheModel) {
  const std::string text = R"({"model": "room.obj", "unit": "ft", "up": "Z", "exclude": ["door"]})";
  EXPECT_NEAR(area(model_from("site.json", text)), 48 * 0.3048 * 0.3048, 1e-9);
  EXPECT_EQ(model_from("site.json", text).up, Up::z);
  EXPECT_EQ(area(model_from("site.json", text, {.unit = Unit::m})), 48);
  const Model venue =
      model_from("site.json", R"({"model": "venue.geojson", "places": {"Top": [10, 50, 1]}})");
  EXPECT_TRUE(is_near(venue.site.places.back().at, {0, 4, 0}));
}

TEST(SiteFile, NamesTheKeyAtFault) {
  const std::array<const char*, 3> faults[] = {
      {"\"zones\"", "\"zone\"", "zone is an unknown key"},
      {"one_way", "oneway", "links[0].oneway"},
      {"\"cost\": 3", "\"cost\": 0", "zones[0].cost must be above 0"},
      {"\"cost\": 8", "\"cost\": \"8\"", "links[0].cost must be a number"},
      {"escalator", "slide", "links[0].kind"},
      {", [1, 3, 3]", "", "links[0].stops"},
      {"plan.txt", "lost.txt", "floors[1].plan"},
      {"\"elevation\": 3", "\"elevation\": 0", "floors[1].elevation"},
      {"[5, 3, 3]", "[5, 3]", "places.Sortie é"},
      {"[5, 3, 3]", "[5, 3, 3], \"Sortie é\": [1, 0, 1]", "twice"},
      {"\"floors\"", "\"model\": \"site.json\", \"floors\"", "is a site file"},
      {"}]", "},]", "line 6"}};
  for (const auto& [from, to, words] : faults)
    EXPECT_TRUE(is_refused("site.json", replaced(text_of("site.json"), from, to), words));
  EXPECT_TRUE(is_refused("site.json", "{\"zones\": " + std::string(100000, '['), "nesting"));
}

TEST(Queries, AreReadAsSpreadsheetsSaveThem) {
  for (const char* text :
       {"from_x,from_y,from_z,to_x,to_y,to_z,radius\n1.5,2,3,4,5,6,0.5\n",
        "Trips, of May\r\n\r\nRadius;To X;To Y;To "
        "Z;Note;FROM_X;FROM_Y;FROM_Z\r\n;;;\r\n0,5;4;5;6;\"a;\r\nb\";1,5;2;3",
        "from-x\tfrom-y\tfrom-z\tto-x\tto-y\tto-z\tradius (m)\t\r \"1.5\"\t2\t3\t4\t5\t6\t5e-1\r\r"}) {
    const std::vector<RouteQuery> queries = parse_queries(text);
    ASSERT_EQ(queries.size(), 1) << text;
    EXPECT_EQ(std::get<Point>(queries[0].from.value), (Point{1.5, 2, 3}));
    EXPECT_EQ(std::get<Point>(queries[0].to.value), (Point{4, 5, 6}));
    EXPECT_EQ(queries[0].radius, 0.5);
    EXPECT_FALSE(queries[0].height);
  }
  const RouteQuery named = parse_queries("to,from_x,from_y\n\n\"Room 1, east\",1,2\n").at(0);
  EXPECT_EQ(std::get<std::string>(named.to.value), "Room 1, east");
  EXPECT_TRUE(named.is_2d);
  EXPECT_EQ(named.row, 3);
  EXPECT_EQ(std::get<std::string>(parse_queries("from,to\n'-1.01,a\n").at(0).from.value), "-1.01");
}

TEST(Queries, AreRefusedWhenAmbiguous) {
  for (const char* text :
       {"1,2,3,4,5,6\n", "from_x,from_y,to_x,to_y\n1,5,2,3,4\n", "from,to,to\na,b,c\n",
        "from\tto\tradius\na\tb\t1,250\n", "from,to,radius (cm)\na,b,25\n", "from,to\na,\"b\n",
        "from,to\na,\n", "from_x,from_y,from_z,to_x,to_y\n1,2,3,4,5\n"}) {
    EXPECT_THROW(parse_queries(text), Error) << text;
  }
}

TEST(WriteFile, ReplacesAFileWholeOrNotAtAll) {
  const TempFolder folder;
  const std::string path = folder.write("a.txt", "old");
  write_file(path, "new");
  EXPECT_EQ(read_file(path), "new");
  std::filesystem::create_directory(folder.path("taken"));
  EXPECT_THROW(write_file(folder.path("taken"), "new"), Error);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

}  // namespace
}  // namespace voxway::test
