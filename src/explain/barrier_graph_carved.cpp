// Carries the barrier graph of a navmesh over to the same navmesh with obstacles carved out.
#include <optional>

#include "base/sort_unique.hpp"
#include "explain/barrier_graph.hpp"
#include "navmesh/location.hpp"
#include "navmesh/surface_walk.hpp"

namespace voxway {
namespace {

/// The place in a base triangle that is nearest to a point, on the carved navmesh. Empty under a prism.
std::optional<Location> location_after(const NavMesh& whole, const NavMesh& carved, std::int32_t triangle,
                                       Point point) {
  const Vec2 at = nearest_inside(whole.corners_of(triangle), plan(point));
  const auto ref = facet_in(whole, triangle, at);
  return ref ? location_on(carved, *ref, at) : std::nullopt;
}

}  // namespace

/// The base nodes keep their numbers. Two follow for each prism, its top and the floor under it, and then
/// the triangles that are new.
BarrierGraph::BarrierGraph(const BarrierGraph& base, const NavMesh& whole, const NavMesh& carved)
    : triangles_(base.node_count() + 2 * carved.prisms().size(), -1),
      base_(&base),
      as_base_(base.node_count(), true),
      first_barrier_(std::uint32_t(base.barriers_.size())) {
  Exits exits;
  for (std::uint32_t i = 0; i < carved.components().size(); ++i) {
    const Component& component = *carved.components()[i];
    for (std::int32_t own = 0; own < component.mesh.edge_count() / 3; ++own) {
      const std::int32_t triangle = carved.first_triangle(i) + own;
      if (!component.whole || component.keeps(own)) {
        nodes_.push_back(whole.first_triangle(i) + own);
        triangles_[nodes_.back()] = triangle;
      } else {
        nodes_.push_back(std::uint32_t(triangles_.size()));
        triangles_.push_back(triangle);
        add_prism_ways(exits, carved, triangle);
      }
    }
  }
  carry_over(exits, whole, carved);
  index(std::move(exits));
}

/// Lists anew the ways of each base triangle that is gone, and of each node that had a way to one.
void BarrierGraph::carry_over(Exits& exits, const NavMesh& whole, const NavMesh& carved) {
  const auto is_gone = [&](std::uint32_t node) {
    return base_->triangles_[node] >= 0 && triangles_[node] < 0;
  };
  std::vector<std::uint32_t> touched;
  for (const std::uint32_t node : base_->nodes_) {
    if (!is_gone(node)) continue;
    touched.push_back(node);
    for (const Way& way : base_->ways_from(node)) touched.push_back(way.to);
  }
  sort_unique(touched);
  const auto node_after = [&](std::uint32_t node, const Way& way) -> std::optional<std::uint32_t> {
    if (!is_gone(node)) return node;
    const auto location = location_after(whole, carved, base_->triangles_[node], barrier_of(way).at);
    return location ? std::optional(nodes_[location->triangle]) : std::nullopt;
  };
  for (std::size_t i = 0; i < touched.size(); ++i) {
    const std::uint32_t node = touched[i];
    if (!as_base_[node]) continue;
    as_base_[node] = false;
    for (const Way& way : base_->ways_from(node)) {
      const auto from = node_after(node, way);
      const auto to = node_after(way.to, way);
      if (!from || !to) continue;
      exits.push_back({*from, {*to, way.ratio, way.barrier}});
      // On the border of a triangle that is gone, a way may now leave from one that is not.
      if (*from < as_base_.size() && as_base_[*from]) touched.push_back(*from);
    }
  }
}

void BarrierGraph::add_prism_ways(Exits& exits, const NavMesh& carved, std::int32_t triangle) {
  const auto first_node = std::uint32_t(base_->node_count());
  const Profile& profile = carved.profile();
  for (std::int32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
    const HalfEdge& wall = carved.half_edges()[edge];
    if (wall.twin >= 0 || wall.width < plan_tolerance) continue;
    const Vec2 along = carved.half_edges()[next_edge(edge)].from - wall.from;
    const Vec2 middle = wall.from + along * 0.5;
    const auto ref = facet_in(carved, triangle, middle);
    if (!ref) continue;
    const Vec2 beyond = middle - left_of(along) * (plan_tolerance / wall.width);
    const Point at = {beyond.x, ref->facet->plane.at(middle), beyond.z};
    for (std::uint32_t i = 0; i < carved.prisms().size(); ++i) {
      const Prism& prism = carved.prisms()[i];
      if (!prism.blocks(at, profile.height)) continue;
      if (const double rise = prism.bounds.max.y - at.y; rise <= highest_barrier + height_tolerance)
        add_both_ways(exits, nodes_[triangle], first_node + 2 * i,
                      Barrier::step(rise, profile, at, prism.triangle));
      if (const double gap = prism.bounds.min.y - at.y; gap >= lowest_gap - height_tolerance)
        add_both_ways(exits, nodes_[triangle], first_node + 2 * i + 1,
                      Barrier::gap(gap, profile, at, prism.triangle));
    }
  }
}

}  // namespace voxway
