#include "clearance/component.hpp"

namespace voxway::clearance {

void Component::index_triangles() {
  std::vector<PlanIndex::Outline> outlines(mesh.heights.size());
  for (std::size_t i = 0; i < outlines.size(); ++i) {
    if (!keeps(i)) outlines[i] = mesh.corners_of(std::int32_t(i));
  }
  index = {outlines, 0.25};
}

}  // namespace voxway::clearance
