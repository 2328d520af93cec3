#include "route/lay.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/compiler.hpp"

namespace voxway::route {
namespace {

/// A bit for each of four overhangs that has corners on both sides of a line, or near it.
unsigned astride(const navmesh::OverhangBounds& bounds, float x, float z, float offset) {
  static constexpr std::array<unsigned, 4> bits = {1, 2, 4, 8};
  unsigned found = 0;
  VOXWAY_UNROLL(1)  // So that it is vectorised.
  for (std::size_t i = 0; i < 4; ++i) {
    const auto side = [&](std::size_t corner) { return x * bounds.xs[corner][i] + z * bounds.zs[corner][i]; };
    const auto least = [](float a, float b) { return a < b ? a : b; };
    const auto most = [](float a, float b) { return a > b ? a : b; };
    const float low = least(least(side(0), side(1)), least(side(2), side(3))) - offset;
    const float high = most(most(side(0), side(1)), most(side(2), side(3))) - offset;
    found |= bits[i] & -unsigned(most(low, -high) < float(index_padding));
  }
  return found;
}

double headroom_along(const navmesh::Detail& detail, Vec2 from, Vec2 to, double least) {
  const Vec2 normal = left_of(unit(to - from));
  const auto offset = float(dot(normal, from - detail.origin));
  // A line along a wall is on the very edge of the overhangs, which end with the polygon.
  const Vec2 inward = normal * std::copysign(carve_tolerance, -offset);
  for (std::size_t first = 0;
       first < detail.overhangs.size() && detail.overhangs[first].least < least - height_tolerance;
       first += 4) {
    unsigned near = astride(detail.overhang_bounds[first / 4], float(normal.x), float(normal.z), offset);
    for (; near != 0; near &= near - 1) {
      const std::size_t i = first + std::countr_zero(near);
      if (i >= detail.overhangs.size() || detail.overhangs[i].least >= least - height_tolerance) return least;
      const navmesh::Overhang& overhang = detail.overhangs[i];
      const Interval shares = shares_inside(detail.corners_of(overhang), from + inward, to + inward);
      if (shares.empty()) continue;
      const double ends = std::min(overhang.headroom.at(from + (to - from) * shares.low),
                                   overhang.headroom.at(from + (to - from) * shares.high));
      least = std::min(least, std::max<double>(ends, overhang.least));
    }
  }
  return least;
}

float narrowest_along(const navmesh::Detail& detail, Vec2 from, Vec2 to, float least) {
  for (const navmesh::Bottleneck& bottleneck : detail.bottlenecks) {
    if (bottleneck.width >= least) break;
    if (bottleneck.line.distance(from) * bottleneck.line.distance(to) <= 0) return bottleneck.width;
  }
  return least;
}

}  // namespace

void Layer::follow(const Graph& graph, const Leg& leg, Measures& measures) {
  constexpr double least_straight = 1e-4;
  const navmesh::Polygon* polygons = graph.navmesh().polygons().data();
  const navmesh::Polygon* polygon = &polygons[leg.from.polygon];
  const Plane* floor = &polygon->detail->heights.plane_at(leg.from.at);
  corners_.clear();
  corners_.push_back({leg.from.at, 0});
  stretches_.clear();
  stretches_.add() = {floor, leg.from.at, 0};
  prices_.clear();
  prices_.push_back({polygon->weight, 0});
  covered_.clear();
  float cover = std::min(polygon->cover, float(measures.headroom));
  auto width = float(measures.narrowest);
  float level = polygon->is_level() ? polygon->low : NAN;  // Of the last polygon, if it was level.
  std::int32_t passed = 0;
  for (const Waypoint& waypoint : leg.waypoints) {
    const Vec2 from = corners_.back().point;
    const double walked = corners_.back().at;
    const Vec2 along = waypoint.at - from;
    const double length = norm(along);
    if (length == 0 || (length < least_straight && &waypoint != &leg.waypoints.back())) {
      passed = waypoint.passed;
      polygon = &polygons[leg.polygon_after(graph, passed)];
      corners_.back().point = waypoint.at;
      continue;
    }
    corners_.push_back({waypoint.at, walked + std::max(length, least_stretch), along * (1 / length)});
    if (!floor->level() && walked > 0) stretches_.add() = {floor, from, walked};
    for (double reached = 0;;) {
      const Portal* exit = passed < waypoint.passed ? &graph.portals()[leg.portals[passed++]] : nullptr;
      const double share = exit != nullptr ? exit->crossing(from, along, reached) : 1;
      if (share > reached) {
        cover = std::min(cover, polygon->cover);
        if (polygon->headroom < cover)
          covered_.add() = {polygon, from + along * reached, from + along * share};
        if (polygon->narrowest < width)
          width = narrowest_along(*polygon->detail, from + along * reached, from + along * share, width);
        if (polygon->weight != prices_.back().weight)
          prices_.push_back({polygon->weight, walked + length * reached});
        if (polygon->low != level || polygon->high != level) {
          polygon->detail->heights.follow(from, along, {reached, share}, floor, [&](double enter) {
            stretches_.add() = {floor, from + along * enter, walked + length * enter};
          });
          level = polygon->is_level() ? polygon->low : NAN;
          if (polygon->detail->hilly) measures.hills += polygon->weight * length * (share - reached);
        }
      }
      if (exit == nullptr) break;
      reached = share;
      polygon = &polygons[exit->to];
    }
  }
  if (corners_.size() == 1) covered_.add() = {polygon, leg.from.at, leg.from.at};
  measures.headroom = std::min<double>(measures.headroom, cover);
  measures.narrowest = width;
}

double Layer::least_headroom(double least) {
  if (covered_.size() == 0) return least;
  // The piece that may have the least goes first, which mostly rules out all others.
  const auto pieces = covered_.all();
  std::iter_swap(pieces.begin(),
                 std::min_element(pieces.begin(), pieces.end(), [](const Piece& a, const Piece& b) {
                   return a.polygon->headroom < b.polygon->headroom;
                 }));
  for (const Piece& piece : pieces) {
    if (piece.polygon->headroom < least - height_tolerance)
      least = headroom_along(*piece.polygon->detail, piece.from, piece.to, least);
  }
  return least;
}

void Layer::measure_cost(std::span<const Point> points, Measures& measures) const {
  const double length = length_of(points);
  measures.length += length;
  if (prices_.size() == 1) {
    measures.cost += prices_[0].weight * length;
    return;
  }
  const Price* price = prices_.data();
  double at = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const double run = distance(plan(points[i - 1]), plan(points[i]));
    const double end = at + run;
    double weighted = 0;
    for (; price != &prices_.back() && price[1].at < end; ++price)
      weighted += price->weight * (price[1].at - std::exchange(at, price[1].at));
    weighted += price->weight * (end - std::exchange(at, end));
    measures.cost += distance(points[i - 1], points[i]) * (run > 0 ? weighted / run : price->weight);
  }
}

VOXWAY_FLATTEN void Layer::lay(const Graph& graph, const Leg& leg, std::vector<Point>& points,
                               Measures& measures) {
  follow(graph, leg, measures);
  measures.headroom = least_headroom(measures.headroom);
  const std::size_t first = points.size();
  points.push_back(leg.from.point());
  if (stretches_.size() == 1 && stretches_[0].floor->level()) {
    for (const LineCorner& corner : std::span(corners_).subspan(1))
      points.push_back({corner.point.x, leg.from.height, corner.point.z});
  } else if (corners_.size() > 1) {
    section_.add_points(corners_, stretches_.all(), graph.navmesh().gait(), points);
  }
  measure_cost(std::span(points).subspan(first), measures);
}

}  // namespace voxway::route
