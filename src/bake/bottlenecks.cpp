// A passage is narrowest either between two corners or between a corner and its foot on a wall, and the disc
// on those two points is empty. Such a pair is an edge of any Delaunay triangulation that has both points.
// The idea of refining for clearance is from Kallmann, "Shortest Paths with Arbitrary Clearance from
// Navigation Meshes", 2010. Here the added points depend on the walls alone, not on an order of work.
#include "bake/bottlenecks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "bake/delaunay.hpp"

namespace voxway {
namespace {

/// A foot is left out if a vertex beside it gives the width to within this.
constexpr double width_tolerance = 0.0005;

struct Foot {
  std::int32_t wall;
  double along;  // Metres from the wall's start.
  double slack;  // How far along the wall another vertex may be and still stand for it.
};

/// Looks out from one corner of a triangle, through the opposite edge.
class FootFinder {
 public:
  FootFinder(const Triangulation& mesh, std::int32_t corner, std::vector<Foot>& feet)
      : mesh_(mesh), eye_(mesh.corners[corner]), feet_(feet) {
    const Vec2 right = mesh.end_of(corner) - eye_;
    const Vec2 left = mesh.apex_of(corner) - eye_;
    const double area = cross(right, left);
    if (area <= 1e-14) return;
    centre_ = (left_of(right) * dot(left, left) - left_of(left) * dot(right, right)) * (0.5 / area);
    look(next_edge(corner), right, left, 0);
  }

 private:
  /// `right` and `left` bound the directions in which `edge` is seen.
  void look(std::int32_t edge, Vec2 right, Vec2 left, std::size_t depth) {
    const Vec2 a = mesh_.corners[edge] - eye_;
    const Vec2 b = mesh_.end_of(edge) - eye_;
    const std::int32_t twin = mesh_.twins[edge];
    if (depth > 0) {
      // An empty disc through the eye lies inside the first triangle's circumcircle, beyond that triangle.
      const Vec2 gap = nearest_on_segment(centre_, a, b) - centre_;
      if (dot(gap, gap) >= dot(centre_, centre_) * (1 - 1e-9)) return;
    }
    if (twin < 0) return add_foot(edge, a, b, right, left, depth);
    if (depth == passed_.size()) return;
    const Vec2 apex = mesh_.apex_of(twin) - eye_;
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

  const Triangulation& mesh_;
  Vec2 eye_;
  Vec2 centre_;  // Of the circumcircle, from the eye.
  std::array<std::array<Vec2, 2>, 48> passed_;
  std::vector<Foot>& feet_;
};

}  // namespace

void add_bottlenecks(Triangulation& mesh) {
  std::vector<Foot> feet;
  for (std::int32_t first = 0; first < mesh.edge_count(); ++first) {
    if (mesh.twins[first] >= 0) continue;
    std::int32_t last = first;
    while (mesh.twins[previous_edge(last)] >= 0) last = mesh.twins[previous_edge(last)];
    const Vec2 out = mesh.end_of(first) - mesh.corners[first];
    const Vec2 back = mesh.apex_of(last) - mesh.corners[first];
    // Only a corner that juts into the floor can be a passage's narrowest point.
    if (cross(out, back) > 1e-3 * norm(out) * norm(back)) continue;
    for (std::int32_t edge = first; edge >= 0; edge = mesh.twins[previous_edge(edge)])
      FootFinder(mesh, edge, feet);
  }
  // Splitting moves an edge of the same triangle, which may be a wall too: so walls are known by their rims.
  std::vector<std::int32_t> edge_of_rim(mesh.rims.size());
  for (Foot& foot : feet) {
    edge_of_rim[~mesh.twins[foot.wall]] = foot.wall;
    foot.wall = ~mesh.twins[foot.wall];
  }
  std::sort(feet.begin(), feet.end(), [](const Foot& a, const Foot& b) {
    return std::tie(a.wall, a.along, a.slack) < std::tie(b.wall, b.along, b.slack);
  });
  double done = 0;
  for (std::size_t i = 0; i < feet.size(); ++i) {
    if (i == 0 || feet[i].wall != feet[i - 1].wall) done = 0;
    if (feet[i].along - done <= feet[i].slack) continue;
    const std::int32_t edge = edge_of_rim[feet[i].wall];
    const std::int32_t added =
        mesh.split_rim(edge, (feet[i].along - done) / distance(mesh.corners[edge], mesh.end_of(edge)));
    if (const std::int32_t moved = mesh.twins[added + 2]; moved < 0) edge_of_rim[~moved] = added + 2;
    done = feet[i].along;
  }
  make_delaunay(mesh);
}

}  // namespace voxway
