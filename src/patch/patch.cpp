#include "patch/patch.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/sort_stably.hpp"
#include "base/sort_unique.hpp"
#include "base/union_find.hpp"
#include "clearance/validate.hpp"
#include "geometry/delaunay.hpp"
#include "geometry/local_clearance.hpp"

namespace voxway::patch {
namespace {

/// Base components that patches have joined, the largest first, with the parts that go into them.
struct Assembly {
  std::vector<std::uint32_t> components;
  std::vector<const ClusterPart*> parts;
};

/// Stitching may have moved the ends of an edge on a part's border.
void restore_ends(Triangulation& mesh, std::int32_t edge, std::array<Vec2, 2> ends) {
  for (std::int32_t spoke = edge; spoke >= 0; spoke = mesh.twins[previous_edge(spoke)])
    mesh.corners[spoke] = ends[0];
  for (std::int32_t spoke = edge; spoke >= 0; spoke = mesh.twins[next_edge(spoke)])
    mesh.corners[next_edge(spoke)] = ends[1];
}

/// Appends the parts. Returns the edges of their borders, each after the number that it had in the base.
std::vector<std::pair<std::int32_t, std::int32_t>> append_parts(const clearance::ClearanceMesh& base,
                                                                const Assembly& assembly,
                                                                Triangulation& mesh) {
  std::vector<std::pair<std::int32_t, std::int32_t>> borders;
  std::int32_t edge = mesh.edge_count();
  for (const ClusterPart* part : assembly.parts) mesh.append(part->mesh);
  for (; edge < mesh.edge_count(); ++edge) {
    if (mesh.twins[edge] >= 0) continue;
    const std::int32_t seam = std::exchange(mesh.boundaries[~mesh.twins[edge]].seam, Boundary::wall);
    if (seam == Boundary::wall) continue;
    borders.emplace_back(seam - Boundary::lifted, edge);
    restore_ends(mesh, edge, base.ends_of(borders.back().first));
  }
  sort_stably(borders.begin(), borders.end());
  return borders;
}

/// The components as one mesh, with the parts in place of the triangles that were lifted out. `kept` says
/// which triangles of the components were not. Nearly all those of the first keep their numbers.
Triangulation put_back(const clearance::ClearanceMesh& base, const Assembly& assembly,
                       std::vector<std::uint8_t>& kept) {
  Triangulation mesh;
  std::size_t edges = 0;
  for (const std::uint32_t component : assembly.components)
    edges += base.components()[component]->mesh.twins.size();
  for (const ClusterPart* part : assembly.parts) edges += 2 * part->mesh.twins.size();
  mesh.reserve(edges);
  std::map<std::uint32_t, std::int32_t> shifts;
  for (const std::uint32_t component : assembly.components) {
    shifts[component] = mesh.edge_count() - 3 * base.first_triangle(component);
    mesh.append(base.components()[component]->mesh);
  }
  const auto own = [&](std::int32_t edge) {
    return edge + (shifts.size() == 1 ? shifts.begin()->second : shifts[base.component_at(edge / 3)]);
  };
  kept.assign(mesh.heights.size(), 1);
  std::vector<std::int32_t> lifted;
  for (const ClusterPart* part : assembly.parts) {
    for (const std::int32_t triangle : part->lifted) {
      kept[lifted.emplace_back(own(3 * triangle) / 3)] = 0;
      // What lies beyond stays a wall if stitching has shrunk the triangle on this side to nothing.
      for (const clearance::HalfEdge& edge : base.half_edges().subspan(3 * std::size_t(triangle), 3)) {
        if (edge.twin >= 0)
          mesh.twins[own(edge.twin)] =
              mesh.add_boundary({Boundary::wall, float(base.corner_height(edge.twin)),
                                 float(base.corner_height(next_edge(edge.twin)))});
      }
    }
  }
  const auto borders = append_parts(base, assembly, mesh);
  for (const auto& [old, edge] : borders) {
    const std::int32_t twin = base.half_edges()[old].twin;
    const auto other = std::lower_bound(borders.begin(), borders.end(), std::pair(twin, 0));
    if (kept[own(twin) / 3] != 0) mesh.join(edge, own(twin));
    if (other != borders.end() && other->first == twin) mesh.join(edge, other->second);
  }
  sort_stably(lifted.rbegin(), lifted.rend());
  for (const std::int32_t triangle : lifted) mesh.replace_by_last(triangle);
  return mesh;
}

/// The Delaunay flips and the clearance refinement spread from the triangles that are new.
clearance::Component patched_component(const clearance::ClearanceMesh& base, const Assembly& assembly) {
  clearance::Component component = {{}, {}, base.components()[assembly.components[0]]};
  const Triangulation& old = component.whole->mesh;
  Triangulation& mesh = component.mesh = put_back(base, assembly, component.unchanged);
  component.unchanged.resize(old.heights.size());
  const auto mark_changed = [&] {
    component.unchanged.resize(std::min(component.unchanged.size(), mesh.heights.size()));
    std::vector<std::int32_t> triangles;
    for (std::size_t i = 0; i < mesh.heights.size(); ++i) {
      if (component.keeps(i) &&
          std::equal(&mesh.corners[3 * i], &mesh.corners[3 * i] + 3, &old.corners[3 * i]))
        continue;
      if (component.keeps(i)) component.unchanged[i] = 0;
      triangles.push_back(std::int32_t(i));
    }
    return triangles;
  };
  make_delaunay(mesh, mark_changed());
  remove_folds(mesh, mark_changed());
  refine_for_clearance(mesh, mark_changed());
  remove_folds(mesh, mark_changed());
  mark_changed();
  component.index_triangles();
  return component;
}

/// Replaces the components that the clusters touch. Where they join some, the largest takes in the others,
/// which are left empty. Returns the component that each of the base's is now part of.
std::vector<std::uint32_t> patch_components(const clearance::ClearanceMesh& base,
                                            const WindowClusters& clusters,
                                            clearance::ClearanceMesh::Components& components) {
  UnionFind joined(components.size());
  for (const auto& cluster : clusters) {
    for (const ClusterPart& part : cluster->parts) {
      for (const std::uint32_t component : part.components) joined.join(part.components[0], component);
    }
  }
  std::vector<std::uint32_t> successors = std::move(joined).leaders();
  std::map<std::uint32_t, Assembly> assemblies;
  for (const auto& cluster : clusters) {
    for (const ClusterPart& part : cluster->parts) {
      if (part.alone) continue;
      Assembly& assembly = assemblies[successors[part.components[0]]];
      assembly.parts.push_back(&part);
      assembly.components.insert(assembly.components.end(), part.components.begin(), part.components.end());
    }
  }
  const auto is_smaller = [&](std::uint32_t a, std::uint32_t b) {
    return components[a]->mesh.edge_count() < components[b]->mesh.edge_count();
  };
  for (auto& [leader, assembly] : assemblies) {
    std::vector<std::uint32_t>& own = assembly.components;
    sort_unique(own);
    std::iter_swap(own.begin(), std::max_element(own.begin(), own.end(), is_smaller));
    for (const std::uint32_t component : own) {
      successors[component] = own[0];
      components[component] = std::make_shared<const clearance::Component>(
          component == own[0] ? patched_component(base, assembly) : clearance::Component());
    }
  }
  return successors;
}

std::shared_ptr<const clearance::ClearanceMesh> assemble(const clearance::ClearanceMesh& base,
                                                         const scene::Scene& scene,
                                                         const TilePatches& patches,
                                                         const WindowClusters& clusters) {
  clearance::ClearanceMesh::Components components = base.components();
  const std::vector<std::uint32_t> successors = patch_components(base, clusters, components);
  std::map<const Triangulation*, std::uint32_t> component_of_mesh;
  for (const auto& cluster : clusters) {
    for (const ClusterPart& part : cluster->parts) {
      const auto number = part.alone ? std::uint32_t(components.size()) : successors[part.components[0]];
      if (part.alone) components.push_back(part.alone);
      for (const Triangulation* mesh : part.meshes) component_of_mesh[mesh] = number;
    }
  }
  clearance::ClearanceMesh::Tiles tiles;
  std::vector<std::uint32_t> component_of;
  std::uint32_t next = 0;
  const auto add_base_meshes = [&] {
    for (std::uint32_t i = 0; i < base.tiles()[next]->tile_meshes.size(); ++i)
      component_of.push_back(successors[base.component_of(next, i)]);
  };
  const auto add_tiles_before = [&](const scene::TileKey* key) {
    for (; next < base.tiles().size() && (key == nullptr || base.tiles()[next]->key < *key); ++next) {
      tiles.push_back(base.tiles()[next]);
      add_base_meshes();
    }
  };
  for (const auto& [key, patch] : patches) {
    add_tiles_before(&key);
    if (patch->tile) tiles.push_back(patch->tile);
    if (base.find_tile(key)) {
      if (patch->tile) add_base_meshes();
      ++next;
    }
    for (const auto& window : patch->windows) {
      if (!window->floor) continue;
      for (const Triangulation& mesh : window->floor->tile_meshes)
        component_of.push_back(component_of_mesh[&mesh]);
    }
  }
  add_tiles_before(nullptr);
  return std::make_shared<const clearance::ClearanceMesh>(
      scene, base.profile(), std::move(tiles), std::move(components), std::move(component_of), &base);
}

}  // namespace

PatchedMesh patch_mesh(const clearance::ClearanceMesh& base, const scene::Scene& scene,
                       const TilePatches& patches, const WindowClusters& spare) {
  BakedWindows windows;
  for (const auto& [key, patch] : patches)
    windows.insert(windows.end(), patch->windows.begin(), patch->windows.end());
  WindowClusters clusters = cluster_windows(base, scene, windows, spare);
  auto clearance = assemble(base, scene, patches, clusters);
  clearance::assert_valid(*clearance);
  return {std::move(clearance), std::move(clusters)};
}

}  // namespace voxway::patch
