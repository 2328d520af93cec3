#include "flight/roadmap.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "base/parallel.hpp"
#include "base/per_thread.hpp"
#include "base/sort_by_key.hpp"
#include "base/sort_in_place.hpp"
#include "base/union_find.hpp"
#include "base/visited_set.hpp"
#include "search/heap.hpp"

namespace voxway::flight {
namespace {

constexpr std::size_t most_roadmap_cubes = 1'000'000;
constexpr int edge_bend_depth = 3;

}  // namespace

/// Dijkstra's search or A*. A node's cost is measured straight from two nodes back, since the edges run only
/// along the axes.
struct Roadmap::Flood {
  VisitedSet seen;
  std::vector<Label> labels;
  Heap<std::pair<float, std::int32_t>> open;

  void reset(std::size_t count) {
    seen.reset(count);
    labels.resize(std::max(labels.size(), count));
    open.clear();
  }

  template <class Rest>
  void offer(std::int32_t node, float cost, std::int32_t before, Rest rest) {
    if (!seen.mark(node) && (labels[node].is_done || cost >= labels[node].cost)) return;
    labels[node] = {cost, before, false};
    open.push({cost + rest(node), node});
  }

  /// Expands the best node, and returns it. -1 if none is left.
  template <class Rest>
  std::int32_t next(const Roadmap& map, Rest rest) {
    while (!open.empty()) {
      const std::int32_t node = open.pop().second;
      if (std::exchange(labels[node].is_done, true)) continue;
      const std::int32_t back = labels[node].before >= 0 ? labels[node].before : node;
      for (std::uint32_t edge = map.first_edge_[node]; edge < map.first_edge_[node + 1]; ++edge) {
        const std::int32_t to = map.edges_[edge];
        if (seen.has(to) && labels[to].is_done) continue;
        offer(to, labels[back].cost + float(distance(map.points_[back], map.points_[to])), node, rest);
      }
      return node;
    }
    return -1;
  }
};

Roadmap::Roadmap(const Sphere& sphere) : radius_(sphere.radius), least_side_(usual_cube_side(sphere)) {
  const Box box =
      Box{sphere.tree->low(), sphere.tree->high()}.grown(Point{1, 1, 1} * (cube_padding * least_side_));
  if (!divide(sphere, box)) {
    // Larger cubes would miss doors, and lead the long way round. One that has no point finds no way at all.
    cubes_ = std::vector<Cube>(1);
    points_ = std::vector<Point>();
  }
  connect(sphere);
  place_landmarks();
}

/// False if that takes too many cubes.
bool Roadmap::divide(const Sphere& sphere, const Box& box) {
  // Of the least side. A larger cube would misjudge the ways over a roof, so it keeps its own side away.
  constexpr double largest_share = 8;
  const Point size = box.max - box.min;
  double side = least_side_;
  while (side < std::max({size.x, size.y, size.z})) side *= 2;
  cubes_.assign(1, {box.min + Point{side, side, side} * 0.5, side});
  points_.clear();
  for (std::size_t i = 0; i < cubes_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
    if (cubes_.size() > most_roadmap_cubes) return false;
    const Point centre = cubes_[i].centre;
    side = cubes_[i].side;
    const Box own = Box{centre, centre}.grown(Point{side, side, side} * 0.5);
    if (!own.overlaps(box) || own.max.y <= sphere.lowest) continue;
    const double apart = side > largest_share * least_side_ ? side : 0;
    const double reach = sphere.radius + side * std::numbers::sqrt3 / 2 + apart;
    cubes_[i].is_empty =
        centre.y >= sphere.lowest && sphere.tree->nearest({centre, centre, reach, reach}).face == nullptr;
    if (!cubes_[i].is_empty && side > least_side_) {
      cubes_[i].children = std::int32_t(cubes_.size());
      for (int k = 0; k < 8; ++k)
        cubes_.push_back(
            {centre + Point{(k & 1) - 0.5, (k >> 1 & 1) - 0.5, (k >> 2) - 0.5} * (side / 2), side / 2});
    } else if (Point point = centre; cubes_[i].is_empty || sphere.survey(own, point) == Air::free) {
      cubes_[i].node = std::int32_t(points_.size());
      points_.push_back(point);
    }
  }
  return true;
}

const Roadmap::Cube& Roadmap::leaf_at(Point at) const {
  const Cube* cube = cubes_.data();
  while (cube->children >= 0)
    cube = &cubes_[cube->children + int(at.x >= cube->centre.x) + 2 * int(at.y >= cube->centre.y) +
                   4 * int(at.z >= cube->centre.z)];
  return *cube;
}

void Roadmap::connect(const Sphere& sphere) {
  std::vector<std::array<std::int32_t, 6>> beyond(points_.size());
  parallel_for_ranges(cubes_.size(), [&](std::size_t i) {
    VOXWAY_PER_THREAD(line, Path);
    const Cube& cube = cubes_[i];
    for (int face = 0; face < 6 && cube.node >= 0; ++face) {
      Point across = cube.centre;
      across.*std::array{&Point::x, &Point::y, &Point::z}[face / 2] +=
          (face % 2 - 0.5) * (cube.side + least_side_);
      const Cube& other = leaf_at(across);
      // The smaller of two cubes finds their edge.
      bool joins = other.node >= 0 && &other != &cube &&
                   (other.side > cube.side || (other.side == cube.side && face % 2 == 1));
      if (joins && !(cube.is_empty && other.is_empty)) {
        line.assign(1, points_[cube.node]);
        joins = sphere.extend(line, points_[other.node], edge_bend_depth).face == nullptr;
      }
      beyond[cube.node][face] = joins ? other.node : -1;
    }
  });
  std::vector<std::pair<std::int32_t, std::int32_t>> pairs;
  UnionFind parts(points_.size());
  for (std::int32_t node = 0; node < std::int32_t(points_.size()); ++node) {
    for (const std::int32_t other : beyond[node]) {
      if (other < 0) continue;
      pairs.emplace_back(node, other);
      pairs.emplace_back(other, node);
      parts.join(node, other);
    }
  }
  parts_ = std::move(parts).leaders();
  first_edge_ = sort_by_key(pairs, points_.size(), [](const auto& pair) { return std::size_t(pair.first); });
  for (const auto& pair : pairs) edges_.push_back(pair.second);
}

/// Each part's next landmark is its node that is furthest from those before.
void Roadmap::place_landmarks() {
  const auto no_rest = [](std::int32_t) { return 0.0F; };
  costs_.resize(points_.size());
  std::vector<float> nearest(points_.size(), float(infinity));
  std::vector<std::uint32_t> furthest = parts_;
  Flood flood;
  for (std::size_t landmark = 0; landmark < landmark_count; ++landmark) {
    flood.reset(points_.size());
    for (std::uint32_t node = 0; node < points_.size(); ++node) {
      if (nearest[node] > nearest[furthest[parts_[node]]]) furthest[parts_[node]] = node;
    }
    for (std::uint32_t node = 0; node < points_.size(); ++node) {
      if (parts_[node] == node) flood.offer(std::int32_t(furthest[node]), 0, -1, no_rest);
    }
    for (std::int32_t node; (node = flood.next(*this, no_rest)) >= 0;)
      nearest[node] = std::min(nearest[node], costs_[node][landmark] = flood.labels[node].cost);
  }
}

std::vector<std::int32_t> Roadmap::nodes_near(const Sphere& sphere, Point at) const {
  constexpr std::size_t enough = 3;
  std::vector<std::pair<double, std::int32_t>> near;
  for (int i = 0; i < 27; ++i) {
    const int row = i / 3 % 3;
    const int layer = i / 9;
    const std::int32_t node = leaf_at(at + Point{i % 3 - 1.0, row - 1.0, layer - 1.0} * least_side_).node;
    if (node >= 0) near.emplace_back(distance(points_[node], at), node);
  }
  sort_in_place(near.begin(), near.end());
  std::vector<std::int32_t> nodes;
  for (std::size_t i = 0; i < near.size() && nodes.size() < enough; ++i) {
    if ((i == 0 || near[i] != near[i - 1]) && sphere.is_clear(at, points_[near[i].second]))
      nodes.push_back(near[i].second);
  }
  return nodes;
}

Path Roadmap::find(const Sphere& sphere, Point from, std::span<const Point> goals) const {
  const std::vector<std::int32_t> starts = nodes_near(sphere, from);
  std::vector<std::pair<std::int32_t, Point>> ends;
  Costs least;
  Costs most = {};
  least.fill(float(infinity));
  Box box = Box::none();
  for (const Point goal : goals) {
    const std::size_t known = ends.size();
    for (const std::int32_t node : nodes_near(sphere, goal)) {
      if (std::none_of(starts.begin(), starts.end(),
                       [&](std::int32_t start) { return parts_[start] == parts_[node]; }))
        continue;
      ends.emplace_back(node, goal);
      box = box.with(points_[node]);
      for (std::size_t i = 0; i < landmark_count; ++i) {
        least[i] = std::min(least[i], costs_[node][i]);
        most[i] = std::max(most[i], costs_[node][i]);
      }
    }
    // That goal may be the nearest, by an opening that is not known here.
    if (ends.size() == known) return {};
  }
  const auto rest = [&](std::int32_t node) {
    auto bound = float(distance(points_[node], highest(box.min, lowest(box.max, points_[node]))));
    for (std::size_t i = 0; i < landmark_count; ++i)
      bound = std::max({bound, costs_[node][i] - most[i], least[i] - costs_[node][i]});
    return bound;
  };
  VOXWAY_PER_THREAD(flood, Flood);
  flood.reset(points_.size());
  for (const std::int32_t start : starts) flood.offer(start, float(distance(from, points_[start])), -1, rest);
  for (std::int32_t node; (node = flood.next(*this, rest)) >= 0;) {
    const auto end =
        std::find_if(ends.begin(), ends.end(), [&](const auto& one) { return one.first == node; });
    if (end == ends.end()) continue;
    Path path = {end->second};
    for (bool is_last = false; !is_last; node = is_last ? node : flood.labels[node].before) {
      is_last = node < 0;
      if (sphere.extend(path, is_last ? from : points_[node], 2 * edge_bend_depth).face != nullptr) return {};
    }
    std::reverse(path.begin(), path.end());
    return path;
  }
  return {};
}

}  // namespace voxway::flight
