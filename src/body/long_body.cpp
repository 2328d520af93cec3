// The cost of the inscribed disc's way guides a search over the body's poses. Where that search is held up, a
// second one starts from every pose on the next portal and goes back towards it. If the second runs out, no
// pose passes the portal, and the disc is led another way. So ruling out a way costs what its bottleneck
// does, and not all the floor before that.
#include "body/long_body.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "body/body_legs.hpp"
#include "body/pose_search.hpp"
#include "clearance/widths.hpp"
#include "route/cost_field.hpp"
#include "route/search.hpp"
#include "site/site_lookup.hpp"

namespace voxway::body {
namespace {

using clearance::FloorPoint;

bool is_in_room(std::span<const std::array<Point, 3>> room, Vec2 at, double height) {
  return std::any_of(room.begin(), room.end(), [&](const std::array<Point, 3>& corners) {
    std::array outline = {plan(corners[0]), plan(corners[1]), plan(corners[2])};
    if (area_of(outline) < 0) std::swap(outline[1], outline[2]);
    return area_of(outline) > 0 && contains(outline, at) &&
           std::abs(Plane::through(corners[0], corners[1], corners[2]).at(at) - height) <= site::floor_reach;
  });
}

class BodyRouter {
 public:
  BodyRouter(PoseLattice& lattice, const route::Graph& graph, const RouteOptions& options)
      : lattice_(lattice), graph_(graph), options_(options) {}

  Status run(const BodyEnd& from, std::span<const BodyEnd> goals) {
    for (std::size_t i = 0; i < goals.size(); ++i) add_goal(goals[i], i);
    start_ = lattice_.nearest_fit(from.at, options_.snap);
    if (!start_) start_ = nearest_place_in(from);
    if (!start_) return Status::start_blocked;
    if (goals_.empty()) return Status::goal_blocked;
    const route::CostField first(graph_, ends_, options_.agent.stairs);
    double nearest = infinity;
    for (const route::CostField* guide = &first;;
         guide = &guide_.emplace(graph_, ends_, options_.agent.stairs, &tolls_)) {
      const std::size_t closed = closed_.size();
      std::vector<BodyLeg> legs = search(*guide);
      const double rest = legs.empty() ? infinity
                          : arrived_   ? -1
                                       : rest_from(first, legs.back().poses.back().location);
      if (rest < nearest) {
        nearest = rest;
        legs_ = std::move(legs);
      }
      if (closed_.size() == closed) return arrived_ ? Status::found : Status::unreachable;
    }
  }

  [[nodiscard]] std::size_t goal() const { return goals_.empty() ? 0 : goals_[arrived_.value_or(0)].number; }
  [[nodiscard]] bool is_in_a_room() const { return arrived_ && !goals_[*arrived_].end.room.empty(); }
  /// To the goal, or else to the pose that came nearest.
  [[nodiscard]] const std::vector<BodyLeg>& legs() const { return legs_; }

 private:
  struct Goal {
    BodyEnd end;
    std::size_t number;
  };

  [[nodiscard]] bool is_inside(std::span<const std::array<Point, 3>> room, const BodyPose& pose) const {
    const auto corners = lattice_.motion().corners_of(pose);
    return std::all_of(corners.begin(), corners.end(),
                       [&](Vec2 corner) { return is_in_room(room, corner, pose.location.height()); });
  }

  /// Some of those at which the body fits wholly inside a room.
  std::vector<FloorPoint> places_in(const BodyEnd& end) {
    constexpr double most_places = 400;
    constexpr int tried_angles = 16;
    Box box = Box::none();
    for (const auto& [a, b, c] : end.room) box = box.with(a).with(b).with(c);
    std::vector<FloorPoint> places;
    const Vec2 size = plan(box.max - box.min);
    const double apart = std::max(lattice_.motion().reach() / 5, std::sqrt(size.x * size.z / most_places));
    for (int i = 0; (i + 0.5) * apart < size.x; ++i) {
      for (int k = 0; (k + 0.5) * apart < size.z; ++k) {
        const Point at = {box.min.x + (i + 0.5) * apart, end.at.height(), box.min.z + (k + 0.5) * apart};
        const auto floor = find_location(lattice_.clearance(), at, box.max.y - box.min.y + site::floor_reach);
        const std::int32_t spot =
            floor && is_in_room(end.room, floor->at, floor->height()) ? lattice_.spot_near(*floor) : -1;
        for (int turn = 0; turn < lattice_.angles(); turn += lattice_.angles() / tried_angles) {
          if (!lattice_.fits(spot, turn) || !is_inside(end.room, lattice_.pose_at(spot, turn))) continue;
          places.push_back(lattice_.spot(spot).location);
          break;
        }
      }
    }
    return places;
  }

  std::optional<FloorPoint> nearest_place_in(const BodyEnd& end) {
    std::optional<FloorPoint> nearest;
    for (const FloorPoint& place : places_in(end)) {
      if (!nearest || distance(place.at, end.at.at) < distance(nearest->at, end.at.at)) nearest = place;
    }
    return nearest;
  }

  /// A room that is too small to hold the body counts as its centre.
  void add_goal(BodyEnd goal, std::size_t number) {
    std::vector<FloorPoint> places = places_in(goal);
    if (places.empty()) {
      const auto at = lattice_.nearest_fit(goal.at, options_.snap);
      if (!at) return;
      places = {*at};
      goal = {*at};
    }
    goals_.push_back({goal, number});
    for (const FloorPoint& place : places) {
      if (const auto end = graph_.navmesh().locate_near(place.point())) ends_.push_back(*end);
    }
  }

  [[nodiscard]] double rest_from(const route::CostField& guide, const FloorPoint& at) const {
    const auto position = graph_.navmesh().locate_near(at.point());
    return position ? guide.way_from(*position).cost : infinity;
  }

  /// The pose at a goal, if a node is there or can move there.
  std::optional<BodyPose> arrive(const PoseSearch& search, const PoseSearch::Node& node) {
    const BodyPose pose = search.pose_of(node);
    for (std::size_t i = 0; i < goals_.size(); ++i) {
      const BodyEnd& goal = goals_[i].end;
      const BodyPose end = {goal.room.empty() ? goal.at : pose.location, pose.angle};
      const bool is_there =
          goal.room.empty()
              ? distance(goal.at.point(), pose.location.point()) <= 2 * search.stride_of(node) &&
                    lattice_.motion().can_move(pose, end)
              : is_in_room(goal.room, pose.location.at, pose.location.height()) && is_inside(goal.room, pose);
      if (!is_there) continue;
      arrived_ = i;
      return end;
    }
    return {};
  }

  [[nodiscard]] double stop_radius() const {
    return std::min(options_.body->width, options_.body->length) / 2;
  }
  [[nodiscard]] bool is_at_stop(std::uint32_t stop, Point at) const {
    return graph_.links().is_placed(stop) &&
           distance(graph_.links().stops()[stop].position.point(), at) <= stop_radius() + lattice_.spacing();
  }

  void board(PoseSearch& search, std::int32_t index, std::vector<bool>& boarded) {
    const navmesh::Links& links = graph_.links();
    const PoseSearch::Node node = search.node(index);
    const Point here = lattice_.spot(node.spot).location.point();
    for (std::uint32_t stop = 0; stop < links.stops().size(); ++stop) {
      if (boarded[stop] || !is_at_stop(stop, here)) continue;
      boarded[stop] = true;
      links.for_each_ride(stop, {options_.agent.stairs}, [&](std::uint32_t to) {
        const auto landing = floor_under(lattice_.clearance(), links.stops()[to].position.point());
        const auto at = landing ? lattice_.nearest_fit(*landing, stop_radius()) : std::nullopt;
        if (!at) return;
        rides_.push_back({std::int32_t(stop), std::int32_t(to)});
        search.seed(*at, index, std::int32_t(rides_.size() - 1),
                    node.cost + float(links.ride_cost(stop, to)));
      });
    }
  }

  /// The first on the disc's way from a place that is wholly nearer to the goal.
  const route::Portal* portal_ahead(const route::CostField& guide, const FloorPoint& at) {
    const navmesh::NavMesh& navmesh = graph_.navmesh();
    const auto from = navmesh.locate_near(at.point());
    if (!from ||
        !disc_.find({graph_, nullptr, nullptr, false, {&*from, 1}, ends_, {options_.agent.stairs}, &tolls_},
                    infinity, journey_))
      return nullptr;
    const double nearer = guide.way_from(*from).cost - 2 * lattice_.spacing();
    for (const std::int32_t number : journey_.legs()[0].portals) {
      const route::Portal& portal = graph_.portals()[number];
      const auto rest_at = [&](Vec2 end) { return guide.way_from(navmesh.nearest_in(portal.to, end)).cost; };
      if (std::max(rest_at(portal.left), rest_at(portal.right)) < nearer) return &portal;
    }
    return nullptr;
  }

  /// A search from every pose on a portal, which may not go on through it.
  std::unique_ptr<PoseSearch> search_back_from(const route::Portal& portal) {
    const Vec2 along = unit(portal.right - portal.left) * lattice_.spacing();
    const Vec2 left = portal.left + left_of(along) - along * 2;
    const Vec2 right = portal.right + left_of(along) + along * 2;
    const Interval heights = {portal.low - lattice_.clearance().profile().height / 2,
                              portal.high + lattice_.clearance().profile().height / 2};
    auto search = std::make_unique<PoseSearch>(
        lattice_, [](const FloorPoint&) { return 0.0; },
        [=](Point from, Point to) {
          return heights.overlaps({from.y, from.y}) &&
                 squared_distance(plan(from), plan(to), left, right) == 0;
        });
    const int count = 1 + int(2 * distance(portal.left, portal.right) / lattice_.spacing());
    for (int i = 0; i <= count; ++i) {
      const Vec2 at = portal.left + (portal.right - portal.left) * (double(i) / count);
      if (const auto floor =
              floor_under(lattice_.clearance(), graph_.navmesh().nearest_in(portal.to, at).point()))
        search->seed(*floor);
    }
    return search;
  }

  /// Whether a body may be there without having come over the floor.
  [[nodiscard]] bool is_a_source(const PoseSearch& search, const PoseSearch::Node& node) const {
    const Point at = lattice_.spot(node.spot).location.point();
    bool found = distance(at, start_->point()) <= 2 * search.stride_of(node);
    for (std::uint32_t stop = 0; stop < graph_.links().stops().size(); ++stop)
      found = found || is_at_stop(stop, at);
    return found;
  }

  /// It ends at a goal, when nothing is left, or when it has closed a portal.
  std::vector<BodyLeg> search(const route::CostField& guide) {
    constexpr int patience = 1000;  // Nodes without headway.
    constexpr int steps_back = 3;   // For each one forward.
    PoseSearch search(lattice_, [&](const FloorPoint& at) { return rest_from(guide, at); });
    search.seed(*start_);
    std::vector<bool> boarded(graph_.links().stops().size());
    std::int32_t nearest = -1;
    std::optional<BodyPose> arrival;
    const route::Portal* portal = nullptr;
    std::unique_ptr<PoseSearch> back;
    for (int stalled = 0; const auto index = search.next(); ++stalled) {
      const PoseSearch::Node node = search.node(*index);
      arrival = arrive(search, node);
      if (nearest < 0 || arrival || search.rest_of(node) < search.rest_of(search.node(nearest))) {
        nearest = *index;
        stalled = 0;
      }
      if (arrival) break;
      board(search, *index, boarded);
      if (stalled == patience) {
        const route::Portal* ahead = portal_ahead(guide, lattice_.spot(search.node(nearest).spot).location);
        if (std::exchange(portal, ahead) != ahead)
          back = ahead != nullptr ? search_back_from(*ahead) : nullptr;
      }
      for (int i = 0; i < steps_back && back && stalled >= patience; ++i) {
        const auto reached = back->next();
        if (!reached) {
          closed_.push_back(portal->middle());
          return legs_to(search, nearest, {});
        }
        if (is_a_source(*back, back->node(*reached))) back.reset();
      }
    }
    return legs_to(search, nearest, arrival);
  }

  [[nodiscard]] std::vector<BodyLeg> legs_to(const PoseSearch& search, std::int32_t index,
                                             const std::optional<BodyPose>& arrival) const {
    std::vector<BodyLeg> legs(index >= 0 ? 1 : 0);
    if (arrival) legs[0].poses.push_back(*arrival);
    for (; index >= 0; index = search.node(index).parent) {
      legs.back().poses.push_back(search.pose_of(search.node(index)));
      if (const std::int32_t ride = search.node(index).ride; ride >= 0)
        legs.push_back({{}, rides_[ride][0], rides_[ride][1]});
    }
    for (BodyLeg& leg : legs) std::reverse(leg.poses.begin(), leg.poses.end());
    std::reverse(legs.begin(), legs.end());
    return legs;
  }

  PoseLattice& lattice_;
  const route::Graph& graph_;
  const RouteOptions& options_;
  std::optional<FloorPoint> start_;
  std::vector<Goal> goals_;
  std::vector<navmesh::Position> ends_;  // Where the disc is led.
  std::vector<Point> closed_;            // The middles of portals.
  route::Tolls tolls_ = [this](Point at) {
    return std::count(closed_.begin(), closed_.end(), at) > 0 ? infinity : 0;
  };
  std::optional<route::CostField> guide_;
  route::Search<route::Metric::plan> disc_;
  route::Journey journey_;
  std::vector<std::array<std::int32_t, 2>> rides_;
  std::optional<std::size_t> arrived_;
  std::vector<BodyLeg> legs_;
};

}  // namespace

Route find_body_route(const clearance::ClearanceMesh& clearance, const route::Graph& graph,
                      const BodyEnd& from, std::span<const BodyEnd> goals, const RouteOptions& options) {
  const BodyMotion motion(clearance, *options.body);
  PoseLattice lattice(clearance, motion, options.body->width, from.at.at, goals[0].at.at);
  BodyRouter router(lattice, graph, options);
  Route route = {.status = router.run(from, goals)};
  if (router.legs().empty()) return route;
  if (route.status != Status::found) {
    const FloorPoint& end = router.legs().back().poses.back().location;
    if (options.why)
      route.why = {Why::Kind::too_narrow, end.point(),
                   width_at(clearance, end.triangle, end.at, 2 * motion.reach())};
    if (!options.closest) return route;
    route.status = Status::partial;
  }
  route.goal = router.goal();
  append_legs(clearance, graph, motion, router.legs(), router.is_in_a_room(), route);
  return route;
}

}  // namespace voxway::body
