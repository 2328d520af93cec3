#include "path/steiner_graph.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "base/sort_by_key.hpp"
#include "navmesh/surface_walk.hpp"
#include "path/funnel_tree.hpp"

namespace voxway {
namespace {

constexpr double portal_spacing = 0.25;
constexpr double most_on_portal = 20;
/// On level floor of one weight, arcs are measured from the last bend, so fewer points do.
constexpr double most_on_plain_portal = 3;
constexpr double least_side_spacing = 0.125;
constexpr double most_on_side = 16;
/// For a journey that winds through its whole ellipse, or rides out of it.
constexpr double most_in_lattice = 20'000;

/// A line that leaves a wall at a slant is too near that wall for more than a radius. Drops the points that
/// are, and adds those where the room begins and ends. If none has room, it keeps those that nearly have.
std::vector<double> standing_shares(const PathQuery& query, std::int32_t triangle, Vec2 from, Vec2 to,
                                    const std::vector<double>& shares, double nearly) {
  constexpr int halvings = 7;
  const auto has_room = [&](double share, double slack = width_slack) {
    const Vec2 at = from + (to - from) * share;
    return nearest_wall(query.navmesh(), triangle, at, at, std::max(query.radius() - slack, 0.0)).edge < 0;
  };
  std::vector<double> kept;
  bool room_before = false;
  for (std::size_t i = 0; i < shares.size(); ++i) {
    const bool room = has_room(shares[i]);
    if (i > 0 && room != room_before) {
      double with = shares[room ? i : i - 1];
      double without = shares[room ? i - 1 : i];
      for (int k = 0; k < halvings; ++k) {
        const double middle = (with + without) / 2;
        (has_room(middle) ? with : without) = middle;
      }
      if (with != shares[room ? i : i - 1]) kept.push_back(with);
    }
    if (room) kept.push_back(shares[i]);
    room_before = room;
  }
  if (!kept.empty()) return kept;
  for (const double share : shares) {
    if (has_room(share, nearly)) kept.push_back(share);
  }
  return kept;
}

/// The ends of a side, and multiples of a spacing that doubles with its length. So the cells on both sides of
/// a line choose the same points.
std::vector<double> side_shares(Vec2 from, Vec2 to, double& spacing) {
  const double length = distance(from, to);
  for (spacing = least_side_spacing; length > most_on_side * spacing;) spacing *= 2;
  const double start = dot(from, unit(to - from));
  std::vector<double> shares = {0};
  for (auto i = std::int64_t(std::floor(start / spacing)) + 1; double(i) * spacing < start + length; ++i)
    shares.push_back((double(i) * spacing - start) / length);
  shares.push_back(1);
  return shares;
}

}  // namespace

SteinerGraph::SteinerGraph(const PathQuery& query) : query_(query), cells_(query.navmesh(), query.areas()) {
  std::vector<std::int32_t> triangles(query.navmesh().triangle_count());
  std::iota(triangles.begin(), triangles.end(), 0);
  add_points(triangles);
}

SteinerGraph::SteinerGraph(const PathQuery& query, const Location& from, std::span<const Location> goals,
                           PathQuery::Rides rides, double limit, double spacing)
    : query_(query), cells_(query.navmesh(), Areas()) {
  const std::vector<std::int32_t> triangles = triangles_within(query, from, goals, rides, limit);
  Box box = Box::none();
  for (const std::int32_t triangle : triangles) {
    const Box own = query.navmesh().bounds_of(triangle);
    box = box.with(own.min).with(own.max);
  }
  const double span = limit / query.pace();
  Box ellipses = Box::none();
  for (const Location& goal : goals) {
    const Point middle = (from.point() + goal.point()) * 0.5;
    ellipses = ellipses.with(middle - Point{span, 0, span} * 0.5).with(middle + Point{span, 0, span} * 0.5);
  }
  const Vec2 low = plan(highest(box.min, ellipses.min));
  const Vec2 high = plan(lowest(box.max, ellipses.max));
  spacing_ = std::max(spacing, std::sqrt((high.x - low.x) * (high.z - low.z) / most_in_lattice));
  add_points(triangles);

  // The lattice is laid along the way to a goal, so that it turns with the model.
  const Vec2 way = goals[0].at == from.at ? Vec2{1, 0} : goals[0].at - from.at;
  const Vec2 ahead = way * (1 / norm(way));
  Interval rows;
  Interval columns;
  for (const Vec2 corner : {low, high, Vec2{low.x, high.z}, Vec2{high.x, low.z}}) {
    rows.add(dot(ahead, corner - from.at) / spacing_);
    columns.add(cross(ahead, corner - from.at) / spacing_);
  }
  for (int row = int(rows.low); row <= rows.high; ++row) {
    for (int column = int(columns.low); column <= columns.high; ++column) {
      const Vec2 at = from.at + (ahead * row + left_of(ahead) * column) * spacing_;
      const auto is_on_way = [&](const Location& goal) {
        return distance(from.at, at) + distance(at, goal.at) < span;
      };
      if (std::any_of(goals.begin(), goals.end(), is_on_way)) add_floors(at, triangles);
    }
  }
  index_ = {low, high, 1.5 * spacing_, points_.size(),
            [&](std::size_t i) { return std::span(&points_[i].location.at, 1); }};
}

/// Adds the points of the stops, of the cells' sides and of these triangles' portals, and sorts them by cell.
void SteinerGraph::add_points(std::span<const std::int32_t> triangles) {
  const auto half_edges = query_.navmesh().half_edges();
  for (const AreaCells::Cell& cell : cells_.cells()) least_weight_ = std::min(least_weight_, cell.weight);
  for (const Stop& stop : query_.stops()) points_.push_back({stop.location});

  const auto cut = cells_.cells().subspan(query_.navmesh().triangle_count());
  std::vector<std::vector<double>> portal_shares(cut.empty() ? 0 : half_edges.size());
  for (std::size_t first = 0, end = 0; first < cut.size(); first = end) {
    while (end < cut.size() && cut[end].triangle == cut[first].triangle) ++end;
    add_cell_sides(cut.subspan(first, end - first), portal_shares);
  }
  for (const std::int32_t triangle : triangles) {
    for (std::int32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      if (query_.fits(half_edges[edge]) && edge < half_edges[edge].twin)
        add_portal(edge, cut.empty() ? std::vector<double>() : std::move(portal_shares[edge]));
    }
  }

  std::vector<std::pair<std::int32_t, std::uint32_t>> members;
  cell_starts_.assign(1, 0);
  for (std::uint32_t i = 0; i < points_.size(); ++i) {
    const SteinerPoint& point = points_[i];
    cells_.add_cells_at(point.location.triangle, point.location.at, point_cells_);
    if (point.edge >= 0)
      cells_.add_cells_at(half_edges[point.edge].twin / 3, point.location.at, point_cells_);
    for (const std::int32_t cell : std::span(point_cells_).subspan(cell_starts_.back()))
      members.emplace_back(cell, i);
    cell_starts_.push_back(std::uint32_t(point_cells_.size()));
  }
  member_starts_ =
      sort_by_key(members, cells_.cells().size(), [](const auto& one) { return std::size_t(one.first); });
  for (const auto& member : members) members_.push_back(member.second);
}

/// The cells are those of one triangle. Their corners on a portal are left to that portal.
void SteinerGraph::add_cell_sides(std::span<const AreaCells::Cell> cells,
                                  std::vector<std::vector<double>>& portal_shares) {
  const NavMesh& navmesh = query_.navmesh();
  const std::int32_t triangle = cells[0].triangle;
  const auto edge_under = [&](Vec2 at) {
    for (std::int32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      const auto [a, b] = navmesh.ends_of(edge);
      if (squared_distance(at, a, b) < on_cut * on_cut) return edge;
    }
    return -1;
  };
  std::vector<std::pair<std::pair<long long, long long>, Vec2>> found;  // Each with its millimetre.
  for (const AreaCells::Cell& cell : cells) {
    for (std::size_t side = 0; side < cell.outline.size(); ++side) {
      const Vec2 from = cell.outline[side];
      const Vec2 to = cell.outline[(side + 1) % cell.outline.size()];
      if (distance(from, to) < least_contact || edge_under((from + to) * 0.5) >= 0) continue;
      double spacing = 0;
      const std::vector<double> shares = side_shares(from, to, spacing);
      for (const double share :
           standing_shares(query_, triangle, from, to, shares, std::min(spacing, distance(from, to)) / 2)) {
        const Vec2 at = from + (to - from) * share;
        found.push_back({{std::llround(at.x * 1000), std::llround(at.z * 1000)}, at});
      }
    }
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  for (std::size_t i = 0; i < found.size(); ++i) {
    const Vec2 at = found[i].second;
    if (i > 0 && found[i].first == found[i - 1].first) continue;
    const std::int32_t edge = edge_under(at);
    if (edge < 0 || !query_.fits(navmesh.half_edges()[edge])) {
      if (const auto location = location_in(navmesh, triangle, at)) points_.push_back({*location});
      continue;
    }
    const std::int32_t first = std::min(edge, navmesh.half_edges()[edge].twin);
    const Portal portal = Portal::of(navmesh.half_edges().data(), first, query_.radius());
    const Vec2 along = portal.right - portal.left;
    if (const double share = dot(at - portal.left, along) / dot(along, along); share > 0 && share < 1)
      portal_shares[first].push_back(share);
  }
}

void SteinerGraph::add_portal(std::int32_t edge, std::vector<double> shares) {
  const NavMesh& navmesh = query_.navmesh();
  const Portal portal = Portal::of(navmesh.half_edges().data(), edge, query_.radius());
  const auto start = location_in(navmesh, edge / 3, portal.left);
  if (!start) return;
  const auto is_plain = [&](std::int32_t triangle) {
    const HeightRange heights = navmesh.heights_of(triangle);
    return !cells_.is_cut(triangle) && heights.high - heights.low < surface_tolerance &&
           cells_.cells()[triangle].weight == cells_.cells()[edge / 3].weight;
  };
  // A lattice serves the middle of a wide portal.
  const double most = spacing_ > 0 ? 2
                      : is_plain(edge / 3) && is_plain(navmesh.half_edges()[edge].twin / 3)
                          ? most_on_plain_portal
                          : most_on_portal;
  const int gaps =
      int(std::clamp(std::ceil(distance(portal.left, portal.right) / portal_spacing), 1.0, most));
  for (int i = 0; i <= gaps; ++i) shares.push_back(double(i) / gaps);
  std::sort(shares.begin(), shares.end());
  shares = standing_shares(query_, edge / 3, portal.left, portal.right, shares, query_.radius());
  auto share = shares.begin();
  try_walk_facets(navmesh, start->ref, portal.left, portal.right,
                  [&](const FacetRef& on, double, double leave) {
                    for (; share != shares.end() && *share <= leave; ++share) {
                      const Vec2 at = portal.left + (portal.right - portal.left) * *share;
                      points_.push_back({.location = {at, edge / 3, on}, .edge = edge});
                    }
                  });
}

/// Adds each standing place over a point that is in one of these triangles.
void SteinerGraph::add_floors(Vec2 at, std::span<const std::int32_t> triangles) {
  const NavMesh& navmesh = query_.navmesh();
  navmesh.for_each_floor(at, [&](const FacetRef& ref) {
    const auto location = location_on(navmesh, ref, at);
    if (location && std::binary_search(triangles.begin(), triangles.end(), location->triangle) &&
        nearest_wall(navmesh, location->triangle, at, at, query_.radius()).edge < 0) {
      points_.push_back({*location});
    }
  });
}

}  // namespace voxway
