#include "crowd/rides.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "base/sort_in_place.hpp"
#include "geometry/leap_arc.hpp"
#include "navmesh/nearest.hpp"
#include "route/reach.hpp"

namespace voxway::crowd {
namespace {

constexpr int usual_lift_capacity = 8;
constexpr double doors_open = 5;  // Seconds, at each end of a lift's ride.
/// Seconds for which people go on boarding one way while others wait to go the other.
constexpr double longest_turn = 15;
/// Seconds after which a rider whose landing stays taken makes for a place beside it.
constexpr double landing_patience = 3;
constexpr double queue_reach = 1.2;     // People wait this far from a stop.
constexpr double landing_notice = 1.5;  // Metres from a landing at which a walker on a link claims it.
constexpr double following_gap = 0.5;   // Seconds.

double seconds_for(LinkKind kind, Point from, Point to, const Pedestrian& person) {
  const double scale = person.party->seen.frame().scale;
  const bool is_walked = kind == LinkKind::stairs || kind == LinkKind::ramp || kind == LinkKind::door;
  const double usual = site::ride_seconds(kind, distance(from, to) / scale);
  return std::max(is_walked ? usual * site::walking_speed * scale / person.speed : usual,
                  distance(plan(from), plan(to)) / person.speed);
}

bool is_same_way(const Boarding& a, const Boarding& b) {
  return a.stop == b.stop && distance(a.landing, b.landing) < queue_reach;
}

/// Whether someone on the one line could block someone on the other.
bool meet(Point a, Point b, Point c, Point d, double width) {
  return Box{a, a}.with(b).grown({width, width, width}).overlaps(Box{c, c}.with(d)) &&
         squared_distance(plan(a), plan(b), plan(c), plan(d)) < width * width &&
         // Flights of one stair that follow each other only share a stop.
         (std::min(std::max(a.y, b.y), std::max(c.y, d.y)) -
                  std::max(std::min(a.y, b.y), std::min(c.y, d.y)) >
              width ||
          std::min(std::abs(a.y - b.y), std::abs(c.y - d.y)) < 2 * width);
}

/// The metres that a rider can go towards a point before they touch someone.
double headway_to(const Pedestrian& person, Point next, const Moment& moment) {
  const Point feet = person.feet();
  // On a ladder people pass over each other.
  const double upright = double(person.height() <= 2 * person.radius);
  const auto flattened = [&](Point offset) { return Point{offset.x, offset.y * upright, offset.z}; };
  const double length = norm(flattened(next - feet));
  double least = infinity;
  for (const SeenBody* other : moment.near(person, next, heeded_gap)) {
    if (length == 0 || other->id == person.id || other->kind == SeenBody::Kind::landing) continue;
    const Point offset = flattened(Point{other->at.x, other->feet, other->at.z} - feet);
    const double ahead = dot(offset, flattened(next - feet)) / length;
    const double both = person.radius + other->radius;
    const double inside = both * both - (dot(offset, offset) - ahead * ahead);
    if (ahead > 0 && inside > 0) least = std::min(least, ahead - std::sqrt(inside));
  }
  return std::max(least, 0.0);
}

/// The nearest, if there is a way from it to their landing. Otherwise that landing.
Position floor_near_leaper(const Pedestrian& person) {
  const navmesh::NavMesh& navmesh = person.navmesh();
  const auto floor = nearest_standing(navmesh, person.ride->feet, navmesh.gait().height,
                                      [](const Position&) { return true; });
  return floor && route::Reach(person.navigator().graph(), {&*floor, 1}, {}).has(person.at.polygon)
             ? *floor
             : person.at;
}

void begin_ride(Pedestrian& person, const Boarding& boarding, const Position& landing, double time) {
  const navmesh::Links& links = person.navigator().graph().links();
  const std::string& name = links.link_of(boarding.boards).name;
  const Point feet = person.at.point();
  person.ride = std::make_unique<Riding>(
      Riding{name.empty() ? site::link_kind_names[std::size_t(boarding.kind)] : name, boarding, feet, feet,
             boarding.kind == LinkKind::lift ? links.stops()[boarding.boards].position.point()
                                             : links.over(boarding.boards)});
  person.ride->turn_began = time;
  person.at = landing;
  if (!person.arrived) person.state = Person::State::riding;
  person.start_afresh(time);
}

/// Takes a driven person over the edge that they press against, if their agent can leap there.
void leap_if_driven(Pedestrian& person, const Moment& moment) {
  constexpr double leap_reach = 0.5;  // Leaps lie no further apart along an edge.
  constexpr double least_cosine = 0.6;
  const route::Graph& graph = person.navigator().graph();
  const navmesh::NavMesh& navmesh = graph.navmesh();
  const Vec2 way = unit(*person.drive);
  if (graph.links().stops().empty() ||
      raycast(navmesh, person.at, person.at.at + way * corner_excess).wall < 0)
    return;
  std::vector<std::int32_t> polygons;
  const Point feet = person.at.point();
  navmesh.polygons_near(Box{feet, feet}.grown({leap_reach, navmesh.gait().step, leap_reach}), polygons);
  std::optional<Boarding> best;
  Position landing;
  double least = leap_reach;
  for (const std::int32_t polygon : polygons) {
    for (std::int32_t stop = graph.nodes()[polygon].first_stop; stop >= 0; stop = graph.next_stop(stop)) {
      const Position& from = graph.links().stops()[stop].position;
      const Link& link = graph.links().link_of(stop);
      graph.links().for_each_ride(stop, {}, [&](std::uint32_t alights) {
        const Position& to = graph.links().stops()[alights].position;
        if (!site::is_leap(link.kind) || distance(from.point(), feet) >= least ||
            dot(unit(to.at - from.at), way) < least_cosine)
          return;
        least = distance(from.point(), feet);
        landing = slide(navmesh, to, to.at + (person.at.at - from.at));
        best = {stop, std::int32_t(alights), link.kind, {}, link.stops[0], from.point(), landing.point()};
      });
    }
  }
  if (best && moment.has_room(person, landing.point())) begin_ride(person, *best, landing, moment.time);
}

}  // namespace

int batch_of(const Boarding& ride) {
  return ride.capacity.value_or(ride.kind == LinkKind::lift ? usual_lift_capacity : 1);
}

double seconds_between_batches(const Boarding& ride, const Pedestrian& person) {
  const double seconds = seconds_for(ride.kind, ride.stop, ride.landing, person);
  if (ride.kind == LinkKind::lift) return 2 * (doors_open + seconds);
  return ride.capacity ? seconds : 2 * following_gap;
}

bool needs_landing(const Pedestrian& person) {
  const Riding& ride = *person.ride;
  return site::is_leap(ride.boarding.kind) ||
         (!ride.via && distance(ride.feet, person.at.point()) < landing_notice);
}

bool ride_on(Pedestrian& person, const Moment& moment) {
  Riding& ride = *person.ride;
  const LinkKind kind = ride.boarding.kind;
  person.velocity = {};
  if (ride.share == 1 && ride.via) {
    if (moment.time < ride.leaves_at) return false;
    ride.from = *std::exchange(ride.via, std::nullopt);
    ride.share = 0;
    ride.leaves_at = 0;
  }
  const auto is_taken = [&] {
    const auto near = moment.near(person, person.at.point(), 0);
    return std::any_of(near.begin(), near.end(), [&](const SeenBody* other) {
      return other->id != person.id && other->kind != SeenBody::Kind::landing &&
             distance(other->at, person.at.at) < person.radius + other->radius - width_tolerance;
    });
  };
  if (ride.share == 1 && (is_solid(ride) || !is_taken())) return true;

  const Point to = ride.via.value_or(person.at.point());
  const auto point_at = [&](double share) {
    return site::is_leap(kind) ? leap_at(ride.from, to, share) : ride.from + (to - ride.from) * share;
  };
  const double seconds =
      seconds_for(kind == LinkKind::lift && ride.via ? LinkKind::door : kind, ride.from, to, person);
  double share = std::min(ride.share + moment.step / std::max(seconds, on_cut), 1.0);
  // Nobody leaps before there is room to land.
  if (site::is_leap(kind) && ride.share == 0 && is_taken()) share = 0;
  if (is_solid(ride) && share > ride.share) {
    const double allowed = headway_to(person, point_at(share), moment) *
                           (site::is_leap(kind) ? 0.5 : moment.step / following_gap);
    const Point move = point_at(share) - ride.feet;
    const double length = site::is_leap(kind) ? norm(plan(move)) : norm(move);
    if (length > allowed) share = ride.share + (share - ride.share) * allowed / length;
  }
  const Point move = point_at(share) - std::exchange(ride.feet, point_at(share));
  ride.share = share;
  person.velocity = move * (1 / moment.step);
  if (distance(plan(ride.from), plan(to)) > person.radius) person.heading = unit(plan(to - ride.from));
  person.wish = person.goal = unit(plan(to - ride.feet));

  if (norm(person.velocity) > person.speed / 50 || ride.via) person.held_since = moment.time;
  if (moment.time > person.held_since + landing_patience && person.at.polygon >= 0 &&
      (is_taken() || site::is_leap(kind))) {
    // Whoever is in the way of a leap may be held there by the leaper, who then comes down where they are.
    if (!is_taken()) person.at = floor_near_leaper(person);
    person.held_since = moment.time;
    person.at = moment.room_near(person).value_or(person.at);
    ride.from = ride.feet;
    ride.share = 0;
  }
  return false;
}

Boarder::Car* Boarder::seat_for(const Pedestrian& person, double time) {
  const Boarding& ride = *person.corridor.ride;
  auto car = std::find_if(cars_.begin(), cars_.end(), [&](const Car& one) { return one.link == ride.link; });
  if (car == cars_.end()) return &cars_.emplace_back(Car{ride.link, ride.stop, time + doors_open, time, 0});
  return time <= car->leaves_at && car->stop == ride.stop && car->riders < batch_of(ride) ? &*car : nullptr;
}

std::optional<double> Boarder::turn_for(const Pedestrian& person, double time) const {
  const Boarding& own = *person.corridor.ride;
  const auto crosses = [&](const Pedestrian& other, const Boarding& theirs, Point from) {
    return theirs.kind != LinkKind::lift && !is_same_way(own, theirs) &&
           meet(own.stop, own.landing, from, theirs.landing, person.radius + other.radius);
  };
  std::optional<double> began;
  int aboard = 0;
  for (const Pedestrian* rider : riders_) {
    const Riding& ride = *rider->ride;
    if (crosses(*rider, ride.boarding, ride.feet)) return {};
    if (is_same_way(own, ride.boarding)) began = ride.turn_began;
    aboard += int(ride.boarding.link == own.link);
  }
  if (own.capacity && aboard >= *own.capacity) return {};
  if (began && time < *began + longest_turn) return began;
  for (const Pedestrian* other : queue_) {
    if (other == &person && !began) break;
    if (other->corridor.ride && crosses(*other, *other->corridor.ride, other->corridor.ride->stop)) return {};
  }
  return began.value_or(time);
}

void Boarder::board(std::span<Pedestrian> people, Wayfinder& wayfinder, const Moment& moment) {
  const double time = moment.time;
  const auto to_stop = [](const Pedestrian& person) {
    return person.corridor.remaining(person.at.at) - person.corridor.bends()[0].rest;
  };
  std::erase_if(cars_, [&](const Car& car) { return time >= car.free_at; });
  riders_.clear();
  queue_.clear();
  for (Pedestrian& person : people) {
    if (person.drive && person.is_on_floor()) leap_if_driven(person, moment);
    if (person.ride && is_solid(*person.ride)) riders_.push_back(&person);
    if (!person.corridor.ride || !person.is_on_floor()) continue;
    person.has_to_wait = false;
    if (to_stop(person) > queue_reach + person.radius) continue;
    person.queued_at = person.queued_at.value_or(time);
    queue_.push_back(&person);
  }
  sort_in_place(queue_.begin(), queue_.end(), [](const Pedestrian* a, const Pedestrian* b) {
    return std::pair(*a->queued_at, a->id) < std::pair(*b->queued_at, b->id);
  });
  for (Pedestrian* next : queue_) {
    Pedestrian& person = *next;
    const bool is_lift = person.corridor.ride->kind == LinkKind::lift;
    Car* car = is_lift ? seat_for(person, time) : nullptr;
    const auto turn = is_lift ? std::nullopt : turn_for(person, time);
    person.has_to_wait = car == nullptr && !turn;
    // Only one at a time can be this near to the stop.
    if (person.has_to_wait ||
        (is_lift ? person.corridor.bends().size() > 1
                 : to_stop(person) > std::max(person.radius / 2, person.speed * moment.step)))
      continue;
    // The link may have closed or gone since they chose it.
    if (person.search_at < infinity) {
      wayfinder.search(person, time);
      if (!person.queued_at) continue;
    }
    const Boarding boarding = *person.corridor.ride;
    begin_ride(person, boarding, person.navigator().graph().links().stops()[boarding.alights].position, time);
    if (car == nullptr) {
      person.ride->turn_began = *turn;
      riders_.push_back(&person);
      continue;
    }
    ++car->riders;
    person.ride->leaves_at = car->leaves_at;
    car->free_at =
        std::max(car->free_at, car->leaves_at - doors_open + seconds_between_batches(boarding, person));
  }
}

}  // namespace voxway::crowd
