#include "draw/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>

#include "base/parallel.hpp"
#include "io/fail.hpp"

#ifdef VOXWAY_WITHOUT_PANGO

namespace voxway {
namespace {
[[noreturn]] void refuse_drawing() { fail_without("Pango", "drawn pictures"); }
}  // namespace

Dot Label::extent() const { refuse_drawing(); }
int text_width(const std::string&) { refuse_drawing(); }
void Canvas::draw(const Fill&) { refuse_drawing(); }
void Canvas::draw(const Stroke&) { refuse_drawing(); }
void Canvas::draw(const Label&) { refuse_drawing(); }
void Canvas::inset(Dot, Dot, const std::function<void()>&) { refuse_drawing(); }
void paint(Picture&, const std::function<void(Canvas&)>&) { refuse_drawing(); }
std::string encode_svg(int, int, const std::function<void(Canvas&)>&) { refuse_drawing(); }
std::string data_url(std::string_view) { refuse_drawing(); }
}  // namespace voxway

#else

#include <cairo-svg.h>
#include <pango/pangocairo.h>

namespace voxway {
namespace {

/// Owns what a C library made, and hands it to `release` in the end.
template <class Object, class Release>
std::unique_ptr<Object, Release> owned(Object* object, Release release) {
  return {object, release};
}

/// Unhinted, so that a label has one width when it is measured, in a PNG and in an SVG.
auto layout_of(const Label& label) {
  const auto context =
      owned(pango_font_map_create_context(pango_cairo_font_map_get_default()), g_object_unref);
  const auto options = owned(cairo_font_options_create(), cairo_font_options_destroy);
  cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(context.get(), options.get());

  auto layout = owned(pango_layout_new(context.get()), g_object_unref);
  const auto font = owned(pango_font_description_from_string("DejaVu Sans"), pango_font_description_free);
  pango_font_description_set_absolute_size(font.get(), label.font * PANGO_SCALE);
  pango_layout_set_font_description(layout.get(), font.get());
  if (label.wrap) pango_layout_set_width(layout.get(), *label.wrap * PANGO_SCALE);
  pango_layout_set_wrap(layout.get(), PANGO_WRAP_WORD_CHAR);

  constexpr std::size_t most_bytes = 2000;  // Pango's widths are ints, which a huge name would overflow.
  std::string text = label.text.substr(0, most_bytes);
  std::ranges::replace_if(text, [](char letter) { return g_ascii_iscntrl(letter); }, ' ');
  pango_layout_set_text(layout.get(), owned(g_utf8_make_valid(text.c_str(), -1), g_free).get(), -1);
  return layout;
}

void set_colour(cairo_t* context, Rgb colour, double opacity = 1) {
  cairo_set_source_rgba(context, colour.r / 255.0, colour.g / 255.0, colour.b / 255.0, opacity);
}

/// The part of the page that is being drawn, with a margin.
class ClipBox {
 public:
  ClipBox(cairo_t* context, double margin) : margin_(margin) {
    cairo_clip_extents(context, &low_.x, &low_.y, &high_.x, &high_.y);
  }

  /// Shapes outside are left out: they would swell an SVG, and far ones overflow Cairo's fixed-point numbers.
  [[nodiscard]] bool misses(std::span<const Dot> corners) const {
    const auto [left, right] = std::ranges::minmax(corners, {}, &Dot::x);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Dot::y);
    return right.x < low_.x - margin_ || left.x > high_.x + margin_ || bottom.y < low_.y - margin_ ||
           top.y > high_.y + margin_;
  }

 private:
  Dot low_;
  Dot high_;
  double margin_;
};

void check_status(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS) fail("cannot draw the picture: {}", cairo_status_to_string(status));
}

void draw_on(cairo_surface_t* surface, const std::function<void(Canvas&)>& draw) {
  const auto context = owned(cairo_create(surface), cairo_destroy);
  cairo_set_line_cap(context.get(), CAIRO_LINE_CAP_ROUND);
  Canvas canvas(context.get());
  draw(canvas);
  check_status(cairo_status(context.get()));
  cairo_surface_finish(surface);
  check_status(cairo_surface_status(surface));
}

void paint_part(Picture& picture, Cell corner, Size size, const std::function<void(Canvas&)>& draw) {
  Grid3D<std::uint32_t> part(size);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const Rgb colour = picture[corner + Cell{x, y}];
      part[Cell{x, y}] = colour.r << 16 | colour.g << 8 | colour.b;
    }
  }
  const auto surface =
      owned(cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(part.values().data()),
                                                CAIRO_FORMAT_RGB24, size.x, size.y, 4 * size.x),
            cairo_surface_destroy);
  cairo_surface_set_device_offset(surface.get(), -corner.x, -corner.y);
  draw_on(surface.get(), draw);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const auto channel = [&](int shift) { return static_cast<std::uint8_t>(part[Cell{x, y}] >> shift); };
      picture[corner + Cell{x, y}] = {channel(16), channel(8), channel(0)};
    }
  }
}

cairo_status_t append_svg(void* svg, const unsigned char* bytes, unsigned count) {
  static_cast<std::string*>(svg)->append(reinterpret_cast<const char*>(bytes), count);
  return CAIRO_STATUS_SUCCESS;
}

}  // namespace

Dot Label::extent() const {
  int width = 0, height = 0;
  pango_layout_get_pixel_size(layout_of(*this).get(), &width, &height);
  return {1.0 * width, 1.0 * height};
}

int text_width(const std::string& text) { return static_cast<int>(Label{{}, text}.extent().x); }

void Canvas::draw(const Fill& fill) {
  const ClipBox visible(context_, 0);
  for (std::array<Dot, 4> corners : fill.quads) {
    if (visible.misses(corners)) continue;
    // Polygons that are wound in opposite ways would cancel where they overlap.
    const auto [a, b, c, d] = corners;
    if ((c.x - a.x) * (d.y - b.y) < (c.y - a.y) * (d.x - b.x)) std::ranges::reverse(corners);
    cairo_new_sub_path(context_);
    for (const Dot corner : corners) cairo_line_to(context_, corner.x, corner.y);
    cairo_close_path(context_);
  }
  set_colour(context_, fill.colour, fill.opacity);
  cairo_set_antialias(context_, fill.antialias ? CAIRO_ANTIALIAS_DEFAULT : CAIRO_ANTIALIAS_NONE);
  cairo_fill(context_);
}

void Canvas::draw(const Stroke& stroke) {
  const ClipBox visible(context_, stroke.thickness);
  for (const std::array<Dot, 2>& ends : stroke.lines) {
    if (visible.misses(ends)) continue;
    cairo_move_to(context_, ends[0].x, ends[0].y);
    cairo_line_to(context_, ends[1].x, ends[1].y);
  }
  set_colour(context_, stroke.colour);
  cairo_set_antialias(context_, CAIRO_ANTIALIAS_DEFAULT);
  cairo_set_line_width(context_, stroke.thickness);
  cairo_stroke(context_);
}

void Canvas::draw(const Label& label) {
  const auto layout = layout_of(label);
  // Fonts differ in their ascent. A baseline one em down keeps all scripts level, and on whole pixels.
  const double ascent = pango_units_to_double(pango_layout_get_baseline(layout.get()));
  cairo_move_to(context_, std::round(label.corner.x), std::round(label.corner.y) + label.font - ascent);
  set_colour(context_, label.colour);
  pango_cairo_show_layout(context_, layout.get());
  cairo_new_path(context_);
}

void Canvas::inset(Dot corner, Dot size, const std::function<void()>& draw_inside) {
  throw_if_cancelled();
  cairo_save(context_);
  cairo_translate(context_, corner.x, corner.y);
  cairo_rectangle(context_, 0, 0, size.x, size.y);
  cairo_clip(context_);
  draw_inside();
  cairo_restore(context_);
}

void paint(Picture& picture, const std::function<void(Canvas&)>& draw) {
  constexpr int side = 8192;  // Cairo's limit of 32,767 is below a picture's, and each part is a copy.
  const Size size = picture.size();
  for (int y = 0; y < size.y; y += side) {
    for (int x = 0; x < size.x; x += side)
      paint_part(picture, {x, y}, {std::min(side, size.x - x), std::min(side, size.y - y)}, draw);
  }
}

std::string encode_svg(int width, int height, const std::function<void(Canvas&)>& draw) {
  std::string svg;
  const auto surface =
      owned(cairo_svg_surface_create_for_stream(append_svg, &svg, width, height), cairo_surface_destroy);
  cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PX);
  draw_on(surface.get(), [&](Canvas& canvas) {
    Fill page{{}, white};
    page.add_rectangle({}, {1.0 * width, 1.0 * height});
    canvas.draw(page);
    draw(canvas);
  });
  return svg;
}

std::string data_url(std::string_view svg) {
  const auto encoded =
      owned(g_base64_encode(reinterpret_cast<const guchar*>(svg.data()), svg.size()), g_free);
  return std::string("data:image/svg+xml;base64,") + encoded.get();
}

}  // namespace voxway

#endif
