#include "carve/carver.hpp"

#include <algorithm>
#include <tuple>

#include "base/grow.hpp"
#include "geometry/fan.hpp"

namespace voxway::carve {
namespace {

/// A cell is halved if more cuts than this lie in it that are smaller than it is.
constexpr int most_cuts = 4;
constexpr double smallest_cell = 2;
constexpr std::size_t most_drafted = 2048;  // Polygons.

constexpr Point padding = {2 * carve_tolerance, 0, 2 * carve_tolerance};

double longer_side(const Box& box) { return std::max(box.max.x - box.min.x, box.max.z - box.min.z); }

/// Any order would give the same floor. This one gives the same polygons too.
bool goes_first(const Cut* a, const Cut* b) {
  return std::tie(a->kind, a->box.min.x, a->box.min.z, a->box.max.x, a->box.max.z) <
         std::tie(b->kind, b->box.min.x, b->box.min.z, b->box.max.x, b->box.max.z);
}

}  // namespace

Carver::Carver(const std::shared_ptr<const navmesh::NavMesh>& base, const Box& bounds)
    : navmesh_(*base), turn_(widest_turn(base->gait().radius)) {
  for (std::int32_t side = 0; side < std::int32_t(base->sides().size()); ++side)
    seams_.push_back(seam_of(*base, 0, side));
  add_part(base, bounds);
  dirty_.clear();
  for (std::int32_t i = 0; i < base->polygon_count(); ++i) {
    const Box box = base->box_of(i).grown(padding);
    if (box.joined(bounds) != bounds) dirty_.push_back({box, 0});
  }
}

std::int32_t Carver::add_cut(Cut cut) {
  cut.grow(navmesh_.gait().radius, turn_);
  const std::int32_t id = cut_pool_.take();
  cuts_.resize(cut_pool_.end());
  cut_boxes_.insert(id, cut.box);
  new_corners_ += cut.corners.size();
  dirty_.push_back(
      {cut.box.grown(padding), cut.kind == Cut::Kind::hole ? 0 : -1, cut.kind == Cut::Kind::hole});
  cuts_[id] = std::make_shared<const Cut>(std::move(cut));
  return id;
}

void Carver::remove_cut(std::int32_t id) {
  dirty_.push_back({cuts_[id]->box.grown(padding), cuts_[id]->kind == Cut::Kind::hole ? 0 : -1});
  cut_boxes_.erase(id);
  cut_pool_.give_back(id);
  cuts_[id].reset();
}

std::int32_t Carver::add_part(std::shared_ptr<const navmesh::NavMesh> navmesh, const Box& bounds) {
  const std::int32_t id = part_pool_.take();
  parts_.resize(part_pool_.end());
  const Box box =
      id == 0 ? navmesh->bounds() : navmesh->bounds().within(bounds);  // The first lies there whole.
  part_boxes_.insert(id, box);
  dirty_.push_back({box.grown(padding), id});
  std::vector<std::int32_t> roots(navmesh->polygon_count(), -1);
  parts_[id] = {std::move(navmesh), bounds, std::move(roots)};
  return id;
}

void Carver::remove_part(std::int32_t id) {
  for (const std::int32_t root : parts_[id].roots) {
    if (root < 0) continue;
    clear(root);
    node_pool_.give_back(root);
  }
  changes_.boxes.push_back(part_boxes_.box_of(id));
  part_boxes_.erase(id);
  part_pool_.give_back(id);
  parts_[id] = {};
}

std::int32_t Carver::add_node() {
  const std::int32_t node = node_pool_.take();
  nodes_.resize(node_pool_.end());
  nodes_[node].update = 0;
  return node;
}

void Carver::remove_polygon(std::int32_t polygon) {
  const navmesh::Polygon& own = navmesh_.polygons()[polygon];
  for (const navmesh::Side& side : navmesh_.sides().subspan(own.first_side, own.side_count)) {
    if (side.twin >= 0) neighbours_.push_back(side.beyond);
  }
  navmesh_.remove(polygon);
  changes_.removed.push_back(polygon);
}

void Carver::clear(std::int32_t node) {
  for (const std::int32_t half : std::exchange(nodes_[node].halves, {-1, -1})) {
    if (half < 0) continue;
    clear(half);
    node_pool_.give_back(half);
  }
  for (const std::int32_t polygon : nodes_[node].polygons) remove_polygon(polygon);
  nodes_[node].polygons.clear();
}

void Carver::refresh(std::int32_t part, std::int32_t polygon, std::int32_t node, const Box& cell,
                     const Box& whole, const Box& dirty) {
  const bool is_fresh = nodes_[node].update == 0;
  const Part& own = parts_[part];
  const Box box = whole.within(cell);
  if (!is_fresh && !box.overlaps(dirty)) return;
  if (std::exchange(nodes_[node].update, updates_) != updates_) {
    int small = 0;
    near_cuts_.clear();
    const bool is_crowded = cut_boxes_.any(box.grown(padding), [&](std::int32_t id) {
      const Cut& cut = *cuts_[id];
      if (cut.kind == Cut::Kind::hole && part != 0) return false;
      near_cuts_.insert(std::upper_bound(near_cuts_.begin(), near_cuts_.end(), &cut, goes_first), &cut);
      return longer_side(box) > std::max(longer_side(cut.box), smallest_cell) && ++small > most_cuts;
    });
    if (!is_crowded || nodes_[node].halves[0] < 0) clear(node);
    if (!is_crowded) {
      cutter_.cut({*own.navmesh, polygon, std::uint64_t(part), own.bounds, cell}, near_cuts_, draft_);
      owners_.resize(draft_.polygons.size(), node);
      if (owners_.size() > most_drafted) install_early();
    } else if (nodes_[node].halves[0] < 0) {
      const std::array halves = {add_node(), add_node()};
      nodes_[node].halves = halves;
    }
  }
  if (nodes_[node].halves[0] < 0) return;
  const auto axis = box.max.x - box.min.x >= box.max.z - box.min.z ? &Point::x : &Point::z;
  std::array cells = {cell, cell};
  cells[0].max.*axis = cells[1].min.*axis = (box.min.*axis + box.max.*axis) / 2;
  for (int half = 0; half < 2; ++half)
    refresh(part, polygon, nodes_[node].halves[half], cells[half], box, dirty);
}

void Carver::refresh(std::int32_t part, const Box& dirty) {
  const navmesh::NavMesh& source = *parts_[part].navmesh;
  source.polygons_near(dirty, near_);
  const auto outline = dirty.within(source.bounds()).outline();
  for (const std::int32_t polygon : near_) {
    const Box box = source.box_of(polygon);
    if (!box.overlaps(dirty) || !reaches_into(source.corners_of(polygon), outline, 0)) continue;
    std::int32_t& root = parts_[part].roots[polygon];
    if (root < 0) {
      root = add_node();
      if (part == 0) remove_polygon(polygon);
    }
    refresh(part, polygon, root, Box::all(), box.within(parts_[part].bounds), dirty);
  }
}

void Carver::add_if_open(std::span<const std::int32_t> polygons) {
  for (const std::int32_t polygon : polygons) {
    const navmesh::Polygon& own = navmesh_.polygons()[polygon];
    std::int32_t side = own.first_side;
    while (side < own.first_side + own.side_count && !is_open(side)) ++side;
    if (side < own.first_side + own.side_count) neighbours_.push_back(polygon);
  }
}

/// Appends the polygons that may meet the new ones, with each open stretch of a seam as one side again.
void Carver::add_neighbours() {
  const auto sides = navmesh_.sides();
  // A side that has been open all along can meet new floor only where that came.
  for (const Dirty& dirty : dirty_) {
    if (!dirty.may_meet) continue;
    navmesh_.polygons_near(dirty.box.grown({0, navmesh_.gait().step + surface_tolerance, 0}), near_);
    add_if_open(near_);
  }
  drafted_.reset(navmesh_.polygon_count());
  drafted_side_.resize(sides.size());
  const std::size_t first = draft_.sides.size();
  for (const std::int32_t polygon : neighbours_) {
    const navmesh::Polygon& own = navmesh_.polygons()[polygon];
    if (own.side_count == 0 || !drafted_.mark(polygon)) continue;
    installed_.push_back(polygon);
    navmesh::Polygon& copy = draft_.polygons.emplace_back(own);
    copy.first_side = std::int32_t(draft_.sides.size());
    for (std::int32_t side = own.first_side; side < own.first_side + own.side_count; ++side) {
      const std::int32_t before = navmesh_.previous_side(polygon, side);
      const auto [from, to] = navmesh_.ends_of(polygon, side);
      const bool goes_on = is_open(side) && is_open(before) && seams_[before] == seams_[side];
      if (goes_on && dot(from - navmesh_.ends_of(polygon, before)[0], to - from) > 0) continue;
      drafted_side_[side] = std::int32_t(draft_.sides.size());
      const std::int32_t vertex =
          sides[side].vertex < navmesh_.vertex_count() ? sides[side].vertex : navmesh::Draft::old_vertex;
      draft_.sides.push_back({from, sides[side].twin, vertex, seams_[side], sides[side].beyond});
    }
    copy.side_count = std::int32_t(draft_.sides.size()) - copy.first_side;
  }
  for (navmesh::Draft::Side& side : std::span(draft_.sides).subspan(first)) {
    if (side.twin >= 0)
      side.twin = drafted_.has(side.beyond) ? drafted_side_[side.twin] : navmesh::Draft::outside(side.twin);
  }
}

/// Puts the draft in the navmesh.
void Carver::install() {
  const navmesh::Draft& joined = joiner_.join(draft_, navmesh_.gait().step);
  navmesh_.install(joined, installed_);
  grow(seams_, navmesh_.sides().size());
  for (std::size_t i = 0; i < joined.polygons.size(); ++i) {
    const navmesh::Polygon& polygon = navmesh_.polygons()[installed_[i]];
    for (std::int32_t k = 0; k < polygon.side_count; ++k)
      seams_[polygon.first_side + k] = joined.sides[joined.polygons[i].first_side + k].seam;
    if (i >= owners_.size()) continue;
    std::vector<std::int32_t>& pieces = nodes_[owners_[i]].polygons;
    pieces.push_back(installed_[i]);
    if (i + 1 == owners_.size() || owners_[i + 1] != owners_[i]) navmesh_.add_group(pieces);
  }
  changes_.changed.insert(changes_.changed.end(), installed_.begin(), installed_.end());
  owners_.clear();
  draft_.polygons.clear();
  draft_.sides.clear();
}

/// Many cells are installed a few at a time, so that the draft stays small. They are joined at the end.
void Carver::install_early() {
  installed_.assign(owners_.size(), -1);
  install();
  add_if_open(installed_);
}

const Carver::Changes& Carver::update() {
  ++updates_;
  navmesh_.expect(new_corners_, 4 * new_corners_);  // Each has about one piece to itself.
  new_corners_ = 0;
  for (const Dirty& dirty : dirty_) {
    changes_.boxes.push_back(dirty.box);
    near_parts_.clear();
    part_boxes_.find(dirty.box, near_parts_);
    for (const std::int32_t part : near_parts_) {
      if (dirty.part < 0 || dirty.part == part) refresh(part, dirty.box);
    }
  }
  installed_.assign(owners_.size(), -1);
  add_neighbours();
  install();
  drafted_.reset(navmesh_.polygon_count());
  std::erase_if(changes_.changed, [&](std::int32_t polygon) { return !drafted_.mark(polygon); });
  std::swap(changes_, done_);
  for (auto* list : {&changes_.removed, &changes_.changed, &neighbours_}) list->clear();
  changes_.boxes.clear();
  dirty_.clear();
  return done_;
}

}  // namespace voxway::carve
