// What a weighted search adds: true lengths, and legs that begin at Steiner points.
//
// Invariant: the funnels are those of the search in plan. What relief and arcs add to a straight is measured
// only once that straight matters, and is never negative.
#include <algorithm>
#include <cmath>

#include "path/corridor_search.hpp"
#include "path/measure.hpp"

namespace voxway {

void CorridorSearch::mark_near(const clearance::FloorPoint& end) {
  const std::int32_t cell = cell_at(end);
  near_end_.mark(cell);
  for (const std::uint32_t site : mesh_->exits_of(cell)) near_end_.mark(cell_behind(std::int32_t(site)));
  for (const std::uint32_t point : mesh_->points_in(cell, true)) {
    for (const std::int32_t beside : mesh_->points()[point].cells) near_end_.mark(beside);
  }
}

void CorridorSearch::note_step(std::int32_t cell) {
  const auto step = std::int32_t(steps_.size() - 1);
  const std::int32_t before = steps_[step].edge < 0 ? -1 : last_relief_[steps_[step].parent];
  last_relief_.push_back(mesh_->is_level(triangle_of(cell)) ? before : step);
  extras_.resize(extras_.size() + (steps_[step].edge < 0 ? 1 : 2), steps_[step].edge < 0 ? 0 : -1);
}

/// A node lies on its corner's disc. A straight that dips into that disc by an angle a stands for an arc and
/// a tangent, which are longer by the radius times a - sin a.
double CorridorSearch::detour_at(std::int32_t node, Vec2 towards) const {
  const FunnelTree::Node& own = tree_[node];
  if (own.parent < 0) return 0;
  const std::int32_t site = steps_[own.tag >> 1].edge;
  const int end = own.tag & 1;
  const Vec2 corner = site < edge_count_ ? half_edges_[end == 0 ? site : twin_of(site)].from
                                         : mesh_->portal(site).corners[end];
  const double dip = dot(corner - own.at, towards - own.at);
  if (dip <= 0) return 0;
  const double sine = std::min(dip / (radius_ * distance(own.at, towards)), 1.0);
  // The series of the arcsine, whose last term makes it right at 1. It is the same on every platform.
  const double square = sine * sine;
  return radius_ * sine * square * (1.0 / 6 + square * (0.075 + 0.329 * square * square * square));
}

/// On the straight from a bend to a place in the triangle of a step.
double CorridorSearch::extra_from(std::int32_t bend, std::int32_t step, const clearance::FloorPoint& to,
                                  double weight) const {
  const double detour = detour_at(bend, to.at);
  if (last_relief_[step] < tree_[bend].tag >> 1) return detour;
  const double cost = cost_of_straight(query_->clearance(), query_->areas(), to, tree_[bend].at);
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
    const auto place =
        level ? std::nullopt : location_in(query_->clearance(), triangle_of(cell_behind(step.edge)), at);
    extras_[node] = float(extras_[bend] + detour_at(node, tree_[bend].at) +
                          (place ? extra_from(bend, step.parent, *place, weight_of(cell_behind(step.edge)))
                                 : detour_at(bend, at)));
  }
  return extras_[node];
}

/// To a point on a label's portal, in the units of the tree.
double CorridorSearch::length_to(const Label& label, Vec2 at) const {
  const std::int32_t bend = tree_.last_bend(label.funnel, at);
  const bool level = last_relief_[label.step] < tree_[bend].tag >> 1;
  const auto place = level ? std::nullopt : location_in(query_->clearance(), triangle_of(label.cell), at);
  return tree_[bend].cost + extra_to(bend) + distance(tree_[bend].at, at) +
         (place ? extra_from(bend, label.step, *place, weight_of(label.cell)) : detour_at(bend, at));
}

CorridorSearch::Arrival CorridorSearch::weighted_arrival(const Label& label, const clearance::FloorPoint& to,
                                                         double to_beat) const {
  const std::int32_t bend = tree_.last_bend(label.funnel, to.at);
  const double weight = weight_of(label.cell);
  Arrival arrival = {weight * (tree_[bend].cost + distance(tree_[bend].at, to.at)), label.step, bend,
                     label.cell};
  if (in_plan_ || arrival.cost >= to_beat) return arrival;
  arrival.cost += weight * extra_to(bend);
  if (arrival.cost < to_beat) arrival.cost += weight * extra_from(bend, label.step, to, weight);
  return arrival;
}

/// Infinite if the body cannot go straight. `from` needs no facet.
double CorridorSearch::cost_of_arc(const clearance::FloorPoint& from, const clearance::FloorPoint& to) const {
  thread_local std::vector<std::int32_t> crossed;
  crossed.clear();
  if (!enter_edges_between(*query_, from, to, radius_, crossed)) return infinity;
  return cost_along(query_->clearance(), &query_->areas(), to, {&from.at, 1});
}

/// Straight from the beginning of a leg to a place near it, which may be in another triangle.
CorridorSearch::Arrival CorridorSearch::lattice_arrival(const Label& label, const clearance::FloorPoint& to,
                                                        double to_beat) const {
  const FunnelTree::Node& root = tree_[label.funnel.apex];
  const std::int32_t point = steps_[label.step].parent;
  const double longest = mesh_->longest_arc();
  const Vec2 along = to.at - root.at;
  if (dot(along, along) > longest * longest) return {};
  // The chord is cheap to measure, and rules out most arcs before they are followed over the surface.
  const double rise = point < 0 ? 0 : to.height() - mesh_->points()[point].height;
  const double weight = weight_of(label.cell);
  if (weight * (root.cost + std::sqrt(dot(along, along) + rise * rise)) >= to_beat - height_tolerance)
    return {};
  return {weight * root.cost + cost_of_arc({root.at, triangle_of(label.cell), {}}, to), label.step,
          label.funnel.apex, label.cell, true};
}

/// No more than the cost of any route to a goal through a label's portal.
double CorridorSearch::weighted_estimate(const Label& label) const {
  const std::int32_t edge = steps_[label.step].edge;
  const auto& left = tree_[label.funnel.left];
  const auto& right = tree_[label.funnel.right];
  const double weight = weight_of(label.cell);
  const double extra = in_plan_ ? 0 : extra_to(label.funnel.apex);
  const double reached = weight * (std::min(left.cost, right.cost) + extra - distance(left.at, right.at) / 2);
  if (goals_.empty()) return reached;
  double estimate = infinity;
  for (const clearance::FloorPoint& goal : goals_) {
    estimate =
        std::min(estimate, weight == mesh_->pace()
                               ? weight * (cost_through(label, goal.at) + extra)
                               : reached + mesh_->pace() * distance((left.at + right.at) * 0.5, goal.at));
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
    float& cost = costs_[mesh_->first_point() + point];
    cost = std::min(cost, float(arrival.cost));
  }
  const SteinerPoint& at = mesh_->points()[point];
  double rest = goals_.empty() ? 0 : infinity;
  for (const clearance::FloorPoint& goal : goals_) {
    rest = std::min(rest, query_->stops().empty() ? distance(at.point(), goal.point())
                                                  : distance(at.location.at, goal.at));
  }
  rest *= mesh_->pace();
  if (landmarks_ != nullptr) rest = std::max(rest, landmarks_->estimate(*mesh_, point, aim_));
  is_open_[point] = true;
  if (arrival.cost + rest < best_.cost) open_.push({arrival.cost + rest, ~std::int32_t(point)});
}

void CorridorSearch::reach_points(const Label& label) {
  const std::int32_t own = steps_[label.step].edge < 0 ? steps_[label.step].parent : -1;
  const bool on_lattice = mesh_->has_lattice(triangle_of(label.cell));
  const SteinerPoint* root = own < 0 ? nullptr : &mesh_->points()[own];
  const bool of_lattice = root != nullptr && root->cells[0] == root->cells[1];
  if (!last_in_cell_.empty() && !of_lattice && (!on_lattice || root == nullptr || root->is_main)) {
    record_.push_back(label);
    record_.back().next_rival = std::exchange(last_in_cell_[label.cell], std::int32_t(record_.size() - 1));
  }
  const double weight = weight_of(label.cell);
  const double least = weight * tree_[label.funnel.apex].cost;
  const auto try_points = [&](std::span<const std::uint32_t> points, auto arrival_at) {
    for (const std::uint32_t point : points) {
      const double to_beat = cost_of(point) - on_cut;
      const auto [left, right] = mesh_->points()[point].cells;
      // An arc of the lattice ends on a border, and does not cross it.
      if (to_beat <= least || (on_lattice && weight_of(left) != weight && weight_of(right) != weight))
        continue;
      const Arrival arrival = (this->*arrival_at)(label, mesh_->points()[point].location, to_beat);
      if (arrival.cost < to_beat) reach(point, arrival);
    }
  };
  // From portal to portal there is a way even where the lattice has no room.
  if (!on_lattice || root == nullptr ||
      (!of_lattice && root->is_main && (arrivals_[own].by_lattice || arrivals_[own].cell != label.cell)))
    try_points(mesh_->points_in(label.cell, on_lattice || (!goals_.empty() && !near_end_.has(label.cell))),
               &CorridorSearch::weighted_arrival);
  if (!on_lattice) return;
  const Vec2 at = tree_[label.funnel.apex].at;
  mesh_->index().near({&at, 1}, mesh_->longest_arc(),
                      [&](auto points) { try_points(points, &CorridorSearch::lattice_arrival); });
}

/// Turns the journey's last leg, which lists the sites that it enters, into corridors of triangles. They meet
/// where it bends on a portal between cells. `last_point` is the Steiner point at its end, or -1.
void CorridorSearch::unfold_leg(Journey& journey, const Arrival& arrival, std::int32_t last_point) const {
  const clearance::ClearanceMesh& clearance = query_->clearance();
  const Corridor whole = journey.legs[--journey.count];
  const std::size_t first = journey.count;
  Corridor* leg = &journey.add_leg();
  leg->from = whole.from;
  leg->from.triangle = triangle_of(whole.edges.empty() ? arrival.cell : cell_behind(twin_of(whole.edges[0])));
  auto bend = whole.bends.begin();
  for (std::size_t i = 0; i < whole.edges.size(); ++i) {
    const std::int32_t site = whole.edges[i];
    const std::int32_t edge = site < edge_count_ ? site : mesh_->portal(site).edge;
    if (edge >= 0) enter_edge(clearance, leg->edges, edge);
    for (; bend != whole.bends.end() && std::size_t(*bend / 2) == i; ++bend) {
      if (site < edge_count_) continue;
      const CellPortal& portal = mesh_->portal(site);
      const Vec2 at = *bend % 2 == 0 ? portal.ends.left : portal.ends.right;
      // The funnel goes round a wall by itself.
      const auto place = at == portal.corners[*bend % 2]
                             ? location_in(clearance, triangle_of(portal.cell), at)
                             : std::nullopt;
      if (!place) continue;
      leg->to = *place;
      leg = &journey.add_leg();
      leg->from = *place;
    }
  }
  leg->to = whole.to;
  leg->boards = whole.boards;
  leg->alights = whole.alights;
  // A point on an edge is in two triangles. The leg ends in the one that the next leg starts in.
  const SteinerPoint* end = last_point < 0 ? nullptr : &mesh_->points()[last_point];
  if (arrival.by_lattice)
    enter_edges_between(*query_, leg->from, end != nullptr ? end->location : leg->to, 0, leg->edges);
  const std::int32_t last = leg->edges.empty() ? leg->from.triangle : leg->edges.back() / 3;
  if (last != leg->to.triangle && end != nullptr && end->edge >= 0)
    enter_edge(clearance, leg->edges, end->edge / 3 == leg->to.triangle ? end->edge : twin_of(end->edge));
  std::reverse(journey.legs.begin() + std::ptrdiff_t(first),
               journey.legs.begin() + std::ptrdiff_t(journey.count));
}

}  // namespace voxway
