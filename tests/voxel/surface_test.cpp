// Meshes, slices, minimaps and voxelising.
#include "geometry/vector.hpp"
#include "samples.hpp"
#include "support/errors.hpp"

namespace voxway::test {
namespace {

Point point_of(Cell c) { return {1.0 * c.x, 1.0 * c.y, 1.0 * c.z}; }

/// The unit faces under the quads, judged by their corners alone.
std::vector<twin::Face> faces_under(const std::vector<Quad>& quads, Size size) {
  std::vector<twin::Face> faces;
  for (const Quad& quad : quads) {
    const auto [a, b, c, d] = quad.corners();
    const Point area = cross(point_of(b - a), point_of(d - a)), normal = point_of(quad.normal());
    EXPECT_TRUE(area == normal * (quad.width * quad.height) && c == b + d - a);
    const Point low = lowest(point_of(a), point_of(c - quad.normal())),
                high = highest(point_of(a), point_of(c - quad.normal()));
    const Size covered = {static_cast<int>(high.x - low.x), static_cast<int>(high.y - low.y),
                          static_cast<int>(high.z - low.z)};
    EXPECT_TRUE(low == point_of(quad.cell));
    twin::for_each_cell(covered, [&](Cell offset) {
      faces.push_back(twin::face(size, quad.cell + offset, quad.normal(), quad.material));
    });
  }
  std::ranges::sort(faces);
  return faces;
}

Chunk some_chunk(Sampler& sample, Size size) {
  return {{sample.between(-2, size.x - 1), sample.between(-2, size.y / 2), sample.between(-1, size.z / 2)},
          {sample.between(1, size.x + 2), sample.between(1, size.y + 2), sample.between(1, size.z + 2)}};
}

PROPERTY(Mesh, CoversEachExposedFaceOnce) {
  Sampler sample;
  const BitGrid solid = sample.grid(8'000);
  const Size size = solid.size();
  Grid3D<std::uint8_t> materials(sample.one_of({size, Size{}}));
  for (std::uint8_t& material : materials.values()) material = sample.one_of({3, 3, 3, 3, 3, 3, 3, 200});
  const Chunk chunk = sample.one_of({Chunk{{}, size}, some_chunk(sample, size)});
  const Border border = sample.border();
  const std::vector<twin::Face> expected = twin::faces(solid, materials, border, chunk);
  const std::vector<Quad> plain = mesh(solid, materials, {border, false, chunk});
  ASSERT_TRUE(plain.size() == expected.size());
  ASSERT_TRUE(faces_under(plain, size) == expected);
  ASSERT_TRUE(faces_under(mesh(solid, materials, {border, true, chunk}), size) == expected);
}

TEST(Mesh, MergesABlockButNotItsMaterials) {
  const BitGrid block({200, 70, 66}, true);
  EXPECT_EQ(mesh(block, {.greedy = true}).size(), 6U);
  EXPECT_EQ(mesh(block, {.border = Border::wrap}).size(), 0U);
  EXPECT_EQ(mesh(block, {.greedy = true, .chunk = Chunk{{0, 10, 10}, {32, 32, 32}}}).size(), 1U);
  Grid3D<std::uint8_t> halves(block.size());
  twin::for_each_cell(block.size(), [&](Cell c) { halves[c] = c.x < 100 ? 1 : 2; });
  EXPECT_EQ(mesh(block, halves, {.greedy = true}).size(), 10U);
  EXPECT_THROW(mesh(block, Grid3D<std::uint8_t>({1, 1, 1})), Error);
}

TEST(Kernels, GiveTheSameOnAnyNumberOfThreads) {
  const BitGrid solid = random_grid({70, 60, 70}, 3, 0.2);
  const auto results = [&](int threads) {
    set_threads(threads);
    Life life(solid);
    life.step();
    return std::tuple(mesh(solid, {.greedy = true}), life.cells(), distance_field(solid), dilate(solid, 1),
                      components(solid, 6).labels);
  };
  const auto alone = results(1);
  EXPECT_TRUE(results(0) == alone);
}

/// The cell at a column and row of the slice `at`.
Cell in_slice(Axis axis, Cell c, int at) {
  return axis == Axis::x ? Cell{at, c.x, c.y} : axis == Axis::y ? Cell{c.x, at, c.y} : Cell{c.x, c.y, at};
}

PROPERTY(Slice, AndMinimapMatchTheirDefinitions) {
  Sampler sample;
  const BitGrid solid = sample.grid(8'000);
  const Size size = solid.size();
  const Axis axis = sample.one_of({Axis::x, Axis::y, Axis::z});
  const int depth = std::array{size.x, size.y, size.z}[static_cast<int>(axis)],
            at = sample.between(0, depth - 1);
  const BitGrid layer = slice(solid, axis, at);
  ASSERT_TRUE(layer.size().count() * depth == size.count());
  ASSERT_TRUE(layer == twin::grid_of(layer.size(), [&](Cell c) { return solid[in_slice(axis, c, at)]; }));
  ASSERT_THROW(slice(solid, axis, depth), Error);

  const Chunk window = some_chunk(sample, size);
  const Grid3D<int> tops = minimap(solid, axis, window);
  const int bottom = std::array{window.first.x, window.first.y, window.first.z}[static_cast<int>(axis)];
  twin::for_each_cell(tops.size(), [&](Cell c) {
    int top = -1;
    for (int height = 0; height < depth; ++height) {
      const Cell offset = in_slice(axis, c, height - bottom);
      if (window.size.contains(offset) && solid.at(window.first + offset)) top = height;
    }
    if (tops[c] != top) FAIL() << "a column has the wrong top";
  });
  ASSERT_TRUE(minimap(solid, axis) == minimap(solid, axis, Chunk{{}, size}));
}

/// The separating axis test for a triangle and the cube of side 1 around the origin.
bool meets_cube(const std::array<Point, 3>& triangle) {
  std::vector<Point> axes = {cross(triangle[1] - triangle[0], triangle[2] - triangle[0])};
  for (const Point side : {Point{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}) {
    axes.push_back(side);
    for (int i = 0; i < 3; ++i) axes.push_back(cross(side, triangle[i] - triangle[(i + 1) % 3]));
  }
  return std::ranges::none_of(axes, [&](Point axis) {
    const auto [low, high] =
        std::minmax({dot(axis, triangle[0]), dot(axis, triangle[1]), dot(axis, triangle[2])});
    return std::max(low, -high) > (std::abs(axis.x) + std::abs(axis.y) + std::abs(axis.z)) / 2;
  });
}

PROPERTY(Voxelize, SetsTheCellsThatATriangleMeets) {
  Sampler sample;
  const auto coordinate = [&](int most) { return sample.between(0, 1'000'000) * 1e-6 * most; };
  std::vector<Point> corners(3);
  for (Point& corner : corners) corner = {coordinate(100), coordinate(6), 5'400'000 + coordinate(25)};
  const std::vector<std::array<std::uint32_t, 3>> triangle = {{0, 1, 2}};
  const Voxelized result = voxelize(corners, triangle, {.cell = 1});
  twin::for_each_cell(result.solid.size(), [&](Cell c) {
    // A cell that the triangle only grazes may go either way.
    const double scale = result.solid[c] ? 0.99 : 1.01;
    const auto local = [&](int i) { return (corners[i] - result.frame.centre(c)) * scale; };
    if (meets_cube({local(0), local(1), local(2)}) != result.solid[c]) FAIL() << "a cell is wrong";
  });
}

Voxelized revoxelized(const BitGrid& solid, const VoxelizeOptions& options) {
  std::vector<Point> vertices;
  std::vector<std::array<std::uint32_t, 3>> triangles;
  for (const Quad& quad : mesh(solid, {.greedy = true})) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (const Cell corner : quad.corners())
      vertices.push_back(point_of(corner) * options.cell + Point{-3, 7, 0});
    triangles.push_back({first, first + 1, first + 2});
    triangles.push_back({first, first + 2, first + 3});
  }
  return voxelize(vertices, triangles, options);
}

TEST(Voxelize, UndoesMeshing) {
  const BitGrid noise = random_grid({70, 9, 35}, 5, 0.1);
  EXPECT_TRUE(revoxelized(noise, {}).solid == noise);
  const BitGrid block({10, 10, 10}, true);
  EXPECT_EQ(revoxelized(block, {}).solid.count(), 1000U - 512U);
  EXPECT_EQ(revoxelized(block, {}).frame.origin, (Point{-3, 7, 0}));
  BitGrid dented = block;
  dented.set({5, 5, 0}, false);
  dented.set({5, 5, 1}, false);
  EXPECT_TRUE(revoxelized(dented, {.fill = true}).solid == dented);
}

TEST(Voxelize, RefusesBadInput) {
  const std::vector<Point> corners = {{0, 0, 0}, {1, 0, 1}, {0, 1, 0}, {0, std::nan(""), 0}};
  const auto message = [&](std::uint32_t last, double cell) {
    return message_of(
        [&] { return voxelize(corners, std::vector<std::array<std::uint32_t, 3>>{{0, 1, last}}, {cell}); });
  };
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "above 0", message(2, 0));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "larger cell", message(2, 1e-4));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "larger cell", message(2, 1e-320));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "vertex 3", message(3, 1));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "vertex 4", message(4, 1));
  EXPECT_THROW(voxelize(corners, {}), Error);
}

}  // namespace
}  // namespace voxway::test
