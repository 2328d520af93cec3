#include "io/model/model_builder.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "geometry/vector.hpp"
#include "io/cancel.hpp"
#include "io/fail.hpp"
#include "io/limits.hpp"
#include "io/model/triangulate.hpp"
#include "io/text.hpp"

namespace voxway {

void begin_object(Model& model, std::string_view name) { begin_object(model, Object{std::string(name)}); }

void begin_object(Model& model, Object object) {
  const auto first = static_cast<std::uint32_t>(model.triangles.size());
  if (!model.objects.empty() && model.objects.back().first_triangle == first) model.objects.pop_back();
  if (model.objects.empty() && first > 0) model.objects.emplace_back();
  object.name = as_utf8(std::move(object.name));
  for (std::string& alias : object.aliases) alias = as_utf8(std::move(alias));
  const Object none;
  const Object& last = model.objects.empty() ? none : model.objects.back();
  if (last.name == object.name && last.aliases == object.aliases && last.id == object.id) return;
  object.first_triangle = first;
  model.objects.push_back(std::move(object));
}

std::uint32_t add_vertex(Model& model, Point point) {
  if (!is_finite(point)) fail("a vertex is not a finite number. Repair the model, or export it again.");
  limits::coordinate.check(std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}));
  limits::vertices.check(model.vertices.size() + 1);
  throw_if_cancelled_at(model.vertices.size());
  model.vertices.push_back(point);
  return static_cast<std::uint32_t>(model.vertices.size() - 1);
}

void add_point(Model& model, Point point) {
  limits::points.check(model.vertices.size() + 1);
  add_vertex(model, point);
}

Point vertex_at(const Model& model, std::uint64_t index) {
  if (index >= model.vertices.size())
    fail("a face uses a vertex that does not exist. Export the model again.");
  return model.vertices[index];
}

void add_triangle(Model& model, std::uint64_t a, std::uint64_t b, std::uint64_t c) {
  const Point first = vertex_at(model, a);
  if (cross(vertex_at(model, b) - first, vertex_at(model, c) - first) == Point{}) return;
  limits::triangles.check(model.triangles.size() + 1);
  throw_if_cancelled_at(model.triangles.size());
  model.triangles.push_back(
      {static_cast<std::uint32_t>(a), static_cast<std::uint32_t>(b), static_cast<std::uint32_t>(c)});
}

void add_face(Model& model, std::span<const std::uint32_t> corners) {
  if (corners.size() < 3) return;
  if (corners.size() == 3) return add_triangle(model, corners[0], corners[1], corners[2]);
  Ring ring;
  for (const std::uint32_t corner : corners) ring.push_back(vertex_at(model, corner));
  if (const auto hub = find_fan_hub(ring)) {
    const auto corner = [&](std::size_t i) { return corners[(*hub + i) % corners.size()]; };
    for (std::size_t i = 2; i < corners.size(); ++i) add_triangle(model, corner(0), corner(i - 1), corner(i));
    return;
  }
  limits::polygon_corners.check(ring.size());
  for (const auto& [a, b, c] : triangulate({ring})) add_corners(model, a, b, c);
}

void add_corners(Model& model, Point a, Point b, Point c) {
  const std::uint32_t first = add_vertex(model, a);
  add_vertex(model, b);
  add_vertex(model, c);
  add_triangle(model, first, first + 1, first + 2);
}

void add_run(Model& model, std::span<const std::uint32_t> corners, Topology topology) {
  for (std::size_t i = 2; i < corners.size(); i += topology == Topology::list ? 3 : 1) {
    add_triangle(model, corners[topology == Topology::fan ? 0 : i - 2], corners[i - 1], corners[i]);
  }
}

void add_triangles(Model& model, const Model& part, const Transform& transform) {
  const std::uint64_t first = model.vertices.size();
  for (const Point& vertex : part.vertices) add_vertex(model, transform(vertex));
  for (const auto& [a, b, c] : part.triangles) add_triangle(model, first + a, first + b, first + c);
}

void add_objects(Model& model, const Model& part, const Transform& transform,
                 const std::function<Object(const Object&)>& label) {
  const std::uint64_t first = model.vertices.size();
  for (const Point& vertex : part.vertices) add_vertex(model, transform(vertex));
  begin_object(model, label({}));
  auto object = part.objects.begin();
  for (std::size_t i = 0; i < part.triangles.size(); ++i) {
    for (; object != part.objects.end() && object->first_triangle <= i; ++object)
      begin_object(model, label(*object));
    add_triangle(model, first + part.triangles[i][0], first + part.triangles[i][1],
                 first + part.triangles[i][2]);
  }
}

std::span<const std::array<std::uint32_t, 3>> triangles_in(const Model& model, std::size_t object) {
  const std::size_t first = model.objects[object].first_triangle;
  const std::size_t end =
      object + 1 < model.objects.size() ? model.objects[object + 1].first_triangle : model.triangles.size();
  return std::span(model.triangles).subspan(first, end - first);
}

void drop_unused_vertices(Model& model) {
  std::vector<std::uint32_t> index(model.vertices.size());
  for (const auto& triangle : model.triangles) {
    for (const std::uint32_t corner : triangle) index[corner] = 1;
  }
  std::uint32_t kept = 0;
  for (std::size_t i = 0; i < index.size(); ++i) {
    if (index[i] == 0) continue;
    model.vertices[kept] = model.vertices[i];
    index[i] = kept++;
  }
  model.vertices.resize(kept);
  for (auto& triangle : model.triangles) {
    for (std::uint32_t& corner : triangle) corner = index[corner];
  }
  if (!model.objects.empty() && model.objects.back().first_triangle == model.triangles.size()) {
    model.objects.pop_back();
  }
}

}  // namespace voxway
