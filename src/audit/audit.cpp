// Three fields measure all the rooms: to the exits on foot, and to the ground outside on foot and on wheels.
// Each room that one of them leaves out is then followed from the entrance, past every barrier on its way.
#include "voxway/audit.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "audit/findings.hpp"
#include "audit/ground.hpp"
#include "audit/turning_circle.hpp"
#include "audit/walks.hpp"
#include "base/parallel.hpp"
#include "explain/explain.hpp"
#include "site/unread.hpp"

namespace voxway {
namespace auditing {
namespace {

void check(const AuditOptions& options) {
  if (!(options.width > 0 && options.width <= 1000))
    throw Error("width must be above 0, and at most 1000 metres");
  if (!(options.turning > 0 && options.turning <= 1000))
    throw Error("turning must be above 0, and at most 1000 metres");
  if (!(options.escape > 0 && options.escape <= 1e6))
    throw Error("escape must be above 0, and at most 1e6 metres");
}

/// Whether a route failed at barriers on what is meant as a way in.
bool has_barriers(const Route& route) {
  return route.why && std::none_of(route.why->all.begin(), route.why->all.end(), explain::is_far_fetched);
}

/// Whether a route failed at barriers of any size.
bool is_joined(const Route& route) { return route.why && route.why->kind != Why::Kind::disconnected; }

/// A small room in which one climbs is a stair, whatever it is called.
bool is_flight(const Place& room, Walks::Samples samples, const Building& building) {
  constexpr double largest = 8;  // Square metres.
  constexpr double two_steps = 0.3;
  return site::room_area(room) < largest && std::any_of(
                                                samples.begin(), samples.end(),
                                                [&](const Field::Sample& sample) {
                                                  return sample.cost < infinity &&
                                                         building.height_of(sample.at - room.at) > two_steps;
                                                });
}

/// What is known of a room beyond its RoomAudit.
struct Visit {
  Route on_foot;  // The attempts that failed.
  Route on_wheels;
  Point turning_at;
  WayIn way;
  bool has_way = false;        // It is reached on foot, if only past barriers.
  bool is_lost = false;        // It is not, and no finding says so yet.
  const Place* hub = nullptr;  // The room from which the audit goes on, beyond where all ways end.
};

class Auditor {
  using Rule = Finding::Rule;
  using Kind = Finding::Kind;

 public:
  Auditor(const World& world, Audit& audit)
      : world_(world),
        audit_(audit),
        options_(audit.options),
        walker_({.height = options_.height, .step = options_.step}),
        chair_({options_.width / 2, options_.height, std::min(options_.step, step_free.step), step_free.slope,
                false}),
        building_(world, walker_, options_.language),
        site_(building_.model.site),
        findings_(building_, world.links(), options_) {}

  void run() {
    list_rooms();
    const Walks out(building_, escape_world_, exits_, walker_, Walks::for_corners);
    find_entrances(out);
    const World inward = reversed(world_);
    const Walks on_foot(building_, inward, on_foot_from_, walker_, Walks::for_centres);
    const Walks on_wheels(building_, inward, on_wheels_from_, chair_, Walks::for_centres);
    parallel_for(visits_.size(), [&](std::size_t i) { measure(i, out, on_foot, on_wheels); });
    survey_storeys(out);
    gather_lost_rooms(on_foot);
    for (std::size_t i = 0; i < visits_.size(); ++i) {
      if (!audit_.rooms[i].exempt) judge(i, on_foot, on_wheels);
    }
    judge_escape();
    list_unread();
    findings_.finish(audit_.findings);
  }

 private:
  [[nodiscard]] const Place& place_of(std::size_t room) const {
    return site_.places[audit_.rooms[room].place];
  }

  void list_rooms() {
    for (std::size_t i = 0; i < site_.places.size(); ++i) {
      const Place& place = site_.places[i];
      if (!place.room.empty() && !building_.is_lift_shaft(place))
        audit_.rooms.push_back({i, building_.floor_of(place), site::room_area(place)});
    }
    if (audit_.rooms.empty())
      throw Error(
          "the model has no rooms. Read it with --find-rooms, or give their outlines as \"rooms\" in a site "
          "file");
    visits_ = std::vector<Visit>(audit_.rooms.size());
  }

  void skip(std::string what, const Phrase& why) {
    audit_.not_checked.push_back({std::move(what), building_.words(why)});
  }

  void find_entrances(const Walks& out) {
    for (const End& end : options_.from.empty() ? exits_ : options_.from) {
      if (const Point* point = std::get_if<Point>(&end.value)) {
        add_entrance(end, *point);
        continue;
      }
      for (const Place& place : world_.places(std::get<std::string>(end.value))) {
        const auto door = std::find_if(site_.doors.begin(), site_.doors.end(),
                                       [&](const Door& one) { return one.exit && one.id == place.id; });
        // A map has no heights at its doors.
        if (door != site_.doors.end() && !site_.geo) {
          add_outer_door(*door, out);
        } else {
          add_entrance(place.id.empty() ? End(place.at) : End(place.id), place.at);
        }
      }
    }
  }

  void add_entrance(const End& start, Point at) {
    on_foot_from_.push_back(start);
    on_wheels_from_.push_back(start);
    entrances_.push_back(at);
  }

  void add_outer_door(const Door& door, const Walks& out) {
    auto ground = ground_outside(door, building_, out);
    if (ground) {
      // Terrain that does not meet the building says nothing of its steps.
      const Route approach = world_.route(door.at, *ground, {.agent = walker_});
      if (approach.status != Status::found && !is_joined(approach)) ground.reset();
    }
    const auto level = ground ? world_.snap(*ground, {.agent = chair_}) : std::nullopt;
    // The snap may move along the ground, but not up a step.
    const bool is_level = level && std::abs(building_.height_of(*level - *ground)) <= step_free.step;
    const double rise = ground ? std::abs(building_.height_of(door.at - *ground)) : 0;
    const std::string title = building_.title_of(door);
    if (is_level || rise <= chair_.step) {
      if (!is_level) skip(title, phrase::no_ground);
      return add_entrance(is_level ? *level : door.at, door.at);
    }
    on_foot_from_.push_back(*ground);
    entrances_.push_back(door.at);
    stepped_doors_.push_back(door.at);
    steps_.push_back({Why::Kind::step_too_high, door.at, rise, chair_.step, door.name,
                      building_.words(phrase::no_ramp, {title, building_.metres(rise)})});
  }

  /// The height of the entrance that is nearest in height to a room.
  [[nodiscard]] double entrance_level(const Place& room) const {
    const double own = building_.height_of(room.at);
    double level = infinity;
    for (const Point at : entrances_) {
      if (std::abs(building_.height_of(at) - own) < std::abs(level - own)) level = building_.height_of(at);
    }
    return level;
  }

  void measure(std::size_t i, const Walks& out, const Walks& on_foot, const Walks& on_wheels) {
    RoomAudit& room = audit_.rooms[i];
    Visit& visit = visits_[i];
    const Place& place = place_of(i);
    visit.way = {i};
    Point start;
    room.escape = out.from_farthest(place, start);
    if (room.escape) room.escape_from = start;
    room.walk = on_foot.from_centre(place, &visit.on_foot);
    // From a room that has a way out, all barriers are outside the door.
    visit.has_way = room.walk || has_barriers(visit.on_foot) || (room.escape && is_joined(visit.on_foot));
    room.exempt =
        building_.is_exempt(place, !visit.has_way) || is_flight(place, out.samples_in(place), building_);
    visit.is_lost = !visit.has_way && !room.exempt && visit.on_foot.status != Status::start_blocked;
    room.wheelchair =
        on_wheels.from_centre(place, visit.has_way && !room.exempt ? &visit.on_wheels : nullptr);
    Circle circle = largest_circle(place, on_wheels.samples_in(place), world_, chair_);
    if (circle.radius == 0)
      circle =
          largest_circle(place, out.samples_in(place), world_, {0, chair_.height, chair_.step, chair_.slope});
    room.turning = 2 * circle.radius;
    visit.turning_at = circle.centre;
  }

  /// Finds the storeys that have a way in beside their rooms, and those that have no rooms to judge.
  void survey_storeys(const Walks& out) {
    constexpr double least_floor = 10;  // Square metres. Less may be a landing.
    constexpr double least_storey = 1.5;
    open_floor_ = out.open_floor();
    for (std::size_t storey = 0; storey < building_.floors.size(); ++storey) {
      const auto is_near = [&](Point at, double reach) {
        return std::abs(building_.height_of(at) - building_.floors[storey].elevation) < reach;
      };
      bool is_used = open_floor_[storey] > least_floor;
      for (const Door& door : site_.doors) is_used = is_used || is_near(door.at, site::floor_reach);
      for (std::size_t i = 0; i < visits_.size(); ++i)
        is_used = is_used && !is_near(place_of(i).at, least_storey);
      if (is_used) skip(building_.quoted(building_.floors[storey].name), phrase::no_rooms);
    }
  }

  [[nodiscard]] bool share_storey(std::size_t a, std::size_t b) const {
    return audit_.rooms[a].floor == audit_.rooms[b].floor &&
           building_.storey_of(place_of(a).at) == building_.storey_of(place_of(b).at);
  }

  [[nodiscard]] bool is_storey_cut_off(std::size_t room) const {
    const Place& place = place_of(room);
    for (std::size_t i = 0; i < visits_.size(); ++i) {
      if (share_storey(i, room) && visits_[i].has_way) return false;
    }
    return open_floor_[building_.storey_of(place.at)] == 0 &&
           std::abs(entrance_level(place) - building_.height_of(place.at)) > explain::highest_barrier;
  }

  /// The longest of the lost rooms, which is likely to be their corridor.
  [[nodiscard]] std::optional<std::size_t> next_hub() const {
    std::optional<std::size_t> hub;
    double longest = -1;
    for (std::size_t i = 0; i < visits_.size(); ++i) {
      if (!visits_[i].is_lost) continue;
      for (const auto& corners : place_of(i).room) {
        const double reach = distance(corners[0], place_of(i).at);
        if (reach > longest) hub = i;
        longest = std::max(longest, reach);
      }
    }
    return hub;
  }

  /// Rooms that are cut off together are one finding.
  void gather_lost_rooms(const Walks& on_foot) {
    while (const auto hub = next_hub()) {
      const Place& place = place_of(*hub);
      const std::string& floor = audit_.rooms[*hub].floor;
      const std::optional<Why>& reason = visits_[*hub].on_foot.why;
      const bool is_storey = is_storey_cut_off(*hub);
      const bool is_blocked = !is_storey && reason && !reason->object.empty() &&
                              site::door_at(site_.doors, reason->at, building_.model.up) != nullptr;
      Why why = is_blocked ? *reason
                           : about(*hub, {.at = place.at}, is_storey ? phrase::no_stair : phrase::no_door);
      if (is_storey) why.object = floor;
      for (std::size_t i = 0; i < visits_.size(); ++i) {
        Visit& visit = visits_[i];
        if (!visit.is_lost) continue;
        if (i != *hub && !(is_storey ? share_storey(i, *hub) : on_foot.are_joined(place_of(i), place)))
          continue;
        visit.is_lost = false;
        visit.hub = &place;
        if (is_blocked) {
          findings_.add(visit.way, Rule::walk, why);
        } else {
          findings_.add(visit.way, Rule::walk, is_storey ? Kind::no_stair : Kind::disconnected, why, floor);
        }
      }
    }
  }

  /// Words a finding about a room.
  [[nodiscard]] Why about(std::size_t room, Why why, const Phrase& phrase) const {
    const Place& place = place_of(room);
    const int places = &phrase == &phrase::far_escape ? 1 : 2;
    why.object = place.name;
    why.text = building_.words(
        phrase, {building_.title_of(place),
                 building_.metres_against(why.has.value_or(0), why.needs.value_or(0), places),
                 building_.metres(why.needs.value_or(0), places), building_.quoted(audit_.rooms[room].floor),
                 findings_.trouble_with_lifts(place, entrance_level(place)).value_or("")});
    return why;
  }

  void add_for_room(WayIn way, Rule rule, Kind kind, const Why& why, const Phrase& phrase) {
    findings_.add(way, rule, kind, about(way.room, why, phrase), audit_.rooms[way.room].floor);
  }

  void judge(std::size_t i, const Walks& on_foot, const Walks& on_wheels) {
    const RoomAudit& room = audit_.rooms[i];
    const Place& place = place_of(i);
    Visit& visit = visits_[i];
    if (!room.walk && visit.on_foot.status == Status::start_blocked)
      return add_for_room({i}, Rule::walk, Kind::no_room, {.at = place.at}, phrase::no_room);
    WayIn wheels = visit.way;
    const double level = visit.hub != nullptr ? building_.height_of(visit.hub->at) : entrance_level(place);
    if (visit.hub != nullptr) {
      const End hub = visit.hub->id;
      visit.on_foot = on_foot.route(place, {&hub, 1});
      visit.on_wheels = on_wheels.route(place, {&hub, 1});
    }
    if (visit.has_way || visit.on_foot.status == Status::found || has_barriers(visit.on_foot)) {
      if (visit.on_foot.why) findings_.add_all(visit.way, Rule::walk, place, visit.on_foot.why->all, level);
      if (!room.wheelchair) follow_wheelchair(wheels, on_wheels, level);
    }
    if (room.turning < options_.turning - arc_tolerance)
      add_for_room(wheels, Rule::turning, Kind::no_room,
                   {.at = visit.turning_at, .has = room.turning, .needs = options_.turning},
                   phrase::no_turning);
  }

  void follow_wheelchair(WayIn& way, const Walks& on_wheels, double level) {
    const Place& place = place_of(way.room);
    Visit& visit = visits_[way.room];
    Route& route = visit.on_wheels;
    if (visit.hub == nullptr && !steps_.empty() && !has_barriers(route)) {
      // A wheelchair has no place outside these doors, so it goes on from the doorway.
      route = on_wheels.route(place, stepped_doors_);
      findings_.add(way, Rule::wheelchair, Kind::step_too_high, steps_[route.goal],
                    building_.floor_of(steps_[route.goal].at));
    }
    if (is_joined(route)) {
      findings_.add_all(way, Rule::wheelchair, place, route.why->all, level);
    } else if (route.status == Status::start_blocked) {
      add_for_room(way, Rule::wheelchair, Kind::no_room, {.at = place.at}, phrase::no_room);
    } else if (route.status != Status::found && !way.last && audit_.rooms[way.room].walk) {
      add_for_room(way, Rule::wheelchair, Kind::no_lift, {.at = place.at}, phrase::no_step_free);
    }
  }

  /// Behind a barrier, the way out is measured for someone who gets past it.
  void judge_escape() {
    Agent able = walker_;
    bool is_needed = false;
    for (std::size_t i = 0; i < visits_.size(); ++i) {
      if (audit_.rooms[i].escape || audit_.rooms[i].walk || !visits_[i].has_way) continue;
      for (const Why& why : visits_[i].on_foot.why->all) {
        constexpr double spare = 0.02;
        if (!why.has) continue;
        is_needed = true;
        if (why.kind == Why::Kind::too_narrow) able.radius = std::min(able.radius, *why.has / 2 - spare);
        if (why.kind == Why::Kind::too_low) able.height = std::min(able.height, *why.has - spare);
        if (why.kind == Why::Kind::step_too_high) able.step = std::max(able.step, *why.has + spare);
        if (why.kind == Why::Kind::too_steep) able.slope = std::max(able.slope, *why.has + 1);
      }
    }
    std::optional<Walks> beyond;
    if (is_needed) beyond.emplace(building_, escape_world_, exits_, able, Walks::for_corners);
    for (std::size_t i = 0; i < visits_.size(); ++i) {
      const RoomAudit& room = audit_.rooms[i];
      if (room.exempt) continue;
      Why why = {
          .at = room.escape_from.value_or(place_of(i).at), .has = room.escape, .needs = options_.escape};
      if (!room.escape && !room.walk && beyond) why.has = beyond->from_farthest(place_of(i), why.at);
      if (why.has > options_.escape) {
        add_for_room(visits_[i].way, Rule::escape, Kind::too_far, why, phrase::far_escape);
      } else if (!why.has && room.walk) {
        add_for_room({i}, Rule::escape, Kind::disconnected, why, phrase::no_escape);
      }
    }
  }

  void list_unread() {
    for (const Object& object : building_.model.objects) {
      const auto kind = site::unread_kind(object);
      if (!kind) continue;
      const auto door = std::find_if(site_.doors.begin(), site_.doors.end(),
                                     [&](const Door& one) { return one.id == object.id; });
      skip(door != site_.doors.end() ? building_.title_of(*door) : building_.quoted(object.name),
           phrase::unread[std::size_t(*kind)]);
    }
  }

  const World& world_;
  World escape_world_ = without_machines(world_);
  const std::vector<End> exits_ = {"exit"};
  Audit& audit_;
  const AuditOptions& options_;
  Agent walker_;
  Agent chair_;
  Building building_;
  const Site& site_;
  Findings findings_;
  std::vector<Visit> visits_;  // One for each room.
  std::vector<Point> entrances_;
  std::vector<End> on_foot_from_;
  std::vector<End> on_wheels_from_;
  std::vector<End> stepped_doors_;  // The entrances that have no level ground outside.
  std::vector<Why> steps_;          // One for each of those.
  std::vector<double> open_floor_;  // Each storey's square metres in no room that lead to an exit.
};

}  // namespace
}  // namespace auditing

Audit audit(const World& world, const AuditOptions& options) {
  auditing::check(options);
  if (world.is_runtime())
    throw Error("this is a runtime world, which keeps no geometry. For the audit, use a full bake",
                Error::Code::unsupported);
  Audit result = {options};
  auditing::Auditor(world, result).run();
  return result;
}

}  // namespace voxway
