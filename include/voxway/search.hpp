// Exact shortest paths over cells, and over waypoint graphs.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "voxway/base.hpp"
#include "voxway/grid.hpp"

namespace voxway {

/// When a diagonal move is allowed.
enum class Corners {
  strict,  ///< Every cell of the move's bounding box is free.
  loose,   ///< Some chain of straight steps inside that box is free.
  any,     ///< Its end is free.
};

/// Which moves there are. A move costs its length times the weight of the cell that it enters.
struct GridRules {
  int neighbours = 0;  ///< 4 or 8 on one slice; 6, 18 or 26. Default: all, which is 8 or 26.
  Corners corners = Corners::strict;
  Border border = Border::ignore;  ///< `wrap` joins opposite edges. The others are walls all round.
  Point spacing = {1, 1, 1};       ///< The length of a step along each axis, from 1e-9 to 1e9.
};

/// The estimate of the cost that remains. The named ones allow for spacing, wrapping and the least weight.
enum class Heuristic {
  automatic,  ///< Never overestimates, and lets the search choose its fastest method.
  manhattan,  ///< Overestimates diagonal moves, so with those the path may not be the shortest.
  octile,     ///< The cost without walls, with 8 or 26 neighbours.
  euclidean,
  none,  ///< Dijkstra's algorithm.
};

struct SearchOptions {
  bool closest = false;   ///< If the goal is out of reach, go to the reachable cell that is nearest to it.
  bool explored = false;  ///< Fill GridPath::explored.
  Heuristic heuristic = Heuristic::automatic;
  /// Replaces `heuristic`. The path is the shortest if this never overestimates.
  std::function<double(Cell cell, Cell goal)> estimate = {};
};

struct GridPath {
  Status status = Status::unreachable;
  double cost = 0;                  ///< 0 without a path.
  std::vector<Cell> cells = {};     ///< Every cell, with both ends.
  std::vector<Cell> explored = {};  ///< The cells expanded, in order. Jump point search skips most.
};

struct GridQuery {
  Cell from;
  Cell to;
};

/// A grid to search. Any number of threads may search it at once, while none changes it.
class GridSearch {
 public:
  explicit GridSearch(BitGrid solid, const GridRules& rules = {});
  /// A weight of 0 is a wall. Others are above 0, and at most 1e100.
  explicit GridSearch(Grid3D<double> weights, const GridRules& rules = {});

  GridSearch(GridSearch&& other) noexcept;
  GridSearch& operator=(GridSearch&& other) noexcept;
  ~GridSearch();

  /// Throws Error for an end outside the grid.
  [[nodiscard]] GridPath find(Cell from, Cell to, const SearchOptions& options = {}) const;

  /// Spends time and memory now to make later searches faster, until the next change. Costs stay the same.
  void prepare();
  /// Calls prepare() only if these queries would repay it, judged by the work that a few of them take.
  void prepare_for(std::span<const GridQuery> queries);

  [[nodiscard]] const BitGrid& solid() const;
  /// Makes a cell a wall, or frees it with a weight of 1.
  void set_cell(Cell cell, bool solid);
  /// A weight of 0 makes the cell a wall.
  void set_weight(Cell cell, double weight);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Waypoints, and the edges between them.
struct Graph {
  struct Edge {
    std::size_t from = 0;  ///< An index into `nodes`, like `to`.
    std::size_t to = 0;
    std::optional<double> cost = {};  ///< From 0 to 1e100. Default: its length.
    bool one_way = false;
  };

  std::vector<Point> nodes = {};
  std::vector<Edge> edges = {};
};

struct GraphOptions {
  bool closest = false;   ///< If the goal is out of reach, go to the reachable node that is nearest to it.
  bool explored = false;  ///< Fill GraphPath::explored.
  /// Default: the distance times the least cost per length of any edge, which never overestimates.
  std::function<double(std::size_t node, std::size_t goal)> estimate = {};
};

struct GraphPath {
  Status status = Status::unreachable;
  double cost = 0;                         ///< 0 without a path.
  std::vector<std::size_t> nodes = {};     ///< With both ends.
  std::vector<std::size_t> explored = {};  ///< The nodes expanded, in order.
};

/// A graph to search, from any number of threads at once. A copy is cheap.
class GraphSearch {
 public:
  explicit GraphSearch(const Graph& graph);

  /// Throws Error for an end that is no node.
  [[nodiscard]] GraphPath find(std::size_t from, std::size_t to, const GraphOptions& options = {}) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace voxway
