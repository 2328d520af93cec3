// What the spread of a point cloud says of its up axis and its floor.
#pragma once

#include "voxway/model.hpp"

namespace voxway {

/// Whether a cloud that was taken to have Y up has more of its points in sheets that face along Z.
bool cloud_lies_on_its_side(const Model& cloud);

/// The usual metres between the points of its lowest large level sheet. 0 if it has none.
double floor_spacing(const Model& cloud);

}  // namespace voxway
