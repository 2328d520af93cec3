// All that does not cost its length, as areas with the borders at which their price changes.
#pragma once

#include <array>
#include <vector>

#include "clearance/clearance_mesh.hpp"
#include "scene/areas.hpp"

namespace voxway::erosion {

struct Prices {
  std::vector<scene::Area> areas = {};
  std::vector<double> objects = {};  ///< A factor for each of the model's objects, or none.
};

/// The priced areas, and one for each facet whose object or slope has a price.
scene::Areas priced_areas(const clearance::ClearanceMesh& clearance, const Prices& prices, double slope_cost);

}  // namespace voxway::erosion
