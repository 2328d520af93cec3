// The cheapest order in which to visit stops: the asymmetric travelling salesman's path.
#pragma once

#include <vector>

namespace voxway::tour {

/// `cost[i][j]` leads from i to j, and may be infinite. The way starts at the first and ends at the last.
/// Returns the others, in the order of their visits.
std::vector<std::size_t> cheapest_order(const std::vector<std::vector<double>>& cost);

}  // namespace voxway::tour
