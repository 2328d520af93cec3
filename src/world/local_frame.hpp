// Between a model's coordinates and those that a world works in.
#pragma once

#include "scene/floor_at.hpp"
#include "scene/scene.hpp"

namespace voxway {

/// Local coordinates have Y up, and their origin in the model, so that far coordinates lose nothing.
struct LocalFrame {
  Up up = Up::y;
  Point origin = {};  ///< Whole metres, with Y up.

  [[nodiscard]] Point to_local(Point point) const { return upright(point, up) - origin; }
  [[nodiscard]] Point to_model(Point local) const {
    const Point point = local + origin;
    return up == Up::y ? point : Point{point.x, 0 - point.z, point.y};
  }
  [[nodiscard]] Box to_local(const Zone& zone) const {
    return Box::none().with(to_local(zone.min)).with(to_local(zone.max));
  }
};

}  // namespace voxway
