#include "io/mesh/cloud_check.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>
#include <utility>
#include <vector>

#include "geometry/box.hpp"
#include "site/floor_at.hpp"

namespace voxway {
namespace {

constexpr double sheet_thickness = 0.04;

/// How many points are in the two fullest slices across an axis, such as a floor and its ceiling.
double points_in_sheets(const Model& cloud, double Point::* axis) {
  std::unordered_map<double, double> slices;
  for (const Point point : cloud.vertices) ++slices[std::round(point.*axis / sheet_thickness) + 0.0];
  double first = 0, second = 0;
  for (const auto& [slice, count] : slices) {
    second = std::max(second, std::min(first, count));
    first = std::max(first, count);
  }
  return first + second;
}

}  // namespace

bool cloud_lies_on_its_side(const Model& cloud) {
  if (cloud.up != Up::y) return false;
  Box box = Box::none();
  for (const Point point : cloud.vertices) box = box.with(point);
  const Point size = box.max - box.min;
  const double facing_z = points_in_sheets(cloud, &Point::z);
  return facing_z > points_in_sheets(cloud, &Point::x) &&
         facing_z > (size.z < size.y ? 1.15 : 2) * points_in_sheets(cloud, &Point::y);
}

double floor_spacing(const Model& cloud) {
  constexpr double square = 0.5, slice = 0.25, least_area = 4;
  using Counts = std::map<std::pair<double, double>, double>;  // Of points, by square in plan.
  std::map<double, Counts> slices;
  for (const Point vertex : cloud.vertices) {
    const Point point = site::upright(vertex, cloud.up);
    // Slices overlap by half, so that one holds all of a rough floor.
    for (const double shift : {0.0, -0.5})
      ++slices[std::floor(2 * point.y / slice) / 2 + shift]
              [{std::floor(point.x / square), std::floor(point.z / square)}];
  }
  std::size_t widest = 0;
  for (const auto& [height, counts] : slices) widest = std::max(widest, counts.size());
  if (static_cast<double>(widest) * square * square < least_area) return 0;
  const auto floor =
      std::ranges::find_if(slices, [&](const auto& one) { return 2 * one.second.size() >= widest; });
  double most = 0;
  for (auto near = floor; near != slices.end() && near->first <= floor->first + 1; ++near) {
    std::vector<double> counts;
    for (const auto& [at, count] : near->second) counts.push_back(count);
    std::ranges::sort(counts);
    if (2 * counts.size() >= widest) most = std::max(most, counts[counts.size() / 2]);
  }
  return square / std::sqrt(most);
}

}  // namespace voxway
