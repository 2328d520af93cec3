#include "io/table/csv.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "io/fail.hpp"
#include "io/text.hpp"

#ifdef VOXWAY_WITHOUT_LIBCSV

namespace voxway {
namespace {
[[noreturn]] void refuse_tables() { fail_without("libcsv", "CSV tables"); }
}  // namespace

std::string unguarded(const std::string&) { refuse_tables(); }
std::optional<double> CsvRow::find_number(std::size_t) const { refuse_tables(); }
double CsvRow::number(std::size_t) const { refuse_tables(); }
CsvWriter& CsvWriter::text(std::string_view) { refuse_tables(); }
CsvWriter& CsvWriter::number(std::optional<double>) { refuse_tables(); }
void CsvWriter::end_row() { refuse_tables(); }
bool read_csv(std::string_view, const std::function<bool(const CsvRow&)>&,
              const std::function<void(const CsvRow&)>&) {
  refuse_tables();
}
}  // namespace voxway

#else

#include <csv.h>

namespace voxway {
namespace {

/// How far down a table may start.
constexpr std::size_t most_title_rows = 100;

/// Pulls rows out of libcsv. It is fed a line at a time, so that no caller's code runs inside a C callback.
class RowReader {
 public:
  RowReader(std::string_view text, char separator) : rest_(text) {
    csv_init(&parser_, CSV_REPALL_NL);
    csv_set_delim(&parser_, separator);
    csv_set_blk_size(&parser_, 1 << 20);
    row_.separator = separator;
  }
  RowReader(const RowReader&) = delete;
  RowReader& operator=(const RowReader&) = delete;
  ~RowReader() { csv_free(&parser_); }

  /// The next row that is not empty, or null.
  const CsvRow* next() {
    row_.cells.clear();
    while (row_.cells.empty() && !rest_.empty()) {
      for (ended_ = false; !ended_ && !rest_.empty();) feed_line();
      ++row_.row;
      while (!row_.cells.empty() && row_.cells.back().empty()) row_.cells.pop_back();
    }
    return row_.cells.empty() ? nullptr : &row_;
  }

  /// Whether the text ran out inside a quoted cell.
  [[nodiscard]] bool has_open_quote() const { return !ended_; }
  [[nodiscard]] std::size_t row() const { return row_.row; }

 private:
  void feed_line() {
    const std::size_t size =
        std::find_if(rest_.begin(), rest_.end(), [](char c) { return c == '\r' || c == '\n'; }) -
        rest_.begin();
    csv_parse(&parser_, rest_.data(), size, on_cell, on_row_end, this);
    csv_parse(&parser_, "\n", 1, on_cell, on_row_end, this);
    rest_.remove_prefix(size);
    if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
  }

  static void on_cell(void* text, std::size_t size, void* self) {
    static_cast<RowReader*>(self)->row_.cells.emplace_back(trimmed({static_cast<const char*>(text), size}));
  }
  static void on_row_end(int /*terminator*/, void* self) { static_cast<RowReader*>(self)->ended_ = true; }

  std::string_view rest_;
  csv_parser parser_{};
  CsvRow row_;
  bool ended_ = true;
};

/// Whether a comma could as well separate thousands, as in "1,234". Where semicolons separate cells, that
/// is because the comma is the decimal mark.
bool is_ambiguous(std::string_view cell, char separator) {
  if (cell.starts_with('-') || cell.starts_with('+')) cell.remove_prefix(1);
  const std::size_t comma = cell.find(',');
  return separator != ';' && comma >= 1 && comma <= 3 && cell.size() == comma + 4 && cell[0] != '0';
}

bool is_formula(std::string_view cell) { return trimmed(cell).find_first_of("=+-@") == 0; }

}  // namespace

std::string unguarded(const std::string& cell) {
  return cell.starts_with('\'') && is_formula(cell.substr(1)) ? cell.substr(1) : cell;
}

std::optional<double> CsvRow::find_number(std::size_t column) const {
  if (column >= cells.size()) return {};
  if (const auto value = parse_number(cells[column])) return value;
  if (is_ambiguous(cells[column], separator)) return {};
  std::string cell = cells[column];
  std::replace(cell.begin(), cell.end(), ',', '.');
  return parse_number(cell);
}

double CsvRow::number(std::size_t column) const {
  if (const auto value = find_number(column)) return *value;
  if (column >= cells.size() || cells[column].empty()) {
    fail("row {}, column {} is empty. Put a number there.", row, column + 1);
  }
  fail("row {}, column {}: \"{}\" is not a plain number. Write it like 1234.5.", row, column + 1,
       excerpt(cells[column]));
}

CsvWriter& CsvWriter::text(std::string_view cell) {
  const std::string safe = fmt::format("{}{}", is_formula(cell) ? "'" : "", cell);
  const std::size_t at = bytes_.size();
  bytes_.resize(at + csv_write(nullptr, 0, safe.data(), safe.size()));
  csv_write(&bytes_[at], bytes_.size() - at, safe.data(), safe.size());
  bytes_ += ',';
  return *this;
}

CsvWriter& CsvWriter::number(std::optional<double> cell) {
  if (cell && std::isfinite(*cell)) bytes_ += fmt::format("{:.3f}", *cell);
  bytes_ += ',';
  return *this;
}

void CsvWriter::end_row() { bytes_.replace(bytes_.size() - 1, 1, "\r\n"); }

bool read_csv(std::string_view text, const std::function<bool(const CsvRow&)>& starts_table,
              const std::function<void(const CsvRow&)>& on_row) {
  std::unique_ptr<RowReader> best;
  const CsvRow* first = nullptr;
  for (const char separator : {',', ';', '\t', '|'}) {
    auto reader = std::make_unique<RowReader>(text, separator);
    const std::size_t last_row = first != nullptr ? first->row : most_title_rows + 1;
    const CsvRow* row = reader->next();
    while (row != nullptr && row->row <= last_row && !starts_table(*row)) row = reader->next();
    if (row == nullptr || row->row > last_row) continue;
    if (first != nullptr && row->row == first->row && row->cells.size() <= first->cells.size()) continue;
    first = row;
    best = std::move(reader);
  }
  if (!best) return false;
  for (const CsvRow* row = first; row != nullptr; row = best->next()) on_row(*row);
  if (best->has_open_quote()) fail("row {} opens a quote that is never closed. Close it.", best->row());
  return true;
}

}  // namespace voxway

#endif
