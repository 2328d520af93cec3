// Weighted A* over a lattice of poses, whose steps double wherever there is room for that (Likhachev and
// Ferguson, "Planning Long Dynamically Feasible Maneuvers for Autonomous Vehicles", 2009).
//
// Invariant: the motion to each node that `next` gives has been checked along its whole length.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "body/pose_lattice.hpp"
#include "search/heap.hpp"

namespace voxway::body {

class PoseSearch {
 public:
  struct Node {
    std::int32_t spot;
    std::int32_t turn;  ///< In steps of the angle, and not wrapped.
    float room;
    float cost;
    std::int32_t parent;
    std::int32_t ride;  ///< The caller's number for that by which it was reached, or -1.
  };
  /// A guess at the cost from a place on. The body does not go where it is infinite.
  using Guide = std::function<double(const clearance::FloorPoint&)>;
  using Bars = std::function<bool(Point from, Point to)>;

  PoseSearch(PoseLattice& lattice, Guide guide, Bars bars = {})
      : lattice_(lattice), guide_(std::move(guide)), bars_(std::move(bars)) {}

  /// Starts from every angle at a place.
  void seed(const clearance::FloorPoint& at, std::int32_t parent = -1, std::int32_t ride = -1,
            float cost = 0);
  /// Expands the best node, and returns its number. Throws Error if the search outgrows its memory.
  std::optional<std::int32_t> next();

  [[nodiscard]] const Node& node(std::int32_t index) const { return nodes_[index]; }
  [[nodiscard]] BodyPose pose_of(const Node& node) const { return lattice_.pose_at(node.spot, node.turn); }
  [[nodiscard]] double rest_of(const Node& node) const { return rests_[node.spot]; }
  /// The metres of its steps.
  [[nodiscard]] double stride_of(const Node& node) const {
    return lattice_.spacing() * (1 << level_of(node.room));
  }

 private:
  [[nodiscard]] int level_of(double room) const;
  /// The flag that says whether a node's part of the lattice has been expanded, at the node's own level.
  std::vector<bool>::reference expanded(const Node& node, int level);
  void offer(Node node);
  bool settle(const Node& node);
  void expand(std::int32_t index);

  PoseLattice& lattice_;
  Guide guide_;
  Bars bars_;
  std::vector<double> rests_;  // For each spot. Negative until it is known.
  std::array<Columns, body_levels> columns_;
  std::array<std::vector<bool>, body_levels> expanded_;
  std::vector<Node> nodes_;
  Heap<std::pair<double, std::int32_t>> open_;
};

}  // namespace voxway::body
