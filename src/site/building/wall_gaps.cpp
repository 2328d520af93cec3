// A wall ends in a jamb, which is a short line between its two faces, or as a line that meets no other. A ray
// from there, along the wall, finds what it stops short of.
#include "site/building/wall_gaps.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "base/ranges.hpp"

namespace voxway::site {
namespace {

// In metres.
constexpr double touching = 0.015;
constexpr double shortest_nib = 0.03;
constexpr double deepest_jamb = 0.9;
constexpr double widest_single_door = 1.3;
constexpr double widest_gap = 6;

struct WallEnd {
  Vec2 at;
  Vec2 way;
  double thickness = 0;
  double length = 0;  ///< Of the wall behind it.
};

/// How far the lines that touch a point reach from it, straight along `way`.
double reach_from(const SegmentIndex& walls, Vec2 at, Vec2 way) {
  double reach = 0;
  for (const std::uint32_t i : walls.near(at, touching)) {
    const Segment& wall = walls.all()[i];
    if (runs_along(wall, way)) reach = std::max({reach, dot(wall[0] - at, way), dot(wall[1] - at, way)});
  }
  return reach;
}

std::optional<WallEnd> as_jamb(const SegmentIndex& walls, const Segment& line) {
  const double thickness = span_of(line);
  if (thickness < shortest_nib || thickness > deepest_jamb) return {};
  const Vec2 across = direction_of(line);
  constexpr double casing = 0.06;
  // It has to stand free: a wall that butts against another has no end.
  if (reach_from(walls, line[0], across * -1) > casing || reach_from(walls, line[1], across) > casing)
    return {};
  for (const Vec2 way : {left_of(across), left_of(across) * -1}) {
    const double first = reach_from(walls, line[0], way * -1), second = reach_from(walls, line[1], way * -1);
    const double ahead = std::max(reach_from(walls, line[0], way), reach_from(walls, line[1], way));
    if (std::max(first, second) >= shortest_nib && std::min(first, second) >= touching / 2 &&
        ahead < shortest_nib)
      return WallEnd{middle_of(line), way, thickness, std::max(first, second)};
  }
  return {};
}

std::optional<WallEnd> as_loose_end(const SegmentIndex& walls, Vec2 from, Vec2 at) {
  const Vec2 way = unit(at - from);
  for (const std::uint32_t i : walls.near(at, touching)) {
    if (!runs_along(walls.all()[i], way)) return {};
  }
  if (distance(from, at) < shortest_nib || reach_from(walls, at, way) > touching / 2) return {};
  return WallEnd{at, way, 0, distance(from, at)};
}

/// To the first line that crosses the ray, or that ends beside it.
double free_ahead(const SegmentIndex& walls, const WallEnd& end) {
  constexpr double beside = 0.02;
  const Line ray = Line::through(end.at, end.at + end.way, 1);
  double nearest = infinity;
  for (const std::uint32_t i : walls.near({end.at, end.at + end.way * widest_gap}, beside)) {
    const auto [a, b] = walls.all()[i];
    const double from = ray.distance(a), to = ray.distance(b);
    const auto meet = [&](Vec2 at) {
      if (const double ahead = dot(at - end.at, end.way); ahead > touching)
        nearest = std::min(nearest, ahead);
    };
    if (std::abs(from) <= beside) meet(a);
    if (std::abs(to) <= beside) meet(b);
    if ((from < 0) != (to < 0)) meet(a + (b - a) * (from / (from - to)));
  }
  return nearest;
}

/// A column or a letter is about as thick as it is long. Behind a frame or a mullion, the wall goes on.
bool ends_wall(const SegmentIndex& walls, const WallEnd& end) {
  const double shortest = std::max(0.3, 1.5 * end.thickness);
  const auto behind = walls.near(end.at - end.way * (shortest + 0.1), end.thickness / 2 + shortest_nib);
  return end.length >= shortest || std::any_of(behind.begin(), behind.end(), [&](std::uint32_t i) {
           return runs_along(walls.all()[i], end.way) && span_of(walls.all()[i]) >= shortest;
         });
}

}  // namespace

std::vector<WallGap> find_gaps(const SegmentIndex& walls, const SegmentIndex& sills) {
  std::vector<WallEnd> ends;
  std::vector<Segment> rays;
  for (const Segment& line : walls.all()) {
    for (const auto& end : {as_jamb(walls, line), as_loose_end(walls, line[0], line[1]),
                            as_loose_end(walls, line[1], line[0])}) {
      const double width = end ? free_ahead(walls, *end) : infinity;
      if (width > widest_gap) continue;
      ends.push_back(*end);
      rays.push_back({end->at, end->at + end->way * width});
    }
  }
  const SegmentIndex index(rays);
  std::vector<WallGap> gaps;
  for (std::uint32_t i = 0; i < ends.size(); ++i) {
    const WallEnd& end = ends[i];
    std::optional<std::uint32_t> facing;
    for (const std::uint32_t other : index.near(rays[i][1], end.thickness / 2 + 0.05)) {
      if (dot(ends[other].way, end.way) < -0.95 && std::abs(span_of(rays[other]) - span_of(rays[i])) < 0.1)
        facing = other;
    }
    const double width = span_of(rays[i]);
    const bool counts =
        width <= widest_single_door
            ? ends_wall(walls, end) || (width < narrowest_doorway ? width < 0.15 : facing.has_value())
            : facing && (ends_wall(walls, end) || ends_wall(walls, ends[*facing]));
    const WallGap gap = {rays[i], end.thickness};
    const auto is_on_sill = [&](const Segment& face) { return sills.has_along(face, touching); };
    if (counts || (end.thickness > 0 && ranges::all_of(gap.faces(), is_on_sill))) gaps.push_back(gap);
  }
  return gaps;
}

}  // namespace voxway::site
