// The maps and scenarios of the Moving AI benchmarks (Sturtevant 2012; Brewer and Sturtevant 2018).
#include <cmath>
#include <vector>

#include "io/fail.hpp"
#include "io/file.hpp"
#include "io/grid/grid_file.hpp"
#include "io/lines.hpp"

namespace voxway {
namespace {

/// The words of the current line, which spaces or tabs separate.
class Words {
 public:
  explicit Words(const Lines& lines) : row_(lines.number()) {
    for (std::string_view rest = lines.text(); !rest.empty();) {
      words_.push_back(rest.substr(0, rest.find_first_of(" \t")));
      rest = trimmed(rest.substr(words_.back().size()));
    }
  }

  [[nodiscard]] std::size_t size() const { return words_.size(); }
  [[nodiscard]] bool starts_with(std::string_view key) const { return lower_case(words_[0]) == key; }
  [[nodiscard]] bool ends_in_number() const { return parse_number(words_.back()).has_value(); }

  [[nodiscard]] double number(std::size_t i) const {
    const auto value = parse_number(words_[i]);
    if (!value) fail("row {}: \"{}\" is not a number. Write it like 12.5.", row_, excerpt(words_[i]));
    return *value;
  }

  [[nodiscard]] std::int64_t integer(std::size_t i) const {
    const double value = number(i);
    if (value != std::floor(value) || std::abs(value) > 1e15) {
      fail("row {}: {} is not a number of cells. Use a whole number.", row_, value);
    }
    return std::int64_t(value);
  }

  /// The cell whose coordinates start at word `i`.
  [[nodiscard]] Cell cell(std::size_t i, bool is_2d, Size size) const {
    const std::int64_t x = integer(i);
    const std::int64_t y = integer(i + 1);
    const std::int64_t z = is_2d ? 0 : integer(i + 2);
    if (std::min({x, y, z}) < 0 || x >= size.x || y >= size.y || z >= size.z) {
      fail("row {}: the cell {},{}{} is outside the grid of {} cells. Count from 0.", row_, x, y,
           is_2d ? "" : fmt::format(",{}", z), to_string(size));
    }
    return {int(x), int(y), int(z)};
  }

 private:
  std::size_t row_;
  std::vector<std::string_view> words_;
};

Size parse_map_header(Lines& lines) {
  std::optional<std::int64_t> width;
  std::optional<std::int64_t> height;
  while (lines.next_filled()) {
    const Words words(lines);
    if (words.size() == 2 && words.starts_with("width")) width = words.integer(1);
    if (words.size() == 2 && words.starts_with("height")) height = words.integer(1);
    if (width && height && words.starts_with("map")) return promised_size(*width, *height, 1);
  }
  fail(
      "the header is incomplete. Start with the lines \"type octile\", \"height H\", \"width W\" and "
      "\"map\".");
}

void add_2d_query(Scenario& scenario, const Words& words, Size size, std::size_t row) {
  // Counted from the end, since the map's name may hold spaces.
  const std::size_t first = words.size() - 7;
  if (words.integer(first) != size.x || words.integer(first + 1) != size.y || size.z != 1) {
    fail("row {} is for a map of {} x {} cells, but the grid has {}. Use the map that it names.", row,
         words.integer(first), words.integer(first + 1), to_string(size));
  }
  scenario.queries.push_back({words.cell(first + 2, true, size), words.cell(first + 4, true, size)});
  scenario.costs.push_back(words.number(first + 6));
}

}  // namespace

GridFile parse_map(std::string_view text) {
  Lines lines(text);
  const Size size = parse_map_header(lines);
  std::vector<std::string_view> rows;
  while (lines.next_filled()) {
    const std::string_view row = rows.emplace_back(lines.text());
    if (row.size() != std::size_t(size.x)) {
      fail("row {} has {} cells, but the header promises {}. Make them agree.", lines.number(), row.size(),
           size.x);
    }
    if (const std::size_t x = row.find_first_not_of(".GS@OTW#"); x != std::string_view::npos) {
      fail("row {}, column {}: \"{}\" is no terrain. Use . G S for ground, and @ O T W for walls.",
           lines.number(), x + 1, excerpt(row.substr(x)));
    }
  }
  if (rows.size() != std::size_t(size.y)) {
    fail("the header promises {} rows, but {} follow. Make them agree.", size.y, rows.size());
  }
  GridFile grid{BitGrid(size), true};
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      grid.solid.set({x, y}, rows[y][x] != '.' && rows[y][x] != 'G' && rows[y][x] != 'S');
    }
  }
  return grid;
}

GridFile parse_3dmap(std::string_view text) {
  Lines lines(text);
  lines.next_filled();
  const Words header(lines);
  if (header.size() != 4 || !header.starts_with("voxel")) {
    fail("row {} is not the header. Start with \"voxel X Y Z\".", lines.number());
  }
  const Size size = promised_size(header.integer(1), header.integer(2), header.integer(3));
  GridFile grid{BitGrid(size)};
  while (lines.next_filled()) {
    const Words words(lines);
    if (words.size() != 3) fail("row {} is not a voxel. Write it as \"x y z\".", lines.number());
    grid.solid.set(words.cell(0, false, size));
  }
  return grid;
}

Scenario parse_scenario(std::string_view text, Size size) {
  Scenario scenario;
  for (Lines lines(text); lines.next_filled();) {
    const Words words(lines);
    if (words.size() >= 9) {
      add_2d_query(scenario, words, size, lines.number());
    } else if (words.size() == 8 && size.z > 1) {
      scenario.queries.push_back({words.cell(0, false, size), words.cell(3, false, size)});
      scenario.costs.push_back(words.number(6));
    } else if (!scenario.queries.empty() ||
               (words.size() > 1 && words.ends_in_number() && !words.starts_with("version"))) {
      // Only the version and the map's name may stand above the queries.
      fail("row {} has {} values. Write \"{}\".", lines.number(), words.size(),
           size.z == 1 ? "bucket map width height sx sy gx gy length" : "sx sy sz gx gy gz length ratio");
    }
  }
  if (scenario.queries.empty()) fail("there are no queries. Give a Moving AI .scen or .3dscen file.");
  return scenario;
}

Scenario read_scenario(const std::string& path, Size size) {
  const std::string text = read_text(path);
  return within(path, [&] { return parse_scenario(text, size); });
}

}  // namespace voxway
