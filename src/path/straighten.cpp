// A joint that stays is where the route is refracted at an area's border, or goes round an area's corner or a
// hill. Those at borders are moved by compass search (Kolda, Lewis and Torczon, "Optimization by Direct
// Search", 2003).
//
// Invariant: no change raises the cost by more than some millimetres.
#include "path/straighten.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "path/funnel.hpp"
#include "path/measure.hpp"

namespace voxway {
namespace {

constexpr double join_slack = 0.002;

class Straightener {
 public:
  Straightener(const PathQuery& query, Journey& journey)
      : query_(query), journey_(journey), legs_(journey.legs) {}

  void run() {
    join_cramped();
    if (!query_.areas().empty()) for_each_joint([&](std::size_t i) { step_off_border(i); });
    join_legs();
    constexpr int rounds = 2;
    for (int round = 0; round < rounds && !query_.areas().empty(); ++round) {
      for_each_joint([&](std::size_t i) { refract(i); });
      join_legs();
    }
  }

 private:
  template <class Visit>
  void for_each_joint(Visit visit) {
    for (std::size_t i = 0; i + 1 < journey_.count; ++i) {
      if (legs_[i].boards < 0) visit(i);
    }
  }

  /// Leaves the leg's line in `line_`.
  double cost_of(Corridor& leg) {
    line_.clear();
    find_bends(query_.navmesh(), query_.radius(), leg);
    if (!funnel_path(query_.navmesh(), leg, {query_.radius()}, line_)) return infinity;
    return cost_along(query_.navmesh(), &query_.areas(), leg.from, line_);
  }

  [[nodiscard]] Corridor joined(const Corridor& first, const Corridor& second) const {
    Corridor both = {first.from, second.to, first.edges, {}, second.boards, second.alights};
    for (const std::int32_t edge : second.edges) enter_edge(query_.navmesh(), both.edges, edge);
    return both;
  }

  /// A joint where the body has no room only served to find the corridor.
  void join_cramped() {
    std::size_t kept = 0;
    for (std::size_t i = 1; i < journey_.count; ++i) {
      const Location& at = legs_[i].from;
      if (legs_[kept].boards < 0 &&
          nearest_wall(query_.navmesh(), at.triangle, at.at, at.at, query_.radius() - width_slack).edge >= 0) {
        legs_[kept] = joined(legs_[kept], legs_[i]);
      } else {
        std::swap(legs_[++kept], legs_[i]);
      }
    }
    journey_.count = kept + 1;
  }

  void join_legs() {
    for (std::size_t before = 0; before != journey_.count;) {
      before = journey_.count;
      std::size_t kept = 0;
      double cost = cost_of(legs_[0]);
      for (std::size_t i = 1; i < journey_.count; ++i) {
        const double next_cost = cost_of(legs_[i]);
        if (legs_[kept].boards < 0) {
          Corridor one = joined(legs_[kept], legs_[i]);
          if (const double both = cost_of(one); both <= cost + next_cost + join_slack) {
            legs_[kept] = std::move(one);
            cost = both;
            continue;
          }
        }
        std::swap(legs_[++kept], legs_[i]);
        cost = next_cost;
      }
      journey_.count = kept + 1;
    }
  }

  /// The two legs of a joint, if the body can take that straight to another place.
  [[nodiscard]] std::optional<std::array<Corridor, 2>> moved(std::size_t joint, Vec2 to) const {
    const Location& from = legs_[joint].to;
    const auto there = move_straight(query_.navmesh(), from, to, query_.radius() - width_slack);
    if (!there) return {};
    std::array legs = {legs_[joint], legs_[joint + 1]};
    legs[0].to = legs[1].from = *there;
    std::vector<std::int32_t> crossed;
    if (!enter_edges_between(query_, from, *there, 0, crossed)) return {};
    legs[1].edges.clear();
    for (const std::int32_t edge : crossed) enter_edge(query_.navmesh(), legs[0].edges, edge);
    for (auto edge = crossed.rbegin(); edge != crossed.rend(); ++edge)
      legs[1].edges.push_back(query_.navmesh().half_edges()[*edge].twin);
    for (const std::int32_t edge : legs_[joint + 1].edges) enter_edge(query_.navmesh(), legs[1].edges, edge);
    return legs;
  }

  /// A line along a border is on neither side of it, so its joints go a little to the cheaper one.
  void step_off_border(std::size_t joint) {
    constexpr double aside = 0.0015;
    const Location& at = legs_[joint].to;
    double least = infinity;
    Vec2 way;
    // These are off the axes and the diagonals, along which borders mostly run.
    for (Vec2 probe : {Vec2{0.92, 0.39}, Vec2{0.39, 0.92}}) {
      for (int i = 0; i < 4; ++i, probe = left_of(probe)) {
        const double weight = query_.areas().weight_at(at.point() + Point{probe.x, 0, probe.z} * aside);
        if (weight < least) way = {};
        if (weight <= least) way = way + probe;
        least = std::min(least, weight);
      }
    }
    if (norm(way) < 0.5) return;
    // At a corner, the cheapest side for the joint may be the dearer one for a leg.
    auto legs = moved(joint, at.at + unit(way) * aside);
    if (legs && cost_of((*legs)[0]) + cost_of((*legs)[1]) <
                    cost_of(legs_[joint]) + cost_of(legs_[joint + 1]) + 10 * aside * least)
      std::move(legs->begin(), legs->end(), &legs_[joint]);
  }

  void refract(std::size_t joint) {
    constexpr double finest = 0.02;
    constexpr int most_moves = 24;
    const double old_cost = cost_of(legs_[joint]);
    const Vec2 before = line_.size() > 1 ? line_[line_.size() - 2] : legs_[joint].from.at;
    const double both = old_cost + cost_of(legs_[joint + 1]);
    if (line_.empty()) return;
    const Vec2 after = line_[0];
    const Location& start = legs_[joint].to;
    // The floor is taken to go on as it is at the joint. The result is checked on the true floor.
    const auto lifted = [&](Vec2 at) { return Point{at.x, start.ref.facet->plane.at(at), at.z}; };
    const auto cost_via = [&](Vec2 at) {
      return query_.areas().weighted_length(std::array{lifted(before), lifted(at), lifted(after)});
    };
    Vec2 at = start.at;
    Vec2 way = border_at(start.point());
    double least = cost_via(at);
    double stride = std::min(distance(before, at), distance(at, after)) / 4 + finest;
    for (int i = 0; i < most_moves && stride > finest && way != Vec2{}; ++i) {
      const double cost = cost_via(at + way * stride);
      if (cost < least) {
        least = cost;
        at = at + way * stride;
      } else if (way = way * -1; cost_via(at + way * stride) >= least) {
        stride /= 2;
      }
    }
    auto legs = at == start.at ? std::nullopt : moved(joint, at);
    if (legs && cost_of((*legs)[0]) + cost_of((*legs)[1]) < both)
      std::move(legs->begin(), legs->end(), &legs_[joint]);
  }

  /// The direction of a border beside a point, or zero.
  [[nodiscard]] Vec2 border_at(Point point) const {
    const Vec2 at = plan(point);
    const Vec2 pad = {index_padding, index_padding};
    for (const Area* area : query_.areas().near(std::array{at - pad, at + pad}, {point.y - 1, point.y + 1})) {
      for (const auto& [a, b] : area->borders) {
        if (distance(a, b) > least_contact && squared_distance(at, a, b) < dot(pad, pad)) return unit(b - a);
      }
    }
    return {};
  }

  const PathQuery& query_;
  Journey& journey_;
  std::vector<Corridor>& legs_;
  std::vector<Vec2> line_;
};

}  // namespace

void straighten(const PathQuery& query, Journey& journey) { Straightener(query, journey).run(); }

}  // namespace voxway
