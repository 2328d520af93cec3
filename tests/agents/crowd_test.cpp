#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "voxway/crowd.hpp"

#include <gtest/gtest.h>

#include "geometry/vector.hpp"
#include "oracles/expect.hpp"
#include "scenes/parts.hpp"
#include "support/errors.hpp"

namespace voxway::test {
namespace {

using State = Person::State;

std::vector<End> just(const End& goal) { return {goal}; }

/// Runs until everyone has arrived, and checks every pair and every speed on the way.
testing::AssertionResult all_arrive(Crowd& crowd, double within) {
  constexpr double step = 0.1;
  while (crowd.time() < within) {
    const std::vector before(crowd.people().begin(), crowd.people().end());
    crowd.update(step);
    const auto people = crowd.people();
    const auto stands = [](const Person& one) { return one.present && one.state != State::riding; };
    for (std::size_t i = 0; i < people.size(); ++i) {
      if (!stands(people[i])) continue;
      if (stands(before[i]) && distance(plan(before[i].position), plan(people[i].position)) > 1.341 * step)
        return testing::AssertionFailure() << i << " is too fast at " << crowd.time();
      for (std::size_t j = 0; j < i; ++j) {
        if (stands(people[j]) && distance(people[i].position, people[j].position) < 0.38)
          return testing::AssertionFailure() << i << " overlaps " << j << " at " << crowd.time();
      }
    }
    if (std::ranges::all_of(people, [](const Person& one) { return one.arrived.has_value(); }))
      return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "not all have arrived";
}

TEST(Crowd, TwoWaysTakeTurnsInADoorOfAnyWidth) {
  for (int seed = 0; seed < seeds(8); ++seed) {
    Random random(seed);
    const double width = seed == 0 ? 0.5 : random.between(0.45, 1.5);
    const scenes::Placement moved = seed == 0 ? scenes::Placement{} : random_placement(random);
    Crowd crowd(World::bake(moved(scenes::doorway(width))));
    for (int i = 0; i < 16; ++i) {
      const Point at = {i % 2 == 0 ? random.between(0.5, 3) : random.between(5, 7.5), 0,
                        random.between(0.5, 3.5)};
      crowd.add(moved(at), just(moved(Point{i % 2 == 0 ? 7.5 : 0.5, 0, at.z})));
    }
    EXPECT_TRUE(all_arrive(crowd, 150)) << "seed " << seed;
  }
}

TEST(Crowd, AnOfficeEmptiesDownItsStairsTheSameOnAnyThreads) {
  const World world = World::bake(scenes::office());
  const auto arrivals = [&](int threads) {
    set_threads(threads);
    Crowd crowd(world);
    crowd.spread(60, just("exit"), 1, {.route = {.agent = {.radius = 0.2}, .avoid = {"lift"}}});
    EXPECT_TRUE(all_arrive(crowd, 200));
    std::vector<std::optional<double>> times;
    for (const Person& person : crowd.people()) times.push_back(person.arrived);
    return times;
  };
  EXPECT_EQ(arrivals(1), arrivals(2));
  set_threads(0);
}

TEST(Crowd, SomeoneCutOffWalksOnWhenTheWayOpens) {
  World world = World::bake(scenes::doorway());
  Crowd crowd(world);
  crowd.add(west, just(east));
  crowd.update(0.5);
  const ObstacleId crate = world.add({.at = {4, 0, 2}});
  crowd.update(5);
  EXPECT_EQ(crowd.people()[0].state, State::cut_off);
  world.remove(crate);
  EXPECT_TRUE(all_arrive(crowd, 15));
}

TEST(Crowd, PeopleWalkRoundSomeoneWhoStands) {
  Crowd crowd(World::bake(scenes::open_floor()));
  crowd.add({4, 0, 2}, just({4, 0, 2}), {.stay = true});
  crowd.add(west, just(east));
  EXPECT_TRUE(all_arrive(crowd, 7));
  EXPECT_LT(distance(crowd.people()[0].position, Point{4, 0, 2}), 0.1);
}

TEST(Crowd, ALiftTakesNoMoreThanItsCapacity) {
  Model model = scenes::open_floor();
  scenes::add_box(model, {0, 2.8, 0}, {8, 3, 4});
  model.site.links.push_back({.name = "Lift", .stops = {east, {7, 3, 2}}, .capacity = 2});
  Crowd crowd(World::bake(model));
  for (int i = 0; i < 5; ++i) crowd.add({1.0 + i, 0, 1}, just({1, 3, 2}));
  std::ptrdiff_t most = 0;
  for (; crowd.time() < 200; crowd.update(0.5))
    most = std::max(most, std::ranges::count(crowd.people(), State::riding, &Person::state));
  EXPECT_EQ(most, 2);
  EXPECT_EQ(std::ranges::count(crowd.people(), State::gone, &Person::state), 5);
}

TEST(Crowd, BadValuesAreRefusedByName) {
  Crowd crowd(World::bake(scenes::open_floor()));
  EXPECT_NE(message_of([&] { crowd.add(west, just(east), {.speed = 0}); }).find("speed"), std::string::npos);
  EXPECT_NE(message_of([&] { crowd.spread(1000, just(east), 1); }).find("fit"), std::string::npos);
  EXPECT_THROW(crowd.remove(PersonId{9}), Error);
  EXPECT_THROW(crowd.update(-1), Error);
}

}  // namespace
}  // namespace voxway::test
