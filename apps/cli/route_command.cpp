// voxway route: one route, or a table of them.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "agent_arguments.hpp"
#include "commands.hpp"
#include "ends.hpp"
#include "route_table.hpp"
#include "values.hpp"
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

/// Whether an end has one of the names that --find-rooms gives.
bool may_be_found(const std::string& end) {
  const std::string name = lower_case(end);
  return name == "exit" || name.starts_with("room ") || name.starts_with("door-");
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
        model_.options(agent_.route_options({
            {"--from", &from_, "The start: X,Y,Z in metres, or a place. Default: marked in a grid file", "P"},
            {"--to", &to_, "The goal, in the same way. If repeated, the route leads to the nearest", "P"},
            {"--via", &via_, "A stop on the way. May be repeated, up to 1000 times", "P"},
            {"--any-order", &options_.any_order, "Visit the stops in the cheapest order"},
            {"--body", &body_,
             "Move a rectangle of this length and width in metres, such as a bed, and not a disc", "L,W"},
            language_option(language_),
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
    agent_.apply(options_);
    options_.language = language_of(language_);
    if (!body_.empty()) {
      const std::vector<double> sides = parse_numbers(body_);
      if (sides.size() != 2)
        throw Error(
            fmt::format("--body: \"{}\" is not a length and a width, such as 2.1,0.9.", excerpt(body_)));
      options_.body = {sides[0], sides[1]};
    }
    return queries_.empty() ? run_one(invocation) : run_table(invocation);
  }

 private:
  Exit run_one(Invocation& invocation) {
    for (const std::string& path : outputs_) check_output(path);
    options_.directions = true;
    const bool needs_rooms = may_be_found(from_) || std::ranges::any_of(to_, may_be_found) ||
                             std::ranges::any_of(via_, may_be_found);
    const OpenWorld open = model_.open(invocation, options_.agent, needs_rooms);
    const World& world = open.world;
    const End from = parse_start(from_, open, options_.agent);
    const std::vector<End> goals = parse_goals(to_, open, options_.agent);

    const std::vector<End> via = parse_ends("--via", via_, world, options_.agent);
    // One flight does not repay its roadmap.
    if (!options_.fly) invocation.prepare(world, options_);
    const auto ask = [&] { return world.tour(from, via, goals, options_); };
    // The first reason that an agent is given bakes a second structure. So for --timings the query is asked
    // without `why`, and only if it needs one is that structure made, as baking, and the query asked again,
    // as work.
    options_.why = !invocation.timings;
    Route route = invocation.work(ask);
    if (route.status != Status::found && !options_.why) {
      options_.why = true;
      invocation.bake(ask);
      route = invocation.work(ask, 0);
    }
    for (const std::string& path : outputs_)
      write_route(path, world, route,
                  {.from = locate(from, world, options_),
                   .to = locate(goals.at(route.goal), world, options_),
                   .body = options_.body});
    if (invocation.json) {
      print(to_json(route, world.model()) + '\n');
    } else {
      if (to_.size() > 1 && route.status == Status::found)
        print("Nearest: " + printable(to_[route.goal]) + '\n');
      for (std::size_t i = 0; i < route.stops.size() && options_.any_order; ++i)
        print(fmt::format("Stop {}: {}\n", i + 1, printable(via_[route.stops[i]])));
      print(route_text(route));
    }
    return exit_for(route.status);
  }

  Exit run_table(Invocation& invocation) const {
    if (!from_.empty() || !to_.empty() || !via_.empty() || !outputs_.empty())
      throw Error(
          "--queries gives its own ends and prints its routes. Leave out --from, --to, --via and -o.");
    route_table(invocation, queries_, model_, options_);
    return Exit::done;
  }

  WorldArguments model_;
  AgentArguments agent_;
  RouteOptions options_;
  std::string from_;
  std::vector<std::string> to_;
  std::vector<std::string> via_;
  std::string body_;
  std::string language_;
  std::string queries_;
  std::vector<std::string> outputs_;
};

}  // namespace

std::unique_ptr<Command> route_command() { return std::make_unique<RouteCommand>(); }

}  // namespace voxway::cli
