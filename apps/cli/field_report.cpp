#include "field_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "draw/storey_sheet.hpp"
#include "io/names.hpp"
#include "io/route/route_formats.hpp"
#include "io/text.hpp"
#include "scene/floor_at.hpp"

namespace voxway::cli {
namespace {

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

const std::string& floor_name(Point point, const FieldReport& report, const Model& model) {
  return report.floors[floor_at(report.floors, upright(point, model.up).y)].name;
}

}  // namespace

FieldReport report_on(const Field& field, const World& world, std::span<const End> goals,
                      const RouteOptions& options) {
  FieldReport report{storeys_of(world, options.agent), farthest_sample(field)};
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

JsonWriter as_json(const FieldReport& report, const Field& field, const Model& model) {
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

std::string as_text(const FieldReport& report, const Model& model) {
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

}  // namespace voxway::cli
