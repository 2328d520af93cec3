#include "world/ends.hpp"

#include <string>
#include <utility>
#include <variant>

#include "site/places.hpp"
#include "world/checks.hpp"

namespace voxway {
namespace {

/// A named place is on the floor, so a flight to it ends this far above the sphere's resting height.
constexpr double hover = 0.5;

Place to_local(Place place, const scene::LocalFrame& frame, const RouteOptions& options) {
  place.at = frame.to_local(place.at);
  if (options.fly && !place.room.empty()) place.at.y += options.agent.radius + hover;
  for (auto& triangle : place.room) {
    for (Point& corner : triangle) corner = frame.to_local(corner);
  }
  return place;
}

}  // namespace

Place local_end(const Contents& contents, const End& end, const RouteOptions& options, const char* what) {
  if (const Point* point = std::get_if<Point>(&end.value)) {
    check(*point, what);
    return {{}, contents.frame().to_local(*point)};
  }
  const auto& name = std::get<std::string>(end.value);
  std::vector<Place> places = site::find_places(contents.model().site, name);
  if (places.size() > 1)
    throw Error(std::string(what) + ": \"" + name + "\" stands for " + std::to_string(places.size()) +
                " places. Give one");
  return to_local(std::move(places[0]), contents.frame(), options);
}

Ends local_ends(const Contents& contents, std::span<const End> ends, const RouteOptions& options,
                const char* what) {
  Ends local;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    if (const auto* name = std::get_if<std::string>(&ends[i].value)) {
      for (Place& place : site::find_places(contents.model().site, *name))
        local.places.push_back(to_local(std::move(place), contents.frame(), options));
    } else {
      local.places.push_back(local_end(contents, ends[i], options, what));
    }
    if (local.places.size() == i + 1) continue;
    while (local.ends.size() < i) local.ends.push_back(local.ends.size());
    local.ends.resize(local.places.size(), i);
  }
  return local;
}

}  // namespace voxway
