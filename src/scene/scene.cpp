#include "scene/scene.hpp"

#include <algorithm>
#include <utility>

#include "geometry/rasterize.hpp"

namespace voxway {
namespace {

constexpr double cells_in_tile = 128;
constexpr double smallest_tile = 6.4;
/// Tiles, and triangles counted once for each tile. Both fit in a few gigabytes.
constexpr std::size_t most_tiles = 3'000'000;
constexpr double most_entries = 300e6;

std::array<Vec2, 3> outline(const Triangle& triangle) {
  return {plan(triangle.corners[0]), plan(triangle.corners[1]), plan(triangle.corners[2])};
}

[[noreturn]] void refuse_size() {
  throw Error(
      "the model covers too much ground to fit in memory at this cell size. Use a larger cell "
      "(--cell), or check the model's unit (--unit)");
}

void check_size(const Body& body, double tile) {
  double entries = 0;
  for (const Triangle& triangle : body.triangles) {
    const auto [a, b, c] = outline(triangle);
    const auto extent = [](Vec2 side) { return std::abs(side.x) + std::abs(side.z); };
    const double tiles =
        1 + std::abs(cross(b - a, c - a)) / (2 * tile * tile) + (extent(b - a) + extent(c - a)) / (2 * tile);
    entries += tiles;
    if (tiles > most_tiles || entries > most_entries) refuse_size();
  }
}

std::map<TileKey, Scene::Bin> sort_into_tiles(const Body& body, const Tiling& tiling) {
  std::map<TileKey, Scene::Bin> bins;
  // Triangles come in runs that lie together, so a few remembered bins save most look-ups.
  std::array<std::pair<TileKey, Scene::Bin*>, 16> recent = {};
  for (const Triangle& triangle : body.triangles) {
    const auto corners = outline(triangle);
    for_each_square(corners, Tiling::reach, tiling, tiling, [&](int x, int z) {
      auto& [key, bin] = recent[(x & 3) | (z & 3) << 2];
      if (bin == nullptr || key != TileKey{x, z}) {
        key = {x, z};
        bin = &bins[key];
      }
      bin->push_back(&triangle);
    });
    if (bins.size() > most_tiles) refuse_size();
  }
  return bins;
}

/// Where the triangles of a body start in a bin, or would.
template <class Bin>
auto first_of(const Bin& bin, std::uint32_t id) {
  return std::partition_point(bin.begin(), bin.end(), [id](const Triangle* one) { return one->body < id; });
}

/// Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection", 1997.
std::optional<double> crossing(const Triangle& triangle, Point from, Point along) {
  constexpr double slack = 1e-9;  // Leaves no gap along an edge that two triangles share.
  const Point ab = triangle.corners[1] - triangle.corners[0];
  const Point ac = triangle.corners[2] - triangle.corners[0];
  const Point p = cross(along, ac);
  const double determinant = dot(ab, p);
  if (std::abs(determinant) < 1e-14) return {};
  const Point offset = from - triangle.corners[0];
  const double u = dot(offset, p) / determinant;
  if (u < -slack || u > 1 + slack) return {};
  const Point q = cross(offset, ab);
  const double v = dot(along, q) / determinant;
  const double share = dot(ac, q) / determinant;
  if (v < -slack || u + v > 1 + slack || share < 0 || share > 1) return {};
  return share;
}

}  // namespace

Box bounds_of(std::span<const Triangle> triangles) {
  Box box = Box::none();
  for (const Triangle& triangle : triangles) {
    for (const Point corner : triangle.corners) box = box.with(corner);
  }
  return box;
}

Scene::Scene(double cell, double gap)
    : cell_(cell), gap_(gap), tiling_{std::max(smallest_tile, cells_in_tile * cell)} {}

std::vector<Box> Scene::set_body(std::uint32_t id, Body body) {
  check_size(body, tiling_.size);
  for (Triangle& triangle : body.triangles) triangle.body = id;
  const auto added = std::make_shared<const Body>(std::move(body));
  auto changes = sort_into_tiles(*added, tiling_);
  std::vector<Box> changed;
  if (!added->triangles.empty()) changed.push_back(bounds_of(added->triangles));
  if (const auto old = bodies_.find(id); old != bodies_.end()) {
    changed.push_back(bounds_of(old->second->triangles));
    for (const auto& touched : sort_into_tiles(*old->second, tiling_)) changes[touched.first];
  }

  for (auto& [key, merged] : changes) {
    const auto old = bin(key);
    const auto first = first_of(old, id);
    const auto last = std::partition_point(first, old.end(), [id](auto* t) { return t->body == id; });
    merged.insert(merged.begin(), old.begin(), first);
    merged.insert(merged.end(), last, old.end());
    if (merged.empty()) {
      bins_.erase(key);
    } else {
      bins_[key] = std::make_shared<const Bin>(std::move(merged));
    }
  }
  if (added->triangles.empty()) {
    bodies_.erase(id);
  } else {
    bodies_[id] = added;
  }
  return changed;
}

void Scene::remove_from(std::uint32_t id) {
  for (auto& entry : bins_) {
    const Bin& old = *entry.second;
    if (old.back()->body >= id) entry.second = std::make_shared<const Bin>(old.begin(), first_of(old, id));
  }
  std::erase_if(bins_, [](const auto& entry) { return entry.second->empty(); });
  bodies_.erase(bodies_.lower_bound(id), bodies_.end());
}

std::vector<Box> Scene::set_closed(std::vector<Box> boxes) {
  std::vector<Box> changed;
  const auto add_missing = [&](const std::vector<Box>& some, const std::vector<Box>& others) {
    for (const Box& box : some) {
      if (std::find(others.begin(), others.end(), box) == others.end()) changed.push_back(box);
    }
  };
  add_missing(boxes, closed_);
  add_missing(closed_, boxes);
  closed_ = std::move(boxes);
  return changed;
}

std::vector<TileKey> Scene::keys_near(std::span<const Box> boxes, double margin) const {
  std::vector<TileKey> near = keys();
  std::erase_if(near, [&](TileKey key) { return !tiling_.is_near(key, boxes, margin); });
  return near;
}

std::vector<TileKey> Scene::keys() const {
  std::vector<TileKey> keys;
  keys.reserve(bins_.size());
  for (const auto& entry : bins_) keys.push_back(entry.first);
  return keys;
}

std::span<const Triangle* const> Scene::bin(TileKey key) const {
  const auto found = bins_.find(key);
  if (found == bins_.end()) return {};
  return *found->second;
}

std::optional<Scene::Hit> Scene::first_hit(Point from, Point to) const {
  std::optional<Hit> first;
  const Point low = lowest(from, to);
  const Point high = highest(from, to);
  const auto test_tile = [&](int x, int z) {
    for (const Triangle* triangle : bin({x, z})) {
      const auto& [a, b, c] = triangle->corners;
      if (std::max({a.y, b.y, c.y}) < low.y || std::min({a.y, b.y, c.y}) > high.y) continue;
      const auto share = crossing(*triangle, from, to - from);
      if (share && (!first || *share < first->share)) first = Hit{triangle, *share};
    }
  };
  if (distance(plan(from), plan(to)) <= Tiling::reach) {
    test_tile(tiling_.index(from.x), tiling_.index(from.z));
  } else {
    const std::array ends = {plan(from), plan(to)};
    for_each_square(ends, 0, tiling_, tiling_, test_tile);
  }
  return first;
}

}  // namespace voxway
