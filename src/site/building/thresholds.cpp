#include "site/building/thresholds.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "site/building/exits.hpp"
#include "site/site_lookup.hpp"

namespace voxway::site {
namespace {

/// Floors that differ by no more are level, in metres.
constexpr double level = 0.02;

struct Finish {
  double offset = 0;  ///< From the door, along its normal.
  double height = 0;
};

/// Where the floor on one side of a door rises out of a trench.
std::optional<Finish> finish_beside(const Door& door, Up up, const LyingFaces& faces, double side) {
  constexpr double spacing = 0.05, thickest = 0.2;
  constexpr int samples = 15;
  const double sill = upright(door.at, up).y;
  double lowest = infinity;
  for (int i = -1; i < samples; ++i) {
    const double offset = side * i * spacing;
    const double floor =
        faces.floor_under(upright(door.at + normal_of(door, up) * offset, up)).value_or(-infinity);
    if (i >= 0 && floor > lowest + level / 2 && floor >= sill - level && floor <= sill + thickest)
      return Finish{offset, floor};
    lowest = std::min(lowest, floor);
  }
  return {};
}

}  // namespace

void add_threshold(Model& model, const Door& door, double height, Interval depth) {
  const auto [a, b] = threshold_of(door, model.up);
  const Vec2 out = plan(upright(normal_of(door, model.up), model.up));
  add_floor(model, {{a + out * depth.low, b + out * depth.low, b + out * depth.high, a + out * depth.high}},
            height);
}

void fill_trench(Model& model, const Door& door, const LyingFaces& faces) {
  const auto back = finish_beside(door, model.up, faces, -1), front = finish_beside(door, model.up, faces, 1);
  // A door may stand on the slab, under the finish. But if only one side is above its sill, that is a true
  // step.
  if (back && front && std::abs(back->height - front->height) <= level)
    return add_threshold(model, door, std::min(back->height, front->height), {back->offset, front->offset});
  for (const auto& finish : {back, front}) {
    if (!finish || finish->height > upright(door.at, model.up).y + level) continue;
    Interval depth = {-0.05, 0.05};
    depth.add(finish->offset);
    add_threshold(model, door, finish->height, depth);
  }
}

}  // namespace voxway::site
