// Asks a World about each room. One field from the exits shows each room's worst point, and a route from
// there gives the figure.
#include "voxway/audit.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "audit/turning_circle.hpp"
#include "base/decimal.hpp"
#include "base/parallel.hpp"
#include "base/sort_stably.hpp"
#include "geometry/box.hpp"
#include "site/lift_rooms.hpp"
#include "site/site_lookup.hpp"
#include "text/phrases.hpp"

namespace voxway {
namespace {

using Rule = Finding::Rule;

void check(const AuditOptions& options) {
  if (!(options.width > 0 && options.width <= 1000))
    throw Error("width must be above 0, and at most 1000 metres");
  if (!(options.turning > 0 && options.turning <= 1000))
    throw Error("turning must be above 0, and at most 1000 metres");
  if (!(options.escape > 0 && options.escape <= 1e6))
    throw Error("escape must be above 0, and at most 1e6 metres");
}

/// A room that is named as a lift, or a small one with a lift's stop in it. In a hall, the stop is only where
/// one waits.
bool is_lift_shaft(const Place& room, const Model& model) {
  constexpr double largest_shaft = 16;  // Square metres.
  if (site::is_named_as_lift(room)) return true;
  return site::room_area(room) <= largest_shaft &&
         std::any_of(model.site.links.begin(), model.site.links.end(), [&](const Link& link) {
           return link.kind == LinkKind::lift &&
                  std::any_of(link.stops.begin(), link.stops.end(), [&](Point stop) {
                    // The room's floor may be that of the pit.
                    constexpr double deepest_pit = 2;
                    const Point above = site::upright(stop - room.at, model.up);
                    return norm(plan(above)) < site::floor_reach && above.y > -site::floor_reach &&
                           above.y < deepest_pit;
                  });
         });
}

World without_machines(World world) {
  std::set<std::string> names;
  const std::vector<Link> links = world.links();
  const auto is_machine = [](const Link& link) {
    return link.kind == LinkKind::lift || link.kind == LinkKind::escalator;
  };
  for (const Link& link : links) {
    if (is_machine(link) && names.insert(link.name).second) world.remove_link(link.name);
  }
  for (const Link& link : links) {
    if (!is_machine(link) && names.count(link.name) > 0) world.add_link(link);
  }
  return world;
}

/// Two rooms' ways may meet one flight of stairs at different points of its width.
bool is_same_barrier(const Finding& a, const Finding& b) {
  constexpr double across_a_flight = 2.5;
  constexpr double across_a_door = 0.6;
  const bool is_step = a.has && a.needs && *a.has > *a.needs;
  return a.rule == b.rule && a.needs == b.needs && (is_step || a.object == b.object) &&
         distance(a.at, b.at) < (is_step || !a.has ? across_a_flight : across_a_door);
}

class Auditor {
 public:
  Auditor(const World& world, const AuditOptions& options)
      : world_(world),
        model_(world.model()),
        options_(options),
        entrances_(options.from.empty() ? std::vector<End>{"exit"} : options.from),
        floors_(world.info().floors),
        on_foot_({.language = options.language}),
        on_wheels_({.agent = step_free, .language = options.language}) {
    on_wheels_.agent.radius = options.width / 2;
  }

  Audit run() {
    Audit audit = {options_};
    for (std::size_t i = 0; i < model_.site.places.size(); ++i) {
      const Place& place = model_.site.places[i];
      if (!place.room.empty() && !is_lift_shaft(place, model_))
        audit.rooms.push_back(
            {i, place.floor.empty() ? floor_of(place.at) : place.floor, site::room_area(place)});
    }
    if (audit.rooms.empty())
      throw Error(
          "the model has no rooms. Read it with --find-rooms, or give their outlines as \"rooms\" in a site "
          "file");
    constexpr double most_samples = 2e6;
    const double spacing = std::max(0.2, std::sqrt(world_.info().floor_area / most_samples));
    const World escape = without_machines(world_);
    field_ = escape.field(std::array{End("exit")}, spacing, on_foot_);
    sort_stably(field_.samples.begin(), field_.samples.end(), [](const auto& a, const auto& b) {
      return std::tie(a.at.x, a.at.y, a.at.z) < std::tie(b.at.x, b.at.y, b.at.z);
    });
    world_.prepare({.agent = on_wheels_.agent, .why = false});
    const WallIndex walls(world_.surface(on_wheels_.agent), model_.up);

    std::vector<std::vector<Finding>> found(audit.rooms.size());
    parallel_for(found.size(), [&](std::size_t i) {
      RoomAudit& room = audit.rooms[i];
      const std::vector<Field::Sample> samples = samples_in(place_of(room));
      room.walk = check_access(room, Rule::walk, found[i]);
      if (room.walk) room.wheelchair = check_access(room, Rule::wheelchair, found[i]);
      check_turning(room, walls, samples, found[i]);
      check_escape(room, escape, samples, found[i]);
    });
    for (std::size_t i = 0; i < found.size(); ++i) {
      for (Finding& finding : found[i]) merge(std::move(finding), i, audit.findings);
    }
    sort_stably(audit.findings.begin(), audit.findings.end(), [](const Finding& a, const Finding& b) {
      return std::pair(b.rooms.size(), a.rule) < std::pair(a.rooms.size(), b.rule);
    });
    return audit;
  }

 private:
  [[nodiscard]] const Place& place_of(const RoomAudit& room) const { return model_.site.places[room.place]; }
  [[nodiscard]] std::string floor_of(Point point) const {
    return floors_.empty() ? "" : floors_[site::floor_at(floors_, site::upright(point, model_.up).y)].name;
  }
  [[nodiscard]] std::string words(const Phrase& phrase,
                                  std::initializer_list<std::string_view> parts = {}) const {
    return say(options_.language, phrase, parts);
  }
  [[nodiscard]] std::string metres(double length, int places) const {
    return words(phrase::metres, {decimal(length, places)});
  }
  [[nodiscard]] std::string title_of(const RoomAudit& room) const {
    return words(phrase::quoted, {site::title_of(place_of(room))});
  }

  [[nodiscard]] std::vector<Field::Sample> samples_in(const Place& room) const {
    Box box = Box::none();
    for (const auto& [a, b, c] : room.room) box = box.with(a).with(b).with(c);
    box = box.grown(site::along_model({0, site::floor_reach, 0}, model_.up));
    std::vector<Field::Sample> samples;
    auto sample = std::partition_point(field_.samples.begin(), field_.samples.end(),
                                       [&](const Field::Sample& one) { return one.at.x < box.min.x; });
    for (; sample != field_.samples.end() && sample->at.x <= box.max.x; ++sample) {
      if (box.overlaps({sample->at, sample->at}) && site::is_in_room(room, sample->at, model_.up))
        samples.push_back(*sample);
    }
    return samples;
  }

  std::optional<double> check_access(const RoomAudit& room, Rule rule, std::vector<Finding>& found) const {
    RouteOptions options = rule == Rule::walk ? on_foot_ : on_wheels_;
    const End goal = place_of(room).id;
    options.why = false;
    std::optional<Route> best;
    for (const End& entrance : entrances_) {
      Route route = world_.route(entrance, goal, options);
      if (route.status == Status::found && (!best || route.cost < best->cost)) best = std::move(route);
    }
    if (best) return best->length;

    // From the room, one search finds the mildest way to any entrance.
    options.why = true;
    Route back = world_.route_to_nearest(goal, entrances_, options);
    if (back.status == Status::found) back = world_.route(entrances_[back.goal], goal, options);
    const Phrase& opening = rule == Rule::walk ? phrase::not_on_foot : phrase::not_on_wheels;
    if (!back.why) {
      const Point at = place_of(room).at;
      found.push_back(
          {rule, at, room.floor, {}, {}, place_of(room).name, words(opening, {words(phrase::no_room)})});
      return {};
    }
    for (const Why& why : back.why->all)
      found.push_back(
          {rule, why.at, floor_of(why.at), why.has, why.needs, why.object, words(opening, {why.text})});
    return {};
  }

  void check_turning(RoomAudit& room, const WallIndex& walls, std::span<const Field::Sample> samples,
                     std::vector<Finding>& found) const {
    const Place& place = place_of(room);
    // A step or a steep ramp is floor for a walker, but no place to turn.
    const RouteOptions any_width = {.agent = {0, step_free.height, step_free.step, step_free.slope},
                                    .snap = 0.01};
    std::vector<Point> seeds;
    for (const Field::Sample& sample : samples) seeds.push_back(sample.at);
    seeds.push_back(place.at);
    Circle circle = walls.largest_circle(place, seeds);
    if (!world_.snap(circle.centre, any_width)) {
      std::erase_if(seeds, [&](Point seed) { return !world_.snap(seed, any_width); });
      circle = walls.largest_circle(place, seeds);
    }
    room.turning = 2 * circle.radius;
    if (room.turning >= options_.turning - arc_tolerance) return;
    found.push_back(
        {Rule::turning, circle.centre, room.floor, room.turning, options_.turning, place.name,
         words(phrase::no_turning, {title_of(room), metres(room.turning, 2), metres(options_.turning, 2)})});
  }

  void check_escape(RoomAudit& room, const World& world, std::span<const Field::Sample> samples,
                    std::vector<Finding>& found) const {
    const Field::Sample* worst = nullptr;
    for (const Field::Sample& sample : samples) {
      if (sample.cost < infinity && (worst == nullptr || sample.cost > worst->cost)) worst = &sample;
    }
    const RouteOptions quiet = {.why = false};
    Route route = world.route(worst != nullptr ? End(worst->at) : End(place_of(room).id), "exit", quiet);
    if (worst != nullptr && route.points.size() > 1) {
      // The worst point is in a corner, up to a spacing beyond the worst sample.
      const Point away = route.points[0] - route.points[1];
      const Point corner =
          world.slide(worst->at, worst->at + away * (2 * field_.spacing / std::max(norm(away), on_cut)));
      Route further = world.route(corner, "exit", quiet);
      if (further.length > route.length && site::is_in_room(place_of(room), corner, model_.up))
        route = std::move(further);
    }
    const std::string& name = place_of(room).name;
    if (route.status != Status::found) {
      if (room.walk)
        found.push_back({Rule::escape,
                         place_of(room).at,
                         room.floor,
                         {},
                         options_.escape,
                         name,
                         words(phrase::no_escape, {title_of(room)})});
      return;
    }
    room.escape = route.length;
    for (const Ride& ride : route.links)
      *room.escape += distance(route.points[ride.index], route.points[ride.index + 1]);
    room.escape_from = route.points[0];
    if (*room.escape <= options_.escape) return;
    found.push_back(
        {Rule::escape, route.points[0], room.floor, room.escape, options_.escape, name,
         words(phrase::far_escape, {title_of(room), metres(*room.escape, 1), metres(options_.escape, 1)})});
  }

  static void merge(Finding finding, std::size_t room, std::vector<Finding>& findings) {
    auto same = findings.end();
    if (finding.rule <= Rule::wheelchair)
      same = std::find_if(findings.begin(), findings.end(),
                          [&](const Finding& one) { return is_same_barrier(one, finding); });
    if (same == findings.end()) same = findings.insert(same, std::move(finding));
    if (same->rooms.empty() || same->rooms.back() != room) same->rooms.push_back(room);
  }

  const World& world_;
  const Model& model_;
  const AuditOptions& options_;
  std::vector<End> entrances_;
  std::vector<Floor> floors_;
  RouteOptions on_foot_;
  RouteOptions on_wheels_;
  Field field_;  // From the exits, in order of x.
};

}  // namespace

Audit audit(const World& world, const AuditOptions& options) {
  check(options);
  if (world.is_runtime())
    throw Error("this is a runtime world, which keeps no geometry. For the audit, use a full bake");
  return Auditor(world, options).run();
}

}  // namespace voxway
