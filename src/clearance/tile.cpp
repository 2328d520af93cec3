#include "clearance/tile.hpp"

#include <algorithm>
#include <cmath>

namespace voxway::clearance {

void Tile::build_index(const scene::Tiling& tiling) {
  const double bucket =
      tiling.side(key) / std::clamp(std::ceil(std::sqrt(double(facets.size()) / 4)), 1.0, 256.0);
  index = PlanIndex(tiling.low(key), tiling.high(key), bucket, facets.size(),
                    [&](std::size_t i) { return corners_of(facets[i]); });
}

std::shared_ptr<const Tile> indexed(Tile tile, const scene::Tiling& tiling) {
  if (tile.facets.empty()) return nullptr;
  tile.build_index(tiling);
  return std::make_shared<const Tile>(std::move(tile));
}

}  // namespace voxway::clearance
