// The navigation mesh: convex polygons of the floor that one agent's centre can use. The agent is a point on
// it, so any line inside it is safe. navmesh::validate lists the invariants.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "geometry/box.hpp"
#include "geometry/plan_index.hpp"
#include "navmesh/detail.hpp"

namespace voxway::navmesh {

/// The measures of the agent that queries need. All others are built into the polygons.
struct Gait {
  double radius = 0;
  double step = 0;
  double stride = 0;  ///< A step is climbed or descended over this distance.
  double gap = 0;     ///< A dip that is narrower than this is walked over.
};

/// A side of a polygon, from its corner to the next. The inside is on its left.
struct Side {
  std::int32_t twin = -1;    ///< The same side of the next polygon. Negative at a wall.
  std::int32_t beyond = -1;  ///< That polygon.
  std::int32_t vertex = 0;   ///< A number that all corners at its start share.
  double inverse_length = 0;
};

struct Polygon {
  std::int32_t first_side = 0;
  std::int32_t side_count = 0;
  const Detail* detail = nullptr;
  double weight = 1;  ///< The cost of each metre.

  // The navmesh fills these in. Those of the detail are here so that most polygons are passed without it.
  float low = 0;
  float high = 0;
  float cover = 0;
  float headroom = 0;       ///< The least anywhere on it.
  float narrowest = 0;      ///< Of its bottlenecks.
  std::int32_t island = 0;  ///< The same for all polygons that can be walked between.
  Vec2 centre = {};

  [[nodiscard]] bool is_level() const { return low == high; }
};

/// A point of the navmesh.
struct Position {
  Vec2 at;
  double height = 0;
  std::int32_t polygon = -1;

  [[nodiscard]] Point point() const { return {at.x, height, at.z}; }
};

/// Immutable.
class NavMesh {
 public:
  struct Parts {
    std::vector<Polygon> polygons;
    std::vector<Vec2> corners;  ///< Where each side starts.
    std::vector<std::int32_t> twins;
    std::vector<std::shared_ptr<const void>> owners;  ///< Of the polygons' details.
  };

  /// Corners that twins join are moved together.
  NavMesh(Parts parts, const Gait& gait);

  [[nodiscard]] const Gait& gait() const { return gait_; }
  /// No other navmesh has the same. Above 0.
  [[nodiscard]] std::uint64_t serial() const { return serial_; }
  [[nodiscard]] std::span<const Polygon> polygons() const { return polygons_; }
  [[nodiscard]] std::int32_t polygon_count() const { return std::int32_t(polygons_.size()); }
  [[nodiscard]] std::int32_t vertex_count() const { return vertex_count_; }
  [[nodiscard]] std::int32_t island_count() const { return island_count_; }
  [[nodiscard]] std::span<const Side> sides() const { return sides_; }
  [[nodiscard]] const Box& bounds() const { return bounds_; }

  [[nodiscard]] std::span<const Vec2> corners_of(std::int32_t polygon) const {
    return {corners_.data() + polygons_[polygon].first_side, std::size_t(polygons_[polygon].side_count)};
  }
  [[nodiscard]] std::int32_t next_side(std::int32_t polygon, std::int32_t side) const {
    const Polygon& own = polygons_[polygon];
    return side + 1 == own.first_side + own.side_count ? own.first_side : side + 1;
  }
  [[nodiscard]] std::array<Vec2, 2> ends_of(std::int32_t polygon, std::int32_t side) const {
    return {corners_[side], corners_[next_side(polygon, side)]};
  }

  [[nodiscard]] Position position(std::int32_t polygon, Vec2 at) const {
    const Polygon& own = polygons_[polygon];
    if (own.is_level()) return {at, own.detail->heights.planes[0].base, polygon};
    return {at, std::clamp<double>(own.detail->heights.plane_at(at).at(at), own.low, own.high), polygon};
  }
  /// The point of a polygon that is nearest to `to` in plan, and strictly inside it.
  [[nodiscard]] Position nearest_in(std::int32_t polygon, Vec2 to) const;
  /// A point of a polygon's outline, moved so far inside that no rounding puts it out.
  [[nodiscard]] Vec2 just_inside(std::int32_t polygon, Vec2 at, double depth = inside_depth) const {
    const Vec2 inward = polygons_[polygon].centre - at;
    return at + inward * (depth / std::max(norm(inward), depth));
  }

  /// The position under or over a point whose height is in this range. The nearest, if there are several.
  [[nodiscard]] std::optional<Position> locate(Point point, Interval heights) const;
  /// The position nearest to a point at which the agent has room, although the outline may just leave it out.
  [[nodiscard]] std::optional<Position> locate_near(Point point) const;
  /// The polygons that may reach into a box, in order.
  void polygons_near(const Box& box, std::vector<std::int32_t>& found) const;

 private:
  void number_vertices();
  void number_islands();
  void index_polygons();

  Gait gait_;
  std::uint64_t serial_;
  std::vector<Polygon> polygons_;
  std::vector<Vec2> corners_;
  std::vector<Side> sides_;
  std::vector<std::shared_ptr<const void>> owners_;
  std::int32_t vertex_count_ = 0;
  std::int32_t island_count_ = 0;
  Box bounds_ = Box::none();
  PlanIndex index_;
};

}  // namespace voxway::navmesh
