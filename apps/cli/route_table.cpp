#include "route_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>
#include <tuple>
#include <variant>
#include <vector>

#include "ends.hpp"
#include "within.hpp"
#include "wording.hpp"

namespace voxway::cli {
namespace {

struct Table {
  Invocation& invocation;
  const std::string& path;
  const World& world;
  const RouteOptions& defaults;
  std::map<std::string, std::string> faults = {};  // Of each name so far. Empty if it is a place.
  std::string first_fault = {};

  [[nodiscard]] std::string fault_of(const RouteQuery& query) {
    for (const End* end : {&query.from, &query.to}) {
      const auto* name = std::get_if<std::string>(&end->value);
      if (name == nullptr) continue;
      const auto [fault, is_new] = faults.try_emplace(*name);
      try {
        if (is_new) (void)world.places(*name);
      } catch (const Error& error) {
        fault->second = error.what();
      }
      if (!fault->second.empty()) return fault->second;
    }
    return {};
  }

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
    return at_row(path, query.row, [&] { return world.route(query.from, query.to, options); });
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
    constexpr std::size_t flights_to_a_roadmap = 10;
    if (!defaults.fly || group.size() >= flights_to_a_roadmap)
      at_row(path, group[0]->row, [&] { invocation.prepare(world, options_for(*group[0])); });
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
  [[nodiscard]] std::vector<std::string> answer(std::span<const RouteQuery> queries) {
    std::vector<std::string> lines(queries.size());
    std::map<std::tuple<double, double, double>, std::vector<const RouteQuery*>> by_agent;
    for (const RouteQuery& query : queries) {
      if (const std::string fault = fault_of(query); !fault.empty()) {
        if (first_fault.empty()) first_fault = fmt::format("{}: row {}: {}", path, query.row, fault);
        lines[&query - queries.data()] =
            invocation.json
                ? Json::object({{"status", std::string("error")}, {"row", query.row}, {"error", fault}})
                      .text()
                : fmt::format("Row {}: {}", query.row, printable(fault));
        continue;
      }
      const Agent agent = options_for(query).agent;
      by_agent[{agent.height, agent.step, defaults.fly ? agent.radius : 0}].push_back(&query);
    }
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
  take_inward(queries, path, world, options.agent);
  Table table{invocation, path, world, options};
  for (std::size_t first = 0; first < queries.size(); first += Invocation::rows_at_once) {
    const std::size_t count = std::min(Invocation::rows_at_once, queries.size() - first);
    print_lines(table.answer(std::span(queries).subspan(first, count)));
  }
  if (!table.first_fault.empty()) throw Error(table.first_fault);
}

}  // namespace voxway::cli
