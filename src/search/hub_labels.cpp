// Pruned labelling (Akiba, Iwata and Yoshida, Fast Exact Shortest-Path Distance Queries on Large Networks by
// Pruned Landmark Labeling, 2013), with hubs chosen from sampled trees (Delling, Goldberg, Pajor and Werneck,
// Robust Distance Queries on Massive Networks, 2014).
#include "search/hub_labels.hpp"

#include <algorithm>
#include <numeric>
#include <random>
#include <utility>

#include "base/compiler.hpp"
#include "search/frontier.hpp"
#include "search/scratch.hpp"

namespace voxway::search {
namespace {

/// Trees of shortest paths that no hub covers yet. They tell which node would cover the most.
class Forest {
 public:
  explicit Forest(std::size_t nodes) : newest_(nodes, none) {}

  [[nodiscard]] std::size_t size() const { return twigs_.size(); }

  /// Adds a node below its `parent` in the newest tree, or with no_node starts a tree.
  void add(Node node, Node parent) {
    twigs_.push_back({parent == no_node ? none : newest_[parent], newest_[node], 1});
    newest_[node] = std::uint32_t(twigs_.size() - 1);
  }

  /// Call once, after the last add().
  void count_paths() {
    for (auto twig = twigs_.rbegin(); twig != twigs_.rend(); ++twig) {
      if (twig->parent != none) twigs_[twig->parent].paths += twig->paths;
    }
  }

  /// The paths through a node, without its best tree, since a node near a root flatters itself.
  [[nodiscard]] std::uint64_t score(Node node) const {
    std::uint64_t sum = 0;
    std::uint32_t most = 0;
    for (std::uint32_t i = newest_[node]; i != none; i = twigs_[i].older) {
      const std::uint32_t paths = paths_through(i);
      sum += paths;
      most = std::max(most, paths);
    }
    return sum - most;
  }

  /// Removes the paths through a node.
  void cover(Node node) {
    for (std::uint32_t i = newest_[node]; i != none; i = twigs_[i].older) {
      const std::uint32_t paths = paths_through(i);
      for (std::uint32_t j = i; j != none && paths != 0; j = twigs_[j].parent) twigs_[j].paths -= paths;
      has_covered_ = true;
    }
  }

 private:
  static constexpr std::uint32_t none = no_node;

  struct Twig {
    std::uint32_t parent;
    std::uint32_t older;  // The same node in an earlier tree.
    std::uint32_t paths;  // From the root to here or beyond. 0 cuts off all beyond.
  };

  [[nodiscard]] std::uint32_t paths_through(std::uint32_t twig) const {
    for (std::uint32_t i = twig; has_covered_ && i != none; i = twigs_[i].parent) {
      if (twigs_[i].paths == 0) return 0;
    }
    return twigs_[twig].paths;
  }

  std::vector<Twig> twigs_;
  std::vector<std::uint32_t> newest_;
  bool has_covered_ = false;
};

}  // namespace

class HubLabels::Builder {
 public:
  Builder(const Adjacency<Hop>& hops, std::size_t budget)
      : hops_(hops),
        budget_(budget),
        labels_(hops.size()),
        onward_(hops.size()),
        from_root_(hops.size(), far),
        waiting_(hops.size()) {
    std::iota(waiting_.begin(), waiting_.end(), Node{0});
  }

  std::optional<HubLabels> run() {
    while (!waiting_.empty() && budget_ > 0) add_hubs();
    if (budget_ == 0) return {};
    HubLabels result;
    std::vector<std::uint32_t> starts;
    for (const std::vector<Hop>& label : labels_) {
      starts.push_back(std::uint32_t(result.labels_.items().size()));
      result.labels_.add_node(label);
    }
    result.steps_.reserve(result.labels_.items().size());
    for (Node node = 0; node < onward_.size(); ++node) {
      for (const Step& step : onward_[node]) {
        result.steps_.push_back({node, step.node == no_node ? no_node : starts[step.node] + step.next});
      }
    }
    return result;
  }

 private:
  /// Calls `visit(node, parent, cost)` for each node whose shortest path from `root` has no hub on it yet.
  template <class Visit>
  void grow_tree(Node root, const Visit& visit) {
    for (const Hop& item : labels_[root]) from_root_[item.to] = item.cost;
    frontier_->start(hops_.size());
    frontier_->reach(root, 0, no_node, [] { return 0.0; });
    frontier_->run_to(no_node, [&](Node node) {
      const double so_far = frontier_->cost(node);
      if (so_far >= far) budget_ = 0;
      if (budget_ == 0) return false;
      --budget_;
      const auto cost = std::uint32_t(so_far);
      const auto covers = [&](const Hop& item) { return from_root_[item.to] + item.cost <= cost; };
      if (std::any_of(labels_[node].rbegin(), labels_[node].rend(), covers)) return true;
      visit(node, frontier_->from(node), cost);
      for (const Hop& hop : hops_[node]) {
        frontier_->reach(hop.to, so_far + hop.cost, node, [&] { return so_far + hop.cost; });
      }
      return true;
    });
    for (const Hop& item : labels_[root]) from_root_[item.to] = far;
  }

  Forest sample() {
    constexpr std::size_t twigs_per_node = 4;
    constexpr std::size_t least_trees = 8;
    Forest forest(hops_.size());
    for (std::size_t i = 0; i < waiting_.size(); ++i) {
      if (i >= least_trees && forest.size() >= twigs_per_node * hops_.size()) break;
      std::swap(waiting_[i], waiting_[i + random_() % (waiting_.size() - i)]);
      grow_tree(waiting_[i],
                [&](Node node, Node parent, std::uint32_t /*cost*/) { forest.add(node, parent); });
    }
    forest.count_paths();
    return forest;
  }

  /// Doubles the number of hubs, from one sample.
  void add_hubs() {
    Forest forest = sample();
    Heap<std::pair<std::uint64_t, Node>, std::greater<>> best;
    for (const Node node : waiting_) best.push({forest.score(node), node});
    for (const Node enough = 2 * hubs_ + 2; hubs_ < enough && !best.empty() && budget_ > 0;) {
      const auto [promised, node] = best.pop();
      if (const std::uint64_t score = forest.score(node); score < promised) {
        best.push({score, node});
      } else {
        forest.cover(node);
        add_hub(node);
      }
    }
    waiting_.clear();
    while (!best.empty()) waiting_.push_back(best.pop().second);
  }

  void add_hub(Node hub) {
    grow_tree(hub, [&](Node node, Node parent, std::uint32_t cost) {
      labels_[node].push_back({hubs_, cost});
      onward_[node].push_back({parent, parent == no_node ? 0 : std::uint32_t(labels_[parent].size() - 1)});
    });
    ++hubs_;
  }

  const Adjacency<Hop>& hops_;
  std::size_t budget_;
  std::vector<std::vector<Hop>> labels_;
  std::vector<std::vector<Step>> onward_;  // For each item: the next node, and the place in its label.
  std::vector<std::uint32_t> from_root_;   // For each hub.
  std::vector<Node> waiting_;              // To become hubs.
  Node hubs_ = 0;
  std::minstd_rand random_;
  Scratch<Frontier<Node>> frontier_;
};

std::optional<HubLabels> HubLabels::build(const Adjacency<Hop>& hops, std::size_t budget) {
  return Builder(hops, std::min<std::size_t>(budget, no_node)).run();
}

bool HubLabels::connect(std::span<const Hop> entrances, std::span<const Hop> exits,
                        std::vector<Node>& path) const {
  // A cost in the high half and an item in the low, so that one minimum without a branch finds both.
  using Way = std::uint64_t;
  constexpr Way no_way = Way{4} * far << 32;  // Above any entrance, two labels and an exit.
  struct WaysToHubs : std::vector<Way> {};    // All no_way between calls.
  const Scratch<WaysToHubs> scratch;
  if (scratch->size() < labels_.size()) scratch->resize(labels_.size(), no_way);
  Way* const to_hub = scratch->data();
  const auto for_each_item = [&](std::span<const Hop> ends, const auto& visit) {
    for (const Hop& end : ends) {
      const std::span<const Hop> label = labels_[end.to];
      Way base = Way{end.cost} << 32 | Way(label.data() - labels_.items().data());
      for (const Hop& item : label) visit(to_hub[item.to], (Way{item.cost} << 32) + base++);
    }
  };
  for (const Hop& end : exits) VOXWAY_PREFETCH(labels_[end.to].data());
  for_each_item(entrances, [](Way& known, Way way) { known = std::min(known, way); });
  Way best = ~Way{0};
  for_each_item(exits, [&](Way known, Way way) { best = std::min(best, (known >> 32 << 32) + way); });
  const auto exit = std::uint32_t(best);
  const Way way_in = exits.empty() ? no_way : to_hub[labels_.items()[exit].to];
  for_each_item(entrances, [](Way& known, Way /*way*/) { known = no_way; });
  if (way_in == no_way) return false;

  path.clear();
  for (auto item = std::uint32_t(way_in); item != no_node; item = steps_[item].next)
    path.push_back(steps_[item].node);
  path.pop_back();  // The hub, which comes again.
  const std::size_t climb = path.size();
  for (std::uint32_t item = exit; item != no_node; item = steps_[item].next)
    path.push_back(steps_[item].node);
  std::reverse(path.begin() + climb, path.end());
  return true;
}

}  // namespace voxway::search
