#include "route/graph.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/sort_by_key.hpp"

namespace voxway::route {
namespace {

Interval heights_along(const navmesh::Polygon& polygon, Vec2 from, Vec2 to) {
  if (polygon.is_level() || polygon.detail->hilly) return {polygon.low, polygon.high};
  Interval heights;
  polygon.detail->heights.for_each_stretch(from, to, [&](const Plane& floor, Vec2 a, Vec2 b) {
    heights.add(floor.at(a));
    heights.add(floor.at(b));
  });
  return heights;
}

}  // namespace

Graph::Graph(const navmesh::NavMesh& navmesh, navmesh::Links links)
    : navmesh_(navmesh),
      links_(std::move(links)),
      nodes_(navmesh.polygon_count()),
      portal_of_(navmesh.sides().size(), -1) {
  add_portals();
  add_stops();
  if (priced_) add_points();
  mark_dead_ends();
}

void Graph::add_portals() {
  const auto polygons = navmesh_.polygons();
  const auto sides = navmesh_.sides();
  portals_.reserve(sides.size() / 2);
  for (std::int32_t i = 0; i < navmesh_.polygon_count(); ++i) {
    const navmesh::Polygon& polygon = polygons[i];
    Node& node = nodes_[i];
    node.weight = polygon.weight;
    node.climb = float(polygon.weight * polygon.detail->climb);
    priced_ = priced_ || polygon.weight != 1;
    pace_ = std::min(pace_, polygon.weight);
    node.first_portal = std::int32_t(portals_.size());
    for (const bool borders : {false, true}) {
      node.first_border = std::int32_t(portals_.size());
      for (std::int32_t side = polygon.first_side; side < polygon.first_side + polygon.side_count; ++side) {
        if (sides[side].twin < 0 || (polygons[sides[side].beyond].weight != polygon.weight) != borders)
          continue;
        const auto [right, left] = navmesh_.ends_of(i, side);
        const Interval heights = heights_along(polygon, right, left);
        portal_of_[side] = std::int32_t(portals_.size());
        portals_.push_back({.left = left,
                            .right = right,
                            .left_vertex = sides[sides[side].twin].vertex,
                            .right_vertex = sides[side].vertex,
                            .to = sides[side].beyond,
                            .twin = sides[side].twin,
                            .low = float(heights.low),
                            .high = float(heights.high)});
      }
    }
    node.end_portal = std::int32_t(portals_.size());
  }
  for (Portal& portal : portals_) portal.twin = portal_of_[portal.twin];
}

void Graph::add_stops() {
  const auto stops = links_.stops();
  if (stops.empty()) return;
  stops_.resize(stops.size());
  std::iota(stops_.begin(), stops_.end(), 0);
  const auto starts = sort_by_key(
      stops_, nodes_.size(), [&](std::uint32_t stop) { return std::size_t(stops[stop].position.polygon); });
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    nodes_[i].first_stop = starts[i];
    nodes_[i].stop_count = starts[i + 1] - starts[i];
  }
  for (std::uint32_t from = 0; from < stops.size(); ++from) {
    links_.for_each_ride(from, navmesh::all_rides, [&](std::uint32_t to) {
      const double covered = distance(stops[from].position.at, stops[to].position.at);
      if (links_.ride_cost(from, to) < pace_ * covered) pace_ = links_.ride_cost(from, to) / covered;
    });
  }
}

void Graph::add_points() {
  constexpr double usual_spacing = 1;
  constexpr double most_on_border = 64;
  constexpr double negligible = 0.05;  // A cost.
  first_point_.push_back(0);
  for (std::int32_t i = 0; i < std::int32_t(portals_.size()); ++i) {
    const Portal& portal = portals_[i];
    const auto [least, most] = std::minmax(nodes_[portal.to].weight, nodes_[portals_[portal.twin].to].weight);
    if (i < portal.twin && least != most) {
      // The cheapest crossing is often at an end, and then any other costs far more.
      const Vec2 along = portal.right - portal.left;
      const double count = std::min(std::ceil(norm(along) / usual_spacing), most_on_border);
      const Vec2 spacing = along * ((1 - 2 * end_share) / count);
      if (most * norm(along) < negligible)
        points_.push_back({portal.left + along * 0.5, spacing, {-0.5, 0.5}, least});
      for (int k = 0; k <= count && most * norm(along) >= negligible; ++k)
        points_.push_back({portal.left + along * end_share + spacing * k,
                           spacing,
                           {k == 0 ? 0 : -0.5, k == count ? 0 : 0.5},
                           least});
    }
    first_point_.push_back(std::int32_t(points_.size()));
  }
  mark_repeated_points();
}

/// Where just two borders meet, away from the walls, one point serves for both.
void Graph::mark_repeated_points() {
  std::vector<int> borders(navmesh_.vertex_count());
  std::vector<bool> has_point(borders.size());
  for (const navmesh::Side& side : navmesh_.sides()) {
    if (side.twin < 0) {
      borders[side.vertex] += 3;
    } else if (nodes_[side.beyond].weight != nodes_[navmesh_.sides()[side.twin].beyond].weight) {
      ++borders[side.vertex];
    }
  }
  for (std::size_t i = 0; i < portals_.size(); ++i) {
    if (first_point_[i + 1] - first_point_[i] < 2) continue;
    for (const auto& [vertex, point] : {std::pair(portals_[i].left_vertex, first_point_[i]),
                                        {portals_[i].right_vertex, first_point_[i + 1] - 1}}) {
      points_[point].is_repeated = borders[vertex] == 2 && has_point[vertex];
      has_point[vertex] = true;
    }
  }
}

/// Whether it may pay to go through a portal and come back through it further along.
bool Graph::has_bargain_near(std::int32_t portal) const {
  const Portal& own = portals_[portal];
  const double weight = nodes_[portals_[own.twin].to].weight;
  const double squared_reach = dot(own.right - own.left, own.right - own.left) / 4;
  std::vector<std::int32_t> near = {portals_[own.twin].to, own.to};
  for (std::size_t i = 1; i < near.size(); ++i) {
    const Node& node = nodes_[near[i]];
    if (node.weight < weight) return true;
    for (const Portal& next :
         std::span(portals_).subspan(node.first_portal, node.end_portal - node.first_portal)) {
      if (squared_distance(own.left, own.right, next.left, next.right) < squared_reach &&
          std::find(near.begin(), near.end(), next.to) == near.end())
        near.push_back(next.to);
    }
  }
  return false;
}

/// Beyond a bridge of the graph lie the polygons of one range of depth-first ranks (Tarjan, "A Note on
/// Finding the Bridges of a Graph", 1974).
void Graph::mark_dead_ends() {
  constexpr std::uint32_t unseen = UINT32_MAX;
  struct Arc {
    std::int32_t to;
    std::int32_t portal;  // Or -1, for a ride.
  };
  struct Visit {
    Arc by;
    std::size_t first_arc;
    std::uint32_t lowest;  // The least rank that it or those under it lead to.
  };
  std::vector<Arc> arcs;
  std::vector<Visit> path;
  std::uint32_t rank = 0;
  const auto enter = [&](Arc by) {
    Node& node = nodes_[by.to];
    node.rank = rank++;
    node.part = part_count_;
    path.push_back({by, arcs.size(), node.rank});
    for (const std::uint32_t stop : stops_in(by.to)) {
      links_.for_each_ride(stop, navmesh::all_rides, [&](std::uint32_t to) {
        arcs.push_back({links_.stops()[to].position.polygon, -1});
      });
    }
    for (std::int32_t portal = node.first_portal; portal < node.end_portal; ++portal) {
      if (portals_[portal].twin != by.portal) arcs.push_back({portals_[portal].to, portal});
    }
  };
  const auto mark = [&](std::int32_t portal, std::uint32_t first, std::uint32_t count) {
    if (priced_ && has_bargain_near(portal)) return;
    portals_[portal].first_rank = first;
    portals_[portal].rank_count = count;
  };
  for (Node& node : nodes_) node.rank = unseen;
  for (std::int32_t root = 0; root < std::int32_t(nodes_.size()); ++root) {
    if (nodes_[root].rank != unseen) continue;
    for (enter({root, -1}); !path.empty();) {
      if (arcs.size() > path.back().first_arc) {
        const Arc arc = arcs.back();
        arcs.pop_back();
        path.back().lowest = std::min(path.back().lowest, nodes_[arc.to].rank);
        if (nodes_[arc.to].rank == unseen) enter(arc);
        continue;
      }
      const Visit done = path.back();
      path.pop_back();
      if (!path.empty()) path.back().lowest = std::min(path.back().lowest, done.lowest);
      const std::uint32_t first = nodes_[done.by.to].rank;
      if (done.by.portal < 0 || done.lowest < first) continue;
      mark(done.by.portal, first, rank - first);
      mark(portals_[done.by.portal].twin, rank, first - rank);
    }
    ++part_count_;
  }
}

}  // namespace voxway::route
