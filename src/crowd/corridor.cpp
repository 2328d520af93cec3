#include "crowd/corridor.hpp"

#include <algorithm>
#include <utility>

#include "navmesh/walk.hpp"

namespace voxway::crowd {
namespace {

/// Of the straight line to a bend. Infinite if that meets a wall, or ends on another storey.
double cost_of_line(const route::Graph& graph, const Position& from, Point bend) {
  const navmesh::NavMesh& navmesh = graph.navmesh();
  const double length = distance(from.at, plan(bend));
  if (length <= weld_tolerance) return 0;
  // A bend is a corner of the navmesh, so the ray stops short of it.
  const Vec2 along = (plan(bend) - from.at) * (1 - weld_tolerance / length);
  double cost = 0;
  double reached = 0;
  double weight = navmesh.polygons()[from.polygon].weight;
  const navmesh::RayEnd end =
      raycast(navmesh, from.polygon, from.at, from.at + along, [&](std::int32_t side) {
        if (!graph.is_priced()) return;
        const route::Portal& portal = graph.portals()[graph.portal_of(side)];
        const double share = portal.crossing(from.at, along, reached);
        cost += weight * (share - reached);
        reached = share;
        weight = graph.nodes()[portal.to].weight;
      });
  const bool is_there = end.wall < 0 && std::abs(navmesh.position(end.polygon, end.at).height - bend.y) <=
                                            2 * (navmesh.gait().step + surface_tolerance);
  return is_there ? length * (cost + weight * (1 - reached)) : infinity;
}

double length_of(const route::Leg& leg) {
  double length = 0;
  Vec2 from = leg.from.at;
  for (const route::Waypoint& waypoint : leg.waypoints)
    length += distance(std::exchange(from, waypoint.at), waypoint.at);
  return length;
}

}  // namespace

void Corridor::prepend(const route::Graph& graph, const route::Leg& leg, double rest) {
  for (std::size_t i = leg.waypoints.size(); i-- > 0;) {
    const route::Waypoint& waypoint = leg.waypoints[i];
    const route::Waypoint before = i > 0 ? leg.waypoints[i - 1] : route::Waypoint{leg.from.at};
    bends_.push_back(
        {graph.navmesh().position(leg.polygon_after(graph, waypoint.passed), waypoint.at).point(),
         graph.nodes()[leg.polygon_after(graph, before.passed)].weight, rest});
    rest += distance(before.at, waypoint.at);
  }
}

void Corridor::assign(const route::Graph& graph, const route::Journey& journey) {
  clear();
  const auto legs = journey.legs();
  double rest = 0;
  for (std::size_t i = 1; i < legs.size(); ++i)
    rest += distance(legs[i - 1].to.point(), legs[i].from.point()) + length_of(legs[i]);
  prepend(graph, legs[0], rest);
  surcharge = std::max(journey.cost - remaining(legs[0].from.at), 0.0);
  if (legs.size() == 1) return;
  const Link& link = graph.links().link_of(legs[0].boards);
  ride = {legs[0].boards,      legs[0].alights, link.kind,
          link.capacity,       link.stops[0],   link.stops[graph.links().stops()[legs[0].boards].order],
          legs[1].from.point()};
}

void Corridor::splice(const route::Graph& graph, const route::Leg& leg, std::size_t bend) {
  const double rest = bends_[bend].rest;
  bends_.resize(bend);
  prepend(graph, leg, rest);
}

bool Corridor::move_goal(const route::Graph& graph, const Position& from, const Position& goal) {
  constexpr double a_little = 2;
  if (empty() || ride || graph.is_priced() || distance(bends_[0].at, goal.point()) > a_little) return false;
  if (cost_of_line(graph, goal, bends_.size() > 1 ? bends_[1].at : from.point()) < infinity) {
    bends_[0].at = goal.point();
  } else if (cost_of_line(graph, goal, bends_[0].at) < infinity) {
    bends_.insert(bends_.begin(), {goal.point()});
  } else {
    return false;
  }
  for (std::size_t i = 1; i < bends_.size(); ++i)
    bends_[i].rest = bends_[i - 1].rest + distance(plan(bends_[i].at), plan(bends_[i - 1].at));
  return true;
}

double Corridor::dearest_within(Vec2 at, double metres) const {
  double weight = 0;
  for (auto bend = bends_.rbegin(); bend != bends_.rend() && metres > 0; ++bend) {
    const double length = distance(std::exchange(at, plan(bend->at)), plan(bend->at));
    // A way round an area may nick its corner.
    if (length > corner_excess) weight = std::max(weight, bend->weight);
    metres -= length;
  }
  return weight;
}

bool Corridor::follow(const route::Graph& graph, const Position& at) {
  // Someone who has passed a corner widely no longer sees the first bends of its arc.
  constexpr std::size_t most_hidden = 8;
  constexpr double allowed_excess = 0.05;  // In metres, and as a share.
  std::size_t kept = 0;
  double cost = 0;
  Vec2 from = at.at;
  for (std::size_t count = bends_.size(); count > 0; --count) {
    const Bend& bend = bends_[count - 1];
    cost += bend.weight * distance(std::exchange(from, plan(bend.at)), plan(bend.at));
    if (cost_of_line(graph, at, bend.at) <= cost + allowed_excess * (bend.weight + cost)) {
      kept = count;
    } else if (kept > 0 || bends_.size() - count == most_hidden) {
      break;
    }
  }
  if (kept == 0) return false;
  bends_.resize(kept);
  // Someone who is past a bend, and still does not see the next, would turn back for it.
  const Vec2 bend = plan(bends_.back().at);
  return kept == 1 || dot(at.at - bend, plan(bends_[kept - 2].at) - bend) <= 0;
}

}  // namespace voxway::crowd
