// How a baked navigator takes in the changes that make floor.
#include <algorithm>

#include "bake/bake.hpp"
#include "bake/bake_tile.hpp"
#include "baker/baked_navigator.hpp"

namespace voxway {
namespace {

/// A window's sides are on every second line of the tiling, so that those of neighbours often coincide.
constexpr int lines_to_a_step = 2;

bool has_area(const Box& column) {
  return column.max.x - column.min.x > least_contact && column.max.z - column.min.z > least_contact;
}

double area_of(const Box& column) { return (column.max.x - column.min.x) * (column.max.z - column.min.z); }

}  // namespace

Geometry& BakedNavigator::geometry() {
  return geometry_ ? *geometry_ : geometry_.emplace(baked_->clearances->geometry());
}

/// Whether the agent may get onto its top: from floor that has room for them, or from another baked change.
/// It is baked too if they can pass under just a part of it, since a cut cannot tell exactly where.
bool BakedNavigator::makes_floor(const Prism& prism) const {
  const double top = prism.heights.high;
  const double step = gait().step + height_tolerance;
  const Interval heights = {top - std::max(step, leaps().climb + height_tolerance),
                            top + std::max(step, leaps().drop + height_tolerance)};
  const double reach = std::max(gait().gap + hairline, leap_reach(leaps(), gait()));
  Box near = prism.box().grown({reach, 0, reach});
  near.min.y = heights.low;
  near.max.y = heights.high;
  bool found = change_boxes_.any(near, [](std::int32_t) { return true; });
  const double lowest_blocked = prism.heights.low - gait().height;
  const Interval doubtful = {lowest_blocked - step - gait().radius, lowest_blocked + step};
  Interval under;
  near.min.y = std::min(near.min.y, doubtful.low);
  const clearance::ClearanceMesh& clearance = floor().erosion().clearance();
  std::array<std::vector<Vec2>, 2> parts;
  clearance.facets_near(near, [&](const clearance::FacetRef& ref) {
    const Interval range = {ref.facet->heights.low, ref.facet->heights.high};
    if (found || !(range.overlaps(heights) || range.overlaps(doubtful)) ||
        !baked_->has_room[clearance.component_of(ref)])
      return;
    std::span<const Vec2> outline = ref.tile->corners_of(*ref.facet);
    for (std::size_t i = 0; i < prism.outline.size(); ++i) {
      const Vec2 along = prism.outline[(i + 1) % prism.outline.size()] - prism.outline[i];
      const Vec2 from = prism.outline[i] - left_of(unit(along)) * reach;
      clip(outline, from, from + along, parts[i % 2]);
      outline = parts[i % 2];
    }
    Interval own;
    for (const Vec2 at : outline) own.add(ref.facet->plane.at(at));
    found = own.overlaps(heights);
    if (own.overlaps(doubtful)) under = {std::min(under.low, own.low), std::max(under.high, own.high)};
  });
  return found || under.high - under.low > surface_tolerance;
}

void BakedNavigator::set_change(PersistentMap<std::int32_t>& changes, std::uint64_t key,
                                const std::optional<Box>& box) {
  if (const std::int32_t* old = changes.find(key)) {
    dirty_.push_back(change_boxes_.box_of(*old));
    change_boxes_.erase(*old);
    change_pool_.give_back(*old);
    changes.erase(key);
  }
  if (!box) return;
  const std::int32_t id = change_pool_.take();
  change_boxes_.insert(id, dirty_.emplace_back(*box));
  changes.set(key, id);
}

bool BakedNavigator::bake(std::uint64_t id, const PlacedObstacle* placed) {
  if (baker_->compact() != nullptr) return false;
  if (obstacle_changes_.find(id) != nullptr) {
    set_change(obstacle_changes_, id, {});
    geometry().set_obstacle(id, nullptr);
  }
  if (placed == nullptr) return false;
  const Prism prism = prism_round(placed->obstacle, contents().frame());
  if (!placed->is_stood_on && placed->obstacle.shape != Obstacle::Shape::mesh && !makes_floor(prism))
    return false;
  geometry().set_obstacle(id, &placed->obstacle);
  set_change(obstacle_changes_, id, prism.box());
  return true;
}

/// How far from a change it may alter the navmesh, or the leaps from a brink.
double BakedNavigator::influence() const {
  return bake::tile_margin(profile()) + gait().radius + 2 * corner_excess + leap_reach(leaps(), gait());
}

Box BakedNavigator::column_round(const Box& change) const {
  return geometry_->scene().tiling().lines_round(change.grown({influence(), 0, influence()}),
                                                 lines_to_a_step);
}

/// The least part of a column that holds all which the baked changes alter in it.
Box BakedNavigator::needed_of(const Box& column) const {
  Box needed = Box::none();
  (void)change_boxes_.any(column.grown({influence(), 0, influence()}), [&](std::int32_t change) {
    if (const Box part = column_round(change_boxes_.box_of(change)).within(column); has_area(part))
      needed = needed.joined(part);
    return needed == column;
  });
  return needed;
}

erosion::Erosion BakedNavigator::erode(const Geometry& geometry, const Box& column, bool with_prices) const {
  const double margin = gait().radius + 4 * corner_excess + leap_reach(leaps(), gait());
  const Box baked = column.grown({margin, 0, margin});
  auto clearance = bake::bake_mesh(geometry.scene(), profile(), baked);
  erosion::Prices prices = {{}, baked_->prices.objects};
  for (const scene::Area& area : baked_->prices.areas) {
    if (area.box.overlaps(baked)) prices.areas.push_back(area);
  }
  const scene::Areas areas =
      with_prices ? priced_areas(*clearance, prices, recipe().options.slope_cost) : scene::Areas();
  return {std::move(clearance), gait().radius, areas, baked.grown({-corner_excess, 0, -corner_excess})};
}

void BakedNavigator::add_window(const Box& column, const std::shared_ptr<const Part>& part,
                                std::uint64_t update) {
  const std::int32_t id = window_pool_.take();
  windows_.resize(window_pool_.end());
  windows_[id] = {part, place(*part, column, true), update};
  window_boxes_.insert(id, column);
}

void BakedNavigator::bake_again(const Box& column) {
  std::vector<std::int32_t> near;
  window_boxes_.find(column.grown({-least_contact, 0, -least_contact}), near);
  if (near.size() == 1 && windows_[near[0]].update == updates_ &&
      window_boxes_.box_of(near[0]).within(column) == column)
    return;
  for (const std::int32_t id : near) {
    const Window old = std::move(windows_[id]);
    const Box whole = window_boxes_.box_of(id);
    remove(old.placement);
    window_boxes_.erase(id);
    window_pool_.give_back(id);
    // What is left of it on each side of the column still holds.
    const Box lost = whole.within(column);
    std::array rest = {whole, whole, lost, lost};
    rest[0].max.x = lost.min.x;
    rest[1].min.x = lost.max.x;
    rest[2] = {{lost.min.x, -infinity, whole.min.z}, {lost.max.x, infinity, lost.min.z}};
    rest[3] = {{lost.min.x, -infinity, lost.max.z}, {lost.max.x, infinity, whole.max.z}};
    for (const Box& one : rest) {
      if (const Box needed = has_area(one) ? needed_of(one) : one; has_area(needed))
        add_window(needed, old.part, old.update);
    }
  }
  const Box needed = needed_of(column);
  if (!has_area(needed)) return;
  const erosion::Erosion erosion = erode(*geometry_, needed, true);
  add_window(needed,
             std::make_shared<const Part>(Part{
                 erosion.shared_navmesh(), find_leaps(erosion, geometry_->scene(), leaps(), needed), needed}),
             updates_);
}

void BakedNavigator::finish_baking() {
  const PersistentMap<bool>& voxels = contents().voxels;
  if (voxels != (geometry_ ? geometry_->flipped() : PersistentMap<bool>())) {
    for (const Index index : voxels.keys_unlike(geometry().flipped()))
      set_change(
          voxel_changes_, index,
          voxels.find(index) != nullptr ? std::optional(geometry_->box_of_voxel(index)) : std::nullopt);
    geometry_->set_voxels(voxels);
  }
  // New floor may lead onto an obstacle that was only in the way, and that one onto the next.
  std::vector<std::uint64_t> beside;
  for (std::size_t i = 0; i < dirty_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
    beside.clear();
    any_cut(column_round(dirty_[i]), [&](const carve::Cut& cut) {
      if (cut.obstacle != 0 && obstacle_changes_.find(cut.obstacle) == nullptr &&
          makes_floor({cut.area.outline, cut.solid}))
        beside.push_back(cut.obstacle);
      return false;
    });
    for (const std::uint64_t id : beside) set_obstacle(id);
  }
  // Many changes at once are baked a tile at a time, and two that mostly overlap as one.
  constexpr std::size_t many = 16;
  const Box bounds = base().part->bounds;
  ++updates_;
  for (std::size_t i = 0; i < dirty_.size(); ++i) {
    Box column = column_round(dirty_[i]);
    if (dirty_.size() > many)
      column = geometry_->scene().tiling().lines_round(column, scene::Tiling::lines_in_tile);
    while (i + 1 < dirty_.size() && area_of(column.joined(column_round(dirty_[i + 1]))) <=
                                        area_of(column) + area_of(column_round(dirty_[i + 1])))
      column = column.joined(column_round(dirty_[++i]));
    if (has_area(column.within(bounds))) bake_again(column.within(bounds));
  }
  dirty_.clear();
}

}  // namespace voxway
