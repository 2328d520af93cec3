// A* whose states are funnels, so that costs are true path lengths and the route passes each obstacle on the
// right side. Searching over intervals in this way is Polyanya (Cui, Harabor and Grastien, "Compromise-free
// Pathfinding on a Navigation Mesh", 2017).
//
// Invariant: a portal, which is an edge that the body fits through, keeps every funnel that is the cheapest
// to some part of it.
#include "path/corridor.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "base/sort_unique.hpp"
#include "path/funnel_tree.hpp"
#include "search/heap.hpp"

namespace voxway {
namespace {

/// One link in the chain that leads back to the start.
struct Step {
  std::int32_t parent;
  std::int32_t edge;  // The edge entered; or, at the start of a leg, the number that Tolls has for it.
};
constexpr std::int32_t at_start = Tolls::at_start;

/// A funnel has no inside if its apex is on its first portal, so that is moved a little into its triangle.
Vec2 just_inside(const NavMesh& navmesh, std::int32_t triangle, Vec2 at) {
  return at + (centre_of(navmesh.corners_of(triangle)) - at) * 1e-7;
}

struct Label {
  Funnel funnel;
  std::int32_t step;
  std::int32_t triangle;
  float tolls = 0;               // Paid on this leg. The costs in the funnel leave them out.
  std::int32_t next_rival = -1;  // Another label on the same portal.
  bool beaten = false;
};

/// The cheapest known way to a goal or a stop.
struct Arrival {
  double cost = infinity;
  std::int32_t step = -1;
  std::int32_t bend = -1;
};

struct Open {
  double estimate;
  std::int32_t label;
  bool operator<(const Open& other) const { return estimate < other.estimate; }
};

class Search {
 public:
  bool find(const PathQuery& query, const Location& from, std::span<const Location> goals,
            PathQuery::Rides rides, Journey& journey, double limit, const Tolls* tolls) {
    begin(query, goals, rides, query.landmarks());
    tolls_ = tolls;
    best_.cost = limit;
    if (landmarks_ != nullptr && !aim(from)) return false;
    begin_leg(from.at, from.triangle, 0, {-1, at_start});
    run<false>();
    if (landmarks_ == nullptr) query.count_work(steps_.size());
    if (best_.step < 0) return false;
    trace_back(from, journey);
    return true;
  }

  std::vector<std::int32_t> flood(const PathQuery& query, const Location& from,
                                  std::span<const Location> goals, PathQuery::Rides rides, double limit) {
    // The result depends on the landmarks, so it must not depend on whether they happen to be there.
    query.build_landmarks();
    flooding_ = true;
    Journey none;
    find(query, from, goals, rides, none, limit, nullptr);
    std::vector<std::int32_t> triangles;
    triangles.reserve(labels_.size() + steps_.size());
    for (const Label& label : labels_) triangles.push_back(label.triangle);
    for (const Step& step : steps_) {
      if (step.edge >= 0) triangles.push_back(step.edge / 3);
    }
    sort_unique(triangles);
    return triangles;
  }

  void measure(const PathQuery& query, std::int32_t source, std::span<float> costs) {
    begin(query, {}, PathQuery::all_rides, nullptr);
    costs_ = costs;
    const Portal portal = Portal::of(half_edges_, source, radius_);
    costs[source] = 0;
    for (const std::int32_t edge : {source, half_edges_[source].twin}) {
      begin_leg((portal.left + portal.right) * 0.5, edge / 3, 0, {-1, at_start});
    }
    run<true>();
  }

 private:
  void begin(const PathQuery& query, std::span<const Location> goals, PathQuery::Rides rides,
             const Landmarks* landmarks) {
    query_ = &query;
    half_edges_ = query.navmesh().half_edges().data();
    radius_ = query.radius();
    landmarks_ = landmarks;
    goals_ = goals;
    rides_ = rides;
    best_ = {};
    tree_.clear();
    steps_.clear();
    labels_.clear();
    open_.clear();
    contested_.reset(query.navmesh().half_edges().size());
    if (rivals_.size() < query.navmesh().half_edges().size())
      rivals_.resize(query.navmesh().half_edges().size());
    boarded_.reset(query.stops().size());
    alighted_.reset(query.stops().size());
    boardings_.resize(std::max(boardings_.size(), query.stops().size()));
    alightings_.resize(boardings_.size());
  }

  /// Bounds the goals' distances from the landmarks. False if none is in the start's component.
  bool aim(const Location& from) {
    ranks_.clear();
    aim_ = landmarks_->aim(query_->navmesh(), from, goals_);
    for (const Location& goal : goals_) {
      if (landmarks_->components[goal.triangle] == landmarks_->components[from.triangle])
        ranks_.push_back(landmarks_->ranks[goal.triangle]);
    }
    return !ranks_.empty();
  }

  void begin_leg(Vec2 at, std::int32_t triangle, double cost, Step step) {
    double rest = goals_.empty() ? 0 : infinity;
    for (const Location& goal : goals_) rest = std::min(rest, query_->pace() * distance(at, goal.at));
    steps_.push_back(step);
    labels_.push_back({tree_.start(just_inside(query_->navmesh(), triangle, at), cost),
                       std::int32_t(steps_.size() - 1), triangle});
    open_.push({cost + (step.edge == at_start ? 0 : rest), std::int32_t(labels_.size() - 1)});
  }

  template <bool measuring>
  void run() {
    while (!open_.empty() && open_.top().estimate < best_.cost) {
      const Open open = open_.pop();
      if (!labels_[open.label].beaten) expand<measuring>(labels_[open.label], open.estimate);
    }
  }

  [[nodiscard]] bool is_worth_leaving(std::int32_t edge) const {
    if (landmarks_ == nullptr || flooding_) return query_->fits(half_edges_[edge]);
    const Landmarks::Beyond beyond = landmarks_->beyond[edge];
    for (const std::uint32_t rank : ranks_) {
      if (beyond.has(rank)) return true;
    }
    return false;
  }

  /// What a label has paid once it leaves its triangle by `exit`.
  [[nodiscard]] float tolls_at(const Label& label, std::int32_t exit) const {
    return tolls_ == nullptr ? 0
                             : label.tolls + float(tolls_->of(label.triangle, steps_[label.step].edge, exit));
  }

  template <bool measuring>
  Label cross_edge(const Label& label, std::int32_t exit) {
    const std::int32_t entry = half_edges_[exit].twin;
    assert(query_->fits(half_edges_[exit]));
    const auto step = std::int32_t(steps_.size());
    steps_.push_back({label.step, entry});
    const Portal portal = Portal::of(half_edges_, entry, radius_);
    const Funnel funnel = tree_.pass(label.funnel, portal, step);
    if constexpr (measuring) {
      costs_[entry] =
          std::min(costs_[entry], float(tree_.cost_to(funnel, (portal.left + portal.right) * 0.5)));
    }
    return {funnel, step, entry / 3, tolls_at(label, entry)};
  }

  /// Runs on through triangles that offer no choice, and opens a label for each way out of the first that
  /// does.
  template <bool measuring>
  void expand(Label label, double estimate) {
    while (true) {
      const bool of_note = arrive(label);
      const std::int32_t entry = steps_[label.step].edge;
      if (entry < 0) {
        for (std::int32_t exit = 3 * label.triangle; exit < 3 * label.triangle + 3; ++exit) {
          if (is_worth_leaving(exit)) open(cross_edge<measuring>(label, exit), estimate);
        }
        return;
      }
      const std::int32_t right = next_edge(entry);
      const std::int32_t left = previous_edge(entry);
      const bool right_open = is_worth_leaving(right);
      const bool left_open = is_worth_leaving(left);
      if (right_open == left_open || of_note || label.triangle == labels_[0].triangle) {
        if (right_open) open(cross_edge<measuring>(label, right), estimate);
        if (left_open) open(cross_edge<measuring>(label, left), estimate);
        return;
      }
      const float paid = label.tolls;
      label = cross_edge<measuring>(label, right_open ? right : left);
      if (label.tolls > paid && estimate_of(label, steps_[label.step].edge) + label.tolls >= best_.cost)
        return;
    }
  }

  [[nodiscard]] Arrival arrival_at(const Label& label, Vec2 at, std::int32_t end) const {
    const std::int32_t bend = tree_.last_bend(label.funnel, at);
    return {tree_[bend].cost + distance(tree_[bend].at, at) + tolls_at(label, end), label.step, bend};
  }

  /// Reaches the goals and stops in a label's triangle. True if it has any.
  bool arrive(const Label& label) {
    bool any = false;
    for (std::size_t goal = 0; goal < goals_.size(); ++goal) {
      if (goals_[goal].triangle != label.triangle) continue;
      any = true;
      const Arrival arrival = arrival_at(label, goals_[goal].at, Tolls::at_goal(goal));
      if (arrival.cost < best_.cost && !flooding_) {
        best_ = arrival;
        best_goal_ = goal;
      }
    }
    if (!query_->has_stop(label.triangle)) return any;
    for (const std::uint32_t stop : query_->stops_in(label.triangle))
      board(stop, arrival_at(label, query_->stops()[stop].location.at, Tolls::at_stop(stop)));
    return true;
  }

  void board(std::uint32_t stop, const Arrival& arrival) {
    if (!boarded_.mark(stop) && arrival.cost >= boardings_[stop].cost) return;
    boardings_[stop] = arrival;
    query_->for_each_ride(stop, rides_, [&](std::uint32_t to) {
      const double cost = arrival.cost + query_->ride_cost(stop, to);
      // One ride beats two that cost the same.
      if (!alighted_.mark(to) && cost >= alightings_[to].first - 1e-6) return;
      alightings_[to] = {cost, stop};
      const Location& location = query_->stops()[to].location;
      begin_leg(location.at, location.triangle, cost, {-1, Tolls::at_stop(to)});
    });
  }

  void open(Label label, double least) {
    const std::int32_t edge = steps_[label.step].edge;
    const double estimate = std::max(least, estimate_of(label, edge) + label.tolls);
    if (estimate >= best_.cost) return;
    const std::int32_t portal = std::min(edge, half_edges_[edge].twin);
    if (!contested_.mark(portal)) {
      for (std::int32_t* link = &rivals_[portal]; *link >= 0;) {
        Label& rival = labels_[*link];
        if (beats(rival, label)) return;
        rival.beaten = beats(label, rival);
        if (rival.beaten) {
          *link = rival.next_rival;
        } else {
          link = &rival.next_rival;
        }
      }
      label.next_rival = rivals_[portal];
    }
    rivals_[portal] = std::int32_t(labels_.size());
    labels_.push_back(label);
    open_.push({estimate, rivals_[portal]});
  }

  /// Whether `a` is no dearer than `b` at both ends of their portal, and where `b` is cheapest.
  [[nodiscard]] bool beats(const Label& a, const Label& b) const {
    const bool same_way = a.triangle == b.triangle;
    const double handicap = a.tolls - b.tolls;
    const auto& left = tree_[b.funnel.left];
    const auto& right = tree_[b.funnel.right];
    if (tree_[same_way ? a.funnel.left : a.funnel.right].cost + handicap > left.cost ||
        tree_[same_way ? a.funnel.right : a.funnel.left].cost + handicap > right.cost) {
      return false;
    }
    const Vec2 nearest = nearest_on_segment(tree_[b.funnel.apex].at, left.at, right.at);
    return nearest == left.at || nearest == right.at ||
           tree_.cost_to(a.funnel, nearest) + handicap <= tree_.cost_to(b.funnel, nearest);
  }

  /// No more than the cost of any route to a goal through a label's portal, tolls aside.
  [[nodiscard]] double estimate_of(const Label& label, std::int32_t edge) const {
    const auto& left = tree_[label.funnel.left];
    const auto& right = tree_[label.funnel.right];
    const double half = half_edges_[edge].width / 2 - radius_;
    const double reached = std::min(left.cost, right.cost) - half;
    if (goals_.empty()) return reached;
    double estimate = infinity;
    for (const Location& goal : goals_) {
      if (query_->pace() < 1) {
        estimate =
            std::min(estimate, reached + query_->pace() * distance((left.at + right.at) * 0.5, goal.at));
        continue;
      }
      // A goal behind the portal is as far as its mirror image in front.
      const Vec2 forward = left_of(half_edges_[half_edges_[edge].twin].from - half_edges_[edge].from);
      const double ahead = dot(forward, goal.at - left.at);
      const Vec2 image = ahead >= 0 ? goal.at : goal.at - forward * (2 * ahead / dot(forward, forward));
      estimate = std::min(estimate, tree_.cost_to(label.funnel, image));
    }
    if (landmarks_ == nullptr) return estimate;
    return std::max(estimate, reached + landmarks_->estimate(edge, aim_));
  }

  void trace_back(const Location& from, Journey& journey) const {
    journey.count = 0;
    journey.goal = best_goal_;
    journey.cost = best_.cost;
    Arrival arrival = best_;
    Location to = goals_[best_goal_];
    std::pair<std::int32_t, std::int32_t> ride = {-1, -1};
    while (true) {
      Corridor& leg = journey.add_leg();
      leg.to = to;
      std::tie(leg.boards, leg.alights) = ride;
      std::int32_t step = arrival.step;
      for (std::int32_t bend = arrival.bend; steps_[step].edge >= 0; step = steps_[step].parent) {
        for (; tree_[bend].tag >> 1 == step; bend = tree_[bend].parent) {
          leg.bends.push_back(2 * std::int32_t(leg.edges.size()) + (tree_[bend].tag & 1));
        }
        leg.edges.push_back(steps_[step].edge);
      }
      std::reverse(leg.edges.begin(), leg.edges.end());
      std::reverse(leg.bends.begin(), leg.bends.end());
      for (std::int32_t& bend : leg.bends)
        bend = 2 * (std::int32_t(leg.edges.size()) - 1 - bend / 2) + bend % 2;
      if (steps_[step].edge == at_start) {
        leg.from = from;
        break;
      }
      const std::int32_t alights = ~steps_[step].edge;
      ride = {alightings_[alights].second, alights};
      leg.from = query_->stops()[alights].location;
      to = query_->stops()[ride.first].location;
      arrival = boardings_[ride.first];
    }
    std::reverse(journey.legs.begin(), journey.legs.begin() + std::ptrdiff_t(journey.count));
  }

  const PathQuery* query_ = nullptr;
  const HalfEdge* half_edges_ = nullptr;
  const Landmarks* landmarks_ = nullptr;
  const Tolls* tolls_ = nullptr;
  bool flooding_ = false;  // It goes on past the goals and into dead ends, up to its limit.
  double radius_ = 0;
  std::span<const Location> goals_;
  PathQuery::Rides rides_;
  std::span<float> costs_;

  std::vector<std::uint32_t> ranks_;  // Of the goals.
  Landmarks::Aim aim_;

  FunnelTree tree_;
  std::vector<Step> steps_;
  std::vector<Label> labels_;
  Heap<Open> open_;
  VisitedSet contested_;
  std::vector<std::int32_t> rivals_;  // The last label on each contested portal.
  VisitedSet boarded_;
  VisitedSet alighted_;
  std::vector<Arrival> boardings_;
  std::vector<std::pair<double, std::uint32_t>> alightings_;  // The cost, and the stop boarded at.
  Arrival best_;
  std::size_t best_goal_ = 0;
};

}  // namespace

bool find_journey(const PathQuery& query, const Location& from, std::span<const Location> goals,
                  PathQuery::Rides rides, Journey& journey, double limit, const Tolls* tolls) {
  thread_local Search search;
  return search.find(query, from, goals, rides, journey, limit, tolls);
}

std::vector<std::int32_t> triangles_within(const PathQuery& query, const Location& from,
                                           std::span<const Location> goals, PathQuery::Rides rides,
                                           double limit) {
  return Search().flood(query, from, goals, rides, limit);
}

void enter_edge(const NavMesh& navmesh, std::vector<std::int32_t>& edges, std::int32_t edge) {
  if (!edges.empty() && edges.back() == navmesh.half_edges()[edge].twin) {
    edges.pop_back();
  } else {
    edges.push_back(edge);
  }
}

bool enter_edges_between(const PathQuery& query, const Location& from, const Location& to, double radius,
                         std::vector<std::int32_t>& edges) {
  const HalfEdge* half_edges = query.navmesh().half_edges().data();
  const Vec2 along = to.at - from.at;
  // Each edge crossed is further along the line than the one before, so this ends.
  for (std::int32_t triangle = from.triangle; triangle != to.triangle;) {
    const auto side = [&](std::int32_t edge) { return cross(along, half_edges[edge].from - from.at); };
    std::int32_t exit = 3 * triangle;
    while (side(exit) > 0 || side(next_edge(exit)) <= 0) {
      if (++exit % 3 == 0) return false;
    }
    const HalfEdge& portal = half_edges[exit];
    const double crossing = portal.width * side(exit) / (side(exit) - side(next_edge(exit)));
    if (!query.fits(portal) || std::min(crossing, portal.width - crossing) < radius - width_tolerance ||
        cross(half_edges[portal.twin].from - portal.from, to.at - portal.from) > on_cut * portal.width)
      return false;
    enter_edge(query.navmesh(), edges, portal.twin);
    triangle = portal.twin / 3;
  }
  return true;
}

void measure_edges(const PathQuery& query, std::int32_t source, std::span<float> costs) {
  Search().measure(query, source, costs);
}

void find_bends(const NavMesh& navmesh, double radius, Corridor& leg) {
  thread_local FunnelTree tree;
  tree.clear();
  Funnel funnel = tree.start(just_inside(navmesh, leg.from.triangle, leg.from.at), 0);
  for (std::size_t i = 0; i < leg.edges.size(); ++i) {
    funnel =
        tree.pass(funnel, Portal::of(navmesh.half_edges().data(), leg.edges[i], radius), std::int32_t(i));
  }
  leg.bends.clear();
  for (std::int32_t bend = tree.last_bend(funnel, leg.to.at); tree[bend].parent >= 0;
       bend = tree[bend].parent) {
    leg.bends.push_back(tree[bend].tag);
  }
  std::reverse(leg.bends.begin(), leg.bends.end());
}

}  // namespace voxway
