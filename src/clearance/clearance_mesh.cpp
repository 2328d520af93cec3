#include "clearance/clearance_mesh.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include "base/sort_unique.hpp"

namespace voxway::clearance {
namespace {

constexpr std::uint32_t no_tile = UINT32_MAX;

std::size_t hash_of(scene::TileKey key) {
  return (std::uint32_t(key.x >> key.level) * 0x9E3779B1U + std::uint32_t(key.z >> key.level) * 0x85EBCA77U +
          std::uint32_t(key.level) * 0xC2B2AE3DU) >>
         7;
}

}  // namespace

ClearanceMesh::ClearanceMesh(const scene::Scene& scene, const Profile& profile, Tiles tiles,
                             Components components, std::vector<std::uint32_t> component_of,
                             const ClearanceMesh* base)
    : profile_(profile),
      cell_(scene.cell()),
      tiling_(scene.tiling()),
      tiles_(std::move(tiles)),
      component_of_tile_mesh_(std::move(component_of)),
      components_(std::move(components)) {
  index_tiles();
  assert(component_of_tile_mesh_.size() == first_tile_mesh_.back());
  first_triangle_.assign(1, 0);
  for (const auto& component : components_)
    first_triangle_.push_back(first_triangle_.back() + component->mesh.edge_count() / 3);
  half_edges_.reserve(3 * std::size_t(first_triangle_.back()));
  corner_heights_.reserve(half_edges_.capacity());
  heights_.reserve(first_triangle_.back());
  for (std::uint32_t i = 0; i < components_.size(); ++i) add_component(i, base);
}

void ClearanceMesh::index_tiles() {
  std::size_t slots = 4;
  while (slots < 2 * tiles_.size()) slots *= 2;
  tile_slots_.assign(slots, no_tile);
  first_tile_mesh_.assign(1, 0);
  for (std::uint32_t i = 0; i < tiles_.size(); ++i) {
    assert(i == 0 || tiles_[i - 1]->key < tiles_[i]->key);
    std::size_t slot = hash_of(tiles_[i]->key);
    while (tile_slots_[slot & (slots - 1)] != no_tile) ++slot;
    tile_slots_[slot & (slots - 1)] = i;
    first_facet_.push_back(first_facet_.back() + tiles_[i]->facets.size());
    top_level_ = std::max(top_level_, tiles_[i]->key.level);
    first_tile_mesh_.push_back(first_tile_mesh_.back() + std::uint32_t(tiles_[i]->tile_meshes.size()));
  }
}

void ClearanceMesh::add_component(std::uint32_t index, const ClearanceMesh* base) {
  const Component& component = *components_[index];
  const Triangulation& mesh = component.mesh;
  const std::int32_t first = 3 * first_triangle_[index];
  const bool shared =
      base != nullptr && index < base->components_.size() && base->components_[index] == components_[index];
  heights_.insert(heights_.end(), mesh.heights.begin(), mesh.heights.end());
  if (shared || (base != nullptr && component.whole)) {
    const std::ptrdiff_t from = 3 * std::ptrdiff_t{base->first_triangle_[index]};
    const std::ptrdiff_t to =
        from + 3 * std::ptrdiff_t(shared ? mesh.heights.size() : component.unchanged.size());
    half_edges_.insert(half_edges_.end(), base->half_edges_.begin() + from, base->half_edges_.begin() + to);
    corner_heights_.insert(corner_heights_.end(), base->corner_heights_.begin() + from,
                           base->corner_heights_.begin() + to);
    if (shared && from == first) return;
  }
  half_edges_.resize(3 * heights_.size());
  corner_heights_.resize(half_edges_.size());
  HalfEdge* own = half_edges_.data() + first;
  const std::int32_t* twins = mesh.twins.data();
  for (std::int32_t edge = 0, count = mesh.edge_count(); edge < count; ++edge)
    own[edge].twin = (first + twins[edge]) | (twins[edge] >> 31);  // -1 at a wall, without a branch.
  const auto is_new = [&](std::int32_t edge) {
    return edge >= 0 && (base == nullptr || !component.keeps(edge / 3));
  };
  for (std::int32_t triangle = 0; !shared && 3 * triangle < mesh.edge_count(); ++triangle) {
    if (!is_new(3 * triangle)) continue;
    for (std::int32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      own[edge].from = mesh.corners[edge];
      own[edge].width = float(distance(mesh.corners[edge], mesh.end_of(edge)));
      if (is_new(twins[edge])) continue;
      const float height = mesh.height_at(edge);
      for (std::int32_t spoke = edge; is_new(spoke); spoke = twins[previous_edge(spoke)])
        corner_heights_[first + spoke] = height;
    }
  }
}

std::optional<std::uint32_t> ClearanceMesh::find_tile(scene::TileKey key) const {
  for (std::size_t slot = hash_of(key);; ++slot) {
    const std::uint32_t index = tile_slots_[slot & (tile_slots_.size() - 1)];
    if (index == no_tile) return {};
    if (tiles_[index]->key == key) return index;
  }
}

std::optional<std::uint32_t> ClearanceMesh::tile_at(Vec2 point) const {
  const scene::TileKey smallest = tiling_.key(point);
  for (std::int32_t level = 0; level <= top_level_; ++level) {
    if (const auto index = find_tile(smallest.at_level(level))) return index;
  }
  return {};
}

Box ClearanceMesh::bounds_of(std::int32_t triangle) const {
  Box box = Box::none();
  for (const Vec2 at : corners_of(triangle))
    box = box.with({at.x, heights_[triangle].low, at.z}).with({at.x, heights_[triangle].high, at.z});
  return box;
}

void ClearanceMesh::facets_near(const Box& box, const std::function<void(const FacetRef&)>& visit) const {
  const std::array diagonal = {plan(box.min), plan(box.max)};
  const auto outline = box.outline();
  std::vector<std::uint32_t> facets;
  const auto visit_tile = [&](std::uint32_t index) {
    const Tile& tile = *tiles_[index];
    facets.clear();
    tile.index.near(outline, 0, [&](std::span<const std::uint32_t> bucket) {
      for (const std::uint32_t i : bucket) {
        if (tile.facets[i].heights.low <= box.max.y && tile.facets[i].heights.high >= box.min.y)
          facets.push_back(i);
      }
    });
    sort_unique(facets);
    for (const std::uint32_t i : facets) visit({&tile, &tile.facets[i], index});
  };
  const Vec2 across = (diagonal[1] - diagonal[0]) * (1 / tiling_.size);
  if ((across.x + 1) * (across.z + 1) > double(tiles_.size())) {
    for (std::uint32_t index = 0; index < tiles_.size(); ++index) {
      if (tiling_.is_near(tiles_[index]->key, {&box, 1}, 0)) visit_tile(index);
    }
    return;
  }
  const scene::TileKey last = tiling_.key(diagonal[1]);
  for (std::int32_t level = 0; level <= top_level_; ++level) {
    const scene::TileKey first = tiling_.key(diagonal[0]).at_level(level);
    for (scene::TileKey key = first; key.z <= last.z; key.z += key.side()) {
      for (key.x = first.x; key.x <= last.x; key.x += key.side()) {
        if (const auto index = find_tile(key)) visit_tile(*index);
      }
    }
  }
}

std::optional<FacetRef> ClearanceMesh::find_facet(Vec2 point, double height, double reach) const {
  const auto index = tile_at(point);
  if (!index) return {};
  const Tile& tile = *tiles_[*index];
  std::optional<FacetRef> best;
  for (const std::uint32_t i : tile.index.at(point)) {
    const Facet& facet = tile.facets[i];
    const double off = std::abs(facet.plane.at(point) - height);
    if (off > reach || !tile.contains(facet, point)) continue;
    best = {&tile, &facet, *index};
    reach = off;
    if (off < profile_.height / 2) break;  // No other floor can be nearer.
  }
  return best;
}

}  // namespace voxway::clearance
