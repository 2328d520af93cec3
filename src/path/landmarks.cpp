// Dead ends lie behind the bridges of the graph of triangles (Tarjan, "A Note on Finding the Bridges of a
// Graph", 1974). Landmarks follow Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets Graph
// Theory", 2005.
//
// Invariant: both only give lower bounds, so they make a search quicker and never change its result.
#include "path/landmarks.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "path/corridor.hpp"
#include "path/query.hpp"

namespace voxway {
namespace {

constexpr std::uint32_t unranked = UINT32_MAX;
/// A smaller component is searched as fast without landmarks.
constexpr std::size_t least_for_landmarks = 96;

/// Ranks the triangles that can be reached from `root`, and marks the bridges among them.
void explore(const PathQuery& query, std::int32_t root, Landmarks& landmarks,
             std::vector<std::int32_t>& order) {
  struct Frame {
    std::int32_t triangle;
    std::int32_t entry;  // The edge by which it was entered, or -1.
    std::uint32_t lowest;
    std::size_t ways;  // The length of `ways` before its own were added.
  };
  struct Way {
    std::int32_t triangle;
    std::int32_t entry;
  };
  const auto half_edges = query.navmesh().half_edges();
  std::vector<Frame> frames;
  std::vector<Way> ways;
  const auto enter = [&](Way way) {
    landmarks.ranks[way.triangle] = std::uint32_t(order.size());
    landmarks.components[way.triangle] = std::uint32_t(root);
    frames.push_back({way.triangle, way.entry, std::uint32_t(order.size()), ways.size()});
    order.push_back(way.triangle);
    for (std::int32_t edge = 3 * way.triangle; edge < 3 * way.triangle + 3; ++edge) {
      if (!query.fits(half_edges[edge])) continue;
      landmarks.beyond[edge] = {0, UINT32_MAX};
      if (edge != way.entry) ways.push_back({half_edges[edge].twin / 3, half_edges[edge].twin});
    }
    for (const std::uint32_t stop : query.stops_in(way.triangle)) {
      query.for_each_ride(stop, PathQuery::all_rides, [&](std::uint32_t to) {
        ways.push_back({query.stops()[to].location.triangle, -1});
      });
    }
  };
  enter({root, -1});
  while (!frames.empty()) {
    if (ways.size() > frames.back().ways) {
      const Way way = ways.back();
      ways.pop_back();
      frames.back().lowest = std::min(frames.back().lowest, landmarks.ranks[way.triangle]);
      if (landmarks.ranks[way.triangle] == unranked) enter(way);
      continue;
    }
    const Frame done = frames.back();
    frames.pop_back();
    if (!frames.empty()) frames.back().lowest = std::min(frames.back().lowest, done.lowest);
    if (done.entry >= 0 && done.lowest == landmarks.ranks[done.triangle]) {
      const std::uint32_t count = std::uint32_t(order.size()) - done.lowest;
      landmarks.beyond[half_edges[done.entry].twin] = {done.lowest, count};
      landmarks.beyond[done.entry] = {done.lowest + count, 0 - count};
    }
  }
}

/// The edge of a component that lies furthest towards one corner of its bounding box.
std::int32_t outermost_edge(const PathQuery& query, std::span<const std::int32_t> triangles,
                            std::size_t corner) {
  constexpr double height_weight = 8;  // A storey is a long walk for its height.
  const NavMesh& navmesh = query.navmesh();
  const Point towards = {(corner & 1) != 0 ? 1.0 : -1.0, (corner & 2) != 0 ? height_weight : -height_weight,
                         (corner & 4) != 0 ? 1.0 : -1.0};
  // On one storey, the upper four would be the lower four again. They take the middles of the sides instead.
  const Vec2 aside = (corner & 2) != 0 ? left_of(plan(towards)) * 0.9 : Vec2{};
  std::int32_t best = -1;
  double furthest = -infinity;
  for (const std::int32_t triangle : triangles) {
    for (std::int32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      const HalfEdge& portal = navmesh.half_edges()[edge];
      const double far = dot(plan(towards) + aside, portal.from) + towards.y * navmesh.corner_height(edge);
      if (far > furthest && query.fits(portal)) {
        furthest = far;
        best = edge;
      }
    }
  }
  return best;
}

}  // namespace

Landmarks::Aim Landmarks::aim(const NavMesh& navmesh, const Location& from,
                              std::span<const Location> goals) const {
  Aim all;
  all.least.fill(float(infinity));
  all.most.fill(float(-infinity));
  for (const Location& goal : goals) {
    if (components[goal.triangle] != components[from.triangle]) continue;
    Aim own;
    own.most.fill(float(infinity));
    for (std::int32_t edge = 3 * goal.triangle; edge < 3 * goal.triangle + 3; ++edge) {
      if (beyond[edge].count == 0) continue;
      const auto [a, b] = navmesh.ends_of(edge);
      const auto away = float(distance(goal.at, (a + b) * 0.5) + 0.01);
      for (std::size_t i = 0; i < landmark_count; ++i) {
        own.least[i] = std::max(own.least[i], distances[edge][i] - away);
        own.most[i] = std::min(own.most[i], distances[edge][i] + away);
      }
    }
    for (std::size_t i = 0; i < landmark_count; ++i) {
      all.least[i] = std::min(all.least[i], own.least[i]);
      all.most[i] = std::max(all.most[i], own.most[i]);
    }
  }
  return all;
}

Landmarks::Landmarks(const PathQuery& query)
    : ranks(query.navmesh().triangle_count(), unranked),
      components(ranks.size()),
      beyond(3 * ranks.size()),
      distances(beyond.size()) {
  std::vector<std::int32_t> order;
  std::vector<std::pair<std::size_t, std::size_t>> large;
  for (std::int32_t root = 0; root < std::int32_t(ranks.size()); ++root) {
    if (ranks[root] != unranked) continue;
    const std::size_t first = order.size();
    explore(query, root, *this, order);
    if (order.size() - first >= least_for_landmarks) large.emplace_back(first, order.size() - first);
  }
  if (large.empty()) return;
  std::array<std::vector<float>, landmark_count> costs;
  parallel_for(landmark_count, [&](std::size_t landmark) {
    costs[landmark].assign(beyond.size(), float(infinity));
    for (const auto& component : large) {
      const std::int32_t edge =
          outermost_edge(query, std::span(order).subspan(component.first, component.second), landmark);
      if (edge >= 0) measure_edges(query, edge, costs[landmark]);
    }
  });
  const auto half_edges = query.navmesh().half_edges();
  for (std::size_t edge = 0; edge < beyond.size(); ++edge) {
    if (beyond[edge].count == 0) continue;
    for (std::size_t landmark = 0; landmark < landmark_count; ++landmark) {
      const float cost = std::min(costs[landmark][edge], costs[landmark][half_edges[edge].twin]);
      distances[edge][landmark] = cost == float(infinity) ? 0 : cost;
    }
  }
}

}  // namespace voxway
