#include "route/long_section.hpp"

#include <algorithm>
#include <cmath>

#include "base/compiler.hpp"

namespace voxway::route {
namespace {

/// The heights along a line, with as few points besides its corners as keep them to within a tolerance.
class Section {
 public:
  Section(std::span<const LineCorner> corners, std::vector<Point>& points)
      : corners_(corners),
        length_(corners.back().at),
        points_(points),
        kept_{0, points.back().y},
        last_(kept_) {}

  void add(Mark mark) {
    if (mark.at <= last_.at && std::abs(mark.height - last_.height) <= surface_tolerance) return;
    mark.at = std::min(std::max(mark.at, last_.at + least_gap), length_ - least_gap);
    if (mark.at < last_.at + least_gap / 2) return;
    if (!is_in_line(mark)) keep_last();
    const double inverse = 1 / (mark.at - kept_.at);
    slopes_ = {std::max(slopes_.low, (mark.height - surface_tolerance - kept_.height) * inverse),
               std::min(slopes_.high, (mark.height + surface_tolerance - kept_.height) * inverse)};
    last_ = mark;
  }

  void finish(double height) {
    const Vec2 to = corners_.back().point;
    const Mark end = {length_, height};
    if (!is_in_line(end)) keep_last();
    keep_corners(end);
    points_.push_back({to.x, height, to.z});
  }

 private:
  /// Points are at least this far apart in plan, so that each piece of the route has a heading.
  static constexpr double least_gap = 0.005;

  [[nodiscard]] bool is_in_line(Mark mark) const {
    const double rise = mark.height - kept_.height;
    return last_.at == kept_.at ||
           (rise >= slopes_.low * (mark.at - kept_.at) && rise <= slopes_.high * (mark.at - kept_.at));
  }

  /// Appends the corners up to a mark. True if one is so near to the mark that it stands for it.
  bool keep_corners(Mark mark) {
    bool near = false;
    for (; next_kept_ + 1 < corners_.size() && corners_[next_kept_].at < mark.at + least_gap / 2;
         ++next_kept_) {
      const LineCorner& corner = corners_[next_kept_];
      near = corner.at > mark.at - least_gap / 2;
      const double share = near ? 1 : (corner.at - kept_.at) / (mark.at - kept_.at);
      points_.push_back(
          {corner.point.x, kept_.height + (mark.height - kept_.height) * share, corner.point.z});
    }
    return near;
  }

  void keep_last() {
    if (!keep_corners(last_)) {
      const LineCorner& next = corners_[next_kept_];
      const Vec2 at = next.point - next.heading * (next.at - last_.at);
      points_.push_back({at.x, last_.height, at.z});
    }
    kept_ = last_;
    slopes_ = {-infinity, infinity};
  }

  std::span<const LineCorner> corners_;
  std::size_t next_kept_ = 1;  // The first corner that is not yet among the points.
  double length_;
  std::vector<Point>& points_;
  Mark kept_;
  Mark last_;
  Interval slopes_ = {-infinity, infinity};  // Of the lines from `kept_` that pass every mark since.
};

Mark mark_between(Mark from, Mark to, double at) {
  return {at, to.at > from.at ? from.height + (to.height - from.height) * ((at - from.at) / (to.at - from.at))
                              : to.height};
}

Mark mark_at(std::span<const Mark> floor, double at) {
  const auto to = std::find_if(floor.begin() + 1, floor.end() - 1, [&](Mark mark) { return mark.at >= at; });
  return mark_between(to[-1], *to, at);
}

/// Adds the floor from one step to the next, but for its last mark. `before` and `after` are the heights
/// beyond its ends. A stride off a higher floor or onto one goes on round corners and over uneven ground, so
/// that a step costs the same wherever it is taken. Over a hollow it is no higher than the step that it
/// takes.
void add_tread(std::span<const Mark> floor, double before, double after, double stride, Section& section) {
  const Mark first = {floor.front().at, std::max(floor.front().height, before)};
  const Mark last = {floor.back().at, std::max(floor.back().height, after)};
  const bool down = before > floor.front().height;
  const bool up = after > floor.back().height;
  const double depth = last.at - first.at;
  const double reach = down && up ? std::min(stride, depth / 2) : stride;
  const double lift = std::max(first.height - floor.front().height, last.height - floor.back().height);
  std::size_t next = 1;
  const auto stride_over = [&](Mark from, Mark to) {
    for (; next + 1 < floor.size() && floor[next].at < to.at; ++next) {
      const Mark under = floor[next];
      const double above = mark_between(from, to, under.at).height - under.height;
      if (above < 0) section.add(under);
      if (above > lift + surface_tolerance) section.add({under.at, under.height + lift});
    }
  };
  section.add(first);
  if ((down || up) && depth <= stride) return stride_over(first, last);
  if (down) {
    const Mark landing = mark_at(floor, first.at + reach);
    stride_over(first, landing);
    section.add(landing);
  }
  const Mark take_off = up ? mark_at(floor, last.at - reach) : last;
  for (; next + 1 < floor.size() && floor[next].at <= take_off.at; ++next) section.add(floor[next]);
  if (up) {
    section.add(take_off);
    stride_over(take_off, last);
  }
}

/// The mark at which a stride off a step or onto one has to end, or else the last. There the floor falls away
/// by more than a step, as it does under the ramp of a flight.
std::size_t end_of_tread(std::span<const Mark> floor, double before, double after,
                         const navmesh::Gait& gait) {
  if (before <= floor.front().height && after <= floor.back().height) return floor.size() - 1;
  const auto falls = [&](std::size_t i, Mark end, double top, int way) {
    const double lowest = top - gait.step;
    return floor[i + way].height < lowest && top > end.height && floor[i].height >= lowest &&
           std::abs(floor[i].at - end.at) < gait.stride &&
           mark_at(floor, std::clamp(end.at + way * gait.stride, floor.front().at, floor.back().at)).height <
               lowest;
  };
  std::size_t i = 1;
  while (i + 1 < floor.size() && !falls(i, floor.front(), before, 1) && !falls(i, floor.back(), after, -1))
    ++i;
  return i;
}

void add_treads(std::span<const Mark> floor, double before, double after, const navmesh::Gait& gait,
                Section& section) {
  while (floor.size() > 1) {
    const std::size_t end = end_of_tread(floor, before, after, gait);
    add_tread(floor.first(end + 1), before, end + 1 == floor.size() ? after : floor[end].height, gait.stride,
              section);
    before = floor[end].height;
    floor = floor.subspan(end);
  }
}

/// The stretch on which the line comes out of a seam that it enters at `first`; or `first`, if that is no
/// seam. A seam is a dip below the floor before it that is less than `gap` wide, square to its bevels.
std::size_t end_of_seam(std::span<const LineStretch> stretches, std::size_t first,
                        const navmesh::Gait& gait) {
  const double gap = gait.gap;
  constexpr double longest = 16;  // In gaps, for a line that runs almost along the seam.
  const Plane& rim = *stretches[first - 1].floor;
  // Most changes of plane are ruled out at once: the next is too wide.
  if (first + 1 == stretches.size()) return first;
  const Plane& next = *stretches[first].floor;
  const Vec2 far = stretches[first + 1].start;
  const Vec2 turn = next.gradient - rim.gradient;
  const Vec2 run = far - stretches[first].start;
  if (turn == Vec2{} ? dot(run, run) >= gap * gap
                     : dot(run, turn) * dot(run, turn) >= gap * gap * dot(turn, turn))
    return first;
  std::size_t end = first;
  double least = infinity;
  double deepest = 0;
  double lowest = infinity;
  double width = 0;
  double length = 0;
  Vec2 across;
  int crossings = 0;
  for (std::size_t i = first; i + 1 < stretches.size(); ++i) {
    const Plane& floor = *stretches[i].floor;
    const Vec2 from = stretches[i].start;
    const Vec2 to = stretches[i + 1].start;
    const auto [shallow, deep] = std::minmax({rim.at(from) - floor.at(from), rim.at(to) - floor.at(to)});
    deepest = std::max(deepest, deep);
    lowest = std::min({lowest, floor.at(from), floor.at(to)});
    if (shallow < -surface_tolerance || deepest > gait.step + height_tolerance) break;
    const Vec2 way = to - from;
    if (const Vec2 tilt = floor.gradient - rim.gradient; tilt != Vec2{}) {
      const Vec2 normal = unit(tilt);
      // Where two seams cross, the line may leave by the other one.
      if (std::abs(cross(normal, across)) > 0.5 && crossings++ == 0) width = 0;
      across = normal;
    }
    width += across == Vec2{} ? norm(way) : std::abs(dot(way, across));
    length += norm(way);
    if (width >= gap || length > longest * gap) break;
    const double beyond = stretches[i + 1].floor->at(to);
    const double depth = std::max(rim.at(to) - beyond, 0.0);
    // The floor has to rise again. Without the last test, the back of a bump would be carried on into the
    // air.
    if (depth < deepest - surface_tolerance && depth < least && beyond > lowest + height_tolerance &&
        rim.at(to) < std::max(rim.at(stretches[first].start), beyond) + surface_tolerance) {
      least = depth;
      end = i + 1;
    }
  }
  return end;
}

}  // namespace

VOXWAY_FLATTEN void LongSection::add_points(std::span<const LineCorner> corners,
                                            std::span<LineStretch> stretches, const navmesh::Gait& gait,
                                            std::vector<Point>& points) {
  Section section(corners, points);
  double before = points.back().y;
  tread_.clear();
  tread_.add() = {0, before};
  std::size_t seam_end = 0;
  for (std::size_t i = 1; i < stretches.size(); ++i) {
    LineStretch& stretch = stretches[i];
    const Plane* floor = stretches[i - 1].floor;
    if (stretch.floor != floor && i >= seam_end) seam_end = end_of_seam(stretches, i, gait);
    if (i < seam_end) stretch.floor = floor;
    const double behind = floor->at(stretch.start);
    const double ahead = stretch.floor->at(stretch.start);
    tread_.add() = {stretch.at, behind};
    if (std::abs(ahead - behind) <= surface_tolerance) continue;
    add_treads(tread_.all(), before, ahead, gait, section);
    tread_.clear();
    tread_.add() = {stretch.at, ahead};
    before = behind;
  }
  const double end = stretches.back().floor->at(corners.back().point);
  tread_.add() = {corners.back().at, end};
  add_treads(tread_.all(), before, end, gait, section);
  section.finish(end);
}

}  // namespace voxway::route
