// The ways between points of a navmesh that its polygons do not show. Detour calls them off-mesh connections.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/range_pool.hpp"
#include "navmesh/navmesh.hpp"
#include "site/rides.hpp"

namespace voxway::navmesh {

/// A drop, a climb or a jump.
struct Leap {
  LinkKind kind = LinkKind::jump;
  Point from;
  Point to;
  Point brink;                     ///< On the edge of the floor that it was found from.
  std::optional<Point> over = {};  ///< The top of a wall that it vaults: it climbs there, and jumps on.
};

/// Where the agent stands to board a link.
struct Stop {
  Position position;  ///< Has no polygon if the agent cannot board.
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
  struct Entry {
    Link link;
    double factor = 1;              ///< On the cost of each ride.
    std::optional<Leap> leap = {};  ///< That it stands for.
    std::uint32_t first_stop = 0;
    std::uint32_t end_stop = 0;
  };

  /// Returns its number. None of its stops has a position yet.
  std::uint32_t add(Entry entry) {
    const auto number = std::uint32_t(entry_pool_.take());
    entry.first_stop = stop_pool_.take(std::int32_t(entry.link.stops.size()));
    entry.end_stop = entry.first_stop + std::uint32_t(entry.link.stops.size());
    entries_.resize(entry_pool_.end());
    stops_.resize(stop_pool_.end());
    for (std::uint32_t i = entry.first_stop; i < entry.end_stop; ++i)
      stops_[i] = {{}, number, i - entry.first_stop};
    entries_[number] = std::move(entry);
    return number;
  }

  /// None of its stops may have a position.
  void remove(std::uint32_t link) {
    stop_pool_.give_back(std::int32_t(entries_[link].first_stop),
                         std::int32_t(entries_[link].link.stops.size()));
    entry_pool_.give_back(std::int32_t(link));
    entries_[link] = {};
  }

  void place(std::uint32_t stop, const Position& position) { stops_[stop].position = position; }
  void set_closed(std::uint32_t link, bool closed) { entries_[link].link.closed = closed; }

  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
  [[nodiscard]] std::span<const Stop> stops() const { return stops_; }
  [[nodiscard]] bool is_placed(std::uint32_t stop) const { return stops_[stop].position.polygon >= 0; }
  [[nodiscard]] const Link& link_of(std::uint32_t stop) const { return entries_[stops_[stop].link].link; }
  [[nodiscard]] std::optional<Point> over(std::uint32_t stop) const {
    const std::optional<Leap>& leap = entries_[stops_[stop].link].leap;
    return leap ? leap->over : std::nullopt;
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
    if (!is_placed(from) || (entry.link.closed && !rides.closed) ||
        (!rides.stairs && site::has_steps(entry.link.kind)))
      return;
    for (std::uint32_t to = entry.first_stop; to < entry.end_stop; ++to) {
      const bool wrong_way = entry.link.one_way && rides.way != Rides::Way::both &&
                             (to < from) == (rides.way == Rides::Way::forward);
      if (to != from && !wrong_way && is_placed(to)) visit(to);
    }
  }

 private:
  std::vector<Entry> entries_;
  std::vector<Stop> stops_;
  RangePool entry_pool_;
  RangePool stop_pool_;
};

}  // namespace voxway::navmesh
