// What the model readers share: adding named geometry within the limits.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/model/transform.hpp"
#include "voxway/io.hpp"

namespace voxway {

/// Names the triangles that are added from now on.
void begin_object(Model& model, std::string_view name);
/// The same with aliases and an id. Its `first_triangle` is ignored.
void begin_object(Model& model, Object object);

/// Returns the new vertex's index. Refuses one that is not finite.
std::uint32_t add_vertex(Model& model, Point point);

/// Adds a point to a cloud.
void add_point(Model& model, Point point);

/// Refuses an index that has no vertex.
Point vertex_at(const Model& model, std::uint64_t index);

/// Skips a triangle without area.
void add_triangle(Model& model, std::uint64_t a, std::uint64_t b, std::uint64_t c);

/// Adds a polygon, convex or not, by its vertex indices.
void add_face(Model& model, std::span<const std::uint32_t> corners);

/// Adds a triangle by its corners.
void add_corners(Model& model, Point a, Point b, Point c);

/// The ways in which a list of vertex indices stands for triangles.
enum class Topology { list, strip, fan };

void add_run(Model& model, std::span<const std::uint32_t> corners, Topology topology);

/// Adds a moved copy of the triangles of `part`.
void add_triangles(Model& model, const Model& part, const Transform& transform);

/// The same, and begins `label(object)` for each of its objects.
void add_objects(Model& model, const Model& part, const Transform& transform,
                 const std::function<Object(const Object&)>& label);

/// The triangles of one of a model's objects.
std::span<const std::array<std::uint32_t, 3>> triangles_in(const Model& model, std::size_t object);

/// Removes the vertices that no triangle uses, such as those of excluded objects.
void drop_unused_vertices(Model& model);

}  // namespace voxway
