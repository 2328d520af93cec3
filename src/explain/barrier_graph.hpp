// The barrier graph: the clearance mesh, with an arc added for each way that the agent does not fit.
//
// Invariant: an arc's ratio says how far it is from fitting, and the arcs of a node are in order of it.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "clearance/floor_point.hpp"
#include "explain/barrier_tile.hpp"
#include "voxway/route.hpp"

namespace voxway::explain {

/// One thing that an agent does not fit.
struct Barrier {
  float ratio = 0;  ///< How far from fitting: 0 for no barrier, and otherwise from 1 up.
  Why::Kind kind = Why::Kind::disconnected;
  double has = 0;  ///< For a closed area, its index in Scene::closed. A closed object is the `cause`.
  Point at = {};
  const scene::Triangle* cause = nullptr;
  /// A low step onto a ledge that is no tread. What matters is the whole rise that it is part of.
  bool ledge = false;

  static Barrier step(double rise, const clearance::Profile& profile, Point at,
                      const scene::Triangle* cause) {
    return {float(rise / std::max(profile.step, 0.001)), Why::Kind::step_too_high, rise, at, cause};
  }
  static Barrier gap(double headroom, const clearance::Profile& profile, Point at,
                     const scene::Triangle* cause) {
    return {float(profile.height / headroom), Why::Kind::too_low, headroom, at, cause};
  }
};

/// Its nodes are the clearance mesh's triangles, and the cells that are off the agent's floor.
class BarrierGraph {
 public:
  using Tiles = std::map<scene::TileKey, std::shared_ptr<const BarrierTile>>;
  struct Way {
    std::uint32_t to = 0;
    float ratio = 0;
    std::uint32_t barrier = 0;
  };

  /// With no ways: the agent's own floor alone, which takes no baking.
  explicit BarrierGraph(const clearance::ClearanceMesh& clearance);
  BarrierGraph(const scene::Scene& scene, const clearance::ClearanceMesh& clearance);
  /// That of `clearance mesh`, which is `whole` with patches. `windows` cover those, and `base`, the graph of
  /// `whole`, serves everywhere else. It must outlive this one.
  BarrierGraph(const BarrierGraph& base, const clearance::ClearanceMesh& whole, const scene::Scene& scene,
               const clearance::ClearanceMesh& clearance, const Tiles& windows);

  [[nodiscard]] std::size_t node_count() const { return triangles_.size(); }
  [[nodiscard]] std::uint32_t node_of(std::int32_t triangle) const { return nodes_[triangle]; }
  /// -1 if it is off the agent's floor.
  [[nodiscard]] std::int32_t triangle_of(std::uint32_t node) const { return triangles_[node]; }
  /// In order of their ratios.
  [[nodiscard]] std::span<const Way> ways_from(std::uint32_t node) const {
    if (node < as_base_.size() && as_base_[node]) return base_->ways_from(node);
    return {ways_.data() + starts_[node], starts_[node + 1] - starts_[node]};
  }
  [[nodiscard]] const Barrier& barrier_of(const Way& way) const {
    return way.barrier < first_barrier_ ? base_->barrier_of(way) : barriers_[way.barrier - first_barrier_];
  }

 private:
  using Exits = std::vector<std::pair<std::uint32_t, Way>>;  // Each with the node that it leaves.

  /// A cell, as the graph has it.
  struct Member {
    std::optional<clearance::FloorPoint> location;  ///< If it is on the agent's floor.
    std::uint32_t node = 0;                         ///< Otherwise.
    Barrier barrier = {};
  };
  struct Part {
    std::shared_ptr<const BarrierTile> tile;
    std::vector<Member> members = {};
    std::uint32_t first_barrier = 0;
    std::uint32_t end_barrier = 0;
  };

  Exits add_tiles(const scene::Scene& scene, const clearance::ClearanceMesh& clearance, const Tiles& tiles);
  /// Empty if no window holds the point, and null if no cell in it does.
  [[nodiscard]] std::optional<const Member*> member_at(const scene::Tiling& tiling, Point point) const;
  [[nodiscard]] std::optional<Member> member_beyond(const clearance::ClearanceMesh& clearance,
                                                    const Part& part, const Crossing& crossing) const;
  void carry_over(Exits& exits, const clearance::ClearanceMesh& whole,
                  const clearance::ClearanceMesh& clearance);
  void index(Exits exits);

  std::map<scene::TileKey, Part> parts_;
  std::vector<std::uint32_t> nodes_;
  std::vector<std::int32_t> triangles_;
  std::vector<std::uint32_t> starts_;
  std::vector<Way> ways_;
  const BarrierGraph* base_ = nullptr;  // It has the barriers before the first.
  std::vector<bool> as_base_;           // The nodes whose ways it has.
  std::uint32_t first_barrier_ = 0;
  std::vector<Barrier> barriers_;
  std::vector<std::array<std::uint32_t, 2>> ends_;  // The nodes that each barrier parts.
};

/// In parallel.
BarrierGraph::Tiles bake_barrier_tiles(const scene::Scene& scene, std::span<const scene::Window> windows,
                                       const clearance::Profile& profile);

}  // namespace voxway::explain
