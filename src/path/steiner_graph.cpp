#include "path/steiner_graph.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "navmesh/surface_walk.hpp"
#include "path/funnel.hpp"
#include "path/funnel_tree.hpp"
#include "path/measure.hpp"
#include "search/heap.hpp"

namespace voxway {
namespace {

constexpr double portal_spacing = 0.25;
constexpr double most_on_portal = 20;
constexpr double border_spacing = 0.1;
constexpr double most_on_side = 48;
/// In spacings of the lattice. That gives 24 headings, and straightening then takes out most of the zigzag.
constexpr double longest_arc = 3.2;
/// For a journey that winds through its whole ellipse, or rides out of it.
constexpr double most_in_lattice = 20'000;

/// What an arc crosses, where that is not one triangle.
constexpr std::int32_t by_ride = -1;
constexpr std::int32_t by_lattice = -2;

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

}  // namespace

struct SteinerGraph::Spread {
  struct Visit {
    double cost = infinity;
    std::int32_t parent = -1;   // A Steiner point; or, if negative, the complement of a source.
    std::int32_t through = -1;  // The triangle crossed to get here, `by_ride` or `by_lattice`.
  };
  struct Open {
    double estimate;
    std::uint32_t point;
    bool operator<(const Open& other) const { return estimate < other.estimate; }
  };

  std::span<const Location> targets;
  std::vector<std::int32_t> crossed;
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
  std::vector<std::int32_t> triangles(query.navmesh().triangle_count());
  std::iota(triangles.begin(), triangles.end(), 0);
  add_points(triangles);
}

SteinerGraph::SteinerGraph(const PathQuery& query, const Location& from, std::span<const Location> goals,
                           PathQuery::Rides rides, double limit, double spacing)
    : query_(query), zones_(query.zones()), limit_(limit) {
  const std::vector<std::int32_t> triangles = triangles_within(query, from, goals, rides, limit);
  Box box = Box::none();
  for (const std::int32_t triangle : triangles) {
    const Box own = query.navmesh().bounds_of(triangle);
    box = box.with(own.min).with(own.max);
  }
  const double span = limit / query.pace();
  Box ellipses = Box::none();
  for (const Location& goal : goals) {
    const Point middle = (from.point() + goal.point()) * 0.5;
    ellipses = ellipses.with(middle - Point{span, 0, span} * 0.5).with(middle + Point{span, 0, span} * 0.5);
  }
  const Vec2 low = plan(highest(box.min, ellipses.min));
  const Vec2 high = plan(lowest(box.max, ellipses.max));
  spacing_ = std::max(spacing, std::sqrt((high.x - low.x) * (high.z - low.z) / most_in_lattice));
  add_points(triangles);

  // The lattice is laid along the way to a goal, so that it turns with the model.
  const Vec2 way = goals[0].at == from.at ? Vec2{1, 0} : goals[0].at - from.at;
  const Vec2 ahead = way * (1 / norm(way));
  Interval rows;
  Interval columns;
  for (const Vec2 corner : {low, high, Vec2{low.x, high.z}, Vec2{high.x, low.z}}) {
    rows.add(dot(ahead, corner - from.at) / spacing_);
    columns.add(cross(ahead, corner - from.at) / spacing_);
  }
  for (int row = int(rows.low); row <= rows.high; ++row) {
    for (int column = int(columns.low); column <= columns.high; ++column) {
      const Vec2 at = from.at + (ahead * row + left_of(ahead) * column) * spacing_;
      const auto is_on_way = [&](const Location& goal) {
        return distance(from.at, at) + distance(at, goal.at) < span;
      };
      if (std::any_of(goals.begin(), goals.end(), is_on_way))
        add_floors(at, {-infinity, infinity}, triangles);
    }
  }
  index_ = {low, high, 1.5 * spacing_, points_.size(),
            [&](std::size_t i) { return std::span(&points_[i].location.at, 1); }};
}

/// Adds the points of the stops, of these triangles' portals and of the zones, and sorts them by triangle.
void SteinerGraph::add_points(std::span<const std::int32_t> triangles) {
  const NavMesh& navmesh = query_.navmesh();
  const auto half_edges = navmesh.half_edges();
  for (const CostZone& zone : zones_) least_weight_ *= std::min(zone.cost, 1.0);
  zone_starts_.push_back(0);
  for (std::int32_t triangle = 0; triangle < navmesh.triangle_count(); ++triangle) {
    const Box box = zones_.empty() ? Box{} : navmesh.bounds_of(triangle).grown({0.01, 0.01, 0.01});
    for (const CostZone& zone : zones_) {
      if (zone.box.overlaps(box)) triangle_zones_.push_back(zone);
    }
    zone_starts_.push_back(std::uint32_t(triangle_zones_.size()));
  }

  for (const Stop& stop : query_.stops()) points_.push_back({stop.location});
  for (const std::int32_t triangle : triangles) {
    for (std::int32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      if (query_.fits(half_edges[edge]) && edge < half_edges[edge].twin) add_portal(edge);
    }
  }
  for (const CostZone& zone : zones_) add_border(cheap_side(zone), triangles);

  first_in_lattice_ = points_.size();
  starts_.assign(navmesh.triangle_count() + 1, 0);
  const auto for_each_member = [&](auto visit) {
    for (auto i = std::uint32_t(points_.size()); i-- > 0;) {
      visit(points_[i].location.triangle, i);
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
  // A lattice serves the middle of a wide portal.
  const double most = spacing_ > 0 ? 2 : most_on_portal;
  const int gaps =
      int(std::clamp(std::ceil(distance(portal.left, portal.right) / portal_spacing), 1.0, most));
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
  try_walk_facets(navmesh, start->ref, portal.left, portal.right,
                  [&](const FacetRef& on, double, double leave) {
                    for (; share != shares.end() && *share <= leave; ++share) {
                      const Vec2 at = portal.left + (portal.right - portal.left) * *share;
                      points_.push_back({.location = {at, edge / 3, on}, .edge = edge});
                    }
                  });
}

void SteinerGraph::add_border(const CostZone& zone, std::span<const std::int32_t> triangles) {
  const Point min = zone.box.min;
  const Point max = zone.box.max;
  const std::array<Vec2, 5> corners = {plan(min), {max.x, min.z}, plan(max), {min.x, max.z}, plan(min)};
  for (std::size_t side = 0; side < 4; ++side) {
    const Vec2 along = corners[side + 1] - corners[side];
    const int gaps = int(std::clamp(std::ceil(norm(along) / border_spacing), 1.0, most_on_side));
    for (int i = 0; i < gaps; ++i)
      add_floors(corners[side] + along * (double(i) / gaps), {min.y, max.y}, triangles);
  }
}

/// Adds each standing place over a point that is at one of these heights, in one of these triangles.
void SteinerGraph::add_floors(Vec2 at, Interval heights, std::span<const std::int32_t> triangles) {
  const NavMesh& navmesh = query_.navmesh();
  navmesh.for_each_floor(at, [&](const FacetRef& ref) {
    const double height = ref.facet->plane.at(at);
    const auto location =
        height >= heights.low && height <= heights.high ? location_on(navmesh, ref, at) : std::nullopt;
    if (location && std::binary_search(triangles.begin(), triangles.end(), location->triangle) &&
        nearest_wall(navmesh, location->triangle, at, at, query_.radius()).edge < 0) {
      points_.push_back({*location});
    }
  });
}

std::span<const std::uint32_t> SteinerGraph::points_in(std::int32_t triangle) const {
  return std::span(members_).subspan(starts_[triangle], starts_[triangle + 1] - starts_[triangle]);
}

std::span<const CostZone> SteinerGraph::zones_over(std::int32_t triangle) const {
  return std::span(triangle_zones_)
      .subspan(zone_starts_[triangle], zone_starts_[triangle + 1] - zone_starts_[triangle]);
}

double SteinerGraph::cost_along(const Location& from, std::span<const Vec2> line) const {
  thread_local std::vector<Point> points;
  points.clear();
  return project_onto_surface(query_.navmesh(), from, line, points) ? weighted_length(zones_, points)
                                                                    : infinity;
}

void SteinerGraph::reach(std::uint32_t point, double cost, std::int32_t parent, std::int32_t through,
                         Spread& state) const {
  if (cost >= state.cost_of(point)) return;
  state.known.mark(point);
  state.visits[point] = {cost, parent, through};
  double rest = state.targets.empty() ? 0 : infinity;
  for (const Location& target : state.targets) {
    rest = std::min(rest, query_.stops().empty() ? distance(points_[point].point(), target.point())
                                                 : distance(points_[point].location.at, target.at));
  }
  state.open.push({cost + std::min(least_weight_, query_.pace()) * rest, point});
}

void SteinerGraph::relax(const SteinerPoint& from, std::int32_t through, double cost, std::int32_t parent,
                         Spread& state) const {
  const auto zones = through < 0 ? std::span<const CostZone>() : zones_over(through);
  const double longest = through < 0 ? longest_arc * spacing_ : infinity;
  const auto cost_to = [&](const Location& to, Point point, double known) {
    if (dot(to.at - from.location.at, to.at - from.location.at) > longest * longest) return infinity;
    const double total =
        cost + (zones.empty() ? distance(from.point(), point) : weighted_length(zones, from.point(), point));
    if (spacing_ == 0) return total;
    // The chord is cheap to measure, and rules out most arcs before they are followed over the surface.
    state.crossed.clear();
    if (total >= known - height_tolerance ||
        (through < 0 && !enter_edges_between(query_, from.location, to, query_.radius(), state.crossed)))
      return infinity;
    return cost + cost_along(from.location, {&to.at, 1});
  };
  const auto try_points = [&](std::span<const std::uint32_t> points) {
    for (const std::uint32_t point : points) {
      if (state.done.has(point)) continue;
      const SteinerPoint& to = points_[point];
      reach(point, cost_to(to.location, to.point(), state.cost_of(point)), parent, through, state);
    }
  };
  if (through < 0) {
    index_.near({&from.location.at, 1}, longest, try_points);
  } else {
    try_points(points_in(through));
  }
  for (std::size_t i = 0; i < state.targets.size(); ++i) {
    const Location& target = state.targets[i];
    if (through >= 0 && target.triangle != through) continue;
    const double total = cost_to(target, target.point(), state.best.cost);
    if (total < state.best.cost) {
      state.best = {total, parent, through};
      state.target = i;
    }
  }
}

void SteinerGraph::spread(std::span<const Location> sources, std::span<const Location> targets,
                          PathQuery::Rides rides, Spread& state) const {
  state.targets = targets;
  state.known.reset(points_.size());
  state.done.reset(points_.size());
  state.visits.resize(std::max(state.visits.size(), points_.size()));
  state.open.clear();
  state.best = {limit_};
  for (std::size_t i = 0; i < sources.size(); ++i) {
    relax({sources[i]}, sources[i].triangle, 0, ~std::int32_t(i), state);
    if (spacing_ > 0) relax({sources[i]}, by_lattice, 0, ~std::int32_t(i), state);
  }
  while (!state.open.empty() && state.open.top().estimate < state.best.cost) {
    const std::uint32_t index = state.open.pop().point;
    if (!state.done.mark(index)) continue;
    const SteinerPoint& point = points_[index];
    const Spread::Visit visit = state.visits[index];
    if (spacing_ > 0) relax(point, by_lattice, visit.cost, std::int32_t(index), state);
    if (index >= first_in_lattice_) continue;
    for (const std::int32_t triangle :
         {point.location.triangle,
          point.edge < 0 ? -1 : query_.navmesh().half_edges()[point.edge].twin / 3}) {
      // Going on in the same triangle pays only where the weight changes.
      if (triangle >= 0 && (triangle != visit.through || !zones_over(triangle).empty()))
        relax(point, triangle, visit.cost, std::int32_t(index), state);
    }
    if (index >= query_.stops().size()) continue;
    query_.for_each_ride(index, rides, [&](std::uint32_t to) {
      reach(to, visit.cost + query_.ride_cost(index, to), std::int32_t(index), by_ride, state);
    });
  }
}

bool SteinerGraph::find_journey(const Location& from, std::span<const Location> goals, PathQuery::Rides rides,
                                Journey& journey) const {
  thread_local Spread state;
  spread({&from, 1}, goals, rides, state);
  if (state.best.cost >= limit_) return false;
  std::vector<Spread::Visit> path = {state.best};  // Each with the Steiner point that it leaves.
  while (path.back().parent >= 0) path.push_back(state.visits[path.back().parent]);

  const NavMesh& navmesh = query_.navmesh();
  journey.count = 0;
  journey.goal = state.target;
  journey.add_leg().from = from;
  SteinerPoint at = {from};
  for (std::size_t i = path.size(); i-- > 0;) {
    const SteinerPoint next = i == 0 ? SteinerPoint{goals[state.target]} : points_[path[i - 1].parent];
    const std::int32_t through = path[i].through;
    Corridor& leg = journey.legs[journey.count - 1];
    // Each arc is taken from the triangle of its first point to that of its second.
    if (through == by_ride) {
      leg.to = at.location;
      leg.boards = path[i].parent;
      leg.alights = path[i - 1].parent;
    } else if (through == by_lattice) {
      enter_edges_between(query_, at.location, next.location, query_.radius(), leg.edges);
    } else {
      if (through != at.location.triangle) enter_edge(navmesh, leg.edges, navmesh.half_edges()[at.edge].twin);
      if (through != next.location.triangle) enter_edge(navmesh, leg.edges, next.edge);
    }
    at = next;
    if (through != by_ride) {
      leg.to = at.location;
      if (i == 0 || path[i - 1].through == by_ride) continue;
      const bool may_bend =
          spacing_ > 0 || !zones_over(through).empty() || !zones_over(path[i - 1].through).empty();
      if (!may_bend ||
          nearest_wall(navmesh, leg.to.triangle, leg.to.at, leg.to.at, query_.radius() - width_slack).edge >=
              0)
        continue;
    }
    journey.add_leg().from = at.location;
  }
  journey.legs[journey.count - 1].to = at.location;
  straighten(journey);
  return true;
}

double SteinerGraph::cost_of(Corridor& leg) const {
  thread_local std::vector<Vec2> line;
  line.clear();
  find_bends(query_.navmesh(), query_.radius(), leg);
  return funnel_path(query_.navmesh(), leg, {query_.radius()}, line) ? cost_along(leg.from, line) : infinity;
}

/// Joins each leg to the next wherever that costs no more.
void SteinerGraph::straighten(Journey& journey) const {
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
          enter_edge(query_.navmesh(), joined.edges, edge);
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
        cost = std::min(cost, state.cost_of(point) + cost_to(points_[point].point()));
    }
    for (const Location& goal : goals) {
      if (goal.triangle == location.triangle) cost = std::min(cost, cost_to(goal.point()));
    }
    costs.push_back(cost);
  }
  return costs;
}

}  // namespace voxway
