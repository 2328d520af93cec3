// A grid and a path through it, drawn for people.
#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "draw/canvas.hpp"
#include "grid/set_cells.hpp"

namespace voxway {
namespace {

constexpr Rgb explored_colour = {150, 205, 245};
constexpr Rgb heavy_colour = {200, 150, 70};

struct SearchView {
  const BitGrid& solid;
  const Grid3D<double>& weights;
  GridQuery query;
  const GridPath& path;
};

/// The cell of a 2D view along `axis` that hides `cell`.
Cell flatten(Cell cell, Axis axis) {
  const Cell turned = to_slice_axes(cell, axis);
  return {turned.x, turned.y};
}

/// The number of solid cells behind each cell of the view.
Grid3D<int> solid_depths(const BitGrid& solid, Axis axis) {
  const Size turned = to_slice_axes(solid.size(), axis);
  Grid3D<int> depths({turned.x, turned.y});
  for_each_set(solid, [&](Cell cell) { ++depths[flatten(cell, axis)]; });
  return depths;
}

Grid3D<Rgb> cell_colours(const SearchView& view, Axis axis) {
  const Grid3D<int> depths = solid_depths(view.solid, axis);
  Grid3D<Rgb> colours(depths.size(), free_colour);
  if (view.solid.size().z == 1 && !view.weights.empty()) {
    const double heaviest = std::max(*std::ranges::max_element(view.weights.values()), 1e-300);
    for (Index i = 0; i < depths.size().count(); ++i) {
      colours[i] = mix(free_colour, heavy_colour, view.weights[i] / heaviest);
    }
  }
  const double deepest = *std::ranges::max_element(depths.values());
  for (Index i = 0; i < depths.size().count(); ++i) {
    if (depths[i] > 0) colours[i] = mix(free_colour, solid_colour, std::sqrt(depths[i] / deepest));
  }
  const Grid3D<Rgb> plain = colours;
  for (const Cell cell : view.path.explored) {
    colours[flatten(cell, axis)] = mix(plain[flatten(cell, axis)], explored_colour, 0.7);
  }
  return colours;
}

Picture draw_along(const SearchView& view, Axis axis) {
  const Grid3D<Rgb> colours = cell_colours(view, axis);
  Picture picture = draw_slice({colours.size(), [&](Cell cell) { return colours[cell]; }}, 0);
  const double scale = double(picture.size().x) / colours.size().x;
  const auto centre = [&](Cell cell) {
    return Dot{(flatten(cell, axis).x + 0.5) * scale, (flatten(cell, axis).y + 0.5) * scale};
  };
  const double thickness = std::max(2.0, scale / 4);
  const std::vector<Cell>& cells = view.path.cells;
  Stroke line{{}, path_colour, thickness};
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const bool wraps = !Size{3, 3, 3}.contains(cells[i] - cells[i - 1] + Cell{1, 1, 1});
    line.lines.push_back({centre(cells[wraps ? i : i - 1]), centre(cells[i])});
  }
  paint(picture, [&](Canvas& canvas) {
    canvas.draw(line);
    canvas.draw(disc(centre(view.query.from), thickness + 3, start_colour));
    canvas.draw(disc(centre(view.query.to), thickness + 3, goal_colour));
  });
  return picture;
}

}  // namespace

Picture draw_search(const BitGrid& solid, const GridQuery& query, const GridPath& path,
                    const Grid3D<double>& weights) {
  const auto is_inside = [&](Cell cell) { return solid.size().contains(cell); };
  if (!is_inside(query.from) || !std::ranges::all_of(path.explored, is_inside) ||
      (!weights.empty() && weights.size() != solid.size()))
    throw Error("cannot draw the search: its cells and weights are not those of this grid");
  const SearchView view{solid, weights, query, path};
  if (view.solid.size().z == 1) return draw_along(view, Axis::z);
  constexpr int margin = 8;
  constexpr int top = margin + Label::line_height;
  const std::array panels = {draw_along(view, Axis::z), draw_along(view, Axis::y), draw_along(view, Axis::x)};
  const std::array labels = {"x across, y down", "x across, z down", "y across, z down"};
  std::array<int, 4> lefts = {margin};
  int height = 0;
  for (std::size_t i = 0; i < panels.size(); ++i) {
    lefts[i + 1] = lefts[i] + std::max(panels[i].size().x, text_width(labels[i])) + margin;
    height = std::max(height, panels[i].size().y);
  }
  Picture sheet = blank_picture(lefts.back(), top + height + margin);
  for (std::size_t i = 0; i < panels.size(); ++i) {
    for (int y = 0; y < panels[i].size().y; ++y)
      std::copy_n(&panels[i][Cell{0, y}], panels[i].size().x, &sheet[Cell{lefts[i], top + y}]);
  }
  paint(sheet, [&](Canvas& canvas) {
    for (std::size_t i = 0; i < panels.size(); ++i)
      canvas.draw(Label{{1.0 * lefts[i], margin - 2}, labels[i], solid_colour});
  });
  return sheet;
}

}  // namespace voxway
