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
constexpr double off_border = 0.0015;

class Straightener {
 public:
  Straightener(const PathQuery& query, Journey& journey)
      : query_(query), journey_(journey), legs_(journey.legs) {}

  void run() {
    join_cramped();
    for (std::size_t i = 0; i < journey_.count; ++i) measures_.push_back(measure(legs_[i]));
    if (query_.areas().empty()) return join_legs();
    constexpr int most_rounds = 3;
    bool any = true;
    for (int round = 0; round < most_rounds && any; ++round) {
      any = false;
      for (std::size_t i = 0; i + 1 < journey_.count; ++i) {
        if (legs_[i].boards < 0) any = move_joint(i, round == 0) || any;
      }
      if (round == 0 || any) join_legs();
    }
  }

 private:
  struct Measure {
    double cost = infinity;
    Vec2 second = {};  // Of its line's points.
    Vec2 last_but_one = {};
    bool is_tried = false;  // Joining it to the leg before has been tried.
  };

  Measure measure(Corridor& leg) {
    line_.assign(1, leg.from.at);
    find_bends(query_.clearance(), query_.radius(), leg);
    if (!funnel_path(query_.clearance(), leg, {query_.radius()}, line_)) return {};
    return {cost_along(query_.clearance(), &query_.areas(), leg.from, line_), line_[1],
            line_[line_.size() - 2]};
  }

  [[nodiscard]] Corridor joined(const Corridor& first, const Corridor& second) const {
    Corridor both = {first.from, second.to, first.edges, {}, second.boards, second.alights};
    for (const std::int32_t edge : second.edges) enter_edge(query_.clearance(), both.edges, edge);
    return both;
  }

  /// A joint where the body has no room only served to find the corridor.
  void join_cramped() {
    std::size_t kept = 0;
    for (std::size_t i = 1; i < journey_.count; ++i) {
      const clearance::FloorPoint& at = legs_[i].from;
      if (legs_[kept].boards < 0 &&
          nearest_wall(query_.clearance(), at.triangle, at.at, at.at, query_.radius() - width_slack).edge >=
              0) {
        legs_[kept] = joined(legs_[kept], legs_[i]);
      } else {
        std::swap(legs_[++kept], legs_[i]);
      }
    }
    journey_.count = kept + 1;
  }

  /// A line that leaves out a joint on a border is not measured if the two straights there tell against it.
  [[nodiscard]] bool may_join(std::size_t first, std::size_t second) const {
    const clearance::FloorPoint& joint = legs_[second].from;
    const Vec2 before = measures_[first].last_but_one;
    const Vec2 after = measures_[second].second;
    return query_.areas().empty() || measures_[first].cost + measures_[second].cost == infinity ||
           cost_via(joint, before, before, after) <= cost_via(joint, before, joint.at, after) + 0.05;
  }

  /// The floor is taken to go on as it is at the joint.
  [[nodiscard]] double cost_via(const clearance::FloorPoint& joint, Vec2 before, Vec2 at, Vec2 after) const {
    const auto lifted = [&](Vec2 point) { return Point{point.x, joint.ref.facet->plane.at(point), point.z}; };
    return query_.areas().weighted_length(std::array{lifted(before), lifted(at), lifted(after)});
  }

  void join_legs() {
    for (std::size_t before = 0; before != journey_.count;) {
      before = journey_.count;
      std::size_t kept = 0;
      for (std::size_t i = 1; i < journey_.count; ++i) {
        if (legs_[kept].boards < 0 && !std::exchange(measures_[i].is_tried, true) && may_join(kept, i)) {
          Corridor one = joined(legs_[kept], legs_[i]);
          if (const Measure both = measure(one);
              both.cost <= measures_[kept].cost + measures_[i].cost + join_slack) {
            legs_[kept] = std::move(one);
            measures_[kept] = both;
            if (i + 1 < journey_.count) measures_[i + 1].is_tried = false;
            continue;
          }
        }
        std::swap(legs_[++kept], legs_[i]);
        measures_[kept] = measures_[i];
      }
      journey_.count = kept + 1;
    }
  }

  /// The two legs of a joint, if the body can take that straight to another place.
  [[nodiscard]] std::optional<std::array<Corridor, 2>> moved(std::size_t joint, Vec2 to) const {
    const clearance::FloorPoint& from = legs_[joint].to;
    const auto there = move_straight(query_.clearance(), from, to, query_.radius() - width_slack);
    if (!there) return {};
    std::array legs = {legs_[joint], legs_[joint + 1]};
    legs[0].to = legs[1].from = *there;
    std::vector<std::int32_t> crossed;
    if (!enter_edges_between(query_, from, *there, 0, crossed)) return {};
    legs[1].edges.clear();
    for (const std::int32_t edge : crossed) enter_edge(query_.clearance(), legs[0].edges, edge);
    for (auto edge = crossed.rbegin(); edge != crossed.rend(); ++edge)
      legs[1].edges.push_back(query_.clearance().half_edges()[*edge].twin);
    for (const std::int32_t edge : legs_[joint + 1].edges)
      enter_edge(query_.clearance(), legs[1].edges, edge);
    return legs;
  }

  /// A line along a border is on neither side of it, so its joints go a little to the cheaper one.
  [[nodiscard]] Vec2 step_off_border(Point at) const {
    double least = infinity;
    Vec2 way;
    // These are off the axes and the diagonals, along which borders mostly run.
    for (Vec2 probe : {Vec2{0.92, 0.39}, Vec2{0.39, 0.92}}) {
      for (int i = 0; i < 4; ++i, probe = left_of(probe)) {
        const double weight = query_.areas().weight_at(at + Point{probe.x, 0, probe.z} * off_border);
        if (weight < least) way = {};
        if (weight <= least) way = way + probe;
        least = std::min(least, weight);
      }
    }
    return norm(way) < 0.5 ? Vec2{} : unit(way) * off_border;
  }

  /// The cheapest place along a joint's border, from `at` on.
  [[nodiscard]] Vec2 refracted(std::size_t joint, Vec2 at) const {
    constexpr double finest = 0.02;
    constexpr int most_moves = 24;
    const clearance::FloorPoint& start = legs_[joint].to;
    const Vec2 before = measures_[joint].last_but_one;
    const Vec2 after = measures_[joint + 1].second;
    Vec2 way = border_at(start.point());
    double least = cost_via(start, before, at, after);
    double stride = std::min(distance(before, at), distance(at, after)) / 4 + finest;
    for (int i = 0; i < most_moves && stride > finest && way != Vec2{}; ++i) {
      const double cost = cost_via(start, before, at + way * stride, after);
      if (cost < least - join_slack / 4) {
        least = cost;
        at = at + way * stride;
      } else if (way = way * -1;
                 cost_via(start, before, at + way * stride, after) >= least - join_slack / 4) {
        stride /= 2;
      }
    }
    return at;
  }

  /// True if that saves enough to try its neighbours again.
  bool move_joint(std::size_t joint, bool first) {
    constexpr double worth_another_round = 0.01;
    const clearance::FloorPoint start = legs_[joint].to;
    const Vec2 aside = start.at + (first ? step_off_border(start.point()) : Vec2{});
    const double old_cost = measures_[joint].cost + measures_[joint + 1].cost;
    const Vec2 best = old_cost < infinity ? refracted(joint, aside) : aside;
    for (const Vec2 to : {best, best == aside ? start.at : aside}) {
      auto legs = to == start.at ? std::nullopt : moved(joint, to);
      if (!legs) continue;
      const std::array both = {measure((*legs)[0]), measure((*legs)[1])};
      // At a corner, the cheapest side for the joint may be the dearer one for a leg.
      const double saving = old_cost - both[0].cost - both[1].cost;
      if (!(saving > (aside == start.at ? 0 : -10 * off_border))) continue;
      std::move(legs->begin(), legs->end(), &legs_[joint]);
      std::copy(both.begin(), both.end(), &measures_[joint]);
      return saving > worth_another_round;
    }
    return false;
  }

  /// The direction of a border beside a point, or zero.
  [[nodiscard]] Vec2 border_at(Point point) const {
    const Vec2 at = plan(point);
    const Vec2 pad = {index_padding, index_padding};
    for (const scene::Area* area :
         query_.areas().near(std::array{at - pad, at + pad}, {point.y - 1, point.y + 1})) {
      for (const auto* lines : {&area->borders, &area->contours}) {
        for (const auto& [a, b] : *lines) {
          if (distance(a, b) > least_contact && squared_distance(at, a, b) < dot(pad, pad))
            return unit(b - a);
        }
      }
    }
    return {};
  }

  const PathQuery& query_;
  Journey& journey_;
  std::vector<Corridor>& legs_;
  std::vector<Measure> measures_;
  std::vector<Vec2> line_;
};

}  // namespace

void straighten(const PathQuery& query, Journey& journey) { Straightener(query, journey).run(); }

}  // namespace voxway
