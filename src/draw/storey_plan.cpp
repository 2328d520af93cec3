#include "draw/storey_plan.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "geometry/box.hpp"
#include "io/map/venue_level.hpp"
#include "site/building/section.hpp"
#include "site/site_lookup.hpp"

namespace voxway::draw {
namespace {

// In metres and square metres.
constexpr double crack = 0.01;
constexpr double half_a_wall = 0.35;  // Of the thickest that is filled in between two rooms.
constexpr double outer_wall = 0.2;
constexpr double least_rise = 0.1;  // Of a tread from its storey.
constexpr double largest_landing = 12;
constexpr double smallest_courtyard = 25;
constexpr double least_staircase = 0.9;  // From its lowest tread to its highest.

std::vector<Polygon> closed(const std::vector<Polygon>& polygons, double gap) {
  return grown(grown(polygons, gap), -gap);
}

void append_polygons(std::vector<Polygon>& all, const std::vector<Polygon>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

double height_of(const Triangle& corners) { return (corners[0].y + corners[1].y + corners[2].y) / 3; }

struct Tread {
  Polygon outline;
  Point middle;
};

std::vector<StoreyPlan::Staircase> staircases_of(const std::vector<Tread>& treads, double elevation) {
  std::vector<Polygon> outlines;
  outlines.reserve(treads.size());
  for (const Tread& tread : treads) outlines.push_back(tread.outline);
  std::vector<StoreyPlan::Staircase> staircases;
  for (const Polygon& well : grown(outlines, half_a_wall)) {
    Box box = Box::none();
    Point foot = {0, infinity, 0};
    for (const Tread& tread : treads) {
      if (!contains(well, plan(tread.middle))) continue;
      box = box.with(tread.middle);
      if (std::abs(tread.middle.y - elevation) < std::abs(foot.y - elevation)) foot = tread.middle;
    }
    if (box.max.y - box.min.y >= least_staircase) staircases.push_back({label_point({well}), foot});
  }
  return staircases;
}

/// What is within `reach` of the walls at a height. Where the model tells its walls from its furniture, that
/// is left out.
std::vector<Polygon> near_walls(const Model& model, double height, double reach) {
  std::vector<site::Segment> walls =
      site::straightened(site::section_of_class(model, height, "IfcWall"), crack);
  if (walls.empty()) walls = site::section_of(model, height, crack);
  std::vector<Outline> lines;
  lines.reserve(walls.size());
  for (const auto& [a, b] : walls) lines.push_back({a, b});
  return clipping::offset(lines, reach, clipping::Corners::mitre, clipping::Ends::square);
}

/// The two faces of a wall become one solid, and a wall that is only a line gets a thickness.
std::vector<Polygon> walls_of(const Model& model, double elevation) {
  constexpr double reach = 0.24;
  constexpr double half_a_line = 0.04;
  return grown(near_walls(model, elevation + site::plan_height, reach), half_a_line - reach);
}

/// All that is inside the outer walls. They are taken under the windows, and joined across the doors.
std::vector<Polygon> within_walls(const Model& model, double elevation) {
  constexpr double half_a_door = 1.1;
  std::vector<Polygon> inside = near_walls(model, elevation + site::knee_height, half_a_door);
  for (Polygon& polygon : inside) polygon.resize(1);
  return grown(inside, -half_a_door - crack);
}

std::vector<Polygon> building_round(const std::vector<Polygon>& indoors) {
  std::vector<Polygon> building = grown(closed(indoors, half_a_wall), outer_wall);
  for (Polygon& polygon : building) {
    const auto is_small = [](const Outline& hole) { return area_of({Polygon{hole}}) < smallest_courtyard; };
    polygon.erase(std::remove_if(polygon.begin() + 1, polygon.end(), is_small), polygon.end());
  }
  return building;
}

}  // namespace

std::vector<Triangle> floor_joined_to(const Surface& surface, std::span<const Point> points, Up up) {
  std::set<std::uint32_t> joined;
  Place one = {.name = "", .at = {}, .room = {{}}};
  for (std::size_t i = 0; i < surface.triangles.size(); ++i) {
    if (joined.contains(surface.components[i])) continue;
    one.room[0] = surface.triangles[i];
    if (std::ranges::any_of(points, [&](Point at) { return site::is_in_room(one, at, up); }))
      joined.insert(surface.components[i]);
  }
  std::vector<Triangle> floor;
  for (std::size_t i = 0; i < surface.triangles.size(); ++i) {
    if (!joined.contains(surface.components[i])) continue;
    for (Point& corner : floor.emplace_back(surface.triangles[i])) corner = site::upright(corner, up);
  }
  return floor;
}

// Clipper takes cubic time over thousands of shared sides, so those are cancelled first.
std::vector<Polygon> outline_of(std::span<const Triangle> triangles, Up up) {
  using Corner = std::pair<double, double>;
  std::multiset<std::pair<Corner, Corner>> sides;
  for (const Triangle& triangle : triangles) {
    std::array<Vec2, 3> corners;
    for (std::size_t i = 0; i < 3; ++i) corners.at(i) = plan(site::upright(triangle.at(i), up));
    if (cross(corners[1] - corners[0], corners[2] - corners[0]) < 0) std::swap(corners[1], corners[2]);
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec2 a = corners.at(i), b = corners.at((i + 1) % 3);
      if (sides.extract({{b.x, b.z}, {a.x, a.z}}).empty()) sides.insert({{a.x, a.z}, {b.x, b.z}});
    }
  }
  // As many sides leave each corner as come to it, so a walk along them ends where it began.
  std::vector<Outline> rings;
  while (!sides.empty()) {
    Outline& ring = rings.emplace_back();
    for (Corner at = sides.begin()->first;;) {
      const auto next = sides.lower_bound({at, {-infinity, -infinity}});
      if (next == sides.end() || next->first != at) break;
      ring.push_back({at.first, at.second});
      at = sides.extract(next).value().second;
    }
  }
  return closed(clipping::clip(rings, {}, clipping::Operation::both), crack);
}

StoreyPlan plan_storey(const Model& model, std::span<const Triangle> floor, std::span<const Floor> storeys,
                       std::size_t storey, const std::vector<Polygon>& rooms) {
  // A staircase is shown a little past its middle, from below and from above.
  constexpr double shown = 0.6;
  const double elevation = storeys[storey].elevation;
  const double below = storey == 0 ? infinity : shown * (elevation - storeys[storey - 1].elevation);
  const double above =
      storey + 1 == storeys.size() ? infinity : shown * (storeys[storey + 1].elevation - elevation);
  const auto is_here = [&](double height) { return site::floor_at(storeys, height) == storey; };

  std::vector<Triangle> walked;
  std::map<long, std::vector<Triangle>> raised;  // By centimetres from the storey.
  for (const Triangle& corners : floor) {
    const double rise = height_of(corners) - elevation;
    const bool is_level =
        std::abs(corners[0].y - corners[1].y) + std::abs(corners[0].y - corners[2].y) < crack;
    if (is_level && std::abs(rise) > least_rise && rise > -below && rise < above) {
      raised[std::lround(100 * rise)].push_back(corners);
    } else if (is_here(height_of(corners)) && (!is_level || rise < above)) {
      walked.push_back(corners);
    }
  }
  std::vector<Polygon> all_floor = outline_of(walked);
  std::vector<Tread> treads;
  for (const auto& [rise, triangles] : raised) {
    const double height = height_of(triangles[0]);
    for (const Polygon& polygon : outline_of(triangles)) {
      if (area_of({polygon}) > largest_landing) {
        if (is_here(height)) all_floor.push_back(polygon);
        continue;
      }
      const Vec2 middle = point_inside(polygon, centroid_of({polygon}));
      treads.push_back({polygon, {middle.x, height, middle.z}});
    }
  }

  StoreyPlan result;
  for (const Tread& tread : treads)
    append_polygons(result.treads, tread.middle.y > elevation ? std::vector<Polygon>{tread.outline}
                                                              : combine({tread.outline}, all_floor));
  result.staircases = staircases_of(treads, elevation);
  result.walls = walls_of(model, elevation);
  std::vector<Polygon> indoors = overlap(all_floor, within_walls(model, elevation));
  append_polygons(indoors, rooms);
  result.building = building_round(indoors);
  result.floor = overlap(all_floor, result.building);
  result.ground = combine(all_floor, grown(result.building, -crack));
  return result;
}

Vec2 label_point(const std::vector<Polygon>& polygons) {
  constexpr int samples = 16;
  constexpr double pull = 0.05;  // Metres of room that are given up to be a metre nearer the middle.
  const Polygon& polygon =
      *std::ranges::max_element(polygons, {}, [](const Polygon& one) { return area_of({one}); });
  std::vector<site::Segment> sides;
  for (const Outline& ring : polygon) site::add_sides(ring, sides);
  const Vec2 middle = centroid_of({polygon});
  const auto worth = [&](Vec2 at) {
    double room = infinity;
    for (const auto& [a, b] : sides) room = std::min(room, distance(at, nearest_on_segment(at, a, b)));
    return contains(polygon, at) ? room - pull * distance(at, middle) : -infinity;
  };
  const Box box = site::box_around(sides);
  Vec2 best = point_inside(polygon, middle);
  double most = worth(best);
  for (int i = 1; i < samples; ++i) {
    for (int k = 1; k < samples; ++k) {
      const Vec2 at = {std::lerp(box.min.x, box.max.x, 1.0 * i / samples),
                       std::lerp(box.min.z, box.max.z, 1.0 * k / samples)};
      if (const double here = worth(at); here > most) {
        most = here;
        best = at;
      }
    }
  }
  return best;
}

}  // namespace voxway::draw
