#include "explain/explain.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "explain/minimax_path.hpp"
#include "route/reach.hpp"

namespace voxway::explain {
namespace {

/// An obstacle on the way, and the move that met it.
struct Found {
  Barrier barrier;
  Move move;
};

/// The triangles that the agent can reach. Without `rides`, on foot alone.
struct Flood {
  std::vector<bool> has;
  std::vector<std::int32_t> triangles;

  Flood(const Ground& ground, const navmesh::Position& from, std::optional<navmesh::Rides> rides)
      : has(ground.clearance().triangle_count()) {
    const auto add = [&](std::int32_t triangle) {
      if (!has[triangle]) triangles.push_back(triangle);
      has[triangle] = true;
    };
    add(ground.triangle_of(from));
    for (std::size_t i = 0; i < triangles.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
      for (const clearance::HalfEdge& portal :
           ground.clearance().half_edges().subspan(3 * std::size_t(triangles[i]), 3)) {
        if (portal.fits(ground.radius())) add(portal.twin / 3);
      }
      if (rides) ground.for_each_ride(triangles[i], *rides, [&](std::uint32_t, std::int32_t to) { add(to); });
    }
  }
};

class Explainer {
 public:
  Explainer(const Ground& ground, const BarrierGraph& barrier_graph, const Agent& agent,
            const WhyNames& names)
      : ground_(ground),
        clearance_(ground.clearance()),
        barrier_graph_(barrier_graph),
        scene_(ground.scene()),
        agent_(agent),
        names_(names) {}

  [[nodiscard]] std::optional<Why> worst_on(const std::vector<Move>& path) const {
    std::vector<Found> found;
    for (auto move = path.rbegin(); move != path.rend(); ++move) {
      if (const Barrier barrier = barrier_of(*move); barrier.ratio > 0) found.push_back({barrier, *move});
    }
    const Found* worst = nullptr;
    for (const Found& one : found) {
      const bool worse = worst == nullptr || one.barrier.ratio > worst->barrier.ratio * 1.001F;
      if (worse && !is_side_effect(one, found)) worst = &one;
    }
    if (worst == nullptr) return {};
    Why why = describe(*worst);
    if (worst->barrier.ledge) {
      why.has = whole_rise(*worst, found);
      if (*why.has > highest_barrier || *why.has <= clearance_.profile().step) {
        // Voxels leave ledges at the ends of a steep slope.
        const auto slope = std::find_if(found.begin(), found.end(), [&](const Found& one) {
          return one.barrier.kind == Why::Kind::too_steep &&
                 distance(one.barrier.at, worst->barrier.at) < 2 * scene_.cell();
        });
        if (slope == found.end()) return {};
        why = describe(*slope);
      }
    }
    why.all = list(found, *worst, why);
    return why;
  }

  /// For ends that only a `far_fetched` way joins, or none. Whatever stands in a door between them comes
  /// first.
  [[nodiscard]] Why disconnected(const navmesh::Position& from, std::span<const navmesh::Position> goals,
                                 std::optional<Why> far_fetched) const {
    const navmesh::Position& goal = *std::min_element(
        goals.begin(), goals.end(), [&](const navmesh::Position& a, const navmesh::Position& b) {
          return route::storey_distance(a.point(), from.point()) <
                 route::storey_distance(b.point(), from.point());
        });
    const Flood near(ground_, from, navmesh::Rides{agent_.stairs});
    const Flood far(ground_, goal, std::nullopt);
    if (auto blocked = blocked_doorway(near, far, far_fetched)) return std::move(*blocked);
    if (far_fetched) return std::move(*far_fetched);
    auto across = far.triangles.size() < near.triangles.size() ? thinnest_divide(far, near)
                                                               : thinnest_divide(near, far);
    if (!across)
      across = {route::Reach(ground_.graph(), {&from, 1}, {agent_.stairs}).closest_to(goal.point()).point(),
                goal.point()};
    Why why = {.at = across->first};
    const Point lift = {0, agent_.height / 2, 0};
    if (const auto hit = scene_.first_hit(across->first + lift, across->second + lift)) {
      why.object = names_.of_triangle(*hit->triangle);
      why.at = why.at + (across->second - why.at) * hit->share;
    }
    return why;
  }

 private:
  /// A door with the floor that is `reached` on one side, other floor on the other, and something between.
  /// There is none if that is a barrier of the `known` way.
  [[nodiscard]] std::optional<Why> blocked_doorway(const Flood& reached, const Flood& goal,
                                                   const std::optional<Why>& known) const {
    constexpr double stride = 0.3;
    constexpr int strides = 5;
    const Point knee = {0, clearance_.profile().step + 0.05, 0};
    for (const Doorway& door : names_.doorways) {
      for (const double side : {-stride, stride}) {
        const Vec2 out = left_of(unit(door.half)) * side;
        const auto floor_in = [&](const Flood& flood, int sign) -> std::optional<Point> {
          for (int i = sign; std::abs(i) <= strides; i += sign) {
            const auto floor = find_location(clearance_, door.middle + Point{out.x, 0, out.z} * i, knee.y);
            if (floor && flood.has[floor->triangle]) return floor->point() + knee;
          }
          return {};
        };
        const auto before = floor_in(reached, 1);
        const auto beyond = before ? floor_in(goal, -1) : std::nullopt;
        const auto hit = beyond ? scene_.first_hit(*before, *beyond) : std::nullopt;
        if (!hit) continue;
        if (known && distance(known->at, door.middle) < stride * strides) return {};
        return Why{.at = door.middle, .object = names_.of_triangle(*hit->triangle)};
      }
    }
    return {};
  }

  /// One entry for each run of barriers that a person would count as one, such as the steps of a flight. It
  /// has the figures of the worst of them. A flight has the place of its first step, and the name of its
  /// middle one, as its ends belong to slabs.
  [[nodiscard]] std::vector<Why> list(std::span<const Found> found, const Found& worst,
                                      Why& described) const {
    std::vector<std::pair<std::vector<const Found*>, const Found*>>
        runs;  // The members of each, and the worst.
    for (const Found& one : found) {
      if (&one != &worst && (one.barrier.ledge || is_side_effect(one, found))) continue;
      std::size_t run = runs.size();
      while (run > 0 && runs[run - 1].second->barrier.kind != one.barrier.kind) --run;
      if (run == 0 || !goes_on(*runs[run - 1].first.back(), one)) {
        runs.emplace_back(std::vector{&one}, &one);
        continue;
      }
      runs[run - 1].first.push_back(&one);
      const Found*& chosen = runs[run - 1].second;
      if (chosen != &worst && (&one == &worst || one.barrier.ratio > chosen->barrier.ratio * 1.001F))
        chosen = &one;
    }
    std::vector<Why> all;
    for (const auto& [members, chosen] : runs) {
      all.push_back(chosen == &worst ? described : describe(*chosen));
      if (chosen->barrier.kind != Why::Kind::step_too_high) continue;
      all.back().at = members[0]->barrier.at;
      if (members.size() > 2) all.back().object = describe(*members[members.size() / 2]).object;
      if (chosen == &worst) described.object = all.back().object;
    }
    return all;
  }

  /// Whether a barrier is part of the one of its kind before it.
  [[nodiscard]] bool goes_on(const Found& before, const Found& one) const {
    constexpr double across_a_flight = 2;
    constexpr double through_a_door = 0.8;
    if (before.move.by == Move::By::ride || one.move.by == Move::By::ride) return false;
    if (one.barrier.kind == Why::Kind::closed) return describe(before).object == describe(one).object;
    if (barrier_graph_.triangle_of(one.move.from) < 0) return true;
    return distance(before.barrier.at, one.barrier.at) <
           (one.barrier.kind == Why::Kind::too_narrow ? through_a_door : across_a_flight);
  }

  /// The ends of the shortest line through a wall from one floor to the other. A shut door is thinner than
  /// its wall.
  [[nodiscard]] std::optional<std::pair<Point, Point>> thinnest_divide(const Flood& own,
                                                                       const Flood& other) const {
    constexpr double thickest = 0.4;
    constexpr double spacing = 0.5;
    int probes_left = 600;
    double least = thickest;
    std::optional<std::pair<Point, Point>> best;
    for (const std::int32_t triangle : own.triangles) {
      for (std::int32_t edge = 3 * triangle; edge < 3 * triangle + 3 && probes_left > 0; ++edge) {
        const clearance::HalfEdge& wall = clearance_.half_edges()[edge];
        if (wall.twin >= 0 || wall.width < ground_.radius()) continue;
        const Vec2 along = clearance_.half_edges()[next_edge(edge)].from - wall.from;
        const Vec2 out = left_of(along) * (-1.0 / wall.width);
        const int count = std::min(int(std::ceil(wall.width / spacing)), probes_left);
        probes_left -= count;
        for (int i = 0; i < count; ++i) {
          const Vec2 at = wall.from + along * ((i + 0.5) / count);
          const Vec2 beyond = at + out * least;
          const auto location = find_location(
              clearance_, {beyond.x, clearance_.corner_height(edge), beyond.z}, agent_.height / 2);
          if (!location || !other.has[location->triangle]) continue;
          const double thickness = least * (1 - walk(clearance_, location->triangle, beyond, at).share);
          const Vec2 before = at - out * 0.01;
          best = {{before.x, location->height(), before.z}, location->point()};
          least = thickness - 0.005;
        }
      }
    }
    return best;
  }

  [[nodiscard]] Barrier barrier_of(const Move& move) const {
    if (move.by == Move::By::way)
      return barrier_graph_.barrier_of(barrier_graph_.ways_from(move.from)[move.index]);
    if (move.by == Move::By::ride) return ride_barrier(ground_, move.index, agent_);
    const clearance::HalfEdge& portal = clearance_.half_edges()[move.index];
    if (portal.fits(ground_.radius())) return {};
    const Vec2 middle = (portal.from + clearance_.half_edges()[portal.twin].from) * 0.5;
    const auto location = location_in(clearance_, barrier_graph_.triangle_of(move.from), middle);
    return {float(2 * ground_.radius() / portal.width),
            Why::Kind::too_narrow,
            portal.width,
            {middle.x, location ? location->height() : clearance_.corner_height(std::int32_t(move.index)),
             middle.z}};
  }

  /// A tread is narrow only because its risers are too high.
  [[nodiscard]] bool is_side_effect(const Found& one, std::span<const Found> all) const {
    return one.move.by == Move::By::portal && std::any_of(all.begin(), all.end(), [&](const Found& other) {
             return other.move.by == Move::By::way &&
                    distance(other.barrier.at, one.barrier.at) < 2 * ground_.radius();
           });
  }

  static double whole_rise(const Found& one, std::span<const Found> all) {
    Interval heights;
    for (const Found& other : all) {
      if (other.barrier.kind != Why::Kind::step_too_high ||
          distance(plan(other.barrier.at), plan(one.barrier.at)) > highest_barrier)
        continue;
      heights.add(other.barrier.at.y);
      heights.add(other.barrier.at.y + other.barrier.has);
    }
    return heights.high - heights.low;
  }

  [[nodiscard]] bool is_jamb(Point at) const {
    constexpr double wall = 0.3, exactly = 0.02;
    return std::any_of(names_.doorways.begin(), names_.doorways.end(), [&](const Doorway& door) {
      const Vec2 off = plan(at - door.middle), along = unit(door.half);
      return std::abs(at.y - door.middle.y) < wall && std::abs(cross(off, along)) < wall &&
             std::abs(std::abs(dot(off, along)) - norm(door.half) - wall / 2) < wall / 2 + exactly;
    });
  }

  /// What stands at an end of a portal. Of two things, it is the one that is no jamb, and then the lower,
  /// since furniture is lower than walls.
  [[nodiscard]] const scene::Triangle* beside(std::uint32_t edge, Point middle) const {
    const clearance::HalfEdge& portal = clearance_.half_edges()[edge];
    const scene::Triangle* chosen = nullptr;
    double lowest = infinity;
    for (const double height : {clearance_.profile().step + 0.05, agent_.height / 2, agent_.height - 0.05}) {
      for (const Vec2 end : {portal.from, clearance_.half_edges()[portal.twin].from}) {
        // Aslant, so as to meet a wall with no thickness that ends there too.
        const Vec2 out = (end - plan(middle)) * (0.04 / portal.width);
        const auto at = [&](Vec2 point) { return Point{point.x, middle.y + height, point.z}; };
        const auto hit =
            scene_.first_hit(at(end - out + left_of(out)), at(end + out * 1.5 - left_of(out) * 0.5));
        if (!hit) continue;
        const auto& [a, b, c] = hit->triangle->corners;
        const double top = is_jamb({end.x, middle.y, end.z}) ? infinity : std::max({a.y, b.y, c.y});
        if (chosen != nullptr && top >= lowest) continue;
        chosen = hit->triangle;
        lowest = top;
      }
      if (chosen != nullptr) break;
    }
    return chosen;
  }

  [[nodiscard]] Why describe(const Found& found) const {
    const Barrier& barrier = found.barrier;
    Why why = {.kind = barrier.kind, .at = barrier.at};
    if (found.move.by == Move::By::ride) {
      why.object = ground_.links().link_of(found.move.index).name;
    } else if (barrier.kind == Why::Kind::closed) {
      why.object = barrier.cause != nullptr ? names_.of_triangle(*barrier.cause)
                                            : names_.of_closed_zone(std::size_t(barrier.has));
    } else {
      const std::array needs = {2 * agent_.radius, agent_.height, clearance_.profile().step, agent_.slope};
      why.has = barrier.has;
      why.needs = needs[std::size_t(barrier.kind)];
      const scene::Triangle* cause =
          found.move.by == Move::By::portal ? beside(found.move.index, barrier.at) : barrier.cause;
      if (cause != nullptr) why.object = names_.of_triangle(*cause);
    }
    return why;
  }

  const Ground& ground_;
  const clearance::ClearanceMesh& clearance_;
  const BarrierGraph& barrier_graph_;
  const scene::Scene& scene_;
  const Agent& agent_;
  const WhyNames& names_;
};

}  // namespace

Why explain(const Ground& ground, const BarrierGraph& barrier_graph, const navmesh::Position& from,
            std::span<const navmesh::Position> goals, const Agent& agent, const WhyNames& names) {
  const Explainer explainer(ground, barrier_graph, agent, names);
  const auto path = find_minimax_path(ground, barrier_graph, from, goals, agent);
  const auto why = path ? explainer.worst_on(*path) : std::nullopt;
  return why && !is_far_fetched(*why) ? *why : explainer.disconnected(from, goals, why);
}

std::optional<Why> explain_on_floor(const Ground& ground, const navmesh::Position& from,
                                    std::span<const navmesh::Position> goals, const Agent& agent,
                                    const WhyNames& names) {
  constexpr Agent person = {};
  // Such an agent may come closer to fitting a way that is not on its floor.
  if (agent.step < person.step || agent.slope < person.slope || agent.height > person.height ||
      ground.scene().has_closures())
    return {};
  const BarrierGraph floor(ground.clearance());
  const auto path = find_minimax_path(ground, floor, from, goals, agent);
  auto why = path ? Explainer(ground, floor, agent, names).worst_on(*path) : std::nullopt;
  const bool is_walked = why && (why->kind == Why::Kind::closed ||
                                 (why->kind == Why::Kind::too_narrow && why->has >= 2 * person.radius));
  return is_walked ? why : std::nullopt;
}

}  // namespace voxway::explain
