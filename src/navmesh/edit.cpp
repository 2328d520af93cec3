// Changes to a navmesh in place. The numbers of its first polygons, sides and vertices are never used again,
// so what is known by those numbers stays true.
#include <algorithm>

#include "base/grow.hpp"
#include "navmesh/navmesh.hpp"

namespace voxway::navmesh {

void NavMesh::remove(std::int32_t polygon) {
  Polygon& own = polygons_[polygon];
  for (std::int32_t side = own.first_side; side < own.first_side + own.side_count; ++side) {
    if (const std::int32_t twin = sides_[side].twin; twin >= 0) sides_[twin].twin = sides_[twin].beyond = -1;
  }
  side_pool_.give_back(own.first_side, own.side_count);
  polygon_pool_.give_back(polygon);
  own.side_count = 0;
  const std::int32_t group =
      polygon < polygon_pool_.first() ? -1 : members_[polygon - polygon_pool_.first()].group;
  if (group < 0) return;
  groups_.erase(group);
  group_pool_.give_back(group);
}

void NavMesh::add_group(std::span<const std::int32_t> polygons) {
  members_.resize(polygon_pool_.end() - polygon_pool_.first());
  Box all = Box::none();
  std::int32_t id = -1;
  for (const std::int32_t polygon : polygons) {
    const std::int32_t next = std::exchange(id, polygon - polygon_pool_.first());
    const Box box = box_of(polygon);
    bounds_ = bounds_.joined(box);
    members_[id] = {box.grown({index_padding, 0, index_padding}), next};
    all = all.joined(members_[id].box);
  }
  const std::int32_t group = members_[id].group = group_pool_.take();
  first_members_.resize(group_pool_.end());
  first_members_[group] = id;
  groups_.insert(group, all);
}

void NavMesh::expect(std::size_t polygons, std::size_t sides) {
  make_room(polygons_, polygons_.size() + polygons);
  make_room(members_, members_.size() + polygons);
  make_room(corners_, sides_.size() + sides);
  make_room(sides_, sides_.size() + sides);
}

void NavMesh::install(const Draft& draft, std::vector<std::int32_t>& polygons) {
  renew();
  for (const std::int32_t polygon : polygons) {
    if (polygon >= 0) side_pool_.give_back(polygons_[polygon].first_side, polygons_[polygon].side_count);
  }
  expect(draft.polygons.size(), draft.sides.size());
  places_.resize(draft.sides.size());
  for (std::size_t i = 0; i < draft.polygons.size(); ++i) {
    const Polygon& given = draft.polygons[i];
    const bool is_new = polygons[i] < 0;
    if (is_new) polygons[i] = polygon_pool_.take();
    const std::int32_t first = side_pool_.take(given.side_count);
    polygons_.resize(polygon_pool_.end());
    corners_.resize(side_pool_.end());
    sides_.resize(side_pool_.end());
    Polygon& own = polygons_[polygons[i]] = given;
    own.first_side = first;
    for (std::int32_t k = 0; k < given.side_count; ++k) {
      corners_[first + k] = draft.sides[given.first_side + k].from;
      sides_[first + k] = {.vertex = draft.sides[given.first_side + k].vertex};
      places_[given.first_side + k] = {polygons[i], first + k};
    }
    if (is_new) own.centre = centre_of(corners_of(polygons[i]));
  }
  for (std::size_t i = 0; i < draft.sides.size(); ++i) {
    const auto [polygon, side] = places_[i];
    const Draft::Side& given = draft.sides[i];
    if (given.twin == -1) continue;
    const auto [beyond, twin] =
        given.twin >= 0 ? places_[given.twin] : Corner{given.beyond, Draft::outside(given.twin)};
    sides_[side].twin = twin;
    sides_[side].beyond = beyond;
    sides_[twin].twin = side;
    sides_[twin].beyond = polygon;
  }
  welded_.reset(sides_.size());
  listed_.reset(polygons_.size());
  for (const std::int32_t polygon : polygons) listed_.mark(polygon);
  for (const Corner corner : places_) {
    if (!welded_.has(corner.side)) weld(corner, polygons);
  }
  for (const std::int32_t polygon : polygons) measure_sides(polygon);
}

/// Gives the corners round a vertex one number and one place, which are those of the oldest. A new vertex is
/// numbered after one of its sides.
void NavMesh::weld(Corner start, std::vector<std::int32_t>& changed) {
  fan_.assign(1, start);
  for (const Side* side; (side = &sides_[fan_.back().side])->twin >= 0;) {
    const Corner next = {side->beyond, next_side(side->beyond, side->twin)};
    if (next.side == start.side) break;
    fan_.push_back(next);
  }
  if (sides_[fan_.back().side].twin < 0) {
    for (const Side* side; (side = &sides_[previous_side(start.polygon, start.side)])->twin >= 0;)
      fan_.push_back(start = {side->beyond, side->twin});
  }
  const auto rank = [&](Corner corner) {
    const std::int32_t vertex = sides_[corner.side].vertex;
    return vertex < 0                               ? 5 + vertex
           : vertex < vertex_count_                 ? 0
           : vertex == vertex_owned_by(corner.side) ? 1
                                                    : 2;
  };
  const Corner oldest =
      *std::min_element(fan_.begin(), fan_.end(), [&](Corner a, Corner b) { return rank(a) < rank(b); });
  const std::int32_t vertex = rank(oldest) == 0 ? sides_[oldest.side].vertex : vertex_owned_by(oldest.side);
  const Vec2 at = corners_[oldest.side];
  for (const auto [polygon, side] : fan_) {
    welded_.mark(side);
    const bool is_changed =
        sides_[side].vertex >= 0 && (sides_[side].vertex != vertex || corners_[side] != at);
    if (is_changed && listed_.mark(polygon)) changed.push_back(polygon);
    sides_[side].vertex = vertex;
    corners_[side] = at;
  }
}

}  // namespace voxway::navmesh
