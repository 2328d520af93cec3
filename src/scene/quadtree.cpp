#include "scene/quadtree.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>

#include "base/lazy.hpp"
#include "base/sort_stably.hpp"
#include "geometry/rasterize.hpp"
#include "scene/scene.hpp"

namespace voxway::scene {
namespace {

using Bin = Quadtree::Bin;

/// Enough for the sides of a few slabs, or the corner of a coarse terrain.
constexpr std::size_t most_in_large_tile = 32;
/// Tiles, and triangles counted once for each tile. Both fit in a few gigabytes.
constexpr double most_tiles = 3e6;
constexpr double most_entries = 300e6;
/// For ground that only large tiles can cover. With more, it is most likely a building in the wrong unit.
constexpr double most_entries_on_wide_ground = 3e6;

std::array<Vec2, 3> outline(const Triangle& triangle) {
  return {plan(triangle.corners[0]), plan(triangle.corners[1]), plan(triangle.corners[2])};
}

/// Along X or along Z, whichever is more.
double extent_of(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.corners;
  const Point size = highest(highest(a, b), c) - lowest(lowest(a, b), c);
  return std::max(size.x, size.z);
}

bool comes_before(const Triangle* a, const Triangle* b) {
  return a->body != b->body ? a->body < b->body : a < b;
}

TileKey child_of(TileKey key, int index) {
  const std::int32_t half = key.side() / 2;
  return {key.x + (index & 1) * half, key.z + (index >> 1) * half, key.level - 1};
}

/// `ground` is in smallest tiles.
void check_size(double tiles, double entries = 0, double ground = 0) {
  if (tiles <= most_tiles && entries <= (ground > most_tiles ? most_entries_on_wide_ground : most_entries))
    return;
  throw Error(
      "the model covers too much ground to fit in memory at this cell size. Use a larger cell "
      "(--cell), or check the model's unit (--unit)",
      Error::Code::too_large);
}

struct BinIndex {
  std::atomic<int> scans = 0;
  Lazy<PlanIndex> index;
};

}  // namespace

/// A tile if it has a bin. Otherwise it is split, and its empty quarters are null.
struct Quadtree::Node {
  TileKey key;
  Bin bin = {};
  std::array<std::shared_ptr<const Node>, 4> children = {};
  std::unique_ptr<BinIndex> index = {};  ///< Of a bin that is too full to scan.
};

/// One replacement of a body. A triangle that is shorter than the smallest tile can be in no other, so it
/// goes straight to its bins. Only the long ones are handed down the tree one by one.
class Quadtree::Editor {
 public:
  using Link = std::shared_ptr<const Node>;
  /// What changes within one square.
  struct Change {
    std::vector<std::pair<const TileKey, Bin>*>
        bins;  // Where short triangles come or go, with those that come.
    Bin gone;
    Bin come;
  };

  Editor(const Tiling& tiling, std::uint32_t body) : tiling_(tiling), body_(body) {}

  /// The changes in each square of the top level.
  std::map<TileKey, Change> sort_out(std::span<const Triangle> gone, std::span<const Triangle> come) {
    std::map<TileKey, Change> changes;
    for (const bool comes : {false, true}) {
      for (const Triangle& triangle : comes ? come : gone) {
        if (extent_of(triangle) < tiling_.size) {
          add_short(triangle, comes);
        } else {
          add_long(triangle, comes, changes);
        }
      }
    }
    for (auto& entry : bins_) changes[entry.first.at_level(Tiling::top_level)].bins.push_back(&entry);
    return changes;
  }

  Link update(const Link& old, TileKey key, const Change& change) {
    if (change.bins.empty() && change.gone.empty() && change.come.empty()) return old;
    const bool was_split = old && old->bin.empty();
    if (key.level == 0 || (!was_split && change.bins.empty())) {
      Bin bin = changed_bin(old, change);
      if (stays_whole(key, bin)) return leaf(key, std::move(bin));
    }
    Node node = {key};
    for (int i = 0; i < 4; ++i) {
      const TileKey child = child_of(key, i);
      Change part = {{}, within(child, change.gone), within(child, change.come)};
      for (auto* entry : change.bins) {
        if (entry->first.at_level(child.level) == child) part.bins.push_back(entry);
      }
      Link before;
      if (old) before = was_split ? old->children[i] : leaf(child, within(child, old->bin));
      node.children[i] = update(before, child, part);
    }
    return merged(std::move(node));
  }

 private:
  void add_short(const Triangle& triangle, bool comes) {
    const auto corners = outline(triangle);
    for_each_square(corners, Tiling::reach, tiling_, tiling_, [&](int x, int z) {
      auto& [key, bin] = recent_[(x & 3) | (z & 3) << 2];
      if (bin == nullptr || key != TileKey{x, z}) {
        key = {x, z};
        bin = &bins_[key];
        if (comes) check_size(double(bins_.size()) / 2);  // Up to half may be those that it has left.
      }
      if (comes) bin->push_back(&triangle);
    });
  }

  void add_long(const Triangle& triangle, bool comes, std::map<TileKey, Change>& changes) const {
    constexpr std::int32_t side = 1 << Tiling::top_level;
    const Tiling top = {tiling_.size * side};
    const auto corners = outline(triangle);
    const double area = std::abs(cross(corners[1] - corners[0], corners[2] - corners[0])) / 2;
    check_size(std::max(area / (top.size * top.size), double(changes.size())));
    for_each_square(corners, Tiling::reach, top, top, [&](int x, int z) {
      const TileKey key = {x * side, z * side, Tiling::top_level};
      if (reaches(triangle, key)) (comes ? changes[key].come : changes[key].gone).push_back(&triangle);
    });
  }

  [[nodiscard]] bool reaches(const Triangle& triangle, TileKey key) const {
    const Vec2 pad = {Tiling::reach, Tiling::reach};
    const Vec2 low = tiling_.low(key) - pad;
    const Vec2 high = tiling_.high(key) + pad;
    const Interval row = row_extent(outline(triangle), low.z, high.z);
    return row.high >= low.x && row.low <= high.x;
  }

  [[nodiscard]] Bin within(TileKey key, const Bin& triangles) const {
    Bin kept;
    for (const Triangle* triangle : triangles) {
      if (reaches(*triangle, key)) kept.push_back(triangle);
    }
    return kept;
  }

  [[nodiscard]] Bin changed_bin(const Link& old, const Change& change) const {
    Bin bin = change.bins.empty() ? Bin() : std::move(change.bins[0]->second);
    if (!change.come.empty()) {
      Bin all(bin.size() + change.come.size());
      std::merge(bin.begin(), bin.end(), change.come.begin(), change.come.end(), all.begin());
      bin = std::move(all);
    }
    if (!old) return bin;
    const auto first = std::partition_point(old->bin.begin(), old->bin.end(),
                                            [&](const Triangle* one) { return one->body < body_; });
    const auto last =
        std::partition_point(first, old->bin.end(), [&](const Triangle* one) { return one->body == body_; });
    bin.insert(bin.begin(), old->bin.begin(), first);
    bin.insert(bin.end(), last, old->bin.end());
    return bin;
  }

  /// If this holds for a square, it holds for each of its quarters.
  [[nodiscard]] bool stays_whole(TileKey key, const Bin& bin) const {
    const auto is_long = [&](const Triangle* one) { return extent_of(*one) >= tiling_.side(key) / 2; };
    return key.level == 0 ||
           (bin.size() <= most_in_large_tile && std::all_of(bin.begin(), bin.end(), is_long));
  }

  Link leaf(TileKey key, Bin bin) {
    if (bin.empty()) return nullptr;
    entries_ += double(bin.size());
    ground_ += double(key.side()) * key.side();
    check_size(++tiles_, entries_, ground_);
    auto index = bin.size() > most_in_large_tile ? std::make_unique<BinIndex>() : nullptr;
    return std::make_shared<const Node>(Node{key, std::move(bin), {}, std::move(index)});
  }

  /// A square that was split, as one tile if it can now be one.
  Link merged(Node node) {
    Bin bin;
    for (const Link& child : node.children) {
      if (!child) continue;
      if (child->bin.empty() || child->bin.size() > most_in_large_tile)
        return std::make_shared<const Node>(std::move(node));
      for (const Triangle* triangle : child->bin) {
        const auto at = std::lower_bound(bin.begin(), bin.end(), triangle, comes_before);
        if (at == bin.end() || *at != triangle) bin.insert(at, triangle);
      }
    }
    return stays_whole(node.key, bin) ? leaf(node.key, std::move(bin))
                                      : std::make_shared<const Node>(std::move(node));
  }

  Tiling tiling_;
  std::uint32_t body_;
  std::map<TileKey, Bin> bins_;
  // Triangles come in runs that lie together, so a few remembered bins save most look-ups.
  std::array<std::pair<TileKey, Bin*>, 16> recent_ = {};
  double tiles_ = 0;
  double entries_ = 0;
  double ground_ = 0;
};

void Quadtree::replace(std::uint32_t body, std::span<const Triangle> gone, std::span<const Triangle> come) {
  Editor editor(tiling_, body);
  auto roots = roots_;
  for (const auto& [key, change] : editor.sort_out(gone, come)) {
    auto& root = roots[key];
    root = editor.update(root, key, change);
    if (!root) roots.erase(key);
  }
  roots_ = std::move(roots);
}

std::vector<TileKey> Quadtree::keys_near(std::span<const Box> boxes, double margin) const {
  std::vector<TileKey> keys;
  std::vector<const Node*> pending;
  pending.reserve(roots_.size());
  for (const auto& root : roots_) pending.push_back(root.second.get());
  while (!pending.empty()) {
    const Node* node = pending.back();
    pending.pop_back();
    if (node == nullptr || !tiling_.is_near(node->key, boxes, margin)) continue;
    if (!node->bin.empty()) keys.push_back(node->key);
    for (const auto& child : node->children) pending.push_back(child.get());
  }
  sort_stably(keys.begin(), keys.end());
  return keys;
}

const Quadtree::Node* Quadtree::leaf_at(TileKey key) const {
  const auto root = roots_.find(key.at_level(Tiling::top_level));
  const Node* node = root == roots_.end() ? nullptr : root->second.get();
  for (int bit = Tiling::top_level - 1; node != nullptr && node->bin.empty(); --bit)
    node = node->children[(key.x >> bit & 1) | (key.z >> bit & 1) << 1].get();
  return node;
}

bool Quadtree::is_tile(TileKey key) const {
  const Node* node = leaf_at(key);
  return node != nullptr && node->key == key;
}

std::span<const Triangle* const> Quadtree::bin(TileKey key) const {
  const Node* node = leaf_at(key);
  if (node == nullptr || node->key.level < key.level) return {};
  return node->bin;
}

std::pair<std::span<const Triangle* const>, const PlanIndex*> Quadtree::indexed_bin(TileKey key) const {
  constexpr int scans_to_a_build = 24;
  constexpr double buckets_across = 24;
  const Node* node = leaf_at(key);
  if (node == nullptr || node->key.level < key.level) return {};
  BinIndex* own = node->index.get();
  if (own == nullptr || (own->index.peek() == nullptr && ++own->scans < scans_to_a_build))
    return {node->bin, nullptr};
  return {node->bin, &own->index.get([&] {
            const Vec2 pad = {Tiling::reach, Tiling::reach};
            return PlanIndex(tiling_.low(node->key) - pad, tiling_.high(node->key) + pad,
                             tiling_.side(node->key) / buckets_across, node->bin.size(),
                             [&](std::size_t i) { return outline(*node->bin[i]); });
          })};
}

}  // namespace voxway::scene
