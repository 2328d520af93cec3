// voxway search, as a user runs it.
#include "program.hpp"

namespace voxway::test {
namespace {

using nlohmann::json;

TEST(SearchCommand, DrawsASmallGridAndGivesJson) {
  const Program program;
  program.write("plan.txt", "S#G\n...\n");
  EXPECT_EQ(program.run("search plan.txt").out, "S#G\n***\n\nFound a path: cost 4, 5 cells.\n");
  const Outcome cut = program.run("search plan.txt --corners any --json -o path.png");
  EXPECT_EQ(cut.status, 0);
  EXPECT_EQ(cut.json()["cells"], json::parse("[[0,0],[1,1],[2,0]]"));
  EXPECT_TRUE(contents_of(program.path("path.png")).starts_with("\x89PNG"));
  EXPECT_EQ(program.run("search plan.txt --border wrap --spacing 3,1 --json").json()["cost"], 3);
  EXPECT_EQ(program.run("search plan.txt --heuristic none --explored --json").json()["explored"].size(), 4U);
}

TEST(SearchCommand, NoPathIsAResultAndBadInputIsNot) {
  const Program program;
  program.write("plan.txt", "S.#G\n\n..#.\n");
  const Outcome none = program.run("search plan.txt --json");
  EXPECT_EQ(none.status, 1);
  EXPECT_EQ(none.json(), json::parse(R"({"status": "unreachable", "cost": null, "cells": []})"));
  EXPECT_EQ(program.run("search plan.txt --closest --json").json()["cells"],
            json::parse("[[0,0,0],[1,0,0]]"));
  EXPECT_EQ(program.run("search plan.txt --from 2,0,1 --json").json()["status"], "start_blocked");
  EXPECT_TRUE(program.refuses("search plan.txt --to 4,0,0", "plan.txt: --to: 4,0,0 is outside"));
  EXPECT_TRUE(program.refuses("search plan.txt --neighbours 8", "use 6, 18 or 26"));
  EXPECT_TRUE(program.refuses("search plan.txt --spacing 1,0,1", "spacing"));
  program.write("bare.csv", "0,0\n");
  EXPECT_TRUE(program.refuses("search bare.csv", "--from is missing"));
}

TEST(SearchCommand, AnswersAScenarioAlikeOnAnyNumberOfThreads) {
  const Program program;
  program.write("a.map", "type octile\nheight 3\nwidth 4\nmap\n....\n.@@.\n...@\n");
  std::string rows = "version 1\n";
  for (int i = 0; i < 600; ++i) rows += "0 a.map 4 3 2 2 " + std::to_string(i % 4) + " 0 0\n";
  program.write("a.scen", rows);
  const Outcome outcome = program.run("search a.map --scenario a.scen --json --threads 1");
  std::istringstream lines(outcome.out);
  int count = 0;
  for (std::string line; std::getline(lines, line); ++count)
    EXPECT_EQ(json::parse(line)["cost"], 4 + count % 4);
  EXPECT_EQ(count, 600);
  EXPECT_EQ(program.run("search a.map --scenario a.scen --json --threads 2").out, outcome.out);
}

TEST(SearchCommand, SearchesAGraph) {
  const Program program;
  program.write("graph.json", R"({"nodes": [{"id": "a", "at": [0,0,0]}, {"id": "b", "at": [3,4,0]}],
                                  "edges": [{"from": "a", "to": "b", "one_way": true}]})");
  EXPECT_EQ(program.run("search graph.json --from a --to b --json").json(),
            json::parse(R"({"status": "found", "cost": 5, "nodes": ["a", "b"]})"));
  EXPECT_EQ(program.run("search graph.json --from b --to a").status, 1);
  EXPECT_TRUE(program.refuses("search graph.json --from a --to c", "\"c\" is unknown"));
  EXPECT_TRUE(program.refuses("search graph.json --from a --to b --corners any", "waypoint graph"));
}

}  // namespace
}  // namespace voxway::test
