#include "bake/patch.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "bake/holes.hpp"
#include "bake/stitch.hpp"
#include "geometry/delaunay.hpp"
#include "geometry/local_clearance.hpp"
#include "navmesh/validate.hpp"

namespace voxway {
namespace {

std::vector<Cutout> cut_out_holes(const NavMesh& base, const TilePatches& patches) {
  std::vector<WindowCut> cuts;
  for (const auto& patch : patches) {
    for (const Hole& hole : patch.second->holes) {
      for (const std::int32_t triangle : hole.triangles) cuts.emplace_back(triangle, &hole.window);
    }
  }
  std::stable_sort(cuts.begin(), cuts.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<Cutout> cutouts;
  std::uint32_t component = 0;
  for (std::size_t first = 0, end = 0; first < cuts.size(); first = end) {
    while (base.first_triangle(component + 1) <= cuts[first].first) ++component;
    while (end < cuts.size() && cuts[end].first < base.first_triangle(component + 1)) ++end;
    cutouts.push_back(cut_out(base, component, std::span(cuts).subspan(first, end - first)));
  }
  return cutouts;
}

/// Joins an edge of a part that was lifted out to its old twin. Stitching may have moved its ends, so they
/// are put back.
void join_border(Triangulation& mesh, std::int32_t edge, std::int32_t twin) {
  for (std::int32_t spoke = edge; spoke >= 0; spoke = mesh.twins[previous_edge(spoke)])
    mesh.corners[spoke] = mesh.end_of(twin);
  for (std::int32_t spoke = edge; spoke >= 0; spoke = mesh.twins[next_edge(spoke)])
    mesh.corners[next_edge(spoke)] = mesh.corners[twin];
  mesh.join(edge, twin);
}

/// The components of some cutouts as one mesh, with `part` in place of the triangles that were lifted out.
/// Nearly all the others of the first keep their numbers.
Triangulation put_back(const NavMesh& base, std::span<const Cutout* const> cutouts,
                       const Triangulation& part) {
  Triangulation mesh;
  std::size_t edges = part.twins.size();
  for (const Cutout* cutout : cutouts) edges += base.components()[cutout->component]->mesh.twins.size();
  mesh.reserve(edges + part.twins.size());
  std::vector<std::pair<std::int32_t, std::int32_t>> borders;  // An edge in `base`, and its twin in `mesh`.
  std::vector<std::int32_t> lifted;
  for (const Cutout* cutout : cutouts) {
    const std::int32_t shift = mesh.edge_count() - 3 * base.first_triangle(cutout->component);
    mesh.append(base.components()[cutout->component]->mesh);
    for (const std::int32_t triangle : cutout->lifted) lifted.push_back(triangle + shift / 3);
    for (Boundary boundary : cutout->mesh.boundaries) {
      if (boundary.seam < Boundary::lifted) continue;
      const std::int32_t edge = boundary.seam - Boundary::lifted;
      borders.emplace_back(edge, mesh.twins[edge + shift]);
      // It stays a wall if stitching has shrunk the triangle beyond it to nothing.
      mesh.twins[borders.back().second] =
          mesh.add_boundary({Boundary::wall, boundary.to_height, boundary.from_height});
    }
  }
  std::sort(borders.begin(), borders.end());
  const std::int32_t first = mesh.edge_count();
  mesh.append(part);
  for (std::int32_t edge = first; edge < mesh.edge_count(); ++edge) {
    if (mesh.twins[edge] >= 0) continue;
    const std::int32_t seam = std::exchange(mesh.boundaries[~mesh.twins[edge]].seam, Boundary::wall);
    if (seam == Boundary::wall) continue;
    const auto border =
        std::lower_bound(borders.begin(), borders.end(), std::pair(seam - Boundary::lifted, 0));
    join_border(mesh, edge, border->second);
  }
  for (auto triangle = lifted.rbegin(); triangle != lifted.rend(); ++triangle)
    mesh.replace_by_last(*triangle);
  return mesh;
}

/// The Delaunay flips and the clearance refinement spread from the triangles that are new.
Component patched_component(const NavMesh& base, std::span<const Cutout* const> cutouts,
                            const Triangulation& part) {
  const std::uint32_t largest = cutouts[0]->component;
  Component component = {put_back(base, cutouts, part), {}, base.components()[largest]};
  const Triangulation& old = component.whole->mesh;
  Triangulation& mesh = component.mesh;
  component.unchanged.assign(old.heights.size(), 1);
  for (const std::int32_t triangle : cutouts[0]->lifted)
    component.unchanged[triangle - base.first_triangle(largest)] = 0;
  const auto changed = [&] {
    component.unchanged.resize(std::min(component.unchanged.size(), mesh.heights.size()));
    std::vector<std::int32_t> triangles;
    for (std::size_t i = 0; i < mesh.heights.size(); ++i) {
      if (component.keeps(i) && std::memcmp(&mesh.corners[3 * i], &old.corners[3 * i], 3 * sizeof(Vec2)) == 0)
        continue;
      if (component.keeps(i)) component.unchanged[i] = 0;
      triangles.push_back(std::int32_t(i));
    }
    return triangles;
  };
  make_delaunay(mesh, changed());
  remove_folds(mesh, changed());
  refine_for_clearance(mesh, changed());
  remove_folds(mesh, changed());
  component.index_triangles(changed());
  return component;
}

class Patcher {
 public:
  Patcher(const NavMesh& base, const Scene& scene, const TilePatches& patches)
      : base_(base),
        scene_(scene),
        patches_(patches),
        cutouts_(cut_out_holes(base, patches)),
        components_(base.components()),
        successors_(components_.size()) {
    std::iota(successors_.begin(), successors_.end(), 0);
  }

  std::shared_ptr<const NavMesh> run() {
    std::vector<const Triangulation*> meshes;
    meshes.reserve(cutouts_.size());
    for (const Cutout& cutout : cutouts_) meshes.push_back(&cutout.mesh);
    for (const auto& [key, patch] : patches_) {
      if (!patch->tile) continue;
      for (const Triangulation& mesh : std::span(patch->tile->tile_meshes).subspan(patch->base_meshes))
        meshes.push_back(&mesh);
    }
    component_of_mesh_.resize(meshes.size());
    const SeamHeights heights = {cutouts_.size(),
                                 [&](std::uint32_t mesh, std::int32_t edge, Vec2 from, Vec2 to) {
                                   return seam_height(base_, cutouts_[mesh], edge, from, to);
                                 }};
    for (const ComponentParts& parts : group_meshes(meshes, base_.tiling(), base_.profile(), heights))
      add_component(parts);
    return assemble();
  }

 private:
  /// Where it joins components of the base, it takes the number of the largest, and the others are empty.
  void add_component(const ComponentParts& parts) {
    std::vector<const Cutout*> joined;
    for (const std::uint32_t mesh : parts.numbers) {
      if (mesh < cutouts_.size()) joined.push_back(&cutouts_[mesh]);
    }
    Triangulation part = stitch(parts, scene_, base_.profile());
    auto number = std::uint32_t(components_.size());
    if (joined.empty()) {
      components_.push_back(std::make_shared<const Component>(component_from(std::move(part))));
    } else {
      const auto size = [&](const Cutout* one) { return components_[one->component]->mesh.edge_count(); };
      std::iter_swap(joined.begin(), std::max_element(joined.begin(), joined.end(),
                                                      [&](auto* a, auto* b) { return size(a) < size(b); }));
      number = joined[0]->component;
      for (const Cutout* cutout : joined) {
        successors_[cutout->component] = number;
        components_[cutout->component] = std::make_shared<const Component>(
            cutout == joined[0] ? patched_component(base_, joined, part) : Component());
      }
    }
    for (const std::uint32_t mesh : parts.numbers) component_of_mesh_[mesh] = number;
  }

  std::shared_ptr<const NavMesh> assemble() {
    NavMesh::Tiles tiles;
    std::vector<std::uint32_t> component_of;
    const auto add_base_meshes = [&](std::uint32_t tile, std::size_t count) {
      for (std::uint32_t i = 0; i < count; ++i)
        component_of.push_back(successors_[base_.component_of(tile, i)]);
    };
    std::uint32_t next = 0;
    const auto add_tiles_before = [&](const TileKey* key) {
      for (; next < base_.tiles().size() && (key == nullptr || base_.tiles()[next]->key < *key); ++next)
        add_base_meshes(next, tiles.emplace_back(base_.tiles()[next])->tile_meshes.size());
    };
    std::size_t mesh = cutouts_.size();
    for (const auto& [key, patch] : patches_) {
      add_tiles_before(&key);
      if (patch->tile) {
        tiles.push_back(patch->tile);
        add_base_meshes(next, patch->base_meshes);
        for (std::size_t i = patch->base_meshes; i < patch->tile->tile_meshes.size(); ++i)
          component_of.push_back(component_of_mesh_[mesh++]);
      }
      if (base_.find_tile(key)) ++next;
    }
    add_tiles_before(nullptr);
    return std::make_shared<const NavMesh>(scene_, base_.profile(), std::move(tiles), std::move(components_),
                                           std::move(component_of), &base_);
  }

  const NavMesh& base_;
  const Scene& scene_;
  const TilePatches& patches_;
  std::vector<Cutout> cutouts_;
  NavMesh::Components components_;
  std::vector<std::uint32_t> successors_;         // The component that each of the base's is now part of.
  std::vector<std::uint32_t> component_of_mesh_;  // For the cutouts, and then the windows' meshes.
};

}  // namespace

std::shared_ptr<const NavMesh> patch_navmesh(const NavMesh& base, const Scene& scene,
                                             const TilePatches& patches) {
  auto navmesh = Patcher(base, scene, patches).run();
  navmesh::assert_valid(*navmesh);
  return navmesh;
}

}  // namespace voxway
