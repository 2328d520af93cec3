#include "base/parallel.hpp"

#include <vector>

#include "support/frameworks.hpp"
#include "voxway/threads.hpp"

#ifdef VOXWAY_TBB
#include <tbb/task_group.h>
#endif

namespace voxway {
namespace {

PROPERTY(Parallel, VisitsEachIndexOnce) {
  const int count = test::any_in(0, 256);
  std::vector<int> visits(count);
  parallel_for(count, [&](std::size_t i) { ++visits[i]; });
  ASSERT_TRUE(visits == std::vector<int>(count, 1));
}

TEST(Parallel, PassesOnAnException) {
  EXPECT_THROW(parallel_for(100, [](std::size_t) { throw Error("stop"); }), Error);
}

TEST(Parallel, HandsAHostOnlyTheOuterLoopAndNoException) {
  int loops = 0;
  use_threads([&](std::size_t count, const auto& task) noexcept {
    ++loops;
    while (count > 0) task(--count);
  });
  int visits = 0;
  parallel_for(3, [&](std::size_t) { parallel_for(4, [&](std::size_t) { ++visits; }); });
  EXPECT_EQ(std::pair(loops, visits), std::pair(1, 12));
  EXPECT_THROW(parallel_for(100, [](std::size_t) { throw Error("stop"); }), Error);
  use_threads({});
}

TEST(Parallel, StopsInnerLoopsOnEveryThreadWhenCancelled) {
  std::atomic<bool> stop = false;
  std::atomic<int> visits = 0;
  const auto run = [&] {
    parallel_for(4, [&](std::size_t) {
      parallel_for(10000, [&](std::size_t) {
        if (++visits == 100) stop = true;
      });
    });
  };
  {
    const CancelScope scope(&stop);
    EXPECT_THROW(run(), Error);
  }
  const int before = visits;
  EXPECT_LT(before, 40000);
  run();
  EXPECT_EQ(visits - before, 40000);
}

#ifdef VOXWAY_TBB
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
#endif

TEST(Parallel, RefusesANegativeThreadCount) { EXPECT_THROW(set_threads(-1), Error); }

}  // namespace
}  // namespace voxway
