// voxway field: the walking distance from everywhere, and what is cut off.
#include <algorithm>
#include <cmath>

#include "agent_arguments.hpp"
#include "commands.hpp"
#include "draw/plans.hpp"
#include "draw/storey_sheet.hpp"
#include "ends.hpp"
#include "field_report.hpp"
#include "io/file.hpp"
#include "io/grid/grid_writer.hpp"
#include "io/route/field_layers.hpp"
#include "io/route/route_formats.hpp"
#include "world_arguments.hpp"

namespace voxway::cli {
namespace {

class FieldCommand final : public Command {
 public:
  Usage usage() override {
    return {"field",
            "Draw or save the walking distance from everywhere to the nearest goal",
            {"voxway field office.vxw --to Reception --radius 0.45 --step-free -o field.png"},
            model_.options(agent_.options({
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
    options_.agent = agent_.agent();
    const OpenWorld open = model_.open(invocation, options_.agent);
    const World& world = open.world;
    const std::vector<End> goals = parse_goals(to_, open, options_.agent);
    invocation.bake([&] { world.prepare(options_); });
    const double spacing = spacing_ ? *spacing_ : default_spacing(world);
    const Field field = invocation.work([&] { return world.field(goals, spacing, options_); });

    const FieldReport report = report_on(field, world, goals, options_);
    for (const std::string& path : outputs_) write_file(path, encode(path, field, world, goals));
    if (invocation.json) {
      print(as_json(report, field, world.model()));
    } else {
      print(as_text(report, world.model()));
    }
    return report.farthest ? Exit::done : Exit::no_route;
  }

 private:
  double default_spacing(const World& world) const {
    constexpr double most_samples = 2e6;
    return std::max(std::ceil(10 * std::sqrt(world.info(options_.agent).floor_area / most_samples)), 1.0) /
           10;
  }

  std::string encode(const std::string& path, const Field& field, const World& world,
                     std::span<const End> goals) const {
    if (extension_of(path) == ".npy")
      return encode_npy(field_layers(field, storeys_of(world, options_.agent), world.model().up), true);
    std::vector<Point> marks;
    for (const End& goal : goals)
      if (const auto point = locate(goal, world, options_)) marks.push_back(*point);
    return field_picture(field, world, options_.agent, marks);
  }

  WorldArguments model_;
  AgentArguments agent_;
  RouteOptions options_;
  std::vector<std::string> to_;
  std::vector<std::string> outputs_;
  std::optional<double> spacing_;
};

}  // namespace

std::unique_ptr<Command> field_command() { return std::make_unique<FieldCommand>(); }

}  // namespace voxway::cli
