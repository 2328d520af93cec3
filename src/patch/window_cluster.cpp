#include "patch/window_cluster.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "bake/stitch.hpp"
#include "base/parallel.hpp"
#include "base/sort_stably.hpp"
#include "base/union_find.hpp"
#include "patch/holes.hpp"

namespace voxway::patch {
namespace {

/// For each window, the first one of its cluster.
std::vector<std::uint32_t> find_leaders(const clearance::ClearanceMesh& base, const BakedWindows& windows) {
  UnionFind clusters(windows.size());
  std::vector<std::pair<std::int32_t, std::uint32_t>> lifted;
  for (std::uint32_t i = 0; i < windows.size() && windows.size() > 1; ++i) {
    for (const std::int32_t triangle : triangles_around(base, windows[i]->cut))
      lifted.emplace_back(triangle, i);
  }
  sort_stably(lifted.begin(), lifted.end());
  for (std::size_t i = 1; i < lifted.size(); ++i) {
    if (lifted[i - 1].first == lifted[i].first) clusters.join(lifted[i - 1].second, lifted[i].second);
  }
  std::vector<std::uint32_t> order(windows.size());
  std::iota(order.begin(), order.end(), 0);
  const auto box = [&](std::uint32_t i) { return windows[i]->window.box(); };
  sort_stably(order.begin(), order.end(),
              [&](std::uint32_t a, std::uint32_t b) { return box(a).min.x < box(b).min.x; });
  for (auto one = order.begin(); one != order.end(); ++one) {
    for (auto other = one + 1; other != order.end() && box(*other).min.x <= box(*one).max.x; ++other) {
      if (box(*one).overlaps(box(*other))) clusters.join(*one, *other);
    }
  }
  return std::move(clusters).leaders();
}

std::vector<Cutout> cut_out_holes(const clearance::ClearanceMesh& base, const BakedWindows& windows) {
  std::vector<WindowCut> cuts;
  for (const auto& one : windows) {
    for (const std::int32_t triangle : one->cut) cuts.emplace_back(triangle, &one->window);
  }
  sort_stably(cuts.begin(), cuts.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<Cutout> cutouts;
  for (std::size_t first = 0, end = 0; first < cuts.size(); first = end) {
    const std::uint32_t component = base.component_at(cuts[first].first);
    while (end < cuts.size() && cuts[end].first < base.first_triangle(component + 1)) ++end;
    cutouts.push_back(cut_out(base, component, std::span(cuts).subspan(first, end - first)));
  }
  return cutouts;
}

WindowCluster stitch_cluster(const clearance::ClearanceMesh& base, const scene::Scene& scene,
                             BakedWindows windows) {
  const std::vector<Cutout> cutouts = cut_out_holes(base, windows);
  std::vector<const Triangulation*> meshes;
  meshes.reserve(cutouts.size());
  for (const Cutout& cutout : cutouts) meshes.push_back(&cutout.mesh);
  for (const auto& one : windows) {
    if (!one->floor) continue;
    for (const Triangulation& mesh : one->floor->tile_meshes) meshes.push_back(&mesh);
  }
  const bake::SeamHeights heights = {cutouts.size(),
                                     [&](std::uint32_t mesh, std::int32_t edge, Vec2 from, Vec2 to) {
                                       return seam_height(base, cutouts[mesh], edge, from, to);
                                     }};
  WindowCluster cluster = {std::move(windows)};
  for (const bake::ComponentParts& group :
       bake::group_meshes(meshes, base.tiling(), base.profile(), heights)) {
    ClusterPart& part = cluster.parts.emplace_back();
    for (const std::uint32_t mesh : group.numbers) {
      if (mesh >= cutouts.size()) {
        part.meshes.push_back(meshes[mesh]);
        continue;
      }
      part.components.push_back(cutouts[mesh].component);
      part.lifted.insert(part.lifted.end(), cutouts[mesh].lifted.begin(), cutouts[mesh].lifted.end());
    }
    part.mesh = bake::stitch(group, scene, base.profile());
    if (part.components.empty())
      part.alone =
          std::make_shared<const clearance::Component>(bake::component_from(std::exchange(part.mesh, {})));
  }
  return cluster;
}

}  // namespace

WindowClusters cluster_windows(const clearance::ClearanceMesh& base, const scene::Scene& scene,
                               const BakedWindows& windows, const WindowClusters& spare) {
  const std::vector<std::uint32_t> leaders = find_leaders(base, windows);
  std::vector<BakedWindows> groups(windows.size());
  for (std::size_t i = 0; i < windows.size(); ++i) groups[leaders[i]].push_back(windows[i]);
  std::erase(groups, BakedWindows());
  std::map<const BakedWindow*, std::shared_ptr<const WindowCluster>> known;
  for (const auto& cluster : spare) known[cluster->windows[0].get()] = cluster;
  WindowClusters clusters(groups.size());
  parallel_for(groups.size(), [&](std::size_t i) {
    const auto found = known.find(groups[i][0].get());
    clusters[i] =
        found != known.end() && found->second->windows == groups[i]
            ? found->second
            : std::make_shared<const WindowCluster>(stitch_cluster(base, scene, std::move(groups[i])));
  });
  return clusters;
}

}  // namespace voxway::patch
