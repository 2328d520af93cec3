#include "slice_pictures.hpp"

#include <algorithm>

#include "values.hpp"

namespace voxway::cli {
namespace {

constexpr const char* axes = "x|y|z";

}  // namespace

std::function<Rgb(Cell)> cell_colours(const GridFile& grid) {
  std::vector<Rgb> colours(256);
  for (std::size_t material = 0; material < colours.size(); ++material)
    colours[material] = material_colour(grid, material);
  return [&grid, colours](Cell c) {
    return !grid.solid[c] ? free_colour : grid.materials.empty() ? solid_colour : colours[grid.materials[c]];
  };
}

std::vector<Option> SliceArguments::options(std::vector<Option> own, const char* at_help) {
  own.push_back({"--axis", &axis_, "The axis that slices are stacked along. Default: z", axes});
  own.push_back({"--at", &at_, at_help, "N"});
  own.push_back(
      {"--flip", &flip_, "Put row 0 at the bottom of pictures, so that a side view stands upright"});
  return own;
}

Axis SliceArguments::axis() const { return choice<Axis>(axes, axis_).value_or(Axis::z); }

GridView SliceArguments::view(Size size, std::function<Rgb(Cell)> colour) const {
  return {size, std::move(colour), axis(), flip_};
}

void SliceArguments::write(const std::string& path, Size size, std::function<Rgb(Cell)> colour) const {
  const GridView grid = view(size, std::move(colour));
  const int count = at_ ? 1 : grid.slices();
  const auto frame = [&](std::size_t i) { return draw_slice(grid, at_.value_or(static_cast<int>(i))); };
  if (file_type(path) == ".gif") return write_animation(path, count, frame);
  write_picture(path, count == 1 ? frame(0) : draw_contact_sheet(grid));
}

GridView height_view(const Grid3D<int>& tops, int low, int high, bool flip) {
  const auto colour = [&tops, low, high](Cell c) {
    return tops[c] < 0 ? free_colour : ramp_colour((tops[c] - low) / std::max(1.0, 1.0 * high - low));
  };
  return {tops.size(), colour, Axis::z, flip};
}

}  // namespace voxway::cli
