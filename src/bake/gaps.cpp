#include "bake/gaps.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace voxway {
namespace {

/// An edge of the floor with open space beyond it, on its right.
struct OpenEdge {
  Line line;
  std::array<Vec2, 2> ends;
  Interval heights;
  const Plane* floor;
  std::uint32_t piece;
};

std::vector<OpenEdge> find_open_edges(const Outlines& outlines, const Partition& partition,
                                      std::span<const Face> faces, const std::vector<bool>& counts,
                                      const Profile& profile) {
  std::vector<OpenEdge> open_edges;
  std::vector<Interval> open;
  for (std::uint32_t i = 0; i < outlines.borders.size(); ++i) {
    const Side& border = outlines.borders[i];
    const std::uint32_t cut = border.side / 2;
    const bool outermost = cut >= Partition::borders && cut < Partition::outer_borders;
    if (border.twin >= 0 || border.barred || outermost || !counts[border.piece]) continue;
    const Line& line = partition.cuts[cut].line;
    const Plane& floor = faces[partition.pieces[border.piece].face].plane;
    open.assign(1, {});
    open[0].add(line.along(border.from));
    open[0].add(line.along(outlines.end_of(i)));
    remove_walled(open, partition, faces, cut, floor, profile);
    for (const Interval stretch : open) {
      if (stretch.high - stretch.low < plan_tolerance / 10) continue;
      OpenEdge open_edge = {line, {line.at(stretch.low), line.at(stretch.high)}, {}, &floor, border.piece};
      if (border.side % 2 == 1) {
        open_edge.line = {line.normal * -1, -line.offset};
        std::swap(open_edge.ends[0], open_edge.ends[1]);
      }
      for (const Vec2 end : open_edge.ends) open_edge.heights.add(floor.at(end));
      open_edges.push_back(open_edge);
    }
  }
  return open_edges;
}

/// The stretch of `near` that has `far` in front of it, less than a crack away.
struct Crack {
  Interval stretch;
  std::array<double, 2> widths;
};

std::optional<Crack> crack_between(const OpenEdge& near, const OpenEdge& far) {
  const double from = near.line.along(far.ends[1]);
  const double to = near.line.along(far.ends[0]);
  Interval stretch = {std::max(from, near.line.along(near.ends[0])),
                      std::min(to, near.line.along(near.ends[1]))};
  if (stretch.high - stretch.low < plan_tolerance / 10) return {};
  const double first = -near.line.distance(far.ends[1]);
  const double rate = (-near.line.distance(far.ends[0]) - first) / (to - from);
  const auto width = [&](double along) { return first + rate * (along - from); };
  constexpr double widest = crack_width - plan_tolerance;
  const auto [least, most] = std::minmax({width(stretch.low), width(stretch.high)});
  if (least >= widest || least < -plan_tolerance || most < 1e-7) return {};
  if (most > widest) (rate > 0 ? stretch.high : stretch.low) = from + (widest - first) / rate;
  return Crack{stretch, {width(stretch.low), width(stretch.high)}};
}

/// It overlaps both floors a little, and runs on past its ends, to cover the location where two cracks cross.
void add_bridge(const OpenEdge& near, const OpenEdge& far, const Crack& crack, std::array<double, 2> heights,
                const Profile& profile, std::vector<Bridge>& bridges) {
  constexpr double overlap = 4 * plan_tolerance;
  const double overrun = std::max(crack.widths[0], crack.widths[1]) / 2 + overlap;
  const double climb = (heights[1] - heights[0]) / (crack.stretch.high - crack.stretch.low);
  const auto corner = [&](int end, double out) {
    const double past = end == 0 ? -overrun : overrun;
    const Vec2 at =
        near.line.at((end == 0 ? crack.stretch.low : crack.stretch.high) + past) - near.line.normal * out;
    return Point{at.x, heights[end] + climb * past, at.z};
  };
  const std::array quad = {corner(0, -overlap), corner(1, -overlap), corner(1, crack.widths[1] + overlap),
                           corner(0, crack.widths[0] + overlap)};
  const FaceRules rules = {profile.gradient(), profile.step, profile.height};
  for (const int i : {1, 2}) {
    if (const auto face = make_face({quad[0], quad[i], quad[i + 1]}, rules); face && face->standable()) {
      bridges.push_back({*face, {near.piece, far.piece}});
    }
  }
}

}  // namespace

std::vector<Bridge> bridge_cracks(const Outlines& outlines, const Partition& partition,
                                  std::span<const Face> faces, const std::vector<bool>& counts,
                                  const Overhead& overhead, const Profile& profile) {
  const std::vector<OpenEdge> open_edges = find_open_edges(outlines, partition, faces, counts, profile);
  const Vec2 low = {partition.cuts[3].line.offset, partition.cuts[0].line.offset};
  const Vec2 high = {-partition.cuts[1].line.offset, -partition.cuts[2].line.offset};
  const double bucket = (high.x - low.x) / std::clamp(std::sqrt(double(open_edges.size()) / 4), 1.0, 128.0);
  const PlanIndex index(low, high, bucket, open_edges.size(),
                        [&](std::size_t i) { return std::span<const Vec2>(open_edges[i].ends); });

  const double step = profile.step + height_tolerance;
  std::vector<Bridge> bridges;
  std::vector<std::uint32_t> seen(open_edges.size(), UINT32_MAX);
  for (std::uint32_t i = 0; i < open_edges.size(); ++i) {
    const OpenEdge& near = open_edges[i];
    index.near(near.ends, crack_width, [&](std::span<const std::uint32_t> others) {
      for (auto other = others.rbegin(); other != others.rend() && *other > i; ++other) {
        const OpenEdge& far = open_edges[*other];
        constexpr double facing = -0.9;  // Within 25 degrees of opposite.
        if (far.heights.low > near.heights.high + step || near.heights.low > far.heights.high + step ||
            dot(near.line.normal, far.line.normal) > facing || std::exchange(seen[*other], i) == i) {
          continue;
        }
        const auto crack = crack_between(near, far);
        if (!crack) continue;
        std::array<double, 2> heights = {};
        bool fits = true;
        for (const int end : {0, 1}) {
          const Vec2 at = near.line.at(end == 0 ? crack->stretch.low : crack->stretch.high);
          const double here = near.floor->at(at);
          const double there = far.floor->at(at - near.line.normal * crack->widths[end]);
          heights[end] = std::max(here, there);
          fits = fits && std::abs(here - there) <= step;
        }
        const Vec2 middle = near.line.at((crack->stretch.low + crack->stretch.high) / 2) -
                            near.line.normal * ((crack->widths[0] + crack->widths[1]) / 4);
        const double feet = (heights[0] + heights[1]) / 2;
        if (fits && !overhead.covers(
                        middle, {feet + 2 * height_tolerance, feet + profile.height - height_tolerance})) {
          add_bridge(near, far, *crack, heights, profile, bridges);
        }
      }
    });
  }
  return bridges;
}

}  // namespace voxway
