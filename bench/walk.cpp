// Walking on the seven real meshes, beside Recast and Detour, on one thread.
//
//   bench_walk [MESH.obj ...] [bake] [query] [sizes] [--no-peer] [--profile]
//
// The default is every mesh and every part. --profile repeats the queries a hundred times as often.
#include <algorithm>
#include <array>
#include <iostream>
#include <map>
#include <optional>

#include "geometry/vector.hpp"
#include "harness.hpp"
#include "harness/trips.hpp"
#include "peers/navmesh.hpp"
#include "voxway/io.hpp"
#include "walk/safety.hpp"

namespace voxway::bench {
namespace {

double plan_length(const std::vector<Point>& points) {
  double length = 0;
  for (std::size_t i = 1; i < points.size(); ++i) length += distance(plan(points[i - 1]), plan(points[i]));
  return length;
}

/// The ratios of each suite, for a summary on standard error.
using Ratios = std::map<std::string, std::vector<double>>;

class MeshBench {
 public:
  MeshBench(const MeshTrips& job, bool with_peer, Ratios& ratios)
      : job_(job),
        model_(read_model(data_path("meshes/" + job.mesh))),
        input_(model_),
        with_peer_(with_peer),
        ratios_(ratios) {}

  void bake() {
    const Trip first = job_.trips[0];
    Row time{.suite = "Bake to the first answer", .name = job_.mesh, .unit = "ms", .peer_name = "Recast"};
    Row memory{.suite = "Peak memory of a bake",
               .name = job_.mesh,
               .unit = "MB",
               .peer_name = "Recast",
               .note = "The whole process, with the model."};
    const auto ours = [&] { keep(baked(job_.agent).route(first.from, first.to, {.agent = job_.agent})); };
    const auto peer = [&] { keep(Navmesh(input_, job_.cell, job_.agent).query(first.from, first.to)); };
    memory.ours = peak_mb([&] { time.ours = 1e3 * seconds(ours, 3); });
    if (with_peer_) {
      memory.peer = peak_mb([&] { time.peer = 1e3 * seconds(peer); });
      if (*time.peer < 1000) time.peer = std::min(*time.peer, 1e3 * seconds(peer, 2));
    }
    time.peak_mb = memory.ours;
    report(time);
    report(memory);
  }

  void query(int passes) {
    const World world = baked(job_.agent);
    std::optional<Navmesh> navmesh;
    if (with_peer_) navmesh.emplace(input_, job_.cell, job_.agent);
    const RouteOptions options{.agent = job_.agent};
    const std::vector<Trip>& trips = job_.trips;
    const auto times =
        microseconds(trips.size(),
                     {[&](std::size_t i) { keep(world.route(trips[i].from, trips[i].to, options)); },
                      [&](std::size_t i) { keep(navmesh && navmesh->query(trips[i].from, trips[i].to)); }},
                     passes);
    report(with_times({.suite = "Walking query", .name = job_.mesh, .unit = "µs", .peer_name = "Detour"},
                      times[0], with_peer_ ? times[1] : std::vector<double>{}));
    judge(world, navmesh);
  }

  void sizes() {
    constexpr std::array<std::array<double, 2>, 5> bodies = {
        {{0.15, 1.2}, {0.2, 1.2}, {0.25, 1.8}, {0.3, 1.8}, {0.35, 2}}};
    const auto each_trip = [&](const auto& ask) {
      const std::size_t count = job_.trips.size();
      for (std::size_t i = 0; i < 100; ++i)
        keep(ask(job_.trips[i % count].from, job_.trips[(i + i / count) % count].to));
    };
    Row row{.suite = "Five agent sizes",
            .name = job_.mesh,
            .unit = "ms",
            .peer_name = "five Recast builds",
            .note = "Five radii and three heights; the bake and 100 queries for each."};
    const auto ours = [&] {
      const World world = baked(job_.agent);
      for (const auto& [radius, height] : bodies) {
        const RouteOptions options{.agent = {radius, height, job_.agent.step, job_.agent.slope},
                                   .why = false};
        each_trip([&](Point from, Point to) { return world.route(from, to, options); });
      }
    };
    const auto peer = [&] {
      for (const auto& [radius, height] : bodies) {
        Navmesh navmesh(input_, job_.cell, {radius, height, job_.agent.step, job_.agent.slope});
        each_trip([&](Point from, Point to) { return navmesh.query(from, to); });
      }
    };
    row.peak_mb = peak_mb([&] { row.ours = 1e3 * seconds(ours); });
    if (with_peer_) row.peer = 1e3 * seconds(peer);
    report(row);
  }

 private:
  [[nodiscard]] World baked(const Agent& agent) const {
    return World::bake(model_, {.cell = job_.cell, .agent = agent});
  }

  /// The length of the routes that both find, and how many of each one's are missing or unsafe.
  void judge(const World& world, std::optional<Navmesh>& navmesh) {
    const test::SafetyCheck check(model_);
    std::array<double, 2> length{};
    std::array<double, 2> unsafe{};
    std::array<int, 2> missing{};
    for (std::size_t i = 0; i < job_.trips.size(); ++i) {
      const auto& [from, to] = job_.trips[i];
      const Route ours = world.route(from, to, {.agent = job_.agent});
      const bool found = ours.status == Status::found;
      const bool peer_found = navmesh && navmesh->query(from, to);
      const Route peer{.points = peer_found ? navmesh->points() : std::vector<Point>{}};
      const std::string fault = check.fault(ours, job_.agent);
      if (!found || !fault.empty())
        std::cerr << job_.mesh << ", query " << i + 1 << ": " << (found ? fault : "not found") << '\n';
      missing[0] += found ? 0 : 1;
      missing[1] += peer_found ? 0 : 1;
      unsafe[0] += fault.empty() ? 0 : 1;
      unsafe[1] += check.fault(peer, job_.agent).empty() ? 0 : 1;
      if (!found || (navmesh && !peer_found)) continue;
      length[0] += plan_length(ours.points);
      length[1] += plan_length(peer.points);
    }
    const auto peers = [&](double value) { return navmesh ? std::optional(value) : std::nullopt; };
    std::string note =
        std::to_string(job_.trips.size()) + " queries; not found: " + std::to_string(missing[0]);
    if (navmesh) note += " by voxway, " + std::to_string(missing[1]) + " by Detour";
    report({.suite = "Route length from above",
            .name = job_.mesh,
            .unit = "m",
            .ours = length[0],
            .peer = peers(length[1]),
            .peer_name = "Detour",
            .note = "The sum of the routes that both find."});
    report({.suite = "Unsafe routes",
            .name = job_.mesh,
            .unit = "routes",
            .ours = unsafe[0],
            .peer = peers(unsafe[1]),
            .peer_name = "Detour",
            .note = note + "."});
  }

  void report(const Row& row) {
    print(row);
    if (row.peer > 0) ratios_[row.suite].push_back(row.ours / *row.peer);
  }

  const MeshTrips& job_;
  Model model_;
  Navmesh::Input input_;
  bool with_peer_;
  Ratios& ratios_;
};

void run(const std::vector<std::string>& words) {
  const auto has = [&](const std::string& word) {
    return std::find(words.begin(), words.end(), word) != words.end();
  };
  const bool all_parts = !has("bake") && !has("query") && !has("sizes");
  const bool all_meshes =
      std::none_of(words.begin(), words.end(), [](const auto& word) { return word.ends_with(".obj"); });
  set_threads(1);
  Ratios ratios;
  for (const MeshTrips& job : read_trips()) {
    if (!all_meshes && !has(job.mesh)) continue;
    MeshBench bench(job, !has("--no-peer"), ratios);
    if (all_parts || has("bake")) bench.bake();
    if (all_parts || has("query")) bench.query(has("--profile") ? 3000 : 30);
    if (all_parts || has("sizes")) bench.sizes();
  }
  for (const auto& [suite, values] : ratios)
    std::cerr << suite << ": " << geometric_mean(values) << " times the peer\n";
}

}  // namespace
}  // namespace voxway::bench

int main(int argc, char** argv) {
  using namespace voxway::bench;
  return has_data() ? run_benchmark([&] { run({argv + 1, argv + argc}); }) : 0;
}
