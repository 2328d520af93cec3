// De Boor's algorithm, and cubic interpolation by chord length (Piegl and Tiller, The NURBS Book, 9.2).
#include "io/dxf/splines.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/vector.hpp"

namespace voxway::dxf {
namespace {

constexpr int pieces_per_span = 12;

}  // namespace

std::vector<Point> along_nurbs(int degree, std::span<const Point> points, std::span<const double> knots,
                               std::span<const double> weights) {
  constexpr int highest_degree = 25;  // AutoCAD's.
  if (degree < 1 || degree > highest_degree || std::ssize(points) <= degree ||
      knots.size() != points.size() + degree + 1 || !std::is_sorted(knots.begin(), knots.end()))
    return {};
  const int pieces = degree == 1 ? 1 : pieces_per_span;
  std::vector<Point> line;
  std::vector<Point> weighted(degree + 1);
  std::vector<double> sums(degree + 1);
  for (std::size_t span = degree; span < points.size(); ++span) {
    if (knots[span] == knots[span + 1]) continue;
    const std::size_t first = span - degree;
    for (int piece = line.empty() ? 0 : 1; piece <= pieces; ++piece) {
      const double at = std::lerp(knots[span], knots[span + 1], 1.0 * piece / pieces);
      for (int i = 0; i <= degree; ++i) {
        sums[i] = weights.size() == points.size() ? weights[first + i] : 1;
        weighted[i] = points[first + i] * sums[i];
      }
      for (int round = 1; round <= degree; ++round) {
        for (int i = degree; i >= round; --i) {
          const double share = (at - knots[first + i]) / (knots[span + i + 1 - round] - knots[first + i]);
          weighted[i] = weighted[i - 1] * (1 - share) + weighted[i] * share;
          sums[i] = sums[i - 1] * (1 - share) + sums[i] * share;
        }
      }
      line.push_back(weighted[degree] * (1 / sums[degree]));
    }
  }
  return line;
}

std::vector<Point> through_fit_points(std::vector<Point> points, Point start_tangent, Point end_tangent) {
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() < 2) return {};
  const std::size_t last = points.size() - 1;
  const auto length = [&](std::size_t i) { return distance(points[i], points[i + 1]); };
  const auto chord = [&](std::size_t i) { return (points[i + 1] - points[i]) * (1 / length(i)); };
  // The tangents solve a tridiagonal system, by Thomas's algorithm.
  std::vector<Point> tangents(points.size());
  std::vector<double> next(points.size());
  for (std::size_t i = 0; i <= last; ++i) {
    if (const Point given = i == 0 ? start_tangent : i == last ? end_tangent : Point{}; given != Point{}) {
      tangents[i] = given * (1 / norm(given));
      continue;
    }
    const double before = i > 0 ? 1 / length(i - 1) : 0, after = i < last ? 1 / length(i) : 0;
    Point sum = i < last ? chord(i) * (3 * after) : Point{};
    if (i > 0) sum = sum + (chord(i - 1) * 3 - tangents[i - 1]) * before;
    const double pivot = 2 * (before + after) - (i > 0 ? before * next[i - 1] : 0);
    tangents[i] = sum * (1 / pivot);
    next[i] = after / pivot;
  }
  for (std::size_t i = last; i-- > 0;) tangents[i] = tangents[i] - tangents[i + 1] * next[i];
  std::vector<Point> line = {points[0]};
  for (std::size_t i = 0; i < last; ++i) {
    for (int piece = 1; piece <= pieces_per_span; ++piece) {
      const double t = 1.0 * piece / pieces_per_span, rest = 1 - t;
      line.push_back(points[i] + (points[i + 1] - points[i]) * (t * t * (3 - 2 * t)) +
                     (tangents[i] * rest - tangents[i + 1] * t) * (t * rest * length(i)));
    }
  }
  return line;
}

}  // namespace voxway::dxf
