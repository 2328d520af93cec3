// Grids that are written out row by row: JSON, CSV and text.
#include <algorithm>
#include <nlohmann/json.hpp>
#include <vector>

#include "io/fail.hpp"
#include "io/grid/grid_file.hpp"
#include "io/json.hpp"
#include "io/limits.hpp"
#include "io/lines.hpp"
#include "io/table/csv.hpp"

namespace voxway {
namespace {

enum Code { free_code, wall_code, start_code, goal_code };

/// Collects cells until the size is known, and checks that they make a box.
class RowCollector {
 public:
  explicit RowCollector(const GridFileOptions& options) : weighted_(options.weights) {}

  /// `label` says where the row is in the file, and `value(x)` gives each of its cells.
  template <class Value>
  void add_row(const std::string& label, std::size_t width, const Value& value) {
    if (width_ == 0) width_ = width;
    if (width == 0) fail("{} is empty. Give it a value for each cell.", label);
    if (width != width_) {
      fail("{} has {} cells, but the first row has {}. Make all rows equally long.", label, width, width_);
    }
    limits::cells.check(double(walls_.size() + width));
    for (std::size_t x = 0; x < width; ++x) add_cell(value(x), x, label);
    ++rows_;
  }

  /// Does nothing if no row has come since the last call.
  void end_slice(const std::string& label) {
    if (rows_ == 0) return;
    if (slices_ == 0) height_ = rows_;
    if (rows_ != height_) {
      fail("{} has {} rows, but the first slice has {}. Make all slices equally large.", label, rows_,
           height_);
    }
    rows_ = 0;
    ++slices_;
  }

  [[nodiscard]] std::size_t slices() const { return slices_; }

  GridFile finish(bool is_2d) && {
    const Size size = promised_size(width_, height_, slices_);
    grid_.solid = BitGrid(size);
    grid_.is_2d = is_2d;
    for (Index i = 0; i < walls_.size(); ++i) {
      if (walls_[i]) grid_.solid.set(size.cell(i));
    }
    if (weighted_) {
      grid_.weights = Grid3D<double>(size);
      std::copy(weights_.begin(), weights_.end(), grid_.weights.values().begin());
    }
    return std::move(grid_);
  }

 private:
  void add_cell(double value, std::size_t x, const std::string& label) {
    walls_.push_back(weighted_ ? value == 0 : value == double{wall_code});
    if (weighted_) {
      if (value < 0) {
        fail("{}, column {}: the weight {} is negative. Use 0 for a wall, and more for a cost.", label, x + 1,
             value);
      }
      weights_.push_back(value);
    } else if (value == double{start_code} || value == double{goal_code}) {
      const bool is_start = value == double{start_code};
      std::optional<Cell>& mark = is_start ? grid_.start : grid_.goal;
      if (mark) {
        fail("{}, column {} marks a second {}. Keep one, or add --weights if the numbers are costs.", label,
             x + 1, is_start ? "start" : "goal");
      }
      mark = Cell{int(x), int(rows_), int(slices_)};
    } else if (value != double{free_code} && value != double{wall_code}) {
      fail(
          "{}, column {}: {} is not 0 (free), 1 (wall), 2 (start) or 3 (goal). If it is a cost, add "
          "--weights.",
          label, x + 1, value);
    }
  }

  bool weighted_;
  GridFile grid_;
  std::vector<bool> walls_;
  std::vector<double> weights_;
  std::size_t width_ = 0;
  std::size_t height_ = 0;
  std::size_t rows_ = 0;  // In the current slice.
  std::size_t slices_ = 0;
};

void add_json_slice(RowCollector& collector, const nlohmann::json& rows, const std::string& prefix) {
  for (std::size_t y = 0; y < rows.size(); ++y) {
    const nlohmann::json& row = rows[y];
    const std::string label = fmt::format("{}row {}", prefix, y + 1);
    if (!row.is_array()) fail("{} is not a list. Write the grid like [[0, 1], [0, 0]].", label);
    collector.add_row(label, row.size(), [&](std::size_t x) {
      if (row[x].is_boolean()) return row[x].get<bool>() ? 1.0 : 0.0;
      if (!row[x].is_number()) fail("{}, column {} is not a number. Put one there.", label, x + 1);
      return row[x].get<double>();
    });
  }
}

/// A row with a slip in it still starts the table, so that it is reported and not dropped as a title.
bool starts_grid(const CsvRow& row) {
  std::size_t numbers = 0;
  std::size_t words = 0;
  for (std::size_t x = 0; x < row.cells.size(); ++x) {
    if (row.cells[x].find_first_of(";\t|") != std::string::npos) return false;
    if (!row.cells[x].empty()) ++(row.find_number(x) ? numbers : words);
  }
  return numbers > words || (numbers == words && row.find_number(0));
}

}  // namespace

GridFile parse_json_grid(std::string_view text, const GridFileOptions& options) {
  const nlohmann::json grid = parse_json(text);
  if (!grid.is_array()) fail("a grid is a list of rows. Write it like [[0, 1], [0, 0]].");
  const bool is_2d = grid.empty() || !grid[0].is_array() || grid[0].empty() || !grid[0][0].is_array();
  RowCollector collector(options);
  for (std::size_t z = 0; z < (is_2d ? 1 : grid.size()); ++z) {
    const std::string label = fmt::format("slice {}", z + 1);
    if (!is_2d && (!grid[z].is_array() || grid[z].empty())) {
      fail("{} is not a list of rows. Write it like the first.", label);
    }
    add_json_slice(collector, is_2d ? grid : grid[z], is_2d ? "" : label + ", ");
    collector.end_slice(label);
  }
  return std::move(collector).finish(is_2d);
}

GridFile parse_csv_grid(std::string_view text, const GridFileOptions& options) {
  RowCollector collector(options);
  const bool found = read_csv(text, starts_grid, [&](const CsvRow& row) {
    collector.add_row(fmt::format("row {}", row.row), row.cells.size(),
                      [&](std::size_t x) { return row.number(x); });
  });
  if (!found) fail("no row of numbers was found. Separate the cells with commas, semicolons or tabs.");
  collector.end_slice("the grid");
  return std::move(collector).finish(true);
}

GridFile parse_text_grid(std::string_view text) {
  RowCollector collector({});
  Lines lines(text);
  const auto end_slice = [&] { collector.end_slice(fmt::format("the slice up to row {}", lines.number())); };
  while (lines.next()) {
    const std::string_view row = lines.text();
    if (row.empty()) {
      end_slice();
      continue;
    }
    // Checked before the length, since a title or a letter of several bytes upsets that too.
    if (const std::size_t x = row.find_first_not_of(".#SGsg"); x != std::string_view::npos) {
      fail("row {}, column {}: \"{}\" is no cell. Use . (free), # (wall), S (start) and G (goal).",
           lines.number(), x + 1, excerpt(row.substr(x)));
    }
    collector.add_row(fmt::format("row {}", lines.number()), row.size(), [&](std::size_t x) {
      const char c = row[x];
      return double(c == '.'               ? free_code
                    : c == '#'             ? wall_code
                    : c == 'S' || c == 's' ? start_code
                                           : goal_code);
    });
  }
  end_slice();
  const bool is_2d = collector.slices() == 1;
  return std::move(collector).finish(is_2d);
}

}  // namespace voxway
