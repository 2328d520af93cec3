#include "peers/tile_cache.hpp"

#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourTileCache.h>
#include <recastnavigation/DetourTileCacheBuilder.h>

#include <algorithm>
#include <vector>

#include "geometry/vector.hpp"
#include "peers/recast.hpp"

namespace voxway::bench {
namespace {

constexpr int tile_cells = 48;
constexpr int most_layers = 1 << 14;

struct Copier : dtTileCacheCompressor {
  int maxCompressedSize(int size) override { return size; }
  dtStatus compress(const unsigned char* from, int size, unsigned char* to, int, int* written) override {
    std::copy_n(from, *written = size, to);
    return DT_SUCCESS;
  }
  dtStatus decompress(const unsigned char* from, int size, unsigned char* to, int room,
                      int* written) override {
    return compress(from, size, to, room, written);
  }
};

struct OpenAll : dtTileCacheMeshProcess {
  void process(dtNavMeshCreateParams* tile, unsigned char*, unsigned short* flags) override {
    std::fill_n(flags, tile->polyCount, 1);
  }
};

}  // namespace

struct TileCache::State : PathFinder {
  dtTileCacheAlloc allocator;
  Copier copier;
  OpenAll open_all;
  dtTileCache cache;
  std::vector<dtObstacleRef> boxes;
  double radius = 0;

  void add_tile(const Navmesh::Input& input, rcConfig config, int x, int z) {
    const int border = config.walkableRadius + 3;
    config.width = config.height = tile_cells + 2 * border;
    for (const auto& [axis, index] : {std::pair(0, x), std::pair(2, z)}) {
      config.bmin[axis] += float(index * tile_cells - border) * config.cs;
      config.bmax[axis] = config.bmin[axis] + float(config.width) * config.cs;
    }
    rcContext context(false);
    const Owned<rcHeightfieldLayerSet> layers(rcAllocHeightfieldLayerSet(), rcFreeHeightfieldLayerSet);
    require(rcBuildHeightfieldLayers(&context, *find_floor(context, input, config), border,
                                     config.walkableHeight, *layers),
            "layering");
    for (int i = 0; i < layers->nlayers; ++i) add_layer(layers->layers[i], x, z, i);
    require(dtStatusSucceed(cache.buildNavMeshTilesAt(x, z, &mesh)), "building a tile");
  }

  void add_layer(const rcHeightfieldLayer& layer, int x, int z, int number) {
    dtTileCacheLayerHeader header{DT_TILECACHE_MAGIC,
                                  DT_TILECACHE_VERSION,
                                  x,
                                  z,
                                  number,
                                  {},
                                  {},
                                  std::uint16_t(layer.hmin),
                                  std::uint16_t(layer.hmax),
                                  std::uint8_t(layer.width),
                                  std::uint8_t(layer.height),
                                  std::uint8_t(layer.minx),
                                  std::uint8_t(layer.maxx),
                                  std::uint8_t(layer.miny),
                                  std::uint8_t(layer.maxy)};
    rcVcopy(header.bmin, layer.bmin);
    rcVcopy(header.bmax, layer.bmax);
    unsigned char* bytes = nullptr;
    int size = 0;
    require(dtStatusSucceed(dtBuildTileCacheLayer(&copier, &header, layer.heights, layer.areas, layer.cons,
                                                  &bytes, &size)) &&
                dtStatusSucceed(cache.addTile(bytes, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr)),
            "storing a layer");
  }
};

TileCache::TileCache(const Navmesh::Input& input, double cell, const Agent& agent)
    : state_(std::make_unique<State>()) {
  constexpr int most_boxes = 1 << 13;
  constexpr int most_polygons = 1 << 8;  // With the tiles, all the 22 bits of a dtPolyRef.
  State& state = *state_;
  state.radius = agent.radius;
  const rcConfig config = config_for(input, cell, agent);
  dtTileCacheParams layers{{},         config.cs,           config.ch,           tile_cells,
                           tile_cells, float(agent.height), float(agent.radius), float(agent.step),
                           1.3F,       most_layers,         most_boxes};
  dtNavMeshParams tiles{{}, tile_cells * config.cs, tile_cells * config.cs, most_layers, most_polygons};
  rcVcopy(layers.orig, config.bmin);
  rcVcopy(tiles.orig, config.bmin);
  require(dtStatusSucceed(state.cache.init(&layers, &state.allocator, &state.copier, &state.open_all)) &&
              dtStatusSucceed(state.mesh.init(&tiles)) &&
              dtStatusSucceed(state.query.init(&state.mesh, 65535)),
          "preparing the tile cache");
  for (int z = 0; z * tile_cells < config.height; ++z) {
    for (int x = 0; x * tile_cells < config.width; ++x) state.add_tile(input, config, x, z);
  }
}

TileCache::~TileCache() = default;

void TileCache::place(std::size_t box, Point at, Point size) {
  State& state = *state_;
  state.boxes.resize(std::max(state.boxes.size(), box + 1));
  // Detour does not keep the radius from an obstacle, so its users make the obstacle larger.
  const Point half = {size.x / 2 + state.radius, cell_height, size.z / 2 + state.radius};
  require(
      dtStatusSucceed(state.cache.removeObstacle(state.boxes[box])) &&
          dtStatusSucceed(state.cache.addBoxObstacle(
              floats(at - half).data(), floats(at + half + Point{0, size.y, 0}).data(), &state.boxes[box])),
      "placing a box");
  for (bool done = false; !done;)
    require(dtStatusSucceed(state.cache.update(0, &state.mesh, &done)), "a change");
}

bool TileCache::query(Point from, Point to) { return state_->find(from, to); }

}  // namespace voxway::bench
