// An index of the faces of a tile as ceilings. It gives the headroom over a piece of floor.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "bake/adjacency.hpp"
#include "clearance/tile.hpp"
#include "geometry/plan_index.hpp"

namespace voxway::bake {

class Overhead {
 public:
  Overhead(std::span<const Face> faces, Vec2 low, Vec2 high);

  [[nodiscard]] const clearance::Ceiling& ceiling(std::uint32_t index) const {
    return ceilings_[index].shape;
  }
  [[nodiscard]] std::size_t size() const { return ceilings_.size(); }

  /// Whether something is over a point, between two heights.
  [[nodiscard]] bool covers(Vec2 point, Interval heights) const;
  /// A StepCheck: the head rises with the feet, so the lower floor needs room for it.
  void check_step(std::vector<Interval>& open, const Line& line, Vec2 inward, const Plane& lower,
                  const Plane& upper, double height) const;
  /// The headroom under the lowest ceiling that is parallel to a convex floor and covers all of it, or
  /// infinity. Fills `overhangs` with whatever is lower than that, lowest first.
  double survey(std::span<const Vec2> polygon, const Plane& floor, double height,
                std::vector<clearance::Overhang>& overhangs);

 private:
  struct Entry {
    clearance::Ceiling shape;
    float thickness = 0;
    std::uint32_t seen = 0;
  };

  /// Calls `visit(index)`, maybe more than once, for ceilings near a polygon that may be within `heights`.
  template <class Visit>
  void near(std::span<const Vec2> polygon, Interval heights, Visit visit) const;

  std::vector<Entry> ceilings_;  // Tall ones first, and then the others from the lowest up.
  std::vector<Box> boxes_;
  std::vector<double> lows_;
  std::uint32_t tall_count_ = 0;
  double top_ = -infinity;
  PlanIndex index_;
  std::uint32_t stamp_ = 0;
  std::vector<std::uint32_t> found_;
  std::array<std::vector<Vec2>, 2> clipped_;
};

}  // namespace voxway::bake
