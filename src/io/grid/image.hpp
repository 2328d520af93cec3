// PNG, JPEG, BMP and Netpbm pictures as shades of grey.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "voxway/grid.hpp"

namespace voxway {

/// Rows run from the top down.
struct Image {
  Size size;
  std::vector<std::uint8_t> grey;        ///< 0 is black.
  std::vector<std::uint8_t> alpha = {};  ///< 0 is transparent. Empty if all is opaque.
};

/// The first bytes tell the format.
Image decode_image(std::string_view bytes);

/// A PNG file without its gAMA chunk, so that its shades are decoded as they are stored. Any other file as it
/// is.
std::string without_gamma(std::string bytes);

/// Sets the cells for which `is_wall(grey, alpha)` holds.
template <class IsWall>
BitGrid walls_of(const Image& image, IsWall is_wall) {
  BitGrid walls(image.size);
  std::size_t i = 0;
  for (int y = 0; y < image.size.y; ++y) {
    const auto row = walls.row(y);
    for (int x = 0; x < image.size.x; ++x, ++i) {
      const bool wall = is_wall(image.grey[i], image.alpha.empty() ? 255 : image.alpha[i]);
      row[x >> 6] |= std::uint64_t{wall} << (x & 63);
    }
  }
  return walls;
}

/// The pixels that are darker than mid grey when the picture lies on white paper.
BitGrid dark_pixels(const Image& image);

}  // namespace voxway
