#include "geometry/box_tree.hpp"

#include <algorithm>

#include "base/random.hpp"

namespace voxway {
namespace {

std::uint64_t priority_of(std::int32_t id) { return Random(id).next(); }

/// The bits of a coordinate in quarter metres, with a zero between each two.
std::uint64_t spread_bits(double low, double high) {
  const auto near = [](double at) { return std::clamp(at, -2 * farthest, 2 * farthest); };
  auto bits = std::uint64_t(2 * (near(low) + near(high)) + 0x55555555);
  bits = (bits | bits << 16) & 0x0000FFFF0000FFFF;
  bits = (bits | bits << 8) & 0x00FF00FF00FF00FF;
  bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0F;
  bits = (bits | bits << 2) & 0x3333333333333333;
  return (bits | bits << 1) & 0x5555555555555555;
}

}  // namespace

void BoxTree::insert(std::int32_t id, const Box& box) {
  if (std::size_t(id) >= nodes_.size()) nodes_.resize(id + 1);
  nodes_[id] = {
      box, {-1, -1}, spread_bits(box.min.x, box.max.x) << 1 | spread_bits(box.min.z, box.max.z), box};
  root_ = with(root_, id);
}

void BoxTree::find(const Box& box, std::vector<std::int32_t>& ids) const {
  (void)any(box, [&](std::int32_t id) {
    ids.push_back(id);
    return false;
  });
}

std::int32_t BoxTree::refit(std::int32_t id) {
  Node& node = nodes_[id];
  node.all = node.own;
  for (const std::int32_t child : node.children) {
    if (child >= 0) node.all = node.all.joined(nodes_[child].all);
  }
  return id;
}

std::int32_t BoxTree::with(std::int32_t root, std::int32_t id) {
  if (root < 0) return id;
  const int side = side_for(root, id);
  Node& node = nodes_[root];
  node.all = node.all.joined(nodes_[id].own);
  node.children[side] = with(node.children[side], id);
  if (node.children[side] != id || priority_of(id) < priority_of(root)) return root;
  nodes_[id].all = node.all;
  node.children[side] = nodes_[id].children[1 - side];
  nodes_[id].children[1 - side] = refit(root);
  return id;
}

std::int32_t BoxTree::merged(std::int32_t low, std::int32_t high) {
  if (low < 0 || high < 0) return std::max(low, high);
  if (priority_of(low) > priority_of(high)) {
    nodes_[low].children[1] = merged(nodes_[low].children[1], high);
    return refit(low);
  }
  nodes_[high].children[0] = merged(low, nodes_[high].children[0]);
  return refit(high);
}

std::int32_t BoxTree::without(std::int32_t root, std::int32_t id) {
  std::array<std::int32_t, 2>& children = nodes_[root].children;
  if (root == id) return merged(children[0], children[1]);
  const int side = side_for(root, id);
  children[side] = without(children[side], id);
  return refit(root);
}

}  // namespace voxway
