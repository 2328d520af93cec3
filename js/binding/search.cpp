// The calls behind js/src/grid-search.ts and graph-search.ts.
#include "voxway/search.hpp"

#include "wire.hpp"

namespace voxway::wire {
namespace {

GridRules read_rules(Request& in) {
  return {in.integer("neighbours"), in.choice<Corners>(), in.flag() ? Border::wrap : Border::ignore,
          in.point()};
}

}  // namespace

VOXWAY_CALL(grid) {
  BitGrid solid = solid_cells(in.grid<std::uint8_t>());
  out.object(new GridSearch(std::move(solid), read_rules(in)));
}

VOXWAY_CALL(weighted_grid) {
  Grid3D<double> weights = in.grid<double>();
  out.object(new GridSearch(std::move(weights), read_rules(in)));
}

VOXWAY_CALL(dispose_grid) { delete &in.object<GridSearch>(); }

VOXWAY_CALL(prepare_grid) { in.object<GridSearch>().prepare(); }

VOXWAY_CALL(set_weight) {
  auto& grid = in.object<GridSearch>();
  const Cell cell = in.cell();
  grid.set_weight(cell, in.number());
}

VOXWAY_CALL(set_grid_cell) {
  auto& grid = in.object<GridSearch>();
  const Cell cell = in.cell();
  grid.set_cell(cell, in.flag());
}

VOXWAY_CALL(find_cells) {
  const auto& grid = in.object<GridSearch>();
  const Cell from = in.cell();
  const Cell to = in.cell();
  const GridPath path = grid.find(from, to, {in.flag(), in.flag(), in.choice<Heuristic>()});
  out.choice(path.status);
  out.number(path.cost);
  out.array(path.cells);
  out.array(path.explored);
}

VOXWAY_CALL(graph) {
  Graph graph{.nodes = in.array<Point>()};
  graph.edges.resize(in.count());
  for (Graph::Edge& edge : graph.edges) {
    edge = {in.count(), in.count()};
    in.option(edge.cost);
    in.option(edge.one_way);
  }
  out.object(new GraphSearch(graph));
}

VOXWAY_CALL(dispose_graph) { delete &in.object<GraphSearch>(); }

VOXWAY_CALL(find_nodes) {
  const auto& graph = in.object<GraphSearch>();
  const std::size_t from = in.count();
  const std::size_t to = in.count();
  const GraphPath path = graph.find(from, to, {in.flag(), in.flag()});
  out.choice(path.status);
  out.number(path.cost);
  for (const auto* nodes : {&path.nodes, &path.explored}) {
    out.count(nodes->size());
    for (const std::size_t node : *nodes) out.count(node);
  }
}

}  // namespace voxway::wire
