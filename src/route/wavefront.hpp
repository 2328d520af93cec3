// The one search loop. Its states are funnels, so that costs are true lengths and a route passes each
// obstacle on the right side, as in Polyanya (Cui, Harabor and Grastien, "Compromise-free Pathfinding on a
// Navigation Mesh", 2017). A funnel begins at a source, at a stop, and at a Steiner point where the price
// changes.
//
// Invariant: a portal keeps every funnel that is the cheapest to some part of it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/compiler.hpp"
#include "base/visited_set.hpp"
#include "route/snell.hpp"
#include "route/trace.hpp"
#include "search/heap.hpp"

namespace voxway::route {

/// What a search does that goes everywhere. A target of `Wavefront::run` has these members.
struct Everywhere {
  /// Whether borders are crossed at three times as many points, as ways that are not refracted afterwards
  /// need.
  static constexpr bool is_fine = true;

  /// One to aim at, if there is any.
  [[nodiscard]] static std::optional<Vec2> goal_near(const Portal& /*portal*/) { return {}; }
  /// Nothing is followed whose estimate is as high.
  [[nodiscard]] static double limit() { return infinity; }
  [[nodiscard]] static bool is_worth(const Portal& /*portal*/) { return true; }
  /// Whether labels may have to be visited in a polygon.
  [[nodiscard]] static bool has_business(std::int32_t /*polygon*/) { return true; }
  /// These two add tolls: to a label that has just passed a portal, and to the cost of a ride from a stop.
  static void charge(Label& /*label*/, const Portal& /*portal*/) {}
  static void charge(double& /*cost*/, std::int32_t /*stop*/) {}
  /// False if the label need not go on.
  static bool visit(const Trace& /*trace*/, const Label& /*label*/) { return true; }
  /// No more than the cost of any way through a label that has just passed a portal.
  [[nodiscard]] static double estimate(const Trace& trace, const Label& label, const Portal& /*portal*/) {
    return std::min(trace.tree[label.funnel.left].cost, trace.tree[label.funnel.right].cost) + label.tolls;
  }
  /// No more than the cost from beside a Steiner point on, or from anywhere.
  [[nodiscard]] static double rest_from(std::int32_t /*point*/, Vec2 /*at*/) { return 0; }
  [[nodiscard]] static double rest_from(Vec2 /*at*/) { return 0; }
};

/// It keeps its storage from one search to the next.
template <Metric metric>
class Wavefront {
 public:
  Trace trace;

  template <class Target>
  void run(const Graph& graph, std::span<const Position> sources, navmesh::Rides rides, Target& target) {
    reset(graph, rides);
    for (std::size_t i = 0; i < sources.size(); ++i) {
      const Root root = {Root::Kind::source, sources[i].polygon, std::int32_t(i)};
      expand(trace.begin<metric>(root, sources[i].at, 0, float(sources[i].height)), target, long_run);
    }
    while (!open_.empty() && open_.top().estimate < target.limit()) {
      const Open next = open_.pop();
      if (next.entry < 0) {
        leave_point(~next.entry, target);
      } else if (!entries_[next.entry].beaten) {
        const double rival = std::min(target.limit(), open_.empty() ? infinity : open_.top().estimate);
        const bool is_close = rival < next.estimate + close_lead;
        expand(entries_[next.entry].label, target, is_close ? short_run : long_run);
      }
    }
  }

  /// In the last search.
  [[nodiscard]] double cost_at_point(std::int32_t point) const { return rank_of(slots * point); }

 private:
  /// The crossings at a Steiner point: at it, nearest to the last bend, and two others. In a fine search
  /// those are on either side of it; in one with goals they are aimed at those, one each way.
  static constexpr std::int32_t slots = 4;
  static constexpr std::int32_t nearest_slot = 1;
  static constexpr std::int32_t first_other_slot = 2;
  /// A label passes at most so many portals before it is estimated again. It may be in a ring with no fork.
  static constexpr int long_run = 256;
  /// The same if it leads the next by less than `close_lead`. It may then be going the wrong way round
  /// something, or be about to follow a better one down a long passage.
  static constexpr int short_run = 5;
  static constexpr double close_lead = 0.5;

  struct Entry {
    Label label;
    std::int32_t rival;  // Another on the same portal, or -1.
    bool beaten;
  };
  struct Open {
    double estimate;
    std::int32_t entry;  // Or the complement of a crossing.
    bool operator<(const Open& other) const { return estimate < other.estimate; }
  };
  /// The cheapest known way over a border, or off a ride. Those of the stops follow those of the points.
  struct Crossing {
    Vec2 at;
    Arrival way;
    double rank;      // Its cost, and for one that is aimed at a goal a guess at the rest.
    std::int32_t by;  // The portal, or the stop boarded at.
    bool open;
  };

  void reset(const Graph& graph, navmesh::Rides rides) {
    graph_ = &graph;
    rides_ = rides;
    trace.reset(graph);
    entries_.clear();
    open_.clear();
    contested_.reset(graph.portals().size());
    rivals_.resize(std::max(rivals_.size(), graph.portals().size()));
    const std::size_t crossings = slots * graph.points().size() + graph.links().stops().size();
    reached_.reset(crossings);
    crossings_.resize(std::max(crossings_.size(), crossings));
  }

  template <class Target>
  [[nodiscard]] bool is_busy(std::int32_t polygon, const Target& target) const {
    const Node& node = trace.node(polygon);
    return target.has_business(polygon) || node.first_stop >= 0 || node.first_border < node.end_portal;
  }

  /// A label with one way on takes it at once, and meets its rivals where the way next forks. Returns the
  /// portal that leads back from there.
  template <class Target>
  VOXWAY_FLATTEN std::int32_t pass_to_fork(Label& start, const Target& target, int most_passed) {
    Label label = start;
    const Trace::Step& last = trace.step(label.step);
    std::int32_t back = last.parent < 0 ? -1 : trace.portal(last.portal).twin;
    for (; most_passed > 0 && !is_busy(label.polygon, target); --most_passed) {
      const Node& node = trace.node(label.polygon);
      std::int32_t only = 2 * node.first_portal + 1 - back;
      if (node.first_border - node.first_portal != 2 || back < 0) {
        int count = 0;
        for (std::int32_t exit = node.first_portal; exit < node.first_border; ++exit) {
          const bool is_way = int(exit != back) & int(target.is_worth(trace.portal(exit)));
          count += int(is_way);
          only = is_way ? exit : only;
        }
        if (count != 1) break;
      }
      trace.pass<metric>(label, only);
      target.charge(label, trace.portal(only));
      back = trace.portal(only).twin;
    }
    start = label;
    return back;
  }

  /// It does not cross the border `skipped`.
  template <class Target>
  void expand(Label label, Target& target, int most_passed, std::int32_t skipped = -1) {
    const std::int32_t back = pass_to_fork(label, target, most_passed);
    const Node& node = trace.node(label.polygon);
    if (is_busy(label.polygon, target)) {
      if (!target.visit(trace, label)) return;
      board(label, target);
      for (std::int32_t border = node.first_border; border < node.end_portal; ++border) {
        if (border != skipped && target.is_worth(trace.portal(border))) reach_border(label, border, target);
      }
    }
    for (std::int32_t exit = node.first_portal; exit < node.first_border; ++exit) {
      if (exit != back && target.is_worth(trace.portal(exit))) open(label, exit, target);
    }
  }

  template <class Target>
  VOXWAY_FLATTEN void open(const Label& from, std::int32_t exit, Target& target) {
    const Portal& portal = trace.portal(exit);
    Entry& entry = entries_.add();  // It is made in place, and left unused if it is beaten.
    Label& label = entry.label = from;
    trace.pass<metric>(label, exit);
    target.charge(label, portal);
    const std::int32_t contest = std::min(exit, portal.twin);
    std::int32_t& first = rivals_[contest];
    if (contested_.mark(contest)) first = -1;
    for (std::int32_t* link = &first; *link >= 0;) {
      Entry& rival = entries_[*link];
      if (beats(rival.label, label)) return;
      rival.beaten = beats(label, rival.label);
      if (rival.beaten) {
        *link = rival.rival;
      } else {
        link = &rival.rival;
      }
    }
    const double estimate = target.estimate(trace, label, portal);
    if (estimate >= target.limit()) return;
    entry.rival = first;
    entry.beaten = false;
    first = entries_.size() - 1;
    open_.push({estimate, first});
  }

  /// Whether one label costs no more than another all along their portal, which they may pass either way.
  [[nodiscard]] bool beats(const Label& a, const Label& b) const {
    const FunnelTree& tree = trace.tree;
    const bool same_way = a.polygon == b.polygon;
    const float climb = trace.node(b.polygon).climb * std::abs(a.height - b.height);
    const double handicap = a.tolls + climb - b.tolls - on_cut;
    const FunnelTree::Bend& left = tree[b.funnel.left];
    const FunnelTree::Bend& right = tree[b.funnel.right];
    if (tree[same_way ? a.funnel.left : a.funnel.right].cost + handicap > left.cost ||
        tree[same_way ? a.funnel.right : a.funnel.left].cost + handicap > right.cost)
      return false;
    // If it gains anywhere between the ends, it does so where it is nearest.
    const Vec2 along = right.at - left.at;
    const double reach = dot(tree[b.funnel.apex].at - left.at, along);
    if (reach <= 0 || reach >= dot(along, along)) return true;
    const Vec2 at = left.at + along * (reach / dot(along, along));
    return trace.arrival<metric>(a, at).cost + climb - on_cut <= trace.arrival<metric>(b, at).cost;
  }

  [[nodiscard]] double rank_of(std::int32_t crossing) const {
    return reached_.has(crossing) ? crossings_[crossing].rank : infinity;
  }

  void reach(std::int32_t number, const Crossing& crossing, double estimate) {
    reached_.mark(number);
    crossings_[number] = crossing;
    open_.push({estimate, ~number});
  }

  template <class Target>
  void board(const Label& label, Target& target) {
    const navmesh::Links& links = graph_->links();
    for (auto stop = trace.node(label.polygon).first_stop; stop >= 0; stop = graph_->next_stop(stop)) {
      Arrival way = trace.arrival<metric>(label, links.stops()[stop].position);
      target.charge(way.cost, stop);
      links.for_each_ride(stop, rides_, [&](std::uint32_t to) {
        const auto number = std::int32_t(slots * graph_->points().size() + to);
        const Position& landing = links.stops()[to].position;
        const double cost = way.cost + links.ride_cost(stop, to);
        if (cost >= rank_of(number)) return;
        reach(number, {landing.at, {cost, way.step, way.bend, float(landing.height)}, cost, stop, true},
              cost + target.rest_from(landing.at));
      });
    }
  }

  template <class Target>
  VOXWAY_FLATTEN void reach_border(const Label& label, std::int32_t border, Target& target) {
    const Portal& portal = trace.portal(border);
    const Node& node = trace.node(label.polygon);
    const float height = std::min(std::max(label.height, portal.low), portal.high);
    const double toll = metric == Metric::plan ? node.climb * std::abs(height - label.height) : 0;
    // `rest` tells apart the ways that differ in where they cross.
    const auto offer = [&](std::int32_t point, std::int32_t slot, Vec2 at, double rest) {
      Arrival way = trace.arrival<metric>(label, at);
      way.cost += toll;
      way.height = height;
      const std::int32_t number = slots * point + slot;
      if (way.cost + rest < rank_of(number) - on_cut) {
        if (const double estimate = way.cost + target.rest_from(point, at); estimate < target.limit())
          reach(number, {at, way, way.cost + rest, border, true}, estimate);
      }
      return way;
    };
    const std::int32_t first = graph_->points_on(border)[0];
    const std::int32_t end = graph_->points_on(border)[1];
    const SteinerPoint& start = graph_->points()[first];
    const std::optional<Vec2> goal = target.goal_near(portal);
    Vec2 from;                  // The bend that is nearest to the border.
    double to_bend = infinity;  // Squared, like the next.
    double to_goal = infinity;
    double behind = infinity;  // The least by which this label is beaten.
    for (std::int32_t number = first; number < end; ++number) {
      const SteinerPoint& point = graph_->points()[number];
      if (goal) to_goal = std::min(to_goal, dot(point.at - *goal, point.at - *goal));
      const bool is_skipped = !Target::is_fine && point.is_repeated;
      const Arrival way = is_skipped ? Arrival{.bend = trace.tree.last_bend(label.funnel, point.at)}
                                     : offer(number, 0, point.at, 0);
      const Vec2 bend = trace.tree[way.bend].at;
      if (const double squared = dot(point.at - bend, point.at - bend); squared < to_bend) {
        to_bend = squared;
        from = bend;
      }
      behind = std::min(behind, is_skipped ? 0 : way.cost - rank_of(slots * number));
      if constexpr (Target::is_fine) {
        if (point.shares.low < 0) offer(number, first_other_slot, point.at - point.spacing * (1.0 / 3), 0);
        if (point.shares.high > 0)
          offer(number, first_other_slot + 1, point.at + point.spacing * (1.0 / 3), 0);
      }
    }

    // A short straight to or from a border may cost several times as much by a Steiner point as it has to.
    constexpr double near = 1.5;  // In spacings, like the next.
    constexpr double beside = 0.001;
    const double squared_spacing = dot(start.spacing, start.spacing);
    const double squared_reach = near * near * squared_spacing;
    if (std::min(to_bend, to_goal) >= squared_reach) return;
    if (behind > 0 && behind * behind > node.weight * node.weight * squared_spacing) return;
    const double beyond = trace.node(portal.to).weight;
    const auto offer_share = [&](double share, std::int32_t slot, std::optional<Vec2> aim) {
      if (!(share > 0 && share < end - first - 1)) return;
      const auto nearest = std::int32_t(2 * share + 1) / 2;
      const Vec2 at = start.at + start.spacing * share;
      if (std::abs(share - nearest) >= beside)
        offer(first + nearest, slot, at, aim ? beyond * distance(at, *aim) : 0);
    };
    if (to_bend < squared_reach && (node.weight > beyond || from == trace.tree[0].at))
      offer_share(dot(from - start.at, start.spacing) / squared_spacing, nearest_slot, {});
    if (goal) {
      offer_share(refraction(start.at, start.spacing, {from, node.weight}, {*goal, beyond}),
                  first_other_slot + int(border < portal.twin), goal);
    }
  }

  template <class Target>
  void leave_point(std::int32_t number, Target& target) {
    if (!std::exchange(crossings_[number].open, false)) return;
    const Crossing& crossing = crossings_[number];
    const std::int32_t stop = number - slots * std::int32_t(graph_->points().size());
    const Root root = stop >= 0 ? Root{Root::Kind::stop, graph_->links().stops()[stop].position.polygon, stop,
                                       crossing.way, crossing.by}
                                : Root{Root::Kind::border, trace.portal(crossing.by).to, number / slots,
                                       crossing.way, crossing.by};
    // Nothing is gained by going along a border on its dearer side.
    const std::int32_t back = stop >= 0 ? -1 : trace.portal(crossing.by).twin;
    const bool is_dearer =
        back >= 0 && trace.node(root.polygon).weight > graph_->points()[root.number].weight;
    expand(trace.begin<metric>(root, crossing.at, crossing.way.cost, crossing.way.height), target, long_run,
           is_dearer ? back : -1);
  }

  const Graph* graph_ = nullptr;
  navmesh::Rides rides_;
  ScratchList<Entry> entries_;
  Heap<Open> open_;
  VisitedSet contested_;
  std::vector<std::int32_t> rivals_;  // The last entry on each contested portal.
  VisitedSet reached_;
  std::vector<Crossing> crossings_;
};

}  // namespace voxway::route
