#include "navigator/obstacles.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "geometry/convex_hull.hpp"
#include "geometry/tolerances.hpp"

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
  const double yaw = std::fmod(degrees, 360) * (std::numbers::pi / 180);
  const Vec2 across = {std::cos(yaw), -std::sin(yaw)};
  const Vec2 turned = across * point.x + left_of(across) * point.z;
  return {std::round(turned.x * 1e6) / 1e6, std::round(turned.z * 1e6) / 1e6};
}

Prism prism_of(const Obstacle& obstacle, const scene::LocalFrame& frame) {
  const Point size = site::upright(obstacle.size, frame.up) * frame.scale;
  const Point base = frame.to_local(obstacle.at);
  Prism prism = {outline_of(obstacle.shape, {size.x / 2, std::abs(size.z) / 2}), {base.y, base.y + size.y}};
  for (Vec2& corner : prism.outline) corner = plan(base) + turned_by(obstacle.yaw, corner);
  return prism;
}

}  // namespace

Prism Prism::round(std::span<const Point> points) {
  Prism prism;
  std::vector<Vec2> corners;
  for (const Point point : points) {
    corners.push_back(plan(point));
    prism.heights.add(point.y);
  }
  // These keep the corners of a flat thing from lying on one line.
  for (const Vec2 aside : {Vec2{weld_tolerance, 0}, Vec2{0, weld_tolerance}})
    corners.push_back(corners[0] + aside);
  convex_hull(corners, prism.outline);
  return prism;
}

Box Prism::box() const {
  Box box = {{infinity, heights.low, infinity}, {-infinity, heights.high, -infinity}};
  for (const Vec2 corner : outline) box = box.with({corner.x, heights.low, corner.z});
  return box;
}

scene::Area Prism::area(Interval floor, double cost) const {
  scene::Area area = {box(), cost, outline, {{}, floor.high}, floor.high - floor.low};
  area.box.min.y = floor.low;
  area.box.max.y = floor.high;
  return area;
}

std::vector<Prism> prisms_of(const Obstacle& obstacle, const scene::LocalFrame& frame) {
  if (obstacle.shape != Obstacle::Shape::mesh) return {prism_of(obstacle, frame)};
  std::vector<Prism> prisms;
  for (const auto& corners : triangles_of(obstacle, frame)) prisms.push_back(Prism::round(corners));
  return prisms;
}

Prism prism_round(const Obstacle& obstacle, const scene::LocalFrame& frame) {
  if (obstacle.shape != Obstacle::Shape::mesh) return prism_of(obstacle, frame);
  std::vector<Point> corners;
  for (const auto& triangle : triangles_of(obstacle, frame)) {
    for (const Point corner : triangle) corners.push_back(corner);
  }
  return Prism::round(corners);
}

bool bears(const Obstacle& obstacle, const scene::LocalFrame& frame, Point feet) {
  const std::vector<Prism> prisms = prisms_of(obstacle, frame);
  return std::any_of(prisms.begin(), prisms.end(), [&](const Prism& prism) {
    const double lowest = obstacle.shape == Obstacle::Shape::mesh ? prism.heights.low : prism.heights.high;
    return feet.y >= lowest - 2 * surface_tolerance && feet.y <= prism.heights.high + 2 * surface_tolerance &&
           contains(prism.outline, plan(feet));
  });
}

Point moved_with(const Obstacle& from, const Obstacle& to, const scene::LocalFrame& frame, Point point) {
  const Point offset = point - frame.to_local(from.at);
  const Vec2 turned = to.yaw == from.yaw ? plan(offset) : turned_by(to.yaw - from.yaw, plan(offset));
  return frame.to_local(to.at) + Point{turned.x, offset.y, turned.z};
}

std::vector<std::array<Point, 3>> triangles_of(const Obstacle& obstacle, const scene::LocalFrame& frame) {
  std::vector<std::array<Point, 3>> triangles = obstacle.triangles;
  for (std::array<Point, 3>& corners : triangles) {
    for (Point& corner : corners) {
      const Point offset = site::upright(corner, frame.up) * frame.scale;
      const Vec2 turned = turned_by(obstacle.yaw, plan(offset));
      corner = frame.to_local(obstacle.at) + Point{turned.x, offset.y, turned.z};
    }
  }
  if (obstacle.shape == Obstacle::Shape::mesh) return triangles;
  const Prism prism = prism_of(obstacle, frame);
  const std::size_t count = prism.outline.size();
  const auto at = [&](std::size_t i, double y) {
    return Point{prism.outline[i % count].x, y, prism.outline[i % count].z};
  };
  const auto [low, high] = prism.heights;
  for (std::size_t i = 0; i < count; ++i) {
    triangles.push_back({at(i, low), at(i + 1, low), at(i + 1, high)});
    triangles.push_back({at(i, low), at(i + 1, high), at(i, high)});
  }
  for (const double y : {low, high}) {
    for (std::size_t i = 2; i < count; ++i) triangles.push_back({at(0, y), at(i - 1, y), at(i, y)});
  }
  return triangles;
}

}  // namespace voxway
