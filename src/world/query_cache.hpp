// The path query that a snapshot keeps for one profile and radius.
#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "path/query.hpp"
#include "world/clearance_cache.hpp"

namespace voxway {

class QueryCache {
 public:
  QueryCache(std::shared_ptr<const ClearanceCache> clearances, double radius, const LeapLimits& leaps)
      : clearances_(std::move(clearances)),
        radius_(radius),
        leaps_(leaps),
        base_leaps_(std::make_shared<const Lazy<std::vector<Leap>>>()) {}
  /// After a change. The leaps of the base clearance mesh are taken over.
  QueryCache(std::shared_ptr<const ClearanceCache> clearances, const QueryCache& before)
      : clearances_(std::move(clearances)),
        radius_(before.radius_),
        leaps_(before.leaps_),
        base_leaps_(before.base_leaps_) {}

  [[nodiscard]] const ClearanceCache& clearances() const { return *clearances_; }
  [[nodiscard]] double radius() const { return radius_; }
  [[nodiscard]] const LeapLimits& leaps() const { return leaps_; }

  /// Made on first use.
  [[nodiscard]] const PathQuery& query() const;
  /// A route with its reason.
  [[nodiscard]] Route route(const Place& from, std::span<const Place> goals,
                            const RouteOptions& options) const;

 private:
  [[nodiscard]] std::vector<Leap> current_leaps() const;

  std::shared_ptr<const ClearanceCache> clearances_;
  double radius_;
  LeapLimits leaps_;
  std::shared_ptr<const Lazy<std::vector<Leap>>> base_leaps_;
  Lazy<PathQuery> query_;
};

}  // namespace voxway
