// Carries the barrier graph of a clearance mesh over to the same clearance mesh with patches.
#include <optional>

#include "base/sort_unique.hpp"
#include "clearance/surface_walk.hpp"
#include "explain/barrier_graph.hpp"

namespace voxway::explain {
namespace {

/// The place in a base triangle that is nearest to a point, on the patched clearance mesh.
std::optional<clearance::FloorPoint> location_after(const clearance::ClearanceMesh& whole,
                                                    const clearance::ClearanceMesh& clearance,
                                                    std::int32_t triangle, Point point) {
  const Vec2 at = nearest_inside(whole.corners_of(triangle), plan(point));
  return find_location(clearance, {at.x, height_in(whole, triangle, at), at.z}, lowest_gap / 2);
}

}  // namespace

/// The base nodes keep their numbers. The triangles that are new follow, and then the windows' cells.
BarrierGraph::BarrierGraph(const BarrierGraph& base, const clearance::ClearanceMesh& whole,
                           const scene::Scene& scene, const clearance::ClearanceMesh& clearance,
                           const Tiles& windows)
    : triangles_(base.node_count(), -1),
      base_(&base),
      as_base_(base.node_count(), true),
      first_barrier_(std::uint32_t(base.barriers_.size())) {
  for (std::uint32_t i = 0; i < clearance.components().size(); ++i) {
    const auto& component = clearance.components()[i];
    const bool shared = i < whole.components().size() && component == whole.components()[i];
    for (std::int32_t own = 0; own < component->mesh.edge_count() / 3; ++own) {
      const bool kept = shared || component->keeps(own);
      nodes_.push_back(kept ? whole.first_triangle(i) + own : std::uint32_t(triangles_.size()));
      (kept ? triangles_[nodes_.back()] : triangles_.emplace_back()) = clearance.first_triangle(i) + own;
    }
  }
  Exits exits = add_tiles(scene, clearance, windows);
  carry_over(exits, whole, clearance);
  index(std::move(exits));
}

/// Lists anew the ways of each base node that gains or loses one, or whose triangle or neighbour is gone.
void BarrierGraph::carry_over(Exits& exits, const clearance::ClearanceMesh& whole,
                              const clearance::ClearanceMesh& clearance) {
  const auto is_gone = [&](std::uint32_t node) {
    return base_->triangles_[node] >= 0 && triangles_[node] < 0;
  };
  std::vector<std::uint32_t> touched;
  for (const auto& exit : exits) touched.push_back(exit.first);
  for (const std::uint32_t node : base_->nodes_) {
    if (!is_gone(node)) continue;
    touched.push_back(node);
    for (const Way& way : base_->ways_from(node)) touched.push_back(way.to);
  }
  std::vector<bool> replaced(first_barrier_);
  for (const auto& own : parts_) {
    const Box box = own.second.tile->window.box().grown({least_stitch, 0, least_stitch});
    for (const auto& [key, part] : base_->parts_) {
      if (!part.tile->window.box().overlaps(box)) continue;
      for (std::uint32_t i = part.first_barrier; i < part.end_barrier; ++i) {
        if (!box.overlaps({base_->barriers_[i].at, base_->barriers_[i].at})) continue;
        replaced[i] = true;
        touched.insert(touched.end(), base_->ends_[i].begin(), base_->ends_[i].end());
      }
    }
  }
  sort_unique(touched);
  const auto node_after = [&](std::uint32_t node, const Way& way) -> std::optional<std::uint32_t> {
    if (!is_gone(node)) return node;
    const auto location = location_after(whole, clearance, base_->triangles_[node], barrier_of(way).at);
    return location ? std::optional(nodes_[location->triangle]) : std::nullopt;
  };
  for (std::size_t i = 0; i < touched.size(); ++i) {
    const std::uint32_t node = touched[i];
    if (node >= as_base_.size() || !as_base_[node]) continue;
    as_base_[node] = false;
    for (const Way& way : base_->ways_from(node)) {
      if (replaced[way.barrier]) continue;
      const auto from = node_after(node, way);
      const auto to = node_after(way.to, way);
      if (!from || !to) continue;
      exits.push_back({*from, {*to, way.ratio, way.barrier}});
      // On the border of a triangle that is gone, a way may now leave from one that is not.
      if (*from != node) touched.push_back(*from);
    }
  }
}

}  // namespace voxway::explain
