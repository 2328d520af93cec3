// Queries from several threads during live changes. This program is small so that it can be built alone under
// ThreadSanitizer. VOXWAY_TEST_QUERIES sets the number of queries.
#include <atomic>
#include <cstdlib>
#include <thread>

#include "scenes/parts.hpp"
#include "support/frameworks.hpp"
#include "voxway/threads.hpp"
#include "voxway/world.hpp"

namespace voxway {
namespace {

constexpr int reader_count = 3;
constexpr std::array<Point, 3> spots = {{{2.5, 0, 1.6}, {5.5, 0, 2.3}, {3.4, 0, 2}}};

Model scene() {
  Model model = scenes::doorway(1);
  model.site.zones = {{"Wet", {6, -1, 1.5}, {6.5, 1, 2.5}, 2}};
  return model;
}

/// Two profiles, three radii and, now and then, flight.
constexpr int kinds = 7;
std::vector<Point> ask(const World& world, int kind) {
  if (kind == kinds - 1) return world.route({1, 0.5, 0.5}, {3.5, 0.5, 3.5}, {.fly = true}).points;
  const Agent agent{.radius = 0.1 + 0.1 * (kind % 3), .height = kind < 3 ? 1.8 : 1.2};
  return world.route({1, 0, 0.7}, {7.3, 0, 3}, {.agent = agent, .smooth = kind == 1}).points;
}

double resident_pages() {
  double size = 0;
  double resident = 0;
  std::ifstream("/proc/self/statm") >> size >> resident;
  return resident;
}

TEST(Threads, ACallThatIsCancelledAnywhereCanBeMadeAgain) {
  // Unlike oneTBB, it is seen by ThreadSanitizer.
  const auto backwards = [](std::size_t count, const auto& task) {
    while (count > 0) task(--count);
  };
  use_threads(backwards);
  const auto answers = [](World& world) {
    std::vector<std::vector<Point>> routes(kinds);
    for (int kind = 0; kind < kinds; ++kind) routes[kind] = ask(world, kind);
    routes.push_back(
        {world.route({1, 0, 2}, {7, 0, 2}, {.agent = {.height = 5, .jump = 1}}).why.value_or(Why{}).at});
    return routes;
  };
  const auto with_platform = [] {
    World world = World::bake(scene());
    world.add({.at = spots[0], .size = {1, 0.1, 1}});
    return world;
  };
  World whole = with_platform();
  const auto expected = answers(whole);
  int cancelled = 0;
  for (bool has_stopped = true; has_stopped; cancelled += int(has_stopped)) {
    World world = with_platform();
    std::atomic<bool> stop = false;
    int loops = 0;
    use_threads([&](std::size_t count, const auto& task) {
      task(0);
      stop = loops++ == cancelled;
      for (std::size_t i = 1; i < count; ++i) task(i);
    });
    try {
      const CancelScope scope(&stop);
      answers(world);
      has_stopped = false;
    } catch (const Error& error) {
      EXPECT_EQ(error.code(), Error::Code::cancelled);
    }
    EXPECT_EQ(answers(world), expected) << cancelled;
    use_threads(backwards);
  }
  use_threads({});
  EXPECT_GT(cancelled, 2);
}

TEST(Threads, SeeOneWholeWorldDuringLiveChanges) {
  // The threads of oneTBB hand over work in ways that ThreadSanitizer cannot see.
  set_threads(1);
  const char* setting = std::getenv("VOXWAY_TEST_QUERIES");
  const int queries = setting == nullptr ? 3000 : std::stoi(setting);

  std::array<std::vector<std::vector<Point>>, kinds> possible;
  for (std::size_t state = 0; state < 2 * spots.size(); ++state) {
    World still = World::bake(scene());
    still.add({.at = spots[state / 2], .size = {1, 1.5, 1}});
    still.set_closed("Wet", state % 2 == 1);
    for (int kind = 0; kind < kinds; ++kind) possible[kind].push_back(ask(still, kind));
  }

  World world = World::bake(scene());
  const ObstacleId box = world.add({.at = spots[0], .size = {1, 1.5, 1}});
  std::atomic<int> asked = 0;
  std::atomic<int> torn = 0;
  std::vector<std::jthread> readers(reader_count);
  for (std::jthread& reader : readers) {
    reader = std::jthread([&] {
      for (int i = asked++; i < queries; i = asked++) {
        const int kind = i % 500 == 0 ? kinds - 1 : i % (kinds - 1);
        const std::vector<Point> points = i % 100 == 1 ? ask(World(world), kind) : ask(world, kind);
        if (std::find(possible[kind].begin(), possible[kind].end(), points) == possible[kind].end()) ++torn;
      }
    });
  }
  double halfway_pages = 0;
  int changes = 0;
  for (; asked < queries; ++changes) {
    world.move(box, spots[changes % spots.size()]);
    world.set_closed("Wet", changes % 2 == 1);
    if (asked < queries / 2) halfway_pages = resident_pages();
    for (const int next = std::min(queries, asked + 50); asked < next;)
      std::this_thread::sleep_for(std::chrono::microseconds(50));
  }
  readers.clear();
  EXPECT_EQ(torn, 0);
  EXPECT_GT(changes, 0);
  // A short run ends before allocators and sanitizers have filled their own stores.
  if (queries >= 100'000) {
    EXPECT_LE(resident_pages(), 1.1 * halfway_pages);
  }
}

}  // namespace
}  // namespace voxway
