// Weighted A* over a lattice of positions and angles, whose steps double wherever there is room for that
// (Likhachev and Ferguson, "Planning Long Dynamically Feasible Maneuvers for Autonomous Vehicles", 2009). The
// cost of the inscribed disc's way guides it. The result is then shortened by shortcuts.
//
// Invariant: each motion of the result has been checked along its whole length.
#include "body/long_body.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/sort_stably.hpp"
#include "base/sparse_grid.hpp"
#include "body/body_motion.hpp"
#include "clearance/widths.hpp"
#include "route/cost_field.hpp"
#include "route/router.hpp"
#include "search/heap.hpp"

namespace voxway::body {
namespace {

constexpr int body_levels = 4;
/// About 1 GB.
constexpr std::size_t most_body_nodes = 12'000'000;

/// The poses from one ride to the next.
struct BodyLeg {
  std::vector<BodyPose> poses;
  std::int32_t boards = -1;
  std::int32_t alights = -1;
};

/// Numbers the storeys over each square of a lattice, as they are first asked for.
class Columns {
 public:
  /// The number, and whether it is new.
  std::pair<std::int32_t, bool> find(int x, int z, double height, double apart) {
    std::int32_t& first = grid_.at(x, z);
    for (std::int32_t i = first; i >= 0; i = floors_[i].second) {
      if (std::abs(floors_[i].first - height) < apart) return {i, false};
    }
    floors_.emplace_back(float(height), first);
    first = std::int32_t(floors_.size() - 1);
    return {first, true};
  }

 private:
  SparseGrid grid_;
  std::vector<std::pair<float, std::int32_t>> floors_;  // A height, and the next in its column.
};

class BodySearch {
 public:
  BodySearch(const clearance::ClearanceMesh& clearance, const route::Graph& graph, const BodyMotion& motion,
             const RouteOptions& options, const clearance::FloorPoint& from, Vec2 towards)
      : graph_(graph),
        clearance_(clearance),
        motion_(motion),
        options_(options),
        origin_(from.at),
        // The nearest pose of the lattice is then within a cell of any other.
        spacing_(std::max(0.7 * std::min(clearance_.cell(), options.body->width / 2), motion.reach() / 200)),
        angles_((int(std::numbers::pi * motion.reach() / spacing_) / (1 << body_levels) + 1) << body_levels),
        ahead_(towards == from.at ? Vec2{1, 0} : unit(towards - from.at)),
        boarded_(graph.links().stops().size()) {
    for (int i = 0; i < angles_; ++i) axes_.push_back(BodyPose{{}, angle_of(i)}.axis());
  }

  Status run(const clearance::FloorPoint& from, std::span<const clearance::FloorPoint> goals) {
    for (std::size_t i = 0; i < goals.size(); ++i) {
      if (const auto at = nearest_fit(goals[i], options_.snap)) {
        goals_.push_back(*at);
        goal_numbers_.push_back(i);
      }
    }
    const auto start = nearest_fit(from, options_.snap);
    if (!start) return Status::start_blocked;
    if (goals_.empty()) return Status::goal_blocked;
    std::vector<navmesh::Position> ends;
    for (const clearance::FloorPoint& goal : goals_) {
      if (const auto end = graph_.navmesh().locate_near(goal.point())) ends.push_back(*end);
    }
    guide_.emplace(graph_, ends, options_.agent.stairs);
    seed(*start, -1, -1, 0);
    while (!open_.empty()) {
      if (nodes_.size() > most_body_nodes)
        throw Error(
            "the search for this body ran out of memory before it found a way or ruled one out. Use a larger "
            "cell");
      const std::int32_t index = open_.pop().second;
      if (!settle(index)) continue;
      if (arrive(index)) return Status::found;
      expand(index);
      board(index);
    }
    return Status::unreachable;
  }

  [[nodiscard]] std::size_t goal() const { return goal_numbers_[goal_]; }
  [[nodiscard]] bool has_moved() const { return nearest_ >= 0; }

  /// To the goal, or else to the pose that came nearest.
  [[nodiscard]] std::vector<BodyLeg> legs() const {
    std::vector<BodyLeg> legs(1);
    if (arrival_) legs[0].poses.push_back(*arrival_);
    for (std::int32_t index = nearest_; index >= 0; index = nodes_[index].parent) {
      legs.back().poses.push_back(pose_of(nodes_[index]));
      if (const std::int32_t ride = nodes_[index].ride; ride >= 0)
        legs.push_back({{}, rides_[ride][0], rides_[ride][1]});
    }
    for (BodyLeg& leg : legs) std::reverse(leg.poses.begin(), leg.poses.end());
    std::reverse(legs.begin(), legs.end());
    return legs;
  }

 private:
  /// A point of the lattice on one storey.
  struct Spot {
    clearance::FloorPoint location;
    int x;
    int z;
    std::size_t first_wall;
    std::size_t wall_count;
    double rest = -1;  // The disc's cost to a goal, once it is known.
  };
  struct Node {
    std::int32_t spot;
    std::int32_t turn;  // In steps of the angle, and not wrapped.
    float room;
    float cost;
    std::int32_t parent;
    std::int32_t ride;  // By which it was reached, or -1.
  };

  [[nodiscard]] double angle_of(int turn) const {
    return std::atan2(ahead_.z, ahead_.x) + turn * std::numbers::pi / angles_;
  }
  [[nodiscard]] int wrapped(int turn) const { return (turn % angles_ + angles_) % angles_; }
  [[nodiscard]] BodyPose pose_of(const Node& node) const {
    return {spots_[node.spot].location, angle_of(node.turn)};
  }
  [[nodiscard]] int level_of(double room) const {
    int level = 0;
    while (level + 1 < body_levels && room >= spacing_ * (2 << level)) ++level;
    return level;
  }
  [[nodiscard]] double room_at(std::int32_t index, int turn) const {
    const Spot& spot = spots_[index];
    return motion_.room_among({walls_.data() + spot.first_wall, spot.wall_count}, spot.location.at,
                              axes_[wrapped(turn)]);
  }

  /// -1 if a wall is between.
  std::int32_t spot_at(const clearance::FloorPoint& from, int x, int z) {
    const auto location =
        move_straight(clearance_, from, origin_ + (ahead_ * x + left_of(ahead_) * z) * spacing_, 0);
    if (!location) return -1;
    const auto [index, fresh] = spot_columns_.find(x, z, location->height(), clearance_.profile().height / 2);
    if (fresh) {
      const std::size_t first = walls_.size();
      motion_.add_walls(*location, walls_);
      spots_.push_back({*location, x, z, first, walls_.size() - first});
    }
    return index;
  }

  std::int32_t spot_near(const clearance::FloorPoint& at, int dx = 0, int dz = 0) {
    return spot_at(at, int(std::lround(dot(ahead_, at.at - origin_) / spacing_)) + dx,
                   int(std::lround(cross(ahead_, at.at - origin_) / spacing_)) + dz);
  }

  /// The nearest place where the body fits at some angle, with room to move to the lattice.
  std::optional<clearance::FloorPoint> nearest_fit(const clearance::FloorPoint& near, double reach) {
    const int most = int(std::min(reach, 4 * motion_.reach()) / spacing_);
    std::vector<std::array<int, 3>> offsets;
    for (int x = -most; x <= most; ++x) {
      for (int z = -most; z <= most; ++z) {
        if (x * x + z * z <= most * most) offsets.push_back({x * x + z * z, x, z});
      }
    }
    sort_stably(offsets.begin(), offsets.end());
    for (const auto& [squared, x, z] : offsets) {
      const std::int32_t spot = spot_near(near, x, z);
      for (int turn = 0; spot >= 0 && turn < angles_; ++turn) {
        if (room_at(spot, turn) < 2 * BodyMotion::least_room) continue;
        const BodyPose pose = {spots_[spot].location, angle_of(turn)};
        return squared == 0 && motion_.can_move(pose, {near, pose.angle}) ? near : pose.location;
      }
    }
    return {};
  }

  /// The flag that says whether a node's part of the lattice has been expanded, at the node's own level.
  std::vector<bool>::reference expanded(const Node& node) {
    const int level = level_of(node.room);
    const Spot& spot = spots_[node.spot];
    const auto [column, fresh] = columns_[level].find(
        spot.x >> level, spot.z >> level, spot.location.height(), clearance_.profile().height / 2);
    const std::size_t count = angles_ >> level;
    if (fresh) expanded_[level].resize((column + 1) * count);
    return expanded_[level][column * count + (wrapped(node.turn) >> level)];
  }

  void offer(Node node) {
    // Poses with room come first, so that the fine steps near walls are only taken where they are needed.
    constexpr double cramped = 0.4;
    constexpr double thrift = 0.4;
    if (node.spot < 0) return;
    node.room = float(room_at(node.spot, node.turn));
    if (node.room < 2 * BodyMotion::least_room || expanded(node)) return;
    Spot& spot = spots_[node.spot];
    if (spot.rest < 0) {
      const auto position = graph_.navmesh().locate_near(spot.location.point());
      spot.rest = position ? guide_->way_from(*position).cost : infinity;
    }
    if (spot.rest == infinity) return;
    open_.push({spot.rest + thrift * node.cost - cramped * level_of(node.room), std::int32_t(nodes_.size())});
    nodes_.push_back(node);
  }

  void seed(const clearance::FloorPoint& at, std::int32_t parent, std::int32_t ride, float cost) {
    const std::int32_t spot = spot_near(at);
    for (int turn = 0; turn < angles_; ++turn) offer({spot, turn, 0, cost, parent, ride});
  }

  /// A motion is only checked when its end is about to be expanded.
  bool settle(std::int32_t index) {
    const Node& node = nodes_[index];
    if (expanded(node)) return false;
    if (node.parent >= 0 && node.ride < 0) {
      const Node& parent = nodes_[node.parent];
      const BodyPose from = pose_of(parent);
      const BodyPose to = pose_of(node);
      const double spare = parent.room + node.room - 2 * BodyMotion::least_room;
      if (spare < motion_.travel(from, to) && !motion_.can_move(from, to)) return false;
    }
    expanded(node) = true;
    if (nearest_ < 0 || spots_[node.spot].rest < spots_[nodes_[nearest_].spot].rest) nearest_ = index;
    return true;
  }

  bool arrive(std::int32_t index) {
    const Node& node = nodes_[index];
    for (std::size_t i = 0; i < goals_.size(); ++i) {
      if (distance(goals_[i].point(), spots_[node.spot].location.point()) >
          spacing_ * (2 << level_of(node.room)))
        continue;
      const BodyPose end = {goals_[i], angle_of(node.turn)};
      if (!motion_.can_move(pose_of(node), end)) continue;
      arrival_ = end;
      goal_ = i;
      nearest_ = index;
      return true;
    }
    return false;
  }

  void expand(std::int32_t index) {
    constexpr double turning_cost = 0.5;  // For each metre that a corner moves.
    const Node node = nodes_[index];
    const Spot spot = spots_[node.spot];
    const int step = 1 << level_of(node.room);
    for (const int sign : {-1, 1})
      offer({node.spot, node.turn + sign * step, 0, node.cost + float(turning_cost * step * spacing_), index,
             -1});
    for (int x = -step; x <= step; x += step) {
      for (int z = -step; z <= step; z += step) {
        if (x == 0 && z == 0) continue;
        offer({spot_at(spot.location, spot.x + x, spot.z + z), node.turn, 0,
               node.cost + float(std::hypot(x, z) * spacing_), index, -1});
      }
    }
  }

  void board(std::int32_t index) {
    const navmesh::Links& links = graph_.links();
    const double radius = std::min(options_.body->width, options_.body->length) / 2;
    for (std::uint32_t stop = 0; stop < links.stops().size(); ++stop) {
      const Point here = spots_[nodes_[index].spot].location.point();
      if (boarded_[stop] || distance(links.stops()[stop].position.point(), here) > radius + spacing_)
        continue;
      boarded_[stop] = true;
      links.for_each_ride(stop, {options_.agent.stairs}, [&](std::uint32_t to) {
        const auto landing = floor_under(clearance_, links.stops()[to].position.point());
        const auto at = landing ? nearest_fit(*landing, radius) : std::nullopt;
        if (!at) return;
        rides_.push_back({std::int32_t(stop), std::int32_t(to)});
        seed(*at, index, std::int32_t(rides_.size() - 1),
             nodes_[index].cost + float(links.ride_cost(stop, to)));
      });
    }
  }

  const route::Graph& graph_;
  const clearance::ClearanceMesh& clearance_;
  const BodyMotion& motion_;
  const RouteOptions& options_;
  Vec2 origin_;
  double spacing_;
  int angles_;  // In half a turn, after which the body is the same.
  Vec2 ahead_;
  std::vector<bool> boarded_;
  std::vector<Vec2> axes_;
  std::vector<clearance::FloorPoint> goals_;
  std::vector<std::size_t> goal_numbers_;
  std::optional<route::CostField> guide_;
  Columns spot_columns_;
  std::vector<Spot> spots_;
  std::vector<BodyMotion::Wall> walls_;
  std::array<Columns, body_levels> columns_;
  std::array<std::vector<bool>, body_levels> expanded_;
  std::vector<Node> nodes_;
  std::vector<std::array<std::int32_t, 2>> rides_;
  Heap<std::pair<double, std::int32_t>> open_;
  std::int32_t nearest_ = -1;
  std::optional<BodyPose> arrival_;
  std::size_t goal_ = 0;
};

/// Adds poses until no motion turns or moves by more than these.
std::vector<BodyPose> subdivided(const clearance::ClearanceMesh& clearance, std::span<const BodyPose> poses,
                                 double metres) {
  constexpr double most_turn = 1;  // Radians, so that the shorter turn is the right one.
  std::vector<BodyPose> all = {poses[0]};
  for (std::size_t i = 1; i < poses.size(); ++i) {
    const BodyPose& from = poses[i - 1];
    const Vec2 move = poses[i].location.at - from.location.at;
    const double turn = poses[i].angle - from.angle;
    const int parts = int(std::ceil(std::max(norm(move) / metres, std::abs(turn) / most_turn)));
    for (int part = 1; part < parts; ++part) {
      const double share = double(part) / parts;
      if (const auto at = move_straight(clearance, from.location, from.location.at + move * share, 0))
        all.push_back({*at, from.angle + turn * share});
    }
    all.push_back(poses[i]);
  }
  return all;
}

/// Lays the straights between poses on the floor.
struct Straights {
  const clearance::ClearanceMesh& clearance;
  const route::Graph& graph;
  route::Router router = {};
  std::vector<Point> points = {};  // Of the last.

  void lay(const BodyPose& from, const BodyPose& to, route::Measures& measures) {
    points.clear();
    if (const auto start = graph.navmesh().locate_near(from.location.point()))
      router.lay_straight(graph, *start, to.location.at, points, measures);
  }
};

/// From each pose, skips to the furthest that a few tries find in reach. The angles at the ends are free.
void take_shortcuts(Straights& straights, const BodyMotion& motion, std::vector<BodyPose>& poses) {
  const auto cost_between = [&](const BodyPose& from, const BodyPose& to) {
    route::Measures measures;
    if (straights.graph.is_priced()) straights.lay(from, to, measures);
    return measures.cost;
  };
  std::vector<double> costs = {0};
  for (std::size_t i = 1; i < poses.size(); ++i)
    costs.push_back(costs.back() + cost_between(poses[i - 1], poses[i]));
  std::vector<BodyPose> kept = {poses[0]};
  for (std::size_t from = 0; from + 1 < poses.size();) {
    std::size_t reached = from + 1;
    for (std::size_t leap = poses.size(); leap > 0; leap /= 2) {
      const std::size_t to = std::min(reached + leap, poses.size() - 1);
      if (to == reached || cost_between(poses[from], poses[to]) > costs[to] - costs[from] + least_contact)
        continue;
      if (from == 0 && motion.can_move({poses[0].location, poses[to].angle}, poses[to])) {
        kept[0].angle = poses[to].angle;
      } else if (motion.can_move(poses[from], poses[to])) {
        kept.back() = poses[from];
      } else {
        continue;
      }
      reached = to;
    }
    kept.push_back(poses[from = reached]);
  }
  poses = std::move(kept);
}

void shorten_leg(Straights& straights, const BodyMotion& motion, std::vector<BodyPose>& poses) {
  constexpr int passes = 4;
  for (int pass = 0; pass < passes; ++pass) {
    take_shortcuts(straights, motion, poses);
    std::reverse(poses.begin(), poses.end());
    poses = subdivided(straights.clearance, poses, pass + 1 < passes ? motion.reach() / 4 : infinity);
  }
}

void append_leg(Straights& straights, std::span<const BodyPose> poses, Route& route) {
  const std::size_t first = route.points.size();
  const auto add = [&](Point point, double angle) {
    route.points.push_back(point);
    route.headings.push_back({std::cos(angle), 0, std::sin(angle)});
  };
  add(poses[0].location.point(), poses[0].angle);
  route::Measures measures = {.narrowest = route.narrowest.value_or(infinity),
                              .headroom = route.headroom.value_or(infinity)};
  for (std::size_t i = 1; i < poses.size(); ++i) {
    const BodyPose& from = poses[i - 1];
    const BodyPose& to = poses[i];
    straights.lay(from, to, measures);
    for (std::size_t k = 1; k + 1 < straights.points.size(); ++k) {
      const double share =
          distance(plan(straights.points[k]), from.location.at) / distance(to.location.at, from.location.at);
      add(straights.points[k], from.angle + (to.angle - from.angle) * share);
    }
    add(to.location.point(), to.angle);
    measures.narrowest =
        width_at(straights.clearance, to.location.triangle, to.location.at, measures.narrowest);
  }
  if (measures.headroom < infinity) route.headroom = measures.headroom;
  if (measures.narrowest < infinity) route.narrowest = measures.narrowest;
  const double length = length_of(std::span(route.points).subspan(first));
  route.length += length;
  route.cost += length + measures.cost - measures.length;
}

}  // namespace

Route find_body_route(const clearance::ClearanceMesh& clearance, const route::Graph& graph,
                      const clearance::FloorPoint& from, std::span<const clearance::FloorPoint> goals,
                      const RouteOptions& options) {
  const BodyMotion motion(clearance, *options.body);
  BodySearch search(clearance, graph, motion, options, from, goals[0].at);
  Route route = {.status = search.run(from, goals)};
  if (!search.has_moved()) return route;
  std::vector<BodyLeg> legs = search.legs();
  if (route.status != Status::found) {
    const clearance::FloorPoint& end = legs.back().poses.back().location;
    if (options.why)
      route.why = {Why::Kind::too_narrow, end.point(),
                   width_at(clearance, end.triangle, end.at, 2 * motion.reach())};
    if (!options.closest) return route;
    route.status = Status::partial;
  }
  route.goal = search.goal();
  Straights straights = {clearance, graph};
  for (BodyLeg& leg : legs) {
    shorten_leg(straights, motion, leg.poses);
    append_leg(straights, leg.poses, route);
    if (leg.boards < 0) continue;
    const Link& link = graph.links().link_of(leg.boards);
    route.links.push_back({link.name, link.kind, route.points.size() - 1});
    route.cost += graph.links().ride_cost(leg.boards, leg.alights);
  }
  return route;
}

}  // namespace voxway::body
