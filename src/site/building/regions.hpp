// The regions into which lines divide the plane.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "site/building/segments.hpp"

namespace voxway::site {

class Regions {
 public:
  struct Region {
    std::vector<std::vector<Vec2>> parts;  ///< Convex.
    double area = 0;
    double perimeter = 0;
    std::map<std::uint32_t, double> borders = {};  ///< How much of that is shared with each other region.
    Vec2 centre = {};                              ///< Its centroid, or else some point that is well inside.
  };
  /// The number of the region that has no end.
  static constexpr std::uint32_t outside = 0;

  /// Lines that cross each other too often, as no walls do, leave all the plane outside.
  explicit Regions(std::span<const Segment> lines);

  [[nodiscard]] bool is_complete() const { return work_left_ >= 0; }
  [[nodiscard]] const std::vector<Region>& all() const { return regions_; }
  [[nodiscard]] std::uint32_t at(Vec2 point) const;

 private:
  static constexpr std::uint32_t mixed = UINT32_MAX;
  /// Of a binary space partition. The root is 0, so a leaf has 0 for its children.
  struct Node {
    Line cut = {};
    std::uint32_t left = 0;
    std::uint32_t right = 0;
    std::uint32_t region = mixed;      ///< If all its leaves are in one.
    std::vector<Interval> walls = {};  ///< Along the cut.
    Interval chord = {};
  };

  std::uint32_t divide(const std::vector<Vec2>& cell, std::vector<Segment> lines, int depth);
  template <class Visit>
  void for_each_pair(std::uint32_t left, std::uint32_t right, const Segment& border, Visit& visit) const;
  void join_leaves();
  void collect(std::uint32_t node, const std::vector<Vec2>& cell);

  Vec2 origin_;  // The partition is measured from here, since a site may be far from 0.
  std::vector<Node> nodes_;
  std::vector<Region> regions_;
  double work_left_ = 0;
};

}  // namespace voxway::site
