#include "audit/building.hpp"

#include <algorithm>
#include <utility>

#include "base/decimal.hpp"
#include "site/building/exits.hpp"
#include "site/room_names.hpp"

namespace voxway::auditing {
namespace {

/// Metres round the rooms and doors that are measured with them. It takes in all that `ground_outside` looks
/// at.
constexpr double forecourt = 9;

/// `change` returns whether it has changed a link.
World with_links_changed(const World& original, bool (*change)(Link&)) {
  World world = original;
  std::vector<Link> links = world.links();
  bool is_changed = false;
  for (Link& link : links) is_changed = change(link) || is_changed;
  if (!is_changed) return world;
  for (auto link = links.begin(); link != links.end(); ++link) {
    const auto has_name = [&](const Link& other) { return other.name == link->name; };
    if (std::none_of(links.begin(), link, has_name)) world.remove_link(link->name);
    world.add_link(*link);
  }
  return world;
}

}  // namespace

Building::Building(const World& world, const Agent& agent, Language of_text)
    : model(world.model()), language(of_text), footprints(site::footprints(model, forecourt)), rooms(model) {
  WorldInfo info = world.info(agent);
  floor_area = info.floor_area;
  floors.swap(info.floors);
  if (floors.empty()) floors.push_back({});
  for (const Box& box : footprints)
    footprint_area += (box.max.x - box.min.x) * (box.max.z - box.min.z) * double(floors.size());
  footprint_area = std::min(footprint_area, floor_area);
}

std::size_t Building::storey_of(Point point) const { return site::floor_at(floors, height_of(point)); }

const Place* Building::room_beside(const Door& door, double side) const {
  const Place* room = nullptr;
  for (const double depth : site::depths_beside_a_door) {
    if (room == nullptr) room = rooms.at(door.at + site::normal_of(door, model.up) * (side * depth));
  }
  return room;
}

bool Building::has_stop(const Place& room, LinkKind kind) const {
  constexpr double deepest_pit = 2;  // A shaft's floor may be that of its pit.
  for (const Link& link : model.site.links) {
    for (const Point stop : link.stops) {
      if (link.kind != kind) break;
      const Point above = site::upright(stop - room.at, model.up);
      if (kind == LinkKind::lift
              ? norm(plan(above)) < site::floor_reach && above.y > -site::floor_reach && above.y < deepest_pit
              : site::is_in_room(room, stop, model.up))
        return true;
    }
  }
  return false;
}

/// In a hall, a lift's stop is only where one waits.
bool Building::is_lift_shaft(const Place& room) const {
  constexpr double largest_shaft = 16;  // Square metres.
  return site::is_named_as_lift(room) ||
         (site::room_area(room) <= largest_shaft && has_stop(room, LinkKind::lift));
}

bool Building::is_exempt(const Place& room, bool is_cut_off) const {
  constexpr double largest_stairwell = 40;  // Square metres.
  const bool is_map = model.site.geo.has_value();
  const bool is_restricted = is_map && room.cost > 1;
  const bool is_service = site::is_named_as_service_room(room);
  const auto leads_in = [&](const Door& door) {
    return room_beside(door, 1) == &room || room_beside(door, -1) == &room;
  };
  return (is_restricted && (is_cut_off || is_service)) ||
         (is_service && is_cut_off &&
          std::none_of(model.site.doors.begin(), model.site.doors.end(), leads_in)) ||
         site::is_named_as_stairs_or_shaft(room) ||
         (is_map && site::room_area(room) <= largest_stairwell &&
          (has_stop(room, LinkKind::stairs) || has_stop(room, LinkKind::escalator)));
}

std::string Building::quoted(std::string_view name) const { return words(phrase::quoted, {name}); }

std::string Building::metres(double length, int places) const {
  return words(phrase::metres, {decimal(length, places)});
}

std::string Building::metres_against(double length, double limit, int places) const {
  return metres(length, decimal(length, places) == decimal(limit, places) ? places + 1 : places);
}

std::string Building::title_of(const Place& room) const { return quoted(site::title_of(room)); }

std::string Building::title_of(const Door& door) const {
  const Place* one = room_beside(door, -1);
  const Place* other = room_beside(door, 1);
  if (one == nullptr) std::swap(one, other);
  if (one == nullptr)
    return door.name.empty() ? words(phrase::door_on, {quoted(floor_of(door.at))}) : quoted(door.name);
  return words(other == nullptr || other == one ? phrase::door_of : phrase::door_between,
               {title_of(*one), title_of(other == nullptr ? *one : *other)});
}

World without_machines(const World& world) {
  return with_links_changed(world, [](Link& link) {
    link.closed = link.closed || is_machine(link);
    return is_machine(link);
  });
}

World reversed(const World& world) {
  return with_links_changed(world, [](Link& link) {
    if (link.one_way) std::reverse(link.stops.begin(), link.stops.end());
    return link.one_way;
  });
}

}  // namespace voxway::auditing
