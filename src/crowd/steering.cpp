// The collision-free speed model (Tordeux, Chraibi and Seyfried, 2016): speed follows the gap ahead, and the
// direction is turned away from those who are close. From its anticipating successor (Xu, Chraibi and
// Seyfried, 2021) come the step aside for those who come the other way, and the lag of the direction.
//
// Whoever is nearer to their goal has right of way, and is not turned by the others. Someone who blocks such
// a person takes on their rank and gives way, as in priority inheritance (Okumura, Machida, Défago and
// Tamura, 2019). So the first in rank always gets on, even where only one fits.
//
// Invariant: in a step, each of two people closes at most half of the gap between them, and nobody more than
// the gap to a wall.
#include "crowd/steering.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

#include "navmesh/surface_walk.hpp"
#include "path/slide.hpp"

namespace voxway {
namespace {

double P(const char* n, double d) {
  const char* v = std::getenv(n);
  return v ? std::atof(v) : d;
}
const double time_gap = P("T", 0.6);  // Seconds that a person keeps behind the one ahead.
const double repulsion = P("A", 3);   // At contact, against 1 for the goal.
const double repulsion_range = P("D", 0.1);
const double wall_repulsion = P("WA", 1);
const double wall_range = P("WD", 0.05);
const double sidestep = P("S", 1);
const double sidestep_range = P("SD", 0.7);
const double right_hand_bias = P("B", 0.1);  // Metres by which someone dead ahead seems to be on the left.
const double pressing_gap = P("G", 0.3);
const double lag = P("L", 0.15);  // Seconds.
constexpr double planning_interval = 0.25;
constexpr double rank_step = 0.02;  // Between someone who presses and someone who is pressed.
/// Speed falls to 1 / (1 + this times the slope), which gives 0.6 m/s up and 0.7 m/s down a stair.
constexpr double uphill_drag = 1.8;
constexpr double downhill_drag = 1.35;

/// A body or a wall, as one person finds it.
struct Nearby {
  Vec2 towards;  // Of length 1.
  double gap;
  const SeenBody* body;  // Null for a wall.
  double apart = 0;      // From centre to centre.
};

double pace_at(const NavMesh& navmesh, const Location& at, Vec2 way) {
  constexpr double half_stride = 0.35;
  const HeightRange heights = navmesh.heights_of(at.triangle);
  if (heights.high - heights.low < navmesh.profile().step / 4) return 1;
  const auto height = [&](double along) {
    const Vec2 there = at.at + way * along;
    const auto ref = facet_after(navmesh, at.ref, at.at, there);
    return ref ? ref->facet->plane.at(there) : at.height();
  };
  const double slope = (height(half_stride) - height(-half_stride)) / (2 * half_stride);
  return 1 / (1 + std::max(uphill_drag * slope, -downhill_drag * slope));
}

/// The direction nearest to `way` that passes those who stand still. Zero if `way` does, or if none does.
Vec2 way_round(const Pedestrian& person, Vec2 way, const BodyHash& others) {
  constexpr double sight = 2.5;
  constexpr double turn = 0.15;  // Radians.
  constexpr int most_turns = 11;
  const double ahead = std::min(sight, distance(person.at.at, person.way.bend) - person.radius());
  std::vector<const SeenBody*> standing;
  others.near(person.at.point(), sight, [&](const SeenBody& other) {
    if (other.standing) standing.push_back(&other);
  });
  const auto is_open = [&](Vec2 direction) {
    return std::none_of(standing.begin(), standing.end(), [&](const SeenBody* other) {
      const Vec2 offset = other->at - person.at.at;
      return dot(offset, direction) > 0 && dot(offset, direction) < ahead &&
             std::abs(cross(direction, offset)) < person.radius() + other->radius + wall_range;
    });
  };
  if (is_open(way)) return {};
  const double side = cross(way, person.detour) < 0 ? -1 : 1;
  for (int i = 2; i < 2 * most_turns; ++i) {
    // The side that was chosen is kept unless the other is far better.
    const int turns = i % 2 == 0 ? i / 2 : -(i / 2) + (person.detour == Vec2{} ? 0 : std::min(i / 2, 4));
    const Vec2 direction = way * std::cos(turns * turn) + left_of(way) * (side * std::sin(turns * turn));
    const Vec2 probe = person.at.at + direction * std::min(ahead, sight / 2);
    if (is_open(direction) && !sweep(person.guide->query->navmesh(), person.at, probe, person.radius()).any())
      return direction;
  }
  return {};
}

void gather(Pedestrian& person, std::uint32_t id, const BodyHash& others, const Moment& moment,
            std::vector<Nearby>& near) {
  constexpr double wall_margin = 0.3;
  const Vec2 at = person.at.at;
  const double radius = person.radius();
  const double stride = moment.fastest * moment.step;
  const double wall_reach = radius + std::max(4 * wall_range, stride);
  if (!person.walls_at || distance(*person.walls_at, at) > wall_margin) {
    const NavMesh& navmesh = person.guide->query->navmesh();
    person.walls.clear();
    person.walls_at = at;
    for_each_wall(navmesh, person.at.triangle, at, at,
                  (wall_reach + wall_margin) * (wall_reach + wall_margin),
                  [&](std::int32_t edge, double) { person.walls.push_back(navmesh.ends_of(edge)); });
  }
  near.clear();
  for (const auto& [a, b] : person.walls) {
    const Vec2 offset = nearest_on_segment(at, a, b) - at;
    if (dot(offset, offset) < wall_reach * wall_reach)
      near.push_back({unit(offset), norm(offset) - radius, nullptr});
  }
  others.near(person.at.point(), radius + moment.widest + heeded_gap, [&](const SeenBody& other) {
    if (other.id == id) return;
    const double apart = distance(other.at, at);
    // Two on one spot, as after a change to the world, part along X.
    const Vec2 towards = apart > 0 ? (other.at - at) * (1 / apart) : Vec2{other.id > id ? 1.0 : -1.0, 0};
    near.push_back({towards, apart - radius - other.radius, &other, apart});
  });
}

/// Sets the person's rank, and returns the direction that they would like to take among the others.
Vec2 choose_direction(Pedestrian& person, Vec2 goal, double own_rank, std::span<const Nearby> near) {
  const double last_rank = std::min(person.rank, own_rank);
  person.rank = own_rank;
  Vec2 push;
  Vec2 yielding;
  for (const Nearby& one : near) {
    if (one.body == nullptr) continue;
    const SeenBody& other = *one.body;
    const double both = one.apart - one.gap;
    const bool first = other.rank < last_rank;
    if (first && one.gap < 5 * repulsion_range)
      push = push - one.towards * (repulsion * std::exp(-one.gap / repulsion_range));

    const double aside = cross(goal, one.towards) * one.apart;
    if (dot(other.wish, goal) < -0.5 && dot(goal, one.towards) > 0 &&
        std::abs(aside) < both + right_hand_bias) {
      // With Y up, left_of is the walker's right.
      push = push + left_of(goal) * ((aside > right_hand_bias ? -sidestep : sidestep) *
                                     std::exp(-one.gap / sidestep_range));
    }

    const double off_line = cross(other.wish, one.towards) * one.apart;
    if (!first || one.gap > pressing_gap || dot(other.wish, one.towards) >= 0 || std::abs(off_line) > both)
      continue;
    if (other.rank + rank_step >= person.rank) continue;
    person.rank = other.rank + rank_step;
    yielding =
        dot(other.wish, goal) > 0 ? Vec2{} : other.wish + left_of(other.wish) * (off_line > 0 ? -1 : 1);
  }
  return (yielding == Vec2{} ? goal : yielding) + push;
}

/// Turns a direction along the walls that are close.
Vec2 along_walls(Vec2 way, std::span<const Nearby> near) {
  const Nearby* nearest = nullptr;
  for (const Nearby& one : near) {
    if (one.body == nullptr && (nearest == nullptr || one.gap < nearest->gap)) nearest = &one;
  }
  if (nearest == nullptr) return way;
  const double closeness = std::exp(-std::max(nearest->gap, 0.0) / wall_range);
  const Vec2 turned = way - nearest->towards * (std::max(dot(way, nearest->towards), 0.0) * closeness);
  // A push that is partly backward would stop a person short of a tight door.
  const Vec2 side = left_of(unit(turned));
  return unit(unit(turned) -
              side * (dot(side, nearest->towards) * wall_repulsion * closeness * wall_range * 4));
}

/// How far a person can go in a direction before they touch another.
double headway(Vec2 way, std::span<const Nearby> near) {
  double least = infinity;
  for (const Nearby& one : near) {
    if (one.body == nullptr || dot(way, one.towards) <= 0) continue;
    const double both = one.apart - one.gap;
    const double aside = cross(way, one.towards) * one.apart;
    if (std::abs(aside) < both)
      least = std::min(least, dot(way, one.towards) * one.apart - std::sqrt(both * both - aside * aside));
  }
  return std::max(least, 0.0);
}

/// The move with its parts into each wall and body taken out, and then cut short if that was not enough.
Vec2 keep_apart(Vec2 move, std::span<const Nearby> near) {
  const auto allowed = [](const Nearby& one) {
    return std::max(one.body == nullptr ? one.gap : one.gap / 2, 0.0);
  };
  for (const Nearby& one : near)
    move = move - one.towards * std::max(dot(move, one.towards) - allowed(one), 0.0);
  double share = 1;
  for (const Nearby& one : near) {
    if (const double closing = dot(move, one.towards); closing > allowed(one) + on_cut)
      share = std::min(share, allowed(one) / closing);
  }
  return move * share;
}

}  // namespace

void plan_way(Pedestrian& person, const BodyHash& others, const Moment& moment) {
  const double to_bend = distance(person.at.at, person.way.bend);
  if (person.planned_at >= 0 && moment.time < person.planned_at + planning_interval &&
      to_bend > person.radius())
    return;
  person.planned_at = moment.time;
  person.way = person.guide->field.way_from(person.at, false);
  if (person.way.cost == infinity) return;
  const Vec2 way = unit(person.way.bend - person.at.at);
  person.beyond = person.way.cost - distance(person.at.at, person.way.bend);
  person.pace = pace_at(person.guide->query->navmesh(), person.at, way);
  person.detour = moment.any_standing ? way_round(person, way, others) : Vec2{};
}

void take_step(Pedestrian& person, std::uint32_t id, const BodyHash& others, const Moment& moment) {
  thread_local std::vector<Nearby> near;
  gather(person, id, others, moment, near);
  const bool walks = person.state == Person::State::walking && !person.queued_at;
  const Vec2 to_bend = person.way.bend - person.at.at;
  const Vec2 goal = !walks ? Vec2{} : person.detour == Vec2{} ? unit(to_bend) : person.detour;
  const double own_rank = walks ? person.beyond + norm(to_bend) : infinity;
  const Vec2 direction = choose_direction(person, goal, own_rank, near);
  // Someone who stands moves only for one who would otherwise not get by.
  person.wish = person.rank == infinity ? Vec2{} : along_walls(unit(direction), near);

  person.course = person.course + (person.wish - person.course) * std::min(moment.step / lag, 1.0);
  if (person.wish == Vec2{} && norm(person.course) < 0.05) person.course = {};
  if (person.course == Vec2{}) return;
  const Vec2 way = unit(person.course);
  const double speed =
      std::min(person.speed * person.pace * norm(person.course), headway(way, near) / time_gap);
  const Vec2 move = keep_apart(way * (speed * moment.step), near);
  if (walks) person.heading = way;
  if (move == Vec2{}) return;
  if (const auto next = move_straight(person.guide->query->navmesh(), person.at, person.at.at + move, 0)) {
    if (next->triangle != person.at.triangle) person.planned_at = -1;
    person.at = *next;
  }
}

}  // namespace voxway
