// Walking on seven real meshes, four game levels, a noisy floor and foliage, beside Recast and Detour, on one
// thread. Both sides are timed alike. Queries are 2,000 different trips in turn, between seeded points that
// both sides connect, in the fastest of 5 passes. A bake is the least of 3 runs, and the five sizes are one
// run.
//
//   bench_walk [FILE ...] [bake] [query] [priced] [radius] [safety] [sizes] [levels] [noise] [foliage]
//              [--no-peer] [--profile]
//
// A FILE is the name of a mesh or a level, such as duplex.obj. The default is every file and every part.
// --profile makes a hundred times as many passes.
#include <algorithm>
#include <array>
#include <iostream>
#include <map>
#include <optional>

#include "base/decimal.hpp"
#include "base/random.hpp"
#include "geometry/vector.hpp"
#include "harness.hpp"
#include "harness/trips.hpp"
#include "oracles/safety.hpp"
#include "peers/navmesh.hpp"
#include "scenes/parts.hpp"
#include "voxway/io.hpp"
#include "walk/slack.hpp"
#include "walk/stages.hpp"

namespace voxway::bench {
namespace {

double plan_length(const std::vector<Point>& points) {
  double length = 0;
  for (std::size_t i = 1; i < points.size(); ++i) length += distance(plan(points[i - 1]), plan(points[i]));
  return length;
}

/// The ratios of each suite, for a summary on standard error.
using Ratios = std::map<std::string, std::vector<double>>;

constexpr std::array buildings = {"duplex.obj", "fzk_haus.obj", "institute.obj", "digitalhub.obj"};
/// 10 m square, as a scanner gives it: 500,000 triangles on a 2 cm lattice, with 5 mm of noise up and down.
Model noisy_floor() {
  constexpr std::uint32_t side = 501;
  Random random(1);
  Model model;
  for (std::uint32_t z = 0; z < side; ++z) {
    for (std::uint32_t x = 0; x < side; ++x) {
      model.vertices.push_back({0.02 * x, random.between(-0.005, 0.005), 0.02 * z});
      if (x == 0 || z == 0) continue;
      const std::uint32_t here = z * side + x;
      model.triangles.push_back({here, here - side, here - side - 1});
      model.triangles.push_back({here, here - side - 1, here - 1});
    }
  }
  return model;
}

/// A slab 20 m square, with a triangle for each call of `make(random)`.
template <class Make>
Model slab_with(int count, Make make) {
  Random random(1);
  Model model;
  scenes::add_box(model, {0, -0.2, 0}, {20, 0, 20});
  for (int i = 0; i < count; ++i) {
    const auto first = static_cast<std::uint32_t>(model.vertices.size());
    for (const Point corner : make(random)) model.vertices.push_back(corner);
    model.triangles.push_back({first, first + 1, first + 2});
  }
  return model;
}

Point near_to(Point centre, double reach, Random& random) {
  return centre + Point{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)} * reach;
}

/// Leaves of about 8 cm in a cube of 1.2 m.
Model plant(int leaves) {
  return slab_with(leaves, [](Random& random) {
    const Point at = near_to({10, 1, 10}, 0.6, random);
    return std::array{near_to(at, 0.06, random), near_to(at, 0.06, random), near_to(at, 0.06, random)};
  });
}

/// 300 leaning blades to the square metre.
Model grass(int blades, double height) {
  const double side = std::sqrt(blades / 300.0);
  return slab_with(blades, [&](Random& random) {
    const Point at = {3 + random.between(0, side), 0, 3 + random.between(0, side)};
    const double angle = random.between(0, 7);
    const Point half = Point{std::cos(angle), 0, std::sin(angle)} * 0.01;
    return std::array{at - half, at + half, near_to(at + Point{0, height, 0}, 0.06, random)};
  });
}

/// From the middle of the largest triangle of floor to a seeded point within reach of it.
Trip any_trip(const Model& model) {
  const World world = World::bake(model, {.cell = level_cell});
  const auto triangles = world.surface().triangles;
  const auto area = [](const auto& t) { return norm(cross(t[1] - t[0], t[2] - t[0])); };
  const auto& [a, b, c] = *std::max_element(triangles.begin(), triangles.end(),
                                            [&](const auto& s, const auto& t) { return area(s) < area(t); });
  const Point from = (a + b + c) * (1.0 / 3);
  return {from, world.random_point(from, 1).value()};
}

/// The routes of one side, judged against the model's triangles.
struct Verdict {
  int missing = 0;
  double length = 0;
  std::vector<std::optional<int>> slacks = {};

  [[nodiscard]] double unsafe(int allowed_mm) const {
    return static_cast<double>(std::count_if(
        slacks.begin(), slacks.end(), [&](const auto& slack) { return !slack || *slack > allowed_mm; }));
  }
  /// Of the routes that a smaller radius makes safe.
  [[nodiscard]] std::vector<double> centimetres() const {
    std::vector<double> values;
    for (const auto& slack : slacks)
      if (slack) values.push_back(*slack / 10.0);
    return values;
  }
};

class MeshBench {
 public:
  MeshBench(MeshTrips job, Model model, bool with_peer, Ratios& ratios)
      : job_(std::move(job)),
        model_(std::move(model)),
        input_(model_),
        with_peer_(with_peer),
        ratios_(ratios) {}

  /// `kind` ends the names of the suites.
  void bake(const std::string& kind = {}) {
    const Trip first = job_.trips[0];
    Row time{
        .suite = "Bake to the first answer" + kind, .name = job_.mesh, .unit = "ms", .peer_name = "Recast"};
    Row memory{.suite = "Peak memory of a bake" + kind,
               .name = job_.mesh,
               .unit = "MB",
               .peer_name = "Recast",
               .note = "The whole process, with the model."};
    const auto ours = [&] { keep(baked(job_.agent).route(first.from, first.to, {.agent = job_.agent})); };
    const auto peer = [&] { keep(Navmesh(input_, job_.cell, job_.agent).query(first.from, first.to)); };
    memory.ours = peak_mb([&] { time.ours = 1e3 * seconds(ours, bake_runs); });
    if (with_peer_) memory.peer = peak_mb([&] { time.peer = 1e3 * seconds(peer, bake_runs); });
    report(time);
    report(memory);
    if (!kind.empty()) stages();
    if (!with_peer_ || !kind.empty()) return;
    const auto coarse = [&] {
      keep(Navmesh(input_, job_.agent.radius / 3, job_.agent).query(first.from, first.to));
    };
    time.suite += ", with Recast's cell a third of the radius";
    time.note = "As its manual advises. voxway's bake is the same as above.";
    time.peer = 1e3 * seconds(coarse, bake_runs);
    report(time);
  }

  void stages() {
    const auto times = time_stages(model_, job_.cell, bake_runs);
    const auto longest = std::ranges::max_element(times, {}, [](const auto& stage) { return stage.second; });
    std::string all;
    for (const auto& [stage, time] : times)
      all += (all.empty() ? "" : ", ") + stage + " " + decimal(1e3 * time, 1);
    report({.suite = "The longest stage of a bake",
            .name = job_.mesh + ": " + longest->first,
            .unit = "ms",
            .ours = 1e3 * longest->second,
            .note = all});
  }

  /// What a program pays that asks once: the first route of a world that has just been baked.
  void first_call() {
    const Trip trip = job_.trips[0];
    const World world = baked(job_.agent);
    const auto route = [&] { keep(world.route(trip.from, trip.to, {.agent = job_.agent})); };
    const double first = seconds(route);
    report({.suite = "The first route after a bake",
            .name = job_.mesh,
            .unit = "µs",
            .ours = 1e6 * first,
            .peer = 1e6 * seconds(route, usual_passes),
            .peer_name = "the same route again"});
  }

  void query(int passes) {
    const World world = baked(job_.agent);
    time_routes("Walking query", "", world, seeded_trips(world, job_), passes);
  }

  void priced(int passes) {
    const std::vector<Trip> trips = seeded_trips(baked(job_.agent), job_);
    Model model = model_;
    const auto add_zone = [&](Point middle, Point size, double cost) {
      model.site.zones.push_back({"Priced", middle - size * 0.5, middle + size * 0.5, cost});
    };
    add_zone(trips[0].from, {1.5, 2, 20}, 0.5);
    for (std::size_t i = 1; i <= 12; ++i) add_zone(trips[i].from, {3, 2, 3}, 3);
    time_routes(
        "A priced route",
        "Twelve squares of 3 m cost 3, and a lane of 1.5 by 20 m costs 0.5. Detour's is its plain query, "
        "which already multiplies each step by its polygon's price.",
        World::bake(std::move(model), {.cell = job_.cell, .agent = job_.agent}), trips, passes);
  }

  void radius() {
    constexpr std::array radii = {0.15, 0.22, 0.33, 0.4};
    const World world = baked(job_.agent);
    RouteOptions options = {.agent = job_.agent, .why = false};
    world.prepare(options);
    std::vector<double> times;
    for (const double radius : radii) {
      options.agent.radius = radius;
      times.push_back(seconds([&] { world.prepare(options); }));
    }
    report(
        {.suite = "A new radius",
         .name = job_.mesh,
         .unit = "ms",
         .ours = 1e3 * mean(times),
         .peer = 1e3 * seconds([&] { keep(baked(job_.agent)); }, bake_runs),
         .peer_name = "a bake",
         .note = "The mean of `prepare` without reasons, once for each of four radii from 0.15 to 0.4 m."});
  }

  /// The length of the routes that both find, and how near to walls each side's routes come.
  void safety() {
    const auto [ours, peer] = judge();
    const auto add = [&](const char* suite, const char* unit, const auto& figure, const std::string& note) {
      report({.suite = suite,
              .name = job_.mesh,
              .unit = unit,
              .ours = figure(ours),
              .peer = with_peer_ ? std::optional(figure(peer)) : std::nullopt,
              .peer_name = "Detour",
              .note = note});
    };
    std::string note =
        std::to_string(job_.trips.size()) + " queries; not found: " + std::to_string(ours.missing);
    if (with_peer_) note += " by voxway, " + std::to_string(peer.missing) + " by Detour";
    note += ". Detour's heights are put on the floor first.";
    add(
        "Route length from above", "m", [](const Verdict& side) { return side.length; },
        "The sum of the routes that both find.");
    add("Unsafe routes, allowing 1 cm", "routes", [](const Verdict& side) { return side.unsafe(10); }, note);
    add("Unsafe routes, allowing 5 cm", "routes", [](const Verdict& side) { return side.unsafe(50); }, note);
    add(
        "Nearer than the radius to a wall or drop", "cm",
        [](const Verdict& side) { return percentile(side.centimetres(), 100); },
        "The worst route, rounded up to 5 mm. One that no smaller radius makes safe is left out.");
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
  static constexpr int bake_runs = 3;

  [[nodiscard]] World baked(const Agent& agent) const {
    return World::bake(model_, {.cell = job_.cell, .agent = agent});
  }

  void time_routes(const char* suite, const char* note, const World& world, const std::vector<Trip>& trips,
                   int passes) {
    std::optional<Navmesh> navmesh;
    if (with_peer_) navmesh.emplace(input_, job_.cell, job_.agent);
    const RouteOptions options{.agent = job_.agent, .why = false};
    world.prepare(options);
    const auto times =
        microseconds(trips.size(),
                     {[&](std::size_t i) { keep(world.route(trips[i].from, trips[i].to, options)); },
                      [&](std::size_t i) { keep(navmesh && navmesh->query(trips[i].from, trips[i].to)); }},
                     passes);
    report(with_times({.suite = suite, .name = job_.mesh, .unit = "µs", .peer_name = "Detour", .note = note},
                      times[0], with_peer_ ? times[1] : std::vector<double>{}));
  }

  /// voxway's routes, then Detour's.
  [[nodiscard]] std::array<Verdict, 2> judge() const {
    constexpr double sample_spacing = 0.2;  // Less than a tread, so that a straight line follows stairs.
    const World world = baked(job_.agent);
    std::optional<Navmesh> navmesh;
    if (with_peer_) navmesh.emplace(input_, job_.cell, job_.agent);
    const test::SafetyCheck check(model_);
    std::array<Verdict, 2> sides;
    for (const auto& [from, to] : job_.trips) {
      std::array<Route, 2> routes = {world.route(from, to, {.agent = job_.agent})};
      if (navmesh && navmesh->query(from, to))
        routes[1] = {Status::found, put_on_floor(navmesh->points(sample_spacing), model_, job_.agent)};
      const bool all_found =
          routes[0].status == Status::found && (!navmesh || routes[1].status == Status::found);
      for (std::size_t side = 0; side < 2; ++side) {
        if (routes[side].status != Status::found) ++sides[side].missing;
        if (all_found) sides[side].length += plan_length(routes[side].points);
        sides[side].slacks.push_back(least_slack(check, routes[side], job_.agent));
      }
    }
    return sides;
  }

  void report(Row row) {
    if (std::find(buildings.begin(), buildings.end(), row.name) != buildings.end()) row.group = "buildings";
    print(row);
    if (!(row.peer > 0)) return;
    ratios_[row.suite].push_back(row.ours / *row.peer);
    if (!row.group.empty()) ratios_[row.suite + ", " + row.group].push_back(row.ours / *row.peer);
  }

  MeshTrips job_;
  Model model_;
  Navmesh::Input input_;
  bool with_peer_;
  Ratios& ratios_;
};

void run(const std::vector<std::string>& words) {
  const auto has = [&](const std::string& word) {
    return std::find(words.begin(), words.end(), word) != words.end();
  };
  const auto is_file = [](const std::string& word) {
    return word.ends_with(".obj") || word.ends_with(".glb");
  };
  const auto is_part = [&](const std::string& word) { return !is_file(word) && !word.starts_with("--"); };
  const auto wants_file = [&](const std::string& name) {
    return has(name) || std::none_of(words.begin(), words.end(), is_file);
  };
  const auto wants_part = [&](const char* name) {
    return has(name) || std::none_of(words.begin(), words.end(), is_part);
  };
  const bool with_peer = !has("--no-peer");
  const int passes = usual_passes * (has("--profile") ? 100 : 1);
  set_threads(1);
  Ratios ratios;
  for (const MeshTrips& job : read_trips()) {
    if (!wants_file(job.mesh)) continue;
    MeshBench bench(job, read_model(data_path("meshes/" + job.mesh)), with_peer, ratios);
    if (wants_part("bake")) bench.bake();
    if (wants_part("query")) bench.query(passes);
    if (wants_part("query")) bench.first_call();
    if (wants_part("priced")) bench.priced(passes);
    if (wants_part("radius")) bench.radius();
    if (wants_part("safety")) bench.safety();
    if (wants_part("sizes")) bench.sizes();
  }
  for (const std::string name : levels) {
    if (!wants_part("levels") || !wants_file(name)) continue;
    Model model = read_model(data_path("levels/" + name));
    const Trip trip = any_trip(model);
    MeshBench({name, level_cell, {}, {trip}}, std::move(model), with_peer, ratios)
        .bake(", game levels at 0.15 m");
  }
  if (wants_part("noise") && wants_file("noise")) {
    const MeshTrips job{"500,000 triangles, 2 cm apart, ±5 mm", 0.05, {}, {{{1, 0, 1}, {9, 0, 9}}}};
    MeshBench(job, noisy_floor(), with_peer, ratios).bake(", noisy floor at 0.05 m");
  }
  if (wants_part("foliage") && wants_file("foliage")) {
    const auto bake = [&](const std::string& name, Model model) {
      MeshBench({name, 0.05, {}, {{{1, 0, 1}, {19, 0, 19}}}}, std::move(model), with_peer, ratios)
          .bake(", foliage at 0.05 m");
    };
    for (const int leaves : {25'000, 50'000})
      bake("a plant of " + std::to_string(leaves) + " leaves", plant(leaves));
    for (const int blades : {15'000, 30'000}) {
      bake(std::to_string(blades) + " blades of grass, 15 cm high", grass(blades, 0.15));
      bake(std::to_string(blades) + " blades of grass, 40 cm high", grass(blades, 0.4));
    }
  }
  if (ratios.empty() && with_peer) throw Error("no row has these names; see the top of bench/walk.cpp");
  for (const auto& [suite, values] : ratios)
    std::cerr << suite << ": " << geometric_mean(values) << " times the peer\n";
}

}  // namespace
}  // namespace voxway::bench

int main(int argc, char** argv) {
  using namespace voxway::bench;
  return has_data() ? run_benchmark([&] { run({argv + 1, argv + argc}); }) : 0;
}
