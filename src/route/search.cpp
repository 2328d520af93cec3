#include "route/search.hpp"

#include <algorithm>
#include <optional>

#include "base/compiler.hpp"
#include "base/sort_in_place.hpp"
#include "route/reach.hpp"

namespace voxway::route {
namespace {

/// The rank of a goal's polygon, and the goal's number.
using RankedGoal = std::pair<std::uint32_t, std::uint32_t>;

/// The pieces of one polygon have the same.
std::uint32_t rank_of(const Trip& trip, std::int32_t polygon) {
  return trip.is_ranked ? trip.graph.nodes()[polygon].rank : polygon;
}

/// Null if they would tell nothing.
const Landmarks* landmarks_for(const Trip& trip) {
  const auto reach = [&](const Position& from) {
    return trip.landmarks->reach(trip.graph.navmesh().polygons()[from.polygon].origin);
  };
  return trip.landmarks != nullptr && std::any_of(trip.from.begin(), trip.from.end(), reach) ? trip.landmarks
                                                                                             : nullptr;
}

/// What all targets with goals share: the best arrival, and the estimates.
class Goals : public Everywhere {
 public:
  static constexpr bool is_fine = false;

  Arrival best;
  std::size_t best_goal = 0;

  /// The goals are within `spread` of `centre`.
  Goals(const Trip& trip, double limit, Vec2 centre, double spread)
      : best{limit},
        trip_(trip),
        landmarks_(landmarks_for(trip)),
        pace_(trip.graph.pace()),
        centre_(centre),
        spread_(spread) {}

  [[nodiscard]] double limit() const { return best.cost; }

  [[nodiscard]] std::optional<Vec2> goal_near(const Portal& portal) const {
    constexpr std::size_t most_goals = 64;
    if (trip_.goals.size() > most_goals) return {};
    return std::min_element(trip_.goals.begin(), trip_.goals.end(),
                            [&](const Position& a, const Position& b) {
                              return squared_distance(a.at, portal.left, portal.right) <
                                     squared_distance(b.at, portal.left, portal.right);
                            })
        ->at;
  }

  [[nodiscard]] double estimate(const Trace& trace, const Label& label, const Portal& portal) {
    if (--patience_ == 0) check_reach();
    const double weight = trace.node(label.polygon).weight;
    const Vec2 along = portal.right - portal.left;
    const double squared = dot(along, along);
    double estimate = 0;
    if (weight != pace_ || landmarks_ != nullptr) {
      const double unclimbed = trace.node(label.polygon).climb * (portal.high - portal.low);
      const auto rest_at = [&](std::int32_t vertex, Vec2 at) {
        const double known =
            landmarks_ == nullptr ? 0 : landmarks_->rest_from_vertex(vertex, aim(), trip_.added) - unclimbed;
        return weight == pace_ ? known : std::max(known, rest_from(at));
      };
      // The bound from each end falls off along the portal, and the way is cheapest where the two meet.
      const double left = rest_at(portal.left_vertex, portal.left);
      const double right = rest_at(portal.right_vertex, portal.right);
      const double width = weight * std::sqrt(squared);
      const Vec2 at =
          portal.left + along * std::min(std::max((left - right + width) / (2 * width), 0.0), 1.0);
      const double rest = weighted((left + right - width) / 2);
      estimate = trace.arrival<Metric::plan>(label, at).cost + rest;
      if (weight != pace_ || rest * std::abs(rest) > weight * weight * dot(at - centre_, at - centre_))
        return estimate;
    }
    // A goal behind the portal is as far by way of it as its mirror image.
    const double behind = cross(centre_ - portal.left, along);
    const Vec2 goal = behind > 0 ? centre_ + left_of(along) * (2 * behind / squared) : centre_;
    return std::max(estimate, trace.arrival<Metric::plan>(label, goal).cost - pace_ * spread_);
  }

  [[nodiscard]] double rest_from(Vec2 at) const { return pace_ * (distance(at, centre_) - spread_); }
  [[nodiscard]] double rest_from(std::int32_t number, Vec2 at) {
    if (landmarks_ == nullptr) return rest_from(at);
    const SteinerPoint& point = trip_.graph.points()[number];
    const double aside = at == point.at ? 0 : point.weight * distance(at, point.at);
    return std::max(rest_from(at), weighted(landmarks_->rest_from_point(number, aim())) - aside);
  }

 protected:
  template <Metric metric>
  void arrive(const Trace& trace, const Label& label, std::size_t goal) {
    const Arrival way = trace.arrival<metric>(label, trip_.goals[goal]);
    if (way.cost >= best.cost) return;
    best = way;
    best_goal = goal;
  }

  const Trip& trip_;

 private:
  /// Weighted A* (Pohl, 1970) spends a part of what a route may be longer by. Steiner points and the polygons
  /// round corners need all of that on the first metres.
  [[nodiscard]] double weighted(double rest) const {
    return rest + (trip_.graph.is_priced() ? 0.04 * std::max(rest - 5, 0.0) : 0.015 * rest);
  }

  /// A flood of the polygons shows far sooner than a search that no goal can be reached.
  VOXWAY_NOINLINE void check_reach() {
    const Reach reach(trip_.graph, trip_.from, trip_.rides);
    if (std::none_of(trip_.goals.begin(), trip_.goals.end(),
                     [&](const Position& goal) { return reach.has(goal.polygon); }))
      best.cost = -infinity;
  }

  const Landmarks::Aim& aim() {
    if (!aim_) aim_ = landmarks_->aim(trip_.graph, trip_.goals);
    return *aim_;
  }

  const Landmarks* landmarks_;
  // Estimates until that flood, which then adds little. Without changes the parts have told already.
  std::int64_t patience_ = trip_.added != nullptr ? 1 + std::int64_t(trip_.graph.nodes().size()) / 3 : -1;
  double pace_;
  Vec2 centre_;
  double spread_;
  std::optional<Landmarks::Aim> aim_;
};

/// The usual case of a search in plan.
class OneGoal : public Goals {
 public:
  OneGoal(const Trip& trip, double limit)
      : Goals(trip, limit, trip.goals[0].at, 0),
        polygon_(trip.goals[0].polygon),
        rank_(trip.graph.nodes()[polygon_].rank) {}

  [[nodiscard]] bool is_worth(const Portal& portal) const {
    return int(portal.leads_to(rank_)) | int(is_unranked_);
  }
  [[nodiscard]] bool has_business(std::int32_t polygon) const { return polygon == polygon_; }
  bool visit(const Trace& trace, const Label& label) {
    if (label.polygon != polygon_) return true;
    arrive<Metric::plan>(trace, label, 0);
    // A straight line in a convex polygon is beaten only by what is cheaper.
    return trip_.graph.nodes()[polygon_].weight > trip_.graph.pace() || !trip_.graph.links().stops().empty();
  }

 private:
  std::int32_t polygon_;
  std::uint32_t rank_;
  bool is_unranked_ = !trip_.is_ranked;
};

template <Metric metric>
class SeveralGoals : public Goals {
 public:
  /// `ranks` are rising, and `box` is round those goals.
  SeveralGoals(const Trip& trip, double limit, std::span<const RankedGoal> ranks, const Box& box)
      : Goals(trip, limit, plan(box.min + box.max) * 0.5, norm(plan(box.max - box.min)) / 2), ranks_(ranks) {}

  [[nodiscard]] bool is_worth(const Portal& portal) const {
    const auto next = first_from(portal.first_rank);
    return !trip_.is_ranked || portal.leads_to(next == ranks_.end() ? ranks_[0].first : next->first);
  }
  [[nodiscard]] bool has_business(std::int32_t polygon) const {
    const std::uint32_t rank = rank_of(trip_, polygon);
    const auto next = first_from(rank);
    return next != ranks_.end() && next->first == rank;
  }
  bool visit(const Trace& trace, const Label& label) {
    const std::uint32_t rank = rank_of(trip_, label.polygon);
    for (auto goal = first_from(rank); goal != ranks_.end() && goal->first == rank; ++goal) {
      if (trip_.goals[goal->second].polygon == label.polygon) arrive<metric>(trace, label, goal->second);
    }
    return true;
  }
  void charge(Label& label, const Portal& portal) const {
    if (trip_.tolls != nullptr) label.tolls += float((*trip_.tolls)(portal.middle()));
  }
  void charge(double& cost, std::int32_t stop) const {
    const navmesh::Links& links = trip_.graph.links();
    if (trip_.tolls != nullptr) cost += (*trip_.tolls)(links.link_of(stop).stops[links.stops()[stop].order]);
  }

 private:
  [[nodiscard]] auto first_from(std::uint32_t rank) const {
    return std::lower_bound(ranks_.begin(), ranks_.end(), RankedGoal{rank, 0});
  }

  std::span<const RankedGoal> ranks_;
};

}  // namespace

template <Metric metric>
bool Search<metric>::find(const Trip& trip, double limit, Journey& journey) {
  const auto nodes = trip.graph.nodes();
  const auto is_joined = [&](const Position& one, std::span<const Position> others) {
    return std::any_of(others.begin(), others.end(), [&](const Position& other) {
      return !trip.is_ranked || nodes[other.polygon].part == nodes[one.polygon].part;
    });
  };
  sources_.clear();
  for (const Position& from : trip.from) {
    if (is_joined(from, trip.goals)) sources_.push_back(from);
  }
  if (sources_.empty()) return false;
  const auto run = [&](auto&& goals) {
    wavefront_.run(trip.graph, sources_, trip.rides, goals);
    if (goals.best.bend < 0) return false;
    const std::int32_t source = wavefront_.trace.unfold(goals.best, trip.goals[goals.best_goal], journey);
    journey.legs()[0].from = sources_[source];
    journey.goal = goals.best_goal;
    return true;
  };
  if constexpr (metric == Metric::plan) {
    if (trip.goals.size() == 1 && trip.tolls == nullptr) return run(OneGoal(trip, limit));
  }
  ranks_.clear();
  Box box = Box::none();
  for (std::uint32_t i = 0; i < trip.goals.size(); ++i) {
    if (!is_joined(trip.goals[i], sources_)) continue;
    ranks_.emplace_back(rank_of(trip, trip.goals[i].polygon), i);
    box = box.with(trip.goals[i].point());
  }
  sort_in_place(ranks_.begin(), ranks_.end());
  return run(SeveralGoals<metric>(trip, limit, ranks_, box));
}

template class Search<Metric::plan>;
template class Search<Metric::surface>;

}  // namespace voxway::route
