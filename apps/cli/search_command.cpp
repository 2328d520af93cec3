// voxway search: exact shortest paths in a grid or a waypoint graph.
#include <algorithm>

#include "commands.hpp"
#include "draw/path_picture.hpp"
#include "grid_arguments.hpp"
#include "io/fail.hpp"
#include "io/file.hpp"
#include "io/names.hpp"
#include "io/text.hpp"
#include "values.hpp"

namespace voxway::cli {
namespace {

constexpr const char* corner_rules = "strict|loose|any";
constexpr const char* heuristics = "automatic|manhattan|octile|euclidean|none";
constexpr int widest_drawn = 120;  // Columns and rows of the largest grid that is printed as text.
constexpr int tallest_drawn = 100;

/// Writes what grid and graph results share. `write(json, step)` writes one cell or node.
template <class Path, class Step, class Write>
JsonWriter result_json(const Path& path, const char* key, const std::vector<Step>& steps, bool explored,
                       const Write& write) {
  JsonWriter json;
  const auto list = [&](const char* name, const std::vector<Step>& items) {
    json.key(name).begin_array();
    for (const Step& item : items) write(json, item);
    json.end_array();
  };
  json.begin_object().field("status", name_of(path.status));
  json.field("cost", steps.empty() ? std::nullopt : std::optional(path.cost));
  list(key, steps);
  if (explored) list("explored", path.explored);
  json.end_object();
  return json;
}

std::string summary(Status status, double cost, std::size_t count, const char* noun) {
  if (status == Status::start_blocked) return "No path: the start is in a wall.";
  if (status == Status::goal_blocked) return "No path: the goal is in a wall. Try --closest.";
  if (status == Status::unreachable) return "No path: the goal is out of reach. Try --closest.";
  return fmt::format("{}: cost {:.6g}, {} {}{}.",
                     status == Status::found ? "Found a path" : "The goal is out of reach. The closest path",
                     cost, count, noun, count == 1 ? "" : "s");
}

/// A grid in JSON is a list, and a graph an object.
bool holds_graph(const std::string& path) {
  if (extension_of(path) != ".json") return false;
  const std::string text = read_text(path);
  const std::size_t first = text.find_first_of("[{");
  return first != std::string::npos && text[first] == '{';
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
    output_type(output_, {".png", ".txt"});
    if (!scenario_.empty() && !(from_ + to_ + output_).empty()) {
      fail("--scenario gives many paths, so it cannot go with --from, --to or -o. Leave one out.");
    }
    if (invocation.read([&] { return holds_graph(path_); })) return search_graph(invocation);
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
    report(invocation, {search.solid(), shading, query, path}, grid.is_2d);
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
      fail("{}: {} is missing, and the file marks no such cell. Give it as {} {}.", path_, flag, flag,
           size.z == 1 ? "X,Y" : "X,Y,Z");
    }
    return *marked;
  }

  [[nodiscard]] JsonWriter grid_json(const GridPath& path, bool is_2d) const {
    return result_json(path, "cells", path.cells, explored_, [&](JsonWriter& json, Cell cell) {
      json.begin_array().value(cell.x).value(cell.y);
      (is_2d ? json : json.value(cell.z)).end_array();
    });
  }

  void report(const Invocation& invocation, const SearchView& view, bool is_2d) const {
    if (!output_.empty()) {
      write_file(output_,
                 extension_of(output_) == ".txt" ? draw_search_text(view) : encode_png(draw_search(view)));
    }
    if (invocation.json) return print(grid_json(view.path, is_2d));
    const Size size = view.solid.size();
    if (size.x <= widest_drawn && Index(size.y) * size.z <= tallest_drawn)
      print(draw_search_text(view) + "\n");
    print(summary(view.path.status, view.path.cost, view.path.cells.size(), "cell") + "\n");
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
          return invocation.json ? grid_json(path, size.z == 1).text()
                                 : summary(path.status, path.cost, path.cells.size(), "cell");
        });
    return Exit::done;
  }

  [[nodiscard]] std::size_t node_named(const GraphFile& file, const char* flag, const std::string& id) const {
    const auto found = std::ranges::find(file.ids, id);
    if (found != file.ids.end()) return found - file.ids.begin();
    if (id.empty()) fail("{}: {} is missing. Give it the id of a node.", path_, flag);
    fail("{}: {}: the node \"{}\" is unknown. Use an id from \"nodes\".", path_, flag, excerpt(id));
  }

  Exit search_graph(Invocation& invocation) const {
    if (neighbours_ != 0 || weights_ || heuristic_ != "automatic" ||
        !(scenario_ + corners_ + border_ + spacing_ + output_).empty()) {
      fail("{}: this is a waypoint graph. Give it only --from, --to, --closest and --explored.", path_);
    }
    const GraphFile file = invocation.read([&] { return read_graph(path_); });
    const std::size_t from = node_named(file, "--from", from_);
    const std::size_t to = node_named(file, "--to", to_);
    const auto search =
        invocation.bake([&] { return within(path_, [&] { return GraphSearch(file.graph); }); });
    const GraphPath path = invocation.work([&] { return search.find(from, to, {closest_, explored_}); });
    if (invocation.json) {
      print(result_json(path, "nodes", path.nodes, explored_,
                        [&](JsonWriter& json, std::size_t node) { json.value(file.ids[node]); }));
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
