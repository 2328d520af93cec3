#include "route/landmarks.hpp"

#include <cmath>

#include "base/compiler.hpp"
#include "base/grow.hpp"
#include "route/wavefront.hpp"

namespace voxway::route {
namespace {

/// A part with fewer ways round things than this is searched quickly enough without.
constexpr std::size_t fewest_loops = 2;

/// Notes the least cost to each end of a portal.
struct VertexCosts : Everywhere {
  const Trace& trace;
  std::span<float> costs = {};

  [[nodiscard]] static bool has_business(std::int32_t /*polygon*/) { return false; }
  using Everywhere::charge;
  void charge(Label& label, const Portal& /*portal*/) const {
    for (const std::int32_t end : {label.funnel.left, label.funnel.right}) {
      const FunnelTree::Bend& bend = trace.tree[end];
      const float climb = trace.node(label.polygon).climb;
      const double rise =
          climb == 0 ? 0 : trace.graph().navmesh().position(label.polygon, bend.at).height - label.height;
      costs[bend.vertex] =
          std::min(costs[bend.vertex], float(bend.cost + label.tolls + climb * std::abs(rise)));
    }
  }
};

}  // namespace

Landmarks::Landmarks(const Graph& graph)
    : graph_(graph),
      vertex_count_(graph.navmesh().vertex_count()),
      costs_(graph.navmesh().vertex_count() + graph.points().size()) {
  // By Euler's formula, counted twice over.
  std::vector<std::int64_t> loops(graph.part_count(), 2);
  for (const Node& node : graph.nodes()) {
    loops[node.part] += node.end_portal - node.first_portal - 2;
    for (std::int32_t stop = node.first_stop; stop >= 0; stop = graph.next_stop(stop)) ++loops[node.part];
  }
  for (const std::int64_t twice : loops)
    is_marked_.push_back(std::uint8_t(twice >= std::int64_t(2 * fewest_loops)));
  // The left end of a portal, and its cost from the nearest landmark so far.
  struct Candidate {
    std::int32_t portal;
    std::int32_t vertex;
    std::uint32_t part;
    float nearest;
  };
  constexpr float unknown = float(infinity);
  std::vector<Candidate> candidates;
  for (std::int32_t i = 0; i < std::int32_t(graph.portals().size()); ++i) {
    const Portal& portal = graph.portals()[i];
    if (reach(portal.to))
      candidates.push_back({i, portal.left_vertex, graph.nodes()[portal.to].part, unknown});
  }
  std::vector<float> costs(costs_.size(), unknown);
  Wavefront<Metric::plan> wavefront;
  VertexCosts flood = {{}, wavefront.trace, costs};
  for (std::size_t landmark = 0; landmark < count && !candidates.empty(); ++landmark) {
    // Each part's next landmark is the one that is furthest from those before.
    std::vector<const Candidate*> furthest(graph.part_count());
    for (Candidate& one : candidates) {
      one.nearest = std::min(one.nearest, costs[one.vertex]);
      if (furthest[one.part] == nullptr || one.nearest > furthest[one.part]->nearest)
        furthest[one.part] = &one;
    }
    std::vector<Position> sources;
    for (const Candidate* one : furthest) {
      if (one != nullptr)
        sources.push_back(
            graph.navmesh().nearest_in(graph.portals()[one->portal].to, graph.portals()[one->portal].left));
    }
    std::fill(costs.begin(), costs.end(), unknown);
    wavefront.run(graph, sources, navmesh::all_rides, flood);
    // A vertex on a border may be nearer from its other side.
    for (std::int32_t i = 0; i < std::int32_t(graph.portals().size()) && !graph.points().empty(); ++i) {
      const auto [first, end] = graph.points_on(i);
      if (i > graph.portals()[i].twin || end - first < 2) continue;
      for (const auto& [vertex, point] :
           {std::pair(graph.portals()[i].left_vertex, first), {graph.portals()[i].right_vertex, end - 1}})
        costs[vertex] = std::min(costs[vertex], float(wavefront.cost_at_point(point)));
    }
    for (std::size_t i = 0; i < costs.size(); ++i) {
      if (std::int32_t(i) >= vertex_count_)
        costs[i] = float(wavefront.cost_at_point(std::int32_t(i) - vertex_count_));
      costs[i] = costs[i] < unknown ? costs[i] : 0;
      costs_[i][landmark / 4][landmark % 4] = costs[i];
    }
  }
}

VOXWAY_FLATTEN VOXWAY_NOINLINE Landmarks::Aim Landmarks::aim(const Graph& graph, const Position& goal) const {
  const Node& node = graph_.nodes()[graph.navmesh().polygons()[goal.polygon].origin];
  Aim aim;
  // Unless it is by a ride, the way from a landmark comes in somewhere between two known costs.
  Costs entered;
  for (std::size_t i = 0; i < entered.size(); ++i) {
    aim.low[i] = all(0);
    aim.high[i] = all(infinity);
    entered[i] = all(node.first_stop >= 0 ? 0 : infinity);
  }
  const auto bound_by = [&](std::array<std::int32_t, 2> vertices, Vec2 left, Vec2 right, double rise) {
    const Lanes to_left = all(node.weight * distance(left, goal.at) + node.climb * rise);
    const Lanes to_right = all(node.weight * distance(right, goal.at) + node.climb * rise);
    const Lanes inward =
        all(node.weight * (std::sqrt(squared_distance(goal.at, left, right)) - distance(left, right) / 2));
    for (std::size_t i = 0; i < entered.size(); ++i) {
      const Lanes at_left = costs_[vertices[0]][i];
      const Lanes at_right = costs_[vertices[1]][i];
      aim.low[i] = most(most(at_left - to_left, at_right - to_right), aim.low[i]);
      aim.high[i] = least(least(at_left + to_left, at_right + to_right), aim.high[i]);
      entered[i] = least((at_left + at_right) * all(0.5) + inward, entered[i]);
    }
  };
  for (std::int32_t i = node.first_portal; i < node.end_portal; ++i) {
    const Portal& portal = graph_.portals()[i];
    const double rise = std::max(portal.high - goal.height, goal.height - portal.low);
    if (i < node.first_border) {
      bound_by({portal.left_vertex, portal.right_vertex}, portal.left, portal.right, rise);
      continue;
    }
    const auto [first, end] = graph_.points_on(i);
    for (std::int32_t point = first; point < std::max(end - 1, first + 1); ++point) {
      const std::int32_t next = std::min(point + 1, end - 1);
      bound_by({vertex_count_ + point, vertex_count_ + next}, graph_.points()[point].at,
               graph_.points()[next].at, rise);
    }
  }
  for (std::size_t i = 0; i < entered.size(); ++i)
    aim.low[i] = most(aim.low[i], least(entered[i], aim.high[i]));
  return aim;
}

Landmarks::Aim Landmarks::aim(const Graph& graph, std::span<const Position> goals) const {
  Aim any = aim(graph, goals[0]);
  for (const Position& goal : goals.subspan(1)) {
    const Aim one = aim(graph, goal);
    for (std::size_t i = 0; i < one.low.size(); ++i) {
      any.low[i] = least(any.low[i], one.low[i]);
      any.high[i] = most(any.high[i], one.high[i]);
    }
  }
  return any;
}

void AddedVertices::assign(Entry& entry, const Entry& value) {
  if (value.row >= 0) ++rows_[value.row].uses;
  if (entry.row >= 0 && --rows_[entry.row].uses == 0) row_pool_.give_back(entry.row);
  entry = value;
}

void AddedVertices::update(const Graph& graph, std::span<const std::int32_t> changed,
                           const Landmarks* landmarks) {
  constexpr double near = 0.6;  // The bounds are looser than this anyway.
  const navmesh::NavMesh& navmesh = graph.navmesh();
  Entry last;  // Whose bounds were worked out, at `known`.
  Position known;
  for (const std::int32_t polygon : changed) {
    const navmesh::Polygon& own = navmesh.polygons()[polygon];
    const bool is_bounded = own.origin >= 0 && landmarks != nullptr && landmarks->reach(own.origin);
    for (std::int32_t side = own.first_side; side < own.first_side + own.side_count; ++side) {
      const std::int32_t vertex = navmesh.sides()[side].vertex;
      if (vertex < navmesh.vertex_count() || vertex != navmesh.vertex_owned_by(side)) continue;
      const auto index = std::size_t(vertex - navmesh.vertex_count());
      if (index >= entries_.size() && !is_bounded) continue;
      if (index >= entries_.size()) grow(entries_, navmesh.sides().size());
      Entry& entry = entries_[index];
      const Vec2 at = navmesh.corners_of(polygon)[side - own.first_side];
      if (!is_bounded) assign(entry, {});
      if (!is_bounded || (entry.at == at && entry.origin == own.origin)) continue;
      const Position position = navmesh.position(polygon, at);
      if (last.origin != own.origin || distance(known.at, at) > near) {
        last = {row_pool_.take(), own.origin};
        known = position;
        rows_.resize(row_pool_.end());
        rows_[last.row].bounds = landmarks->aim(graph, position);
      }
      assign(entry, {last.row, own.origin, landmarks->cost_in(own.origin, known, position), at});
    }
  }
}

}  // namespace voxway::route
