#include "io/map/osm_tags.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "io/fail.hpp"
#include "io/limits.hpp"
#include "io/text.hpp"

namespace voxway {
namespace {

/// Adds "2", or each level of a range such as "0-3" or "-2--1".
bool add_levels(std::string_view text, std::set<double>& levels) {
  const std::size_t dash = text.find('-', 1);
  const auto first = parse_number(text.substr(0, dash));
  const auto last = dash == std::string_view::npos ? first : parse_number(text.substr(dash + 1));
  if (!first || !last) return false;
  const double low = std::min(*first, *last), high = std::max(*first, *last);
  limits::levels.check(std::max(-low, high));
  for (int step = 0; low + step < high; ++step) levels.insert(low + step);
  levels.insert(high + 0.0);  // "-0" is level 0.
  return true;
}

/// A length in metres, or with a unit: "90 cm", "3 ft", "2'6\"".
std::optional<double> parse_length(std::string text) {
  std::replace(text.begin(), text.end(), ',', '.');
  constexpr std::pair<std::string_view, double> units[] = {{"mm", 0.001},  {"cm", 0.01},  {"m", 1},
                                                           {"ft", 0.3048}, {"'", 0.3048}, {"in", 0.0254},
                                                           {"\"", 0.0254}, {"", 1}};
  double feet = 0;
  if (const std::size_t mark = text.find('\''); mark != std::string::npos && mark + 1 < text.size()) {
    feet = parse_number(text.substr(0, mark)).value_or(NAN);
    text.erase(0, mark + 1);
  }
  for (const auto& [unit, metres] : units) {
    if (!text.ends_with(unit)) continue;
    if (const auto number = parse_number(text.substr(0, text.size() - unit.size())))
      return feet * 0.3048 + *number * metres;
  }
  return {};
}

}  // namespace

OsmTags::OsmTags(const JsonView& properties) {
  if (!properties.is_object()) return;
  for (const JsonView& source : {properties, properties["tags"]}) {
    if (!source.is_object()) continue;
    for (const std::string& key : source.keys()) {
      const JsonView value = source[key];
      if (!value || value.is_object()) continue;
      std::string text = value.is_array() ? "" : value.spelling();
      if (value.is_array()) {
        for (const JsonView& item : value.items()) text += item.spelling() + ';';
      }
      if (!trimmed(text).empty()) tags_[lower_case(key)] = trimmed(text);
    }
  }
}

std::string OsmTags::operator[](const std::string& key) const {
  const auto found = tags_.find(key);
  return found == tags_.end() ? "" : found->second;
}

bool OsmTags::is(const std::string& key, std::initializer_list<std::string_view> values) const {
  return std::find(values.begin(), values.end(), lower_case((*this)[key])) != values.end();
}

bool OsmTags::is_room() const { return is("indoor", {"room"}); }

bool OsmTags::is_open_floor() const {
  return is("indoor", {"corridor", "area"}) || is("railway", {"platform"}) ||
         is("public_transport", {"platform"}) || (is("amenity", {"parking"}) && tags_.contains("level")) ||
         link_kind().has_value();
}

bool OsmTags::is_path() const {
  return is("highway", {"footway", "corridor", "pedestrian", "path", "steps"}) || is("indoor", {"corridor"});
}

bool OsmTags::is_wall() const {
  return is("indoor", {"wall", "column"}) ||
         is("barrier", {"wall", "fence", "handrail", "railing", "guard_rail", "retaining_wall", "yes"});
}

bool OsmTags::is_door() const {
  // "door=no" is a doorway without a leaf.
  const bool opens = tags_.contains("door") || is("indoor", {"door"}) || !is("entrance", {"", "no"}) ||
                     is("barrier", {"gate", "turnstile", "entrance"});
  return opens && !is("access", {"no"});
}

bool OsmTags::is_plain() const {
  return std::all_of(tags_.begin(), tags_.end(), [](const auto& tag) {
    static const std::set<std::string> neutral{"id",          "@id",   "fid",       "objectid",
                                               "osm_id",      "name",  "title",     "level",
                                               "description", "layer", "repeat_on", "height"};
    return neutral.contains(tag.first) || tag.first.starts_with("fill") || tag.first.starts_with("stroke");
  });
}

std::optional<LinkKind> OsmTags::link_kind() const {
  if (is("highway", {"elevator"}) || is("room", {"elevator"}) || !is("elevator", {"", "no"}))
    return LinkKind::lift;
  if (is("highway", {"steps"}) || is("room", {"stairs"}) || !is("stairs", {"", "no"})) {
    return is("conveying", {"", "no"}) ? LinkKind::stairs : LinkKind::escalator;
  }
  if (is("highway", {"footway", "corridor", "pedestrian", "path"})) return LinkKind::ramp;
  return {};
}

std::optional<std::vector<double>> OsmTags::levels() const {
  const std::string list = (*this)["level"] + ';' + (*this)["repeat_on"] + ';';
  std::set<double> levels;
  for (std::string_view rest = list; !rest.empty();) {
    const std::string_view item = trimmed(rest.substr(0, rest.find(';')));
    rest.remove_prefix(rest.find(';') + 1);
    if (!item.empty() && !add_levels(item, levels)) return {};
    limits::levels.check(levels.size());
  }
  return std::vector(levels.begin(), levels.end());
}

double OsmTags::width_or(double absent) const {
  constexpr double widest = 50;
  for (const char* key : {"width", "door:width", "est_width"}) {
    if (!tags_.contains(key)) continue;
    const double width = parse_length(lower_case((*this)[key])).value_or(0);
    if (width > 0 && width <= widest) return width;
    fail("{} \"{}\" is no width. Give metres, like 0.9, or a unit, like \"90 cm\".", key,
         excerpt((*this)[key]));
  }
  return absent;
}

}  // namespace voxway
