#include "baker/clearance_cache.hpp"

#include <algorithm>
#include <utility>

#include "bake/bake.hpp"
#include "baker/survey.hpp"
#include "base/parallel.hpp"
#include "base/sort_stably.hpp"
#include "base/sort_unique.hpp"

namespace voxway {

ClearanceCache::ClearanceCache(std::shared_ptr<const Geometry> geometry, const clearance::Profile& profile,
                               std::shared_ptr<const clearance::ClearanceMesh> base_clearance)
    : geometry_(std::move(geometry)), profile_(profile), base_(std::make_shared<const Base>()) {
  if (base_clearance) (void)base_->clearance.get([&] { return std::move(base_clearance); });
}

ClearanceCache::ClearanceCache(std::shared_ptr<const Geometry> geometry, const ClearanceCache& before,
                               std::span<const Box> touched)
    : geometry_(std::move(geometry)),
      profile_(before.profile_),
      base_(before.base_),
      stale_(patch::tiles_touched(before.geometry().scene(), geometry_->scene(), touched, profile_)) {
  const auto* patches = before.patches_.peek();
  const auto* windows = before.barrier_windows_.peek();
  known_patches_ = patches != nullptr ? *patches : before.known_patches_;
  known_barrier_windows_ = windows != nullptr ? *windows : before.known_barrier_windows_;
  const patch::PatchedMesh* patched = before.patched_.peek();
  spare_clusters_ = patched != nullptr ? patched->clusters : before.spare_clusters_;
  if (patches == nullptr) spare_windows_ = before.spare_windows_;
  for (const scene::TileKey key : stale_) {
    if (const auto patch = known_patches_.extract(key))
      spare_windows_.insert(spare_windows_.end(), patch.mapped()->windows.begin(),
                            patch.mapped()->windows.end());
    known_barrier_windows_.erase(key);
  }
  std::erase_if(spare_windows_, [&](const auto& window) {
    return std::any_of(touched.begin(), touched.end(),
                       [&](const Box& box) { return box.overlaps(window->seen); });
  });
  if (patches == nullptr) stale_.insert(stale_.end(), before.stale_.begin(), before.stale_.end());
  sort_unique(stale_);
}

const std::shared_ptr<const clearance::ClearanceMesh>& ClearanceCache::base_clearance() const {
  return base_->clearance.get(
      [&] { return bake::bake_mesh(*geometry_->base_scene(), profile_, geometry_->baked_box()); });
}

const patch::TilePatches& ClearanceCache::patches() const {
  return patches_.get([&] {
    const clearance::ClearanceMesh& base = *base_clearance();
    const std::vector<Box> changes = geometry_->changes();
    std::vector<std::shared_ptr<const patch::TilePatch>> made(stale_.size());
    parallel_for(stale_.size(), [&](std::size_t i) {
      made[i] = patch::patch_tile(base, *geometry_->base_scene(), geometry_->scene(), stale_[i], changes,
                                  spare_windows_);
    });
    patch::TilePatches patches = known_patches_;
    for (std::size_t i = 0; i < stale_.size(); ++i) {
      if (made[i]) patches[stale_[i]] = std::move(made[i]);
    }
    return patches;
  });
}

const std::shared_ptr<const clearance::ClearanceMesh>& ClearanceCache::clearance() const {
  const auto make = [&] {
    if (patches().empty()) return patch::PatchedMesh{base_clearance()};
    return patch::patch_mesh(*base_clearance(), geometry_->scene(), patches(), spare_clusters_);
  };
  return patched_.get(make).clearance;
}

const explain::BarrierGraph::Tiles& ClearanceCache::barrier_windows() const {
  return barrier_windows_.get([&] {
    std::vector<scene::Window> missing;
    for (const auto& [key, patch] : patches()) {
      if (!known_barrier_windows_.contains(key)) missing.push_back(patch->bounds);
    }
    explain::BarrierGraph::Tiles windows = known_barrier_windows_;
    windows.merge(explain::bake_barrier_tiles(geometry_->scene(), missing, profile_));
    return windows;
  });
}

const explain::BarrierGraph& ClearanceCache::barrier_graph() const {
  const explain::BarrierGraph& base = base_->barrier_graph.get(
      [&] { return explain::BarrierGraph(*geometry_->base_scene(), *base_clearance()); });
  if (patches().empty()) return base;
  return barrier_graph_.get([&] {
    return explain::BarrierGraph(base, *base_clearance(), geometry_->scene(), *clearance(),
                                 barrier_windows());
  });
}

std::shared_ptr<const BakedFloor> ClearanceCache::floor(double radius, const scene::Areas& areas) const {
  std::unique_lock lock(mutex_);
  std::erase_if(floors_, [](const auto& one) { return one.expired(); });
  for (const auto& one : floors_) {
    if (auto known = one.lock(); known && areas.empty() && known->erosion().radius() == radius) return known;
  }
  lock.unlock();
  const Box known = geometry_->baked_box().grown({-corner_excess, 0, -corner_excess});
  auto made =
      std::make_shared<const BakedFloor>(*geometry_, erosion::Erosion(clearance(), radius, areas, known));
  lock.lock();
  if (areas.empty()) floors_.push_back(made);
  return made;
}

const clearance::Beams& ClearanceCache::base_beams() const {
  return base_->beams.get([&] { return clearance::Beams(*base_clearance()); });
}

const std::vector<Floor>& ClearanceCache::storeys() const {
  const bool rebuilt = geometry_->has_new_voxels();
  return (rebuilt ? storeys_ : base_->storeys).get([&] {
    std::vector<Floor> floors = geometry_->model().site.floors;
    sort_stably(floors.begin(), floors.end(),
                [](const Floor& a, const Floor& b) { return a.elevation < b.elevation; });
    if (!floors.empty()) return floors;
    for (const double height : find_storeys(rebuilt ? *clearance() : *base_clearance()))
      floors.push_back({"Level " + std::to_string(floors.size() + 1),
                        geometry_->frame().to_model(height) + geometry_->frame().origin.y});
    return floors;
  });
}

}  // namespace voxway
