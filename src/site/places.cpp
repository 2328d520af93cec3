#include "site/places.hpp"

#include <functional>
#include <map>
#include <set>
#include <span>

#include "base/names.hpp"
#include "site/floor_at.hpp"

namespace voxway::site {
namespace {

std::string label_of(const Place& place) {
  return '"' + place.name + '"' + (place.number.empty() ? "" : " (" + place.number + ")");
}

[[noreturn]] void refuse_ambiguous(std::span<const Place> places, const std::string& name) {
  std::vector<std::string> listed;
  for (const Place& place : places)
    listed.push_back(place.number.empty() ? "id \"" + place.id + '"' : label_of(place));
  throw Error(std::to_string(places.size()) + " places are named \"" + name + "\": " + short_list(listed) +
              ". Give a number, an id or a point, or \"" + name + "*\" for the nearest");
}

Place place_of(const Door& door) { return {door.name, door.at, {}, {}, door.id, door.floor}; }

std::vector<Place> exits_of(const Site& site) {
  std::vector<Place> exits;
  for (const Door& door : site.doors) {
    if (door.exit) exits.push_back(place_of(door));
  }
  for (const Point at : site.exits) exits.push_back({"exit", at});
  if (exits.empty())
    throw Error("the model has no exit. List doors or points as \"exits\" in a site file",
                Error::Code::not_found);
  return exits;
}

}  // namespace

void refuse_unknown(std::span<const Place> places, const std::string& name, std::vector<std::string> texts) {
  const std::string start = "no place is named \"" + name + "\"";
  if (places.empty())
    throw Error(start + ": the model has no places. Give a point, or name places in a site file",
                Error::Code::not_found);
  for (const Place& place : places.subspan(texts.size())) texts.push_back(place.name + ' ' + place.number);
  const Suggestions near = suggest(name, texts);
  std::vector<std::string> listed;
  listed.reserve(near.indices.size());
  for (const std::size_t i : near.indices) listed.push_back(label_of(places[i]));
  throw Error(start + (near.close ? ". Close matches: " : ". There are: ") + short_list(listed),
              Error::Code::not_found);
}

Model with_ids_and_floors(Model model) {
  Site& site = model.site;
  std::map<std::string, int> uses;
  for (const Place& place : site.places) {
    ++uses[place.name];
    if (place.number != place.name) ++uses[place.number];
  }
  std::set<std::string> ids;
  const auto complete = [&](auto& one, const std::string& wanted, const char* kind, std::size_t index) {
    if (one.id.empty()) one.id = wanted;
    const std::string stem = one.id.empty() ? kind : one.id;
    for (std::size_t serial = index + 1; one.id.empty() || !ids.insert(one.id).second; ++serial) {
      one.id = stem + '-' + std::to_string(serial);
      if (uses.count(one.id) > 0) one.id.clear();
    }
    if (one.floor.empty() && !site.floors.empty())
      one.floor = site.floors[floor_at(site.floors, upright(one.at, model.up).y)].name;
  };
  const auto is_own = [&](const std::string& name) { return !name.empty() && uses[name] == 1; };
  for (Place& place : site.places)
    complete(place,
             is_own(place.number) ? place.number
             : is_own(place.name) ? place.name
                                  : "",
             "place", &place - site.places.data());
  for (Door& door : site.doors) complete(door, "", "door", &door - site.doors.data());
  return model;
}

std::vector<Place> find_places(const Site& site, const std::string& name) {
  std::vector<Place> found;
  const auto collect = [&](const std::function<bool(const Place&)>& is_match) {
    if (!found.empty() || name.empty()) return;
    std::copy_if(site.places.begin(), site.places.end(), std::back_inserter(found), is_match);
  };
  const auto collect_doors = [&](const std::function<bool(const Door&)>& is_match) {
    if (!found.empty() || name.empty()) return;
    for (const Door& door : site.doors) {
      if (is_match(door)) found.push_back(place_of(door));
    }
  };
  const std::string typed = folded(name);
  collect([&](const Place& place) { return place.id == name; });
  collect([&](const Place& place) { return place.number == name; });
  collect([&](const Place& place) { return place.name == name; });
  collect([&](const Place& place) { return folded(place.name) == typed || folded(place.number) == typed; });
  if (found.empty() && typed == "exit") return exits_of(site);
  collect_doors([&](const Door& door) { return door.id == name; });
  collect_doors([&](const Door& door) { return folded(door.name) == typed; });
  if (found.size() > 1) refuse_ambiguous(found, name);
  if (const Pattern pattern(name); pattern.has_wildcards())
    collect([&](const Place& place) { return pattern.matches(place.name) || pattern.matches(place.number); });
  return found;
}

}  // namespace voxway::site
