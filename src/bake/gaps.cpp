#include "bake/gaps.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "base/sort_in_place.hpp"

namespace voxway::bake {
namespace {

/// A cover overlaps what is around it by this much, so that rounding leaves no slit.
constexpr double cover_overlap = 4 * plan_tolerance;

/// An edge with nothing, or only lower floor, on its right.
struct OpenEdge {
  Line line;
  std::array<Vec2, 2> ends;
  Plane floor;
  std::uint32_t piece;
  bool joined = false;  ///< One can step down from it. Between two such edges there is floor already.
  bool in_small_hole = false;
  Interval heights = {};
};

/// The stretch of one edge that has another in front of it, less than `gap` away.
struct Gap {
  Interval stretch;
  std::array<double, 2> widths;
  std::uint32_t far;
};

class GapFinder {
 public:
  GapFinder(const Partition& partition, std::span<const Face> faces, const Overhead& overhead,
            const clearance::Profile& profile, double widest)
      : partition_(partition),
        faces_(faces),
        overhead_(overhead),
        profile_(profile),
        widest_(widest - plan_tolerance),
        step_(profile.step + height_tolerance) {}

  void add_edges(const Outlines& outlines, std::span<const PieceKind> kinds) {
    std::vector<Interval> open;
    for (std::uint32_t i = 0; i < outlines.borders.size(); ++i) {
      const Side& border = outlines.borders[i];
      const std::uint32_t cut = border.side / 2;
      if ((cut >= Partition::borders && cut < Partition::outer_borders) ||
          !is_open(border, outlines.end_of(i), kinds))
        continue;
      const Line& line = partition_.cuts[cut].line;
      open.assign(1, {});
      open[0].add(line.along(border.from));
      open[0].add(line.along(outlines.end_of(i)));
      if (border.beyond < 0) remove_walled(open, partition_, faces_, cut, plane_of(border.piece), profile_);
      for (const Interval stretch : open) {
        if (stretch.high - stretch.low < least_edge) continue;
        OpenEdge edge = {line,
                         {line.at(stretch.low), line.at(stretch.high)},
                         plane_of(border.piece),
                         border.piece,
                         border.twin >= 0,
                         is_in_small_hole(outlines, i)};
        if (border.side % 2 == 1) {
          edge.line = {line.normal * -1, -line.offset};
          std::swap(edge.ends[0], edge.ends[1]);
        }
        add(edge);
      }
    }
  }

  /// The ends of the covers are edges too. Pairing them closes the place where two gaps meet, and the corner
  /// that is left where a gap ends aslant. That corner is at most twice as deep as the gap is wide.
  std::vector<GapCover> cover() {
    pair_from(0);
    for (int round = 0; round < 2 && !ends_.empty(); ++round) {
      const std::size_t first_end = edges_.size();
      for (const OpenEdge& end : std::exchange(ends_, {})) add(end);
      pair_from(first_end);
    }
    return std::move(covers_);
  }

 private:
  [[nodiscard]] const Plane& plane_of(std::uint32_t piece) const {
    return faces_[partition_.pieces[piece].face].plane;
  }

  [[nodiscard]] bool is_open(const Side& border, Vec2 end, std::span<const PieceKind> kinds) const {
    const PieceKind kind = kinds[border.piece];
    if (kind == PieceKind::other) return false;
    const Vec2 outward = left_of(border.from - end);
    if (kind == PieceKind::chamfer && dot(plane_of(border.piece).gradient, outward) >= 0) return false;
    if (border.beyond < 0) return true;
    const Plane& other = plane_of(border.beyond);
    const Vec2 middle = (border.from + end) * 0.5;
    if (plane_of(border.piece).at(middle) - other.at(middle) > 4 * height_tolerance) return true;
    return kind == PieceKind::floor && kinds[border.beyond] != PieceKind::floor &&
           dot(other.gradient, outward) < 0;
  }

  /// Whether the floor's edge leads from a border back to it within the perimeter of any hole that is
  /// narrower than the gap, and has no two sides nearly opposite.
  [[nodiscard]] bool is_in_small_hole(const Outlines& outlines, std::uint32_t first) const {
    if (outlines.borders[first].twin >= 0) return false;
    double length = 0;
    std::uint32_t border = first;
    do {
      length += distance(outlines.borders[border].from, outlines.end_of(border));
      if (length > 10 * widest_) return false;
      border = outlines.next(border);
      while (outlines.borders[border].twin >= 0) border = outlines.next(outlines.borders[border].twin);
    } while (border != first);
    return true;
  }

  void add(OpenEdge edge) {
    for (const Vec2 end : edge.ends) edge.heights.add(edge.floor.at(end));
    edges_.push_back(edge);
  }

  /// Pairs each part of each edge from `first` on with the nearest edge that faces it.
  void pair_from(std::size_t first) {
    // Cosines between two edges' normals. Any hole has two sides that face each other as much as a triangle's
    // do.
    constexpr double facing = -0.89;
    constexpr double facing_in_hole = -0.45;
    constexpr double parallel = -0.9999;
    const Vec2 low = {partition_.cuts[3].line.offset, partition_.cuts[0].line.offset};
    const Vec2 high = {-partition_.cuts[1].line.offset, -partition_.cuts[2].line.offset};
    const double bucket = (high.x - low.x) / std::clamp(std::sqrt(double(edges_.size()) / 4), 1.0, 128.0);
    const PlanIndex index(low, high, bucket, edges_.size(),
                          [&](std::size_t i) { return std::span<const Vec2>(edges_[i].ends); });
    std::vector<std::uint32_t> seen(edges_.size(), UINT32_MAX);
    std::vector<Gap> gaps;
    std::vector<Interval> open;
    for (auto i = std::uint32_t(first); i < edges_.size(); ++i) {
      const OpenEdge& near = edges_[i];
      gaps.clear();
      index.near(near.ends, widest_, [&](std::span<const std::uint32_t> others) {
        for (const std::uint32_t other : others) {
          const OpenEdge& far = edges_[other];
          if (far.heights.low > near.heights.high + step_ || near.heights.low > far.heights.high + step_ ||
              dot(near.line.normal, far.line.normal) >
                  (first > 0 || (near.in_small_hole && far.in_small_hole) ? facing_in_hole : facing) ||
              (near.joined && far.joined) || std::exchange(seen[other], i) == i)
            continue;
          if (const auto gap = gap_between(near, other)) gaps.push_back(*gap);
        }
      });
      sort_in_place(gaps.begin(), gaps.end(), [](const Gap& a, const Gap& b) {
        return std::pair(a.widths[0] + a.widths[1], a.far) < std::pair(b.widths[0] + b.widths[1], b.far);
      });
      open.assign(1, {-infinity, infinity});
      for (const Gap& gap : gaps) {
        const auto is_in_view = [&](Interval part) {
          return std::min(part.high, gap.stretch.high) - std::max(part.low, gap.stretch.low) > cover_overlap;
        };
        if (std::none_of(open.begin(), open.end(), is_in_view)) continue;
        // An edge that only touches this one hides nothing, unless both are the ends of covers.
        if (first == 0 && gap.widths[0] + gap.widths[1] <= on_cut) continue;
        // Parallel edges see the same gap, so one of them covers it.
        const bool own = gap.far < i || dot(near.line.normal, edges_[gap.far].line.normal) > parallel;
        if (const auto plane = plane_over(near, gap)) {
          if (own && gap.widths[0] + gap.widths[1] > on_cut) add_cover(near, gap, *plane);
          remove_stretch(open, gap.stretch);
        }
      }
    }
  }

  [[nodiscard]] std::optional<Gap> gap_between(const OpenEdge& near, std::uint32_t other) const {
    const OpenEdge& far = edges_[other];
    const double from = near.line.along(far.ends[1]);
    const double to = near.line.along(far.ends[0]);
    Interval stretch = {std::max(from, near.line.along(near.ends[0])),
                        std::min(to, near.line.along(near.ends[1]))};
    if (stretch.high - stretch.low < least_edge) return {};
    const double first = -near.line.distance(far.ends[1]);
    const double rate = (-near.line.distance(far.ends[0]) - first) / (to - from);
    const auto width = [&](double along) { return first + rate * (along - from); };
    const auto [least, most] = std::minmax({width(stretch.low), width(stretch.high)});
    if (least >= widest_ || most < -plan_tolerance) return {};
    if (most > widest_) (rate > 0 ? stretch.high : stretch.low) = from + (widest_ - first) / rate;
    if (least < -plan_tolerance) (rate > 0 ? stretch.low : stretch.high) = from - first / rate;
    if (stretch.high - stretch.low < least_edge) return {};
    return Gap{stretch, {std::max(width(stretch.low), 0.0), std::max(width(stretch.high), 0.0)}, other};
  }

  /// Level across the gap, at the height of its higher side. Empty if the sides are more than a step apart.
  [[nodiscard]] std::optional<Plane> plane_over(const OpenEdge& near, const Gap& gap) const {
    std::array<double, 2> heights = {};
    for (const int i : {0, 1}) {
      const Vec2 start = near.line.at(i == 0 ? gap.stretch.low : gap.stretch.high);
      const double here = near.floor.at(start);
      const double there = edges_[gap.far].floor.at(start - near.line.normal * gap.widths[i]);
      if (std::abs(here - there) > step_) return {};
      heights[i] = std::max(here, there);
    }
    const double rise = heights[1] - heights[0];
    const double climb =
        std::abs(rise) < height_tolerance / 10 ? 0 : rise / (gap.stretch.high - gap.stretch.low);
    if (std::abs(climb) > profile_.gradient()) return {};
    return Plane{near.line.direction() * climb, heights[0] - climb * gap.stretch.low};
  }

  void add_cover(const OpenEdge& near, const Gap& gap, const Plane& plane) {
    const std::array starts = {near.line.at(gap.stretch.low), near.line.at(gap.stretch.high)};
    const std::array ends = {starts[0] - near.line.normal * gap.widths[0],
                             starts[1] - near.line.normal * gap.widths[1]};
    const auto is_blocked = [&](double share) {
      const Vec2 at = ((starts[0] + ends[0]) * (1 - share) + (starts[1] + ends[1]) * share) * 0.5;
      return overhead_.covers(
          at, {plane.at(at) + 2 * height_tolerance, plane.at(at) + profile_.height - height_tolerance});
    };
    if (is_blocked(0.5) && is_blocked(0.02) && is_blocked(0.98)) return;
    const Vec2 along = near.line.direction();
    const Vec2 on = along * cover_overlap;
    const Vec2 in = near.line.normal * cover_overlap;
    const double length = gap.stretch.high - gap.stretch.low;
    covers_.push_back(
        {face_over({ends[0] - on - in, ends[1] + on - in, starts[1] + on + in, starts[0] - on + in}, plane),
         {near.piece, edges_[gap.far].piece},
         length,
         length * (gap.widths[0] + gap.widths[1]) / 2});
    if (gap.widths[0] > cover_overlap)
      ends_.push_back({{along, gap.stretch.low}, {starts[0], ends[0]}, plane, near.piece});
    if (gap.widths[1] > cover_overlap)
      ends_.push_back({{along * -1, -gap.stretch.high}, {ends[1], starts[1]}, plane, near.piece});
  }

  [[nodiscard]] Face face_over(const std::array<Vec2, 4>& corners, const Plane& plane) const {
    const auto [low, high] = std::minmax({plane.at(corners[0]), plane.at(corners[1])});
    Face face = {
        .low = low, .high = high, .depth = profile_.height, .plane = plane, .sides = 4, .corners = corners};
    for (int i = 0; i < 4; ++i) {
      const double length = distance(corners[i], corners[(i + 1) % 4]);
      face.edges[i] = Line::through(corners[i], corners[(i + 1) % 4], length);
      face.lengths[i] = float(length);
    }
    return face;
  }

  const Partition& partition_;
  std::span<const Face> faces_;
  const Overhead& overhead_;
  clearance::Profile profile_;
  double widest_;
  double step_;
  std::vector<OpenEdge> edges_;
  std::vector<OpenEdge> ends_;
  std::vector<GapCover> covers_;
};

}  // namespace

std::vector<GapCover> cover_gaps(const Outlines& outlines, const Partition& partition,
                                 std::span<const Face> faces, std::span<const PieceKind> kinds,
                                 const Overhead& overhead, const clearance::Profile& profile, double widest) {
  GapFinder finder(partition, faces, overhead, profile, widest);
  finder.add_edges(outlines, kinds);
  return finder.cover();
}

bool is_covered(const GapCover& cover, std::span<const Face> faces) {
  const Vec2 middle = centre_of(cover.face.corners);
  return std::any_of(faces.begin(), faces.end(), [&](const Face& face) {
    return std::abs(face.plane.at(middle) - cover.face.plane.at(middle)) <= 4 * height_tolerance &&
           !shares_inside(face.corners, middle, middle).empty();
  });
}

}  // namespace voxway::bake
