#include "world/baker.hpp"

#include "navmesh/polygon_mesh.hpp"
#include "world/view.hpp"

namespace voxway {

std::unique_ptr<Navigator> Baker::make_navigator(const Contents& contents,
                                                 std::shared_ptr<const Recipe> recipe) const {
  return Navigator::of_runtime_world(contents.source, std::move(recipe));
}

std::vector<Floor> Baker::storeys(View& view) const { return view.contents().model().site.floors; }

WorldInfo Baker::info(View& view) const {
  const navmesh::NavMesh& navmesh = view.navigator().navmesh();
  const scene::LocalFrame& frame = view.contents().frame();
  Box box = Box::none();
  double area = 0;
  for (std::int32_t i = 0; i < navmesh.polygon_count(); ++i) {
    if (navmesh.corners_of(i).empty()) continue;
    box = box.with(frame.to_model(navmesh.box_of(i).min)).with(frame.to_model(navmesh.box_of(i).max));
    area += area_of(navmesh.corners_of(i));
  }
  if (area == 0) box = {};
  return {box.min, box.max, 0, frame.to_model(frame.to_model(area)), storeys(view)};
}

Surface Baker::surface(View& view, double /*radius*/) const {
  const navmesh::NavMesh& navmesh = view.navigator().navmesh();
  Surface surface = {.triangles = {}, .walls = {}, .area_names = {""}};
  std::vector<std::uint32_t> components(navmesh.polygon_count());
  std::uint32_t count = 0;
  for (std::int32_t i = 0; i < navmesh.polygon_count(); ++i) {
    if (navmesh.corners_of(i).empty()) continue;
    components[i] = navmesh.islands()[i] == std::uint32_t(i) ? count++ : components[navmesh.islands()[i]];
    for_each_plane(navmesh, i, [&](const Plane& floor, std::span<const Vec2> outline) {
      for (std::size_t k = 2; k < outline.size(); ++k)
        surface.triangles.push_back(
            {floor.point_at(outline[0]), floor.point_at(outline[k]), floor.point_at(outline[k - 1])});
    });
    surface.components.resize(surface.triangles.size(), components[i]);
    for_each_wall(navmesh, i, [&](Point from, Point to) { surface.walls.push_back({from, to}); });
  }
  surface.areas.resize(surface.triangles.size());
  return surface;
}

}  // namespace voxway
