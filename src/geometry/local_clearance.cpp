// Refines a Delaunay triangulation into a local clearance triangulation (Kallmann, "Shortest Paths with
// Arbitrary Clearance from Navigation Meshes", 2010).
//
// A passage is narrowest either between two corners, or between a corner and its foot (its perpendicular
// projection) on a wall. The disc on those two points is empty, so they are joined in any Delaunay
// triangulation that has both. Adding the feet as vertices therefore gives the invariant: each bottleneck is
// an edge. The added points depend on the walls alone, not on an order of work.
#include "geometry/local_clearance.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>

#include "base/per_thread.hpp"
#include "base/sort_stably.hpp"
#include "base/sort_unique.hpp"
#include "geometry/delaunay.hpp"
#include "geometry/predicates.hpp"
#include "geometry/tolerances.hpp"

namespace voxway {
namespace {

struct Foot {
  std::int32_t wall;
  double along;  // Metres from the wall's start.
  double slack;  // How far along the wall another vertex may be and still stand for it.
};

/// The centre of a triangle's circumcircle, from the corner at which `edge` starts. Empty if the triangle is
/// flat.
std::optional<Vec2> circumcentre(const Triangulation& mesh, std::int32_t edge) {
  const double area = orientation(mesh.corners[edge], mesh.end_of(edge), mesh.apex_of(edge));
  if (area <= 0) return {};
  const Vec2 right = mesh.end_of(edge) - mesh.corners[edge];
  const Vec2 left = mesh.apex_of(edge) - mesh.corners[edge];
  return (left_of(right) * dot(left, left) - left_of(left) * dot(right, right)) * (0.5 / area);
}

/// Whether a segment enters the circle through the origin that has this centre.
bool reaches(Vec2 centre, Vec2 a, Vec2 b) {
  const Vec2 gap = nearest_on_segment(centre, a, b) - centre;
  return dot(gap, gap) < dot(centre, centre) * (1 - 1e-9);
}

/// Looks out from one corner of a triangle, through the opposite edge.
class FootFinder {
 public:
  FootFinder(const Triangulation& mesh, std::int32_t corner, std::vector<Foot>& feet)
      : mesh_(mesh), eye_(mesh.corners[corner]), feet_(feet) {
    const Vec2 right = mesh.end_of(corner) - eye_;
    const Vec2 left = mesh.apex_of(corner) - eye_;
    const auto centre = circumcentre(mesh, corner);
    if (!centre) return;
    centre_ = *centre;
    look(next_edge(corner), right, left, 0);
  }

 private:
  /// `right` and `left` bound the directions in which `edge` is seen.
  void look(std::int32_t edge, Vec2 right, Vec2 left, std::size_t depth) {
    const Vec2 a = mesh_.corners[edge] - eye_;
    const Vec2 b = mesh_.end_of(edge) - eye_;
    const std::int32_t twin = mesh_.twins[edge];
    // An empty disc through the eye lies inside the first triangle's circumcircle, beyond that triangle.
    if (depth > 0 && !reaches(centre_, a, b)) return;
    if (twin < 0) return add_foot(edge, a, b, right, left, depth);

    const Vec2 apex = mesh_.apex_of(twin) - eye_;
    passed_.resize(std::max(passed_.size(), depth + 1));
    passed_[depth] = {a, b};
    if (cross(right, apex) > 0) look(next_edge(twin), right, cross(apex, left) > 0 ? apex : left, depth + 1);
    if (cross(apex, left) > 0)
      look(previous_edge(twin), cross(right, apex) > 0 ? apex : right, left, depth + 1);
  }

  void add_foot(std::int32_t wall, Vec2 a, Vec2 b, Vec2 right, Vec2 left, std::size_t depth) {
    const double reach = -dot(a, b - a);
    const double squared = dot(b - a, b - a);
    if (reach <= 0 || reach >= squared) return;
    const Vec2 foot = a + (b - a) * (reach / squared);
    if (cross(right, foot) < 0 || cross(foot, left) < 0) return;
    const double width = norm(foot);
    for (std::size_t i = 0; i < depth; ++i) {
      for (const Vec2 point : passed_[i]) {
        if (dot(point, point - foot) < -width * width_tolerance) return;
      }
    }
    const double length = std::sqrt(squared);
    const Foot found = {wall, reach / length, std::sqrt(2 * width * width_tolerance) + 1e-6};
    if (found.along > found.slack && length - found.along > found.slack) feet_.push_back(found);
  }

  using Edges = std::vector<std::array<Vec2, 2>>;
  static Edges& edges_of_thread() {
    VOXWAY_PER_THREAD(edges, Edges);
    return edges;
  }

  const Triangulation& mesh_;
  Vec2 eye_;
  Vec2 centre_;                        // Of the circumcircle, from the eye.
  Edges& passed_ = edges_of_thread();  // Those on the way to the one in hand.
  std::vector<Foot>& feet_;
};

/// Adds the feet of the vertex at which a wall starts.
void find_feet(const Triangulation& mesh, std::int32_t wall, std::vector<Foot>& feet) {
  // Only a corner that juts into the floor can be a passage's narrowest point. Its fan then spans a half
  // turn.
  const Vec2 out = mesh.end_of(wall) - mesh.corners[wall];
  bool juts = false;
  for (std::int32_t edge = wall; edge >= 0 && !juts; edge = mesh.twins[previous_edge(edge)]) {
    const Vec2 spoke = mesh.apex_of(edge) - mesh.corners[wall];
    juts =
        cross(out, spoke) < 0 || (dot(out, spoke) < 0 && cross(out, spoke) <= 1e-3 * norm(out) * norm(spoke));
  }
  if (!juts) return;
  for (std::int32_t edge = wall; edge >= 0; edge = mesh.twins[previous_edge(edge)])
    FootFinder(mesh, edge, feet);
}

/// Adds the triangles whose circumcircles reach a wall. Only their corners can have a foot on it.
void add_facing(const Triangulation& mesh, std::int32_t wall, std::vector<std::int32_t>& triangles) {
  const auto first = std::ptrdiff_t(triangles.size());
  triangles.push_back(wall / 3);
  for (std::size_t i = first; i < triangles.size(); ++i) {
    for (std::int32_t edge = 3 * triangles[i]; edge < 3 * triangles[i] + 3; ++edge) {
      const std::int32_t twin = mesh.twins[edge];
      if (twin < 0 || std::find(triangles.begin() + first, triangles.end(), twin / 3) != triangles.end())
        continue;
      const Vec2 eye = mesh.corners[twin];
      const auto centre = circumcentre(mesh, twin);
      if (!centre || reaches(*centre, mesh.corners[wall] - eye, mesh.end_of(wall) - eye))
        triangles.push_back(twin / 3);
    }
  }
}

void add_vertices(Triangulation& mesh, std::vector<Foot> feet) {
  // Splitting moves an edge of the same triangle, which may be a wall too: so walls are known by their
  // boundaries.
  std::vector<std::int32_t> edge_of_boundary(mesh.boundaries.size());
  for (Foot& foot : feet) {
    edge_of_boundary[~mesh.twins[foot.wall]] = foot.wall;
    foot.wall = ~mesh.twins[foot.wall];
  }
  sort_stably(feet.begin(), feet.end(), [](const Foot& a, const Foot& b) {
    return std::tie(a.wall, a.along, a.slack) < std::tie(b.wall, b.along, b.slack);
  });
  std::vector<std::int32_t> split;
  double done = 0;
  for (std::size_t i = 0; i < feet.size(); ++i) {
    if (i == 0 || feet[i].wall != feet[i - 1].wall) done = 0;
    if (feet[i].along - done <= feet[i].slack) continue;
    const std::int32_t edge = edge_of_boundary[feet[i].wall];
    const std::int32_t added =
        mesh.split_boundary(edge, (feet[i].along - done) / distance(mesh.corners[edge], mesh.end_of(edge)));
    if (const std::int32_t moved = mesh.twins[added + 2]; moved < 0) edge_of_boundary[~moved] = added + 2;
    split.insert(split.end(), {edge / 3, added / 3});
    done = feet[i].along;
  }
  sort_unique(split);
  make_delaunay(mesh, split);
}

}  // namespace

void refine_for_clearance(Triangulation& mesh) {
  std::vector<Foot> feet;
  for (std::int32_t edge = 0; edge < mesh.edge_count(); ++edge) {
    if (mesh.twins[edge] < 0) find_feet(mesh, edge, feet);
  }
  add_vertices(mesh, std::move(feet));
}

void refine_for_clearance(Triangulation& mesh, std::span<const std::int32_t> changed) {
  if (3 * changed.size() > mesh.heights.size()) return refine_for_clearance(mesh);
  std::vector<std::int32_t> near(changed.begin(), changed.end());
  for (const std::int32_t triangle : changed) {
    for (std::int32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      if (mesh.twins[edge] < 0) add_facing(mesh, edge, near);
    }
  }
  sort_unique(near);
  std::vector<std::int32_t> walls;
  for (const std::int32_t triangle : near) {
    for (std::int32_t first = 3 * triangle; first < 3 * triangle + 3; ++first) {
      const std::int32_t edge = mesh.boundary_from(first);
      if (mesh.twins[edge] < 0) walls.push_back(edge);
    }
  }
  sort_unique(walls);
  std::vector<Foot> feet;
  for (const std::int32_t wall : walls) find_feet(mesh, wall, feet);
  add_vertices(mesh, std::move(feet));
}

}  // namespace voxway
