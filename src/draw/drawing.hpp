// A drawing as a list of shapes, kept until its size is known.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "draw/canvas.hpp"

namespace voxway {

/// A rectangle of a drawing. Its shapes are placed from its own corner, painted in order and clipped to it.
struct Pane {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  std::vector<std::variant<Fill, Stroke, Label>> shapes = {};

  void rectangle(Dot low, Dot high, Rgb colour, double opacity = 1);
};

struct Drawing {
  int width = 0;
  int height = 0;
  std::vector<Pane> panes = {};
};

std::string encode_svg(const Drawing& drawing);
std::string encode_png(const Drawing& drawing);

/// Saves a `.png` or `.svg` file.
void write_drawing(const std::string& path, const Drawing& drawing);

}  // namespace voxway
