// Life and meshing, beside plain loops over bytes. voxel_peers.sh measures distance and components.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>

#include "harness.hpp"
#include "voxels/baselines.hpp"

namespace voxway::bench {
namespace {

constexpr Size cube = {256, 256, 256};

Bytes as_bytes(const BitGrid& grid) {
  Bytes bytes(grid.size());
  for (Index i = 0; i < grid.size().count(); ++i) bytes[i] = grid[grid.size().cell(i)];
  return bytes;
}

void require(bool holds, const char* what) {
  if (!holds) throw Error(std::string("voxway and its baseline disagree on ") + what);
}

/// Prints a row for one thread and one for two, from the best of runs that take turns with the peer's.
template <class Ours, class Peer>
void compare(const std::string& name, const Ours& ours, const std::string& peer_name, const Peer& peer) {
  constexpr int rounds = 15, repeats = 3;
  for (const int threads : {1, 2}) {
    set_threads(threads);
    Row row = {"voxels", name + (threads == 1 ? "" : ", two threads"), "ms",
               std::numeric_limits<double>::infinity()};
    row.peer = row.ours;
    row.peer_name = peer_name + (threads == 1 ? "" : ", one thread");
    for (int round = 0; round < rounds; ++round) {
      row.ours = std::min(row.ours, 1e3 * seconds(ours, repeats, threads == 1 ? cpu_seconds : wall_seconds));
      row.peer = std::min(*row.peer, 1e3 * seconds(peer, repeats));
    }
    print(row);
  }
}

/// Neither side's time depends on which cells are alive, so the automaton just keeps running.
void life() {
  Life ours(random_grid(cube, 1, 0.25));
  const Bytes cells = as_bytes(ours.cells());
  Bytes next(cube);
  ours.step();
  byte_life_step(cells, next);
  require(as_bytes(ours.cells()) == next, "Life");
  compare(
      "Life step, 256³", [&] { ours.step(); }, "vectorised byte loop", [&] { byte_life_step(cells, next); });

  set_threads(1);
  BitGrid copy = ours.cells();
  const double step = seconds([&] { ours.step(); }, 50);
  const double copying = seconds([&] { keep(copy = ours.cells()); }, 50);
  print({"voxels", "Life step, 256³, beside the floor", "ms", 1e3 * step, 1e3 * copying, "copying the bits"});
}

void large_life() {
  set_threads(1);
  const auto step_ms = [](int side) {
    Life life(random_grid({side, side, side}, 1, 0.25));
    return 1e3 * seconds([&] { life.step(); }, 20);
  };
  Row row = {"voxels", "Life step, 512³", "ms"};
  row.peak_mb = peak_mb([&] { row.ours = step_ms(512); });
  row.peer = 8 * step_ms(256);
  row.peer_name = "eight steps of 256³";
  print(row);
}

/// Hills with four sizes of feature, half solid.
BitGrid terrain() {
  BitGrid solid(cube);
  for (int z = 0; z < cube.z; ++z) {
    for (int x = 0; x < cube.x; ++x) {
      double height = cube.y / 2.0;
      for (const double size : {40.0, 17.0, 7.0, 3.0})
        height += 0.6 * size * std::sin((x + 0.4 * z) / size + size) * std::cos((z - 0.3 * x) / size);
      for (int y = 0; y < height; ++y) solid.set({x, y, z});
    }
  }
  return solid;
}

void meshing() {
  const BitGrid solid = terrain();
  const Bytes bytes = as_bytes(solid);
  std::size_t faces = 0;
  for (const Quad& quad : mesh(solid, {.greedy = true})) faces += std::size_t{1} * quad.width * quad.height;
  require(faces == cull_faces(bytes).size(), "the number of faces");
  compare(
      "Greedy mesh of terrain, 256³", [&] { keep(mesh(solid, {.greedy = true})); }, "per-cell face culling",
      [&] { keep(cull_faces(bytes)); });
}

}  // namespace
}  // namespace voxway::bench

int main() try {
  voxway::bench::large_life();  // First, so that its peak holds nothing of the others.
  voxway::bench::life();
  voxway::bench::meshing();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return EXIT_FAILURE;
}
