// voxway field: the walking distance from everywhere, and what is cut off.
#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "commands.hpp"
#include "ends.hpp"
#include "io/fail.hpp"
#include "io/field_layers.hpp"
#include "io/file.hpp"
#include "io/grid_writer.hpp"
#include "io/names.hpp"
#include "io/route_formats.hpp"
#include "io/storey_sheet.hpp"
#include "io/text.hpp"
#include "route/floor_at.hpp"
#include "world_arguments.hpp"

namespace voxway::cli {
namespace {

struct Report {
  std::vector<Floor> floors;
  std::optional<Field::Sample> farthest;
  double reachable_area = 0;
  double cut_off_area = 0;
  std::vector<CutOff> cut_off = {};
  std::vector<std::pair<const Place*, Route>> cut_off_places = {};
};

// A place as a whole room, if one of its names is its own, and otherwise as its point.
End end_of(const Place& place, const std::vector<Place>& places) {
  for (const std::string& name : {place.number, place.name}) {
    const auto answers_to = [wanted = lower_case(name)](const Place& other) {
      return lower_case(other.name) == wanted || lower_case(other.number) == wanted;
    };
    if (!name.empty() && std::count_if(places.begin(), places.end(), answers_to) == 1) return name;
  }
  return place.at;
}

Report make_report(const Field& field, const World& world, std::span<const End> goals,
                   const RouteOptions& options) {
  Report report{storeys_of(world, options.agent), farthest_sample(field)};
  for (const Field::Sample& sample : field.samples)
    (std::isfinite(sample.cost) ? report.reachable_area : report.cut_off_area) +=
        field.spacing * field.spacing;
  report.cut_off = cut_off_floor(field, world.model().up);
  const std::vector<Place>& places = world.model().site.places;
  std::vector<Route> routes(places.size());
  parallel_for(places.size(), [&](std::size_t i) {
    routes[i] = world.route_to_nearest(end_of(places[i], places), goals, options);
  });
  for (std::size_t i = 0; i < places.size(); ++i)
    if (routes[i].status != Status::found)
      report.cut_off_places.emplace_back(&places[i], std::move(routes[i]));
  return report;
}

const std::string& floor_name(Point point, const Report& report, const Model& model) {
  return report.floors[floor_at(report.floors, upright(point, model.up).y)].name;
}

JsonWriter as_json(const Report& report, const Field& field, const Model& model) {
  JsonWriter json;
  const auto begin_spot = [&](Point at) -> JsonWriter& {
    return json.begin_object()
        .field("at", outward(at, model.site))
        .field("floor", floor_name(at, report, model));
  };
  json.begin_object()
      .field("status", name_of(report.farthest ? Status::found : Status::goal_blocked))
      .key("farthest");
  report.farthest ? begin_spot(report.farthest->at).field("cost", report.farthest->cost).end_object()
                  : json.null();
  json.field("reachable_area", report.reachable_area).field("cut_off_area", report.cut_off_area);
  json.key("cut_off").begin_array();
  for (const CutOff& piece : report.cut_off) begin_spot(piece.at).field("area", piece.area).end_object();
  json.end_array().key("cut_off_places").begin_array();
  for (const auto& [place, route] : report.cut_off_places) {
    begin_spot(place->at)
        .field("name", place->name)
        .field("number", place->number)
        .field("status", name_of(route.status));
    if (route.why) add_why(json, *route.why, model.site);
    json.end_object();
  }
  json.end_array()
      .field("spacing", field.spacing)
      .field("origin", outward(field_origin(field, model.up), model.site));
  add_floors(json, report.floors);
  json.end_object();
  return json;
}

std::string as_text(const Report& report, const Model& model) {
  constexpr std::size_t pieces_listed = 5;
  if (!report.farthest)
    return "No field: there is no room for this agent near any goal. Check --to, --up and --radius.\n";
  const auto where = [&](Point at) {
    return point_text(at, model.site) + " on " + printable(floor_name(at, report, model));
  };
  std::string text = fmt::format("Farthest point: {:.1f} m away, at {}.\n", report.farthest->cost,
                                 where(report.farthest->at));
  text += fmt::format("Room to stand: {:.1f} m² within reach, {:.1f} m² cut off.\n", report.reachable_area,
                      report.cut_off_area);
  for (std::size_t i = 0; i < std::min(report.cut_off.size(), pieces_listed); ++i)
    text += fmt::format("  {:.1f} m² around {}\n", report.cut_off[i].area, where(report.cut_off[i].at));
  if (report.cut_off.size() > pieces_listed)
    text += fmt::format("  and {} smaller pieces\n", report.cut_off.size() - pieces_listed);
  if (!model.site.places.empty())
    text +=
        fmt::format("Places cut off: {} of {}.\n", report.cut_off_places.size(), model.site.places.size());
  for (const auto& [place, route] : report.cut_off_places)
    text +=
        "  " +
        printable(place_text(*place) + ": " + (route.why ? route.why->text : "There is no room to stand.")) +
        '\n';
  return text;
}

class FieldCommand final : public Command {
 public:
  Usage usage() override {
    return {"field",
            "Draw or save the walking distance from everywhere to the nearest goal",
            {"voxway field office.vxw --to Reception --radius 0.45 --step-free -o field.png"},
            model_.options({
                {"--to", &to_, "A goal: X,Y,Z in metres, or a place. May be repeated", "P"},
                {"-o,--output", &outputs_, "Save as .png or .npy. May be repeated", "FILE"},
                {"--spacing", &spacing_,
                 "Metres between samples, above 0. Default: 0.1, or more above 20,000 m²", "M"},
                {"--snap", &options_.snap, "Metres that a goal may move to find room, at least 0. Default: 1",
                 "D"},
            })};
  }

  Exit run(Invocation& invocation) override {
    for (const std::string& path : outputs_) {
      if (extension_of(path) != ".png" && extension_of(path) != ".npy")
        fail("{}: a field cannot be saved as this kind of file. Use .png or .npy.", path);
    }
    options_.agent = model_.agent();
    const OpenWorld open = model_.open(invocation, options_.agent);
    const World& world = open.world;
    if (to_.empty() && !open.goal) fail("--to is missing. Give X,Y,Z or the name of a place.");
    const auto goals =
        to_.empty() ? std::vector<End>{*open.goal} : parse_ends("--to", to_, world, options_.agent);
    invocation.bake([&] { world.prepare(options_); });
    const double spacing = spacing_ ? *spacing_ : default_spacing(world);
    const Field field = invocation.work([&] { return world.field(goals, spacing, options_); });

    const Report report = make_report(field, world, goals, options_);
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
  RouteOptions options_;
  std::vector<std::string> to_;
  std::vector<std::string> outputs_;
  std::optional<double> spacing_;
};

}  // namespace

std::unique_ptr<Command> field_command() { return std::make_unique<FieldCommand>(); }

}  // namespace voxway::cli
