// Pictures of grids: slices, contact sheets, and meshes seen from a corner.
#pragma once

#include <functional>
#include <span>

#include "draw/picture.hpp"
#include "voxway/voxel.hpp"

namespace voxway {

inline constexpr Rgb free_colour = {244, 244, 240};
inline constexpr Rgb solid_colour = {66, 76, 96};
inline constexpr Rgb start_colour = {40, 160, 90};
inline constexpr Rgb goal_colour = {215, 50, 60};
inline constexpr Rgb path_colour = {50, 130, 230};

/// A colour for each cell of a grid, and the way to cut it.
struct GridView {
  Size size;
  std::function<Rgb(Cell)> colour;
  Axis axis = Axis::z;
  bool flip = false;  ///< Row 0 is at the bottom.

  [[nodiscard]] int slices() const;
};

/// A small slice is enlarged by a whole number. Throws Error if `at` is outside the grid.
Picture draw_slice(const GridView& view, int at);
/// Every slice, each under its number.
Picture draw_contact_sheet(const GridView& view);

/// The quads from above, with the outline of each. `up` is y or z.
Picture draw_quads(std::span<const Quad> quads, const std::function<Rgb(std::uint8_t)>& material_colour,
                   Axis up);

}  // namespace voxway
