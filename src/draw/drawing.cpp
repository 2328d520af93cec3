#include "draw/drawing.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "io/json_writer.hpp"

namespace voxway {
namespace {

void paint(Picture& picture, const Fill& fill) {
  for (const auto& [a, b, c] : fill.triangles) picture.triangle(a, b, c, fill.colour, fill.opacity);
}

void paint(Picture& picture, const Stroke& stroke) {
  for (const auto& [from, to] : stroke.lines) picture.line(from, to, stroke.thickness, stroke.colour);
}

void paint(Picture& picture, const Label& label) {
  picture.text(static_cast<int>(std::lround(label.corner.x)), static_cast<int>(std::lround(label.corner.y)),
               label.text, label.colour, label.scale);
}

std::string hex(Rgb colour) { return fmt::format("#{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b); }

std::string spell(Dot spot) { return fmt::format("{:.1f} {:.1f}", spot.x, spot.y); }

std::string as_xml_text(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    escaped += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string(1, c);
  }
  return escaped;
}

std::string element(const Fill& fill) {
  std::string path;
  for (auto [a, b, c] : fill.triangles) {
    // Triangles wound the same way merge without seams.
    if ((b.x - a.x) * (c.y - a.y) < (b.y - a.y) * (c.x - a.x)) std::swap(b, c);
    path += fmt::format("M{} {} {}z", spell(a), spell(b), spell(c));
  }
  return fmt::format("<path fill=\"{}\" opacity=\"{}\" d=\"{}\"/>\n", hex(fill.colour), fill.opacity, path);
}

std::string element(const Stroke& stroke) {
  std::string path;
  for (const auto& [from, to] : stroke.lines) path += fmt::format("M{} {}", spell(from), spell(to));
  return fmt::format("<path stroke=\"{}\" stroke-width=\"{:.1f}\" d=\"{}\"/>\n", hex(stroke.colour),
                     stroke.thickness, path);
}

std::string element(const Label& label) {
  constexpr int font_size = 10;  // As wide as the letters of a Picture, which the layout measures.
  constexpr int baseline = 8;
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" font-size=\"{}\" fill=\"{}\">{}</text>\n",
                     label.corner.x, label.corner.y + baseline * label.scale, font_size * label.scale,
                     hex(label.colour), as_xml_text(label.text));
}

}  // namespace

void Fill::add_rectangle(Dot low, Dot high) {
  triangles.push_back({low, Dot{high.x, low.y}, high});
  triangles.push_back({low, high, Dot{low.x, high.y}});
}

void Pane::disc(Dot centre, double radius, Rgb colour) {
  shapes.emplace_back(Stroke{{{centre, centre}}, colour, 2 * radius});
}

void Pane::rectangle(Dot low, Dot high, Rgb colour, double opacity) {
  Fill fill{{}, colour, opacity};
  fill.add_rectangle(low, high);
  shapes.emplace_back(std::move(fill));
}

Picture to_picture(const Drawing& drawing) {
  Picture whole(drawing.width, drawing.height);
  for (const Pane& pane : drawing.panes) {
    Picture part(pane.width, pane.height);
    for (const auto& shape : pane.shapes) std::visit([&](const auto& known) { paint(part, known); }, shape);
    whole.paste(pane.x, pane.y, part);
  }
  return whole;
}

std::string to_svg(const Drawing& drawing) {
  std::string svg = fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" "
      "stroke-linecap=\"round\" font-family=\"Helvetica, Arial, sans-serif\">\n"
      "<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n",
      drawing.width, drawing.height);
  for (const Pane& pane : drawing.panes) {
    svg += fmt::format("<svg x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\">\n", pane.x, pane.y, pane.width,
                       pane.height);
    for (const auto& shape : pane.shapes)
      svg += std::visit([](const auto& known) { return element(known); }, shape);
    svg += "</svg>\n";
  }
  return svg + "</svg>\n";
}

}  // namespace voxway
