#include "ends.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <variant>

#include "values.hpp"
#include "voxway/io.hpp"
#include "voxway/names.hpp"
#include "within.hpp"
#include "wording.hpp"

namespace voxway::cli {
namespace {

/// Throws Error if the world has several floors.
double elevation_of_only_floor(const World& world, const Agent& agent) {
  const Site& site = world.model().site;
  const std::vector<Floor> floors = site.floors.empty() ? world.info(agent).floors : site.floors;
  if (floors.size() != 1)
    throw Error(fmt::format("two numbers need a model of one floor, and this has {}. Give {}.", floors.size(),
                            site.geo ? "longitude,latitude,level" : "X,Y,Z"));
  return floors[0].elevation;
}

/// Turns the numbers that were given into metres along the model's axes. With an `elevation`, only two were.
End inward(const End& end, const Model& model, std::optional<double> elevation) {
  const Point* const given = std::get_if<Point>(&end.value);
  if (given == nullptr) return end;
  const auto [a, b, c] = *given;
  if (const auto& geo = model.site.geo) {
    if (std::abs(a) > 180 || std::abs(b) > 90)
      throw Error(
          fmt::format("{},{} is not on the Earth. In a venue a point is longitude,latitude,level.", a, b));
    return from_geo(*geo, {a, b, elevation ? *elevation / geo->level_height : c});
  }
  if (!elevation) return end;
  return model.up == Up::y ? Point{a, *elevation, b} : Point{a, b, *elevation};
}

/// A world suggests places by their names alone, since the words for their kinds would burden the runtime.
End named_end(const std::string& name, const World& world) {
  try {
    (void)world.places(name);
  } catch (const Error&) {
    suggest_places(world.model().site, name);
  }
  return name;
}

End parse_end(const char* flag, const std::string& text, const World& world, const Agent& agent) {
  const Site& site = world.model().site;
  const std::vector<double> n = parse_numbers(text);
  const auto is_named = [&](const Place& place) { return place.name == text || place.number == text; };
  // A room's number may look like one number or, as "1,02", like two.
  if (std::any_of(site.places.begin(), site.places.end(), is_named)) return text;
  if (n.size() < 2 && (!site.places.empty() || !site.doors.empty() || lower_case(text) == "exit"))
    return named_end(text, world);
  return within(flag, [&] {
    if (n.size() < 2 || n.size() > 3) {
      throw Error(fmt::format(
          "\"{}\" is not a point{}. Give three finite numbers with commas between them, such as 1.5,0,2.",
          excerpt(text),
          site.places.empty() && parts_of(text, ',').size() == 1 ? ", and the model has no named places"
                                                                 : ""));
    }
    if (n.size() == 3) return inward({n[0], n[1], n[2]}, world.model(), std::nullopt);
    return inward({n[0], n[1], 0}, world.model(), elevation_of_only_floor(world, agent));
  });
}

End marked_end(const char* flag, std::optional<Point> marked) {
  if (!marked) throw Error(fmt::format("{} is missing. Give X,Y,Z or the name of a place.", flag));
  return *marked;
}

}  // namespace

void take_inward(std::vector<RouteQuery>& queries, const std::string& path, const World& world,
                 const Agent& agent) {
  std::optional<double> elevation;
  if (!queries.empty() && queries[0].is_2d)
    elevation = within(path, [&] { return elevation_of_only_floor(world, agent); });
  for (RouteQuery& query : queries) {
    for (End* end : {&query.from, &query.to})
      *end = at_row(path, query.row, [&] { return inward(*end, world.model(), elevation); });
  }
}

std::vector<End> parse_ends(const char* flag, const std::vector<std::string>& texts, const World& world,
                            const Agent& agent) {
  std::vector<End> ends;
  ends.reserve(texts.size());
  for (const std::string& text : texts) ends.push_back(parse_end(flag, text, world, agent));
  return ends;
}

End parse_start(const std::string& text, const OpenWorld& open, const Agent& agent) {
  return text.empty() ? marked_end("--from", open.start) : parse_end("--from", text, open.world, agent);
}

std::vector<End> parse_goals(const std::vector<std::string>& texts, const OpenWorld& open,
                             const Agent& agent) {
  if (texts.empty()) return {marked_end("--to", open.goal)};
  return parse_ends("--to", texts, open.world, agent);
}

std::optional<Point> locate(const End& end, const World& world, const RouteOptions& options) {
  if (const Point* const point = std::get_if<Point>(&end.value)) return *point;
  const std::vector<Place> places = world.places(std::get<std::string>(end.value));
  if (places.size() > 1) return {};
  return world.snap(end, options);
}

}  // namespace voxway::cli
