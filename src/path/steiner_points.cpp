#include "path/steiner_points.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "base/sort_by_key.hpp"
#include "navmesh/surface_walk.hpp"
#include "path/corridor_search.hpp"

namespace voxway {
namespace {

constexpr double portal_spacing = 0.25;
constexpr double most_on_portal = 20;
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

std::vector<std::int32_t> all_triangles(const NavMesh& navmesh) {
  std::vector<std::int32_t> triangles(navmesh.triangle_count());
  std::iota(triangles.begin(), triangles.end(), 0);
  return triangles;
}

}  // namespace

SteinerPoints::SteinerPoints(const PathQuery& query, std::vector<std::int32_t> triangles)
    : query_(query),
      triangles_(std::move(triangles)),
      cells_(query.navmesh(), query.areas(), triangles_),
      flags_(query.navmesh().triangle_count()) {
  for (const AreaCells::Cell& cell : cells_.cells()) least_weight_ = std::min(least_weight_, cell.weight);
}

SteinerPoints::SteinerPoints(const PathQuery& query) : SteinerPoints(query, all_triangles(query.navmesh())) {
  add_borders();
}

SteinerPoints::SteinerPoints(const PathQuery& query, const Location& from, std::span<const Location> goals,
                           PathQuery::Rides rides, double limit, double spacing)
    : SteinerPoints(query, CorridorSearch().spread(query, from, goals, {rides, limit})) {
  Box box = Box::none();
  for (const std::int32_t triangle : triangles_) {
    flags_[triangle] = latticed;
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
  add_borders();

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
      if (std::any_of(goals.begin(), goals.end(), is_on_way)) add_floors(at);
    }
  }
  index_ = {low, high, 1.5 * spacing_, points_.size(),
            [&](std::size_t i) { return std::span(&points_[i].location.at, 1); }};
}

/// Adds the points of the cells' sides and of the portals that are borders, and sorts them by cell.
void SteinerPoints::add_borders() {
  const auto half_edges = query_.navmesh().half_edges();
  const auto cut = cells_.cells().subspan(query_.navmesh().triangle_count());
  std::map<std::int32_t, std::vector<double>> portal_shares;
  for (std::size_t first = 0, end = 0; first < cut.size(); first = end) {
    while (end < cut.size() && cut[end].triangle == cut[first].triangle) ++end;
    add_cell_sides(cut.subspan(first, end - first), portal_shares);
  }
  for (const std::int32_t own : triangles_) {
    for (std::int32_t edge = 3 * own; edge < 3 * own + 3; ++edge) {
      if (!query_.fits(half_edges[edge]) || is_border(edge)) continue;
      const std::int32_t twin = half_edges[edge].twin;
      if (!has_lattice(own) && !cells_.is_cut(own) && cells_.cells()[own].weight == cells_.cells()[twin / 3].weight)
        continue;
      for (const std::int32_t side : {edge, twin}) flags_[side / 3] |= 1 << side % 3;
      add_portal(std::min(edge, twin), std::move(portal_shares[std::min(edge, twin)]));
    }
  }
  first_of_lattice_ = std::uint32_t(points_.size());

  std::vector<std::pair<std::int32_t, std::uint32_t>> members;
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
void SteinerPoints::add_cell_sides(std::span<const AreaCells::Cell> cells,
                                  std::map<std::int32_t, std::vector<double>>& portal_shares) {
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

void SteinerPoints::add_portal(std::int32_t edge, std::vector<double> shares) {
  const NavMesh& navmesh = query_.navmesh();
  const Portal portal = Portal::of(navmesh.half_edges().data(), edge, query_.radius());
  const auto start = location_in(navmesh, edge / 3, portal.left);
  if (!start) return;
  // A lattice serves the middle of a wide portal.
  const double most = has_lattice(edge / 3) && has_lattice(navmesh.half_edges()[edge].twin / 3) ? 2 : most_on_portal;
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

/// Adds each standing place over a point that is in a triangle with a lattice.
void SteinerPoints::add_floors(Vec2 at) {
  const NavMesh& navmesh = query_.navmesh();
  navmesh.for_each_floor(at, [&](const FacetRef& ref) {
    const auto location = location_on(navmesh, ref, at);
    if (location && has_lattice(location->triangle) &&
        nearest_wall(navmesh, location->triangle, at, at, query_.radius()).edge < 0) {
      points_.push_back({*location});
      point_cells_.push_back(cells_.cell_at(location->triangle, at));
      cell_starts_.push_back(std::uint32_t(point_cells_.size()));
    }
  });
}

}  // namespace voxway
