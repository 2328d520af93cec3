// A route is cut into rides, climbs and level stretches. Each level stretch is simplified (Douglas and
// Peucker 1973), so that the many small bends around one corner become one turn.
#include "follow/directions.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <numbers>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/decimal.hpp"
#include "base/sort_stably.hpp"
#include "geometry/vector.hpp"
#include "site/floor_at.hpp"
#include "site/rides.hpp"
#include "site/site_lookup.hpp"
#include "text/phrases.hpp"

namespace voxway::follow {
namespace {

using Kind = Direction::Kind;

constexpr double swerve = 0.8;       // Metres aside that a person goes round things without being told.
constexpr double one_turn = 2;       // Corners within this many metres are one turn.
constexpr double least_turn = 30;    // Degrees.
constexpr double full_turn = 55;     // Degrees. Less is "bear left".
constexpr double about_turn = 150;   // Degrees.
constexpr double ramp_grade = 0.03;  // Rise over run. Less counts as level.
constexpr double stair_grade = 0.3;  // Steeper than any ramp built for people.
constexpr double least_climb = 0.3;  // Metres. A kerb or threshold is not worth a word.
constexpr double landing = 6;        // Metres of level walking between the flights of one staircase.
constexpr double least_walk = 0.5;   // Metres.

struct Station {
  Vec2 at;  // Seen from above, with Y up.
  double height;
  double along;  // Metres from the start, in 3D.
};

// The points `first` to `last` of the route.
struct Stretch {
  std::size_t first;
  std::size_t last;
};

// Positive to the walker's left: with Y up, -Z is to the left of +X.
double degrees_turned(Vec2 before, Vec2 after) {
  if (before == Vec2{} || after == Vec2{}) return 0;
  return std::atan2(cross(after, before), dot(before, after)) * 180 / std::numbers::pi;
}

const Phrase& turn_phrase(double degrees) {
  if (std::abs(degrees) >= about_turn) return degrees > 0 ? phrase::around_left : phrase::around_right;
  if (std::abs(degrees) >= full_turn) return degrees > 0 ? phrase::turn_left : phrase::turn_right;
  return degrees > 0 ? phrase::bear_left : phrase::bear_right;
}

class Narrator {
 public:
  Narrator(const Route& route, const Narration& narration)
      : route_(route),
        narration_(narration),
        floors_(narration.floors),
        flying_(narration.flying),
        scale_(narration.scale) {
    stations_.reserve(route.points.size());
    double along = 0;
    Point previous = route.points.front();
    for (const Point point : route.points) {
      along += distance(previous, point) * scale_;
      previous = point;
      const Point turned = site::upright(point, narration.up) * scale_;
      stations_.push_back({plan(turned), turned.y, along});
    }
    steps_.reserve(16);
  }

  std::vector<Direction> narrate() {
    const std::size_t end = stations_.size() - 1;
    add(Kind::start, 0);
    std::size_t first = 0;
    for (const Ride& ride : route_.links) {
      add_leg({first, ride.index});
      add(Kind::link, ride.index).ride = &ride;
      face_after(ride, end);
      first = ride.index + 1;
    }
    add_leg({first, end});
    // Whoever is in the room has no use for the turns to its middle.
    while (has_entered(destination()) && steps_.back().index >= last_door_.index &&
           steps_.back().door == nullptr && steps_.size() > 1 && is_walking())
      steps_.pop_back();
    add(Kind::arrive, end);

    std::vector<Direction> directions;
    directions.reserve(steps_.size());
    for (std::size_t i = 0; i < steps_.size(); ++i)
      directions.push_back(word(steps_[i], i + 1 < steps_.size() ? steps_[i + 1].index : end));
    return directions;
  }

 private:
  struct Step {
    Kind kind;
    std::size_t index;
    double degrees = 0;  // Turned as it begins.
    const Ride* ride = nullptr;
    const Door* door = nullptr;
    const Phrase* opening = nullptr;  // What is said before it.
  };

  // Where a level stretch goes through a door.
  struct Passage {
    std::size_t index;  // Of the point nearest to the threshold.
    Vec2 way;           // Square to the door.
    const Door* door;
  };

  Step& add(Kind kind, std::size_t index, double degrees = 0) {
    steps_.push_back({kind, index, degrees, nullptr, nullptr, std::exchange(opening_, nullptr)});
    return steps_.back();
  }

  // The way of the last metre before a point, or of the first after it.
  Vec2 heading_at(std::size_t index, Stretch within, bool before) const {
    Stretch part = {index, index};
    while (norm(chord(part)) < 1 && (before ? part.first > within.first : part.last < within.last))
      before ? --part.first : ++part.last;
    return norm(chord(part)) < least_walk ? Vec2{} : chord(part);
  }

  void face_after(const Ride& ride, std::size_t end) {
    const std::size_t out = ride.index + 1;
    if (ride.kind != LinkKind::lift) {
      facing_ = heading_at(out, {ride.index, out}, true);
      return;
    }
    // People leave by the side that they came in by, unless the car has a door at either end.
    Vec2 way_in = facing_;
    if (const Vec2 away = out_of_lift_door(ride.index); away != Vec2{}) way_in = away * -1;
    facing_ = out_of_lift_door(out);
    const Vec2 way_out = facing_ != Vec2{} ? facing_ : heading_at(out, {out, end}, false);
    const bool goes_through = std::abs(degrees_turned(way_in * -1, way_out)) >= about_turn;
    if (facing_ == Vec2{}) facing_ = goes_through ? way_in : way_in * -1;
    opening_ = goes_through ? &phrase::leave_lift : &phrase::turn_and_leave;
  }

  // From the door that a lift's stop is in front of, to the stop. Zero if there is no such door.
  Vec2 out_of_lift_door(std::size_t stop) const {
    for (const Door& door : narration_.doors) {
      const Point off = site::upright(route_.points[stop] - door.at, narration_.up);
      if (std::abs(norm(off) - site::stop_before_door) < 0.05) return plan(off);
    }
    return {};
  }

  double length(Stretch part) const { return stations_[part.last].along - stations_[part.first].along; }
  double rise(Stretch part) const { return stations_[part.last].height - stations_[part.first].height; }
  Vec2 chord(Stretch part) const { return stations_[part.last].at - stations_[part.first].at; }

  // 1 if the segment from point i rises by more than `grade`, -1 if it falls so, or else 0.
  int tilt(std::size_t i, double grade) const {
    const Vec2 run = chord({i, i + 1});
    const double up = rise({i, i + 1});
    if (up * up <= grade * grade * dot(run, run)) return 0;
    return up > 0 ? 1 : -1;
  }

  // The climb that begins with the segment from `first`, across its landings.
  Stretch climb_from(std::size_t first, std::size_t end) const {
    const int way = tilt(first, ramp_grade);
    std::size_t last = first + 1;
    for (std::size_t i = last; i < end && length({last, i}) <= landing; ++i) {
      const int next = tilt(i, ramp_grade);
      if (next == way) last = i + 1;
      if (next == -way && std::abs(rise({last, i + 1})) >= least_climb) break;
    }
    return {first, last};
  }

  // Whether most of a climb is steep. If so, it is trimmed to its steep part.
  bool trim_to_stairs(Stretch& climb) const {
    Stretch steep{climb.last, climb.first};
    double steep_rise = 0;
    for (std::size_t i = climb.first; i < climb.last; ++i) {
      if (tilt(i, stair_grade) == 0) continue;
      steep = {std::min(steep.first, i), i + 1};
      steep_rise += rise({i, i + 1});
    }
    if (steep_rise / rise(climb) < 0.5) return false;
    climb = steep;
    return true;
  }

  // The walk between two rides.
  void add_leg(Stretch leg) {
    std::size_t level_from = leg.first;
    for (std::size_t i = leg.first; i < leg.last && !flying_;) {
      if (tilt(i, ramp_grade) == 0) {
        ++i;
        continue;
      }
      Stretch climb = climb_from(i, leg.last);
      i = climb.last;
      if (std::abs(rise(climb)) < least_climb) continue;
      const bool stairs = trim_to_stairs(climb);
      add_level({level_from, climb.first});
      add(stairs ? Kind::stairs : Kind::ramp, climb.first,
          degrees_turned(facing_, heading_at(climb.first, climb, false)));
      facing_ = heading_at(climb.last, climb, true);
      level_from = climb.last;
    }
    add_level({level_from, leg.last});
  }

  // Appends to `corners_` the points after the first of `part` that stay when it is simplified.
  void find_corners(Stretch part) {
    std::vector<Stretch>& open = open_stretches_;
    for (open.push_back(part); !open.empty();) {
      const Stretch next = open.back();
      open.pop_back();
      std::size_t farthest = next.first;
      double most = swerve * swerve;
      for (std::size_t i = next.first + 1; i < next.last; ++i) {
        const Vec2 at = stations_[i].at;
        const Vec2 aside = at - nearest_on_segment(at, stations_[next.first].at, stations_[next.last].at);
        if (dot(aside, aside) <= most) continue;
        most = dot(aside, aside);
        farthest = i;
      }
      if (farthest == next.first) {
        corners_.push_back(next.last);
      } else {
        open.push_back({farthest, next.last});
        open.push_back({next.first, farthest});
      }
    }
  }

  std::vector<Passage> passages_in(Stretch level) const {
    std::vector<Passage> passages;
    for (const Door& door : narration_.doors) {
      const auto [a, b] = site::threshold_of(door, narration_.up);
      for (std::size_t i = level.first; i < level.last; ++i) {
        const Vec2 from = stations_[i].at * (1 / scale_);
        const Vec2 to = stations_[i + 1].at * (1 / scale_);
        const double before = cross(b - a, from - a);
        const double after = cross(b - a, to - a);
        if ((before < 0) == (after < 0) || squared_distance(from, to, a, b) > on_cut ||
            std::abs(site::upright(door.at, narration_.up).y * scale_ - stations_[i].height) >
                site::floor_reach)
          continue;
        const double share = before / (before - after);
        // A straight line through a door needs no word.
        if (std::min(share, 1 - share) * length({i, i + 1}) < 1)
          passages.push_back({share < 0.5 ? i : i + 1, left_of(b - a) * (after < 0 ? -1 : 1), &door});
      }
    }
    sort_stably(passages.begin(), passages.end(),
                [](const Passage& p, const Passage& q) { return p.index < q.index; });
    return passages;
  }

  // A door is a corner however little the route swerves for it, since a person has to find it.
  void add_level(Stretch level) {
    for (const Passage& passage : passages_in(level)) {
      add_open({level.first, passage.index});
      const double degrees = degrees_turned(facing_, passage.way);
      const double onward = degrees_turned(passage.way, heading_at(passage.index, level, false));
      if (std::abs(degrees) >= least_turn) {
        add_turn(passage.index, degrees).door = passage.door;
      } else if (std::abs(onward) >= least_turn || !is_walking()) {
        add(Kind::go_on, passage.index).door = passage.door;
      }
      facing_ = passage.way;
      last_door_ = {Kind::go_on, passage.index, degrees, nullptr, passage.door};
      level.first = passage.index;
    }
    add_open(level);
  }

  bool is_walking() const { return steps_.back().kind <= Kind::turn_around; }

  void add_open(Stretch level) {
    if (length(level) < least_walk) return;
    corners_.assign(1, level.first);
    find_corners(level);
    const double onward = degrees_turned(facing_, chord({level.first, corners_[1]}));
    if (std::abs(onward) >= least_turn) {
      add_turn(level.first, onward);
    } else if (!is_walking()) {
      add(Kind::go_on, level.first);
    }
    const auto turn_at = [&](std::size_t i) {
      return degrees_turned(chord({corners_[i - 1], corners_[i]}), chord({corners_[i], corners_[i + 1]}));
    };
    for (std::size_t i = 1; i + 1 < corners_.size(); ++i) {
      const std::size_t index = corners_[i];
      double degrees = turn_at(i);
      while (i + 2 < corners_.size() && length({index, corners_[i + 1]}) < one_turn) degrees += turn_at(++i);
      if (std::abs(degrees) >= least_turn) add_turn(index, degrees);
    }
    facing_ = chord({corners_[corners_.size() - 2], level.last});
  }

  Step& add_turn(std::size_t index, double degrees) {
    const Kind side = degrees > 0 ? Kind::turn_left : Kind::turn_right;
    return add(std::abs(degrees) >= about_turn ? Kind::turn_around : side, index, degrees);
  }

  std::string_view floor_name(std::size_t index) const {
    if (floors_.empty()) return {};
    // A flyer just under a ceiling is not yet on the floor above.
    const double highest = (stations_[index].height + (flying_ ? 0 : site::storey_tolerance)) / scale_;
    return floors_[site::floor_at(floors_, highest, 0)].name;
  }

  // In a venue, one storey may be a different level of each building.
  std::string_view level_name(std::size_t index) const {
    const Place* const room =
        narration_.is_venue ? room_at(route_.points[index], narration_.places) : nullptr;
    return room != nullptr && !room->floor.empty() ? std::string_view(room->floor) : floor_name(index);
  }

  // Tenths matter only on the last few metres.
  std::string metres(double length) const {
    const long tenths = std::lround(length * 10);
    const int places = extra_places(scale_) + (tenths >= 30 || tenths % 10 == 0 ? 0 : 1);
    return words(phrase::metres, {decimal(length / scale_, places)});
  }

  std::string words(const Phrase& phrase, std::initializer_list<std::string_view> parts = {}) const {
    return say(narration_.language, phrase, parts);
  }

  // The room that a step through a door leads into.
  const Place* room_after(std::size_t index, std::span<const Place> places) const {
    std::size_t inside = index;
    while (inside + 1 < stations_.size() && length({index, inside}) < least_walk) ++inside;
    const double share = std::min(1.0, 2 * least_walk / std::max(length({index, inside}), least_walk));
    return room_at(route_.points[index] + (route_.points[inside] - route_.points[index]) * share, places);
  }

  const Place* room_at(Point feet, std::span<const Place> places) const {
    for (const Place& place : places) {
      if (site::is_in_room(place, feet, narration_.up)) return &place;
    }
    return nullptr;
  }

  bool has_name(const Place* place) const {
    return place != nullptr && !place->name.empty() &&
           !(narration_.is_venue && site::is_category(place->name));
  }

  // "the lift" for one that has a code for a name, or is only called a lift.
  std::string name_of_way(const std::string& name, LinkKind kind) const {
    return site::is_name_of_link_kind(name) || !site::is_spoken_name(name)
               ? words(phrase::links[std::size_t(kind)])
               : name;
  }

  // Of the places that the goal stands for, the one that the route ends in, or else nearest to.
  const Place* destination() const {
    const Point end = route_.points.back();
    const Place* nearest = room_at(end, narration_.goals);
    if (nearest != nullptr) return nearest;
    for (const Place& goal : narration_.goals) {
      if (nearest == nullptr || distance(goal.at, end) < distance(nearest->at, end)) nearest = &goal;
    }
    return nearest;
  }

  // Whether the last door that the route turns at leads into a place.
  bool has_entered(const Place* place) const {
    return place != nullptr && last_door_.door != nullptr &&
           room_after(last_door_.index, {place, 1}) != nullptr;
  }

  // A room is on the side of its door. Anything else has a side if the route ends short of it.
  std::optional<double> degrees_to(const Place& goal) const {
    if (has_entered(&goal)) return last_door_.degrees;
    const Vec2 rest = plan(site::upright(goal.at, narration_.up)) * scale_ - stations_.back().at;
    if (!goal.room.empty() || norm(rest) < least_walk || facing_ == Vec2{}) return {};
    return degrees_turned(facing_, rest);
  }

  std::string word_arrival() const {
    const Place* const goal = destination();
    if (route_.status == Status::partial) return words(phrase::stop_short);
    if (goal == nullptr) return words(phrase::arrive);
    std::string name = has_name(goal) ? goal->name : words(phrase::destination);
    for (const Door& door : narration_.doors) {
      if (door.id == goal->id) name = name_of_way(door.name, LinkKind::door);
    }
    const std::optional<double> degrees = degrees_to(*goal);
    return words(!degrees                          ? phrase::arrive_at
                 : std::abs(*degrees) < least_turn ? phrase::arrive_ahead
                 : *degrees > 0                    ? phrase::arrive_left
                                                   : phrase::arrive_right,
                 {name});
  }

  std::string word_travel(const Step& step, Stretch part) const {
    std::string text = words(step.kind == Kind::go_on ? phrase::go_on : turn_phrase(step.degrees));
    if (step.kind == Kind::start) {
      const bool named = floors_.size() > 1 && !floor_name(0).empty();
      text = words(named ? phrase::start_on : phrase::start, {level_name(0)});
    }
    if (step.door != nullptr) {
      const Place* const room = room_after(step.index, narration_.places);
      text = has_name(room) ? words(phrase::into, {text, room->name})
                            : words(phrase::through, {text, name_of_way(step.door->name, LinkKind::door)});
    }
    if (length(part) < 0.05) return text;
    const bool goes_on = step.kind == Kind::go_on && step.door == nullptr;
    text = words(goes_on   ? phrase::on_for
                 : flying_ ? phrase::and_fly
                           : phrase::and_walk,
                 {text, metres(length(part))});
    if (!flying_ || std::abs(rise(part)) < least_climb) return text;
    return words(rise(part) > 0 ? phrase::climbing : phrase::descending,
                 {text, metres(std::abs(rise(part)))});
  }

  std::string word_way(const Step& step, Stretch part) const {
    const LinkKind kind = step.ride != nullptr        ? step.ride->kind
                          : step.kind == Kind::stairs ? LinkKind::stairs
                                                      : LinkKind::ramp;
    if (kind == LinkKind::jump) return words(phrase::jump, {metres(norm(chord(part)))});
    if (site::is_leap(kind)) return words(kind == LinkKind::drop ? phrase::drop : phrase::climb);
    const std::string name = name_of_way(step.ride != nullptr ? step.ride->name : "", kind);
    if (std::abs(step.degrees) >= least_turn)
      return words(phrase::turn_and_take, {words(turn_phrase(step.degrees)), name});
    if (kind == LinkKind::lift || kind == LinkKind::escalator) return words(phrase::ride, {name});
    return words(kind == LinkKind::door ? phrase::go_through : phrase::take, {name});
  }

  std::string word_climb(const Step& step, Stretch part) const {
    std::string text = word_way(step, part);
    if (std::abs(rise(part)) < least_climb) return text;
    const bool up = rise(part) > 0;
    const std::string_view floor = floor_name(part.last);
    if (!floor.empty() && floor != floor_name(part.first))
      return words(up ? phrase::up_to : phrase::down_to, {text, level_name(part.last)});
    return words(up ? phrase::up_by : phrase::down_by, {text, metres(std::abs(rise(part)))});
  }

  Direction word(const Step& step, std::size_t next_index) const {
    const Stretch part{step.index, next_index};
    const double metres_long = length(part) / scale_;
    std::string text;
    if (step.kind == Kind::arrive) {
      text = word_arrival();
    } else {
      text = step.kind <= Kind::turn_around ? word_travel(step, part) : word_climb(step, part);
    }
    if (step.opening != nullptr) text = words(*step.opening, {text});
    double time = metres_long / (step.kind == Kind::stairs ? site::stair_speed : site::walking_speed);
    if (step.ride != nullptr)
      time = site::ride_seconds(step.ride->kind, metres_long) +
             (step.ride->kind == LinkKind::lift ? site::lift_wait : 0);
    return {step.kind,
            step.index,
            metres_long,
            time,
            std::string(floor_name(next_index)),
            words(phrase::sentence, {text})};
  }

  const Route& route_;
  const Narration& narration_;
  Vec2 facing_;                      // Zero where nobody knows.
  const Phrase* opening_ = nullptr;  // Of the next step.
  Step last_door_ = {};
  std::span<const Floor> floors_;
  bool flying_;
  double scale_;  // The stations are this many times the size of the route.
  std::vector<Station> stations_;
  std::vector<Step> steps_;
  std::vector<std::size_t> corners_;
  std::vector<Stretch> open_stretches_;
};

}  // namespace

std::vector<Direction> describe(const Route& route, const Narration& narration) {
  if (route.points.empty()) return {};
  return Narrator(route, narration).narrate();
}

}  // namespace voxway::follow
