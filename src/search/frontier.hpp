// The one best-first search: A*, or Dijkstra where the estimate is 0. Callers say what a node's moves are.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/compiler.hpp"
#include "search/open_list.hpp"

namespace voxway::search {

/// The state of one search. `From` records how a node was reached. Nodes are kept in pages of 64 that are
/// handed out when first touched, so time and memory follow the search and not the size of the map.
template <class From>
class Frontier {
 public:
  /// Begins a search among the nodes below `count`.
  void start(std::size_t count) {
    for (const Node number : used_) directory_[number] = nullptr;
    used_.clear();
    if (directory_.size() <= count / 64) directory_.resize(count / 64 + 1);
    open_.clear();
  }

  /// Offers a way to a node. If it is the cheapest so far, queues the node at `key()`, unless that is
  /// infinite, and returns true.
  template <class Key>
  bool reach(Node node, double cost, From from, const Key& key) {
    Page* page = directory_[node / 64];
    if (page == nullptr) page = add_page(node / 64);
    if ((page->seen & bit(node)) != 0 && page->cost[node % 64] <= cost) return false;
    page->seen |= bit(node);
    page->cost[node % 64] = cost;
    page->from[node % 64] = from;
    if (const double priority = key(); priority < infinity) {
      page->waiting |= bit(node);
      open_.push(node, priority);
    }
    return true;
  }

  /// No waiting node has a lower key. Infinite if none waits.
  double least_key() { return open_.least_key(); }

  /// Takes the waiting node with the least key, if that is below `limit`. Otherwise returns no_node.
  Node next(double limit = infinity) {
    while (open_.least_key() < limit) {
      const Node node = open_.pop();
      Page& page = *directory_[node / 64];
      if ((page.waiting & bit(node)) == 0) continue;
      page.waiting &= ~bit(node);
      return node;
    }
    return no_node;
  }

  /// Calls `expand(node)` for each node in turn until `goal` comes up, and returns whether it did.
  /// `expand` returns false to give up.
  template <class Expand>
  bool run_to(Node goal, const Expand& expand) {
    for (Node node = next(); node != no_node; node = next()) {
      if (node == goal) return true;
      if (!expand(node)) break;
    }
    return false;
  }

  /// Infinite if the node has not been reached.
  [[nodiscard]] double cost(Node node) const {
    const Page* page = directory_[node / 64];
    return page != nullptr && (page->seen & bit(node)) != 0 ? page->cost[node % 64] : infinity;
  }
  /// The node must have been reached.
  [[nodiscard]] From from(Node node) const { return directory_[node / 64]->from[node % 64]; }

 private:
  static constexpr std::size_t pages_per_block = 128;

  struct Page {
    std::uint64_t seen;
    std::uint64_t waiting;
    std::array<From, 64> from;
    std::array<double, 64> cost;
  };
  using Block = std::array<Page, pages_per_block>;

  static std::uint64_t bit(Node node) { return std::uint64_t{1} << node % 64; }

  VOXWAY_NOINLINE Page* add_page(Node number) {
    const std::size_t count = used_.size();
    if (count == blocks_.size() * pages_per_block) blocks_.push_back(std::make_unique<Block>());
    Page* page = &(*blocks_[count / pages_per_block])[count % pages_per_block];
    page->seen = 0;
    page->waiting = 0;
    used_.push_back(number);
    return directory_[number] = page;
  }

  std::vector<Page*> directory_;
  std::vector<Node> used_;
  std::vector<std::unique_ptr<Block>> blocks_;
  OpenList open_;
};

}  // namespace voxway::search
