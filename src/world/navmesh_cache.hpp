// The navmesh that a snapshot keeps for one profile, with its barrier graph and storeys.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/lazy.hpp"
#include "explain/barrier_graph.hpp"
#include "world/contents.hpp"

namespace voxway {

/// Each part is made on first use. Where there are obstacles, it builds on the same world without them.
class NavMeshCache {
 public:
  /// `base` is null if `contents` has no obstacles. `navmesh` may be given, if it is known.
  NavMeshCache(std::shared_ptr<const Contents> contents, const Profile& profile,
               std::shared_ptr<const NavMeshCache> base, std::shared_ptr<const NavMesh> navmesh = {});
  /// The world after a change within these boxes. The tiles that it did not touch are taken over.
  NavMeshCache(std::shared_ptr<const Contents> contents, const NavMeshCache& before,
               std::span<const Box> touched, std::shared_ptr<const NavMeshCache> base);

  [[nodiscard]] const Contents& contents() const { return *contents_; }
  [[nodiscard]] const Profile& profile() const { return profile_; }
  [[nodiscard]] const std::shared_ptr<const NavMeshCache>& base() const { return base_; }

  [[nodiscard]] const std::shared_ptr<const NavMesh>& navmesh() const;
  [[nodiscard]] const BarrierGraph& barrier_graph() const;
  /// The site's floors, or else those found from the geometry, in the model's coordinates.
  [[nodiscard]] const std::vector<Floor>& storeys() const;

 private:
  std::shared_ptr<const Contents> contents_;
  Profile profile_;
  std::shared_ptr<const NavMeshCache> base_;
  std::shared_ptr<const NavMesh> earlier_;
  std::vector<TileKey> stale_;  // The tiles of `earlier_` that have changed since, in order.
  BarrierGraph::Tiles earlier_barrier_tiles_;
  Lazy<std::shared_ptr<const NavMesh>> navmesh_;
  Lazy<BarrierGraph> barrier_graph_;
  Lazy<std::vector<Floor>> storeys_;
};

}  // namespace voxway
