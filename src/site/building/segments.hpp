// Walls as straight lines in plan, by place.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "geometry/box.hpp"
#include "geometry/plan_index.hpp"

namespace voxway::site {

using Segment = std::array<Vec2, 2>;

inline Vec2 middle_of(const Segment& segment) { return (segment[0] + segment[1]) * 0.5; }
inline Vec2 direction_of(const Segment& segment) { return unit(segment[1] - segment[0]); }
inline double span_of(const Segment& segment) { return distance(segment[0], segment[1]); }
/// Within 18 degrees, either way.
inline bool runs_along(const Segment& segment, Vec2 way) {
  return std::abs(dot(direction_of(segment), way)) > 0.95;
}
inline Segment lengthened(const Segment& segment, double at_each_end) {
  const Vec2 more = direction_of(segment) * at_each_end;
  return {segment[0] - more, segment[1] + more};
}

inline void add_sides(std::span<const Vec2> line, std::vector<Segment>& segments) {
  for (std::size_t i = 1; i < line.size(); ++i) {
    if (line[i - 1] != line[i]) segments.push_back({line[i - 1], line[i]});
  }
}

/// At a height of 0. It is a point if there are no segments.
inline Box box_around(std::span<const Segment> segments) {
  Box box = segments.empty() ? Box{} : Box::none();
  for (const auto& [a, b] : segments) box = box.with({a.x, 0, a.z}).with({b.x, 0, b.z});
  return box;
}

/// Of segments, or of other arrays of corners.
template <std::size_t corners>
PlanIndex index_of(const std::vector<std::array<Vec2, corners>>& shapes) {
  return {std::vector<PlanIndex::Outline>(shapes.begin(), shapes.end()), 1};
}

inline PlanIndex index_of(std::span<const Box> boxes) {
  std::vector<std::array<Vec2, 4>> outlines;
  for (const Box& box : boxes) outlines.push_back(box.outline());
  return index_of(outlines);
}

class SegmentIndex {
 public:
  explicit SegmentIndex(std::vector<Segment> segments) : all_(std::move(segments)), index_(index_of(all_)) {}

  [[nodiscard]] const std::vector<Segment>& all() const { return all_; }

  /// The numbers of those within `reach` of a segment, in order.
  [[nodiscard]] std::vector<std::uint32_t> near(const Segment& line, double reach) const {
    std::vector<std::uint32_t> found;
    index_.near(line, reach, [&](std::span<const std::uint32_t> bucket) {
      for (const std::uint32_t i : bucket) {
        if (squared_distance(line[0], line[1], all_[i][0], all_[i][1]) <= reach * reach) found.push_back(i);
      }
    });
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
  }
  [[nodiscard]] std::vector<std::uint32_t> near(Vec2 at, double reach) const {
    return near(Segment{at, at}, reach);
  }
  /// Whether one that runs the same way is within `reach` of a segment's middle.
  [[nodiscard]] bool has_along(const Segment& line, double reach) const {
    const auto found = near(middle_of(line), reach);
    return std::any_of(found.begin(), found.end(),
                       [&](std::uint32_t i) { return runs_along(all_[i], direction_of(line)); });
  }

 private:
  std::vector<Segment> all_;
  PlanIndex index_;
};

}  // namespace voxway::site
