#include "draw/picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "io/fail.hpp"

namespace voxway {

Rgb mix(Rgb from, Rgb to, double share) {
  const auto channel = [&](int a, int b) {
    return static_cast<std::uint8_t>(std::lround(a + (b - a) * share));
  };
  return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b)};
}

Rgb ramp_colour(double share) {
  constexpr std::array<Rgb, 5> stops = {
      {{40, 30, 100}, {45, 95, 160}, {35, 155, 145}, {120, 200, 90}, {250, 230, 80}}};
  const double along = share > 0 ? std::min(share, 1.0) * (stops.size() - 1) : 0;
  const std::size_t low = std::min(static_cast<std::size_t>(along), stops.size() - 2);
  return mix(stops[low], stops[low + 1], along - low);
}

Rgb category_colour(std::uint32_t number) {
  constexpr double golden_turn = 0.381966;  // No number of these turns comes back to the same hue.
  constexpr double full_turn = 6.283185;
  const double hue = 0.2 + number * golden_turn;
  const auto channel = [&](double phase) {
    return static_cast<std::uint8_t>(150 + 85 * std::cos(full_turn * (hue - phase)));
  };
  return {channel(0), channel(1.0 / 3), channel(2.0 / 3)};
}

Rgb material_colour(const GridFile& grid, std::uint8_t material) {
  if (material < grid.palette.size())
    return {grid.palette[material][0], grid.palette[material][1], grid.palette[material][2]};
  return grid.materials.empty() ? Rgb{190, 198, 210} : category_colour(material);
}

void check_picture_size(std::int64_t width, std::int64_t height) {
  constexpr std::int64_t max_side = 65535;  // What a GIF can hold.
  constexpr std::int64_t max_pixels = std::int64_t{1} << 28;
  if (width < 1 || height < 1 || width > max_side || height > max_side || width * height > max_pixels) {
    fail(
        "cannot draw a picture of {} x {} pixels: a side has 1 to {} and the whole at most {}; draw a "
        "smaller part, or at a smaller scale",
        width, height, max_side, max_pixels);
  }
}

void check_picture(const Picture& picture) {
  check_picture_size(picture.size().x, picture.size().y);
  if (picture.size().z != 1) throw Error("a picture has one slice; cut this grid with draw_slice");
}

Picture blank_picture(std::int64_t width, std::int64_t height) {
  check_picture_size(width, height);
  return Picture({static_cast<int>(width), static_cast<int>(height)}, white);
}

}  // namespace voxway
