#include "harness/trips.hpp"

#include "harness.hpp"
#include "io/file.hpp"
#include "io/table/csv.hpp"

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

}  // namespace voxway::bench
