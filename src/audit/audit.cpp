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

/// Whether a route failed at barriers that are meant as a way in, or at something that stands in a doorway.
bool has_barriers(const Route& route) {
  return route.why && std::none_of(route.why->all.begin(), route.why->all.end(), explain::is_far_fetched);
}

/// What is known of a room beyond its RoomAudit.
struct Visit {
  Route on_foot;  // The attempts that failed.
  Route on_wheels;
  Point turning_at;
  WayIn way;
  bool is_lost = false;        // No door or stair leads to it, and no finding says so yet.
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
    const World escape_world = without_machines(world_);
    const Walks out(building_, escape_world, {"exit"}, walker_);
    find_entrances(out);
    const World inward = reversed(world_);
    const Walks on_foot(building_, inward, on_foot_from_, walker_);
    const Walks on_wheels(building_, inward, on_wheels_from_, chair_);
    measure(out, on_foot, on_wheels);
    survey_storeys(out);
    gather_lost_rooms(inward);
    for (std::size_t i = 0; i < visits_.size(); ++i) {
      if (!audit_.rooms[i].exempt) judge(i, on_foot, on_wheels);
    }
    judge_escape(escape_world);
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
    for (const End& end : options_.from.empty() ? std::vector<End>{"exit"} : options_.from) {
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
    const auto ground = ground_outside(door, building_, out);
    const auto level = ground ? world_.snap(*ground, {.agent = chair_}) : std::nullopt;
    // The snap may move along the ground, but not up a step.
    if (level && std::abs(building_.height_of(*level - *ground)) <= step_free.step)
      return add_entrance(*level, door.at);
    const double rise = ground ? std::abs(building_.height_of(door.at - *ground)) : 0;
    if (rise <= chair_.step) {
      skip(building_.title_of(door), phrase::no_ground);
      return add_entrance(door.at, door.at);
    }
    on_foot_from_.push_back(*ground);
    entrances_.push_back(door.at);
    steps_.push_back({Why::Kind::step_too_high, door.at, rise, chair_.step, door.name,
                      building_.words(phrase::no_ramp, {building_.title_of(door), building_.metres(rise)})});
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

  void measure(const Walks& out, const Walks& on_foot, const Walks& on_wheels) {
    constexpr std::size_t batches = 16;  // Each has a Query of its own.
    // A step or a steep ramp is floor for a walker, but no place to turn.
    const RouteOptions any_width = {.agent = {0, chair_.height, chair_.step, chair_.slope}, .snap = 0.05};
    parallel_for(batches, [&](std::size_t batch) {
      Query floor = world_.query(any_width);
      for (std::size_t i = batch; i < visits_.size(); i += batches) {
        RoomAudit& room = audit_.rooms[i];
        Visit& visit = visits_[i];
        const Place& place = place_of(i);
        room.walk = on_foot.from_centre(place, visit.on_foot);
        room.wheelchair = on_wheels.from_centre(place, visit.on_wheels);
        if (Point start; (room.escape = out.from_farthest(place, start))) room.escape_from = start;
        const Circle circle = largest_circle(place, out.samples_in(place), floor, building_.model.up);
        room.turning = 2 * circle.radius;
        visit.turning_at = circle.centre;
        visit.way = {i};
        const bool is_shut = !room.walk && !has_barriers(visit.on_foot);
        room.exempt = building_.is_exempt(place, is_shut);
        visit.is_lost = is_shut && !room.exempt && visit.on_foot.status != Status::start_blocked;
      }
    });
  }

  /// Finds the storeys that have a way in beside their rooms, and those that have no rooms to judge.
  void survey_storeys(const Walks& out) {
    constexpr double least_floor = 10;  // Square metres. Less may be a landing.
    constexpr double least_storey = 1.5;
    open_floor_.assign(building_.floors.size(), 0);
    for (const Field::Sample& sample : out.samples_elsewhere()) {
      const std::size_t storey = building_.storey_of(sample.at);
      if (sample.cost < infinity &&
          std::abs(building_.height_of(sample.at) - building_.floors[storey].elevation) < site::floor_reach)
        open_floor_[storey] += out.spacing() * out.spacing();
    }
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
      if (share_storey(i, room) && (audit_.rooms[i].walk || has_barriers(visits_[i].on_foot))) return false;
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
  void gather_lost_rooms(const World& world) {
    Query query = world.query({.agent = walker_});
    while (const auto hub = next_hub()) {
      const Place& place = place_of(*hub);
      const std::string& floor = audit_.rooms[*hub].floor;
      const std::optional<Why>& reason = visits_[*hub].on_foot.why;
      const bool is_storey = is_storey_cut_off(*hub);
      const bool is_blocked = !is_storey && reason && reason->kind == Why::Kind::disconnected &&
                              !reason->object.empty() &&
                              site::door_at(site_.doors, reason->at, building_.model.up) != nullptr;
      Why why = {.at = place.at, .object = is_storey ? floor : place.name};
      why.text = is_storey ? building_.words(
                                 phrase::no_stair,
                                 {building_.quoted(floor),
                                  findings_.trouble_with_lifts(place, entrance_level(place)).value_or("")})
                           : building_.words(phrase::no_door, {building_.title_of(place)});
      for (std::size_t i = 0; i < visits_.size(); ++i) {
        Visit& visit = visits_[i];
        if (!visit.is_lost) continue;
        if (i != *hub && !(is_storey ? share_storey(i, *hub)
                                     : query.route(place_of(i).id, place.id).status == Status::found))
          continue;
        visit.is_lost = false;
        visit.hub = &place;
        if (is_blocked) {
          findings_.add(visit.way, Rule::walk, *reason);
        } else {
          findings_.add(visit.way, Rule::walk, is_storey ? Kind::no_stair : Kind::disconnected, why, floor);
        }
      }
    }
  }

  void add_for_room(WayIn way, Rule rule, Kind kind, Why why, const Phrase& phrase, int places = 2) {
    const Place& place = place_of(way.room);
    why.object = place.name;
    why.text =
        building_.words(phrase, {building_.title_of(place), building_.metres(why.has.value_or(0), places),
                                 building_.metres(why.needs.value_or(0), places)});
    findings_.add(way, rule, kind, why, audit_.rooms[way.room].floor);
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
    if (has_barriers(visit.on_foot))
      findings_.add_all(visit.way, Rule::walk, place, visit.on_foot.why->all, level);
    if (!room.wheelchair &&
        (visit.hub == nullptr || visit.on_foot.status == Status::found || has_barriers(visit.on_foot)))
      follow_wheelchair(wheels, on_wheels, level);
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
      std::vector<End> doorways;
      for (const Why& step : steps_) doorways.push_back(step.at);
      route = on_wheels.route(place, doorways);
      findings_.add(way, Rule::wheelchair, Kind::step_too_high, steps_[route.goal],
                    building_.floor_of(steps_[route.goal].at));
    }
    if (route.why && route.why->kind != Why::Kind::disconnected) {
      findings_.add_all(way, Rule::wheelchair, place, route.why->all, level);
    } else if (route.status == Status::start_blocked) {
      add_for_room(way, Rule::wheelchair, Kind::no_room, {.at = place.at}, phrase::no_room);
    } else if (route.status != Status::found && !way.last && audit_.rooms[way.room].walk) {
      add_for_room(way, Rule::wheelchair, Kind::disconnected, {.at = place.at}, phrase::no_step_free);
    }
  }

  /// Behind a barrier, the way out is measured for someone who gets past it.
  void judge_escape(const World& world) {
    Agent able = walker_;
    bool is_needed = false;
    for (std::size_t i = 0; i < visits_.size(); ++i) {
      if (audit_.rooms[i].escape || visits_[i].hub != nullptr || !has_barriers(visits_[i].on_foot)) continue;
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
    if (is_needed) beyond.emplace(building_, world, std::vector<End>{"exit"}, able);
    for (std::size_t i = 0; i < visits_.size(); ++i) {
      const RoomAudit& room = audit_.rooms[i];
      if (room.exempt) continue;
      Why why = {
          .at = room.escape_from.value_or(place_of(i).at), .has = room.escape, .needs = options_.escape};
      if (!room.escape && !room.walk && beyond) why.has = beyond->from_farthest(place_of(i), why.at);
      if (why.has > options_.escape) {
        add_for_room(visits_[i].way, Rule::escape, Kind::too_far, why, phrase::far_escape, 1);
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
  std::vector<Why> steps_;  // At the entrances that have no level ground outside.
  std::vector<double>
      open_floor_;  // For each storey, the square metres outside its rooms that lead to an exit.
};

}  // namespace
}  // namespace auditing

Audit audit(const World& world, const AuditOptions& options) {
  auditing::check(options);
  if (world.is_runtime())
    throw Error("this is a runtime world, which keeps no geometry. For the audit, use a full bake");
  Audit result = {options};
  auditing::Auditor(world, result).run();
  return result;
}

}  // namespace voxway
