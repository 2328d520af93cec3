// The plain twin of the walking engine: A* over floor cells made straight from the triangles.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "geometry/vector.hpp"
#include "voxway/model.hpp"
#include "voxway/route.hpp"

namespace voxway::test {

/// It rounds everything against the agent, so the engine has to find each route that this finds, and at no
/// greater cost. It knows zones, but not links.
class Reference {
 public:
  /// The model has to be Y-up.
  Reference(const Model& model, const Agent& agent, double cell);

  /// The cheapest route between the cells of two points. Empty if there is none, or the agent cannot stand
  /// there.
  [[nodiscard]] std::optional<Route> route(Point from, Point to) const;
  /// The centres of the cells where the agent can stand.
  [[nodiscard]] std::vector<Point> standing_points() const;

 private:
  struct Floor {
    Point at;
    double ceiling = 0;
    double weight = 1;
    std::array<int, 4> next = {-1, -1, -1, -1};  ///< Toward +X, +Z, -X and -Z.
    bool fits = true;
    int region = -1;  ///< The same for all the floors that the agent can walk between.
  };

  void find_floors(const Model& model);
  void link_floors();
  void keep_from_walls();
  void find_regions();
  [[nodiscard]] int floor_at(Point point) const;
  /// The floor `dx` and `dz` cells away, or -1 if the agent does not fit all along the line to it.
  [[nodiscard]] int walk(int from, int dx, int dz, double& cost) const;

  Agent agent_;
  double cell_;
  Vec2 origin_;
  int columns_ = 0;
  int rows_ = 0;
  std::vector<Floor> floors_;
  std::vector<int> first_floor_;  ///< Of each cell, and one more for the end.
};

}  // namespace voxway::test
