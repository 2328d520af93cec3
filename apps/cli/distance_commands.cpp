// voxway distance, dilate and erode: what the distance to the nearest solid or free cell gives.
#include <algorithm>
#include <cmath>

#include "arguments.hpp"
#include "commands.hpp"
#include "io/fail.hpp"
#include "io/file.hpp"
#include "io/grid_writer.hpp"
#include "voxel_arguments.hpp"

namespace voxway::cli {
namespace {

class MeasuringCommand : public Command {
 protected:
  std::vector<Option> options(std::vector<Option> own) {
    own.insert(own.begin(), grid_option(path_));
    own.push_back({"--spacing", &spacing_, "The lengths of a cell, each above 0, in any unit. Default: 1,1,1",
                   "X,Y,Z"});
    own.push_back(border_option(border_));
    return view_.options(std::move(own));
  }

  [[nodiscard]] DistanceOptions distance_options() const {
    std::vector<double> lengths = parse_numbers(spacing_).value_or(std::vector<double>{});
    if (lengths.empty() || lengths.size() > 3)
      fail("--spacing: \"{}\" is not one length, X,Y or X,Y,Z.", spacing_);
    lengths.resize(3, double{lengths.back()});
    return {{lengths[0], lengths[1], lengths[2]}, border_named(border_)};
  }

  std::string path_;
  std::string output_;
  ViewArguments view_;

 private:
  std::string spacing_ = "1";
  std::string border_;
};

class DistanceCommand final : public MeasuringCommand {
 public:
  Usage usage() override {
    return {"distance",
            "Measure the straight distance from each cell to the nearest solid cell",
            {"voxway distance scan.npy --spacing 0.5,0.5,2 -o distance.npy",
             "voxway distance cave.txt --at 8 -o distance.png"},
            options({{"-o,--output", &output_,
                      "Floats as .npy, or a .png or .gif. Default: only give the largest", "FILE"}})};
  }

  Exit run(Invocation& invocation) override {
    const std::string type = output_type(output_, {".npy", ".png", ".gif"});
    const DistanceOptions settings = distance_options();
    const GridFile grid = invocation.read([&] { return read_grid(path_); });
    const Grid3D<float> field = invocation.work([&] { return distance_field(grid.solid, settings); });
    const double largest = std::ranges::max(field.values());
    if (type == ".npy") {
      write_file(output_, encode_npy(field, grid.is_2d));
    } else if (!type.empty()) {
      view_.write(output_, field.size(),
                  [&](Cell c) { return grid.solid[c] ? Rgb{20, 20, 24} : ramp_colour(field[c] / largest); });
    }
    if (invocation.json) {
      print(JsonWriter().begin_object().field("largest", largest).end_object());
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
    const DistanceOptions settings = distance_options();
    const GridFile grid = invocation.read([&] { return read_grid(path_); });
    const BitGrid result = invocation.work([&] { return kernel_(grid.solid, radius_, settings); });
    if (type == ".npy" || type == ".txt") {
      write_cells(output_, result, grid.is_2d);
    } else if (!type.empty()) {
      constexpr Rgb added = {90, 170, 220}, removed = {245, 190, 150};
      view_.write(output_, result.size(), [&](Cell c) {
        return result[c] ? (grid.solid[c] ? solid_colour : added) : (grid.solid[c] ? removed : free_colour);
      });
    }
    if (invocation.json) {
      print(JsonWriter().begin_object().field("solid", result.count()).end_object());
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
                                                   {"voxway dilate walls.npy --radius 2.5 -o grown.npy"},
                                                   {}},
                                             dilate);
}

std::unique_ptr<Command> erode_command() {
  return std::make_unique<MorphologyCommand>(
      Usage{"erode",
            "Shrink the solid cells by a radius",
            {"voxway erode scan.npy --radius 2 --border solid -o core.npy"},
            {}},
      erode);
}

}  // namespace voxway::cli
