// Takes the zigzag out of a journey that was found through Steiner points.
#pragma once

#include "path/corridor.hpp"

namespace voxway {

/// Joins each leg to the next wherever that costs no more, and moves the joints that are left to where they
/// cost least. It fills in the bends.
void straighten(const PathQuery& query, Journey& journey);

}  // namespace voxway
