// Small triangles are counted in blocks of voxels. Those in a crowded block, or beside one, are dense.
//
// Invariant: the lattice is the world's, so two tiles resolve the geometry on their border alike. Live
// obstacles and voxel grids are never dense, and change nothing here.
#include "bake/dense/dense.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "bake/dense/voxel_prisms.hpp"

namespace voxway::bake {
namespace {

// The side of a block and the extent of a small triangle, in voxels, and the triangles that crowd a block.
// Near these figures, the exact bake and the voxels take about as long.
constexpr double block_side = 8;
constexpr double widest_small = 8;
constexpr std::size_t least_crowd = 32;

VoxelRules voxel_rules(const scene::Scene& scene, scene::TileKey key, const FaceRules& faces, bool cloud) {
  // The floor is sampled finely enough to find every gap, unless that takes more than 12 nodes to a cell.
  const double gap = std::max(scene.gap(), scene.cell() / 12);
  VoxelRules rules = {.faces = faces, .voxel = std::min(scene.cell(), 3 * gap * (1 + 1e-9))};
  rules.spacing = rules.voxel / (rules.voxel > 2 * gap ? 3 : 2);
  rules.reach = std::min(gap / 2, rules.spacing);
  if (cloud) {
    // Points on a square grid as wide as a gap reach every node.
    rules.spacing = std::max(rules.spacing, gap / 2);
    rules.reach = std::max(gap, rules.spacing) / std::numbers::sqrt2;
  }
  rules.tolerance =
      std::max(height_tolerance, std::min({faces.bevel_rise / 4, gap / 5, 0.4 * rules.spacing}));
  rules.least_window = rules.spacing < 0.75 * gap ? 4 : 2;
  const auto on_lattice = [&](double at, double period) {
    return scene::Tiling::shift + std::round((at - scene::Tiling::shift) / period) * period;
  };
  const double period = 32 * (cloud ? rules.spacing : rules.voxel);
  const Vec2 corner = scene.tiling().low(key);
  rules.origin = {on_lattice(corner.x, period), on_lattice(corner.z, period)};
  return rules;
}

/// Small triangles, by the block that the middle of their box is in.
class Blocks {
 public:
  explicit Blocks(const VoxelRules& rules) : origin_(rules.origin), scale_(1 / (block_side * rules.voxel)) {}

  /// Returns the block's number.
  std::int32_t add(const scene::Triangle* triangle, const Box& box) {
    const Point centre = (box.min + box.max) * 0.5;
    const int x = round_down((centre.x - origin_.x) * scale_);
    const int z = round_down((centre.z - origin_.z) * scale_);
    // The bias rounds down, and keeps a noisy floor at a round height from being shared between two layers.
    const auto layer = std::int64_t(centre.y * scale_ + (0x1p40 + 0.37));
    std::int32_t& first = first_.at(x, z);
    std::int32_t index = first;
    while (index >= 0 && blocks_[index].layer != layer) index = blocks_[index].next;
    if (index < 0) {
      index = std::int32_t(blocks_.size());
      blocks_.push_back({x, z, layer, std::exchange(first, index)});
    }
    Block& block = blocks_[index];
    block.cluster.box = {lowest(block.cluster.box.min, box.min), highest(block.cluster.box.max, box.max)};
    block.cluster.triangles.push_back(triangle);
    block.dense = triangle->point || block.cluster.triangles.size() >= least_crowd;
    return index;
  }

  [[nodiscard]] bool is_dense(std::int32_t index) const { return index >= 0 && blocks_[index].dense; }

  /// The blocks that hold the fringe of something dense become dense too. All of them are handed over.
  std::vector<Cluster> take_dense() {
    std::vector<Block*> dense;
    for (Block& block : blocks_) {
      if (block.dense || touches_dense(block)) dense.push_back(&block);
    }
    std::vector<Cluster> clusters;
    for (Block* block : dense) {
      block->dense = true;
      clusters.push_back(std::move(block->cluster));
    }
    return clusters;
  }

 private:
  struct Block {
    int x;
    int z;
    std::int64_t layer;
    std::int32_t next;  // In its column.
    bool dense = false;
    Cluster cluster = {};
  };

  [[nodiscard]] bool touches_dense(const Block& block) const {
    for (int i = 0; i < 9; ++i) {
      std::int32_t at = first_.find(block.x + i % 3 - 1, block.z + i / 3 - 1);
      for (; at >= 0; at = blocks_[at].next) {
        const Block& other = blocks_[at];
        if (other.dense &&
            other.cluster.box.overlaps(block.cluster.box.grown(Point{1, 1, 1} * (1 / (scale_ * block_side)))))
          return true;
      }
    }
    return false;
  }

  Vec2 origin_;
  double scale_;
  SparseGrid first_;
  std::vector<Block> blocks_;
};

/// Sorts the triangles that reach into a box into `exact` and the result.
std::vector<Cluster> find_dense(const scene::Scene& scene, scene::TileKey key, const Box& asked,
                                const VoxelRules& rules, std::vector<const scene::Triangle*>& exact) {
  // A plane is fitted only where there is room for a window, so more of the model is looked at than is asked
  // for.
  const double apron = rules.least_window * rules.spacing + rules.reach;
  const Box wider = asked.grown({apron, block_side * rules.voxel, apron});
  Blocks blocks(rules);
  std::vector<std::int32_t> block_of;
  for (const scene::Triangle* triangle : scene.bin(key)) {
    const auto& [a, b, c] = triangle->corners;
    const Box& box = triangle->body == 0 ? wider : asked;
    const auto misses = [&, corners = &triangle->corners](double Point::* axis) {
      const auto [least, most] = std::minmax({(*corners)[0].*axis, (*corners)[1].*axis, (*corners)[2].*axis});
      return most < box.min.*axis || least > box.max.*axis;
    };
    if (misses(&Point::y) || misses(&Point::x) || misses(&Point::z)) continue;
    const Point low = lowest(a, lowest(b, c));
    const Point high = highest(a, highest(b, c));
    const bool small = triangle->body == 0 && !scene.is_compact() &&
                       std::max(high.x - low.x, high.z - low.z) <= widest_small * rules.voxel;
    const std::int32_t block = small ? blocks.add(triangle, {low, high}) : -1;
    if (blocks.is_dense(block)) continue;
    exact.push_back(triangle);
    block_of.push_back(block);
  }
  std::vector<Cluster> dense = blocks.take_dense();
  for (std::size_t i = 0; i < exact.size(); ++i) {
    if (blocks.is_dense(block_of[i])) exact[i] = nullptr;
  }
  std::erase(exact, nullptr);
  return dense;
}

}  // namespace

TileGeometry replace_dense(const scene::Scene& scene, scene::TileKey key, const Box& box,
                           const FaceRules& rules) {
  const auto bin = scene.bin(key);
  const VoxelRules lattice = voxel_rules(scene, key, rules, !bin.empty() && bin[0]->point);
  TileGeometry geometry;
  std::vector<Cluster> dense = find_dense(scene, key, box, lattice, geometry.exact);
  if (dense.empty()) return geometry;
  const auto of_model = [](const scene::Triangle* triangle) { return triangle->body == 0; };
  const auto count = std::size_t(std::count_if(geometry.exact.begin(), geometry.exact.end(), of_model));
  PlanarPatches patches(sample_surfaces(dense, {geometry.exact.data(), count}, lattice), lattice);
  for (Cluster& cluster : dense) patches.absorb(cluster);
  patches.add_faces(geometry.faces);
  add_prisms(dense, patches, lattice, geometry.faces);
  return geometry;
}

}  // namespace voxway::bake
