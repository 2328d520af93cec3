// A path of cells, as `voxway search --json` prints it.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/fail.hpp"
#include "io/file.hpp"
#include "io/json.hpp"
#include "voxway/io.hpp"

namespace voxway {
namespace {

std::vector<Cell> cells_of(const nlohmann::json& root, Size size) {
  const nlohmann::json& list = root.contains("cells") ? root["cells"] : root;
  if (!list.is_array()) fail("it has no list of \"cells\". Save what voxway search --json prints.");
  const auto is_coordinate = [](const nlohmann::json& value) {
    const double number = value.is_number() ? value.get<double>() : -1;
    return number >= 0 && number <= Size::max_side && number == static_cast<int>(number);
  };
  std::vector<Cell> cells;
  for (const nlohmann::json& item : list) {
    if (!item.is_array() || item.size() < 2 || item.size() > 3 ||
        !std::all_of(item.begin(), item.end(), is_coordinate)) {
      fail("cell {} is not [x, y] or [x, y, z] in whole numbers from 0.", cells.size() + 1);
    }
    cells.push_back({item[0].get<int>(), item[1].get<int>(), item.size() == 3 ? item[2].get<int>() : 0});
    if (!size.contains(cells.back())) {
      fail("cell {}, {}, is outside the {} grid. Was the path found in another?", cells.size(), item.dump(),
           to_string(size));
    }
  }
  return cells;
}

}  // namespace

std::vector<Cell> read_path(const std::string& path, Size size) {
  const std::string text = read_text(path);
  return within(path, [&] { return cells_of(parse_json(text), size); });
}

}  // namespace voxway
