// A route as a tube with a ball at each end, along the model's own axes.
#include <cmath>
#include <numbers>

#include "geometry/vector.hpp"
#include "io/model/mesh_writer.hpp"
#include "io/route/route_formats.hpp"

namespace voxway {
namespace {

constexpr double tube_radius = 0.06;
constexpr double ball_radius = 0.16;
constexpr std::uint32_t sides = 10;
constexpr int cap_rings = 3;

std::array<float, 3> to_floats(Point p) {
  return {static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
}

// A cylinder with round ends. Overlapping capsules join cleanly at any angle, even round a stair's nosing.
void add_capsule(MeshPart& part, Point from, Point to, double radius) {
  const double length = distance(from, to);
  const Point axis = length > 1e-9 ? (to - from) * (1 / length) : Point{0, 1, 0};
  const Point aside = cross(axis, std::abs(axis.x) < 0.5 ? Point{1, 0, 0} : Point{0, 1, 0});
  const Point u = aside * (1 / norm(aside));
  const Point v = cross(axis, u);
  for (int ring = 0; ring < 2 * (cap_rings + 1); ++ring) {
    const bool far = ring > cap_rings;
    const double latitude = (ring - cap_rings - (far ? 1 : 0)) * std::numbers::pi / 2 / cap_rings;
    const auto first = static_cast<std::uint32_t>(part.positions.size());
    for (std::uint32_t side = 0; side < sides; ++side) {
      const double turn = 2 * std::numbers::pi * side / sides;
      const Point normal =
          (u * std::cos(turn) + v * std::sin(turn)) * std::cos(latitude) + axis * std::sin(latitude);
      part.positions.push_back(to_floats((far ? to : from) + normal * radius));
      part.normals.push_back(to_floats(normal));
      if (ring == 0) continue;
      const std::uint32_t here = first + side;
      const std::uint32_t next = first + (side + 1) % sides;
      part.triangles.push_back({here - sides, next - sides, next});
      part.triangles.push_back({here - sides, next, here});
    }
  }
}

}  // namespace

std::string route_glb(const Route& route) {
  SurfaceMesh mesh{
      {{"route", {37, 99, 235, 255}}, {"start", {22, 163, 74, 255}}, {"goal", {220, 38, 38, 255}}}};
  if (route.points.empty()) return encode_glb(mesh);
  mesh.origin = route.points.front();
  for (std::size_t i = 1; i < route.points.size(); ++i)
    add_capsule(mesh.parts[0], route.points[i - 1] - mesh.origin, route.points[i] - mesh.origin, tube_radius);
  const Point end = route.points.back() - mesh.origin;
  add_capsule(mesh.parts[1], {}, {}, ball_radius);
  if (route.status == Status::found) add_capsule(mesh.parts[2], end, end, ball_radius);
  return encode_glb(mesh);
}

}  // namespace voxway
