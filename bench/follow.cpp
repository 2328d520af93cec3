// What curves, reasons and live changes cost on institute.obj, each beside the plain work, on one thread.
#include <algorithm>

#include "base/vector.hpp"
#include "harness.hpp"
#include "harness/trips.hpp"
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
  const auto times = microseconds(trips.size(), {ask(job.agent), ask(agent)}, 10);
  print(with_times({.suite = suite,
                    .name = name,
                    .unit = "µs",
                    .peer_name = "plain query",
                    .note = std::to_string(trips.size()) + " queries."},
                   times[1], times[0]));
}

/// Each time, the box goes to the middle of the route that is asked for.
void compare_changes(World world, const MeshTrips& job, double bake_ms, bool why) {
  const RouteOptions options{.agent = job.agent, .why = why};
  std::vector<Point> middles;
  for (const Trip& trip : job.trips) {
    const Route route = world.route(trip.from, trip.to, options);
    middles.push_back(route.points.at(route.points.size() / 2));
  }
  const ObstacleId box = world.add({.at = middles.back()});
  std::vector<double> times = microseconds(middles.size(), {[&](std::size_t i) {
                                             world.move(box, middles[i]);
                                             keep(world.route(job.trips[i].from, job.trips[i].to, options));
                                           }},
                                           5)[0];
  for (double& time : times) time /= 1e3;
  print(with_times({.suite = suite,
                    .name = why ? "the same, with the reason" : "move a 1 m box and ask again",
                    .unit = "ms",
                    .peer = bake_ms,
                    .peer_name = "full bake",
                    .note = "The box is put in the middle of the route. It often blocks the stairs."},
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
  compare_queries(world, job);
  compare_reasons(world, job, {.radius = 0.55}, "too wide, with the reason");
  compare_reasons(world, job, step_free, "no step-free way, with the reason");
  for (const bool why : {false, true}) compare_changes(bake(), job, bake_ms, why);
}

}  // namespace
}  // namespace voxway::bench

int main() {
  using namespace voxway::bench;
  return has_data() ? run_benchmark(run) : 0;
}
