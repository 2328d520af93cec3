#include "site/building/section.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "site/site_lookup.hpp"

namespace voxway::site {
namespace {

std::array<Point, 3> upright_corners(const Model& model, std::size_t triangle) {
  const auto corner = [&](int k) { return upright(model.vertices[model.triangles[triangle][k]], model.up); };
  return {corner(0), corner(1), corner(2)};
}

/// Douglas and Peucker's algorithm. A ring is first parted at the corner that is furthest from its start.
void add_straightened(std::span<const Vec2> line, double tolerance, std::vector<Segment>& segments) {
  const std::size_t known = segments.size();
  const double in_line = tolerance / 50;
  std::vector<std::pair<std::size_t, std::size_t>> open = {{0, line.size() - 1}};
  while (!open.empty()) {
    const auto [first, last] = open.back();
    open.pop_back();
    std::size_t furthest = first;
    double most = tolerance * tolerance;
    for (std::size_t i = first + 1; i < last; ++i) {
      const double off = squared_distance(line[i], line[first], line[last]);
      if (off <= most) continue;
      most = off;
      furthest = i;
    }
    if (furthest != first) {
      open.insert(open.end(), {{furthest, last}, {first, furthest}});
    } else if (segments.size() > known &&
               squared_distance(line[first], segments.back()[0], line[last]) < in_line * in_line) {
      // All points of a side that lies along the chord are as far from it, so one amid it may have been
      // taken.
      segments.back()[1] = line[last];
    } else if (line[first] != line[last]) {
      segments.push_back({line[first], line[last]});
    }
  }
}

/// Joins segments end to end, wherever exactly two meet.
class Chains {
 public:
  void add(const Segment& segment) {
    const std::uint32_t a = number_of(segment[0]), b = number_of(segment[1]);
    if (a == b || !unused_.insert(std::minmax(a, b)).second) return;
    neighbours_[a].push_back(b);
    neighbours_[b].push_back(a);
  }

  std::vector<Segment> straightened(double tolerance) {
    std::vector<Segment> segments;
    for (const bool rings : {false, true}) {
      // The first point of a ring in this order is a true corner.
      for (const auto& entry : numbers_) {
        const std::uint32_t start = entry.second;
        if (!rings && neighbours_[start].size() == 2) continue;
        for (const std::uint32_t next : neighbours_[start])
          add_straightened(take(start, next), tolerance, segments);
      }
    }
    return segments;
  }

 private:
  /// Two points that are all but the same may be rounded to neighbouring squares.
  std::uint32_t number_of(Vec2 at) {
    const double x = std::round(at.x * 1e4), z = std::round(at.z * 1e4);
    for (const double column : {x, x - 1, x + 1}) {
      const auto near = numbers_.lower_bound({column, z - 1});
      if (near != numbers_.end() && near->first <= std::pair(column, z + 1)) return near->second;
    }
    points_.push_back(at);
    neighbours_.emplace_back();
    return numbers_[{x, z}] = std::uint32_t(points_.size() - 1);
  }

  std::vector<Vec2> take(std::uint32_t from, std::uint32_t to) {
    std::vector<Vec2> line = {points_[from]};
    while (unused_.erase(std::minmax(from, to)) > 0) {
      line.push_back(points_[to]);
      if (neighbours_[to].size() != 2) break;
      from = std::exchange(to, neighbours_[to][neighbours_[to][0] == from ? 1 : 0]);
    }
    return line;
  }

  std::map<std::pair<double, double>, std::uint32_t> numbers_;
  std::vector<Vec2> points_;
  std::vector<std::vector<std::uint32_t>> neighbours_;
  std::set<std::pair<std::uint32_t, std::uint32_t>> unused_;
};

bool is_of_class(const Object& object, std::string_view name) {
  const auto is_class = [&](const std::string& own) { return own.starts_with(name); };
  return is_class(object.name) || std::any_of(object.aliases.begin(), object.aliases.end(), is_class);
}

void cut_triangles(const Model& model, std::size_t first, std::size_t end, double height, Chains& chains) {
  for (std::size_t i = first; i < end; ++i) {
    const auto corners = upright_corners(model, i);
    Segment cut;
    std::size_t count = 0;
    for (std::size_t k = 0; k < 3; ++k) {
      const Point a = corners[k], b = corners[(k + 1) % 3];
      if ((a.y < height) != (b.y < height)) cut[count++] = plan(a + (b - a) * ((height - a.y) / (b.y - a.y)));
    }
    if (count == 2) chains.add(cut);
  }
}

/// Adds the parts of a convex polygon that are outside a triangle.
void add_difference(std::vector<Vec2> piece, const std::array<Vec2, 3>& hole,
                    std::vector<std::vector<Vec2>>& left) {
  constexpr double no_area = 1e-6;
  std::array<std::vector<Vec2>, 2> parts;
  if (area_of(intersection(piece, hole, parts)) < no_area) return left.push_back(std::move(piece));
  for (std::size_t i = 0; i < 3; ++i) {
    clip(piece, hole[(i + 1) % 3], hole[i], parts[0]);
    if (area_of(parts[0]) >= no_area) left.push_back(parts[0]);
    clip(piece, hole[i], hole[(i + 1) % 3], parts[1]);
    piece = parts[1];
  }
}

}  // namespace

std::vector<Segment> straightened(std::span<const Segment> lines, double tolerance) {
  Chains chains;
  for (const Segment& line : lines) chains.add(line);
  return chains.straightened(tolerance);
}

std::vector<Segment> section_of(const Model& model, double height, double tolerance) {
  Chains chains;
  cut_triangles(model, 0, model.triangles.size(), height, chains);
  return chains.straightened(tolerance);
}

std::vector<Segment> section_of_class(const Model& model, double height, std::string_view name) {
  Chains chains;
  const std::vector<Object>& objects = model.objects;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    const std::size_t end = i + 1 < objects.size() ? objects[i + 1].first_triangle : model.triangles.size();
    if (is_of_class(objects[i], name)) cut_triangles(model, objects[i].first_triangle, end, height, chains);
  }
  return chains.straightened(0);
}

LyingFaces::LyingFaces(const Model& model) {
  bool is_stair = false;
  auto object = model.objects.begin();
  for (std::size_t i = 0; i < model.triangles.size(); ++i) {
    for (; object != model.objects.end() && object->first_triangle <= i; ++object)
      is_stair = is_of_class(*object, "IfcStair") || is_of_class(*object, "IfcRamp");
    const auto [a, b, c] = upright_corners(model, i);
    const Point normal = cross(b - a, c - a);
    if (std::abs(normal.y) <= 0.5 * norm(normal)) continue;
    Face face = {{plan(a), plan(b), plan(c)}, Plane::through(a, b, c), is_stair};
    if (area_of(face.corners) < 0) std::swap(face.corners[1], face.corners[2]);
    faces_.push_back(face);
  }
  std::vector<PlanIndex::Outline> outlines(faces_.size());
  for (std::size_t i = 0; i < faces_.size(); ++i) outlines[i] = faces_[i].corners;
  index_ = {outlines, 0.25};
}

std::optional<double> LyingFaces::floor_under(Point feet) const {
  std::optional<double> highest;
  for (const std::uint32_t i : index_.at(plan(feet))) {
    const double height = faces_[i].plane.at(plan(feet));
    if (std::abs(height - feet.y) <= floor_reach && contains(faces_[i].corners, plan(feet)))
      highest = std::max(height, highest.value_or(height));
  }
  return highest;
}

std::vector<std::vector<Vec2>> LyingFaces::beside_stairs(std::vector<Vec2> piece, double height) const {
  constexpr double headroom = 2.6;
  std::set<std::uint32_t> stairs;
  index_.near(piece, 0, [&](std::span<const std::uint32_t> bucket) {
    for (const std::uint32_t i : bucket) {
      const double under = height - faces_[i].plane.at(centre_of(faces_[i].corners));
      if (faces_[i].is_stair && under > 0.05 && under < headroom) stairs.insert(i);
    }
  });
  std::vector<std::vector<Vec2>> pieces = {std::move(piece)};
  for (const std::uint32_t i : stairs) {
    for (std::vector<Vec2>& one : std::exchange(pieces, {}))
      add_difference(std::move(one), faces_[i].corners, pieces);
  }
  return pieces;
}

std::vector<double> LyingFaces::levels() const {
  constexpr double least_area = 4, thickest_ceiling = 1.2, lowest_storey = 2;
  std::map<double, double> areas;  // By height, to the centimetre.
  for (const Face& face : faces_) {
    if (norm(face.plane.gradient) < 0.02)
      areas[std::round(face.plane.at(face.corners[0]) * 100) / 100] += area_of(face.corners);
  }
  std::erase_if(areas, [&](const auto& entry) { return entry.second < least_area; });
  std::multimap<double, double, std::greater<>> by_area;
  for (const auto& [height, area] : areas) by_area.emplace(area, height);
  std::set<double> levels;
  for (const auto& [area, height] : by_area) {
    // Faces count either way up, so this may be a ceiling or a soffit under the floor.
    double top = height;
    for (auto above = areas.find(height); above != areas.end() && above->first <= height + thickest_ceiling;
         ++above) {
      if (above->second > area / 3) top = above->first;
    }
    const auto other = levels.upper_bound(top - lowest_storey);
    if (other == levels.end() || *other >= top + lowest_storey) levels.insert(top);
  }
  return {levels.begin(), levels.end()};
}

StoreyPlan plan_of_storey(const Model& model, const LyingFaces& faces, double elevation) {
  return {elevation, section_of(model, elevation + plan_height), section_of(model, elevation + knee_height),
          [&faces, elevation](Vec2 at) { return faces.floor_under({at.x, elevation, at.z}); }};
}

void add_solid_face(Model& model, const std::array<Point, 3>& corners) {
  const auto first = std::uint32_t(model.vertices.size());
  model.vertices.insert(model.vertices.end(), corners.begin(), corners.end());
  model.triangles.push_back({first, first + 1, first + 2});
}

void add_floor(Model& model, const std::vector<std::vector<Vec2>>& pieces, double height) {
  Place floor;
  set_room_floor(floor, pieces, height, model.up);
  for (const auto& corners : floor.room) add_solid_face(model, corners);
}

void add_object(Model& model, Object object) {
  object.first_triangle = std::uint32_t(model.triangles.size());
  if (!model.objects.empty() && model.objects.back().first_triangle == object.first_triangle)
    model.objects.pop_back();
  if (model.objects.empty() && object.first_triangle > 0) model.objects.emplace_back();
  model.objects.push_back(std::move(object));
}

}  // namespace voxway::site
