// The collision-free speed model (Tordeux, Chraibi and Seyfried, 2016): speed follows the gap ahead, and the
// direction is turned away from those who are close. From its anticipating successor (Xu, Chraibi and
// Seyfried, 2021) come the step aside for those who come the other way, and the lag of the direction.
//
// Whoever is nearer to their goal has right of way, and is not turned by the others. Someone who blocks such
// a person takes on their rank and gives way, as in priority inheritance (Okumura, Machida, Défago and
// Tamura, 2019). If they cannot, as in a blind aisle, the right of way passes to them.
//
// Invariant: in a step, each of two people closes at most half of the gap between them, and nobody more than
// the gap to a wall.
#include "crowd/steering.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>
#include <span>
#include <vector>

#include "base/per_thread.hpp"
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
constexpr double shuffle_speed = 0.15;  // Sideways and backward.
constexpr double facing = 0.6;          // The cosine from which a person faces their way enough to walk.
constexpr double looking_interval = 0.25;
constexpr double overtaken = 0.85;  // The share of their own speed below which people pass others.
constexpr double meeting_gap = 0.15;
constexpr double driven_notice = 0.5;  // By which people give way sooner to someone who is driven.
/// A leader who has not got on by this far for this long gives up the right of way. The time grows with each
/// such change, so that in the end it is enough for one side to push through.
constexpr double headway_mark = 0.3;
constexpr double leader_patience = 2;
constexpr double urgency_lasts = 3;  // After the last sight of anyone who comes the other way.
/// Floor that costs more than this times a person's way is a wall to them.
constexpr double dearest_stray = 2;

// A rank is the metres that are left, in a band for the urgency, in one for the priority.
constexpr double rank_step = 0.02;  // Between someone who presses and someone who is pressed.
constexpr double urgency_band = 1e6;
constexpr std::int16_t most_urgency = 200;
constexpr double priority_band = 1e9;
/// Speed falls to 1 / (1 + this times the slope), which gives 0.6 m/s up and 0.7 m/s down a stair.
constexpr double uphill_drag = 1.8;
constexpr double downhill_drag = 1.35;
/// The time gap is longer by this many times the share of their speed that a slope takes.
constexpr double stair_caution = 3;

using Kind = SeenBody::Kind;

/// A body or a wall, as one person finds it.
struct Nearby {
  Vec2 towards;  // Of length 1.
  double gap;
  const SeenBody* body;  // Null for a wall.
  double apart = 0;      // From centre to centre.

  /// Whoever is on a rider's landing may leave it in any direction.
  [[nodiscard]] bool is_body() const {
    return body != nullptr && (body->kind != Kind::landing || gap > -on_side);
  }
};

/// Nearly exp(-gap / range), in a fraction of the time.
double decay(double gap, double range) {
  double share = std::max(1 - std::max(gap, 0.0) / (32 * range), 0.0);
  for (int i = 0; i < 5; ++i) share *= share;
  return share;
}

Vec2 turned_by(Vec2 way, double radians) {
  return way * std::cos(radians) + left_of(way) * std::sin(radians);
}

double pace_at(const navmesh::NavMesh& navmesh, const navmesh::Position& at, Vec2 way) {
  constexpr double half_stride = 0.35;
  const navmesh::Polygon& polygon = navmesh.polygons()[at.polygon];
  if (polygon.high - polygon.low < navmesh.gait().step / 4) return 1;
  const auto height = [&](double along) { return slide(navmesh, at, at.at + way * along).height; };
  const double slope = (height(half_stride) - height(-half_stride)) / (2 * half_stride);
  return 1 / (1 + std::max(uphill_drag * slope, -downhill_drag * slope));
}

/// The direction nearest to `way` that passes those who stand or are slower. Zero if `way` does, or if none
/// does.
Vec2 way_round(const Pedestrian& person, Vec2 way, double to_bend, const Moment& moment) {
  constexpr double turn = 0.15;  // Radians.
  constexpr int most_turns = 11;
  const double slow = overtaken * person.speed;
  const double sight = std::min(std::max(2.5, person.speed), to_bend - person.radius);
  if (moment.slowest >= slow || sight <= 0) return {};
  const auto near = moment.near(person, person.at.point(), sight);
  // How far ahead the first is who is in the way.
  const auto blocked_at = [&](Vec2 direction) {
    double least = infinity;
    for (const SeenBody* other : near) {
      const Vec2 offset = other->at - person.at.at;
      const double ahead = dot(offset, direction);
      if (other->speed < slow && other->id != person.id && ahead > 0 && ahead < sight &&
          std::abs(cross(direction, offset)) < person.radius + other->radius + wall_range &&
          (other->stands_for != person.goal_tag || !(person.stay || person.is_partial)))
        least = std::min(least, ahead);
    }
    return least;
  };
  const double passed_at = blocked_at(way);
  if (passed_at == infinity) return {};
  const double side = cross(way, person.detour) < 0 ? -1 : 1;
  for (int i = 2; i < 2 * most_turns; ++i) {
    // The side that was chosen is kept unless the other is far better.
    const int turns = i % 2 == 0 ? i / 2 : -(i / 2) + (person.detour == Vec2{} ? 0 : std::min(i / 2, 4));
    const Vec2 direction = turned_by(way, side * turns * turn);
    const Vec2 probe = person.at.at + direction * std::max(passed_at * dot(direction, way), wall_range);
    if (blocked_at(direction) == infinity && move_straight(person.navmesh(), person.at, probe))
      return direction;
  }
  return {};
}

/// People keep to the right of those who come the other way, and do so early, which makes lanes.
double veer_for(const Pedestrian& person, Vec2 way, double to_end, const Moment& moment) {
  constexpr double foresight = 6.5;
  constexpr double lane = 0.5;
  double weight = 0;
  const Vec2 middle = person.at.at + way * (foresight / 2);
  const double gap = foresight / 2 - person.radius - moment.widest;
  for (const SeenBody* other : moment.near(person, {middle.x, person.at.height, middle.z}, gap)) {
    const Vec2 offset = other->at - person.at.at;
    if (dot(other->goal, way) <= opposed && dot(offset, way) <= to_end && cross(way, offset) >= -lane)
      weight += 1 - norm(offset) / foresight;
  }
  return weight / (1 + weight);
}

void gather(Pedestrian& person, const Moment& moment, std::vector<Nearby>& near) {
  constexpr double wall_margin = 0.3;
  const Vec2 at = person.at.at;
  const double wall_reach = std::max(4 * wall_range, moment.fastest * moment.step);
  const double weight = person.drive || !person.navigator().graph().is_priced()
                            ? infinity
                            : std::max(person.navmesh().polygons()[person.at.polygon].weight,
                                       person.corridor.dearest_within(at, wall_margin));
  if (!person.walls_at || distance(*person.walls_at, at) > wall_margin || person.walls_weight != weight) {
    VOXWAY_PER_THREAD(finder, navmesh::WallFinder);
    person.walls.clear();
    person.walls_at = at;
    person.walls_weight = weight;
    for (const auto [polygon, side] :
         finder.near(person.navmesh(), person.at, at, wall_reach + wall_margin, dearest_stray * weight))
      person.walls.push_back(person.navmesh().ends_of(polygon, side));
  }
  near.clear();
  for (const auto& [a, b] : person.walls) {
    const Vec2 offset = nearest_on_segment(at, a, b) - at;
    if (dot(offset, offset) < wall_reach * wall_reach)
      near.push_back(
          {norm(offset) > inside_depth ? unit(offset) : left_of(unit(a - b)), norm(offset), nullptr});
  }
  for (const SeenBody* other : moment.near(person, person.at.point(), heeded_gap)) {
    const Vec2 offset = other->at - at;
    // Of those behind, only the nearest matter.
    const double heeded =
        person.radius + other->radius + pressing_gap + (other->kind == Kind::driven ? driven_notice : 0);
    if (other->id == person.id || (dot(offset, person.course) < 0 && dot(offset, offset) > heeded * heeded))
      continue;
    const double apart = norm(offset);
    const Vec2 towards = apart > 0 ? offset * (1 / apart) : Vec2{other->id > person.id ? 1.0 : -1.0, 0};
    near.push_back({towards, apart - person.radius - other->radius, other, apart});
  }
}

/// Takes the right of way from a leader who gets nowhere by pressing this person.
void claim_way(Pedestrian& person, const Precedence& theirs, double time) {
  if (person.corridor.empty() || person.arrived || theirs.priority != person.priority ||
      theirs.stalled < leader_patience * (1 + theirs.urgency / 2.0) ||
      time < person.held_since + leader_patience)
    return;
  person.urgency = std::min(std::int16_t(theirs.urgency + 1), most_urgency);
  person.urgent_at = person.marked_at = time;
}

/// Sets the person's precedence, and returns the direction that they would like to take among the others.
Vec2 choose_direction(Pedestrian& person, std::span<const Nearby> near, double time) {
  const Vec2 goal = person.goal;
  const Precedence own = own_precedence(person, time);
  const double last_rank = std::min(person.precedence.rank, own.rank);
  person.precedence = own;
  Vec2 push;
  Vec2 yielding;
  const SeenBody* presser = nullptr;
  for (const Nearby& one : near) {
    if (one.body == nullptr) continue;
    const SeenBody& other = *one.body;
    const double both = one.apart - one.gap;
    const bool is_landing = other.kind == Kind::landing;
    const Vec2 their_wish = is_landing ? one.towards * -1 : other.wish;
    const bool first = other.precedence.rank < last_rank && other.precedence.leader != person.id &&
                       (other.kind != Kind::stander || their_wish != Vec2{});
    if (first && one.gap < 5 * repulsion_range) {
      push = push - one.towards * (repulsion * decay(one.gap, repulsion_range));
      // Someone who waits for another is not stalled.
      if (goal != Vec2{}) person.marked_at = time;
    }

    const double aside = cross(goal, one.towards) * one.apart;
    const double facing_them = dot(other.goal, goal);
    if (facing_them < 0) person.urgent_at = time;
    if (facing_them < opposed && dot(goal, one.towards) > 0 && std::abs(aside) < both + right_hand_bias) {
      // With Y up, left_of is the walker's right.
      push = push + left_of(goal) *
                        ((aside > right_hand_bias ? -sidestep : sidestep) * decay(one.gap, sidestep_range));
    }

    const double notice =
        is_landing ? touching_gap : pressing_gap + (other.kind == Kind::driven ? driven_notice : 0);
    const double off_line = cross(their_wish, one.towards) * one.apart;
    if (!first || one.gap > notice || dot(their_wish, one.towards) >= 0 || std::abs(off_line) > both)
      continue;
    if (presser != nullptr && other.precedence.rank >= presser->precedence.rank) continue;
    presser = &other;
    const bool wedged = one.gap < touching_gap && dot(goal, one.towards) > 0 && std::abs(aside) < both;
    if (dot(their_wish, goal) <= 0) {
      yielding = their_wish + left_of(their_wish) * (off_line > 0 ? -1 : 1);
    } else {
      yielding = wedged ? goal * -1 : Vec2{};
    }
  }
  if (presser != nullptr && presser->precedence.rank + rank_step < own.rank) {
    person.precedence = presser->precedence;
    person.precedence.rank += rank_step;
    claim_way(person, presser->precedence, time);
    if (person.corridor.empty()) person.marked_at = time;
  }
  // Someone who stands moves only for one who would otherwise not get by.
  if (presser == nullptr && goal == Vec2{}) return {};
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
  const double closeness = decay(nearest->gap, wall_range);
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
    if (!one.is_body() || dot(way, one.towards) <= 0) continue;
    const double both = one.apart - one.gap - brush;
    const double aside = cross(way, one.towards) * one.apart;
    if (std::abs(aside) < both)
      least = std::min(least, dot(way, one.towards) * one.apart - std::sqrt(both * both - aside * aside));
  }
  return std::max(least, 0.0);
}

/// Bodies can lock into an arch, in which every wish is blocked. So someone who has been held for long tries
/// other directions now and then: their own way, and one at random.
Vec2 wriggled(const Pedestrian& person, std::span<const Nearby> near, double time) {
  constexpr double patience = 4;
  constexpr double attempt = 1;
  const double held = time - person.held_since;
  const int round = int(held / patience);
  if (round == 0 || held - round * patience > attempt) return person.wish;
  const double angle = round % 2 == 1 ? 0 : golden_angle * (round * round + double(person.id));
  return along_walls(turned_by(person.goal, angle), near);
}

/// How far a move may go towards a wall or a body.
double allowed(const Nearby& one) {
  return one.body == nullptr ? one.gap : one.is_body() ? std::max(one.gap / 2, 0.0) : infinity;
}

/// As much of a move as is allowed.
Vec2 cut_short(Vec2 move, std::span<const Nearby> near) {
  double share = 1;
  for (const Nearby& one : near) {
    if (const double closing = dot(move, one.towards); closing > allowed(one) + on_cut)
      share = std::min(share, allowed(one) / closing);
  }
  return move * share;
}

/// Where a move ends that slides along walls, and unless it is `straight` along bodies too.
Position moved(const Pedestrian& person, Vec2 move, std::span<const Nearby> near, bool straight) {
  const navmesh::NavMesh& navmesh = person.navmesh();
  const auto first_body = std::find_if(near.begin(), near.end(), [](const Nearby& one) { return one.body; });
  const auto bodies = near.subspan(first_body - near.begin());
  // The navmesh knows its walls exactly, which a gap of just the body needs.
  const Position slid = slide(navmesh, person.at, person.at.at + move);
  const Vec2 shortened = cut_short(slid.at - person.at.at, bodies);
  const auto is_cheap = [&](const Position& at) {
    return navmesh.polygons()[at.polygon].weight <= dearest_stray * person.walls_weight;
  };
  if (shortened == slid.at - person.at.at && is_cheap(slid)) return slid;
  if (straight) return move_straight(navmesh, person.at, person.at.at + shortened).value_or(person.at);
  for (const Nearby& one : near)
    move = move - one.towards * std::max(dot(move, one.towards) - allowed(one), 0.0);
  const Position deflected = slide(navmesh, person.at, person.at.at + cut_short(move, near) * (1 - on_side));
  return is_cheap(deflected) ? deflected : person.at;
}

/// Turns a person towards a direction, and returns the speed that they can have along it by now.
double gather_speed(Pedestrian& person, Vec2 way, double step) {
  const double most = person.turn_rate * step;
  const double sine = cross(person.heading, way);
  const bool is_reached = dot(person.heading, way) > 0 && std::abs(sine) <= most;
  person.heading =
      is_reached || most >= std::numbers::pi ? way : turned_by(person.heading, sine < 0 ? -most : most);
  // People stop at once, but take time to get going. So a turn on the spot shows as no jerk.
  const double usual = person.drive ? infinity : person.speed / speed_lag;
  return std::max(dot(plan(person.velocity), way), 0.0) +
         (person.acceleration > 0 ? person.acceleration : usual) * step;
}

Position walked(Pedestrian& person, std::span<const Nearby> near, const Moment& moment) {
  const Vec2 direction = choose_direction(person, near, moment.time);
  Vec2 turned = along_walls(unit(direction), near);
  // A step aside that meets a wall must not become a step back.
  if (dot(turned, person.goal) < 0 && dot(direction, person.goal) > -on_cut)
    turned = along_walls(person.goal, near);
  person.wish = turned * norm(direction);
  if (person.walks() && !person.arrived) person.wish = wriggled(person, near, moment.time);

  person.course = person.course + (person.wish - person.course) * std::min(moment.step / direction_lag, 1.0);
  if (person.wish == Vec2{} && norm(person.course) < 0.05) person.course = {};
  if (person.course == Vec2{}) return person.at;
  const Vec2 way = unit(person.course);
  const double gathered = gather_speed(person, way, moment.step);
  const double top = person.speed * person.pace;
  const double ahead = shuffle_speed + top * std::max(dot(person.heading, way) - facing, 0.0) / (1 - facing);
  const double following = headway(way, near) / (time_gap * (1 + stair_caution * (1 - person.pace)));
  double speed = std::min({top * norm(person.course), gathered, ahead, following});
  if (person.acceleration > 0 && person.stay && person.walks())
    speed = std::min(speed, std::sqrt(2 * person.acceleration * person.corridor.remaining(person.at.at)));
  // With a push, the whole move is no longer than a step.
  const double stride = person.speed * moment.step;
  const double with_push = dot(person.pushed, way);
  const double spare = stride * stride - dot(person.pushed, person.pushed);
  const double most = spare < 0 ? stride : std::sqrt(with_push * with_push + spare) - with_push;
  return moved(person, way * std::min(speed * moment.step, most), near, false);
}

Position driven(Pedestrian& person, std::span<const Nearby> near, const Moment& moment) {
  constexpr double patience = 0.7;  // With those in the way, before they are slid round.
  person.precedence = own_precedence(person, moment.time);
  person.wish = person.goal;
  if (person.goal == Vec2{}) return person.at;
  const double speed = std::min(norm(*person.drive), gather_speed(person, person.goal, moment.step));
  const bool is_yielded_to = std::all_of(near.begin(), near.end(), [&](const Nearby& one) {
    return one.body == nullptr || one.gap > touching_gap ||
           one.body->precedence.rank > person.precedence.rank;
  });
  return moved(person, person.goal * (speed * moment.step), near,
               is_yielded_to && moment.time < person.held_since + patience + 2 * person.radius / speed);
}

}  // namespace

double Pedestrian::height() const {
  const double upright = std::min(navmesh().gait().height - corner_excess, BodyHash::same_storey);
  if (ride) {
    const Point rise = ride->boarding.landing - ride->boarding.stop;
    return std::abs(rise.y) > norm(plan(rise)) && !site::is_leap(ride->boarding.kind) ? 2 * radius : upright;
  }
  if (upright > 2 * radius || at.polygon < 0) return upright;
  // Low, wide bodies on one slope meet although their feet are at other heights.
  return std::max(
      upright, 2 * radius * norm(navmesh().polygons()[at.polygon].detail->heights.plane_at(at.at).gradient));
}

std::span<const SeenBody* const> Moment::near(const Pedestrian& person, Point feet, double gap) const {
  VOXWAY_PER_THREAD(found, std::vector<const SeenBody*>);
  return bodies.find(feet, person.height(), person.radius + widest + gap, found);
}

bool Moment::has_room(const Pedestrian& person, Point feet) const {
  const auto others = near(person, feet, 0);
  return std::all_of(others.begin(), others.end(), [&](const SeenBody* other) {
    return other->id == person.id ||
           distance(other->at, plan(feet)) >= person.radius + other->radius - width_tolerance;
  });
}

std::optional<Position> Moment::room_near(const Pedestrian& person) const {
  constexpr int most_places = 4096;
  for (int i = 0; i < most_places; ++i) {
    const Vec2 aside = turned_by({person.radius * std::sqrt(i) / 2, 0}, i * golden_angle);
    const Position at = slide(person.navmesh(), person.at, person.at.at + aside);
    if (has_room(person, at.point())) return at;
  }
  return {};
}

Precedence own_precedence(const Pedestrian& person, double time) {
  Precedence own = {-priority_band * person.priority, person.id, 0, person.priority, person.urgency};
  if (person.ride || person.drive) {
    own.rank -= priority_band * (person.ride ? 0.3 : 0.4);
  } else if (!person.walks() || person.arrived) {
    own.rank += priority_band * (person.walks() && !person.post ? 0.3 : 0.4);
  } else {
    own.rank += person.corridor.remaining(person.at.at) - urgency_band * person.urgency;
    own.stalled = float(time - person.marked_at);
  }
  return own;
}

void look_ahead(Pedestrian& person, const Moment& moment) {
  Corridor& corridor = person.corridor;
  const Vec2 at = person.at.at;
  if (distance(at, person.held_at) > 2 * person.radius || person.goal == Vec2{}) {
    person.held_at = at;
    person.held_since = moment.time;
  }
  if (moment.time > person.urgent_at + urgency_lasts) person.urgency = 0;
  person.goal = person.drive && !person.former ? unit(*person.drive) : Vec2{};
  if (corridor.empty()) return;
  const bool is_due = moment.time >= person.looked_at + looking_interval;
  if (is_due || distance(at, plan(corridor.bends().back().at)) <= person.radius + person.speed * moment.step)
    person.is_lost = !corridor.follow(person.navigator().graph(), person.at);
  const double remaining = corridor.remaining(at);
  if (remaining < person.mark - headway_mark || person.has_to_wait) {
    person.mark = remaining;
    person.marked_at = moment.time;
  }
  person.mark = std::max(person.mark, remaining);
  if (person.has_to_wait) return;

  const Vec2 to_bend = plan(corridor.aim(at).at) - at;
  const Vec2 way = unit(to_bend);
  if (is_due) {
    // While nobody comes, once a second is often enough.
    if (person.veer > 0 || int(moment.time + person.phase()) != int(person.looked_at + person.phase()))
      person.veer = veer_for(person, way, remaining, moment);
    person.looked_at = moment.time;
    person.pace = pace_at(person.navmesh(), person.at, way);
    person.detour = way_round(person, way, norm(to_bend), moment);
  }
  person.goal = person.detour == Vec2{} ? way : person.detour;
}

bool take_step(Pedestrian& person, const Moment& moment) {
  VOXWAY_PER_THREAD(near, std::vector<Nearby>);
  gather(person, moment, near);
  const Position to =
      person.drive && !person.former ? driven(person, near, moment) : walked(person, near, moment);
  person.velocity = (to.point() - std::exchange(person.at, to).point()) * (1 / moment.step);
  return std::any_of(near.begin(), near.end(), [&](const Nearby& one) {
    return one.gap < meeting_gap && one.body != nullptr && one.body->stands_for == person.goal_tag;
  });
}

}  // namespace voxway::crowd
