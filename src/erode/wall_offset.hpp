// The floor that one wall takes from an agent's centre: a strip before it, and half the fan round each end
// that juts out. Together these cover all that is within the radius of any wall.
//
// Invariant: it reaches at most `wall_slack + chord_tolerance` less far than the radius, and at most
// `corner_excess` further. It closes no bottleneck that the agent fits through.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/visited_set.hpp"
#include "clearance/clearance_mesh.hpp"

namespace voxway::erosion {

/// It keeps its storage from one wall to the next.
class WallOffset {
 public:
  WallOffset(const clearance::ClearanceMesh& clearance, double radius);

  /// Calls `visit()` with each convex part of a wall's offset in turn.
  template <class Visit>
  void for_each_part(std::int32_t wall, Visit visit) {
    const bool winds = set_wall(wall);
    visit();
    for (std::int32_t spoke = wall; winds && spoke >= 0;
         spoke = clearance_.half_edges()[previous_edge(spoke)].twin) {
      set_wedge(spoke, wall);
      visit();
    }
  }
  /// Convex, with the inside on their left.
  [[nodiscard]] std::span<const Line> sides() const { return sides_; }
  /// Whether this is the part before the wall, whose last side is the wall's own line.
  [[nodiscard]] bool is_strip() const { return source_[0] != source_[1]; }
  /// The triangles that it lies on. They are reached by going away from the wall, so none is on a floor that
  /// only passes over or under it.
  const std::vector<std::int32_t>& triangles(VisitedSet& seen);

 private:
  bool set_wall(std::int32_t wall);
  void set_wedge(std::int32_t spoke, std::int32_t wall);
  [[nodiscard]] std::optional<double> turn_at(std::int32_t in, std::int32_t out) const;
  [[nodiscard]] bool is_tight(std::int32_t out, Vec2 first, Vec2 last) const;
  void add_arc(Vec2 corner, Vec2 first, Vec2 last, double turn, int half_steps, bool tight);
  bool add_fan(std::int32_t in, std::int32_t out, bool first_half);
  void add_sides(std::size_t skipped);
  [[nodiscard]] bool leads_away(Vec2 from, Vec2 to) const;

  const clearance::ClearanceMesh& clearance_;
  double radius_;
  double reach_;
  double widest_turn_;  // Radians from one side of a fan to the next.
  double tight_turn_;
  std::array<Vec2, 2> source_;  // The wall, or its corner twice.
  std::int32_t first_triangle_ = 0;
  std::vector<Vec2> outline_;
  std::vector<Line> sides_;
  std::vector<std::int32_t> triangles_;
};

}  // namespace voxway::erosion
