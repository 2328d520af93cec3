// Everyone moves at once, from what they saw of the others at the start of the step. Entering, searching and
// boarding go in the order of ids. So no result depends on the threads.
#include "crowd/simulation.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"

namespace voxway::crowd {
namespace {

constexpr double longest_step = 0.05;  // Seconds, like the next.
constexpr double calm_before_return = 1;

using PersonState = Person::State;
using Kind = SeenBody::Kind;

}  // namespace

void Simulation::measure() {
  moment_.widest = moment_.fastest = 0;
  for (const Pedestrian& person : people) {
    moment_.widest = std::max(moment_.widest, person.radius);
    moment_.fastest = std::max({moment_.fastest, person.speed, norm(person.drive.value_or(Vec2{}))});
  }
}

void Simulation::advance(double seconds) {
  std::erase_if(people, [](const Pedestrian& person) { return person.state == PersonState::gone; });
  measure();
  separate();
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

void Simulation::see(std::uint32_t index) {
  const Pedestrian& person = people[index];
  const bool stands = !person.ride && person.goal == Vec2{};
  const bool has_stopped = person.corridor.empty() && (person.arrived || person.is_partial);
  const Point feet = person.feet();
  SeenBody body = {plan(feet),
                   float(feet.y),
                   float(person.height()),
                   float(person.radius),
                   stands ? 0 : float(person.speed),
                   person.id,
                   index,
                   has_stopped ? person.goal_tag : 0,
                   person.ride    ? Kind::rider
                   : stands       ? Kind::stander
                   : person.drive ? Kind::driven
                                  : Kind::walker,
                   person.goal,
                   person.wish,
                   person.precedence};
  moment_.slowest = std::min<double>(moment_.slowest, body.speed);
  if (!person.ride || is_solid(*person.ride)) moment_.bodies.add(body);
  if (!person.ride || !needs_landing(person)) return;
  body.at = person.at.at;
  body.feet = float(person.at.height);
  body.kind = Kind::landing;
  moment_.bodies.add(body);
}

void Simulation::see_bodies() {
  moment_.bodies.reset(people.size(), 2 * moment_.widest + heeded_gap);
  moment_.slowest = infinity;
  for (std::uint32_t index = 0; index < people.size(); ++index) {
    if (people[index].present) see(index);
  }
}

/// Those who have been pushed or placed push others in turn. Whoever finds no room so moves to the nearest.
void Simulation::separate() {
  constexpr std::size_t pushes_for_each = 64;
  std::vector<std::uint32_t> moved;
  for (std::uint32_t index = 0; index < people.size(); ++index) {
    if (people[index].pushed != Vec2{} && people[index].is_on_floor()) moved.push_back(index);
  }
  if (moved.empty()) return;
  see_bodies();
  std::vector<std::uint32_t> touched;
  const auto depth_of = [](const Pedestrian& a, const Pedestrian& b) {
    return a.radius + b.radius - distance(a.at.at, plan(b.feet()));
  };
  // A body is seen again wherever it is pushed to, so only its person says where it is.
  const auto touches_any = [&](const Pedestrian& person, double depth) {
    touched.clear();
    for (const SeenBody* other : moment_.near(person, person.at.point(), 0)) {
      if (other->id != person.id && depth_of(person, people[other->index]) > depth)
        touched.push_back(other->index);
    }
    return !touched.empty();
  };
  const auto push = [&](std::uint32_t index, const Position& to) {
    Pedestrian& person = people[index];
    person.pushed = person.pushed + (to.at - std::exchange(person.at, to).at);
    see(index);
  };
  for (std::size_t i = 0, most = pushes_for_each * moved.size(); i < std::min(moved.size(), most); ++i) {
    const Pedestrian& person = people[moved[i]];
    touches_any(person, width_tolerance);
    for (const std::uint32_t index : touched) {
      const Pedestrian& other = people[index];
      const double depth = depth_of(person, other);
      if (!other.is_on_floor() || other.priority > person.priority || depth <= width_tolerance) continue;
      const Vec2 away = other.at.at == person.at.at ? other.heading : unit(other.at.at - person.at.at);
      push(index, slide(other.navmesh(), other.at, other.at.at + away * depth));
      moved.push_back(index);
    }
  }
  see_bodies();
  for (auto index = moved.rbegin(); index != moved.rend(); ++index) {
    if (!touches_any(people[*index], corner_excess)) continue;
    if (const auto room = moment_.room_near(people[*index])) push(*index, *room);
  }
}

void Simulation::enter(std::uint32_t index) {
  Pedestrian& person = people[index];
  if (person.start > time() + on_cut || !moment_.has_room(person, person.at.point())) return;
  person.state = PersonState::walking;
  person.present = true;
  person.held_since = person.marked_at = time();
  if (!person.corridor.empty()) person.goal = unit(plan(person.corridor.aim(person.at.at).at) - person.at.at);
  if (person.goal != Vec2{}) person.heading = person.goal;
  person.precedence = own_precedence(person, time());
  see(index);
}

/// All that a person does in a step which cannot be done beside the others.
void Simulation::attend(std::uint32_t index) {
  Pedestrian& person = people[index];
  if (person.ride) {
    person.precedence = own_precedence(person, time());
    if (!ride_on(person, moment_)) return;
    const bool was_seen = is_solid(*person.ride);
    person.velocity = Point{person.heading.x, 0, person.heading.z} * (was_seen ? person.speed : 0);
    person.ride.reset();
    if (!person.arrived) person.state = PersonState::walking;
    person.start_afresh(time());
    if (!was_seen) see(index);
  }
  if (person.former) {
    if (const auto out = person.party->navigator->navmesh().locate_near(person.at.point())) {
      person.at = *out;
      person.former.reset();
      person.start_afresh(time());
    }
  }
  if (person.post && person.corridor.empty() && time() > person.marked_at + calm_before_return) {
    person.marked_at = time();
    if (distance(*person.post, person.at.point()) > person.radius && moment_.has_room(person, *person.post))
      person.search_at = time();
  }
  if (time() >= person.search_at) wayfinder.search(person, time());
  if (person.is_lost) wayfinder.mend(person, time());
  if (person.state == PersonState::waiting && !person.present) enter(index);
}

void Simulation::move(Pedestrian& person) const {
  look_ahead(person, moment_);
  const auto is_within = [&](double reach) {
    return !person.corridor.empty() && !person.corridor.ride && !person.former &&
           person.corridor.remaining(person.at.at) <=
               std::max(reach, norm(person.velocity) * moment_.step / 2);
  };
  const bool is_there = is_within(person.arrived ? person.radius / 4 : person.reach);
  const bool stays = person.stay || person.is_partial;
  if (!is_there && !(take_step(person, moment_) && stays && !person.arrived && !person.corridor.empty()))
    return;
  person.corridor.clear();
  person.velocity = {};
  person.goal = person.wish = person.course = {};
  if (person.arrived) return;
  if (person.is_partial) {
    person.state = PersonState::cut_off;
    return;
  }
  person.arrived = time();
  person.search_at = infinity;
  person.state = person.stay ? PersonState::standing : PersonState::gone;
  person.present = person.stay;
  // Someone who has joined a group has no place of their own.
  if (is_there && person.stay) person.post = person.at.point();
}

void Simulation::step() {
  see_bodies();
  wayfinder.queues.count(people, time());
  for (std::uint32_t index = 0; index < people.size(); ++index) {
    if (people[index].state != PersonState::gone) attend(index);
  }
  parallel_for_ranges(people.size(), [&](std::size_t index) {
    if (people[index].is_on_floor()) move(people[index]);
    people[index].pushed = {};
  });
  boarder_.board(people, wayfinder, moment_);
}

}  // namespace voxway::crowd
