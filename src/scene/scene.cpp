#include "scene/scene.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>
#include <utility>

#include "geometry/rasterize.hpp"

namespace voxway::scene {
namespace {

constexpr double cells_in_tile = 128;
constexpr double smallest_tile = 6.4;

/// Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection", 1997.
std::optional<double> crossing(const Triangle& triangle, Point from, Point along) {
  constexpr double slack = 1e-9;  // Leaves no gap along an edge that two triangles share.
  const Point ab = triangle.corners[1] - triangle.corners[0];
  const Point ac = triangle.corners[2] - triangle.corners[0];
  const Point p = cross(along, ac);
  const double determinant = dot(ab, p);
  if (std::abs(determinant) < 1e-14) return {};
  const Point offset = from - triangle.corners[0];
  const double u = dot(offset, p) / determinant;
  if (u < -slack || u > 1 + slack) return {};
  const Point q = cross(offset, ab);
  const double v = dot(along, q) / determinant;
  const double share = dot(ac, q) / determinant;
  if (v < -slack || u + v > 1 + slack || share < 0 || share > 1) return {};
  return share;
}

/// The points of a cloud block the view as discs that close every gap. The surface that the line ends on does
/// not hide that end.
std::optional<double> passing(Point point, Point from, Point to, double gap) {
  const double share = dot(point - from, to - from) / dot(to - from, to - from);
  if (!(share >= 0 && share <= 1) || distance(point, to) < 1.5 * gap ||
      distance(point, from + (to - from) * share) > gap / std::numbers::sqrt2)
    return {};
  return share;
}

/// Sets `outline` to the part of a triangle between two heights, as seen from above.
void slice_between(const Triangle& triangle, Interval heights, std::vector<Vec2>& outline) {
  outline.clear();
  Point a = triangle.corners[2];
  for (const Point b : triangle.corners) {
    for (const double y : {a.y < b.y ? heights.low : heights.high, a.y < b.y ? heights.high : heights.low}) {
      if ((a.y < y) != (b.y < y)) outline.push_back(plan(a + (b - a) * ((y - a.y) / (b.y - a.y))));
    }
    if (b.y >= heights.low && b.y <= heights.high) outline.push_back(plan(b));
    a = b;
  }
}

/// For a convex outline that is wound either way, and may have no area.
bool is_within(std::span<const Vec2> outline, Vec2 from, Vec2 to, double radius) {
  if (outline.empty()) return false;
  Interval sides;
  Vec2 a = outline.back();
  for (const Vec2 b : outline) {
    if (squared_distance(from, to, a, b) < radius * radius) return true;
    sides.add(cross(b - a, from - a));
    a = b;
  }
  return (sides.low >= 0 || sides.high <= 0) && std::abs(area_of(outline)) > plan_tolerance * radius;
}

}  // namespace

Box bounds_of(std::span<const Triangle> triangles) {
  Box box = Box::none();
  for (const Triangle& triangle : triangles) {
    for (const Point corner : triangle.corners) box = box.with(corner);
  }
  return box;
}

Scene::Scene(double cell, double gap, bool compact)
    : cell_(cell), gap_(gap), compact_(compact), tiles_({std::max(smallest_tile, cells_in_tile * cell)}) {}

std::vector<Box> Scene::set_body(std::uint32_t id, Body body) {
  for (Triangle& triangle : body.triangles) triangle.body = id;
  body.bounds = bounds_of(body.triangles);
  const auto added = std::make_shared<const Body>(std::move(body));
  std::span<const Triangle> gone;
  if (const auto old = bodies_.find(id); old != bodies_.end()) gone = old->second->triangles;
  tiles_.replace(id, gone, added->triangles);
  std::vector<Box> changed;
  if (!added->triangles.empty()) changed.push_back(added->bounds);
  if (!gone.empty()) changed.push_back(bodies_[id]->bounds);
  if (added->triangles.empty()) {
    bodies_.erase(id);
  } else {
    bodies_[id] = added;
  }
  return changed;
}

std::vector<Box> Scene::set_closed(std::vector<Area> areas) {
  std::vector<Box> changed;
  const auto add_missing = [&](const std::vector<Area>& some, const std::vector<Area>& others) {
    for (const Area& area : some) {
      const auto is_same = [&](const Area& other) {
        return other.box == area.box && other.outline == area.outline;
      };
      if (std::none_of(others.begin(), others.end(), is_same)) changed.push_back(area.box);
    }
  };
  add_missing(areas, closed_);
  add_missing(closed_, areas);
  closed_ = std::move(areas);
  return changed;
}

std::vector<TileKey> Scene::keys() const { return keys_near(std::array{Box{}}, infinity); }

std::optional<Scene::Hit> Scene::first_hit(Point from, Point to) const {
  std::optional<Hit> first;
  const Box box = Box::none().with(from).with(to).grown({gap_ + on_cut, gap_ + on_cut, gap_ + on_cut});
  const std::array ends = {plan(from), plan(to)};
  const Triangle* const* tested = nullptr;
  const auto test_tile = [&](int x, int z) {
    const auto triangles = bin({x, z});
    if (std::exchange(tested, triangles.data()) == triangles.data()) return;  // Still in one large tile.
    tiles_.for_each_near({x, z}, ends, gap_ + on_cut, [&](const Triangle* triangle) {
      const auto& [a, b, c] = triangle->corners;
      if (!box.overlaps({lowest(a, lowest(b, c)), highest(a, highest(b, c))})) return;
      const auto share = triangle->point ? passing(a, from, to, gap_) : crossing(*triangle, from, to - from);
      if (share && (!first || std::tuple(*share, triangle->body, triangle) <
                                  std::tuple(first->share, first->triangle->body, first->triangle)))
        first = Hit{triangle, *share};
    });
  };
  if (distance(plan(from), plan(to)) <= Tiling::reach) {
    test_tile(tiling().index(from.x), tiling().index(from.z));
  } else {
    for_each_square(ends, 0, tiling(), tiling(), test_tile);
  }
  return first;
}

bool Scene::is_in_obstacle(Point feet) const {
  // Up and to each side, askew so that no ray meets an edge. A mesh may be open underneath.
  constexpr std::array<Point, 5> ways = {{{0.0137, 1, 0.0291},
                                          {1, 0.0011, 0.0173},
                                          {-1, 0.0011, 0.0313},
                                          {0.0227, 0.0011, 1},
                                          {0.0119, 0.0011, -1}}};
  const Point from = feet + Point{0, area_slack, 0};
  return std::any_of(bodies_.lower_bound(first_obstacle_body), bodies_.end(), [&](const auto& entry) {
    const Body& body = *entry.second;
    const double across = 2 * distance(body.bounds.min, body.bounds.max);
    return body.bounds.overlaps({from, from}) && std::all_of(ways.begin(), ways.end(), [&](Point way) {
             const auto is_met = [&](const Triangle& triangle) {
               return crossing(triangle, from, way * across).has_value();
             };
             return std::count_if(body.triangles.begin(), body.triangles.end(), is_met) % 2 == 1;
           });
  });
}

bool Scene::is_free(Vec2 from, Vec2 to, double radius, Interval heights) const {
  const Box box = Box::none()
                      .with({from.x, heights.low, from.z})
                      .with({to.x, heights.high, to.z})
                      .grown({radius, 0, radius});
  bool free = std::none_of(closed_.begin(), closed_.end(), [&](const Area& area) {
    return area.box.overlaps(box) && is_within(area.outline, from, to, radius);
  });
  std::vector<Vec2> outline;
  for_each_square(std::array{from, to}, std::max(radius - Tiling::reach, 0.0), tiling(), tiling(),
                  [&](int x, int z) {
                    tiles_.for_each_near({x, z}, std::array{from, to}, radius, [&](const Triangle* triangle) {
                      if (!free) return;
                      const auto& [a, b, c] = triangle->corners;
                      if (!box.overlaps({lowest(a, lowest(b, c)), highest(a, highest(b, c))})) return;
                      slice_between(*triangle, heights, outline);
                      free = !is_within(outline, from, to, radius);
                    });
                  });
  return free;
}

}  // namespace voxway::scene
