#include "bake/bake.hpp"

#include <algorithm>
#include <cassert>
#include <mutex>
#include <utility>

#include "bake/bake_tile.hpp"
#include "bake/stitch.hpp"
#include "base/parallel.hpp"
#include "base/sort_unique.hpp"
#include "navmesh/validate.hpp"

namespace voxway {
namespace {

/// Leaves out the tiles that have no floor, and the squares that are tiles no more.
NavMesh::Tiles bake_tiles(const Scene& scene, std::span<const TileKey> keys, const Profile& profile,
                          const std::function<void(double)>& progress) {
  constexpr double share_of_tiles = 0.95;
  NavMesh::Tiles tiles(keys.size());
  std::mutex mutex;
  std::size_t done = 0;
  parallel_for(keys.size(), [&](std::size_t i) {
    Tile tile = scene.is_tile(keys[i]) ? bake_tile(scene, keys[i], profile) : Tile();
    if (!tile.facets.empty()) tiles[i] = std::make_shared<const Tile>(std::move(tile));
    if (!progress) return;
    const std::lock_guard lock(mutex);
    progress(share_of_tiles * double(++done) / double(keys.size()));
  });
  std::erase(tiles, nullptr);
  return tiles;
}

/// The component of `before` that is made of the same tile meshes, if there is one.
std::shared_ptr<const Component> same_component(const NavMesh& before, const ComponentParts& parts) {
  const auto tile = before.find_tile(parts.first_tile->key);
  if (!tile || before.tiles()[*tile].get() != parts.first_tile) return {};
  const auto tile_mesh = std::uint32_t(parts.tile_meshes[0] - parts.first_tile->tile_meshes.data());
  const auto& component = before.components()[before.component_of(*tile, tile_mesh)];
  return component->tile_meshes == parts.tile_meshes ? component : nullptr;
}

}  // namespace

std::shared_ptr<const NavMesh> bake_navmesh(const Scene& scene, const Profile& profile,
                                            const std::function<void(double)>& progress) {
  auto navmesh = stitch_navmesh(scene, profile, bake_tiles(scene, scene.keys(), profile, progress));
  navmesh::assert_valid(*navmesh);
  if (progress) progress(1);
  return navmesh;
}

std::vector<TileKey> tiles_touched(const Scene& before, const Scene& after, std::span<const Box> boxes,
                                   const Profile& profile) {
  constexpr double slack = 0.01;
  const Tiling& tiling = after.tiling();
  std::vector<TileKey> keys;
  for (const auto& [scene, other] : {std::pair(&before, &after), std::pair(&after, &before)}) {
    for (const TileKey key : scene->keys_near(boxes, Tiling::reach + slack)) {
      const bool split = key.level > 0 && !other->is_tile(key);
      if (split || tiling.is_near(key, boxes, tile_margin(profile) + slack)) keys.push_back(key);
      if (!split) continue;
      const Box square = {{tiling.low(key).x, 0, tiling.low(key).z},
                          {tiling.high(key).x, 0, tiling.high(key).z}};
      for (const TileKey part : other->keys_near({&square, 1}, -slack)) keys.push_back(part);
    }
  }
  sort_unique(keys);
  return keys;
}

std::shared_ptr<const NavMesh> rebake_navmesh(const NavMesh& before, const Scene& scene,
                                              std::span<const TileKey> keys) {
  assert(std::is_sorted(keys.begin(), keys.end()));
  NavMesh::Tiles tiles = bake_tiles(scene, keys, before.profile(), {});
  for (const auto& tile : before.tiles()) {
    if (!std::binary_search(keys.begin(), keys.end(), tile->key)) tiles.push_back(tile);
  }
  std::sort(tiles.begin(), tiles.end(), [](const auto& a, const auto& b) { return a->key < b->key; });
  auto navmesh = stitch_navmesh(scene, before.profile(), std::move(tiles), &before);
  navmesh::assert_valid(*navmesh);
  return navmesh;
}

std::shared_ptr<const NavMesh> stitch_navmesh(const Scene& scene, const Profile& profile,
                                              NavMesh::Tiles tiles, const NavMesh* before) {
  const std::vector<ComponentParts> parts = group_tile_meshes(tiles, profile);
  std::size_t tile_mesh_count = 0;
  for (const auto& tile : tiles) tile_mesh_count += tile->tile_meshes.size();
  NavMesh::Components components(parts.size());
  std::vector<std::uint32_t> component_of(tile_mesh_count);
  parallel_for(parts.size(), [&](std::size_t i) {
    for (const std::uint32_t tile_mesh : parts[i].numbers) component_of[tile_mesh] = std::uint32_t(i);
    if (before != nullptr) components[i] = same_component(*before, parts[i]);
    if (!components[i])
      components[i] = std::make_shared<const Component>(stitch_component(parts[i], scene, profile));
  });
  return std::make_shared<const NavMesh>(scene, profile, std::move(tiles), std::move(components),
                                         std::move(component_of));
}

}  // namespace voxway
