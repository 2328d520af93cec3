// Drawing on a Picture.
#include "draw/picture.hpp"

#include <stb/stb_easy_font.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "geometry/vector.hpp"

namespace voxway {
namespace {

/// The pixels from `first` up to, but not including, `end`.
struct Range {
  int first;
  int end;
};

/// The pixels below `limit` whose centres lie in [low, high).
Range centres_between(double low, double high, int limit) {
  if (!(low < high)) return {0, 0};
  const auto pixel = [&](double at) {
    return static_cast<int>(std::clamp<double>(std::ceil(at - 0.5), 0, limit));
  };
  return {pixel(low), pixel(high)};
}

/// Where the line through `a` and `b` is at height `y`. They must differ in height.
double x_at(Dot a, Dot b, double y) { return a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y); }

/// The label in the printable ASCII that the font has.
std::string in_ascii(std::string_view label) {
  constexpr unsigned char latin_lead = 0xC3;  // Opens U+00C0 to U+00FF in UTF-8.
  constexpr std::string_view latin = "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy";
  std::string ascii;
  unsigned char previous = 0;
  for (const unsigned char byte : label) {
    const bool continues = (byte & 0xC0) == 0x80;
    if (continues && previous == latin_lead) ascii.back() = latin[byte & 0x3F];
    if (!continues) ascii += byte < ' ' ? ' ' : byte > '~' ? '?' : static_cast<char>(byte);
    previous = byte;
  }
  return ascii;
}

}  // namespace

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

Picture::Picture(std::int64_t width, std::int64_t height, Rgb background)
    : width_(static_cast<int>(width)), height_(static_cast<int>(height)) {
  if (width < 1 || height < 1 || width > max_side || height > max_side || width * height > max_pixels) {
    throw Error("cannot draw a picture of " + std::to_string(width) + " x " + std::to_string(height) +
                " pixels: a side has 1 to " + std::to_string(max_side) + " and the whole at most " +
                std::to_string(max_pixels) + "; draw a smaller part, or at a smaller scale");
  }
  pixels_.assign(width * height, background);
}

void Picture::rectangle(int x, int y, int width, int height, Rgb colour, double opacity) {
  const Range rows = centres_between(y, 1.0 * y + height, height_);
  const Range columns = centres_between(x, 1.0 * x + width, width_);
  for (int row = rows.first; row < rows.end; ++row) {
    for (int column = columns.first; column < columns.end; ++column) {
      at(column, row) = opacity >= 1 ? colour : mix(at(column, row), colour, opacity);
    }
  }
}

void Picture::triangle(Dot a, Dot b, Dot c, Rgb colour, double opacity) {
  if (a.y > b.y) std::swap(a, b);
  if (b.y > c.y) std::swap(b, c);
  if (a.y > b.y) std::swap(a, b);
  const Range rows = centres_between(a.y, c.y, height_);
  for (int row = rows.first; row < rows.end; ++row) {
    const double y = row + 0.5;
    const double one = x_at(a, c, y);
    const double other = y < b.y ? x_at(a, b, y) : x_at(b, c, y);
    const Range columns = centres_between(std::min(one, other), std::max(one, other), width_);
    rectangle(columns.first, row, columns.end - columns.first, 1, colour, opacity);
  }
}

void Picture::line(Dot from, Dot to, double thickness, Rgb colour, double opacity) {
  if (from.y > to.y) std::swap(from, to);
  const double reach = thickness / 2 + 0.5;
  const Range rows = centres_between(from.y - reach, to.y + reach, height_);
  for (int row = rows.first; row < rows.end; ++row) {
    // Only the part of the line that is within reach of this row can cover it.
    const double y = row + 0.5;
    const double one = y - reach <= from.y ? from.x : x_at(from, to, y - reach);
    const double other = y + reach >= to.y ? to.x : x_at(from, to, y + reach);
    const Range columns = centres_between(std::min(one, other) - reach, std::max(one, other) + reach, width_);
    for (int column = columns.first; column < columns.end; ++column) {
      const Vec2 centre = {column + 0.5, y};
      const double cover =
          reach - distance(centre, nearest_on_segment(centre, {from.x, from.y}, {to.x, to.y}));
      if (cover > 0)
        at(column, row) = mix(at(column, row), colour, std::min({cover, thickness, 1.0}) * opacity);
    }
  }
}

void Picture::disc(Dot centre, double radius, Rgb colour, double opacity) {
  line(centre, centre, 2 * radius, colour, opacity);
}

void Picture::text(int x, int y, std::string_view label, Rgb colour, int scale) {
  struct Corner {
    float x, y, z;
    std::uint32_t colour;
  };
  constexpr std::size_t corners_per_letter = 64;
  std::string ascii = in_ascii(label);
  std::vector<Corner> corners(corners_per_letter * (ascii.size() + 1));
  const int strokes =
      stb_easy_font_print(0, 0, ascii.data(), nullptr, corners.data(), corners.size() * sizeof(Corner));
  for (int i = 0; i < strokes; ++i) {
    const Corner& low = corners[4 * i];
    const Corner& high = corners[4 * i + 2];
    rectangle(x + low.x * scale, y + low.y * scale, (high.x - low.x) * scale, (high.y - low.y) * scale,
              colour);
  }
}

int Picture::text_width(std::string_view label, int scale) {
  return stb_easy_font_width(in_ascii(label).data()) * scale;
}

void Picture::paste(int x, int y, const Picture& other) {
  const Range rows = centres_between(y, 1.0 * y + other.height_, height_);
  const Range columns = centres_between(x, 1.0 * x + other.width_, width_);
  for (int row = rows.first; row < rows.end; ++row) {
    for (int column = columns.first; column < columns.end; ++column) {
      at(column, row) = other.at(column - x, row - y);
    }
  }
}

}  // namespace voxway
