#include "erode/wall_offset.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "geometry/fan.hpp"

namespace voxway::erosion {

WallOffset::WallOffset(const clearance::ClearanceMesh& clearance, double radius)
    : clearance_(clearance),
      radius_(radius),
      reach_(radius - wall_slack),
      widest_turn_(widest_turn(radius)),
      tight_turn_(std::min(turn_for(radius, chord_tolerance), widest_turn_)) {}

/// Whether a passage between these directions from a corner has so little to spare that a polygon round the
/// corner's circle could close it. If they are the same, any passage counts.
bool WallOffset::is_tight(std::int32_t out, Vec2 first, Vec2 last) const {
  constexpr double square = 1e-4;  // The sine below which a passage leaves at the very edge of the fan.
  const auto edges = clearance_.half_edges();
  for (std::int32_t spoke = edges[previous_edge(out)].twin; spoke >= 0;
       spoke = edges[previous_edge(spoke)].twin) {
    const double width = edges[spoke].width;
    if (!edges[spoke].fits(radius_) || width > 2 * (radius_ + corner_excess)) continue;
    const Vec2 way = edges[next_edge(spoke)].from - edges[spoke].from;
    if (first == last || (cross(way, first) > square * width && cross(last, way) > square * width))
      return true;
  }
  return false;
}

/// Radians by which the walls turn away from the floor at a corner. Empty if the floor winds more than once
/// round it: a spiral stair may, and the two faces of a wall with no thickness may cross by rounding.
std::optional<double> WallOffset::turn_at(std::int32_t in, std::int32_t out) const {
  constexpr double parallel = 1e-9;  // A sine.
  const auto edges = clearance_.half_edges();
  const Vec2 corner = edges[out].from;
  const Vec2 before = unit(corner - edges[in].from);
  const Vec2 after = unit(edges[next_edge(out)].from - corner);
  bool past_half = false;
  for (std::int32_t spoke = out; spoke >= 0; spoke = edges[previous_edge(spoke)].twin) {
    const clearance::HalfEdge& next = edges[previous_edge(spoke)];
    const double side = cross(after, next.from - corner);
    if (past_half && side > parallel * next.width) return {};
    past_half = past_half || side < -parallel * next.width;
  }
  const double turn = portable(std::atan2(cross(after, before), dot(before, after)));
  return past_half && turn < -std::numbers::pi / 2 ? std::numbers::pi : turn;
}

/// Appends the corners of an arc from one direction to another, in half steps that turn by `turn`. They are
/// on the circle if it is `tight`, and otherwise the sides touch the circle.
void WallOffset::add_arc(Vec2 corner, Vec2 first, Vec2 last, double turn, int half_steps, bool tight) {
  const double cosine = portable(std::cos(turn));
  const double sine = portable(std::sin(turn));
  const double outer = tight ? reach_ : reach_ / cosine;
  for (int i = 0; i < half_steps; ++i) {
    if ((i % 2 == 0) == tight) outline_.push_back(corner + first * outer);
    first = first * cosine + left_of(first) * sine;
  }
  outline_.push_back(corner + last * ((half_steps % 2 == 0) == tight ? outer : outer * cosine));
}

/// The corners of half the fan between two walls, from the middle of that fan to the wall that it belongs to.
/// False if the floor winds round there, which leaves the fan to the wedges.
bool WallOffset::add_fan(std::int32_t in, std::int32_t out, bool first_half) {
  const auto [corner, end] = clearance_.ends_of(out);
  const Vec2 before = unit(corner - clearance_.half_edges()[in].from);
  const Vec2 after = unit(end - corner);
  const Vec2 normal = left_of(first_half ? before : after);
  const std::optional<double> turn = turn_at(in, out);
  if (!turn || *turn <= 0) {
    outline_.push_back(corner + normal * reach_);
    return turn.has_value();
  }
  const bool tight = *turn > tight_turn_ / 2 && is_tight(out, left_of(before), left_of(after));
  const int steps = fan_steps(*turn, tight ? tight_turn_ : widest_turn_);
  const auto first = std::ptrdiff_t(outline_.size());
  add_arc(corner, normal, unit(*turn > std::numbers::pi / 2 ? before - after : left_of(before + after)),
          (first_half ? -*turn : *turn) / (2 * steps), steps, tight);
  std::reverse(outline_.begin() + first, outline_.end());
  return true;
}

/// Of the outline, from its end back, but for the one that ends at `skipped`.
void WallOffset::add_sides(std::size_t skipped) {
  for (std::size_t i = outline_.size() - 1; i > 0; --i) {
    const double length = distance(outline_[i - 1], outline_[i]);
    if (i != skipped && length > on_cut)
      sides_.push_back(Line::through(outline_[i - 1], outline_[i], length));
  }
}

/// True if the floor winds round its start.
bool WallOffset::set_wall(std::int32_t wall) {
  const auto [from, to] = source_ = clearance_.ends_of(wall);
  first_triangle_ = wall / 3;
  outline_.assign(1, to);
  add_fan(wall, clearance_.wall_from(next_edge(wall)), true);
  const std::size_t middle = outline_.size();
  const bool winds = !add_fan(clearance_.wall_to(wall), wall, false);
  std::reverse(outline_.begin() + std::ptrdiff_t(middle), outline_.end());
  outline_.push_back(from);

  // The side along the wall comes first, so that it leaves the largest part whole. It is made from the wall's
  // own line, as the offsets of a short wall's ends would give it no direction to speak of.
  const Line own = Line::through(from, to, distance(from, to));
  sides_.assign(1, {own.normal * -1, -own.offset - reach_});
  add_sides(middle);
  sides_.push_back(own);
  return winds;
}

/// The part of the circle round the start of `wall` that is in the triangle of one of its spokes.
void WallOffset::set_wedge(std::int32_t spoke, std::int32_t wall) {
  const auto [corner, end] = clearance_.ends_of(spoke);
  source_ = {corner, corner};
  first_triangle_ = spoke / 3;
  const Vec2 first = unit(end - corner);
  const Vec2 last = unit(clearance_.half_edges()[previous_edge(spoke)].from - corner);
  const double turn = portable(std::atan2(std::abs(cross(first, last)), dot(first, last)));
  const bool tight = is_tight(wall, {}, {});
  const int steps = std::max(1, int(std::ceil(turn / (tight ? tight_turn_ : widest_turn_))));
  outline_.clear();
  if (!tight) outline_.push_back(corner + first * reach_);
  add_arc(corner, first, last, turn / (2 * steps), 2 * steps, tight);
  // The arc of a sliver has no length, so its far side is made square to it.
  sides_ = {Line::through(corner, corner + first, 1), Line::through(corner + last, corner, 1)};
  add_sides(0);
  if (sides_.size() == 2) sides_.push_back({first * -1, -dot(first, corner) - reach_});
}

/// Whether a part of an edge is inside, where what is on its right is further from the wall.
bool WallOffset::leads_away(Vec2 from, Vec2 to) const {
  Interval shares = {0, 1};
  for (const Line& side : sides_) {
    const double first = side.distance(from) + on_cut;
    const double last = side.distance(to) + on_cut;
    if (first < 0 && last < 0) return false;
    if (first < 0) shares.low = std::max(shares.low, first / (first - last));
    if (last < 0) shares.high = std::min(shares.high, first / (first - last));
  }
  const auto leaves_at = [&](double share) {
    const Vec2 at = from + (to - from) * share;
    return cross(to - from, nearest_on_segment(at, source_[0], source_[1]) - from) >= 0;
  };
  return !shares.empty() && (leaves_at(shares.low) || leaves_at(shares.high));
}

const std::vector<std::int32_t>& WallOffset::triangles(VisitedSet& seen) {
  const auto edges = clearance_.half_edges();
  seen.reset(clearance_.triangle_count());
  seen.mark(first_triangle_);
  triangles_.assign(1, first_triangle_);
  for (std::size_t i = 0; i < triangles_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
    for (std::int32_t edge = 3 * triangles_[i]; edge < 3 * triangles_[i] + 3; ++edge) {
      const std::int32_t twin = edges[edge].twin;
      if (twin < 0 || seen.has(twin / 3) || !leads_away(edges[edge].from, edges[twin].from)) continue;
      seen.mark(twin / 3);
      triangles_.push_back(twin / 3);
    }
  }
  return triangles_;
}

}  // namespace voxway::erosion
