// Snell's law for all borders at once, by iteratively reweighted least squares: each straight becomes a
// spring as stiff as its weight over its length, which gives one tridiagonal system. Between the borders the
// funnel algorithm pulls the line taut again.
#include "route/refract.hpp"

#include <algorithm>
#include <cmath>

#include "route/snell.hpp"

namespace voxway::route {

void Refractor::find_joints(const Graph& graph, const Leg& leg) {
  joints_.clear();
  for (std::size_t i = 0; i + 1 < leg.waypoints.size(); ++i) {
    const auto [at, passed] = leg.waypoints[i];
    if (leg.portals[passed] < graph.nodes()[leg.polygon_after(graph, passed)].first_border) continue;
    const Portal& border = graph.portals()[leg.portals[passed]];
    const Vec2 along = border.right - border.left;
    joints_.push_back({passed, border.left, along, dot(at - border.left, along) / dot(along, along), i});
  }
}

double Refractor::move_joints(const Graph& graph, const Leg& leg) {
  for (std::size_t i = 0; i < joints_.size(); ++i) {
    Joint& joint = joints_[i];
    const Vec2 at = line_[joint.waypoint].at;
    const auto weight = [&](std::int32_t passed) {
      return graph.nodes()[leg.polygon_after(graph, passed)].weight;
    };
    const Vec2 before = joint.waypoint == 0 ? leg.from.at : line_[joint.waypoint - 1].at;
    const Vec2 after = line_[joint.waypoint + 1].at;
    const bool follows = i > 0 && joints_[i - 1].waypoint + 1 == joint.waypoint;
    if (!follows && (i + 1 == joints_.size() || joints_[i + 1].waypoint != joint.waypoint + 1)) {
      // With no joint beside it, it can go straight to its place.
      joint.pull =
          refraction(at, joint.along, {before, weight(joint.passed)}, {after, weight(joint.passed + 1)});
      joint.diagonal = 1;
      joint.coupling = 0;
      continue;
    }
    const double back = weight(joint.passed) / (distance(at, before) + plan_tolerance);
    const double ahead = weight(joint.passed + 1) / (distance(at, after) + plan_tolerance);
    joint.diagonal = (back + ahead) * dot(joint.along, joint.along);
    joint.pull = dot((before - at) * back + (after - at) * ahead, joint.along);
    joint.coupling = 0;
    if ((joint.share <= 2 * end_share && joint.pull < 0) ||
        (joint.share >= 1 - 2 * end_share && joint.pull > 0)) {
      joint.diagonal = infinity;  // It is held at an end of its border.
    } else if (follows) {
      const Joint& last = joints_[i - 1];
      joint.coupling = back * dot(joint.along, last.along);
      joint.diagonal -= joint.coupling * joint.coupling / last.diagonal;
      joint.pull += joint.coupling * last.pull / last.diagonal;
    }
  }
  double most = 0;
  double carried = 0;
  for (auto joint = joints_.rbegin(); joint != joints_.rend(); ++joint) {
    const double share =
        std::clamp(joint->share + (joint->pull + carried) / joint->diagonal, end_share, 1 - end_share);
    const double moved = share - joint->share;
    carried = joint->coupling * moved;
    most = std::max(most, moved * moved * dot(joint->along, joint->along));
    joint->share = share;
    line_[joint->waypoint].at = joint->at();
  }
  return std::sqrt(most);
}

/// Makes the line the shortest through the joints, and returns its cost.
double Refractor::pull_taut(const Graph& graph, const Leg& leg) {
  line_.clear();
  double cost = 0;
  Waypoint from = {leg.from.at, 0};
  for (std::size_t i = 0; i <= joints_.size(); ++i) {
    const Waypoint to =
        i < joints_.size() ? Waypoint{joints_[i].at(), joints_[i].passed} : leg.waypoints.back();
    const std::int32_t polygon = leg.polygon_after(graph, from.passed);
    tree_.clear();
    Funnel funnel =
        tree_.start(from.at + (graph.navmesh().polygons()[polygon].centre - from.at) * 1e-9, 0, 0);
    for (std::int32_t passed = from.passed; passed < to.passed; ++passed)
      tree_.pass(funnel, graph.portals()[leg.portals[passed]], passed,
                 [](std::int32_t, Vec2) { return 0.0; });
    const std::size_t first = line_.size();
    line_.push_back(to);
    double length = 0;
    for (std::int32_t bend = tree_.last_bend(funnel, to.at); bend >= 0; bend = tree_[bend].parent) {
      length += distance(line_.back().at, tree_[bend].at);
      if (bend > 0) line_.push_back({tree_[bend].at, tree_[bend].step});
    }
    std::reverse(line_.begin() + std::ptrdiff_t(first), line_.end());
    cost += graph.nodes()[polygon].weight * length;
    if (i < joints_.size()) joints_[i].waypoint = line_.size() - 1;
    from = {to.at, to.passed + 1};
  }
  return cost;
}

/// Gives the leg the cheapest line that is found through its portals, if that costs less than `least`.
double Refractor::settle(const Graph& graph, Leg& leg, double least) {
  constexpr int most_rounds = 6;
  constexpr int most_moves = 6;
  constexpr double settled = 0.005;  // Metres.
  line_ = leg.waypoints;
  for (int round = 0; round < most_rounds; ++round) {
    int moves = 0;
    while (moves < most_moves && move_joints(graph, leg) > settled) ++moves;
    const std::size_t count = line_.size();
    const double cost = pull_taut(graph, leg);
    if (cost < least) {
      least = cost;
      leg.waypoints = line_;
    }
    if (moves < most_moves && line_.size() == count) break;
  }
  return least;
}

/// Makes `flipped_` pass on the other side of the vertex that a joint is held at. False if there is a wall.
bool Refractor::flip(const Graph& graph, const Leg& leg, const Joint& joint) {
  const auto portals = graph.portals();
  const bool left = joint.share < 0.5;
  const auto end_of = [&](std::int32_t portal, bool on_left) {
    return on_left ? portals[portal].left_vertex : portals[portal].right_vertex;
  };
  const std::int32_t vertex = end_of(leg.portals[joint.passed], left);
  std::int32_t first = joint.passed;
  std::int32_t end = joint.passed;
  while (first > 0 && end_of(leg.portals[first - 1], left) == vertex) --first;
  while (end < std::int32_t(leg.portals.size()) && end_of(leg.portals[end], left) == vertex) ++end;
  flipped_ = leg;
  flipped_.portals.resize(first);
  std::erase_if(flipped_.waypoints, [&](const Waypoint& waypoint) { return waypoint.passed >= first; });
  for (std::int32_t polygon = leg.polygon_after(graph, first); polygon != leg.polygon_after(graph, end);) {
    const Node& node = graph.nodes()[polygon];
    std::int32_t exit = node.first_portal;
    while (exit < node.end_portal && end_of(exit, !left) != vertex) ++exit;
    if (exit == node.end_portal || flipped_.portals.size() > first + portals.size()) return false;
    const Portal& portal = portals[exit];
    if (exit >= node.first_border)
      flipped_.waypoints.push_back(
          {portal.left + (portal.right - portal.left) * (left ? 1 - end_share : end_share),
           std::int32_t(flipped_.portals.size())});
    flipped_.portals.push_back(exit);
    polygon = portal.to;
  }
  const std::int32_t added = std::int32_t(flipped_.portals.size()) - end;
  flipped_.portals.insert(flipped_.portals.end(), leg.portals.begin() + end, leg.portals.end());
  for (const auto [at, passed] : leg.waypoints) {
    if (passed >= end) flipped_.waypoints.push_back({at, passed + added});
  }
  return true;
}

void Refractor::refract(const Graph& graph, Leg& leg) {
  constexpr int most_flips = 4;
  find_joints(graph, leg);
  if (joints_.empty()) return;
  double least = 0;
  Vec2 from = leg.from.at;
  for (const auto [at, passed] : leg.waypoints)
    least += graph.nodes()[leg.polygon_after(graph, passed)].weight * distance(std::exchange(from, at), at);
  least = settle(graph, leg, least);
  find_joints(graph, leg);
  for (std::size_t i = 0, flips = 0; i < joints_.size() && flips < most_flips; ++i) {
    if (std::abs(joints_[i].share - 0.5) < 0.5 - 2 * end_share || !flip(graph, leg, joints_[i])) continue;
    ++flips;
    find_joints(graph, flipped_);
    if (const double cost = settle(graph, flipped_, least); cost < least) {
      least = cost;
      std::swap(leg, flipped_);
    }
    find_joints(graph, leg);
  }
}

}  // namespace voxway::route
