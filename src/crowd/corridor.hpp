// The way that lies before one person, as far as the goal or the next ride. It is kept as points and not as
// polygons, so a change to the navmesh costs it nothing unless that blocks it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "route/journey.hpp"

namespace voxway::crowd {

using navmesh::Position;

struct Bend {
  Point at;
  double weight = 1;  ///< The price of the straight that ends here.
  double rest = 0;    ///< Metres from here to the goal.
};

/// The ride at the end of a corridor.
struct Boarding {
  std::int32_t boards;  ///< These two stops hold until the world changes.
  std::int32_t alights;
  LinkKind kind;
  std::optional<int> capacity;
  Point link;  ///< Its first stop, which stands for it whatever the agent; and the one that is boarded at.
  Point stop;
  Point landing;
};

class Corridor {
 public:
  std::optional<Boarding> ride;
  double surcharge = 0;  ///< What the whole way cost beyond its length, when it was found.

  /// Becomes the first leg of a journey.
  void assign(const route::Graph& graph, const route::Journey& journey);
  /// Takes a leg in place of all that comes before the bend at which that ends.
  void splice(const route::Graph& graph, const route::Leg& leg, std::size_t bend);
  /// Follows a goal that has moved a little. False, with nothing changed, if that is out of sight.
  bool move_goal(const route::Graph& graph, const Position& from, const Position& goal);
  /// Leaves behind the bends that can be cut. False if the way is out of sight.
  bool follow(const route::Graph& graph, const Position& at);
  void clear() {
    bends_.clear();
    ride.reset();
  }

  [[nodiscard]] bool empty() const { return bends_.empty(); }
  /// The end is first, and the next bend last.
  [[nodiscard]] std::span<const Bend> bends() const { return bends_; }
  [[nodiscard]] double remaining(Vec2 at) const {
    return bends_.back().rest + distance(at, plan(bends_.back().at));
  }
  /// The highest price of the straights that begin within so many metres.
  [[nodiscard]] double dearest_within(Vec2 at, double metres) const;
  /// The bend to head for.
  [[nodiscard]] const Bend& aim(Vec2 at) const {
    constexpr double stride = 0.08;  // A walker would circle a bend that is nearer.
    std::size_t bend = bends_.size() - 1;
    while (bend > 0 && distance(at, plan(bends_[bend].at)) < stride) --bend;
    return bends_[bend];
  }

 private:
  void prepend(const route::Graph& graph, const route::Leg& leg, double rest);

  std::vector<Bend> bends_;
};

}  // namespace voxway::crowd
