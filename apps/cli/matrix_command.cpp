// voxway matrix: the cost between each two of many places.
#include <fmt/format.h>

#include <cmath>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "agent_arguments.hpp"
#include "commands.hpp"
#include "ends.hpp"
#include "wording.hpp"
#include "world_arguments.hpp"

namespace voxway::cli {
namespace {

/// The rows or the columns.
struct Side {
  std::vector<std::string> names;
  std::vector<End> ends;

  /// Without `texts`, every place. One that shares its name with another goes by its id.
  Side(const char* flag, const std::vector<std::string>& texts, const World& world, const Agent& agent)
      : names(texts), ends(parse_ends(flag, texts, world, agent)) {
    if (!texts.empty()) return;
    std::map<std::string, int> uses;
    const std::vector<Place>& places = world.model().site.places;
    for (const Place& place : places) ++uses[place.name], ++uses[place.number];
    for (const Place& place : places) {
      names.push_back(uses[place.name] == 1                              ? place.name
                      : uses[place.number] == 1 && !place.number.empty() ? place.number
                                                                         : place.id);
      ends.emplace_back(place.id);
    }
    if (ends.empty())
      throw Error(fmt::format("{} is missing, and the model has no places. Give points.", flag));
  }
};

class MatrixCommand final : public Command {
 public:
  Usage usage() override {
    return {"matrix",
            "Give the cost from each of some places to each of others",
            {"voxway matrix office.vxw -o costs.csv"},
            model_.options(agent_.route_options({
                {"--from", &from_,
                 "A row: X,Y,Z in metres, or a place. May be repeated. Default: every place", "P"},
                {"--to", &to_, "A column, in the same way", "P"},
                {"-o,--output", &output_, "Save as .csv", "FILE"},
                {"--snap", &options_.snap, "Metres that an end may move to find room, at least 0. Default: 1",
                 "D"},
            }))};
  }

  Exit run(Invocation& invocation) override {
    output_type(output_, {".csv"});
    agent_.apply(options_);
    const World world = model_.open(invocation, options_.agent).world;
    const Side from("--from", from_, world, options_.agent);
    const Side to("--to", to_, world, options_.agent);
    invocation.prepare(world, options_);
    const auto costs = invocation.work([&] { return world.matrix(from.ends, to.ends, options_); },
                                       from.ends.size() * to.ends.size());
    if (!output_.empty()) write_matrix(output_, costs, from.names, to.names);
    if (invocation.json) {
      print_json(
          {{"from", Json::array(from.names, std::identity())},
           {"to", Json::array(to.names, std::identity())},
           {"cost", Json::array(costs, [](const auto& row) { return Json::array(row, std::identity()); })}});
    } else if (!output_.empty()) {
      print(fmt::format("Saved {} rows of {} costs in {}.\n", from.ends.size(), to.ends.size(),
                        printable(output_)));
    } else {
      print_costs(costs, from, to);
    }
    return Exit::done;
  }

 private:
  static void print_costs(const std::vector<std::vector<double>>& costs, const Side& from, const Side& to) {
    for (std::size_t i = 0; i < costs.size(); ++i) {
      for (std::size_t j = 0; j < costs[i].size(); ++j) {
        print(printable(
                  fmt::format("{} to {}: {}", from.names[i], to.names[j],
                              std::isinf(costs[i][j]) ? "no route" : fmt::format("{:.1f}", costs[i][j]))) +
              '\n');
      }
    }
  }

  WorldArguments model_;
  AgentArguments agent_;
  RouteOptions options_;
  std::vector<std::string> from_;
  std::vector<std::string> to_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> matrix_command() { return std::make_unique<MatrixCommand>(); }

}  // namespace voxway::cli
