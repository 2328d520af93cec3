// The heading is the mean bearing over a window of the route as seen from above. So it turns at a bounded
// rate even where the route doubles back, and holds still in a lift.
#include "voxway/follower.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "geometry/vector.hpp"

namespace voxway {

struct Follower::Knot {
  Point at;
  double along = 0;        // Metres from the start.
  double run = 0;          // The same, seen from above.
  double bearing = 0;      // Of the segment that follows, in radians, without jumps of a whole turn.
  double bearing_sum = 0;  // The integral of `bearing` over `run`.
};

namespace {

// A segment that runs less than this is upright, and has no bearing of its own.
constexpr double least_run = 1e-6;

// The last knot whose `key` is at most `value`, or else the first. `hint` is tried before searching.
template <class Knot>
const Knot& locate(const std::vector<Knot>& knots, double Knot::* key, double value, std::size_t& hint) {
  const bool fits =
      (hint == 0 || knots[hint].*key <= value) && (hint + 1 == knots.size() || value < knots[hint + 1].*key);
  if (!fits) {
    const auto is_before = [key](double wanted, const Knot& knot) { return wanted < knot.*key; };
    hint = std::upper_bound(knots.begin() + 1, knots.end(), value, is_before) - knots.begin() - 1;
  }
  return knots[hint];
}

}  // namespace

Follower::Follower(const Route& route, const FollowerOptions& options) : options_(options) {
  if (route.points.empty()) throw Error("a route without points cannot be followed. Check its status first");
  if (!std::all_of(route.points.begin(), route.points.end(), is_finite))
    throw Error("a route to follow has a point that is not finite");
  if (!(options.turn > 0) || !std::isfinite(options.turn))
    throw Error("turn must be a length above 0, in metres");

  std::vector<Knot> knots(route.points.size(), Knot{route.points.front()});
  for (std::size_t i = 1; i < knots.size(); ++i) {
    Knot& from = knots[i - 1];
    const Point move = route.points[i] - from.at;
    const Vec2 level{move.x, options.up == Up::y ? move.z : move.y};
    const double run = norm(level) < least_run ? 0 : norm(level);
    if (run > 0)
      from.bearing += std::remainder(std::atan2(level.z, level.x) - from.bearing, 2 * std::numbers::pi);
    // Before it first moves sideways, a follower already faces that way.
    if (run > 0 && from.run == 0) knots.front().bearing = from.bearing;
    knots[i] = {route.points[i], from.along + norm(move), from.run + run, from.bearing,
                from.bearing_sum + from.bearing * run};
  }
  length_ = knots.back().along;
  knots_ = std::make_shared<const std::vector<Knot>>(std::move(knots));
}

Pose Follower::pose(double distance, Hints& hints) const {
  const std::vector<Knot>& knots = *knots_;
  const Knot& from = locate(knots, &Knot::along, distance, hints[0]);
  Pose pose{from.at, {}, hints[0], &from == &knots.back()};
  double run = from.run;
  if (!pose.arrived) {
    const Knot& to = knots[hints[0] + 1];
    const double share = (distance - from.along) / (to.along - from.along);
    pose.position = from.at + (to.at - from.at) * share;
    run += (to.run - from.run) * share;
  }
  const auto bearing_sum = [&](double until, std::size_t& hint) {
    const Knot& knot = locate(knots, &Knot::run, until, hint);
    return knot.bearing_sum + knot.bearing * (until - knot.run);
  };
  const double half = options_.turn / 2;
  const double bearing =
      (bearing_sum(run + half, hints[1]) - bearing_sum(run - half, hints[2])) / options_.turn;
  const double x = std::cos(bearing);
  const double aside = std::sin(bearing);
  pose.heading = options_.up == Up::y ? Point{x, 0, aside} : Point{x, aside, 0};
  return pose;
}

Pose Follower::at(double distance) const {
  if (std::isnan(distance)) throw Error("a distance along a route must be a number");
  Hints hints = hints_;
  return pose(std::clamp(distance, 0.0, length_), hints);
}

Pose Follower::advance(double metres) {
  if (std::isnan(metres)) throw Error("a distance along a route must be a number");
  distance_ = std::clamp(distance_ + metres, 0.0, length_);
  return pose(distance_, hints_);
}

}  // namespace voxway
