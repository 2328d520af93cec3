#include "world/obstacles.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

namespace voxway {
namespace {

std::vector<Vec2> outline_of(Obstacle::Shape shape, Vec2 half) {
  if (shape == Obstacle::Shape::box)
    return {{half.x, half.z}, {-half.x, half.z}, {-half.x, -half.z}, {half.x, -half.z}};
  const int sides =
      4 * int(std::clamp(std::ceil(std::sqrt(std::max(half.x, half.z) / 0.006) * std::numbers::pi / 4), 2.0,
                         128.0));
  const double half_turn = std::numbers::pi / sides;
  std::vector<Vec2> outline;
  for (int i = 0; i < sides; ++i) {
    const double angle = (2 * i + 1) * half_turn;
    outline.push_back(Vec2{half.x * std::cos(angle), half.z * std::sin(angle)} * (1 / std::cos(half_turn)));
  }
  return outline;
}

/// On a lattice, so that the last digit of a platform's sine changes nothing.
Vec2 turned_by(double degrees, Vec2 point) {
  const double yaw = degrees * (std::numbers::pi / 180);
  const Vec2 across = {std::cos(yaw), -std::sin(yaw)};
  const Vec2 turned = across * point.x + left_of(across) * point.z;
  return {std::round(turned.x * 1e6) / 1e6, std::round(turned.z * 1e6) / 1e6};
}

scene::Body body_of_mesh(const Obstacle& obstacle, const scene::LocalFrame& frame) {
  scene::Body body = {.triangles = {}, .name = obstacle.name};
  for (std::array<Point, 3> corners : obstacle.triangles) {
    for (Point& corner : corners) {
      const Point offset = site::upright(corner, frame.up) * frame.scale;
      const Vec2 turned = turned_by(obstacle.yaw, plan(offset));
      corner = frame.to_local(obstacle.at) + Point{turned.x, offset.y, turned.z};
    }
    body.triangles.push_back({corners});
  }
  return body;
}

}  // namespace

scene::Body body_of(const Obstacle& obstacle, const scene::LocalFrame& frame) {
  if (obstacle.shape == Obstacle::Shape::mesh) return body_of_mesh(obstacle, frame);
  const Point size = site::upright(obstacle.size, frame.up) * frame.scale;
  const Point base = frame.to_local(obstacle.at);
  std::vector<Vec2> outline = outline_of(obstacle.shape, {size.x / 2, std::abs(size.z) / 2});
  for (Vec2& corner : outline) corner = plan(base) + turned_by(obstacle.yaw, corner);
  const std::size_t count = outline.size();
  const auto low = [&](std::size_t i) { return Point{outline[i].x, base.y, outline[i].z}; };
  const auto high = [&](std::size_t i) { return Point{outline[i].x, base.y + size.y, outline[i].z}; };
  scene::Body body = {.triangles = {}, .name = obstacle.name};
  for (std::size_t i = 0; i < count; ++i)
    body.add_quad({low(i), low((i + 1) % count), high((i + 1) % count), high(i)});
  for (std::size_t i = 2; i < count; ++i) body.triangles.push_back({{low(0), low(i - 1), low(i)}});
  for (std::size_t i = 2; i < count; ++i) body.triangles.push_back({{high(0), high(i - 1), high(i)}});
  return body;
}

}  // namespace voxway
