#include "flight/air_search.hpp"

#include <algorithm>
#include <limits>

#include "geometry/vector.hpp"

namespace voxway::flight {
namespace {

constexpr int search_bend_depth = 4;
/// Keeps the search narrow in open air. Shortening the path wins back most of what that loses.
constexpr double haste = 1.1;
/// A cube is at most this share of its distance from the nearest end.
constexpr double grading = 0.3;
/// How much later each halving of a small cube comes, as a share of the route's length. An opening is
/// likelier where the way only grazed something than where it met a face.
constexpr double delay_if_grazed = 0.2;
constexpr double delay_if_stopped = 2;

double distance_to_any(Point from, std::span<const Point> points) {
  double least = std::numeric_limits<double>::infinity();
  for (const Point point : points) least = std::min(least, distance(from, point));
  return least;
}

}  // namespace

AirSearch::AirSearch(const Sphere& sphere, std::span<const Point> sources, std::span<const Point> targets)
    : sphere_(sphere), sources_(sources), targets_(targets) {
  unit_ = usual_cube_side(sphere);
  for (; unit_ * std::sqrt(3.0) > sphere.spare; unit_ /= 2) usual_side_ *= 2;

  Point low = sphere.tree->low();
  Point high = sphere.tree->high();
  for (const auto ends : {sources, targets}) {
    for (const Point end : ends) {
      low = lowest(low, end);
      high = highest(high, end);
    }
  }
  const Point pad = Point{1, 1, 1} * (cube_padding * usual_side_ * unit_);
  origin_ = low - pad;
  const Point size = high + pad - origin_;
  std::int32_t side = 1;
  for (; side * unit_ < std::max({size.x, size.y, size.z}); side *= 2)
    if (side == 1 << 30)
      throw Error("the flight spans too many cells; use a larger cell, or ends nearer to the model",
                  Error::Code::too_large);
  cubes_.push_back({{0, 0, 0}, side});

  for (const Point target : targets)
    if (sphere.is_clear(target, target)) settle(target);
  for (const Point source : sources) {
    const Index cube = settle(source);
    cubes_[cube].stop = add_stop(source, none);
  }
  for (Index cube = 0; cube < cubes_.size(); ++cube)
    if (cubes_[cube].stop != none && cubes_[cube].children == none) expand(cube);
}

Point AirSearch::place(const Cube& cube, double share) const {
  const double inset = cube.side * share;
  return origin_ + Point{cube.corner[0] + inset, cube.corner[1] + inset, cube.corner[2] + inset} * unit_;
}

AirSearch::Index AirSearch::child_at(Index parent, Point at) const {
  const Point middle = place(cubes_[parent], 0.5);
  return cubes_[parent].children + (at.x >= middle.x ? 1 : 0) + (at.y >= middle.y ? 2 : 0) +
         (at.z >= middle.z ? 4 : 0);
}

/// Makes an end the point of a cube of its own.
AirSearch::Index AirSearch::settle(Point end) {
  Index cube = 0;
  while (cubes_[cube].side > 1 && (cubes_[cube].side > usual_side_ || cubes_[cube].air == Air::free)) {
    if (cubes_[cube].children == none) divide(cube);
    cube = child_at(cube, end);
  }
  cubes_[cube].point = end;
  cubes_[cube].air = Air::free;
  return cube;
}

/// The child that holds the cube's point takes it over.
void AirSearch::divide(Index cube) {
  const Cube parent = cubes_[cube];
  const std::int32_t half = parent.side / 2;
  cubes_[cube].children = static_cast<Index>(cubes_.size());
  for (int i = 0; i < 8; ++i)
    cubes_.push_back({{parent.corner[0] + (i & 1) * half, parent.corner[1] + (i >> 1 & 1) * half,
                       parent.corner[2] + (i >> 2) * half},
                      half});
  if (parent.air != Air::free) return;
  Cube& heir = cubes_[child_at(cube, parent.point)];
  heir.point = parent.point;
  heir.stop = parent.stop;
  heir.air = Air::free;
}

/// Finds the leaves under a cube that share part of a side with `of`.
void AirSearch::collect_neighbours(Cube of, Index under, std::vector<Index>& found) {
  if (cubes_[under].children == none) {
    const Point middle = place(cubes_[under], 0.5);
    const bool too_large = cubes_[under].side > usual_side_ &&
                           cubes_[under].side * unit_ > grading * std::min(distance_to_any(middle, sources_),
                                                                           distance_to_any(middle, targets_));
    const bool is_coarse = sphere_.prices != nullptr && cubes_[under].side > usual_side_ &&
                           sphere_.prices->is_coarse({place(cubes_[under], 0), place(cubes_[under], 1)});
    if (!too_large && !is_coarse) return found.push_back(under);
    divide(under);
  }
  // For each axis and half: 0 if it overlaps `of`, 1 if it only touches, and 2 if it is apart.
  std::array<std::array<int, 2>, 3> apart{};
  const std::int32_t half = cubes_[under].side / 2;
  for (int axis = 0; axis < 3; ++axis) {
    for (int upper = 0; upper < 2; ++upper) {
      const std::int32_t from = cubes_[under].corner[axis] + upper * half;
      const std::int32_t gap = std::max(from - of.corner[axis] - of.side, of.corner[axis] - from - half);
      apart[axis][upper] = gap < 0 ? 0 : gap == 0 ? 1 : 2;
    }
  }
  for (int i = 0; i < 8; ++i) {
    const int sum = apart[0][i & 1] + apart[1][i >> 1 & 1] + apart[2][i >> 2];
    if (sum == 1 || (sum == 0 && half > of.side)) collect_neighbours(of, cubes_[under].children + i, found);
  }
}

void AirSearch::offer(Index from, Index to) {
  const Cube& cube = cubes_[to];
  if (cubes_[from].stop == none || cube.stop != none || cube.air == Air::solid) return;
  const Stop& last = stops_[cubes_[from].stop];
  const Stop& stop = last.before == none ? last : stops_[last.before];
  const Point at = cube.air == Air::free ? cube.point : place(cube, 0.5);
  const double cost = stop.cost + sphere_.cost(stop.at, at);
  if (sphere_.prices == nullptr) return tasks_.push({cost + haste * distance_to_any(at, targets_), from, to});
  tasks_.push({std::min(cost, last.cost + sphere_.cost(last.at, at)) + sphere_.prices->estimate(at, targets_),
               from, to});
}

void AirSearch::expand(Index cube) {
  neighbours_.clear();
  collect_neighbours(cubes_[cube], 0, neighbours_);
  for (const Index other : neighbours_) {
    offer(cube, other);
    offer(other, cube);
  }
}

AirSearch::Index AirSearch::add_stop(Point at, Index before) {
  const auto stop = static_cast<Index>(stops_.size());
  stops_.push_back(
      {at, before == none ? 0 : stops_[before].cost + sphere_.cost(stops_[before].at, at), before});
  const double gap = distance_to_any(at, targets_);
  if (nearest_ == none || gap < gap_) {
    nearest_ = stop;
    gap_ = gap;
  }
  return stop;
}

void AirSearch::cross_over(Task task) {
  Cube& to = cubes_[task.to];
  if (to.air == Air::unknown)
    to.air = sphere_.survey({place(to, 0), place(to, 1)}, to.point = place(to, 0.5));
  if (to.air == Air::solid) return;
  Index stop = cubes_[task.from].stop;
  Contact stopped;
  if (to.air == Air::free) {
    bends_.assign(1, stops_[stop].at);
    stopped = sphere_.extend(bends_, to.point, search_bend_depth);
  }
  if (to.air == Air::unsure || stopped.face != nullptr) {
    const double delay = stopped.distance > 0 ? delay_if_grazed : delay_if_stopped;
    const std::int32_t side = to.air == Air::unsure ? to.side : std::max(to.side, cubes_[task.from].side);
    double factor = 1;
    for (std::int32_t larger = side; larger <= usual_side_; larger *= 2) factor += delay;
    if (side > 1) tasks_.push({task.priority * factor, task.from, task.to, true});
    return;
  }
  const Index earlier = stops_[stop].before;
  if (earlier != none && sphere_.can_skip(stops_[earlier].at, stops_[stop].at, to.point)) {
    stop = add_stop(to.point, earlier);
  } else {
    for (std::size_t i = 1; i < bends_.size(); ++i) stop = add_stop(bends_[i], stop);
  }
  to.stop = stop;
  expand(task.to);
}

void AirSearch::split(Index cube) {
  divide(cube);
  for (Index i = 0; i < 8; ++i) expand(cubes_[cube].children + i);
}

AirSearch::State AirSearch::run(int steps, double limit) {
  while (steps > 0 && gap_ > 0 && !tasks_.empty()) {
    if (tasks_.top().priority > limit) return State::exhausted;
    const Task task = tasks_.pop();
    const Cube& from = cubes_[task.from];
    const Cube& to = cubes_[task.to];
    if (from.children != none || to.children != none || to.stop != none) continue;
    --steps;
    if (task.failed) {
      split(to.air == Air::unsure || to.side >= from.side ? task.to : task.from);
    } else {
      cross_over(task);
    }
  }
  return gap_ == 0 ? State::found : tasks_.empty() ? State::exhausted : State::running;
}

void AirSearch::approach_targets() {
  constexpr double longest_detour = 20;  // Metres, beyond twice the way to the best point so far.
  constexpr std::size_t most_cubes = 1'000'000;
  while (run(100) == State::running && cubes_.size() < most_cubes &&
         tasks_.top().priority < 2 * (stops_[nearest_].cost + gap_) + longest_detour) {
  }
}

Path AirSearch::path() const {
  Path path;
  for (Index stop = nearest_; stop != none; stop = stops_[stop].before) path.push_back(stops_[stop].at);
  std::reverse(path.begin(), path.end());
  return path;
}

}  // namespace voxway::flight
