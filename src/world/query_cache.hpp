// The path queries that a snapshot keeps for one profile and radius.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "bake/obstacle_carving.hpp"
#include "path/query.hpp"
#include "world/navmesh_cache.hpp"

namespace voxway {

/// A world with live obstacles has two navmeshes: one with the obstacles carved out, which is quick to make
/// but does not hold everywhere, and one with their tiles baked again. Each has a query, made on first use.
class QueryCache {
 public:
  QueryCache(std::shared_ptr<const NavMeshCache> navmeshes, double radius, const LeapLimits& leaps)
      : navmeshes_(std::move(navmeshes)), radius_(radius), leaps_(leaps) {}

  [[nodiscard]] const NavMeshCache& navmeshes() const { return *navmeshes_; }
  [[nodiscard]] double radius() const { return radius_; }
  [[nodiscard]] const LeapLimits& leaps() const { return leaps_; }

  [[nodiscard]] const PathQuery& baked() const;
  /// The query on the carved navmesh, if that holds for ends that may be snapped by `reach`. Otherwise
  /// `baked`.
  [[nodiscard]] const PathQuery& cheapest(const Place& from, std::span<const Place> goals,
                                          double reach) const;
  /// A route on either of its queries, with its reason.
  [[nodiscard]] Route route(const PathQuery& query, const Place& from, std::span<const Place> goals,
                            const RouteOptions& options) const;
  void prepare(bool why) const;

 private:
  [[nodiscard]] const BarrierGraph& barrier_graph(const PathQuery& query) const;
  [[nodiscard]] PathQuery query_on(std::shared_ptr<const NavMesh> navmesh) const;
  [[nodiscard]] const CarvedNavMesh* carving() const;
  [[nodiscard]] const PathQuery& carved() const;

  std::shared_ptr<const NavMeshCache> navmeshes_;
  double radius_;
  LeapLimits leaps_;
  Lazy<PathQuery> baked_;
  Lazy<std::optional<CarvedNavMesh>> carving_;
  Lazy<PathQuery> carved_;
  Lazy<BarrierGraph> carved_barrier_graph_;
};

}  // namespace voxway
