// Areas, as Detour calls them: the parts of the floor that are closed, or that have a cost of their own.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "geometry/box.hpp"
#include "geometry/plan_index.hpp"

namespace voxway::scene {

/// Feet this far under an area are in it, as a route's heights are only near to the floor's.
inline constexpr double area_slack = 0.01;

/// A box, or a convex piece of floor with the air just over it.
struct Area {
  static constexpr std::uint32_t alone = UINT32_MAX;

  Box box;  ///< Around the feet that are in it.
  double cost = 1;
  std::vector<Vec2> outline = {};
  Plane top = {};
  double depth = 0;             ///< How far under `top` it reaches.
  std::uint32_t group = alone;  ///< Where pieces of one group overlap, only one of them counts.
  /// Where the cost may change: its sides, less any that are known to have the same cost beyond them.
  std::vector<std::array<Vec2, 2>> borders = {};

  /// It stops short of the zone's top, which may be the next storey's floor.
  static Area of_zone(const Box& zone, double cost = 1);
  /// It holds the feet that are within these `heights` of the floor. The outline must have some area.
  static Area on_floor(std::span<const Vec2> outline, const Plane& floor, Interval heights, double cost = 1,
                       std::uint32_t group = alone);

  /// The part of a segment that is inside, in shares of it.
  [[nodiscard]] Interval inside(Point from, Point to) const;
  [[nodiscard]] bool holds(Point feet) const { return !inside(feet, feet).empty(); }
};

/// Priced areas, indexed by place. The costs of those that overlap are multiplied.
class Areas {
 public:
  explicit Areas(std::vector<Area> areas = {});

  [[nodiscard]] bool empty() const { return areas_.empty(); }
  /// Those that may reach into a convex outline between these heights. The list lasts until the next call.
  [[nodiscard]] std::span<const Area* const> near(std::span<const Vec2> outline, Interval heights) const;
  [[nodiscard]] double weight_at(Point feet) const;
  /// The length of a line, with each metre weighted by the areas that it is in.
  [[nodiscard]] double weighted_length(std::span<const Point> line) const;

 private:
  /// If it is the same all round a line.
  [[nodiscard]] std::optional<double> even_weight(std::span<const Point> line) const;
  /// A line along a border pays for the cheaper side of it.
  [[nodiscard]] double mean_weight(Point from, Point to) const;

  std::vector<Area> areas_;
  Box bounds_ = Box::none();
  PlanIndex index_;
};

}  // namespace voxway::scene
