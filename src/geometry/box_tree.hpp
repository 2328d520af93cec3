// A bounding volume hierarchy of boxes that come and go: a treap (Seidel and Aragon, "Randomized Search
// Trees", 1996) in the Morton order of their centres.
#pragma once

#include <cstdint>
#include <vector>

#include "base/compiler.hpp"
#include "geometry/box.hpp"

namespace voxway {

class BoxTree {
 public:
  /// Ids are small numbers, and each is in it at most once.
  void insert(std::int32_t id, const Box& box);
  void erase(std::int32_t id) { root_ = without(root_, id); }

  [[nodiscard]] bool empty() const { return root_ < 0; }
  [[nodiscard]] const Box& box_of(std::int32_t id) const { return nodes_[id].own; }

  /// Whether `test(id)` holds for any that overlaps a box. It stops at the first.
  template <class Test>
  [[nodiscard]] bool any(const Box& box, Test test) const {
    return root_ >= 0 && any_under(root_, box, test);
  }

  /// Appends all that overlap a box.
  void find(const Box& box, std::vector<std::int32_t>& ids) const;

 private:
  struct Node {
    Box all;  // Round it and those under it.
    std::array<std::int32_t, 2> children;
    std::uint64_t key;
    Box own;
  };

  template <class Test>
  VOXWAY_NOINLINE bool any_under(std::int32_t id, const Box& box, Test& test) const {
    for (; id >= 0 && nodes_[id].all.overlaps(box); id = nodes_[id].children[1]) {
      if ((nodes_[id].own.overlaps(box) && test(id)) || any_under(nodes_[id].children[0], box, test))
        return true;
    }
    return false;
  }

  /// The child of `root` under which `id` belongs.
  [[nodiscard]] int side_for(std::int32_t root, std::int32_t id) const {
    return int(nodes_[id].key != nodes_[root].key ? nodes_[id].key > nodes_[root].key : id > root);
  }
  std::int32_t refit(std::int32_t id);
  std::int32_t with(std::int32_t root, std::int32_t id);
  std::int32_t without(std::int32_t root, std::int32_t id);
  std::int32_t merged(std::int32_t low, std::int32_t high);

  std::vector<Node> nodes_;
  std::int32_t root_ = -1;
};

}  // namespace voxway
