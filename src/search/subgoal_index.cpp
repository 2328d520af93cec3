#include "search/subgoal_index.hpp"

#include "search/scratch.hpp"

namespace voxway::search {
namespace {

/// About how many nodes labelling visits for each subgoal, on the easiest maps.
constexpr Index least_visits_per_subgoal = 80;

Index budget_for(Size size) { return std::clamp<Index>(2 * size.count(), 2'000'000, no_node / 2); }

}  // namespace

std::optional<double> SubgoalIndex::price(const BitGrid& solid, const Lattice& lattice) {
  const GridRules& rules = lattice.moves.rules();
  const Size size = solid.size();
  if (rules.neighbours != 8 || rules.corners != Corners::strict || rules.spacing.x != rules.spacing.y)
    return {};
  if (Index{diagonal_cost} * std::max(size.x, size.y) >= HubLabels::far) return {};
  const Index visits = count_subgoals(solid) * least_visits_per_subgoal;
  if (visits > budget_for(size)) return {};
  return 1.5 * double(visits) + double(size.count()) / 20;
}

std::optional<SubgoalIndex> SubgoalIndex::build(const BitGrid& solid, const Lattice& lattice) {
  if (!price(solid, lattice)) return {};
  const Index budget = budget_for(solid.size());
  Subgoals subgoals(solid, lattice.walls);
  Adjacency<Hop> hops;
  std::vector<Hop> seen;
  for (const Cell cell : subgoals.cells()) {
    subgoals.look_around(cell, false, seen);
    hops.add_node(seen);
    if (hops.items().size() > budget / 4) return {};
  }
  std::optional<HubLabels> labels = HubLabels::build(hops, std::size_t(budget));
  if (!labels) return {};
  return SubgoalIndex(std::move(subgoals), std::move(*labels));
}

bool SubgoalIndex::search(SearchRequest& request) const {
  Cell at = request.from;
  const auto go_to = [&](Cell cell) {
    for (const Leg& leg : diagonal_first(cell - at)) request.legs.push_back(leg);
    at = cell;
  };
  if (!subgoals_.is_clear(request.from, request.to)) {
    const Scratch<std::vector<Hop>> entrances;
    const Scratch<std::vector<Hop>> exits;
    const Scratch<std::vector<Node>> path;
    subgoals_.look_around(request.from, true, *entrances);
    subgoals_.look_around(request.to, true, *exits);
    if (!labels_.connect(*entrances, *exits, *path)) return false;
    for (const Node node : *path) go_to(subgoals_.cells()[node]);
  }
  go_to(request.to);
  return true;
}

}  // namespace voxway::search
