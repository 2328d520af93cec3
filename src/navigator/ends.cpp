#include "navigator/ends.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <variant>

#include "base/compiler.hpp"
#include "base/names.hpp"
#include "base/per_thread.hpp"
#include "navigator/checks.hpp"
#include "navigator/obstacles.hpp"
#include "site/places.hpp"

namespace voxway {
namespace {

/// A named place is on the floor, so a flight to it ends this far above the sphere's resting height.
constexpr double hover = 0.5;

struct NamedSolid {
  std::string name;
  Prism prism;

  [[nodiscard]] Point foot() const {
    const Box box = prism.box();
    return {(box.min.x + box.max.x) / 2, box.min.y, (box.min.z + box.max.z) / 2};
  }
};

/// Throws Error, with the places that come close, if there is none.
std::vector<NamedSolid> solids_named(const Contents& contents, const std::string& name) {
  const std::string typed = folded(name);
  const Pattern pattern(name);
  const auto matches = [&](const std::string& own) {
    return !own.empty() && (pattern.has_wildcards() ? pattern.matches(own) : folded(own) == typed);
  };
  std::vector<NamedSolid> solids;
  const Model& model = contents.model();
  std::vector<Point> corners;
  for (std::size_t i = 0; i < model.objects.size(); ++i) {
    const Object& object = model.objects[i];
    if (!matches(object.name) && (name.empty() || object.id != name)) continue;
    corners.clear();
    const std::size_t end =
        i + 1 < model.objects.size() ? model.objects[i + 1].first_triangle : model.triangles.size();
    for (std::size_t triangle = object.first_triangle; triangle < end; ++triangle) {
      for (const std::uint32_t vertex : model.triangles[triangle])
        corners.push_back(contents.frame().to_local(model.vertices[vertex]));
    }
    if (!corners.empty()) solids.push_back({object.name, Prism::round(corners)});
  }
  for (const std::uint64_t id : contents.obstacles.keys()) {
    const Obstacle& obstacle = contents.obstacles.find(id)->obstacle;
    if (matches(obstacle.name)) solids.push_back({obstacle.name, prism_round(obstacle, contents.frame())});
  }
  if (solids.empty()) site::refuse_unknown(contents.model().site.places, name);
  return solids;
}

/// The points lie inside, so that they leave the object by its own faces.
std::vector<Point> rim_of(const NamedSolid& solid) {
  constexpr double usual_spacing = 0.25;
  constexpr double most_points = 64;
  constexpr double depth = 4 * face_tolerance;
  const Point foot = solid.foot();
  const std::vector<Vec2>& hull = solid.prism.outline;
  double perimeter = 0;
  for (std::size_t i = 0; i < hull.size(); ++i) perimeter += distance(hull[i], hull[(i + 1) % hull.size()]);
  const double spacing = std::min(std::max(usual_spacing, perimeter / most_points), perimeter / 8);
  const Vec2 centre = centre_of(hull);
  std::vector<Point> rim;
  double along = spacing / 2;
  for (std::size_t i = 0; i < hull.size(); ++i) {
    const Vec2 side = hull[(i + 1) % hull.size()] - hull[i];
    for (; along < norm(side); along += spacing) {
      const Vec2 on = hull[i] + unit(side) * along;
      const Vec2 at = on + left_of(unit(side)) * std::min(depth, cross(unit(side), centre - on));
      rim.push_back({at.x, foot.y, at.z});
    }
    along -= norm(side);
  }
  return rim;
}

/// The standing places round an object's rim that are about as near to it as any.
VOXWAY_NOINLINE void add_beside(const Navigator& navigator, std::span<const Point> rim, double snap,
                                std::vector<navmesh::Position>& choices) {
  constexpr double about = 0.15;
  // It may hang on a wall, as high as the agent reaches.
  const double reach = snap + navigator.gait().height;
  std::vector<std::pair<double, navmesh::Position>> found;
  double least = infinity;
  for (const Point point : rim) {
    auto position = navigator.snap(point, snap);
    if (!position) position = navigator.snap(point, reach);
    if (!position || distance(position->at, plan(point)) > snap + navigator.gait().radius) continue;
    found.emplace_back(distance(position->point(), point), *position);
    least = std::min(least, found.back().first);
  }
  for (const auto& [away, position] : found) {
    if (away <= least + about) choices.push_back(position);
  }
}

LocalEnd to_local(Place place, const scene::LocalFrame& frame) {
  LocalEnd end = {frame.to_local(place.at)};
  for (auto& triangle : place.room) {
    for (Point& corner : triangle) corner = frame.to_local(corner);
  }
  if (!place.room.empty()) end.room = std::make_shared<const Room>(std::move(place.room), plan(end.at));
  return end;
}

}  // namespace

VOXWAY_NOINLINE std::optional<navmesh::Position> LocationAccess::find(const Navigator& navigator,
                                                                      const Location& location) {
  return navigator.snap_anywhere(navigator.contents().frame().to_local(location.at));
}

VOXWAY_NOINLINE std::optional<navmesh::Position> Room::add_parts(
    const navmesh::NavMesh& navmesh, std::vector<navmesh::Position>& positions) const {
  const std::lock_guard lock(mutex_);
  if (serial_ != navmesh.serial()) parts_ = route::room_parts(navmesh, floor_, centre_);
  serial_ = navmesh.serial();
  const route::RoomPart* largest = nullptr;
  for (const route::RoomPart& part : parts_) {
    positions.push_back(part.position);
    if (largest == nullptr || part.area > largest->area) largest = &part;
  }
  return largest != nullptr ? std::optional(largest->position) : std::nullopt;
}

void Names::add(const Contents& contents, const std::string& name, const RouteOptions& options,
                std::vector<LocalEnd>& local) {
  std::size_t slot = 0;
  for (const char letter : name) slot = (slot * 131 + std::uint8_t(letter)) % entries_.size();
  Entry& entry = entries_[slot];
  std::unique_lock lock(mutex_);
  if (entry.name != name) {
    lock.unlock();
    Entry found = {name, {}};
    for (Place& place : site::find_places(contents.model().site, name))
      found.places.push_back(to_local(std::move(place), contents.frame()));
    lock.lock();
    entry = std::move(found);
  }
  for (const LocalEnd& place : entry.places)
    local.emplace_back(place).at.y += options.fly && place.room ? options.agent.radius + hover : 0;
  if (!entry.places.empty()) return;
  lock.unlock();
  for (const NamedSolid& solid : solids_named(contents, name))
    local.push_back({.at = solid.foot(), .rim = rim_of(solid)});
}

std::vector<Place> places_named(const Contents& contents, const std::string& name) {
  std::vector<Place> places = site::find_places(contents.model().site, name);
  if (!places.empty()) return places;
  for (const NamedSolid& solid : solids_named(contents, name))
    places.push_back({solid.name, contents.frame().to_model(solid.foot())});
  return places;
}

void add_choices(const Navigator& navigator, const LocalEnd& end, double snap,
                 std::vector<navmesh::Position>& choices) {
  if (end.room) {
    end.room->add_parts(navigator.navmesh(), choices);
  } else if (!end.rim.empty()) {
    add_beside(navigator, end.rim, snap, choices);
  } else if (const auto position = end.location != nullptr
                                       ? LocationAccess::position(navigator, *end.location)
                                       : navigator.snap(end.at, snap)) {
    choices.push_back(*position);
  }
}

std::optional<navmesh::Position> locate(const Navigator& navigator, const LocalEnd& end, double snap) {
  VOXWAY_PER_THREAD(choices, std::vector<navmesh::Position>);  // So that a frame allocates nothing.
  choices.clear();
  if (end.room) return end.room->add_parts(navigator.navmesh(), choices);
  add_choices(navigator, end, snap, choices);
  const auto is_nearer = [&](const navmesh::Position& a, const navmesh::Position& b) {
    return distance(a.point(), end.at) < distance(b.point(), end.at);
  };
  return choices.empty() ? std::nullopt
                         : std::optional(*std::min_element(choices.begin(), choices.end(), is_nearer));
}

std::vector<navmesh::Position> locate(const Navigator& navigator, std::span<const LocalEnd> ends,
                                      double snap) {
  std::vector<navmesh::Position> positions;
  for (const LocalEnd& end : ends) {
    if (!end.room) {
      add_choices(navigator, end, snap, positions);
    } else if (const auto position = locate(navigator, end, snap)) {
      positions.push_back(*position);
    }
  }
  return positions;
}

std::pair<navmesh::Position, std::size_t> closest_to(const route::Reach& reach,
                                                     std::span<const LocalEnd> ends) {
  std::pair<navmesh::Position, std::size_t> best;
  double least = infinity;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    const navmesh::Position position = reach.closest_to(ends[i].at);
    if (const double away = route::storey_distance(position.point(), ends[i].at); away < least) {
      least = away;
      best = {position, i};
    }
  }
  return best;
}

}  // namespace voxway
