// What a query asks for, and what comes back.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "voxway/base.hpp"
#include "voxway/model.hpp"

namespace voxway {

/// The body that has to fit. Lengths are in metres.
struct Agent {
  double radius = 0.25;  ///< Kept clear of walls and drops. From 0 to 1000.
  double height = 1.8;   ///< Headroom needed. From 0.01 to 1000.
  double step = 0.25;    ///< Highest ledge, up or down. From 0 to 1000; at most 90% of `height` counts.
  double slope = 45;     ///< Steepest ramp, in degrees, from 0 to below 90.
  bool stairs = true;    ///< Whether links of kind stairs and escalator are taken.
  double drop = 0;       ///< Highest edge that it may drop from. From 0 to 1000, like `climb` and `jump`.
  double climb = 0;      ///< Highest ledge that it may climb.
  double jump = 0;       ///< Widest gap that it may jump.
};

/// A wheelchair or cart: no step above 2 cm, no slope above 5 degrees, no stairs or escalator links.
inline constexpr Agent step_free{.step = 0.02, .slope = 5, .stairs = false};

/// A price on the objects, zones, rooms and links whose names match, as in ReadOptions::exclude.
struct AreaCost {
  std::string pattern;
  double factor = 1;  ///< On each metre and each ride. Above 0 and at most 1e9.

  bool operator==(const AreaCost&) const = default;
};

/// A rectangle that may turn and move sideways, such as a bed. In metres, above 0 and at most 1000.
struct LongBody {
  double length = 0;
  double width = 0;
};

enum class Language { en, zh };

struct RouteOptions {
  Agent agent = {};
  double snap = 1;          ///< How far an end may move to where the agent can stand, in metres. At least 0.
  double margin = 0;        ///< Extra metres kept from walls where there is room. From 0 to 1000.
  bool closest = false;     ///< If the goal is out of reach, go as near as possible.
  bool smooth = false;      ///< Round the corners: no turn above 15 degrees, wherever there is room.
  bool fly = false;         ///< Move a sphere of the agent's radius through free space.
  bool directions = false;  ///< Fill Route::directions.
  bool why = true;          ///< Fill Route::why when the goal is out of reach.
  bool any_order = false;   ///< A tour visits its stops in the cheapest order.
  Language language = Language::en;     ///< Of the text of directions and reasons.
  std::vector<AreaCost> cost = {};      ///< Prices for this query alone.
  std::vector<std::string> avoid = {};  ///< Patterns of what is closed for this query. Doors match too.
  std::optional<LongBody> body = {};    ///< Moves in place of the disc of the agent's radius.
  /// Each metre on a slope of θ costs 1 + `slope_cost` · tan θ. From 0 to 1000.
  double slope_cost = 0;
};

/// What stands between the ends of a route.
struct Why {
  enum class Kind { too_narrow, too_low, step_too_high, too_steep, closed, disconnected };

  Kind kind = Kind::disconnected;
  Point at = {};
  std::optional<double> has = {};  ///< The width, headroom or step there in metres, or the slope in degrees.
  std::optional<double> needs = {};  ///< The agent's figure for the same thing.
  std::string object = {};           ///< The object, zone or link in the way, if it has a name.
  std::string text = {};             ///< All of this as a sentence.
  std::vector<Why> all =
      {};  ///< Each barrier on the mildest way, in walking order. Their own `all` is empty.
};

/// A ride on a link, from `points[index]` to `points[index + 1]`.
struct Ride {
  std::string name;
  LinkKind kind = LinkKind::lift;
  std::size_t index = 0;
};

/// One instruction for a person who follows a route.
struct Direction {
  enum class Kind { start, go_on, turn_left, turn_right, turn_around, stairs, ramp, link, arrive };

  Kind kind = Kind::start;
  std::size_t index = 0;  ///< The point at which it applies.
  double distance = 0;    ///< Metres from there to the next direction.
  double time = 0;        ///< Seconds for that distance.
  std::string floor;      ///< The floor on which it ends.
  std::string text;       ///< A sentence.
};

struct Route {
  Status status = Status::unreachable;
  std::vector<Point> points = {};        ///< Where the feet are; in flight, the centre.
  double length = 0;                     ///< Metres in 3D, without rides. 0 without a route.
  double cost = 0;                       ///< The length weighted by zones, plus the rides.
  std::optional<double> narrowest = {};  ///< Least metres from wall to wall. Empty where unbounded.
  std::optional<double> headroom = {};   ///< Least metres overhead. Empty where unbounded.
  std::size_t goal = 0;                  ///< Which of several goals it leads to.
  std::vector<Ride> links = {};
  std::vector<Direction> directions = {};
  std::optional<Why> why = {};
  std::vector<Point> headings = {};     ///< For a long body, the unit vector of its long axis at each point.
  std::vector<std::size_t> stops = {};  ///< For a tour, the numbers of its stops, as visited.
  Agent agent = {};  ///< That it was found for. For a long body, the radius is half its shorter side.
  bool fly = false;  ///< Whether it is a flight.
};

}  // namespace voxway
