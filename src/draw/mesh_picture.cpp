// An isometric picture of a voxel mesh, by the painter's algorithm: the faces of cells are drawn from back to
// front, so that near ones cover far ones.
#include "draw/mesh_picture.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "draw/canvas.hpp"

namespace voxway {
namespace {

constexpr int mesh_pixels = 640;
constexpr int mesh_margin = 12;

/// One cell's part of a quad.
struct CellFace {
  std::int64_t depth;
  const Quad* quad;
  int column;
  int row;
};

/// Seen along (1, 1, 1), cubes hide each other in the order of the sums of their coordinates.
std::vector<CellFace> back_to_front(std::span<const Quad> quads) {
  std::vector<CellFace> faces;
  for (const Quad& quad : quads) {
    const std::int64_t depth = std::int64_t{quad.cell.x} + quad.cell.y + quad.cell.z;
    for (int row = 0; quad.positive && row < quad.height; ++row) {
      for (int column = 0; column < quad.width; ++column)
        faces.push_back({depth + column + row, &quad, column, row});
    }
  }
  std::ranges::stable_sort(faces, {}, &CellFace::depth);
  return faces;
}

/// An isometric view that fits some quads.
class CornerView {
 public:
  CornerView(std::span<const Quad> quads, Axis up) : up_(up) {
    constexpr double far = std::numeric_limits<double>::infinity();
    Dot low = {far, far}, high = {-far, -far};
    for (const Quad& quad : quads) {
      for (const Cell corner : quad.corners()) {
        const Dot pixel = project({1.0 * corner.x, 1.0 * corner.y, 1.0 * corner.z});
        low = {std::min(low.x, pixel.x), std::min(low.y, pixel.y)};
        high = {std::max(high.x, pixel.x), std::max(high.y, pixel.y)};
      }
    }
    if (quads.empty()) low = high = {};
    scale_ = mesh_pixels / std::max({high.x - low.x, high.y - low.y, 1.0});
    shift_ = {mesh_margin - low.x * scale_, mesh_margin - low.y * scale_};
    far_corner_ = {high.x * scale_ + shift_.x + mesh_margin, high.y * scale_ + shift_.y + mesh_margin};
  }

  [[nodiscard]] Picture blank() const {
    return blank_picture(std::lround(far_corner_.x), std::lround(far_corner_.y));
  }
  [[nodiscard]] double scale() const { return scale_; }

  /// The corners of a rectangle in a quad's plane, given in cells from the quad's first corner.
  [[nodiscard]] std::array<Dot, 4> corners(const Quad& quad, Dot low, Dot high) const {
    const Cell first = to_slice_axes(quad.cell, quad.axis);
    const auto pixel = [&](double column, double row) {
      return project(from_slice_axes(Point{first.x + column, first.y + row, first.z + 1.0}, quad.axis));
    };
    return {pixel(low.x, low.y), pixel(high.x, low.y), pixel(high.x, high.y), pixel(low.x, high.y)};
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

void draw_face(Canvas& canvas, const CornerView& view, const CellFace& face, Rgb colour) {
  const Quad& quad = *face.quad;
  const Dot low = {1.0 * face.column, 1.0 * face.row}, high = {low.x + 1, low.y + 1};
  // Cells of under three pixels have no room for outlines.
  if (view.scale() < 3) return canvas.draw(Fill{{view.corners(quad, low, high)}, colour, 1, false});

  // Each face reaches a little under its neighbours, or the background would show in their smoothed edges.
  const auto fill = [&](double overlap, double inset, Rgb shade) {
    const Dot first = {std::max(low.x - overlap, inset), std::max(low.y - overlap, inset)};
    const Dot last = {std::min(high.x + overlap, quad.width - inset),
                      std::min(high.y + overlap, quad.height - inset)};
    canvas.draw(Fill{{view.corners(quad, first, last)}, shade});
  };
  const double pixel = 1 / view.scale();
  if (low.x == 0 || low.y == 0 || high.x == quad.width || high.y == quad.height)
    fill(0.25 * pixel, -0.25 * pixel, mix(colour, {}, 0.3));
  fill(pixel, 0.6 * pixel, colour);
}

}  // namespace

Picture draw_quads(std::span<const Quad> quads, const GridFile& grid, Axis up) {
  const CornerView view(quads, up);
  Picture picture = view.blank();
  paint(picture, [&](Canvas& canvas) {
    for (const CellFace& face : back_to_front(quads)) {
      const double shadow = face.quad->axis == up ? 0 : face.quad->axis == Axis::x ? 0.35 : 0.18;
      draw_face(canvas, view, face, mix(material_colour(grid, face.quad->material), {}, shadow));
    }
  });
  return picture;
}

}  // namespace voxway
