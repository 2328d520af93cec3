// All the floor of a world for one profile: its tiles, and the corridor graph sewn from them.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "bake/bake_tile.hpp"
#include "bake/stitch.hpp"
#include "scene/prism.hpp"

namespace voxway {

/// An edge of a corridor triangle, numbered as in a Triangulation.
struct Portal {
  Vec2 from;
  std::int32_t twin = -1;  ///< Negative at a wall.
  float width = 0;         ///< Its length. A disc passes if it is no wider than this.
};

/// A point on the floor, in one facet.
struct Footing {
  const Tile* tile = nullptr;
  const Facet* facet = nullptr;
  std::uint32_t tile_index = 0;
};

/// Immutable. A changed world shares the tiles and islands that the change did not touch.
class Ground {
 public:
  using Tiles = std::vector<std::shared_ptr<const Tile>>;
  using Islands = std::vector<std::shared_ptr<const Island>>;

  /// `tiles` are in order of their keys. Islands are taken from `previous` where their tiles are the same.
  Ground(const Source& source, const Profile& profile, Tiles tiles, const Ground* previous = nullptr);
  /// `bare` with other islands, in which these prisms have cut holes. Its facets stay whole.
  Ground(const Ground& bare, Islands islands, std::vector<Prism> prisms);

  static std::shared_ptr<const Ground> bake(const Source& source, const Profile& profile,
                                            const std::function<void(double)>& progress = {});
  /// The ground of a source that differs in these tiles alone. They are in order.
  [[nodiscard]] std::shared_ptr<const Ground> rebake(const Source& source,
                                                     std::span<const TileKey> keys) const;

  [[nodiscard]] const Profile& profile() const { return profile_; }
  [[nodiscard]] double cell() const { return cell_; }
  [[nodiscard]] const Tiling& tiling() const { return tiling_; }
  [[nodiscard]] const Tiles& tiles() const { return tiles_; }
  [[nodiscard]] std::optional<std::uint32_t> find_tile(TileKey key) const;

  [[nodiscard]] const Islands& islands() const { return islands_; }
  [[nodiscard]] std::int32_t first_triangle(std::uint32_t island) const { return first_triangle_[island]; }
  [[nodiscard]] std::uint32_t island_of(const Footing& footing) const {
    return island_of_patch_[first_patch_[footing.tile_index] + footing.facet->patch];
  }
  /// What stands on or over the floor, and is not known to the facets.
  [[nodiscard]] std::span<const Prism> prisms() const { return prisms_; }
  [[nodiscard]] bool is_blocked(Point feet) const {
    return std::any_of(prisms_.begin(), prisms_.end(),
                       [&](const Prism& prism) { return prism.blocks(feet, profile_.height); });
  }

  [[nodiscard]] std::span<const Portal> portals() const { return portals_; }
  [[nodiscard]] std::int32_t triangle_count() const { return std::int32_t(portals_.size() / 3); }
  [[nodiscard]] std::array<Vec2, 3> corners_of(std::int32_t triangle) const {
    const Portal* edges = &portals_[3 * std::size_t(triangle)];
    return {edges[0].from, edges[1].from, edges[2].from};
  }
  [[nodiscard]] Box bounds_of(std::int32_t triangle) const;
  /// About the height of the floor where an edge starts.
  [[nodiscard]] double corner_height(std::int32_t edge) const { return corner_heights_[edge]; }
  [[nodiscard]] HeightRange heights_of(std::int32_t triangle) const { return heights_[triangle]; }

  /// The facet under a point whose height is nearest to `height`, if one is within `reach` of it.
  [[nodiscard]] std::optional<Footing> find_facet(Vec2 point, double height, double reach) const;
  /// Calls `visit(footing)` for each facet under or over a point.
  template <class Visit>
  void for_each_floor(Vec2 point, Visit visit) const {
    const auto index = find_tile(tiling_.key(point));
    if (!index) return;
    const Tile& tile = *tiles_[*index];
    for (const std::uint32_t i : tile.index.at(point)) {
      if (tile.contains(tile.facets[i], point)) visit(Footing{&tile, &tile.facets[i], *index});
    }
  }
  /// Calls `visit(triangle)` for the triangles of a facet's island that may be near a point.
  template <class Visit>
  void triangles_near(const Footing& footing, Vec2 point, Visit visit) const {
    const std::uint32_t island = island_of(footing);
    islands_[island]->triangles_near(
        point, [&](std::uint32_t own) { visit(first_triangle_[island] + std::int32_t(own)); });
  }
  /// Calls `visit(footing)` once for each facet that may reach into a box.
  void facets_near(const Box& box, const std::function<void(const Footing&)>& visit) const;

 private:
  [[nodiscard]] std::shared_ptr<const Island> same_island(const IslandParts& parts,
                                                          const Tile& first_tile) const;
  void index_tiles();
  void join_islands();

  Profile profile_;
  double cell_;
  Tiling tiling_;
  Tiles tiles_;
  std::vector<std::uint32_t> tile_slots_;  // A hash table of indices into `tiles_`.
  std::vector<std::uint32_t> first_patch_;
  std::vector<std::uint32_t> island_of_patch_;
  Islands islands_;
  std::vector<std::vector<const Triangulation*>> island_patches_;
  std::vector<std::int32_t> first_triangle_;
  std::vector<Portal> portals_;
  std::vector<float> corner_heights_;
  std::vector<HeightRange> heights_;
  std::vector<Prism> prisms_;
};

}  // namespace voxway
