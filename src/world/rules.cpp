#include "world/rules.hpp"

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

#include "base/names.hpp"
#include "base/sort_unique.hpp"
#include "site/site_lookup.hpp"

namespace voxway {
namespace {

/// The factor of something that is closed.
constexpr double shut = infinity;

class RuleMatcher {
 public:
  explicit RuleMatcher(const RouteOptions& options) {
    for (const AreaCost& cost : options.cost)
      rules_.push_back({Pattern(cost.pattern), &cost.pattern, cost.factor});
    for (const std::string& pattern : options.avoid) rules_.push_back({Pattern(pattern), &pattern, shut});
  }

  /// The product of the rules that match any of a thing's names. An `id` has to be given whole.
  double factor_of(std::initializer_list<std::string_view> names, std::string_view id = {},
                   std::span<const std::string> aliases = {}, bool can_be_priced = true) {
    const std::size_t first = seen_.size();
    seen_.insert(seen_.end(), names.begin(), names.end());
    seen_.insert(seen_.end(), aliases.begin(), aliases.end());
    double factor = 1;
    for (Rule& rule : rules_) {
      const auto matches = [&](std::string_view name) { return rule.pattern.matches(name); };
      if ((!can_be_priced && rule.factor != shut) ||
          ((id.empty() || id != *rule.text) &&
           std::none_of(seen_.begin() + std::ptrdiff_t(first), seen_.end(), matches)))
        continue;
      rule.used = true;
      factor *= rule.factor;
    }
    return factor;
  }

  void refuse_unused() {
    for (const Rule& rule : rules_) {
      if (rule.used) continue;
      sort_unique(seen_);
      const std::vector<std::string> names(seen_.begin(), seen_.end());
      const Suggestions near = suggest(*rule.text, names);
      std::vector<std::string> listed;
      listed.reserve(near.indices.size());
      for (const std::size_t i : near.indices) listed.push_back('"' + names[i] + '"');
      throw Error(std::string(rule.factor == shut ? "avoid: no object, zone, room, door or link"
                                                  : "cost: no object, zone, room or link") +
                  " matches \"" + *rule.text + "\"" +
                  (listed.empty()
                       ? ". Nothing in the model has a name"
                       : (near.close ? ". Close matches: " : ". There are: ") + short_list(listed)));
    }
  }

 private:
  struct Rule {
    Pattern pattern;
    const std::string* text;
    double factor;
    bool used = false;
  };

  std::vector<Rule> rules_;
  std::vector<std::string_view> seen_;
};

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

Rules match_rules(const Model& model, std::span<const Zone> zones, std::span<const Link> links,
                  const scene::LocalFrame& frame, const RouteOptions& options) {
  RuleMatcher matcher(options);
  Rules rules;
  const auto add = [](double factor, std::vector<double>& factors, std::vector<bool>& closed) {
    factors.push_back(factor == shut ? 1 : factor);
    closed.push_back(factor == shut);
  };
  for (const Object& object : model.objects)
    add(matcher.factor_of({object.name}, object.id, object.aliases), rules.prices.objects,
        rules.closed_objects);
  for (const Zone& zone : zones) add(matcher.factor_of({zone.name}), rules.zone_factors, rules.closed_zones);
  for (const Link& link : links)
    add(matcher.factor_of({link.name, site::link_kind_names[std::size_t(link.kind)]}), rules.prices.links,
        rules.closed_links);
  const std::array limits = {options.agent.drop, options.agent.climb, options.agent.jump};
  for (std::size_t i = 0; i < limits.size(); ++i) {
    if (limits[i] > 0)
      rules.prices.leaps[i] = matcher.factor_of({site::link_kind_names[std::size_t(LinkKind::drop) + i]});
  }
  for (const Place& room : model.site.places) {
    const double factor = room.room.empty() ? 1 : matcher.factor_of({room.name, room.number}, room.id);
    rules.room_factors.push_back(factor == shut ? 1 : factor);
    if (factor != shut) continue;
    for (scene::Area& area : areas_of(room, frame, 1, 0)) rules.closed.push_back(std::move(area));
    rules.closed_names.resize(rules.closed.size(), room.name);
  }
  for (const Door& door : model.site.doors) {
    if (matcher.factor_of({door.name}, door.id, {}, false) != shut) continue;
    rules.closed.push_back(area_of_door(door, frame));
    rules.closed_names.push_back(door.name.empty() ? door.id : door.name);
  }
  matcher.refuse_unused();
  return rules;
}

}  // namespace voxway
