#include "bake/stitch.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "bake/slits.hpp"
#include "base/union_find.hpp"
#include "geometry/delaunay.hpp"
#include "geometry/local_clearance.hpp"

namespace voxway {
namespace {

/// Two tiles may disagree by this much on where a wall meets their border.
constexpr double seam_tolerance = 6 * plan_tolerance;
constexpr double least_stitch = 1e-6;

struct SeamEdge {
  std::int32_t seam;
  std::uint32_t patch;
  std::int32_t edge;
  double from;
  double to;
  Rim rim;

  [[nodiscard]] double height(double at) const {
    return rim.from_height + (rim.to_height - rim.from_height) * (at - from) / (to - from);
  }
};

double along_seam(std::int32_t seam, Vec2 point) { return seam % 2 == 0 ? point.x : point.z; }

std::vector<SeamEdge> seam_edges(const Tile& tile, std::uint32_t first_patch) {
  std::vector<SeamEdge> edges;
  for (std::uint32_t i = 0; i < tile.patches.size(); ++i) {
    const Triangulation& patch = tile.patches[i];
    for (std::int32_t edge = 0; edge < patch.edge_count(); ++edge) {
      if (patch.twins[edge] >= 0) continue;
      const Rim& rim = patch.rims[~patch.twins[edge]];
      if (rim.seam == Rim::wall) continue;
      edges.push_back({rim.seam, first_patch + i, edge, along_seam(rim.seam, patch.corners[edge]),
                       along_seam(rim.seam, patch.end_of(edge)), rim});
    }
  }
  return edges;
}

/// Matches the edges on a tile's border towards +X or +Z, which run upwards or downwards, with its
/// neighbour's.
void add_stitches(std::span<const SeamEdge> own, std::span<const SeamEdge> others, std::int32_t seam,
                  double height, std::vector<Stitch>& stitches) {
  for (const SeamEdge& a : own) {
    if (a.seam != seam) continue;
    for (const SeamEdge& b : others) {
      if (b.seam != (seam + 2) % 4) continue;
      const Interval stretch = seam == 1 ? Interval{std::max(a.from, b.to), std::min(a.to, b.from)}
                                         : Interval{std::max(a.to, b.from), std::min(a.from, b.to)};
      if (stretch.high - stretch.low < least_stitch) continue;
      const double middle = (stretch.low + stretch.high) / 2;
      if (std::abs(a.height(middle) - b.height(middle)) < height / 2) {
        stitches.push_back({{a.patch, b.patch}, {a.edge, b.edge}, stretch});
      }
    }
  }
}

/// One side of a stitch, in the sewn mesh.
struct StitchSide {
  std::int32_t rim;
  Interval stretch;  // In the edge's own direction.
  std::uint32_t pair;
};

/// Splits seam edges where their stitches end, and joins the parts. What is left of a seam becomes wall.
void sew(Triangulation& mesh, std::vector<StitchSide> sides) {
  std::sort(sides.begin(), sides.end(), [](const StitchSide& a, const StitchSide& b) {
    return std::tie(a.rim, a.stretch.low, a.pair) < std::tie(b.rim, b.stretch.low, b.pair);
  });
  std::vector<std::int32_t> edge_of_rim(mesh.rims.size());
  for (std::int32_t edge = 0; edge < mesh.edge_count(); ++edge) {
    if (mesh.twins[edge] < 0) edge_of_rim[~mesh.twins[edge]] = edge;
  }
  std::vector<std::int32_t> rim_of_pair(sides.size(), -1);
  std::int32_t used_up = -1;
  for (const StitchSide& side : sides) {
    if (side.rim == used_up) continue;
    const std::int32_t seam = mesh.rims[side.rim].seam;
    const std::int32_t edge = edge_of_rim[side.rim];
    const auto along = [&](Vec2 point) { return along_seam(seam, point) * (seam < 2 ? 1 : -1); };
    const double end = along(mesh.end_of(edge));
    const auto split_at = [&](double at) {
      const double begin = along(mesh.corners[edge]);
      const std::int32_t added = mesh.split_rim(edge, (at - begin) / (end - begin));
      if (const std::int32_t moved = mesh.twins[added + 2]; moved < 0) edge_of_rim[~moved] = added + 2;
      edge_of_rim.push_back(added);
      return ~mesh.twins[added];
    };
    const double begin = along(mesh.corners[edge]);
    if (side.stretch.low < begin - least_stitch) continue;
    if (side.stretch.low > begin + least_stitch / 2) split_at(side.stretch.low);
    if (side.stretch.high < end - least_stitch / 2) {
      rim_of_pair[side.pair] = split_at(side.stretch.high);
    } else {
      rim_of_pair[side.pair] = used_up = side.rim;
    }
  }
  for (std::size_t pair = 0; pair < sides.size(); pair += 2) {
    if (rim_of_pair[pair] >= 0 && rim_of_pair[pair + 1] >= 0) {
      mesh.join(edge_of_rim[rim_of_pair[pair]], edge_of_rim[rim_of_pair[pair + 1]]);
    }
  }
  for (std::int32_t edge = 0; edge < mesh.edge_count(); ++edge) {
    if (mesh.is_removed(edge)) continue;
    const std::int32_t twin = mesh.twins[edge];
    const bool left_over = twin < 0 && mesh.rims[~twin].seam != Rim::wall;
    const double least = left_over ? seam_tolerance : 20 * least_stitch;
    const Vec2 along = mesh.end_of(edge) - mesh.corners[edge];
    if (dot(along, along) < least * least) mesh.collapse(edge);
  }
  for (Rim& rim : mesh.rims) rim.seam = Rim::wall;
}

}  // namespace

void Island::index_triangles(std::span<const std::int32_t> triangles) {
  constexpr std::size_t most_in_one_bucket = 8;
  const auto shape = [&](std::size_t i) {
    return keeps(i) ? std::span<const Vec2>() : mesh.corners_of(std::int32_t(i));
  };
  if (triangles.size() <= most_in_one_bucket) {
    index = {{}, {}, 1, mesh.heights.size(), shape};
    return;
  }
  Interval xs;
  Interval zs;
  double area = 0;
  for (const std::int32_t triangle : triangles) {
    area += area_of(mesh.corners_of(triangle));
    for (const Vec2 corner : mesh.corners_of(triangle)) {
      xs.add(corner.x);
      zs.add(corner.z);
    }
  }
  const auto count = double(triangles.size());
  const double width = xs.high - xs.low;
  const double depth = zs.high - zs.low;
  const double bucket =
      std::max(2 * std::sqrt(std::max(area, width * depth) / count), (width + depth) / count) + 1e-3;
  index = {{xs.low, zs.low}, {xs.high, zs.high}, bucket, mesh.heights.size(), shape};
}

std::vector<IslandParts> group_patches(std::span<const std::shared_ptr<const Tile>> tiles,
                                       const Profile& profile) {
  std::vector<const Triangulation*> patches;
  std::vector<std::vector<SeamEdge>> seams;
  for (const auto& tile : tiles) {
    seams.push_back(seam_edges(*tile, std::uint32_t(patches.size())));
    for (const Triangulation& patch : tile->patches) patches.push_back(&patch);
  }
  std::vector<Stitch> stitches;
  std::size_t east = 0;
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    const TileKey key = tiles[i]->key;
    while (east < tiles.size() && tiles[east]->key < TileKey{key.x + 1, key.z}) ++east;
    if (east < tiles.size() && tiles[east]->key == TileKey{key.x + 1, key.z}) {
      add_stitches(seams[i], seams[east], 1, profile.height, stitches);
    }
    if (i + 1 < tiles.size() && tiles[i + 1]->key == TileKey{key.x, key.z + 1}) {
      add_stitches(seams[i], seams[i + 1], 2, profile.height, stitches);
    }
  }

  UnionFind groups(patches.size());
  for (const Stitch& stitch : stitches) groups.join(stitch.patches[0], stitch.patches[1]);
  std::vector<IslandParts> islands;
  std::vector<std::size_t> island_of(patches.size());
  for (std::uint32_t patch = 0; patch < patches.size(); ++patch) {
    const std::uint32_t leader = groups.leader_of(patch);
    if (leader == patch) islands.emplace_back();
    island_of[patch] = leader == patch ? islands.size() - 1 : island_of[leader];
    islands[island_of[patch]].numbers.push_back(patch);
    islands[island_of[patch]].patches.push_back(patches[patch]);
  }
  for (const Stitch& stitch : stitches) islands[island_of[stitch.patches[0]]].stitches.push_back(stitch);
  return islands;
}

Island sew_island(const IslandParts& parts, const Source& source, const Profile& profile) {
  Island island;
  Triangulation& mesh = island.mesh;
  std::vector<std::int32_t> first_edges;
  for (const Triangulation* patch : parts.patches) {
    first_edges.push_back(mesh.edge_count());
    mesh.append(*patch);
  }
  std::vector<StitchSide> sides;
  for (const Stitch& stitch : parts.stitches) {
    for (const int i : {0, 1}) {
      const auto patch = std::lower_bound(parts.numbers.begin(), parts.numbers.end(), stitch.patches[i]) -
                         parts.numbers.begin();
      const std::int32_t rim = ~mesh.twins[first_edges[patch] + stitch.edges[i]];
      const Interval stretch =
          mesh.rims[rim].seam < 2 ? stitch.stretch : Interval{-stitch.stretch.high, -stitch.stretch.low};
      sides.push_back({rim, stretch, std::uint32_t(sides.size())});
    }
  }
  sew(mesh, std::move(sides));
  const RimTolerance tolerance = {outline_tolerance(source.cell()), rim_height_tolerance(profile)};
  simplify(mesh, tolerance);
  if (close_slits(mesh, source, profile)) simplify(mesh, tolerance);
  add_bottlenecks(mesh);
  island.index_triangles(mesh.all());
  return island;
}

}  // namespace voxway
