// Everyone moves at once, from what they saw of the others at the start of the step. Entering and boarding go
// in the order of ids. So no result depends on the threads.
#include "crowd/simulation.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/parallel.hpp"
#include "base/sort_in_place.hpp"
#include "geometry/leap_arc.hpp"
#include "navmesh/walk.hpp"

namespace voxway::crowd {
namespace {

constexpr double longest_step = 0.05;  // Seconds.
constexpr int usual_lift_capacity = 8;
constexpr double doors_open = 5;  // Seconds, at each end of a lift's ride.
/// People wait this near to a link that only takes so many.
constexpr double queue_reach = 1.2;

using PersonState = Person::State;

bool has_capacity(const Link& link) { return link.kind == LinkKind::lift || link.capacity; }

}  // namespace

Point Simulation::position_of(const Pedestrian& person) const {
  if (!person.ride) return person.at.point();
  const auto& [kind, link, from, to, begins, ends, over] = *person.ride;
  const double share = std::clamp((time() - begins) / std::max(ends - begins, longest_step), 0.0, 1.0);
  if (over) return share < 0.5 ? leap_at(from, *over, 2 * share) : leap_at(*over, to, 2 * share - 1);
  return site::is_leap(kind) ? leap_at(from, to, share) : from + (to - from) * share;
}

void Simulation::advance(double seconds) {
  moment_.widest = moment_.fastest = 0;
  for (const Pedestrian& person : people) {
    if (person.state == PersonState::gone) continue;
    moment_.widest = std::max(moment_.widest, person.radius());
    moment_.fastest = std::max(moment_.fastest, person.speed);
  }
  // Two who are out of each other's sight must not meet within one step.
  const double longest = std::min(longest_step, heeded_gap / (8 * moment_.fastest));
  const auto steps = std::int64_t(std::ceil(seconds / longest - on_cut));
  const double start = moment_.time;
  for (std::int64_t i = 1; i <= steps; ++i) {
    moment_.step = seconds / double(steps);
    step();
    moment_.time = start + double(i) * moment_.step;
  }
}

void Simulation::add_body(std::uint32_t id) {
  const Pedestrian& person = people[id];
  const bool standing = person.state != PersonState::walking;
  moment_.any_standing = moment_.any_standing || standing;
  bodies_.add({person.at.at, person.goal, person.wish, person.rank, float(person.at.height),
               float(person.radius()), id, person.leader, standing});
}

bool Simulation::has_room(const Pedestrian& person, const navmesh::Position& at) const {
  bool room = true;
  bodies_.near(at.point(), person.radius() + moment_.widest, [&](const SeenBody& other) {
    room = room && distance(other.at, at.at) >= person.radius() + other.radius - width_tolerance;
  });
  return room;
}

void Simulation::enter(std::uint32_t id) {
  Pedestrian& person = people[id];
  if (person.start > time() + on_cut || !has_room(person, person.at)) return;
  person.state = PersonState::walking;
  person.present = true;
  plan_way(person, bodies_, moment_);
  if (person.way.bend != person.at.at) person.heading = unit(person.way.bend - person.at.at);
  add_body(id);
}

/// A rider steps out where there is room near the stop, and otherwise waits.
void Simulation::alight(std::uint32_t id) {
  constexpr int places = 24;

  Pedestrian& person = people[id];
  if (time() < person.ride->ends) return;
  const auto stop = person.guide->navigator->snap(person.ride->to, stop_reach);
  for (int i = 0; stop && i < (site::is_leap(person.ride->kind) ? 1 : places); ++i) {
    const Vec2 aside =
        Vec2{std::cos(i * golden_angle), std::sin(i * golden_angle)} * (1.2 * person.radius() * std::sqrt(i));
    const auto at = i == 0 ? stop : move_straight(person.navmesh(), *stop, stop->at + aside);
    if (!at || !has_room(person, *at)) continue;

    person.at = *at;
    person.ride.reset();
    person.walls_at.reset();
    person.planned_at = -1;
    person.way = {};
    person.wish = person.course = {};
    person.state = PersonState::walking;
    return add_body(id);
  }
}

/// Whether a walker has arrived, is cut off, or waits for a ride.
void Simulation::decide(Pedestrian& person) const {
  plan_way(person, bodies_, moment_);
  const double left = distance(person.at.at, person.way.bend);
  const bool boards = person.way.boards >= 0;
  const double reach = boards && has_capacity(person.links().link_of(person.way.boards)) ? queue_reach : 0;
  if (!boards || left > reach + person.radius()) {
    person.queued_at.reset();
  } else if (!person.queued_at) {
    person.queued_at = time();
  }
  if (person.way.cost == infinity) {
    person.state = PersonState::cut_off;
  } else if (person.way.ends && left <= person.radius()) {
    person.arrived = time();
    person.state = person.stay ? PersonState::standing : PersonState::gone;
    person.present = person.stay;
  }
}

std::optional<double> Simulation::take_seat(const Link& link, std::uint32_t number, Point from,
                                            double seconds) {
  if (link.kind != LinkKind::lift)
    return !link.capacity || riders_[number] < *link.capacity ? std::optional(time()) : std::nullopt;
  Car& car = cars_[number];
  if (time() >= car.free_at) car = {0, time() + doors_open, from, 0};
  if (time() > car.leaves_at || car.stop != from || car.riders >= link.capacity.value_or(usual_lift_capacity))
    return {};
  ++car.riders;
  car.free_at = std::max(car.free_at, car.leaves_at + 2 * seconds + doors_open);
  return car.leaves_at;
}

/// First come, first served.
void Simulation::board() {
  std::vector<std::pair<double, std::uint32_t>> queue;
  riders_.clear();
  for (std::uint32_t id = 0; id < people.size(); ++id) {
    if (people[id].ride) ++riders_[people[id].ride->link];
    if (people[id].queued_at && people[id].state == PersonState::walking)
      queue.emplace_back(*people[id].queued_at, id);
  }
  sort_in_place(queue.begin(), queue.end());
  for (const auto& [since, id] : queue) {
    Pedestrian& person = people[id];
    const navmesh::Links& links = person.links();
    const navmesh::Stop& from = links.stops()[person.way.boards];
    const Point to = links.stops()[person.way.alights].position.point();
    const Link& link = links.link_of(person.way.boards);
    const double seconds = site::ride_seconds(link.kind, distance(from.position.point(), to) / scale_);
    const auto begins = take_seat(link, from.link, link.stops[from.order], seconds);
    if (!begins) continue;
    ++riders_[from.link];
    person.ride = {link.kind,
                   from.link,
                   has_capacity(link) ? from.position.point() : person.at.point(),
                   to,
                   *begins,
                   *begins + seconds,
                   links.over(person.way.boards)};
    person.state = PersonState::riding;
    person.queued_at.reset();
  }
}

void Simulation::step() {
  bodies_.reset(people.size(), 2 * moment_.widest + heeded_gap);
  moment_.any_standing = false;
  for (std::uint32_t id = 0; id < people.size(); ++id) {
    if (people[id].is_on_floor()) add_body(id);
  }
  for (std::uint32_t id = 0; id < people.size(); ++id) {
    if (people[id].state == PersonState::waiting) enter(id);
    if (people[id].state == PersonState::riding) alight(id);
  }
  parallel_for_ranges(people.size(), [&](std::size_t id) {
    Pedestrian& person = people[id];
    if (person.state == PersonState::walking) decide(person);
    if (person.is_on_floor() && person.at.polygon >= 0)
      take_step(person, std::uint32_t(id), bodies_, moment_);
  });
  board();
}

}  // namespace voxway::crowd
