#include "path/find_route.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "path/funnel.hpp"
#include "path/measure.hpp"
#include "path/reach.hpp"
#include "path/rooms.hpp"
#include "path/snap.hpp"

namespace voxway {
namespace {

/// Even a body with no width takes a smooth corner this wide, where there is room.
constexpr double least_smooth_radius = 0.05;

std::optional<double> if_finite(double value) {
  return value < infinity ? std::optional(value) : std::nullopt;
}

bool climbs(const Route& route) {
  const auto level = [&](Point point) { return std::abs(point.y - route.points[0].y) < 0.1; };
  return !std::all_of(route.points.begin(), route.points.end(), level);
}

}  // namespace

Route Walker::route(const Place& from, std::span<const Place> goals) const {
  const auto start = first_choice(from);
  if (!start) return {.status = Status::start_blocked};
  thread_local std::vector<Spot> spots;
  thread_local std::vector<std::size_t> ends;
  spots.clear();
  ends.clear();
  bool rooms = !from.room.empty();
  for (std::size_t i = 0; i < goals.size(); ++i) {
    rooms = rooms || !goals[i].room.empty();
    if (const auto spot = first_choice(goals[i])) {
      spots.push_back(*spot);
      ends.push_back(i);
    }
  }
  // The part of a room that is reached matters to which of several goals is nearest.
  if (!spots.empty() && !(rooms && goals.size() > 1)) {
    if (Route route = connect(*start, spots); route.status == Status::found) {
      route.goal = ends[route.goal];
      return route;
    }
  }
  if (rooms) {
    if (Route route = route_between_parts(from, goals); route.status == Status::found) return route;
  }
  return out_of_reach(from, goals);
}

std::optional<Spot> Walker::first_choice(const Place& end) const {
  if (end.room.empty()) return snap(ground_, world_.source(), end.at, network_.radius(), options_.snap);
  if (const auto centre = room_centre(network_, end)) return centre;
  const auto parts = room_parts(network_, end);
  return parts.empty() ? std::nullopt : std::optional(parts[0].spot);
}

std::vector<Spot> Walker::all_choices(const Place& end) const {
  std::vector<Spot> spots;
  if (!end.room.empty()) {
    for (const RoomPart& part : room_parts(network_, end)) spots.push_back(part.spot);
  } else if (const auto spot = first_choice(end)) {
    spots.push_back(*spot);
  }
  return spots;
}

std::optional<Spot> Walker::stand(const Place& end) const {
  if (end.room.empty()) return first_choice(end);
  const auto parts = room_parts(network_, end);
  if (parts.empty()) return room_centre(network_, end);
  return std::max_element(parts.begin(), parts.end(),
                          [](const RoomPart& a, const RoomPart& b) { return a.size < b.size; })
      ->spot;
}

Route Walker::route_between_parts(const Place& from, std::span<const Place> goals) const {
  std::vector<std::vector<Spot>> choices;
  for (const Place& goal : goals) choices.push_back(all_choices(goal));
  for (const Spot& start : all_choices(from)) {
    const Reach reach(network_, start, rides_);
    std::vector<Spot> spots;
    std::vector<std::size_t> ends;
    for (std::size_t i = 0; i < goals.size(); ++i) {
      const auto joined = std::find_if(choices[i].begin(), choices[i].end(),
                                       [&](const Spot& spot) { return reach.has(spot); });
      if (joined == choices[i].end()) continue;
      spots.push_back(*joined);
      ends.push_back(i);
    }
    if (spots.empty()) continue;
    Route route = connect(start, spots);
    route.goal = ends[route.goal];
    return route;
  }
  return {};
}

Route Walker::out_of_reach(const Place& from, std::span<const Place> goals) const {
  const Spot start = *stand(from);
  std::vector<Spot> spots;
  for (const Place& goal : goals) {
    if (const auto spot = stand(goal)) spots.push_back(*spot);
  }
  Route route = {.status = spots.empty() ? Status::goal_blocked : Status::unreachable};
  if (options_.closest) {
    const Reach reach(network_, start, rides_);
    Spot closest = start;
    std::size_t chosen = 0;
    for (std::size_t i = 0; i < goals.size(); ++i) {
      const Spot spot = reach.closest_to(goals[i].at);
      if (i == 0 ||
          storey_distance(spot.point(), goals[i].at) < storey_distance(closest.point(), goals[chosen].at)) {
        closest = spot;
        chosen = i;
      }
    }
    if (Route partial = connect(start, {&closest, 1}); partial.status == Status::found) {
      route = std::move(partial);
      route.status = Status::partial;
      route.goal = chosen;
    }
  }
  if (options_.why && !spots.empty()) route.why = world_.explain(start, spots, options_.agent);
  return route;
}

/// The nearest place that has the margin too, if the agent can go straight there.
Spot Walker::step_out(const Spot& end) const {
  const auto spot =
      nearest_standing(ground_, end, end.at, network_.radius() + options_.margin, 1.5 * options_.margin);
  return spot && can_follow(ground_, end, {&spot->at, 1}, network_.radius()) ? *spot : end;
}

Route Walker::shortest(const Spot& from, std::span<const Spot> goals, double limit) const {
  thread_local Journey journey;
  if (!find_journey(network_, from, goals, rides_, journey, limit)) return {};
  const std::size_t goal = journey.goal;
  if (options_.margin > 0 &&
      (journey.count > 1 || distance(from.point(), goals[goal].point()) > 6 * options_.margin)) {
    const Spot last = step_out(goals[goal]);
    if (!find_journey(network_, step_out(from), {&last, 1}, rides_, journey))
      find_journey(network_, from, goals, rides_, journey);
    journey.goal = goal;
  }
  return lay(from, journey, goals[goal]);
}

Route Walker::connect(const Spot& from, std::span<const Spot> goals) const {
  Route best = shortest(from, goals, infinity);
  if (best.status != Status::found) return best;

  const auto zones = world_.zones();
  const auto matters = [&](const CostZone& zone) {
    return zone.cost < 1 || weighted_length({&zone, 1}, best.points) != weighted_length({}, best.points);
  };
  if (std::any_of(zones.begin(), zones.end(), matters)) {
    Journey journey;
    if (!world_.stations().find_journey(from, goals, rides_, journey)) return best;
    Route weighted = lay(from, journey, goals[journey.goal]);
    return weighted.status == Status::found && weighted.cost < best.cost ? weighted : best;
  }

  if (goals.size() == 1) return best;
  // The search measures in plan. If the route climbs, a goal that is a little further in plan may be nearer.
  std::vector<Spot> others(goals.begin(), goals.end());
  std::vector<std::size_t> numbers(goals.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  for (Route last = best; climbs(last) && others.size() > 1;) {
    others.erase(others.begin() + std::ptrdiff_t(last.goal));
    numbers.erase(numbers.begin() + std::ptrdiff_t(last.goal));
    last = shortest(from, others, best.cost);
    if (last.status == Status::found && last.cost < best.cost) {
      best = last;
      best.goal = numbers[last.goal];
    }
  }
  return best;
}

/// Legs that meet without a ride become one line. So do the steps from `from` to the first, and from the last
/// to `to`.
Route Walker::lay(const Spot& from, const Journey& journey, const Spot& to) const {
  const double radius = network_.radius();
  const PullOptions pull = {
      radius, std::max(options_.margin, options_.smooth ? least_smooth_radius - radius : 0), options_.smooth};
  thread_local std::vector<Vec2> line;
  thread_local std::vector<Point> points;
  points.clear();
  Route route = {.status = Status::found, .goal = journey.goal};
  double narrowest = infinity;
  double headroom = infinity;
  const Spot* start = &from;
  line = {from.at};
  if (from.at != journey.legs[0].from.at) line.push_back(journey.legs[0].from.at);
  for (std::size_t i = 0; i < journey.count; ++i) {
    const Leg& leg = journey.legs[i];
    if (!pull_taut(ground_, leg, pull, line)) return {};
    narrowest = std::min(narrowest, narrowest_width(ground_, leg));
    const bool last = i + 1 == journey.count;
    if (!last && leg.boards < 0) continue;
    if (last && to.at != leg.to.at) line.push_back(to.at);
    if (options_.smooth) round_corners(ground_, *start, radius, line);
    const std::size_t first = points.size();
    headroom = std::min(headroom, drape(ground_, *start, line, points));
    const double length = weighted_length({}, std::span(points).subspan(first));
    route.length += length;
    route.cost +=
        world_.zones().empty() ? length : weighted_length(world_.zones(), std::span(points).subspan(first));
    if (last) break;
    const Link& link = network_.link_of(leg.boards);
    route.links.push_back({link.name, link.kind, points.size() - 1});
    route.cost += network_.ride_cost(leg.boards, leg.alights);
    start = &journey.legs[i + 1].from;
    line = {start->at};
  }
  route.points = points;
  route.narrowest = if_finite(std::max(narrowest, 2 * radius));
  route.headroom = if_finite(headroom);
  return route;
}

std::optional<Spot> Walker::random_spot(const Place& from, std::uint64_t seed) const {
  const auto start = stand(from);
  if (!start) return {};
  return Reach(network_, *start, rides_).random_spot(seed);
}

bool Walker::can_walk(std::span<const Point> points, double off_floor, double tolerance) const {
  auto spot = find_spot(ground_, points[0], off_floor);
  for (const Point point : points) {
    if (spot) spot = slide(ground_, *spot, plan(point), std::max(network_.radius() - tolerance, 0.0));
    if (!spot || std::abs(spot->height() - point.y) > off_floor) return false;
  }
  return true;
}

}  // namespace voxway
