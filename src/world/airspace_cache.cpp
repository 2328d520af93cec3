#include "world/airspace_cache.hpp"

#include <utility>
#include <vector>

#include "site/site_lookup.hpp"

namespace voxway {
namespace {

// A face has the number of its object. Without one, it has that of its body, counted on from the objects.
// The ids of the closed zones lie between those of the voxels' chunks and the obstacles.
constexpr std::uint32_t first_zone_id = 1U << 30;

std::uint32_t id_of_body(const Contents& contents, std::uint32_t body) {
  return body < scene::first_obstacle_body ? body + std::uint32_t(contents.model().objects.size()) : body;
}

void add_faces(const Contents& contents, const scene::Body& body, std::vector<flight::Face>& faces) {
  for (const scene::Triangle& triangle : body.triangles) {
    const auto& [a, b, c] = triangle.corners;
    if (a == b && b == c && !triangle.point) continue;
    faces.push_back({triangle.corners, triangle.object != scene::no_object
                                           ? triangle.object
                                           : id_of_body(contents, triangle.body)});
  }
}

std::vector<Airspace::ClosedZone> closed_zones(const Contents& contents) {
  std::vector<Airspace::ClosedZone> closed;
  for (const scene::Area& area : contents.scene().closed()) {
    // A room or a door is known only by its floor, and is shut to the height of a storey.
    constexpr double storey = 2.5;
    const bool on_floor = contents.rules() && closed.size() < contents.rules()->closed.size();
    closed.push_back({area.box.min,
                      area.box.max + Point{0, on_floor ? storey - site::floor_reach : scene::area_slack, 0},
                      first_zone_id + std::uint32_t(closed.size())});
  }
  return closed;
}

}  // namespace

const Airspace& AirspaceCache::get(const Contents& contents) const {
  return airspace_.get([&] {
    const scene::Scene& scene = contents.scene();
    const scene::Scene& base = *contents.base_scene();
    const flight::TriangleTree& tree = base_->get([&] {
      std::vector<flight::Face> faces;
      for (const auto& body : base.bodies()) add_faces(contents, *body.second, faces);
      return flight::TriangleTree(std::move(faces));
    });
    const auto has = [](const scene::Scene& other, const auto& body) {
      const auto found = other.bodies().find(body.first);
      return found != other.bodies().end() && found->second == body.second;
    };
    std::vector<flight::Face> faces;
    std::vector<std::uint32_t> hidden;
    for (const auto& body : scene.bodies()) {
      if (!has(base, body)) add_faces(contents, *body.second, faces);
    }
    for (const auto& body : base.bodies()) {
      if (!has(scene, body)) hidden.push_back(id_of_body(contents, body.first));
    }
    return Airspace(std::move(faces), closed_zones(contents), scene.cell(), contents.frame().scale,
                    {base_, &tree}, std::move(hidden));
  });
}

std::string name_in_airspace(const Contents& contents, std::uint32_t id) {
  const auto& objects = contents.model().objects;
  if (id < first_zone_id) return id < objects.size() ? objects[id].name : "";
  const auto body = contents.scene().bodies().find(id);
  return body != contents.scene().bodies().end() ? body->second->name
                                                 : contents.name_of_closed_zone(id - first_zone_id);
}

}  // namespace voxway
