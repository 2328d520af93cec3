// What a weighted search adds: true lengths, Steiner points and the record of a flood.
//
// Invariant: the funnels are those of the search in plan. What relief and arcs add to a straight is measured
// only once that straight matters, and is never negative.
#include <algorithm>
#include <cmath>

#include "path/corridor_search.hpp"
#include "path/measure.hpp"

namespace voxway {
namespace {

/// In spacings of the lattice. That gives 24 headings, and straightening then takes out most of the zigzag.
constexpr double longest_arc = 3.2;

}  // namespace

void CorridorSearch::note_step(std::int32_t cell) {
  const auto step = std::int32_t(steps_.size() - 1);
  const HeightRange heights = query_->navmesh().heights_of(triangle_of(cell));
  const std::int32_t before = steps_[step].edge < 0 ? -1 : last_relief_[steps_[step].parent];
  last_relief_.push_back(heights.high - heights.low > level_enough ? step : before);
  extras_.resize(extras_.size() + (steps_[step].edge < 0 ? 1 : 2), steps_[step].edge < 0 ? 0 : -1);
}

/// A node lies on its corner's disc. A straight that dips into that disc by an angle a stands for an arc and a
/// tangent, which are longer by the radius times a - sin a.
double CorridorSearch::detour_at(std::int32_t node, Vec2 towards) const {
  const FunnelTree::Node& own = tree_[node];
  if (own.parent < 0) return 0;
  const HalfEdge& portal = half_edges_[steps_[own.tag >> 1].edge];
  const Vec2 inward = ((own.tag & 1) == 0 ? portal.from : half_edges_[portal.twin].from) - own.at;
  const double dip = dot(inward, towards - own.at);
  if (dip <= 0) return 0;
  const double sine = std::min(dip / (radius_ * distance(own.at, towards)), 1.0);
  // The series of the arcsine, whose last term makes it right at 1. It is the same on every platform.
  const double square = sine * sine;
  return radius_ * sine * square * (1.0 / 6 + square * (0.075 + 0.329 * square * square * square));
}

/// On the straight from a bend to a place in the triangle of a step.
double CorridorSearch::extra_from(std::int32_t bend, std::int32_t step, const Location& to, double weight) const {
  const double detour = detour_at(bend, to.at);
  if (last_relief_[step] < tree_[bend].tag >> 1) return detour;
  const double cost = cost_of_straight(query_->navmesh(), query_->areas(), to, tree_[bend].at);
  return detour + std::max(cost / weight - distance(to.at, tree_[bend].at), 0.0);
}

double CorridorSearch::extra_to(std::int32_t node) const {
  if (extras_[node] >= 0) return extras_[node];
  thread_local std::vector<std::int32_t> chain;
  for (; extras_[node] < 0; node = tree_[node].parent) chain.push_back(node);
  for (; !chain.empty(); chain.pop_back()) {
    const std::int32_t bend = std::exchange(node, chain.back());
    const Step& step = steps_[tree_[node].tag >> 1];
    const Vec2 at = tree_[node].at;
    const bool level = last_relief_[step.parent] < tree_[bend].tag >> 1;
    const auto place = level ? std::nullopt : location_in(query_->navmesh(), step.edge / 3, at);
    extras_[node] = float(extras_[bend] + detour_at(node, tree_[bend].at) +
                          (place ? extra_from(bend, step.parent, *place, weight_of(step.edge / 3)) : detour_at(bend, at)));
  }
  return extras_[node];
}

/// To a point on a label's portal, in the units of the tree.
double CorridorSearch::length_to(const Label& label, Vec2 at) const {
  const std::int32_t bend = tree_.last_bend(label.funnel, at);
  const bool level = last_relief_[label.step] < tree_[bend].tag >> 1;
  const auto place = level ? std::nullopt : location_in(query_->navmesh(), label.cell, at);
  return tree_[bend].cost + extra_to(bend) + distance(tree_[bend].at, at) +
         (place ? extra_from(bend, label.step, *place, weight_of(label.cell)) : detour_at(bend, at));
}

CorridorSearch::Arrival CorridorSearch::weighted_arrival(const Label& label, const Location& to,
                                                         double to_beat) const {
  const std::int32_t bend = tree_.last_bend(label.funnel, to.at);
  const double weight = weight_of(label.cell);
  Arrival arrival = {weight * (tree_[bend].cost + distance(tree_[bend].at, to.at)), label.step, bend, label.cell};
  if (in_plan_ || arrival.cost >= to_beat) return arrival;
  arrival.cost += weight * extra_to(bend);
  if (arrival.cost < to_beat) arrival.cost += weight * extra_from(bend, label.step, to, weight);
  return arrival;
}

/// Straight from the beginning of a leg to a place near it, which may be in another triangle.
CorridorSearch::Arrival CorridorSearch::lattice_arrival(const Label& label, const Location& to,
                                                        double to_beat) const {
  thread_local std::vector<std::int32_t> crossed;
  const FunnelTree::Node& root = tree_[label.funnel.apex];
  const std::int32_t point = steps_[label.step].parent;
  const double longest = longest_arc * points_->spacing();
  const Vec2 along = to.at - root.at;
  if (dot(along, along) > longest * longest) return {};
  // The chord is cheap to measure, and rules out most arcs before they are followed over the surface.
  const double rise = point < 0 ? 0 : to.height() - points_->all()[point].height;
  const double before = weight_of(label.cell) * root.cost;
  if (before + points_->least_weight() * std::sqrt(dot(along, along) + rise * rise) >= to_beat - height_tolerance)
    return {};
  crossed.clear();
  if (!enter_edges_between(*query_, {root.at, triangle_of(label.cell), {}}, to, radius_, crossed)) return {};
  return {before + cost_along(query_->navmesh(), &query_->areas(), to, {&root.at, 1}), label.step,
          label.funnel.apex, label.cell, true};
}

/// No more than the cost of any route to a goal through a label's portal.
double CorridorSearch::weighted_estimate(const Label& label) const {
  const std::int32_t edge = steps_[label.step].edge;
  const auto& left = tree_[label.funnel.left];
  const auto& right = tree_[label.funnel.right];
  const double weight = weight_of(label.cell);
  const double extra = in_plan_ ? 0 : extra_to(label.funnel.apex);
  const double reached = weight * (std::min(left.cost, right.cost) + extra - (half_edges_[edge].width / 2 - radius_));
  if (goals_.empty()) return reached;
  double estimate = infinity;
  for (const Location& goal : goals_) {
    estimate = std::min(estimate, weight == points_->pace()
                                      ? weight * (cost_through(label, goal.at) + extra)
                                      : reached + points_->pace() * distance((left.at + right.at) * 0.5, goal.at));
  }
  return landmarks_ == nullptr ? estimate : std::max(estimate, reached + landmarks_->estimate(edge, aim_));
}

double CorridorSearch::cost_of(std::uint32_t point) const {
  return reached_.has(point) ? arrivals_[point].cost : infinity;
}

void CorridorSearch::reach(std::uint32_t point, const Arrival& arrival) {
  reached_.mark(point);
  arrivals_[point] = arrival;
  if (!costs_.empty()) {
    float& cost = costs_[query_->navmesh().half_edges().size() + point];
    cost = std::min(cost, float(arrival.cost));
  }
  const SteinerPoint& at = points_->all()[point];
  double rest = goals_.empty() ? 0 : infinity;
  for (const Location& goal : goals_) {
    rest = std::min(rest, query_->stops().empty() ? distance(at.point(), goal.point())
                                                  : distance(at.location.at, goal.at));
  }
  rest *= points_->pace();
  if (landmarks_ != nullptr) rest = std::max(rest, landmarks_->estimate(*points_, point, aim_));
  is_open_[point] = true;
  if (arrival.cost + rest < best_.cost) open_.push({arrival.cost + rest, ~std::int32_t(point)});
}

void CorridorSearch::reach_points(const Label& label) {
  const std::int32_t own = steps_[label.step].edge < 0 ? steps_[label.step].parent : -1;
  const bool on_lattice = points_->has_lattice(triangle_of(label.cell));
  if (!last_in_cell_.empty()) {
    record_.push_back(label);
    record_.back().next_rival = std::exchange(last_in_cell_[label.cell], std::int32_t(record_.size() - 1));
  }
  const double least = weight_of(label.cell) * tree_[label.funnel.apex].cost;
  const auto try_points = [&](std::span<const std::uint32_t> points, auto arrival_at) {
    for (const std::uint32_t point : points) {
      const double to_beat = cost_of(point) - on_facet;
      if (to_beat <= least) continue;
      const Arrival arrival = (this->*arrival_at)(label, points_->all()[point].location, to_beat);
      if (arrival.cost < to_beat) reach(point, arrival);
    }
  };
  // From portal to portal there is a way even where the lattice has no room.
  if (!on_lattice || own < 0 || (!points_->is_of_lattice(own) && (arrivals_[own].by_lattice || arrivals_[own].cell != label.cell)))
    try_points(points_->in(label.cell), &CorridorSearch::weighted_arrival);
  if (!on_lattice) return;
  const Vec2 at = tree_[label.funnel.apex].at;
  points_->index().near({&at, 1}, longest_arc * points_->spacing(),
                        [&](auto points) { try_points(points, &CorridorSearch::lattice_arrival); });
}

/// A Steiner point on a portal is in two triangles. The leg has it in the one that it leaves it by, and ends
/// in the one that the next leg does. `last_point` is the point at its end, or -1.
void CorridorSearch::join_ends(Corridor& leg, const Arrival& arrival, std::int32_t last_point) const {
  leg.from.triangle = leg.edges.empty() ? triangle_of(arrival.cell) : half_edges_[leg.edges[0]].twin / 3;
  const Location& end = last_point < 0 ? leg.to : points_->all()[last_point].location;
  if (arrival.by_lattice) enter_edges_between(*query_, leg.from, end, 0, leg.edges);
  const std::int32_t last = leg.edges.empty() ? leg.from.triangle : leg.edges.back() / 3;
  if (last == leg.to.triangle || last_point < 0 || points_->all()[last_point].edge < 0) return;
  const std::int32_t edge = points_->all()[last_point].edge;
  enter_edge(query_->navmesh(), leg.edges, edge / 3 == leg.to.triangle ? edge : half_edges_[edge].twin);
}

Way CorridorSearch::way_from(const Location& location, bool exact) const {
  constexpr double stride = 0.08;  // A walker would circle a bend that is nearer, so they aim at the next.
  Arrival best;
  const std::int32_t cell = points_->cells().cell_at(location.triangle, location.at);
  for (std::int32_t i = last_in_cell_[cell]; i >= 0; i = record_[i].next_rival) {
    const Label& label = record_[i];
    const std::int32_t bend = tree_.last_bend(label.funnel, location.at);
    double length = tree_[bend].cost + extras_[bend] + distance(tree_[bend].at, location.at);
    if (weight_of(cell) * length >= best.cost) continue;
    length += exact ? extra_from(bend, label.step, location, weight_of(cell)) : detour_at(bend, location.at);
    if (weight_of(cell) * length < best.cost) best = {weight_of(cell) * length, label.step, bend};
  }
  if (best.cost == infinity) return {};
  for (std::int32_t bend = best.bend;;) {
    const FunnelTree::Node& node = tree_[bend];
    const Step& step = steps_[node.tag >> 1];
    if (node.parent < 0 && step.parent < 0) {
      if (step.edge == at_start) return {best.cost, node.at, true};
      return {best.cost, node.at, false, ~step.edge, std::int32_t(alightings_[~step.edge].second)};
    }
    if (exact || distance(node.at, location.at) >= stride) return {best.cost, node.at};
    bend = node.parent >= 0 ? node.parent : arrivals_[step.parent].bend;
  }
}

}  // namespace voxway
