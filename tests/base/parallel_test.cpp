#include "base/parallel.hpp"

#include <tbb/task_group.h>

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

// An exception in one tile of a bake cancels the others, and one of those may be preparing another world.
TEST(Parallel, RunsToItsEndInATaskThatIsCancelled) {
  std::vector<int> visits(1000);
  tbb::task_group group;
  group.run_and_wait([&] {
    group.cancel();
    parallel_for(visits.size(), [&](std::size_t i) { ++visits[i]; });
  });
  EXPECT_EQ(visits, std::vector<int>(visits.size(), 1));
}

TEST(Parallel, RefusesANegativeThreadCount) { EXPECT_THROW(set_threads(-1), Error); }

}  // namespace
}  // namespace voxway
