// A world at one moment. It hands out the navigator for an agent, and the airspace.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "world/airspace_cache.hpp"
#include "world/navigator.hpp"

namespace voxway {

/// Its contents never change. What follows from them is made on first use, and a bounded number of the most
/// recently used profiles and radii are kept. Queries are in local metres, and so are their agents.
class Snapshot {
 public:
  /// `agent` is the one that the world was baked for, in the model's metres. Nothing is baked yet.
  Snapshot(Contents contents, const Agent& agent);
  /// The world after a change. What it did not touch is taken over.
  Snapshot(Contents contents, const Snapshot& before, const Touched& touched);

  [[nodiscard]] const Contents& contents() const { return *contents_; }
  [[nodiscard]] const Agent& baked_for() const { return agent_; }
  [[nodiscard]] clearance::Profile baked_profile() const {
    return clearance::Profile::of(contents_->frame().to_local(agent_), contents_->scene().gap());
  }
  /// The same world with the costs and closures of these options, which are in the model's metres.
  [[nodiscard]] std::shared_ptr<const Snapshot> with_rules(const RouteOptions& options) const;

  [[nodiscard]] std::shared_ptr<const ClearanceCache> clearances(const Agent& agent) const;
  /// For the agent and the `slope_cost` of these options.
  [[nodiscard]] std::shared_ptr<const Navigator> navigator(const RouteOptions& options) const;
  [[nodiscard]] const Airspace& airspace() const;

  /// Supplies a clearance mesh of the base scene.
  void adopt(std::shared_ptr<const clearance::ClearanceMesh> clearance);

 private:
  struct Ruled {
    std::vector<AreaCost> cost;
    std::vector<std::string> avoid;
    clearance::Profile profile;
    erosion::LeapLimits leaps;
    std::shared_ptr<const Snapshot> snapshot;
  };

  /// Throws Error if the world is compact, and so lacks the geometry for this.
  void require_geometry(const char* purpose) const;
  /// `mutex_` has to be held.
  [[nodiscard]] std::shared_ptr<const ClearanceCache> clearances_for(const clearance::Profile& profile) const;

  std::shared_ptr<const Contents> contents_;
  Agent agent_;
  mutable std::mutex mutex_;
  mutable std::vector<std::shared_ptr<const ClearanceCache>> clearances_;  // The most recently used is first.
  mutable std::vector<std::shared_ptr<const NavigatorSlot>> navigators_;
  mutable std::vector<std::shared_ptr<const Ruled>> ruled_;
  AirspaceCache airspace_;
};

/// The snapshot that new queries use.
struct World::State {
  mutable std::mutex mutex;
  std::mutex changing;  ///< Held through a change, so that queries need not wait for it.
  std::shared_ptr<const Snapshot> snapshot;
  std::atomic<std::uint64_t> version = 0;  ///< Counts the changes, so that a Query sees one without a lock.

  explicit State(std::shared_ptr<const Snapshot> first) : snapshot(std::move(first)) {}
  [[nodiscard]] std::shared_ptr<const Snapshot> now() const {
    const std::lock_guard lock(mutex);
    return snapshot;
  }
  /// The world as a query with these options finds it.
  [[nodiscard]] std::shared_ptr<const Snapshot> now(const RouteOptions& options) const {
    return options.cost.empty() && options.avoid.empty() ? now() : now()->with_rules(options);
  }

  /// `edit` changes a copy of the contents, and returns what it touched. If it throws, nothing changes.
  template <class Edit>
  void change(Edit edit) {
    const std::lock_guard one_at_a_time(changing);
    const auto before = now();
    Contents contents = before->contents();
    const Touched touched = edit(contents);
    auto after = std::make_shared<const Snapshot>(std::move(contents), *before, touched);
    const std::lock_guard lock(mutex);
    snapshot = std::move(after);
    version.fetch_add(1, std::memory_order_release);
  }
};

}  // namespace voxway
