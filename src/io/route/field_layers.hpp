// A field of walking costs as one layer of cells for each storey, and what can be read from it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "voxway/io.hpp"

namespace voxway {

/// The storeys of a world, lowest first. There is always at least one.
std::vector<Floor> storeys_of(const World& world, const Agent& agent);

/// The point of column 0 and row 0, at a height of 0. Columns run along +X, and rows along +Z, or +Y where Z
/// is up.
Point field_origin(const Field& field, Up up);

/// Slice z is `floors[z]`. A cell is NaN where the agent cannot stand, and infinite where the floor is cut
/// off. Where a storey has floor above floor, it takes the reachable one that is nearest the storey's
/// elevation.
Grid3D<float> field_layers(const Field& field, const std::vector<Floor>& floors, Up up);

/// The connected pieces from which no goal can be reached, largest first. Their `floor` is left empty.
std::vector<FieldReport::CutOff> cut_off_floor(const Field& field, Up up);

/// The reachable sample of the highest cost.
std::optional<Field::Sample> farthest_sample(const Field& field);

}  // namespace voxway
