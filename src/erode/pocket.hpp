// Floor that is the inside of a solid object. Winding is not trusted, so it is known by its shape.
#pragma once

#include <cstdint>
#include <optional>

#include "clearance/clearance_mesh.hpp"

namespace voxway::erosion {

/// The area of the floor round a triangle, if faces enclose it and it is under 1.5 m across where it is
/// narrowest.
std::optional<double> pocket_area(const clearance::ClearanceMesh& clearance, const scene::Scene& scene,
                                  std::int32_t triangle);

}  // namespace voxway::erosion
