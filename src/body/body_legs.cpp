#include "body/body_legs.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "clearance/widths.hpp"
#include "route/router.hpp"

namespace voxway::body {
namespace {

/// Adds poses until no motion turns or moves by more than these.
std::vector<BodyPose> subdivided(const clearance::ClearanceMesh& clearance, std::span<const BodyPose> poses,
                                 double metres) {
  constexpr double most_turn = 1;  // Radians, so that the shorter turn is the right one.
  std::vector<BodyPose> all = {poses[0]};
  for (std::size_t i = 1; i < poses.size(); ++i) {
    const BodyPose& from = poses[i - 1];
    const Vec2 move = poses[i].location.at - from.location.at;
    const double turn = poses[i].angle - from.angle;
    const int parts = int(std::ceil(std::max(norm(move) / metres, std::abs(turn) / most_turn)));
    for (int part = 1; part < parts; ++part) {
      const double share = double(part) / parts;
      if (const auto at = move_straight(clearance, from.location, from.location.at + move * share, 0))
        all.push_back({*at, from.angle + turn * share});
    }
    all.push_back(poses[i]);
  }
  return all;
}

/// Lays the straights between poses on the floor.
struct Straights {
  const clearance::ClearanceMesh& clearance;
  const route::Graph& graph;
  route::Router router = {};
  std::vector<Point> points = {};  // Of the last.

  void lay(const BodyPose& from, const BodyPose& to, route::Measures& measures) {
    points.clear();
    if (const auto start = graph.navmesh().locate_near(from.location.point()))
      router.lay_straight(graph, *start, to.location.at, points, measures);
  }
};

/// From each pose, skips to the furthest that a few tries find in reach. The first angle may be free.
void take_shortcuts(Straights& straights, const BodyMotion& motion, bool is_free,
                    std::vector<BodyPose>& poses) {
  const auto cost_between = [&](const BodyPose& from, const BodyPose& to) {
    route::Measures measures;
    if (straights.graph.is_priced()) straights.lay(from, to, measures);
    return measures.cost;
  };
  std::vector<double> costs = {0};
  for (std::size_t i = 1; i < poses.size(); ++i)
    costs.push_back(costs.back() + cost_between(poses[i - 1], poses[i]));
  std::vector<BodyPose> kept = {poses[0]};
  for (std::size_t from = 0; from + 1 < poses.size();) {
    std::size_t reached = from + 1;
    for (std::size_t leap = poses.size(); leap > 0; leap /= 2) {
      const std::size_t to = std::min(reached + leap, poses.size() - 1);
      if (to == reached || cost_between(poses[from], poses[to]) > costs[to] - costs[from] + least_contact)
        continue;
      if (from == 0 && is_free && motion.can_move({poses[0].location, poses[to].angle}, poses[to])) {
        kept[0].angle = poses[to].angle;
      } else if (motion.can_move(poses[from], poses[to])) {
        kept.back() = poses[from];
      } else {
        continue;
      }
      reached = to;
    }
    kept.push_back(poses[from = reached]);
  }
  poses = std::move(kept);
}

void shorten_leg(Straights& straights, const BodyMotion& motion, bool keeps_last_angle,
                 std::vector<BodyPose>& poses) {
  constexpr int passes = 4;
  for (int pass = 0; pass < passes; ++pass) {
    take_shortcuts(straights, motion, pass % 2 == 0 || !keeps_last_angle, poses);
    std::reverse(poses.begin(), poses.end());
    poses = subdivided(straights.clearance, poses, pass + 1 < passes ? motion.reach() / 4 : infinity);
  }
}

void append_leg(Straights& straights, std::span<const BodyPose> poses, Route& route) {
  const std::size_t first = route.points.size();
  const auto add = [&](Point point, double angle) {
    route.points.push_back(point);
    route.headings.push_back({std::cos(angle), 0, std::sin(angle)});
  };
  add(poses[0].location.point(), poses[0].angle);
  route::Measures measures = {.narrowest = route.narrowest.value_or(infinity),
                              .headroom = route.headroom.value_or(infinity)};
  for (std::size_t i = 1; i < poses.size(); ++i) {
    const BodyPose& from = poses[i - 1];
    const BodyPose& to = poses[i];
    straights.lay(from, to, measures);
    for (std::size_t k = 1; k + 1 < straights.points.size(); ++k) {
      const double share =
          distance(plan(straights.points[k]), from.location.at) / distance(to.location.at, from.location.at);
      add(straights.points[k], from.angle + (to.angle - from.angle) * share);
    }
    add(to.location.point(), to.angle);
    measures.narrowest =
        width_at(straights.clearance, to.location.triangle, to.location.at, measures.narrowest);
  }
  if (measures.headroom < infinity) route.headroom = measures.headroom;
  if (measures.narrowest < infinity) route.narrowest = measures.narrowest;
  const double length = length_of(std::span(route.points).subspan(first));
  route.length += length;
  route.cost += length + measures.cost - measures.length;
}

}  // namespace

void append_legs(const clearance::ClearanceMesh& clearance, const route::Graph& graph,
                 const BodyMotion& motion, std::vector<BodyLeg> legs, bool keeps_last_angle, Route& route) {
  Straights straights = {clearance, graph};
  for (BodyLeg& leg : legs) {
    shorten_leg(straights, motion, keeps_last_angle && leg.boards < 0, leg.poses);
    append_leg(straights, leg.poses, route);
    if (leg.boards < 0) continue;
    const Link& link = graph.links().link_of(leg.boards);
    route.links.push_back({link.name, link.kind, route.points.size() - 1});
    route.cost += graph.links().ride_cost(leg.boards, leg.alights);
  }
}

}  // namespace voxway::body
