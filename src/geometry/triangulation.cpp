#include "geometry/triangulation.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <numeric>

#include "geometry/predicates.hpp"

namespace voxway {
namespace {

/// Triangulates the corners from `first` to `last`, which may wrap round. Returns the edge from `last` to
/// `first`. The apex that sees the base under the widest angle gives the Delaunay triangles, so none is flat.
std::int32_t fill(Triangulation& mesh, std::span<const Vec2> polygon, HeightRange range,
                  std::span<std::int32_t> sides, std::size_t first, std::size_t last) {
  const auto wrap = [&](std::size_t i) { return i < polygon.size() ? i : i - polygon.size(); };
  const Vec2 a = polygon[wrap(first)];
  const Vec2 c = polygon[wrap(last)];
  std::size_t apex = (first + last) / 2;
  double least = 1e300;
  for (std::size_t i = first + 1; i < last && last - first > 2; ++i) {
    const Vec2 b = polygon[wrap(i)];
    const double area = orientation(a, b, c);
    if (area <= 0) continue;
    if (const double cotangent = dot(a - b, c - b) / area; cotangent < least) {
      least = cotangent;
      apex = i;
    }
  }
  const std::int32_t edge = mesh.add_triangle(a, polygon[wrap(apex)], c, range);
  const auto finish = [&](std::int32_t own, std::size_t from, std::size_t to) {
    if (to == from + 1) {
      sides[wrap(from)] = own;
    } else {
      mesh.join(own, fill(mesh, polygon, range, sides, from, to));
    }
  };
  finish(edge, first, apex);
  finish(edge + 1, apex, last);
  return edge + 2;
}

}  // namespace

std::int32_t Triangulation::add_triangle(Vec2 a, Vec2 b, Vec2 c, HeightRange range) {
  for (const Vec2 corner : {a, b, c}) {
    corners.push_back(corner);
    twins.push_back(removed);
  }
  heights.push_back(range);
  return edge_count() - 3;
}

void Triangulation::remove_triangle(std::int32_t edge) {
  std::fill_n(twins.begin() + (edge - edge % 3), 3, removed);
}

std::vector<std::int32_t> Triangulation::all() const {
  std::vector<std::int32_t> triangles(heights.size());
  std::iota(triangles.begin(), triangles.end(), 0);
  return triangles;
}

void Triangulation::replace_by_last(std::int32_t triangle) {
  const std::int32_t last = edge_count() - 3;
  for (std::int32_t i = 0; i < 3 && 3 * triangle != last; ++i) {
    corners[3 * triangle + i] = corners[last + i];
    join(3 * triangle + i, twins[last + i]);
  }
  heights[triangle] = heights.back();
  heights.pop_back();
  corners.resize(last);
  twins.resize(last);
}

void Triangulation::reserve(std::size_t edges) {
  corners.reserve(edges);
  twins.reserve(edges);
  heights.reserve(edges / 3);
  boundaries.reserve(edges / 2);
}

void Triangulation::append(const Triangulation& other) {
  const std::int32_t edges = edge_count();
  const auto boundary_count = std::int32_t(boundaries.size());
  corners.insert(corners.end(), other.corners.begin(), other.corners.end());
  heights.insert(heights.end(), other.heights.begin(), other.heights.end());
  boundaries.insert(boundaries.end(), other.boundaries.begin(), other.boundaries.end());
  twins.insert(twins.end(), other.twins.begin(), other.twins.end());
  if (edges == 0 && boundary_count == 0) return;
  for (std::int32_t& twin : std::span(twins).subspan(edges)) twin += twin >= 0 ? edges : -boundary_count;
}

std::int32_t Triangulation::split_boundary(std::int32_t edge, double share) {
  assert(twins[edge] < 0 && !is_removed(edge));
  const Vec2 point = corners[edge] + (end_of(edge) - corners[edge]) * share;
  Boundary before = boundaries[~twins[edge]];
  before.to_height = float(before.from_height + (before.to_height - before.from_height) * share);
  boundaries[~twins[edge]].from_height = before.to_height;
  const std::int32_t added = add_triangle(corners[edge], point, apex_of(edge), heights[edge / 3]);
  corners[edge] = point;
  join(added, add_boundary(before));
  join(added + 2, twins[previous_edge(edge)]);
  join(added + 1, previous_edge(edge));
  return added;
}

void Triangulation::flip(std::int32_t edge) {
  assert(twins[edge] >= 0);
  const std::int32_t twin = twins[edge];
  const std::array slots = {next_edge(edge), previous_edge(edge), next_edge(twin), previous_edge(twin)};
  std::array<std::int32_t, 4> outer = {};
  std::array<Vec2, 4> starts = {};
  for (int i = 0; i < 4; ++i) {
    outer[i] = twins[slots[(i + 1) % 4]];
    starts[i] = corners[slots[(i + 1) % 4]];
    for (int k = 0; k < 4; ++k) {
      if (twins[slots[(i + 1) % 4]] == slots[k]) outer[i] = slots[(k + 3) % 4];
    }
  }
  corners[edge] = starts[2];
  corners[twin] = starts[0];
  for (int i = 0; i < 4; ++i) {
    corners[slots[i]] = starts[i];
    join(slots[i], outer[i]);
  }
  heights[edge / 3] = heights[twin / 3] = heights[edge / 3].with(heights[twin / 3]);
}

void Triangulation::collapse(std::int32_t edge) {
  for (const std::int32_t side : {edge, twins[edge]}) {
    if (side < 0 || is_removed(side)) continue;
    const std::int32_t after = twins[next_edge(side)];
    const std::int32_t before = twins[previous_edge(side)];
    const auto own = [&](std::int32_t other) { return other >= 0 && other / 3 == side / 3; };
    if (own(after) != own(before)) {
      // The triangle is folded onto the edge itself, so its third side is a loop.
      if (const std::int32_t outer = own(after) ? before : after; outer >= 0) twins[outer] = add_boundary({});
    } else if (after >= 0 && !own(after)) {
      join(after, before);
    } else if (before >= 0 && !own(before)) {
      join(before, after);
    }
    remove_triangle(side);
  }
}

void Triangulation::compact() {
  std::vector<std::int32_t> moved(heights.size());
  std::int32_t count = 0;
  for (std::size_t i = 0; i < moved.size(); ++i) moved[i] = is_removed(std::int32_t(3 * i)) ? -1 : count++;
  Triangulation kept;
  kept.reserve(3 * std::size_t(count));
  for (std::int32_t edge = 0; edge < edge_count(); ++edge) {
    const std::int32_t twin = twins[edge];
    if (twin == removed) continue;
    if (edge % 3 == 0) kept.heights.push_back(heights[edge / 3]);
    kept.corners.push_back(corners[edge]);
    kept.twins.push_back(twin >= 0 ? 3 * moved[twin / 3] + twin % 3 : kept.add_boundary(boundaries[~twin]));
  }
  *this = std::move(kept);
}

void add_polygon(Triangulation& mesh, std::span<const Vec2> polygon, HeightRange range,
                 std::span<std::int32_t> sides) {
  assert(polygon.size() >= 3 && sides.size() == polygon.size());
  std::size_t base = 0;
  double longest = -1;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec2 side = polygon[i + 1 == polygon.size() ? 0 : i + 1] - polygon[i];
    if (dot(side, side) > longest) {
      longest = dot(side, side);
      base = i;
    }
  }
  sides[base] = fill(mesh, polygon, range, sides, base + 1, base + polygon.size());
}

}  // namespace voxway
