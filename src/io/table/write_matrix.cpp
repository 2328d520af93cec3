// The costs between starts and goals, as a table.
#include "io/fail.hpp"
#include "io/file.hpp"
#include "io/table/csv.hpp"
#include "voxway/io.hpp"

namespace voxway {

void write_matrix(const std::string& path, const std::vector<std::vector<double>>& costs,
                  std::span<const std::string> from, std::span<const std::string> to) {
  output_extension(path, "a matrix", {".csv"});
  if (from.size() != costs.size()) fail("{}: a matrix needs a name for each row.", path);
  CsvWriter table;
  table.text("from");
  for (const std::string& name : to) table.text(name);
  table.end_row();
  for (std::size_t i = 0; i < from.size(); ++i) {
    table.text(from[i]);
    for (const double cost : costs[i]) table.number(cost);
    table.end_row();
  }
  write_file(path, table.bytes());
}

}  // namespace voxway
