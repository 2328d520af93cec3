#include "path/lattice.hpp"

#include <algorithm>
#include <cmath>

#include "clearance/surface_walk.hpp"
#include "geometry/rasterize.hpp"
#include "path/corridor_search.hpp"

namespace voxway {
namespace {

/// For a journey that winds through its whole ellipse, or rides out of it.
constexpr double most_in_lattice = 20'000;

/// Adds each standing place over a point that is in one of the lattice's triangles.
void add_floors(const PathQuery& query, Vec2 at, Lattice& lattice) {
  const clearance::ClearanceMesh& clearance = query.clearance();
  clearance.for_each_floor(at, [&](const clearance::FacetRef& ref) {
    const auto location = location_on(clearance, ref, at);
    if (location &&
        std::binary_search(lattice.triangles.begin(), lattice.triangles.end(), location->triangle) &&
        nearest_wall(clearance, location->triangle, at, at, query.radius()).edge < 0)
      lattice.locations.push_back(*location);
  });
}

/// Whether a triangle is wide and uneven enough that a way round may be shorter than the way across.
bool is_hilly(const clearance::ClearanceMesh& clearance, std::int32_t triangle) {
  constexpr double least_inradius = 0.75;
  constexpr int divisions = 5;
  const auto [a, b, c] = clearance.corners_of(triangle);
  const HeightRange range = clearance.heights_of(triangle);
  const double least = std::max(clearance.profile().step, clearance.profile().height / 8);
  if (range.high - range.low < least ||
      cross(b - a, c - a) < least_inradius * (distance(a, b) + distance(b, c) + distance(c, a)))
    return false;
  Interval off_plane;
  for (int i = 0; i <= divisions; ++i) {
    for (int k = 0; i + k <= divisions; ++k) {
      const Vec2 at = a + ((b - a) * (i + 0.5) + (c - a) * (k + 0.5)) * (1 / (divisions + 1.5));
      off_plane.add(height_in(clearance, triangle, at) - height_between_corners(clearance, triangle, at));
    }
  }
  return off_plane.high - off_plane.low > least;
}

}  // namespace

Lattice lattice_between(const PathQuery& query, const clearance::FloorPoint& from,
                        std::span<const clearance::FloorPoint> goals, PathQuery::Rides rides, double limit,
                        double spacing, std::span<const Point> along) {
  Lattice lattice = {CorridorSearch().spread(query, from, goals, {rides, limit})};
  Box box = Box::none();
  for (const std::int32_t triangle : lattice.triangles) {
    const Box own = query.clearance().bounds_of(triangle);
    box = box.with(own.min).with(own.max);
  }
  const double span = limit / query.pace();
  Box ellipses = Box::none();
  for (const clearance::FloorPoint& goal : goals) {
    const Point middle = (from.point() + goal.point()) * 0.5;
    ellipses = ellipses.with(middle - Point{span, 0, span} * 0.5).with(middle + Point{span, 0, span} * 0.5);
  }
  box = {highest(box.min, ellipses.min), lowest(box.max, ellipses.max)};
  const Vec2 size = plan(box.max - box.min);
  lattice.spacing = std::max(spacing, std::sqrt(size.x * size.z / most_in_lattice));

  // It is laid along the way to a goal, so that it turns with the model.
  const Vec2 way = goals[0].at == from.at ? Vec2{1, 0} : goals[0].at - from.at;
  const Vec2 ahead = unit(way);
  Interval rows;
  Interval columns;
  for (const Vec2 corner : box.outline()) {
    rows.add(dot(ahead, corner - from.at) / lattice.spacing);
    columns.add(cross(ahead, corner - from.at) / lattice.spacing);
  }
  constexpr double band = 5;  // Spacings, to each side.
  const auto is_in_band = [&](Vec2 at) {
    const auto is_near = [&](Point a, Point b) {
      return squared_distance(at, plan(a), plan(b)) < band * band * lattice.spacing * lattice.spacing;
    };
    return along.empty() || std::adjacent_find(along.begin(), along.end(), is_near) != along.end();
  };
  for (int row = int(rows.low); row <= rows.high; ++row) {
    for (int column = int(columns.low); column <= columns.high; ++column) {
      const Vec2 at = from.at + (ahead * row + left_of(ahead) * column) * lattice.spacing;
      const auto is_on_way = [&](const clearance::FloorPoint& goal) {
        return distance(from.at, at) + distance(at, goal.at) < span;
      };
      if (std::any_of(goals.begin(), goals.end(), is_on_way) && is_in_band(at))
        add_floors(query, at, lattice);
    }
  }
  return lattice;
}

bool is_lengthened_by_hills(const clearance::ClearanceMesh& clearance, const Route& route, double factor) {
  constexpr double widest_top = 2;
  double total = 0;
  std::array<double, 2> extras = {};  // On the way up and down, since the last level stretch.
  double level = 0;
  std::pair<std::int32_t, bool> known = {-1, false};
  for (std::size_t i = 1; i < route.points.size(); ++i) {
    const Point a = route.points[i - 1];
    const Point b = route.points[i];
    const double extra = distance(a, b) - distance(plan(a), plan(b));
    const auto at = extra < height_tolerance ? std::nullopt
                                             : find_location(clearance, (a + b) * 0.5,
                                                             clearance.profile().step + surface_tolerance);
    if (at && at->triangle != known.first) known = {at->triangle, is_hilly(clearance, at->triangle)};
    level = at && known.second ? 0 : level + distance(a, b);
    if (level == 0) extras[b.y > a.y ? 0 : 1] += extra;
    if (level < widest_top && i + 1 < route.points.size()) continue;
    total += std::min(extras[0] + extras[1], 8 * std::min(extras[0], extras[1]));
    extras = {};
  }
  return total > (factor - 1) * route.length;
}

Lattice lattice_on_hills(const PathQuery& query) {
  constexpr double least_spacing = 0.4;
  constexpr double most_on_hills = 200'000;
  const clearance::ClearanceMesh& clearance = query.clearance();
  Lattice lattice;
  double area = 0;
  for (std::int32_t triangle = 0; triangle < clearance.triangle_count(); ++triangle) {
    if (!is_hilly(clearance, triangle)) continue;
    lattice.triangles.push_back(triangle);
    area += area_of(clearance.corners_of(triangle));
  }
  const scene::Tiling squares = {lattice.spacing = std::max(least_spacing, std::sqrt(area / most_on_hills))};
  for (const std::int32_t triangle : lattice.triangles) {
    const auto corners = clearance.corners_of(triangle);
    for_each_square(corners, 0, squares, squares, [&](int x, int z) {
      const Vec2 at = squares.low({x, z});
      if (shares_inside(corners, at, at).empty() ||
          nearest_wall(clearance, triangle, at, at, query.radius()).edge >= 0)
        return;
      if (const auto location = location_in(clearance, triangle, at)) lattice.locations.push_back(*location);
    });
  }
  return lattice;
}

}  // namespace voxway
