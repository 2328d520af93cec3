// Floor and walls from outlines, by Boolean operations on polygons.
// Each door cuts a gap in the walls beside it, and adds a threshold between them.
#include "io/map/venue_level.hpp"
#include "geometry/convex_hull.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "io/model/model_builder.hpp"
#include "io/model/triangulate.hpp"

namespace voxway {
namespace {

/// A door opens the walls that pass this near to it: rooms are often drawn a wall's thickness apart.
constexpr double door_reach = 0.5;

/// Rings that are all wound alike, holes the other way, whatever the polygons' own windings.
std::vector<Outline> to_paths(const std::vector<Polygon>& polygons) {
  std::vector<Outline> all;
  for (const Polygon& polygon : polygons) {
    for (const Polygon& part :
         clipping::clip(polygon, {}, clipping::Operation::both, clipping::Winding::even_odd))
      all.insert(all.end(), part.begin(), part.end());
  }
  return all;
}

std::vector<Polygon> join_floor(const LevelPlan& plan, const std::vector<Polygon>& thresholds) {
  std::vector<Polygon> floor = plan.floors;
  for (const LevelPlan::Path& path : plan.paths) {
    for (Polygon& strip : strip_along(path.line, path.width, true)) floor.push_back(std::move(strip));
  }
  return clipping::clip(to_paths(combine(floor, plan.solids)), to_paths(thresholds),
                        clipping::Operation::both);
}

/// The part of a segment, in shares of its length.
struct Stretch {
  double from = 0;
  double to = 1;

  /// Keeps the part where a value that runs from `a` to `b` lies within `half` of 0.
  void keep(double a, double b, double half) {
    if (a == b) {
      if (std::abs(a) > half) to = from;
      return;
    }
    const double first = (-half - a) / (b - a), second = (half - a) / (b - a);
    from = std::max(from, std::min(first, second));
    to = std::min(to, std::max(first, second));
  }
};

/// The doors of a level. Each lies along the wall nearest to it, and opens the walls that run the same way.
class Doorways {
 public:
  explicit Doorways(const LevelPlan& plan) {
    for (const LevelPlan::Door& door : plan.doors) {
      doors_.push_back({door.at, door.width / 2, door.along, door.along == Vec2{} ? door_reach : 0});
      reach_ = std::max(reach_, door.width / 2 + door_reach);
    }
    std::stable_sort(doors_.begin(), doors_.end(),
                     [](const Door& a, const Door& b) { return a.at.x < b.at.x; });
    for (const LevelPlan::Wall& wall : plan.walls) align_with(wall.line);
    // The edge of the floor beyond a wall tells how deep a threshold has to be.
    for (const Polygon& polygon : plan.floors) {
      for (const Outline& ring : polygon) {
        for (std::size_t i = 1; i < ring.size(); ++i) open(ring[i - 1], ring[i]);
      }
    }
  }

  /// The doors' gaps in a segment, in order.
  std::vector<Stretch> open(Vec2 a, Vec2 b) {
    std::vector<Stretch> gaps;
    for (Door& door : near(a, b)) {
      if (std::abs(dot(door.along, b - a)) <= 0.7 * distance(a, b)) continue;
      const double across_a = cross(door.along, a - door.at), across_b = cross(door.along, b - door.at);
      Stretch gap;
      gap.keep(dot(door.along, a - door.at), dot(door.along, b - door.at), door.half_width);
      gap.keep(across_a, across_b, door_reach);
      if (gap.from >= gap.to) continue;
      gaps.push_back(gap);
      for (const double share : {gap.from, gap.to}) {
        door.front = std::min(door.front, std::lerp(across_a, across_b, share));
        door.back = std::max(door.back, std::lerp(across_a, across_b, share));
      }
    }
    std::sort(gaps.begin(), gaps.end(), [](Stretch p, Stretch q) { return p.from < q.from; });
    return gaps;
  }

  /// The floor between the outlines that each door has opened.
  [[nodiscard]] std::vector<Polygon> thresholds() const {
    constexpr double overlap = 0.005;
    std::vector<Polygon> thresholds;
    for (const Door& door : doors_) {
      if (door.back - door.front < overlap) continue;
      const Vec2 side = door.along * door.half_width;
      const Vec2 front = door.at + left_of(door.along) * (door.front - overlap);
      const Vec2 back = door.at + left_of(door.along) * (door.back + overlap);
      thresholds.push_back({{front - side, front + side, back + side, back - side}});
    }
    return thresholds;
  }

 private:
  struct Door {
    Vec2 at;
    double half_width = 0;
    Vec2 along = {};  ///< Zero if no wall is near.
    double to_wall = door_reach;
    double front = door_reach;  ///< How far to its left the outlines that it opens lie.
    double back = -door_reach;
  };

  std::span<Door> near(Vec2 a, Vec2 b) {
    const auto before = [](const Door& door, double x) { return door.at.x < x; };
    Door* const end = doors_.data() + doors_.size();
    return {std::lower_bound(doors_.data(), end, std::min(a.x, b.x) - reach_, before),
            std::lower_bound(doors_.data(), end, std::max(a.x, b.x) + reach_, before)};
  }

  void align_with(const Outline& line) {
    for (std::size_t i = 1; i < line.size(); ++i) {
      const Vec2 a = line[i - 1], b = line[i];
      if (distance(a, b) < 1 / clipping::steps_per_metre) continue;
      for (Door& door : near(a, b)) {
        const double to_wall = distance(door.at, nearest_on_segment(door.at, a, b));
        if (to_wall >= door.to_wall) continue;
        door.to_wall = to_wall;
        door.along = (b - a) * (1 / distance(a, b));
      }
    }
  }

  std::vector<Door> doors_;
  double reach_ = 0;
};

void add_wall(Model& model, Vec2 a, Vec2 b, double bottom, double top) {
  add_corners(model, {a.x, bottom, a.z}, {b.x, bottom, b.z}, {b.x, top, b.z});
  add_corners(model, {a.x, bottom, a.z}, {b.x, top, b.z}, {a.x, top, a.z});
}

void add_flat(Model& model, const std::vector<Polygon>& polygons, double elevation) {
  for (const Polygon& polygon : polygons) {
    for (const auto& [a, b, c] : triangles_of(polygon, elevation)) add_corners(model, a, b, c);
  }
}

}  // namespace

std::vector<Polygon> combine(const std::vector<Polygon>& some, const std::vector<Polygon>& taken) {
  return clipping::clip(to_paths(some), to_paths(taken), clipping::Operation::difference);
}

std::vector<Polygon> overlap(const std::vector<Polygon>& some, const std::vector<Polygon>& others) {
  return clipping::clip(to_paths(some), to_paths(others), clipping::Operation::overlap);
}

std::vector<Polygon> grown(const std::vector<Polygon>& polygons, double distance) {
  return clipping::offset(to_paths(combine(polygons, {})), distance, clipping::Corners::mitre,
                          clipping::Ends::closed_polygon);
}

std::vector<Polygon> strip_along(const Outline& line, double width, bool extended) {
  return clipping::offset({line}, width / 2, clipping::Corners::square,
                          extended ? clipping::Ends::square : clipping::Ends::butt);
}

std::vector<Polygon> outline_of_stroke(const Outline& line, double width) {
  return clipping::offset({line}, width / 2, clipping::Corners::mitre,
                          line.front() == line.back() ? clipping::Ends::closed_line : clipping::Ends::butt);
}

Place room_of(const std::vector<Polygon>& polygons, double elevation) {
  Place place;
  double area = 0;
  for (const Polygon& polygon : polygons) {
    for (const auto& triangle : triangles_of(polygon, elevation)) {
      const double part = norm(cross(triangle[1] - triangle[0], triangle[2] - triangle[0]));
      place.at = place.at + (triangle[0] + triangle[1] + triangle[2]) * (part / 3);
      area += part;
      place.room.push_back(triangle);
    }
  }
  if (area > 0) place.at = place.at * (1 / area);
  if (area == 0 && !polygons.empty()) place.at = {polygons[0][0][0].x, 0, polygons[0][0][0].z};
  place.at.y = elevation;
  return place;
}

double least_width(const std::vector<Polygon>& polygons) {
  double least = infinity;
  if (!(area_of(polygons) > 0)) return least;
  std::vector<Vec2> points, hull;
  for (const Polygon& polygon : polygons) points.insert(points.end(), polygon[0].begin(), polygon[0].end());
  convex_hull(points, hull);
  // The corner that is farthest from a side moves on with that side.
  for (std::size_t i = 0, far = 1; i < hull.size(); ++i) {
    const Vec2 along = unit(hull[(i + 1) % hull.size()] - hull[i]);
    const auto depth = [&](std::size_t corner) { return cross(along, hull[corner % hull.size()] - hull[i]); };
    for (far = std::max(far, i + 1); depth(far + 1) > depth(far);) ++far;
    least = std::min(least, depth(far));
  }
  return least;
}

double area_of(const std::vector<Polygon>& polygons) {
  double area = 0;
  for (const Polygon& polygon : polygons) {
    for (const Outline& ring : polygon)
      area += std::abs(area_of(std::span(ring))) * (&ring == polygon.data() ? 1 : -1);
  }
  return area;
}

Vec2 centroid_of(const std::vector<Polygon>& polygons) { return plan(room_of(polygons, 0).at); }

bool contains(const Polygon& polygon, Vec2 p) {
  bool inside = false;
  for (const Outline& ring : polygon) {
    for (std::size_t i = 1; i < ring.size(); ++i) {
      const Vec2 a = ring[i - 1], b = ring[i];
      if ((a.z > p.z) != (b.z > p.z) && (cross(b - a, p - a) > 0) == (b.z > a.z)) inside = !inside;
    }
  }
  return inside;
}

std::vector<Polygon> add_level(Model& model, const LevelPlan& plan, double elevation, double wall_height) {
  Doorways doorways(plan);
  for (const LevelPlan::Wall& wall : plan.walls) {
    begin_object(model, wall.name);
    for (std::size_t i = 1; i < wall.line.size(); ++i) {
      const Vec2 a = wall.line[i - 1], along = wall.line[i] - a;
      std::vector<Stretch> gaps = doorways.open(a, wall.line[i]);
      gaps.push_back({1, 1});
      double done = 0;
      for (const Stretch gap : gaps) {
        if (gap.from > done)
          add_wall(model, a + along * done, a + along * gap.from, elevation, elevation + wall_height);
        done = std::max(done, gap.to);
      }
    }
  }
  begin_object(model, Object{.name = {}, .id = plan_id});
  std::vector<Polygon> floor = join_floor(plan, doorways.thresholds());
  add_flat(model, floor, elevation);
  for (const LevelPlan::Block& block : plan.blocks) {
    const std::vector<Polygon> top = overlap(block.outline, floor);
    begin_object(model, block.name);
    add_flat(model, top, elevation + block.height);
    for (const Polygon& polygon : top) {
      for (const Outline& ring : polygon) {
        for (std::size_t i = 1; i < ring.size(); ++i)
          add_wall(model, ring[i - 1], ring[i], elevation, elevation + block.height);
      }
    }
  }
  return floor;
}

std::optional<Vec2> find_floor(const std::vector<Polygon>& floor, Vec2 near) {
  constexpr double inset = 0.05;
  std::optional<Vec2> best;
  double nearest = 1;
  bool is_inside = false;
  for (const Polygon& polygon : floor) {
    is_inside = is_inside || contains(polygon, near);
    for (const Outline& ring : polygon) {
      for (std::size_t i = 1; i < ring.size(); ++i) {
        const Vec2 a = ring[i - 1], b = ring[i], on_edge = nearest_on_segment(near, a, b);
        if (a == b || distance(near, on_edge) >= nearest) continue;
        nearest = distance(near, on_edge);
        best = on_edge + left_of(b - a) * (inset / distance(a, b));  // The floor is on the left of its rings.
      }
    }
  }
  return is_inside && nearest >= inset ? near : best;
}

Vec2 point_inside(const Polygon& polygon, Vec2 wanted) {
  if (contains(polygon, wanted)) return wanted;
  double largest = 0;
  for (const auto& [a, b, c] : triangles_of(polygon, 0)) {
    const double area = norm(cross(b - a, c - a));
    if (area > largest) wanted = plan(a + b + c) * (1.0 / 3);
    largest = std::max(largest, area);
  }
  return wanted;
}

std::vector<std::array<Point, 3>> triangles_of(const Polygon& polygon, double elevation) {
  std::vector<Ring> rings;
  for (const Outline& outline : polygon) {
    Ring& ring = rings.emplace_back();
    for (const Vec2 p : outline) ring.push_back({p.x, elevation, p.z});
  }
  return triangulate(rings);
}

}  // namespace voxway
