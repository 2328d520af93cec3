#include "audit/findings.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/decimal.hpp"

namespace voxway::auditing {
namespace {

using Rule = Finding::Rule;
using Kind = Finding::Kind;

/// Two rooms' ways may meet one flight of stairs at different points of its width. In metres.
constexpr double across_a_flight = 2.5;

/// What stops someone on foot stops a wheelchair too, and is not said twice.
bool is_same(const Finding& known, Rule rule, Kind kind, const Why& why, const std::string& floor) {
  constexpr double across_a_door = 0.6;
  if (known.kind != kind || known.rule > rule) return false;
  if (rule > Rule::wheelchair)
    return known.rule == rule && kind == Kind::disconnected && known.floor == floor;
  if (kind == Kind::no_stair || kind == Kind::no_lift) return known.floor == floor;
  const double apart = distance(known.at, why.at);
  if (kind == Kind::disconnected || kind == Kind::no_room) return apart == 0;
  // A wheelchair is also stopped by the lower steps round a high one.
  if (kind == Kind::step_too_high || kind == Kind::too_steep) return apart < across_a_flight;
  return known.object == why.object && apart < (why.has ? across_a_door : across_a_flight);
}

bool is_stair(const Why& why) {
  constexpr double steepest_ramp = 20;  // Degrees. Above it, a slope is a stair's string or a plain flight.
  return why.kind == Why::Kind::step_too_high ||
         (why.kind == Why::Kind::too_steep && why.has > steepest_ramp);
}

}  // namespace

Findings::Findings(const Building& building, std::vector<Link> links, const AuditOptions& options)
    : building_(building), links_(std::move(links)), options_(options) {
  std::erase_if(links_, [](const Link& link) { return link.kind != LinkKind::lift; });
  // A lift that has fewer than two landings is no link.
  for (const Place& room : building.model.site.places) {
    if (links_.empty() && building.is_lift_shaft(room)) links_.push_back({room.name, LinkKind::lift, {}});
  }
}

void Findings::add(WayIn& way, Rule rule, Kind kind, const Why& why, const std::string& floor) {
  std::size_t same = 0;
  while (same < findings_.size() && !is_same(findings_[same], rule, kind, why, floor)) ++same;
  if (same == findings_.size()) {
    const Phrase& opening = rule == Rule::walk ? phrase::not_on_foot : phrase::not_on_wheels;
    findings_.push_back({rule,
                         why.at,
                         floor,
                         why.has,
                         why.needs,
                         why.object,
                         rule > Rule::wheelchair ? why.text : building_.words(opening, {why.text}),
                         {},
                         kind,
                         way.last});
  }
  std::vector<std::size_t>& rooms = findings_[same].rooms;
  if (std::find(rooms.begin(), rooms.end(), way.room) == rooms.end()) rooms.push_back(way.room);
  way.last = same;
}

void Findings::add(WayIn& way, Rule rule, Why why) {
  Kind kind = Kind(why.kind);
  if (const Door* door = site::door_at(building_.model.site.doors, why.at, building_.model.up)) {
    const std::string title = building_.title_of(*door);
    const std::string name = building_.quoted(why.object);
    const std::size_t named = why.text.find(name);
    if (kind == Kind::disconnected) {
      kind = Kind::closed;
      why.text = building_.words(phrase::blocks, {name, title});
    } else if (why.object != (door->name.empty() ? door->id : door->name)) {
      why.text = building_.words(phrase::that_is_at, {why.text, title});
    } else if (named != std::string::npos && why.has) {
      why.text = kind == Kind::too_narrow
                     ? building_.words(phrase::narrow_door,
                                       {title, building_.metres(*why.has), building_.metres(*why.needs)})
                     : why.text.substr(0, named) + title + why.text.substr(named + name.size());
    }
  }
  add(way, rule, kind, why, building_.floor_of(why.at));
}

void Findings::add_all(WayIn& way, Rule rule, const Place& room, std::span<const Why> barriers,
                       double level) {
  constexpr double least_storey = 1.5;
  const auto is_at = [&](const Why& why, double height) {
    return std::abs(building_.height_of(why.at) - height) < site::storey_tolerance;
  };
  // The stairs are the barriers from `head`, the last flight that begins on the room's storey, up to `foot`.
  std::size_t head = barriers.size(), foot = 0;
  const double own = building_.height_of(room.at);
  for (std::size_t i = 0; i < barriers.size() && rule == Rule::wheelchair; ++i) {
    if (std::abs(own - level) < least_storey || is_at(barriers[i], level)) continue;
    if (is_stair(barriers[i]) &&
        (head == barriers.size() ||
         (is_at(barriers[i], own) && distance(barriers[i].at, barriers[head].at) > across_a_flight)))
      head = i;
    foot = i + 1;
  }
  for (std::size_t i = barriers.size(); i-- > 0;) {
    if (i > head && i < foot) continue;
    const auto trouble = i == head ? trouble_with_lifts(room, level) : std::nullopt;
    if (!trouble) {
      add(way, rule, barriers[i]);
      continue;
    }
    Why stairs = barriers[i];
    stairs.text = building_.words(phrase::no_lift, {building_.quoted(building_.floor_of(room)), *trouble});
    add(way, rule, Kind::no_lift, stairs, building_.floor_of(room));
  }
}

std::optional<std::string> Findings::trouble_with_lifts(const Place& room, double level) const {
  std::string all;
  for (const Link& lift : links_) {
    bool stops_here = false, stops_at_entrance = false;
    const Door* narrow = nullptr;
    for (const Point stop : lift.stops) {
      const double height = building_.height_of(stop);
      const bool is_here = std::abs(height - building_.height_of(room.at)) < site::storey_tolerance;
      const bool is_at_entrance = std::abs(height - level) < site::storey_tolerance;
      stops_here = stops_here || is_here;
      stops_at_entrance = stops_at_entrance || is_at_entrance;
      if (narrow == nullptr && (is_here || is_at_entrance))
        narrow = site::narrow_door_at(building_.model, stop, options_.width);
    }
    if (stops_here && stops_at_entrance && !lift.closed && narrow == nullptr) return {};
    const Phrase& reason = !stops_here          ? phrase::lift_passes
                           : !stops_at_entrance ? phrase::lift_misses_entrance
                           : lift.closed        ? phrase::lift_closed
                                                : phrase::lift_narrow;
    const std::string sentence =
        building_.words(reason, {building_.quoted(lift.name), building_.metres(narrow ? narrow->width : 0),
                                 building_.metres(options_.width)});
    if (all.find(sentence) == std::string::npos) all += sentence;
  }
  return all;
}

void Findings::finish(std::vector<Finding>& sorted) {
  const auto is_before = [&](std::size_t a, std::size_t b) {
    const Finding &one = findings_[a], &other = findings_[b];
    if (one.rooms.size() != other.rooms.size()) return one.rooms.size() > other.rooms.size();
    return one.rule != other.rule ? one.rule < other.rule : a < b;
  };
  std::vector<std::size_t> ranks(findings_.size());
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    for (std::size_t other = 0; other < ranks.size(); ++other) ranks[i] += is_before(other, i) ? 1 : 0;
  }
  sorted = std::vector<Finding>(ranks.size());
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    Finding& finding = sorted[ranks[i]] = std::move(findings_[i]);
    if (!finding.behind) continue;
    finding.behind = ranks[*finding.behind];
    finding.text += building_.words(phrase::behind, {decimal(double(*finding.behind + 1), 0)});
  }
}

}  // namespace voxway::auditing
