#include "world/ends.hpp"

#include "world/checks.hpp"
#include "world/places.hpp"

namespace voxway {
namespace {

/// A named place is on the floor, so a flight to it ends this far above the sphere's resting height.
constexpr double hover = 0.5;

}  // namespace

Place local_end(const Contents& contents, const End& end, const RouteOptions& options, const char* what) {
  if (const Point* point = std::get_if<Point>(&end.value)) {
    check(*point, what);
    return {{}, contents.frame().to_local(*point)};
  }
  Place place = find_place(contents.model().site.places, std::get<std::string>(end.value));
  place.at = contents.frame().to_local(place.at);
  if (options.fly && !place.room.empty()) place.at.y += options.agent.radius + hover;
  for (auto& triangle : place.room) {
    for (Point& corner : triangle) corner = contents.frame().to_local(corner);
  }
  return place;
}

Goals local_goals(const Contents& contents, std::span<const End> goals, const RouteOptions& options) {
  Goals local;
  for (const End& goal : goals) local.places.push_back(local_end(contents, goal, options, "to"));
  return local;
}

}  // namespace voxway
