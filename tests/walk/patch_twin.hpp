// A patched navmesh beside its plain twin: the same scene, baked whole.
#pragma once

#include "oracles/expect.hpp"

namespace voxway::test {

/// Scatters obstacles and closed zones over a model's floor, `rounds` times, and compares the floor, the routes
/// and their reasons.
void expect_patches_match_a_bake(Model model, int seed, int rounds);

}  // namespace voxway::test
