#include "scene/tiling.hpp"

#include <algorithm>

namespace voxway {

std::vector<std::array<std::int32_t, 4>> tiles_beyond(std::span<const TileKey> keys) {
  std::int32_t top = 0;
  for (const TileKey key : keys) top = std::max(top, key.level);
  std::vector<std::array<std::int32_t, 4>> beyond(keys.size(), {-1, -1, -1, -1});
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const auto [x, z, own] = keys[i];
    const std::int32_t side = keys[i].side();
    const std::array<TileKey, 4> outside = {{{x, z - 1}, {x + side, z}, {x, z + side}, {x - 1, z}}};
    for (int seam = 0; seam < 4; ++seam) {
      const std::int32_t least = seam == 1 || seam == 2 ? own : own + 1;
      for (std::int32_t level = least; level <= top && beyond[i][seam] < 0; ++level) {
        const TileKey key = outside[seam].at_level(level);
        const auto found = std::lower_bound(keys.begin(), keys.end(), key);
        if (found != keys.end() && *found == key) beyond[i][seam] = std::int32_t(found - keys.begin());
      }
    }
  }
  return beyond;
}

}  // namespace voxway
