// Grids, scenarios and waypoint graphs.
#include "io/grid/grid_file.hpp"
#include "reading.hpp"
#include "support/errors.hpp"

namespace voxway::test {
namespace {

using namespace std::string_literals;
using testing::IsSubstring;

std::string refusal(const std::string& name, std::string_view bytes, bool weights = false) {
  return message_of([&] { parse_grid(bytes, name, {weights}); });
}

std::string npy(const std::string& type, const std::string& shape, const std::string& data,
                bool fortran = false) {
  const std::string header = "{'descr': '" + type + "', 'fortran_order': " + (fortran ? "True" : "False") +
                             ", 'shape': " + shape + ", }\n";
  return "\x93NUMPY\1\0"s + char(header.size()) + '\0' + header + data;
}

TEST(GridFile, OnePlanInEverySpelling) {
  const TempFolder folder;
  const std::vector<std::pair<std::string, std::string>> files = {
      {"a.txt", "S#G\n...\n"},
      {"b.TXT", "\xEF\xBB\xBF\r\ns#g  \r\n...\r\n\r\n"},
      {"c.txt", "S#G\r..."},
      {"d.json", "[[2, 1, 3], [0, 0.0, false]]"},
      {"e.csv", "Ground floor\n\"2\";1,0;3\r\n\r\n0;0;0\r\n;;\r\n"},
      {"f.csv", "Floor,2\n2, 1, 3\n0,0,0"},
      {"g.tsv", "2\t1\t3\n0\t0\t0\n"}};
  for (const auto& [name, bytes] : files) {
    const GridFile grid = read_grid(folder.write(name, bytes));
    EXPECT_EQ(to_text(grid.solid), ".#.\n...\n") << name;
    EXPECT_TRUE(grid.is_2d && grid.start == Cell{} && grid.goal == Cell{2}) << name;
  }
}

TEST(GridFile, SlicesStackAlongZ) {
  for (const GridFile& grid :
       {parse_grid("#.\n..\n\n\n..\n.G\n", "a.txt"), parse_grid("[[[1,0],[0,0]],[[0,0],[0,3]]]", "a.json")}) {
    EXPECT_EQ(to_text(grid.solid), "#.\n..\n\n..\n..\n");
    EXPECT_EQ(grid.goal, (Cell{1, 1, 1}));
    EXPECT_FALSE(grid.is_2d);
  }
  EXPECT_EQ(to_text(parse_grid("voxel 2 1 2\r\n1\t0 1\r\n", "a.3dmap").solid), "..\n\n.#\n");
  EXPECT_EQ(to_text(parse_grid("type octile\nheight 1\nwidth 7\nmap\n.GS@OTW\n", "a.map").solid),
            "...####\n");
}

TEST(GridFile, Weights) {
  const GridFile grid = parse_grid("0,5;0\n2;3\n", "a.csv", {.weights = true});
  EXPECT_EQ(std::vector(grid.weights.values().begin(), grid.weights.values().end()),
            (std::vector{0.5, 0.0, 2.0, 3.0}));
  EXPECT_EQ(to_text(grid.solid), ".#\n..\n");
  EXPECT_FALSE(grid.start);
}

TEST(GridFile, NumPyTypesAndOrders) {
  EXPECT_EQ(to_text(parse_grid(npy("|b1", "(2, 3)", "\0\1\0\0\0\1"s), "a.npy").solid), ".#.\n..#\n");
  EXPECT_EQ(to_text(parse_grid(npy("|u1", "(2, 1, 3)", "\0\1\0\0\1\0"s, true), "a.npy").solid),
            "..#\n\n#..\n");
  EXPECT_EQ(parse_grid(npy(">i2", "(1, 1)", "\1\2"), "a.npy", {true}).weights[Cell{}], 258);
  EXPECT_EQ(parse_grid(npy("<f2", "(1L, 1L)", "\0\x3E"s), "a.npy", {true}).weights[Cell{}], 1.5);
  EXPECT_TRUE(parse_grid(npy("|u1", "(1, 2)", "\7\7"), "a.npy").materials.empty());
  EXPECT_EQ(parse_grid(npy("|u1", "(1, 2)", "\7\3"), "a.npy").materials[Cell{1}], 3);
}

TEST(GridFile, FaultsAreNamedWithTheirPlace) {
  EXPECT_PRED_FORMAT2(IsSubstring, "a.json: row 2 has 1 cells", refusal("a.json", "[[0,0],[0]]"));
  EXPECT_PRED_FORMAT2(IsSubstring, "slice 2 has 1 rows", refusal("a.json", "[[[0],[0]],[[0]]]"));
  EXPECT_PRED_FORMAT2(IsSubstring, "no cells", refusal("a.json", "[]"));
  EXPECT_PRED_FORMAT2(IsSubstring, "row 2, column 1 marks a second start", refusal("a.txt", "S.\nSG"));
  EXPECT_PRED_FORMAT2(IsSubstring, "row 1, column 2", refusal("a.txt", ".x\n.."));
  EXPECT_PRED_FORMAT2(IsSubstring, "row 1, column 2", refusal("a.csv", "0,O,0\n0,0,0"));
  EXPECT_PRED_FORMAT2(IsSubstring, "--weights", refusal("a.csv", "0,7"));
  EXPECT_PRED_FORMAT2(IsSubstring, "row 2, column 2: the weight -1", refusal("a.csv", "1,1\n1,-1", true));
  EXPECT_PRED_FORMAT2(IsSubstring, "row 1, column 2", refusal("a.csv", "1,nan\n1,1", true));
  EXPECT_PRED_FORMAT2(IsSubstring, "not finite", refusal("a.npy", npy("<f2", "(1, 1)", "\0\x7C"s), true));
  EXPECT_PRED_FORMAT2(IsSubstring, "ends after 1", refusal("a.npy", npy("|u1", "(900, 900)", "x")));
  EXPECT_PRED_FORMAT2(IsSubstring, "1 axes", refusal("a.npy", npy("|u1", "(1,)", "x")));
  EXPECT_PRED_FORMAT2(IsSubstring, "not plain numbers", refusal("a.npy", npy("|O", "(1, 1)", "x")));
  EXPECT_PRED_FORMAT2(IsSubstring, "limit", refusal("a.3dmap", "voxel 100000 100000 100000"));
  EXPECT_PRED_FORMAT2(IsSubstring, "row 2: the cell 2,0,0 is outside",
                      refusal("a.3dmap", "voxel 2 2 2\n2 0 0"));
  EXPECT_PRED_FORMAT2(IsSubstring, "promises 2 rows", refusal("a.map", "height 2\nwidth 1\nmap\n."));
  EXPECT_PRED_FORMAT2(IsSubstring, "no weights", refusal("a.txt", "..", true));
}

TEST(Scenario, ReadsBothKindsAndChecksTheirGrid) {
  const std::string flat = "version 1\r\n0\tmy map.map\t5\t4\t1\t2\t3\t0\t2.83\r\n\r\n";
  const Scenario scenario = parse_scenario(flat, {5, 4});
  EXPECT_TRUE(scenario.queries.at(0).from == (Cell{1, 2}) && scenario.queries[0].to == (Cell{3, 0}));
  EXPECT_EQ(scenario.costs, std::vector{2.83});
  EXPECT_PRED_FORMAT2(IsSubstring, "row 2 is for a map of 5 x 4",
                      message_of([&] { parse_scenario(flat, {6, 4}); }));
  const std::string deep = "version 1\n2 caves.3dmap\n0 0 0 1 1 2 2.7 1.0\n";
  EXPECT_EQ(parse_scenario(deep, {3, 3, 3}).queries.at(0).to, (Cell{1, 1, 2}));
  EXPECT_PRED_FORMAT2(IsSubstring, "row 3: the cell 1,1,2",
                      message_of([&] { parse_scenario(deep, {2, 2, 2}); }));
  EXPECT_PRED_FORMAT2(IsSubstring, "row 2 has 3 values",
                      message_of([] { parse_scenario("version 1\n0 0 0\n", {2, 2, 2}); }));
}

TEST(GraphFile, ReadsEdgesAndNamesFaults) {
  const auto with_edge = [](const std::string& edge) {
    return parse_graph(R"({"nodes": [{"id": "a", "at": [0, 0, 0]}, {"id": 7, "at": [3, 4]}], "edges": [)" +
                       edge + "]}");
  };
  const GraphFile file = with_edge(R"({"from": 7, "to": "a", "cost": 2, "one_way": true})");
  EXPECT_EQ(file.ids, (std::vector{"a"s, "7"s}));
  const Graph::Edge edge = file.graph.edges.at(0);
  EXPECT_TRUE(edge.from == 1 && edge.to == 0 && edge.cost == 2 && edge.one_way);
  for (const auto& [text, words] :
       {std::pair{R"({"from": "a", "to": "b"})", "edge 1: the node \"b\" is unknown"},
        {R"({"from": "a", "to": 7, "cost": -1})", "negative"},
        {R"({"from": "a", "to": 7, "oneway": true})", "\"oneway\" is unknown"}}) {
    const std::string faulty = text;
    EXPECT_PRED_FORMAT2(IsSubstring, words, message_of([&] { with_edge(faulty); }));
  }
}

}  // namespace
}  // namespace voxway::test
