// All that one agent needs to walk in a world: its navmesh, its links, and the bounds that speed a search.
#pragma once

#include <atomic>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "erode/leaps.hpp"
#include "erode/snap.hpp"
#include "route/search.hpp"
#include "world/clearance_cache.hpp"

namespace voxway {

/// The options that a navmesh is made for, in local metres.
struct NavigatorKey {
  clearance::Profile profile;
  double radius = 0;
  erosion::LeapLimits leaps;
  double slope_cost = 0;

  friend bool operator==(const NavigatorKey&, const NavigatorKey&) = default;
};

/// Immutable but for what it remembers of its own answers, so any number of threads may use it.
class Navigator {
 public:
  /// How far a stop may be from where the agent stands to board.
  static constexpr double stop_reach = 1;

  /// `known` regions are taken over. `base_leaps` are those of the base scene, and are found on first use.
  Navigator(std::shared_ptr<const ClearanceCache> clearances, const NavigatorKey& key,
            const erosion::Regions& known, const Lazy<std::vector<erosion::Leap>>& base_leaps);

  [[nodiscard]] const ClearanceCache& clearances() const { return *clearances_; }
  [[nodiscard]] const Contents& contents() const { return clearances_->contents(); }
  [[nodiscard]] const erosion::Erosion& erosion() const { return erosion_; }
  [[nodiscard]] const navmesh::NavMesh& navmesh() const { return erosion_.navmesh(); }
  [[nodiscard]] const route::Graph& graph() const { return graph_; }
  /// Null in a world that has been changed, as it may be again at any time.
  [[nodiscard]] const route::Landmarks* landmarks() const { return landmarks_ ? &*landmarks_ : nullptr; }

  /// As erosion::snap. An end stays in a pocket that it cannot leave, but not in an obstacle.
  [[nodiscard]] std::optional<navmesh::Position> snap(Point point, double reach) const {
    const auto position = erosion::standing_at(navmesh(), point, reach);
    return position && !is_solid(*position) ? position : snap_out(point, reach);
  }
  /// The same however far that is, and as a last resort through walls.
  [[nodiscard]] std::optional<navmesh::Position> snap_anywhere(Point point) const;

  /// The least width from wall to wall through a position, or `least` if that is less.
  [[nodiscard]] double width_at(const navmesh::Position& position, double least) const;
  /// Of what stands beyond a point of a wall.
  [[nodiscard]] const std::string& name_of_wall(const navmesh::Position& position, std::int32_t side) const;

 private:
  enum class Inside : std::uint8_t { unknown, open, solid };
  /// The name of each stretch of a panel, after the share of it at which that stretch ends.
  using WallNames = std::vector<std::pair<double, std::string>>;

  [[nodiscard]] bool is_solid(const navmesh::Position& position) const {
    const Inside known =
        insides_[navmesh().polygons()[position.polygon].island].load(std::memory_order_relaxed);
    return (known == Inside::unknown ? find_inside(position) : known) == Inside::solid;
  }
  Inside find_inside(const navmesh::Position& position) const;
  [[nodiscard]] std::optional<navmesh::Position> snap_out(Point point, double reach) const;
  [[nodiscard]] std::string look_up_wall(const navmesh::Position& position) const;
  const WallNames* find_wall_names(std::int32_t polygon, std::array<Vec2, 2> ends) const;

  std::shared_ptr<const ClearanceCache> clearances_;
  erosion::Prices prices_;
  erosion::Erosion erosion_;
  route::Graph graph_;
  std::optional<route::Landmarks> landmarks_;
  const clearance::Beams* beams_ = nullptr;           // Null where the floor is not that of the base scene.
  mutable std::vector<std::atomic<Inside>> insides_;  // Of each island.
  mutable std::vector<std::atomic<float>> least_widths_;           // In each polygon, or 0.
  std::vector<std::uint32_t> first_panel_;                         // Of each side.
  mutable std::vector<std::atomic<const WallNames*>> wall_names_;  // Of each panel, or null.
  mutable std::mutex mutex_;
  mutable std::list<WallNames> kept_names_;
};

/// The navigator that a snapshot keeps for one key. It is made on first use.
class NavigatorSlot {
 public:
  NavigatorSlot(std::shared_ptr<const ClearanceCache> clearances, const NavigatorKey& key);
  /// After a change. The regions that it did not touch are taken over, and the leaps of the base scene.
  NavigatorSlot(std::shared_ptr<const ClearanceCache> clearances, const NavigatorSlot& before,
                const Touched& touched);

  [[nodiscard]] const NavigatorKey& key() const { return key_; }
  [[nodiscard]] const Navigator& get() const;

 private:
  std::shared_ptr<const ClearanceCache> clearances_;
  NavigatorKey key_;
  std::shared_ptr<const erosion::Regions> spare_;  // May be null.
  std::vector<Box> changes_;                       // Since those were eroded.
  std::shared_ptr<const Lazy<std::vector<erosion::Leap>>> base_leaps_;
  Lazy<Navigator> navigator_;
};

}  // namespace voxway
