#include "bake/bake.hpp"

#include <mutex>
#include <utility>
#include <vector>

#include "bake/bake_tile.hpp"
#include "bake/stitch.hpp"
#include "base/parallel.hpp"
#include "clearance/validate.hpp"

namespace voxway::bake {
namespace {

/// Leaves out the tiles that have no floor.
clearance::ClearanceMesh::Tiles bake_tiles(const scene::Scene& scene, const clearance::Profile& profile,
                                           const Box& within, const std::function<void(double)>& progress) {
  constexpr double share_of_tiles = 0.95;
  const std::vector<scene::TileKey> keys = scene.keys_near({&within, 1}, 0);
  const Box lines = scene.tiling().lines_round(within);
  clearance::ClearanceMesh::Tiles tiles(keys.size());
  std::mutex mutex;
  std::size_t done = 0;
  parallel_for(keys.size(), [&](std::size_t i) {
    const Box box = scene.tiling().window(keys[i]).box().within(lines);
    if (box.min.x < box.max.x && box.min.z < box.max.z)
      tiles[i] = indexed(bake_tile(scene, {keys[i], plan(box.min), plan(box.max)}, profile), scene.tiling());
    if (!progress) return;
    const std::lock_guard lock(mutex);
    progress(share_of_tiles * double(++done) / double(keys.size()));
  });
  std::erase(tiles, nullptr);
  return tiles;
}

}  // namespace

std::shared_ptr<const clearance::ClearanceMesh> bake_mesh(const scene::Scene& scene,
                                                          const clearance::Profile& profile,
                                                          const Box& within,
                                                          const std::function<void(double)>& progress) {
  auto clearance = stitch_mesh(scene, profile, bake_tiles(scene, profile, within, progress));
  clearance::assert_valid(*clearance);
  if (progress) progress(1);
  return clearance;
}

std::shared_ptr<const clearance::ClearanceMesh> stitch_mesh(const scene::Scene& scene,
                                                            const clearance::Profile& profile,
                                                            clearance::ClearanceMesh::Tiles tiles) {
  std::vector<const Triangulation*> meshes;
  for (const auto& tile : tiles) {
    for (const Triangulation& mesh : tile->tile_meshes) meshes.push_back(&mesh);
  }
  const std::vector<ComponentParts> parts = group_meshes(meshes, scene.tiling(), profile);
  clearance::ClearanceMesh::Components components(parts.size());
  std::vector<std::uint32_t> component_of(meshes.size());
  parallel_for(parts.size(), [&](std::size_t i) {
    for (const std::uint32_t mesh : parts[i].numbers) component_of[mesh] = std::uint32_t(i);
    components[i] =
        std::make_shared<const clearance::Component>(component_from(stitch(parts[i], scene, profile)));
  });
  return std::make_shared<const clearance::ClearanceMesh>(scene, profile, std::move(tiles),
                                                          std::move(components), std::move(component_of));
}

}  // namespace voxway::bake
