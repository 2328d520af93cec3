#include "harness/trips.hpp"

#include "harness.hpp"
#include "io/file.hpp"
#include "io/table/csv.hpp"
#include "peers/navmesh.hpp"

namespace voxway::bench {

std::vector<MeshTrips> read_trips() {
  std::vector<MeshTrips> meshes;
  const auto has_numbers = [](const CsvRow& row) { return row.cells.size() >= 12 && row.find_number(1); };
  read_csv(read_file(data_path("routes.csv")), has_numbers, [&](const CsvRow& row) {
    if (meshes.empty() || meshes.back().mesh != row.cells[0])
      meshes.push_back(
          {row.cells[0], row.number(1), {row.number(2), row.number(3), row.number(4), row.number(5)}});
    meshes.back().trips.push_back(
        {{row.number(6), row.number(7), row.number(8)}, {row.number(9), row.number(10), row.number(11)}});
  });
  return meshes;
}

std::vector<Trip> seeded_trips(const World& world, const MeshTrips& job, std::size_t count) {
  constexpr std::size_t most_tries_for_each = 50;
  const RouteOptions options = {.agent = job.agent, .why = false};
  Navmesh peer(Navmesh::Input(world.model()), job.cell, job.agent);
  std::vector<Trip> trips;
  for (std::size_t seed = 0; trips.size() < count; ++seed) {
    if (seed == most_tries_for_each * count) throw Error("both sides find too few trips on " + job.mesh);
    const Point origin = job.trips[seed % job.trips.size()].from;
    const Trip trip = {world.random_point(origin, 2 * seed, options).value(),
                       world.random_point(origin, 2 * seed + 1, options).value()};
    if (peer.query(trip.from, trip.to) && world.route(trip.from, trip.to, options).status == Status::found)
      trips.push_back(trip);
  }
  return trips;
}

}  // namespace voxway::bench
