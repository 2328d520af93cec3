// Longitude and latitude to metres and back: an equirectangular projection, with the WGS 84 radii of
// curvature at the venue's origin.
#include <cmath>
#include <numbers>

#include "voxway/io.hpp"

namespace voxway {
namespace {

struct MetresPerDegree {
  double east;
  double north;
};

MetresPerDegree scale_at(double latitude) {
  constexpr double equator_radius = 6378137;
  constexpr double eccentricity_squared = 6.69437999014e-3;
  constexpr double radian = std::numbers::pi / 180;
  const double sine = std::sin(latitude * radian);
  const double w = 1 - eccentricity_squared * sine * sine;
  const double normal_radius = equator_radius / std::sqrt(w);
  return {normal_radius * std::cos(latitude * radian) * radian,
          normal_radius * (1 - eccentricity_squared) / w * radian};
}

}  // namespace

Point from_geo(const GeoOrigin& origin, GeoPoint position) {
  const MetresPerDegree scale = scale_at(origin.latitude);
  return {std::remainder(position.longitude - origin.longitude, 360) * scale.east,
          position.level * origin.level_height, (origin.latitude - position.latitude) * scale.north};
}

GeoPoint to_geo(const GeoOrigin& origin, Point point) {
  const MetresPerDegree scale = scale_at(origin.latitude);
  return {std::remainder(origin.longitude + point.x / scale.east, 360),
          origin.latitude - point.z / scale.north, point.y / origin.level_height};
}

}  // namespace voxway
