#include "oracles/reference.hpp"

#include <numeric>
#include <queue>

#include "oracles/safety.hpp"

namespace voxway::test {
namespace {

struct Span {
  int cell = 0;
  double low = 0;
  double high = 0;
  bool walkable = false;
};

std::pair<double, double> range_of(const std::vector<Point>& polygon, double Point::* axis) {
  std::pair<double, double> range{infinity, -infinity};
  for (const Point p : polygon) range = {std::min(range.first, p.*axis), std::max(range.second, p.*axis)};
  return range;
}

/// Calls `use(i, part)` for the part of a polygon in each strip from `start + i * width`.
template <class Use>
void for_strips(const std::vector<Point>& polygon, double Point::* axis, double start, double width,
                Use use) {
  const auto [low, high] = range_of(polygon, axis);
  for (int i = static_cast<int>((low - start) / width); start + i * width <= high; ++i) {
    const auto part =
        clipped(clipped(polygon, axis, start + i * width, 1), axis, start + (i + 1) * width, -1);
    if (!part.empty()) use(i, part);
  }
}

/// Every move of up to three cells: their directions are at most 1.3% off any other.
std::vector<std::array<int, 2>> moves() {
  std::vector<std::array<int, 2>> all;
  for (int dx = -3; dx <= 3; ++dx)
    for (int dz = -3; dz <= 3; ++dz)
      if (std::gcd(dx, dz) == 1) all.push_back({dx, dz});
  return all;
}

}  // namespace

Reference::Reference(const Model& model, const Agent& agent, double cell) : agent_(agent), cell_(cell) {
  const auto [west, east] = range_of(model.vertices, &Point::x);
  const auto [north, south] = range_of(model.vertices, &Point::z);
  origin_ = {west - 1.37 * cell, north - 1.37 * cell};
  columns_ = 4 + static_cast<int>((east - west) / cell);
  rows_ = 4 + static_cast<int>((south - north) / cell);
  find_floors(model);
  link_floors();
  keep_from_walls();
  find_regions();
}

void Reference::find_floors(const Model& model) {
  std::vector<Span> spans;
  for (const auto& [a, b, c] : model.triangles) {
    const Triangle triangle{model.vertices[a], model.vertices[b], model.vertices[c]};
    const bool walkable = slope_of(triangle) < agent_.slope - 0.5;
    for_strips({triangle.begin(), triangle.end()}, &Point::z, origin_.z, cell_,
               [&](int row, const auto& strip) {
                 for_strips(strip, &Point::x, origin_.x, cell_, [&](int column, const auto& part) {
                   const auto [low, high] = range_of(part, &Point::y);
                   spans.push_back({row * columns_ + column, low, high, walkable});
                 });
               });
  }
  std::sort(spans.begin(), spans.end(),
            [](const Span& a, const Span& b) { return a.cell != b.cell ? a.cell < b.cell : a.low < b.low; });
  first_floor_.assign(columns_ * rows_ + 1, 0);
  for (std::size_t i = 0; i < spans.size();) {
    const int cell = spans[i].cell;
    double top = spans[i].high;
    double walkable_top = -infinity;
    for (; i < spans.size() && spans[i].cell == cell && spans[i].low <= top; ++i) {
      top = std::max(top, spans[i].high);
      if (spans[i].walkable) walkable_top = std::max(walkable_top, spans[i].high);
    }
    const int row = cell / columns_;
    Floor floor{{origin_.x + (cell % columns_ + 0.5) * cell_, top, origin_.z + (row + 0.5) * cell_},
                i < spans.size() && spans[i].cell == cell ? spans[i].low : infinity};
    bool usable = walkable_top > top - 1e-6 && floor.ceiling - top >= agent_.height;
    for (const Zone& zone : model.site.zones) {
      if (highest(zone.min, lowest(zone.max, floor.at)) != floor.at) continue;
      floor.weight *= zone.cost;
      usable = usable && !zone.closed;
    }
    if (!usable) continue;
    floors_.push_back(floor);
    ++first_floor_[cell + 1];
  }
  std::partial_sum(first_floor_.begin(), first_floor_.end(), first_floor_.begin());
}

void Reference::link_floors() {
  const std::array<int, 4> offsets = {1, columns_, -1, -columns_};
  for (int cell = 0; cell < columns_ * rows_; ++cell) {
    for (int i = first_floor_[cell]; i < first_floor_[cell + 1]; ++i) {
      Floor& floor = floors_[i];
      for (int side = 0; side < 4; ++side) {
        for (int k = first_floor_[cell + offsets[side]]; k < first_floor_[cell + offsets[side] + 1]; ++k) {
          const Floor& other = floors_[k];
          if (std::abs(other.at.y - floor.at.y) <= agent_.step - 0.005 &&
              std::min(floor.ceiling, other.ceiling) - std::max(floor.at.y, other.at.y) >=
                  agent_.height + 0.005)
            floor.next[side] = k;
        }
      }
    }
  }
}

/// A cell that lacks a neighbour may hold a drop anywhere in it.
void Reference::keep_from_walls() {
  const double reach = agent_.radius + 1.5 * cell_;
  std::vector<std::size_t> seen_from(floors_.size(), floors_.size());
  std::vector<int> open;
  for (std::size_t edge = 0; edge < floors_.size(); ++edge) {
    if (*std::min_element(floors_[edge].next.begin(), floors_[edge].next.end()) >= 0) continue;
    for (open.assign(1, static_cast<int>(edge)); !open.empty();) {
      Floor& floor = floors_[open.back()];
      open.pop_back();
      floor.fits = false;
      for (const int next : floor.next) {
        if (next < 0 || seen_from[next] == edge ||
            distance(plan(floors_[next].at), plan(floors_[edge].at)) >= reach)
          continue;
        seen_from[next] = edge;
        open.push_back(next);
      }
    }
  }
}

void Reference::find_regions() {
  std::vector<int> open;
  for (int first = 0; first < static_cast<int>(floors_.size()); ++first) {
    for (open.assign(1, first); !open.empty();) {
      const int at = open.back();
      open.pop_back();
      if (at < 0 || !floors_[at].fits || floors_[at].region >= 0) continue;
      floors_[at].region = first;
      open.insert(open.end(), floors_[at].next.begin(), floors_[at].next.end());
    }
  }
}

int Reference::floor_at(Point point) const {
  const int column = static_cast<int>((point.x - origin_.x) / cell_);
  const int row = static_cast<int>((point.z - origin_.z) / cell_);
  if (column < 0 || column >= columns_ || row < 0 || row >= rows_) return -1;
  for (int i = first_floor_[row * columns_ + column]; i < first_floor_[row * columns_ + column + 1]; ++i)
    if (floors_[i].fits && std::abs(floors_[i].at.y - point.y) <= agent_.step) return i;
  return -1;
}

int Reference::walk(int from, int dx, int dz, double& cost) const {
  const int along_x = std::abs(dx);
  const int along_z = std::abs(dz);
  int at = from;
  double weight = floors_[at].weight;
  for (int x = 0, z = 0; x + z < along_x + along_z;) {
    const bool next_is_x = (2 * x + 1) * along_z < (2 * z + 1) * along_x;
    ++(next_is_x ? x : z);
    at = floors_[at].next[next_is_x ? (dx > 0 ? 0 : 2) : (dz > 0 ? 1 : 3)];
    if (at < 0 || !floors_[at].fits) return -1;
    weight = std::max(weight, floors_[at].weight);
  }
  cost = weight * distance(floors_[from].at, floors_[at].at);
  return at;
}

std::optional<Route> Reference::route(Point from, Point to) const {
  const int start = floor_at(from);
  const int goal = floor_at(to);
  if (start < 0 || goal < 0 || floors_[start].region != floors_[goal].region) return {};
  double least_weight = 1;
  for (const Floor& floor : floors_) least_weight = std::min(least_weight, floor.weight);
  const auto guess = [&](int i) { return least_weight * distance(floors_[i].at, floors_[goal].at); };
  const auto all_moves = moves();

  std::vector<double> cost(floors_.size(), infinity);
  std::vector<int> before(floors_.size(), -1);
  std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>> open;
  cost[start] = 0;
  open.emplace(guess(start), start);
  while (!open.empty() && open.top().second != goal) {
    const auto [estimate, at] = open.top();
    open.pop();
    if (estimate > cost[at] + guess(at)) continue;
    for (const auto& [dx, dz] : all_moves) {
      double move = 0;
      const int next = walk(at, dx, dz, move);
      if (next < 0 || cost[at] + move >= cost[next] - 1e-9) continue;
      cost[next] = cost[at] + move;
      before[next] = at;
      open.emplace(cost[next] + guess(next), next);
    }
  }
  if (open.empty()) return {};
  Route route{.status = Status::found, .cost = cost[goal]};
  for (int at = goal; at >= 0; at = before[at]) route.points.push_back(floors_[at].at);
  std::reverse(route.points.begin(), route.points.end());
  return route;
}

std::vector<Point> Reference::standing_points() const {
  std::vector<Point> points;
  for (const Floor& floor : floors_)
    if (floor.fits) points.push_back(floor.at);
  return points;
}

}  // namespace voxway::test
