// A navmesh and its links as a search finds them: polygons joined by portals, with the dead ends marked.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "navmesh/links.hpp"
#include "navmesh/navmesh.hpp"

namespace voxway::route {

using navmesh::Position;

/// One way through a side of a polygon. Going through it, `left` is on the left.
struct Portal {
  Vec2 left;
  Vec2 right;
  std::int32_t left_vertex;
  std::int32_t right_vertex;
  std::int32_t to;    ///< The polygon that it enters.
  std::int32_t twin;  ///< The way back.
  /// A search takes it only for a goal whose polygon has a depth-first rank in this range, which may wrap
  /// round.
  std::uint32_t first_rank = 0;
  std::uint32_t rank_count = UINT32_MAX;
  float low = 0;  ///< The heights of the floor along it.
  float high = 0;

  [[nodiscard]] Point middle() const { return {(left.x + right.x) / 2, low, (left.z + right.z) / 2}; }
  [[nodiscard]] bool leads_to(std::uint32_t rank) const { return rank - first_rank < rank_count; }
  /// The share of a straight line at which that crosses it, if that is after `reached`. A line that runs
  /// along it has crossed it.
  [[nodiscard]] double crossing(Vec2 from, Vec2 along, double reached) const {
    const double rate = cross(along, right - left);
    const double share = cross(left - from, right - left);
    return rate >= 0 || share >= reached * rate -
                                     in_line * (std::abs(right.x - left.x) + std::abs(right.z - left.z))
               ? reached
               : std::min(share / rate, 1.0);
  }
};

/// What it costs to pass the middle of a portal, or to board at a link's stop, beyond the way itself.
using Tolls = std::function<double(Point)>;

/// A polygon.
struct Node {
  std::int32_t first_portal = 0;
  std::int32_t first_border = 0;  ///< The portals from here on lead to another price.
  std::int32_t end_portal = 0;
  std::int32_t first_stop = -1;
  std::uint32_t rank = 0;  ///< In depth-first order.
  std::uint32_t part = 0;  ///< The same for all that walks and rides join, whichever way those run.
  float climb = 0;         ///< As in its detail, times its weight.
  double weight = 1;
};

/// A funnel has no inside if it starts on a vertex, so a border is crossed this share short of its ends.
inline constexpr double end_share = 1e-7;

/// Where a route may cross from one price to another (Lanthier, Maheshwari and Sack, "Approximating Shortest
/// Paths on Weighted Polyhedral Surfaces", 2001).
struct SteinerPoint {
  Vec2 at;
  Vec2 spacing;              ///< To the next on the same border.
  Interval shares;           ///< Of that: the part of the border that it stands for.
  double weight;             ///< The lesser of the two.
  bool is_repeated = false;  ///< The next border has the same point, between the same two prices.
};

/// The navmesh must outlive it.
class Graph {
 public:
  Graph(const navmesh::NavMesh& navmesh, navmesh::Links links);

  /// Makes a copy of `first` that of a copy of its navmesh, whose changes it may then take in.
  void follow(const navmesh::NavMesh& navmesh, const Graph& first) {
    navmesh_ = &navmesh;
    first_ = &first;
  }

  /// Takes in a change. The stops of the polygons that were removed lose their places, and are appended.
  void update(std::span<const std::int32_t> removed, std::span<const std::int32_t> changed,
              std::vector<std::uint32_t>& stops);
  /// Stops are placed through `place`.
  [[nodiscard]] navmesh::Links& edit_links() { return links_; }
  void place(std::uint32_t stop, const Position& position);
  /// Lowers the pace if the rides from this stop cost less for each metre than any way so far.
  void note_pace(std::uint32_t stop);
  /// Resets the pace to that of the unchanged graph. Call it once no change makes any way cheaper.
  void restore_pace() { pace_ = first_->pace_; }

  [[nodiscard]] const navmesh::NavMesh& navmesh() const { return *navmesh_; }
  [[nodiscard]] const navmesh::Links& links() const { return links_; }
  [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
  [[nodiscard]] std::span<const Portal> portals() const { return portals_; }
  [[nodiscard]] std::int32_t portal_of(std::int32_t side) const { return portal_of_[side]; }
  [[nodiscard]] std::uint32_t part_count() const { return part_count_; }
  /// In the same polygon, or -1.
  [[nodiscard]] std::int32_t next_stop(std::int32_t stop) const { return next_stop_[stop]; }
  [[nodiscard]] std::span<const SteinerPoint> points() const { return points_; }
  /// The first of the points on a border, and the one after its last.
  [[nodiscard]] std::array<std::int32_t, 2> points_on(std::int32_t portal) const {
    return points_on_[portal];
  }
  [[nodiscard]] bool is_priced() const { return priced_count_ > 0; }
  /// No walk or ride costs less than this for each metre that it covers in plan.
  [[nodiscard]] double pace() const { return pace_; }

 private:
  void add_nodes(std::span<const std::int32_t> polygons);
  void set_node(std::int32_t polygon);
  void join_node(std::int32_t polygon);
  void clear_node(std::int32_t polygon);
  void inherit(std::int32_t polygon);
  void add_points(std::int32_t border);
  void mark_repeated_points();
  void mark_dead_ends();
  [[nodiscard]] bool has_bargain_near(std::int32_t portal) const;

  const navmesh::NavMesh* navmesh_;
  const Graph* first_ = nullptr;  // That it is a copy of.
  navmesh::Links links_;
  std::vector<Node> nodes_;
  std::vector<Portal> portals_;
  RangePool portal_pool_;
  std::vector<std::int32_t> portal_of_;
  std::vector<std::int32_t> next_stop_;
  std::vector<SteinerPoint> points_;
  std::vector<std::array<std::int32_t, 2>> points_on_;  // Empty until there is a border.
  RangePool point_pool_;
  std::uint32_t part_count_ = 0;
  std::int32_t priced_count_ = 0;  // Of polygons.
  double pace_ = infinity;
};

}  // namespace voxway::route
