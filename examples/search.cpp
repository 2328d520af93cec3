// Finds a way round a wall, then closes the gap. Prints "cost 8.41421 through 9 cells" and "unreachable".
#include <cstdio>
#include <voxway/search.hpp>

int main() {  // NOLINT(bugprone-exception-escape)
  using namespace voxway;
  BitGrid walls({5, 4});
  for (int y = 0; y < 3; ++y) walls.set({2, y});
  GridSearch search(walls, {.neighbours = 8, .corners = Corners::strict});

  const GridPath path = search.find({0, 0}, {3, 0});
  std::printf("cost %g through %zu cells\n", path.cost, path.cells.size());

  search.set_cell({2, 3}, true);
  if (search.find({0, 0}, {3, 0}).status == Status::unreachable) std::puts("unreachable");
}
