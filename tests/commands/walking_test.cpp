// The commands route, field, info, bake and sample, from outside.
#include <stb/stb_image.h>

#include <cmath>
#include <cstring>
#include <sstream>

#include "program.hpp"
#include "support/frameworks.hpp"

namespace voxway::test {
namespace {

using nlohmann::json;

// An 8 x 4 m floor about the origin. A wall at x = 0 has a 0.9 m door in its middle.
constexpr const char* doorway =
    "o floor\nv -4 0 -2\nv 4 0 -2\nv 4 0 2\nv -4 0 2\nf 1 2 3 4\n"
    "o wall\nv 0 0 -2\nv 0 3 -2\nv 0 3 -.45\nv 0 0 -.45\nf 5 6 7 8\n"
    "v 0 0 2\nv 0 3 2\nv 0 3 .45\nv 0 0 .45\nf 9 10 11 12\n";

class Walking : public testing::Test {
 protected:
  Walking() {
    voxway.write("door.obj", doorway);
    voxway.write("site.json", R"({"model": "door.obj", "places": {"West": [-3, 0, 0], "1,02": [-1, 0, 1],
                                  "R&D <b>\u001b": [3, 0, 1.5]}})");
  }

  bool has(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

  std::vector<json> lines(const std::string& text) {
    std::istringstream stream(text);
    std::vector<json> all;
    for (std::string line; std::getline(stream, line);) all.push_back(json::parse(line));
    return all;
  }

  int pixels_of(const std::string& name, std::array<unsigned char, 3> colour) {
    int width = 0, height = 0, channels = 0, count = 0;
    unsigned char* pixels = stbi_load(voxway.path(name).c_str(), &width, &height, &channels, 3);
    for (int i = 0; i < width * height; ++i) count += std::memcmp(pixels + 3 * i, colour.data(), 3) == 0;
    stbi_image_free(pixels);
    return count;
  }

  Program voxway;
};

TEST_F(Walking, ARouteIsJsonForAScriptAndWordsForAPerson) {
  const Outcome data = voxway.run("route door.obj --from -3,0,0 --to 3,0 --json --timings -o route.JSON");
  ASSERT_EQ(data.status, 0) << data.err;
  const json route = data.json();
  EXPECT_EQ(route["status"], "found");
  EXPECT_NEAR(route["length"], 6, 0.001);
  EXPECT_NEAR(route["narrowest"], 0.9, 0.01);
  EXPECT_EQ(route["headroom"], nullptr);
  EXPECT_EQ(route["links"], json::array());
  EXPECT_EQ(route["directions"].back()["kind"], "arrive");
  EXPECT_EQ(contents_of(voxway.path("route.JSON")), data.out);
  for (const char* clock : {"read_ms", "bake_ms", "work_us"}) EXPECT_GT(json::parse(data.err)[clock], 0);

  const Outcome words = voxway.run("route door.obj --from -3,0,0 --to 3,0,0");
  EXPECT_TRUE(words.out.starts_with("Route of 6.0 m, about 5 s, narrowest 0.90 m.\n")) << words.out;
  EXPECT_EQ(words.err, "");
}

TEST_F(Walking, NoRouteIsStatusOneWithItsReasonMarked) {
  const Outcome outcome =
      voxway.run("route door.obj --from -3,0,0 --to 3,0,0 --radius 0.5 --json -o why.png");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.json()["points"], json::array());
  EXPECT_EQ(outcome.json()["why"]["kind"], "too_narrow");
  EXPECT_GT(pixels_of("why.png", {234, 120, 12}), 100);
  const Outcome closest = voxway.run("route door.obj --from -3,0,0 --to 3,0,0 --radius 0.5 --closest");
  EXPECT_EQ(closest.status, 1);
  EXPECT_TRUE(closest.out.starts_with("Partial route"));
}

TEST_F(Walking, SlopesArePricedWhereverCostsAre) {
  voxway.write("ramp.obj", "v 0 0 0\nv 8 4 0\nv 8 4 4\nv 0 0 4\nf 1 2 3 4\n");
  const std::string trip = " ramp.obj --from 1,0.5,2 --to 7,3.5,2 --slope-cost 4 --json";
  const double cost = 3 * std::hypot(6, 3);
  EXPECT_NEAR(voxway.run("route" + trip).json()["cost"], cost, 0.01 * cost);
  EXPECT_NEAR(voxway.run("matrix" + trip).json()["cost"][0][0], cost, 0.05 * cost);
  EXPECT_GT(voxway.run("field ramp.obj --to 7,3.5,2 --slope-cost 4 --json").json()["farthest"]["cost"], cost);
}

TEST_F(Walking, ASlopeCostOutOfRangeIsRefused) {
  for (const std::string command : {"route --from West", "matrix --from West", "field", "crowd --people 1"})
    EXPECT_TRUE(voxway.refuses(command + " site.json --to 3,0,0 --slope-cost -1", "from 0 to 1000"))
        << command;
}

TEST_F(Walking, APictureShowsTheFloorOfTheRoutesAgent) {
  voxway.write("shelf.obj",
               doorway + std::string("v 1 1.2 1\nv 2 1.2 1\nv 2 1.2 2\nv 1 1.2 2\nf 13 14 15 16\n"));
  const std::string trip = "route shelf.obj --from -3,0,0 --to 3,0,0 --json ";
  EXPECT_EQ(voxway.run(trip + "--height 1 -o low.svg").out, voxway.run(trip + "-o tall.svg").out);
  EXPECT_NE(contents_of(voxway.path("low.svg")), contents_of(voxway.path("tall.svg")));
}

TEST_F(Walking, EveryFormatIsWrittenAndNamesStayText) {
  const Outcome outcome =
      voxway.run("route site.json --from West --to 3,0,-1.5 -o a.png -o a.svg -o a.geojson -o a.glb");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_GT(pixels_of("a.png", {37, 99, 235}), 1000);
  EXPECT_GT(pixels_of("a.png", {22, 163, 74}), 100);
  EXPECT_GT(pixels_of("a.png", {220, 38, 38}), 100);
  const std::string svg = contents_of(voxway.path("a.svg"));
  EXPECT_TRUE(has(svg, "<svg "));
  EXPECT_FALSE(has(svg, "<b>") || has(svg, "<image"));
  const json end =
      json::parse(contents_of(voxway.path("a.geojson")))["features"][0]["geometry"]["coordinates"].back();
  EXPECT_NEAR(end[1], 1.5, 1e-3);
  const json tube = voxway.run("info a.glb --json").json();
  EXPECT_NEAR(tube["min"][0], -3.16, 0.02);
  EXPECT_NEAR(tube["min"][2], -1.66, 0.02);
  EXPECT_FALSE(has(voxway.run("info site.json").out, "\033"));
}

TEST_F(Walking, NamesAreLetteredAsTheyAreInAnyScript) {
  const auto drawn = [&](const std::string& name, const std::string& file) {
    voxway.write("named.json", json{{"model", "door.obj"}, {"places", {{name, {2, 0, 1}}}}}.dump());
    const Outcome outcome = voxway.run("route named.json --from -3,0,0 --to 3,0,0 -o " + file);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    return contents_of(voxway.path(file));
  };
  // Each glyph is one <use>. A letter that no font has would be a box with four digits in it.
  const auto glyphs = [&](const std::string& name) {
    const std::string svg = drawn(name, "named.svg");
    int count = 0;
    for (std::size_t at = svg.find("<use "); at != std::string::npos; at = svg.find("<use ", at + 1)) ++count;
    return count;
  };
  const int others = glyphs("A") - 1;
  EXPECT_EQ(glyphs("机房") - others, 2);
  EXPECT_EQ(glyphs("<b>&lt;") - others, 7);
  EXPECT_NE(drawn("Küche", "named.png"), drawn("Kuche", "named.png"));
  EXPECT_EQ(drawn("A\nB", "named.png"), drawn("A B", "named.png"));
}

TEST_F(Walking, TheNearestGoalWinsAndARoomNumberIsNoPoint) {
  const json route = voxway.run("route site.json --from West --to 3,0,0 --to 1,02 --json").json();
  EXPECT_EQ(route["goal"], 1);
  EXPECT_NEAR(route["length"], std::sqrt(5), 0.001);
}

TEST_F(Walking, ABatchKeepsItsOrderOnAnyNumberOfThreads) {
  std::string table = "from_x,from_y,from_z,to_x,to_y,to_z,radius,height\n";
  constexpr int rows = 300;
  for (int i = 0; i < rows; ++i)
    table += "-3,0,0," + std::to_string(1 + i / 200.0) + ",0,0," + (i % 2 ? "0.5," : "0.3,") +
             (i % 3 ? "1\n" : "2\n");
  voxway.write("trips.csv", table);
  const Outcome one = voxway.run("route door.obj --queries trips.csv --json --threads 1");
  ASSERT_EQ(one.status, 0) << one.err;
  EXPECT_EQ(voxway.run("route door.obj --queries trips.csv --json --threads 2").out, one.out);
  const std::vector<json> routes = lines(one.out);
  ASSERT_EQ(routes.size(), rows);
  for (int i = 0; i < rows; i += 2) {
    EXPECT_NEAR(routes[i]["length"], 4 + i / 200.0, 0.001);
    EXPECT_FALSE(routes[i].contains("directions"));
    EXPECT_EQ(routes[i + 1]["why"]["kind"], "too_narrow");
  }
  EXPECT_TRUE(lines(voxway.run("route door.obj --queries trips.csv --json --directions").out)[0].contains(
      "directions"));
}

TEST_F(Walking, ABatchOnOneFloorNeedsNoHeights) {
  voxway.write("trips.csv", "from_x,from_z,to_x,to_z\n-3,1,-3,-1\n");
  EXPECT_NEAR(voxway.run("route door.obj --queries trips.csv --json").json()["points"][1][2], -1, 0.001);
}

TEST_F(Walking, AVenueSpeaksLongitudeAndLatitude) {
  voxway.write("hall.geojson", R"({"type": "FeatureCollection", "features": [{"type": "Feature",
    "properties": {"indoor": "corridor", "level": "2"}, "geometry": {"type": "Polygon",
    "coordinates": [[[10, 50], [10.0002, 50], [10.0002, 50.0001], [10, 50.0001], [10, 50]]]}}]})");
  const json route =
      voxway.run("route hall.geojson --from 10.00005,50.00005,2 --to 10.00015,50.00005 --json").json();
  EXPECT_NEAR(route["length"], 7.17, 0.01);
  EXPECT_NEAR(route["points"].back()[0], 10.00015, 1e-7);
  EXPECT_NEAR(route["points"].back()[2], 2, 1e-3);
}

TEST_F(Walking, AFieldReportsTheFarthestPointAndWhatIsCutOff) {
  const Outcome outcome = voxway.run("field site.json --to West --radius 0.5 --json -o f.png -o f.npy");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const json field = outcome.json();
  EXPECT_NEAR(field["farthest"]["cost"], std::hypot(2.5, 1.5), 0.2);
  ASSERT_EQ(field["cut_off"].size(), 1);
  EXPECT_NEAR(field["cut_off"][0]["area"], 9.3, 1);
  ASSERT_EQ(field["cut_off_places"].size(), 1);
  EXPECT_EQ(field["cut_off_places"][0]["why"]["kind"], "too_narrow");
  EXPECT_GT(pixels_of("f.png", {240, 170, 165}), 10'000);

  const std::string array = contents_of(voxway.path("f.npy"));
  std::size_t rows = 0, columns = 0;
  ASSERT_EQ(std::sscanf(array.c_str() + array.find("'shape': ("), "'shape': (%zu, %zu)", &rows, &columns), 2);
  const auto cost_at = [&](double x, double z) {
    const auto cell = [&](double at, int axis) {
      return std::lround((at - field["origin"][axis].get<double>()) / 0.1);
    };
    float cost = 0;
    std::memcpy(&cost, array.data() + array.size() - 4 * (rows * columns - cell(z, 2) * columns - cell(x, 0)),
                4);
    return cost;
  };
  EXPECT_NEAR(cost_at(-1, 0), 2, 0.1);
  EXPECT_TRUE(std::isinf(cost_at(2, 0)));
  EXPECT_TRUE(std::isnan(cost_at(0, 1)));
}

TEST_F(Walking, ABakedSiteKeepsItsPlacesAndRoutes) {
  ASSERT_EQ(voxway.run("bake site.json -o site.vxw").status, 0);
  const std::string ends = " --from West --to 3,0,1.5 --json";
  EXPECT_EQ(voxway.run("route site.vxw" + ends).out, voxway.run("route site.json" + ends).out);
  const json info = voxway.run("info site.vxw --json").json();
  EXPECT_NEAR(info["floor_area"], 32, 0.5);
  EXPECT_EQ(info["places"].size(), 3);
  EXPECT_TRUE(voxway.refuses("info site.vxw --unit mm", "bake the model again"));
  ASSERT_EQ(voxway.run("bake site.vxw --compact -o small.vxw").status, 0);
  EXPECT_EQ(voxway.run("info small.vxw").status, 0);
  EXPECT_TRUE(voxway.refuses("info small.vxw --step-free", "is compact"));
  EXPECT_TRUE(voxway.refuses("info small.vxw --cell 0.1", "is compact"));
  ASSERT_EQ(voxway.run("bake site.vxw --compact --step-free -o level.vxw").status, 0);
  EXPECT_EQ(voxway.run("info level.vxw --step-free").status, 0);
  EXPECT_TRUE(voxway.refuses("info level.vxw", "is compact"));
}

TEST_F(Walking, TheSampleOfficeHasStairsAndALift) {
  ASSERT_EQ(voxway.run("sample -o office.vxw").status, 0);
  const json route =
      voxway.run("route office.vxw --from Reception --to 'Server room' --step-free --json").json();
  EXPECT_EQ(route["links"][0]["name"], "Lift A");
  EXPECT_LT(route["directions"].size(), 12);
  EXPECT_TRUE(voxway.refuses("route office.vxw --from 1,1 --to Reception", "one floor"));
}

TEST_F(Walking, BadArgumentsAreNamed) {
  const std::string route = "route door.obj --from -3,0,0 --to 3,0,0 ";
  EXPECT_TRUE(voxway.refuses(route + "--radius -1", "radius"));
  EXPECT_TRUE(voxway.refuses(route + "--height inf", "--height"));
  EXPECT_TRUE(voxway.refuses(route + "--unit yd", "mm, cm, m, in, ft"));
  EXPECT_TRUE(voxway.refuses(route + "--threads -1", "threads"));
  EXPECT_TRUE(voxway.refuses(route + "--to 1,nan,2", "--to"));
  EXPECT_TRUE(voxway.refuses(route + "--to Kitchen", "no named places"));
  EXPECT_TRUE(voxway.refuses(route + "-o route.bmp", ".geojson"));
  EXPECT_TRUE(voxway.refuses(route + "-o absent/route.png", "absent/route.png"));
  EXPECT_TRUE(voxway.refuses("route door.obj --to 3,0,0", "--from"));
  EXPECT_TRUE(voxway.refuses("bake door.obj -o door.obj", ".vxw"));
  EXPECT_TRUE(voxway.refuses("bake door.obj --radius 0.4 -o door.vxw", "--radius"));
  EXPECT_TRUE(voxway.refuses("sample -o office.glb -o office.ifc", ".vxw .glb .obj"));
  EXPECT_FALSE(std::filesystem::exists(voxway.path("office.glb")));
  EXPECT_TRUE(voxway.refuses("", "name a command"));
  voxway.write("trips.csv", "from,to\nWest,West\nWest,Wets\nWest,Nowhere\n");
  const Outcome batch = voxway.run("route site.json --queries trips.csv --json");
  EXPECT_EQ(batch.status, 2);
  EXPECT_TRUE(batch.out.starts_with(R"({"status":"found")"));
  EXPECT_EQ(std::ranges::count(batch.out, '\n'), 3);
  EXPECT_NE(batch.err.find("trips.csv: row 3"), std::string::npos);
}

}  // namespace
}  // namespace voxway::test
