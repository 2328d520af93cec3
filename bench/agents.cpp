// Characters, prices, leaps, crowds and the audit, on one thread. A character makes one frame's move at 8 m/s
// and 30 frames a second, or casts a ray, in a random direction; both sides know where it stands, voxway
// through a `Query` and a `Location`. DetourCrowd has its demo's settings. Moves and queries are of 2,000
// different seeded trips in turn, in the fastest of 5 passes, after `prepare`.
//
//   bench_agents [character] [prices] [leaps] [crowd] [audit]
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include "base/random.hpp"
#include "geometry/vector.hpp"
#include "harness.hpp"
#include "harness/trips.hpp"
#include "peers/navmesh.hpp"
#include "scenes/parts.hpp"
#include "voxway/audit.hpp"
#include "voxway/crowd.hpp"
#include "voxway/io.hpp"

namespace voxway::bench {
namespace {

void character(const MeshTrips& job, const World& world) {
  Navmesh peer(Navmesh::Input(world.model()), job.cell, job.agent);
  Query query = world.query({job.agent});
  struct Move {
    Location ours;
    Navmesh::Footing theirs;
    Point step_end;
    Point ray_end;
  };
  Random random(1);
  std::vector<Move> moves;
  moves.reserve(job.trips.size());
  for (const Trip& trip : job.trips) {
    const double angle = random.between(0, 2 * std::numbers::pi);
    const Point ahead = {std::cos(angle), 0, std::sin(angle)};
    moves.push_back({query.locate(trip.from).value(), peer.stand(trip.from), trip.from + ahead * (8.0 / 30),
                     trip.from + ahead * 5});
  }
  const auto each = [&](const auto& call) {
    return mean_microseconds(moves.size(), [&](std::size_t i) { keep(call(moves[i])); });
  };
  print({"Sliding for one frame", job.mesh, "µs",
         each([&](const Move& move) { return query.slide(move.ours, move.step_end); }),
         each([&](const Move& move) { return peer.slide(move.theirs, move.step_end); }),
         "Detour's moveAlongSurface"});
  print({"A ray of 5 m", job.mesh, "µs",
         each([&](const Move& move) { return query.raycast(move.ours, move.ray_end); }),
         each([&](const Move& move) { return peer.raycast(move.theirs, move.ray_end); }),
         "Detour's raycast"});
}

void beside_plain(const std::string& suite, const MeshTrips& job, const World& world,
                  const RouteOptions& options) {
  const RouteOptions plain = {job.agent};
  world.prepare(options);
  const auto query = [&](const RouteOptions& with) {
    return [&](std::size_t i) { keep(world.route(job.trips[i].from, job.trips[i].to, with)); };
  };
  const auto times = microseconds(job.trips.size(), {query(options), query(plain)});
  print(with_times({.suite = suite, .name = job.mesh, .unit = "µs", .peer_name = "a plain query"}, times[0],
                   times[1]));
}

/// Six zones at random, each a fifth of the model across and as high as it.
void prices(const MeshTrips& job, const World& world) {
  Model model = world.model();
  const WorldInfo info = world.info(job.agent);
  const Point size = info.max - info.min;
  Random random(1);
  for (int i = 0; i < 6; ++i) {
    const Point low = info.min + Point{size.x * random.between(0, 0.8), 0, size.z * random.between(0, 0.8)};
    model.site.zones.push_back(
        {i % 2 == 0 ? "Water" : "Mud", low, low + Point{size.x / 5, size.y + 1, size.z / 5}});
  }
  beside_plain("A query with priced areas", job, World::bake(model, {job.cell, job.agent}),
               {.agent = job.agent, .cost = {{"Water", 3}, {"Mud", 1.5}}});
}

/// RiMEA's test 9, `count` times side by side: 1,000 people in a hall of 30 by 20 m with four doors of 1 m.
std::pair<Model, std::vector<Trip>> halls(int count) {
  Model model;
  std::vector<Trip> trips;
  for (int hall = 0; hall < count; ++hall) {
    const int row = hall / 10;
    const scenes::Placement at = {0, {35.0 * (hall % 10), 0, 35.0 * row}};
    scenes::add_box(model, {0, -0.2, -5}, {30, 0, 25}, at);
    for (const double z : {-0.2, 20.0}) {
      for (const auto& [from, to] : {std::pair(0.0, 7.0), {8, 22}, {23, 30}})
        scenes::add_box(model, {from, 0, z}, {to, 2.5, z + 0.2}, at);
    }
    for (int x = 0; x < 40; ++x) {
      for (int z = 0; z < 25; ++z)
        trips.push_back({at(Point{0.6 + 0.73 * x, 0, 0.7 + 0.77 * z}),
                         at(Point{x < 20 ? 7.5 : 22.5, 0, z < 13 ? -3.0 : 23})});
    }
  }
  return {model, trips};
}

void crowd(int count, double duration) {
  const auto scene = halls(count);
  const PersonOptions person;
  const World world = World::bake(scene.first);
  Row row = {"A person and a second, in halls of 1,000",
             std::to_string(scene.second.size()) + " people, " + std::to_string(int(duration)) + " s", "µs"};
  double present = 0;
  row.peak_mb = peak_mb([&] {
    row.ours = seconds([&] {
      Crowd people(world);
      for (const Trip& trip : scene.second) people.add(trip.from, std::array{End(trip.to)});
      people.update(duration);
      for (const Person& one : people.people()) present += one.arrived.value_or(duration);
    });
  });
  row.ours *= 1e6 / present;
  if (count == 1) {
    Navmesh peer(Navmesh::Input(scene.first), 0.1, person.route.agent);
    const double time = seconds(
        [&] { present = peer.simulate(scene.second, person.route.agent.radius, person.speed, duration); });
    row.peer = time * 1e6 / present;
    row.peer_name = "DetourCrowd";
  }
  print(row);
}

void audits() {
  for (const int storeys : {5, 50}) {
    const Model model = scenes::office({.storeys = storeys, .width = 56});
    const double bake = seconds([&] { keep(World::bake(model).route("Reception", "exit")); }, 3);
    const World world = World::bake(model);
    const std::string rooms = std::to_string(model.site.places.size() - 1) + " rooms";
    print({"An audit", rooms, "ms", 1e3 * seconds([&] { keep(audit(world)); }), 1e3 * bake, "a bake"});
    if (storeys == 50) continue;
    std::vector<End> ends;
    ends.reserve(1000);
    for (std::uint64_t seed = 0; seed < 1000; ++seed)
      ends.emplace_back(world.random_point("exit", seed).value());
    constexpr std::size_t sampled = 1000;
    const double routes = seconds([&] {
      for (std::size_t i = 0; i < sampled; ++i)
        keep(world.route(ends[i * 7 % ends.size()], ends[i * 389 % ends.size()]));
    });
    print({"A matrix of 1,000 places", rooms, "s", seconds([&] { keep(world.matrix(ends, ends)); }),
           routes / sampled * double(ends.size() * ends.size()), "its routes, from a sample of 1,000"});
  }
}

void bed(const MeshTrips& job, const World& world) {
  std::vector<double> times(job.trips.size());
  std::ranges::transform(job.trips, times.begin(), [&](const Trip& trip) {
    return 1e3 *
           seconds([&] { keep(world.route(trip.from, trip.to, {.why = false, .body = LongBody{2, 0.7}})); });
  });
  print(with_times({"A bed of 2 by 0.7 m", job.mesh, "ms"}, times));
}

void run_agents(const std::vector<std::string>& parts) {
  const auto wanted = [&](const char* part) { return parts.empty() || std::ranges::count(parts, part) > 0; };
  set_threads(1);
  for (const MeshTrips& job : has_data() ? read_trips() : std::vector<MeshTrips>()) {
    const World world = World::bake(read_model(data_path("meshes/" + job.mesh)), {job.cell, job.agent});
    Agent leaper = job.agent;
    leaper.drop = 2;
    leaper.climb = leaper.jump = 1;
    const MeshTrips many = {job.mesh, job.cell, job.agent, seeded_trips(world, job)};
    if (wanted("character")) character(many, world);
    if (wanted("prices")) prices(many, world);
    if (wanted("leaps"))
      beside_plain("A query with drops of 2 m, and climbs and jumps of 1 m", many, world, {leaper});
    if (wanted("audit") && job.mesh == "institute.obj") bed(job, world);
  }
  if (wanted("audit")) audits();
  if (!wanted("crowd")) return;
  crowd(1, 60);
  for (const int count : {10, 100}) crowd(count, 5);
}

}  // namespace
}  // namespace voxway::bench

int main(int count, char** words) {
  return voxway::bench::run_benchmark([&] { voxway::bench::run_agents({words + 1, words + count}); });
}
