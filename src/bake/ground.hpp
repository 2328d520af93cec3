// All the floor of a world for one profile: its tiles, and the corridor graph sewn from them.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "bake/island.hpp"
#include "bake/tile.hpp"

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

  /// `tiles` are in order of their keys. Islands are taken from `previous` where their tiles are the same.
  Ground(const Source& source, const Profile& profile, Tiles tiles, const Ground* previous = nullptr);

  static std::shared_ptr<const Ground> bake(const Source& source, const Profile& profile,
                                            const std::function<void(double)>& progress = {});
  /// The ground of a source that differs within these boxes alone.
  [[nodiscard]] std::shared_ptr<const Ground> rebake(const Source& source,
                                                     std::span<const Box> changed) const;

  [[nodiscard]] const Profile& profile() const { return profile_; }
  [[nodiscard]] double cell() const { return cell_; }
  [[nodiscard]] const Tiling& tiling() const { return tiling_; }
  [[nodiscard]] const Tiles& tiles() const { return tiles_; }
  [[nodiscard]] std::optional<std::uint32_t> find_tile(TileKey key) const;

  [[nodiscard]] std::span<const Portal> portals() const { return portals_; }
  [[nodiscard]] std::int32_t triangle_count() const { return std::int32_t(portals_.size() / 3); }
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
    const std::uint32_t island = island_of_patch_[first_patch_[footing.tile_index] + footing.facet->patch];
    for (const std::uint32_t triangle : islands_[island]->index.at(point)) {
      visit(first_triangle_[island] + std::int32_t(triangle));
    }
  }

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
  std::vector<std::shared_ptr<const Island>> islands_;
  std::vector<std::vector<const Triangulation*>> island_patches_;
  std::vector<std::int32_t> first_triangle_;
  std::vector<Portal> portals_;
  std::vector<float> corner_heights_;
  std::vector<HeightRange> heights_;
};

}  // namespace voxway
