// All that is worked out from a world's contents for one profile.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/lazy.hpp"
#include "explain/barrier_graph.hpp"
#include "world/contents.hpp"

namespace voxway {

/// Each part is made on first use. Where there are obstacles, it builds on the same world without them.
class Baked {
 public:
  /// `bare` is null if `contents` has no obstacles. `ground` may be given, if it is known.
  Baked(std::shared_ptr<const Contents> contents, const Profile& profile, std::shared_ptr<const Baked> bare,
        std::shared_ptr<const Ground> ground = {});
  /// The world after a change within these boxes. The tiles that it did not touch are taken over.
  Baked(std::shared_ptr<const Contents> contents, const Baked& before, std::span<const Box> touched,
        std::shared_ptr<const Baked> bare);

  [[nodiscard]] const Contents& contents() const { return *contents_; }
  [[nodiscard]] const Profile& profile() const { return profile_; }
  [[nodiscard]] const std::shared_ptr<const Baked>& bare() const { return bare_; }

  [[nodiscard]] const std::shared_ptr<const Ground>& ground() const;
  [[nodiscard]] const Barriers& barriers() const;
  /// The site's floors, or else those found from the geometry, in the model's coordinates.
  [[nodiscard]] const std::vector<Floor>& storeys() const;

 private:
  std::shared_ptr<const Contents> contents_;
  Profile profile_;
  std::shared_ptr<const Baked> bare_;
  std::shared_ptr<const Ground> earlier_;
  std::vector<TileKey> stale_;  // The tiles of `earlier_` that have changed since, in order.
  Barriers::Tiles earlier_hurdles_;
  Lazy<std::shared_ptr<const Ground>> ground_;
  Lazy<Barriers> barriers_;
  Lazy<std::vector<Floor>> storeys_;
};

}  // namespace voxway
