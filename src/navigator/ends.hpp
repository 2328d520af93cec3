// The ends of a query in local coordinates, and where an agent can stand for each.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "navigator/navigator.hpp"
#include "route/reach.hpp"
#include "route/rooms.hpp"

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
    return is_on(navigator, location) ? known(location) : find(navigator, location);
  }
  /// On the navmesh that it `is_on`.
  static navmesh::Position known(const Location& location) {
    return {plan(location.local_), location.local_.y, location.polygon_};
  }

 private:
  static std::optional<navmesh::Position> find(const Navigator& navigator, const Location& location);
};

/// It remembers its parts on the last navmesh that it was asked for. Any number of threads may use it.
class Room {
 public:
  Room(std::vector<std::array<Point, 3>> floor, Vec2 centre) : floor_(std::move(floor)), centre_(centre) {}

  [[nodiscard]] std::span<const std::array<Point, 3>> floor() const { return floor_; }
  /// Appends a position in each part, nearest to the centre first, and returns that in the largest.
  std::optional<navmesh::Position> add_parts(const navmesh::NavMesh& navmesh,
                                             std::vector<navmesh::Position>& positions) const;

 private:
  std::vector<std::array<Point, 3>> floor_;
  Vec2 centre_;
  mutable std::mutex mutex_;
  mutable std::uint64_t serial_ = 0;
  mutable std::vector<route::RoomPart> parts_;
};

/// A point, a room or an object.
struct LocalEnd {
  Point at;
  const Location* location = nullptr;  ///< That it came from, if it did.
  std::shared_ptr<const Room> room = {};
  std::vector<Point> rim = {};  ///< Points round an object's foot, just inside it.
  std::size_t number = 0;       ///< Of the End that it stands for.
};

/// What the names that were last asked for stand for in one site. Any number of threads may use it.
class Names {
 public:
  /// Appends the places of a name, or else its objects.
  void add(const Contents& contents, const std::string& name, const RouteOptions& options,
           std::vector<LocalEnd>& local);

 private:
  struct Entry {
    std::string name;
    std::vector<LocalEnd> places;
  };

  std::mutex mutex_;
  std::array<Entry, 251> entries_;  // By a hash of the name.
};

/// As site::find_places, and then the objects and obstacles of that name, each at the middle of its foot.
std::vector<Place> places_named(const Contents& contents, const std::string& name);

/// Appends where the agent can stand for an end: in each part of a room, nearest to its centre first; or all
/// round an object; or at a point.
void add_choices(const Navigator& navigator, const LocalEnd& end, double snap,
                 std::vector<navmesh::Position>& choices);

/// The single standing place for an end: the nearest, or for a room the one in its largest part.
std::optional<navmesh::Position> locate(const Navigator& navigator, const LocalEnd& end, double snap);
/// That place for each end that has one. An object gives all the places round it.
std::vector<navmesh::Position> locate(const Navigator& navigator, std::span<const LocalEnd> ends,
                                      double snap);

/// The position that is reached and nearest to any of some ends, and the index of that end.
std::pair<navmesh::Position, std::size_t> closest_to(const route::Reach& reach,
                                                     std::span<const LocalEnd> ends);

}  // namespace voxway
