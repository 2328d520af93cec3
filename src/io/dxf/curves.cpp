// By the "ENTITIES Section" of Autodesk's DXF reference.
#include "io/dxf/curves.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "base/ranges.hpp"
#include "io/dxf/splines.hpp"

namespace voxway::dxf {
namespace {

using Curves = std::vector<Curve>;

constexpr double degree = std::numbers::pi / 180;
constexpr double full_turn = 2 * std::numbers::pi;

Point turned_left(Point way) { return {-way.y, way.x, 0}; }

/// Its points are about 5 degrees apart. `across` and `up` are its half axes.
Curve elliptic_arc(Point centre, Point across, Point up, double from, double sweep) {
  const int pieces =
      1 + static_cast<int>((std::abs(sweep) < full_turn ? std::abs(sweep) : full_turn) / (5 * degree));
  Curve arc;
  for (int i = 0; i <= pieces; ++i) {
    const double angle = from + sweep * i / pieces;
    arc.line.push_back(centre + across * std::cos(angle) + up * std::sin(angle));
  }
  if (std::abs(norm(across) - norm(up)) <= 0.02 * norm(across)) arc.centre = centre;
  return arc;
}

double anticlockwise(double from, double to) {
  const double sweep = std::fmod(to - from, full_turn);
  return sweep > 1e-9 ? sweep : sweep + full_turn;
}

Curves moved(Curves curves, const Transform& to) {
  for (Curve& curve : curves) {
    for (Point& point : curve.line) point = to(point);
    if (curve.centre) curve.centre = to(*curve.centre);
  }
  return curves;
}

std::vector<Point> points_in(Groups groups, int code) {
  std::vector<Point> points;
  for (const Groups run : groups.split_at(code)) points.push_back(run.point(code));
  return points;
}

/// Each vertex has its point, and the widths and the bulge of the side that starts there. A bulge is the
/// tangent of a quarter of the arc's angle. Straight sides of one width make one curve.
Curves sides_of(std::span<const Groups> vertices, bool is_closed, double usual_width) {
  Curves curves;
  for (std::size_t i = 0; i + (is_closed ? 0 : 1) < vertices.size(); ++i) {
    const Groups& vertex = vertices[i];
    const Point a = vertex.point(10), b = vertices[(i + 1) % vertices.size()].point(10);
    const double own_width = std::max(vertex.number(40), vertex.number(41));
    const double width = own_width > 0 ? own_width : usual_width, bulge = vertex.number(42);
    if (a == b) continue;
    if (std::abs(bulge) > 1e-6) {
      const Point centre = (a + b) * 0.5 + turned_left(b - a) * ((1 - bulge * bulge) / (4 * bulge));
      curves.push_back(elliptic_arc(centre, a - centre, turned_left(a - centre), 0, 4 * std::atan(bulge)));
      curves.back().width = width;
    } else if (curves.empty() || curves.back().centre || curves.back().width != width) {
      curves.push_back({{a, b}, {}, width});
    } else {
      curves.back().line.push_back(b);
    }
  }
  return curves;
}

Curve face_of(std::vector<Point> corners) {
  corners.push_back(corners[0]);
  return {.line = std::move(corners), .is_face = true};
}

/// A polyface mesh lists its points, and then its faces by their numbers. A hidden side's is negative.
Curves polyface_of(std::span<const Groups> vertices) {
  constexpr int is_point = 64;
  std::vector<Point> points;
  Curves faces;
  for (const Groups& vertex : vertices) {
    if ((vertex.whole(70) & is_point) != 0) points.push_back(vertex.point(10));
    std::vector<Point> corners;
    for (const int code : {71, 72, 73, 74}) {
      if (const std::size_t number = std::abs(vertex.whole(code)); number >= 1 && number <= points.size())
        corners.push_back(points[number - 1]);
    }
    if (!corners.empty()) faces.push_back(face_of(std::move(corners)));
  }
  return faces;
}

Curves polygon_mesh_of(Groups mesh, std::span<const Groups> vertices) {
  constexpr int wraps_rows = 1, wraps_columns = 32;
  const std::size_t columns = std::max(mesh.whole(72), 1), rows = vertices.size() / columns;
  const auto at = [&](std::size_t row, std::size_t column) {
    return vertices[row % rows * columns + column % columns].point(10);
  };
  const int flags = mesh.whole(70);
  Curves faces;
  for (std::size_t i = 0; i + ((flags & wraps_rows) != 0 ? 0 : 1) < rows; ++i) {
    for (std::size_t k = 0; k + ((flags & wraps_columns) != 0 ? 0 : 1) < columns; ++k)
      faces.push_back(face_of({at(i, k), at(i, k + 1), at(i + 1, k + 1), at(i + 1, k)}));
  }
  return faces;
}

Curves polyline_of(Groups polyline, std::span<const Record> records) {
  constexpr int closed = 1, in_space = 8, polygon_mesh = 16, polyface = 64, control_point = 16;
  std::vector<Groups> vertices;
  for (const Record& vertex : records) {
    if ((vertex.groups().whole(70) & control_point) == 0) vertices.push_back(vertex.groups());
  }
  const int flags = polyline.whole(70);
  if ((flags & polyface) != 0) return polyface_of(vertices);
  if ((flags & polygon_mesh) != 0) return polygon_mesh_of(polyline, vertices);
  return moved(sides_of(vertices, (flags & closed) != 0, std::max(polyline.number(40), polyline.number(41))),
               (flags & in_space) != 0 ? Transform{} : plane_of(polyline));
}

/// A hatch's edge has other codes than a SPLINE for its degree and its weights.
Curve spline_of(Groups spline, int degree_code, int weight_code, bool is_closed) {
  Curve curve = {along_nurbs(spline.whole(degree_code), points_in(spline, 10), spline.numbers(40),
                             spline.numbers(weight_code))};
  std::vector<Point> fit = points_in(spline, 11);
  if (!curve.line.empty() || fit.empty()) return curve;
  if (is_closed) fit.push_back(fit[0]);
  return {through_fit_points(std::move(fit), spline.point(12), spline.point(13))};
}

/// For each of its lines, a vertex has the offset along the mitre, and then where strokes start and stop.
Curves mline_of(Groups mline) {
  constexpr int closed = 2;
  const std::vector<Groups> vertices = mline.split_at(11);
  const bool is_closed = (mline.whole(71) & closed) != 0;
  std::vector<std::vector<Point>> starts;
  for (const Groups& vertex : vertices) {
    starts.emplace_back();
    for (const Groups element : vertex.split_at(74))
      starts.back().push_back(vertex.point(11) + vertex.point(13) * element.number(41));
  }
  Curves curves;
  for (std::size_t i = 0; i + (is_closed ? 0 : 1) < vertices.size(); ++i) {
    const std::vector<Point>&from = starts[i], &to = starts[(i + 1) % starts.size()];
    const std::vector<Groups> elements = vertices[i].split_at(74);
    const Point way = vertices[i].point(12);
    for (std::size_t k = 0; k < std::min(from.size(), to.size()); ++k) {
      std::vector<double> marks = elements[k].numbers(41);
      if (marks.size() < 2) marks = {0, 0};
      for (std::size_t mark = 1; mark < marks.size(); mark += 2)
        curves.push_back({{from[k] + way * marks[mark],
                           mark + 1 < marks.size() ? from[k] + way * marks[mark + 1] : to[k]}});
    }
  }
  // A wall is shut at its ends, whether or not its style draws caps.
  if (!is_closed && !starts.empty()) curves.insert(curves.end(), {{starts.front()}, {starts.back()}});
  return curves;
}

Curve hatch_edge_of(Groups edge) {
  enum Type { line = 1, circular = 2, elliptic = 3 };
  const int type = edge.whole(72);
  if (type == line) return {{edge.point(10), edge.point(11)}};
  if (type != circular && type != elliptic) return spline_of(edge, 94, 42, false);
  const Point across = type == circular ? Point{edge.number(40), 0, 0} : edge.point(11);
  const double ratio = type == circular ? 1 : edge.number(40);
  // These are true angles, and those of a clockwise edge are measured clockwise.
  const auto parameter = [&](int code) {
    return std::atan2(std::sin(edge.number(code) * degree), ratio * std::cos(edge.number(code) * degree));
  };
  const double sense = edge.whole(73, 1) != 0 ? 1 : -1;
  return elliptic_arc(edge.point(10), across, turned_left(across) * (sense * ratio), parameter(50),
                      anticlockwise(parameter(50), parameter(51)));
}

Curves hatch_of(Groups hatch) {
  constexpr int is_polyline = 2, is_text_box = 8;
  // The pattern and the seed points follow the boundary.
  const auto end =
      ranges::find_if(hatch.all, [](const Group& group) { return group.code == 75 || group.code == 98; });
  Curves curves;
  for (const Groups path : Groups{hatch.all.first(end - hatch.all.begin())}.split_at(92)) {
    if ((path.whole(92) & is_text_box) != 0) continue;
    if ((path.whole(92) & is_polyline) != 0) {
      for (Curve& side : sides_of(path.split_at(10), true, 0)) curves.push_back(std::move(side));
    } else {
      for (const Groups edge : path.split_at(72)) curves.push_back(hatch_edge_of(edge));
    }
  }
  return curves;
}

/// The kinds that lie in their own plane, in its coordinates.
std::optional<Curves> flat_curves_of(std::string_view kind, Groups entity) {
  if (kind == "ARC" || kind == "CIRCLE") {
    const double radius = entity.number(40), from = entity.number(50) * degree;
    return Curves{elliptic_arc(entity.point(10), {radius, 0, 0}, {0, radius, 0}, from,
                               kind == "ARC" ? anticlockwise(from, entity.number(51) * degree) : full_turn)};
  }
  if (kind == "SOLID" || kind == "TRACE")
    return Curves{{{entity.point(10), entity.point(11), entity.point(13, entity.point(12)), entity.point(12),
                    entity.point(10)}}};
  if (kind == "LWPOLYLINE")
    return sides_of(entity.split_at(10), (entity.whole(70) & 1) != 0, entity.number(43));
  if (kind == "HATCH") return hatch_of(entity);
  return {};
}

}  // namespace

/// The reference's arbitrary axis algorithm.
Transform plane_of(Groups entity) {
  const Point extrusion = entity.point(210, {0, 0, 1});
  if (!(norm(extrusion) > 0)) return {};
  const Point z = extrusion * (1 / norm(extrusion));
  const Point x =
      cross(std::max(std::abs(z.x), std::abs(z.y)) < 1.0 / 64 ? Point{0, 1, 0} : Point{0, 0, 1}, z);
  return {x * (1 / norm(x)), cross(z, x) * (1 / norm(x)), z};
}

std::optional<Curves> curves_of(const Record& entity, std::span<const Record> vertices) {
  const Groups groups = entity.groups();
  if (entity.kind == "LINE") return Curves{{{groups.point(10), groups.point(11)}}};
  if (entity.kind == "POLYLINE") return polyline_of(groups, vertices);
  if (entity.kind == "MLINE") return mline_of(groups);
  if (entity.kind == "3DFACE")
    return Curves{
        face_of({groups.point(10), groups.point(11), groups.point(12), groups.point(13, groups.point(12))})};
  if (entity.kind == "ELLIPSE") {
    const Point across = groups.point(11);
    return Curves{elliptic_arc(groups.point(10), across,
                               cross(plane_of(groups).z, across) * groups.number(40, 1), groups.number(41),
                               anticlockwise(groups.number(41), groups.number(42)))};
  }
  if (entity.kind == "SPLINE") {
    Curve curve = spline_of(groups, 71, 41, (groups.whole(70) & 1) != 0);
    return curve.line.empty() ? std::nullopt : std::optional(Curves{std::move(curve)});
  }
  auto flat = flat_curves_of(entity.kind, groups);
  if (!flat) return {};
  return moved(std::move(*flat), plane_of(groups) * Transform::moving({0, 0, groups.number(38)}));
}

}  // namespace voxway::dxf
