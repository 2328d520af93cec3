#include "io/map/imdf_openings.hpp"

#include <algorithm>
#include <string>

#include "base/ranges.hpp"
#include "io/map/venue_doors.hpp"
#include "io/text.hpp"
#include "site/site_lookup.hpp"

namespace voxway {
namespace {

constexpr double opening_height = 2.1;

bool is_in_any(const std::vector<Polygon>& areas, Vec2 at) {
  return ranges::any_of(areas, [&](const Polygon& area) { return contains(area, at); });
}

bool lists(const Feature& feature, const std::string& key, const std::string& category) {
  return (';' + lower_case(feature.tags[key]) + ';').find(';' + category + ';') != std::string::npos;
}

std::string bar_to_wheels(const Feature& opening) {
  const JsonView door = opening.source["properties"]["door"];
  if (lists(opening, "accessibility", "wheelchair") || !door.is_object() || !door["type"].is_text())
    return "";
  const std::string type = lower_case(door["type"].text());
  return type.starts_with("turnstile") ? "turnstile" : type == "revolving" ? "revolving door" : "";
}

}  // namespace

ImdfOpening::ImdfOpening(const Feature& feature, const Outline& line, double ordinal, double elevation)
    : ordinal(ordinal), feature_(&feature) {
  const Vec2 at = (line.front() + line.back()) * 0.5, along = unit(line.back() - line.front());
  door = {"",
          "",
          {at.x, elevation, at.z},
          {along.x, 0, along.z},
          distance(line.front(), line.back()),
          opening_height};
}

bool ImdfOpening::is_shut() const { return lists(*feature_, "access_control", "outofservice"); }

void ImdfOpening::allow(const std::vector<Polygon>* from, const std::vector<Polygon>* to) {
  // 1 for a unit on the left, and -1 for one on the right.
  const auto side_of = [&](const std::vector<Polygon>* unit) {
    const Vec2 aside = left_of(plan(door.along)) * 0.4;
    return unit == nullptr
               ? 0
               : int(is_in_any(*unit, plan(door.at) + aside)) - int(is_in_any(*unit, plan(door.at) - aside));
  };
  const int side = side_of(to) - side_of(from);
  leads_left_ = leads_left_ || side >= 0;
  leads_right_ = leads_right_ || side <= 0;
}

site::DoorUse ImdfOpening::use(const AreaIndex& indoors) const {
  if (is_shut()) return {};
  return {site::sides_indoors(door, Up::y, [&](Point at) { return indoors.holds(plan(at)); }) == 1,
          feature_->tags.is("category", {"emergencyexit"}),
          feature_->tags.is("category", {"pedestrian.principal"})};
}

void ImdfOpening::add_to(LevelPlan& plan, Site& site) const {
  site.doors.push_back(door);
  const auto [a, b] = site::threshold_of(door, Up::y);
  const std::string bar = bar_to_wheels(*feature_);
  if (is_shut()) return plan.walls.push_back({{a, b}, door.name.empty() ? "door out of service" : door.name});
  if (leads_left_ != leads_right_)
    return site.links.push_back(
        add_one_way_door(plan, door, door.width, left_of(unit(b - a)) * (leads_left_ ? 1 : -1), bar));
  plan.doors.push_back({(a + b) * 0.5, door.width, unit(b - a)});
  if (!bar.empty()) plan.blocks.push_back({sill_of(door), token_step, bar});
}

}  // namespace voxway
