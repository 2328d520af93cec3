// The ways between points of a navmesh that its polygons do not show. Detour calls them off-mesh connections.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "navmesh/navmesh.hpp"
#include "site/rides.hpp"

namespace voxway::navmesh {

/// Where the agent stands to board a link.
struct Stop {
  Position position;
  std::uint32_t link = 0;
  std::uint32_t order = 0;  ///< Its place among the link's stops.
};

/// Which rides may be taken.
struct Rides {
  bool stairs = true;
  bool closed = false;  ///< Closed links too.
  enum class Way : std::uint8_t { forward, backward, both } way = Way::forward;
};
inline constexpr Rides all_rides = {true, true, Rides::Way::both};

class Links {
 public:
  /// `factor` is on the cost of each ride. `positions` has an entry for each stop, empty where the agent
  /// cannot board. A leap that vaults a wall goes `over` a point on top of it.
  void add(Link link, double factor, std::span<const std::optional<Position>> positions,
           std::optional<Point> over = {}) {
    const auto first = std::uint32_t(stops_.size());
    for (std::uint32_t order = 0; order < positions.size(); ++order) {
      if (positions[order]) stops_.push_back({*positions[order], std::uint32_t(entries_.size()), order});
    }
    entries_.push_back({std::move(link), factor, over, first, std::uint32_t(stops_.size())});
  }

  [[nodiscard]] std::span<const Stop> stops() const { return stops_; }
  [[nodiscard]] const Link& link_of(std::uint32_t stop) const { return entries_[stops_[stop].link].link; }
  [[nodiscard]] std::optional<Point> over(std::uint32_t stop) const {
    return entries_[stops_[stop].link].over;
  }

  [[nodiscard]] double ride_cost(std::uint32_t from, std::uint32_t to) const {
    const Link& link = link_of(from);
    return entries_[stops_[from].link].factor *
           (link.cost ? *link.cost : distance(link.stops[stops_[from].order], link.stops[stops_[to].order]));
  }

  /// Calls `visit(stop)` for each stop that is one ride from `from`.
  template <class Visit>
  void for_each_ride(std::uint32_t from, Rides rides, Visit visit) const {
    const Entry& entry = entries_[stops_[from].link];
    if ((entry.link.closed && !rides.closed) || (!rides.stairs && site::has_steps(entry.link.kind))) return;
    for (std::uint32_t to = entry.first_stop; to < entry.end_stop; ++to) {
      const bool wrong_way = entry.link.one_way && rides.way != Rides::Way::both &&
                             (to < from) == (rides.way == Rides::Way::forward);
      if (to != from && !wrong_way) visit(to);
    }
  }

 private:
  struct Entry {
    Link link;
    double factor;
    std::optional<Point> over;
    std::uint32_t first_stop;
    std::uint32_t end_stop;
  };

  std::vector<Entry> entries_;
  std::vector<Stop> stops_;
};

}  // namespace voxway::navmesh
