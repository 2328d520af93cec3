#include "route/graph.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/grow.hpp"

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
    : navmesh_(&navmesh),
      links_(std::move(links)),
      nodes_(navmesh.polygon_count()),
      portal_of_(navmesh.sides().size(), -1) {
  std::vector<std::int32_t> all(nodes_.size());
  std::iota(all.begin(), all.end(), 0);
  add_nodes(all);
  portal_pool_ = RangePool(portal_pool_.end());
  point_pool_ = RangePool(std::int32_t(points_.size()));
  for (auto stop = std::uint32_t(links_.stops().size()); stop-- > 0;) {
    const Position position = links_.stops()[stop].position;
    links_.place(stop, {});
    place(stop, position);
    note_pace(stop);
  }
  if (!points_.empty()) mark_repeated_points();
  mark_dead_ends();
}

void Graph::add_nodes(std::span<const std::int32_t> polygons) {
  for (const std::int32_t polygon : polygons) {
    const navmesh::Polygon& own = navmesh_->polygons()[polygon];
    const auto sides = navmesh_->sides().subspan(own.first_side, own.side_count);
    const auto is_portal = [](const navmesh::Side& side) { return side.twin >= 0; };
    nodes_[polygon].first_portal =
        portal_pool_.take(int(std::count_if(sides.begin(), sides.end(), is_portal)));
  }
  grow(portals_, portal_pool_.end());
  for (const std::int32_t polygon : polygons) set_node(polygon);
  for (const std::int32_t polygon : polygons) join_node(polygon);
}

void Graph::set_node(std::int32_t polygon) {
  const auto polygons = navmesh_->polygons();
  const auto sides = navmesh_->sides();
  const navmesh::Polygon& own = polygons[polygon];
  Node& node = nodes_[polygon];
  node.weight = own.weight;
  node.climb = float(own.weight * own.detail->climb);
  priced_count_ += int(own.weight != 1);
  pace_ = std::min(pace_, own.weight);
  node.end_portal = node.first_portal;
  for (const bool borders : {false, true}) {
    node.first_border = node.end_portal;
    for (std::int32_t side = own.first_side; side < own.first_side + own.side_count; ++side) {
      if (sides[side].twin < 0 || (polygons[sides[side].beyond].weight != own.weight) != borders) continue;
      const auto [right, left] = navmesh_->ends_of(polygon, side);
      // What is climbed on hills has no toll, so none of it may be left for the next polygon to charge.
      const Interval heights =
          heights_along(own.detail->hilly ? polygons[sides[side].beyond] : own, right, left);
      portal_of_[side] = node.end_portal;
      portals_[node.end_portal++] = {.left = left,
                                     .right = right,
                                     .left_vertex = sides[sides[side].twin].vertex,
                                     .right_vertex = sides[side].vertex,
                                     .to = sides[side].beyond,
                                     .twin = -1,
                                     .low = float(heights.low),
                                     .high = float(heights.high)};
    }
  }
}

/// Once its neighbours have their portals too.
void Graph::join_node(std::int32_t polygon) {
  const navmesh::Polygon& own = navmesh_->polygons()[polygon];
  for (std::int32_t side = own.first_side; side < own.first_side + own.side_count; ++side) {
    const std::int32_t twin = navmesh_->sides()[side].twin;
    if (twin < 0 || portals_[portal_of_[side]].twin >= 0) continue;
    portals_[portal_of_[side]].twin = portal_of_[twin];
    portals_[portal_of_[twin]].twin = portal_of_[side];
    if (portal_of_[side] >= nodes_[polygon].first_border) add_points(portal_of_[side]);
  }
}

void Graph::clear_node(std::int32_t polygon) {
  Node& node = nodes_[polygon];
  for (std::int32_t border = node.first_border; border < node.end_portal; ++border) {
    const auto [first, end] = std::exchange(points_on_[border], {});
    points_on_[portals_[border].twin] = {};
    point_pool_.give_back(first, end - first);
  }
  portal_pool_.give_back(node.first_portal, node.end_portal - node.first_portal);
  node.first_border = node.end_portal = node.first_portal;
  priced_count_ -= int(std::exchange(node.weight, 1) != 1);
}

/// Taking floor away leaves a dead end dead, if the portal to it is still whole.
void Graph::inherit(std::int32_t polygon) {
  const navmesh::Polygon& own = navmesh_->polygons()[polygon];
  if (own.origin < 0) return;
  Node& node = nodes_[polygon];
  const Node& origin = first_->nodes_[own.origin];
  const auto known = first_->portals().subspan(origin.first_portal, origin.end_portal - origin.first_portal);
  node.rank = origin.rank;
  node.part = origin.part;
  for (Portal& portal : std::span(portals_).subspan(node.first_portal, node.end_portal - node.first_portal)) {
    for (const Portal& old : known) {
      if (old.left_vertex != portal.left_vertex || old.right_vertex != portal.right_vertex) continue;
      portal.first_rank = old.first_rank;
      portal.rank_count = old.rank_count;
    }
  }
}

void Graph::update(std::span<const std::int32_t> removed, std::span<const std::int32_t> changed,
                   std::vector<std::uint32_t>& stops) {
  grow(nodes_, navmesh_->polygon_count());
  grow(portal_of_, navmesh_->sides().size());
  for (const std::int32_t polygon : removed) {
    clear_node(polygon);
    while (nodes_[polygon].first_stop >= 0) place(stops.emplace_back(nodes_[polygon].first_stop), {});
  }
  for (const std::int32_t polygon : changed) clear_node(polygon);
  add_nodes(changed);
  for (const std::int32_t polygon : changed) inherit(polygon);
}

void Graph::place(std::uint32_t stop, const Position& position) {
  next_stop_.resize(links_.stops().size());
  if (links_.is_placed(stop)) {
    std::int32_t* link = &nodes_[links_.stops()[stop].position.polygon].first_stop;
    while (*link != std::int32_t(stop)) link = &next_stop_[*link];
    *link = next_stop_[stop];
  }
  links_.place(stop, position);
  if (position.polygon >= 0) next_stop_[stop] = std::exchange(nodes_[position.polygon].first_stop, stop);
}

void Graph::note_pace(std::uint32_t stop) {
  links_.for_each_ride(stop, navmesh::all_rides, [&](std::uint32_t to) {
    const double covered = distance(links_.stops()[stop].position.at, links_.stops()[to].position.at);
    if (links_.ride_cost(stop, to) < pace_ * covered) pace_ = links_.ride_cost(stop, to) / covered;
  });
}

void Graph::add_points(std::int32_t border) {
  constexpr double usual_spacing = 1;
  constexpr double most_on_border = 64;
  constexpr double negligible = 0.05;  // A cost.
  const Portal& portal = portals_[border];
  const auto [least, most] = std::minmax(nodes_[portal.to].weight, nodes_[portals_[portal.twin].to].weight);
  const Vec2 along = portal.right - portal.left;
  const int spans = most * norm(along) < negligible
                        ? 0
                        : int(std::min(std::ceil(norm(along) / usual_spacing), most_on_border));
  const Vec2 spacing = along * ((1 - 2 * end_share) / std::max(spans, 1));
  const std::int32_t first = point_pool_.take(spans + 1);
  points_.resize(point_pool_.end());
  points_on_.resize(portals_.size());
  points_on_[border] = points_on_[portal.twin] = {first, first + spans + 1};
  // The cheapest crossing is often at an end, and then any other costs far more.
  for (int k = 0; k <= spans; ++k)
    points_[first + k] = {portal.left + along * end_share + spacing * k,
                          spacing,
                          {k == 0 ? 0 : -0.5, k == spans ? 0 : 0.5},
                          least};
  if (spans == 0) points_[first] = {portal.left + along * 0.5, spacing, {-0.5, 0.5}, least};
}

/// Where just two borders meet, away from the walls, one point serves for both.
void Graph::mark_repeated_points() {
  std::vector<int> borders(navmesh_->vertex_count());
  std::vector<bool> has_point(borders.size());
  for (const navmesh::Side& side : navmesh_->sides()) {
    if (side.twin < 0) {
      borders[side.vertex] += 3;
    } else if (nodes_[side.beyond].weight != nodes_[navmesh_->sides()[side.twin].beyond].weight) {
      ++borders[side.vertex];
    }
  }
  for (std::size_t i = 0; i < portals_.size(); ++i) {
    const auto [first, end] = points_on_[i];
    if (std::int32_t(i) > portals_[i].twin || end - first < 2) continue;
    for (const auto& [vertex, point] :
         {std::pair(portals_[i].left_vertex, first), {portals_[i].right_vertex, end - 1}}) {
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
    for (std::int32_t stop = node.first_stop; stop >= 0; stop = next_stop_[stop]) {
      links_.for_each_ride(stop, navmesh::all_rides, [&](std::uint32_t to) {
        arcs.push_back({links_.stops()[to].position.polygon, -1});
      });
    }
    for (std::int32_t portal = node.first_portal; portal < node.end_portal; ++portal) {
      if (portals_[portal].twin != by.portal) arcs.push_back({portals_[portal].to, portal});
    }
  };
  const auto mark = [&](std::int32_t portal, std::uint32_t first, std::uint32_t count) {
    if (is_priced() && has_bargain_near(portal)) return;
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
