#include "path/lattice.hpp"

#include <algorithm>
#include <cmath>

#include "path/corridor_search.hpp"

namespace voxway {
namespace {

/// For a journey that winds through its whole ellipse, or rides out of it.
constexpr double most_in_lattice = 20'000;

/// Adds each standing place over a point that is in one of the lattice's triangles.
void add_floors(const PathQuery& query, Vec2 at, Lattice& lattice) {
  const NavMesh& navmesh = query.navmesh();
  navmesh.for_each_floor(at, [&](const FacetRef& ref) {
    const auto location = location_on(navmesh, ref, at);
    if (location && std::binary_search(lattice.triangles.begin(), lattice.triangles.end(), location->triangle) &&
        nearest_wall(navmesh, location->triangle, at, at, query.radius()).edge < 0)
      lattice.locations.push_back(*location);
  });
}

}  // namespace

Lattice lattice_between(const PathQuery& query, const Location& from, std::span<const Location> goals,
                        PathQuery::Rides rides, double limit, double spacing) {
  Lattice lattice = {CorridorSearch().spread(query, from, goals, {rides, limit})};
  Box box = Box::none();
  for (const std::int32_t triangle : lattice.triangles) {
    const Box own = query.navmesh().bounds_of(triangle);
    box = box.with(own.min).with(own.max);
  }
  const double span = limit / query.pace();
  Box ellipses = Box::none();
  for (const Location& goal : goals) {
    const Point middle = (from.point() + goal.point()) * 0.5;
    ellipses = ellipses.with(middle - Point{span, 0, span} * 0.5).with(middle + Point{span, 0, span} * 0.5);
  }
  box = {highest(box.min, ellipses.min), lowest(box.max, ellipses.max)};
  const Vec2 size = plan(box.max - box.min);
  lattice.spacing = std::max(spacing, std::sqrt(size.x * size.z / most_in_lattice));

  // It is laid along the way to a goal, so that it turns with the model.
  const Vec2 way = goals[0].at == from.at ? Vec2{1, 0} : goals[0].at - from.at;
  const Vec2 ahead = way * (1 / norm(way));
  Interval rows;
  Interval columns;
  for (const Vec2 corner : box.outline()) {
    rows.add(dot(ahead, corner - from.at) / lattice.spacing);
    columns.add(cross(ahead, corner - from.at) / lattice.spacing);
  }
  for (int row = int(rows.low); row <= rows.high; ++row) {
    for (int column = int(columns.low); column <= columns.high; ++column) {
      const Vec2 at = from.at + (ahead * row + left_of(ahead) * column) * lattice.spacing;
      const auto is_on_way = [&](const Location& goal) {
        return distance(from.at, at) + distance(at, goal.at) < span;
      };
      if (std::any_of(goals.begin(), goals.end(), is_on_way)) add_floors(query, at, lattice);
    }
  }
  return lattice;
}

}  // namespace voxway
