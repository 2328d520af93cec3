// The navmesh that a snapshot keeps for one profile, with its barrier graph and storeys.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "bake/patch.hpp"
#include "base/lazy.hpp"
#include "explain/barrier_graph.hpp"
#include "world/contents.hpp"

namespace voxway {

/// Each part is made on first use: that of the base scene, which all snapshots share, with patches.
class NavMeshCache {
 public:
  /// `base_navmesh` may be given, if it is known.
  NavMeshCache(std::shared_ptr<const Contents> contents, const Profile& profile,
               std::shared_ptr<const NavMesh> base_navmesh = {});
  /// The world after a change within these boxes. The patches that it did not touch are taken over.
  NavMeshCache(std::shared_ptr<const Contents> contents, const NavMeshCache& before,
               std::span<const Box> touched);

  [[nodiscard]] const Contents& contents() const { return *contents_; }
  [[nodiscard]] const Profile& profile() const { return profile_; }

  [[nodiscard]] const std::shared_ptr<const NavMesh>& base_navmesh() const;
  [[nodiscard]] const std::shared_ptr<const NavMesh>& navmesh() const;
  [[nodiscard]] const BarrierGraph& barrier_graph() const;
  /// The site's floors, or else those found from the geometry, in the model's coordinates.
  [[nodiscard]] const std::vector<Floor>& storeys() const;

 private:
  struct Base {
    Lazy<std::shared_ptr<const NavMesh>> navmesh;
    Lazy<BarrierGraph> barrier_graph;
    Lazy<std::vector<Floor>> storeys;
  };

  [[nodiscard]] const TilePatches& patches() const;
  [[nodiscard]] const BarrierGraph::Tiles& barrier_windows() const;

  std::shared_ptr<const Contents> contents_;
  Profile profile_;
  std::shared_ptr<const Base> base_;
  std::vector<TileKey> stale_;  // The tiles whose patches are still to be made, in order.
  TilePatches known_patches_;
  BakedWindows spare_windows_;  // Those of the stale tiles that no change has touched.
  WindowClusters spare_clusters_;
  BarrierGraph::Tiles known_barrier_windows_;
  Lazy<TilePatches> patches_;
  Lazy<BarrierGraph::Tiles> barrier_windows_;
  Lazy<PatchedNavMesh> patched_;
  Lazy<BarrierGraph> barrier_graph_;
  Lazy<std::vector<Floor>> storeys_;
};

}  // namespace voxway
