// The lines that each kind of entity draws.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "io/dxf/records.hpp"
#include "io/model/transform.hpp"

namespace voxway::dxf {

struct Curve {
  std::vector<Point> line;
  std::optional<Point> centre = {};  ///< If it is an arc of a circle.
  double width = 0;
  bool is_face = false;  ///< It is the outline of a face in space.
};

/// In the coordinates of the entity's block. `vertices` are the records that follow a POLYLINE. Nothing for a
/// kind that is not known, or a spline that is not sound.
std::optional<std::vector<Curve>> curves_of(const Record& entity, std::span<const Record> vertices);

/// From an entity's object coordinate system to that of its block.
Transform plane_of(Groups entity);

}  // namespace voxway::dxf
