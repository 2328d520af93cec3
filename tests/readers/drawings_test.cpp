// DXF drawings, by Autodesk's reference and as architects draw them.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include "geometry/vector.hpp"
#include "io/dxf/drawing.hpp"
#include "io/dxf/splines.hpp"
#include "readers/reading.hpp"
#include "site/site_lookup.hpp"

namespace voxway::test {
namespace {

struct Sheet {
  std::string entities = {};  ///< Codes and values, with spaces between them. "~" is a space in a value.
  std::string blocks = {};
  std::string layers = {};
  std::string header = "9 $INSUNITS 70 6";
  double scale = 1;  ///< Units to the metre, for the room of 10 x 6 m round it all.

  [[nodiscard]] std::string text() const {
    std::string all = fmt::format(
        "0 SECTION 2 HEADER {0} 0 ENDSEC 0 SECTION 2 TABLES {1} 0 ENDSEC 0 SECTION 2 BLOCKS {2} 0 ENDSEC "
        "0 SECTION 2 ENTITIES 0 LWPOLYLINE 8 WALL 70 1 10 0 20 0 10 {3} 20 0 10 {3} 20 {4} 10 0 20 {4} {5} "
        "0 ENDSEC 0 EOF",
        header, layers, blocks, 10 * scale, 6 * scale, entities);
    std::istringstream words(std::exchange(all, ""));
    for (std::string word; words >> word;) all += replaced(word + "~", "~", " ") + '\n';
    return all;
  }
  [[nodiscard]] ModelFile read(const ReadOptions& options = {}) const {
    return read_model_file(TempFolder().write("plan.dxf", text()), options);
  }
  [[nodiscard]] Route crossing() const { return World::bake(read().model).route({2, 3, 0}, {8, 3, 0}); }
  [[nodiscard]] bool warns(const std::string& words) const {
    return std::ranges::any_of(read().warnings,
                               [&](const std::string& one) { return one.find(words) != one.npos; });
  }
  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> names;
    for (const Place& place : read().model.site.places) names.push_back(place.name);
    return names;
  }
};

std::string drawn_line(const std::string& layer, double x0, double y0, double x1, double y1) {
  return fmt::format(" 0 LINE 8 {} 10 {} 20 {} 11 {} 21 {} ", layer, x0, y0, x1, y1);
}

/// It shuts towards +Y, and stands open towards +X.
std::string drawn_swing(const std::string& layer, double x, double y, double width) {
  return drawn_line(layer, x, y, x + width, y) +
         fmt::format(" 0 ARC 8 {} 10 {} 20 {} 40 {} 50 0 51 90 ", layer, x, y, width);
}

std::string drawn_partition(double gap = 0.9, double scale = 1) {
  return drawn_line("WALL", 5 * scale, 0, 5 * scale, 2.5 * scale) +
         drawn_line("WALL", 5 * scale, (2.5 + gap) * scale, 5 * scale, 6 * scale);
}

std::string drawn_text(const std::string& words, double x, double y) {
  return fmt::format(" 0 TEXT 8 NAMES 10 {} 20 {} 40 0.1 1 {} ", x, y, words);
}

std::string drawn_block(const std::string& name, const std::string& entities) {
  return fmt::format(" 0 BLOCK 2 {} {} 0 ENDBLK ", name, entities);
}

TEST(DxfEntities, EachKindOfWallShutsTheRoom) {
  const std::string mline = fmt::format("0 MLINE 8 WALL 71 1 10 5 20 0 11 5 21 0 {0} 11 5 21 6 {0}",
                                        "12 0 22 1 13 -1 23 0 74 2 41 0.1 41 0 75 0 74 2 41 -0.1 41 0 75 0");
  for (const std::string& wall : std::vector<std::string>{
           mline,
           "0 HATCH 8 WALL 10 0 20 0 92 2 93 3 10 5 20 0 10 5.2 20 6 10 5 20 6 97 0 75 0 98 1 10 0 20 0",
           "0 HATCH 8 WALL 91 1 92 1 93 1 72 2 10 8 20 3 40 1 50 0 51 360 73 0 97 0 75 0",
           "0 SPLINE 8 WALL 71 3 11 5 21 0 11 5.5 21 2 11 4.5 21 4 11 5 21 6",
           "0 SPLINE 8 WALL 71 2 40 0 40 0 40 0 40 1 40 1 40 1 10 5 20 0 10 9.5 20 3 10 5 20 6",
           "0 3DFACE 8 WALL 10 5 20 0 11 5 21 6 12 5 22 6 32 3 13 5 23 0 33 3",
           "0 POLYLINE 8 WALL 70 0 0 VERTEX 10 5 20 0 42 0.2 0 VERTEX 10 5 20 6 0 SEQEND",
           "0 LWPOLYLINE 8 WALL 10 -5 20 0 10 -5 20 6 230 -1",
           "0 ELLIPSE 8 WALL 10 8 20 3 11 1.5 21 0 40 0.7 41 0 42 0"})
    EXPECT_EQ(Sheet{wall}.crossing().status, Status::unreachable) << wall;
}

TEST(DxfEntities, WhatIsHiddenOrOverheadIsNoWall) {
  const std::string core = drawn_block("Core", drawn_line("WALL", 0, 0, 0, 6)),
                    use = "0 INSERT 8 Refs 2 CORE 10 5 20 0";
  EXPECT_EQ((Sheet{use, core, "0 LAYER 2 REFS 70 0 62 -7"}.crossing().status), Status::unreachable);
  EXPECT_EQ((Sheet{use, core, "0 LAYER 2 REFS 70 1 62 7"}.crossing().status), Status::found);
  EXPECT_EQ((Sheet{use + " 60 1", core}.crossing().status), Status::found);
  EXPECT_EQ(Sheet{"0 3DFACE 8 WALL 10 1 20 1 11 1 21 2 12 1 22 2 32 3 "
                  "0 3DFACE 8 WALL 10 5 20 0 30 2.1 11 5 21 6 31 2.1 12 5 22 6 32 3"}
                .crossing()
                .status,
            Status::found);
}

TEST(DxfEntities, APolylineHasItsWidth) {
  const Sheet sheet = {
      "0 LWPOLYLINE 8 WALL 43 0.3 10 0.5 20 2.5 10 9.5 20 2.5 "
      "0 LWPOLYLINE 8 WALL 10 0.5 20 3.5 40 0.1 41 0.1 10 9.5 20 3.5"};
  EXPECT_NEAR(sheet.crossing().narrowest.value(), 0.8, 0.002);
}

TEST(DxfEntities, SplinesAreTheirCurves) {
  const std::vector<Point> corner = {{1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
  const auto arc = dxf::along_nurbs(2, corner, std::vector{0.0, 0.0, 0.0, 1.0, 1.0, 1.0},
                                    std::vector{1.0, std::sqrt(0.5), 1.0});
  ASSERT_GT(arc.size(), 8U);
  for (const Point point : arc) EXPECT_NEAR(norm(point), 1, 1e-12);
  std::vector<Point> on_circle;
  for (int i = 0; i <= 6; ++i) on_circle.push_back({std::cos(i * 0.4), std::sin(i * 0.4), 0});
  for (const Point point : dxf::through_fit_points(on_circle, {0, 1, 0}, {-std::sin(2.4), std::cos(2.4), 0}))
    EXPECT_NEAR(norm(point), 1, 1e-3);
}

TEST(DxfFile, BinaryIsTheSameAsText) {
  const ModelFile text = read_model_file(sample("entities.dxf")),
                  binary = read_model_file(sample("entities-binary.dxf"));
  EXPECT_GT(text.model.triangles.size(), 100U);
  EXPECT_TRUE(text.model.vertices == binary.model.vertices);
  EXPECT_EQ(binary.model.site.places.at(0).name, "Küche");
  EXPECT_TRUE(is_refused("a.dxf", text_of("entities-binary.dxf").substr(0, 300), "cut short"));
}

TEST(DxfFile, WhatIsNotReadIsCounted) {
  EXPECT_TRUE(Sheet{"0 3DSOLID 8 WALL 0 3DSOLID 8 WALL 0 TCH_OPENING 8 0 0 REGION 8 Trees"}.warns(
      "2 3DSOLID, 1 TCH_OPENING."));
  EXPECT_TRUE((Sheet{"0 INSERT 2 core", "0 BLOCK 2 core 70 4 1 core.dwg 0 ENDBLK"}.warns("core.dwg")));
  EXPECT_TRUE((Sheet{drawn_line("DOOR", 1, 1, 2, 1), "", "0 LAYER 2 DOOR 70 1"}.warns("1 on \"DOOR\"")));
  EXPECT_TRUE(Sheet{}.read().warnings.empty());
}

TEST(DxfFile, RepeatsAreOneAndAHeapIsRefused) {
  const std::string leaf = drawn_block("Leaf", drawn_swing("0", 0, 0, 0.9));
  const std::string copies = drawn_partition() + "0 INSERT 8 DOOR 2 Leaf 10 5 20 2.5 70 3000";
  EXPECT_EQ((Sheet{copies, leaf}.read().model.site.doors.size()), 1U);
  EXPECT_TRUE(is_refused("a.dxf", Sheet{copies + " 44 0.00001", leaf}.text(), "one square metre"));
}

TEST(DxfFile, TheDoorsShowTheUnit) {
  const auto in = [](int insunits, double scale) {
    return Sheet{.entities = drawn_partition(0.9, scale) +
                             drawn_swing("DOOR", 5 * scale, 2.5 * scale, 0.9 * scale) +
                             drawn_swing("DOOR", 5.7 * scale, 2.5 * scale, 0.025 * scale),
                 .header = fmt::format("9 $INSUNITS 70 {}", insunits),
                 .scale = scale};
  };
  for (const Sheet& sheet : {in(14, 10), in(21, 3937.0 / 1200), in(4, 1000), in(0, 100), in(0, 1 / 0.0254)})
    EXPECT_NEAR(sheet.read().model.site.doors.at(0).width, 0.9, 1e-6) << sheet.header;
  EXPECT_TRUE(in(0, 100).warns("--unit cm"));
  EXPECT_TRUE(is_refused("a.dxf", in(1, 1000).text(), "--unit mm"));
}

TEST(DxfText, IsInItsCodePage) {
  const auto name = [](const std::string& version, const std::string& page, const std::string& words) {
    return Sheet{.entities = drawn_text(words, 2, 2),
                 .header = "9 $ACADVER 1 " + version + " 9 $DWGCODEPAGE 3 " + page}
        .names()
        .at(0);
  };
  EXPECT_EQ(name("AC1015", "ANSI_936", "\xC7\xB0\xCC\xA8"), "前台");  // These bytes are UTF-8 too.
  EXPECT_EQ(name("AC1015", "ANSI_936", "前台"), "前台");
  EXPECT_EQ(name("AC1027", "ANSI_936", "Café"), "Café");
  EXPECT_EQ(name("AC1009", "dos850",
                 "K\x81"
                 "che"),
            "Küche");
  EXPECT_EQ(name("AC1015", "ANSI_1252", "\\U+0417\\U+0430\\U+043B\\M+5C7B0"), "Зал前");
}

TEST(DxfText, NamesRoomsButMarksAndSizesDoNot) {
  std::string marks;
  for (double y = 0; const char* words : {"-0.050", "M0921", "(", "H=2500", "12.16m", "3600", "2668",
                                          "5050~XO", "FM甲1021a", "3.40"})
    marks += drawn_text(words, 1, y += 0.5);
  const Sheet sheet = {
      drawn_partition() + marks + drawn_text("Living", 3, 3.15) + drawn_text("room~28.5~m²", 2.76, 3) +
      "0 MTEXT 8 NAMES 10 7 20 4 40 0.1 71 5 1 {\\fArial;Store}\\P104\\P12.5~m\\S2^; 101 Embedded 10 1 20 0"};
  EXPECT_EQ(sheet.names(), (std::vector<std::string>{"Living room", "Store"}));
  const Place store = sheet.read().model.site.places.at(1);
  EXPECT_EQ(store.number, "104");
  EXPECT_TRUE(is_near(store.at, {7, 4, 0}));
  EXPECT_NEAR(site::room_area(store), 30, 1e-6);
}

TEST(DxfDoors, AreKnownByTheirSwingOnAnyLayer) {
  for (const char* layer : {"DOOR", "WINDOW", "WALL", "0"}) {
    const Sheet sheet = {drawn_partition() + drawn_swing(layer, 5, 2.5, 0.9)};
    const Site site = sheet.read().model.site;
    ASSERT_EQ(site.doors.size(), 1U) << layer;
    EXPECT_TRUE(is_near(site.doors[0].at, {5, 2.95, 0})) << layer;
    EXPECT_NEAR(sheet.crossing().length, 6, 1e-6) << layer;
  }
  const std::string leaves =
      drawn_swing("0", 0, 0, 0.5) + drawn_line("0", 0, 1, 0.5, 1) + "0 ARC 8 0 10 0 20 1 40 0.5 50 270 51 0";
  const Sheet pair = {drawn_partition(1.5) + "0 INSERT 8 WINDOW 2 *U1 10 5 20 2.5 41 1.5 42 1.5",
                      drawn_block("*U1", leaves)};
  EXPECT_NEAR(pair.read().model.site.doors.at(0).width, 1.5, 1e-6);
}

TEST(DxfDoors, AShowerOrACasementIsNone) {
  const Sheet shower = {drawn_line("WALL", 5, 0, 5, 6) + drawn_swing("Sanitary", 5, 0, 0.9)};
  EXPECT_TRUE(shower.read().model.site.doors.empty());
  std::string glass;
  for (const double x : {4.95, 5.0, 5.05}) glass += drawn_line("WINDOW", x, 2.5, x, 3.4);
  EXPECT_EQ(Sheet{drawn_partition() + glass + drawn_swing("WINDOW", 5, 2.5, 0.9)}.crossing().status,
            Status::unreachable);
  const Sheet misspelt = {drawn_partition() + replaced(glass, "WINDOW", "winows")};
  EXPECT_EQ(misspelt.crossing().status, Status::unreachable);
  EXPECT_TRUE(misspelt.warns("winows"));
}

TEST(DxfDoors, OnlyThoseOfTheGroundFloorAreExits) {
  const TempFolder folder;
  folder.write(
      "plan.dxf",
      Sheet{drawn_partition() + drawn_swing("DOOR", 5, 2.5, 0.9) + drawn_swing("DOOR", 0, 1, 0.9)}.text());
  const Site site = read_model(folder.write("site.json", R"({"places": {"Lobby": [2, 3, 0]}, "floors": [
      {"plan": "plan.dxf"}, {"plan": "plan.dxf", "elevation": 3}]})"))
                        .site;
  ASSERT_EQ(site.doors.size(), 4U);
  for (const Door& door : site.doors) EXPECT_EQ(door.exit, door.at.x < 1 && door.at.z < 1);
  ASSERT_EQ(site.places.size(), 4U);
  EXPECT_NEAR(site::room_area(*std::ranges::find(site.places, "Lobby", &Place::name)), 30, 1e-6);
}

TEST(DxfFile, ARealBungalowHasItsRoomsAndExits) {
  SKIP_WITHOUT_DATA();
  const World world = World::bake(read_model(data_path("dxf/bungalow.dxf"), {.unit = Unit::in}));
  for (const char* name : {"Master bedroom", "Toil.", "Pantry", "2 car garage"}) {
    EXPECT_FALSE(world.places(name).at(0).room.empty()) << name;
    EXPECT_EQ(world.route(name, "exit").status, Status::found) << name;
  }
}

}  // namespace
}  // namespace voxway::test
