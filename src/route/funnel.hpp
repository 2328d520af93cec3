// The funnel algorithm (Lee and Preparata, "Euclidean Shortest Paths in the Presence of Rectilinear
// Barriers", 1984). Funnels share one tree, so a search can branch by copying three numbers.
//
// Invariant: a bend's parent has a lower number, and is the bend before it on its shortest path.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>

#include "base/scratch_list.hpp"
#include "route/graph.hpp"

namespace voxway::route {

/// The shortest paths to the two ends of a portal, and the bend at which they part.
struct Funnel {
  std::int32_t left = 0;
  std::int32_t right = 0;
  std::int32_t apex = 0;
};

class FunnelTree {
 public:
  struct Bend {
    Vec2 at;
    Vec2 heading;  ///< From its parent.
    double cost;
    std::int32_t parent;  ///< -1 at a root.
    std::int32_t vertex;  ///< The same.
    std::int32_t step;  ///< The caller's number for the root, or for the portal that it first was an end of.
    /// A point that rounding has put this little beside the heading is on it, and so not hidden.
    double slack;
  };

  void clear() { bends_.clear(); }
  [[nodiscard]] const Bend& operator[](std::int32_t bend) const { return bends_[bend]; }
  [[nodiscard]] std::span<const Bend> bends() const { return bends_.all(); }

  Funnel start(Vec2 at, double cost, std::int32_t step) {
    const auto root = bends_.size();
    bends_.add() = {at, {}, cost, -1, -1, step, 0};
    return {root, root, root};
  }

  /// The last bend on the shortest path to a point that is on or beyond the funnel's portal.
  [[nodiscard]] std::int32_t last_bend(const Funnel& funnel, Vec2 to) const {
    const std::int32_t left = hidden_by<true>(funnel.left, funnel.apex, to);
    if (left != funnel.apex) return unless_along(left, funnel.right, to);
    const std::int32_t right = hidden_by<false>(funnel.right, funnel.apex, to);
    return right != funnel.apex ? unless_along(right, funnel.left, to) : right;
  }

  /// `cost(bend, to)` is that of a straight line from a bend.
  template <class Cost>
  void pass(Funnel& funnel, const Portal& portal, std::int32_t step, Cost cost) {
    if (bends_[funnel.left].vertex != portal.left_vertex)
      funnel.left =
          extend<true>(funnel.left, funnel.right, funnel.apex, portal.left, portal.left_vertex, step, cost);
    if (bends_[funnel.right].vertex != portal.right_vertex)
      funnel.right = extend<false>(funnel.right, funnel.left, funnel.apex, portal.right, portal.right_vertex,
                                   step, cost);
  }

 private:
  /// The bend of one side's chain that a point is hidden behind, or else the apex.
  template <bool left>
  [[nodiscard]] std::int32_t hidden_by(std::int32_t bend, std::int32_t apex, Vec2 point) const {
    for (; bend > apex; bend = bends_[bend].parent) {
      const double turn = cross(bends_[bend].heading, point - bends_[bend].at);
      if ((left ? turn : -turn) > bends_[bend].slack) return bend;
    }
    return apex;
  }

  /// Whether a point is on the line to a bend, as nearly as welded corners are. It is then not behind it.
  static bool is_short_of(const Bend& bend, Vec2 point) {
    return dot(bend.heading, point - bend.at) < 0 &&
           std::abs(cross(bend.heading, point - bend.at)) < bend.slack * (2 * weld_tolerance / in_line);
  }

  /// Where a funnel comes along its portal, rounding may put a point of that behind the far end. It is then
  /// reached from the bend before.
  [[nodiscard]] std::int32_t unless_along(std::int32_t bend, std::int32_t other_end, Vec2 point) const {
    const Bend& own = bends_[bend];
    if (!is_short_of(own, point)) [[likely]]
      return bend;
    return is_short_of(own, bends_[other_end].at) ? own.parent : bend;
  }

  template <bool left, class Cost>
  std::int32_t extend(std::int32_t own, std::int32_t other, std::int32_t& apex, Vec2 to, std::int32_t vertex,
                      std::int32_t step, Cost& cost) {
    std::int32_t parent = hidden_by<left>(own, apex, to);
    if (parent == apex) {
      parent = hidden_by<!left>(other, apex, to);
      while (parent > apex && is_short_of(bends_[parent], to))
        parent = hidden_by<!left>(bends_[parent].parent, apex, to);
      apex = parent;
    }
    const Vec2 heading = to - bends_[parent].at;
    const double total = bends_[parent].cost + cost(parent, to);
    bends_.add() = {
        to, heading, total, parent, vertex, step, in_line * (std::abs(heading.x) + std::abs(heading.z))};
    return bends_.size() - 1;
  }

  ScratchList<Bend> bends_;
};

}  // namespace voxway::route
