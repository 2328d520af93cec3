// A binary space partition along the lines has convex leaves. Two leaves are in one region if part of the
// border between them is not on a line.
#include "site/building/regions.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "base/sort_stably.hpp"
#include "base/union_find.hpp"

namespace voxway::site {
namespace {

/// A line this near to a cut lies on it.
constexpr double on_line = 1e-6;
/// What rounding may leave open between two lines that meet.
constexpr double sealed = 1e-3;

/// The cut that leaves the fewest lines on its fuller side: along one of a sample of them, or across them
/// all.
Line best_cut(std::span<const Segment> lines) {
  constexpr std::size_t sample = 8;
  Line best;
  double least = infinity;
  const auto consider = [&](const Line& cut, double toll) {
    double left = 0, right = 0;
    for (const auto& [a, b] : lines) {
      left += double(std::max(cut.distance(a), cut.distance(b)) > on_line);
      right += double(std::min(cut.distance(a), cut.distance(b)) < -on_line);
    }
    const double cost = left + right + std::max(left, right) + toll;
    const bool gains = toll == 0 || std::max(left, right) < 0.75 * double(lines.size());
    if (!gains || cost >= least) return;
    least = cost;
    best = cut;
  };
  for (std::size_t i = 0; i < lines.size(); i += 1 + lines.size() / sample) {
    consider(Line::through(lines[i][0], lines[i][1], span_of(lines[i])), 0);
    if (lines.size() > 2 * sample)
      consider({direction_of(lines[i]), dot(direction_of(lines[i]), lines[i][0])}, sample);
  }
  return best;
}

Vec2 crossing(const Segment& line, double from, double to) {
  return line[0] + (line[1] - line[0]) * (from / (from - to));
}

std::vector<Vec2> side_of(const std::vector<Vec2>& cell, const Line& cut, double side) {
  std::vector<Vec2> kept;
  clip(cell, cut.at(0), cut.at(side), kept);
  return kept;
}

}  // namespace

Regions::Regions(std::span<const Segment> lines) {
  const Box box = box_around(lines);
  origin_ = plan(box.min);
  std::vector<Segment> local;
  for (const Segment& line : lines) {
    if (span_of(line) > 100 * on_line) local.push_back({line[0] - origin_, line[1] - origin_});
  }
  const auto corners = Box{{}, box.max - box.min}.grown({1, 0, 1}).outline();
  const std::vector<Vec2> all(corners.begin(), corners.end());
  work_left_ = 1e5 + 200.0 * double(local.size());
  divide(all, std::move(local), 0);
  if (work_left_ < 0) nodes_ = {{}};
  join_leaves();
  collect(0, all);
  for (std::uint32_t i = 0; i < regions_.size(); ++i) {
    Region& region = regions_[i];
    if (region.area == 0) continue;
    region.centre = region.centre * (1 / region.area) + origin_;
    if (at(region.centre) == i) continue;
    region.centre = centre_of(*std::max_element(region.parts.begin(), region.parts.end(),
                                                [](auto& a, auto& b) { return area_of(a) < area_of(b); }));
  }
}

std::uint32_t Regions::at(Vec2 point) const {
  const Node* node = nodes_.data();
  while (node->region == mixed)
    node = &nodes_[node->cut.distance(point - origin_) > 0 ? node->left : node->right];
  return node->region;
}

std::uint32_t Regions::divide(const std::vector<Vec2>& cell, std::vector<Segment> lines, int depth) {
  constexpr int deepest = 400;
  const auto number = std::uint32_t(nodes_.size());
  nodes_.emplace_back();
  work_left_ -= depth > deepest ? infinity : double(lines.size());
  if (lines.empty() || cell.size() < 3 || work_left_ < 0) return number;
  Node node = {best_cut(lines)};
  node.chord = chord_of(cell, node.cut);
  std::vector<Segment> left, right;
  for (const Segment& line : std::exchange(lines, {})) {
    const double from = node.cut.distance(line[0]), to = node.cut.distance(line[1]);
    if (std::max(std::abs(from), std::abs(to)) <= on_line) {
      Interval& wall = node.walls.emplace_back();
      for (const Vec2 end : line) wall.add(node.cut.along(end));
    } else if (std::min(from, to) >= -on_line || std::max(from, to) <= on_line) {
      (from + to > 0 ? left : right).push_back(line);
    } else {
      (from > 0 ? left : right).push_back({line[0], crossing(line, from, to)});
      (from > 0 ? right : left).push_back({crossing(line, from, to), line[1]});
    }
  }
  sort_stably(node.walls.begin(), node.walls.end(), [](Interval a, Interval b) { return a.low < b.low; });
  node.left = divide(side_of(cell, node.cut, 1), std::move(left), depth + 1);
  node.right = divide(side_of(cell, node.cut, -1), std::move(right), depth + 1);
  nodes_[number] = std::move(node);
  return number;
}

/// Calls `visit(leaf, leaf, length)` for each stretch of a border between two subtrees.
template <class Visit>
void Regions::for_each_pair(std::uint32_t left, std::uint32_t right, const Segment& border,
                            Visit& visit) const {
  if (nodes_[left].left == 0) std::swap(left, right);
  const Node& node = nodes_[left];
  if (node.left == 0) return visit(left, right, span_of(border));
  const double from = node.cut.distance(border[0]), to = node.cut.distance(border[1]);
  if ((from > 0) == (to > 0)) return for_each_pair(from > 0 ? node.left : node.right, right, border, visit);
  const Vec2 middle = crossing(border, from, to);
  for_each_pair(from > 0 ? node.left : node.right, right, {border[0], middle}, visit);
  for_each_pair(from > 0 ? node.right : node.left, right, {middle, border[1]}, visit);
}

void Regions::join_leaves() {
  UnionFind sets(nodes_.size());
  const auto join = [&](std::uint32_t a, std::uint32_t b, double length) {
    if (length > sealed) sets.join(a, b);
  };
  std::vector<std::tuple<std::uint32_t, std::uint32_t, double>> parted;
  const auto measure = [&](std::uint32_t a, std::uint32_t b, double length) {
    parted.emplace_back(a, b, length);
  };
  for (const Node& node : nodes_) {
    const auto walk = [&](double from, double to, auto& visit) {
      if (from < to) for_each_pair(node.left, node.right, {node.cut.at(from), node.cut.at(to)}, visit);
    };
    double done = node.chord.low;
    for (const Interval wall : node.walls) {
      walk(done, wall.low, join);
      walk(std::max(done, wall.low), wall.high, measure);
      done = std::max(done, wall.high);
    }
    walk(done, node.chord.high, join);
  }
  std::uint32_t corner = 0;
  while (nodes_[corner].left != 0)
    corner = nodes_[corner].cut.distance({-0.5, -0.5}) > 0 ? nodes_[corner].left : nodes_[corner].right;
  std::vector<std::uint32_t> numbers(nodes_.size(), mixed);
  numbers[sets.leader_of(corner)] = outside;
  regions_.emplace_back();
  // Children come after their parent.
  for (auto i = std::uint32_t(nodes_.size()); i-- > 0;) {
    Node& node = nodes_[i];
    if (node.left != 0) {
      if (nodes_[node.left].region == nodes_[node.right].region) node.region = nodes_[node.left].region;
      continue;
    }
    std::uint32_t& number = numbers[sets.leader_of(i)];
    if (number == mixed) {
      number = std::uint32_t(regions_.size());
      regions_.emplace_back();
    }
    node.region = number;
  }
  for (const auto& [a, b, length] : parted) {
    const std::uint32_t first = nodes_[a].region, second = nodes_[b].region;
    if (first == second) continue;
    regions_[first].perimeter += length;
    regions_[second].perimeter += length;
    regions_[first].borders[second] += length;
    regions_[second].borders[first] += length;
  }
}

/// Leaves the moment of each region's area in its `centre`.
void Regions::collect(std::uint32_t number, const std::vector<Vec2>& cell) {
  const Node& node = nodes_[number];
  if (cell.size() < 3 || area_of(cell) < on_line) return;
  if (node.region == mixed) {
    collect(node.left, side_of(cell, node.cut, 1));
    collect(node.right, side_of(cell, node.cut, -1));
    return;
  }
  Region& region = regions_[node.region];
  for (std::size_t i = 2; i < cell.size(); ++i) {
    const double area = cross(cell[i - 1] - cell[0], cell[i] - cell[0]) / 2;
    region.area += area;
    region.centre = region.centre + (cell[0] + cell[i - 1] + cell[i]) * (area / 3);
  }
  for (Vec2& corner : region.parts.emplace_back(cell)) corner = corner + origin_;
}

}  // namespace voxway::site
