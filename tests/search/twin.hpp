// The rules of a grid search, written as plainly as they are stated, and random grids to try them on.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <queue>
#include <random>

#include "support/frameworks.hpp"
#include "voxway/search.hpp"

namespace voxway::test {

struct Maze {
  Grid3D<double> weights;
  GridRules rules;

  [[nodiscard]] std::optional<Cell> free_cell(Cell cell) const {
    if (rules.border == Border::wrap) cell = weights.size().wrap(cell);
    if (!weights.size().contains(cell) || weights[cell] == 0) return {};
    return cell;
  }

  [[nodiscard]] double length(Cell d) const {
    return std::hypot(d.x * rules.spacing.x, d.y * rules.spacing.y, d.z * rules.spacing.z);
  }

  [[nodiscard]] bool allows(Cell from, Cell step) const {
    if (!free_cell(from + step)) return false;
    if (rules.corners == Corners::any) return true;
    const std::array parts = {Cell{step.x, 0, 0}, Cell{0, step.y, 0}, Cell{0, 0, step.z}};
    std::array order = {0, 1, 2};
    int free_chains = 0;
    do {
      const Cell first = from + parts[order[0]];
      free_chains += free_cell(first) && free_cell(first + parts[order[1]]) ? 1 : 0;
    } while (std::next_permutation(order.begin(), order.end()));
    return rules.corners == Corners::strict ? free_chains == 6 : free_chains > 0;
  }

  /// Calls `visit(next cell, cost)` for each move.
  void for_each_move(Cell from, const std::function<void(Cell, double)>& visit) const {
    const Neighbourhood around(weights.size(), rules.neighbours);
    for (const Cell step : around.offsets()) {
      if (allows(from, step)) visit(*free_cell(from + step), length(step) * weights[*free_cell(from + step)]);
    }
  }

  /// Dijkstra's algorithm.
  [[nodiscard]] Grid3D<double> costs_from(Cell start) const {
    const Size size = weights.size();
    Grid3D<double> costs(size, INFINITY);
    std::priority_queue<std::pair<double, Index>> queue;
    queue.emplace(costs[start] = 0, size.index(start));
    for (; !queue.empty();) {
      const double cost = -queue.top().first;
      const Cell cell = size.cell(queue.top().second);
      queue.pop();
      if (cost > costs[cell]) continue;
      for_each_move(cell, [&](Cell next, double step) {
        if (cost + step < costs[next]) queue.emplace(-(costs[next] = cost + step), size.index(next));
      });
    }
    return costs;
  }

  /// Infinite if any move is not allowed.
  [[nodiscard]] double cost_of(const std::vector<Cell>& cells) const {
    double total = 0;
    for (std::size_t i = 1; i < cells.size(); ++i) {
      double least = INFINITY;
      for_each_move(cells[i - 1], [&](Cell next, double step) {
        if (next == cells[i]) least = std::min(least, step);
      });
      total += least;
    }
    return total;
  }

  [[nodiscard]] double distance(Cell a, Cell b) const {
    const auto gap = [&](int d, int side) {
      return rules.border == Border::wrap ? std::min(std::abs(d), side - std::abs(d)) : d;
    };
    const Size size = weights.size();
    return length({gap(a.x - b.x, size.x), gap(a.y - b.y, size.y), gap(a.z - b.z, size.z)});
  }
};

class Dice {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}

  int below(int count) { return int(random_() % count); }
  template <class T>
  T one_of(std::initializer_list<T> values) {
    return values.begin()[below(int(values.size()))];
  }
  Cell cell(Size size) { return {below(size.x), below(size.y), below(size.z)}; }

  /// Specks, blocks and slanting walls, so that there are both long scans and many corners.
  Grid3D<double> walls(Size size) {
    Grid3D<double> weights(size, 1);
    const int percent = one_of({0, 1, 5, 15, 30, 50});
    for (double& weight : weights.values()) weight = below(100) < percent ? 0 : 1;
    for (int left = below(12); left > 0; --left) {
      const Cell way = cell({3, 3, 3}) - Cell{1, 1, size.z == 1 ? 0 : 1};
      const Size block{1 + below(4), 1 + below(4), 1 + below(3)};
      Cell at = cell(size);
      for (int steps = below(20); steps > 0; --steps, at = at + Cell{way.x, way.y, size.z == 1 ? 0 : way.z}) {
        for (Index i = 0; i < block.count(); ++i) {
          if (size.contains(at + block.cell(i))) weights[at + block.cell(i)] = 0;
        }
      }
    }
    return weights;
  }

  /// Rows shorter and longer than a word, and sides of 1 and 2.
  Size slice() {
    return one_of({Size{1 + below(140), 1 + below(12)}, Size{1 + below(12), 1 + below(140)},
                   Size{1 + below(40), 1 + below(40)}, Size{1 + below(3), 1 + below(3)}});
  }

  Maze maze() {
    const int neighbours = one_of({4, 8, 8, 6, 18, 26});
    const Size space =
        one_of({Size{1 + below(9), 1 + below(9), 1 + below(9)}, Size{60 + below(9), 1 + below(3), 2}});
    Maze maze{walls(neighbours == 4 || neighbours == 8 ? slice() : space),
              {neighbours, one_of({Corners::strict, Corners::loose, Corners::any}),
               one_of({Border::ignore, Border::ignore, Border::wrap}),
               one_of({Point{1, 1, 1}, Point{1, 1, 1}, Point{0.3, 0.3, 0.3}, Point{1, 2.5, 0.7},
                       Point{1e-3, 40, 1}})}};
    const int weighting = below(4);
    for (double& weight : maze.weights.values()) {
      weight *= weighting == 0 ? one_of({0.1, 1.0, 3.0}) : weighting == 1 ? 0.25 : 1;
    }
    return maze;
  }

 private:
  std::mt19937 random_;
};

}  // namespace voxway::test
