#include "world/navmesh_cache.hpp"

#include <algorithm>
#include <utility>

#include "bake/bake.hpp"
#include "base/sort_unique.hpp"
#include "world/survey.hpp"

namespace voxway {
namespace {

std::vector<Box> obstacle_bounds(const Contents& contents) {
  std::vector<Box> boxes;
  for (const Prism& prism : contents.prisms()) boxes.push_back(prism.bounds);
  return boxes;
}

BarrierGraph::Tiles away_from(std::span<const Box> boxes, BarrierGraph::Tiles tiles, const Tiling& tiling) {
  std::erase_if(tiles,
                [&](const auto& tile) { return tiling.is_near(tile.first, boxes, 2 * barrier_margin); });
  return tiles;
}

}  // namespace

NavMeshCache::NavMeshCache(std::shared_ptr<const Contents> contents, const Profile& profile,
                           std::shared_ptr<const NavMeshCache> base, std::shared_ptr<const NavMesh> navmesh)
    : contents_(std::move(contents)),
      profile_(profile),
      base_(std::move(base)),
      earlier_(std::move(navmesh)) {}

NavMeshCache::NavMeshCache(std::shared_ptr<const Contents> contents, const NavMeshCache& before,
                           std::span<const Box> touched, std::shared_ptr<const NavMeshCache> base)
    : NavMeshCache(std::move(contents), before.profile_, std::move(base)) {
  const auto* navmesh = before.navmesh_.peek();
  earlier_ = navmesh != nullptr ? *navmesh : before.earlier_;
  if (navmesh == nullptr) stale_ = before.stale_;
  for (const TileKey key : tiles_touched(before.contents().scene(), contents_->scene(), touched, profile_))
    stale_.push_back(key);
  sort_unique(stale_);

  const BarrierGraph* barrier_graph = before.barrier_graph_.peek();
  earlier_barrier_tiles_ =
      away_from(touched, barrier_graph != nullptr ? barrier_graph->tiles() : before.earlier_barrier_tiles_,
                contents_->scene().tiling());
}

const std::shared_ptr<const NavMesh>& NavMeshCache::navmesh() const {
  return navmesh_.get([&] {
    const Scene& scene = contents_->scene();
    if (earlier_ && stale_.empty()) return earlier_;
    if (base_) {
      const std::vector<TileKey> under =
          tiles_touched(base_->contents().scene(), scene, obstacle_bounds(*contents_), profile_);
      if (!earlier_ || under.size() < stale_.size()) return rebake_navmesh(*base_->navmesh(), scene, under);
    }
    return earlier_ ? rebake_navmesh(*earlier_, scene, stale_) : bake_navmesh(scene, profile_);
  });
}

const BarrierGraph& NavMeshCache::barrier_graph() const {
  return barrier_graph_.get([&] {
    BarrierGraph::Tiles known = earlier_barrier_tiles_;
    if (const BarrierGraph* base = base_ ? base_->barrier_graph_.peek() : nullptr)
      known.merge(away_from(obstacle_bounds(*contents_), base->tiles(), contents_->scene().tiling()));
    return BarrierGraph(contents_->scene(), *navmesh(), std::move(known));
  });
}

const std::vector<Floor>& NavMeshCache::storeys() const {
  if (base_) return base_->storeys();
  return storeys_.get([&] {
    std::vector<Floor> floors = contents_->model().site.floors;
    std::stable_sort(floors.begin(), floors.end(),
                     [](const Floor& a, const Floor& b) { return a.elevation < b.elevation; });
    if (!floors.empty()) return floors;
    for (const double height : find_storeys(*navmesh()))
      floors.push_back({"Level " + std::to_string(floors.size() + 1),
                        contents_->frame().to_model(height) + contents_->frame().origin.y});
    return floors;
  });
}

}  // namespace voxway
