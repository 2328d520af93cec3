// The carve's clipping, against plain intersection.
#include "carve/clipper.hpp"

#include "geometry/convex_hull.hpp"
#include "oracles/expect.hpp"

namespace voxway::test {
namespace {

/// On a lattice, corners fall on sides and sides run along each other.
std::vector<Vec2> some_outline(Random& random, double size, bool aligned) {
  std::vector<Vec2> outline;
  const Vec2 shift = Vec2{double(random.below(9)), double(random.below(9))} * ((8 - size) / 8);
  while (area_of(outline) < 0.1) {
    std::vector<Vec2> points(3 + random.below(12));
    const auto at = [&] { return aligned ? size / 4 * random.below(5) : random.between(0, size); };
    for (Vec2& point : points) point = shift + Vec2{at(), at()};
    if (cross(points[1] - points[0], points[2] - points[0]) != 0) convex_hull(points, outline);
  }
  return outline;
}

TEST(Clipper, LeavesConvexFacesAndNoVertexInTheOpen) {
  for (int seed = 0; seed < seeds(2000) && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    navmesh::PolygonMesh mesh(carve_tolerance);
    std::vector<Vec2> outline = some_outline(random, 8, seed % 2 == 0);
    mesh.add_face(outline, std::vector(outline.size(), navmesh::PolygonMesh::wall), {});
    double area = area_of(outline);
    carve::Clipper clipper;
    std::array<std::vector<Vec2>, 2> parts;
    for (int i = 0; i < 4; ++i) {
      const std::vector<Vec2> cut = some_outline(random, random.chance(0.7) ? 2 : 4, seed % 2 == 0);
      std::vector<Line> sides;
      for (std::size_t k = 0; k < cut.size(); ++k) {
        const Vec2 to = cut[(k + 1) % cut.size()];
        sides.push_back(Line::through(cut[k], to, distance(cut[k], to)));
      }
      for (std::int32_t face = 0, count = std::int32_t(mesh.faces.size()); face < count; ++face) {
        if (!mesh.is_live(face)) continue;
        mesh.outline_of(face, outline);
        area -= area_of(intersection(outline, cut, parts));
        if (clipper.clip(mesh, face, sides)) mesh.remove(face);
      }
    }
    std::vector<Vec2> corners;
    std::vector<Vec2> on_walls;
    for (std::int32_t face = 0; face < std::int32_t(mesh.faces.size()); ++face) {
      if (!mesh.is_live(face)) continue;
      mesh.outline_of(face, outline);
      EXPECT_GT(area_of(outline), 0);
      area -= area_of(outline);
      mesh.for_each_edge(face, [&](std::int32_t edge) {
        const auto& [from, twin, next, own] = mesh.edges[edge];
        const Vec2 to = mesh.end_of(edge);
        EXPECT_EQ(own, face);
        EXPECT_TRUE(twin < 0 || (mesh.edges[twin].twin == edge && mesh.edges[twin].from == to));
        EXPECT_GE(mesh.extent(face, Line::through(from, to, distance(from, to))).low, -carve_tolerance);
        (twin < 0 ? on_walls : corners).push_back(from);
      });
    }
    EXPECT_NEAR(area, 0, 0.005);
    for (const Vec2 corner : corners)
      EXPECT_TRUE(std::ranges::any_of(on_walls, [&](Vec2 at) { return at == corner; }));
  }
}

}  // namespace
}  // namespace voxway::test
