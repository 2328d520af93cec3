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
#include <span>
#include <vector>

#include "navmesh/walk.hpp"

namespace voxway::crowd {
namespace {

// Lengths are in metres, times in seconds, and strengths are against 1 for the pull of the goal.
constexpr double time_gap = 0.5;  // Behind the one ahead.
constexpr double repulsion = 3;   // At contact.
constexpr double repulsion_range = 0.1;
constexpr double wall_repulsion = 1;
constexpr double wall_range = 0.05;
constexpr double sidestep = 1;
constexpr double sidestep_range = 0.7;
constexpr double right_hand_bias = 0.1;  // By which someone dead ahead seems to be on the left.
constexpr double opposed = -0.7;         // The cosine below which two people come at each other.
constexpr double pressing_gap = 0.3;
constexpr double touching_gap = 0.05;
constexpr double direction_lag = 0.05;
constexpr double speed_lag = 0.2;
constexpr double turn_rate = 3;         // Radians a second.
constexpr double shuffle_speed = 0.15;  // Sideways and backward.
constexpr double facing = 0.6;          // The cosine from which a person faces their way enough to walk.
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

double pace_at(const navmesh::NavMesh& navmesh, const navmesh::Position& at, Vec2 way) {
  constexpr double half_stride = 0.35;
  const navmesh::Polygon& polygon = navmesh.polygons()[at.polygon];
  if (polygon.high - polygon.low < navmesh.gait().step / 4) return 1;
  const auto height = [&](double along) { return slide(navmesh, at, at.at + way * along).height; };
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
    if (is_open(direction) && move_straight(person.navmesh(), person.at, probe)) return direction;
  }
  return {};
}

/// People keep to the right of those who come the other way, and do so early, which makes lanes.
double veer_for(const Pedestrian& person, Vec2 way, const BodyHash& others) {
  constexpr double foresight = 4;
  constexpr double lane = 0.5;
  double weight = 0;
  const Vec2 middle = person.at.at + way * (foresight / 2);
  others.near({middle.x, person.at.height, middle.z}, foresight / 2, [&](const SeenBody& other) {
    const Vec2 offset = other.at - person.at.at;
    if (dot(other.goal, way) > opposed ||
        dot(offset, way) > distance(person.at.at, person.way.bend) + (person.way.ends ? 0 : foresight) ||
        cross(way, offset) < -lane)
      return;
    weight += 1 - norm(offset) / foresight;
  });
  return weight / (1 + weight);
}

void gather(Pedestrian& person, std::uint32_t id, const BodyHash& others, const Moment& moment,
            std::vector<Nearby>& near) {
  constexpr double wall_margin = 0.3;
  const Vec2 at = person.at.at;
  const double radius = person.radius();
  const double stride = moment.fastest * moment.step;
  const double wall_reach = std::max(4 * wall_range, stride);
  if (!person.walls_at || distance(*person.walls_at, at) > wall_margin) {
    thread_local navmesh::WallFinder finder;
    person.walls.clear();
    person.walls_at = at;
    for (const auto [polygon, side] : finder.near(person.navmesh(), person.at, at, wall_reach + wall_margin))
      person.walls.push_back(person.navmesh().ends_of(polygon, side));
  }
  near.clear();
  for (const auto& [a, b] : person.walls) {
    const Vec2 offset = nearest_on_segment(at, a, b) - at;
    if (dot(offset, offset) < wall_reach * wall_reach)
      near.push_back(
          {norm(offset) > inside_depth ? unit(offset) : left_of(unit(a - b)), norm(offset), nullptr});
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
Vec2 choose_direction(Pedestrian& person, std::uint32_t id, Vec2 goal, double own_rank,
                      std::span<const Nearby> near) {
  const double last_rank = std::min(person.rank, own_rank);
  person.rank = own_rank;
  person.leader = id;
  Vec2 push;
  Vec2 yielding;
  double pressed_by = infinity;
  for (const Nearby& one : near) {
    if (one.body == nullptr) continue;
    const SeenBody& other = *one.body;
    const double both = one.apart - one.gap;
    const bool first = other.rank < last_rank && other.leader != id;
    if (first && one.gap < 5 * repulsion_range)
      push = push - one.towards * (repulsion * std::exp(-one.gap / repulsion_range));

    const double aside = cross(goal, one.towards) * one.apart;
    if (dot(other.goal, goal) < opposed && dot(goal, one.towards) > 0 &&
        std::abs(aside) < both + right_hand_bias) {
      // With Y up, left_of is the walker's right.
      push = push + left_of(goal) * ((aside > right_hand_bias ? -sidestep : sidestep) *
                                     std::exp(-one.gap / sidestep_range));
    }

    const double off_line = cross(other.wish, one.towards) * one.apart;
    if (!first || one.gap > pressing_gap || dot(other.wish, one.towards) >= 0 || std::abs(off_line) > both)
      continue;
    if (other.rank >= pressed_by) continue;
    pressed_by = other.rank;
    if (other.rank + rank_step < own_rank) {
      person.rank = other.rank + rank_step;
      person.leader = other.leader;
    }
    const bool wedged = one.gap < touching_gap && dot(goal, one.towards) > 0 && std::abs(aside) < both;
    if (dot(other.wish, goal) <= 0) {
      yielding = other.wish + left_of(other.wish) * (off_line > 0 ? -1 : 1);
    } else {
      yielding = wedged ? goal * -1 : Vec2{};
    }
  }
  if (yielding != Vec2{}) return unit(yielding + push);
  // Only someone who has to give way steps back. The others wait.
  Vec2 direction = unit(goal + left_of(goal) * person.veer) + push;
  direction = direction - goal * std::min(dot(direction, goal), 0.0);
  return direction * std::min(1 / (norm(direction) + on_cut), 1.0);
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
  constexpr double brush = 0.02;  // Shoulders that only graze do not hold a person up.
  double least = infinity;
  for (const Nearby& one : near) {
    if (one.body == nullptr || dot(way, one.towards) <= 0) continue;
    const double both = one.apart - one.gap - brush;
    const double aside = cross(way, one.towards) * one.apart;
    if (std::abs(aside) < both)
      least = std::min(least, dot(way, one.towards) * one.apart - std::sqrt(both * both - aside * aside));
  }
  return std::max(least, 0.0);
}

/// Bodies can lock into an arch, in which every wish is blocked. So someone who has been held for long tries
/// other directions now and then: their own way, and one at random.
Vec2 wriggled(Pedestrian& person, std::uint32_t id, std::span<const Nearby> near, double time) {
  constexpr double patience = 4;
  constexpr double attempt = 1;
  if (distance(person.at.at, person.held_at) > 2 * person.radius()) {
    person.held_at = person.at.at;
    person.held_since = time;
  }
  const double held = time - person.held_since;
  if (held < patience || std::fmod(held, patience) > attempt) return person.wish;
  const int round = int(held / patience);
  const double angle = round % 2 == 1 ? 0 : golden_angle * (round * round + double(id));
  return along_walls(person.goal * std::cos(angle) + left_of(person.goal) * std::sin(angle), near);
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
  const route::Way found = person.guide->field.way_from(person.at);
  // The field is not quite the same from both sides of a portal, so a way that is in sight is only left for a
  // better one.
  const bool holds = person.way.cost < infinity && to_bend > person.radius() &&
                     found.cost >= person.beyond + to_bend && !person.guide->navigator->graph().is_priced() &&
                     raycast(person.navmesh(), person.at,
                             person.way.bend - unit(person.way.bend - person.at.at) * weld_tolerance)
                             .wall < 0;
  person.planned_at = moment.time;
  if (!holds) {
    person.way = found;
    person.beyond = found.cost - distance(person.at.at, found.bend);
  }
  if (person.way.cost == infinity) return;
  const Vec2 way = unit(person.way.bend - person.at.at);
  person.veer = veer_for(person, way, others);
  person.pace = pace_at(person.navmesh(), person.at, way);
  person.detour = moment.any_standing ? way_round(person, way, others) : Vec2{};
}

void take_step(Pedestrian& person, std::uint32_t id, const BodyHash& others, const Moment& moment) {
  thread_local std::vector<Nearby> near;
  gather(person, id, others, moment, near);
  const bool walks = person.state == Person::State::walking && !person.queued_at;
  const Vec2 to_bend = person.way.bend - person.at.at;
  const Vec2 goal = !walks ? Vec2{} : person.detour == Vec2{} ? unit(to_bend) : person.detour;
  person.goal = goal;
  const double own_rank = walks ? person.beyond + norm(to_bend) : infinity;
  const Vec2 direction = choose_direction(person, id, goal, own_rank, near);
  Vec2 turned = along_walls(unit(direction), near);
  // A step aside that meets a wall must not become a step back.
  if (dot(turned, goal) < 0 && dot(direction, goal) > -on_cut) turned = along_walls(goal, near);
  // Someone who stands moves only for one who would otherwise not get by.
  person.wish = person.rank == infinity ? Vec2{} : turned * norm(direction);

  if (walks) person.wish = wriggled(person, id, near, moment.time);

  person.course = person.course + (person.wish - person.course) * std::min(moment.step / direction_lag, 1.0);
  if (person.wish == Vec2{} && norm(person.course) < 0.05) person.course = {};
  if (person.course == Vec2{}) return;
  const Vec2 way = unit(person.course);
  // People stop at once, but take time to get going. So a turn on the spot shows as no jerk.
  const double top = person.speed * person.pace;
  const double gathered = std::max(dot(person.velocity, way), 0.0) + person.speed * moment.step / speed_lag;
  const double turn = std::clamp(std::atan2(cross(person.heading, way), dot(person.heading, way)),
                                 -turn_rate * moment.step, turn_rate * moment.step);
  person.heading = person.heading * std::cos(turn) + left_of(person.heading) * std::sin(turn);
  const double ahead = shuffle_speed + top * std::max(dot(person.heading, way) - facing, 0.0) / (1 - facing);
  const double speed = std::min({top * norm(person.course), gathered, ahead, headway(way, near) / time_gap});
  const Vec2 move = keep_apart(way * (speed * moment.step), near);
  person.velocity = move * (1 / moment.step);

  if (move != Vec2{}) person.at = slide(person.navmesh(), person.at, person.at.at + move);
}

}  // namespace voxway::crowd
