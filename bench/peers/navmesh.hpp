// Recast and Detour, the peer of the walking benchmarks.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "harness/trips.hpp"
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

  /// Of its saved data.
  [[nodiscard]] int bytes() const;

  /// findNearestPoly: where the character of `slide` and `raycast` stands.
  void stand(Point at);
  /// moveAlongSurface and getPolyHeight, by this much.
  void slide(Point step);
  /// Whether a ray of this length meets a wall.
  bool raycast(Point ray);

  /// Runs DetourCrowd as its demo sets it up, at 20 steps a second. Each leaves within `radius` of their
  /// goal. Returns the sum of the seconds that each was present.
  double simulate(std::span<const Trip> trips, double radius, double speed, double seconds);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace voxway::bench
