#include "flight/find_way.hpp"

#include <utility>

#include "flight/air_path.hpp"
#include "flight/air_search.hpp"
#include "geometry/vector.hpp"

namespace voxway::flight {
namespace {

/// About 1 GB at the worst.
constexpr std::size_t most_cubes = 6'000'000;
constexpr std::size_t most_cubes_for_a_reason = 400'000;
constexpr std::size_t most_cubes_for_a_price = 1'000'000;
constexpr double smallest_body = 0.01;

/// Searches from both ends in turn: if either is shut in, that side soon runs out.
Way search_both_ways(const Sphere& sphere, Point from, std::span<const Point> goals, std::size_t cubes) {
  const Point nearest = goals[nearest_of(goals, from)];
  if (sphere.is_clear(from, nearest)) return {Way::Outcome::found, {from, nearest}};
  AirSearch out(sphere, {&from, 1}, goals);
  AirSearch back(sphere, goals, {&from, 1});
  while (out.cube_count() + back.cube_count() < cubes) {
    AirSearch& search = out.cube_count() <= back.cube_count() ? out : back;
    const AirSearch::State state = search.run(64);
    if (state == AirSearch::State::exhausted) return {Way::Outcome::none, out.path()};
    if (state == AirSearch::State::running) continue;
    Path path = search.path();
    if (&search == &back) std::reverse(path.begin(), path.end());
    return {Way::Outcome::found, path};
  }
  return {Way::Outcome::too_large, out.path()};
}

/// Slides the end of a path along the faces, for as long as that brings it nearer.
void creep(const Sphere& sphere, Path& path, Point goal) {
  double stride = distance(path.back(), goal);
  for (int i = 0; i < 200 && stride > 1e-3; ++i) {
    const Point end = path.back();
    const double gap = distance(end, goal);
    Point next = end + (goal - end) * std::min(1.0, stride / std::max(gap, 1e-9));
    if (sphere.push_free(next, 8) && distance(next, goal) < gap - 1e-8 && sphere.is_clear(end, next)) {
      path.push_back(next);
      stride *= 1.5;
    } else {
      stride /= 2;
    }
  }
}

/// The widest gap on any way, given one way for a smaller sphere.
Barrier widest_gap(const Sphere& sphere, Sphere smaller, Way way, std::span<const Point> goals) {
  const Point from = way.path[0];
  Barrier widest{Why::Kind::too_narrow, {}};
  for (int i = 0; i < 12 && way.outcome == Way::Outcome::found; ++i) {
    shorten(smaller, way.path);
    const Bottleneck neck = find_bottleneck(smaller, way.path, sphere.radius);
    if (neck.stopped.face == nullptr) {
      Path whole{from};
      for (const Point point : neck.path)
        if (sphere.extend(whole, point, 4).face != nullptr) return widest;
      if (sphere.extend(whole, way.path.back(), 4).face == nullptr) widest.way = whole;
      return widest;
    }
    widest = {Why::Kind::too_narrow, neck.stopped, neck.width};
    smaller.radius = neck.width / 2 + 0.005;
    if (smaller.radius >= sphere.radius) break;
    way = search_both_ways(smaller, from, goals, most_cubes_for_a_reason);
  }
  return widest;
}

}  // namespace

std::size_t nearest_of(std::span<const Point> points, Point to) {
  std::size_t best = 0;
  for (std::size_t i = 1; i < points.size(); ++i)
    if (distance(points[i], to) < distance(points[best], to)) best = i;
  return best;
}

Way find_way(const Sphere& sphere, Point from, std::span<const Point> goals, const Roadmap* roadmap) {
  if (roadmap != nullptr && !sphere.is_clear(from, goals[nearest_of(goals, from)])) {
    if (Path path = roadmap->find(sphere, from, goals); !path.empty())
      return {Way::Outcome::found, std::move(path)};
  }
  return search_both_ways(sphere, from, goals, most_cubes);
}

void find_cheaper(const Sphere& sphere, Path& way, std::span<const Point> goals) {
  // A way through the cubes is longer than it will be when it has been shortened.
  constexpr double zigzag = 1.1;
  Sphere plain = sphere;
  plain.prices = nullptr;
  shorten(plain, way);
  const Point from = way[0];
  const double cost = sphere.cost(way);
  if (cost <= length_of(way) + on_cut &&
      sphere.prices->estimate(from, goals) >= distance(from, goals[nearest_of(goals, from)]))
    return;
  AirSearch search(sphere, {&from, 1}, goals);
  AirSearch::State state = AirSearch::State::running;
  while (state == AirSearch::State::running && search.cube_count() < most_cubes_for_a_price)
    state = search.run(64, zigzag * cost);
  if (state != AirSearch::State::found) return;
  Path other = search.path();
  shorten(sphere, other);
  if (sphere.cost(other) < cost) way = std::move(other);
}

Path find_closest(const Sphere& sphere, Point from, std::span<const Point> goals) {
  AirSearch search(sphere, {&from, 1}, goals);
  search.approach_targets();
  Path path = search.path();
  creep({sphere.tree, sphere.radius, 0.002, true, sphere.lowest}, path,
        goals[nearest_of(goals, path.back())]);
  return path;
}

Barrier find_barrier(const Sphere& sphere, const Path& failed, std::span<const Point> goals) {
  Sphere other = sphere;
  other.zones = false;
  if (sphere.zones) {
    Way way = find_way(other, failed[0], goals);
    if (way.outcome == Way::Outcome::found) {
      shorten(other, way.path);
      for (std::size_t i = 1; i < way.path.size(); ++i)
        if (const Contact met = sphere.contact(way.path[i - 1], way.path[i]); met.face != nullptr)
          return {Why::Kind::closed, met};
      return {Why::Kind::closed, {}, 0, way.path};
    }
  }
  double ruled_out = 2 * (sphere.radius + sphere.spare);
  while (other.radius > smallest_body) {
    other.radius /= 2;
    const bool below_cell = other.radius < 2 * sphere.spare;
    const Way way = search_both_ways(other, failed[0], goals, most_cubes_for_a_reason / (below_cell ? 8 : 1));
    if (way.outcome == Way::Outcome::too_large) break;
    if (way.outcome == Way::Outcome::found) {
      Sphere wanted = sphere;
      wanted.zones = false;
      Barrier gap = widest_gap(wanted, other, way, goals);
      if (sphere.zones) gap.way.clear();
      if (gap.contact.face != nullptr || !gap.way.empty()) return gap;
    }
    ruled_out = 2 * (other.radius + other.spare);
  }
  const Point last = failed.back();
  return {Why::Kind::disconnected, sphere.contact(last, goals[nearest_of(goals, last)]), ruled_out};
}

}  // namespace voxway::flight
