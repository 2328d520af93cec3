// The slices of a grid, with each cell a square of whole pixels.
#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "draw/canvas.hpp"
#include "voxel/chunk.hpp"

namespace voxway {
namespace {

constexpr int slice_pixels = 512;  // What the longer side is enlarged to, at most.
constexpr int sheet_pixels = 900;
constexpr int largest_scale = 32;
constexpr int ruled_scale = 8;  // From here on, lines part the cells.
constexpr int margin = 12;

int scale_for(std::int64_t cells, int pixels) {
  return static_cast<int>(
      std::clamp<std::int64_t>(pixels / std::max<std::int64_t>(cells, 1), 1, largest_scale));
}

void paint_slice(const GridView& view, int at, int scale, int left, int top, Picture& picture) {
  const Size size = to_slice_axes(view.size, view.axis);
  for (int row = 0; row < size.y; ++row) {
    const int y = top + (view.flip ? size.y - 1 - row : row) * scale;
    for (int column = 0; column < size.x; ++column) {
      const Rgb colour = view.colour(from_slice_axes(Cell{column, row, at}, view.axis));
      const Rgb edge = scale >= ruled_scale ? mix(colour, {128, 128, 128}, 0.25) : colour;
      for (int down = 0; down < scale; ++down) {
        Rgb* const pixels = &picture[Cell{left + column * scale, y + down}];
        std::fill_n(pixels, scale, down == scale - 1 ? edge : colour);
        pixels[scale - 1] = edge;
      }
    }
  }
}

}  // namespace

Picture draw_slice(const GridView& view, int at) {
  voxel::check_slice(view.size, view.axis, at);
  const Size size = to_slice_axes(view.size, view.axis);
  const int scale = scale_for(std::max(size.x, size.y), slice_pixels);
  Picture picture = blank_picture(std::int64_t{size.x} * scale, std::int64_t{size.y} * scale);
  paint_slice(view, at, scale, 0, 0, picture);
  if (const Cell dot = to_slice_axes(view.dot.value_or(Cell{}), view.axis); view.dot && dot.z == at) {
    const Dot centre{(dot.x + 0.5) * scale, (view.flip ? size.y - 0.5 - dot.y : dot.y + 0.5) * scale};
    paint(picture, [&](Canvas& canvas) {
      canvas.draw(disc(centre, 6, white));
      canvas.draw(disc(centre, 4, goal_colour));
    });
  }
  return picture;
}

Picture draw_contact_sheet(const GridView& view) {
  voxel::check_slice(view.size, view.axis, 0);
  const Size size = to_slice_axes(view.size, view.axis);
  const auto label = [&](int at) {
    return std::string{"xyz"[static_cast<int>(view.axis)], ' '} + std::to_string(at);
  };
  // The sheet is about one and a half times as wide as it is high.
  const int label_width = text_width(label(size.z));
  const double tallness = 1.0 * (size.y + Label::line_height) / std::max(size.x, label_width);
  const auto columns = std::min<std::int64_t>(size.z, std::ceil(std::sqrt(1.5 * size.z * tallness)));
  const std::int64_t rows = (size.z + columns - 1) / columns;
  const int scale = scale_for(std::max(columns * size.x, rows * size.y), sheet_pixels);
  const std::int64_t width = std::max(size.x * scale, label_width) + margin;
  const std::int64_t height = std::int64_t{size.y} * scale + Label::line_height + margin;
  Picture sheet = blank_picture(columns * width + margin, rows * height + margin);
  std::vector<Label> labels;
  for (int at = 0; at < size.z; ++at) {
    const auto left = static_cast<int>(at % columns * width + margin),
               top = static_cast<int>(at / columns * height + margin);
    labels.push_back({{1.0 * left, 1.0 * top}, label(at), solid_colour});
    paint_slice(view, at, scale, left, top + Label::line_height, sheet);
  }
  paint(sheet, [&](Canvas& canvas) {
    for (const Label& number : labels) canvas.draw(number);
  });
  return sheet;
}

}  // namespace voxway
