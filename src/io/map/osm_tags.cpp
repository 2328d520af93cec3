#include "io/map/osm_tags.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iomanip>
#include <numbers>
#include <set>
#include <sstream>

#include "io/fail.hpp"
#include "io/limits.hpp"
#include "io/map/venue_level.hpp"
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
  if (std::max(-low, high) > limits::levels.most) return false;
  for (int step = 0; low + step < high; ++step) levels.insert(low + step);
  levels.insert(high + 0.0);  // "-0" is level 0.
  return true;
}

/// Adds a list such as "0;1;3-5". If any part is no level, it adds nothing and returns false.
bool add_level_list(const std::string& list, std::set<double>& levels) {
  std::set<double> found;
  for (std::string_view rest = list; !rest.empty();) {
    const std::string_view item = rest.substr(0, rest.find(';'));
    rest.remove_prefix(std::min(item.size() + 1, rest.size()));
    if (!trimmed(item).empty() && !add_levels(trimmed(item), found)) return false;
    limits::levels.check(found.size());
  }
  levels.merge(found);
  return true;
}

constexpr std::array width_keys = {"width", "door:width", "est_width"};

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
      set(key, text);
    }
  }
  if (const auto packed = tags_.extract("other_tags")) set_packed(packed.mapped());
}

OsmTags::OsmTags(const std::map<std::string, std::string>& tags) {
  for (const auto& [key, value] : tags) set(key, value);
}

void OsmTags::set(std::string_view key, std::string_view value) {
  if (!trimmed(value).empty()) tags_[lower_case(key)] = trimmed(value);
}

/// GDAL writes PostgreSQL's hstore, or JSON. In both, quoted keys and values alternate.
void OsmTags::set_packed(std::string_view pairs) {
  std::istringstream in{std::string(pairs)};
  const auto take_quoted = [&](std::string& text) {
    return in.ignore(std::ssize(pairs), '"') && !in.eof() && in.unget() >> std::quoted(text);
  };
  for (std::string key, value; take_quoted(key) && take_quoted(value);) set(key, value);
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

bool OsmTags::is_doorway() const {
  // "door=no" is a doorway without a leaf.
  return tags_.contains("door") || is("indoor", {"door"}) || !is("entrance", {"", "no"}) ||
         is("barrier", {"gate", "turnstile", "full-height_turnstile", "entrance"});
}

bool OsmTags::is_door() const { return is_doorway() && !is_shut_door(); }

bool OsmTags::is_shut_door() const {
  const bool is_barred = is(tags_.contains("foot") ? "foot" : "access", {"no"}) || is("locked", {"yes"});
  return is_doorway() && is_barred && !is_emergency_exit();
}

bool OsmTags::is_emergency_exit() const { return is("entrance", {"emergency"}) || is("exit", {"emergency"}); }

bool OsmTags::is_area() const {
  return !is("area", {"no"}) && (is("indoor", {"room", "area", "corridor", "level", "column"}) ||
                                 is("area", {"yes"}) || (is_open_floor() && !is_path()));
}

bool OsmTags::is_plain() const {
  return std::all_of(tags_.begin(), tags_.end(), [](const auto& tag) {
    static const std::set<std::string> neutral{"id",          "@id",   "fid",       "objectid",
                                               "osm_id",      "name",  "title",     "level",
                                               "description", "layer", "repeat_on", "height"};
    return neutral.contains(tag.first) || tag.first.starts_with("fill") || tag.first.starts_with("stroke");
  });
}

bool OsmTags::bars_walkers() const {
  return is(tags_.contains("foot") ? "foot" : "access", {"no", "private"});
}

std::string OsmTags::bar_to_wheels() const {
  constexpr double steepest = 0.0875;  // Five degrees, as for `step_free`.
  if (is("wheelchair", {"yes", "designated"}) || is("ramp:wheelchair", {"yes"})) return "";
  if (is("highway", {"steps"}) || is("barrier", {"step"}) ||
      parse_number((*this)["step_count"]).value_or(0) > 0)
    return "steps";
  if (is("door", {"revolving"}) || is("automatic_door", {"revolving"})) return "revolving door";
  if (is("wheelchair", {"no"})) return "wheelchair=no";
  if (incline().value_or(0) > steepest) return "incline=" + (*this)["incline"];
  if (is("barrier", {"turnstile", "full-height_turnstile", "stile", "kissing_gate"}))
    return lower_case((*this)["barrier"]);
  const bool is_kerb = is("barrier", {"kerb"}) || !is("kerb", {"", "no"});
  return is_kerb && step_height() > 0 ? "kerb" : "";
}

double OsmTags::step_height() const {
  constexpr double lowered = 0.03;  // By the wiki, wheelchairs take this much.
  if (!is("barrier", {"kerb"}) && is("kerb", {"", "no"})) return token_step;
  const auto stated = length("kerb:height") ? length("kerb:height") : length("height");
  if (stated) return *stated > lowered ? *stated : 0;
  return is("kerb", {"flush", "lowered", "no"}) ? 0 : token_step;
}

std::optional<double> OsmTags::incline() const {
  const std::string text = (*this)["incline"];
  const bool in_degrees = text.ends_with("°");
  const auto figure = parse_number(text.substr(0, text.size() - (in_degrees            ? 2
                                                                 : text.ends_with('%') ? 1
                                                                                       : 0)));
  if (!figure) return {};
  return in_degrees ? std::tan(std::min(std::abs(*figure), 89.0) * std::numbers::pi / 180)
                    : std::abs(*figure) / 100;
}

std::optional<LinkKind> OsmTags::link_kind() const {
  if (is("highway", {"elevator"}) || is("room", {"elevator"}) || !is("elevator", {"", "no"}))
    return LinkKind::lift;
  if (is("highway", {"steps"}) || is("room", {"stairs"}) || !is("stairs", {"", "no"})) {
    if (!is("conveying", {"", "no"})) return LinkKind::escalator;
    return is("ramp:wheelchair", {"yes"}) ? LinkKind::ramp : LinkKind::stairs;
  }
  if (is("highway", {"footway", "corridor", "pedestrian", "path"}))
    return bar_to_wheels().empty() ? LinkKind::ramp : LinkKind::stairs;
  return {};
}

std::optional<std::vector<double>> OsmTags::levels() const {
  std::set<double> levels;
  if (!add_level_list((*this)["level"], levels)) return {};
  add_level_list((*this)["repeat_on"], levels);
  return std::vector(levels.begin(), levels.end());
}

std::optional<double> OsmTags::length(const std::string& key) const {
  constexpr double longest = 50;
  const auto metres = parse_length(lower_case((*this)[key]));
  return metres && *metres >= 0 && *metres <= longest ? metres : std::nullopt;
}

double OsmTags::width_or(double absent) const {
  for (const char* key : width_keys) {
    if (length(key).value_or(0) > 0) return *length(key);
  }
  return absent;
}

std::vector<std::string> OsmTags::faults() const {
  std::vector<std::string> faults;
  const auto check = [&](const std::string& key, bool is_read, const char* advice) {
    if (tags_.contains(key) && !is_read)
      faults.push_back(fmt::format("{} \"{}\" {}", key, excerpt((*this)[key]), advice));
  };
  std::set<double> levels;
  check("level", add_level_list((*this)["level"], levels),
        R"(is no level, so the feature is left out. Write it like 0, -1, "0;1" or "0-3".)");
  check("repeat_on", add_level_list((*this)["repeat_on"], levels),
        R"(is no level, and is ignored. Write it like "1;2" or "1-3".)");
  for (const char* key : width_keys)
    check(key, length(key).value_or(0) > 0,
          R"(is no width, and is ignored. Give metres, like 0.9, or a unit, like "90 cm".)");
  check("incline", incline() || is("incline", {"up", "down", "yes", "no"}),
        R"(is no slope, and is ignored. Write it like "6%" or "up".)");
  return faults;
}

}  // namespace voxway
