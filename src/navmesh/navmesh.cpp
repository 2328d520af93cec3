#include "navmesh/navmesh.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>

#include "base/parallel.hpp"
#include "base/sort_unique.hpp"

namespace voxway {
namespace {

constexpr std::uint32_t no_tile = UINT32_MAX;

std::size_t hash_of(TileKey key) {
  return (std::uint32_t(key.x) * 0x9E3779B1U + std::uint32_t(key.z) * 0x85EBCA77U) >> 7;
}

/// Tiles with no floor are null.
Ground::Tiles bake_tiles(const Source& source, std::span<const TileKey> keys, const Profile& profile,
                         const std::function<void(double)>& progress) {
  constexpr double share_of_tiles = 0.95;
  Ground::Tiles tiles(keys.size());
  std::mutex mutex;
  std::size_t done = 0;
  parallel_for(keys.size(), [&](std::size_t i) {
    Tile tile = bake_tile(source, keys[i], profile);
    if (!tile.facets.empty()) tiles[i] = std::make_shared<const Tile>(std::move(tile));
    if (!progress) return;
    const std::lock_guard lock(mutex);
    progress(share_of_tiles * double(++done) / double(keys.size()));
  });
  return tiles;
}

}  // namespace

std::shared_ptr<const Ground> Ground::bake(const Source& source, const Profile& profile,
                                           const std::function<void(double)>& progress) {
  Tiles tiles = bake_tiles(source, source.keys(), profile, progress);
  std::erase(tiles, nullptr);
  auto ground = std::make_shared<const Ground>(source, profile, std::move(tiles));
  if (progress) progress(1);
  return ground;
}

std::shared_ptr<const Ground> Ground::rebake(const Source& source, std::span<const TileKey> keys) const {
  Tiles tiles = tiles_;
  std::erase_if(tiles,
                [&](const auto& tile) { return std::binary_search(keys.begin(), keys.end(), tile->key); });
  const Tiles baked = bake_tiles(source, keys, profile_, {});
  tiles.insert(tiles.end(), baked.begin(), baked.end());
  std::erase(tiles, nullptr);
  std::sort(tiles.begin(), tiles.end(), [](const auto& a, const auto& b) { return a->key < b->key; });
  return std::make_shared<const Ground>(source, profile_, std::move(tiles), this);
}

Ground::Ground(const Source& source, const Profile& profile, Tiles tiles, const Ground* previous)
    : profile_(profile), cell_(source.cell()), tiling_(source.tiling()), tiles_(std::move(tiles)) {
  index_tiles();
  std::vector<IslandParts> parts = group_patches(tiles_, profile);
  islands_.resize(parts.size());
  island_patches_.resize(parts.size());
  island_of_patch_.resize(first_patch_.back());
  parallel_for(parts.size(), [&](std::size_t i) {
    for (const std::uint32_t patch : parts[i].numbers) island_of_patch_[patch] = std::uint32_t(i);
    if (previous != nullptr) {
      const auto after = std::upper_bound(first_patch_.begin(), first_patch_.end(), parts[i].numbers[0]);
      islands_[i] = previous->same_island(parts[i], *tiles_[after - first_patch_.begin() - 1]);
    }
    if (!islands_[i]) islands_[i] = std::make_shared<const Island>(sew_island(parts[i], source, profile));
    island_patches_[i] = std::move(parts[i].patches);
  });
  join_islands();
}

Ground::Ground(const Ground& bare, Islands islands, std::vector<Prism> prisms)
    : profile_(bare.profile_),
      cell_(bare.cell_),
      tiling_(bare.tiling_),
      tiles_(bare.tiles_),
      tile_slots_(bare.tile_slots_),
      first_patch_(bare.first_patch_),
      island_of_patch_(bare.island_of_patch_),
      islands_(std::move(islands)),
      prisms_(std::move(prisms)) {
  join_islands();
}

std::shared_ptr<const Island> Ground::same_island(const IslandParts& parts, const Tile& first_tile) const {
  const auto tile = find_tile(first_tile.key);
  if (!tile || tiles_[*tile].get() != &first_tile) return {};
  const std::uint32_t island =
      island_of_patch_[first_patch_[*tile] + (parts.patches[0] - first_tile.patches.data())];
  return island_patches_[island] == parts.patches ? islands_[island] : nullptr;
}

void Ground::index_tiles() {
  std::size_t slots = 4;
  while (slots < 2 * tiles_.size()) slots *= 2;
  tile_slots_.assign(slots, no_tile);
  first_patch_.assign(1, 0);
  for (std::uint32_t i = 0; i < tiles_.size(); ++i) {
    std::size_t slot = hash_of(tiles_[i]->key);
    while (tile_slots_[slot & (slots - 1)] != no_tile) ++slot;
    tile_slots_[slot & (slots - 1)] = i;
    first_patch_.push_back(first_patch_.back() + std::uint32_t(tiles_[i]->patches.size()));
  }
}

void Ground::join_islands() {
  first_triangle_.assign(1, 0);
  for (const auto& island : islands_)
    first_triangle_.push_back(first_triangle_.back() + island->mesh.edge_count() / 3);
  portals_.resize(3 * std::size_t(first_triangle_.back()));
  corner_heights_.resize(portals_.size());
  heights_.reserve(first_triangle_.back());
  for (std::size_t i = 0; i < islands_.size(); ++i) {
    const Triangulation& mesh = islands_[i]->mesh;
    const std::int32_t first = 3 * first_triangle_[i];
    heights_.insert(heights_.end(), mesh.heights.begin(), mesh.heights.end());
    for (std::int32_t edge = 0; edge < mesh.edge_count(); ++edge) {
      const std::int32_t twin = mesh.twins[edge];
      portals_[first + edge] = {mesh.corners[edge], twin < 0 ? -1 : first + twin,
                                float(distance(mesh.corners[edge], mesh.end_of(edge)))};
      if (twin >= 0) continue;
      for (std::int32_t spoke = edge; spoke >= 0; spoke = mesh.twins[previous_edge(spoke)]) {
        corner_heights_[first + spoke] = mesh.rims[~twin].from_height;
      }
    }
  }
}

std::optional<std::uint32_t> Ground::find_tile(TileKey key) const {
  for (std::size_t slot = hash_of(key);; ++slot) {
    const std::uint32_t index = tile_slots_[slot & (tile_slots_.size() - 1)];
    if (index == no_tile) return {};
    if (tiles_[index]->key == key) return index;
  }
}

Box Ground::bounds_of(std::int32_t triangle) const {
  Box box = Box::none();
  for (const Vec2 at : corners_of(triangle))
    box = box.with({at.x, heights_[triangle].low, at.z}).with({at.x, heights_[triangle].high, at.z});
  return box;
}

void Ground::facets_near(const Box& box, const std::function<void(const Footing&)>& visit) const {
  const std::array diagonal = {plan(box.min), plan(box.max)};
  const std::array<Vec2, 4> outline = {
      diagonal[0], {box.max.x, box.min.z}, diagonal[1], {box.min.x, box.max.z}};
  std::vector<std::uint32_t> facets;
  const auto visit_tile = [&](std::uint32_t index) {
    const Tile& tile = *tiles_[index];
    facets.clear();
    tile.index.near(outline, 0, [&](std::span<const std::uint32_t> bucket) {
      for (const std::uint32_t i : bucket) {
        if (tile.facets[i].heights.low <= box.max.y && tile.facets[i].heights.high >= box.min.y)
          facets.push_back(i);
      }
    });
    sort_unique(facets);
    for (const std::uint32_t i : facets) visit({&tile, &tile.facets[i], index});
  };
  const Vec2 across = (diagonal[1] - diagonal[0]) * (1 / tiling_.size);
  if ((across.x + 1) * (across.z + 1) > double(tiles_.size())) {
    for (std::uint32_t index = 0; index < tiles_.size(); ++index) {
      if (tiling_.is_near(tiles_[index]->key, {&box, 1}, 0)) visit_tile(index);
    }
  } else {
    for_each_square(outline, 0, tiling_, tiling_, [&](int x, int z) {
      if (const auto index = find_tile({x, z})) visit_tile(*index);
    });
  }
}

std::optional<Footing> Ground::find_facet(Vec2 point, double height, double reach) const {
  const auto index = find_tile(tiling_.key(point));
  if (!index) return {};
  const Tile& tile = *tiles_[*index];
  std::optional<Footing> best;
  for (const std::uint32_t i : tile.index.at(point)) {
    const Facet& facet = tile.facets[i];
    const double off = std::abs(facet.plane.at(point) - height);
    if (off > reach || !tile.contains(facet, point)) continue;
    best = {&tile, &facet, *index};
    reach = off;
    if (off < profile_.height / 2) break;  // No other floor can be nearer.
  }
  return best;
}

}  // namespace voxway
