// The one reader and writer of tables, as spreadsheets save them.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace voxway {

struct CsvRow {
  std::vector<std::string> cells;  ///< Unquoted and trimmed. The last one is never empty.
  std::size_t row = 0;             ///< As a spreadsheet counts, from 1.
  char separator = ',';

  /// The number in a cell, with a decimal point or comma. Empty if the cell holds none.
  [[nodiscard]] std::optional<double> find_number(std::size_t column) const;
  /// The same, or an Error that names the row and the column.
  [[nodiscard]] double number(std::size_t column) const;
};

/// Calls `on_row` for the first row that `starts_table` accepts and for each later row that is not empty.
/// Rows above it are titles. The separator is the comma, semicolon, tab or bar that gives the earliest such
/// row, and then the widest. Returns false if no row starts a table.
bool read_csv(std::string_view text, const std::function<bool(const CsvRow&)>& starts_table,
              const std::function<void(const CsvRow&)>& on_row);

/// A table that spreadsheets open as UTF-8.
class CsvWriter {
 public:
  /// A text that a spreadsheet would run as a formula gets an apostrophe in front.
  CsvWriter& text(std::string_view cell);
  /// To the millimetre. The cell is empty if there is no finite number.
  CsvWriter& number(std::optional<double> cell);
  void end_row();

  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_ = "\xEF\xBB\xBF";
};

/// A cell without the apostrophe with which CsvWriter keeps text from being taken for a formula.
std::string unguarded(const std::string& cell);

}  // namespace voxway
