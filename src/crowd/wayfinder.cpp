#include "crowd/wayfinder.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>

#include "route/reach.hpp"

namespace voxway::crowd {
namespace {

/// Never 0.
std::uint32_t tag_of(Point goal) {
  std::uint64_t hash = 0;
  for (const double value : {goal.x, goal.y, goal.z})
    hash = (hash + std::uint64_t(std::llround(value / end_tolerance))) * 0x9E3779B97F4A7C15U;
  return std::uint32_t(hash >> 32) | 1;
}

}  // namespace

bool Wayfinder::find(const Pedestrian& person, std::span<const Position> goals) {
  const Navigator& navigator = person.navigator();
  route::Trip trip = navigator.trip({&person.at, 1}, goals, person.party->view.options().agent.stairs);
  const route::Tolls tolls = [&](Point at) { return queues.toll(at, person); };
  if (!queues.empty()) trip.tolls = &tolls;
  if (!search_.find(trip, infinity, journey_)) return false;
  if (navigator.graph().is_priced()) refractor_.refract(navigator.graph(), journey_.legs()[0]);
  return true;
}

bool Wayfinder::find_goal(Pedestrian& person) {
  person.is_partial = !find(person, person.goals->positions(*person.party));
  if (!person.is_partial) {
    person.goal_tag = tag_of(person.goals->end_of(journey_.goal));
    return true;
  }
  if (!person.closest) return false;
  const route::Reach reach(person.navigator().graph(), {&person.at, 1},
                           {person.party->view.options().agent.stairs});
  const auto [closest, end] = closest_to(reach, person.goals->ends());
  person.goal_tag = tag_of(person.goals->ends()[end].at);
  return distance(closest.point(), person.at.point()) > person.reach && find(person, {&closest, 1});
}

void Wayfinder::search(Pedestrian& person, double time) {
  using State = Person::State;
  const std::optional<Boarding> last_ride = person.corridor.ride;
  const bool has_business = person.goals && person.state != State::standing;
  const Navigator& navigator = *person.party->navigator;
  std::optional<Position> to;
  if (person.former) {
    const auto way_out = navigator.snap_anywhere(person.at.point());
    if (way_out) to = person.former->snap(way_out->point(), person.radius);
  } else if (person.post) {
    to = navigator.snap(*person.post, person.party->view.options().snap);
  }
  const bool is_found = person.at.polygon >= 0 &&
                        (to ? find(person, {&*to, 1}) : has_business && !person.former && find_goal(person));
  is_found ? person.corridor.assign(person.navigator().graph(), journey_) : person.corridor.clear();
  if (has_business)
    person.state = !is_found ? State::cut_off : person.present ? State::walking : State::waiting;
  if (!last_ride || !person.corridor.ride || last_ride->stop != person.corridor.ride->stop) {
    person.queued_at.reset();
    person.has_to_wait = false;
  }
  person.is_lost = false;
  person.search_at = infinity;
  person.looked_at = std::min(person.looked_at, time - 1);
}

void Wayfinder::mend(Pedestrian& person, double time) {
  constexpr double ahead =
      3;  // Metres, like the next. A way that is longer by more may no longer be the best.
  constexpr double allowed_detour = 2;
  const auto bends = person.corridor.bends();
  const double remaining = person.corridor.remaining(person.at.at);
  std::size_t bend = bends.size() - 1;
  while (bend > 0 && remaining - bends[bend].rest < ahead) --bend;
  const auto to = person.navmesh().locate_near(bends[bend].at);
  if (!to || !find(person, {&*to, 1}) || journey_.legs().size() > 1) return search(person, time);
  person.corridor.splice(person.navigator().graph(), journey_.legs()[0], bend);
  person.is_lost = false;
  if (person.corridor.remaining(person.at.at) > remaining + allowed_detour) search(person, time);
}

void Wayfinder::redirect(Pedestrian& person, double time) {
  constexpr double mended_for = 1;  // Seconds, on average.
  const auto goals = person.goals->positions(*person.party);
  if (person.state != Person::State::walking || person.is_partial || person.former ||
      !person.goals->is_point() || goals.empty() ||
      !person.corridor.move_goal(person.navigator().graph(), person.at, goals[0]))
    return search(person, time);
  person.goal_tag = tag_of(person.goals->end_of(0));
  person.search_at = std::min(person.search_at, time + mended_for * (0.5 + person.phase()));
}

}  // namespace voxway::crowd
