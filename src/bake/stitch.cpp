#include "bake/stitch.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <tuple>

#include "bake/slits.hpp"
#include "base/union_find.hpp"
#include "geometry/delaunay.hpp"
#include "geometry/local_clearance.hpp"
#include "geometry/simplify.hpp"

namespace voxway {
namespace {

struct SeamEdge {
  std::int32_t seam;
  std::uint32_t tile_mesh;
  std::int32_t edge;
  double from;
  double to;
  Boundary boundary;
  double stitched_to = -infinity;  // Where its last stitch ends.

  [[nodiscard]] double height(double at) const {
    return boundary.from_height + (boundary.to_height - boundary.from_height) * (at - from) / (to - from);
  }
};

double along_seam(std::int32_t seam, Vec2 point) { return seam % 2 == 0 ? point.x : point.z; }

std::vector<SeamEdge> seam_edges(const Tile& tile, std::uint32_t first_tile_mesh) {
  std::vector<SeamEdge> edges;
  for (std::uint32_t i = 0; i < tile.tile_meshes.size(); ++i) {
    const Triangulation& tile_mesh = tile.tile_meshes[i];
    for (std::int32_t edge = 0; edge < tile_mesh.edge_count(); ++edge) {
      if (tile_mesh.twins[edge] >= 0) continue;
      const Boundary& boundary = tile_mesh.boundaries[~tile_mesh.twins[edge]];
      if (boundary.seam == Boundary::wall) continue;
      edges.push_back({boundary.seam, first_tile_mesh + i, edge,
                       along_seam(boundary.seam, tile_mesh.corners[edge]),
                       along_seam(boundary.seam, tile_mesh.end_of(edge)), boundary});
    }
  }
  return edges;
}

/// Two edges that face each other across a border, at about one height.
struct SeamMatch {
  std::array<SeamEdge*, 2> edges;
  Interval stretch;
  double apart;  // In height.
};

/// Matches the edges on a tile's border towards +X or +Z, which run upwards or downwards, with its
/// neighbour's.
void add_matches(std::span<SeamEdge> own, std::span<SeamEdge> others, std::int32_t seam, double height,
                 std::vector<SeamMatch>& matches) {
  for (SeamEdge& a : own) {
    if (a.seam != seam) continue;
    for (SeamEdge& b : others) {
      if (b.seam != (seam + 2) % 4) continue;
      const Interval stretch = seam == 1 ? Interval{std::max(a.from, b.to), std::min(a.to, b.from)}
                                         : Interval{std::max(a.to, b.from), std::min(a.from, b.to)};
      if (stretch.high - stretch.low < least_stitch) continue;
      const double middle = (stretch.low + stretch.high) / 2;
      const double apart = std::abs(a.height(middle) - b.height(middle));
      if (apart < height / 2) matches.push_back({{&a, &b}, stretch, apart});
    }
  }
}

/// Matches overlap where a tile's edges do, as collapsing a short edge moves a corner. Each is cut back to
/// what those before it leave, so that no part of an edge is in two stitches.
std::vector<Stitch> stitches_of(std::vector<SeamMatch> matches) {
  const auto rank = [](const SeamMatch& match) {
    const auto [a, b] = match.edges;
    return std::tuple(match.stretch.low, match.apart, a->tile_mesh, a->edge, b->tile_mesh, b->edge);
  };
  std::sort(matches.begin(), matches.end(),
            [&](const SeamMatch& a, const SeamMatch& b) { return rank(a) < rank(b); });
  std::vector<Stitch> stitches;
  for (const SeamMatch& match : matches) {
    const auto [a, b] = match.edges;
    const Interval left = {std::max({match.stretch.low, a->stitched_to, b->stitched_to}), match.stretch.high};
    if (left.high - left.low < least_stitch) continue;
    a->stitched_to = b->stitched_to = left.high;
    stitches.push_back({{a->tile_mesh, b->tile_mesh}, {a->edge, b->edge}, left});
  }
  return stitches;
}

std::vector<Stitch> find_stitches(std::span<const TileKey> keys, std::span<std::vector<SeamEdge>> seams,
                                  double height) {
  const auto beyond = tiles_beyond(keys);
  std::vector<SeamMatch> matches;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    for (std::int32_t seam = 0; seam < 4; ++seam) {
      if (beyond[i][seam] < 0) continue;
      if (seam == 1 || seam == 2) {
        add_matches(seams[i], seams[beyond[i][seam]], seam, height, matches);
      } else {
        add_matches(seams[beyond[i][seam]], seams[i], (seam + 2) % 4, height, matches);
      }
    }
  }
  return stitches_of(std::move(matches));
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
  std::sort(sides.begin(), sides.end(), [](const StitchSide& a, const StitchSide& b) {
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
    const bool left_over = twin < 0 && mesh.boundaries[~twin].seam != Boundary::wall;
    const double least = left_over ? seam_tolerance : 20 * least_stitch;
    const Vec2 along = mesh.end_of(edge) - mesh.corners[edge];
    if (dot(along, along) < least * least) mesh.collapse(edge);
  }
  for (Boundary& boundary : mesh.boundaries) boundary.seam = Boundary::wall;
}

}  // namespace

std::vector<ComponentParts> group_tile_meshes(std::span<const std::shared_ptr<const Tile>> tiles,
                                              const Profile& profile) {
  std::vector<const Triangulation*> tile_meshes;
  std::vector<const Tile*> tile_of;
  std::vector<std::vector<SeamEdge>> seams;
  std::vector<TileKey> keys;
  for (const auto& tile : tiles) {
    keys.push_back(tile->key);
    seams.push_back(seam_edges(*tile, std::uint32_t(tile_meshes.size())));
    for (const Triangulation& tile_mesh : tile->tile_meshes) tile_meshes.push_back(&tile_mesh);
    tile_of.resize(tile_meshes.size(), tile.get());
  }
  const std::vector<Stitch> stitches = find_stitches(keys, seams, profile.height);

  UnionFind groups(tile_meshes.size());
  for (const Stitch& stitch : stitches) groups.join(stitch.tile_meshes[0], stitch.tile_meshes[1]);
  std::vector<ComponentParts> components;
  std::vector<std::size_t> component_of(tile_meshes.size());
  for (std::uint32_t tile_mesh = 0; tile_mesh < tile_meshes.size(); ++tile_mesh) {
    const std::uint32_t leader = groups.leader_of(tile_mesh);
    if (leader == tile_mesh) components.emplace_back().first_tile = tile_of[tile_mesh];
    component_of[tile_mesh] = leader == tile_mesh ? components.size() - 1 : component_of[leader];
    components[component_of[tile_mesh]].numbers.push_back(tile_mesh);
    components[component_of[tile_mesh]].tile_meshes.push_back(tile_meshes[tile_mesh]);
  }
  for (const Stitch& stitch : stitches)
    components[component_of[stitch.tile_meshes[0]]].stitches.push_back(stitch);
  return components;
}

Component stitch_component(const ComponentParts& parts, const Scene& scene, const Profile& profile) {
  Component component = {.mesh = {}, .tile_meshes = parts.tile_meshes};
  Triangulation& mesh = component.mesh;
  std::vector<std::int32_t> first_edges;
  for (const Triangulation* tile_mesh : parts.tile_meshes) {
    first_edges.push_back(mesh.edge_count());
    mesh.append(*tile_mesh);
  }
  std::vector<StitchSide> sides;
  for (const Stitch& stitch : parts.stitches) {
    for (const int i : {0, 1}) {
      const auto tile_mesh =
          std::lower_bound(parts.numbers.begin(), parts.numbers.end(), stitch.tile_meshes[i]) -
          parts.numbers.begin();
      const std::int32_t boundary = ~mesh.twins[first_edges[tile_mesh] + stitch.edges[i]];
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
  remove_folds(mesh, mesh.all());
  refine_for_clearance(mesh);
  remove_folds(mesh, mesh.all());
  component.index_triangles(mesh.all());
  return component;
}

}  // namespace voxway
