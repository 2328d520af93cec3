// A model's triangles as a plan: its walls at a height, and the faces that one can stand on.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "site/building/rooms.hpp"
#include "site/building/segments.hpp"
#include "voxway/model.hpp"

namespace voxway::site {

/// The same lines without repeats, and with fewer corners. None moves by more than `tolerance`.
std::vector<Segment> straightened(std::span<const Segment> lines, double tolerance = 0.005);

/// Where a level plane cuts the triangles, with Y up. Lines are straightened by up to `tolerance`.
std::vector<Segment> section_of(const Model& model, double height, double tolerance = 0.005);
/// The same for the objects of an IFC class, such as "IfcWall", and its subclasses.
std::vector<Segment> section_of_class(const Model& model, double height, std::string_view name);

/// The model's triangles that are not upright, with Y up.
class LyingFaces {
 public:
  explicit LyingFaces(const Model& model);

  /// The height of the highest one that is about level with the feet.
  [[nodiscard]] std::optional<double> floor_under(Point feet) const;
  /// What is left of a convex piece of floor where stairs and ramps do not rise to it from below.
  [[nodiscard]] std::vector<std::vector<Vec2>> beside_stairs(std::vector<Vec2> piece, double height) const;
  /// The heights that have much level floor, a storey or more apart. Roofs are among them.
  [[nodiscard]] std::vector<double> levels() const;

 private:
  struct Face {
    std::array<Vec2, 3> corners;
    Plane plane;
    bool is_stair;
  };

  std::vector<Face> faces_;
  PlanIndex index_;
};

/// A plan is cut above most furniture and below the heads of doors, and not at a round height, where faces
/// lie.
inline constexpr double plan_height = 1.713;
/// Under the windows.
inline constexpr double knee_height = 0.413;

StoreyPlan plan_of_storey(const Model& model, const LyingFaces& faces, double elevation);

/// Adds convex polygons to the model's last object.
void add_floor(Model& model, const std::vector<std::vector<Vec2>>& pieces, double height);
/// Adds a triangle to the model's last object.
void add_solid_face(Model& model, const std::array<Point, 3>& corners);
void add_object(Model& model, Object object);

}  // namespace voxway::site
