#include "archive/tile_cache.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "bake/bake.hpp"

namespace voxway::archive {
namespace {

/// Raise this whenever a bake would give other tiles than before, or their layout changes.
constexpr std::uint32_t cache_version = 7;

static_assert(sizeof(clearance::Facet) == 64 && sizeof(clearance::Ceiling) == 88 &&
              sizeof(clearance::Overhang) == 8 && sizeof(Boundary) == 16 && sizeof(scene::TileKey) == 12);

template <class Archive, class TileType>
void transfer_tile(Archive& archive, TileType& tile) {
  archive.value(tile.key);
  archive.array(tile.facets);
  archive.array(tile.corners);
  archive.array(tile.neighbours);
  archive.array(tile.overhangs);
  archive.array(tile.ceilings);
  archive.list(tile.tile_meshes, [&](auto& tile_mesh) {
    archive.array(tile_mesh.corners);
    archive.array(tile_mesh.twins);
    archive.array(tile_mesh.heights);
    archive.array(tile_mesh.boundaries);
  });
}

template <class Container, class Test>
bool all(const Container& items, Test test) {
  return std::all_of(items.begin(), items.end(), test);
}

bool is_number(double value) { return std::abs(value) <= 1e6 * farthest; }
bool is_sound(const Plane& plane) {
  return is_number(plane.base) && is_number(plane.gradient.x) && is_number(plane.gradient.z);
}
bool is_sound(HeightRange range) { return is_number(range.low) && is_number(range.high); }

bool is_sound(const Triangulation& tile_mesh) {
  const std::size_t edges = tile_mesh.twins.size();
  if (edges != tile_mesh.corners.size() || edges != 3 * tile_mesh.heights.size()) return false;
  for (std::int32_t edge = 0; edge < tile_mesh.edge_count(); ++edge) {
    const std::int32_t twin = tile_mesh.twins[edge];
    const bool joined = twin < 0 ? ~twin < std::int64_t(tile_mesh.boundaries.size())
                                 : std::size_t(twin) < edges && twin != edge && tile_mesh.twins[twin] == edge;
    if (!joined) return false;
  }
  return all(tile_mesh.heights, [](HeightRange range) { return is_sound(range); }) &&
         all(tile_mesh.boundaries, [](const Boundary& boundary) {
           return boundary.seam >= Boundary::wall && boundary.seam < 4 &&
                  is_sound(HeightRange{boundary.from_height, boundary.to_height}) &&
                  is_number(boundary.error);
         });
}

/// A checksum shows damage, not intent: so every index and number is checked before it is used.
bool is_sound(const clearance::Tile& tile, const scene::Scene& scene) {
  const scene::Tiling& tiling = scene.tiling();
  if (!scene.is_tile(tile.key) || tile.corners.size() != tile.neighbours.size()) return false;
  const Vec2 middle = (tiling.low(tile.key) + tiling.high(tile.key)) * 0.5;
  const auto inside = [&](Vec2 at) {
    return std::abs(at.x - middle.x) < tiling.side(tile.key) &&
           std::abs(at.z - middle.z) < tiling.side(tile.key);
  };
  const auto sound_facet = [&](const clearance::Facet& facet) {
    return is_sound(facet.plane) && is_sound(facet.heights) && facet.tile_mesh < tile.tile_meshes.size() &&
           facet.side_count >= 3 &&
           std::uint64_t{facet.first_side} + facet.side_count <= tile.corners.size() &&
           std::uint64_t{facet.first_overhang} + facet.overhang_count <= tile.overhangs.size();
  };
  return all(tile.corners, inside) && all(tile.facets, sound_facet) &&
         all(tile.neighbours, [&](std::int32_t facet) { return facet < std::int64_t(tile.facets.size()); }) &&
         all(tile.overhangs,
             [&](const clearance::Overhang& overhang) { return overhang.ceiling < tile.ceilings.size(); }) &&
         all(tile.tile_meshes, [&](const Triangulation& tile_mesh) {
           return is_sound(tile_mesh) && all(tile_mesh.corners, inside);
         });
}

}  // namespace

void write_tiles(ByteWriter& writer, const clearance::ClearanceMesh& clearance) {
  writer.value(cache_version);
  writer.list(clearance.tiles(), [&](const auto& tile) { transfer_tile(writer, *tile); });
}

std::shared_ptr<const clearance::ClearanceMesh> read_tiles(ByteReader& reader, const scene::Scene& scene,
                                                           const clearance::Profile& profile) {
  if (reader.read<std::uint32_t>() != cache_version) return nullptr;
  clearance::ClearanceMesh::Tiles tiles;
  reader.list(tiles, [&](auto& slot) {
    clearance::Tile tile;
    transfer_tile(reader, tile);
    if (!is_sound(tile, scene) || (tiles.size() > 1 && tiles[tiles.size() - 2]->key >= tile.key))
      refuse_damaged();
    for (Triangulation& tile_mesh : tile.tile_meshes)
      tile_mesh.compact();  // No two edges then share a boundary.
    tile.build_index(scene.tiling());
    slot = std::make_shared<const clearance::Tile>(std::move(tile));
  });
  return bake::stitch_mesh(scene, profile, std::move(tiles));
}

}  // namespace voxway::archive
