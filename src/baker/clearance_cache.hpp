// The clearance mesh of some geometry for one profile, with its barrier graph and storeys.
#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "baker/baked_floor.hpp"
#include "baker/geometry.hpp"
#include "base/lazy.hpp"
#include "clearance/beams.hpp"
#include "explain/barrier_graph.hpp"
#include "patch/patch.hpp"

namespace voxway {

/// Each part is made on first use: that of the base scene, which all versions share, with patches.
class ClearanceCache {
 public:
  /// For geometry with no changes. `base_clearance` may be given, if it is known.
  ClearanceCache(std::shared_ptr<const Geometry> geometry, const clearance::Profile& profile,
                 std::shared_ptr<const clearance::ClearanceMesh> base_clearance = {});
  /// The world after a change within these boxes. The patches that it did not touch are taken over.
  ClearanceCache(std::shared_ptr<const Geometry> geometry, const ClearanceCache& before,
                 std::span<const Box> touched);

  [[nodiscard]] const Geometry& geometry() const { return *geometry_; }
  [[nodiscard]] const clearance::Profile& profile() const { return profile_; }

  [[nodiscard]] const std::shared_ptr<const clearance::ClearanceMesh>& base_clearance() const;
  [[nodiscard]] const std::shared_ptr<const clearance::ClearanceMesh>& clearance() const;
  /// Eroded. One with no prices is shared for as long as it is in use. It must not outlive this.
  [[nodiscard]] std::shared_ptr<const BakedFloor> floor(double radius, const scene::Areas& areas) const;
  [[nodiscard]] const clearance::Beams& base_beams() const;
  [[nodiscard]] const explain::BarrierGraph& barrier_graph() const;
  /// The site's floors, or else those found from the geometry, in the model's coordinates.
  [[nodiscard]] const std::vector<Floor>& storeys() const;

 private:
  struct Base {
    Lazy<std::shared_ptr<const clearance::ClearanceMesh>> clearance;
    Lazy<clearance::Beams> beams;
    Lazy<explain::BarrierGraph> barrier_graph;
    Lazy<std::vector<Floor>> storeys;
  };

  [[nodiscard]] const patch::TilePatches& patches() const;
  [[nodiscard]] const explain::BarrierGraph::Tiles& barrier_windows() const;

  std::shared_ptr<const Geometry> geometry_;
  clearance::Profile profile_;
  std::shared_ptr<const Base> base_;
  std::vector<scene::TileKey> stale_;  // The tiles whose patches are still to be made, in order.
  patch::TilePatches known_patches_;
  patch::BakedWindows spare_windows_;  // Those of the stale tiles that no change has touched.
  patch::WindowClusters spare_clusters_;
  explain::BarrierGraph::Tiles known_barrier_windows_;
  Lazy<patch::TilePatches> patches_;
  Lazy<explain::BarrierGraph::Tiles> barrier_windows_;
  Lazy<patch::PatchedMesh> patched_;
  Lazy<explain::BarrierGraph> barrier_graph_;
  Lazy<std::vector<Floor>> storeys_;
  mutable std::mutex mutex_;
  mutable std::vector<std::weak_ptr<const BakedFloor>> floors_;
};

}  // namespace voxway
