// Dijkstra's search of a Steiner graph, or A* where there are targets to stop at.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "path/steiner_graph.hpp"
#include "search/heap.hpp"

namespace voxway {

class SteinerSearch {
 public:
  /// The cheapest journey that costs less than `limit`, in legs that meet wherever it may have to bend for an
  /// area or a hill. False if there is none.
  bool find_journey(const SteinerGraph& graph, const Location& from, std::span<const Location> goals,
                    PathQuery::Rides rides, double limit, Journey& journey);

  /// Finds the cost between every point and the nearest of `sources`. If those are goals, the rides should
  /// run backward. The graph must outlive the calls that follow.
  void flood(const SteinerGraph& graph, std::span<const Location> sources, PathQuery::Rides rides);

  /// How a location is joined to a flood.
  struct Way {
    double cost = infinity;
    Vec2 bend = {};          ///< The end of the first straight.
    std::int32_t point = 0;  ///< The Steiner point there; or, if negative, the complement of a source.
  };
  /// Unless it is `exact`, the first arc is a chord, which misses the relief inside its triangle.
  [[nodiscard]] Way way_from(const Location& location, bool exact = true) const;
  /// The stop that a flood's way rides to from a point, if it does.
  [[nodiscard]] std::optional<std::uint32_t> ride_from(std::int32_t point) const;

 private:
  /// All that can be seen from a bend through the portals since, on level floor of one weight.
  struct Beam {
    Vec2 root;
    double cost = 0;  // At the root.
    std::int32_t point = 0;
    Vec2 left = {};  // The directions that bound it. Zero before the first portal.
    Vec2 right = {};

    [[nodiscard]] bool sees(Vec2 at) const {
      return cross(at - root, left) >= 0 && cross(right, at - root) >= 0;
    }
  };
  struct Visit {
    double cost = infinity;
    std::int32_t parent = -1;   // A Steiner point; or, if negative, the complement of a source.
    std::int32_t through = -1;  // The cell crossed to get here, `by_ride` or `by_lattice`.
    Beam beam = {};             // In which it lies.
    bool is_done = false;
  };
  /// A point that arcs leave from, across one cell.
  struct Departure {
    const SteinerPoint* point;
    std::int32_t index;
    double cost;
    std::int32_t cell;
    std::optional<Beam> beam = {};
  };
  struct Open {
    double estimate;
    std::uint32_t point;
    bool operator<(const Open& other) const { return estimate < other.estimate; }
  };

  /// `free_points` are sources too. Targets need `aim` first.
  void run(const SteinerGraph& graph, std::span<const Location> sources, std::span<const Location> targets,
           PathQuery::Rides rides, double limit, std::span<const std::uint32_t> free_points = {});
  [[nodiscard]] double cost_of(std::uint32_t point) const {
    return known_.has(point) ? visits_[point].cost : infinity;
  }
  [[nodiscard]] Departure leave(std::uint32_t point, std::int32_t cell) const;
  /// Lowers `best` if the arc to a point is cheaper.
  bool try_arc(const Departure& from, const SteinerPoint& to, bool exact, Visit& best) const;
  bool try_lattice_arc(const Departure& from, const SteinerPoint& to, Visit& best) const;
  [[nodiscard]] bool leads_to(std::uint32_t ancestor, std::int32_t point) const;
  void relax(const Departure& from);
  void aim(const SteinerGraph& graph, const Location& from, std::span<const Location> goals);
  [[nodiscard]] double estimate_of(std::uint32_t point) const;
  void open(std::uint32_t point);
  void add_arc(const Visit& visit, const SteinerPoint& from, const SteinerPoint& to, Corridor& leg) const;

  const SteinerGraph* graph_ = nullptr;
  std::vector<SteinerPoint> sources_;
  std::vector<std::pair<SteinerPoint, std::int32_t>> targets_;  // Each with its cell.
  const Landmarks* landmarks_ = nullptr;
  Landmarks::Aim aim_;
  bool may_reopen_ = false;
  std::span<const float> from_bargains_;
  double bargain_to_target_ = 0;
  VisitedSet known_;
  std::vector<Visit> visits_;
  Heap<Open> open_;
  Visit best_;  // To a target.
  std::size_t target_ = 0;
};

}  // namespace voxway
