#include "bake/stitch.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <tuple>
#include <utility>

#include "bake/slits.hpp"
#include "base/sort_stably.hpp"
#include "base/union_find.hpp"
#include "geometry/delaunay.hpp"
#include "geometry/local_clearance.hpp"
#include "geometry/simplify.hpp"

namespace voxway::bake {
namespace {

/// An edge on a border towards -Z or +Z, along X, or on one towards +X or -X, along Z.
struct SeamEdge {
  std::uint32_t mesh;
  std::int32_t edge;
  Boundary boundary;
  std::array<Vec2, 2> ends;
  double line;  // Its number in the tiling.
  Interval stretch;
  double stitched_to = -infinity;  // Where its last stitch ends.
};

double along_seam(std::int32_t seam, Vec2 point) { return seam % 2 == 0 ? point.x : point.z; }

/// In order of their lines, and along those.
std::vector<SeamEdge> seam_edges(std::span<const Triangulation* const> meshes, const scene::Tiling& tiling) {
  std::vector<SeamEdge> edges;
  for (std::uint32_t i = 0; i < meshes.size(); ++i) {
    const Triangulation& mesh = *meshes[i];
    for (std::int32_t edge = 0; edge < mesh.edge_count(); ++edge) {
      if (mesh.twins[edge] >= 0 || !mesh.boundaries[~mesh.twins[edge]].is_seam()) continue;
      const Boundary& boundary = mesh.boundaries[~mesh.twins[edge]];
      const std::array ends = {mesh.corners[edge], mesh.end_of(edge)};
      const double across = along_seam(boundary.seam + 1, ends[0]);
      const double line = std::round(tiling.lines_to(across));
      const int first = boundary.seam < 2 ? 0 : 1;
      if (std::abs(across - tiling.line(line)) > seam_tolerance) continue;
      edges.push_back({i,
                       edge,
                       boundary,
                       ends,
                       line,
                       {along_seam(boundary.seam, ends[first]), along_seam(boundary.seam, ends[1 - first])}});
    }
  }
  const auto rank = [](const SeamEdge& one) {
    return std::tuple(one.boundary.seam % 2, one.line, one.stretch.low, one.mesh, one.edge);
  };
  sort_stably(edges.begin(), edges.end(),
              [&](const SeamEdge& a, const SeamEdge& b) { return rank(a) < rank(b); });
  return edges;
}

double height_of(const SeamEdge& seam, Interval stretch, const SeamHeights& heights) {
  const auto share = [&](double at) {
    const double from = along_seam(seam.boundary.seam, seam.ends[0]);
    return (at - from) / (along_seam(seam.boundary.seam, seam.ends[1]) - from);
  };
  const auto point = [&](double at) { return seam.ends[0] + (seam.ends[1] - seam.ends[0]) * share(at); };
  if (seam.mesh < heights.count)
    return heights.at(seam.mesh, seam.edge, point(stretch.low), point(stretch.high));
  const Boundary& boundary = seam.boundary;
  return boundary.from_height +
         (boundary.to_height - boundary.from_height) * share((stretch.low + stretch.high) / 2);
}

/// Two edges that face each other across a border, at about one height.
struct SeamMatch {
  std::array<SeamEdge*, 2> edges;
  Interval stretch;
  double apart;  // In height.
};

/// A sweep along each line. The first edge of a match is on a border towards +X or +Z.
std::vector<SeamMatch> find_matches(std::span<SeamEdge> edges, const clearance::Profile& profile,
                                    const SeamHeights& heights) {
  std::vector<SeamMatch> matches;
  std::vector<SeamEdge*> open;
  for (SeamEdge& edge : edges) {
    const std::int32_t seam = edge.boundary.seam;
    std::erase_if(open, [&](const SeamEdge* other) {
      return other->boundary.seam % 2 != seam % 2 || other->line != edge.line ||
             other->stretch.high <= edge.stretch.low;
    });
    for (SeamEdge* other : open) {
      const Interval stretch = {edge.stretch.low, std::min(edge.stretch.high, other->stretch.high)};
      if (other->boundary.seam == seam || stretch.high - stretch.low < least_stitch) continue;
      const double apart = std::abs(height_of(edge, stretch, heights) - height_of(*other, stretch, heights));
      if (apart < profile.height / 2)
        matches.push_back(
            {seam == 1 || seam == 2 ? std::array{&edge, other} : std::array{other, &edge}, stretch, apart});
    }
    open.push_back(&edge);
  }
  return matches;
}

/// Matches overlap where a tile's edges do, as collapsing a short edge moves a corner. Each is cut back to
/// what those before it leave, so that no part of an edge is in two stitches.
std::vector<Stitch> stitches_of(std::vector<SeamMatch> matches) {
  const auto rank = [](const SeamMatch& match) {
    const auto [a, b] = match.edges;
    return std::tuple(match.stretch.low, match.apart, a->mesh, a->edge, b->mesh, b->edge);
  };
  sort_stably(matches.begin(), matches.end(),
              [&](const SeamMatch& a, const SeamMatch& b) { return rank(a) < rank(b); });
  std::vector<Stitch> stitches;
  for (const SeamMatch& match : matches) {
    const auto [a, b] = match.edges;
    const Interval left = {std::max({match.stretch.low, a->stitched_to, b->stitched_to}), match.stretch.high};
    if (left.high - left.low < least_stitch) continue;
    a->stitched_to = b->stitched_to = left.high;
    stitches.push_back({{a->mesh, b->mesh}, {a->edge, b->edge}, left});
  }
  return stitches;
}

/// One side of a stitch, in the stitched mesh.
struct StitchSide {
  std::int32_t boundary;
  Interval stretch;  // In the edge's own direction.
  std::uint32_t pair;
};

/// Splits seam edges where their stitches end, and joins the parts. What is left of a seam has floor in one
/// tile only, so it becomes wall.
void join_seams(Triangulation& mesh, std::vector<StitchSide> sides) {
  sort_stably(sides.begin(), sides.end(), [](const StitchSide& a, const StitchSide& b) {
    return std::tie(a.boundary, a.stretch.low, a.pair) < std::tie(b.boundary, b.stretch.low, b.pair);
  });
  std::vector<std::int32_t> edge_of_boundary(mesh.boundaries.size());
  for (std::int32_t edge = 0; edge < mesh.edge_count(); ++edge) {
    if (mesh.twins[edge] < 0) edge_of_boundary[~mesh.twins[edge]] = edge;
  }
  std::vector<std::int32_t> boundary_of_pair(sides.size());
  for (const StitchSide& side : sides) {
    const std::int32_t seam = mesh.boundaries[side.boundary].seam;
    const std::int32_t edge = edge_of_boundary[side.boundary];
    const auto along = [&](Vec2 point) { return along_seam(seam, point) * (seam < 2 ? 1 : -1); };
    const double end = along(mesh.end_of(edge));
    const auto split_at = [&](double at) {
      const double begin = along(mesh.corners[edge]);
      const std::int32_t added = mesh.split_boundary(edge, (at - begin) / (end - begin));
      if (const std::int32_t moved = mesh.twins[added + 2]; moved < 0) edge_of_boundary[~moved] = added + 2;
      edge_of_boundary.push_back(added);
      return ~mesh.twins[added];
    };
    const double begin = along(mesh.corners[edge]);
    assert(side.stretch.low >= begin - least_stitch / 2 && side.stretch.high <= end);
    if (side.stretch.low > begin + least_stitch / 2) split_at(side.stretch.low);
    if (side.stretch.high < end - least_stitch / 2) {
      boundary_of_pair[side.pair] = split_at(side.stretch.high);
    } else {
      boundary_of_pair[side.pair] = side.boundary;
    }
  }
  for (std::size_t pair = 0; pair < sides.size(); pair += 2)
    mesh.join(edge_of_boundary[boundary_of_pair[pair]], edge_of_boundary[boundary_of_pair[pair + 1]]);
  for (std::int32_t edge = 0; edge < mesh.edge_count(); ++edge) {
    if (mesh.is_removed(edge)) continue;
    const std::int32_t twin = mesh.twins[edge];
    const bool left_over = twin < 0 && mesh.boundaries[~twin].is_seam();
    const double least = left_over ? seam_tolerance : 20 * least_stitch;
    const Vec2 along = mesh.end_of(edge) - mesh.corners[edge];
    if (dot(along, along) < least * least) mesh.collapse(edge);
  }
  for (Boundary& boundary : mesh.boundaries) {
    if (boundary.is_seam()) boundary.seam = Boundary::wall;
  }
}

}  // namespace

std::vector<ComponentParts> group_meshes(std::span<const Triangulation* const> meshes,
                                         const scene::Tiling& tiling, const clearance::Profile& profile,
                                         const SeamHeights& heights) {
  std::vector<SeamEdge> edges = seam_edges(meshes, tiling);
  const std::vector<Stitch> stitches = stitches_of(find_matches(edges, profile, heights));
  UnionFind groups(meshes.size());
  for (const Stitch& stitch : stitches) groups.join(stitch.meshes[0], stitch.meshes[1]);
  std::vector<ComponentParts> components;
  std::vector<std::size_t> component_of(meshes.size());
  for (std::uint32_t part = 0; part < meshes.size(); ++part) {
    const std::uint32_t leader = groups.leader_of(part);
    if (leader == part) components.emplace_back();
    component_of[part] = leader == part ? components.size() - 1 : component_of[leader];
    components[component_of[part]].numbers.push_back(part);
    components[component_of[part]].meshes.push_back(meshes[part]);
  }
  for (const Stitch& stitch : stitches) components[component_of[stitch.meshes[0]]].stitches.push_back(stitch);
  return components;
}

Triangulation stitch(const ComponentParts& parts, const scene::Scene& scene,
                     const clearance::Profile& profile) {
  Triangulation mesh;
  std::vector<std::int32_t> first_edges;
  for (const Triangulation* part : parts.meshes) {
    first_edges.push_back(mesh.edge_count());
    mesh.append(*part);
  }
  std::vector<StitchSide> sides;
  for (const Stitch& stitch : parts.stitches) {
    for (const int i : {0, 1}) {
      const auto part = std::lower_bound(parts.numbers.begin(), parts.numbers.end(), stitch.meshes[i]) -
                        parts.numbers.begin();
      const std::int32_t boundary = ~mesh.twins[first_edges[part] + stitch.edges[i]];
      const Interval stretch = mesh.boundaries[boundary].seam < 2
                                   ? stitch.stretch
                                   : Interval{-stitch.stretch.high, -stitch.stretch.low};
      sides.push_back({boundary, stretch, std::uint32_t(sides.size())});
    }
  }
  join_seams(mesh, std::move(sides));
  const BoundaryTolerance tolerance = {outline_tolerance(scene.cell()), boundary_height_tolerance(profile),
                                       least_edge};
  simplify(mesh, tolerance);
  if (close_slits(mesh, scene, profile)) simplify(mesh, tolerance);
  return mesh;
}

clearance::Component component_from(Triangulation mesh) {
  remove_folds(mesh, mesh.all());
  refine_for_clearance(mesh);
  remove_folds(mesh, mesh.all());
  clearance::Component component = {std::move(mesh)};
  component.index_triangles();
  return component;
}

}  // namespace voxway::bake
