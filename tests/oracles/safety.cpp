// Two tests at every 2 cm of a route. Feelers follow the floor outward in 1 cm steps, which finds drops,
// rises, slopes and low ceilings. Then the body, above the highest floor felt, is measured exactly against
// the triangles, which finds what is too thin for a feeler.
#include "oracles/safety.hpp"

#include <numbers>

#include "geometry/vector.hpp"

namespace voxway::test {
namespace {

using Face = SafetyCheck::Face;
using Faces = std::vector<const Face*>;

constexpr double slack = 0.01;
constexpr double slope_slack = 0.5;  // Degrees.
constexpr double fine_step = 0.01;
constexpr double tread = 0.1;
constexpr double widest_gap = 0.16;
constexpr double longest_bevel = 1;

Faces touching(const Faces& faces, Point low, Point high) {
  Faces found;
  for (const Face* face : faces)
    if (face->low.x <= high.x && face->high.x >= low.x && face->low.z <= high.z && face->high.z >= low.z &&
        face->low.y <= high.y && face->high.y >= low.y)
      found.push_back(face);
  return found;
}

std::optional<double> height_at(const Face& face, Vec2 at) {
  if (at.x < face.low.x || at.x > face.high.x || at.z < face.low.z || at.z > face.high.z) return {};
  const auto& [a, b, c] = face.corners;
  const double area = cross(plan(b - a), plan(c - a));
  const double u = cross(at - plan(a), plan(c - a)) / area;
  const double v = cross(plan(b - a), at - plan(a)) / area;
  if (!(u >= -1e-9 && v >= -1e-9 && u + v <= 1 + 1e-9)) return {};
  return a.y + u * (b.y - a.y) + v * (c.y - a.y);
}

/// The distance in plan from the segment to a convex polygon.
double plan_distance(const std::vector<Point>& polygon, Vec2 a, Vec2 b) {
  double least = infinity;
  bool left = false;
  bool right = false;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec2 p = plan(polygon[i]);
    const Vec2 q = plan(polygon[(i + 1) % polygon.size()]);
    const double side = cross(q - p, a - p);
    if (side * cross(q - p, b - p) < 0 && cross(b - a, p - a) * cross(b - a, q - a) < 0) return -1;
    (side > 0 ? left : right) = true;
    least = std::min({least, distance(a, nearest_on_segment(a, p, q)),
                      distance(b, nearest_on_segment(b, p, q)), distance(p, nearest_on_segment(p, a, b))});
  }
  double area = 0;
  for (std::size_t i = 2; i < polygon.size(); ++i)
    area += cross(plan(polygon[i - 1] - polygon[0]), plan(polygon[i] - polygon[0]));
  return left != right && std::abs(area) > 1e-6 ? 0 : least;
}

Vec2 heading(double radians) { return {std::cos(radians), std::sin(radians)}; }

std::string text(Point at) {
  return std::to_string(at.x) + "," + std::to_string(at.y) + "," + std::to_string(at.z);
}

/// The last few heights that a feeler met.
class Trail {
 public:
  explicit Trail(double height) { heights_.fill(height); }
  [[nodiscard]] double back(unsigned steps) const { return heights_[(last_ - steps) % heights_.size()]; }
  [[nodiscard]] Vec2 at() const { return at_; }
  [[nodiscard]] double before_drop() const { return before_drop_; }
  void add(Vec2 at, double height) {
    if (height < back(0) - slack) before_drop_ = std::max(back(0), back(1));
    at_ = at;
    heights_[++last_ % heights_.size()] = height;
  }

 private:
  std::array<double, 16> heights_;
  unsigned last_ = 0;
  Vec2 at_;
  double before_drop_ = -infinity;
};

/// An agent among the triangles near it.
class SweptBody {
 public:
  SweptBody(const SafetyCheck& check, Faces faces, const Agent& agent, const std::vector<Zone>& closed,
            bool strict, bool coarse)
      : check_(check),
        faces_(std::move(faces)),
        agent_(agent),
        closed_(closed),
        strict_(strict),
        feeler_step_(coarse ? 2 * fine_step : fine_step),
        stride_(coarse ? 0.08 : 0.02),
        fan_(strict   ? 240
             : coarse ? 6
                      : 24),
        reach_(agent.radius - slack),
        step_(agent.step + slack + stride_ / 2 * std::tan(agent.slope * std::numbers::pi / 180)) {}

  /// What is wrong with the straight walk from `a` to `b`.
  std::string fault(Point a, Point b) {
    const int strides = 1 + static_cast<int>(distance(plan(a), plan(b)) / stride_);
    const double sideways = std::atan2(b.z - a.z, b.x - a.x) + std::numbers::pi / 2;
    Trail trail(a.y);
    for (int i = 0; i <= 2 * strides; ++i) {
      const Point at = a + (b - a) * (0.5 * i / strides);
      std::string found = fault_along(plan(at), trail);
      if (found.empty() && i % 2 == 0)
        found = fault_around(at, sideways, i == 0 || i == 2 * strides ? fan_ : 2);
      if (!found.empty()) return found + ", with the feet at " + text(at);
    }
    return fault_above(a, b);
  }

 private:
  struct Hit {
    double y = -infinity;
    const Face* face = nullptr;
  };

  [[nodiscard]] bool is_steep(const Face& face) const { return face.slope > agent_.slope + slope_slack; }

  /// The highest surface within a step of `y`.
  [[nodiscard]] Hit ground(Vec2 at, double y) const {
    Hit best;
    for (const Face* face : check_.lying_near(at.x, at.z)) {
      if (face->low.y > y + step_ || face->high.y < y - step_) continue;
      const auto height = height_at(*face, at);
      if (height && std::abs(*height - y) <= step_ && *height > best.y) best = {*height, face};
    }
    return best;
  }

  /// Whether there is ground on two opposite sides of a point without any, near enough to be stepped across.
  [[nodiscard]] bool is_bridged(Vec2 at, double y, bool steep_is_gap = false) const {
    const auto is_gap = [&](const Hit& hit) {
      return hit.face == nullptr || (steep_is_gap && is_steep(*hit.face));
    };
    const auto gap = [&](Vec2 direction) {
      double along = 0;
      while (along <= widest_gap && is_gap(ground(at + direction * (along + fine_step), y)))
        along += fine_step;
      return along;
    };
    for (int i = 0; i < 16; ++i) {
      const Vec2 direction = heading(i * std::numbers::pi / 16);
      if (gap(direction) + gap(direction * -1) <= widest_gap) return true;
    }
    return false;
  }

  /// Whether a steep surface rises no more than a step in all, straight up and down its slope.
  [[nodiscard]] bool is_bevel(Vec2 at, const Hit& hit) const {
    const auto& [a, b, c] = hit.face->corners;
    const Vec2 fall = plan(cross(b - a, c - a));
    double low = hit.y;
    double high = hit.y;
    for (const double sign : {-1.0, 1.0}) {
      Hit next = hit;
      for (double along = 0; along < longest_bevel && next.face != nullptr && is_steep(*next.face);) {
        low = std::min(low, next.y);
        high = std::max(high, next.y);
        along += fine_step;
        next = ground(at + fall * (sign * along / norm(fall)), next.y);
      }
    }
    return high - low <= agent_.step + slack;
  }

  /// What is wrong with the floor at one point. `y` goes in as the last height felt and comes out as this
  /// one.
  std::string fault_at(Vec2 at, double& y) {
    const Hit hit = ground(at, y);
    if (hit.face == nullptr) return !strict_ && is_bridged(at, y) ? "" : "no floor";
    y = hit.y;
    lowest_floor_ = std::min(lowest_floor_, y);
    highest_floor_ = std::max(highest_floor_, y);
    if (is_steep(*hit.face) && (strict_ || !(is_bevel(at, hit) || is_bridged(at, y, true))))
      return "too steep";
    for (const Face* face : check_.lying_near(at.x, at.z)) {
      if (face->high.y <= y + agent_.step || face->low.y >= y + agent_.height) continue;
      const auto above = height_at(*face, at);
      if (above && *above > y + agent_.step + slack && *above < y + agent_.height - slack)
        return std::to_string(*above - y) + " m of headroom";
    }
    for (const Zone& zone : closed_)
      if (at.x > zone.min.x && at.x < zone.max.x && at.z > zone.min.z && at.z < zone.max.z &&
          y >= zone.min.y && y <= zone.max.y)
        return "closed zone " + zone.name;
    return {};
  }

  /// Whether a feeler has dropped between two higher floors that are a gap apart.
  [[nodiscard]] bool is_in_gap(const Trail& trail) const {
    for (int i = 0; i < 16 && trail.before_drop() > trail.back(0); ++i) {
      const Vec2 aside = heading(i * std::numbers::pi / 16) * 0.05;
      if (std::min(ground(trail.at() + aside, trail.before_drop()).y,
                   ground(trail.at() - aside, trail.before_drop()).y) > trail.back(0) + slack)
        return true;
    }
    return false;
  }

  /// The same for the next point of a feeler. One that has dipped into a gap goes on from the height that it
  /// had before.
  std::string fault_along(Vec2 at, Trail& trail) {
    double y = trail.back(0);
    std::string found = fault_at(at, y);
    if (!strict_ && !found.empty() && is_in_gap(trail)) found = fault_at(at, y = trail.before_drop());
    if (strict_ && found.empty() && std::abs(y - trail.back(unsigned(tread / fine_step) + 2)) > agent_.step)
      found = "a run of ledges";
    trail.add(at, y);
    return found;
  }

  std::string fault_around(Point feet, double first_heading, int feelers) {
    Trail under(feet.y);
    if (std::string found = fault_along(plan(feet), under); !found.empty()) return found;
    const int steps = static_cast<int>(std::ceil(reach_ / feeler_step_));
    for (int feeler = 0; feeler < feelers; ++feeler) {
      const Vec2 direction = heading(first_heading + 2 * std::numbers::pi * feeler / feelers);
      Trail trail = under;
      for (int i = 1; i <= steps; ++i) {
        const Vec2 at = plan(feet) + direction * (reach_ * i / steps);
        const std::string found = fault_along(at, trail);
        if (!found.empty())
          return found + " " + std::to_string(reach_ * i / steps) + " m away, at " +
                 text({at.x, trail.back(0), at.z});
      }
    }
    return {};
  }

  [[nodiscard]] std::string fault_above(Point a, Point b) const {
    if (lowest_floor_ > highest_floor_) return {};
    const double low = highest_floor_ + agent_.step + 2 * slack;
    const double high = lowest_floor_ + agent_.height - slack;
    for (const Face* face : faces_) {
      if (face->high.y < low || face->low.y > high) continue;
      const std::vector<Point> corners(face->corners.begin(), face->corners.end());
      const double room =
          plan_distance(clipped(clipped(corners, &Point::y, low, 1), &Point::y, high, -1), plan(a), plan(b));
      // With no radius to keep, only going through a wall is a fault, and not by the slack.
      if (room < reach_ && (reach_ > 0 || is_deep_crossing(*face, a, b)))
        return std::to_string(std::max(room, 0.0)) + " m from the triangle at " + text(face->corners[0]) +
               ", between " + text(a) + " and " + text(b);
    }
    return {};
  }

  static bool is_deep_crossing(const Face& face, Point a, Point b) {
    const auto& [p, q, r] = face.corners;
    const Point normal = cross(q - p, r - p);
    return std::min(std::abs(dot(a - p, normal)), std::abs(dot(b - p, normal))) > slack * norm(normal);
  }

  const SafetyCheck& check_;
  Faces faces_;
  const Agent& agent_;
  const std::vector<Zone>& closed_;
  bool strict_;
  double feeler_step_;
  double stride_;
  int fan_;
  double reach_;
  double step_;  ///< The most that the floor may change in one step of a feeler.
  double lowest_floor_ = infinity;
  double highest_floor_ = -infinity;
};

}  // namespace

std::vector<Point> clipped(const std::vector<Point>& polygon, double Point::* axis, double at, double sign) {
  std::vector<Point> kept;
  kept.reserve(polygon.size() + 1);
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Point a = polygon[i];
    const Point b = polygon[(i + 1) % polygon.size()];
    const double from = sign * (a.*axis - at);
    const double to = sign * (b.*axis - at);
    if (from >= 0) kept.push_back(a);
    if (from * to < 0) kept.push_back(a + (b - a) * (from / (from - to)));
  }
  return kept;
}

double slope_of(const Triangle& triangle) {
  const Point normal = cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
  return std::atan2(norm(plan(normal)), std::abs(normal.y)) * 180 / std::numbers::pi;
}

SafetyCheck::SafetyCheck(const Model& model, Doubt doubt) : strict_(doubt == Doubt::strict) {
  for (const auto& [i, j, k] : model.triangles) {
    const Point a = model.vertices[i];
    const Point b = model.vertices[j];
    const Point c = model.vertices[k];
    if (norm(cross(b - a, c - a)) > 1e-12)
      faces_.push_back({{a, b, c}, lowest(a, lowest(b, c)), highest(a, highest(b, c)), slope_of({a, b, c})});
  }
  for (const Zone& zone : model.site.zones)
    if (zone.closed) closed_.push_back(zone);
  for (const Face& face : faces_) {
    low_ = lowest(low_, face.low);
    high_ = highest(high_, face.high);
  }
  buckets_.resize(std::size_t{buckets_across} * buckets_across);
  for (const Face& face : faces_) {
    if (face.slope >= 89.9) continue;
    for (int z = bucket_along(&Point::z, face.low.z); z <= bucket_along(&Point::z, face.high.z); ++z)
      for (int x = bucket_along(&Point::x, face.low.x); x <= bucket_along(&Point::x, face.high.x); ++x)
        buckets_[z * buckets_across + x].push_back(&face);
  }
}

int SafetyCheck::bucket_along(double Point::* axis, double at) const {
  return static_cast<int>(std::clamp((at - low_.*axis) / (high_.*axis - low_.*axis + 1e-9) * buckets_across,
                                     0.0, buckets_across - 1.0));
}

const Faces& SafetyCheck::lying_near(double x, double z) const {
  return buckets_[bucket_along(&Point::z, z) * buckets_across + bucket_along(&Point::x, x)];
}

std::string SafetyCheck::fault(const Route& route, const Agent& agent, Sampling sampling) const {
  if (route.points.empty()) return {};
  const double side = agent.radius + widest_gap;
  const auto near = [&](const Faces& faces, Point a, Point b) {
    const double climb = agent.step + 2 * side;
    return touching(faces, lowest(a, b) - Point{side, climb, side},
                    highest(a, b) + Point{side, climb + agent.height, side});
  };
  Point low = route.points[0];
  Point high = low;
  for (const Point point : route.points) {
    low = lowest(low, point);
    high = highest(high, point);
  }
  // What the body meets is above the feet, or higher than a step on floor that the feet have left.
  Faces all;
  for (const Face& face : faces_)
    if (face.high.y > low.y + slack) all.push_back(&face);
  all = near(all, low, high);

  for (std::size_t i = 0; i < route.points.size(); ++i) {
    const bool rides =
        std::any_of(route.links.begin(), route.links.end(), [&](const Ride& r) { return r.index == i; });
    const Point a = route.points[i];
    const Point b = rides || i + 1 == route.points.size() ? a : route.points[i + 1];
    if (!is_finite(a) || !is_finite(b)) return "a point is not finite";
    const Faces along = near(all, a, b);
    const int pieces = 1 + static_cast<int>(distance(a, b) / 0.6);
    for (int piece = 0; piece < pieces; ++piece) {
      const Point from = a + (b - a) * (static_cast<double>(piece) / pieces);
      const Point to = a + (b - a) * ((piece + 1.0) / pieces);
      const std::string found =
          SweptBody(*this, near(along, from, to), agent, closed_, strict_, sampling == Sampling::coarse)
              .fault(from, to);
      if (!found.empty()) return found + ", after point " + std::to_string(i);
    }
  }
  return {};
}

}  // namespace voxway::test
