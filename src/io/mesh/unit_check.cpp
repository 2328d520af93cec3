// Tells a model in the wrong unit from histograms of its floor heights and wall heights.
// Size alone says nothing: a campus is wide, and a tower or a hill is high. What gives a wrong unit away is
// the rise from one large floor to the next, or the height of a typical wall.
#include "io/mesh/unit_check.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "geometry/vector.hpp"
#include "io/fail.hpp"

namespace voxway {
namespace {

constexpr double suspect_storey = 199;
constexpr double millimetre_storey = 1000;

/// Area by a length, rounded to a tenth of a unit.
using Areas = std::map<double, double>;

struct Faces {
  Areas level_by_elevation;
  Areas upright_by_height;
  double level = 0;
  double upright = 0;
  double sloped = 0;
};

Faces sort_faces(const Model& model, double Point::* up) {
  const auto rounded = [](double length) { return std::round(length * 10) / 10; };
  Faces faces;
  for (const auto& corners : model.triangles) {
    const Point a = model.vertices[corners[0]], b = model.vertices[corners[1]],
                c = model.vertices[corners[2]];
    const Point normal = cross(b - a, c - a);
    const double area = norm(normal) / 2, from_above = std::abs(normal.*up) / 2;
    if (from_above > 0.99999 * area) {
      faces.level += area;
      faces.level_by_elevation[rounded(a.*up)] += area;
    } else if (from_above < 0.01 * area) {
      faces.upright += area;
      faces.upright_by_height[rounded(std::max({a.*up, b.*up, c.*up}) - std::min({a.*up, b.*up, c.*up}))] +=
          area;
    } else {
      faces.sloped += area;
    }
  }
  return faces;
}

/// From each level of at least this area to the next.
std::vector<double> rises(const Areas& levels, double least_area) {
  std::vector<double> rises;
  std::optional<double> below;
  for (const auto& [elevation, area] : levels) {
    if (area < least_area) continue;
    if (below) rises.push_back(elevation - *below);
    below = elevation;
  }
  return rises;
}

/// Whether rooms of a believable height, in metres, fill most of the model.
bool is_tower(const Faces& faces, double height) {
  constexpr double least_floor_area = 40;
  double in_storeys = 0;
  for (const double rise : rises(faces.level_by_elevation, least_floor_area)) {
    if (rise >= 2 && rise <= 6) in_storeys += rise;
  }
  return in_storeys > height / 2;
}

double storey_height(const Faces& faces) {
  double largest = 0, storey = 0, lower_walls = 0;
  for (const auto& [elevation, area] : faces.level_by_elevation) largest = std::max(largest, area);
  for (const double rise : rises(faces.level_by_elevation, largest / 10)) storey = std::max(storey, rise);
  for (const auto& [height, area] : faces.upright_by_height) {
    lower_walls += area;
    if (lower_walls >= faces.upright / 2) return std::max(storey, height);
  }
  return storey;
}

}  // namespace

bool lies_on_its_side(const Model& model) {
  constexpr double lowest_building = 2.2;
  Point facing;
  Point low = {INFINITY, INFINITY, INFINITY};
  Point high = low * -1;
  for (const auto& [a, b, c] : model.triangles) {
    const Point normal = cross(model.vertices[b] - model.vertices[a], model.vertices[c] - model.vertices[a]);
    facing = facing + highest(normal, normal * -1);
    low = lowest(low, model.vertices[a]);
    high = highest(high, model.vertices[a]);
  }
  const Point size = high - low;
  const bool is_tall_enough = size.z >= lowest_building || facing.z > 10 * facing.y;
  return model.up == Up::y && is_tall_enough && facing.z > facing.x &&
         facing.z > (size.z < size.y ? 1.15 : 2) * facing.y;
}

void check_unit(const Model& model) {
  if (model.vertices.empty()) return;
  const auto up = model.up == Up::y ? &Point::y : &Point::z;
  const auto [low, high] = std::minmax_element(model.vertices.begin(), model.vertices.end(),
                                               [&](const Point& a, const Point& b) { return a.*up < b.*up; });
  const double height = (*high).*up - (*low).*up;
  if (height < suspect_storey) return;
  const Faces faces = sort_faces(model, up);
  const bool is_terrain = faces.sloped > 0.75 * faces.level;
  const double storey = storey_height(faces);
  if (is_terrain || storey < suspect_storey || is_tower(faces, height)) return;
  const bool is_millimetres = storey >= millimetre_storey;
  fail(
      "its storeys would be {:.0f} m high, so it looks like {}. Try --unit {}; if the size is right, --unit "
      "m.",
      storey, is_millimetres ? "millimetres" : "centimetres", is_millimetres ? "mm" : "cm");
}

}  // namespace voxway
