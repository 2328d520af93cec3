// voxway search: exact shortest paths in a grid or a waypoint graph.
#include <fmt/core.h>

#include <algorithm>

#include "commands.hpp"
#include "grid_arguments.hpp"
#include "values.hpp"
#include "voxway/draw.hpp"
#include "within.hpp"
#include "wording.hpp"

namespace voxway::cli {
namespace {

constexpr const char* corner_rules = "strict|loose|any";
constexpr const char* heuristics = "automatic|manhattan|octile|euclidean|none";
constexpr int widest_drawn = 120;  // Columns and rows of the largest grid that is printed as text.
constexpr int tallest_drawn = 100;

/// What grid and graph results share. `convert(step)` gives the JSON of one cell or node.
template <class Path, class Step, class Convert>
std::string result_json(const Path& path, const char* key, const std::vector<Step>& steps, bool explored,
                        const Convert& convert) {
  Json::Members members = {{"status", std::string(name_of(path.status))},
                           {"cost", steps.empty() ? Json() : path.cost}};
  members.emplace_back(key, Json::array(steps, convert));
  if (explored) members.emplace_back("explored", Json::array(path.explored, convert));
  return Json::object(members).text();
}

/// The grid in the .txt format, with '*' on the path and '+' on the cells explored.
std::string search_text(const BitGrid& solid, const GridQuery& query, const GridPath& path) {
  std::string text = to_text(solid);
  const std::size_t line = solid.size().x + std::size_t{1};
  const std::size_t slice = line * solid.size().y + 1;
  const auto mark = [&](Cell cell, char letter) { text[cell.z * slice + cell.y * line + cell.x] = letter; };
  for (const Cell cell : path.explored) mark(cell, '+');
  for (const Cell cell : path.cells) mark(cell, '*');
  mark(query.to, 'G');
  mark(query.from, 'S');
  return text;
}

std::string summary(Status status, double cost, std::size_t count, const char* noun) {
  if (status == Status::start_blocked) return "No path: the start is in a wall.";
  if (status == Status::goal_blocked) return "No path: the goal is in a wall. Try --closest.";
  if (status == Status::unreachable) return "No path: the goal is out of reach. Try --closest.";
  return fmt::format("{}: cost {:.6g}, {} {}{}.",
                     status == Status::found ? "Found a path" : "The goal is out of reach. The closest path",
                     cost, count, noun, count == 1 ? "" : "s");
}

class SearchCommand final : public Command {
 public:
  Usage usage() override {
    return {
        "search",
        "Find the exact shortest path in a 2D or 3D grid, or in a waypoint graph",
        {"voxway search maze.txt", "voxway search cave.npy --from 1,2,3 --to 30,9,12 --closest -o path.png",
         "voxway search arena.map --scenario arena.map.scen --json",
         "voxway search waypoints.json --from gate --to tower"},
        {{"GRID", &path_,
          "A grid (.txt, .csv, .json, .npy, .map, .3dmap, .vox, .png, .pgm) or a graph (.json)", "", true},
         {"--from", &from_, "The start: a cell, counted from 0, or a node's id. Default: as marked",
          "X,Y[,Z]"},
         {"--to", &to_, "The goal, in the same way. Default: as marked", "X,Y[,Z]"},
         {"--scenario", &scenario_, "Answer each row of a Moving AI .scen or .3dscen file", "FILE"},
         {"--neighbours", &neighbours_, "The moves from a cell. Default: 8 in 2D, 26 in 3D", "4|8|6|18|26"},
         {"--corners", &corners_,
          "Whether a diagonal needs all, one or none of its sides free. Default: strict", corner_rules},
         {"--border", &border_, "Whether opposite edges are joined. Default: ignore", "ignore|wrap"},
         {"--weights", &weights_, "Numbers in the file are the cost of entering a cell, and 0 is a wall"},
         spacing_option(spacing_),
         {"--heuristic", &heuristic_,
          "Use plain A* with this estimate. Default: automatic, the fastest method", heuristics},
         {"--closest", &closest_, "If the goal is out of reach, go as near as possible"},
         {"--explored", &explored_, "Also list or draw what the search expanded"},
         {"-o,--output", &output_, "Draw the grid and the path in a .png or .txt file", "FILE"}}};
  }

  Exit run(Invocation& invocation) override {
    const std::string type = output_type(output_, {".png", ".txt"});
    if (!scenario_.empty() && !(from_ + to_ + output_).empty()) {
      throw Error("--scenario gives many paths, so it cannot go with --from, --to or -o. Leave one out.");
    }
    if (invocation.read([&] { return is_graph_file(path_); })) return search_graph(invocation);
    GridFile grid = invocation.read([&] { return read_grid(path_, {weights_}); });
    const Grid3D<double> shading = output_.empty() ? Grid3D<double>() : grid.weights;
    const GridRules chosen = rules(grid.solid.size());
    GridSearch search = invocation.bake([&] {
      return within(path_, [&] {
        return weights_ ? GridSearch(std::move(grid.weights), chosen)
                        : GridSearch(std::move(grid.solid), chosen);
      });
    });
    if (!scenario_.empty()) return search_scenario(invocation, search);

    const Size size = search.solid().size();
    const GridQuery query{end(size, "--from", from_, grid.start), end(size, "--to", to_, grid.goal)};
    const GridPath path = invocation.work([&] { return search.find(query.from, query.to, options()); });
    if (type == ".txt") write_file(output_, search_text(search.solid(), query, path));
    if (type == ".png") write_picture(output_, draw_search(search.solid(), query, path, shading));
    if (invocation.json) {
      print(grid_json(path, grid.is_2d) + '\n');
    } else {
      if (size.x <= widest_drawn && Index(size.y) * size.z <= tallest_drawn)
        print(search_text(search.solid(), query, path) + '\n');
      print(summary(path.status, path.cost, path.cells.size(), "cell") + '\n');
    }
    return exit_for(path.status);
  }

 private:
  [[nodiscard]] GridRules rules(Size size) const {
    return {neighbours_, choice<Corners>(corner_rules, corners_).value_or(Corners::strict),
            border_ == "wrap" ? Border::wrap : Border::ignore, spacing_in(size, spacing_)};
  }

  [[nodiscard]] SearchOptions options() const {
    return {closest_, explored_, choice<Heuristic>(heuristics, heuristic_).value_or(Heuristic::automatic)};
  }

  [[nodiscard]] Cell end(Size size, const char* flag, const std::string& text,
                         std::optional<Cell> marked) const {
    if (!text.empty()) return within(path_, [&] { return cell_in(size, flag, text); });
    if (!marked) {
      throw Error(fmt::format("{}: {} is missing, and the file marks no such cell. Give it as {} {}.", path_,
                              flag, flag, size.z == 1 ? "X,Y" : "X,Y,Z"));
    }
    return *marked;
  }

  [[nodiscard]] std::string grid_json(const GridPath& path, bool is_2d) const {
    return result_json(path, "cells", path.cells, explored_, [&](Cell cell) { return Json(cell, is_2d); });
  }

  Exit search_scenario(Invocation& invocation, GridSearch& search) const {
    const Size size = search.solid().size();
    const auto queries = invocation.read([&] { return read_scenario(scenario_, size).queries; });
    const SearchOptions chosen = options();
    if (chosen.heuristic == Heuristic::automatic && !explored_)
      invocation.bake([&] { search.prepare_for(queries); });
    invocation.batch(
        queries.size(),
        [&](std::size_t row) { return search.find(queries[row].from, queries[row].to, chosen); },
        [&](std::size_t /*row*/, const GridPath& path) {
          return invocation.json ? grid_json(path, size.z == 1)
                                 : summary(path.status, path.cost, path.cells.size(), "cell");
        });
    return Exit::done;
  }

  [[nodiscard]] std::size_t node_named(const GraphFile& file, const char* flag, const std::string& id) const {
    const auto found = std::ranges::find(file.ids, id);
    if (found != file.ids.end()) return found - file.ids.begin();
    if (id.empty()) throw Error(fmt::format("{}: {} is missing. Give it the id of a node.", path_, flag));
    throw Error(fmt::format("{}: {}: the node \"{}\" is unknown. Use an id from \"nodes\".", path_, flag,
                            excerpt(id)));
  }

  Exit search_graph(Invocation& invocation) const {
    if (neighbours_ != 0 || weights_ || heuristic_ != "automatic" ||
        !(scenario_ + corners_ + border_ + spacing_ + output_).empty()) {
      throw Error(fmt::format(
          "{}: this is a waypoint graph. Give it only --from, --to, --closest and --explored.", path_));
    }
    const GraphFile file = invocation.read([&] { return read_graph(path_); });
    const std::size_t from = node_named(file, "--from", from_);
    const std::size_t to = node_named(file, "--to", to_);
    const auto search =
        invocation.bake([&] { return within(path_, [&] { return GraphSearch(file.graph); }); });
    const GraphPath path = invocation.work([&] { return search.find(from, to, {closest_, explored_}); });
    if (invocation.json) {
      print(result_json(path, "nodes", path.nodes, explored_,
                        [&](std::size_t node) { return file.ids[node]; }) +
            '\n');
    } else {
      for (const std::size_t node : path.nodes) print(printable(file.ids[node]) + "\n");
      print(summary(path.status, path.cost, path.nodes.size(), "node") + "\n");
    }
    return exit_for(path.status);
  }

  std::string path_;
  std::string from_;
  std::string to_;
  std::string scenario_;
  int neighbours_ = 0;
  std::string corners_;
  std::string border_;
  bool weights_ = false;
  std::string spacing_;
  std::string heuristic_ = "automatic";
  bool closest_ = false;
  bool explored_ = false;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> search_command() { return std::make_unique<SearchCommand>(); }

}  // namespace voxway::cli
