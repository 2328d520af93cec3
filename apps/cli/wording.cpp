#include "wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "json.hpp"

namespace voxway::cli {
namespace {

std::string without_controls(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  return text;
}

}  // namespace

std::string printable(const std::string& text) {
  return without_controls(nlohmann::json::parse(Json(text).text()).get<std::string>());
}

std::string excerpt(const std::string& text) {
  constexpr std::size_t longest = 60;
  return without_controls(text.substr(0, longest)) + (text.size() > longest ? "..." : "");
}

std::string point_text(Point point, const Site& site) {
  if (!site.geo) return fmt::format("{:.2f},{:.2f},{:.2f}", point.x, point.y, point.z);
  const GeoPoint geo = to_geo(*site.geo, point);
  return fmt::format("{:.7f},{:.7f},{:.3g}", geo.longitude, geo.latitude, geo.level);
}

std::string place_text(const Place& place) {
  return place.name.find(place.number) != std::string::npos
             ? place.name
             : fmt::format("{} ({})", place.name, place.number);
}

std::string route_text(const Route& route) {
  std::string text = to_string(route) + '\n';
  if (route.why) text += printable(route.why->text) + '\n';
  for (std::size_t i = 0; route.why && route.why->all.size() > 1 && i < route.why->all.size(); ++i)
    text += fmt::format("  Barrier {} of {}: {}\n", i + 1, route.why->all.size(),
                        printable(route.why->all[i].text));
  if (route.status == Status::start_blocked || route.status == Status::goal_blocked)
    text += "Check the point and --up, or try a larger --snap or a smaller --radius.\n";
  for (int number = 1; const Direction& direction : route.directions)
    text += fmt::format("{:3}. {}\n", number++, printable(to_string(direction)));
  return text;
}

}  // namespace voxway::cli
