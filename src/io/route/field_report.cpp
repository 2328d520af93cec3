// What a field shows: the farthest point, and the floor and places that are cut off.
#include <algorithm>
#include <cmath>
#include <utility>

#include "base/parallel.hpp"
#include "io/route/field_layers.hpp"
#include "io/text.hpp"
#include "site/floor_at.hpp"

namespace voxway {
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

}  // namespace

FieldReport report_on(const Field& field, const World& world, std::span<const End> goals,
                      const RouteOptions& options) {
  const Up up = world.model().up;
  FieldReport report{.cut_off = cut_off_floor(field, up),
                     .spacing = field.spacing,
                     .origin = field_origin(field, up),
                     .floors = storeys_of(world, options.agent)};
  const auto floor_name = [&](Point at) {
    return report.floors[site::floor_at(report.floors, site::upright(at, up).y)].name;
  };
  if (const auto sample = farthest_sample(field))
    report.farthest = {sample->at, floor_name(sample->at), sample->cost};
  for (const Field::Sample& sample : field.samples)
    (std::isfinite(sample.cost) ? report.reachable_area : report.cut_off_area) +=
        field.spacing * field.spacing;
  for (FieldReport::CutOff& piece : report.cut_off) piece.floor = floor_name(piece.at);

  const std::vector<Place>& places = world.model().site.places;
  std::vector<Route> routes(places.size());
  parallel_for(places.size(), [&](std::size_t i) {
    routes[i] = world.route_to_nearest(end_of(places[i], places), goals, options);
  });
  for (std::size_t i = 0; i < places.size(); ++i)
    if (routes[i].status != Status::found)
      report.cut_off_places.push_back({places[i], floor_name(places[i].at), std::move(routes[i])});
  return report;
}

}  // namespace voxway
