// The field says which rooms have a way, and from which point it is longest. It also gives the length, where
// its cost is one and its spacing is small beside it. Otherwise a route does.
#include "audit/walks.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/ranges.hpp"
#include "world/fields.hpp"

namespace voxway::auditing {
namespace {

/// Of the samples. The floor outside the footprints only has to show a storey that has no rooms.
constexpr double share_outside = 0.05;

/// The unit vector in which the cost rises at a sample, or else nothing.
Point uphill(const Field::Sample& top, Walks::Samples samples, double spacing) {
  Point way;
  double steepest = 0;
  for (const Field::Sample& sample : samples) {
    const double apart = distance(top.at, sample.at);
    if (apart > 4 * spacing || !(top.cost - sample.cost > steepest * apart)) continue;
    // More than that is the far side of a wall.
    if (const double rise = (top.cost - sample.cost) / apart; rise < 1.01) {
      steepest = rise;
      way = (top.at - sample.at) * (1 / apart);
    }
  }
  return way;
}

}  // namespace

Walks::Walks(const Building& building, const World& world, std::vector<End> goals, const Agent& agent,
             double most_samples)
    : building_(building),
      world_(world),
      goals_(std::move(goals)),
      options_({.agent = agent, .why = false, .language = building.language}),
      spacing_(std::max(0.2, std::sqrt(building.footprint_area / most_samples))),
      by_place_(building.model.site.places.size() + 1) {
  for (const Link& link : world.links()) is_plain_ = is_plain_ && link.closed;
  for (const Zone& zone : world.zones()) is_plain_ = is_plain_ && zone.cost == 1;
  for (const Place& place : building.model.site.places) is_plain_ = is_plain_ && place.cost == 1;
  for (std::size_t place = 0; place < building.model.site.places.size(); ++place) {
    const double area = site::room_area(building.model.site.places[place]);
    by_place_[place].reserve(std::size_t(std::min(area, building.footprint_area) / (spacing_ * spacing_)));
  }
  std::vector<navmesh::Lattice> lattices(building.footprints.size() + 1);
  for (std::size_t i = 0; i < building.footprints.size(); ++i)
    lattices[i] = {spacing_, building.footprints[i]};
  lattices.back().spacing = std::max(2.0, std::sqrt(building.floor_area / (share_outside * most_samples)));
  std::vector<Field> fields = fields_on(lattices, world, goals_, options_);
  for (std::size_t i = 0; i < building.footprints.size(); ++i) {
    for (const Field::Sample& sample : fields[i].samples) {
      bool is_in_room = false;
      building.rooms.any_at(sample.at, [&](std::size_t place) {
        by_place_[place].push_back(sample);
        is_in_room = true;
        return false;
      });
      if (!is_in_room) by_place_.back().push_back(sample);
    }
  }
  outside_ = std::move(fields.back());
  std::erase_if(outside_.samples, [&](const Field::Sample& sample) {
    const Vec2 at = plan(site::upright(sample.at, building.model.up));
    return ranges::any_of(building.footprints, [&](const Box& box) { return box.holds(at); });
  });
}

std::vector<double> Walks::open_floor() const {
  std::vector<double> areas(building_.floors.size());
  const auto add = [&](Samples samples, double spacing) {
    for (const Field::Sample& sample : samples) {
      const std::size_t storey = building_.storey_of(sample.at);
      if (sample.cost < infinity &&
          std::abs(building_.height_of(sample.at) - building_.floors[storey].elevation) < site::floor_reach)
        areas[storey] += spacing * spacing;
    }
  };
  add(samples_elsewhere(), spacing_);
  add(outside_.samples, outside_.spacing);
  return areas;
}

bool Walks::is_length(double cost) const {
  constexpr double spacings = 100;  // The nearest sample is then within 1%.
  return is_plain_ && cost > spacings * spacing_ && cost < infinity;
}

Route Walks::route(const Place& room, std::span<const End> goals, bool why) const {
  RouteOptions options = options_;
  options.why = why;
  return goals.empty() ? Route() : world_.route_to_nearest(room.id, goals, options);
}

bool Walks::are_joined(const Place& a, const Place& b) const {
  const End goal = b.id;
  return route(a, {&goal, 1}, false).status == Status::found;
}

std::optional<double> Walks::from_centre(const Place& room, Route* failure) const {
  for (const Field::Sample& sample : samples_in(room)) {
    if (is_length(sample.cost) && distance(sample.at, room.at) < 0.71 * spacing_) return sample.cost;
  }
  Route found = route(room, goals_, failure != nullptr);
  if (found.status == Status::found) return found.length;
  if (failure != nullptr) *failure = std::move(found);
  return {};
}

std::optional<double> Walks::from_farthest(const Place& room, Point& start) const {
  const Field::Sample* worst = nullptr;
  for (const Field::Sample& sample : samples_in(room)) {
    if (sample.cost < infinity && (worst == nullptr || sample.cost > worst->cost)) worst = &sample;
  }
  if (worst != nullptr) {
    // The farthest point is in a corner, up to a spacing beyond the farthest sample.
    const Point way = uphill(*worst, samples_in(room), spacing_);
    start = world_.slide(worst->at, worst->at + way * (2 * spacing_), options_);
    if (!site::is_in_room(room, start, building_.model.up)) start = worst->at;
    if (is_length(worst->cost)) return worst->cost + dot(start - worst->at, way);
  }
  const Route route = world_.route_to_nearest(worst != nullptr ? End(start) : End(room.id), goals_, options_);
  if (route.status != Status::found) return {};
  start = route.points[0];
  double length = route.length;
  for (const Ride& ride : route.links)
    length += distance(route.points[ride.index], route.points[ride.index + 1]);
  return length;
}

}  // namespace voxway::auditing
