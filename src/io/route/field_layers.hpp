// A field of walking costs as one layer of cells for each storey, and what can be read from it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "voxway/world.hpp"

namespace voxway {

/// The point of column 0 and row 0, at a height of 0. Columns run along +X, and rows along +Z, or +Y where Z
/// is up.
Point field_origin(const Field& field, Up up);

/// Slice z is `floors[z]`. A cell is NaN where the agent cannot stand, and infinite where the floor is cut
/// off. Where a storey has floor above floor, it takes the reachable one that is nearest the storey's
/// elevation.
Grid3D<float> field_layers(const Field& field, const std::vector<Floor>& floors, Up up);

/// A connected piece of floor from which no goal can be reached.
struct CutOff {
  Point at;         ///< Its most open point.
  double area = 0;  ///< Square metres on which the agent can stand.
};

/// Largest first.
std::vector<CutOff> cut_off_floor(const Field& field, Up up);

/// The reachable sample of the highest cost.
std::optional<Field::Sample> farthest_sample(const Field& field);

}  // namespace voxway
