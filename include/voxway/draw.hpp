// Pictures of grids, in voxway::draw. Routes, fields and meshes are drawn by their `write_` functions in
// io.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "voxway/io.hpp"

namespace voxway {

/// A colour in sRGB.
struct Rgb {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;

  friend bool operator==(const Rgb&, const Rgb&) = default;
};

inline constexpr Rgb free_colour = {244, 244, 240};
inline constexpr Rgb solid_colour = {66, 76, 96};
inline constexpr Rgb start_colour = {40, 160, 90};
inline constexpr Rgb goal_colour = {215, 50, 60};
inline constexpr Rgb path_colour = {50, 130, 230};

/// A colour for a quantity, from dark blue at 0 through green to yellow at 1. Lightness rises all the way.
Rgb ramp_colour(double share);
/// A colour for a category. Neighbouring numbers look far apart.
Rgb category_colour(std::uint32_t number);
/// The colour in the file's palette, or else one that tells the material from others.
Rgb material_colour(const GridFile& grid, std::uint8_t material);

/// One slice of pixels, with row 0 at the top. A side has from 1 to 65,535, and the whole at most 2^28.
using Picture = Grid3D<Rgb>;

/// A colour for each cell of a grid, and the way to cut it.
struct GridView {
  Size size;
  std::function<Rgb(Cell)> colour;
  Axis axis = Axis::z;
  bool flip = false;             ///< Row 0 is at the bottom.
  std::optional<Cell> dot = {};  ///< A cell that draw_slice marks with a red dot.

  [[nodiscard]] int slices() const { return to_slice_axes(size, axis).z; }
};

/// A small slice is enlarged by a whole number. Throws Error if `at` is outside the grid.
Picture draw_slice(const GridView& view, int at);
/// Every slice, each under its number.
Picture draw_contact_sheet(const GridView& view);
/// A path and the cells that its search explored. A 3D grid is seen along each axis, darker where more of the
/// way is solid. A 2D grid is shaded by its `weights`, if they are given.
Picture draw_search(const BitGrid& solid, const GridQuery& query, const GridPath& path,
                    const Grid3D<double>& weights = {});

/// Saves a `.png` file.
void write_picture(const std::string& path, const Picture& picture);
/// Saves a looping `.gif` file of ten frames a second. `frame(i)` is called once for each i below `count`, in
/// order, and must give pictures of one size. A frame keeps its 256 commonest colours.
void write_animation(const std::string& path, std::size_t count,
                     const std::function<Picture(std::size_t)>& frame);

}  // namespace voxway
