// The ends of a query in local coordinates, and where an agent can stand for each.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "navigator/navigator.hpp"
#include "route/reach.hpp"

namespace voxway {

/// What a Location keeps to itself.
struct LocationAccess {
  static Location of(const Navigator& navigator, const navmesh::Position& position) {
    Location location(navigator.contents().frame().to_model(position.point()));
    location.found_ = location.at;
    location.local_ = position.point();
    location.polygon_ = position.polygon;
    location.navmesh_ = navigator.navmesh().serial();
    return location;
  }
  static bool is_on(const Navigator& navigator, const Location& location) {
    return location.navmesh_ == navigator.navmesh().serial() && location.at == location.found_;
  }

  /// Empty only if the agent can stand nowhere at all.
  static std::optional<navmesh::Position> position(const Navigator& navigator, const Location& location) {
    if (!is_on(navigator, location)) return find(navigator, location);
    return navmesh::Position{plan(location.local_), location.local_.y, location.polygon_};
  }

 private:
  static std::optional<navmesh::Position> find(const Navigator& navigator, const Location& location);
};

/// A point, a room or an object.
struct LocalEnd {
  Point at;
  const Location* location = nullptr;           ///< That it came from, if it did.
  std::vector<std::array<Point, 3>> room = {};  ///< Its floor.
  std::vector<Point> rim = {};                  ///< Points round an object's foot, just inside it.
  std::size_t number = 0;                       ///< Of the End that it stands for.
};

/// Appends what a name stands for, which may be several places.
void add_named(const Contents& contents, const std::string& name, const RouteOptions& options,
               std::vector<LocalEnd>& local);

/// As site::find_places, and then the objects and obstacles of that name, each at the middle of its foot.
std::vector<Place> places_named(const Contents& contents, const std::string& name);

/// Appends where the agent can stand for an end: in each part of a room, nearest to its centre first; or all
/// round an object; or at a point.
void add_choices(const Navigator& navigator, const LocalEnd& end, double snap,
                 std::vector<navmesh::Position>& choices);

/// The one of those that stands for the end by itself. In a room, that is in the largest part.
std::optional<navmesh::Position> locate(const Navigator& navigator, const LocalEnd& end, double snap);
/// The same for each of the ends that has one, but all round an object.
std::vector<navmesh::Position> locate(const Navigator& navigator, std::span<const LocalEnd> ends,
                                      double snap);

/// The position that is reached and nearest to any of some ends, and the index of that end.
std::pair<navmesh::Position, std::size_t> closest_to(const route::Reach& reach,
                                                     std::span<const LocalEnd> ends);

}  // namespace voxway
