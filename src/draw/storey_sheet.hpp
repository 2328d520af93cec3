// A sheet of floor plans, one for each of some storeys and all to one scale, under a heading.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "draw/drawing.hpp"
#include "voxway/world.hpp"

namespace voxway {

namespace ink {
inline constexpr Rgb text{33, 41, 54};
inline constexpr Rgb faint_text{110, 119, 132};
inline constexpr Rgb start{22, 163, 74};
inline constexpr Rgb goal{220, 38, 38};
inline constexpr Rgb warning{234, 120, 12};
}  // namespace ink

/// Adds a bar of colours under a drawing, from 0 to `most` of a `unit`. Returns its pane.
Pane& add_legend(Drawing& drawing, int bands, const std::function<Rgb(int)>& colour, double most,
                 std::string_view unit);

/// The largest of 1, 2 or 5 times a power of ten that is at most `limit`.
double round_length(double limit);

/// Adds a place's point and the corners of its room, all at that point's height, to the subject of a sheet.
void add_outline(const Place& place, Up up, std::vector<Point>& subject);

struct SheetSize {
  int width = 1400;     ///< In pixels.
  int height = 1100;    ///< What is aimed for. Many storeys make the sheet longer.
  double context = 15;  ///< The metres of floor that are shown round the subject.

  /// As wide as a page, so that its lettering keeps its size there.
  static SheetSize report() { return {990, 760, 4}; }
  /// For one spot.
  static SheetSize detail() { return {760, 600, 7}; }
};

/// Every point here is along the model's own axes.
class StoreySheet {
 public:
  /// Lays out the storeys that hold any of the `subject` points (a route, or the samples of a field), and
  /// frames those points.
  StoreySheet(const World& world, const Agent& agent, std::vector<Point> subject);
  /// The same, for one of many sheets of one surface. There is at least one floor and one subject point.
  StoreySheet(const Model& model, std::vector<Floor> floors, const Surface& surface,
              const std::vector<Point>& subject, SheetSize size);

  /// The pixel of a point, in the pane of any storey.
  [[nodiscard]] Dot pixel_of(Point point) const;
  [[nodiscard]] double pixels_per_metre() const { return scale_; }
  /// The pane of the storey that holds a subject point.
  Pane& pane_of(Point point);
  [[nodiscard]] const Floor& storey_of(Point point) const;

  /// Draws a line in the panes of the storeys that it passes through, each its own part.
  void line(const std::vector<std::array<Point, 2>>& segments, Rgb colour, double thickness);
  /// Fills triangles, each in the pane of its storey. The storeys that are not shown are left out.
  void fill(std::span<const std::array<Point, 3>> triangles, Rgb colour, double opacity);
  /// A dot with a white rim, and beside it a label if there is room.
  void mark(Point point, Rgb colour, const std::string& label);
  /// The same with a green square.
  void mark_exit(Point point, const std::string& label);

  /// Names the places where there is still room, and adds the heading and the captions.
  Drawing finish(const std::string& heading, const std::string& note) &&;

 private:
  struct Box {
    Dot low;
    Dot high;
  };
  struct Storey {
    std::size_t floor;
    double bottom;  // It holds the heights from here up to `top`.
    double top;
    double cut;  // Surfaces above this would hide the subject.
    Pane pane = {};
    std::vector<Box> labels = {};
  };

  [[nodiscard]] double height_of(Point point) const;
  Storey* find_storey(Point point);
  void choose_storeys(const std::vector<Point>& subject);
  void lay_out(const Surface& surface, const std::vector<Point>& subject);
  void draw_floor(Storey& storey, const Surface& surface) const;
  void draw_zones(Storey& storey) const;
  static bool claim(Storey& storey, Dot corner, const std::string& label);
  [[nodiscard]] Pane caption(const Storey& storey) const;
  void label_mark(Point point, Rgb colour, const std::string& label);

  const Model& model_;
  std::vector<Floor> floors_;
  SheetSize size_;
  std::vector<Storey> storeys_;
  Dot origin_;  // The metres across and down at a pane's corner.
  double scale_ = 1;
  int columns_ = 1;
};

}  // namespace voxway
