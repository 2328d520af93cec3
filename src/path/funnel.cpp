// String pulling with tangents between discs on the corners (Demyen, "Efficient Triangulation-Based
// Pathfinding", 2006). It starts from the bends that the search found. A corner that comes within a radius of
// a straight is added, and one that the line turns away from is dropped.
//
// Invariant: the disc sweeps a band along each straight and a sector at each corner, and a line is returned
// only if no wall enters any of them.
#include "path/funnel.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "path/funnel_tree.hpp"

namespace voxway {
namespace {

/// A corner with the disc around it, which the route wraps round.
struct Pivot {
  Vec2 centre;
  double radius;  // Positive if it is on the route's left, and 0 for an end.
  std::int32_t triangle;
  std::int32_t index;  // About where it is among the leg's edges.
  Vec2 heading = {};   // Of the straight that leaves it.
};

/// The line that touches two pivots, each on its own side.
struct Straight {
  Vec2 start;
  Vec2 heading;
  double length;

  Straight(const Pivot& from, const Pivot& to) {
    const Vec2 between = to.centre - from.centre;
    const double squared = dot(between, between);
    const double shift = to.radius - from.radius;
    length = std::sqrt(std::max(squared - shift * shift, 0.0));
    heading = between * length - left_of(between) * shift;
    heading = squared == 0 ? Vec2{1, 0} : heading * (1 / (length > 0 ? squared : norm(heading)));
    start = from.centre - left_of(heading) * from.radius;
  }

  /// A point as distances along it and to its left.
  [[nodiscard]] Vec2 place(Vec2 point) const {
    return {dot(heading, point - start), cross(heading, point - start)};
  }
};

/// The triangle in which a line ends, if a disc can follow it.
std::optional<std::int32_t> follow_line(const clearance::ClearanceMesh& clearance, clearance::FloorPoint from,
                                        std::span<const Vec2> line, double radius) {
  const double least = std::max(radius - arc_tolerance, 0.0);
  for (const Vec2 to : line) {
    const clearance::WalkEnd end = walk(clearance, from.triangle, from.at, to);
    if (end.wall >= 0 || nearest_wall(clearance, from.triangle, from.at, to, least).edge >= 0) return {};
    from.at = to;
    from.triangle = end.triangle;
  }
  return from.triangle;
}

class DiscFunnel {
 public:
  bool pull(const clearance::ClearanceMesh& clearance, const Corridor& leg, const FunnelOptions& options,
            std::vector<Vec2>& line) {
    clearance_ = &clearance;
    half_edges_ = clearance.half_edges().data();
    leg_ = &leg;
    options_ = options;
    if (options.margin > 0) share_out_room();
    ahead_.assign(1, {leg.to.at, 0, leg.to.triangle, std::int32_t(leg.edges.size())});
    for (auto bend = leg.bends.rbegin(); bend != leg.bends.rend(); ++bend) {
      if (const Pivot pivot = pivot_of(*bend); pivot.centre != ahead_.back().centre) ahead_.push_back(pivot);
    }
    behind_.assign(1, {leg.from.at, 0, leg.from.triangle, 0});
    for (std::size_t tries = 64 + 16 * leg.edges.size(); !ahead_.empty(); --tries) {
      if (tries == 0) return false;
      const Straight straight(behind_.back(), ahead_.back());
      if (behind_.size() > 1 && is_slack(straight.heading)) {
        behind_.pop_back();
        continue;
      }
      crosses_wall_ = false;
      if (const auto intruder = find_intruder(straight)) {
        ahead_.push_back(*intruder);
        continue;
      }
      if (behind_.size() > 1 && !check_sector(straight.heading)) continue;
      // A pivot that is about to be dropped may leave a straight that is never walked.
      behind_.back().heading = straight.heading;
      behind_.push_back(ahead_.back());
      blocked_.resize(behind_.size());
      blocked_.back() = crosses_wall_;
      ahead_.pop_back();
    }
    const bool clear =
        options.margin == 0 && std::find(blocked_.begin() + 1, blocked_.end(), true) == blocked_.end();
    const std::size_t size = line.size();
    for (std::size_t i = 1; i + 1 < behind_.size(); ++i)
      add_arc(behind_[i], behind_[i - 1].heading, behind_[i].heading, line);
    line.push_back(leg.to.at);
    // The quick tests may meet a wall of another storey where the floor winds over itself, and know no
    // margin.
    if (clear) return true;
    const auto last = follow_line(clearance, leg.from, std::span(line).subspan(size), options.radius);
    const auto end =
        last && *last != leg.to.triangle ? location_in(clearance, *last, leg.to.at) : std::nullopt;
    if (last == leg.to.triangle ||
        (end && std::abs(end->height() - leg.to.height()) <= clearance.profile().step + height_tolerance))
      return true;
    line.resize(size);
    return false;
  }

 private:
  [[nodiscard]] Vec2 corner_of(std::int32_t end) const {
    const std::int32_t edge = leg_->edges[end / 2];
    return half_edges_[end % 2 == 0 ? edge : half_edges_[edge].twin].from;
  }

  [[nodiscard]] Pivot pivot_of(std::int32_t end) const {
    const double radius = options_.margin > 0 ? radii_[end] : options_.radius;
    return {corner_of(end), end % 2 == 0 ? radius : -radius, leg_->edges[end / 2] / 3, end / 2};
  }

  /// Gives each end of each portal a radius that leaves room for the other end, its neighbours and the leg's
  /// ends.
  void share_out_room() {
    const auto count = std::int32_t(2 * leg_->edges.size());
    radii_.resize(count);
    for (std::int32_t end = 0; end < count; ++end) {
      const Vec2 corner = corner_of(end);
      const double room = std::min({half_edges_[leg_->edges[end / 2]].width / 2.0,
                                    distance(corner, leg_->from.at), distance(corner, leg_->to.at)});
      radii_[end] = std::clamp(room - width_slack, options_.radius, options_.radius + options_.margin);
    }
    constexpr double widening = 0.5;  // Metres of radius for each metre along the wall.
    const auto limit = [&](std::int32_t end, std::int32_t by) {
      radii_[end] = std::min(radii_[end], radii_[by] + widening * distance(corner_of(end), corner_of(by)));
    };
    for (std::int32_t end = 2; end < count; ++end) limit(end, end - 2);
    for (std::int32_t end = count - 3; end >= 0; --end) limit(end, end + 2);
  }

  /// Whether the route would turn away from the last pivot, and so does not need it.
  [[nodiscard]] bool is_slack(Vec2 out) const {
    const Pivot& before = behind_[behind_.size() - 2];
    const Pivot& pivot = behind_.back();
    if (cross(before.heading, out) * pivot.radius >= 0) return false;
    if (dot(before.heading, out) > 0) return true;
    // Round the tip of a thin wall, a route can turn through more than half a circle. But where an end of the
    // leg lies on the line between two corners, that line is a portal and no wall.
    const Vec2 in = pivot.centre - before.centre;
    const Vec2 on = ahead_.back().centre - pivot.centre;
    const double nearer_radius = dot(in, in) < dot(on, on) ? before.radius : ahead_.back().radius;
    return cross(in, on) * pivot.radius < (nearer_radius == 0 ? 1e-9 : -1e-9);
  }

  /// Which end of which of the leg's edges a corner is, if it is one near the straight in hand.
  [[nodiscard]] std::optional<std::int32_t> end_at(Vec2 corner) const {
    constexpr std::int32_t overlap = 12;
    const auto [low, high] = std::minmax(behind_.back().index, ahead_.back().index);
    const std::int32_t last = 2 * std::min(high + overlap, std::int32_t(leg_->edges.size()));
    for (std::int32_t end = 2 * std::max(low - overlap, 0); end < last; ++end) {
      if (corner_of(end) == corner) return end;
    }
    return {};
  }

  /// The corridor's corner that is deepest inside the band around a straight. Failing that, any other corner
  /// there: the band may then hold floor of another storey too, but the first corner met is on this one.
  std::optional<Pivot> find_intruder(const Straight& straight) {
    std::optional<Pivot> intruder;
    std::optional<Pivot> stranger;
    double deepest = width_slack;
    const auto is_beside = [&](Vec2 corner, Vec2 at) {
      return at.x > 0 && at.x < straight.length && corner != behind_.back().centre &&
             corner != ahead_.back().centre;
    };
    const auto weigh = [&](const Pivot& pivot, Vec2 at) {
      if (const double depth = pivot.radius > 0 ? pivot.radius - at.z : at.z - pivot.radius;
          depth > deepest) {
        deepest = depth;
        intruder = pivot;
      }
    };
    const auto last = std::min(2 * ahead_.back().index + 2, std::int32_t(2 * leg_->edges.size()));
    for (std::int32_t end = 2 * behind_.back().index; options_.margin > 0 && end < last; ++end) {
      const Vec2 at = straight.place(corner_of(end));
      if (std::abs(at.z) < radii_[end] && is_beside(corner_of(end), at)) weigh(pivot_of(end), at);
    }
    spread_along(straight, [&](std::int32_t edge, Vec2 at) {
      const Vec2 corner = half_edges_[edge].from;
      if (!is_beside(corner, at)) return;
      if (const auto end = end_at(corner)) {
        weigh(pivot_of(*end), at);
      } else if (!stranger) {
        stranger = {corner, at.z > 0 ? options_.radius : -options_.radius, edge / 3, behind_.back().index};
      }
    });
    return intruder ? intruder : stranger;
  }

  /// Spreads over the triangles within a radius of a straight, and calls `found` for each corner that near.
  template <class Found>
  void spread_along(const Straight& straight, Found found) {
    const double reach = options_.radius - width_slack;
    const Vec2 pivot = straight.place(behind_.back().centre);
    const Pivot& next = ahead_.back();
    bool arrives = false;
    const auto test = [&](std::int32_t edge, Vec2 at) {
      arrives |= half_edges_[edge].from == next.centre;
      if (std::abs(at.z) < reach) found(edge, at);
    };
    const auto spread = [&](std::int32_t edge, Vec2 a, Vec2 b) {
      const std::int32_t twin = half_edges_[edge].twin;
      const Vec2 along = b - a;
      const double off_centre = std::abs(cross(along, Vec2{straight.length / 2, 0} - a));
      const double half_across = std::abs(along.z) * straight.length / 2;
      if (twin < 0) {
        const double kept = reach - clearance_slack;
        crosses_wall_ |= (std::min(a.z, b.z) < kept) & (std::max(a.z, b.z) > -kept) &
                         (std::max(a.x, b.x) > 0) & (std::min(a.x, b.x) < straight.length) &
                         (off_centre < half_across + std::abs(along.x) * kept);
        return;
      }
      const bool in_band = (std::min(a.z, b.z) < reach) & (std::max(a.z, b.z) > -reach) &
                           (std::max(a.x, b.x) >= -width_slack) & (std::min(a.x, b.x) <= straight.length) &
                           (off_centre <= half_across + std::abs(along.x) * reach + width_slack);
      // The pivot's own triangles lead to the band.
      if ((in_band || a == pivot || b == pivot) && seen_.mark(twin / 3)) pending_.push_back({twin, b, a});
    };
    const std::int32_t first = 3 * behind_.back().triangle;
    seen_.reset(clearance_->triangle_count());
    seen_.mark(first / 3);
    const std::array corners = {straight.place(half_edges_[first].from),
                                straight.place(half_edges_[first + 1].from),
                                straight.place(half_edges_[first + 2].from)};
    for (int i = 0; i < 3; ++i) {
      test(first + i, corners[i]);
      spread(first + i, corners[i], corners[(i + 1) % 3]);
    }
    while (!pending_.empty()) {
      const Entry entry = pending_.back();
      pending_.pop_back();
      const std::int32_t far = previous_edge(entry.edge);
      const Vec2 apex = straight.place(half_edges_[far].from);
      test(far, apex);
      spread(next_edge(entry.edge), entry.end, apex);
      spread(far, apex, entry.start);
    }
    // A band that has not been followed to its end proves nothing.
    crosses_wall_ |= !(next.radius == 0 ? seen_.has(next.triangle) : arrives);
  }

  /// False if a wall runs from the last pivot into its sector, so that the wall's other end has been made a
  /// pivot too. The straights do not find such a corner, as it is beside neither.
  bool check_sector(Vec2 out) {
    const Pivot pivot = behind_.back();
    const auto corner = search_sector(pivot, behind_[behind_.size() - 2].heading, out);
    if (!corner) return true;
    const auto end = end_at(*corner);
    if (!end || pivot_of(*end).radius * pivot.radius <= 0 || *corner == ahead_.back().centre ||
        *corner == behind_[behind_.size() - 2].centre) {
      crosses_wall_ = true;
      return true;
    }
    if (*end / 2 < pivot.index) {
      ahead_.push_back(pivot);
      behind_.pop_back();
    }
    ahead_.push_back(pivot_of(*end));
    return false;
  }

  /// Looks for walls in the sector that the disc sweeps round a pivot, and returns the far end of one that
  /// starts at the pivot. Any other that is nearest to the pivot outside the sector is no nearer to the arc
  /// than to its ends, which the straights check.
  std::optional<Vec2> search_sector(const Pivot& pivot, Vec2 in, Vec2 out) {
    constexpr double at_pivot = 4 * clearance_slack * clearance_slack;  // Squared.
    const double reach = 2 * (options_.radius - clearance_slack);
    const bool wide = cross(in, out) * pivot.radius < 0 && dot(in, out) < 0;
    const auto in_sector = [&](Vec2 offset) {
      return wide ? dot(offset, in) > 0 || dot(offset, out) < 0 : dot(offset, in) > 0 && dot(offset, out) < 0;
    };
    seen_.reset(clearance_->triangle_count());
    seen_.mark(pivot.triangle);
    around_.assign(1, pivot.triangle);
    while (!around_.empty()) {
      const std::int32_t first = 3 * around_.back();
      around_.pop_back();
      for (std::int32_t edge = first; edge < first + 3; ++edge) {
        const std::int32_t twin = half_edges_[edge].twin;
        if (twin >= 0 && seen_.has(twin / 3)) continue;
        const Vec2 a = half_edges_[edge].from - pivot.centre;
        const Vec2 b = half_edges_[next_edge(edge)].from - pivot.centre;
        const Vec2 nearest = nearest_on_segment({}, a, b);
        // Only an edge that faces the pivot can be seen from it.
        if (dot(nearest, nearest) >= reach * reach || cross(a, b) < 0) continue;
        if (twin < 0 && in_sector(nearest)) crosses_wall_ = true;
        if (twin < 0 && dot(nearest, nearest) < at_pivot) {
          if (dot(a, a) >= at_pivot && in_sector(a)) return half_edges_[edge].from;
          if (dot(b, b) >= at_pivot && in_sector(b)) return half_edges_[next_edge(edge)].from;
        }
        if (twin >= 0 && seen_.mark(twin / 3)) around_.push_back(twin / 3);
      }
    }
    return {};
  }

  /// Halves the turn until a corner of the polygon around the disc is near enough to it.
  void add_arc(const Pivot& pivot, Vec2 in, Vec2 out, std::vector<Vec2>& line) const {
    const double radius = std::abs(pivot.radius);
    const double near = radius / (radius + arc_tolerance - 0.001);
    const double cosine = dot(in, out);
    if (cosine > 1 - 1e-14) return;
    if (cosine >= std::max(2 * near * near - 1, options_.smooth ? smooth_turn : 0.5)) {
      line.push_back(pivot.centre - left_of(in + out) * (pivot.radius / (1 + cosine)));
      return;
    }
    const Vec2 middle = left_of(in - out) * ((pivot.radius > 0 ? 1 : -1) / distance(in, out));
    add_arc(pivot, in, middle, line);
    add_arc(pivot, middle, out, line);
  }

  /// An edge to spread through, with its ends as the straight places them.
  struct Entry {
    std::int32_t edge;
    Vec2 start;
    Vec2 end;
  };

  const clearance::ClearanceMesh* clearance_ = nullptr;
  const clearance::HalfEdge* half_edges_ = nullptr;
  const Corridor* leg_ = nullptr;
  FunnelOptions options_;
  std::vector<double> radii_;
  std::vector<Pivot> behind_;
  std::vector<Pivot> ahead_;  // The next is last.
  std::vector<bool> blocked_;
  bool crosses_wall_ = false;
  VisitedSet seen_;
  std::vector<Entry> pending_;
  std::vector<std::int32_t> around_;
};

/// The places on a portal where the disc fits: the nearest to each end, and one between them.
std::vector<clearance::FloorPoint> standing_on(const clearance::ClearanceMesh& clearance, std::int32_t edge,
                                               double radius) {
  constexpr int samples = 16;
  const Portal portal = Portal::of(clearance.half_edges().data(), edge, radius);
  std::vector<clearance::FloorPoint> places;
  for (int i = 0; i <= samples; ++i) {
    const Vec2 at = portal.left + (portal.right - portal.left) * (double(i) / samples);
    if (nearest_wall(clearance, edge / 3, at, at, radius - clearance_slack).edge >= 0) continue;
    if (const auto place = location_in(clearance, edge / 3, at)) places.push_back(*place);
  }
  if (places.size() <= 3) return places;
  return {places[places.size() / 2], places.front(), places.back()};
}

/// Headings cannot tell a turn of three quarters of a circle round one corner from a turn away from it. Each
/// half of a corridor turns less, so they are pulled apart, and meet on a portal.
bool funnel_in_halves(const clearance::ClearanceMesh& clearance, const Corridor& leg,
                      const FunnelOptions& options, std::vector<Vec2>& line) {
  const std::size_t count = leg.edges.size();
  for (std::size_t i = 0; i < count; ++i) {
    const auto middle =
        leg.edges.begin() + std::ptrdiff_t(i % 2 == 0 ? count / 2 + i / 2 : count / 2 - (i + 1) / 2);
    const std::vector<clearance::FloorPoint> places = standing_on(clearance, *middle, options.radius);
    if (places.empty()) continue;
    std::vector<Vec2> best;
    double least = infinity;
    for (const clearance::FloorPoint& after : places) {
      const clearance::FloorPoint before = {after.at, clearance.half_edges()[*middle].twin / 3, after.ref};
      std::array halves = {Corridor{leg.from, before, {leg.edges.begin(), middle}, {}},
                           Corridor{after, leg.to, {middle + 1, leg.edges.end()}, {}}};
      std::vector<Vec2> both;
      const auto pull = [&](Corridor& half) {
        find_bends(clearance, options.radius, half);
        return funnel_path(clearance, half, options, both);
      };
      if (!std::all_of(halves.begin(), halves.end(), pull)) continue;
      double length = 0;
      for (std::size_t k = 0; k < both.size(); ++k)
        length += distance(k == 0 ? leg.from.at : both[k - 1], both[k]);
      if (length >= least) continue;
      least = length;
      best = std::move(both);
    }
    line.insert(line.end(), best.begin(), best.end());
    return !best.empty();
  }
  return false;
}

/// A parabola from `a` to `c` that is tangent to the lines through `b`.
void add_curve(Vec2 a, Vec2 b, Vec2 c, int depth, std::vector<Vec2>& line) {
  if (depth == 0 || dot(b - a, c - b) >= smooth_turn * distance(a, b) * distance(b, c))
    return line.push_back(b);
  const Vec2 first = (a + b) * 0.5;
  const Vec2 second = (b + c) * 0.5;
  add_curve(a, first, (first + second) * 0.5, depth - 1, line);
  add_curve((first + second) * 0.5, second, c, depth - 1, line);
}

}  // namespace

bool funnel_path(const clearance::ClearanceMesh& clearance, const Corridor& leg, const FunnelOptions& options,
                 std::vector<Vec2>& line) {
  thread_local DiscFunnel funnel;
  // Corners are known to leave room for the radius, but not for more.
  for (FunnelOptions wide = options; wide.margin > 0.005; wide.margin /= 2) {
    if (funnel.pull(clearance, leg, wide, line)) return true;
  }
  const FunnelOptions plain = {options.radius, 0, options.smooth};
  return funnel.pull(clearance, leg, plain, line) || funnel_in_halves(clearance, leg, plain, line);
}

bool can_follow(const clearance::ClearanceMesh& clearance, clearance::FloorPoint from,
                std::span<const Vec2> line, double radius) {
  return follow_line(clearance, from, line, radius).has_value();
}

void round_corners(const clearance::ClearanceMesh& clearance, const clearance::FloorPoint& from,
                   double radius, std::vector<Vec2>& line) {
  constexpr double longest_cut = 0.15;
  constexpr int most_halvings = 6;
  std::vector<Vec2> rounded = {line[0]};
  clearance::FloorPoint at = from;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const std::size_t size = rounded.size();
    const Vec2 corner = line[i];
    const Vec2 back = line[i - 1] - corner;
    const Vec2 on = i + 1 < line.size() ? line[i + 1] - corner : Vec2{};
    const bool sharp = -dot(back, on) < smooth_turn * norm(back) * norm(on) - 1e-9;
    for (double cut = std::min({longest_cut, 0.45 * norm(back), 0.45 * norm(on)}); sharp && cut > 0.002;
         cut /= 2) {
      add_curve(corner + back * (cut / norm(back)), corner, corner + on * (cut / norm(on)), most_halvings,
                rounded);
      if (can_follow(clearance, at, std::span(rounded).subspan(size), radius)) break;
      rounded.resize(size);
    }
    if (rounded.size() == size) rounded.push_back(corner);
    for (const Vec2 to : std::span(rounded).subspan(size)) {
      at.triangle = walk(clearance, at.triangle, at.at, to).triangle;
      at.at = to;
    }
  }
  line = std::move(rounded);
}

}  // namespace voxway
