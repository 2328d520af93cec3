#include "oracles/shortest.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>
#include <set>
#include <utility>

namespace voxway::test {
namespace {

using Wall = Level::Wall;

constexpr double no_way = std::numeric_limits<double>::infinity();
constexpr double full_turn = 2 * std::numbers::pi;
constexpr double least_radius = 1e-6;
/// A disc may overlap a wall by this much, so that a tangent is free in spite of rounding.
constexpr double overlap_allowed = 1e-9;
/// A line this near to a border is on it.
constexpr double on_border = 1e-8;
/// Of the polygon round a corner. A multiple of 4, so that it has sides along both walls of a box.
constexpr int corner_sides = 32;

double along(Spot a, Spot b) { return a.real() * b.real() + a.imag() * b.imag(); }
double across(Spot a, Spot b) { return a.real() * b.imag() - a.imag() * b.real(); }
double size_of(Spot a) { return std::sqrt(along(a, a)); }

bool is_between(Spot low, Spot at, Spot high) {
  return low.real() <= at.real() && at.real() <= high.real() && low.imag() <= at.imag() &&
         at.imag() <= high.imag();
}

double gap_to(Spot at, const Wall& wall) {
  const Spot run = wall.to - wall.from;
  const double square = along(run, run);
  const double share = square > 0 ? std::clamp(along(at - wall.from, run) / square, 0.0, 1.0) : 0;
  return size_of(wall.from + share * run - at);
}

Spot normal_of(const Wall& wall) { return (wall.to - wall.from) * Spot(0, 1) / size_of(wall.to - wall.from); }

/// How far left of a line's direction a point is, times the line's length.
double left_of(const Wall& line, Spot at) { return across(line.to - line.from, at - line.from); }

/// Where a disc's centre can be.
class FreeSpace {
 public:
  FreeSpace(const Level& level, double radius) : level_(level), radius_(std::max(radius, least_radius)) {}

  [[nodiscard]] double radius() const { return radius_; }
  [[nodiscard]] bool holds(Spot at) const { return level_.clearance(at) >= radius_ - overlap_allowed; }
  [[nodiscard]] bool holds(Spot from, Spot to) const {
    const Wall line = {from, to};
    const double least = radius_ - overlap_allowed;
    const double reach = least * size_of(to - from);
    return std::ranges::none_of(level_.walls, [&](const Wall& wall) {
      const double a = left_of(line, wall.from), b = left_of(line, wall.to);
      if (std::min(a, b) > reach || std::max(a, b) < -reach) return false;
      if (a * b < 0 && left_of(wall, from) * left_of(wall, to) < 0) return true;
      return std::min({gap_to(from, wall), gap_to(to, wall), gap_to(wall.from, line),
                       gap_to(wall.to, line)}) < least;
    });
  }

 private:
  const Level& level_;
  double radius_;
};

/// Its first nodes are the ends.
class WayGraph {
 public:
  explicit WayGraph(std::size_t nodes) : edges_(nodes) {}

  std::size_t add_node() {
    edges_.emplace_back();
    return edges_.size() - 1;
  }
  void join(std::size_t a, std::size_t b, double cost) {
    edges_[a].emplace_back(b, cost);
    edges_[b].emplace_back(a, cost);
  }
  [[nodiscard]] Table between_ends(std::size_t ends) const {
    Table table;
    for (std::size_t start = 0; start < ends; ++start) table.emplace_back(costs_from(start)).resize(ends);
    return table;
  }

 private:
  [[nodiscard]] std::vector<double> costs_from(std::size_t start) const {
    std::vector<double> costs(edges_.size(), no_way);
    costs[start] = 0;
    for (std::set<std::pair<double, std::size_t>> open = {{0, start}}; !open.empty();) {
      const auto [cost, node] = open.extract(open.begin()).value();
      for (const auto& [next, step] : edges_[node]) {
        if (cost + step >= costs[next]) continue;
        open.erase({costs[next], next});
        costs[next] = cost + step;
        open.emplace(costs[next], next);
      }
    }
    return costs;
  }

  std::vector<std::vector<std::pair<std::size_t, double>>> edges_;
};

/// Each end of a wall once, with the direction of one of its walls.
std::vector<std::pair<Spot, double>> corners_of(const Level& level) {
  std::vector<std::pair<Spot, double>> corners;
  for (const Wall& wall : level.walls) {
    for (const Spot at : {wall.from, wall.to})
      if (std::ranges::count(corners, at, &std::pair<Spot, double>::first) == 0)
        corners.emplace_back(at, std::arg(wall.to - wall.from));
  }
  return corners;
}

/// The two angles whose unit vectors reach `share` of the way along `direction`, if there are any.
std::vector<double> angles_at(Spot direction, double share) {
  if (!(std::abs(share) <= 1 + overlap_allowed)) return {};
  const double spread = std::acos(std::clamp(share, -1.0, 1.0));
  return {std::arg(direction) - spread, std::arg(direction) + spread};
}

/// A shortest way is straight, except where it follows the circle about a corner.
class TangentGraph {
 public:
  TangentGraph(const Level& level, double radius, std::span<const Spot> ends)
      : level_(level), space_(level, radius), graph_(ends.size()) {
    for (const auto& [centre, direction] : corners_of(level)) circles_.push_back({centre});
    for (std::size_t i = 0; i < ends.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j)
        if (space_.holds(ends[i], ends[j])) graph_.join(i, j, size_of(ends[i] - ends[j]));
      for (Circle& circle : circles_) add_tangents(i, ends[i], circle);
    }
    for (std::size_t i = 0; i < circles_.size(); ++i)
      for (std::size_t j = 0; j < i; ++j) add_tangents(circles_[i], circles_[j]);
    for (Circle& circle : circles_) add_arcs(circle);
  }

  [[nodiscard]] const WayGraph& graph() const { return graph_; }

 private:
  struct Circle {
    Spot centre;
    std::multimap<double, std::size_t> nodes = {};  ///< By their angle.
  };

  [[nodiscard]] Spot point_on(const Circle& circle, double angle) const {
    return circle.centre + std::polar(space_.radius(), angle);
  }
  std::size_t node_on(Circle& circle, double angle) {
    return circle.nodes.emplace(std::remainder(angle, full_turn), graph_.add_node())->second;
  }

  void add_tangents(std::size_t end, Spot at, Circle& circle) {
    for (const double angle : angles_at(at - circle.centre, space_.radius() / size_of(at - circle.centre))) {
      const Spot touch = point_on(circle, angle);
      if (space_.holds(at, touch)) graph_.join(end, node_on(circle, angle), size_of(touch - at));
    }
  }

  /// Two pass both circles on one side, and two cross between them.
  void add_tangents(Circle& a, Circle& b) {
    const Spot run = b.centre - a.centre;
    for (const bool crosses : {false, true}) {
      for (const double leave : angles_at(run, crosses ? 2 * space_.radius() / size_of(run) : 0)) {
        const double arrive = crosses ? leave + full_turn / 2 : leave;
        const Spot from = point_on(a, leave), to = point_on(b, arrive);
        if (space_.holds(from, to)) graph_.join(node_on(a, leave), node_on(b, arrive), size_of(to - from));
      }
    }
  }

  /// The circle is first cut wherever it may enter the reach of a wall, so each arc is all free or all
  /// blocked.
  void add_arcs(Circle& circle) {
    const double radius = space_.radius();
    for (const Wall& wall : level_.walls) {
      if (gap_to(circle.centre, wall) > 2 * radius) continue;
      const Spot normal = normal_of(wall);
      for (const double side : {-1, 1})
        for (const double angle : angles_at(normal, side + along(wall.from - circle.centre, normal) / radius))
          node_on(circle, angle);
      for (const Spot corner : {wall.from - circle.centre, wall.to - circle.centre})
        for (const double angle : angles_at(corner, size_of(corner) / (2 * radius))) node_on(circle, angle);
    }
    std::pair<double, std::size_t> last = *circle.nodes.rbegin();
    last.first -= full_turn;
    for (const auto& [angle, node] : circle.nodes) {
      if (space_.holds(point_on(circle, (last.first + angle) / 2)))
        graph_.join(last.second, node, radius * (angle - last.first));
      last = {angle, node};
    }
  }

  const Level& level_;
  FreeSpace space_;
  WayGraph graph_;
  std::vector<Circle> circles_;
};

/// A side of an area. It runs along an axis, from `low` to `high`.
struct AreaSide {
  Spot origin;
  Spot axis;
  double low;
  double high;

  [[nodiscard]] Spot at(double station) const { return origin + std::clamp(station, low, high) * axis; }
  [[nodiscard]] Spot nearest_to(Spot point) const { return at(along(point, axis)); }
};

std::vector<AreaSide> sides_of(const Level& level) {
  std::vector<AreaSide> sides;
  for (const Level::PricedArea& area : level.areas) {
    for (const Spot axis : {Spot(1, 0), Spot(0, 1)})
      for (const Spot corner : {area.low, area.high})
        sides.push_back(
            {corner - along(corner, axis) * axis, axis, along(area.low, axis), along(area.high, axis)});
  }
  return sides;
}

/// Where a side enters the reach of a wall.
void add_wall_marks(const AreaSide& side, const Wall& wall, double radius, std::vector<Spot>& marks) {
  const auto add = [&](double station) {
    if (std::isfinite(station) && gap_to(side.at(station), wall) <= radius + overlap_allowed)
      marks.push_back(side.at(station));
  };
  const Spot normal = normal_of(wall);
  for (const double sign : {-1, 1}) {
    add((along(wall.from - side.origin, normal) + sign * radius) / along(side.axis, normal));
    for (const Spot corner : {wall.from, wall.to}) {
      const double off = across(side.axis, corner - side.origin);
      if (std::abs(off) <= radius)
        add(along(corner, side.axis) + sign * std::sqrt(radius * radius - off * off));
    }
  }
}

/// Where a leg that crosses an area squarely may start or touch: at an end, a corner of an area, the circle
/// about a wall's corner, or where a side meets a wall. And more beside an end whose first leg may be short.
std::vector<Spot> marks_of(const Level& level, const FreeSpace& space, std::span<const Spot> ends,
                           double spacing) {
  std::vector<Spot> marks(ends.begin(), ends.end());
  for (const AreaSide& side : sides_of(level)) {
    for (const Wall& wall : level.walls) add_wall_marks(side, wall, space.radius(), marks);
    for (const Spot end : ends) {
      if (size_of(side.nearest_to(end) - end) > 2 * spacing) continue;
      for (const double share : {-0.6, -0.3, -0.1, 0.1, 0.3, 0.6})
        marks.push_back(end + share * spacing * side.axis);
    }
  }
  std::erase_if(marks, [&](Spot at) { return !space.holds(at); });
  const Spot reach = space.radius() * Spot(1, 1);
  for (const Level::PricedArea& area : level.areas) {
    marks.insert(marks.end(), {area.low, area.high});
    for (const auto& [centre, direction] : corners_of(level))
      if (is_between(area.low - reach, centre, area.high + reach))
        marks.insert(marks.end(), {centre - reach, centre + reach});
  }
  return marks;
}

/// All sides along one axis have their points at the same coordinates: a lattice, and those of the marks.
void add_border_points(const Level& level, const FreeSpace& space, const std::vector<Spot>& marks,
                       double spacing, std::vector<Spot>& points) {
  for (const AreaSide& side : sides_of(level)) {
    std::set<double> stations;
    for (auto i = std::lround(side.low / spacing); i <= std::lround(side.high / spacing); ++i)
      stations.insert(std::clamp(static_cast<double>(i) * spacing, side.low, side.high));
    for (const Spot mark : marks) stations.insert(std::clamp(along(mark, side.axis), side.low, side.high));
    for (const double station : stations)
      if (space.holds(side.at(station))) points.push_back(side.at(station));
  }
}

void add_corner_points(const Level& level, const FreeSpace& space, std::vector<Spot>& points) {
  constexpr double step = full_turn / corner_sides;
  for (const auto& [centre, direction] : corners_of(level)) {
    for (int i = 0; i < corner_sides; ++i) {
      const Spot at = centre + std::polar(space.radius() / std::cos(step / 2), direction + (i + 0.5) * step);
      if (space.holds(at)) points.push_back(at);
    }
  }
}

double price_at(const Level& level, Spot at) {
  double price = 1;
  for (const auto& [low, high, factor] : level.areas)
    if (is_between(low, at, high)) price *= factor;
  return price;
}

}  // namespace

double Level::clearance(Spot at) const {
  double least = no_way;
  for (const Wall& wall : walls) least = std::min(least, gap_to(at, wall));
  return least;
}

double Level::cost(Spot from, Spot to, double aside) const {
  const Spot run = to - from;
  const double length = size_of(run);
  if (length == 0) return 0;
  std::vector<double> cuts;
  cuts.reserve(4 * areas.size() + 1);
  cuts.push_back(1);
  for (const PricedArea& area : areas) {
    for (const Spot corner : {area.low - from, area.high - from})
      for (const double share : {corner.real() / run.real(), corner.imag() / run.imag()})
        if (share > 0 && share < 1) cuts.push_back(share);
  }
  std::ranges::sort(cuts);
  const Spot beside = run * Spot(0, aside / length);
  double sum = 0, last = 0;
  for (const double cut : cuts) {
    const Spot middle = from + run * ((last + cut) / 2);
    sum +=
        (cut - last) * length * std::min(price_at(*this, middle + beside), price_at(*this, middle - beside));
    last = cut;
  }
  return sum;
}

Table shortest_lengths(const Level& level, double radius, std::span<const Spot> ends) {
  return TangentGraph(level, radius, ends).graph().between_ends(ends.size());
}

Table cheapest_costs(const Level& level, double radius, std::span<const Spot> ends, double spacing) {
  const FreeSpace space(level, radius);
  std::vector<Spot> points(ends.begin(), ends.end());
  add_border_points(level, space, marks_of(level, space, ends, spacing), spacing, points);
  add_corner_points(level, space, points);
  WayGraph graph(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j)
      if (space.holds(points[i], points[j])) graph.join(i, j, level.cost(points[i], points[j], on_border));
  }
  return graph.between_ends(ends.size());
}

}  // namespace voxway::test
