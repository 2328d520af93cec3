// A* from the nearest of some starts to the nearest of some goals.
#pragma once

#include <span>
#include <vector>

#include "route/landmarks.hpp"
#include "route/wavefront.hpp"

namespace voxway::route {

/// The ends of a search, and what it may use.
struct Trip {
  const Graph& graph;
  const Landmarks* landmarks;  ///< May be null.
  const AddedVertices* added;  ///< The same, if the graph has not changed.
  bool is_ranked;              ///< Whether the ranks and parts of the graph's nodes still hold.
  std::span<const Position> from;
  std::span<const Position> goals;
  navmesh::Rides rides;
  const Tolls* tolls = nullptr;
};

/// It keeps its storage from one search to the next.
template <Metric metric>
class Search {
 public:
  /// False if no goal can be reached for less than the limit.
  bool find(const Trip& trip, double limit, Journey& journey);

 private:
  Wavefront<metric> wavefront_;
  std::vector<Position> sources_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ranks_;
};

}  // namespace voxway::route
