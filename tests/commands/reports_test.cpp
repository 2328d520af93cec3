// The audit and the evacuation as a consultant runs them: statuses, reports and BCF.
#include <gtest/gtest.h>

#include <set>
#include <string>

#include "agents/lodge.hpp"
#include "commands/program.hpp"
#include "io/zip/zip.hpp"
#include "voxway/world.hpp"

namespace voxway::test {
namespace {

class Reports : public testing::Test {
 protected:
  void bake(const Model& model) const {
    const std::vector<std::byte> bytes = World::bake(model).to_bytes();
    voxway.write("lodge.vxw", {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  }
  [[nodiscard]] std::string page() const { return contents_of(voxway.path("report.html")); }

  Program voxway;
};

TEST_F(Reports, WhatWasNotCheckedIsNoAllClear) {
  bake(Lodge().on_ground());
  EXPECT_EQ(voxway.run("audit lodge.vxw").status, 0);
  bake(Lodge().model());
  const Outcome outcome = voxway.run("audit lodge.vxw --json -o report.html");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(outcome.json()["findings"].empty());
  EXPECT_LT(page().find(outcome.json()["not_checked"].at(0)["why"].get<std::string>()), page().find("<img"));
}

TEST_F(Reports, StoreysWithoutALiftAreOneThingToDo) {
  Model model = Lodge{.storeys = 3}.on_ground();
  model.site.links = {{"Stairs", LinkKind::stairs, {{2, 0, 3}, {2, 3, 3}, {2, 6, 3}}}};
  bake(model);
  EXPECT_EQ(
      voxway.run("audit lodge.vxw --json --title 'A <b> lodge' -o report.html").json()["findings"].size(),
      2U);
  EXPECT_LT(page().find(R"(takes a wheelchair to "Level 1", "Level 2".)"), page().find("<img"));
  for (const char* words : {"A &lt;b&gt; lodge", "lodge.vxw", "Hall 0 – outside"})
    EXPECT_NE(page().find(words), std::string::npos) << words;
}

TEST_F(Reports, BcfTopicsHaveASnapshotAndTheSameGuidInEachLanguage) {
  bake(Lodge{.storeys = 2, .store_door = 0.7}.on_ground());
  const auto snapshots = [&](const std::string& language) {
    voxway.run("audit lodge.vxw -o topics.bcf --language " + language);
    std::set<std::string> names;
    for (const ZipEntry& entry : unzip(contents_of(voxway.path("topics.bcf")), [](std::string_view name) {
           return name.ends_with("/snapshot.png");
         })) {
      EXPECT_TRUE(entry.bytes.starts_with("\x89PNG"));
      names.insert(entry.name);
    }
    return names;
  };
  const std::set<std::string> english = snapshots("en");
  EXPECT_EQ(english.size(), 3U);
  EXPECT_EQ(snapshots("zh"), english);
}

TEST_F(Reports, AnEvacuationFailsForARoomThatIsCutOff) {
  Model model = Lodge{.storeys = 2}.on_ground();
  model.site.links = {Lodge::link(LinkKind::lift, "Lift")};
  bake(model);
  const std::string crowd = "crowd lodge.vxw --people 5 --json ";
  const Outcome outcome = voxway.run(crowd + "--to exit --delay 1,2 --avoid lift -o report.html");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.json()["cut_off"].at(2)["name"], "Store 1");
  EXPECT_EQ(outcome.json()["doors"].at(0)["people"], 5);
  for (const char* words : {"Store 1", "Way out", "certifies nothing"})
    EXPECT_NE(page().find(words), std::string::npos) << words;
  EXPECT_EQ(voxway.run(crowd + "--to exit --lifts").status, 0);
  EXPECT_EQ(voxway.run(crowd + "--to 'Store 1'").status, 0);
  EXPECT_TRUE(voxway.refuses(crowd + "--to exit --delay 30", "--delay"));
  EXPECT_TRUE(voxway.refuses(crowd + "--to 'Hall 0' -o report.html", "evacuation"));
}

}  // namespace
}  // namespace voxway::test
