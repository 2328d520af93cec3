// voxway distance, dilate and erode: what the distance to the nearest solid or free cell gives.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "commands.hpp"
#include "grid_arguments.hpp"
#include "slice_pictures.hpp"

namespace voxway::cli {
namespace {

class MeasuringCommand : public Command {
 protected:
  std::vector<Option> options(std::vector<Option> own) {
    own.insert(own.begin(), grid_option(path_));
    own.push_back(spacing_option(spacing_));
    own.push_back(border_option(border_));
    return slices_.options(std::move(own));
  }

  [[nodiscard]] DistanceOptions options_for(const GridFile& grid) const {
    return {spacing_in(grid.solid.size(), spacing_), border_named(border_)};
  }

  std::string path_;
  std::string output_;
  SliceArguments slices_;

 private:
  std::string spacing_;
  std::string border_;
};

class DistanceCommand final : public MeasuringCommand {
 public:
  Usage usage() override {
    return {"distance",
            "Measure the straight distance from each cell to the nearest solid cell",
            {"voxway distance cave.npy --spacing 0.5,0.5,2 -o distance.npy",
             "voxway distance cave.npy --at 8 -o distance.png"},
            options({{"-o,--output", &output_,
                      "Floats as .npy, or a .png or .gif. Default: only give the largest", "FILE"}})};
  }

  Exit run(Invocation& invocation) override {
    const std::string type = output_type(output_, {".npy", ".png", ".gif"});
    const GridFile grid = invocation.read([&] { return read_grid(path_); });
    const DistanceOptions settings = options_for(grid);
    const Grid3D<float> field = invocation.work([&] { return distance_field(grid.solid, settings); });
    const double largest = std::ranges::max(field.values());
    if (type == ".npy") {
      write_grid(output_, field, grid.is_2d);
    } else if (!type.empty()) {
      slices_.write(output_, field.size(), [&](Cell c) {
        return grid.solid[c] ? Rgb{20, 20, 24} : ramp_colour(field[c] / largest);
      });
    }
    if (invocation.json) {
      print_json({{"largest", largest}});
    } else {
      print(std::isinf(largest) ? "No cell is solid, so every distance is infinite.\n"
                                : fmt::format("The largest distance is {:g}.\n", largest));
    }
    return Exit::done;
  }
};

/// Dilating and eroding differ only in their words and their kernel.
class MorphologyCommand final : public MeasuringCommand {
 public:
  MorphologyCommand(Usage words, decltype(&dilate) kernel) : words_(std::move(words)), kernel_(kernel) {}

  Usage usage() override {
    words_.options =
        options({{"--radius", &radius_, "At least 0, in cells or the unit of --spacing. Default: 1", "R"},
                 {"-o,--output", &output_, "A .npy, .txt, .png or .gif file. Default: only count the cells",
                  "FILE"}});
    return words_;
  }

  Exit run(Invocation& invocation) override {
    const std::string type = output_type(output_, {".npy", ".txt", ".png", ".gif"});
    const GridFile grid = invocation.read([&] { return read_grid(path_); });
    const DistanceOptions settings = options_for(grid);
    const BitGrid result = invocation.work([&] { return kernel_(grid.solid, radius_, settings); });
    if (type == ".npy" || type == ".txt") {
      write_grid(output_, result, grid.is_2d);
    } else if (!type.empty()) {
      constexpr Rgb added = {90, 170, 220}, removed = {245, 190, 150};
      slices_.write(output_, result.size(), [&](Cell c) {
        return result[c] ? (grid.solid[c] ? solid_colour : added) : (grid.solid[c] ? removed : free_colour);
      });
    }
    if (invocation.json) {
      print_json({{"solid", result.count()}});
    } else {
      print(fmt::format("{} solid cells, from {}.\n", result.count(), grid.solid.count()));
    }
    return Exit::done;
  }

 private:
  Usage words_;
  decltype(&dilate) kernel_;
  double radius_ = 1;
};

}  // namespace

std::unique_ptr<Command> distance_command() { return std::make_unique<DistanceCommand>(); }

std::unique_ptr<Command> dilate_command() {
  return std::make_unique<MorphologyCommand>(Usage{"dilate",
                                                   "Grow the solid cells by a radius",
                                                   {"voxway dilate cave.npy --radius 2.5 -o grown.npy"},
                                                   {}},
                                             dilate);
}

std::unique_ptr<Command> erode_command() {
  return std::make_unique<MorphologyCommand>(
      Usage{"erode",
            "Shrink the solid cells by a radius",
            {"voxway erode cave.npy --radius 2 --border solid -o core.npy"},
            {}},
      erode);
}

}  // namespace voxway::cli
