// Dead ends lie behind the bridges of the graph (Tarjan, "A Note on Finding the Bridges of a Graph", 1974).
// Landmarks follow Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory", 2005.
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
void explore(const Network& network, std::int32_t root, Guide& guide, std::vector<std::int32_t>& order) {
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
  const auto portals = network.ground().portals();
  std::vector<Frame> frames;
  std::vector<Way> ways;
  const auto enter = [&](Way way) {
    guide.ranks[way.triangle] = std::uint32_t(order.size());
    guide.components[way.triangle] = std::uint32_t(root);
    frames.push_back({way.triangle, way.entry, std::uint32_t(order.size()), ways.size()});
    order.push_back(way.triangle);
    for (std::int32_t edge = 3 * way.triangle; edge < 3 * way.triangle + 3; ++edge) {
      if (!network.fits(portals[edge])) continue;
      guide.beyond[edge] = {0, UINT32_MAX};
      if (edge != way.entry) ways.push_back({portals[edge].twin / 3, portals[edge].twin});
    }
    for (const std::uint32_t stop : network.stops_in(way.triangle)) {
      network.for_each_ride(stop, Network::all_rides, [&](std::uint32_t to) {
        ways.push_back({network.stops()[to].spot.triangle, -1});
      });
    }
  };
  enter({root, -1});
  while (!frames.empty()) {
    if (ways.size() > frames.back().ways) {
      const Way way = ways.back();
      ways.pop_back();
      frames.back().lowest = std::min(frames.back().lowest, guide.ranks[way.triangle]);
      if (guide.ranks[way.triangle] == unranked) enter(way);
      continue;
    }
    const Frame done = frames.back();
    frames.pop_back();
    if (!frames.empty()) frames.back().lowest = std::min(frames.back().lowest, done.lowest);
    if (done.entry >= 0 && done.lowest == guide.ranks[done.triangle]) {
      const std::uint32_t count = std::uint32_t(order.size()) - done.lowest;
      guide.beyond[portals[done.entry].twin] = {done.lowest, count};
      guide.beyond[done.entry] = {done.lowest + count, 0 - count};
    }
  }
}

/// The edge of a component that lies furthest towards one corner of its bounding box.
std::int32_t outermost_edge(const Network& network, std::span<const std::int32_t> triangles,
                            std::size_t corner) {
  constexpr double height_weight = 8;  // A storey is a long walk for its height.
  const Ground& ground = network.ground();
  const Point towards = {(corner & 1) != 0 ? 1.0 : -1.0, (corner & 2) != 0 ? height_weight : -height_weight,
                         (corner & 4) != 0 ? 1.0 : -1.0};
  // On one storey, the upper four would be the lower four again. They take the middles of the sides instead.
  const Vec2 aside = (corner & 2) != 0 ? left_of(plan(towards)) * 0.9 : Vec2{};
  std::int32_t best = -1;
  double furthest = -infinity;
  for (const std::int32_t triangle : triangles) {
    for (std::int32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      const Portal& portal = ground.portals()[edge];
      const double far = dot(plan(towards) + aside, portal.from) + towards.y * ground.corner_height(edge);
      if (far > furthest && network.fits(portal)) {
        furthest = far;
        best = edge;
      }
    }
  }
  return best;
}

}  // namespace

Guide::Guide(const Network& network)
    : ranks(network.ground().triangle_count(), unranked),
      components(ranks.size()),
      beyond(3 * ranks.size()),
      distances(beyond.size()) {
  std::vector<std::int32_t> order;
  std::vector<std::pair<std::size_t, std::size_t>> large;
  for (std::int32_t root = 0; root < std::int32_t(ranks.size()); ++root) {
    if (ranks[root] != unranked) continue;
    const std::size_t first = order.size();
    explore(network, root, *this, order);
    if (order.size() - first >= least_for_landmarks) large.emplace_back(first, order.size() - first);
  }
  if (large.empty()) return;
  std::array<std::vector<float>, landmark_count> costs;
  parallel_for(landmark_count, [&](std::size_t landmark) {
    costs[landmark].assign(beyond.size(), float(infinity));
    for (const auto& component : large) {
      const std::int32_t edge =
          outermost_edge(network, std::span(order).subspan(component.first, component.second), landmark);
      if (edge >= 0) measure_portals(network, edge, costs[landmark]);
    }
  });
  const auto portals = network.ground().portals();
  for (std::size_t edge = 0; edge < beyond.size(); ++edge) {
    if (beyond[edge].count == 0) continue;
    for (std::size_t landmark = 0; landmark < landmark_count; ++landmark) {
      const float cost = std::min(costs[landmark][edge], costs[landmark][portals[edge].twin]);
      distances[edge][landmark] = cost == float(infinity) ? 0 : cost;
    }
  }
}

}  // namespace voxway
