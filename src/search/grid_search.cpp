// Chooses the method for each search, and keeps what the methods share in step with the cells.
#include <atomic>
#include <mutex>
#include <string>

#include "search/cell_search.hpp"
#include "search/jump_points.hpp"
#include "search/regions.hpp"
#include "search/scratch.hpp"
#include "search/subgoal_index.hpp"
#include "voxway/search.hpp"

namespace voxway {

using namespace search;

namespace {

std::string spell(Cell cell, Size size) {
  return std::to_string(cell.x) + "," + std::to_string(cell.y) +
         (size.z == 1 && cell.z == 0 ? "" : "," + std::to_string(cell.z));
}

void check_inside(Cell cell, Size size, const char* what) {
  if (size.contains(cell)) return;
  throw Error(std::string(what) + " " + spell(cell, size) + " is outside the grid; use a cell from " +
              spell({}, size) + " to " + spell({size.x - 1, size.y - 1, size.z - 1}, size));
}

bool is_weight(double weight) { return weight >= 0 && weight <= 1e100; }

[[noreturn]] void refuse_weight(Cell cell, Size size) {
  throw Error("the weight of cell " + spell(cell, size) +
              " is out of range; use 0 for a wall, and up to 1e100 for a cost");
}

bool is_automatic(const SearchOptions& options) {
  return options.heuristic == Heuristic::automatic && !options.estimate;
}

/// Regions, found when first needed by any of the threads that search.
class LazyRegions {
 public:
  /// Whether the cells are known to be apart, without finding anything.
  [[nodiscard]] bool separate(Cell a, Cell b) const {
    const Regions* regions = known_.load(std::memory_order_acquire);
    return regions != nullptr && !regions->together(a, b);
  }

  const Regions& current(const BitGrid& solid, const Moves& moves) const {
    const std::lock_guard lock(mutex_);
    if (!current_) {
      current_ = std::make_unique<Regions>(solid, moves);
      known_.store(current_.get(), std::memory_order_release);
    }
    return *current_;
  }

  void cell_changed(bool now_solid) {
    if (current_) outdated_ = std::move(current_);
    if (!now_solid) outdated_.reset();
    known_ = outdated_.get();
  }

 private:
  mutable std::mutex mutex_;
  mutable std::unique_ptr<Regions> current_;
  std::unique_ptr<Regions> outdated_;  // From before walls were added: what it separates is still apart.
  mutable std::atomic<const Regions*> known_ = nullptr;
};

}  // namespace

struct GridSearch::State {
  State(BitGrid cells, Weights costs, const GridRules& rules)
      : solid(std::move(cells)), weights(std::move(costs)), lattice(solid, rules) {
    if (solid.size().z == 1 && is_uniform() && !lattice.moves.wraps())
      jump_points.emplace(solid, lattice.moves);
  }

  [[nodiscard]] bool is_uniform() const { return weights.are_equal() && lattice.moves.can_prune(); }
  [[nodiscard]] const Regions& current_regions() const { return regions.current(solid, lattice.moves); }

  [[nodiscard]] bool awaits_preparing() const { return jump_points && is_uniform() && !index && !landmarks; }
  [[nodiscard]] bool suits_landmarks() const { return lattice.bricks.count() <= Landmarks::most_cells; }

  bool run(SearchRequest& request, const SearchOptions& options) const {
    if (!is_automatic(options) || !is_uniform()) return search_one_way(lattice, weights, options, request);
    if (index && request.explored == nullptr) return index->search(request);
    return jump_points ? jump_points->search(lattice, landmarks ? &*landmarks : nullptr, request)
                       : search_both_ways(lattice, request);
  }

  /// Joins two free cells. If it can, sets the path's cells and cost.
  bool connect(Cell from, Cell to, const SearchOptions& options, GridPath& path) const {
    if (regions.separate(from, to)) return false;
    const Scratch<std::vector<Leg>> legs;
    legs->clear();
    SearchRequest request{from, to, *legs, options.explored ? &path.explored : nullptr};
    // By then the search has cost about as much as finding the regions will.
    request.patience = 4096 + solid.words().size() / 4;
    request.may_succeed = [this, &request] { return current_regions().together(request.from, request.to); };
    if (from != to && !run(request, options)) {
      request.may_succeed();  // So that the next such search is refused at once.
      return false;
    }
    walk(from, *legs, path);
    return true;
  }

  void walk(Cell cell, const std::vector<Leg>& legs, GridPath& path) const {
    std::size_t count = 1;
    for (const Leg& leg : legs) count += leg.count;
    path.cells.resize(count);
    Cell* out = path.cells.data();
    *out++ = cell;
    path.cost = 0;
    for (const Leg& leg : legs) {
      if (weights.are_equal() && !lattice.moves.wraps()) {
        const Cell step = move_offsets[leg.move];
        for (int i = 0; i < leg.count; ++i) *out++ = cell = cell + step;
        path.cost += leg.count * lattice.moves.length(leg.move) * weights.least;
        continue;
      }
      for (int i = 0; i < leg.count; ++i) {
        *out++ = cell = lattice.moves.after(cell, leg.move);
        path.cost += lattice.moves.length(leg.move) * weights[cell];
      }
    }
  }

  /// The cheapest path to any of the reachable cells that are nearest to `to`.
  [[nodiscard]] GridPath approach(Cell from, Cell to, const SearchOptions& options) const {
    GridPath best{Status::partial, infinity};
    for (const Cell end : current_regions().nearest(solid, lattice.moves, from, to)) {
      if (weights.least * lattice.moves.open_distance(from, end) >= best.cost) continue;
      GridPath path{Status::partial};
      if (connect(from, end, options, path) && path.cost < best.cost) best = std::move(path);
    }
    // Only a caller's estimate that rules out every way leaves no path.
    return best.cells.empty() ? GridPath{} : best;
  }

  BitGrid solid;
  Weights weights;
  Lattice lattice;
  std::optional<JumpPoints> jump_points;
  std::optional<SubgoalIndex> index;
  std::optional<Landmarks> landmarks;
  LazyRegions regions;
};

GridSearch::GridSearch(BitGrid solid, const GridRules& rules)
    : state_(std::make_unique<State>(std::move(solid), Weights{}, rules)) {}

GridSearch::GridSearch(Grid3D<double> weights, const GridRules& rules) {
  const Size size = weights.size();
  BitGrid solid(size);
  double least = infinity;
  double most = 0;
  for (Index i = 0; i < size.count(); ++i) {
    if (!is_weight(weights[i])) refuse_weight(size.cell(i), size);
    if (weights[i] == 0) {
      solid.set(size.cell(i));
    } else {
      least = std::min(least, weights[i]);
      most = std::max(most, weights[i]);
    }
  }
  state_ = std::make_unique<State>(std::move(solid),
                                   most == 0 ? Weights{} : Weights{std::move(weights), least, most}, rules);
}

GridSearch::GridSearch(GridSearch&& other) noexcept = default;
GridSearch& GridSearch::operator=(GridSearch&& other) noexcept = default;
GridSearch::~GridSearch() = default;

GridPath GridSearch::find(Cell from, Cell to, const SearchOptions& options) const {
  const State& state = *state_;
  check_inside(from, state.solid.size(), "the start");
  check_inside(to, state.solid.size(), "the goal");
  if (state.solid[from]) return {Status::start_blocked};
  GridPath path{state.solid[to] ? Status::goal_blocked : Status::unreachable};
  if (!state.solid[to] && state.connect(from, to, options, path)) {
    path.status = Status::found;
  } else if (options.closest) {
    return state.approach(from, to, options);
  }
  return path;
}

void GridSearch::prepare() {
  State& state = *state_;
  const Regions& regions = state.current_regions();
  if (!state.awaits_preparing()) return;
  if (auto index = SubgoalIndex::build(state.solid, state.lattice)) {
    state.index.emplace(std::move(*index));
  } else if (state.suits_landmarks()) {
    state.landmarks.emplace(state.solid, state.lattice, regions);
  }
}

void GridSearch::prepare_for(std::span<const GridQuery> queries) {
  constexpr std::size_t samples = 8;
  if (!state_->awaits_preparing() || queries.size() < 4 * samples) return;
  // Work is counted and not timed, so that the same batch always gets the same paths.
  std::size_t expansions = 0;
  for (std::size_t i = 0; i < samples; ++i) {
    const GridQuery& query = queries[(2 * i + 1) * queries.size() / (2 * samples)];
    expansions += find(query.from, query.to, {.explored = true}).explored.size();
  }
  const double price = SubgoalIndex::price(solid(), state_->lattice).value_or(Landmarks::price(solid()));
  if (double(expansions) / samples * double(queries.size()) > price) prepare();
}

const BitGrid& GridSearch::solid() const { return state_->solid; }

void GridSearch::set_cell(Cell cell, bool solid) { set_weight(cell, solid ? 0 : 1); }

void GridSearch::set_weight(Cell cell, double weight) {
  State& state = *state_;
  const Size size = state.solid.size();
  check_inside(cell, size, "the cell");
  if (!is_weight(weight)) refuse_weight(cell, size);
  const bool solid = weight == 0;
  if (Weights& weights = state.weights; !solid) {
    if (weights.cells.empty() && weight != weights.least) weights.cells = Grid3D<double>(size, weights.least);
    if (!weights.cells.empty()) weights.cells[cell] = weight;
    weights.least = std::min(weights.least, weight);
    weights.most = std::max(weights.most, weight);
  }
  if (state.solid[cell] == solid) return;
  state.index.reset();
  state.landmarks.reset();
  state.solid.set(cell, solid);
  state.lattice.walls.set(cell, solid);
  if (state.jump_points) state.jump_points->set(cell, solid);
  state.regions.cell_changed(solid);
}

}  // namespace voxway
