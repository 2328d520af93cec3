#include "path/steiner_graph.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "navmesh/surface_walk.hpp"
#include "path/funnel.hpp"
#include "path/funnel_tree.hpp"
#include "path/measure.hpp"
#include "path/snap.hpp"
#include "search/heap.hpp"

namespace voxway {
namespace {

constexpr double portal_spacing = 0.25;
constexpr double most_on_portal = 20;
constexpr double border_spacing = 0.1;
constexpr double most_on_side = 48;

/// A zone's outline, moved a little to the cheaper side so that a route can run along it.
CostZone cheap_side(CostZone zone) {
  const double out = zone.cost > 1 ? 0.001 : -0.001;
  zone.box = zone.box.grown({out, 0, out});
  return zone;
}

/// A portal that leaves a wall at a slant is too near that wall for more than a radius. Drops the points that
/// are, and adds those where the room begins and ends.
std::vector<double> standing_shares(const PathQuery& query, std::int32_t edge, const Portal& portal,
                                    const std::vector<double>& shares) {
  constexpr int halvings = 7;
  const auto has_room = [&](double share) {
    const Vec2 at = portal.left + (portal.right - portal.left) * share;
    return nearest_wall(query.navmesh(), edge / 3, at, at, query.radius() - width_slack).edge < 0;
  };
  std::vector<double> kept;
  bool room_before = false;
  for (std::size_t i = 0; i < shares.size(); ++i) {
    const bool room = has_room(shares[i]);
    if (i > 0 && room != room_before) {
      double with = shares[room ? i : i - 1];
      double without = shares[room ? i - 1 : i];
      for (int k = 0; k < halvings; ++k) {
        const double middle = (with + without) / 2;
        (has_room(middle) ? with : without) = middle;
      }
      kept.push_back(with);
    }
    if (room) kept.push_back(shares[i]);
    room_before = room;
  }
  return kept.empty() ? shares : kept;
}

/// Adds an edge to a corridor, or takes back the one before if this undoes it.
void enter(std::vector<std::int32_t>& edges, const HalfEdge* half_edges, std::int32_t edge) {
  if (!edges.empty() && edges.back() == half_edges[edge].twin) {
    edges.pop_back();
  } else {
    edges.push_back(edge);
  }
}

}  // namespace

struct SteinerGraph::Spread {
  struct Visit {
    double cost = infinity;
    std::int32_t parent = -1;   // A Steiner point; or, if negative, the complement of a source.
    std::int32_t through = -1;  // The triangle crossed to get here, or -1 for a ride.
  };
  struct Open {
    double estimate;
    std::uint32_t point;
    bool operator<(const Open& other) const { return estimate < other.estimate; }
  };

  VisitedSet known;
  VisitedSet done;
  std::vector<Visit> visits;
  Heap<Open> open;
  Visit best;  // To a target.
  std::size_t target = 0;

  [[nodiscard]] double cost_of(std::uint32_t point) const {
    return known.has(point) ? visits[point].cost : infinity;
  }
};

SteinerGraph::SteinerGraph(const PathQuery& query) : query_(query), zones_(query.zones()) {
  const NavMesh& navmesh = query.navmesh();
  const auto half_edges = navmesh.half_edges();
  for (const CostZone& zone : zones_) least_weight_ *= std::min(zone.cost, 1.0);
  zone_starts_.push_back(0);
  for (std::int32_t triangle = 0; triangle < navmesh.triangle_count(); ++triangle) {
    const Box box = navmesh.bounds_of(triangle).grown({0.01, 0.01, 0.01});
    for (const CostZone& zone : zones_) {
      if (zone.box.overlaps(box)) triangle_zones_.push_back(zone);
    }
    zone_starts_.push_back(std::uint32_t(triangle_zones_.size()));
  }

  for (const Stop& stop : query.stops())
    points_.push_back({stop.location.point(), stop.location.triangle, -1, std::int32_t(points_.size())});
  for (std::int32_t edge = 0; edge < std::int32_t(half_edges.size()); ++edge) {
    if (query.fits(half_edges[edge]) && edge < half_edges[edge].twin) add_portal(edge);
  }
  for (const CostZone& zone : zones_) add_border(cheap_side(zone));

  starts_.assign(navmesh.triangle_count() + 1, 0);
  const auto for_each_member = [&](auto visit) {
    for (auto i = std::uint32_t(points_.size()); i-- > 0;) {
      visit(points_[i].triangle, i);
      if (points_[i].edge >= 0) visit(half_edges[points_[i].edge].twin / 3, i);
    }
  };
  for_each_member([&](std::int32_t triangle, std::uint32_t) { ++starts_[triangle]; });
  for (std::size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
  members_.resize(starts_.back());
  for_each_member([&](std::int32_t triangle, std::uint32_t i) { members_[--starts_[triangle]] = i; });
}

void SteinerGraph::add_portal(std::int32_t edge) {
  const NavMesh& navmesh = query_.navmesh();
  const Portal portal = Portal::of(navmesh.half_edges().data(), edge, query_.radius());
  const auto start = location_in(navmesh, edge / 3, portal.left);
  if (!start) return;
  const int gaps =
      int(std::clamp(std::ceil(distance(portal.left, portal.right) / portal_spacing), 1.0, most_on_portal));
  std::vector<double> shares;
  for (int i = 0; i <= gaps; ++i) shares.push_back(double(i) / gaps);
  for (const CostZone& zone : zones_over(edge / 3)) {
    const double y = zone.box.min.y;
    const Interval inside =
        cheap_side(zone).inside({portal.left.x, y, portal.left.z}, {portal.right.x, y, portal.right.z});
    for (const double share : {inside.low, inside.high}) {
      if (!inside.empty() && share > 0 && share < 1) shares.push_back(share);
    }
  }
  std::sort(shares.begin(), shares.end());
  shares = standing_shares(query_, edge, portal, shares);
  auto share = shares.begin();
  walk_facets(navmesh, start->ref, portal.left, portal.right, [&](const FacetRef& on, double, double leave) {
    for (; share != shares.end() && *share <= leave; ++share) {
      const Vec2 at = portal.left + (portal.right - portal.left) * *share;
      points_.push_back({{at.x, on.facet->plane.at(at), at.z}, edge / 3, edge});
    }
  });
}

void SteinerGraph::add_border(const CostZone& zone) {
  const NavMesh& navmesh = query_.navmesh();
  const Point min = zone.box.min;
  const Point max = zone.box.max;
  const std::array<Vec2, 5> corners = {plan(min), {max.x, min.z}, plan(max), {min.x, max.z}, plan(min)};
  for (std::size_t side = 0; side < 4; ++side) {
    const Vec2 along = corners[side + 1] - corners[side];
    const int gaps = int(std::clamp(std::ceil(norm(along) / border_spacing), 1.0, most_on_side));
    for (int i = 0; i < gaps; ++i) {
      const Vec2 at = corners[side] + along * (double(i) / gaps);
      navmesh.for_each_floor(at, [&](const FacetRef& ref) {
        const double height = ref.facet->plane.at(at);
        const auto location =
            height >= min.y && height <= max.y ? location_on(navmesh, ref, at) : std::nullopt;
        if (location && nearest_wall(navmesh, location->triangle, at, at, query_.radius()).edge < 0) {
          points_.push_back({location->point(), location->triangle});
        }
      });
    }
  }
}

std::span<const std::uint32_t> SteinerGraph::points_in(std::int32_t triangle) const {
  return std::span(members_).subspan(starts_[triangle], starts_[triangle + 1] - starts_[triangle]);
}

std::span<const CostZone> SteinerGraph::zones_over(std::int32_t triangle) const {
  return std::span(triangle_zones_)
      .subspan(zone_starts_[triangle], zone_starts_[triangle + 1] - zone_starts_[triangle]);
}

void SteinerGraph::spread(std::span<const Location> sources, std::span<const Location> targets,
                          PathQuery::Rides rides, Spread& state) const {
  state.known.reset(points_.size());
  state.done.reset(points_.size());
  state.visits.resize(std::max(state.visits.size(), points_.size()));
  state.open.clear();
  state.best = {};
  const double pace = std::min(least_weight_, query_.pace());
  const auto reach = [&](std::uint32_t point, const Spread::Visit& visit) {
    if (visit.cost >= state.cost_of(point)) return;
    state.known.mark(point);
    state.visits[point] = visit;
    double rest = targets.empty() ? 0 : infinity;
    for (const Location& target : targets)
      rest = std::min(rest, pace * distance(plan(points_[point].at), target.at));
    state.open.push({visit.cost + rest, point});
  };
  const auto cross_triangle = [&](std::int32_t triangle, Point from, double cost, std::int32_t parent) {
    const auto zones = zones_over(triangle);
    const auto cost_to = [&](Point to) {
      return cost + (zones.empty() ? distance(from, to) : weighted_length(zones, from, to));
    };
    for (const std::uint32_t point : points_in(triangle)) {
      if (!state.done.has(point)) reach(point, {cost_to(points_[point].at), parent, triangle});
    }
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (targets[i].triangle != triangle || cost_to(targets[i].point()) >= state.best.cost) continue;
      state.best = {cost_to(targets[i].point()), parent, triangle};
      state.target = i;
    }
  };
  for (std::size_t i = 0; i < sources.size(); ++i)
    cross_triangle(sources[i].triangle, sources[i].point(), 0, ~std::int32_t(i));
  while (!state.open.empty() && state.open.top().estimate < state.best.cost) {
    const std::uint32_t index = state.open.pop().point;
    if (!state.done.mark(index)) continue;
    const SteinerPoint& point = points_[index];
    const Spread::Visit visit = state.visits[index];
    for (const std::int32_t triangle :
         {point.triangle, point.edge < 0 ? -1 : query_.navmesh().half_edges()[point.edge].twin / 3}) {
      // Going on in the same triangle pays only where the weight changes.
      if (triangle >= 0 && (triangle != visit.through || !zones_over(triangle).empty())) {
        cross_triangle(triangle, point.at, visit.cost, std::int32_t(index));
      }
    }
    if (point.stop < 0) continue;
    query_.for_each_ride(index, rides, [&](std::uint32_t to) {
      reach(to, {visit.cost + query_.ride_cost(index, to), std::int32_t(index), -1});
    });
  }
}

bool SteinerGraph::find_journey(const Location& from, std::span<const Location> goals, PathQuery::Rides rides,
                                Journey& journey) const {
  thread_local Spread state;
  spread({&from, 1}, goals, rides, state);
  if (state.best.cost == infinity) return false;
  std::vector<Spread::Visit> path = {state.best};  // Each with the Steiner point that it leaves.
  while (path.back().parent >= 0) path.push_back(state.visits[path.back().parent]);

  const NavMesh& navmesh = query_.navmesh();
  journey.count = 0;
  journey.goal = state.target;
  journey.add_leg().from = from;
  for (std::size_t i = path.size() - 1; i-- > 0;) {
    const SteinerPoint& point = points_[path[i].parent];
    const std::int32_t before = path[i + 1].through;
    const std::int32_t after = path[i].through;
    Corridor& leg = journey.legs[journey.count - 1];
    if (after < 0) {
      leg.to = query_.stops()[point.stop].location;
      leg.boards = point.stop;
      const std::int32_t alights = leg.alights = path[i - 1].parent;
      journey.add_leg().from = query_.stops()[alights].location;
    }
    if (after < 0 || before < 0) continue;
    if (before != after) {
      enter(leg.edges, navmesh.half_edges().data(),
            after == point.triangle ? point.edge : navmesh.half_edges()[point.edge].twin);
    }
    const auto ref = zones_over(after).empty() && zones_over(before).empty()
                         ? std::nullopt
                         : navmesh.find_facet(plan(point.at), point.at.y, 0.1);
    if (ref &&
        nearest_wall(navmesh, after, plan(point.at), plan(point.at), query_.radius() - width_slack).edge <
            0) {
      const Location location = leg.to = {plan(point.at), after, *ref};
      journey.add_leg().from = location;
    }
  }
  journey.legs[journey.count - 1].to = goals[state.target];
  straighten(journey);
  return true;
}

/// Joins each leg to the next wherever that costs no more.
void SteinerGraph::straighten(Journey& journey) const {
  std::vector<Vec2> line;
  std::vector<Point> points;
  const auto cost_of = [&](Corridor& leg) {
    find_bends(query_.navmesh(), query_.radius(), leg);
    line.clear();
    points.clear();
    if (!funnel_path(query_.navmesh(), leg, {query_.radius()}, line)) return infinity;
    project_onto_surface(query_.navmesh(), leg.from, line, points);
    return weighted_length(zones_, points);
  };
  for (std::size_t before = 0; before != journey.count;) {
    before = journey.count;
    std::size_t kept = 0;
    double cost = cost_of(journey.legs[0]);
    for (std::size_t i = 1; i < journey.count; ++i) {
      const double next_cost = cost_of(journey.legs[i]);
      if (journey.legs[kept].boards < 0) {
        Corridor joined = journey.legs[i];
        joined.from = journey.legs[kept].from;
        joined.edges = journey.legs[kept].edges;
        for (const std::int32_t edge : journey.legs[i].edges)
          enter(joined.edges, query_.navmesh().half_edges().data(), edge);
        if (const double both = cost_of(joined); both <= cost + next_cost + 0.002) {
          journey.legs[kept] = std::move(joined);
          cost = both;
          continue;
        }
      }
      std::swap(journey.legs[++kept], journey.legs[i]);
      cost = next_cost;
    }
    journey.count = kept + 1;
  }
}

std::vector<double> SteinerGraph::costs_from(std::span<const Location> locations,
                                             std::span<const Location> goals, PathQuery::Rides rides) const {
  Spread state;
  rides.way = PathQuery::Rides::Way::backward;
  spread(goals, {}, rides, state);
  std::vector<double> costs;
  costs.reserve(locations.size());
  for (const Location& location : locations) {
    const auto zones = zones_over(location.triangle);
    const Point from = location.point();
    const auto cost_to = [&](Point to) {
      return zones.empty() ? distance(from, to) : weighted_length(zones, from, to);
    };
    double cost = infinity;
    for (const std::uint32_t point : points_in(location.triangle)) {
      if (state.cost_of(point) < cost)
        cost = std::min(cost, state.cost_of(point) + cost_to(points_[point].at));
    }
    for (const Location& goal : goals) {
      if (goal.triangle == location.triangle) cost = std::min(cost, cost_to(goal.point()));
    }
    costs.push_back(cost);
  }
  return costs;
}

}  // namespace voxway
