#include "draw/drawing.hpp"

#include <utility>

#include "io/fail.hpp"
#include "io/file.hpp"

namespace voxway {

void Pane::rectangle(Dot low, Dot high, Rgb colour, double opacity) {
  Fill fill{{}, colour, opacity};
  fill.add_rectangle(low, high);
  shapes.emplace_back(std::move(fill));
}

namespace {

void draw_panes(const Drawing& drawing, Canvas& canvas) {
  for (const Pane& pane : drawing.panes) {
    canvas.inset({1.0 * pane.x, 1.0 * pane.y}, {1.0 * pane.width, 1.0 * pane.height}, [&] {
      for (const auto& shape : pane.shapes) std::visit([&](const auto& known) { canvas.draw(known); }, shape);
    });
  }
}

}  // namespace

std::string encode_svg(const Drawing& drawing) {
  return encode_svg(drawing.width, drawing.height, [&](Canvas& canvas) { draw_panes(drawing, canvas); });
}

std::string encode_png(const Drawing& drawing) {
  Picture picture = blank_picture(drawing.width, drawing.height);
  paint(picture, [&](Canvas& canvas) { draw_panes(drawing, canvas); });
  return encode_png(picture);
}

void write_drawing(const std::string& path, const Drawing& drawing) {
  write_file(path, within(path, [&] {
               return extension_of(path) == ".svg" ? encode_svg(drawing) : encode_png(drawing);
             }));
}

}  // namespace voxway
