#include "voxel_arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "arguments.hpp"
#include "io/fail.hpp"
#include "io/file.hpp"
#include "io/grid_file.hpp"
#include "io/grid_writer.hpp"
#include "io/quad_surface.hpp"

namespace voxway::cli {
namespace {

Axis axis_named(const std::string& name) { return name == "x" ? Axis::x : name == "y" ? Axis::y : Axis::z; }

}  // namespace

Option grid_option(std::string& path, bool required) {
  return {"GRID", &path, "A grid: .npy, .txt, .json, .csv, .vox, .map, .3dmap, .png or .pgm", "", required};
}

Option border_option(std::string& name) {
  return {"--border", &name, "What lies beyond the edge of the grid. Default: empty", "empty|solid|wrap"};
}

Option up_option(std::string& name) {
  return {"--up", &name, "The axis that points up. Default: z in .vox files and 2D grids, else y", "y|z"};
}

Border border_named(const std::string& name) {
  return name == "solid" ? Border::fill : name == "wrap" ? Border::wrap : Border::ignore;
}

Axis up_axis(const std::string& name, const std::string& path, const GridFile& grid) {
  if (!name.empty()) return axis_named(name);
  return grid.is_2d || extension_of(path) == ".vox" ? Axis::z : Axis::y;
}

std::vector<int> whole_numbers(const char* flag, const std::string& text, std::size_t fewest,
                               std::size_t most, const char* form) {
  const std::vector<double> numbers = parse_numbers(text).value_or(std::vector<double>{});
  const auto is_whole = [](double number) {
    return std::abs(number) <= Size::max_side && number == std::floor(number);
  };
  if (numbers.size() < fewest || numbers.size() > most || !std::ranges::all_of(numbers, is_whole)) {
    fail("{}: \"{}\" is not {} in whole numbers of up to 2^30.", flag, text, form);
  }
  return {numbers.begin(), numbers.end()};
}

Cell cell_in(Size size, const char* flag, const std::string& text) {
  std::vector<int> numbers = whole_numbers(flag, text, size.z == 1 ? 2 : 3, 3, size.z == 1 ? "X,Y" : "X,Y,Z");
  numbers.resize(3);
  const Cell cell = {numbers[0], numbers[1], numbers[2]};
  if (!size.contains(cell))
    fail("{}: {} is outside the {} grid, whose cells count from 0.", flag, text, to_string(size));
  return cell;
}

std::string output_type(const std::string& path, std::initializer_list<std::string_view> allowed) {
  std::string type = extension_of(path);
  if (!path.empty() && std::ranges::find(allowed, type) == allowed.end()) {
    fail("{}: this command cannot write {}. Use one of: {}", path,
         type.empty() ? "a file without an extension" : "the type " + type, fmt::join(allowed, " "));
  }
  return type;
}

void write_cells(const std::string& path, const BitGrid& solid, bool is_2d) {
  write_file(path, extension_of(path) == ".txt" ? encode_txt(solid) : encode_npy(solid, is_2d));
}

JsonWriter& add_size(JsonWriter& json, Size size) {
  return json.key("size").begin_array().value(size.x).value(size.y).value(size.z).end_array();
}

std::function<Rgb(Cell)> cell_colours(const GridFile& grid) {
  std::vector<Rgb> colours(256);
  for (std::size_t material = 0; material < colours.size(); ++material)
    colours[material] = material_colour(grid, material);
  return [&grid, colours](Cell c) {
    return !grid.solid[c] ? free_colour : grid.materials.empty() ? solid_colour : colours[grid.materials[c]];
  };
}

std::vector<Option> ViewArguments::options(std::vector<Option> own, const char* at_help) {
  own.push_back({"--axis", &axis_, "The axis that slices are stacked along. Default: z", "x|y|z"});
  own.push_back({"--at", &at_, at_help, "N"});
  own.push_back(
      {"--flip", &flip_, "Put row 0 at the bottom of pictures, so that a side view stands upright"});
  return own;
}

Axis ViewArguments::axis() const { return axis_named(axis_); }

GridView ViewArguments::view(Size size, std::function<Rgb(Cell)> colour) const {
  return {size, std::move(colour), axis(), flip_};
}

void ViewArguments::write(const std::string& path, Size size, std::function<Rgb(Cell)> colour) const {
  const GridView grid = view(size, std::move(colour));
  const int count = at_ ? 1 : grid.slices();
  const auto frame = [&](std::size_t i) { return draw_slice(grid, at_.value_or(static_cast<int>(i))); };
  if (extension_of(path) == ".gif") return write_file(path, encode_gif(count, frame));
  write_file(path, encode_png(count == 1 ? frame(0) : draw_contact_sheet(grid)));
}

GridView height_view(const Grid3D<int>& tops, int low, int high, bool flip) {
  const auto colour = [&tops, low, high](Cell c) {
    return tops[c] < 0 ? free_colour : ramp_colour((tops[c] - low) / std::max(1.0, 1.0 * high - low));
  };
  return {tops.size(), colour, Axis::z, flip};
}

}  // namespace voxway::cli
