// The calls behind js/src/voxel.ts.
#include "voxway/voxel.hpp"

#include "wire.hpp"

namespace voxway::wire {

VOXWAY_CALL(mesh) {
  const auto materials = in.grid<std::uint8_t>();
  MeshOptions options{in.choice<Border>(), in.flag()};
  if (in.flag()) options.chunk = {in.cell(), in.size()};
  const std::vector<Quad> quads = mesh(solid_cells(materials), materials, options);

  std::vector<std::array<float, 3>> positions;
  std::vector<std::array<float, 3>> normals;
  std::vector<std::uint8_t> vertex_materials;
  const auto floats = [](Cell c) { return std::array{float(c.x), float(c.y), float(c.z)}; };
  double faces = 0;
  for (const Quad& quad : quads) {
    for (const Cell corner : quad.corners()) positions.push_back(floats(corner));
    normals.insert(normals.end(), 4, floats(quad.normal()));
    vertex_materials.insert(vertex_materials.end(), 4, quad.material);
    faces += double(quad.width) * quad.height;
  }
  out.count(quads.size());
  out.number(faces);
  out.array(positions);
  out.array(normals);
  out.array(vertex_materials);
}

VOXWAY_CALL(random_grid) {
  const Size size = in.size();
  const auto seed = static_cast<std::uint64_t>(in.number());
  write_cells(out, random_grid(size, seed, in.number()));
}

VOXWAY_CALL(life) {
  BitGrid cells = solid_cells(in.grid<std::uint8_t>());
  LifeOptions options;
  if (in.flag()) options.rule = in.text();
  if (in.flag()) options.neighbours = in.integer("neighbours");
  options.border = in.choice<Border>();
  out.object(new Life(std::move(cells), options));
}

VOXWAY_CALL(dispose_life) { delete &in.object<Life>(); }

VOXWAY_CALL(step_life) {
  auto& life = in.object<Life>();
  life.step();
  out.number(static_cast<double>(life.cells().count()));
}

VOXWAY_CALL(life_cells) { write_cells(out, in.object<Life>().cells()); }

}  // namespace voxway::wire
