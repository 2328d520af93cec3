// What every method of searching cells is asked, and how it answers.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <functional>
#include <vector>

#include "search/moves.hpp"

namespace voxway::search {

/// The same move, several times.
struct Leg {
  Move move;
  int count;
};

/// A search between two different free cells.
struct SearchRequest {
  Cell from;
  Cell to;
  std::vector<Leg>& legs;                 ///< Starts empty, and receives the path.
  std::vector<Cell>* explored = nullptr;  ///< Receives the cells expanded.
  /// After this many expansions, `may_succeed` is asked once whether to go on. 0 is never.
  std::size_t patience = 0;
  std::function<bool()> may_succeed = {};

  /// Notes the expansion of a cell. Returns false to give up.
  bool expand(Cell cell) {
    if (explored != nullptr) explored->push_back(cell);
    if (patience == 0) return true;
    --patience;
    return patience != 0 || may_succeed();
  }
};

inline int sign(int value) { return int{value > 0} - int{value < 0}; }

/// The shortest way along `offset` within a slice: a diagonal leg, then a straight one. Either may be empty.
inline std::array<Leg, 2> diagonal_first(Cell offset) {
  const int across = std::abs(offset.x);
  const int down = std::abs(offset.y);
  const Cell straight = across > down ? Cell{sign(offset.x), 0} : Cell{0, sign(offset.y)};
  return {Leg{move_of({sign(offset.x), sign(offset.y)}), std::min(across, down)},
          Leg{move_of(straight), std::abs(across - down)}};
}

}  // namespace voxway::search
