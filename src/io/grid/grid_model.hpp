// Grids as places to walk.
#pragma once

#include "io/grid/grid_file.hpp"
#include "voxway/io.hpp"

namespace voxway {

/// Adds a plan, with its marks unless `file` has some. Rows run along +Z, or along +Y if Z is up. Rooms that
/// it finds have no name yet.
void add_plan_file(ModelFile& file, GridFile plan, PlanOptions options, bool finds_rooms = false);

/// A 2D grid becomes a plan of one floor, and a 3D grid solid cubes.
ModelFile model_of_grid(GridFile grid, Up up, double pixel, double thin = 0, bool finds_rooms = false);

/// Walls reach almost up to a floor that lies this far above their own.
inline double wall_height_below(double rise) { return 0.98 * rise; }

}  // namespace voxway
