// IMDF and OpenStreetMap: who may pass which door, and which doors are exits.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "io/zip/zip.hpp"
#include "readers/reading.hpp"

namespace voxway::test {
namespace {

using Names = std::vector<std::string>;

/// Metres east and north of a spot on the equator, at longitude 0.
std::string geo_at(double x, double y) { return fmt::format("[{}, {}]", x / 111319.49, y / 110574.3); }
std::string geo_node(double x, double y) {
  return R"({"type": "Point", "coordinates": )" + geo_at(x, y) + "}";
}
std::string geo_way(double x0, double y0, double x1, double y1) {
  return fmt::format(R"({{"type": "LineString", "coordinates": [{}, {}]}})", geo_at(x0, y0), geo_at(x1, y1));
}
std::string geo_area(double x0, double x1, double y0 = 0, double y1 = 6) {
  return fmt::format(R"({{"type": "Polygon", "coordinates": [[{}, {}, {}, {}]]}})", geo_at(x0, y0),
                     geo_at(x1, y0), geo_at(x1, y1), geo_at(x0, y1));
}
/// Its properties have ' for ".
std::string geo_feature(const std::string& geometry, std::string properties, const std::string& id = "") {
  std::ranges::replace(properties, '\'', '"');
  return fmt::format(R"({{"type": "Feature", "id": "{}", "geometry": {}, "properties": {{{}}}}})", id,
                     geometry, properties);
}
std::string geo_collection(const Names& features) {
  return fmt::format(R"({{"type": "FeatureCollection", "features": [{}]}})", fmt::join(features, ","));
}

/// "F" for a way on foot from A to B, "f" for one back, and "W" and "w" the same by wheelchair.
std::string ways_through(const World& world) {
  std::string ways;
  for (const char way : {'F', 'f', 'W', 'w'}) {
    const RouteOptions options = {.agent = way == 'W' || way == 'w' ? step_free : Agent{}, .why = false};
    if (world.route(way < 'a' ? "A" : "B", way < 'a' ? "B" : "A", options).status == Status::found)
      ways += way;
  }
  return ways;
}

Names exits_in(const World& world) {
  Names names;
  for (const Place& exit : world.places("exit")) names.push_back(exit.name);
  return names;
}

class ImdfParts {
 public:
  ImdfParts& level(const std::string& id, const std::string& outline,
                   const std::string& more = "'ordinal': 0") {
    parts_["level"].push_back(geo_feature(outline, more, level_ = id));
    return *this;
  }
  ImdfParts& unit(const std::string& name, const std::string& outline, const std::string& category = "room") {
    return add("unit", name, outline, "'category': '" + category + "'");
  }
  ImdfParts& opening(const std::string& name, double x,
                     const std::string& more = "'category': 'pedestrian'") {
    return add("opening", name, geo_way(x, 2.5, x, 3.5), more);
  }
  ImdfParts& relationship(const std::string& category, const std::string& from, const std::string& through,
                          const std::string& to) {
    return add("relationship", category, "null",
               fmt::format("'category': '{}', 'direction': 'directed', 'origin': {{'id': '{}'}}, "
                           "'intermediary': [{{'id': '{}'}}], 'destination': {{'id': '{}'}}",
                           category, from, through, to));
  }
  [[nodiscard]] World baked() const {
    std::vector<ZipEntry> files;
    files.reserve(parts_.size());
    for (const auto& [kind, features] : parts_)
      files.push_back({kind + ".geojson", geo_collection(features)});
    return World::bake(model_from("venue.zip", zip(files)));
  }

 private:
  ImdfParts& add(const std::string& kind, const std::string& name, const std::string& geometry,
                 const std::string& more) {
    parts_[kind].push_back(
        geo_feature(geometry, fmt::format("'name': '{}', 'level_id': '{}', {}", name, level_, more), name));
    return *this;
  }

  std::map<std::string, Names> parts_;
  std::string level_;
};

ImdfParts imdf_rooms(double between = 0) {
  return ImdfParts()
      .level("L", geo_area(0, 20))
      .unit("A", geo_area(0, 10))
      .unit("B", geo_area(10 + between, 20));
}

TEST(ImdfDoors, LetThroughWhomTheStandardSays) {
  const std::string turnstile = "'door': {'type': 'turnstile.fullheight'}";
  EXPECT_EQ(ways_through(imdf_rooms().opening("D", 10).baked()), "FfWw");
  EXPECT_EQ(ways_through(imdf_rooms().opening("D", 10, turnstile).baked()), "Ff");
  EXPECT_EQ(
      ways_through(imdf_rooms().opening("D", 10, turnstile + ", 'accessibility': ['wheelchair']").baked()),
      "FfWw");
  EXPECT_EQ(ways_through(imdf_rooms().opening("D", 10, "'access_control': ['outofservice']").baked()), "");
  EXPECT_EQ(
      ways_through(imdf_rooms().opening("D", 10, turnstile).relationship("traversal", "B", "D", "A").baked()),
      "f");
  ImdfParts gate = imdf_rooms().opening("D", 10).relationship("traversal", "A", "D", "B");
  EXPECT_EQ(ways_through(gate.baked()), "FW");
  EXPECT_EQ(gate.baked().route("A", "B", {.agent = {.radius = 0.55}}).status, Status::unreachable);
  EXPECT_EQ(ways_through(gate.relationship("traversal", "B", "D", "A").baked()), "FfWw");
}

TEST(ImdfDoors, StepsAndEscalatorsWithinALevelStopWheels) {
  for (const auto& [unit, kind, ways] :
       {std::array{"steps", "stairs", "Ff"}, {"escalator", "escalator", "F"}}) {
    ImdfParts venue = imdf_rooms(3).unit("U", geo_area(10, 13), unit).opening("Foot", 10).opening("Head", 13);
    EXPECT_EQ(ways_through(venue.baked()), "Ff") << unit;
    EXPECT_EQ(ways_through(venue.relationship(kind, "Foot", "U", "Head").baked()), ways) << unit;
  }
}

TEST(ImdfStairs, TakeAsManyAtOnceAsTheirWidthAllows) {
  const auto capacity = [](double width) {
    ImdfParts venue =
        ImdfParts().level("Low", geo_area(0, 10)).unit("A", geo_area(0, 10, 0, width), "stairs");
    venue.level("High", geo_area(0, 10), "'ordinal': 1").unit("B", geo_area(0, 10, 0, width), "stairs");
    return venue.baked().links().at(0).capacity;
  };
  // A ride of 4 m takes 6.7 s.
  EXPECT_EQ(capacity(1), 5);
  EXPECT_EQ(capacity(3), 18);
}

TEST(ImdfDoors, AFireDoorInsideIsNoExitAndALevelHasOuterWalls) {
  const std::string fire = "'category': 'emergencyexit'";
  EXPECT_EQ(
      exits_in(imdf_rooms().opening("Plain", 0).opening("Inner", 10, fire).opening("Fire", 20, fire).baked()),
      (Names{"Plain", "Fire"}));
  ImdfParts venue = ImdfParts().level("In", geo_area(0, 10)).unit("A", geo_area(0, 10), "walkway");
  venue.level("Out", geo_area(10, 20), "'ordinal': 0, 'outdoor': true")
      .unit("B", geo_area(10, 20), "walkway");
  EXPECT_EQ(ways_through(venue.baked()), "");
  EXPECT_EQ(exits_in(venue.opening("Main", 10).baked()), Names{"Main"});
  EXPECT_EQ(ways_through(venue.baked()), "FfWw");
}

World osm_rooms(Names features, const std::string& second = "'indoor': 'room'") {
  features.push_back(geo_feature(geo_area(0, 10), "'indoor': 'room', 'name': 'A'"));
  features.push_back(geo_feature(geo_area(10, 20), second + ", 'name': 'B'"));
  return World::bake(model_from("a.geojson", geo_collection(features)));
}

TEST(OsmDoors, LetThroughWhomTheWikiSays) {
  for (const auto& [tags, ways] : {std::pair{"'door': 'hinged'", "FfWw"},
                                   {"'door': 'revolving'", "Ff"},
                                   {"'entrance': 'yes', 'step_count': '2'", "Ff"},
                                   {"'door': 'yes', 'locked': 'yes'", ""},
                                   {"'entrance': 'exit'", "FW"},
                                   {"'entrance': 'entrance', 'barrier': 'turnstile'", "f"},
                                   {R"('other_tags': '\'door\'=>\'revolving\'')", "Ff"}})
    EXPECT_EQ(ways_through(osm_rooms({geo_feature(geo_node(10, 3), tags)}, "'highway': 'pedestrian'")), ways)
        << tags;
}

TEST(OsmDoors, AWallRoundTheRoomsLeavesThemTheirExits) {
  const auto entrance = [](double x, const std::string& kind, const std::string& name) {
    return geo_feature(geo_node(x, 3), fmt::format("'entrance': '{}', 'ref': '{}'", kind, name));
  };
  const World world =
      osm_rooms({entrance(0, "main", "1"), entrance(10, "main", "2"), entrance(20, "emergency", "3"),
                 geo_feature(geo_area(-1, 21, -1, 7), "'barrier': 'wall'")});
  EXPECT_EQ(ways_through(world), "FfWw");
  for (const Door& door : world.model().site.doors) EXPECT_EQ(door.exit, door.id[0] != '2') << door.id;
}

TEST(OsmLinks, ServeEachOfTheirLevels) {
  const auto joined_by = [](const std::string& link) {
    Names features = {link};
    for (const char* floor : {"'level': '0', 'name': 'A'", "'level': '1', 'name': 'B'", "'level': '2'"})
      features.push_back(geo_feature(geo_area(0, 10), std::string("'indoor': 'area', ") + floor));
    return World::bake(model_from("a.geojson", geo_collection(features)));
  };
  for (const std::string levels : {"'level': '0;1;2'", "'level': '0;1', 'repeat_on': '1;2'"})
    EXPECT_EQ(ways_through(joined_by(geo_feature(geo_way(2, 1, 7, 1), "'highway': 'steps', " + levels))),
              "Ff")
        << levels;
  const World narrow =
      joined_by(geo_feature(geo_node(2, 3), "'highway': 'elevator', 'level': '0-2', 'wheelchair': 'no'"));
  EXPECT_EQ(narrow.links().at(0).kind, LinkKind::lift);
  EXPECT_EQ(ways_through(narrow), "Ff");
}

TEST(OsmXml, GivesWaysMultipolygonsAndNodes) {
  const ModelFile file = read_model_file(sample("venue.osm"));
  EXPECT_NEAR(floor_area(file.model), (2 * 11.132 * 11.057) - 2.226 * 2.211, 0.1);
  EXPECT_EQ(ways_through(World::bake(file.model)), "FfWw");
  EXPECT_NE(file.warnings.at(0).find("nodes: 1."), std::string::npos);
  EXPECT_TRUE(is_refused("a.osm", text_of("venue.osm").substr(0, 400), "XML"));
  EXPECT_TRUE(is_refused("a.osm", replaced(text_of("venue.osm"), "0.0001", "0,0001"), "node 2"));
}

}  // namespace
}  // namespace voxway::test
