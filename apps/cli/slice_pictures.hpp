// Pictures of a grid's slices, and the arguments that choose them.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "command.hpp"
#include "voxway/draw.hpp"

namespace voxway::cli {

/// Solid cells in their materials' colours, and free cells light. It refers to `grid`.
std::function<Rgb(Cell)> cell_colours(const GridFile& grid);

/// Which slices of a grid to show.
class SliceArguments {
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
  std::string axis_;
  std::optional<int> at_;
  bool flip_ = false;
};

/// A view of a minimap, with its heights coloured from `low` to `high`. It refers to `tops`.
GridView height_view(const Grid3D<int>& tops, int low, int high, bool flip);

}  // namespace voxway::cli
