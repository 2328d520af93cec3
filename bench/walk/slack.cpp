#include "walk/slack.hpp"

#include <algorithm>

namespace voxway::bench {
namespace {

/// Where a vertical line through `at` meets a triangle.
std::optional<double> height_over(Point at, Point a, Point b, Point c) {
  const auto area = [&](Point p, Point q) {
    return (p.x - at.x) * (q.z - at.z) - (p.z - at.z) * (q.x - at.x);
  };
  const double u = area(b, c), v = area(c, a), w = area(a, b);
  const double whole = u + v + w;
  if (whole == 0 || u * whole < 0 || v * whole < 0 || w * whole < 0) return {};
  return (u * a.y + v * b.y + w * c.y) / whole;
}

}  // namespace

std::vector<Point> put_on_floor(std::vector<Point> points, const Model& model, const Agent& agent) {
  for (Point& point : points) {
    std::optional<double> floor;
    for (const auto& [a, b, c] : model.triangles) {
      const auto y = height_over(point, model.vertices[a], model.vertices[b], model.vertices[c]);
      if (y && *y <= point.y + agent.step / 2 && *y >= point.y - agent.height / 2) floor = std::max(floor, y);
    }
    point.y = floor.value_or(point.y);
  }
  return points;
}

std::optional<int> least_slack(const test::SafetyCheck& check, const Route& route, const Agent& agent) {
  constexpr double slack_of_check = 0.01;
  for (int millimetres = 0; millimetres <= 1000 * agent.radius; millimetres += 5) {
    Agent smaller = agent;
    smaller.radius += slack_of_check - millimetres / 1000.0;
    if (check.fault(route, smaller).empty()) return millimetres;
  }
  return {};
}

}  // namespace voxway::bench
