#include <algorithm>
#include <cstring>
#include <limits>
#include <type_traits>

#include "calls.hpp"

struct voxway_query {
  voxway::Query query;
  voxway::Route route = {};  // The last one, whose memory the next takes.
};

namespace voxway::c {
namespace {

static_assert(std::is_trivially_copyable_v<Location> && sizeof(Location) <= sizeof(voxway_location));
static_assert(int(Status::goal_blocked) == VOXWAY_GOAL_BLOCKED);

Location location_of(const voxway_location& stored) {
  Location location;
  std::memcpy(static_cast<void*>(&location), &stored, sizeof location);
  return location;
}

void store(const Location& location, voxway_location& stored) {
  std::memcpy(&stored, &location, sizeof location);
}

End end_of(const voxway_location& stored) {
  const bool is_plain = std::all_of(std::begin(stored.found), std::end(stored.found), std::logical_not{});
  return is_plain ? End(from_c(stored.at)) : End(location_of(stored));
}

void locate(voxway_query* query, const End& end, voxway_location* location, int32_t* is_found) {
  const std::optional<Location> found = given(query, "query").query.locate(end);
  given(is_found, "is_found") = found.has_value();
  if (found) store(*found, given(location, "location"));
}

}  // namespace
}  // namespace voxway::c

using namespace voxway;
using namespace voxway::c;

voxway_route_options voxway_default_route_options() { return to_c(RouteOptions{}); }

voxway_code voxway_query_create(const voxway_world* world, const voxway_route_options* options,
                                voxway_query** query) {
  return guarded([&] {
    given(query, "query") = nullptr;
    *query = new voxway_query{given(world, "world").world.query(from_c(options))};
  });
}

void voxway_query_free(voxway_query* query) { delete query; }

voxway_code voxway_query_locate(voxway_query* query, voxway_point near_to, voxway_location* location,
                                int32_t* is_found) {
  return guarded([&] { locate(query, from_c(near_to), location, is_found); });
}

voxway_code voxway_query_locate_name(voxway_query* query, const char* name, voxway_location* location,
                                     int32_t* is_found) {
  return guarded([&] { locate(query, &given(name, "name"), location, is_found); });
}

voxway_code voxway_query_slide(voxway_query* query, voxway_location* location, voxway_point to) {
  return guarded([&] {
    voxway_location& moved = given(location, "location");
    store(given(query, "query").query.slide(location_of(moved), from_c(to)), moved);
  });
}

voxway_code voxway_query_raycast(voxway_query* query, const voxway_location* from, voxway_point to,
                                 voxway_ray_hit* hit) {
  return guarded([&] {
    RayHit found;
    const bool is_hit =
        given(query, "query").query.raycast(location_of(given(from, "from")), from_c(to), found);
    given(hit, "hit") = {to_c(found.at), to_c(found.normal), found.distance, is_hit};
  });
}

voxway_code voxway_query_distance_to_wall(voxway_query* query, const voxway_location* from, double most,
                                          double* distance) {
  return guarded([&] {
    given(distance, "distance") =
        given(query, "query").query.distance_to_wall(location_of(given(from, "from")), most);
  });
}

voxway_code voxway_query_route(voxway_query* query, const voxway_location* from, const voxway_location* to,
                               voxway_point* points, size_t capacity, voxway_route* route) {
  return guarded([&] {
    constexpr double unbounded = std::numeric_limits<double>::infinity();
    Route& found = given(query, "query").route;
    query->query.route(end_of(given(from, "from")), end_of(given(to, "to")), found);
    given(route, "route") = {found.length,
                             found.cost,
                             found.narrowest.value_or(unbounded),
                             found.headroom.value_or(unbounded),
                             uint32_t(found.points.size()),
                             uint32_t(found.links.size()),
                             int32_t(found.status)};
    return write(found.points, given(points, capacity, "points"), [](Point point) { return to_c(point); });
  });
}

voxway_code voxway_query_ride(const voxway_query* query, uint32_t number, voxway_ride* ride) {
  return guarded([&] {
    const std::vector<Ride>& rides = given(query, "query").route.links;
    if (number >= rides.size())
      throw Error("the last route has no ride " + std::to_string(number), Error::Code::not_found);
    given(ride, "ride") = {rides[number].name.c_str(), uint32_t(rides[number].index),
                           int32_t(rides[number].kind)};
  });
}

voxway_code voxway_world_why(const voxway_world* world, const voxway_route_options* options,
                             voxway_point from, voxway_point to, char* text, size_t capacity, size_t* size) {
  return guarded([&] {
    const World& asked = given(world, "world").world;
    if (asked.is_runtime())
      throw Error("a runtime world gives no reasons. Ask a full bake", Error::Code::unsupported);
    const Route route = asked.route(from_c(from), from_c(to), from_c(options));
    const std::string why = route.why                       ? route.why->text
                            : route.status == Status::found ? ""
                            : route.status == Status::start_blocked
                                ? "There is no room to stand at the start."
                            : route.status == Status::unreachable ? "There is no route."
                                                                  : "There is no room to stand at the goal.";
    const std::span<char> buffer = given(text, capacity, "text");
    given(size, "size") = why.size() + 1;
    const voxway_code code = write(why + '\0', buffer, [](char letter) { return letter; });
    if (code != VOXWAY_OK && capacity > 0) buffer.back() = '\0';
    return code;
  });
}
