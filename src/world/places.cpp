#include "world/places.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace voxway {
namespace {

constexpr std::size_t most_listed = 8;

std::string folded(std::string text) {
  for (char& letter : text) letter = letter >= 'A' && letter <= 'Z' ? char(letter - 'A' + 'a') : letter;
  return text;
}

/// Levenshtein's distance, or 0 if the name holds what was typed.
std::size_t unlikeness(const std::string& typed, const std::string& name) {
  constexpr std::size_t longest = 200;
  if (name.empty() || typed.size() > longest || name.size() > longest) return SIZE_MAX;
  if (name.find(typed) != std::string::npos) return 0;
  std::vector<std::size_t> row(name.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : typed) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      diagonal = std::exchange(
          row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == name[i - 1] ? 0 : 1)}));
    }
  }
  return row.back();
}

std::string list_of(const std::vector<const Place*>& places) {
  std::string text;
  for (std::size_t i = 0; i < std::min(places.size(), most_listed); ++i) {
    text += (i == 0 ? "\"" : ", \"") + places[i]->name + "\"" +
            (places[i]->number.empty() ? "" : " (" + places[i]->number + ")");
  }
  return text +
         (places.size() > most_listed ? " and " + std::to_string(places.size() - most_listed) + " more" : "");
}

[[noreturn]] void refuse_unknown(std::span<const Place> places, const std::string& name) {
  const std::string start = "no place is named \"" + name + "\"";
  if (places.empty())
    throw Error(start + ": the model has no places. Give a point, or name places in a site file");
  std::vector<std::pair<std::size_t, const Place*>> ranked;
  const std::string typed = folded(name);
  for (const Place& place : places) {
    ranked.emplace_back(
        std::min(unlikeness(typed, folded(place.name)), unlikeness(typed, folded(place.number))), &place);
  }
  std::sort(ranked.begin(), ranked.end());
  const std::size_t close = 1 + name.size() / 3;
  const bool any_close = ranked[0].first <= close;
  std::vector<const Place*> listed;
  for (const auto& [difference, place] : ranked) {
    if (!any_close || difference <= close) listed.push_back(place);
  }
  throw Error(start + (any_close ? ". Close matches: " : ". There are: ") + list_of(listed));
}

}  // namespace

const Place& find_place(std::span<const Place> places, const std::string& name) {
  std::vector<const Place*> matches;
  const auto collect = [&](const auto& is_match) {
    if (!matches.empty() || name.empty()) return;
    for (const Place& place : places) {
      if (is_match(place)) matches.push_back(&place);
    }
  };
  collect([&](const Place& place) { return place.number == name; });
  collect([&](const Place& place) { return place.name == name; });
  collect([typed = folded(name)](const Place& place) {
    return folded(place.name) == typed || folded(place.number) == typed;
  });
  if (matches.empty()) refuse_unknown(places, name);
  if (matches.size() > 1) {
    throw Error(std::to_string(matches.size()) + " places are named \"" + name + "\": " + list_of(matches) +
                ". Give a number or a point");
  }
  return *matches[0];
}

}  // namespace voxway
