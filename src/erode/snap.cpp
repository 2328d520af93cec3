// Chooses the floor that a point in space belongs to, and the standing place on it. Each facet in range
// offers its nearest point, and the scene is asked by ray casting what lies between. Winding is not trusted,
// so the inside of an object is known only by this: it has no floor with room for the agent, and faces
// enclose it.
//
// Invariant: a point leaves an object that it is in, but passes through nothing else.
#include "erode/snap.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "base/sort_stably.hpp"

namespace voxway::erosion {
namespace {

/// A point of a facet near the point being snapped.
struct Landing {
  double distance;
  clearance::FacetRef ref;
  Vec2 at;
};

/// The box in which floor is looked for, to snap a point by at most `reach`.
Box snap_range(Point point, double reach, const clearance::Profile& profile) {
  return Box{point - Point{reach, reach, reach},
             point + Point{reach, std::max(profile.step, sunk_tolerance), reach}}
      .grown({end_tolerance, end_tolerance, end_tolerance});
}

std::optional<navmesh::Position> standing_from(const Erosion& erosion, const clearance::FloorPoint& origin,
                                               Point point, double reach) {
  const auto position = erosion.nearest_standing(origin, plan(point), reach);
  return position && distance(position->point(), point) <= reach ? position : std::nullopt;
}

bool is_above_a_step(const clearance::FloorPoint& location, Point point, const clearance::Profile& profile) {
  return location.height() > point.y + profile.step + end_tolerance;
}

/// A standing place in sight of the floor that the point is on. Empty where the scene has to be asked: off
/// the floor, sunk in it by more than a step, or on a face.
std::optional<navmesh::Position> snap_along_floor(const Erosion& erosion, Point point, double reach) {
  const clearance::ClearanceMesh& clearance = erosion.clearance();
  const double rise = snap_range(point, reach, clearance.profile()).max.y - point.y;
  const auto origin = find_location(clearance, point, std::min(rise, reach + end_tolerance));
  if (!origin || is_above_a_step(*origin, point, clearance.profile())) return {};
  const auto location = standing_from(erosion, *origin, point, reach + end_tolerance);
  const bool on_face =
      location && location->at != origin->at &&
      nearest_wall(clearance, origin->triangle, origin->at, origin->at, face_tolerance).edge >= 0;
  return on_face ? std::nullopt : location;
}

/// Snaps a point that is in the air, on a face, in or under an object, or on one too small to stand on.
class Snapper {
 public:
  Snapper(const Erosion& erosion, const scene::Scene& scene, Point point, const IsSolid& is_solid)
      : erosion_(erosion),
        clearance_(erosion.clearance()),
        scene_(scene),
        profile_(clearance_.profile()),
        point_(point),
        radius_(erosion.radius()),
        is_solid_(is_solid) {}

  /// It looks further only if it has no place yet, or just one that is a last resort.
  std::optional<navmesh::Position> run(double reach) {
    for (double range = std::min(reach, 1.0);; range = std::min(reach, 4 * range)) {
      const auto [position, rank] = best_within(range);
      if (rank < most_faces || range == reach) return position;
    }
  }

 private:
  // Landings are ranked by the faces between them and the point, and only then by distance.
  static constexpr int most_faces = 16;
  static constexpr int climbing = 4 * most_faces;  // From the floor that the point rests on, onto something.
  static constexpr int barred = 4 * climbing;

  /// With its rank.
  std::pair<std::optional<navmesh::Position>, int> best_within(double reach) {
    find_landings(reach);
    if (!is_solid_) choose_side();
    reach += end_tolerance;
    const double sole = profile_.height / 32;  // A point this near over a face is at its level.
    const bool rests = count_faces(point_ + Point{0, face_tolerance, 0}, point_ - Point{0, sole, 0}) > 0;
    std::map<std::int32_t, std::optional<navmesh::Position>> searched;
    std::optional<navmesh::Position> best;
    int fewest = barred;
    double least = infinity;
    for (const Landing& landing : landings_) {
      if (fewest == 0 && landing.distance >= least) break;
      const auto landed = location_on(clearance_, landing.ref, landing.at);
      if (!landed) continue;
      int rank = rests && is_above_a_step(*landed, point_, profile_) ? climbing : 0;
      // A triangle is convex, so one search serves all the facets in it. That costs more than the rays do.
      auto known = searched.find(landed->triangle);
      std::optional<int> faces;
      if (known == searched.end()) {
        faces = faces_to(*landed);
        if (faces == barred || rank + *faces > fewest) continue;
        const auto found = standing_from(erosion_, *landed, point_, fewest == 0 ? least : reach);
        known = searched.emplace(landed->triangle, found).first;
      }
      const auto& location = known->second;
      if (!location || (is_solid_ && is_solid_(*location))) continue;
      const double away = distance(location->point(), point_);
      const auto is_better = [&] { return rank < fewest || (rank == fewest && away < least); };
      if (!is_better()) continue;
      if (!faces) faces = faces_to(*landed);
      rank += *faces;
      // The facet that is landed on is an accident of the partition. So a place that lies beyond a wall comes
      // last, even if the point sees a facet that leads there.
      if (const auto floor = faces > 0 ? floor_under(clearance_, location->point()) : std::nullopt)
        rank += faces_to(*floor) == barred ? 2 * most_faces : 0;
      if (rank >= barred || !is_better()) continue;
      best = location;
      fewest = rank;
      least = away - end_tolerance;
    }
    return {best, fewest};
  }

  void find_landings(double reach) {
    const Box range = snap_range(point_, reach, profile_);
    landings_.clear();
    open_floor_.reset();
    clearance_.facets_near(range, [&](const clearance::FacetRef& ref) {
      const Vec2 on = nearest_inside(ref.tile->corners_of(*ref.facet), plan(point_));
      const double height = ref.facet->plane.at(on);
      const double away = distance(point_, {on.x, height, on.z});
      if (away <= reach + end_tolerance && height <= range.max.y) landings_.push_back({away, ref, on});
    });
    sort_stably(landings_.begin(), landings_.end(),
                [](const Landing& a, const Landing& b) { return a.distance < b.distance; });
  }

  /// How far a component reaches from the point; or 0, if it has no room for the agent. The middles of its
  /// triangles and edges stand for its medial axis.
  [[nodiscard]] double extent_of(std::uint32_t component) const {
    bool room = false;
    double extent = 0;
    for (auto triangle = clearance_.first_triangle(component);
         triangle < clearance_.first_triangle(component + 1); ++triangle) {
      const auto corners = clearance_.corners_of(triangle);
      for (std::size_t i = 0; i < 3; ++i) {
        extent = std::max(extent, distance(corners[i], plan(point_)));
        for (const Vec2 at : {(corners[i] + corners[(i + 1) % 3]) * 0.5, centre_of(corners)})
          room = room || nearest_wall(clearance_, triangle, at, at, radius_).edge < 0;
      }
    }
    return room ? extent : 0;
  }

  /// Finds whether the point is over open floor. A face with such floor on both sides may be that of a
  /// pillar. The floor outside surrounds the floor inside, so it reaches further, and the other is dropped.
  void choose_side() {
    std::vector<std::pair<double, std::uint32_t>> sides;
    double level = 0;
    for (const Landing& landing : landings_) {
      if (distance(landing.at, plan(point_)) > face_tolerance + index_padding) continue;
      const auto landed = location_on(clearance_, landing.ref, landing.at);
      if (!landed) continue;
      const clearance::FloorPoint& location = *landed;
      const std::uint32_t component = clearance_.component_of(location.ref);
      if (is_above_a_step(location, point_, profile_) ||
          (!sides.empty() && std::abs(location.height() - level) > profile_.step) ||
          std::any_of(sides.begin(), sides.end(),
                      [&](const auto& side) { return side.second == component; }) ||
          count_faces(sight_from(location)) > 0)
        continue;
      if (const double extent = extent_of(component); extent > 0) {
        level = location.height();
        sides.emplace_back(extent, component);
      }
    }
    if (const auto largest = std::max_element(sides.begin(), sides.end()); largest != sides.end()) {
      open_floor_ = largest->second;
      sides.erase(largest);
    }
    for (const auto& side : sides) {
      std::erase_if(landings_, [&](const Landing& landing) {
        return clearance_.component_of(landing.ref) == side.second;
      });
    }
  }

  struct Ray {
    Point from;
    Point to;
  };

  /// From `eye` over a landing to the point, or to straight above it. It stops short of a face that the point
  /// is on.
  [[nodiscard]] Ray ray_from(const clearance::FloorPoint& landing, double eye, double least_height) const {
    const Vec2 back = landing.at - plan(point_);
    const Vec2 to = plan(point_) + back * (face_tolerance / std::max(norm(back), face_tolerance));
    return {{landing.at.x, eye, landing.at.z}, {to.x, std::max(eye, least_height), to.z}};
  }
  [[nodiscard]] double knee() const {
    return std::min(profile_.step + profile_.height / 36, profile_.height / 2);
  }
  [[nodiscard]] double head() const { return 0.98 * profile_.height; }
  [[nodiscard]] Ray sight_from(const clearance::FloorPoint& landing) const {
    const double height = point_.y + face_tolerance;
    return ray_from(landing, std::clamp(height, landing.height() + knee(), landing.height() + head()),
                    height);
  }

  /// Faces that coincide count as one.
  [[nodiscard]] int count_faces(Point from, Point to, int most = 1) const {
    int count = 0;
    while (count < most) {
      const auto hit = scene_.first_hit(from, to);
      if (!hit) break;
      ++count;
      const double share = hit->share + end_tolerance / distance(from, to);
      if (share >= 1) break;
      from = from + (to - from) * share;
    }
    return count;
  }
  [[nodiscard]] int count_faces(Ray ray, int most = 1) const { return count_faces(ray.from, ray.to, most); }

  /// Whether a ray that has come in through a face would soon meet another, beyond the point.
  [[nodiscard]] bool has_far_side(Ray ray) const {
    const Point way = {ray.to.x - ray.from.x, 0, ray.to.z - ray.from.z};
    if (norm(way) == 0) return false;
    const Point ahead = way * (1 / norm(way));
    const double deepest =
        2 * radius_ + profile_.height / 2;  // A tall object with no room: a wall, or shelves.
    return count_faces(ray.to + ahead * (2 * face_tolerance), ray.to + ahead * deepest) > 0;
  }

  /// Whether the point is between the two faces of a wall, which a drawing often leaves open at its ends.
  [[nodiscard]] bool is_in_cavity(Ray ray) const {
    const double thickest = std::min(2 * radius_, profile_.height / 5);
    const Vec2 way = plan(ray.to - ray.from);
    if (way == Vec2{}) return false;
    const Point across = Point{way.x, 0, way.z} * (thickest / norm(way));
    const auto behind = scene_.first_hit(ray.to, ray.to - across);
    const auto ahead = scene_.first_hit(ray.to, ray.to + across);
    return behind && ahead && behind->share + ahead->share < 1;
  }

  /// The faces between a landing and the point, or `barred` if they may not be those of an object around it.
  [[nodiscard]] int faces_to(const clearance::FloorPoint& landing) const {
    const Ray sight = sight_from(landing);
    int low = count_faces(sight, 2);
    if (low == 0) return 0;
    const Ray over = ray_from(landing, landing.height() + head(), point_.y + knee());
    if (open_floor_) {
      const bool joined = clearance_.component_of(landing.ref) == *open_floor_;
      return joined && low == 1 && is_in_cavity(sight) && is_in_cavity(over) ? 2 : barred;
    }
    if (is_solid_) return low == 1 ? low : barred;
    const int high = count_faces(over, 2);
    // What reaches over the agent's head may be a wall, so it is left by one face only.
    if (high > 0) return low == 1 && high == 1 && has_far_side(over) ? 2 : barred;
    if (low > 1) low = count_faces(sight, most_faces);
    if (low == most_faces) return barred;
    const bool covered = count_faces({point_.x, sight.to.y, point_.z}, {point_.x, over.to.y, point_.z}) > 0;
    return covered || has_far_side(sight) ? low : barred;
  }

  const Erosion& erosion_;
  const clearance::ClearanceMesh& clearance_;
  const scene::Scene& scene_;
  const clearance::Profile& profile_;
  Point point_;
  double radius_;
  const IsSolid& is_solid_;
  std::vector<Landing> landings_;            // Nearest first.
  std::optional<std::uint32_t> open_floor_;  // The component that the point is over, if that has room.
};

}  // namespace

std::optional<navmesh::Position> snap(const Erosion& erosion, const scene::Scene& scene, Point point,
                                      double reach, const IsSolid& is_solid) {
  auto position = is_solid ? std::nullopt : standing_at(erosion.navmesh(), point, reach);
  if (!position && !is_solid) position = snap_along_floor(erosion, point, reach);
  return position ? position : Snapper(erosion, scene, point, is_solid).run(reach);
}

}  // namespace voxway::erosion
