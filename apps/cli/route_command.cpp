// voxway route: one route, or a table of them.
#include <algorithm>
#include <map>
#include <tuple>

#include "commands.hpp"
#include "ends.hpp"
#include "io/fail.hpp"
#include "io/route_formats.hpp"
#include "world_arguments.hpp"

namespace voxway::cli {
namespace {

// The first reason that an agent is given bakes a second structure. So a query is asked without `why`, and
// only if it needs one is that structure made, as baking, and the query asked again, as work.
bool needs_reason(const Route& route) { return route.status != Status::found; }

class RouteCommand final : public Command {
 public:
  Usage usage() override {
    return {
        "route",
        "Find a route that an agent of a given size can follow",
        {"voxway route office.vxw --from Reception --to \"Server room\" --smooth -o route.png",
         "voxway route office.glb --from 3,0,3 --to 20,3.2,8 --radius 0.4 --json",
         "voxway route office.vxw --queries trips.csv --json"},
        model_.options({
            {"--from", &from_, "The start: X,Y,Z in metres, or a place. Default: marked in a grid file", "P"},
            {"--to", &to_, "The goal. If repeated, the route leads to the nearest", "P"},
            {"--queries", &queries_, "A CSV table of starts and goals, to answer one to a line", "FILE"},
            {"-o,--output", &outputs_, "Save as .png, .svg, .json, .geojson or .glb. May be repeated",
             "FILE"},
            {"--snap", &options_.snap, "Metres that an end may move to find room, at least 0. Default: 1",
             "D"},
            {"--margin", &options_.margin,
             "Extra metres from walls where there is room, at least 0. Default: 0", "M"},
            {"--closest", &options_.closest, "If the goal is out of reach, go as near as possible"},
            {"--smooth", &options_.smooth, "Round the corners"},
            {"--fly", &options_.fly, "Move a sphere of --radius through free space"},
            {"--directions", &options_.directions, "Give directions with --queries too"},
        })};
  }

  Exit run(Invocation& invocation) override {
    options_.agent = model_.agent();
    return queries_.empty() ? run_one(invocation) : run_table(invocation);
  }

 private:
  Exit run_one(Invocation& invocation) {
    for (const std::string& path : outputs_) check_route_path(path);
    options_.directions = true;
    const OpenWorld open = model_.open(invocation, options_.agent);
    const World& world = open.world;
    if (from_.empty() && !open.start) fail("--from is missing. Give X,Y,Z or the name of a place.");
    if (to_.empty() && !open.goal) fail("--to is missing. Give X,Y,Z or the name of a place.");
    const End from = from_.empty() ? End(*open.start) : parse_end("--from", from_, world, options_.agent);
    const auto goals =
        to_.empty() ? std::vector<End>{*open.goal} : parse_ends("--to", to_, world, options_.agent);

    invocation.bake([&] { world.prepare(options_); });
    const auto ask = [&] { return world.route_to_nearest(from, goals, options_); };
    options_.why = false;
    Route route = invocation.work(ask);
    if (needs_reason(route)) {
      options_.why = true;
      invocation.bake(ask);
      route = invocation.work(ask, 0);
    }
    for (const std::string& path : outputs_)
      write_route(
          path, world, route,
          {options_.agent, locate(from, world, options_), locate(goals.at(route.goal), world, options_)});
    if (invocation.json) {
      print(route_json(route, world.model().site) + '\n');
    } else {
      if (to_.size() > 1 && route.status == Status::found)
        print("Nearest: " + printable(to_[route.goal]) + '\n');
      print(route_text(route));
    }
    return route.status == Status::found ? Exit::done : Exit::no_route;
  }

  Exit run_table(Invocation& invocation) const {
    if (!from_.empty() || !to_.empty() || !outputs_.empty())
      fail("--queries gives its own ends and prints its routes. Leave out --from, --to and -o.");
    std::vector<Query> table = invocation.read([&] { return read_queries(queries_); });
    const World world = model_.open(invocation, options_.agent).world;
    std::optional<double> elevation;
    if (!table.empty() && table[0].is_2d)
      elevation = within(queries_, [&] { return elevation_of_only_floor(world, options_.agent); });
    for (Query& query : table) {
      for (End* end : {&query.from, &query.to})
        *end = at_row(query, [&] { return inward(*end, world.model(), elevation); });
    }
    for (std::size_t first = 0; first < table.size(); first += Invocation::rows_at_once)
      print_lines(
          answer(invocation, world,
                 std::span(table).subspan(first, std::min(Invocation::rows_at_once, table.size() - first))));
    return Exit::done;
  }

  RouteOptions options_for(const Query& query) const {
    RouteOptions options = options_;
    options.agent.radius = query.radius.value_or(options.agent.radius);
    options.agent.height = query.height.value_or(options.agent.height);
    options.agent.step = query.step.value_or(options.agent.step);
    return options;
  }

  // Returns `work()`, and puts the query's row in front of an Error from it.
  template <class Work>
  std::invoke_result_t<Work> at_row(const Query& query, const Work& work) const {
    try {
      return work();
    } catch (const Error& error) {
      fail("{}: row {}: {}", queries_, query.row, error.what());
    }
  }

  std::string line_of(const Query& query, const Route& route, const Site& site, bool json) const {
    if (json) return route_json(route, site);
    if (options_.directions) return fmt::format("Row {}: {}", query.row, route_text(route));
    return fmt::format("Row {}: {}{}", query.row, route_summary(route),
                       route.why ? ' ' + printable(route.why->text) : "");
  }

  // The lines of rows that share one prepared agent.
  std::vector<std::string> answer_group(Invocation& invocation, const World& world,
                                        const std::vector<const Query*>& group) const {
    const auto ask = [&](std::size_t i, bool why) {
      RouteOptions options = options_for(*group[i]);
      options.why = why;
      return at_row(*group[i], [&] { return world.route(group[i]->from, group[i]->to, options); });
    };
    const auto line = [&](std::size_t i, const Route& route) {
      return line_of(*group[i], route, world.model().site, invocation.json);
    };
    invocation.bake([&] { at_row(*group[0], [&] { world.prepare(options_for(*group[0])); }); });
    std::vector<std::string> lines = invocation.lines(
        group.size(), [&](std::size_t i) { return ask(i, false); },
        [&](std::size_t i, const Route& route) {
          return needs_reason(route) ? std::string() : line(i, route);
        });

    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < lines.size(); ++i)
      if (lines[i].empty()) open.push_back(i);
    if (open.empty()) return lines;
    invocation.bake([&] { return ask(open[0], true); });
    auto explained = invocation.lines(
        open.size(), [&](std::size_t k) { return ask(open[k], true); },
        [&](std::size_t k, const Route& route) { return line(open[k], route); });
    invocation.count_once(open.size());
    for (std::size_t k = 0; k < open.size(); ++k) lines[open[k]] = std::move(explained[k]);
    return lines;
  }

  // One agent's rows at a time, so that each is prepared once however few the world keeps ready.
  std::vector<std::string> answer(Invocation& invocation, const World& world,
                                  std::span<const Query> queries) const {
    std::map<std::tuple<double, double, double>, std::vector<const Query*>> by_agent;
    for (const Query& query : queries) {
      const Agent agent = options_for(query).agent;
      by_agent[{agent.height, agent.step, options_.fly ? agent.radius : 0}].push_back(&query);
    }
    std::vector<std::string> lines(queries.size());
    for (const auto& [agent, group] : by_agent) {
      std::vector<std::string> answered = answer_group(invocation, world, group);
      for (std::size_t i = 0; i < group.size(); ++i)
        lines[group[i] - queries.data()] = std::move(answered[i]);
    }
    return lines;
  }

  WorldArguments model_;
  RouteOptions options_;
  std::string from_;
  std::vector<std::string> to_;
  std::string queries_;
  std::vector<std::string> outputs_;
};

}  // namespace

std::unique_ptr<Command> route_command() { return std::make_unique<RouteCommand>(); }

}  // namespace voxway::cli
