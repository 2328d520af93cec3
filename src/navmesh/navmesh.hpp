// The navigation mesh: convex polygons of the floor that one agent's centre can use. The agent is a point on
// it, so any line inside it is safe. navmesh::validate lists the invariants.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/compiler.hpp"
#include "base/lazy.hpp"
#include "base/range_pool.hpp"
#include "base/visited_set.hpp"
#include "geometry/box_tree.hpp"
#include "geometry/plan_index.hpp"
#include "navmesh/detail.hpp"

namespace voxway::navmesh {

/// The measures of the agent that queries need. All others are built into the polygons.
struct Gait {
  double radius = 0;
  double height = 0;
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
  std::int32_t side_count = 0;  ///< 0 once it is removed.
  const Detail* detail = nullptr;
  double weight = 1;  ///< The cost of each metre.

  // The navmesh fills these in. Those of the detail are here so that most polygons are passed without it.
  float low = 0;
  float high = 0;
  float cover = 0;
  float headroom = 0;       ///< The least anywhere on it.
  float narrowest = 0;      ///< Of its bottlenecks.
  std::int32_t origin = 0;  ///< The polygon that it is, or was cut from. -1 in a part that came later.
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

/// Polygons that are yet to be put in a navmesh.
struct Draft {
  struct Side {
    Vec2 from;
    std::int32_t twin = -1;    ///< Another of the draft, -1 at a wall, or `outside(side)`.
    std::int32_t vertex = -1;  ///< One of those that the navmesh was made with, `old_vertex`, or -1.
    std::uint64_t seam = 0;    ///< Walls with the same number, if it is not 0, may be joined.
    std::int32_t beyond = -1;  ///< The polygon of a twin that is outside.
  };

  /// For a corner that the navmesh has already, and that is to stay where it is.
  static constexpr std::int32_t old_vertex = -2;
  /// In place of a twin, for a side that the navmesh has already. It is its own inverse.
  static constexpr std::int32_t outside(std::int32_t side) { return -2 - side; }

  std::vector<Polygon> polygons;
  std::vector<Side> sides;
};

class NavMesh {
 public:
  /// Corners that twins join are moved together. `details` keeps those of the polygons alive.
  NavMesh(const Draft& draft, std::shared_ptr<const void> details, const Gait& gait);

  /// Its neighbours' sides become walls. An `install` has to follow. A group has to go whole.
  void remove(std::int32_t polygon);
  /// Makes room for about so many more.
  void expect(std::size_t polygons, std::size_t sides);
  /// `polygons` has, for each of the draft's, the one that gets its sides, or -1 for a new one whose number
  /// is then filled in. Any others that change are appended.
  void install(const Draft& draft, std::vector<std::int32_t>& polygons);
  /// Lets new polygons be found. They are indexed as one, so they should lie close together.
  void add_group(std::span<const std::int32_t> polygons);

  [[nodiscard]] const Gait& gait() const { return gait_; }
  /// No other navmesh has the same, nor this one after a change. Above 0.
  [[nodiscard]] std::uint64_t serial() const { return serial_; }
  [[nodiscard]] std::span<const Polygon> polygons() const { return polygons_; }
  [[nodiscard]] std::int32_t polygon_count() const { return std::int32_t(polygons_.size()); }
  /// Of those that it was made with. Later ones have higher numbers.
  [[nodiscard]] std::int32_t vertex_count() const { return vertex_count_; }
  /// For each polygon, the first that can be walked to from it.
  [[nodiscard]] const std::vector<std::uint32_t>& islands() const;
  [[nodiscard]] std::span<const Side> sides() const { return sides_; }
  [[nodiscard]] const Box& bounds() const { return bounds_; }

  [[nodiscard]] std::span<const Vec2> corners_of(std::int32_t polygon) const {
    return {corners_.data() + polygons_[polygon].first_side, std::size_t(polygons_[polygon].side_count)};
  }
  [[nodiscard]] std::int32_t next_side(std::int32_t polygon, std::int32_t side) const {
    const Polygon& own = polygons_[polygon];
    return side + 1 == own.first_side + own.side_count ? own.first_side : side + 1;
  }
  [[nodiscard]] std::int32_t previous_side(std::int32_t polygon, std::int32_t side) const {
    return (side == polygons_[polygon].first_side ? side + polygons_[polygon].side_count : side) - 1;
  }
  /// The number that a vertex which was added has if this side owns it. Each has one such side.
  [[nodiscard]] std::int32_t vertex_owned_by(std::int32_t side) const {
    return vertex_count_ + side - side_pool_.first();
  }
  [[nodiscard]] Box box_of(std::int32_t polygon) const;
  [[nodiscard]] std::array<Vec2, 2> ends_of(std::int32_t polygon, std::int32_t side) const {
    return {corners_[side], corners_[next_side(polygon, side)]};
  }

  [[nodiscard]] VOXWAY_INLINE Position position(std::int32_t polygon, Vec2 at) const {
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
  struct Corner {
    std::int32_t polygon;
    std::int32_t side;
  };

  /// Whether `test(polygon)` holds for any that was added, and may reach into a box.
  template <class Test>
  bool any_added(const Box& box, Test test) const {
    return groups_.any(box, [&](std::int32_t group) {
      std::int32_t id = first_members_[group];
      while (id >= 0 && !(members_[id].box.overlaps(box) && test(polygon_pool_.first() + id)))
        id = members_[id].next;
      return id >= 0;
    });
  }
  void renew();
  void weld(Corner start, std::vector<std::int32_t>& changed);
  void measure_sides(std::int32_t polygon);
  void number_vertices();
  void index_polygons();

  Gait gait_;
  std::uint64_t serial_ = 0;
  std::vector<Polygon> polygons_;
  std::vector<Vec2> corners_;
  std::vector<Side> sides_;
  std::shared_ptr<const void> details_;
  std::int32_t vertex_count_ = 0;
  std::shared_ptr<const Lazy<std::vector<std::uint32_t>>> islands_;
  Box bounds_ = Box::none();
  PlanIndex index_;  // Of the polygons that it was made with.

  struct Member {
    Box box;
    std::int32_t next = -1;   // In its group.
    std::int32_t group = -1;  // If it is the first of that.
  };

  BoxTree groups_;  // Of the others.
  RangePool group_pool_;
  std::vector<std::int32_t> first_members_;
  std::vector<Member> members_;  // They are counted from the first polygon that was added.
  RangePool polygon_pool_;
  RangePool side_pool_;
  std::vector<Corner> places_;  // Of the sides of a draft.
  std::vector<Corner> fan_;
  VisitedSet welded_;
  VisitedSet listed_;  // The polygons that an `install` has changed.
};

/// Calls `visit(from, to)` for each part of a polygon's walls that lies on one plane.
template <class Visit>
void for_each_wall(const NavMesh& navmesh, std::int32_t polygon, Visit visit) {
  const Polygon& own = navmesh.polygons()[polygon];
  for (std::int32_t side = own.first_side; side < own.first_side + own.side_count; ++side) {
    if (navmesh.sides()[side].twin >= 0) continue;
    const auto ends = navmesh.ends_of(polygon, side);
    own.detail->heights.for_each_stretch(ends[0], ends[1], [&](const Plane& floor, Vec2 from, Vec2 to) {
      visit(floor.point_at(from), floor.point_at(to));
    });
  }
}

}  // namespace voxway::navmesh
