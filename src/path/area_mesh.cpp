#include "path/area_mesh.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/sort_by_key.hpp"
#include "clearance/surface_walk.hpp"
#include "path/measure.hpp"

namespace voxway {
namespace {

constexpr double point_spacing = 0.125;
constexpr double main_spacing = 0.5;
constexpr double most_on_contact = 16;

/// The part of the segment from `from` to `to` that is within `radius` of another, in shares of it.
Interval shares_within(Vec2 from, Vec2 to, std::array<Vec2, 2> wall, double radius) {
  const Vec2 side = left_of(unit(wall[1] - wall[0])) * radius;
  Interval shares =
      shares_inside(std::array{wall[0] - side, wall[1] - side, wall[1] + side, wall[0] + side}, from, to);
  if (shares.empty()) shares = {};
  const Vec2 along = to - from;
  for (const Vec2 end : wall) {
    const double off = cross(along, end - from);
    const double squared = radius * radius * dot(along, along) - off * off;
    if (squared <= 0) continue;
    for (const double half : {-std::sqrt(squared), std::sqrt(squared)})
      shares.add((dot(along, end - from) + half) / dot(along, along));
  }
  return shares;
}

/// The parts of a segment in a triangle where a disc has room, in shares of it.
std::vector<Interval> standing_shares(const clearance::ClearanceMesh& clearance, std::int32_t triangle,
                                      Vec2 from, Vec2 to, double radius) {
  std::vector<std::pair<double, double>> blocked = {{1, infinity}};
  for_each_wall(clearance, triangle, from, to, radius * radius, [&](std::int32_t wall, double) {
    if (const Interval shares = shares_within(from, to, clearance.ends_of(wall), radius); !shares.empty())
      blocked.emplace_back(shares.low, shares.high);
  });
  std::sort(blocked.begin(), blocked.end());
  std::vector<Interval> open;
  double reached = 0;
  for (const auto& [low, high] : blocked) {
    if (low > reached) open.push_back({reached, low});
    reached = std::max(reached, high);
  }
  return open;
}

Vec2 foot_on(const clearance::ClearanceMesh& clearance, std::int32_t wall, Vec2 at) {
  return nearest_on_segment(at, clearance.ends_of(wall)[0], clearance.ends_of(wall)[1]);
}

/// Whether a disc that nearly fits at a point would do so a little further from the wall.
bool has_room_beside(const clearance::ClearanceMesh& clearance, std::int32_t triangle, Vec2 at,
                     double radius) {
  const clearance::NearWall wall = nearest_wall(clearance, triangle, at, at, radius);
  if (wall.edge < 0) return false;
  const Vec2 beside = at + unit(at - foot_on(clearance, wall.edge, at)) * (2 * clearance_slack);
  return nearest_wall(clearance, triangle, beside, beside, radius).edge < 0;
}

/// A triangle's range of heights takes in those that it was flipped with, so the facets are asked.
bool has_relief(const clearance::ClearanceMesh& clearance, std::int32_t triangle) {
  const auto corners = clearance.corners_of(triangle);
  const double height = height_in(clearance, triangle, centre_of(corners));
  // Floor that is further from this is another storey, or else has floor between them.
  const double reach = (clearance.profile().step + clearance.profile().height) / 2;
  Box box = clearance.bounds_of(triangle);
  box.min.y = std::max(box.min.y, height - reach);
  box.max.y = std::min(box.max.y, height + reach);
  Interval heights = {height, height};
  std::array<std::vector<Vec2>, 2> parts;
  clearance.facets_near(box, [&](const clearance::FacetRef& ref) {
    const HeightRange own = ref.facet->heights;
    if (heights.high - heights.low > level_enough || (own.low >= heights.low && own.high <= heights.high))
      return;
    auto part = ref.tile->corners_of(*ref.facet);
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec2 inward = left_of(unit(corners[(i + 1) % 3] - corners[i])) * index_padding;
      clip(part, corners[i] + inward, corners[(i + 1) % 3] + inward, parts[i % 2]);
      part = parts[i % 2];
    }
    for (const Vec2 at : part) heights.add(ref.facet->plane.at(at));
  });
  return heights.high - heights.low > level_enough;
}

std::vector<std::int32_t> all_triangles(const clearance::ClearanceMesh& clearance) {
  std::vector<std::int32_t> triangles(clearance.triangle_count());
  std::iota(triangles.begin(), triangles.end(), 0);
  return triangles;
}

}  // namespace

AreaMesh::AreaMesh(const PathQuery& query, const Lattice& lattice, bool whole)
    : AreaMesh(query, lattice, whole ? all_triangles(query.clearance()) : lattice.triangles) {}

AreaMesh::AreaMesh(const PathQuery& query, const Lattice& lattice, std::span<const std::int32_t> triangles)
    : query_(query),
      cells_(query.clearance(), query.areas(), query.radius(), triangles),
      flags_(query.clearance().triangle_count()),
      levels_(flags_.size()),
      first_portal_(3 * query.clearance().triangle_count()),
      spacing_(lattice.spacing) {
  for (const AreaCells::Cell& cell : cells_.cells()) least_weight_ = std::min(least_weight_, cell.weight);
  for (const std::int32_t triangle : lattice.triangles) flags_[triangle] = latticed;
  for (const std::int32_t triangle : triangles) add_borders(triangle);
  for (const clearance::FloorPoint& location : lattice.locations) {
    const std::int32_t cell = cells_.cell_at(location.triangle, location.at);
    points_.push_back({location, {cell, cell}});
  }
  index_sites();
}

bool AreaMesh::is_level(std::int32_t triangle) const {
  const HeightRange range = query_.clearance().heights_of(triangle);
  if (range.high - range.low <= level_enough) return true;
  std::int8_t level = levels_[triangle].load(std::memory_order_relaxed);
  if (level == 0) {
    level = has_relief(query_.clearance(), triangle) ? -1 : 1;
    levels_[triangle].store(level, std::memory_order_relaxed);
  }
  return level > 0;
}

void AreaMesh::add_borders(std::int32_t triangle) {
  const clearance::HalfEdge* half_edges = query_.clearance().half_edges().data();
  const bool cut = cells_.is_cut(triangle);
  if (cut) {
    for (const AreaCells::Contact& contact : cells_.contacts_in(triangle)) add_contact(contact, -1);
  }
  for (std::int32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
    if (!query_.fits(half_edges[edge]) || is_border(edge)) continue;
    const std::int32_t twin = half_edges[edge].twin;
    if (!cut && !has_lattice(triangle) && cells_.cells()[triangle].weight == cells_.cells()[twin / 3].weight)
      continue;
    for (const std::int32_t side : {edge, twin}) flags_[side / 3] |= 1 << side % 3;
    const Portal portal = Portal::of(half_edges, edge, query_.radius());
    for (const auto& contact : cells_.contacts_between(triangle, twin / 3, portal.left, portal.right))
      add_contact(contact, edge);
  }
}

/// `edge` is the one of the left cell's triangle that the contact lies on, or -1.
void AreaMesh::add_contact(const AreaCells::Contact& contact, std::int32_t edge) {
  const clearance::ClearanceMesh& clearance = query_.clearance();
  const AreaCells::Cell& left = cells_.cells()[contact.cells[0]];
  const AreaCells::Cell& right = cells_.cells()[contact.cells[1]];
  const auto room_for = [&](double slack) {
    return standing_shares(clearance, left.triangle, contact.from, contact.to, query_.radius() - slack);
  };
  // A portal's width is only known so well, and the body may fit it with nothing to spare.
  std::vector<Interval> open = room_for(width_slack / 2);
  if (open.empty()) {
    open = room_for(clearance_slack);
    std::erase_if(open, [&](Interval shares) {
      return has_room_beside(clearance, left.triangle, contact.at((shares.low + shares.high) / 2),
                             query_.radius());
    });
  }
  for (const Interval shares : open) {
    if (left.weight != right.weight || has_lattice(left.triangle) || has_lattice(right.triangle)) {
      add_points(contact, edge, shares);
      continue;
    }
    // Portals that shared an end would hide from the funnel how far it turns there.
    const double inset =
        std::min(least_edge / distance(contact.from, contact.to), (shares.high - shares.low) / 4);
    const std::array ends = {contact.at(shares.low + inset), contact.at(shares.high - inset)};
    if (distance(ends[0], ends[1]) < on_cut) continue;
    std::array corners = ends;
    for (Vec2& at : corners) {
      const clearance::NearWall wall =
          nearest_wall(clearance, left.triangle, at, at, query_.radius() + 2 * least_edge);
      if (wall.edge >= 0) at = foot_on(clearance, wall.edge, at);
    }
    portals_.push_back({{ends[0], ends[1]}, corners, contact.cells[0], edge});
    portals_.push_back(
        {{ends[1], ends[0]}, {corners[1], corners[0]}, contact.cells[1], edge < 0 ? -1 : twin_of(edge)});
  }
}

void AreaMesh::add_points(const AreaCells::Contact& contact, std::int32_t edge, Interval shares) {
  const auto cells = cells_.cells();
  const auto [left, right] = contact.cells;
  const double length = (shares.high - shares.low) * distance(contact.from, contact.to);
  const int on_lattice = int{has_lattice(cells[left].triangle)} + int{has_lattice(cells[right].triangle)};
  double gaps = std::clamp(std::ceil(length / point_spacing), 1.0, most_on_contact);
  int stride = std::max(int(main_spacing * gaps / std::max(length, point_spacing)), 1);
  if (on_lattice > 0) {
    // A lattice serves the middle of a wide portal, where it has both sides.
    const bool covered = on_lattice == 2 && cells[left].weight == cells[right].weight;
    stride = covered ? 1 : int(std::ceil(std::max(length / spacing_, 2.0) / 2));
    gaps = 2 * stride;
  }
  for (int i = 0; i <= gaps; ++i) {
    const Vec2 at = contact.at(std::lerp(shares.low, shares.high, i / gaps));
    if (const auto location = location_in(query_.clearance(), cells[left].triangle, at))
      points_.push_back({*location, contact.cells, edge, i % stride == 0 || i == gaps});
  }
}

void AreaMesh::Lists::fill(std::vector<std::pair<std::int32_t, std::uint32_t>> entries, std::size_t cells) {
  starts = sort_by_key(entries, cells, [](const auto& one) { return std::size_t(one.first); });
  items.reserve(entries.size());
  for (const auto& entry : entries) items.push_back(entry.second);
}

void AreaMesh::index_sites() {
  std::vector<std::pair<std::int32_t, std::uint32_t>> exits;
  for (std::int32_t site = first_portal_; site < first_point(); ++site)
    exits.emplace_back(portal(twin_of(site)).cell, site);
  exits_.fill(std::move(exits), cells_.cells().size());
  std::vector<std::pair<std::int32_t, std::uint32_t>> members;
  Box box = Box::none();
  for (std::uint32_t i = 0; i < points_.size(); ++i) {
    box = box.with(points_[i].point());
    const auto [left, right] = points_[i].cells;
    if (left != right) members.insert(members.end(), {{left, i}, {right, i}});
  }
  members_.fill(members, cells_.cells().size());
  std::erase_if(members, [&](const auto& member) { return !points_[member.second].is_main; });
  main_members_.fill(std::move(members), cells_.cells().size());
  if (spacing_ == 0 || points_.empty()) return;
  const Vec2 size = plan(box.max - box.min);
  const double bucket = std::max(1.5 * spacing_, std::sqrt(size.x * size.z / double(points_.size()) / 4));
  index_ = {plan(box.min), plan(box.max), bucket, points_.size(),
            [&](std::size_t i) { return std::span(&points_[i].location.at, 1); }};
}

}  // namespace voxway
