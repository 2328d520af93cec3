// A route is cut into rides, climbs and level stretches. Each level stretch is simplified (Douglas and
// Peucker 1973), so that the many small bends around one corner become one turn.
#include "follow/directions.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "base/decimal.hpp"
#include "geometry/vector.hpp"
#include "scene/floor_at.hpp"

namespace voxway {
namespace {

using Kind = Direction::Kind;

constexpr double swerve = 0.8;         // Metres aside that a person goes round things without being told.
constexpr double one_turn = 2;         // Corners within this many metres are one turn.
constexpr double least_turn = 30;      // Degrees.
constexpr double full_turn = 55;       // Degrees. Less is "bear left".
constexpr double about_turn = 150;     // Degrees.
constexpr double ramp_grade = 0.03;    // Rise over run. Less counts as level.
constexpr double stair_grade = 0.3;    // Steeper than any ramp built for people.
constexpr double least_climb = 0.3;    // Metres. A kerb or threshold is not worth a word.
constexpr double landing = 6;          // Metres of level walking between the flights of one staircase.
constexpr double least_walk = 0.5;     // Metres.
constexpr double walking_speed = 1.3;  // Metres a second.
constexpr double stair_speed = 0.6;    // Metres a second along the slope, on stairs and escalators.
constexpr double lift_speed = 1;       // Metres a second.
constexpr double lift_wait = 20;       // Seconds.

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
  return std::atan2(cross(after, before), dot(before, after)) * 180 / std::numbers::pi;
}

const char* unnamed(LinkKind kind) {
  constexpr const char* names[] = {"the lift", "the stairs", "the escalator", "the ramp", "the door"};
  return names[static_cast<int>(kind)];
}

double ride_seconds(LinkKind kind, double length) {
  if (kind == LinkKind::lift) return lift_wait + length / lift_speed;
  return length / (kind == LinkKind::stairs || kind == LinkKind::escalator ? stair_speed : walking_speed);
}

class Narrator {
 public:
  Narrator(const Route& route, std::span<const Floor> floors, Up up, bool flying, double scale)
      : route_(route), floors_(floors), flying_(flying), scale_(scale) {
    stations_.reserve(route.points.size());
    double along = 0;
    Point previous = route.points.front();
    for (const Point point : route.points) {
      along += distance(previous, point) * scale;
      previous = point;
      const Point turned = upright(point, up) * scale;
      stations_.push_back({plan(turned), turned.y, along});
    }
    steps_.reserve(16);
  }

  std::vector<Direction> narrate() {
    const std::size_t end = stations_.size() - 1;
    add(Kind::start, 0, "Start");
    std::size_t first = 0;
    for (const Ride& ride : route_.links) {
      add_leg({first, ride.index});
      add(Kind::link, ride.index, "").ride = &ride;
      first = ride.index + 1;
    }
    add_leg({first, end});
    add(Kind::arrive, end, "");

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
    const char* opening;
    const Ride* ride;
  };

  Step& add(Kind kind, std::size_t index, const char* opening) {
    steps_.push_back({kind, index, opening, nullptr});
    return steps_.back();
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
      add(stairs ? Kind::stairs : Kind::ramp, climb.first, stairs ? "Take the stairs" : "Take the ramp");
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

  void add_level(Stretch level) {
    if (length(level) < least_walk) return;
    corners_.assign(1, level.first);
    find_corners(level);
    if (steps_.back().kind != Kind::start) add_onward({level.first, corners_[1]});
    const auto turn_at = [&](std::size_t i) {
      return degrees_turned(chord({corners_[i - 1], corners_[i]}), chord({corners_[i], corners_[i + 1]}));
    };
    for (std::size_t i = 1; i + 1 < corners_.size(); ++i) {
      const std::size_t index = corners_[i];
      double degrees = turn_at(i);
      while (i + 2 < corners_.size() && length({index, corners_[i + 1]}) < one_turn) degrees += turn_at(++i);
      if (std::abs(degrees) >= least_turn) add_turn(index, degrees);
    }
  }

  // Leaving stairs, a person faces the way of the last metre of them. Leaving a link, nobody knows.
  void add_onward(Stretch ahead) {
    double degrees = 0;
    if (steps_.back().kind != Kind::link) {
      std::size_t behind = ahead.first;
      while (behind > steps_.back().index && length({behind, ahead.first}) < 1) --behind;
      degrees = degrees_turned(chord({behind, ahead.first}), chord(ahead));
    }
    if (std::abs(degrees) >= least_turn) return add_turn(ahead.first, degrees);
    add(Kind::go_on, ahead.first, "Go on");
  }

  void add_turn(std::size_t index, double degrees) {
    const bool full = std::abs(degrees) >= full_turn;
    if (std::abs(degrees) >= about_turn) {
      add(Kind::turn_around, index, degrees > 0 ? "Turn around to the left" : "Turn around to the right");
    } else if (degrees > 0) {
      add(Kind::turn_left, index, full ? "Turn left" : "Bear left");
    } else {
      add(Kind::turn_right, index, full ? "Turn right" : "Bear right");
    }
  }

  std::string_view floor_name(std::size_t index) const {
    if (floors_.empty()) return {};
    // A flyer just under a ceiling is not yet on the floor above.
    const double highest = (stations_[index].height + (flying_ ? 0 : storey_tolerance)) / scale_;
    return floors_[floor_at(floors_, highest, 0)].name;
  }

  // Tenths matter only on the last few metres.
  std::string metres(double length) const {
    const long tenths = std::lround(length * 10);
    return decimal(length / scale_, extra_places(scale_) + (tenths >= 30 || tenths % 10 == 0 ? 0 : 1)) + " m";
  }

  void word_travel(const Step& step, Stretch part, std::string& text) const {
    text += step.opening;
    if (step.kind == Kind::start && floors_.size() > 1 && !floor_name(0).empty())
      (text += " on ") += floor_name(0);
    if (length(part) < 0.05) return;
    const char* const verb = flying_ ? " and fly " : " and walk ";
    (text += step.kind == Kind::go_on ? " for " : verb) += metres(length(part));
    if (flying_ && std::abs(rise(part)) >= least_climb)
      (text += rise(part) > 0 ? ", climbing " : ", descending ") += metres(std::abs(rise(part)));
  }

  void word_climb(const Step& step, Stretch part, std::string& text) const {
    if (step.ride == nullptr) {
      text += step.opening;
    } else {
      text += step.ride->kind == LinkKind::door ? "Go through " : "Take ";
      text += step.ride->name.empty() ? std::string_view(unnamed(step.ride->kind)) : step.ride->name;
    }
    const std::string_view floor = floor_name(part.last);
    if (std::abs(rise(part)) < least_climb) return;
    text += rise(part) > 0 ? " up" : " down";
    if (!floor.empty() && floor != floor_name(part.first)) {
      (text += " to ") += floor;
    } else {
      (text += ' ') += metres(std::abs(rise(part)));
    }
  }

  Direction word(const Step& step, std::size_t next_index) const {
    const Stretch part{step.index, next_index};
    const double metres_long = length(part) / scale_;
    Direction direction{
        step.kind, step.index, metres_long, metres_long / walking_speed, std::string(floor_name(next_index)),
        {}};
    direction.text.reserve(47);
    if (step.kind == Kind::arrive) {
      direction.text +=
          route_.status == Status::partial ? "Stop here, as near as you can get" : "You have arrived";
    } else if (step.kind == Kind::stairs || step.kind == Kind::ramp || step.kind == Kind::link) {
      word_climb(step, part, direction.text);
    } else {
      word_travel(step, part, direction.text);
    }
    direction.text += '.';
    if (step.kind == Kind::stairs) direction.time = metres_long / stair_speed;
    if (step.ride != nullptr) direction.time = ride_seconds(step.ride->kind, metres_long);
    return direction;
  }

  const Route& route_;
  std::span<const Floor> floors_;
  bool flying_;
  double scale_;  // The stations are this many times the size of the route.
  std::vector<Station> stations_;
  std::vector<Step> steps_;
  std::vector<std::size_t> corners_;
  std::vector<Stretch> open_stretches_;
};

}  // namespace

std::vector<Direction> describe(const Route& route, std::span<const Floor> floors, Up up, bool flying,
                                double scale) {
  if (route.points.empty()) return {};
  return Narrator(route, floors, up, flying, scale).narrate();
}

}  // namespace voxway
