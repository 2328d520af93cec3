#include "world/tile_cache.hpp"

#include <algorithm>
#include <cmath>

#include "world/checks.hpp"

namespace voxway {
namespace {

/// Raise this whenever a bake would give other tiles than before, or their layout changes.
constexpr std::uint32_t cache_version = 2;

static_assert(sizeof(Facet) == 64 && sizeof(Ceiling) == 88 && sizeof(Overhang) == 8 && sizeof(Rim) == 16);

template <class Archive, class TileType>
void transfer_tile(Archive& archive, TileType& tile) {
  archive.value(tile.key);
  archive.array(tile.facets);
  archive.array(tile.corners);
  archive.array(tile.neighbours);
  archive.array(tile.overhangs);
  archive.array(tile.ceilings);
  archive.list(tile.patches, [&](auto& patch) {
    archive.array(patch.corners);
    archive.array(patch.twins);
    archive.array(patch.heights);
    archive.array(patch.rims);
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

bool is_sound(const Triangulation& patch) {
  const std::size_t edges = patch.twins.size();
  if (edges != patch.corners.size() || edges != 3 * patch.heights.size()) return false;
  for (std::int32_t edge = 0; edge < patch.edge_count(); ++edge) {
    const std::int32_t twin = patch.twins[edge];
    const bool joined = twin < 0 ? ~twin < std::int64_t(patch.rims.size())
                                 : std::size_t(twin) < edges && twin != edge && patch.twins[twin] == edge;
    if (!joined) return false;
  }
  return all(patch.heights, [](HeightRange range) { return is_sound(range); }) &&
         all(patch.rims, [](const Rim& rim) {
           return rim.seam >= Rim::wall && rim.seam < 4 &&
                  is_sound(HeightRange{rim.from_height, rim.to_height}) && is_number(rim.error);
         });
}

/// A checksum shows damage, not intent: so every index and number is checked before it is used.
bool is_sound(const Tile& tile, const Source& source) {
  const Tiling& tiling = source.tiling();
  if (source.bin(tile.key).empty() || tile.corners.size() != tile.neighbours.size()) return false;
  const Vec2 middle = (tiling.low(tile.key) + tiling.high(tile.key)) * 0.5;
  const auto inside = [&](Vec2 at) {
    return std::abs(at.x - middle.x) < tiling.size && std::abs(at.z - middle.z) < tiling.size;
  };
  const auto sound_facet = [&](const Facet& facet) {
    return is_sound(facet.plane) && is_sound(facet.heights) && facet.patch < tile.patches.size() &&
           facet.side_count >= 3 &&
           std::uint64_t{facet.first_side} + facet.side_count <= tile.corners.size() &&
           std::uint64_t{facet.first_overhang} + facet.overhang_count <= tile.overhangs.size();
  };
  return all(tile.corners, inside) && all(tile.facets, sound_facet) &&
         all(tile.neighbours, [&](std::int32_t facet) { return facet < std::int64_t(tile.facets.size()); }) &&
         all(tile.overhangs,
             [&](const Overhang& overhang) { return overhang.ceiling < tile.ceilings.size(); }) &&
         all(tile.patches,
             [&](const Triangulation& patch) { return is_sound(patch) && all(patch.corners, inside); });
}

}  // namespace

void write_tiles(ByteWriter& writer, const Ground& ground) {
  writer.value(cache_version);
  writer.list(ground.tiles(), [&](const auto& tile) { transfer_tile(writer, *tile); });
}

std::shared_ptr<const Ground> read_tiles(ByteReader& reader, const Source& source, const Profile& profile) {
  if (reader.read<std::uint32_t>() != cache_version) return nullptr;
  Ground::Tiles tiles;
  reader.list(tiles, [&](auto& slot) {
    Tile tile;
    transfer_tile(reader, tile);
    if (!is_sound(tile, source) || (tiles.size() > 1 && tiles[tiles.size() - 2]->key >= tile.key))
      refuse_damaged();
    for (Triangulation& patch : tile.patches) patch.compact();  // No two edges then share a rim.
    tile.build_index(source.tiling());
    slot = std::make_shared<const Tile>(std::move(tile));
  });
  return std::make_shared<const Ground>(source, profile, std::move(tiles));
}

}  // namespace voxway
