// voxway field: the walking distance from everywhere, and what is cut off.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "agent_arguments.hpp"
#include "commands.hpp"
#include "ends.hpp"
#include "wording.hpp"
#include "world_arguments.hpp"

namespace voxway::cli {
namespace {

std::string as_text(const FieldReport& report, const Model& model) {
  constexpr std::size_t pieces_listed = 5;
  if (!report.farthest)
    return "No field: there is no room for this agent near any goal. Check --to, --up and --radius.\n";
  const auto where = [&](const auto& part) {
    return point_text(part.at, model.site) + " on " + printable(part.floor);
  };
  std::string text =
      fmt::format("Farthest point: {:.1f} m away, at {}.\n", report.farthest->cost, where(*report.farthest));
  text += fmt::format("Room to stand: {:.1f} m² within reach, {:.1f} m² cut off.\n", report.reachable_area,
                      report.cut_off_area);
  for (std::size_t i = 0; i < std::min(report.cut_off.size(), pieces_listed); ++i)
    text += fmt::format("  {:.1f} m² around {}\n", report.cut_off[i].area, where(report.cut_off[i]));
  if (report.cut_off.size() > pieces_listed)
    text += fmt::format("  and {} smaller pieces\n", report.cut_off.size() - pieces_listed);
  if (!model.site.places.empty())
    text +=
        fmt::format("Places cut off: {} of {}.\n", report.cut_off_places.size(), model.site.places.size());
  for (const auto& [place, floor, route] : report.cut_off_places)
    text +=
        "  " +
        printable(place_text(place) + ": " + (route.why ? route.why->text : "There is no room to stand.")) +
        '\n';
  return text;
}

class FieldCommand final : public Command {
 public:
  Usage usage() override {
    return {"field",
            "Draw or save the walking distance from everywhere to the nearest goal",
            {"voxway field office.vxw --to Reception --radius 0.45 --step-free -o field.png"},
            model_.options(agent_.route_options({
                language_option(language_),
                {"--to", &to_,
                 "A goal: X,Y,Z in metres, or a place. May be repeated. Default: marked in a grid file", "P"},
                {"-o,--output", &outputs_, "Save as .png or .npy. May be repeated", "FILE"},
                {"--spacing", &spacing_,
                 "Metres between samples, above 0. Default: 0.1, or more above 20,000 m²", "M"},
                {"--snap", &options_.snap, "Metres that a goal may move to find room, at least 0. Default: 1",
                 "D"},
            }))};
  }

  Exit run(Invocation& invocation) override {
    for (const std::string& path : outputs_) output_type(path, {".png", ".npy"});
    agent_.apply(options_);
    options_.language = language_of(language_);
    const OpenWorld open = model_.open(invocation, options_.agent);
    const World& world = open.world;
    const std::vector<End> goals = parse_goals(to_, open, options_.agent);
    invocation.prepare(world, options_);
    const double spacing = spacing_ ? *spacing_ : default_spacing(world);
    const Field field = invocation.work([&] { return world.field(goals, spacing, options_); });

    const FieldReport report = report_on(field, world, goals, options_);
    for (const std::string& path : outputs_)
      write_field(path, world, field, {options_.agent, points_of(goals, world)});
    print(invocation.json ? to_json(report, world.model()) + '\n' : as_text(report, world.model()));
    return report.farthest ? Exit::done : Exit::no_route;
  }

 private:
  double default_spacing(const World& world) const {
    constexpr double most_samples = 2e6;
    return std::max(std::ceil(10 * std::sqrt(world.info(options_.agent).floor_area / most_samples)), 1.0) /
           10;
  }

  std::vector<Point> points_of(std::span<const End> goals, const World& world) const {
    std::vector<Point> marks;
    for (const End& goal : goals)
      if (const auto point = locate(goal, world, options_)) marks.push_back(*point);
    return marks;
  }

  WorldArguments model_;
  AgentArguments agent_;
  RouteOptions options_;
  std::vector<std::string> to_;
  std::vector<std::string> outputs_;
  std::optional<double> spacing_;
  std::string language_;
};

}  // namespace

std::unique_ptr<Command> field_command() { return std::make_unique<FieldCommand>(); }

}  // namespace voxway::cli
