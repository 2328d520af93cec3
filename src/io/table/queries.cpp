#include "io/table/queries.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "io/fail.hpp"
#include "io/file.hpp"
#include "io/table/csv.hpp"
#include "io/text.hpp"

namespace voxway {
namespace {

using Column = std::optional<std::size_t>;

/// "From X", "from-x" and "fromX (m)" all give "fromx".
std::string plain_name(std::string_view heading) {
  std::string name = lower_case(heading);
  std::erase_if(name, [](char c) { return c == ' ' || c == '_' || c == '-' || c == '.'; });
  const std::string_view unit = name.starts_with("speed") ? "m/s" : name.starts_with("start") ? "s" : "m";
  if (name.ends_with(fmt::format("({})", unit)) || name.ends_with(fmt::format("[{}]", unit)))
    name.erase(name.size() - unit.size() - 2);
  return name;
}

Column find_column(const CsvRow& header, const std::string& name) {
  Column found;
  for (std::size_t i = 0; i < header.cells.size(); ++i) {
    const std::string plain = plain_name(header.cells[i]);
    if (plain.starts_with(name + '(') || plain.starts_with(name + '[')) {
      fail("row {}: \"{}\" is not in metres and seconds. Give those.", header.row, excerpt(header.cells[i]));
    }
    if (plain != name) continue;
    if (found) fail("row {} has two columns named \"{}\". Remove one.", header.row, excerpt(header.cells[i]));
    found = i;
  }
  return found;
}

bool is_header(const CsvRow& row) {
  const auto has = [&](const std::string& end) {
    return std::any_of(row.cells.begin(), row.cells.end(), [&](const std::string& cell) {
      const std::string name = plain_name(cell);
      return name == end || name.starts_with(end + 'x');
    });
  };
  return has("from") && has("to");
}

bool has_value(const CsvRow& row, Column column) {
  return column && *column < row.cells.size() && !row.cells[*column].empty();
}

std::optional<double> optional_number(const CsvRow& row, Column column) {
  return has_value(row, column) ? std::optional(row.number(*column)) : std::nullopt;
}

/// The columns that give one end of the routes.
class EndColumns {
 public:
  EndColumns(const CsvRow& header, const std::string& end)
      : place_(find_column(header, end)),
        axes_{find_column(header, end + 'x'), find_column(header, end + 'y'),
              find_column(header, end + 'z')} {
    has_point_ = axes_[0] && (axes_[1] || axes_[2]);
    if (!place_ && !has_point_)
      fail("row {0} needs columns {1}_x, {1}_y and {1}_z, or {1}.", header.row, end);
  }

  [[nodiscard]] End read(const CsvRow& row) const {
    const bool has_numbers =
        std::any_of(axes_.begin(), axes_.end(), [&](Column c) { return has_value(row, c); });
    if (has_value(row, place_) && !(has_point_ && has_numbers)) return unguarded(row.cells[*place_]);
    if (!has_point_) fail("row {}, column {} is empty. Put a place there.", row.row, *place_ + 1);
    if (axes_[1] && axes_[2])
      return Point{row.number(*axes_[0]), row.number(*axes_[1]), row.number(*axes_[2])};
    return Point{row.number(*axes_[0]), row.number(axes_[1] ? *axes_[1] : *axes_[2])};
  }

  [[nodiscard]] bool has_axes(int count) const {
    return has_point_ && (axes_[1] && axes_[2] ? 3 : 2) == count;
  }

 private:
  Column place_;
  std::array<Column, 3> axes_;
  bool has_point_ = false;
};

struct Columns {
  explicit Columns(const CsvRow& header)
      : from(header, "from"),
        to(header, "to"),
        radius(find_column(header, "radius")),
        height(find_column(header, "height")),
        step(find_column(header, "step")),
        speed(find_column(header, "speed")),
        start(find_column(header, "start")),
        count(header.cells.size()),
        is_2d(from.has_axes(2) || to.has_axes(2)) {
    if (is_2d && (from.has_axes(3) || to.has_axes(3))) {
      fail("row {} has three columns for one end and two for the other. Add the missing one.", header.row);
    }
  }

  [[nodiscard]] RouteQuery read(const CsvRow& row) const {
    // Unquoted decimal commas would shift every later cell.
    if (row.cells.size() > count && row.find_number(row.cells.size() - 1)) {
      fail("row {} has {} cells under {} headings. Write numbers like 1.5, or name each column.", row.row,
           row.cells.size(), count);
    }
    return {from.read(row),
            to.read(row),
            optional_number(row, radius),
            optional_number(row, height),
            optional_number(row, step),
            row.row,
            is_2d,
            optional_number(row, speed),
            optional_number(row, start)};
  }

  EndColumns from, to;
  Column radius, height, step, speed, start;
  std::size_t count;
  bool is_2d;
};

}  // namespace

std::vector<RouteQuery> parse_queries(std::string_view text) {
  std::optional<Columns> columns;
  std::vector<RouteQuery> queries;
  const bool found = read_csv(text, is_header, [&](const CsvRow& row) {
    if (columns) return queries.push_back(columns->read(row));
    columns.emplace(row);
  });
  if (!found) fail("there is no header row. Start with from_x,from_y,from_z,to_x,to_y,to_z or with from,to.");
  return queries;
}

std::vector<RouteQuery> read_queries(const std::string& path) {
  const std::string text = read_text(path);
  return within(path, [&] { return parse_queries(text); });
}

}  // namespace voxway
