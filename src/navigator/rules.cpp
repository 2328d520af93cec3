#include "navigator/rules.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/sort_unique.hpp"
#include "site/site_lookup.hpp"

namespace voxway {
namespace {

/// A strip across the threshold, which reaches into the frame on both sides.
scene::Area area_of_door(const Door& door, const scene::LocalFrame& frame) {
  constexpr double half_depth = 0.02;
  constexpr double into_frame = 0.15;
  const Point at = frame.to_local(door.at);
  const Vec2 along = unit(plan(site::upright(door.along, frame.up)));
  const Vec2 side = along * (frame.to_local(door.width) / 2 + into_frame);
  const Vec2 front = plan(at) - left_of(along) * half_depth;
  const Vec2 back = plan(at) + left_of(along) * half_depth;
  return scene::Area::on_floor(std::array{front - side, front + side, back + side, back - side}, {{}, at.y},
                               {-site::floor_reach, site::floor_reach});
}

}  // namespace

std::vector<scene::Area> areas_of(const Place& room, const scene::LocalFrame& frame, double cost,
                                  std::uint32_t group) {
  std::vector<scene::Area> areas;
  for (const auto& corners : room.room) {
    const Point a = frame.to_local(corners[0]);
    const Point b = frame.to_local(corners[1]);
    const Point c = frame.to_local(corners[2]);
    const std::array outline = {plan(a), plan(b), plan(c)};
    if (std::abs(area_of(outline)) > on_cut)
      areas.push_back(scene::Area::on_floor(outline, Plane::through(a, b, c),
                                            {-site::floor_reach, site::floor_reach}, cost, group));
  }
  return areas;
}

double Rules::match(std::initializer_list<std::string_view> names) const {
  double factor = 1;
  for (const Rule& rule : rules_) {
    if (std::any_of(names.begin(), names.end(),
                    [&](std::string_view name) { return rule.pattern.matches(name); }))
      factor *= rule.factor;
  }
  return factor;
}

double Rules::use(std::span<const std::string> names, std::string_view id, bool can_be_priced) {
  for (const std::string& name : names) names_.push_back(name);
  double factor = 1;
  for (Rule& rule : rules_) {
    const auto matches = [&](const std::string& name) { return rule.pattern.matches(name); };
    if ((!can_be_priced && rule.factor != infinity) ||
        ((id.empty() || id != rule.text) && std::none_of(names.begin(), names.end(), matches)))
      continue;
    rule.is_used = true;
    factor *= rule.factor;
  }
  return factor;
}

Rules::Rules(const Source& source, const RouteOptions& options) : leave_floor_(options.cost.empty()) {
  for (const AreaCost& cost : options.cost)
    rules_.push_back({Pattern(cost.pattern), cost.pattern, cost.factor});
  for (const std::string& pattern : options.avoid) rules_.push_back({Pattern(pattern), pattern, infinity});
  const Site& site = source.model.site;
  for (std::uint32_t i = 0; i < site.places.size(); ++i) {
    const Place& room = site.places[i];
    const double cost =
        room.cost *
        (room.room.empty() || rules_.empty() ? 1 : use(std::array{room.name, room.number}, room.id));
    if (cost == 1) continue;
    for (scene::Area& area : areas_of(room, source.frame, price_in(cost), i))
      cost == infinity ? closed.push_back({std::move(area), room.name})
                       : priced_rooms.push_back(std::move(area));
    leave_floor_ = leave_floor_ && (cost < infinity || room.cost == 1);
  }
  if (rules_.empty()) return;
  for (const Object& object : source.model.objects) {
    std::vector<std::string> names = object.aliases;
    names.push_back(object.name);
    leave_floor_ = objects.emplace_back(use(names, object.id)) == 1 && leave_floor_;
  }
  const std::array limits = {options.agent.drop, options.agent.climb, options.agent.jump};
  for (std::size_t i = 0; i < limits.size(); ++i) {
    const std::string kind = site::link_kind_names[std::size_t(LinkKind::drop) + i];
    if (limits[i] > 0) leave_floor_ = use({&kind, 1}, {}) == 1 && leave_floor_;
  }
  for (const Door& door : site.doors) {
    if (use({&door.name, 1}, door.id, false) == infinity)
      closed.push_back({area_of_door(door, source.frame), door.name.empty() ? door.id : door.name});
  }
}

void Rules::check(const Contents& contents) const {
  for (const Rule& rule : rules_) {
    if (rule.is_used) continue;
    std::vector<std::string> names;
    const auto matches = [&](const std::string& name) {
      return rule.pattern.matches(names.emplace_back(name));
    };
    const auto any_in = [](const auto& map, auto test) {
      const std::vector<std::uint64_t> keys = map.keys();
      return std::any_of(keys.begin(), keys.end(), [&](std::uint64_t key) { return test(*map.find(key)); });
    };
    if (any_in(contents.zones, [&](const Zone& zone) { return matches(zone.name); }) ||
        any_in(contents.links,
               [&](const Link& link) {
                 return matches(link.name) || matches(site::link_kind_names[std::size_t(link.kind)]);
               }) ||
        any_in(contents.obstacles, [&](const PlacedObstacle& one) { return matches(one.obstacle.name); }))
      continue;
    for (const std::string& name : names_) names.push_back(name);
    sort_unique(names);
    const Suggestions near = suggest(rule.text, names);
    std::vector<std::string> listed;
    listed.reserve(near.indices.size());
    for (const std::size_t i : near.indices) listed.push_back('"' + names[i] + '"');
    throw Error(
        std::string(rule.factor == infinity ? "avoid: no object, zone, room, door or link"
                                            : "cost: no object, zone, room or link") +
            " matches \"" + rule.text + "\"" +
            (listed.empty() ? ". Nothing in the model has a name"
                            : (near.close ? ". Close matches: " : ". There are: ") + short_list(listed)) +
            (contents.source->part ? ". A runtime world has no objects but its obstacles" : ""),
        Error::Code::not_found);
  }
}

}  // namespace voxway
