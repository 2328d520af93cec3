#include "walk/stages.hpp"

#include <algorithm>
#include <optional>

#include "bake/bake.hpp"
#include "bake/bake_tile.hpp"
#include "baker/model_baker.hpp"
#include "clearance/beams.hpp"
#include "erode/erosion.hpp"
#include "harness.hpp"
#include "route/landmarks.hpp"

namespace voxway::bench {

std::vector<std::pair<std::string, double>> time_stages(const Model& model, double cell, int runs) {
  std::optional<ModelBaker> baker;
  const double scene_time = seconds([&] { baker.emplace(model, BakeOptions{.cell = cell}); }, runs);
  const scene::Scene& scene = baker->base_scene();
  const clearance::Profile profile = baker->baked_profile();
  const double margin = bake::tile_margin(profile);

  // A tile's first two stages are timed alone, and the others by what is left.
  double faces_time = 0;
  double partition_time = 0;
  double tiles_time = 0;
  clearance::ClearanceMesh::Tiles tiles;
  for (const scene::TileKey key : scene.keys()) {
    const scene::Window window = scene.tiling().window(key);
    const Box seen = window.box().grown({margin, 0, margin});
    const bake::FaceRules face_rules = bake::face_rules(profile);
    const bake::BspRules rules = bake::bsp_rules(profile);
    std::vector<bake::Face> faces;
    std::shared_ptr<const clearance::Tile> tile;
    faces_time += seconds([&] { faces = make_faces(scene, key, seen, face_rules); }, runs);
    partition_time += seconds([&] { keep(divide(faces, window.low, window.high, margin, rules)); }, runs);
    tiles_time +=
        seconds([&] { tile = indexed(bake::bake_tile(scene, window, profile), scene.tiling()); }, runs);
    if (tile) tiles.push_back(tile);
  }

  std::shared_ptr<const clearance::ClearanceMesh> clearance;
  std::optional<erosion::Erosion> erosion;
  const auto landmarks = [&] { keep(route::Landmarks(route::Graph(erosion->navmesh(), {}))); };
  return {{"scene", scene_time},
          {"faces", faces_time},
          {"first partition", partition_time},
          {"rest of the tiles", std::max(tiles_time - faces_time - partition_time, 0.0)},
          {"stitch", seconds([&] { clearance = bake::stitch_mesh(scene, profile, tiles); }, runs)},
          {"erosion", seconds([&] { erosion.emplace(clearance, Agent().radius); }, runs)},
          {"landmarks", seconds(landmarks, runs)},
          {"beams", seconds([&] { keep(clearance::Beams(*clearance)); }, runs)}};
}

}  // namespace voxway::bench
