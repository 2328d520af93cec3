// Up to 12 stops, dynamic programming over subsets gives the best order (Held and Karp, 1962). Beyond that,
// it is iterated local search (Martin, Otto and Felten, "Large-Step Markov Chains for the Traveling Salesman
// Problem", 1991): stretches are reversed or moved while that saves anything, and then two are swapped at
// random.
#include "tour/tour_order.hpp"

#include <algorithm>
#include <array>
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
      auto& here = best[left * (count + 1) + at];
      here = {left == 0 ? cost[at].back() : infinity, 0};
      for (std::size_t next = 1; next <= count; ++next) {
        const std::size_t bit = std::size_t{1} << (next - 1);
        if ((left & bit) != 0)
          here = std::min(here, {cost[at][next] + best[(left ^ bit) * (count + 1) + next].first, next});
      }
    }
  }
  Order order;
  for (std::size_t left = (std::size_t{1} << count) - 1, at = 0; left != 0;
       left ^= std::size_t{1} << (at - 1))
    order.push_back(at = best[left * (count + 1) + at].second);
  return order;
}

/// Makes each reversal that saves anything. Costs may differ by direction, so the stretch itself counts too.
bool reverse_stretches(const Costs& cost, Order& way) {
  bool any = false;
  for (std::size_t first = 1; first + 2 < way.size(); ++first) {
    double turned = 0;
    for (std::size_t last = first + 1; last + 1 < way.size(); ++last) {
      turned += cost[way[last]][way[last - 1]] - cost[way[last - 1]][way[last]];
      const double change = turned + cost[way[first - 1]][way[last]] + cost[way[first]][way[last + 1]] -
                            cost[way[first - 1]][way[first]] - cost[way[last]][way[last + 1]];
      if (change > -width_slack) continue;
      std::reverse(&way[first], &way[last + 1]);
      turned = -turned;
      any = true;
    }
  }
  return any;
}

/// Moves each stretch of up to three stops to where it saves anything.
bool move_stretches(const Costs& cost, Order& way) {
  bool any = false;
  for (std::size_t first = 1; first + 1 < way.size(); ++first) {
    for (std::size_t last = first; last < first + 3 && last + 1 < way.size(); ++last) {
      const double saved = cost[way[first - 1]][way[first]] + cost[way[last]][way[last + 1]] -
                           cost[way[first - 1]][way[last + 1]];
      for (std::size_t at = 1; at < way.size(); ++at) {
        if ((at >= first && at <= last + 1) ||
            cost[way[at - 1]][way[first]] + cost[way[last]][way[at]] - cost[way[at - 1]][way[at]] >
                saved - width_slack)
          continue;
        at < first ? std::rotate(&way[at], &way[first], &way[last + 1])
                   : std::rotate(&way[first], &way[last + 1], &way[at]);
        any = true;
        break;
      }
    }
  }
  return any;
}

Order searched_order(const Costs& cost) {
  const auto rounds = int(std::clamp(1.2e7 / double(cost.size() * cost.size()), 10.0, 1000.0));
  Random random(1);
  Order best(cost.size());
  std::iota(best.begin(), best.end(), 0);
  double least = infinity;
  for (int round = 0; round < rounds; ++round) {
    Order way = best;
    std::array<std::size_t, 3> cuts = {};
    for (std::size_t& cut : cuts) cut = 1 + random.below(int(way.size()) - 1);
    sort_stably(cuts.begin(), cuts.end());
    std::rotate(&way[cuts[0]], &way[cuts[1]], &way[cuts[2]]);
    for (bool better = true; better;) {
      better = reverse_stretches(cost, way);
      better = move_stretches(cost, way) || better;
    }
    double total = 0;
    for (std::size_t i = 1; i < way.size(); ++i) total += cost[way[i - 1]][way[i]];
    if (total >= least) continue;
    least = total;
    best = std::move(way);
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
