// A search through an octree that is split only where the search is stopped, so open air stays in a few large
// cubes. It is Lazy Theta* (Nash, Koenig and Tovey 2010) over one free point in each cube.
//
// When it runs out, every cube beside one that it reached is either too near a face all through, or so small
// that a way with `spare` to spare through both would have joined their points. So no such way is missed.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "flight/sphere.hpp"
#include "search/heap.hpp"

namespace voxway::flight {

class AirSearch {
 public:
  enum class State { running, found, exhausted };

  /// The sphere has to fit at the sources. It never reaches a target where it does not.
  AirSearch(const Sphere& sphere, std::span<const Point> sources, std::span<const Point> targets);

  /// It counts as exhausted once all that is left would cost more than `limit`.
  State run(int steps, double limit = infinity);
  /// Goes on for as long as a point nearer to a target is likely.
  void approach_targets();
  /// From a source to the point reached that is nearest to a target: once found, to the target itself.
  [[nodiscard]] Path path() const;
  [[nodiscard]] std::size_t cube_count() const { return cubes_.size(); }

 private:
  using Index = std::uint32_t;
  static constexpr Index none = ~Index{0};

  struct Cube {
    std::array<std::int32_t, 3> corner;  ///< In the smallest cubes, like `side`.
    std::int32_t side = 0;
    Point point = {};  ///< Where the sphere fits, if the air is free.
    Index children = none;
    Index stop = none;  ///< Set once the point is reached.
    Air air = Air::unknown;
  };
  struct Stop {
    Point at;
    double cost = 0;
    Index before = none;
  };
  /// To try the way from one cube to the next or, if that has failed, to split them.
  struct Task {
    double priority = 0;
    Index from = 0;
    Index to = 0;
    bool failed = false;

    bool operator<(const Task& other) const { return priority < other.priority; }
  };

  [[nodiscard]] Point place(const Cube& cube, double share) const;
  [[nodiscard]] Index child_at(Index parent, Point at) const;
  Index settle(Point end);
  void divide(Index cube);
  void collect_neighbours(Cube of, Index under, std::vector<Index>& found);
  void offer(Index from, Index to);
  void expand(Index cube);
  Index add_stop(Point at, Index before);
  void cross_over(Task task);
  void split(Index cube);

  Sphere sphere_;
  std::span<const Point> sources_;
  std::span<const Point> targets_;
  Point origin_;
  double unit_ = 0;              ///< Metres to the side of the smallest cube.
  std::int32_t usual_side_ = 1;  ///< Splitting cubes of this side or less is put off.
  std::vector<Cube> cubes_;
  std::vector<Stop> stops_;
  Heap<Task> tasks_;
  std::vector<Index> neighbours_;
  Path bends_;
  Index nearest_ = none;
  double gap_ = 0;  ///< From that stop to a target.
};

}  // namespace voxway::flight
