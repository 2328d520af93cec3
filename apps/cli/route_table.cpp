#include "route_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "ends.hpp"
#include "within.hpp"
#include "wording.hpp"

namespace voxway::cli {
namespace {

// Returns `work()`, and puts the query's file and row in front of an Error from it.
template <class Work>
auto at_row(const std::string& path, const RouteQuery& query, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error(fmt::format("{}: row {}: {}", path, query.row, error.what()));
  }
}

struct Table {
  Invocation& invocation;
  const std::string& path;
  const World& world;
  const RouteOptions& defaults;

  [[nodiscard]] RouteOptions options_for(const RouteQuery& query) const {
    RouteOptions options = defaults;
    options.agent.radius = query.radius.value_or(options.agent.radius);
    options.agent.height = query.height.value_or(options.agent.height);
    options.agent.step = query.step.value_or(options.agent.step);
    return options;
  }

  [[nodiscard]] Route ask(const RouteQuery& query, bool why) const {
    RouteOptions options = options_for(query);
    options.why = why;
    return at_row(path, query, [&] { return world.route(query.from, query.to, options); });
  }

  [[nodiscard]] std::string line_of(const RouteQuery& query, const Route& route) const {
    if (invocation.json) return to_json(route, world.model());
    if (defaults.directions) return fmt::format("Row {}: {}", query.row, route_text(route));
    return fmt::format("Row {}: {}{}", query.row, to_string(route),
                       route.why ? ' ' + printable(route.why->text) : "");
  }

  // The lines of rows that share one prepared agent. As with a single route, only the rows without one are
  // asked why.
  [[nodiscard]] std::vector<std::string> answer_group(const std::vector<const RouteQuery*>& group) const {
    invocation.bake([&] { at_row(path, *group[0], [&] { world.prepare(options_for(*group[0])); }); });
    std::vector<std::string> lines = invocation.lines(
        group.size(), [&](std::size_t i) { return ask(*group[i], false); },
        [&](std::size_t i, const Route& route) {
          return route.status == Status::found ? line_of(*group[i], route) : std::string();
        });

    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < lines.size(); ++i)
      if (lines[i].empty()) open.push_back(i);
    if (open.empty()) return lines;
    invocation.bake([&] { return ask(*group[open[0]], true); });
    auto explained = invocation.lines(
        open.size(), [&](std::size_t k) { return ask(*group[open[k]], true); },
        [&](std::size_t k, const Route& route) { return line_of(*group[open[k]], route); });
    invocation.count_once(open.size());
    for (std::size_t k = 0; k < open.size(); ++k) lines[open[k]] = std::move(explained[k]);
    return lines;
  }

  // One agent's rows at a time, so that each is prepared once however few the world keeps ready.
  [[nodiscard]] std::vector<std::string> answer(std::span<const RouteQuery> queries) const {
    std::map<std::tuple<double, double, double>, std::vector<const RouteQuery*>> by_agent;
    for (const RouteQuery& query : queries) {
      const Agent agent = options_for(query).agent;
      by_agent[{agent.height, agent.step, defaults.fly ? agent.radius : 0}].push_back(&query);
    }
    std::vector<std::string> lines(queries.size());
    for (const auto& [agent, group] : by_agent) {
      std::vector<std::string> answered = answer_group(group);
      for (std::size_t i = 0; i < group.size(); ++i)
        lines[group[i] - queries.data()] = std::move(answered[i]);
    }
    return lines;
  }
};

}  // namespace

void route_table(Invocation& invocation, const std::string& path, const WorldArguments& model,
                 const RouteOptions& options) {
  std::vector<RouteQuery> queries = invocation.read([&] { return read_queries(path); });
  const World world = model.open(invocation, options.agent).world;
  std::optional<double> elevation;
  if (!queries.empty() && queries[0].is_2d)
    elevation = within(path, [&] { return elevation_of_only_floor(world, options.agent); });
  for (RouteQuery& query : queries) {
    for (End* end : {&query.from, &query.to})
      *end = at_row(path, query, [&] { return inward(*end, world.model(), elevation); });
  }
  const Table table{invocation, path, world, options};
  for (std::size_t first = 0; first < queries.size(); first += Invocation::rows_at_once) {
    const std::size_t count = std::min(Invocation::rows_at_once, queries.size() - first);
    print_lines(table.answer(std::span(queries).subspan(first, count)));
  }
}

}  // namespace voxway::cli
