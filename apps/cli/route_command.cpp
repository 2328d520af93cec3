// voxway route: one route, or a table of them.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "agent_arguments.hpp"
#include "commands.hpp"
#include "ends.hpp"
#include "route_table.hpp"
#include "wording.hpp"
#include "world_arguments.hpp"

namespace voxway::cli {
namespace {

/// A wrong name is refused before the bake, not after it.
void check_output(const std::string& path) {
  constexpr std::array types = {".png", ".svg", ".json", ".geojson", ".glb"};
  if (std::ranges::count(types, file_type(path)) == 0)
    throw Error(fmt::format(
        "{}: a route cannot be saved as this kind of file. Use .png, .svg, .json, .geojson or .glb.", path));
}

class RouteCommand final : public Command {
 public:
  Usage usage() override {
    return {
        "route",
        "Find a route that an agent of a given size can follow",
        {"voxway route office.vxw --from Reception --to \"Server room\" --smooth -o route.png",
         "voxway route office.glb --from 3,0,3 --to 20,3.2,8 --radius 0.4 --json",
         "voxway route office.vxw --queries trips.csv --json"},
        model_.options(agent_.options({
            {"--from", &from_, "The start: X,Y,Z in metres, or a place. Default: marked in a grid file", "P"},
            {"--to", &to_, "The goal, in the same way. If repeated, the route leads to the nearest", "P"},
            {"--queries", &queries_, "A CSV table of starts and goals, to answer one to a line", "FILE"},
            {"-o,--output", &outputs_, "Save as .png, .svg, .json, .geojson or .glb. May be repeated",
             "FILE"},
            {"--snap", &options_.snap, "Metres that an end may move to find room, at least 0. Default: 1",
             "D"},
            {"--margin", &options_.margin,
             "Extra metres from walls where there is room, from 0 to 1000. Default: 0", "M"},
            {"--closest", &options_.closest, "If the goal is out of reach, go as near as possible"},
            {"--smooth", &options_.smooth, "Round the corners"},
            {"--fly", &options_.fly, "Move a sphere of --radius through free space"},
            {"--directions", &options_.directions, "Give directions with --queries too"},
        }))};
  }

  Exit run(Invocation& invocation) override {
    options_.agent = agent_.agent();
    return queries_.empty() ? run_one(invocation) : run_table(invocation);
  }

 private:
  Exit run_one(Invocation& invocation) {
    for (const std::string& path : outputs_) check_output(path);
    options_.directions = true;
    const OpenWorld open = model_.open(invocation, options_.agent);
    const World& world = open.world;
    const End from = parse_start(from_, open, options_.agent);
    const std::vector<End> goals = parse_goals(to_, open, options_.agent);

    invocation.bake([&] { world.prepare(options_); });
    const auto ask = [&] { return world.route_to_nearest(from, goals, options_); };
    // The first reason that an agent is given bakes a second structure. So the query is asked without `why`,
    // and only if it needs one is that structure made, as baking, and the query asked again, as work.
    options_.why = false;
    Route route = invocation.work(ask);
    if (route.status != Status::found) {
      options_.why = true;
      invocation.bake(ask);
      route = invocation.work(ask, 0);
    }
    for (const std::string& path : outputs_)
      write_route(
          path, world, route,
          {options_.agent, locate(from, world, options_), locate(goals.at(route.goal), world, options_)});
    if (invocation.json) {
      print(to_json(route, world.model()) + '\n');
    } else {
      if (to_.size() > 1 && route.status == Status::found)
        print("Nearest: " + printable(to_[route.goal]) + '\n');
      print(route_text(route));
    }
    return exit_for(route.status);
  }

  Exit run_table(Invocation& invocation) const {
    if (!from_.empty() || !to_.empty() || !outputs_.empty())
      throw Error("--queries gives its own ends and prints its routes. Leave out --from, --to and -o.");
    route_table(invocation, queries_, model_, options_);
    return Exit::done;
  }

  WorldArguments model_;
  AgentArguments agent_;
  RouteOptions options_;
  std::string from_;
  std::vector<std::string> to_;
  std::string queries_;
  std::vector<std::string> outputs_;
};

}  // namespace

std::unique_ptr<Command> route_command() { return std::make_unique<RouteCommand>(); }

}  // namespace voxway::cli
