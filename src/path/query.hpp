// The path query, as in Detour's dtClearanceMeshQuery: a clearance mesh as a body of one radius finds it. It
// knows which edges the body fits through, where it boards each link, and what each zone costs.
// find_route.hpp asks it for routes.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/lazy.hpp"
#include "clearance/floor_point.hpp"
#include "path/landmarks.hpp"
#include "path/leaps.hpp"
#include "site/rides.hpp"
#include "voxway/model.hpp"

namespace voxway {

struct Stop {
  clearance::FloorPoint location;
  std::uint32_t link = 0;
  std::uint32_t order = 0;  ///< Its place among the link's stops.
};

/// All that does not cost its length.
struct Prices {
  std::vector<scene::Area> areas = {};
  std::vector<double> objects = {};  ///< A factor for each of the model's objects, or none.
  std::vector<double> links = {};    ///< The same for each link.
  /// For a drop, a climb and a jump. Infinite where that kind is closed.
  std::array<double, 3> leaps = {1, 1, 1};
};

class AreaMesh;

/// Immutable but for its caches, so any number of threads may use it.
class PathQuery {
 public:
  /// `links` are in local coordinates. A stop where the body cannot stand is left out.
  PathQuery(std::shared_ptr<const clearance::ClearanceMesh> clearance,
            std::shared_ptr<const scene::Scene> scene, std::vector<Link> links, Prices prices, double radius,
            std::span<const Leap> leaps = {});
  ~PathQuery();

  /// How far a stop may be from where the body stands to board.
  static constexpr double stop_reach = 1;

  [[nodiscard]] const clearance::ClearanceMesh& clearance() const { return *clearance_; }
  [[nodiscard]] const scene::Scene& scene() const { return *scene_; }
  [[nodiscard]] const scene::Areas& areas() const { return areas_; }
  [[nodiscard]] double radius() const { return radius_; }
  [[nodiscard]] bool fits(const clearance::HalfEdge& portal) const {
    return portal.twin >= 0 && portal.width >= least_width_;
  }

  /// The heights of the floor where the body can cross a portal. Measured on first use.
  [[nodiscard]] HeightRange heights_along(std::int32_t edge) const {
    const HeightRange all = clearance_->heights_of(edge / 3);
    return all.high - all.low < surface_tolerance ? all : measured_heights(edge);
  }

  [[nodiscard]] const Link& link_of(std::uint32_t stop) const { return links_[stops_[stop].link]; }
  [[nodiscard]] std::span<const Stop> stops() const { return stops_; }
  /// The stops from this one on are of leaps: each take-off, and then its landing.
  [[nodiscard]] std::uint32_t first_leap() const { return first_leap_; }
  [[nodiscard]] bool has_stop(std::int32_t triangle) const { return !stops_.empty() && has_stop_[triangle]; }
  /// The numbers of the stops in a triangle.
  [[nodiscard]] std::span<const std::uint32_t> stops_in(std::int32_t triangle) const;
  [[nodiscard]] double ride_cost(std::uint32_t from, std::uint32_t to) const;
  /// No ride costs less than this for each metre that it covers in plan, so A* scales its estimate by it. At
  /// most 1.
  [[nodiscard]] double pace() const { return pace_; }

  /// Which rides a search may take.
  struct Rides {
    bool stairs = true;
    bool closed = false;  ///< Closed links too.
    enum class Way : std::uint8_t { forward, backward, both } way = Way::forward;
  };
  static constexpr Rides all_rides = {true, true, Rides::Way::both};

  /// Calls `visit(stop)` for each stop that is one ride from `from`.
  template <class Visit>
  void for_each_ride(std::uint32_t from, Rides rides, Visit visit) const {
    const Link& link = link_of(from);
    if (link.closed && !rides.closed) return;
    if (!rides.stairs && site::has_steps(link.kind)) return;
    for (std::uint32_t to = first_stop_[stops_[from].link]; to < first_stop_[stops_[from].link + 1]; ++to) {
      const bool wrong_way =
          link.one_way && rides.way != Rides::Way::both && (to < from) == (rides.way == Rides::Way::forward);
      if (to != from && !wrong_way) visit(to);
    }
  }

  /// Null until searches have done about as much work without them as it takes to build them. They change no
  /// result.
  [[nodiscard]] const Landmarks* landmarks() const { return landmarks_.peek(); }
  void build_landmarks() const;
  void count_work(std::size_t portals_passed) const;
  /// Those that count the areas' prices. They may sway a close choice on uneven floor, so whether they are
  /// there depends on nothing that was asked before: they are null if the scene has obstacles, which may move
  /// at any time.
  [[nodiscard]] const Landmarks* priced_landmarks() const;
  /// Made on first use.
  [[nodiscard]] const AreaMesh& area_mesh() const;
  /// Builds now what a later route would.
  void prepare() const;

 private:
  void add_leaps(std::span<const Leap> leaps, const Prices& prices);
  [[nodiscard]] HeightRange measured_heights(std::int32_t edge) const;

  std::shared_ptr<const clearance::ClearanceMesh> clearance_;
  std::shared_ptr<const scene::Scene> scene_;
  std::vector<Link> links_;
  std::vector<double> link_factors_;
  scene::Areas areas_;
  std::uint32_t first_leap_ = 0;
  double radius_;
  float least_width_;
  double pace_ = 1;
  std::vector<Stop> stops_;
  std::vector<std::uint32_t> first_stop_;
  std::vector<std::uint32_t> stops_by_triangle_;
  std::vector<bool> has_stop_;
  using PortalHeights = std::vector<std::atomic<std::uint64_t>>;  // The bits of each range, inverted; or 0.
  Lazy<std::unique_ptr<PortalHeights>> portal_heights_;
  Lazy<AreaMesh> area_mesh_;
  Lazy<Landmarks> landmarks_;
  Lazy<Landmarks> priced_landmarks_;
  mutable std::atomic<std::size_t> work_ = 0;
};

/// The least radius that a route is found for: a wall may be this far from where the outline has it.
inline double working_radius(double radius, double cell) {
  return std::max(radius, outline_tolerance(cell) + 0.001);
}

}  // namespace voxway
