#include "baker/airspace_cache.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "site/site_lookup.hpp"

namespace voxway {
namespace {

// A face has the number of its object. Without one, it has that of its body, counted on from the objects.
// The ids of the closed zones lie between those of the voxels' chunks and the obstacles.
constexpr std::uint32_t first_zone_id = 1U << 30;

std::uint32_t id_of_body(const Geometry& geometry, std::uint32_t body) {
  return body < scene::first_obstacle_body ? body + std::uint32_t(geometry.model().objects.size()) : body;
}

void add_faces(const Geometry& geometry, const scene::Body& body, std::vector<flight::Face>& faces) {
  for (const scene::Triangle& triangle : body.triangles) {
    const auto& [a, b, c] = triangle.corners;
    if (a == b && b == c && !triangle.point) continue;
    faces.push_back({triangle.corners, triangle.object != scene::no_object
                                           ? triangle.object
                                           : id_of_body(geometry, triangle.body)});
  }
}

/// A plan is one storey, whose walls end at a ceiling that is not drawn.
void add_ceilings(const Geometry& geometry, std::vector<flight::Face>& faces) {
  const std::vector<Object>& objects = geometry.model().objects;
  const auto heights_of = [](const flight::Face& face) {
    Interval heights;
    for (const Point corner : face.corners) heights.add(corner.y);
    return heights;
  };
  const auto is_of_plan = [&](const flight::Face& face) {
    return face.id < objects.size() && objects[face.id].id == plan_id;
  };
  if (std::none_of(faces.begin(), faces.end(), is_of_plan)) return;
  std::map<double, double> tops;  // Of the walls that stand at each height.
  for (const flight::Face& face : faces) {
    if (const Interval heights = heights_of(face); heights.low < heights.high)
      tops[heights.low] = std::max(tops.try_emplace(heights.low, heights.high).first->second, heights.high);
  }
  for (std::size_t i = 0, count = faces.size(); i < count; ++i) {
    const Interval heights = heights_of(faces[i]);
    const auto top =
        heights.low == heights.high && is_of_plan(faces[i]) ? tops.find(heights.low) : tops.end();
    if (top == tops.end()) continue;
    flight::Face ceiling = faces[i];
    for (Point& corner : ceiling.corners) corner.y = top->second;
    faces.push_back(ceiling);
  }
}

std::vector<Airspace::ClosedZone> closed_zones(const Geometry& geometry) {
  std::vector<Airspace::ClosedZone> closed;
  for (const scene::Area& area : geometry.scene().closed()) {
    // A room or a door is known only by its floor, and is shut to the height of a storey.
    constexpr double storey = 2.5;
    const bool on_floor = closed.size() < geometry.closed_floor_count();
    closed.push_back({area.box.min,
                      area.box.max + Point{0, on_floor ? storey - site::floor_reach : scene::area_slack, 0},
                      first_zone_id + std::uint32_t(closed.size())});
  }
  return closed;
}

}  // namespace

const Airspace& AirspaceCache::get(const Geometry& geometry) const {
  return airspace_.get([&] {
    const scene::Scene& scene = geometry.scene();
    const scene::Scene& base = *geometry.base_scene();
    const flight::TriangleTree& tree = base_->get([&] {
      std::vector<flight::Face> faces;
      for (const auto& body : base.bodies()) add_faces(geometry, *body.second, faces);
      add_ceilings(geometry, faces);
      return flight::TriangleTree(std::move(faces));
    });
    const auto has = [](const scene::Scene& other, const auto& body) {
      const auto found = other.bodies().find(body.first);
      return found != other.bodies().end() && found->second == body.second;
    };
    std::vector<flight::Face> faces;
    std::vector<std::uint32_t> hidden;
    for (const auto& body : scene.bodies()) {
      if (!has(base, body)) add_faces(geometry, *body.second, faces);
    }
    for (const auto& body : base.bodies()) {
      if (!has(scene, body)) hidden.push_back(id_of_body(geometry, body.first));
    }
    return Airspace(std::move(faces), closed_zones(geometry), scene.cell(), geometry.frame().scale,
                    {base_, &tree}, std::move(hidden));
  });
}

std::string name_in_airspace(const Geometry& geometry, std::uint32_t id) {
  const auto& objects = geometry.model().objects;
  if (id < first_zone_id) return id < objects.size() ? objects[id].name : "";
  const auto body = geometry.scene().bodies().find(id);
  return body != geometry.scene().bodies().end() ? body->second->name
                                                 : geometry.name_of_closed_zone(id - first_zone_id);
}

}  // namespace voxway
