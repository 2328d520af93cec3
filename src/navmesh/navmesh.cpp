#include "navmesh/navmesh.hpp"

#include <atomic>
#include <cmath>
#include <utility>

#include "base/flatten.hpp"
#include "base/sort_unique.hpp"
#include "base/union_find.hpp"

namespace voxway::navmesh {
namespace {

std::uint64_t next_serial() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

}  // namespace

NavMesh::NavMesh(Parts parts, const Gait& gait)
    : gait_(gait),
      serial_(next_serial()),
      polygons_(std::move(parts.polygons)),
      corners_(std::move(parts.corners)),
      sides_(corners_.size()),
      owners_(std::move(parts.owners)) {
  for (std::int32_t i = 0; i < polygon_count(); ++i) {
    Polygon& polygon = polygons_[i];
    const Detail& detail = *polygon.detail;
    polygon.low = detail.low;
    polygon.high = detail.high;
    polygon.cover = detail.cover;
    polygon.headroom = detail.overhangs.empty() ? detail.cover : detail.overhangs[0].least;
    polygon.narrowest = detail.bottlenecks.empty() ? float(infinity) : detail.bottlenecks[0].width;
    polygon.centre = centre_of(corners_of(i));
    for (std::int32_t side = polygon.first_side; side < polygon.first_side + polygon.side_count; ++side) {
      sides_[side].twin = parts.twins[side];
      if (parts.twins[side] >= 0) sides_[parts.twins[side]].beyond = i;
    }
  }
  number_vertices();
  for (std::int32_t i = 0; i < polygon_count(); ++i) {
    for (std::int32_t k = 0, side = polygons_[i].first_side; k < polygons_[i].side_count; ++k, ++side)
      sides_[side].inverse_length =
          1 / std::max(distance(corners_[side], corners_[next_side(i, side)]), on_facet);
  }
  number_islands();
  index_polygons();
}

void NavMesh::number_vertices() {
  UnionFind vertices(sides_.size());
  for (std::size_t side = 0; side < sides_.size(); ++side) {
    if (sides_[side].twin >= 0) vertices.join(side, next_side(sides_[side].beyond, sides_[side].twin));
  }
  const std::vector<std::uint32_t> leaders = std::move(vertices).leaders();
  for (std::size_t side = 0; side < sides_.size(); ++side) {
    sides_[side].vertex = leaders[side] == side ? vertex_count_++ : sides_[leaders[side]].vertex;
    corners_[side] = corners_[leaders[side]];
  }
}

void NavMesh::number_islands() {
  UnionFind islands(polygons_.size());
  for (const Side& side : sides_) {
    if (side.twin >= 0) islands.join(side.beyond, sides_[side.twin].beyond);
  }
  const std::vector<std::uint32_t> leaders = std::move(islands).leaders();
  for (std::size_t i = 0; i < polygons_.size(); ++i)
    polygons_[i].island = leaders[i] == i ? island_count_++ : polygons_[leaders[i]].island;
}

void NavMesh::index_polygons() {
  if (polygons_.empty()) return;
  for (std::int32_t i = 0; i < polygon_count(); ++i) {
    for (const Vec2 at : corners_of(i))
      bounds_ = bounds_.with({at.x, polygons_[i].low, at.z}).with({at.x, polygons_[i].high, at.z});
  }
  const Vec2 size = plan(bounds_.max - bounds_.min);
  const double buckets = 4 * double(polygons_.size());
  const double bucket = std::max(std::sqrt(size.x * size.z / buckets), (size.x + size.z) / buckets);
  index_ = {plan(bounds_.min), plan(bounds_.max), bucket + plan_tolerance, polygons_.size(),
            [&](std::size_t i) { return corners_of(std::int32_t(i)); }};
}

Position NavMesh::nearest_in(std::int32_t polygon, Vec2 to) const {
  const auto nearest = nearest_on_outline(corners_of(polygon), to);
  return position(polygon, nearest ? just_inside(polygon, *nearest) : to);
}

VOXWAY_FLATTEN std::optional<Position> NavMesh::locate(Point point, Interval heights) const {
  std::optional<Position> best;
  for (const std::uint32_t polygon : index_.at(plan(point))) {
    if (!heights.overlaps({polygons_[polygon].low, polygons_[polygon].high}) ||
        !contains(corners_of(std::int32_t(polygon)), plan(point)))
      continue;
    const Position found = position(std::int32_t(polygon), plan(point));
    if (found.height < heights.low || found.height > heights.high) continue;
    best = found;
    const double off = std::abs(found.height - point.y);
    if (2 * off <= gait_.step) break;  // Floors over each other are more than a step apart.
    heights = {std::max(heights.low, point.y - off), std::min(heights.high, point.y + off)};
  }
  return best;
}

std::optional<Position> NavMesh::locate_near(Point point) const {
  const double rise = gait_.step + surface_tolerance;
  std::optional<Position> best = locate(point, {point.y - rise, point.y + rise});
  if (best) return best;
  double least = 2 * corner_excess;
  std::vector<std::int32_t> near;
  polygons_near(Box{point, point}.grown({least, rise, least}), near);
  for (const std::int32_t polygon : near) {
    const Position position = nearest_in(polygon, plan(point));
    if (distance(position.at, plan(point)) > least || std::abs(position.height - point.y) > rise) continue;
    least = distance(position.at, plan(point));
    best = position;
  }
  return best;
}

void NavMesh::polygons_near(const Box& box, std::vector<std::int32_t>& found) const {
  found.clear();
  if (!box.overlaps(bounds_)) return;
  const Box inside = {highest(box.min, bounds_.min), lowest(box.max, bounds_.max)};
  index_.near(inside.outline(), 0, [&](std::span<const std::uint32_t> bucket) {
    for (const std::uint32_t polygon : bucket) {
      if (polygons_[polygon].low <= box.max.y && polygons_[polygon].high >= box.min.y)
        found.push_back(std::int32_t(polygon));
    }
  });
  sort_unique(found);
}

}  // namespace voxway::navmesh
