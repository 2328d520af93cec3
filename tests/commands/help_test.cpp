// What --help says: its examples run, and the manual has the same flags.
#include <regex>
#include <set>
#include <sstream>

#include "program.hpp"
#include "support/frameworks.hpp"

namespace voxway::test {
namespace {

/// The lines of `text` from the one after `heading` to the next empty one.
std::vector<std::string> section(const std::string& text, const std::string& heading) {
  std::istringstream stream(text);
  std::string line;
  while (std::getline(stream, line) && !line.starts_with(heading)) continue;
  std::vector<std::string> lines;
  while (std::getline(stream, line) && !line.empty()) lines.push_back(line);
  return lines;
}

std::set<std::string> flags_in(const std::string& text) {
  static const std::regex flag("--[a-z][-a-z]*");
  return {std::sregex_token_iterator(text.begin(), text.end(), flag), {}};
}

class Help : public testing::Test {
 protected:
  Help() {
    for (const std::string& line : section(voxway.run("--help").out, "Subcommands:")) {
      const std::string name = line.substr(2, line.find(' ', 2) - 2);
      pages.emplace_back(name, voxway.run(name + " --help").out);
    }
  }

  void write_what_the_examples_read() {
    ASSERT_EQ(voxway.run("sample -o office.vxw -o office.glb").status, 0);
    ASSERT_EQ(voxway.run("life --random 32 --density 0.01 --steps 0 -o cave.npy").status, 0);
    voxway.write("trips.csv", "from,to\nReception,Server room\n");
    voxway.write("maze.txt", "S#G\n...\n");
    voxway.write("path.json", "[[0, 0, 0], [1, 1, 1]]");
    voxway.write("arena.map", "type octile\nheight 1\nwidth 2\nmap\n..\n");
    voxway.write("arena.map.scen", "version 1\n0 arena.map 2 1 0 0 1 0 1\n");
    voxway.write("waypoints.json",
                 R"({"nodes": [{"id": "gate", "at": [0,0,0]}, {"id": "tower", "at": [3,4,0]}],
                                       "edges": [{"from": "gate", "to": "tower"}]})");
  }

  Program voxway;
  std::vector<std::pair<std::string, std::string>> pages;  ///< Each command's name and --help.
};

TEST_F(Help, EveryCommandHasExamplesThatRun) {
  ASSERT_GE(pages.size(), 16U);
  write_what_the_examples_read();
  for (const auto& [name, help] : pages) {
    const std::vector<std::string> examples = section(help, "Example");
    EXPECT_FALSE(examples.empty()) << name;
    for (const std::string& example : examples) {
      ASSERT_TRUE(example.starts_with("  voxway " + name)) << example;
      if (name == "view" || name == "publish") continue;  // They need the web build, so js/test runs them.
      const Outcome outcome = voxway.run(example.substr(example.find(name)));
      EXPECT_EQ(outcome.status, 0) << example << '\n' << outcome.out << outcome.err;
    }
  }
}

TEST_F(Help, TheManualHasEveryFlagAndNoOther) {
  std::string help = voxway.run("--help").out;
  for (const auto& page : pages) help += page.second;
  std::string manual;
  for (const char* page : {"commands", "formats", "grids", "voxels"})
    manual += contents_of(VOXWAY_ROOT "/docs/" + std::string(page) + ".md");
  const std::set<std::string> real = flags_in(help), written = flags_in(manual);
  for (const std::string& flag : real) EXPECT_TRUE(written.contains(flag)) << flag << " is not in the manual";
  for (const std::string& flag : written) EXPECT_TRUE(real.contains(flag)) << flag << " is no flag";
}

}  // namespace
}  // namespace voxway::test
