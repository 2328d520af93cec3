// What curves, reasons and live changes cost on institute.obj, each beside the plain work, on one thread.
// Curves and reasons are timed on 2,000 different seeded trips in turn, in the fastest of 5 passes.
#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "geometry/vector.hpp"
#include "harness.hpp"
#include "harness/trips.hpp"
#include "voxway/follower.hpp"
#include "voxway/io.hpp"

namespace voxway::bench {
namespace {

constexpr const char* suite = "Wayfinding on institute.obj";

void compare_queries(const World& world, const MeshTrips& job) {
  const auto ask = [&](const RouteOptions& options) {
    return [&, options](std::size_t i) { keep(world.route(job.trips[i].from, job.trips[i].to, options)); };
  };
  const auto times =
      microseconds(job.trips.size(),
                   {ask({.agent = job.agent}), ask({.agent = job.agent, .smooth = true, .directions = true}),
                    ask({.agent = job.agent, .margin = 0.2})});
  print(with_times(
      {.suite = suite, .name = "smoothed, with directions", .unit = "µs", .peer_name = "plain query"},
      times[1], times[0]));
  print(
      with_times({.suite = suite, .name = "with a margin of 0.2 m", .unit = "µs", .peer_name = "plain query"},
                 times[2], times[0]));
}

/// Times the trips that `agent` cannot make, beside the same trips for the usual agent.
void compare_reasons(const World& world, const MeshTrips& job, const Agent& agent, const std::string& name) {
  std::vector<Trip> trips;
  for (const Trip& trip : job.trips)
    if (world.route(trip.from, trip.to, {.agent = agent}).status == Status::unreachable)
      trips.push_back(trip);
  if (trips.empty()) throw Error("no query is unreachable for the case \"" + name + "\"");
  const auto ask = [&](const Agent& body) {
    return [&, body](std::size_t i) { keep(world.route(trips[i].from, trips[i].to, {.agent = body})); };
  };
  const auto times = microseconds(trips.size(), {ask(job.agent), ask(agent)});
  print(with_times({.suite = suite,
                    .name = name,
                    .unit = "µs",
                    .peer_name = "plain query",
                    .note = std::to_string(trips.size()) + " queries."},
                   times[1], times[0]));
}

struct Changes {
  const char* name;
  double height = 1;
  int other_boxes = 0;
  bool fitted = true;  // Each box goes to a place within 1 m where it can turn round, if there is one.
};

/// Each time, the box goes to a seeded spot on the route that is asked for.
void compare_changes(const World& bare, const MeshTrips& job, double bake_ms, const Changes& changes) {
  constexpr int spots_per_trip = 4;
  const RouteOptions options = {.agent = job.agent};
  const auto fit = [&](Point at) {
    return changes.fitted ? bare.snap(at, {.agent = {.radius = std::sqrt(0.5)}}).value_or(at) : at;
  };
  Random random(1);
  std::vector<Point> spots;
  for (const Trip& trip : job.trips) {
    const Follower walker(bare.route(trip.from, trip.to, options));
    for (int i = 0; i < spots_per_trip; ++i)
      spots.push_back(fit(walker.at(random.between(0, walker.length())).position));
  }
  World world = bare;
  for (int i = 0; i < changes.other_boxes; ++i)
    world.add({.at = fit(bare.random_point(job.trips[0].from, i).value())});
  const ObstacleId box = world.add({.size = {1, changes.height, 1}});
  const auto move_and_ask = [&](std::size_t i) {
    const Trip& trip = job.trips[i / spots_per_trip];
    world.move(box, spots[i]);
    keep(world.route(trip.from, trip.to, options));
  };
  std::vector<double> times = microseconds(spots.size(), {move_and_ask}, 3)[0];
  for (double& time : times) time /= 1e3;
  print(with_times({.suite = suite,
                    .name = changes.name,
                    .unit = "ms",
                    .peer = bake_ms,
                    .peer_name = "full bake",
                    .note = std::to_string(spots.size()) + " spots along the routes, stairs too" +
                            (changes.fitted ? ", each moved up to 1 m to where the box has room" : "") +
                            ". A blocked way is explained."},
                   times));
}

void run() {
  set_threads(1);
  const std::vector<MeshTrips> jobs = read_trips();
  const MeshTrips& job =
      *std::find_if(jobs.begin(), jobs.end(), [](const auto& j) { return j.mesh == "institute.obj"; });
  const Model model = read_model(data_path("meshes/" + job.mesh));
  const auto bake = [&] { return World::bake(model, {.cell = job.cell, .agent = job.agent}); };
  const double bake_ms =
      1e3 * seconds([&] { keep(bake().route(job.trips[0].from, job.trips[0].to, {.agent = job.agent})); }, 3);
  const World world = bake();
  const MeshTrips many = {job.mesh, job.cell, job.agent, seeded_trips(world, job)};
  compare_queries(world, many);
  compare_reasons(world, many, {.radius = 0.55}, "too wide, with the reason");
  compare_reasons(world, many, step_free, "no step-free way, with the reason");
  for (const Changes& changes :
       {Changes{"move a 1 m box and ask again"},
        Changes{.name = "the same among 20 other boxes", .other_boxes = 20},
        Changes{.name = "the same, through walls and railings too", .fitted = false},
        Changes{.name = "the same, 15 cm high, so that it is stepped on", .height = 0.15}}) {
    compare_changes(world, job, bake_ms, changes);
  }
}

}  // namespace
}  // namespace voxway::bench

int main() {
  using namespace voxway::bench;
  return has_data() ? run_benchmark(run) : 0;
}
