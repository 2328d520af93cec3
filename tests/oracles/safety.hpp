// Checks walking routes against a model's own triangles. It shares no code with the engine.
#pragma once

#include <array>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "voxway/model.hpp"
#include "voxway/route.hpp"

namespace voxway::test {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

using Triangle = std::array<Point, 3>;

/// The part of a convex polygon where `sign * (p.*axis - at)` is at least 0.
std::vector<Point> clipped(const std::vector<Point>& polygon, double Point::* axis, double at, double sign);

/// The slope of a triangle in degrees, whichever way it is wound.
double slope_of(const Triangle& triangle);

/// The promise, to within 1 cm: each point of a route has floor under it, headroom above it, and the agent's
/// radius of connected floor around it, with no higher rise or drop, steeper slope or closed zone in that.
class SafetyCheck {
 public:
  /// The promise leaves it open whether some gaps and steep patches are floor. A strict check allows none of
  /// them, so what passes it is something that the engine has to allow.
  enum class Doubt { allowed, strict };

  /// How densely the floor is felt. The body is always measured exactly.
  enum class Sampling { fine, coarse };

  /// The model has to be Y-up.
  explicit SafetyCheck(const Model& model, Doubt doubt = Doubt::allowed);

  /// Where and how the route first breaks the promise. Empty if it is safe. Rides are left out.
  [[nodiscard]] std::string fault(const Route& route, const Agent& agent = {},
                                  Sampling sampling = Sampling::fine) const;

  struct Face {
    Triangle corners;
    Point low;
    Point high;
    double slope = 0;
  };

  /// The faces that are not upright and may be under or over a point.
  [[nodiscard]] const std::vector<const Face*>& lying_near(double x, double z) const;

  SafetyCheck(const SafetyCheck&) = delete;
  SafetyCheck& operator=(const SafetyCheck&) = delete;

 private:
  [[nodiscard]] int bucket_along(double Point::* axis, double at) const;

  static constexpr int buckets_across = 128;
  std::vector<Face> faces_;
  Point low_ = {infinity, infinity, infinity};
  Point high_ = {-infinity, -infinity, -infinity};
  std::vector<std::vector<const Face*>> buckets_;
  std::vector<Zone> closed_;
  bool strict_;
};

}  // namespace voxway::test
