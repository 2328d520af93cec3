#include <cmath>
#include <numbers>

#include "geometry/vector.hpp"
#include "scenes/scenes.hpp"

namespace voxway::scenes {

Point Placement::operator()(Point point) const {
  // Maths libraries differ in the last bit. Rounding hides that, and makes quarter turns exact.
  const auto rounded = [](double value) { return std::round(value * 0x1p40) * 0x1p-40; };
  const double sine = rounded(std::sin(degrees * std::numbers::pi / 180));
  const double cosine = rounded(std::cos(degrees * std::numbers::pi / 180));
  return Point{cosine * point.x + sine * point.z, point.y, cosine * point.z - sine * point.x} + shift;
}

Model Placement::operator()(Model model) const {
  const Placement& moved = *this;
  for (Point& vertex : model.vertices) vertex = moved(vertex);
  for (Floor& floor : model.site.floors) floor.elevation += shift.y;
  for (Place& place : model.site.places) {
    place.at = moved(place.at);
    for (auto& triangle : place.room)
      for (Point& corner : triangle) corner = moved(corner);
  }
  for (Door& door : model.site.doors) {
    door.at = moved(door.at);
    door.along = Placement{degrees}(door.along);
  }
  for (Point& exit : model.site.exits) exit = moved(exit);
  for (Link& link : model.site.links)
    for (Point& stop : link.stops) stop = moved(stop);
  for (Zone& zone : model.site.zones) {
    const Point a = moved(zone.min);
    const Point b = moved(zone.max);
    const Point c = moved(Point{zone.min.x, zone.min.y, zone.max.z});
    const Point d = moved(Point{zone.max.x, zone.min.y, zone.min.z});
    zone.min = lowest(lowest(a, b), lowest(c, d));
    zone.max = highest(highest(a, b), highest(c, d));
  }
  return model;
}

}  // namespace voxway::scenes
