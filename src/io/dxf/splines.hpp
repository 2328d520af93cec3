// Splines as lines of many points.
#pragma once

#include <span>
#include <vector>

#include "voxway/base.hpp"

namespace voxway::dxf {

/// A NURBS curve. There may be no weights. Empty if the knots do not suit the points and the degree.
std::vector<Point> along_nurbs(int degree, std::span<const Point> points, std::span<const double> knots,
                               std::span<const double> weights);

/// The cubic spline through some points, as AutoCAD fits it. A tangent that is zero is free.
std::vector<Point> through_fit_points(std::vector<Point> points, Point start_tangent, Point end_tangent);

}  // namespace voxway::dxf
