// A drawing as a list of shapes, which becomes either a Picture or SVG text.
#pragma once

#include <array>
#include <string>
#include <variant>
#include <vector>

#include "draw/picture.hpp"

namespace voxway {

struct Fill {
  std::vector<std::array<Dot, 3>> triangles;
  Rgb colour;
  double opacity = 1;

  void add_rectangle(Dot low, Dot high);
};

/// Lines with round ends. One of no length is a disc.
struct Stroke {
  std::vector<std::array<Dot, 2>> lines;
  Rgb colour;
  double thickness = 1;
};

struct Label {
  Dot corner;  ///< Top left.
  std::string text;
  Rgb colour;
  int scale = 1;
};

/// A rectangle of a drawing. Its shapes are placed from its own corner, painted in order and clipped to it.
struct Pane {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  std::vector<std::variant<Fill, Stroke, Label>> shapes = {};

  void disc(Dot centre, double radius, Rgb colour);
  void rectangle(Dot low, Dot high, Rgb colour, double opacity = 1);
};

struct Drawing {
  int width = 0;
  int height = 0;
  std::vector<Pane> panes = {};
};

Picture to_picture(const Drawing& drawing);
std::string to_svg(const Drawing& drawing);

}  // namespace voxway
