// Up to 12 stops, dynamic programming over subsets gives the best order (Held and Karp, 1962). Beyond that,
// it is iterated local search (Martin, Otto and Felten, "Large-Step Markov Chains for the Traveling Salesman
// Problem", 1991): stretches are reversed or moved while that saves anything, and then two are swapped at
// random.
#include "tour/tour_order.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>
#include <vector>

#include "base/random.hpp"
#include "base/sort_stably.hpp"
#include "geometry/polygon.hpp"

namespace voxway::tour {
namespace {

using Costs = std::vector<std::vector<double>>;
using Order = std::vector<std::size_t>;

constexpr std::size_t most_exact_stops = 12;

Order exact_order(const Costs& cost) {
  const std::size_t count = cost.size() - 2;
  // For each set of stops that is still to visit and each place: the cost to the end, and the stop to go to.
  std::vector<std::pair<double, std::size_t>> best((std::size_t{1} << count) * (count + 1));
  for (std::size_t left = 0; left < std::size_t{1} << count; ++left) {
    for (std::size_t at = 0; at <= count; ++at) {
      if (at > 0 && (left >> (at - 1) & 1) != 0) continue;
      auto& here = best[left * (count + 1) + at];
      here = {left == 0 ? cost[at].back() : infinity, 0};
      for (std::size_t bits = left; bits != 0; bits &= bits - 1) {
        const std::size_t next = std::countr_zero(bits) + 1;
        const double total = cost[at][next] + best[(left ^ (bits & -bits)) * (count + 1) + next].first;
        here.second = total < here.first ? next : here.second;
        here.first = std::min(here.first, total);
      }
    }
  }
  Order order;
  for (std::size_t left = (std::size_t{1} << count) - 1, at = 0; left != 0;
       left ^= std::size_t{1} << (at - 1))
    order.push_back(at = best[left * (count + 1) + at].second);
  return order;
}

/// A tour that is improved only at the stops whose neighbours have changed (Bentley's don't-look bits). Edge
/// i leads to its stop at i.
class Tour {
 public:
  Order way;

  explicit Tour(const Costs& cost) : way(cost.size()), cost_(cost) {
    std::iota(way.begin(), way.end(), 0);
    pending_ = way;
  }

  /// Swaps the stretches between three edges, which are rising.
  void swap_stretches(std::size_t first, std::size_t middle, std::size_t end) {
    for (const std::size_t edge : {first, middle, end}) wake(edge);
    std::rotate(&way[first], &way[middle], &way[end]);
  }

  void improve() {
    while (!pending_.empty()) {
      const auto at = std::size_t(std::find(way.begin(), way.end(), pending_.back()) - way.begin());
      pending_.pop_back();
      if (at > 0 && at + 1 < way.size()) (void)(reverse_from(at) || reverse_to(at) || move_from(at));
    }
  }

 private:
  [[nodiscard]] double cost(std::size_t from, std::size_t to) const { return cost_[way[from]][way[to]]; }
  /// Costs may differ by direction, so a stretch that is reversed counts too.
  [[nodiscard]] double turning(std::size_t edge) const { return cost(edge, edge - 1) - cost(edge - 1, edge); }
  void wake(std::size_t edge) {
    for (const std::size_t stop : {way[edge - 1], way[edge]}) {
      if (std::find(pending_.begin(), pending_.end(), stop) == pending_.end()) pending_.push_back(stop);
    }
  }

  /// These four are false, with nothing changed, unless they save something.
  bool reverse(std::size_t first, std::size_t last, double turned) {
    if (turned + cost(first - 1, last) + cost(first, last + 1) - cost(first - 1, first) -
            cost(last, last + 1) >
        -width_slack)
      return false;
    wake(first);
    wake(last + 1);
    std::reverse(&way[first], &way[last + 1]);
    return true;
  }
  bool reverse_from(std::size_t first) {
    double turned = 0;
    for (std::size_t last = first + 1; last + 1 < way.size(); ++last) {
      turned += turning(last);
      if (reverse(first, last, turned)) return true;
    }
    return false;
  }
  bool reverse_to(std::size_t last) {
    double turned = 0;
    for (std::size_t first = last - 1; first > 0; --first) {
      turned += turning(first + 1);
      if (reverse(first, last, turned)) return true;
    }
    return false;
  }
  /// Moves a stretch of up to three stops that starts there.
  bool move_from(std::size_t first) {
    for (std::size_t last = first; last < first + 3 && last + 1 < way.size(); ++last) {
      const double saved = cost(first - 1, first) + cost(last, last + 1) - cost(first - 1, last + 1);
      for (std::size_t at = 1; at < way.size(); ++at) {
        if ((at >= first && at <= last + 1) ||
            cost(at - 1, first) + cost(last, at) - cost(at - 1, at) > saved - width_slack)
          continue;
        at < first ? swap_stretches(at, first, last + 1) : swap_stretches(first, last + 1, at);
        return true;
      }
    }
    return false;
  }

  const Costs& cost_;
  Order pending_;
};

Order searched_order(const Costs& cost) {
  constexpr int rounds = 1000;
  Random random(1);
  Tour tour(cost);
  Order best = tour.way;
  double least = infinity;
  for (int round = 0; round < rounds; ++round) {
    std::array<std::size_t, 3> cuts = {};
    for (std::size_t& cut : cuts) cut = 1 + random.below(int(best.size()) - 1);
    sort_stably(cuts.begin(), cuts.end());
    tour.way = best;
    tour.swap_stretches(cuts[0], cuts[1], cuts[2]);
    tour.improve();
    double total = 0;
    for (std::size_t i = 1; i < best.size(); ++i) total += cost[tour.way[i - 1]][tour.way[i]];
    if (total >= least) continue;
    least = total;
    best = tour.way;
  }
  return {best.begin() + 1, best.end() - 1};
}

}  // namespace

std::vector<std::size_t> cheapest_order(const Costs& cost) {
  // A missing way costs more than any order that has none, so that sums and differences stay numbers.
  double most = 1;
  for (const auto& row : cost) {
    for (const double one : row) most = one < infinity ? std::max(most, one) : most;
  }
  Costs finite = cost;
  for (auto& row : finite) std::replace(row.begin(), row.end(), infinity, most * double(cost.size()));
  return cost.size() - 2 <= most_exact_stops ? exact_order(finite) : searched_order(finite);
}

}  // namespace voxway::tour
