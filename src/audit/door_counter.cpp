#include "audit/door_counter.hpp"

#include <algorithm>
#include <cmath>

#include "base/sort_stably.hpp"
#include "site/building/segments.hpp"
#include "site/site_lookup.hpp"

namespace voxway::auditing {
namespace {

/// Metres from its threshold within which someone is at a door.
constexpr double door_reach = 1;

}  // namespace

DoorCounter::DoorCounter(const Model& model) : model_(model), flows_(model.site.doors.size()) {
  std::vector<Box> boxes;
  for (const Door& door : model.site.doors) {
    const auto [a, b] = site::threshold_of(door, model.up);
    boxes.push_back(Box::none().with({a.x, 0, a.z}).with({b.x, 0, b.z}).grown({door_reach, 0, door_reach}));
  }
  index_ = site::index_of(boxes);
}

void DoorCounter::add(std::size_t person, std::uint32_t door, double time) {
  if (!passed_.emplace(person, door).second) return;
  DoorFlow& flow = flows_[door];
  if (flow.people++ == 0) flow = {door, model_.site.doors[door].id, 1, time};
  flow.first = std::min(flow.first, time);
  flow.last = std::max(flow.last, time);
}

void DoorCounter::count(std::size_t person, Point from, Point to, double time) {
  constexpr double jamb = 0.1;  // A door's width is between its frames, and its opening may be wider.
  const Vec2 start = plan(site::upright(from, model_.up)), end = plan(site::upright(to, model_.up));
  for (const std::uint32_t i : index_.at(end)) {
    const Door& door = model_.site.doors[i];
    const auto [a, b] = site::threshold_of(door, model_.up);
    const double before = cross(b - a, start - a), after = cross(b - a, end - a);
    if ((before > 0) == (after > 0) || std::abs(site::upright(to - door.at, model_.up).y) > door_reach)
      continue;
    if (squared_distance(start + (end - start) * (before / (before - after)), a, b) < jamb * jamb)
      add(person, i, time);
  }
}

void DoorCounter::count_arrival(std::size_t person, Point at, double time) {
  const Vec2 feet = plan(site::upright(at, model_.up));
  std::optional<std::uint32_t> nearest;
  double least = door_reach * door_reach;
  for (const std::uint32_t i : index_.at(feet)) {
    const Door& door = model_.site.doors[i];
    const auto [a, b] = site::threshold_of(door, model_.up);
    if (!door.exit || std::abs(site::upright(at - door.at, model_.up).y) > door_reach ||
        squared_distance(feet, a, b) >= least)
      continue;
    least = squared_distance(feet, a, b);
    nearest = i;
  }
  if (nearest) add(person, *nearest, time);
}

std::vector<DoorFlow> DoorCounter::flows() const {
  std::vector<DoorFlow> used;
  for (DoorFlow flow : flows_) {
    if (flow.last > flow.first) flow.flow = double(flow.people - 1) / (flow.last - flow.first);
    if (flow.people > 0) used.push_back(flow);
  }
  sort_stably(used.begin(), used.end(),
              [](const DoorFlow& a, const DoorFlow& b) { return a.people > b.people; });
  return used;
}

}  // namespace voxway::auditing
