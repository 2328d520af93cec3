// voxway components: the groups of cells that touch.
#include <fmt/core.h>

#include <algorithm>

#include "commands.hpp"
#include "grid_arguments.hpp"
#include "slice_pictures.hpp"

namespace voxway::cli {
namespace {

/// The number of cells of each component, in the order of the labels.
std::vector<Index> sizes_of(const Components& found) {
  std::vector<Index> sizes(found.count);
  for (const std::uint32_t label : found.labels.values()) {
    if (label != 0) ++sizes[label - 1];
  }
  return sizes;
}

void report(const Invocation& invocation, const std::vector<Index>& sizes) {
  if (invocation.json) {
    print_json({{"count", sizes.size()}, {"sizes", Json::array(sizes, std::identity())}});
  } else if (sizes.empty()) {
    print("Components: 0.\n");
  } else {
    print(fmt::format("Components: {}. Cells in the largest: {}.\n", sizes.size(), std::ranges::max(sizes)));
  }
}

class ComponentsCommand final : public Command {
 public:
  Usage usage() override {
    return {
        "components",
        "Label the groups of solid cells that touch",
        {"voxway components cave.npy --neighbours 6 -o labels.npy",
         "voxway components cave.npy --free -o rooms.png"},
        slices_.options(
            {grid_option(path_),
             {"-o,--output", &output_, "Labels as .npy, or a .png or .gif. Default: only count them", "FILE"},
             {"--neighbours", &neighbours_, "4 and 8 stay within a slice. Default: 26", "4|8|6|18|26"},
             {"--free", &free_, "Group the free cells instead"}})};
  }

  Exit run(Invocation& invocation) override {
    const std::string type = output_type(output_, {".npy", ".png", ".gif"});
    GridFile grid = invocation.read([&] { return read_grid(path_); });
    if (free_) grid.solid = invert(std::move(grid.solid));
    const Components found = invocation.work([&] { return components(grid.solid, neighbours_); });
    const Grid3D<std::uint32_t>& labels = found.labels;
    if (type == ".npy") {
      write_grid(output_, labels, grid.is_2d);
    } else if (!type.empty()) {
      const Rgb rest = free_ ? solid_colour : free_colour;
      slices_.write(output_, labels.size(),
                    [&](Cell c) { return labels[c] == 0 ? rest : category_colour(labels[c]); });
    }
    report(invocation, sizes_of(found));
    return Exit::done;
  }

 private:
  std::string path_;
  std::string output_;
  int neighbours_ = 26;
  bool free_ = false;
  SliceArguments slices_;
};

}  // namespace

std::unique_ptr<Command> components_command() { return std::make_unique<ComponentsCommand>(); }

}  // namespace voxway::cli
