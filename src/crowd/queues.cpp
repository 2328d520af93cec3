#include "crowd/queues.hpp"

#include <algorithm>
#include <utility>

#include "crowd/rides.hpp"

namespace voxway::crowd {
namespace {

constexpr double count_interval = 2;  // Seconds, like the next two.
constexpr double held_up = 1;         // Without moving by their own width.
constexpr double long_wait = 4;
constexpr double cause_within = 6;  // Metres ahead of someone who is held up.
constexpr double widest_cause = 3;
constexpr double furthest_member = 60;
/// The queue that someone is in seems this much shorter, so that they do not waver.
constexpr double loyalty = 0.7;

/// People a second, through a portal of this width. It is a straight line through the flows of
/// docs/crowds.md.
double flow_through(double width) { return 1 + 1.4 * width; }

}  // namespace

template <class Visit>
void Queues::for_each_ahead(const Pedestrian& person, double metres, Visit visit) {
  const auto bends = person.corridor.bends();
  const Point margin = {person.radius, BodyHash::same_storey, person.radius};
  Point from = person.at.point();
  for (std::size_t i = bends.size(); i-- > 0 && metres > 0;) {
    const Point to = bends[i].at;
    (void)boxes_.any(Box{from, from}.with(to).grown(margin), [&](std::int32_t id) {
      Queue& queue = queues_[id];
      const Vec2 middle = plan(queue.at);
      if (queue.half != Vec2{} && squared_distance(plan(from), plan(to), middle - queue.half,
                                                   middle + queue.half) < person.radius * person.radius)
        visit(queue);
      return false;
    });
    metres -= distance(std::exchange(from, to), to);
  }
  if (!person.corridor.ride) return;
  const Point stop = person.corridor.ride->stop;
  (void)boxes_.any({stop, stop}, [&](std::int32_t id) {
    if (queues_[id].at == stop) visit(queues_[id]);
    return false;
  });
}

void Queues::add(Queue queue) {
  const Point half = {queue.half.x, 0, queue.half.z};
  boxes_.insert(std::int32_t(queues_.size()), Box::none().with(queue.at - half).with(queue.at + half));
  queues_.push_back(std::move(queue));
}

void Queues::add_bottleneck(const Pedestrian& person) {
  bool is_known = false;
  for_each_ahead(person, cause_within, [&](const Queue&) { is_known = true; });
  if (is_known) return;
  if (person.queued_at) {
    const Boarding& ride = *person.corridor.ride;
    return add({ride.stop, {}, batch_of(ride), seconds_between_batches(ride, person)});
  }
  const route::Graph& graph = person.navigator().graph();
  const auto bends = person.corridor.bends();
  const route::Portal* narrowest = nullptr;
  double least = widest_cause;
  navmesh::RayEnd end = {person.at.at, person.at.polygon};
  double metres = cause_within;
  for (std::size_t i = bends.size(); i-- > 0 && metres > 0;) {
    const Vec2 along = plan(bends[i].at) - end.at;
    const Vec2 to = end.at + unit(along) * std::min(norm(along), metres);
    metres -= norm(along);
    end = raycast(graph.navmesh(), end.polygon, end.at, to, [&](std::int32_t side) {
      const route::Portal& portal = graph.portals()[graph.portal_of(side)];
      if (distance(portal.left, portal.right) >= least) return;
      least = distance(portal.left, portal.right);
      narrowest = &portal;
    });
    end.at = graph.navmesh().just_inside(end.polygon, end.at);
  }
  if (narrowest != nullptr)
    add({narrowest->middle(), (narrowest->right - narrowest->left) * 0.5, 1, 1 / flow_through(least)});
}

double Queues::toll(const Queue& queue, const Pedestrian& person) {
  const double away = distance(person.at.point(), queue.at);
  int ahead = 0;
  bool is_member = false;
  for (const Member& member : queue.members) {
    is_member = is_member || member.id == person.id;
    ahead += int(member.away < away && member.id != person.id);
  }
  const int batches = ahead / queue.batch;
  const double wait = batches * queue.seconds + queue.blocked_for;
  return std::max(wait * person.speed - away, 0.0) * (is_member ? loyalty : 1);
}

double Queues::toll(Point at, const Pedestrian& person) const {
  double found = 0;
  (void)boxes_.any({at, at}, [&](std::int32_t id) {
    if (queues_[id].at == at) found = toll(queues_[id], person);
    return found > 0;
  });
  return found;
}

void Queues::count(std::span<Pedestrian> people, double time) {
  if (time < counted_at_ + count_interval) return;
  counted_at_ = time;
  boxes_ = {};
  for (Queue& queue : std::exchange(queues_, {})) {
    const auto has_passed = [&](const Member& member) {
      const Pedestrian* person = find_person(people, member.id);
      return person == nullptr || queue.half == Vec2{} || queue.side_of(*person) != member.side;
    };
    const bool moves = std::any_of(queue.members.begin(), queue.members.end(), has_passed);
    queue.blocked_for = moves ? 0 : queue.blocked_for + count_interval;
    if (!std::exchange(queue.members, {}).empty()) add(std::move(queue));
  }
  const auto is_under_way = [](const Pedestrian& person) {
    return person.is_on_floor() && person.state == Person::State::walking && !person.corridor.empty();
  };
  for (const Pedestrian& person : people) {
    if (is_under_way(person) && (person.has_to_wait || time > person.held_since + held_up))
      add_bottleneck(person);
  }
  if (empty()) return;
  for (const Pedestrian& person : people) {
    if (!is_under_way(person)) continue;
    for_each_ahead(person, furthest_member, [&](Queue& queue) {
      if (queue.members.empty() || queue.members.back().id != person.id)
        queue.members.push_back({distance(person.at.point(), queue.at), person.id, queue.side_of(person)});
    });
  }
  for (const Queue& queue : queues_) {
    if (double(queue.members.size()) / queue.batch * queue.seconds + queue.blocked_for < long_wait) continue;
    for (const Member& member : queue.members) {
      Pedestrian& person = *find_person(people, member.id);
      person.search_at = std::min(person.search_at, time + 2 * long_wait * person.phase());
    }
  }
}

}  // namespace voxway::crowd
