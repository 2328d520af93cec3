// Recast and Detour, the peer of the walking benchmarks.
#pragma once

#include <array>
#include <cstdint>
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

  /// Where a character stands.
  struct Footing {
    std::uint32_t polygon = 0;
    std::array<float, 3> feet{};
  };

  /// findNearestPoly.
  [[nodiscard]] Footing stand(Point at) const;
  /// moveAlongSurface and getPolyHeight.
  Footing slide(const Footing& from, Point to);
  /// Whether the straight way meets a wall.
  [[nodiscard]] bool raycast(const Footing& from, Point to) const;

  /// Runs DetourCrowd as its demo sets it up, at 20 steps a second. Each leaves within `radius` of their
  /// goal. Returns the sum of the seconds that each was present.
  double simulate(std::span<const Trip> trips, double radius, double speed, double seconds);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace voxway::bench
