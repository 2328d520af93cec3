// voxway slice: the layers of a grid, as text or pictures.
#include <unordered_map>

#include "commands.hpp"
#include "grid_arguments.hpp"
#include "slice_pictures.hpp"

namespace voxway::cli {
namespace {

struct Mark {
  char letter;
  Rgb colour;
};

constexpr Mark start_mark = {'S', start_colour};
constexpr Mark goal_mark = {'G', goal_colour};
constexpr Mark path_mark = {'*', path_colour};
constexpr Mark cell_mark = {'@', {200, 40, 160}};
constexpr Mark free_neighbour_mark = {'+', {255, 205, 110}};
constexpr Mark solid_neighbour_mark = {'%', {175, 105, 20}};

using Marks = std::unordered_map<Index, Mark>;

class SliceCommand final : public Command {
 public:
  Usage usage() override {
    return {"slice",
            "Show the layers of a grid as text or pictures",
            {"voxway slice cave.npy --axis y --at 12",
             "voxway slice cave.npy --mark 4,5,6 --neighbours 18 -o sheet.png",
             "voxway slice cave.npy --path path.json -o layers.gif"},
            slices_.options(
                {grid_option(path_),
                 {"-o,--output", &output_, "A .txt, .png or .gif file. Default: print the text", "FILE"},
                 {"--mark", &mark_, "A cell to mark, with its neighbours", "X,Y,Z"},
                 {"--neighbours", &neighbours_, "Of the marked cell. Default: 26", "4|8|6|18|26"},
                 {"--path", &path_file_, "Mark the cells that voxway search --json printed", "FILE"}})};
  }

  Exit run(Invocation& invocation) override {
    const std::string type = output_type(output_, {".txt", ".png", ".gif"});
    const GridFile grid = invocation.read([&] { return read_grid(path_); });
    const Size size = grid.solid.size();
    const Marks marks = marks_on(grid);
    std::string text;
    if (type == ".png" || type == ".gif") {
      const auto colour = [&, plain = cell_colours(grid)](Cell c) {
        const auto mark = marks.find(size.index(c));
        return mark == marks.end() ? plain(c) : mark->second.colour;
      };
      invocation.work([&] { slices_.write(output_, size, colour); });
    } else {
      text = invocation.work([&] { return as_text(grid.solid, marks); });
      if (type == ".txt") write_file(output_, text);
    }
    if (invocation.json) {
      Json::Members members = {{"size", size}};
      if (type.empty()) members.emplace_back("text", text);
      print_json(members);
    } else if (type.empty()) {
      print(text);
    }
    return Exit::done;
  }

 private:
  [[nodiscard]] Marks marks_on(const GridFile& grid) const {
    const Size size = grid.solid.size();
    Marks marks;
    std::optional<Cell> start = grid.start, goal = grid.goal;
    if (!path_file_.empty()) {
      const std::vector<Cell> path = read_path(path_file_, size);
      for (const Cell c : path) marks[size.index(c)] = path_mark;
      if (!path.empty()) {
        start = path.front();
        goal = path.back();
      }
    }
    if (start) marks[size.index(*start)] = start_mark;
    if (goal) marks[size.index(*goal)] = goal_mark;
    if (mark_.empty()) return marks;
    const Cell centre = cell_in(size, "--mark", mark_);
    const Neighbourhood around(size, neighbours_);
    for (const Cell offset : around.offsets()) {
      const Cell c = centre + offset;
      if (size.contains(c)) marks[size.index(c)] = grid.solid[c] ? solid_neighbour_mark : free_neighbour_mark;
    }
    marks[size.index(centre)] = cell_mark;
    return marks;
  }

  [[nodiscard]] std::string as_text(const BitGrid& solid, const Marks& marks) const {
    const Size size = to_slice_axes(solid.size(), slices_.axis());
    const int first = slices_.at().value_or(0), count = slices_.at() ? 1 : size.z;
    std::string text;
    for (int i = 0; i < count; ++i) {
      if (i > 0) text += '\n';
      text += to_text(slice(solid, slices_.axis(), first + i));
    }
    const std::size_t line = size.x + std::size_t{1}, layer = line * size.y + 1;
    for (const auto& [index, mark] : marks) {
      const Cell c = to_slice_axes(solid.size().cell(index), slices_.axis());
      if (c.z >= first && c.z < first + count) text[(c.z - first) * layer + c.y * line + c.x] = mark.letter;
    }
    return text;
  }

  std::string path_;
  std::string output_;
  std::string mark_;
  int neighbours_ = 26;
  std::string path_file_;
  SliceArguments slices_;
};

}  // namespace

std::unique_ptr<Command> slice_command() { return std::make_unique<SliceCommand>(); }

}  // namespace voxway::cli
