// Names as people type them, and what they say of a place.
#include "voxway/names.hpp"

#include "base/names.hpp"
#include "site/place_kinds.hpp"
#include "support/frameworks.hpp"

namespace voxway {
namespace {

using Names = std::vector<std::string>;

Names found_for(const std::string& typed) {
  const Names names = {"Büro Obermüller", "Büro Müller", "Café Crème", "Seminar room A102", "Room 1020",
                       "Room 103",        "Showcase",    "男洗手间",   "Библиотека",        "WC"};
  const Suggestions near = suggest(typed, names);
  Names found;
  for (const std::size_t i : near.indices) found.push_back(names[i]);
  return near.close ? found : Names{};
}

TEST(Names, CaseAccentsAndTheOrderOfWordsDoNotCount) {
  EXPECT_EQ(found_for("CREME cafe"), Names{"Café Crème"});
  EXPECT_EQ(found_for("библ"), Names{"Библиотека"});
  EXPECT_EQ(found_for("洗手间"), Names{"男洗手间"});
}

TEST(Names, AWholeWordComesBeforeAPartOfOne) {
  EXPECT_EQ(found_for("muller"), (Names{"Büro Müller", "Büro Obermüller"}));
  EXPECT_EQ(found_for("102"), (Names{"Seminar room A102", "Room 1020"}));
  EXPECT_EQ(found_for("wc"), Names{"WC"});
}

TEST(Names, SlipsAreForgivenOnlyIfNothingMatchesWithout) {
  for (const char* typed : {"semniar", "seminr", "semminar", "siminar"})
    EXPECT_EQ(found_for(typed), Names{"Seminar room A102"}) << typed;
  EXPECT_EQ(found_for("103"), Names{"Room 103"});
  EXPECT_EQ(found_for("kitchen"), Names{});
}

PROPERTY(Names, AnyBytesMatchThemselves) {
  std::string name(test::any_in(0, 100), ' ');
  for (char& byte : name) byte = char(test::any_in(1, 256));
  ASSERT_TRUE(match_names(name, {&name, 1})[0] == 0);
}

TEST(Names, TellAPlacesKind) {
  for (const auto& [name, kind] :
       std::vector<std::pair<std::string, std::string>>{{"WC Damen", "toilet"},
                                                        {"restroom.female", "toilet"},
                                                        {"女卫生间", "toilet"},
                                                        {"Stair lobby", "corridor"},
                                                        {"Nottreppe", "stairs"},
                                                        {"Buero 12", "office"},
                                                        {"ELEC RM", "service"},
                                                        {"Electrical lab", "lab"},
                                                        {"Electronics", "room"},
                                                        {"Upstairs lounge", "room"}})
    EXPECT_EQ(site::kind_of({name, {}}), kind) << name;
#ifdef VOXWAY_UTF8PROC
  EXPECT_EQ(site::kind_of({"Büro 12", {}}), "office");
#endif
}

TEST(Names, PlacesAreSuggestedByTheirKind) {
  const Site site = {.places = {{"Library", {}}, {"WC Herren", {}}}};
  for (const char* typed : {"toilet", "洗手间", "restrom"}) {
    try {
      suggest_places(site, typed);
      ADD_FAILURE() << typed;
    } catch (const Error& error) {
      EXPECT_TRUE(std::string(error.what()).ends_with("Close matches: \"WC Herren\"")) << error.what();
    }
  }
  EXPECT_NO_THROW(suggest_places(site, "kitchen"));
}

}  // namespace
}  // namespace voxway
