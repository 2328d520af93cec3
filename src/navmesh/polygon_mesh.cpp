#include "navmesh/polygon_mesh.hpp"

#include <algorithm>
#include <utility>

#include "base/sort_in_place.hpp"

namespace voxway::navmesh {
namespace {

/// A walk tests each side of the polygons that it passes, so they are kept this small.
constexpr int most_sides = 16;

/// Positive where the way from `a` to `c` turns left at `b`: about how far `b` is off the straight line.
double bulge(Vec2 a, Vec2 b, Vec2 c) {
  const double turn = cross(b - a, c - b);
  return dot(b - a, c - b) > 0 ? turn / distance(a, c) : turn > 0 ? infinity : -infinity;
}

}  // namespace

void PolygonMesh::add_face(std::span<const Vec2> corners, std::span<const std::int32_t> twins, Face face) {
  face.edge = std::int32_t(edges.size());
  for (std::size_t i = 0; i < corners.size(); ++i)
    edges.push_back({corners[i], twins[i], std::int32_t(edges.size()) + 1, std::int32_t(faces.size())});
  edges.back().next = face.edge;
  faces.push_back(face);
}

void PolygonMesh::outline_of(std::int32_t face, std::vector<Vec2>& corners) const {
  corners.clear();
  for_each_edge(face, [&](std::int32_t edge) { corners.push_back(edges[edge].from); });
}

Interval PolygonMesh::extent(std::int32_t face, const Line& line) const {
  Interval distances;
  for_each_edge(face, [&](std::int32_t edge) { distances.add(line.distance(edges[edge].from)); });
  return distances;
}

std::int32_t PolygonMesh::previous(std::int32_t edge) const {
  std::int32_t before = edge;
  while (edges[before].next != edge) before = edges[before].next;
  return before;
}

std::int32_t PolygonMesh::split_edge(std::int32_t edge, Vec2 at) {
  const auto cut = [&](std::int32_t one) {
    edges.push_back({at, edges[one].twin, edges[one].next, edges[one].face});
    return edges[one].next = std::int32_t(edges.size()) - 1;
  };
  const std::int32_t after = cut(edge);
  if (const std::int32_t twin = edges[edge].twin; twin >= 0) {
    const std::int32_t other = cut(twin);
    edges[edge].twin = other;
    edges[twin].twin = after;
  }
  return after;
}

std::optional<std::int32_t> PolygonMesh::split(std::int32_t face, const Line& line) {
  const auto side_of = [&](std::int32_t edge) { return line.distance(edges[edge].from); };
  std::int32_t leftmost = -1;
  std::int32_t rightmost = -1;
  Interval most = {-tolerance_, tolerance_};
  for_each_edge(face, [&](std::int32_t edge) {
    const double side = side_of(edge);
    if (side > most.high) leftmost = edge;
    if (side < most.low) rightmost = edge;
    most.add(side);
  });
  if (leftmost < 0 || rightmost < 0) return {};
  // From each of those on, the edge that ends on the line.
  const auto reach_line = [&](std::int32_t edge, double sign) {
    while (sign * side_of(edges[edge].next) > tolerance_) edge = edges[edge].next;
    const double before = side_of(edge);
    const double after = side_of(edges[edge].next);
    if (sign * after < -tolerance_)
      split_edge(edge, edges[edge].from + (end_of(edge) - edges[edge].from) * (before / (before - after)));
    return edge;
  };
  const std::int32_t last_left = reach_line(leftmost, 1);
  const std::int32_t last_right = reach_line(rightmost, -1);
  connect(last_left, last_right);
  return std::int32_t(faces.size()) - 1;
}

std::int32_t PolygonMesh::connect(std::int32_t kept, std::int32_t other) {
  const std::int32_t face = edges[kept].face;
  const auto diagonal = std::int32_t(edges.size());
  const auto fresh = std::int32_t(faces.size());
  edges.push_back({end_of(kept), diagonal + 1, edges[other].next, face});
  edges.push_back({end_of(other), diagonal, edges[kept].next, fresh});
  edges[kept].next = diagonal;
  edges[other].next = diagonal + 1;
  faces.push_back(faces[face]);
  faces[face].edge = diagonal;
  faces[fresh].edge = diagonal + 1;
  for_each_edge(fresh, [&](std::int32_t edge) { edges[edge].face = fresh; });
  return diagonal;
}

std::int32_t PolygonMesh::add_spur(std::int32_t edge, Vec2 to) {
  const auto spur = std::int32_t(edges.size());
  edges.push_back({end_of(edge), spur + 1, spur + 1, edges[edge].face});
  edges.push_back({to, spur, edges[edge].next, edges[edge].face});
  return edges[edge].next = spur;
}

void PolygonMesh::remove(std::int32_t face) {
  for_each_edge(face, [&](std::int32_t edge) {
    if (edges[edge].twin >= 0) edges[std::exchange(edges[edge].twin, wall)].twin = wall;
  });
  faces[face].edge = -1;
}

bool PolygonMesh::is_outside(std::int32_t face, std::span<const Line> outline) const {
  return std::any_of(outline.begin(), outline.end(), [&](const Line& side) {
    for (std::int32_t edge = faces[face].edge; side.distance(edges[edge].from) <= tolerance_;) {
      edge = edges[edge].next;
      if (edge == faces[face].edge) return true;
    }
    return false;
  });
}

bool PolygonMesh::trim(std::int32_t face, std::span<const Line> outline) {
  return std::all_of(outline.begin(), outline.end(), [&](const Line& side) {
    return split(face, side) || extent(face, side).low >= -tolerance_;
  });
}

void PolygonMesh::split_by_heights(std::int32_t face, const HeightTree& heights, std::int32_t node,
                                   const VisitPart& visit) {
  const auto is_right_of = [&](const Line& line) {
    const Interval distances = extent(face, line);
    return distances.low + distances.high < 0;
  };
  while (node >= 0) {
    const HeightTree::Cut& cut = heights.cuts[node];
    if (const auto right = split(face, cut.line)) split_by_heights(*right, heights, cut.sides[1], visit);
    node = cut.sides[int(is_right_of(cut.line))];
  }
  if (node != HeightTree::on_flight) return visit(face, heights.planes[~node]);
  const Flight& flight = heights.flight;
  const Plane* tread = flight.treads.data();
  for (const double run = 1 / norm(flight.ramp.gradient); tread != &flight.treads.back(); ++tread) {
    const Line nosing = {flight.ramp.gradient * run, (tread[1].base - flight.ramp.base) * run};
    if (const auto lower = split(face, nosing)) visit(*lower, *tread);
    if (is_right_of(nosing)) break;
  }
  visit(face, *tread);
}

void for_each_plane(const NavMesh& navmesh, std::int32_t polygon,
                    const std::function<void(const Plane&, std::span<const Vec2>)>& visit) {
  PolygonMesh mesh(carve_tolerance);
  const auto corners = navmesh.corners_of(polygon);
  mesh.add_face(corners, std::vector(corners.size(), PolygonMesh::wall), {});
  std::vector<Vec2> outline;
  mesh.split_by_heights(0, navmesh.polygons()[polygon].detail->heights,
                        [&](std::int32_t part, const Plane& floor) {
                          mesh.outline_of(part, outline);
                          visit(floor, outline);
                        });
}

/// Takes out the corner at the end of an edge, if only one straight line passes through it.
void PolygonMesh::dissolve(std::int32_t edge) {
  const std::int32_t next = edges[edge].next;
  const std::int32_t twin = edges[edge].twin;
  const std::int32_t next_twin = edges[next].twin;
  const bool alone = twin < 0 ? next_twin == twin : next_twin >= 0 && edges[next_twin].next == twin;
  const auto is_triangle = [&](std::int32_t one) { return edges[edges[edges[one].next].next].next == one; };
  if (!alone || std::abs(bulge(edges[edge].from, edges[next].from, end_of(next))) > on_cut ||
      is_triangle(edge) || (twin >= 0 && is_triangle(twin)))
    return;
  const auto skip_next = [&](std::int32_t one) {
    edges[one].next = edges[edges[one].next].next;
    faces[edges[one].face].edge = one;
  };
  skip_next(edge);
  edges[next].twin = wall;
  if (twin < 0) return;
  skip_next(next_twin);
  edges[twin].twin = wall;
  edges[edge].twin = next_twin;
  edges[next_twin].twin = edge;
}

void PolygonMesh::merge_across(std::int32_t edge) {
  const std::int32_t twin = edges[edge].twin;
  if (twin < 0) return;
  const std::int32_t face = edges[edge].face;
  const std::int32_t other = edges[twin].face;
  if (face == other || faces[face].weight != faces[other].weight) return;
  const std::int32_t before = previous(edge);
  const std::int32_t other_before = previous(twin);
  if (bulge(edges[before].from, edges[edge].from, end_of(edges[twin].next)) < -on_cut ||
      bulge(edges[other_before].from, edges[twin].from, end_of(edges[edge].next)) < -on_cut)
    return;
  int sides = -2;
  int shared = 0;
  for_each_edge(other, [&](std::int32_t) { ++sides; });
  for_each_edge(face, [&](std::int32_t one) {
    ++sides;
    shared += int(edges[one].twin >= 0 && edges[edges[one].twin].face == other);
  });
  if (sides > most_sides || shared > 1) return;
  for_each_edge(other, [&](std::int32_t one) { edges[one].face = face; });
  edges[before].next = edges[twin].next;
  edges[other_before].next = edges[edge].next;
  edges[edge].twin = edges[twin].twin = wall;
  faces[face].edge = before;
  faces[other].edge = -1;
  dissolve(before);
  dissolve(other_before);
}

void PolygonMesh::merge() {
  std::vector<std::pair<double, std::int32_t>> longest;
  for (std::int32_t edge = 0; edge < std::int32_t(edges.size()); ++edge) {
    if (edges[edge].twin > edge) longest.emplace_back(-distance(edges[edge].from, end_of(edge)), edge);
  }
  sort_in_place(longest.begin(), longest.end());
  for (const auto& [length, edge] : longest) merge_across(edge);
}

}  // namespace voxway::navmesh
