// The nearest point of the free space of a disc. Candidates are the vertices of the walls' offset curves, and
// the projections of the point onto them, tried nearest first.
//
// Invariant: the result is a radius from every wall, and is in sight of the origin.
#include "path/standing.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

#include "search/heap.hpp"

namespace voxway {
namespace {

/// The nearest standing place is a radius away from one wall or from two. Walls join the problem only when
/// they rule out a candidate, so a point beside one wall costs little however many others are near.
class StandingSearch {
 public:
  std::optional<clearance::FloorPoint> run(const clearance::ClearanceMesh& clearance,
                                           const clearance::FloorPoint& origin, Vec2 target, double radius,
                                           double reach, std::span<const std::uint8_t> allowed) {
    target_ = target;
    radius_ = radius;
    reach_ = reach;
    candidates_.clear();
    walls_.clear();
    lines_.clear();
    centres_.clear();
    add_candidate(target);
    // Only a wall that is new adds candidates, so this ends.
    while (!candidates_.empty()) {
      const Vec2 at = candidates_.pop().at;
      if (std::any_of(lines_.begin(), lines_.end(), [&](const Segment& wall) { return is_near(wall, at); }))
        continue;
      const clearance::WalkEnd end = walk(clearance, origin.triangle, origin.at, at);
      std::int32_t wall = end.wall >= 0
                              ? end.wall
                              : nearest_wall(clearance, end.triangle, at, at, radius - width_slack / 10).edge;
      if (wall < 0 && !allowed.empty() && allowed[end.triangle] == 0) {
        // It is beyond a gap that is too narrow, so the answer may be where the gap's sides stop the disc.
        wall = nearest_wall(clearance, origin.triangle, origin.at, at, radius).edge;
        if (wall < 0) continue;
      }
      if (wall < 0) return at == origin.at ? origin : move_straight(clearance, origin, at, 0);
      if (std::find(walls_.begin(), walls_.end(), wall) != walls_.end()) continue;
      walls_.push_back(wall);
      add_wall(clearance.half_edges()[wall].from, clearance.half_edges()[next_edge(wall)].from);
    }
    return {};
  }

 private:
  struct Candidate {
    double squared;
    Vec2 at;
    bool operator<(const Candidate& other) const {
      return std::tie(squared, at.x, at.z) < std::tie(other.squared, other.at.x, other.at.z);
    }
  };
  struct Segment {
    Vec2 from;
    Vec2 direction;
    double length;
  };

  [[nodiscard]] Vec2 offset_start(const Segment& wall) const {
    return wall.from + left_of(wall.direction) * radius_;
  }

  [[nodiscard]] bool is_near(const Segment& wall, Vec2 at) const {
    const Vec2 gap =
        at - wall.from - wall.direction * std::clamp(dot(at - wall.from, wall.direction), 0.0, wall.length);
    return dot(gap, gap) < (radius_ - width_slack) * (radius_ - width_slack);
  }

  void add_candidate(Vec2 at) {
    if (const double squared = dot(at - target_, at - target_); squared <= reach_ * reach_)
      candidates_.push({squared, at});
  }

  void add_along(const Segment& wall, double along) {
    if (along >= 0 && along <= wall.length) add_candidate(offset_start(wall) + wall.direction * along);
  }

  void add_crossings(const Segment& wall, Vec2 centre) {
    const Vec2 offset = centre - offset_start(wall);
    const double across = cross(wall.direction, offset);
    if (std::abs(across) > radius_) return;
    const double half = std::sqrt(radius_ * radius_ - across * across);
    for (const double side : {-half, half}) add_along(wall, dot(wall.direction, offset) + side);
  }

  void add_wall(Vec2 from, Vec2 to) {
    const double length = distance(from, to);
    if (length > 0) {
      const Segment wall = {from, (to - from) * (1 / length), length};
      add_along(wall, std::clamp(dot(target_ - from, wall.direction), 0.0, length));
      for (const Segment& other : lines_) {
        const double sine = cross(wall.direction, other.direction);
        if (std::abs(sine) > 1e-9)
          add_along(wall, cross(offset_start(other) - offset_start(wall), other.direction) / sine);
      }
      for (const Vec2 centre : centres_) add_crossings(wall, centre);
      lines_.push_back(wall);
    }
    add_corner(from);
    add_corner(to);
  }

  void add_corner(Vec2 centre) {
    if (std::find(centres_.begin(), centres_.end(), centre) != centres_.end()) return;
    if (centre != target_) add_candidate(centre + (target_ - centre) * (radius_ / distance(target_, centre)));
    for (const Segment& wall : lines_) add_crossings(wall, centre);
    for (const Vec2 other : centres_) {
      const Vec2 half = (other - centre) * 0.5;
      const double squared = dot(half, half);
      if (squared > radius_ * radius_) continue;
      const Vec2 aside = left_of(half) * std::sqrt(radius_ * radius_ / squared - 1);
      add_candidate(centre + half + aside);
      add_candidate(centre + half - aside);
    }
    centres_.push_back(centre);
  }

  Vec2 target_;
  double radius_ = 0;
  double reach_ = 0;
  Heap<Candidate> candidates_;
  std::vector<std::int32_t> walls_;
  std::vector<Segment> lines_;
  std::vector<Vec2> centres_;
};

}  // namespace

std::optional<clearance::FloorPoint> nearest_standing(const clearance::ClearanceMesh& clearance,
                                                      const clearance::FloorPoint& origin, Vec2 target,
                                                      double radius, double reach,
                                                      std::span<const std::uint8_t> allowed) {
  thread_local StandingSearch search;
  return search.run(clearance, origin, target, radius, reach, allowed);
}

}  // namespace voxway
