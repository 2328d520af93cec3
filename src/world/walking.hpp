// A world as a body of one profile and radius finds it.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "bake/obstacle_carving.hpp"
#include "path/find_route.hpp"
#include "world/navmesh_cache.hpp"

namespace voxway {

/// It walks on the baked ground; or, if it has a stamping, on the bare ground with the obstacles stamped in.
class Walking final : public WalkingWorld {
 public:
  Walking(std::shared_ptr<const Baked> baked, double radius, std::optional<Stamping> stamping = {})
      : baked_(std::move(baked)), radius_(radius), stamping_(std::move(stamping)) {}

  [[nodiscard]] const Baked& baked() const { return *baked_; }
  [[nodiscard]] double radius() const { return radius_; }

  [[nodiscard]] const Network& network() const override;
  [[nodiscard]] const Source& source() const override { return baked_->contents().source(); }
  [[nodiscard]] std::span<const CostZone> zones() const override { return baked_->contents().cost_zones(); }
  [[nodiscard]] const Stations& stations() const override;
  [[nodiscard]] Why explain(const Spot& from, std::span<const Spot> goals, const Agent& agent) const override;

  /// Its stamped twin, if that is sure of ends that may be snapped by `reach`. Otherwise itself.
  [[nodiscard]] const Walking& quickest(const Place& from, std::span<const Place> goals, double reach) const;
  /// Makes all that a route needs but its reason.
  void prepare() const;

 private:
  [[nodiscard]] const Walking* stamped() const;
  [[nodiscard]] const Barriers& barriers() const;

  std::shared_ptr<const Baked> baked_;
  double radius_;
  std::optional<Stamping> stamping_;
  Lazy<Network> network_;
  Lazy<Stations> stations_;
  Lazy<Barriers> stamped_barriers_;
  Lazy<std::unique_ptr<const Walking>> stamped_;
};

}  // namespace voxway
