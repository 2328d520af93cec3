#include "crowd/changes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "crowd/steering.hpp"
#include "navigator/obstacles.hpp"

namespace voxway::crowd {
namespace {

void note_changes(const Contents& before, const Contents& after, std::vector<Change>& changes) {
  const scene::LocalFrame& frame = after.frame();
  changes.clear();
  for (const std::uint64_t id : after.obstacles.keys_unlike(before.obstacles)) {
    const PlacedObstacle* from = before.obstacles.find(id);
    const PlacedObstacle* to = after.obstacles.find(id);
    if (to != nullptr) changes.push_back({Change::Kind::solid, prism_round(to->obstacle, frame).box()});
    if (from == nullptr) continue;
    changes.push_back({Change::Kind::other, prism_round(from->obstacle, frame).box(), &from->obstacle,
                       to != nullptr ? &to->obstacle : nullptr});
  }
  for (const std::uint64_t key : after.zones.keys_unlike(before.zones)) {
    const Zone* zone = after.zones.find(key);
    changes.push_back(
        {Change::Kind::zone, frame.to_local(zone != nullptr ? *zone : *before.zones.find(key))});
  }
  if (after.links != before.links || after.parts != before.parts)
    changes.push_back({Change::Kind::other, Box::all()});
  if (after.voxels != before.voxels) changes.push_back({Change::Kind::solid, Box::all()});
}

/// In plan.
double gap_between(const Box& a, const Box& b) {
  const Point apart = highest(highest(a.min - b.max, b.min - a.max), {});
  return norm(plan(apart));
}

/// The change that has moved the obstacle on which a point was.
const Change* carrier_of(const Party& party, Point feet) {
  for (const Change& change : party.changes) {
    if (change.to != nullptr && change.box.holds(plan(feet)) && bears(*change.from, party.seen.frame(), feet))
      return &change;
  }
  return nullptr;
}

Point carried(const Party& party, const Change* carrier, Point point) {
  return carrier != nullptr ? moved_with(*carrier->from, *carrier->to, party.seen.frame(), point) : point;
}

bool is_on_navmesh(const navmesh::NavMesh& navmesh, const Position& at) {
  return at.polygon >= 0 && at.polygon < navmesh.polygon_count() &&
         navmesh.polygons()[at.polygon].side_count > 0 && contains(navmesh.corners_of(at.polygon), at.at) &&
         std::abs(navmesh.position(at.polygon, at.at).height - at.height) <= surface_tolerance;
}

/// Puts someone whose polygon has gone on the new navmesh, or leaves them where they are with none.
void settle(Pedestrian& person, bool is_covered, bool is_closed_in, double time) {
  const Party& party = *person.party;
  const Navigator& navigator = *party.navigator;
  const Point feet = person.at.point();
  auto at = navigator.snap(feet, is_closed_in && !is_covered ? 0 : party.view.options().snap);
  if (!at && is_covered) at = navigator.snap_anywhere(feet);
  if (!at && is_closed_in && person.is_on_floor()) {
    person.former = party.former;
    return person.start_afresh(time);
  }
  if (!at) at = navigator.navmesh().locate(feet, {-infinity, feet.y});
  if (at.has_value() != (person.at.polygon >= 0)) person.start_afresh(time);
  person.at = at.value_or(Position{plan(feet), feet.y});
  person.pushed = person.pushed + (person.at.at - plan(feet));
}

void take_in(Pedestrian& person, double time) {
  // Seconds until a change is heeded: the least, the most, and as a share of the time to walk there.
  constexpr double soonest = 0.2;
  constexpr double latest = 1.5;
  constexpr double notice = 0.25;
  const Party& party = *person.party;
  if (const Change* carrier = carrier_of(party, person.at.point())) {
    const Point feet = carried(party, carrier, person.at.point());
    const Point ahead = person.at.point() + Point{person.heading.x, 0, person.heading.z};
    person.heading = unit(plan(carried(party, carrier, ahead) - feet));
    person.at = {plan(feet), feet.y, person.at.polygon};
  }
  if (person.post) person.post = carried(party, carrier_of(party, *person.post), *person.post);

  const Box feet = {person.at.point(), person.at.point()};
  const bool is_cut_off = person.state == Person::State::cut_off || person.is_partial;
  const double cost =
      person.corridor.empty() ? 0 : person.corridor.remaining(person.at.at) + person.corridor.surcharge;
  const double margin = 2 * (person.radius + corner_excess);
  bool is_covered = false;
  bool is_closed_in = false;
  for (const Change& change : party.changes) {
    const double away = gap_between(feet, change.box);
    if (away < heeded_gap + margin) person.walls_at.reset();
    is_covered = is_covered || (away < margin && change.kind == Change::Kind::solid &&
                                change.box.max.y > feet.min.y + surface_tolerance);
    is_closed_in = is_closed_in || (away < margin && change.kind == Change::Kind::zone);
    // No way that leaves this ellipse is as cheap as the one that they have.
    const auto may_matter = [&] {
      const double beyond =
          person.arrived || !person.goals ? 0 : gap_between(change.box, person.goals->box());
      return party.navigator->graph().pace() * (away + beyond - 2 * margin) < cost;
    };
    if (!is_cut_off && (person.corridor.empty() || !may_matter())) continue;
    const double delay = std::clamp(notice * away / person.speed, soonest, latest);
    person.search_at = std::min(person.search_at, time + delay * (0.5 + person.phase()));
  }
  // The numbers of stops have changed too.
  if (person.corridor.ride) person.search_at = std::min(person.search_at, farthest);
  if (!person.former && !is_on_navmesh(party.navigator->navmesh(), person.at))
    settle(person, is_covered, is_closed_in, time);
}

}  // namespace

void catch_up(const WorldState& world, std::span<const std::shared_ptr<Party>> parties,
              std::span<Pedestrian> people, double time) {
  const auto now = world.now();
  const auto is_current = [&](const auto& party) { return party->seen == now->contents(); };
  if (std::all_of(parties.begin(), parties.end(), is_current)) return;
  // Every party lets go of its navigator first, so that each can be changed in place.
  for (const auto& party : parties) {
    if (party->seen.zones != now->contents().zones && !party->former && party->navigator != nullptr)
      party->former = party->view.snapshot().navigator(party->view.options());
    party->navigator = nullptr;
    party->view.catch_up();
    party->coming = party->view.contents();
    note_changes(party->seen, party->coming, party->changes);
  }
  // The top of an obstacle that carries someone has to be floor again.
  for (const Pedestrian& person : people) {
    Party* party = person.party.get();
    if (const Change* carrier = party != nullptr ? carrier_of(*party, person.at.point()) : nullptr)
      party->view.take_in(party->seen.frame().to_model(carried(*party, carrier, person.at.point())),
                          "a person");
  }
  for (const auto& party : parties) party->navigator = &party->view.navigator();
  for (Pedestrian& person : people) {
    if (person.party) take_in(person, time);
  }
  for (const auto& party : parties) {
    party->seen = std::move(party->coming);
    party->former.reset();
  }
}

}  // namespace voxway::crowd
