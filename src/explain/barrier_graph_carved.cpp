// Carries the barriers of a bare ground over to one with prisms stamped in.
#include <optional>

#include "base/sort_unique.hpp"
#include "explain/barrier_graph.hpp"
#include "navmesh/surface_walk.hpp"
#include "path/snap.hpp"

namespace voxway {
namespace {

/// The place in a bare triangle that is nearest to a point, on the stamped ground. Empty under a prism.
std::optional<Spot> spot_after(const Ground& whole, const Ground& stamped, std::int32_t triangle,
                               Point point) {
  const Vec2 at = nearest_inside(whole.corners_of(triangle), plan(point));
  const auto footing = footing_in(whole, triangle, at);
  return footing ? spot_on(stamped, *footing, at) : std::nullopt;
}

}  // namespace

/// The bare nodes keep their numbers. Two follow for each prism, its top and the floor under it, and then
/// the triangles that are new.
Barriers::Barriers(const Barriers& bare, const Ground& whole, const Ground& stamped)
    : triangles_(bare.node_count() + 2 * stamped.prisms().size(), -1),
      bare_(&bare),
      as_bare_(bare.node_count(), true),
      first_misfit_(std::uint32_t(bare.misfits_.size())) {
  Exits exits;
  for (std::uint32_t i = 0; i < stamped.islands().size(); ++i) {
    const Island& island = *stamped.islands()[i];
    for (std::int32_t own = 0; own < island.mesh.edge_count() / 3; ++own) {
      const std::int32_t triangle = stamped.first_triangle(i) + own;
      if (!island.whole || island.keeps(own)) {
        nodes_.push_back(whole.first_triangle(i) + own);
        triangles_[nodes_.back()] = triangle;
      } else {
        nodes_.push_back(std::uint32_t(triangles_.size()));
        triangles_.push_back(triangle);
        add_prism_ways(exits, stamped, triangle);
      }
    }
  }
  carry_over(exits, whole, stamped);
  index(std::move(exits));
}

/// Lists anew the ways of each bare triangle that is gone, and of each node that had a way to one.
void Barriers::carry_over(Exits& exits, const Ground& whole, const Ground& stamped) {
  const auto is_gone = [&](std::uint32_t node) {
    return bare_->triangles_[node] >= 0 && triangles_[node] < 0;
  };
  std::vector<std::uint32_t> touched;
  for (const std::uint32_t node : bare_->nodes_) {
    if (!is_gone(node)) continue;
    touched.push_back(node);
    for (const Way& way : bare_->ways_from(node)) touched.push_back(way.to);
  }
  sort_unique(touched);
  const auto node_after = [&](std::uint32_t node, const Way& way) -> std::optional<std::uint32_t> {
    if (!is_gone(node)) return node;
    const auto spot = spot_after(whole, stamped, bare_->triangles_[node], misfit_of(way).at);
    return spot ? std::optional(nodes_[spot->triangle]) : std::nullopt;
  };
  for (std::size_t i = 0; i < touched.size(); ++i) {
    const std::uint32_t node = touched[i];
    if (!as_bare_[node]) continue;
    as_bare_[node] = false;
    for (const Way& way : bare_->ways_from(node)) {
      const auto from = node_after(node, way);
      const auto to = node_after(way.to, way);
      if (!from || !to) continue;
      exits.push_back({*from, {*to, way.ratio, way.misfit}});
      // On the border of a triangle that is gone, a way may now leave from one that is not.
      if (*from < as_bare_.size() && as_bare_[*from]) touched.push_back(*from);
    }
  }
}

void Barriers::add_prism_ways(Exits& exits, const Ground& stamped, std::int32_t triangle) {
  const auto first_node = std::uint32_t(bare_->node_count());
  const Profile& profile = stamped.profile();
  for (std::int32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
    const Portal& wall = stamped.portals()[edge];
    if (wall.twin >= 0 || wall.width < plan_tolerance) continue;
    const Vec2 along = stamped.portals()[next_edge(edge)].from - wall.from;
    const Vec2 middle = wall.from + along * 0.5;
    const auto footing = footing_in(stamped, triangle, middle);
    if (!footing) continue;
    const Vec2 beyond = middle - left_of(along) * (plan_tolerance / wall.width);
    const Point at = {beyond.x, footing->facet->plane.at(middle), beyond.z};
    for (std::uint32_t i = 0; i < stamped.prisms().size(); ++i) {
      const Prism& prism = stamped.prisms()[i];
      if (!prism.blocks(at, profile.height)) continue;
      if (const double rise = prism.bounds.max.y - at.y; rise <= highest_hurdle + height_tolerance)
        add_both_ways(exits, nodes_[triangle], first_node + 2 * i,
                      Misfit::step(rise, profile, at, prism.triangle));
      if (const double gap = prism.bounds.min.y - at.y; gap >= lowest_gap - height_tolerance)
        add_both_ways(exits, nodes_[triangle], first_node + 2 * i + 1,
                      Misfit::gap(gap, profile, at, prism.triangle));
    }
  }
}

}  // namespace voxway
