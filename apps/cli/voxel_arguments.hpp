// The arguments and outputs that the voxel commands share.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "command.hpp"
#include "io/voxel_picture.hpp"
#include "voxway/io.hpp"

namespace voxway::cli {

Option grid_option(std::string& path, bool required = true);
Option border_option(std::string& name);
Option up_option(std::string& name);

Border border_named(const std::string& name);
/// The axis that is named, or else z for a .vox file or a 2D grid, and y for any other.
Axis up_axis(const std::string& name, const std::string& path, const GridFile& grid);

/// From `fewest` to `most` whole numbers with commas between them. `form` shows a user how to write them.
std::vector<int> whole_numbers(const char* flag, const std::string& text, std::size_t fewest,
                               std::size_t most, const char* form);
/// A cell inside the grid. Z may be left out where there is one slice.
Cell cell_in(Size size, const char* flag, const std::string& text);

/// The extension of an output file, which has to be one of those `allowed`. Empty if `path` is.
std::string output_type(const std::string& path, std::initializer_list<std::string_view> allowed);

/// Writes a .npy or .txt file.
void write_cells(const std::string& path, const BitGrid& solid, bool is_2d);
/// Adds the field "size".
JsonWriter& add_size(JsonWriter& json, Size size);

/// Solid cells in their materials' colours, and free cells light. It refers to `grid`.
std::function<Rgb(Cell)> cell_colours(const GridFile& grid);

/// Which slices of a grid to show.
class ViewArguments {
 public:
  /// A command's `own` options, then --axis, --at and --flip.
  std::vector<Option> options(std::vector<Option> own,
                              const char* at_help = "The slice to show, from 0. Default: all of them");

  [[nodiscard]] Axis axis() const;
  [[nodiscard]] std::optional<int> at() const { return at_; }
  [[nodiscard]] GridView view(Size size, std::function<Rgb(Cell)> colour) const;
  /// Writes one slice, or all of them: as a contact sheet in a .png file, or as the frames of a .gif file.
  void write(const std::string& path, Size size, std::function<Rgb(Cell)> colour) const;

 private:
  std::string axis_ = "z";
  std::optional<int> at_;
  bool flip_ = false;
};

/// A view of a minimap, with its heights coloured from `low` to `high`. It refers to `tops`.
GridView height_view(const Grid3D<int>& tops, int low, int high, bool flip);

}  // namespace voxway::cli
