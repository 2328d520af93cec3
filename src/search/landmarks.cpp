// Goldberg and Harrelson, Computing the Shortest Path: A* Search Meets Graph Theory, 2005.
#include "search/landmarks.hpp"

#include <limits>

namespace voxway::search {
namespace {

/// The cell that lies `step` of `steps` equal parts of the way round the edge, with a quarter on each side.
Cell on_edge(Size size, int step, int steps) {
  const int per_side = steps / 4;
  const auto part = [&](int side) { return int(std::int64_t{side - 1} * (step % per_side) / per_side); };
  const std::array<Cell, 4> on_sides = {Cell{part(size.x), 0}, Cell{size.x - 1, part(size.y)},
                                        Cell{size.x - 1 - part(size.x), size.y - 1},
                                        Cell{0, size.y - 1 - part(size.y)}};
  return on_sides[step / per_side];
}

}  // namespace

double Landmarks::price(const BitGrid& solid) {  // Each flood costs half an expansion for each cell, and the
                                                 // bounds save at least a third of a search.
  return 1.5 * count * double(solid.size().count() - solid.count());
}

Landmarks::Landmarks(const BitGrid& solid, const Lattice& lattice, const Regions& regions) {
  for (std::vector<float>& costs : costs_) costs.resize(lattice.bricks.count());
  const std::optional<Cell> inside = regions.in_largest();
  double farthest = 0;
  for (std::size_t i = 0; inside && i < count; ++i) {
    const Cell edge = on_edge(solid.size(), int(i), count);
    flood(lattice, regions.nearest(solid, lattice.moves, *inside, edge).front(), [&](Node node, double cost) {
      costs_[i][node] = float(cost);
      farthest = std::max(farthest, cost);
    });
  }
  rounding_ = 2 * farthest * std::numeric_limits<float>::epsilon();
}

Landmarks::Estimator::Estimator(const Landmarks& landmarks, Node start, Node goal)
    : rounding_(landmarks.rounding_) {
  std::array<std::pair<float, std::size_t>, count> ranking;
  for (std::size_t i = 0; i < count; ++i)
    ranking[i] = {-std::abs(landmarks.costs_[i][start] - landmarks.costs_[i][goal]), i};
  std::sort(ranking.begin(), ranking.end());
  for (std::size_t i = 0; i < chosen_.size(); ++i) {
    const std::vector<float>& costs = landmarks.costs_[ranking[i].second];
    chosen_[i] = {costs.data(), costs[goal]};
  }
}

}  // namespace voxway::search
