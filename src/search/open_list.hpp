// The nodes that wait to be expanded.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "base/compiler.hpp"
#include "search/heap.hpp"

namespace voxway::search {

using Node = std::uint32_t;
inline constexpr Node no_node = std::numeric_limits<Node>::max();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// Gives out nodes by least key and, among equal keys, the newest first, which dives towards the goal.
/// On a grid most keys are shared by many nodes, so the heap holds one entry for a whole stack of them.
class OpenList {
 public:
  void clear() {
    heap_.clear();
    links_.clear();
    spare_ = end;
    if (++epoch_ == 0) {
      recent_ = {};
      epoch_ = 1;
    }
  }

  void push(Node node, double key) {
    Recent& recent = recent_[slot(key)];
    if (recent.key != key || recent.epoch != epoch_) {
      recent = {key, add_link({no_node, end}), epoch_};
      heap_.push({key, recent.head});
    }
    const std::uint32_t link = add_link({node, links_[recent.head].next});
    links_[recent.head].next = link;
  }

  /// Infinite if no node is left.
  double least_key() {
    while (!heap_.empty() && links_[heap_.top().head].next == end) {
      const Stack spent = heap_.pop();
      if (Recent& recent = recent_[slot(spent.key)]; recent.head == spent.head) recent.epoch = 0;
      drop_link(spent.head);
    }
    return heap_.empty() ? infinity : heap_.top().key;
  }

  /// Call only after least_key() has been finite.
  Node pop() {
    Link& head = links_[heap_.top().head];
    const std::uint32_t first = head.next;
    head.next = links_[first].next;
    drop_link(first);
    return links_[first].node;
  }

 private:
  static constexpr std::uint32_t end = no_node;
  static constexpr int slot_bits = 11;

  struct Link {
    Node node;
    std::uint32_t next;
  };
  struct Stack {
    double key;
    std::uint32_t head;  // A link without a node.

    bool operator<(const Stack& other) const { return key < other.key; }
  };
  /// Finds the stack of a key. A miss only starts a second stack with that key.
  struct Recent {
    double key;
    std::uint32_t head;
    std::uint32_t epoch;
  };

  static std::size_t slot(double key) {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    const auto bits = bit_cast<std::uint64_t>(key);
    return std::size_t((bits ^ bits >> 32) * golden_ratio >> (64 - slot_bits));
  }

  std::uint32_t add_link(Link link) {
    if (spare_ == end) {
      links_.push_back(link);
      return std::uint32_t(links_.size() - 1);
    }
    const std::uint32_t index = spare_;
    spare_ = links_[index].next;
    links_[index] = link;
    return index;
  }

  void drop_link(std::uint32_t index) {
    links_[index].next = spare_;
    spare_ = index;
  }

  Heap<Stack> heap_;
  std::vector<Link> links_;
  std::uint32_t spare_ = end;
  std::uint32_t epoch_ = 1;
  std::array<Recent, 1 << slot_bits> recent_ = {};
};

}  // namespace voxway::search
