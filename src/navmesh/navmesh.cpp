#include "navmesh/navmesh.hpp"

#include <atomic>
#include <cmath>
#include <utility>

#include "base/compiler.hpp"
#include "base/sort_unique.hpp"
#include "base/union_find.hpp"

namespace voxway::navmesh {

NavMesh::NavMesh(const Draft& draft, std::shared_ptr<const void> details, const Gait& gait)
    : gait_(gait),
      polygons_(draft.polygons),
      corners_(draft.sides.size()),
      sides_(draft.sides.size()),
      details_(std::move(details)),
      polygon_pool_(polygon_count()),
      side_pool_(std::int32_t(sides_.size())) {
  renew();
  for (std::int32_t i = 0; i < polygon_count(); ++i) {
    Polygon& polygon = polygons_[i];
    const Detail& detail = *polygon.detail;
    polygon.low = detail.low;
    polygon.high = detail.high;
    polygon.cover = detail.cover;
    polygon.headroom = detail.overhangs.empty() ? detail.cover : detail.overhangs[0].least;
    polygon.narrowest = detail.bottlenecks.empty() ? float(infinity) : detail.bottlenecks[0].width;
    polygon.origin = i;
    for (std::int32_t side = polygon.first_side; side < polygon.first_side + polygon.side_count; ++side) {
      corners_[side] = draft.sides[side].from;
      sides_[side].twin = draft.sides[side].twin;
      if (sides_[side].twin >= 0) sides_[sides_[side].twin].beyond = i;
    }
    polygon.centre = centre_of(corners_of(i));
  }
  number_vertices();
  for (std::int32_t i = 0; i < polygon_count(); ++i) measure_sides(i);
  index_polygons();
}

void NavMesh::renew() {
  static std::atomic<std::uint64_t> last = 0;
  serial_ = ++last;
  islands_ = std::make_shared<const Lazy<std::vector<std::uint32_t>>>();
}

void NavMesh::measure_sides(std::int32_t polygon) {
  for (std::int32_t k = 0, side = polygons_[polygon].first_side; k < polygons_[polygon].side_count;
       ++k, ++side)
    sides_[side].inverse_length =
        1 / std::max(distance(corners_[side], corners_[next_side(polygon, side)]), on_facet);
}

Box NavMesh::box_of(std::int32_t polygon) const {
  Box box = Box::none();
  for (const Vec2 at : corners_of(polygon)) box = box.with({at.x, polygons_[polygon].low, at.z});
  box.max.y = polygons_[polygon].high;
  return box;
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

const std::vector<std::uint32_t>& NavMesh::islands() const {
  return islands_->get([&] {
    UnionFind islands(polygons_.size());
    for (std::int32_t i = 0; i < polygon_count(); ++i) {
      for (const Side& side : sides().subspan(polygons_[i].first_side, polygons_[i].side_count)) {
        if (side.beyond > i) islands.join(i, side.beyond);
      }
    }
    return std::move(islands).leaders();
  });
}

void NavMesh::index_polygons() {
  std::vector<PlanIndex::Outline> outlines(polygons_.size());
  for (std::int32_t i = 0; i < polygon_count(); ++i) {
    bounds_ = bounds_.joined(box_of(i));
    outlines[i] = corners_of(i);
  }
  index_ = {outlines, 4};
}

Position NavMesh::nearest_in(std::int32_t polygon, Vec2 to) const {
  const auto nearest = nearest_on_outline(corners_of(polygon), to);
  return position(polygon, nearest ? just_inside(polygon, *nearest) : to);
}

VOXWAY_FLATTEN std::optional<Position> NavMesh::locate(Point point, Interval heights) const {
  std::optional<Position> best;
  const auto is_it = [&](std::int32_t polygon) {
    const Polygon& own = polygons_[polygon];
    if (own.low > heights.high || own.high < heights.low || own.side_count == 0 ||
        !contains(corners_of(polygon), plan(point)))
      return false;
    const Position found = position(polygon, plan(point));
    if (found.height < heights.low || found.height > heights.high) return false;
    best = found;
    const double off = std::abs(found.height - point.y);
    heights = {std::max(heights.low, point.y - off), std::min(heights.high, point.y + off)};
    return 2 * off <= gait_.step;  // Floors over each other are more than a step apart.
  };
  for (const std::uint32_t polygon : index_.at(plan(point))) {
    if (is_it(std::int32_t(polygon))) return best;
  }
  any_added({{point.x, heights.low, point.z}, {point.x, heights.high, point.z}}, is_it);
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
  if (box.joined(bounds_) == box) {
    for (std::int32_t polygon = 0; polygon < polygon_count(); ++polygon) {
      if (polygons_[polygon].side_count > 0) found.push_back(polygon);
    }
    return;
  }
  any_added(box, [&](std::int32_t polygon) {
    found.push_back(polygon);
    return false;
  });
  index_.near(box.within(bounds_).outline(), 0, [&](std::span<const std::uint32_t> bucket) {
    for (const std::uint32_t polygon : bucket) {
      if (polygons_[polygon].side_count > 0 && polygons_[polygon].low <= box.max.y &&
          polygons_[polygon].high >= box.min.y)
        found.push_back(std::int32_t(polygon));
    }
  });
  sort_unique(found);
}

}  // namespace voxway::navmesh
