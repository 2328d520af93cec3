// Random input for the kernels, and a way to run them on each instruction set.
#pragma once

#include <initializer_list>
#include <memory>
#include <random>

#include "support/frameworks.hpp"
#include "twins.hpp"
#include "voxel/simd.hpp"

namespace voxway::test {

/// Draws one case of a property.
class Sampler {
 public:
  int between(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }
  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[engine_() % choices.size()];
  }
  Border border() { return one_of({Border::ignore, Border::fill, Border::wrap}); }
  int neighbours() { return one_of({4, 8, 6, 6, 18, 18, 26, 26}); }

  /// Sides lie around the ends of words, vectors and tasks. The grid stays small, as the twins are slow.
  Size size(Index most_cells) {
    for (;;) {
      const Size size = {one_of({1, 2, 7, 63, 64, 65, 128, 130, 250, 321, 512}),
                         one_of({1, 2, 3, 9, 17, 45, 90, 260}), one_of({1, 2, 3, 8, 33, 70})};
      if (size.count() <= most_cells) return size;
    }
  }
  BitGrid grid(Index most_cells) {
    const Size sides = size(most_cells);
    const double density = one_of({0.0, 0.0005, 0.01, 0.1, 0.25, 0.25, 0.5, 0.8, 0.99, 1.0});
    return random_grid(sides, engine_(), density);
  }

 private:
  std::mt19937_64 engine_{any_seed()};
};

/// Calls `check` with dispatch held to each Highway target that this processor has.
template <class Check>
void on_each_target(const Check& check) {
#ifdef VOXWAY_HIGHWAY
  const auto restore = [](const Check*) { hwy::SetSupportedTargetsForTest(0); };
  const std::unique_ptr<const Check, decltype(restore)> guard(&check, restore);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
#else
  check();
#endif
}

}  // namespace voxway::test
