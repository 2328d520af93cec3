#include "clearance/component.hpp"

#include <algorithm>
#include <cmath>

namespace voxway::clearance {

void Component::index_triangles(std::span<const std::int32_t> triangles) {
  constexpr std::size_t most_in_one_bucket = 8;
  const auto shape = [&](std::size_t i) {
    return keeps(i) ? std::span<const Vec2>() : mesh.corners_of(std::int32_t(i));
  };
  if (triangles.size() <= most_in_one_bucket) {
    index = {{}, {}, 1, mesh.heights.size(), shape};
    return;
  }
  Interval xs;
  Interval zs;
  double area = 0;
  for (const std::int32_t triangle : triangles) {
    area += area_of(mesh.corners_of(triangle));
    for (const Vec2 corner : mesh.corners_of(triangle)) {
      xs.add(corner.x);
      zs.add(corner.z);
    }
  }
  const auto count = double(triangles.size());
  const double width = xs.high - xs.low;
  const double depth = zs.high - zs.low;
  const double bucket =
      std::max(2 * std::sqrt(std::max(area, width * depth) / count), (width + depth) / count) + 1e-3;
  index = {{xs.low, zs.low}, {xs.high, zs.high}, bucket, mesh.heights.size(), shape};
}

}  // namespace voxway::clearance
