// A world with every change baked, for what needs more than a navmesh: reasons, long bodies, flight and the
// surface.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "baker/airspace_cache.hpp"
#include "baker/clearance_cache.hpp"

namespace voxway {

/// Immutable. What follows from it is made on first use, for a bounded number of profiles.
class ExactScene {
 public:
  /// That of the model alone.
  explicit ExactScene(Geometry geometry) : geometry_(std::make_shared<const Geometry>(std::move(geometry))) {}
  /// Reuses what is unchanged since `before`, which must be `first` or a scene with the same rules. Without
  /// `contents`, only the objects of the rules are closed.
  ExactScene(const std::shared_ptr<const ExactScene>& first, const ExactScene& before,
             const Contents* contents, const Rules& rules);

  [[nodiscard]] const Contents& contents() const { return contents_; }
  [[nodiscard]] const Geometry& geometry() const { return *geometry_; }
  /// `known` is the base clearance mesh of that profile, if there is one already.
  [[nodiscard]] std::shared_ptr<const ClearanceCache> clearances(
      const clearance::Profile& profile, std::shared_ptr<const clearance::ClearanceMesh> known = {}) const;
  [[nodiscard]] const Airspace& airspace() const { return airspace_.get(*geometry_); }

 private:
  std::shared_ptr<const ExactScene> first_;
  Contents contents_;
  std::shared_ptr<const Geometry> geometry_;
  mutable std::mutex mutex_;
  mutable std::vector<std::shared_ptr<const ClearanceCache>> clearances_;  // The most recently used is last.
  AirspaceCache airspace_;
};

}  // namespace voxway
