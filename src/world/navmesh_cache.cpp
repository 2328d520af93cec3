#include "world/navmesh_cache.hpp"

#include <algorithm>
#include <utility>

#include "bake/bake.hpp"
#include "base/parallel.hpp"
#include "base/sort_unique.hpp"
#include "world/survey.hpp"

namespace voxway {

NavMeshCache::NavMeshCache(std::shared_ptr<const Contents> contents, const Profile& profile,
                           std::shared_ptr<const NavMesh> base_navmesh)
    : contents_(std::move(contents)),
      profile_(profile),
      base_(std::make_shared<const Base>()),
      stale_(tiles_touched(*contents_->base_scene(), contents_->scene(), contents_->changes(true), profile)) {
  if (base_navmesh) (void)base_->navmesh.get([&] { return std::move(base_navmesh); });
}

NavMeshCache::NavMeshCache(std::shared_ptr<const Contents> contents, const NavMeshCache& before,
                           std::span<const Box> touched)
    : contents_(std::move(contents)),
      profile_(before.profile_),
      base_(before.base_),
      stale_(tiles_touched(before.contents().scene(), contents_->scene(), touched, profile_)) {
  const auto* patches = before.patches_.peek();
  const auto* windows = before.barrier_windows_.peek();
  known_patches_ = patches != nullptr ? *patches : before.known_patches_;
  known_barrier_windows_ = windows != nullptr ? *windows : before.known_barrier_windows_;
  const PatchedNavMesh* patched = before.patched_.peek();
  spare_clusters_ = patched != nullptr ? patched->clusters : before.spare_clusters_;
  if (patches == nullptr) spare_windows_ = before.spare_windows_;
  for (const TileKey key : stale_) {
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

const std::shared_ptr<const NavMesh>& NavMeshCache::base_navmesh() const {
  return base_->navmesh.get([&] { return bake_navmesh(*contents_->base_scene(), profile_); });
}

const TilePatches& NavMeshCache::patches() const {
  return patches_.get([&] {
    const NavMesh& base = *base_navmesh();
    const std::vector<Box> changes = contents_->changes();
    std::vector<std::shared_ptr<const TilePatch>> made(stale_.size());
    parallel_for(stale_.size(), [&](std::size_t i) {
      made[i] =
          patch_tile(base, *contents_->base_scene(), contents_->scene(), stale_[i], changes, spare_windows_);
    });
    TilePatches patches = known_patches_;
    for (std::size_t i = 0; i < stale_.size(); ++i) {
      if (made[i]) patches[stale_[i]] = std::move(made[i]);
    }
    return patches;
  });
}

const std::shared_ptr<const NavMesh>& NavMeshCache::navmesh() const {
  const auto make = [&] {
    if (patches().empty()) return PatchedNavMesh{base_navmesh()};
    return patch_navmesh(*base_navmesh(), contents_->scene(), patches(), spare_clusters_);
  };
  return patched_.get(make).navmesh;
}

const BarrierGraph::Tiles& NavMeshCache::barrier_windows() const {
  return barrier_windows_.get([&] {
    std::vector<Window> missing;
    for (const auto& [key, patch] : patches()) {
      if (!known_barrier_windows_.contains(key)) missing.push_back(patch->bounds);
    }
    BarrierGraph::Tiles windows = known_barrier_windows_;
    windows.merge(bake_barrier_tiles(contents_->scene(), missing, profile_));
    return windows;
  });
}

const BarrierGraph& NavMeshCache::barrier_graph() const {
  const BarrierGraph& base =
      base_->barrier_graph.get([&] { return BarrierGraph(*contents_->base_scene(), *base_navmesh()); });
  if (patches().empty()) return base;
  return barrier_graph_.get(
      [&] { return BarrierGraph(base, *base_navmesh(), contents_->scene(), *navmesh(), barrier_windows()); });
}

const std::vector<Floor>& NavMeshCache::storeys() const {
  const bool rebuilt = contents_->has_new_voxels();
  return (rebuilt ? storeys_ : base_->storeys).get([&] {
    std::vector<Floor> floors = contents_->model().site.floors;
    std::stable_sort(floors.begin(), floors.end(),
                     [](const Floor& a, const Floor& b) { return a.elevation < b.elevation; });
    if (!floors.empty()) return floors;
    for (const double height : find_storeys(rebuilt ? *navmesh() : *base_navmesh()))
      floors.push_back({"Level " + std::to_string(floors.size() + 1),
                        contents_->frame().to_model(height) + contents_->frame().origin.y});
    return floors;
  });
}

}  // namespace voxway
