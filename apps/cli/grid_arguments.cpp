#include "grid_arguments.hpp"

#include <fmt/core.h>

#include "values.hpp"
#include "wording.hpp"

namespace voxway::cli {
namespace {

constexpr const char* borders = "empty|solid|wrap";

}  // namespace

Option grid_option(std::string& path, bool required) {
  return {"GRID", &path, "A grid: .npy, .txt, .json, .csv, .vox, .map, .3dmap, .png or .pgm", "", required};
}

Option border_option(std::string& name) {
  return {"--border", &name, "What lies beyond the edge of the grid. Default: empty", borders};
}

Border border_named(const std::string& name) { return choice<Border>(borders, name).value_or(Border::empty); }

Option up_option(std::string& name) {
  return {"--up", &name, "The axis that points up. Default: z in .vox files and 2D grids, else y", "y|z"};
}

Axis up_axis(const std::string& name, const std::string& path, const GridFile& grid) {
  if (!name.empty()) return name == "y" ? Axis::y : Axis::z;
  return grid.is_2d || file_type(path) == ".vox" ? Axis::z : Axis::y;
}

Option spacing_option(std::string& text) {
  return {"--spacing", &text, "The sides of a cell in any unit, from 1e-9 to 1e9, or one for all. Default: 1",
          "X,Y[,Z]"};
}

Point spacing_in(Size size, const std::string& text) {
  if (text.empty()) return {1, 1, 1};
  std::vector<double> sides = parse_numbers(text);
  if (sides.empty() || sides.size() > 3 || (sides.size() == 2 && size.z > 1))
    throw Error(fmt::format(
        "--spacing: \"{}\" is not one length, or one for each axis. Write it like 1,1,2.5.", excerpt(text)));
  sides.resize(3, double{sides.back()});
  return {sides[0], sides[1], sides[2]};
}

Cell cell_in(Size size, const char* flag, const std::string& text) {
  std::vector<int> numbers = whole_numbers(flag, text, size.z == 1 ? 2 : 3, 3, size.z == 1 ? "X,Y" : "X,Y,Z");
  numbers.resize(3);
  const Cell cell = {numbers[0], numbers[1], numbers[2]};
  if (!size.contains(cell))
    throw Error(
        fmt::format("{}: {} is outside the {} grid, whose cells count from 0.", flag, text, to_string(size)));
  return cell;
}

}  // namespace voxway::cli
