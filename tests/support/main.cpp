#include <cstdlib>

#include "support/frameworks.hpp"

int main(int argc, char** argv) {
  // Properties are seeded, so that a failure repeats. RC_PARAMS="seed=N max_success=M" tries other cases.
  setenv("RC_PARAMS", "seed=1", 0);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
