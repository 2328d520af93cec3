// Lays a leg on the floor, and measures what it passes.
#pragma once

#include <cstdint>
#include <vector>

#include "base/scratch_list.hpp"
#include "route/journey.hpp"
#include "route/long_section.hpp"

namespace voxway::route {

/// Of all the legs so far.
struct Measures {
  double length = 0;
  double cost = 0;
  double hills = 0;             ///< The part of the cost in plan that is on hilly ground.
  double narrowest = infinity;  ///< Of the bottlenecks. At an end it may be less.
  double headroom = infinity;
};

/// It keeps its storage from one leg to the next.
class Layer {
 public:
  /// Appends the leg's points, with more wherever the floor changes its height or slope. On stairs they run
  /// along the nosings.
  void lay(const Graph& graph, const Leg& leg, std::vector<Point>& points, Measures& measures);

 private:
  /// A straight part of the line that is in one polygon.
  struct Piece {
    const navmesh::Polygon* polygon;
    Vec2 from;
    Vec2 to;
  };
  struct Price {
    double weight;
    double at;  // Metres along the line.
  };

  void follow(const Graph& graph, const Leg& leg, Measures& measures);
  double least_headroom(double least);
  void measure_cost(std::span<const Point> points, Measures& measures) const;

  std::vector<LineCorner> corners_;
  ScratchList<LineStretch> stretches_;
  ScratchList<Piece> covered_;  // Those that may be under an overhang.
  std::vector<Price> prices_;
  LongSection section_;
};

}  // namespace voxway::route
