#include "draw/voxel_picture.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "voxel/chunk.hpp"

namespace voxway {
namespace {

constexpr int slice_pixels = 512;  // What the longer side is enlarged to, at most.
constexpr int sheet_pixels = 900;
constexpr int mesh_pixels = 640;
constexpr int largest_scale = 32;
constexpr int ruled_scale = 8;  // From here on, lines part the cells.
constexpr int margin = 12;

int scale_for(std::int64_t cells, int pixels) {
  return static_cast<int>(
      std::clamp<std::int64_t>(pixels / std::max<std::int64_t>(cells, 1), 1, largest_scale));
}

void paint_slice(const GridView& view, int at, int scale, int left, int top, Picture& picture) {
  const Size size = voxel::to_slice_axes(view.size, view.axis);
  for (int row = 0; row < size.y; ++row) {
    const int y = top + (view.flip ? size.y - 1 - row : row) * scale;
    for (int column = 0; column < size.x; ++column) {
      const Rgb colour = view.colour(voxel::from_slice_axes(Cell{column, row, at}, view.axis));
      const Rgb edge = scale >= ruled_scale ? mix(colour, {128, 128, 128}, 0.25) : colour;
      for (int down = 0; down < scale; ++down) {
        Rgb* const pixels = &picture.at(left + column * scale, y + down);
        std::fill_n(pixels, scale, down == scale - 1 ? edge : colour);
        pixels[scale - 1] = edge;
      }
    }
  }
}

/// One cell's part of a quad.
struct Tile {
  std::int64_t depth;
  const Quad* quad;
  int column;
  int row;
};

/// Seen along (1, 1, 1), cubes hide each other in the order of the sums of their coordinates.
std::vector<Tile> visible_tiles(std::span<const Quad> quads) {
  std::vector<Tile> tiles;
  for (const Quad& quad : quads) {
    const std::int64_t depth = std::int64_t{quad.cell.x} + quad.cell.y + quad.cell.z;
    for (int row = 0; quad.positive && row < quad.height; ++row) {
      for (int column = 0; column < quad.width; ++column)
        tiles.push_back({depth + column + row, &quad, column, row});
    }
  }
  std::ranges::stable_sort(tiles, {}, &Tile::depth);
  return tiles;
}

/// An isometric view that fits some quads.
class CornerView {
 public:
  CornerView(std::span<const Quad> quads, Axis up) : up_(up) {
    constexpr double far = std::numeric_limits<double>::infinity();
    Dot low = {far, far}, high = {-far, -far};
    for (const Quad& quad : quads) {
      for (const Cell corner : quad.corners()) {
        const Dot spot = project({1.0 * corner.x, 1.0 * corner.y, 1.0 * corner.z});
        low = {std::min(low.x, spot.x), std::min(low.y, spot.y)};
        high = {std::max(high.x, spot.x), std::max(high.y, spot.y)};
      }
    }
    if (quads.empty()) low = high = {};
    scale_ = mesh_pixels / std::max({high.x - low.x, high.y - low.y, 1.0});
    shift_ = {margin - low.x * scale_, margin - low.y * scale_};
    far_corner_ = {high.x * scale_ + shift_.x + margin, high.y * scale_ + shift_.y + margin};
  }

  [[nodiscard]] Picture canvas() const { return {std::lround(far_corner_.x), std::lround(far_corner_.y)}; }
  [[nodiscard]] double scale() const { return scale_; }

  /// Fills a rectangle of a quad's plane, given in cells from the quad's first corner.
  void fill(const Quad& quad, Dot low, Dot high, Rgb colour, Picture& picture) const {
    const Cell first = voxel::to_slice_axes(quad.cell, quad.axis);
    const auto spot = [&](double column, double row) {
      return project(
          voxel::from_slice_axes(Point{first.x + column, first.y + row, first.z + 1.0}, quad.axis));
    };
    picture.triangle(spot(low.x, low.y), spot(high.x, low.y), spot(high.x, high.y), colour);
    picture.triangle(spot(low.x, low.y), spot(low.x, high.y), spot(high.x, high.y), colour);
  }

 private:
  [[nodiscard]] Dot project(Point p) const {
    const Point y_up = up_ == Axis::z ? Point{p.y, p.z, p.x} : p;
    const double across = (y_up.x - y_up.z) * std::sqrt(0.75), down = (y_up.x + y_up.z) / 2 - y_up.y;
    return {across * scale_ + shift_.x, down * scale_ + shift_.y};
  }

  Axis up_;
  double scale_ = 1;
  Dot shift_;
  Dot far_corner_;
};

}  // namespace

int GridView::slices() const { return voxel::to_slice_axes(size, axis).z; }

Picture draw_slice(const GridView& view, int at) {
  voxel::check_slice(view.size, view.axis, at);
  const Size size = voxel::to_slice_axes(view.size, view.axis);
  const int scale = scale_for(std::max(size.x, size.y), slice_pixels);
  Picture picture(std::int64_t{size.x} * scale, std::int64_t{size.y} * scale);
  paint_slice(view, at, scale, 0, 0, picture);
  return picture;
}

Picture draw_contact_sheet(const GridView& view) {
  const Size size = voxel::to_slice_axes(view.size, view.axis);
  const auto label = [&](int at) {
    return std::string{"xyz"[static_cast<int>(view.axis)], ' '} + std::to_string(at);
  };
  // The sheet is about one and a half times as wide as it is high.
  const int label_width = Picture::text_width(label(size.z));
  const double tallness = 1.0 * (size.y + Picture::text_height) / std::max(size.x, label_width);
  const auto columns = std::min<std::int64_t>(size.z, std::ceil(std::sqrt(1.5 * size.z * tallness)));
  const std::int64_t rows = (size.z + columns - 1) / columns;
  const int scale = scale_for(std::max(columns * size.x, rows * size.y), sheet_pixels);
  const std::int64_t width = std::max(size.x * scale, label_width) + margin;
  const std::int64_t height = std::int64_t{size.y} * scale + Picture::text_height + margin;
  Picture sheet(columns * width + margin, rows * height + margin);
  for (int at = 0; at < size.z; ++at) {
    const auto left = static_cast<int>(at % columns * width + margin),
               top = static_cast<int>(at / columns * height + margin);
    sheet.text(left, top, label(at), solid_colour);
    paint_slice(view, at, scale, left, top + Picture::text_height, sheet);
  }
  return sheet;
}

Picture draw_quads(std::span<const Quad> quads, const std::function<Rgb(std::uint8_t)>& material_colour,
                   Axis up) {
  const CornerView view(quads, up);
  Picture picture = view.canvas();
  const double outline = view.scale() >= 3 ? 0.7 / view.scale() : 0;
  for (const Tile& tile : visible_tiles(quads)) {
    const Quad& quad = *tile.quad;
    const double shadow = quad.axis == up ? 0 : quad.axis == Axis::x ? 0.35 : 0.18;
    const Rgb colour = mix(material_colour(quad.material), {}, shadow);
    const Dot low = {1.0 * tile.column, 1.0 * tile.row}, high = {low.x + 1, low.y + 1};
    view.fill(quad, low, high, outline > 0 ? mix(colour, {}, 0.3) : colour, picture);
    if (outline == 0) continue;
    view.fill(quad, {std::max(low.x, outline), std::max(low.y, outline)},
              {std::min(high.x, quad.width - outline), std::min(high.y, quad.height - outline)}, colour,
              picture);
  }
  return picture;
}

}  // namespace voxway
