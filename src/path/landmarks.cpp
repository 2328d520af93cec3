// Dead ends lie behind the bridges of the graph of triangles (Tarjan, "A Note on Finding the Bridges of a
// Graph", 1974). Landmarks follow Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets Graph
// Theory", 2005.
//
// Invariant: both only give lower bounds, so they make a search quicker and do not change its result in plan.
#include "path/landmarks.hpp"

#include <algorithm>
#include <map>

#include "base/parallel.hpp"
#include "path/corridor_search.hpp"
#include "path/query.hpp"

namespace voxway {
namespace {

constexpr std::uint32_t unranked = UINT32_MAX;
/// A component with fewer sites is searched as fast without landmarks.
constexpr std::size_t least_for_landmarks = 192;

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
  const auto half_edges = query.clearance().half_edges();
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

/// A dead end with a border in it may be worth going into and coming back from.
void keep_borders_open(const AreaMesh& mesh, std::span<const std::int32_t> order, Landmarks& landmarks) {
  std::vector<std::uint32_t> before = {0};  // Triangles with a border, by rank.
  for (const std::int32_t triangle : order)
    before.push_back(before.back() + (mesh.has_border(triangle) ? 1 : 0));
  for (Landmarks::Beyond& beyond : landmarks.beyond) {
    if (beyond.count == 0 || beyond.count == UINT32_MAX) continue;
    const std::uint32_t end = beyond.first + beyond.count;
    const std::uint32_t borders =
        before[end] - before[beyond.first] + (end < beyond.first ? before.back() : 0);
    if (borders > 0) beyond = {0, UINT32_MAX};
  }
}

/// The middle of an edge or a portal, or a Steiner point.
struct Spot {
  std::int32_t number;
  Point at;
};

/// By component.
std::map<std::uint32_t, std::vector<Spot>> sites_of(const PathQuery& query, const Landmarks& landmarks) {
  const clearance::ClearanceMesh& clearance = query.clearance();
  const AreaMesh* mesh = landmarks.mesh;
  std::map<std::uint32_t, std::vector<Spot>> sites;
  std::int32_t number = 0;
  for (const clearance::HalfEdge& edge : clearance.half_edges()) {
    if (query.fits(edge) && (mesh == nullptr || !mesh->is_border(number)))
      sites[landmarks.components[number / 3]].push_back(
          {number, {edge.from.x, clearance.corner_height(number), edge.from.z}});
    ++number;
  }
  for (; mesh != nullptr && std::size_t(number) < mesh->site_count(); ++number) {
    const bool is_point = number >= mesh->first_point();
    const std::int32_t cell =
        is_point ? mesh->points()[number - mesh->first_point()].cells[0] : mesh->portal(number).cell;
    const std::int32_t triangle = mesh->cells().cells()[cell].triangle;
    const Vec2 at = mesh->place_of(number);
    sites[landmarks.components[triangle]].push_back(
        {number, {at.x, clearance.corner_height(3 * triangle), at.z}});
  }
  std::erase_if(sites, [](const auto& own) { return own.second.size() < least_for_landmarks; });
  return sites;
}

/// The site that lies furthest towards one corner of their bounding box.
std::int32_t outermost(std::span<const Spot> sites, std::size_t corner) {
  constexpr double height_weight = 8;  // A storey is a long walk for its height.
  const Vec2 diagonal = {(corner & 1) != 0 ? 1.0 : -1.0, (corner & 4) != 0 ? 1.0 : -1.0};
  // On one storey, the upper four would be the lower four again. They take the middles of the sides instead.
  const Vec2 way = diagonal + ((corner & 2) != 0 ? left_of(diagonal) * 0.9 : Vec2{});
  const Point towards = {way.x, (corner & 2) != 0 ? height_weight : -height_weight, way.z};
  return std::max_element(
             sites.begin(), sites.end(),
             [&](const Spot& a, const Spot& b) { return dot(towards, a.at) < dot(towards, b.at); })
      ->number;
}

}  // namespace

Landmarks::Aim Landmarks::aim(const clearance::ClearanceMesh& clearance, const clearance::FloorPoint& from,
                              std::span<const clearance::FloorPoint> goals) const {
  Aim all;
  all.least.fill(float(infinity));
  all.most.fill(float(-infinity));
  for (const clearance::FloorPoint& goal : goals) {
    if (components[goal.triangle] != components[from.triangle]) continue;
    Aim own;
    own.most.fill(float(infinity));
    const std::int32_t cell = mesh != nullptr ? mesh->cells().cell_at(goal.triangle, goal.at) : 0;
    const double weight = mesh != nullptr ? mesh->cells().cells()[cell].weight : 1;
    const auto bound_by = [&](std::size_t site, Vec2 at) {
      const auto away = float(weight * distance(goal.at, at) + 0.01);
      for (std::size_t i = 0; i < landmark_count; ++i) {
        own.least[i] = std::max(own.least[i], distances[site][i] - away);
        own.most[i] = std::min(own.most[i], distances[site][i] + away);
      }
    };
    for (std::int32_t edge = 3 * goal.triangle; edge < 3 * goal.triangle + 3; ++edge) {
      if (beyond[edge].count != 0 && (mesh == nullptr || !mesh->is_border(edge)))
        bound_by(edge, centre_of(clearance.ends_of(edge)));
    }
    if (mesh != nullptr) {
      for (const std::uint32_t site : mesh->exits_of(cell))
        bound_by(site, mesh->place_of(std::int32_t(site)));
      for (const std::uint32_t point : mesh->points_in(cell, true))
        bound_by(mesh->first_point() + point, mesh->points()[point].location.at);
    }
    for (std::size_t i = 0; i < landmark_count; ++i) {
      all.least[i] = std::min(all.least[i], own.least[i]);
      all.most[i] = std::max(all.most[i], own.most[i]);
    }
  }
  return all;
}

double Landmarks::estimate(const AreaMesh& among, std::uint32_t point, const Aim& aim) const {
  if (&among == mesh) return estimate(mesh->first_point() + std::int32_t(point), aim);
  const SteinerPoint& at = among.points()[point];
  const std::int32_t first = at.edge >= 0 ? at.edge : 3 * at.location.triangle;
  double rest = 0;
  for (std::int32_t edge = first; edge < first + (at.edge >= 0 ? 1 : 3); ++edge) {
    const Vec2 middle = centre_of(among.query().clearance().ends_of(edge));
    if (beyond[edge].count != 0)
      rest = std::max(rest, estimate(edge, aim) - distance(at.location.at, middle));
  }
  return among.least_weight() * rest;
}

Landmarks::Landmarks(const PathQuery& query, const AreaMesh* priced)
    : mesh(priced),
      ranks(query.clearance().triangle_count(), unranked),
      components(ranks.size()),
      beyond(3 * ranks.size()),
      distances(priced != nullptr ? priced->site_count() : beyond.size()) {
  std::vector<std::int32_t> order;
  for (std::int32_t root = 0; root < std::int32_t(ranks.size()); ++root) {
    if (ranks[root] == unranked) explore(query, root, *this, order);
  }
  if (priced != nullptr) keep_borders_open(*priced, order, *this);
  const auto sites = sites_of(query, *this);
  if (sites.empty()) return;
  std::array<std::vector<float>, landmark_count> costs;
  parallel_for(landmark_count, [&](std::size_t landmark) {
    costs[landmark].assign(distances.size(), float(infinity));
    CorridorSearch search;
    for (const auto& own : sites)
      search.measure(query, priced, outermost(own.second, landmark), costs[landmark]);
  });
  const auto half_edges = query.clearance().half_edges();
  for (std::size_t site = 0; site < distances.size(); ++site) {
    if (site < beyond.size() && beyond[site].count == 0) continue;
    const std::size_t twin = site < beyond.size()                       ? half_edges[site].twin
                             : std::int32_t(site) < mesh->first_point() ? mesh->twin_of(std::int32_t(site))
                                                                        : site;
    for (std::size_t landmark = 0; landmark < landmark_count; ++landmark) {
      const float cost = std::min(costs[landmark][site], costs[landmark][twin]);
      distances[site][landmark] = cost == float(infinity) ? 0 : cost;
    }
  }
}

}  // namespace voxway
