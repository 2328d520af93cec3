#include "support/frameworks.hpp"

#include <cstdlib>
#include <string>

namespace voxway::test {
namespace {

std::mt19937_64 draws;

}  // namespace

int seeds(int usual) {
  const char* scale = std::getenv("VOXWAY_TEST_SCALE");
  return scale == nullptr ? usual : usual * std::stoi(scale);
}

void check_property(void (*property)()) {
  for (int seed = 0; seed < seeds(100) && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    draws.seed(seed);
    property();
  }
}

std::uint64_t any_seed() { return draws(); }

}  // namespace voxway::test
