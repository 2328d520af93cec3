// Detour's tile cache, the peer for live changes.
#pragma once

#include <memory>

#include "peers/navmesh.hpp"

namespace voxway::bench {

/// Tiles of 48 cells, as in Recast's demo. Its layers are not compressed, which only makes it quicker.
class TileCache {
 public:
  TileCache(const Navmesh::Input& input, double cell, const Agent& agent);
  ~TileCache();

  /// Puts box number `box`, which is added if it is new, with the middle of its underside at `at`. Then
  /// builds the tiles that changed.
  void place(std::size_t box, Point at, Point size);
  /// As Navmesh::query.
  bool query(Point from, Point to);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace voxway::bench
