// A world at one moment, with all that has been worked out from it.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "base/lazy.hpp"
#include "flight/airspace.hpp"
#include "route/barriers.hpp"
#include "route/walker.hpp"
#include "route/world/contents.hpp"

namespace voxway {

/// Its contents never change. What follows from them is made on first use, and a bounded number of the most
/// recently used profiles and radii are kept.
class Snapshot {
 public:
  /// All that depends on one profile.
  struct Baked {
    Profile profile;
    std::shared_ptr<const Ground> earlier;  ///< Before the last changes, which were within these boxes.
    std::vector<Box> touched;
    Barriers::Tiles earlier_hurdles;
    Lazy<std::shared_ptr<const Ground>> ground;
    Lazy<Barriers> barriers;
    Lazy<std::vector<Floor>> storeys;
  };

  /// All that depends on one profile and radius. It must not outlive its snapshot.
  class Walking final : public WalkingWorld {
   public:
    Walking(const Snapshot& snapshot, std::shared_ptr<Baked> baked, double radius)
        : snapshot_(snapshot), baked_(std::move(baked)), radius_(radius) {}

    [[nodiscard]] bool serves(const Profile& profile, double radius) const {
      return radius == radius_ && profile == baked_->profile;
    }
    [[nodiscard]] const Network& network() const override;
    [[nodiscard]] const Source& source() const override { return snapshot_.contents().source(); }
    [[nodiscard]] std::span<const CostZone> zones() const override {
      return snapshot_.contents().cost_zones();
    }
    [[nodiscard]] const Stations& stations() const override;
    [[nodiscard]] Why explain(const Spot& from, std::span<const Spot> goals,
                              const Agent& agent) const override;
    /// The site's floors, or else those found from the geometry, in the model's coordinates.
    [[nodiscard]] const std::vector<Floor>& storeys() const;

   private:
    friend class Snapshot;
    const Snapshot& snapshot_;
    std::shared_ptr<Baked> baked_;
    double radius_;
    Lazy<Network> network_;
    Lazy<Stations> stations_;
  };

  /// `agent` is the one that the world was baked for. Nothing is baked yet.
  Snapshot(Contents contents, const Agent& agent) : contents_(std::move(contents)), agent_(agent) {}
  /// The world after a change. The tiles that it did not touch are taken over.
  Snapshot(Contents contents, const Snapshot& before, const Contents::Touched& touched);

  [[nodiscard]] const Contents& contents() const { return contents_; }
  [[nodiscard]] const Agent& baked_for() const { return agent_; }
  [[nodiscard]] std::shared_ptr<const Walking> walking(const Agent& agent) const;
  [[nodiscard]] const Airspace& airspace() const;
  [[nodiscard]] std::string name_in_airspace(std::uint32_t id) const;

  /// Supplies the ground of the profile that the world was baked for.
  void adopt(std::shared_ptr<const Ground> ground);

 private:
  Contents contents_;
  Agent agent_;
  mutable std::mutex mutex_;
  mutable std::vector<std::shared_ptr<Baked>> baked_;  // The most recently used is first.
  mutable std::vector<std::shared_ptr<const Walking>> walking_;
  Lazy<Airspace> airspace_;
};

/// The snapshot that new queries use.
struct World::State {
  mutable std::mutex mutex;
  std::mutex changing;  ///< Held through a change, so that queries need not wait for it.
  std::shared_ptr<const Snapshot> snapshot;

  explicit State(std::shared_ptr<const Snapshot> first) : snapshot(std::move(first)) {}
  [[nodiscard]] std::shared_ptr<const Snapshot> now() const {
    const std::lock_guard lock(mutex);
    return snapshot;
  }

  /// `edit` changes a copy of the contents, and returns what it touched. If it throws, nothing
  /// changes.
  template <class Edit>
  void change(Edit edit) {
    const std::lock_guard one_at_a_time(changing);
    const auto before = now();
    Contents contents = before->contents();
    const Contents::Touched touched = edit(contents);
    auto after = std::make_shared<const Snapshot>(std::move(contents), *before, touched);
    const std::lock_guard lock(mutex);
    snapshot = std::move(after);
  }
};

}  // namespace voxway
