// A patched clearance mesh beside its plain twin: the same scene, baked whole.
#pragma once

#include "oracles/expect.hpp"

namespace voxway::test {

/// Which barrier is the mildest hangs a little on where the floor is cut, so even two bakes may differ.
struct ReasonTally {
  int compared = 0;
  int same = 0;
  /// Near a change, widths are measured on the navmesh, which may miss one whose walls are far off.
  int widths = 0;
  int same_widths = 0;
};

/// Scatters obstacles and closed zones over a model's floor, `rounds` times, and compares the floor, the
/// routes and their reasons.
void expect_patches_match_a_bake(Model model, int seed, int rounds, ReasonTally& reasons);

}  // namespace voxway::test
