// Visits the neighbours of a corner cell. Prints "7 neighbours, 26 when wrapped" and "2 units of heat".
#include <array>
#include <cstdio>
#include <voxway/grid.hpp>

int main() {  // NOLINT(bugprone-exception-escape)
  using namespace voxway;
  Grid3D<float> heat({16, 16, 16});
  heat[Cell{1, 1, 1}] = 2;
  const Neighbourhood around(heat.size(), 26);
  const Cell corner{0, 0, 0};

  // Into a buffer of your own...
  std::array<Neighbour<float>, 26> buffer;
  const std::size_t inside = heat.neighbours(corner, around, buffer);
  const std::size_t wrapped = heat.neighbours(corner, around, buffer, Border::wrap);
  std::printf("%zu neighbours, %zu when wrapped\n", inside, wrapped);

  // ...or through a callback.
  float sum = 0;
  heat.for_each_neighbour(corner, around, [&](const Neighbour<float>& neighbour) { sum += neighbour.value; });
  std::printf("%g units of heat\n", sum);
}
