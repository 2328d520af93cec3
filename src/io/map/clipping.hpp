// Boolean operations and offsets of polygons, by Clipper (Vatti's algorithm). Corners are rounded to 0.1 mm.
#pragma once

#include <vector>

#include "geometry/vector.hpp"

namespace voxway {

using Outline = std::vector<Vec2>;
/// An outer ring, then its holes. Each ring ends where it began.
using Polygon = std::vector<Outline>;

namespace clipping {

inline constexpr double steps_per_metre = 10000;

/// These four have Clipper's numbers.
enum class Operation { overlap, both, difference };
enum class Winding { even_odd, non_zero };
enum class Corners { square, mitre = 2 };
enum class Ends { closed_polygon, closed_line, butt, square };

std::vector<Polygon> clip(const std::vector<Outline>& subject, const std::vector<Outline>& others,
                          Operation operation, Winding winding = Winding::non_zero);

/// What is within `distance` of some lines or polygons. A polygon shrinks if that is negative.
std::vector<Polygon> offset(const std::vector<Outline>& lines, double distance, Corners corners, Ends ends);

}  // namespace clipping
}  // namespace voxway
