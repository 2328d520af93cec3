#include "scenes/parts.hpp"

#include <utility>

#include "base/random.hpp"
#include "geometry/vector.hpp"

namespace voxway::scenes {
namespace {

std::uint32_t vertex_count(const Model& model) { return static_cast<std::uint32_t>(model.vertices.size()); }

void add_face(Model& model, std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
  model.triangles.push_back({a, b, c});
  model.triangles.push_back({a, c, d});
}

/// Closes the last `2 * sides` vertices, which are pairs of a lower and an upper one, into a prism.
void close_prism(Model& model, std::uint32_t sides) {
  const std::uint32_t first = vertex_count(model) - 2 * sides;
  for (std::uint32_t i = 0; i < sides; ++i) {
    const std::uint32_t here = first + 2 * i;
    const std::uint32_t next = first + 2 * ((i + 1) % sides);
    add_face(model, here, next, next + 1, here + 1);
    if (here == first || next == first) continue;
    model.triangles.push_back({first, next, here});
    model.triangles.push_back({first + 1, here + 1, next + 1});
  }
}

Model floor_with_ends(Point low, Point high, Point start, Point goal) {
  Model model;
  begin_object(model, "Floor");
  add_box(model, low, high);
  model.site.places = {{"Start", start}, {"Goal", goal}};
  return model;
}

void add_landing(Model& model, double x, double y) {
  begin_object(model, "Landing");
  add_box(model, {x, y - 0.2, 0}, {x + 2, y, 4});
  model.site.places.back().at = {x + 1, y, 2};
}

}  // namespace

void begin_object(Model& model, std::string name) {
  model.objects.push_back({std::move(name), static_cast<std::uint32_t>(model.triangles.size())});
}

void add_quad(Model& model, Point a, Point b, Point c, Point d) {
  const std::uint32_t first = vertex_count(model);
  model.vertices.insert(model.vertices.end(), {a, b, c, d});
  add_face(model, first, first + 1, first + 2, first + 3);
}

void add_box(Model& model, Point low, Point high, const Placement& placement) {
  const Point a = lowest(low, high);
  const Point b = highest(low, high);
  for (const Vec2 corner : {Vec2{a.x, a.z}, Vec2{a.x, b.z}, Vec2{b.x, b.z}, Vec2{b.x, a.z}})
    for (const double y : {a.y, b.y}) model.vertices.push_back(placement(Point{corner.x, y, corner.z}));
  close_prism(model, 4);
}

void add_cylinder(Model& model, Point base, double radius, double height) {
  constexpr int sides = 12;
  for (int i = 0; i < sides; ++i)
    for (const double y : {0.0, height})
      model.vertices.push_back(Placement{360.0 * i / sides, base}(Point{radius, y, 0}));
  close_prism(model, sides);
}

void append(Model& model, const Model& part, const std::string& prefix) {
  const std::uint32_t first_vertex = vertex_count(model);
  const auto first_triangle = static_cast<std::uint32_t>(model.triangles.size());
  model.vertices.insert(model.vertices.end(), part.vertices.begin(), part.vertices.end());
  for (const auto& [a, b, c] : part.triangles)
    model.triangles.push_back({a + first_vertex, b + first_vertex, c + first_vertex});
  for (const Object& object : part.objects)
    model.objects.push_back({prefix + object.name, object.first_triangle + first_triangle});
  for (const Place& place : part.site.places) {
    Place& added = model.site.places.emplace_back(place);
    added.name.insert(0, prefix);
    if (!added.number.empty()) added.number.insert(0, prefix);
  }
  for (const Door& door : part.site.doors) {
    Door& added = model.site.doors.emplace_back(door);
    added.id.insert(0, prefix);
    added.name.insert(0, prefix);
  }
  for (const Link& link : part.site.links) model.site.links.emplace_back(link).name.insert(0, prefix);
  for (const Zone& zone : part.site.zones) model.site.zones.emplace_back(zone).name.insert(0, prefix);
}

Model open_floor() { return floor_with_ends({0, -0.2, 0}, {8, 0, 4}, {1, 0, 2}, {7, 0, 2}); }

Model doorway(double width, double height) {
  Model model = open_floor();
  begin_object(model, "Wall");
  add_box(model, {3.95, 0, 0}, {4.05, 3, 2 - width / 2});
  add_box(model, {3.95, 0, 2 + width / 2}, {4.05, 3, 4});
  begin_object(model, "Lintel");
  add_box(model, {3.95, height, 2 - width / 2}, {4.05, 3, 2 + width / 2});
  return model;
}

Model stairs(int count, double rise, double run, bool open_risers) {
  Model model = open_floor();
  begin_object(model, "Stairs");
  for (int i = 0; i < count; ++i) {
    const double top = (i + 1) * rise;
    add_box(model, {3 + i * run, open_risers ? top - 0.04 : 0, 1.4}, {3 + (i + 1) * run, top, 2.6});
  }
  add_landing(model, 3 + count * run, count * rise);
  return model;
}

Model ramp(double degrees, double rise) {
  Model model = floor_with_ends({0, -0.2, 0}, {3, 0, 4}, {1, 0, 2}, {});
  const Point direction = Placement{degrees}(Point{1, 0, 0});
  const double end = 3 - rise * direction.x / direction.z;
  begin_object(model, "Ramp");
  add_quad(model, {3, 0, 0}, {3, 0, 4}, {end, rise, 4}, {end, rise, 0});
  add_landing(model, end, rise);
  return model;
}

Model cluttered_room(std::uint64_t seed, double side, int obstacles) {
  Model model = floor_with_ends({-0.2, -0.2, -0.2}, {side + 0.2, 0, side + 0.2}, {0.7, 0, 0.7},
                                {side - 0.7, 0, side - 0.7});
  begin_object(model, "Wall");
  for (const double at : {-0.2, side}) {
    add_box(model, {at, 0, -0.2}, {at + 0.2, 3, side + 0.2});
    add_box(model, {0, 0, at}, {side, 3, at + 0.2});
  }
  Random random(seed);
  for (int i = 1; i <= obstacles; ++i) {
    const Placement placement{random.between(0, 180),
                              {random.between(2.2, side - 2.2), 0, random.between(2.2, side - 2.2)}};
    const Point half{random.between(0.3, 1.3), random.between(0.5, 2.2), random.between(0.02, 0.4)};
    const bool column = random.chance(0.2);
    begin_object(model, (column ? "Column " : "Rack ") + std::to_string(i));
    if (column) {
      add_cylinder(model, placement.shift, half.z + 0.05, 3);
    } else {
      add_box(model, {-half.x, 0, -half.z}, half, placement);
    }
  }
  return model;
}

}  // namespace voxway::scenes
