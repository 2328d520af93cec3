// The funnel algorithm for a point (Lee and Preparata, "Euclidean Shortest Paths in the Presence of
// Rectilinear Barriers", 1984). Funnels share one tree, so a search can branch by copying three numbers.
//
// Invariant: a node's parent has a lower number, and is the bend before it on its shortest path.
#pragma once

#include <cassert>
#include <cstdint>
#include <vector>

#include "clearance/clearance_mesh.hpp"

namespace voxway {

/// A portal with a radius taken off each end. Entering its triangle, `left` is on the left.
struct Portal {
  Vec2 left;
  Vec2 right;

  static Portal of(const clearance::HalfEdge* half_edges, std::int32_t edge, double radius) {
    assert(half_edges[edge].twin >= 0);
    const Vec2 left = half_edges[edge].from;
    const Vec2 right = half_edges[half_edges[edge].twin].from;
    // An end that was snapped onto a corner's disc must not fall outside the portal by rounding.
    const Vec2 inset = (right - left) * ((radius - width_slack / 2) / half_edges[edge].width);
    return {left + inset, right - inset};
  }
};

/// A funnel has no inside if its apex is on its first portal, so that is moved a little into its cell.
inline Vec2 just_inside(Vec2 centre, Vec2 at) { return at + (centre - at) * 1e-7; }

/// The shortest paths to the two ends of a portal, and the node at which they part.
struct Funnel {
  std::int32_t left = 0;
  std::int32_t right = 0;
  std::int32_t apex = 0;
};

class FunnelTree {
 public:
  struct Node {
    Vec2 at;
    double cost;
    std::int32_t parent;  // -1 at a root.
    std::int32_t tag;     // Twice the caller's number for the root or the portal, plus 1 on its right.
  };

  void clear() { nodes_.clear(); }
  [[nodiscard]] const Node& operator[](std::int32_t node) const { return nodes_[node]; }

  Funnel start(Vec2 at, double cost, std::int32_t number) {
    const auto root = std::int32_t(nodes_.size());
    nodes_.push_back({at, cost, -1, 2 * number});
    return {root, root, root};
  }

  /// The last bend on the shortest path to a point that is on or beyond the funnel's portal.
  [[nodiscard]] std::int32_t last_bend(const Funnel& funnel, Vec2 to) const {
    const std::int32_t left = hidden_by(funnel.left, funnel.apex, to, 1);
    return left != funnel.apex ? left : hidden_by(funnel.right, funnel.apex, to, -1);
  }

  [[nodiscard]] double cost_to(const Funnel& funnel, Vec2 to) const {
    const Node& bend = nodes_[last_bend(funnel, to)];
    return bend.cost + distance(bend.at, to);
  }

  Funnel pass(Funnel funnel, const Portal& portal, std::int32_t number) {
    funnel.left = extend(funnel.left, funnel.right, funnel.apex, portal.left, 1, 2 * number);
    funnel.right = extend(funnel.right, funnel.left, funnel.apex, portal.right, -1, 2 * number + 1);
    return funnel;
  }

 private:
  /// The node of one side's chain that a point is hidden behind, or else the apex.
  [[nodiscard]] std::int32_t hidden_by(std::int32_t node, std::int32_t apex, Vec2 point, double side) const {
    for (; node > apex; node = nodes_[node].parent) {
      const Vec2 at = nodes_[node].at;
      if (cross(at - nodes_[nodes_[node].parent].at, point - at) * side > 0) return node;
    }
    return apex;
  }

  std::int32_t extend(std::int32_t own, std::int32_t other, std::int32_t& apex, Vec2 to, double side,
                      std::int32_t tag) {
    std::int32_t bend = hidden_by(own, apex, to, side);
    if (bend == apex) apex = bend = hidden_by(other, apex, to, -side);
    const Vec2 at = nodes_[bend].at;
    // Mirror-image routes would tie, and the winner would depend on the order of the search.
    const double tie_break = 1 + 1e-9 * (side + 1) + 1e-12 * std::abs(at.x + 0.618 * at.z + 1000);
    nodes_.push_back({to, nodes_[bend].cost + distance(at, to) * tie_break, bend, tag});
    return std::int32_t(nodes_.size() - 1);
  }

  std::vector<Node> nodes_;
};

}  // namespace voxway
