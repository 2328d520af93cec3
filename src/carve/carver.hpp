// A navmesh that follows its parts and cuts. Each polygon of a part is cut alone, from all the cuts that
// touch it, so a change costs only the polygons under it. One that many cuts touch is first halved into
// cells, as a k-d tree.
//
// Invariant: after `update`, the floor is that of the parts less the cuts, whatever the order in which they
// came.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "carve/cutter.hpp"
#include "geometry/box_tree.hpp"
#include "navmesh/seams.hpp"

namespace voxway::carve {

class Carver {
 public:
  /// What an update did.
  struct Changes {
    std::vector<std::int32_t> removed;  ///< Polygons. The number of one may be in use again.
    std::vector<std::int32_t> changed;  ///< Those that are new, or have other sides.
    std::vector<Box> boxes;             ///< Round all floor that came or went.
  };

  /// Part 0, which stays.
  Carver(const std::shared_ptr<const navmesh::NavMesh>& base, const Box& bounds);

  [[nodiscard]] const navmesh::NavMesh& navmesh() const { return navmesh_; }
  [[nodiscard]] const BoxTree& cut_boxes() const { return cut_boxes_; }
  [[nodiscard]] const Cut& cut(std::int32_t id) const { return *cuts_[id]; }

  std::int32_t add_cut(Cut cut);
  void remove_cut(std::int32_t id);

  /// The floor of a navmesh within `bounds` in plan. It is joined to any floor that ends on those too.
  std::int32_t add_part(std::shared_ptr<const navmesh::NavMesh> navmesh, const Box& bounds);
  void remove_part(std::int32_t id);

  /// Carries out all of those. The result lasts until the next call.
  const Changes& update();

 private:
  struct Part {
    std::shared_ptr<const navmesh::NavMesh> navmesh;
    Box bounds;
    std::vector<std::int32_t> roots;  // For each polygon, or -1 while it has not been cut.
  };
  /// A cell that is halved, or else holds polygons.
  struct Node {
    std::array<std::int32_t, 2> halves = {-1, -1};
    std::vector<std::int32_t> polygons;
    std::uint64_t update = 0;  // The last that judged it.
  };
  struct Dirty {
    Box box;
    std::int32_t part;     // The only one that it concerns, or -1.
    bool may_meet = true;  // Whether floor may come, or get an open side.
  };

  std::int32_t add_node();
  void clear(std::int32_t node);
  void remove_polygon(std::int32_t polygon);
  void refresh(std::int32_t part, const Box& dirty);
  void refresh(std::int32_t part, std::int32_t polygon, std::int32_t node, const Box& cell, const Box& whole,
               const Box& dirty);
  [[nodiscard]] bool is_open(std::int32_t side) const {
    return navmesh_.sides()[side].twin < 0 && seams_[side] != 0;
  }
  void add_if_open(std::span<const std::int32_t> polygons);
  void add_neighbours();
  void install();
  void install_early();

  navmesh::NavMesh navmesh_;
  double turn_;
  std::vector<std::uint64_t> seams_;  // Of each side.
  std::vector<Part> parts_;
  RangePool part_pool_;
  BoxTree part_boxes_;
  std::vector<std::shared_ptr<const Cut>> cuts_;
  RangePool cut_pool_;
  BoxTree cut_boxes_;
  std::vector<Node> nodes_;
  RangePool node_pool_;
  std::vector<Dirty> dirty_;
  std::size_t new_corners_ = 0;  // Of the cuts that are yet to be made.
  std::uint64_t updates_ = 0;

  Changes changes_;
  Changes done_;
  Cutter cutter_;
  navmesh::SeamJoiner joiner_;
  navmesh::Draft draft_;
  std::vector<std::int32_t> owners_;     // The node of each new polygon in the draft.
  std::vector<std::int32_t> installed_;  // The number of each polygon in the draft.
  std::vector<std::int32_t> neighbours_;
  VisitedSet drafted_;
  std::vector<std::int32_t> drafted_side_;
  std::vector<std::int32_t> near_parts_;
  std::vector<std::int32_t> near_;
  std::vector<const Cut*> near_cuts_;
};

}  // namespace voxway::carve
