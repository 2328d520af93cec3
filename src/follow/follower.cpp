// The heading is the mean bearing over a window of the route as seen from above. So it turns at a bounded
// rate even where the route doubles back, and holds still in a lift.
#include "voxway/follower.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include "geometry/leap_arc.hpp"
#include "geometry/vector.hpp"
#include "site/floor_at.hpp"
#include "site/rides.hpp"

namespace voxway {

struct Follower::Knot {
  Point at;
  std::size_t index = 0;   // Of the last point of the route that is not after it.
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

/// The route's points, and those of its arcs, each with the last point's index.
std::vector<std::pair<Point, std::size_t>> with_arcs(const Route& route, Up up) {
  std::vector<std::pair<Point, std::size_t>> points;
  auto ride = route.links.begin();
  for (std::size_t i = 0; i < route.points.size(); ++i) {
    points.emplace_back(route.points[i], i);
    while (ride != route.links.end() && ride->index < i) ++ride;
    if (ride == route.links.end() || ride->index != i || !site::is_leap(ride->kind) ||
        i + 1 == route.points.size())
      continue;
    for (int piece = 1; piece < leap_pieces; ++piece) {
      const Point at = leap_at(site::upright(route.points[i], up), site::upright(route.points[i + 1], up),
                               double(piece) / leap_pieces);
      points.emplace_back(site::along_model(at, up), i);
    }
  }
  return points;
}

}  // namespace

Follower::Follower(const Route& route, const FollowerOptions& options) : options_(options) {
  if (route.points.empty()) throw Error("a route without points cannot be followed. Check its status first");
  if (!std::all_of(route.points.begin(), route.points.end(), is_finite))
    throw Error("a route to follow has a point that is not finite");
  if (!(options.turn > 0) || !std::isfinite(options.turn))
    throw Error("turn must be a length above 0, in metres");

  const auto points = with_arcs(route, options.up);
  std::vector<Knot> knots(points.size(), Knot{route.points.front()});
  for (std::size_t i = 1; i < knots.size(); ++i) {
    Knot& from = knots[i - 1];
    const Point move = points[i].first - from.at;
    const Vec2 level{move.x, options.up == Up::y ? move.z : move.y};
    const double run = norm(level) < least_run ? 0 : norm(level);
    if (run > 0)
      from.bearing += std::remainder(std::atan2(level.z, level.x) - from.bearing, 2 * std::numbers::pi);
    // Before it first moves sideways, a follower already faces that way.
    if (run > 0 && from.run == 0) knots.front().bearing = from.bearing;
    knots[i] = {points[i].first, points[i].second, from.along + norm(move),
                from.run + run,  from.bearing,     from.bearing_sum + from.bearing * run};
  }
  length_ = knots.back().along;
  knots_ = std::make_shared<const std::vector<Knot>>(std::move(knots));
}

Pose Follower::pose(double distance, Hints& hints) const {
  const std::vector<Knot>& knots = *knots_;
  const Knot& from = locate(knots, &Knot::along, distance, hints[0]);
  Pose pose{from.at, {}, from.index, &from == &knots.back()};
  double run = from.run;
  if (!pose.arrived) {
    const Knot& to = knots[hints[0] + 1];
    const double share = (distance - from.along) / (to.along - from.along);
    pose.position = from.at + (to.at - from.at) * share;
    run += (to.run - from.run) * share;
  }
  const double bearing = bearing_at(run, hints) + swerve_ * std::max(1 - run / options_.turn, 0.0);
  const double x = std::cos(bearing);
  const double aside = std::sin(bearing);
  pose.heading = options_.up == Up::y ? Point{x, 0, aside} : Point{x, aside, 0};
  return pose;
}

double Follower::bearing_at(double run, Hints& hints) const {
  const auto bearing_sum = [&](double until, std::size_t& hint) {
    const Knot& knot = locate(*knots_, &Knot::run, until, hint);
    return knot.bearing_sum + knot.bearing * (until - knot.run);
  };
  const double half = options_.turn / 2;
  return (bearing_sum(run + half, hints[1]) - bearing_sum(run - half, hints[2])) / options_.turn;
}

void Follower::follow(const Route& route) {
  const Point heading = at(distance_).heading;
  *this = Follower(route, options_);
  const double bearing = std::atan2(options_.up == Up::y ? heading.z : heading.y, heading.x);
  swerve_ = std::remainder(bearing - bearing_at(0, hints_), 2 * std::numbers::pi);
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
