// The clearance mesh: all the floor of a world for one height, step and slope, and for every radius.
//
// It holds the floor twice. The triangles, in half-edge form, have no
// vertex but on a wall, and each bottleneck is an edge, so a disc fits along a chain of them exactly if each
// edge that it crosses is as long as its diameter. The facets of the tiles give heights and headroom.
// clearance::validate lists the invariants.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "clearance/component.hpp"
#include "clearance/profile.hpp"
#include "clearance/tile.hpp"
#include "scene/scene.hpp"

namespace voxway::clearance {

/// A side of a triangle. Half-edges 3t, 3t + 1 and 3t + 2 run round triangle t, with its inside on their
/// left.
struct HalfEdge {
  Vec2 from;
  std::int32_t twin = -1;  ///< Negative at a wall.
  float width = 0;         ///< Its length. A disc passes if it is no wider than this.

  [[nodiscard]] bool fits(double radius) const {
    return twin >= 0 && width >= float(2 * radius - width_slack);
  }
};

/// Names one facet, as a dtPolyRef names a polygon.
struct FacetRef {
  const Tile* tile = nullptr;
  const Facet* facet = nullptr;
  std::uint32_t tile_index = 0;
};

/// Immutable. A changed world shares the tiles and components that the change did not touch.
class ClearanceMesh {
 public:
  using Tiles = std::vector<std::shared_ptr<const Tile>>;
  using Components = std::vector<std::shared_ptr<const Component>>;

  /// `tiles` are in order of their keys. `component_of` has an entry for each of their tile meshes in turn.
  /// Triangles that are kept from `base` are not measured again.
  ClearanceMesh(const scene::Scene& scene, const Profile& profile, Tiles tiles, Components components,
                std::vector<std::uint32_t> component_of, const ClearanceMesh* base = nullptr);

  [[nodiscard]] const Profile& profile() const { return profile_; }
  /// That of its profile, worked out once.
  [[nodiscard]] double gradient() const { return gradient_; }
  [[nodiscard]] double cell() const { return cell_; }
  [[nodiscard]] const scene::Tiling& tiling() const { return tiling_; }
  [[nodiscard]] const Tiles& tiles() const { return tiles_; }
  [[nodiscard]] std::optional<std::uint32_t> find_tile(scene::TileKey key) const;
  [[nodiscard]] std::optional<std::uint32_t> tile_at(Vec2 point) const;

  [[nodiscard]] const Components& components() const { return components_; }
  [[nodiscard]] std::int32_t first_triangle(std::uint32_t component) const {
    return first_triangle_[component];
  }
  [[nodiscard]] std::uint32_t component_at(std::int32_t triangle) const {
    const auto after = std::upper_bound(first_triangle_.begin(), first_triangle_.end(), triangle);
    return std::uint32_t(after - first_triangle_.begin()) - 1;
  }
  [[nodiscard]] std::uint32_t component_of(std::uint32_t tile, std::uint32_t tile_mesh) const {
    return component_of_tile_mesh_[first_tile_mesh_[tile] + tile_mesh];
  }
  [[nodiscard]] std::uint32_t component_of(const FacetRef& ref) const {
    return component_of(ref.tile_index, ref.facet->tile_mesh);
  }

  [[nodiscard]] std::span<const HalfEdge> half_edges() const { return half_edges_; }
  [[nodiscard]] std::int32_t triangle_count() const { return std::int32_t(half_edges_.size() / 3); }
  [[nodiscard]] std::array<Vec2, 3> corners_of(std::int32_t triangle) const {
    const HalfEdge* edges = &half_edges_[3 * std::size_t(triangle)];
    return {edges[0].from, edges[1].from, edges[2].from};
  }
  [[nodiscard]] std::array<Vec2, 2> ends_of(std::int32_t edge) const {
    return {half_edges_[edge].from, half_edges_[next_edge(edge)].from};
  }
  /// The walls that start and that end where an edge starts.
  [[nodiscard]] std::int32_t wall_from(std::int32_t edge) const {
    while (half_edges_[edge].twin >= 0) edge = next_edge(half_edges_[edge].twin);
    return edge;
  }
  [[nodiscard]] std::int32_t wall_to(std::int32_t edge) const {
    while (half_edges_[previous_edge(edge)].twin >= 0) edge = half_edges_[previous_edge(edge)].twin;
    return previous_edge(edge);
  }
  [[nodiscard]] Box bounds_of(std::int32_t triangle) const;
  /// About the height of the floor where an edge starts.
  [[nodiscard]] double corner_height(std::int32_t edge) const { return corner_heights_[edge]; }
  [[nodiscard]] HeightRange heights_of(std::int32_t triangle) const { return heights_[triangle]; }

  [[nodiscard]] std::size_t facet_count() const { return first_facet_.back(); }
  /// Below `facet_count`.
  [[nodiscard]] std::size_t number_of(const FacetRef& ref) const {
    return first_facet_[ref.tile_index] + (ref.facet - ref.tile->facets.data());
  }
  /// The facet under a point whose height is nearest to `height`, if one is within `reach` of it.
  [[nodiscard]] std::optional<FacetRef> find_facet(Vec2 point, double height, double reach) const;
  /// Calls `visit(facet)` for each facet under or over a point.
  template <class Visit>
  void for_each_floor(Vec2 point, Visit visit) const {
    const auto index = tile_at(point);
    if (!index) return;
    const Tile& tile = *tiles_[*index];
    for (const std::uint32_t i : tile.index.at(point)) {
      if (tile.contains(tile.facets[i], point)) visit(FacetRef{&tile, &tile.facets[i], *index});
    }
  }
  /// Calls `visit(triangle)` for the triangles of a facet's component that may be near a point.
  template <class Visit>
  void triangles_near(const FacetRef& ref, Vec2 point, Visit visit) const {
    const std::uint32_t component = component_of(ref);
    components_[component]->triangles_near(
        point, [&](std::uint32_t own) { visit(first_triangle_[component] + std::int32_t(own)); });
  }
  /// Calls `visit(facet)` once for each facet that may reach into a box.
  void facets_near(const Box& box, const std::function<void(const FacetRef&)>& visit) const;

 private:
  void index_tiles();
  void add_component(std::uint32_t index, const ClearanceMesh* base);

  Profile profile_;
  double gradient_ = profile_.gradient();
  double cell_;
  scene::Tiling tiling_;
  Tiles tiles_;
  std::vector<std::uint32_t> tile_slots_;  // A hash table of indices into `tiles_`.
  std::int32_t top_level_ = 0;             // Of its largest tile.
  std::vector<std::size_t> first_facet_ = {0};
  std::vector<std::uint32_t> first_tile_mesh_;
  std::vector<std::uint32_t> component_of_tile_mesh_;
  Components components_;

  std::vector<std::int32_t> first_triangle_;
  std::vector<HalfEdge> half_edges_;
  std::vector<float> corner_heights_;
  std::vector<HeightRange> heights_;
};

}  // namespace voxway::clearance
