#include "bake/face.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bake/dense/dense.hpp"

namespace voxway::bake {
namespace {

/// The greatest height gained along the fall line inside a triangle: through its middle corner.
double fall_line_rise(const Face& face) {
  const auto across = [&](Vec2 corner) { return cross(face.plane.gradient, corner); };
  const auto corners = sorted_by(std::array{face.corners[0], face.corners[1], face.corners[2]}, across);
  const double share = (across(corners[1]) - across(corners[0])) / (across(corners[2]) - across(corners[0]));
  return std::abs(dot(face.plane.gradient, corners[0] + (corners[2] - corners[0]) * share - corners[1]));
}

Face upright_face(Face face, Vec2 from, Vec2 to, double length) {
  face.kind = Face::Kind::wall;
  face.corners = {from, to, to, to};
  face.edges[0] = Line::through(from, to, length);
  face.lengths[0] = float(length);
  return face;
}

/// Takes in the next triangle if the two are the halves of a wall or of a flat, convex quadrilateral. Most
/// models are made of these, and a whole one covers what neither half does.
bool absorb(Face& face, const Face& next) {
  if (face.second != nullptr || face.kind != next.kind || face.triangle->object != next.triangle->object)
    return false;
  if (face.upright()) {
    const bool same =
        std::is_permutation(face.corners.begin(), face.corners.begin() + 2, next.corners.begin());
    if (!same || face.low > next.high || next.low > face.high) return false;
  } else {
    const auto shared = [&]() -> std::optional<std::pair<int, int>> {
      for (int i = 0; i < 9; ++i) {
        if (face.corners[i / 3] == next.corners[(i + 1) % 3] &&
            face.corners[(i / 3 + 1) % 3] == next.corners[i % 3])
          return std::pair(i / 3, i % 3);
      }
      return {};
    }();
    if (!shared) return false;
    const auto apart = [&](Vec2 at) {
      return std::abs(face.plane.at(at) - next.plane.at(at)) > height_tolerance / 5;
    };
    if (std::any_of(next.corners.begin(), next.corners.begin() + 3, apart)) return false;
    const Face first = face;
    const Vec2 apex = next.corners[(shared->second + 2) % 3];
    if (first.edges[(shared->first + 1) % 3].distance(apex) < 0 ||
        first.edges[(shared->first + 2) % 3].distance(apex) < 0)
      return false;
    for (int i = 0; i < 4; ++i) {
      const Face& half = i < 2 ? first : next;
      const int edge = ((i < 2 ? shared->first : shared->second) + 1 + i % 2) % 3;
      face.corners[i] = half.corners[edge];
      face.edges[i] = half.edges[edge];
      face.lengths[i] = half.lengths[edge];
    }
    face.sides = 4;
  }
  if (!face.plane.level() || face.upright()) {
    face.low = std::min(face.low, next.low);
    face.high = std::max(face.high, next.high);
  }
  face.second = next.triangle;
  return true;
}

}  // namespace

Line Face::cap(double sense) const {
  const Vec2 axis =
      edges[std::max_element(lengths.begin(), lengths.begin() + sides) - lengths.begin()].direction() * sense;
  return {axis, std::min({dot(axis, corners[0]), dot(axis, corners[1]), dot(axis, corners[2]),
                          dot(axis, corners[3])})};
}

std::optional<Face> make_face(const std::array<Point, 3>& corners, const FaceRules& rules) {
  auto [a, b, c] = corners;
  double area = cross(plan(b - a), plan(c - a));  // Twice the area, in fact.
  if (area < 0) {
    std::swap(b, c);
    area = -area;
  }
  Face face{.low = std::min({a.y, b.y, c.y}), .high = std::max({a.y, b.y, c.y}), .depth = rules.headroom};
  face.corners = {plan(a), plan(b), plan(c), plan(c)};
  const std::array lengths = {norm(plan(b - a)), norm(plan(c - b)), norm(plan(a - c))};
  const auto longest = std::max_element(lengths.begin(), lengths.end()) - lengths.begin();
  if (lengths[longest] < plan_tolerance) return {};

  const double width = area / lengths[longest];
  if (width < 2 * plan_tolerance) {
    const Point normal = cross(b - a, c - a);
    const bool steep = norm(plan(normal)) > area && norm(plan(normal)) > 1e-6 * lengths[longest];
    if (steep)
      return upright_face(face, face.corners[longest], face.corners[(longest + 1) % 3], lengths[longest]);
    if (width < 1e-6) return {};
  }

  for (int i = 0; i < 3; ++i) {
    face.edges[i] = Line::through(face.corners[i], face.corners[(i + 1) % 3], lengths[i]);
    face.lengths[i] = float(lengths[i]);
  }
  if (face.high - face.low < height_tolerance / 10) {
    face.low = face.plane.base = face.high;
    return face;
  }
  face.plane = Plane::through(a, b, c);
  const double steepness = norm(face.plane.gradient);
  face.tolerance = std::clamp(4 * height_tolerance / steepness, 1e-6, plan_tolerance);
  if (steepness > rules.gradient) {
    const double most = rules.bevel_rise + height_tolerance;
    const bool bevel = face.high - face.low <= most || fall_line_rise(face) <= most;
    face.kind = bevel ? Face::Kind::steep : Face::Kind::solid;
  }
  return face;
}

std::optional<Face> make_marker(Vec2 from, Vec2 to, Interval heights) {
  const double length = distance(from, to);
  if (length < plan_tolerance) return {};
  Face face = upright_face({.low = heights.low, .high = heights.high}, from, to, length);
  face.kind = Face::Kind::marker;
  return face;
}

Face make_slab(const std::array<Vec2, 4>& corners, const Plane& plane, double thickness,
               const scene::Triangle* triangle, const FaceRules& rules) {
  Face face = {.depth = rules.headroom + thickness,
               .thickness = thickness,
               .plane = plane,
               .sides = corners[2] == corners[3] ? 3 : 4,
               .corners = corners,
               .triangle = triangle};
  Interval heights;
  for (int i = 0; i < face.sides; ++i) {
    const Vec2 to = corners[(i + 1) % face.sides];
    const double length = distance(corners[i], to);
    face.edges[i] = Line::through(corners[i], to, length);
    face.lengths[i] = float(length);
    heights.add(plane.at(to));
  }
  face.low = heights.low;
  face.high = heights.high;
  if (norm(plane.gradient) > rules.gradient)
    face.kind =
        face.high - face.low <= rules.bevel_rise + height_tolerance ? Face::Kind::steep : Face::Kind::solid;
  return face;
}

std::vector<Face> make_faces(const scene::Scene& scene, scene::TileKey key, const Box& box,
                             const FaceRules& rules) {
  const TileGeometry geometry = replace_dense(scene, key, box, rules);
  std::vector<Face> faces;
  faces.reserve(geometry.exact.size() + geometry.faces.size());
  for (const scene::Triangle* triangle : geometry.exact) {
    auto face = make_face(triangle->corners, rules);
    if (!face) continue;
    face->triangle = triangle;
    if (triangle->underside) face->kind = Face::Kind::solid;
    if (faces.empty() || !absorb(faces.back(), *face)) faces.push_back(*face);
  }
  faces.insert(faces.end(), geometry.faces.begin(), geometry.faces.end());
  for (Face& face : faces) face.object = face.triangle != nullptr ? face.triangle->object : scene::no_object;
  return faces;
}

Interval stretch_between(const scene::Triangle& triangle, const Line& line, const Plane& below,
                         const Plane& above) {
  Interval stretch;
  Point a = triangle.corners[2];
  for (const Point b : triangle.corners) {
    // Clip the edge to each plane in turn. The stretch ends on an edge, as the planes do not meet.
    double from = 0;
    double to = 1;
    const auto keep_positive = [&](double at_a, double at_b) {
      if (at_a < 0 && at_b < 0) to = -1;
      if (at_a < 0 && at_b >= 0) from = std::max(from, at_a / (at_a - at_b));
      if (at_a >= 0 && at_b < 0) to = std::min(to, at_a / (at_a - at_b));
    };
    const double along_a = line.along(plan(a));
    const double along_b = line.along(plan(b));
    const Vec2 on_a = line.at(along_a);
    const Vec2 on_b = line.at(along_b);
    keep_positive(a.y - below.at(on_a), b.y - below.at(on_b));
    keep_positive(above.at(on_a) - a.y, above.at(on_b) - b.y);
    if (from <= to) {
      stretch.add(along_a + (along_b - along_a) * from);
      stretch.add(along_a + (along_b - along_a) * to);
    }
    a = b;
  }
  return stretch;
}

}  // namespace voxway::bake
