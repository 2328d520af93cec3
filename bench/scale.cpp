// How time and memory grow with the model and shrink with threads, on generated buildings. A query is the
// mean of 500 trips in turn between seeded pairs of places, in the fastest of 5 passes.
//
//   bench_scale [area] [stray] [threads] [tower] [campus]
#include <algorithm>
#include <array>
#include <cmath>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "geometry/vector.hpp"
#include "harness.hpp"
#include "scenes/scenes.hpp"
#include "voxway/world.hpp"

namespace voxway::bench {
namespace {

constexpr const char* suite = "Scale";

Route cross(const World& world) {
  const std::vector<Place>& places = world.model().site.places;
  Route route = world.route(places.front().at, places.back().at);
  if (route.status != Status::found) throw Error("no route to " + places.back().name);
  return route;
}

std::vector<std::array<Point, 2>> trips_between(const std::vector<Place>& places, std::size_t count) {
  Random random(1);
  std::vector<std::array<Point, 2>> trips(count);
  for (auto& trip : trips)
    for (Point& end : trip) end = places[random.below(static_cast<int>(places.size()))].at;
  return trips;
}

struct Cost {
  double bake_ms = 0;
  double added_mb = 0;
  double peak_mb = 0;
  double query_us = 0;
};

Cost measure(const Model& model, double cell, int repeats) {
  Cost cost;
  double before = 0;
  std::optional<World> world;
  cost.peak_mb = peak_mb([&] {
    before = resident_mb();
    cost.bake_ms = 1e3 * seconds(
                             [&] {
                               world.reset();
                               keep(cross(world.emplace(World::bake(model, {.cell = cell}))));
                             },
                             repeats);
  });
  cost.added_mb = cost.peak_mb - before;
  const auto trips = trips_between(model.site.places, 500);
  cost.query_us = mean_microseconds(
      trips.size(), [&](std::size_t i) { keep(world->route(trips[i][0], trips[i][1], {.why = false})); });
  return cost;
}

void compare(const std::string& name, const Cost& ours, const Cost& peer, const std::string& peer_name) {
  print({suite, name + ": bake", "ms", ours.bake_ms, peer.bake_ms, peer_name});
  print({suite, name + ": memory", "MB", ours.added_mb, peer.added_mb, peer_name});
  print({suite, name + ": query", "µs", ours.query_us, peer.query_us, peer_name});
}

void area() {
  const double longer = std::sqrt(10.0);
  const Cost small = measure(scenes::office({.storeys = 1, .width = 60, .depth = 48}), 0.05, 3);
  const Cost large =
      measure(scenes::office({.storeys = 1, .width = 60 * longer, .depth = 48 * longer}), 0.05, 2);
  compare("ten times the floor area", large, small, "a floor of 60 × 48 m");
}

void stray() {
  Model model = scenes::office({.storeys = 4, .width = 60, .depth = 32});
  const Cost plain = measure(model, 0.05, 3);
  const auto first = static_cast<std::uint32_t>(model.vertices.size());
  model.vertices.insert(model.vertices.end(), {{7071, 0, 7071}, {7072, 0, 7071}, {7071, 0, 7072}});
  model.triangles.push_back({first, first + 1, first + 2});
  compare("a stray triangle 10 km away", measure(model, 0.05, 3), plain, "without it");
}

void threads() {
  const Model model = scenes::office({.storeys = 6, .width = 60, .depth = 32});
  const auto trips = trips_between(model.site.places, 4000);

  std::array<std::vector<double>, 2> bake;
  std::array<std::vector<double>, 2> batch;
  std::array<std::vector<std::vector<Point>>, 2> answers;
  for (int pass = 0; pass < 6; ++pass) {
    const int extra = pass % 2;
    set_threads(1 + extra);
    std::optional<World> world;
    bake[extra].push_back(seconds([&] { keep(cross(world.emplace(World::bake(model)))); }, 1, wall_seconds));
    answers[extra].resize(trips.size());
    const auto ask = [&](std::size_t i) {
      answers[extra][i] = world->route(trips[i][0], trips[i][1]).points;
    };
    batch[extra].push_back(seconds([&] { parallel_for(trips.size(), ask); }, 1, wall_seconds));
  }
  set_threads(1);
  if (answers[0] != answers[1]) throw Error("one thread and two gave different routes");
  const auto best_ms = [](const std::vector<double>& times) { return 1e3 * percentile(times, 0); };
  print({suite, "two threads: bake", "ms", best_ms(bake[1]), best_ms(bake[0]), "one thread"});
  print({suite, "two threads: 4,000 queries", "ms", best_ms(batch[1]), best_ms(batch[0]), "one thread"});
}

void report(const std::string& name, const Model& model, double cell) {
  const Cost cost = measure(model, cell, 1);
  print({.suite = suite,
         .name = name + ": bake",
         .unit = "ms",
         .ours = cost.bake_ms,
         .peak_mb = cost.peak_mb,
         .note = std::to_string(model.triangles.size()) + " triangles, one thread."});
  print({suite, name + ": query", "µs", cost.query_us});
}

void run(const std::vector<std::string>& words) {
  const auto wanted = [&](const char* part) {
    return words.empty() || std::find(words.begin(), words.end(), part) != words.end();
  };
  set_threads(1);
  if (wanted("area")) area();
  if (wanted("stray")) stray();
  if (wanted("threads")) threads();
  if (wanted("tower")) report("50-storey tower at 0.05 m", scenes::tower(), 0.05);
  if (wanted("campus")) report("1 km campus at 0.1 m", scenes::campus(), 0.1);
}

}  // namespace
}  // namespace voxway::bench

int main(int argc, char** argv) {
  using namespace voxway::bench;
  return run_benchmark([&] { run({argv + 1, argv + argc}); });
}
