// Points on portals alone would make a line zigzag. So on level floor of one weight, an arc is measured
// straight from the last bend wherever that is in sight, as in Theta* (Nash, Daniel, Koenig and Felner,
// "Any-Angle Path Planning on Grids", 2007).
//
// Invariant: the chain of parents is a corridor, whichever way its costs were measured.
#include "path/steiner_search.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "path/funnel_tree.hpp"
#include "path/measure.hpp"

namespace voxway {
namespace {

/// In spacings of the lattice. That gives 24 headings, and straightening then takes out most of the zigzag.
constexpr double longest_arc = 3.2;
/// A threshold or a joint of this height adds nothing to speak of.
constexpr double level_enough = 0.03;

constexpr double worth_reopening = 0.02;

/// What an arc crosses, where that is not one cell.
constexpr std::int32_t by_ride = -1;
constexpr std::int32_t by_lattice = -2;

}  // namespace

SteinerSearch::Departure SteinerSearch::leave(std::uint32_t point, std::int32_t cell) const {
  const SteinerPoint& at = graph_->points()[point];
  const Visit& visit = visits_[point];
  Departure departure = {&at, std::int32_t(point), visit.cost, cell};
  const NavMesh& navmesh = graph_->query().navmesh();
  const auto cells = graph_->cells().cells();
  const auto is_whole = [&](std::int32_t one) { return one >= 0 && one < navmesh.triangle_count(); };
  if (at.edge < 0 || !is_whole(cell) || !is_whole(visit.through) || graph_->spacing() > 0 ||
      cells[cell].weight != cells[visit.through].weight)
    return departure;
  const std::int32_t entry = at.edge / 3 == cell ? at.edge : navmesh.half_edges()[at.edge].twin;
  const Portal portal = Portal::of(navmesh.half_edges().data(), entry, graph_->query().radius());
  Beam beam = visit.beam;
  const Vec2 left = portal.left - beam.root;
  const Vec2 right = portal.right - beam.root;
  if (cross(right, left) <= on_cut) return departure;
  if (beam.left == Vec2{} || cross(left, beam.left) > 0) beam.left = left;
  if (beam.right == Vec2{} || cross(beam.right, right) > 0) beam.right = right;
  if (cross(beam.right, beam.left) > 0) departure.beam = beam;
  return departure;
}

bool SteinerSearch::try_arc(const Departure& from, const SteinerPoint& to, bool exact, Visit& best) const {
  if (graph_->spacing() > 0) return try_lattice_arc(from, to, best);
  const AreaCells::Cell& cell = graph_->cells().cells()[from.cell];
  const Location& start = from.point->location;
  bool straight = from.beam && from.beam->sees(to.location.at) &&
                  std::abs(to.height - from.point->height) <= level_enough;
  const double chord = distance(from.point->point(), to.point());
  double cost = straight ? from.beam->cost + cell.weight * distance(from.beam->root, to.location.at)
                         : from.cost + cell.weight * chord;
  const double to_beat = best.cost - (best.is_done ? worth_reopening : on_cut);
  if (cost >= to_beat) return false;

  const NavMesh& navmesh = graph_->query().navmesh();
  const HeightRange heights = navmesh.heights_of(cell.triangle);
  if (exact && heights.high - heights.low > level_enough) {
    const double length = cost_along(navmesh, nullptr, start, {&to.location.at, 1});
    if (length < infinity && length > chord + surface_tolerance) {
      straight = false;
      cost = from.cost + cell.weight * length;
      if (cost >= to_beat) return false;
    }
  }
  best = {cost, from.index, from.cell, straight ? *from.beam : Beam{start.at, from.cost, from.index}};
  return true;
}

bool SteinerSearch::try_lattice_arc(const Departure& from, const SteinerPoint& to, Visit& best) const {
  thread_local std::vector<std::int32_t> crossed;
  const PathQuery& query = graph_->query();
  const Location& start = from.point->location;
  const Vec2 along = to.location.at - start.at;
  const double longest = longest_arc * graph_->spacing();
  if (from.cell == by_lattice && dot(along, along) > longest * longest) return false;
  // The chord is cheap to measure, and rules out most arcs before they are followed over the surface.
  if (from.cost + distance(from.point->point(), to.point()) >= best.cost - height_tolerance) return false;
  crossed.clear();
  if (from.cell == by_lattice && !enter_edges_between(query, start, to.location, query.radius(), crossed))
    return false;
  const double cost = from.cost + cost_along(query.navmesh(), &query.areas(), start, {&to.location.at, 1});
  if (cost >= best.cost) return false;
  best = {cost, from.index, from.cell};
  return true;
}

/// The floods that this needs are always made, so that no result depends on what has been asked before.
void SteinerSearch::aim(const SteinerGraph& graph, const Location& from, std::span<const Location> goals) {
  const PathQuery& query = graph.query();
  query.build_landmarks();
  landmarks_ = query.landmarks();
  aim_ = landmarks_->aim(query.navmesh(), from, goals);
  from_bargains_ = {};
  if (graph.least_weight() == 1) return;
  const auto is_bargain = [&](std::int32_t cell) { return graph.cells().cells()[cell].weight < 1; };
  from_bargains_ = graph.from_bargains.get([&] {
    std::vector<std::uint32_t> inside;
    for (std::uint32_t point = 0; point < graph.points().size(); ++point) {
      const auto cells = graph.cells_of(point);
      if (std::any_of(cells.begin(), cells.end(), is_bargain)) inside.push_back(point);
    }
    SteinerSearch search;
    search.run(graph, {}, {}, PathQuery::all_rides, infinity, inside);
    std::vector<float> costs(graph.points().size());
    for (std::uint32_t point = 0; point < costs.size(); ++point) costs[point] = float(search.cost_of(point));
    return costs;
  });
  bargain_to_target_ = infinity;
  for (const Location& goal : goals) {
    const std::int32_t cell = graph.cells().cell_at(goal.triangle, goal.at);
    if (is_bargain(cell)) bargain_to_target_ = 0;
    for (const std::uint32_t point : graph.points_in(cell))
      bargain_to_target_ = std::min<double>(bargain_to_target_, from_bargains_[point]);
  }
}

/// A way that costs less than its length goes to a bargain and comes from one, and gains only between them.
double SteinerSearch::estimate_of(std::uint32_t point) const {
  const PathQuery& query = graph_->query();
  const SteinerPoint& at = graph_->points()[point];
  double rest = infinity;
  for (const auto& [target, cell] : targets_) {
    rest = std::min(rest, query.stops().empty() ? distance(at.point(), target.point())
                                                : distance(at.location.at, target.location.at));
  }
  rest *= query.pace();
  const std::int32_t first = at.edge >= 0 ? at.edge : 3 * at.location.triangle;
  for (std::int32_t edge = first; edge < first + (at.edge >= 0 ? 1 : 3); ++edge) {
    if (landmarks_->beyond[edge].count == 0) continue;
    const auto [a, b] = query.navmesh().ends_of(edge);
    rest = std::max(rest, landmarks_->estimate(edge, aim_) - distance(at.location.at, (a + b) * 0.5));
  }
  if (from_bargains_.empty()) return rest;
  return std::lerp(std::min(rest, from_bargains_[point] + bargain_to_target_), rest, graph_->least_weight());
}

void SteinerSearch::open(std::uint32_t point) {
  Visit& visit = visits_[point];
  const double estimate = visit.cost + (targets_.empty() ? 0 : estimate_of(point));
  visit.is_done = false;
  if (estimate < best_.cost) open_.push({estimate, point});
}

/// A point may cost less than its parent, as it is measured from a bend. So costs do not rule out a loop.
bool SteinerSearch::leads_to(std::uint32_t ancestor, std::int32_t point) const {
  while (point >= 0 && point != std::int32_t(ancestor)) point = visits_[point].parent;
  return point >= 0;
}

void SteinerSearch::relax(const Departure& from) {
  const auto try_points = [&](std::span<const std::uint32_t> points) {
    for (const std::uint32_t point : points) {
      Visit& visit = visits_[point];
      if (known_.mark(point)) visit = {};
      if (!visit.is_done) {
        if (try_arc(from, graph_->points()[point], true, visit)) open(point);
      } else if (may_reopen_ && visit.cost > from.cost) {
        // The landmarks' estimate is not consistent, so a point that is done may yet be reached for less.
        Visit better = visit;
        if (!try_arc(from, graph_->points()[point], true, better) || leads_to(point, from.index)) continue;
        visit = better;
        open(point);
      }
    }
  };
  if (from.cell == by_lattice) {
    graph_->index().near({&from.point->location.at, 1}, longest_arc * graph_->spacing(), try_points);
  } else {
    try_points(graph_->points_in(from.cell));
  }
  for (std::size_t i = 0; i < targets_.size(); ++i) {
    if ((from.cell == by_lattice || from.cell == targets_[i].second) &&
        try_arc(from, targets_[i].first, true, best_))
      target_ = i;
  }
}

void SteinerSearch::run(const SteinerGraph& graph, std::span<const Location> sources,
                        std::span<const Location> targets, PathQuery::Rides rides, double limit,
                        std::span<const std::uint32_t> free_points) {
  const PathQuery& query = graph.query();
  const auto cell_of = [&](const Location& at) { return graph.cells().cell_at(at.triangle, at.at); };
  graph_ = &graph;
  sources_.clear();
  targets_.clear();
  for (const Location& source : sources) sources_.push_back({source});
  for (const Location& target : targets) targets_.push_back({{target}, cell_of(target)});
  known_.reset(graph.points().size());
  visits_.resize(std::max(visits_.size(), graph.points().size()));
  open_.clear();
  best_ = {limit};
  may_reopen_ = !targets.empty() && aim_.least != Landmarks::Distances{};
  for (const std::uint32_t point : free_points) {
    known_.mark(point);
    visits_[point] = {0};
    open(point);
  }
  for (std::size_t i = 0; i < sources.size(); ++i) {
    relax({&sources_[i], ~std::int32_t(i), 0, cell_of(sources[i])});
    if (graph.spacing() > 0) relax({&sources_[i], ~std::int32_t(i), 0, by_lattice});
  }
  while (!open_.empty() && open_.top().estimate < best_.cost) {
    const std::uint32_t point = open_.pop().point;
    if (std::exchange(visits_[point].is_done, true)) continue;
    const Visit& visit = visits_[point];
    if (graph.spacing() > 0) relax(leave(point, by_lattice));
    for (const std::int32_t cell : graph.cells_of(point)) {
      if (cell != visit.through) relax(leave(point, cell));
    }
    if (point >= query.stops().size()) continue;
    query.for_each_ride(point, rides, [&](std::uint32_t to) {
      const bool backward = rides.way == PathQuery::Rides::Way::backward;
      const double cost = visit.cost + (backward ? query.ride_cost(to, point) : query.ride_cost(point, to));
      if (cost >= cost_of(to) - on_cut ||
          (known_.has(to) && visits_[to].is_done && leads_to(to, std::int32_t(point))))
        return;
      known_.mark(to);
      visits_[to] = {cost, std::int32_t(point), by_ride};
      open(to);
    });
  }
}

void SteinerSearch::flood(const SteinerGraph& graph, std::span<const Location> sources,
                          PathQuery::Rides rides) {
  run(graph, sources, {}, rides, infinity);
}

SteinerSearch::Way SteinerSearch::way_from(const Location& location, bool exact) const {
  const std::int32_t cell = graph_->cells().cell_at(location.triangle, location.at);
  const SteinerPoint here = {location};
  Visit best;
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    const Location& source = sources_[i].location;
    if (source.triangle == location.triangle && graph_->cells().cell_at(source.triangle, source.at) == cell)
      try_arc({&sources_[i], ~std::int32_t(i), 0, cell}, here, exact, best);
  }
  for (const std::uint32_t point : graph_->points_in(cell)) {
    if (cost_of(point) < infinity && visits_[point].through != cell)
      try_arc(leave(point, cell), here, exact, best);
  }
  // A walker would circle a bend that is within a step, so they aim at the next.
  constexpr double stride = 0.08;
  while (!exact && best.cost < infinity && best.beam.point >= 0 && !ride_from(best.beam.point) &&
         distance(best.beam.root, location.at) < stride)
    best.beam = visits_[best.beam.point].beam;
  return {best.cost, best.beam.root, best.beam.point};
}

std::optional<std::uint32_t> SteinerSearch::ride_from(std::int32_t point) const {
  if (point < 0 || visits_[point].through != by_ride) return {};
  return visits_[point].parent;
}

/// Each arc is taken from the triangle of its first point to that of its second.
void SteinerSearch::add_arc(const Visit& visit, const SteinerPoint& from, const SteinerPoint& to,
                            Corridor& leg) const {
  const PathQuery& query = graph_->query();
  const NavMesh& navmesh = query.navmesh();
  leg.to = to.location;
  if (visit.through == by_lattice) {
    enter_edges_between(query, from.location, to.location, query.radius(), leg.edges);
    return;
  }
  const std::int32_t triangle = graph_->cells().cells()[visit.through].triangle;
  if (triangle != from.location.triangle)
    enter_edge(navmesh, leg.edges, navmesh.half_edges()[from.edge].twin);
  if (triangle != to.location.triangle) enter_edge(navmesh, leg.edges, to.edge);
}

bool SteinerSearch::find_journey(const SteinerGraph& graph, const Location& from,
                                 std::span<const Location> goals, PathQuery::Rides rides, double limit,
                                 Journey& journey) {
  aim(graph, from, goals);
  run(graph, {&from, 1}, goals, rides, limit);
  if (best_.cost >= limit) return false;
  std::vector<Visit> path = {best_};  // Each with the Steiner point that it leaves.
  while (path.back().parent >= 0) path.push_back(visits_[path.back().parent]);

  const PathQuery& query = graph.query();
  const auto may_bend = [&](const Visit& before, const Visit& after, const Location& at) {
    const auto cells = graph.cells().cells();
    const bool plain = graph.spacing() == 0 && cells[before.through].outline.empty() &&
                       cells[after.through].outline.empty() &&
                       cells[before.through].weight == cells[after.through].weight;
    return !plain &&
           nearest_wall(query.navmesh(), at.triangle, at.at, at.at, query.radius() - width_slack).edge < 0;
  };
  journey.count = 0;
  journey.goal = target_;
  Corridor* leg = &journey.add_leg();
  leg->from = leg->to = from;
  SteinerPoint at = {from};
  for (std::size_t i = path.size(); i-- > 0;) {
    const SteinerPoint next = i == 0 ? targets_[target_].first : graph.points()[path[i - 1].parent];
    if (path[i].through == by_ride) {
      leg->boards = path[i].parent;
      leg->alights = path[i - 1].parent;
    } else {
      add_arc(path[i], at, next, *leg);
    }
    at = next;
    if (path[i].through == by_ride ||
        (i > 0 && path[i - 1].through != by_ride && may_bend(path[i], path[i - 1], at.location))) {
      leg = &journey.add_leg();
      leg->from = leg->to = at.location;
    }
  }
  return true;
}

}  // namespace voxway
