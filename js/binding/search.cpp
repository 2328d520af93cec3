// The functions behind SearchCalls in js/src/calls.ts.
#include "voxway/search.hpp"

#include "primitives.hpp"

namespace voxway::wire {
namespace {

GridSearch* grid(BitGrid&& solid, const GridRules& rules) { return new GridSearch(std::move(solid), rules); }

GridSearch* weighted_grid(Grid3D<double>&& weights, const GridRules& rules) {
  return new GridSearch(std::move(weights), rules);
}

void dispose_grid(const GridSearch* grid) { delete grid; }

void prepare_grid(GridSearch* grid) { grid->prepare(); }

void set_weight(GridSearch* grid, Cell cell, double weight) { grid->set_weight(cell, weight); }

void set_grid_cell(GridSearch* grid, Cell cell, bool solid) { grid->set_cell(cell, solid); }

GridPath find_cells(const GridSearch* grid, Cell from, Cell to, const SearchOptions& options) {
  return grid->find(from, to, options);
}

GraphSearch* graph(const Graph& graph) { return new GraphSearch(graph); }

void dispose_graph(const GraphSearch* graph) { delete graph; }

GraphPath find_nodes(const GraphSearch* graph, std::size_t from, std::size_t to,
                     const GraphOptions& options) {
  return graph->find(from, to, options);
}

}  // namespace
}  // namespace voxway::wire

#include "search_calls.hpp"
