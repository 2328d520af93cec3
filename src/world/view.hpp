// A world as one call finds it, or as a Query does until it changes: in local coordinates, for one set of
// options.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "world/snapshot.hpp"

namespace voxway {

/// One thread at a time may use it. The state must outlive it.
class View {
 public:
  /// It checks the options, and that each of their patterns matches something.
  View(WorldState& world, const RouteOptions& options);

  /// Moves on to the world as it is now, if that has changed.
  void catch_up() {
    if (world_->version.load(std::memory_order_relaxed) != version_) renew();
  }

  [[nodiscard]] const Snapshot& snapshot() const { return *snapshot_; }
  [[nodiscard]] const Contents& contents() const { return snapshot_->contents(); }
  [[nodiscard]] const scene::LocalFrame& frame() const { return contents().frame(); }
  [[nodiscard]] const Baker& baker() const { return *snapshot_->shared()->baker; }
  /// In local metres. Those that decide the navigator may be changed only before it is used.
  [[nodiscard]] RouteOptions& options() { return options_; }
  [[nodiscard]] const RouteOptions& options() const { return options_; }

  /// It lasts until the view moves on, which taking in a point or an end may make it do.
  const Navigator& navigator() { return navigator_ != nullptr ? *navigator_ : find_navigator(); }

  /// The top of an obstacle that the point is on becomes floor. `what` names it in an error.
  Point take_in(Point point, const char* what);
  /// The same for ends. Appends what each stands for, which for a name may be several.
  void take_in(std::span<const End> ends, const char* what, std::vector<LocalEnd>& local);
  std::vector<LocalEnd> ends(std::span<const End> ends, const char* what);
  /// For an end that has to be one place.
  LocalEnd end(const End& end, const char* what);
  /// The same in a list that the caller keeps.
  LocalEnd& end(const End& end, const char* what, std::vector<LocalEnd>& local);

  /// A walk, a flight or a long body's way from the best of the starts.
  Route route(std::span<const LocalEnd> starts, std::span<const LocalEnd> goals);
  /// Puts a route into the model's coordinates, and words its reason and its directions.
  void finish(Route& route, const End& goal);

 private:
  void renew();
  const Navigator& find_navigator();

  WorldState* world_;
  std::uint64_t version_;
  std::shared_ptr<const Snapshot> snapshot_;
  RouteOptions options_;
  const Navigator* navigator_ = nullptr;
  std::shared_ptr<const Navigator> borrowed_;  // Unless the snapshot holds it for good.
};

}  // namespace voxway
