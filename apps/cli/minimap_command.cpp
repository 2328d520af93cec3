// voxway minimap: a grid from above.
#include <fmt/core.h>

#include <algorithm>

#include "commands.hpp"
#include "grid_arguments.hpp"
#include "slice_pictures.hpp"

namespace voxway::cli {
namespace {

constexpr int largest_radius = 4000;

struct HeightRange {
  std::optional<int> lowest;
  std::optional<int> highest;
};

HeightRange range_of(const Grid3D<int>& tops) {
  HeightRange range;
  for (const int top : tops.values()) {
    if (top >= 0)
      range = {std::min(top, range.lowest.value_or(top)), std::max(top, range.highest.value_or(top))};
  }
  return range;
}

class MinimapCommand final : public Command {
 public:
  Usage usage() override {
    return {"minimap",
            "Draw the top solid cell of each column",
            {"voxway minimap cave.npy -o map.png",
             "voxway minimap cave.npy --colour material --around 20,0,20 --radius 16 -o near.png"},
            {grid_option(path_),
             {"-o,--output", &output_, "A .png file, or heights as .npy, with -1 for an empty column", "FILE",
              true},
             {"--colour", &colour_, "What the colours show. Default: height", "height|material"},
             {"--around", &around_, "Show only a window, with this cell's column in its middle", "X,Y,Z"},
             {"--radius", &radius_,
              "Cells from the middle to each side of the window, 0 to 4000. Default: 32", "N"},
             up_option(up_)}};
  }

  Exit run(Invocation& invocation) override {
    const std::string type = output_type(output_, {".png", ".npy"});
    const GridFile grid = invocation.read([&] { return read_grid(path_); });
    const Axis up = up_axis(up_, path_, grid);
    const Chunk area = window(grid.solid.size(), up);
    const Grid3D<int> tops = invocation.work([&] { return minimap(grid.solid, up, area); });
    const HeightRange range = range_of(tops);
    // Seen from above, y runs up the page. In a 2D grid it is the row.
    GridView view =
        height_view(tops, range.lowest.value_or(0), range.highest.value_or(0), up == Axis::z && !grid.is_2d);
    if (colour_ == "material") {
      view.colour = [&, plain = cell_colours(grid)](Cell c) {
        return tops[c] < 0 ? free_colour : plain(area.first + from_slice_axes(Cell{c.x, c.y, tops[c]}, up));
      };
    }
    if (!around_.empty()) view.dot = Cell{tops.size().x / 2, tops.size().y / 2};
    if (type == ".npy") {
      write_grid(output_, tops, true);
    } else {
      write_picture(output_, draw_slice(view, 0));
    }
    if (invocation.json) {
      print_json({{"lowest", range.lowest}, {"highest", range.highest}});
    } else {
      print(range.lowest ? fmt::format("Heights run from {} to {}.\n", *range.lowest, *range.highest)
                         : "Every column is empty.\n");
    }
    return Exit::done;
  }

 private:
  [[nodiscard]] Chunk window(Size size, Axis up) const {
    if (around_.empty()) {
      if (radius_) throw Error("--radius goes with --around X,Y,Z.");
      return {{}, size};
    }
    const int radius = radius_.value_or(32), side = 2 * std::clamp(radius, 0, largest_radius) + 1;
    if (radius < 0 || radius > largest_radius)
      throw Error(fmt::format("--radius: {} is not from 0 to {}.", radius, largest_radius));
    const Cell middle = to_slice_axes(cell_in(size, "--around", around_), up);
    return {from_slice_axes(Cell{middle.x - radius, middle.y - radius, 0}, up),
            from_slice_axes(Size{side, side, to_slice_axes(size, up).z}, up)};
  }

  std::string path_;
  std::string output_;
  std::string colour_;
  std::string around_;
  std::optional<int> radius_;
  std::string up_;
};

}  // namespace

std::unique_ptr<Command> minimap_command() { return std::make_unique<MinimapCommand>(); }

}  // namespace voxway::cli
