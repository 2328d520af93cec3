// A point cloud as text, with a point on each line. The format has no specification, so this reads what
// scanners, CloudCompare and spreadsheets write.
#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "io/fail.hpp"
#include "io/lines.hpp"
#include "io/mesh/mesh_formats.hpp"
#include "io/model/model_builder.hpp"
#include "io/model/read_options.hpp"

namespace voxway {
namespace {

/// A comma separates only if nothing else does, so that a decimal comma is refused and not misread.
void split_xyz_line(std::string_view line, std::vector<std::string_view>& fields) {
  const auto split_at = [&](char separator) {
    fields.clear();
    for (std::size_t from = 0, to = 0; to != std::string_view::npos; from = to + 1) {
      to = line.find(separator, from);
      fields.push_back(trimmed(line.substr(from, to - from)));
    }
  };
  fields.clear();
  for (std::string_view rest = line; !rest.empty();) fields.push_back(take_word(rest));
  if (line.find(';') != std::string_view::npos) {
    split_at(';');
  } else if (line.find('\t') != std::string_view::npos && !parse_number(fields[0]) &&
             std::isalpha(static_cast<unsigned char>(line[0])) != 0) {
    split_at('\t');  // A heading may have a space in it.
  } else if (fields.size() < 3 || fields[0].ends_with(',') || fields[1] == "," ||
             std::count(fields[0].begin(), fields[0].end(), ',') > 1) {
    split_at(',');
  }
  for (std::string_view& field : fields) {
    if (field.size() >= 2 && field.starts_with('"') && field.ends_with('"'))
      field = field.substr(1, field.size() - 2);
  }
}

struct XyzColumns {
  std::array<std::size_t, 3> places = {0, 1, 2};
  double metres = 1;  ///< To their unit.
};

/// Sets `columns` if these are headings that include x, y and z. A unit in brackets is part of the heading
/// before it, and a label such as "Format:" is none.
void find_xyz_columns(const std::vector<std::string_view>& fields, XyzColumns& columns) {
  std::vector<std::string> headings;
  for (const std::string_view field : fields) {
    if (field.ends_with(':')) {
      headings.clear();
    } else if (!headings.empty() && field.find_first_of("([") == 0) {
      headings.back() += lower_case(field);
    } else {
      headings.push_back(lower_case(field));
    }
  }
  XyzColumns found;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto names_axis = [&](const std::string& heading) {
      return heading.substr(0, heading.find_first_of(" ([_/")) == std::string(1, "xyz"[axis]);
    };
    found.places[axis] = std::ranges::find_if(headings, names_axis) - headings.begin();
    if (found.places[axis] == headings.size()) return;
  }
  std::string unit = headings[found.places[0]].substr(1);
  std::erase_if(unit, [](char letter) { return letter < 'a' || letter > 'z'; });
  constexpr std::array units = {"mm", "cm", "m", "in", "ft"};
  if (const auto known = std::ranges::find(units, unit); known != units.end())
    found.metres = metres_per_unit({.unit = static_cast<Unit>(known - units.begin())});
  columns = found;
}

}  // namespace

Model parse_xyz(std::string bytes, const ReadOptions& options) {
  const std::string text = as_text(std::move(bytes));
  const auto is_number = [](std::string_view field) {
    return parse_number(field) || is_missing_number(field);
  };
  Model model;
  XyzColumns columns;
  std::vector<std::string_view> fields;
  Lines lines(text);
  const auto read_line = [&] {
    const std::size_t start = lines.text().find_first_not_of("#/ \t");
    if (lines.text().find_first_not_of("#/ \t,;") == std::string_view::npos) return;
    split_xyz_line(lines.text().substr(start), fields);
    // Before the first point there may be a title, a count and headings.
    const bool has_point =
        fields.size() > 1 && (std::count_if(fields.begin(), fields.end(), is_number) >= 2 ||
                              lines.text().find_first_of("+-.0123456789") == 0);
    if (model.vertices.empty() && !has_point) return find_xyz_columns(fields, columns);
    if (start > 0) return;
    // The words of a comment such as "columns are x y z" lie beyond the last column.
    if (model.vertices.empty() && std::ranges::max(columns.places) >= fields.size())
      columns.places = XyzColumns().places;
    const auto coordinate = [&](int axis) -> double {
      if (columns.places[axis] >= fields.size()) fail("it has too few numbers for a point. Give x, y and z.");
      const std::string_view field = fields[columns.places[axis]];
      if (const auto value = parse_number(field)) return *value * metres_per_unit(options, columns.metres);
      if (is_missing_number(field)) return NAN;
      fail("\"{}\" is not a finite number like 1.5. Correct it, or export the file again.", excerpt(field));
    };
    const Point point = {coordinate(0), coordinate(1), coordinate(2)};
    if (!std::isnan(point.x + point.y + point.z)) add_point(model, point);
  };
  try {
    while (lines.next_filled()) read_line();
  } catch (const Error& error) {
    fail_at(fmt::format("line {}", lines.number()), error);
  }
  if (model.vertices.empty()) fail("there are no points in it. Give x, y and z on each line.");
  return model;
}

}  // namespace voxway
