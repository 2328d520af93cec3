// The nearest point of the free space of a disc. Candidates are the vertices of the walls' offset curves, and
// the projections of the point onto them, tried nearest first.
//
// Invariant: the result is a radius from every wall, and is not through a wall from the point.
#include "path/snap.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

#include "search/heap.hpp"

namespace voxway {
namespace {

/// The nearest standing place is a radius away from one wall or from two. Walls join the problem only when
/// they rule out a candidate, so a point beside one wall costs little however many others are near.
class StandingSearch {
 public:
  std::optional<Location> run(const NavMesh& navmesh, const Location& origin, Vec2 target, double radius,
                              double reach, std::span<const std::uint8_t> allowed) {
    constexpr std::size_t most_walls = 200;
    target_ = target;
    radius_ = radius;
    reach_ = reach;
    candidates_.clear();
    walls_.clear();
    lines_.clear();
    centres_.clear();
    add_candidate(target);
    while (!candidates_.empty() && walls_.size() < most_walls) {
      const Vec2 at = candidates_.pop().at;
      if (std::any_of(lines_.begin(), lines_.end(), [&](const Segment& wall) { return is_near(wall, at); }))
        continue;
      const WalkEnd end = walk(navmesh, origin.triangle, origin.at, at);
      std::int32_t wall = end.wall >= 0
                              ? end.wall
                              : nearest_wall(navmesh, end.triangle, at, at, radius - width_slack / 10).edge;
      if (wall < 0 && !allowed.empty() && allowed[end.triangle] == 0) {
        // It is beyond a gap that is too narrow, so the answer may be where the gap's sides stop the disc.
        wall = nearest_wall(navmesh, origin.triangle, origin.at, at, radius).edge;
        if (wall < 0) continue;
      }
      if (wall < 0) return at == origin.at ? origin : move_straight(navmesh, origin, at, 0);
      if (std::find(walls_.begin(), walls_.end(), wall) != walls_.end()) continue;
      walls_.push_back(wall);
      add_wall(navmesh.half_edges()[wall].from, navmesh.half_edges()[next_edge(wall)].from);
    }
    return {};
  }

 private:
  struct Candidate {
    double squared;
    Vec2 at;
    bool operator<(const Candidate& other) const {
      return std::tie(squared, at.x, at.z) < std::tie(other.squared, other.at.x, other.at.z);
    }
  };
  struct Segment {
    Vec2 from;
    Vec2 direction;
    double length;
  };

  [[nodiscard]] Vec2 offset_start(const Segment& wall) const {
    return wall.from + left_of(wall.direction) * radius_;
  }

  [[nodiscard]] bool is_near(const Segment& wall, Vec2 at) const {
    const Vec2 gap =
        at - wall.from - wall.direction * std::clamp(dot(at - wall.from, wall.direction), 0.0, wall.length);
    return dot(gap, gap) < (radius_ - width_slack) * (radius_ - width_slack);
  }

  void add_candidate(Vec2 at) {
    if (const double squared = dot(at - target_, at - target_); squared <= reach_ * reach_)
      candidates_.push({squared, at});
  }

  void add_along(const Segment& wall, double along) {
    if (along >= 0 && along <= wall.length) add_candidate(offset_start(wall) + wall.direction * along);
  }

  void add_crossings(const Segment& wall, Vec2 centre) {
    const Vec2 offset = centre - offset_start(wall);
    const double across = cross(wall.direction, offset);
    if (std::abs(across) > radius_) return;
    const double half = std::sqrt(radius_ * radius_ - across * across);
    for (const double side : {-half, half}) add_along(wall, dot(wall.direction, offset) + side);
  }

  void add_wall(Vec2 from, Vec2 to) {
    const double length = distance(from, to);
    if (length > 0) {
      const Segment wall = {from, (to - from) * (1 / length), length};
      add_along(wall, std::clamp(dot(target_ - from, wall.direction), 0.0, length));
      for (const Segment& other : lines_) {
        const double sine = cross(wall.direction, other.direction);
        if (std::abs(sine) > 1e-9)
          add_along(wall, cross(offset_start(other) - offset_start(wall), other.direction) / sine);
      }
      for (const Vec2 centre : centres_) add_crossings(wall, centre);
      lines_.push_back(wall);
    }
    add_corner(from);
    add_corner(to);
  }

  void add_corner(Vec2 centre) {
    if (std::find(centres_.begin(), centres_.end(), centre) != centres_.end()) return;
    if (centre != target_) add_candidate(centre + (target_ - centre) * (radius_ / distance(target_, centre)));
    for (const Segment& wall : lines_) add_crossings(wall, centre);
    for (const Vec2 other : centres_) {
      const Vec2 half = (other - centre) * 0.5;
      const double squared = dot(half, half);
      if (squared > radius_ * radius_) continue;
      const Vec2 aside = left_of(half) * std::sqrt(radius_ * radius_ / squared - 1);
      add_candidate(centre + half + aside);
      add_candidate(centre + half - aside);
    }
    centres_.push_back(centre);
  }

  Vec2 target_;
  double radius_ = 0;
  double reach_ = 0;
  Heap<Candidate> candidates_;
  std::vector<std::int32_t> walls_;
  std::vector<Segment> lines_;
  std::vector<Vec2> centres_;
};

/// A point of a facet near the point being snapped.
struct Landing {
  double distance;
  Vec2 at;
  FacetRef ref;
};

std::vector<Landing> landings_near(const NavMesh& navmesh, Point point, const Box& range, double reach) {
  std::vector<Landing> landings;
  navmesh.facets_near(range, [&](const FacetRef& ref) {
    const Vec2 on = nearest_inside(ref.tile->corners_of(*ref.facet), plan(point));
    const double height = ref.facet->plane.at(on);
    const double away = distance(point, {on.x, height, on.z});
    if (away <= reach && height <= range.max.y) landings.push_back({away, on, ref});
  });
  std::stable_sort(landings.begin(), landings.end(),
                   [](const Landing& a, const Landing& b) { return a.distance < b.distance; });
  return landings;
}

std::optional<Location> standing_from(const NavMesh& navmesh, const Location& origin, Point point,
                                      double radius, double reach) {
  const auto location = nearest_standing(navmesh, origin, plan(point), radius, reach);
  if (!location || distance(location->point(), point) > reach) return {};
  return location;
}

}  // namespace

std::optional<Location> nearest_standing(const NavMesh& navmesh, const Location& origin, Vec2 target,
                                         double radius, double reach, std::span<const std::uint8_t> allowed) {
  thread_local StandingSearch search;
  return search.run(navmesh, origin, target, radius, reach, allowed);
}

Box snap_range(Point point, double reach, const Profile& profile) {
  constexpr double sunk = 0.3;  // A point further under a floor than this is not on that storey.
  return Box{point - Point{reach, reach, reach}, point + Point{reach, std::max(profile.step, sunk), reach}}
      .grown({end_tolerance, end_tolerance, end_tolerance});
}

std::optional<Location> snap_along_floor(const NavMesh& navmesh, Point point, double radius, double reach) {
  const double rise = snap_range(point, reach, navmesh.profile()).max.y - point.y;
  const auto origin = find_location(navmesh, point, std::min(rise, reach + end_tolerance));
  return origin ? standing_from(navmesh, *origin, point, radius, reach + end_tolerance) : std::nullopt;
}

std::optional<Location> snap(const NavMesh& navmesh, const Scene& scene, Point point, double radius,
                             double reach) {
  constexpr int most_attempts = 48;
  if (const auto location = snap_along_floor(navmesh, point, radius, reach)) return location;
  const Box range = snap_range(point, reach, navmesh.profile());
  reach += end_tolerance;

  // The point is in the air, under furniture, or on something too small to stand on.
  std::optional<Location> best;
  int attempts = 0;
  for (const Landing& landing : landings_near(navmesh, point, range, reach)) {
    if (landing.distance >= reach || ++attempts > most_attempts) break;
    const double lift = std::min(navmesh.profile().step + 0.05, navmesh.profile().height / 2);
    const Point knee = {landing.at.x, landing.ref.facet->plane.at(landing.at) + lift, landing.at.z};
    // The line of sight stops just short of the point: one on the face of a wall belongs to both its sides.
    const Point sight = Point{point.x, std::max(point.y, knee.y), point.z} - knee;
    if (norm(sight) > end_tolerance &&
        scene.first_hit(knee, knee + sight * (1 - end_tolerance / norm(sight))))
      continue;
    const auto origin = location_on(navmesh, landing.ref, landing.at);
    if (const auto location = origin ? standing_from(navmesh, *origin, point, radius, reach) : std::nullopt) {
      best = location;
      reach = distance(location->point(), point) - end_tolerance;
    }
  }
  return best;
}

}  // namespace voxway
