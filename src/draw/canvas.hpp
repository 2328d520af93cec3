// Shapes and lettering, drawn by Cairo and Pango onto a picture or into SVG.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "draw/picture.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier): the name is Cairo's.
struct _cairo;

namespace voxway {

/// A position on a picture, in pixels from its top left corner. Pixel (0, 0) has its centre at (0.5, 0.5).
struct Dot {
  double x = 0;
  double y = 0;
};

/// One area of one colour. Its polygons merge without seams.
struct Fill {
  /// A triangle repeats its last corner.
  std::vector<std::array<Dot, 4>> quads;
  Rgb colour;
  double opacity = 1;
  /// Without it, a pixel is filled wholly or not at all, so that no seam shows between this fill and the
  /// next.
  bool antialias = true;

  void add_triangle(Dot a, Dot b, Dot c) { quads.push_back({a, b, c, c}); }
  void add_rectangle(Dot low, Dot high) {
    quads.push_back({low, Dot{high.x, low.y}, high, Dot{low.x, high.y}});
  }
};

/// Lines with round ends. One of no length is a disc.
struct Stroke {
  std::vector<std::array<Dot, 2>> lines;
  Rgb colour;
  double thickness = 1;
};

inline Stroke disc(Dot centre, double radius, Rgb colour) { return {{{centre, centre}}, colour, 2 * radius}; }

/// Plain UTF-8 in any script. Control characters show as spaces, and stray bytes as U+FFFD.
struct Label {
  static constexpr int small_font = 11;  ///< Pixels to the em.
  static constexpr int large_font = 19;
  static constexpr int line_height = 14;  ///< In the small font.

  Dot corner;  ///< Top left.
  std::string text;
  Rgb colour = {};
  int font = small_font;
  std::optional<int> wrap = {};  ///< The width at which lines are broken.

  /// Its width and height.
  [[nodiscard]] Dot extent() const;
};

/// In the small font, rounded up.
int text_width(const std::string& text);

/// Later shapes cover earlier ones.
class Canvas {
 public:
  explicit Canvas(_cairo* context) : context_(context) {}

  void draw(const Fill& fill);
  void draw(const Stroke& stroke);
  void draw(const Label& label);
  /// Calls `draw_inside()` with the origin moved to `corner`, and all clipped to `size` from there.
  void inset(Dot corner, Dot size, const std::function<void()>& draw_inside);

 private:
  _cairo* context_;
};

/// Draws over a picture. A large picture is done in parts, with a call of `draw` for each.
void paint(Picture& picture, const std::function<void(Canvas&)>& draw);

/// Draws on a white page. Letters become outlines, so the file needs no fonts.
std::string encode_svg(int width, int height, const std::function<void(Canvas&)>& draw);
/// That file as the `src` of an HTML image.
std::string data_url(std::string_view svg);

}  // namespace voxway
