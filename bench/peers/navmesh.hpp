// Recast and Detour, the peer of the walking benchmarks.
#pragma once

#include <memory>
#include <vector>

#include "voxway/model.hpp"
#include "voxway/route.hpp"

namespace voxway::bench {

/// A solo mesh with watershed regions and a detail mesh, for one agent.
class Navmesh {
 public:
  /// A model in the form that Recast takes, so that converting it is not timed.
  struct Input {
    explicit Input(const Model& model);

    std::vector<float> vertices;
    std::vector<int> triangles;
  };

  Navmesh(const Input& input, double cell, const Agent& agent);
  ~Navmesh();

  /// Two findNearestPoly, findPath, and findStraightPath with all crossings. Returns whether it got there.
  bool query(Point from, Point to);
  /// The last query's path, with a point at least every `spacing` metres, at the heights of the detail mesh.
  [[nodiscard]] std::vector<Point> points(double spacing) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace voxway::bench
