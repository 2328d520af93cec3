#include "base/parallel.hpp"

#include <vector>

#include "support/frameworks.hpp"
#include "voxway/base.hpp"

namespace voxway {
namespace {

RC_GTEST_PROP(Parallel, VisitsEachIndexOnce, (std::uint8_t count)) {
  std::vector<int> visits(count);
  parallel_for(count, [&](std::size_t i) { ++visits[i]; });
  RC_ASSERT(visits == std::vector<int>(count, 1));
}

TEST(Parallel, PassesOnAnException) {
  EXPECT_THROW(parallel_for(100, [](std::size_t) { throw Error("stop"); }), Error);
}

TEST(Parallel, RefusesANegativeThreadCount) { EXPECT_THROW(set_threads(-1), Error); }

}  // namespace
}  // namespace voxway
