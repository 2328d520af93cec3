// Draws one small scene at each stage of a bake and of a query, for docs/architecture.md.
#include <iostream>

#include "bake/bake.hpp"
#include "bake/bake_tile.hpp"
#include "bake/gaps.hpp"
#include "baker/model_baker.hpp"
#include "draw/canvas.hpp"
#include "erode/snap.hpp"
#include "route/router.hpp"
#include "scenes/parts.hpp"

namespace voxway {
namespace {

constexpr double pixels = 40;  // To the metre.
constexpr Dot panel_size = {350, 215};
constexpr double radius = 0.3;
constexpr Rgb ink = {40, 46, 60};
constexpr Rgb thin_ink = {130, 140, 155};
constexpr Rgb cover_colour = {240, 150, 30};
constexpr Point start = {0.1, 0, 3.5};
constexpr Point goal = {7.4, 0.54, 0.7};

/// Two slabs with a gap between them, a wall with a door, a table, a pillar, and steps up to a platform.
Model small_scene() {
  Model model;
  scenes::add_box(model, {0, -0.2, 0}, {2.2, 0, 4});
  scenes::add_box(model, {2.24, -0.2, 0}, {8, 0, 4});
  scenes::add_box(model, {3.3, 0, 0}, {3.45, 2.5, 0.6});
  scenes::add_box(model, {3.3, 0, 1.6}, {3.45, 2.5, 4});
  scenes::add_box(model, {-0.6, 0.7, -0.35}, {0.6, 0.75, 0.35}, {-25, {1.3, 0, 2.2}});
  scenes::add_cylinder(model, {4.6, 0, 1.4}, 0.3, 2.5);
  for (int i = 0; i < 2; ++i) scenes::add_box(model, {5.9 + 0.35 * i, 0, 2.4}, {6.6, 0.18 * (i + 1), 3.8});
  scenes::add_box(model, {6.6, 0, 0}, {8, 0.54, 4});
  return model;
}

/// Draws in plan, in the world's local coordinates.
class Plan {
 public:
  Plan(Canvas& canvas, Point origin) : canvas_(canvas), origin_(origin) {}

  [[nodiscard]] Dot dot(Vec2 at) const {
    return {15 + (at.x + origin_.x) * pixels, 38 + (at.z + origin_.z) * pixels};
  }
  void line(Vec2 a, Vec2 b, Rgb colour, double thickness) const {
    canvas_.draw(Stroke{{{dot(a), dot(b)}}, colour, thickness});
  }
  void outline(std::span<const Vec2> corners) const {
    for (std::size_t i = 0; i < corners.size(); ++i)
      line(corners[i], corners[(i + 1) % corners.size()], thin_ink, 0.6);
  }
  void fill(std::span<const Vec2> corners, Rgb colour) const {
    Fill area = {{}, colour};
    for (std::size_t i = 2; i < corners.size(); ++i)
      area.add_triangle(dot(corners[0]), dot(corners[i - 1]), dot(corners[i]));
    canvas_.draw(area);
  }
  /// Higher floor is darker.
  void floor(std::span<const Vec2> corners, double height) const {
    fill(corners, mix({228, 240, 228}, {130, 180, 150}, std::clamp(height + origin_.y, 0.0, 1.0)));
    outline(corners);
  }
  void mesh(const Triangulation& mesh) const {
    for (const std::int32_t triangle : mesh.all())
      floor(mesh.corners_of(triangle), mesh.heights[triangle].low);
    for (std::int32_t edge = 0; edge < mesh.edge_count(); ++edge) {
      if (mesh.twins[edge] < 0)
        line(mesh.corners[edge], mesh.end_of(edge),
             mesh.boundaries[~mesh.twins[edge]].seam == Boundary::wall ? goal_colour : path_colour, 1.6);
    }
  }
  void mark(Vec2 at, double pixels_across, Rgb colour) const {
    canvas_.draw(disc(dot(at), pixels_across, colour));
  }

 private:
  Canvas& canvas_;
  Point origin_;
};

/// The stages within the tiles, up to `last`: 1 for faces, to 4 for covers.
void draw_tiles(const Plan& view, const scene::Scene& scene, const clearance::Profile& profile, int last) {
  for (const scene::TileKey key : scene.keys()) {
    const Vec2 low = scene.tiling().low(key);
    const Vec2 high = scene.tiling().high(key);
    const std::vector<bake::Face> faces = bake::make_faces(
        scene, key, scene.tiling().window(key).box(), {profile.gradient(), profile.step, profile.height});
    if (last == 1) {
      for (const bake::Face& face : faces)
        view.line(face.corners[0], face.corners[1], face.upright() ? ink : thin_ink, 1);
      for (const bake::Face& face : faces) view.outline(face.corners);
      continue;
    }
    const bake::Partition partition =
        bake::divide(faces, low, high, bake::tile_margin(profile),
                     {profile.step, profile.step, profile.height, profile.height});
    bake::Outlines outlines = bake::join_pieces(partition, faces, profile, [](auto&&...) {});
    const std::vector<bake::PieceKind> kinds = bake::bar_high_risers(outlines, partition, faces, profile);
    for (const bake::Piece& piece : std::span(partition.pieces).subspan(partition.margin_pieces)) {
      std::vector<Vec2> corners;
      for (const bake::PieceCorner& corner : partition.corners_of(piece)) corners.push_back(corner.at);
      view.floor(corners, faces[piece.face].low);
    }
    for (std::uint32_t i = outlines.starts[partition.margin_pieces]; last >= 3 && i < outlines.borders.size();
         ++i) {
      if (outlines.borders[i].twin < 0)
        view.line(outlines.borders[i].from, outlines.end_of(i), goal_colour, 1.6);
    }
    if (last < 4) continue;
    for (const bake::GapCover& cover : bake::cover_gaps(
             outlines, partition, faces, kinds, bake::Overhead(faces, low, high), profile, profile.gap))
      view.line(cover.face.corners[0], cover.face.corners[1], cover_colour, 6);
  }
}

/// The route from the side, with its heights enlarged.
void draw_section(Canvas& canvas, const Route& route) {
  Stroke line = {{}, path_colour, 2};
  const auto dot = [&](double along, std::size_t i) {
    return Dot{15 + along / route.length * 8 * pixels,
               170 - (route.points[i].y - route.points[0].y) * 4 * pixels};
  };
  double along = 0;
  for (std::size_t i = 1; i < route.points.size(); ++i) {
    const double next = along + distance(plan(route.points[i - 1]), plan(route.points[i]));
    line.lines.push_back({dot(along, i - 1), dot(next, i)});
    along = next;
  }
  canvas.draw(line);
  for (const auto& [from, to] : line.lines) canvas.draw(disc(to, 2, ink));
}

void draw_stages(Canvas& canvas) {
  const ModelBaker baker(small_scene(), {});
  const scene::LocalFrame& frame = baker.source()->frame;
  const scene::Scene& scene = baker.base_scene();
  const clearance::Profile profile = clearance::Profile::of({}, scene.gap());
  const auto clearance = bake::bake_mesh(scene, profile);
  const erosion::Erosion erosion(clearance, radius);
  const navmesh::NavMesh& navmesh = erosion.navmesh();
  const route::Graph graph(navmesh, {});
  const Point given = frame.to_local(start);
  const navmesh::Position from = snap(erosion, scene, given, 1).value();
  const navmesh::Position to = snap(erosion, scene, frame.to_local(goal), 1).value();
  route::Router router;
  const Route route = router.route({graph, nullptr, nullptr, true, {&from, 1}, {&to, 1}, {}}, {});
  const Plan view(canvas, frame.origin);

  const auto draw_navmesh = [&] {
    for (std::int32_t i = 0; i < navmesh.polygon_count(); ++i)
      view.floor(navmesh.corners_of(i), navmesh.polygons()[i].low);
    for (std::int32_t edge = 0; edge < 3 * clearance->triangle_count(); ++edge) {
      if (clearance->half_edges()[edge].twin < 0)
        view.line(clearance->ends_of(edge)[0], clearance->ends_of(edge)[1], goal_colour, 1);
    }
  };
  const std::vector<std::pair<std::string, std::function<void()>>> stages = {
      {"Faces: the scene from above", [&] { draw_tiles(view, scene, profile, 1); }},
      {"Partition: convex pieces with headroom", [&] { draw_tiles(view, scene, profile, 2); }},
      {"Adjacency and risers: where the floor ends", [&] { draw_tiles(view, scene, profile, 3); }},
      {"Gaps: a cover over each narrow one", [&] { draw_tiles(view, scene, profile, 4); }},
      {"Tile meshes, with their seams in blue",
       [&] {
         for (const auto& tile : clearance->tiles())
           for (const Triangulation& mesh : tile->tile_meshes) view.mesh(mesh);
       }},
      {"Stitched: the clearance mesh, for any radius",
       [&] {
         for (const auto& component : clearance->components()) view.mesh(component->mesh);
       }},
      {"Eroded: the navmesh of one agent", draw_navmesh},
      {"Snap the ends, and search for a taut line",
       [&] {
         draw_navmesh();
         const route::Leg& leg = router.journey().legs()[0];
         for (std::int32_t passed = 0; passed <= std::int32_t(leg.portals.size()); ++passed) {
           view.fill(navmesh.corners_of(leg.polygon_after(graph, passed)), mix(white, path_colour, 0.3));
           view.outline(navmesh.corners_of(leg.polygon_after(graph, passed)));
         }
         for (std::size_t i = 1; i < route.points.size(); ++i)
           view.line(plan(route.points[i - 1]), plan(route.points[i]), path_colour, 2);
         view.line(plan(given), from.at, ink, 1.5);
         view.mark(from.at, 4, start_colour);
         view.mark(to.at, 4, goal_colour);
       }},
      {"Laid on the polygons' heights, from the side", [&] { draw_section(canvas, route); }},
  };
  for (std::size_t i = 0; i < stages.size(); ++i) {
    const std::size_t row = i / 3;
    canvas.inset({double(i % 3) * panel_size.x, double(row) * panel_size.y}, panel_size, [&] {
      canvas.draw(Label{{15, 14}, std::to_string(i + 1) + ". " + stages[i].first, ink, 13});
      stages[i].second();
    });
  }
}

}  // namespace
}  // namespace voxway

int main(int count, char** words) try {
  if (count != 2) throw voxway::Error("usage: draw_stages FILE.png");
  voxway::Picture picture =
      voxway::blank_picture(3 * int(voxway::panel_size.x), 3 * int(voxway::panel_size.y));
  voxway::paint(picture, voxway::draw_stages);
  voxway::write_picture(words[1], picture);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
