// A lift is boarded from its landing, since a model has its car on one storey at most.
#include "site/building/lifts.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include "geometry/convex_hull.hpp"
#include "site/building/exits.hpp"
#include "site/building/room_index.hpp"
#include "site/building/thresholds.hpp"
#include "site/room_names.hpp"
#include "site/site_lookup.hpp"

namespace voxway::site {
namespace {

/// In plan with Y up.
struct Shaft {
  std::string name;
  std::vector<Vec2> outline;  ///< Convex.
  Interval heights;           ///< Of the storeys that it is known to serve.
};

std::vector<Shaft> joined_shafts(const std::vector<Bim::Lift>& parts) {
  constexpr double car_height = 2;
  std::vector<Shaft> shafts;
  for (const Bim::Lift& lift : parts) {
    Shaft part = {lift.name.empty() ? "Lift" : lift.name, {}, {}};
    std::vector<Vec2> points;
    double area = 0;
    for (const auto& corners : lift.solid) {
      area += std::abs(cross(corners[1] - corners[0], corners[2] - corners[0]).z);
      for (const Point corner : corners) {
        points.push_back(plan(upright(corner, Up::z)));
        part.heights.add(corner.z);
      }
    }
    if (area < 0.01) continue;
    convex_hull(points, part.outline);
    part.heights.high = std::max(part.heights.low, part.heights.high - car_height);
    const auto same = std::find_if(shafts.begin(), shafts.end(), [&](const Shaft& shaft) {
      std::array<std::vector<Vec2>, 2> scratch;
      return area_of(intersection(shaft.outline, part.outline, scratch)) >
             0.5 * std::min(area_of(shaft.outline), area_of(part.outline));
    });
    if (same == shafts.end()) {
      shafts.push_back(std::move(part));
    } else {
      same->heights.add(part.heights.low);
      same->heights.add(part.heights.high);
    }
  }
  return shafts;
}

/// In front of a door that opens into the shaft, and not into some room that is over or under it.
std::optional<Point> landing_at(const RoomIndex& rooms, const Door& door, const Shaft& shaft) {
  constexpr double beyond_the_wall = 0.8;
  for (const double side : {-1, 1}) {
    const Point inside = door.at + normal_of(door, Up::z) * (side * beyond_the_wall);
    if (!contains(shaft.outline, plan(upright(inside, Up::z)))) continue;
    const Place* room = rooms.at(inside);
    if (room == nullptr || is_named_as_lift(*room) || room_area(*room) < 2 * area_of(shaft.outline))
      return upright(door.at - normal_of(door, Up::z) * (side * stop_before_door), Up::z);
  }
  return {};
}

/// Outside the widest opening in a shaft's walls.
std::optional<Point> landing_on(const Shaft& shaft, double elevation, const SegmentIndex& walls,
                                const LyingFaces& faces) {
  constexpr double spacing = 0.05, narrowest = 0.6, inside = 0.05;
  std::optional<Point> best;
  double widest = narrowest;
  Vec2 from = shaft.outline.back();
  for (const Vec2 to : shaft.outline) {
    const Vec2 along = unit(to - from), out = left_of(along) * -1;
    const int steps = int(std::min(distance(from, to), 20.0) / spacing);
    for (int step = 0, open = 0; step <= steps; ++step) {
      const Vec2 side = from + along * (step * spacing), landing = side + out * stop_before_door;
      const bool is_open = walls.near({side - out * inside, landing}, 0).empty() &&
                           faces.floor_under({landing.x, elevation, landing.z});
      open = is_open ? open + 1 : 0;
      if (open * spacing <= widest) continue;
      widest = open * spacing;
      const Vec2 middle = landing - along * (widest / 2);
      best = {middle.x, elevation, middle.z};
    }
    from = to;
  }
  return best;
}

class LiftFinder {
 public:
  LiftFinder(Interpretation& building, const LyingFaces& faces)
      : building_(building), model_(building.model), faces_(faces), rooms_(model_) {}

  void add(const Shaft& shaft) {
    std::vector<const Door*> doors;
    std::map<double, Point> landings;
    const auto add_landing = [&](Point at) {
      const auto other = landings.upper_bound(at.y - storey_tolerance);
      if (other == landings.end() || other->first >= at.y + storey_tolerance) landings[at.y] = at;
    };
    for (const Door& door : model_.site.doors) {
      const auto landing = landing_at(rooms_, door, shaft);
      if (!landing) continue;
      doors.push_back(&door);
      add_landing(*landing);
    }
    const Interval served = {shaft.heights.low - storey_tolerance, shaft.heights.high + storey_tolerance};
    for (const Floor& floor : model_.site.floors) {
      if (doors.size() < 2 && served.overlaps({floor.elevation, floor.elevation}))
        add_landing(landing_without_door(shaft, floor.elevation));
    }
    if (landings.size() < 2) {
      building_.warnings.push_back("the lift \"" + shaft.name +
                                   "\" has a landing on one storey only, so it is not used. "
                                   "Give its stops in a site file.");
      return;
    }
    Link link = {shaft.name, LinkKind::lift, {}};
    add_object(model_, {shaft.name});
    const Vec2 middle = centre_of(shaft.outline);
    for (const auto& [height, landing] : landings) {
      if (!faces_.floor_under({middle.x, height, middle.z})) add_floor(model_, {shaft.outline}, height);
      link.stops.push_back(
          along_model({landing.x, faces_.floor_under(landing).value_or(height), landing.z}, Up::z));
    }
    for (const Door* door : doors) add_threshold(model_, *door, door->at.z);
    model_.site.links.push_back(std::move(link));
  }

 private:
  /// A shut landing door is often exported as equipment, and then only the walls show the way in.
  [[nodiscard]] Point landing_without_door(const Shaft& shaft, double elevation) const {
    const double height = elevation + plan_height;
    auto landing = landing_on(shaft, elevation, SegmentIndex(section_of(model_, height)), faces_);
    if (!landing)
      landing =
          landing_on(shaft, elevation, SegmentIndex(section_of_class(model_, height, "IfcWall")), faces_);
    const Vec2 middle = centre_of(shaft.outline);
    return landing.value_or(Point{middle.x, elevation, middle.z});
  }

  Interpretation& building_;
  Model& model_;
  const LyingFaces& faces_;
  RoomIndex rooms_;
};

}  // namespace

void add_lifts(Interpretation& building, const std::vector<Bim::Lift>& shafts, const LyingFaces& faces) {
  LiftFinder finder(building, faces);
  for (const Shaft& shaft : joined_shafts(shafts)) finder.add(shaft);
}

}  // namespace voxway::site
