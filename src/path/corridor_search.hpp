// The one walking search. It is A* whose states are funnels, so that costs are true path lengths and the
// route passes each obstacle on the right side. Searching over intervals in this way is Polyanya (Cui,
// Harabor and Grastien, "Compromise-free Pathfinding on a Navigation Mesh", 2017).
//
// A leg begins at a start, at a stop, and at a Steiner point: where the price changes, or on a hill. A search
// with Steiner points is weighted, and measures each straight over the surface and round the corners' discs.
//
// Invariant: a portal, which is an edge that the body fits through, keeps every funnel that is the cheapest
// to some part of it. A funnel stays on floor of one weight.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "path/area_mesh.hpp"
#include "path/corridor.hpp"
#include "path/funnel_tree.hpp"
#include "search/heap.hpp"

namespace voxway {

/// How a location is joined to the nearest source of a flood.
struct Way {
  double cost = infinity;
  Vec2 bend = {};            ///< The end of the first straight.
  bool ends = false;         ///< That is the source.
  std::int32_t boards = -1;  ///< Or it is this stop, and a ride to that one follows.
  std::int32_t alights = -1;
};

/// It keeps its storage from one search to the next.
class CorridorSearch {
 public:
  /// False if no goal can be reached for less than the limit.
  bool find(const PathQuery& query, const clearance::FloorPoint& from,
            std::span<const clearance::FloorPoint> goals, const JourneyOptions& options, Journey& journey);
  /// In order, each triangle that a journey of less than the limit may pass through, and a few more.
  std::vector<std::int32_t> spread(const PathQuery& query, const clearance::FloorPoint& from,
                                   std::span<const clearance::FloorPoint> goals,
                                   const JourneyOptions& options);
  /// Lowers `costs` to the distance in plan from one site to each that is entered. With no
  /// mesh, the sites are the middles of the edges.
  void measure(const PathQuery& query, const AreaMesh* mesh, std::int32_t source, std::span<float> costs);

  /// Finds the cost between all the floor and the nearest of `sources`. If those are goals, the rides should
  /// run backward. The mesh must outlive the calls that follow.
  void flood(const AreaMesh& mesh, std::span<const clearance::FloorPoint> sources, PathQuery::Rides rides);
  /// After a flood. Unless it is `exact`, the first straight is measured in plan, and is at least a stride.
  [[nodiscard]] Way way_from(const clearance::FloorPoint& location, bool exact = true) const;

 private:
  /// One link in the chain that leads back to the beginning of a leg.
  struct Step {
    std::int32_t parent;  // At the beginning: -1, or the Steiner point there.
    std::int32_t edge;  // The edge or portal entered; or, at the beginning, the number that Tolls has for it.
  };
  struct Label {
    Funnel funnel;
    std::int32_t step;
    std::int32_t cell;             // Its triangle, unless a leg begins in one that is cut.
    float tolls = 0;               // Paid on this leg. The costs in the funnel leave them out.
    std::int32_t next_rival = -1;  // Another label on the same portal; in a flood's record, in the same cell.
    bool beaten = false;
  };
  /// The cheapest known way to a goal, a stop or a Steiner point.
  struct Arrival {
    double cost = infinity;
    std::int32_t step = -1;
    std::int32_t bend = -1;
    std::int32_t cell = -1;  // Of its label.
    bool by_lattice = false;
  };
  struct Open {
    double estimate;
    std::int32_t label;  // Or the complement of a Steiner point.
    bool operator<(const Open& other) const { return estimate < other.estimate; }
  };
  static constexpr std::int32_t at_start = Tolls::at_start;

  // corridor_search.cpp
  void begin(const PathQuery& query, std::span<const clearance::FloorPoint> goals,
             const JourneyOptions& options, const Landmarks* landmarks);
  bool aim(const clearance::FloorPoint& from);
  Label root_label(Vec2 at, std::int32_t cell, double cost, Step step);
  void begin_leg(Vec2 at, std::int32_t cell, double cost, Step step);
  template <bool plain>
  void run();
  void leave_point(std::uint32_t point, double estimate);
  template <bool plain>
  void expand(Label label, double estimate);
  template <bool plain>
  [[nodiscard]] bool is_worth_leaving(std::int32_t edge) const;
  [[nodiscard]] float tolls_at(const Label& label, std::int32_t exit) const;
  template <bool plain>
  Label enter(const Label& label, std::int32_t entry);
  void leave_cell(const Label& label, double estimate);
  template <bool plain>
  [[nodiscard]] Arrival arrival_at(const Label& label, const clearance::FloorPoint& to, std::int32_t end,
                                   double to_beat) const;
  template <bool plain>
  bool arrive(const Label& label);
  void board(std::uint32_t stop, const Arrival& arrival);
  template <bool plain>
  void open(Label label, double least);
  template <bool plain>
  [[nodiscard]] bool beats(const Label& a, const Label& b) const;
  [[nodiscard]] double estimate_of(const Label& label) const;
  [[nodiscard]] double cost_through(const Label& label, Vec2 goal) const;
  void trace_back(const clearance::FloorPoint& from, Journey& journey) const;

  // corridor_weights.cpp
  [[nodiscard]] std::int32_t triangle_of(std::int32_t cell) const {
    return mesh_ == nullptr ? cell : mesh_->cells().cells()[cell].triangle;
  }
  [[nodiscard]] std::int32_t cell_at(const clearance::FloorPoint& location) const {
    return mesh_ == nullptr ? location.triangle : mesh_->cells().cell_at(location.triangle, location.at);
  }
  [[nodiscard]] double weight_of(std::int32_t cell) const {
    return mesh_ == nullptr ? 1 : mesh_->cells().cells()[cell].weight;
  }
  [[nodiscard]] std::int32_t cell_behind(std::int32_t site) const {
    return site < edge_count_ ? site / 3 : mesh_->portal(site).cell;
  }
  [[nodiscard]] std::int32_t twin_of(std::int32_t site) const {
    return site < edge_count_ ? half_edges_[site].twin : mesh_->twin_of(site);
  }
  /// Two points on the line of an edge or a portal, from left to right.
  [[nodiscard]] Portal line_of(std::int32_t site) const {
    return site < edge_count_ ? Portal{half_edges_[site].from, half_edges_[half_edges_[site].twin].from}
                              : mesh_->portal(site).ends;
  }
  [[nodiscard]] double detour_at(std::int32_t node, Vec2 towards) const;
  [[nodiscard]] double extra_from(std::int32_t bend, std::int32_t step, const clearance::FloorPoint& to,
                                  double weight) const;
  [[nodiscard]] double extra_to(std::int32_t node) const;
  [[nodiscard]] double length_to(const Label& label, Vec2 at) const;
  [[nodiscard]] Arrival weighted_arrival(const Label& label, const clearance::FloorPoint& to,
                                         double to_beat) const;
  [[nodiscard]] double cost_of_arc(const clearance::FloorPoint& from, const clearance::FloorPoint& to) const;
  [[nodiscard]] Arrival lattice_arrival(const Label& label, const clearance::FloorPoint& to,
                                        double to_beat) const;
  [[nodiscard]] double weighted_estimate(const Label& label) const;
  [[nodiscard]] double cost_of(std::uint32_t point) const;
  void reach(std::uint32_t point, const Arrival& arrival);
  void reach_points(const Label& label);
  void mark_near(const clearance::FloorPoint& end);
  void note_step(std::int32_t cell);
  void unfold_leg(Journey& journey, const Arrival& arrival, std::int32_t last_point) const;

  // corridor_flood.cpp
  [[nodiscard]] Way way_by_lattice(const clearance::FloorPoint& location) const;

  const PathQuery* query_ = nullptr;
  const clearance::HalfEdge* half_edges_ = nullptr;
  std::int32_t edge_count_ = 0;
  const Landmarks* landmarks_ = nullptr;
  const Tolls* tolls_ = nullptr;
  const AreaMesh* mesh_ = nullptr;
  bool spreading_ = false;  // It goes on past the goals and into dead ends, up to its limit.
  double radius_ = 0;
  std::span<const clearance::FloorPoint> goals_;
  PathQuery::Rides rides_;
  std::span<float> costs_;

  std::vector<std::uint32_t> ranks_;  // Of the goals.
  Landmarks::Aim aim_;

  FunnelTree tree_;  // Its costs are lengths in plan. That of a root is its cost over the weight there.
  std::vector<Step> steps_;
  std::vector<Label> labels_;
  Heap<Open> open_;
  VisitedSet contested_;
  std::vector<std::int32_t> rivals_;  // The last label on each contested portal.
  VisitedSet started_;                // The triangles with a start in them.
  VisitedSet boarded_;
  VisitedSet alighted_;
  std::vector<Arrival> boardings_;
  std::vector<std::pair<double, std::uint32_t>> alightings_;  // The cost, and the stop boarded at.
  Arrival best_;
  std::size_t best_goal_ = 0;

  bool in_plan_ = true;
  std::vector<std::int32_t> last_relief_;  // For each step, the last one so far onto uneven floor, or -1.
  mutable std::vector<float> extras_;  // What relief and arcs add on the way to each node; -1 until needed.
  VisitedSet near_end_;  // Cells in which a route may bend at any Steiner point, as a leg may be short.
  VisitedSet reached_;
  std::vector<Arrival> arrivals_;  // At each Steiner point.
  std::vector<bool> is_open_;
  std::vector<clearance::FloorPoint> sources_;  // Of a flood.
  std::vector<Label> record_;                   // A flood's labels.
  std::vector<std::int32_t> last_in_cell_;
};

}  // namespace voxway
