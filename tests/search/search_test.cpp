// Searches over cells and graphs, against their plain twins.
#include <thread>

#include "search/heap.hpp"
#include "search/subgoal_index.hpp"
#include "twin.hpp"

namespace voxway::test {
namespace {

bool same(double a, double b) { return a == b || std::abs(a - b) <= 1e-9 * std::min(a, b); }

BitGrid plan(std::initializer_list<std::string_view> rows) {
  BitGrid solid({int(rows.begin()->size()), int(rows.size())});
  for (Index i = 0; i < solid.size().count(); ++i) {
    const Cell cell = solid.size().cell(i);
    solid.set(cell, rows.begin()[cell.y][cell.x] == '#');
  }
  return solid;
}

void check_path(const Maze& maze, const GridPath& path, Cell from, Cell to, double best) {
  ASSERT_TRUE(path.cells.front() == from);
  ASSERT_TRUE(path.cells.back() == to);
  ASSERT_TRUE(same(path.cost, best));
  ASSERT_TRUE(same(maze.cost_of(path.cells), best));
}

/// Compares some searches from one random start with Dijkstra's algorithm.
void check_searches(const Maze& maze, const GridSearch& search, Dice& dice, int goals,
                    const SearchOptions& options = {}) {
  const Size size = maze.weights.size();
  const Cell from = dice.cell(size);
  if (maze.weights[from] == 0) {
    ASSERT_TRUE(search.find(from, from, options).status == Status::start_blocked);
    return;
  }
  const Grid3D<double> costs = maze.costs_from(from);
  for (; goals > 0; --goals) {
    const Cell to = dice.cell(size);
    const GridPath path = search.find(from, to, options);
    if (std::isfinite(costs[to])) {
      ASSERT_TRUE(path.status == Status::found);
      check_path(maze, path, from, to, costs[to]);
    } else if (options.closest) {
      ASSERT_TRUE(path.status == Status::partial);
      check_path(maze, path, from, path.cells.back(), costs[path.cells.back()]);
      for (Index i = 0; i < size.count(); ++i) {
        const bool nearer = maze.distance(size.cell(i), to) < maze.distance(path.cells.back(), to) - 1e-9;
        if (nearer && std::isfinite(costs[i])) FAIL() << "a reachable cell is nearer";
      }
    } else {
      ASSERT_TRUE(path.status == (maze.weights[to] == 0 ? Status::goal_blocked : Status::unreachable));
      ASSERT_TRUE(path.cells.empty());
    }
  }
}

PROPERTY(GridSearch, MatchesDijkstraUnderEveryRule) {
  Dice dice(any_seed());
  for (int round = 0; round < 6; ++round) {
    const Maze maze = dice.maze();
    check_searches(maze, GridSearch(maze.weights, maze.rules), dice, 8, {.closest = round % 2 == 0});
  }
}

PROPERTY(GridSearch, JumpPointsMatchDijkstra) {
  Dice dice(any_seed());
  for (const GridRules rules : {GridRules{4}, {8, Corners::strict}, {8, Corners::loose}, {8, Corners::any}}) {
    const Maze maze{dice.walls(dice.slice()), rules};
    check_searches(maze, GridSearch(maze.weights, rules), dice, 16);
  }
}

PROPERTY(GridSearch, PreparedMatchesDijkstra) {
  Dice dice(any_seed());
  const Maze maze{dice.walls(dice.one_of({dice.slice(), Size{50, 45}})), {8}};
  GridSearch search(maze.weights, maze.rules);
  search.prepare();
  for (int round = 0; round < 3; ++round) check_searches(maze, search, dice, 30, {.closest = round == 0});
}

PROPERTY(GridSearch, LandmarksMatchDijkstra) {
  Dice dice(any_seed());
  const Maze maze{dice.walls(dice.slice()), dice.one_of({GridRules{4},
                                                         {8, Corners::loose},
                                                         {8, Corners::any},
                                                         {8, Corners::strict, Border::ignore, {1, 3, 1}}})};
  GridSearch search(maze.weights, maze.rules);
  search.prepare();
  check_searches(maze, search, dice, 30);
}

PROPERTY(GridSearch, EachAdmissibleHeuristicIsExact) {
  Dice dice(any_seed());
  const Maze maze = dice.maze();
  const GridSearch search(maze.weights, maze.rules);
  for (const Heuristic heuristic : {Heuristic::octile, Heuristic::euclidean, Heuristic::none}) {
    check_searches(maze, search, dice, 2, {.heuristic = heuristic});
  }
  if (maze.rules.neighbours <= 6) check_searches(maze, search, dice, 2, {.heuristic = Heuristic::manhattan});
  // This one jumps about, so that cells have to be expanded again.
  const auto erratic = [&](Cell cell, Cell goal) { return cell.x % 2 * 0.1 * maze.distance(cell, goal); };
  check_searches(maze, search, dice, 2, {.estimate = erratic});
}

PROPERTY(GridSearch, FollowsChangesBetweenSearches) {
  Dice dice(any_seed());
  Maze maze = dice.maze();
  GridSearch search(maze.weights, maze.rules);
  for (int round = 0; round < 4; ++round) {
    if (dice.below(2) == 0) search.prepare();
    const double weight = dice.one_of({0.0, 0.0, 1.0, 1.0, 0.05});
    for (int left = dice.below(20); left > 0; --left) {
      const Cell cell = dice.cell(maze.weights.size());
      search.set_weight(cell, maze.weights[cell] = weight);
    }
    check_searches(maze, search, dice, 6, {.closest = round == 2});
  }
}

TEST(GridSearch, GoesRoundAWallAPillarAndADeadEnd) {
  EXPECT_EQ(GridSearch(plan({".#.", ".#."}), {4}).find({0, 0}, {2, 0}).status, Status::unreachable);
  EXPECT_EQ(GridSearch(plan({".....", "..#..", "#####"}), {4}).find({0, 1}, {4, 1}).cost, 6);
  EXPECT_EQ(GridSearch(plan({"......", ".####.", "....#.", "#####."}), {4}).find({3, 2}, {5, 2}).cost, 12);
}

TEST(GridSearch, RefusesAnotherComponentWithoutExploring) {
  BitGrid solid({40, 40, 40});
  const Neighbourhood around(solid.size(), 26);
  for (const Cell offset : around.offsets()) solid.set(Cell{30, 30, 30} + offset);
  GridSearch search(solid);
  const SearchOptions slow{.explored = true, .heuristic = Heuristic::none};
  EXPECT_LT(search.find({}, {30, 30, 30}, slow).explored.size(), solid.size().count() / 10);
  search.set_cell({5, 5, 5}, true);
  const GridPath again = search.find({1, 0, 0}, {30, 30, 30}, slow);
  EXPECT_EQ(again.status, Status::unreachable);
  EXPECT_TRUE(again.explored.empty());
  search.set_cell({29, 30, 30}, false);
  EXPECT_EQ(search.find({}, {30, 30, 30}).status, Status::found);
}

TEST(GridSearch, ExploresLittleOfAnOpenGrid) {
  const SearchOptions options{.explored = true};
  EXPECT_EQ(GridSearch(BitGrid({300, 300})).find({}, {299, 100}, options).explored, std::vector{Cell{}});
  EXPECT_LT(GridSearch(BitGrid({200, 200, 200})).find({}, {199, 120, 50}, options).explored.size(), 1000U);
}

TEST(GridSearch, TakesTheCheapestOfEquallyCloseCells) {
  const GridPath path = GridSearch(plan({"...", ".#.", "..."})).find({2, 1}, {1, 1}, {.closest = true});
  EXPECT_EQ(path.status, Status::partial);
  EXPECT_EQ(path.cells, (std::vector{Cell{2, 1}}));
}

TEST(GridSearch, AnEstimateMaySearchToo) {
  const GridSearch search(plan({"....", ".##.", "...."}));
  const auto exact = [&](Cell cell, Cell goal) {
    return search.find(cell, goal, {.heuristic = Heuristic::none}).cost;
  };
  EXPECT_EQ(search.find({0, 1}, {3, 1}, {.estimate = exact}).cost, 5);
}

TEST(GridSearch, RefusesBadInput) {
  const BitGrid solid({3, 3, 2});
  EXPECT_THROW((void)GridSearch(solid).find({3, 0, 0}, {}), Error);
  EXPECT_THROW((void)GridSearch(BitGrid()).find({}, {}), Error);
  EXPECT_THROW(GridSearch(solid, {8}), Error);
  EXPECT_THROW(GridSearch(solid, {7}), Error);
  EXPECT_THROW(GridSearch(solid, {.spacing = {1, 0, 1}}), Error);
  EXPECT_THROW(GridSearch(solid).set_cell({0, 0, 2}, true), Error);
  for (const double weight : {-1.0, double{NAN}, double{INFINITY}}) {
    EXPECT_THROW(GridSearch(Grid3D<double>({2, 2}, weight)), Error);
    EXPECT_THROW(GridSearch(solid).set_weight({}, weight), Error);
  }
}

TEST(GridSearch, GivesTheSamePathsFromManyThreads) {
  Dice dice(3);
  Grid3D<double> weights({90, 90}, 1);
  for (double& weight : weights.values()) weight = dice.below(100) < 35 ? 0 : 1;
  std::vector<GridQuery> queries;
  while (queries.size() < 200) queries.push_back({dice.cell(weights.size()), dice.cell(weights.size())});
  const auto answer_all = [&](const GridSearch& search) {
    std::vector<std::vector<Cell>> paths;
    paths.reserve(queries.size());
    for (const GridQuery& query : queries) paths.push_back(search.find(query.from, query.to).cells);
    return paths;
  };
  const auto expected = answer_all(GridSearch(weights));
  const GridSearch shared(weights);
  std::vector<std::thread> threads(4);
  for (std::thread& thread : threads)
    thread = std::thread([&] { EXPECT_TRUE(answer_all(shared) == expected); });
  for (std::thread& thread : threads) thread.join();
}

TEST(SubgoalIndex, IsBuiltForRoomsButNotForEndlessClutter) {
  const auto builds = [](int side, int pitch) {
    BitGrid solid({side, side});
    for (int y = 1; y < side; y += pitch) {
      for (int x = 1; x < side; x += pitch) solid.set({x, y});
    }
    return search::SubgoalIndex::build(solid, search::Lattice(solid, {})).has_value();
  };
  EXPECT_TRUE(builds(100, 17));
  EXPECT_FALSE(builds(1000, 3));
}

PROPERTY(GraphSearch, MatchesFloydAndWarshall) {
  Dice dice(any_seed());
  const int count = 1 + dice.below(20);
  Graph graph;
  Grid3D<double> best({count, count}, INFINITY);
  for (int i = 0; i < count; ++i) {
    graph.nodes.push_back({1.0 * dice.below(9), 1.0 * dice.below(9), 1.0 * dice.below(2)});
    best[Cell{i, i}] = 0;
  }
  for (int left = dice.below(50); left > 0; --left) {
    const int a = dice.below(count), b = dice.below(count);
    const auto cost = dice.one_of<std::optional<double>>({{}, {}, {}, 0.0, 0.5, 30.0});
    graph.edges.push_back({std::size_t(a), std::size_t(b), cost, dice.below(3) == 0});
    const Point p = graph.nodes[a], q = graph.nodes[b];
    const double paid = cost.value_or(std::hypot(p.x - q.x, p.y - q.y, p.z - q.z));
    best[Cell{a, b}] = std::min(best[Cell{a, b}], paid);
    if (!graph.edges.back().one_way) best[Cell{b, a}] = std::min(best[Cell{b, a}], paid);
  }
  for (Index i = 0; i < Index(count) * count * count; ++i) {
    const auto [a, b, via] = Size{count, count, count}.cell(i);
    best[Cell{a, b}] = std::min(best[Cell{a, b}], best[Cell{a, via}] + best[Cell{via, b}]);
  }
  const GraphSearch search(graph);
  for (Index i = 0; i < best.size().count(); ++i) {
    const Cell pair = best.size().cell(i);
    const GraphPath path = search.find(pair.x, pair.y);
    ASSERT_TRUE(same(path.status == Status::found ? path.cost : INFINITY, best[i]));
    if (!path.nodes.empty()) {
      ASSERT_TRUE(Cell({int(path.nodes.front()), int(path.nodes.back())}) == pair);
    }
  }
}

TEST(GraphSearch, GoesAsCloseAsItCanAndRefusesBadInput) {
  const std::vector<Point> nodes = {{0, 0, 0}, {4, 0, 0}, {5, 0, 0}};
  const GraphSearch search({nodes, {{0, 1}, {2, 1, {}, true}}});
  EXPECT_EQ(search.find(0, 2).status, Status::unreachable);
  const GraphPath path = search.find(0, 2, {.closest = true, .explored = true});
  EXPECT_EQ(path.status, Status::partial);
  EXPECT_EQ(path.nodes, (std::vector<std::size_t>{0, 1}));
  EXPECT_EQ(path.explored, path.nodes);
  EXPECT_THROW((void)search.find(0, 3), Error);
  EXPECT_THROW(GraphSearch({nodes, {{0, 3}}}), Error);
  EXPECT_THROW(GraphSearch({nodes, {{0, 1, -1.0}}}), Error);
}

PROPERTY(Heap, GivesTheLeastFirst) {
  Heap<int> heap;
  std::priority_queue<int, std::vector<int>, std::greater<>> twin;
  const auto pop_both = [&] {
    ASSERT_TRUE(heap.pop() == twin.top());
    twin.pop();
  };
  for (int left = any_in(0, 100); left > 0; --left) {
    const int value = any_in(-128, 128);
    heap.push(value);
    twin.push(value);
    if (value % 3 == 0) pop_both();
  }
  while (!twin.empty()) pop_both();
  ASSERT_TRUE(heap.empty());
}

}  // namespace
}  // namespace voxway::test
