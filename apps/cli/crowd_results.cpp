#include "crowd_results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wording.hpp"

namespace voxway::cli {
namespace {

/// In order.
std::vector<double> arrivals_in(const EvacuationResult& result) {
  std::vector<double> times;
  for (const std::optional<double> time : result.times) {
    if (time) times.push_back(*time);
  }
  std::ranges::sort(times);
  return times;
}

}  // namespace

Json::Members crowd_json(const EvacuationResult& result, const Site& site) {
  const std::vector<double> times = arrivals_in(result);
  const auto room = [&](std::size_t i) {
    const Place& place = site.places[i];
    return Json::object(
        {{"id", place.id}, {"name", place.name}, {"number", place.number}, {"floor", place.floor}});
  };
  const auto door = [&](const DoorFlow& flow) {
    return Json::object({{"id", flow.id},
                         {"name", site.doors[flow.door].name},
                         {"people", flow.people},
                         {"first", flow.first},
                         {"last", flow.last},
                         {"flow", flow.flow}});
  };
  const auto storey = [](const StoreyTime& time) {
    return Json::object({{"name", time.name}, {"people", time.people}, {"cleared", time.cleared}});
  };
  return {{"people", result.times.size()},
          {"arrived", times.size()},
          {"unreachable", result.unreachable},
          {"time", times.empty() ? Json() : Json(times.back())},
          {"times", Json::array(result.times, [](std::optional<double> time) { return time; })},
          {"cut_off", Json::array(result.cut_off, room)},
          {"doors", Json::array(result.doors, door)},
          {"floors", Json::array(result.floors, storey)}};
}

std::string arrivals_text(const EvacuationResult& result, double seconds) {
  const std::vector<double> times = arrivals_in(result);
  std::string text = fmt::format("{} of {} people arrived", times.size(), result.times.size());
  text += times.empty() ? ".\n"
                        : fmt::format(": half within {:.0f} s, and the last after {:.0f} s.\n",
                                      times[times.size() / 2], times.back());
  if (result.unreachable > 0)
    text += fmt::format("{} have no way to their goal. `voxway route` says why.\n", result.unreachable);
  if (const std::size_t late = result.times.size() - times.size() - result.unreachable; late > 0)
    text += fmt::format("{} were still on their way after {:.0f} s.\n", late, seconds);
  return text;
}

std::string evacuation_text(const EvacuationResult& result, const Site& site) {
  constexpr std::size_t listed = 6;
  std::string text;
  if (!result.cut_off.empty()) {
    text = fmt::format("Rooms with no way out: {}. `voxway audit` says why.\n ", result.cut_off.size());
    for (std::size_t i = 0; i < std::min(result.cut_off.size(), listed); ++i)
      text += (i == 0 ? " " : ", ") + printable(place_text(site.places[result.cut_off[i]]));
    text +=
        result.cut_off.size() > listed ? fmt::format(" and {} more\n", result.cut_off.size() - listed) : "\n";
  }
  text += "Floors:\n";
  for (const auto& [name, people, cleared] : result.floors) {
    text += fmt::format("  {}: {} at the start, {}\n", printable(name), people,
                        cleared ? fmt::format("clear after {:.0f} s", *cleared) : "never clear");
  }
  if (!result.doors.empty()) text += "Busiest doors:\n";
  for (const DoorFlow& flow : std::span(result.doors).first(std::min(result.doors.size(), listed))) {
    const Door& door = site.doors[flow.door];
    text += fmt::format("  {} passed from {:.0f} to {:.0f} s at {}{}\n", flow.people, flow.first, flow.last,
                        point_text(door.at, site), door.name.empty() ? "" : ", " + printable(door.name));
  }
  return text + "This is a simulation on a model, and certifies nothing.\n";
}

}  // namespace voxway::cli
