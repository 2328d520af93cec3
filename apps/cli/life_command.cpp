// voxway life: runs a cellular automaton.
#include <fmt/core.h>

#include <algorithm>

#include "commands.hpp"
#include "grid_arguments.hpp"
#include "slice_pictures.hpp"
#include "values.hpp"
#include "within.hpp"

namespace voxway::cli {
namespace {

constexpr int most_gif_steps = 10'000;

void report(const Invocation& invocation, std::size_t step, const BitGrid& cells) {
  if (invocation.json) {
    print_json({{"step", step}, {"population", cells.count()}});
  } else {
    print(fmt::format("step {}: {} alive\n", step, cells.count()));
  }
}

class LifeCommand final : public Command {
 public:
  Usage usage() override {
    return {
        "life",
        "Run a cellular automaton, and report its population at each step",
        {"voxway life cave.npy --steps 100 --border wrap -o end.npy",
         "voxway life --random 32 --density 0.55 --rule B13-14,17-19/S13-26 --steps 30 -o clouds.gif"},
        slices_.options(
            {grid_option(path_, false),
             {"-o,--output", &output_, "The last grid as .npy, .txt or .png, or every step as .gif", "FILE"},
             {"--steps", &steps_, "Generations to run, at least 0. Default: 1", "N"},
             {"--rule", &options_.rule,
              "Counts for birth and survival, such as B13-14,17-19/S13-26. Default: B3/S45", "RULE"},
             {"--neighbours", &options_.neighbours, "4 and 8 stay within a slice. Default: 26",
              "4|8|6|18|26"},
             border_option(border_),
             {"--random", &random_, "Start from random cells, not a GRID: N for a cube, or X,Y or X,Y,Z",
              "SIZE"},
             {"--seed", &seed_, "Any whole number, for --random. Default: 0", "N"},
             {"--density", &density_, "The share alive for --random, from 0 to 1. Default: 0.25", "D"}},
            "The slice to draw, from 0. Default: a projection along the axis")};
  }

  Exit run(Invocation& invocation) override {
    const std::string type = output_type(output_, {".npy", ".txt", ".png", ".gif"});
    check_arguments(type);
    Life life(invocation.read([&] { return start(); }), options_);
    const auto advance = [&](std::size_t step) {
      if (step > 0) invocation.work([&] { life.step(); });
      report(invocation, step, life.cells());
    };
    // A picture that cannot be drawn is refused before the run, not after it.
    if (type == ".png" || type == ".gif") draw(life.cells());

    const std::size_t generations = static_cast<std::size_t>(steps_) + 1;
    if (type == ".gif") {
      write_animation(output_, generations, [&](std::size_t step) {
        advance(step);
        return draw(life.cells());
      });
      return Exit::done;
    }
    for (std::size_t step = 0; step < generations; ++step) advance(step);
    if (type == ".png") write_picture(output_, draw(life.cells()));
    if (type == ".npy" || type == ".txt") write_grid(output_, life.cells(), is_2d_);
    return Exit::done;
  }

 private:
  void check_arguments(const std::string& type) {
    if (path_.empty() == random_.empty()) throw Error("give either a GRID to start from, or --random SIZE.");
    if (random_.empty() && (seed_ != 0 || density_))
      throw Error("--seed and --density go with --random. Leave them out.");
    if (steps_ < 0) throw Error(fmt::format("--steps: {} is below 0.", steps_));
    if (type == ".gif" && steps_ > most_gif_steps) {
      throw Error(
          fmt::format("--steps: a GIF shows at most {} steps. Save a .npy file first, and go on from that.",
                      most_gif_steps));
    }
    options_.border = border_named(border_);
    const Life rule_check({}, options_);
  }

  BitGrid start() {
    if (random_.empty()) {
      GridFile grid = read_grid(path_);
      is_2d_ = grid.is_2d;
      return std::move(grid.solid);
    }
    std::ranges::replace_if(random_, [](char letter) { return letter == 'x' || letter == 'X'; }, ',');
    std::vector<int> sides = whole_numbers("--random", random_, 1, 3, "N, X,Y or X,Y,Z");
    is_2d_ = sides.size() == 2;
    sides.resize(3, is_2d_ ? 1 : int{sides[0]});
    const Size size = {sides[0], sides[1], sides[2]};
    within("--random", [&] { check_grid_size(size); });
    return random_grid(size, seed_, density_.value_or(0.25));
  }

  /// A projection shows the nearest live cell of each column, the lighter the nearer.
  Picture draw(const BitGrid& cells) const {
    const GridView view =
        slices_.view(cells.size(), [&](Cell c) { return cells[c] ? solid_colour : free_colour; });
    if (slices_.at() || view.slices() == 1) return draw_slice(view, slices_.at().value_or(0));
    const Grid3D<int> tops = minimap(cells, view.axis);
    return draw_slice(height_view(tops, 0, view.slices() - 1, view.flip), 0);
  }

  std::string path_;
  std::string output_;
  int steps_ = 1;
  LifeOptions options_;
  std::string border_;
  std::string random_;
  std::int64_t seed_ = 0;
  std::optional<double> density_;
  SliceArguments slices_;
  bool is_2d_ = false;
};

}  // namespace

std::unique_ptr<Command> life_command() { return std::make_unique<LifeCommand>(); }

}  // namespace voxway::cli
