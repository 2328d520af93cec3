// The one picture writer: a canvas to draw on, and its PNG and animated GIF bytes.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace voxway {

struct Rgb {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;

  friend bool operator==(const Rgb&, const Rgb&) = default;
};

/// The colour `share` of the way from `from` to `to`.
Rgb mix(Rgb from, Rgb to, double share);

/// A colour for a quantity, from dark blue at 0 through green to yellow at 1. Lightness rises all the way.
Rgb ramp_colour(double share);

/// A colour for a category. Neighbouring numbers look far apart.
Rgb category_colour(std::uint32_t number);

/// A position on a picture, in pixels from its top left corner. Pixel (0, 0) has its centre at (0.5, 0.5).
struct Dot {
  double x = 0;
  double y = 0;
};

/// An RGB canvas. Whatever is drawn outside it is clipped.
class Picture {
 public:
  static constexpr std::int64_t max_side = 65535;  // What a GIF can hold.
  static constexpr std::int64_t max_pixels = std::int64_t{1} << 28;
  static constexpr int text_height = 12;  ///< Of one line at scale 1, in pixels.

  /// Throws Error if a side is below 1 or the picture is above the limits.
  Picture(std::int64_t width, std::int64_t height, Rgb background = {255, 255, 255});

  int width() const { return width_; }
  int height() const { return height_; }
  std::span<const Rgb> pixels() const { return pixels_; }

  /// The pixel must be inside the picture.
  Rgb& at(int x, int y) { return pixels_[static_cast<std::size_t>(y) * width_ + x]; }
  Rgb at(int x, int y) const { return pixels_[static_cast<std::size_t>(y) * width_ + x]; }

  void rectangle(int x, int y, int width, int height, Rgb colour, double opacity = 1);
  /// Fills the pixels whose centres it covers, so that triangles which share an edge leave no seam.
  void triangle(Dot a, Dot b, Dot c, Rgb colour, double opacity = 1);
  /// Anti-aliased, with round ends.
  void line(Dot from, Dot to, double thickness, Rgb colour, double opacity = 1);
  /// Anti-aliased.
  void disc(Dot centre, double radius, Rgb colour, double opacity = 1);
  /// One line of UTF-8 with its top left corner at (x, y). Accents are dropped; other scripts show as '?'.
  void text(int x, int y, std::string_view label, Rgb colour, int scale = 1);
  static int text_width(std::string_view label, int scale = 1);
  void paste(int x, int y, const Picture& other);

 private:
  int width_;
  int height_;
  std::vector<Rgb> pixels_;
};

/// The bytes of a PNG file.
std::string encode_png(const Picture& picture);

/// The bytes of a looping GIF. `frame(i)` is called once for each i below `count`, in order, and must give
/// pictures of one size. A frame keeps its 256 commonest colours.
std::string encode_gif(std::size_t count, const std::function<Picture(std::size_t)>& frame,
                       double seconds_per_frame = 0.1);

}  // namespace voxway
