// A storey as a visitors' map shows it: a few clean outlines. Everything is in plan, with Y up.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "io/map/clipping.hpp"
#include "voxway/world.hpp"

namespace voxway::draw {

using Triangle = std::array<Point, 3>;

struct StoreyPlan {
  struct Staircase {
    Vec2 middle;
    Point foot;  ///< On the tread that is nearest to the storey.
  };

  std::vector<Polygon> ground;    ///< The floor outside the building.
  std::vector<Polygon> building;  ///< What the floor and the rooms leave of it reads as walls.
  std::vector<Polygon> floor;     ///< Inside the building.
  std::vector<Polygon> treads;    ///< Lowest first.
  std::vector<Polygon> walls;
  std::vector<Staircase> staircases;
};

/// The triangles of the floor that is joined to any of the points.
std::vector<Triangle> floor_joined_to(const Surface& surface, std::span<const Point> points, Up up);

StoreyPlan plan_storey(const Model& model, std::span<const Triangle> floor, std::span<const Floor> storeys,
                       std::size_t storey, const std::vector<Polygon>& rooms);

/// All that some triangles cover, without the cracks between them.
std::vector<Polygon> outline_of(std::span<const Triangle> triangles, Up up = Up::y);

/// A point that is far from the sides of the largest polygon, and near its middle. There must be one.
Vec2 label_point(const std::vector<Polygon>& polygons);

}  // namespace voxway::draw
