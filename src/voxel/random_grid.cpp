// Seeded grids that are the same on every platform and with any number of threads.
#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "voxel/rows.hpp"
#include "voxway/voxel.hpp"

namespace voxway {

BitGrid random_grid(Size size, std::uint64_t seed, double density) {
  constexpr int chance_bits = 53;
  if (!(density >= 0 && density <= 1)) throw Error("density must be from 0 to 1, such as 0.25");
  const auto threshold = static_cast<std::uint64_t>(std::ldexp(density, chance_bits));
  BitGrid grid(size);
  if (grid.empty()) return grid;
  // Cell i takes the generator's output number i + 1, which needs none of those before it.
  parallel_for(size.z, [&](std::size_t layer) {
    const int z = static_cast<int>(layer);
    Random random(seed);
    random.skip(size.index({0, 0, z}));
    for (int y = 0; y < size.y; ++y) {
      voxel::Word* const row = grid.row(y, z).data();
      for (int first = 0; first < size.x; first += voxel::word_bits) {
        voxel::Word word = 0;
        for (int bit = 0, end = std::min(voxel::word_bits, size.x - first); bit < end; ++bit) {
          word |= voxel::Word{random.next() >> (64 - chance_bits) < threshold} << bit;
        }
        row[first / voxel::word_bits] = word;
      }
    }
  });
  return grid;
}

}  // namespace voxway
