// Small scenes of the kinds that users bring, each made from a seed. They are Y-up and near the origin.
#pragma once

#include <functional>
#include <vector>

#include "base/random.hpp"
#include "voxway/model.hpp"

namespace voxway::test {

/// A square of `side` by `side` vertices. `flipped` is the share of its cells that are cut along the other
/// diagonal.
Model height_field(int side, double spacing, double flipped, Random& random,
                   const std::function<double(int, int)>& height);

/// Steps, slopes, beams and sheets at random over a floor.
Model junkyard(Random& random);
/// Rough ground, with slopes on both sides of the limit.
Model hills(Random& random);
Model small_office(Random& random);
/// A height field on an exact lattice, as terrain tools export it.
Model terrain(Random& random);
/// A game level of modules on a lattice, with seams and overlaps: tiles, walls, open stairs and plank ramps.
Model asset_kit(Random& random);
/// A noisy, finely meshed floor with furniture on it.
Model scan(Random& random);

template <class T>
const T& pick(const std::vector<T>& items, Random& random) {
  return items.at(random.below(static_cast<int>(items.size())));
}

}  // namespace voxway::test
