// Points on the floor, and what can be seen from them along it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "navmesh/navmesh.hpp"

namespace voxway {

/// A point on the floor, known both to the facets and to the corridor graph.
struct Spot {
  Vec2 at;
  std::int32_t triangle = 0;
  Footing footing;

  [[nodiscard]] double height() const { return footing.facet->plane.at(at); }
  [[nodiscard]] Point point() const { return {at.x, height(), at.z}; }
};

/// Rounding may make a passage or a clearance this much smaller than it is.
inline constexpr double width_slack = 1e-5;

/// A set of triangles that is emptied in constant time.
class Marks {
 public:
  void reset(std::size_t count) {
    if (stamps_.size() < count || ++stamp_ == 0) {
      stamps_.assign(std::max(count, stamps_.size()), 0);
      stamp_ = 1;
    }
  }
  /// True if it was not marked before.
  bool mark(std::size_t index) {
    const bool fresh = stamps_[index] != stamp_;
    stamps_[index] = stamp_;
    return fresh;
  }
  [[nodiscard]] bool has(std::size_t index) const { return stamps_[index] == stamp_; }

 private:
  std::vector<std::uint32_t> stamps_;
  std::uint32_t stamp_ = 0;
};

/// The spot at a point of a facet.
std::optional<Spot> spot_on(const Ground& ground, const Footing& footing, Vec2 at);
/// The spot under or over a point, on the nearest floor within `reach` of its height.
std::optional<Spot> find_spot(const Ground& ground, Point point, double reach);
/// The spot at a point inside a corridor triangle.
std::optional<Spot> spot_in(const Ground& ground, std::int32_t triangle, Vec2 at);

struct WalkEnd {
  std::int32_t triangle = 0;
  std::int32_t wall = -1;  ///< The edge that stopped the walk, if one did.
  double share = 1;        ///< Of the way.
};

/// Walks a point with no size along a straight line, from the triangle that it starts in.
WalkEnd walk(const Ground& ground, std::int32_t triangle, Vec2 from, Vec2 to);

struct NearWall {
  std::int32_t edge = -1;  ///< -1 if there is none.
  double distance = 0;
};

/// The nearest wall within `reach` of a segment that starts in `triangle`, measured along connected floor.
NearWall nearest_wall(const Ground& ground, std::int32_t triangle, Vec2 from, Vec2 to, double reach);

/// Whether a disc fits all along a straight line. Gives the spot where it ends.
std::optional<Spot> slide(const Ground& ground, const Spot& from, Vec2 to, double radius);

}  // namespace voxway
