// Grids as the bytes of files. A .npy array has the shape (z, y, x), or (y, x) if `is_2d` and z is 1.
#pragma once

#include <cstdint>
#include <string>

#include "voxway/grid.hpp"

namespace voxway {

/// One byte for each cell: 1 if solid, otherwise 0.
std::string encode_npy(const BitGrid& grid, bool is_2d);
std::string encode_npy(const Grid3D<float>& grid, bool is_2d);
std::string encode_npy(const Grid3D<std::int32_t>& grid, bool is_2d);
std::string encode_npy(const Grid3D<std::uint32_t>& grid, bool is_2d);

/// A line for each row, '#' for solid and '.' for free, with an empty line between slices.
std::string encode_txt(const BitGrid& grid);

}  // namespace voxway
