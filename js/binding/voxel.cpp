// The functions behind VoxelCalls in js/src/calls.ts.
#include "voxway/voxel.hpp"

#include "primitives.hpp"

namespace voxway::wire {
namespace {

struct QuadVertices {
  std::size_t quads = 0;
  double faces = 0;
  std::vector<std::array<float, 3>> positions = {};
  std::vector<std::array<float, 3>> normals = {};
  std::vector<std::uint8_t> materials = {};
};

QuadVertices mesh(const Grid3D<std::uint8_t>& materials, const MeshOptions& options) {
  const std::vector<Quad> quads = voxway::mesh(solid_cells(materials), materials, options);
  const auto floats = [](Cell c) { return std::array{float(c.x), float(c.y), float(c.z)}; };
  QuadVertices vertices{.quads = quads.size()};
  for (const Quad& quad : quads) {
    for (const Cell corner : quad.corners()) vertices.positions.push_back(floats(corner));
    vertices.normals.insert(vertices.normals.end(), 4, floats(quad.normal()));
    vertices.materials.insert(vertices.materials.end(), 4, quad.material);
    vertices.faces += double(quad.width) * quad.height;
  }
  return vertices;
}

BitGrid random_grid(Size size, std::uint64_t seed, double density) {
  return voxway::random_grid(size, seed, density);
}

Life* life(BitGrid&& cells, const LifeOptions& options) { return new Life(std::move(cells), options); }

void dispose_life(const Life* life) { delete life; }

double step_life(Life* life) {
  life->step();
  return static_cast<double>(life->cells().count());
}

const BitGrid& life_cells(const Life* life) { return life->cells(); }

}  // namespace
}  // namespace voxway::wire

#include "voxel_calls.hpp"
