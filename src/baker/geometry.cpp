#include "baker/geometry.hpp"

#include <algorithm>
#include <array>

#include "base/sort_unique.hpp"
#include "navigator/obstacles.hpp"
#include "voxway/voxel.hpp"

namespace voxway {
namespace {

constexpr int chunk_side = 32;

Size chunk_counts(Size size) {
  const auto count = [](int side) { return (side + chunk_side - 1) / chunk_side; };
  return {count(size.x), count(size.y), count(size.z)};
}

scene::Body body_of(const Model& model, const scene::LocalFrame& frame) {
  scene::Body body;
  body.triangles.reserve(model.triangles.empty() ? model.vertices.size() : model.triangles.size());
  detail::prefer_huge_pages(body.triangles.data(), body.triangles.capacity() * sizeof(scene::Triangle));
  if (model.triangles.empty()) {
    for (const Point vertex : model.vertices) {
      const Point at = frame.to_local(vertex);
      body.triangles.push_back({.corners = {at, at, at}, .point = true});
    }
  }
  std::size_t objects_begun = 0;
  for (const auto& [a, b, c] : model.triangles) {
    while (objects_begun < model.objects.size() &&
           model.objects[objects_begun].first_triangle <= body.triangles.size())
      ++objects_begun;
    body.triangles.push_back({{frame.to_local(model.vertices[a]), frame.to_local(model.vertices[b]),
                               frame.to_local(model.vertices[c])},
                              objects_begun == 0 ? scene::no_object : std::uint32_t(objects_begun - 1)});
  }
  return body;
}

}  // namespace

Geometry::Geometry(std::shared_ptr<const Source> source, bool is_compact)
    : source_(std::move(source)),
      scene_(frame().to_local(source_->options.cell), frame().to_local(source_->options.gap), is_compact) {
  scene_.set_body(0, body_of(model(), frame()));
  const Size chunks = model().voxels ? chunk_counts(model().voxels->solid.size()) : Size{0, 0, 0};
  for (Index i = 0; i < chunks.count(); ++i) mesh_chunk(chunks.cell(i));
  base_scene_ = std::make_shared<const scene::Scene>(scene_);
}

Box Geometry::baked_box() const {
  constexpr double margin = 2;
  const Agent agent = frame().to_local(source_->options.agent);
  const double reach = std::max(frame().to_local(margin), 3 * agent.radius + agent.jump);
  return source_->bounds().grown({reach, 0, reach});
}

std::vector<Box> Geometry::mesh_chunk(Cell chunk) {
  const Chunk cells = {{chunk.x * chunk_side, chunk.y * chunk_side, chunk.z * chunk_side},
                       {chunk_side, chunk_side, chunk_side}};
  const BitGrid& voxels = voxels_ ? *voxels_ : model().voxels->solid;
  scene::Body body;
  for (const Quad& quad : mesh(voxels, {.greedy = true, .chunk = cells})) {
    std::array<Point, 4> corners;
    const auto on_lattice = quad.corners();
    std::transform(on_lattice.begin(), on_lattice.end(), corners.begin(), [&](Cell corner) {
      return frame().to_local(Point{double(corner.x), double(corner.y), double(corner.z)} *
                              model().voxels->pixel);
    });
    body.add_quad(corners);
    // Which way a cube's face looks is known, so the inside of the solid is no place to stand.
    const Cell normal = quad.normal();
    const bool underside = (frame().up == Up::y ? normal.y : normal.z) < 0;
    for (scene::Triangle& triangle : std::span(body.triangles).last(2)) triangle.underside = underside;
  }
  return scene_.set_body(1 + std::uint32_t(chunk_counts(voxels.size()).index(chunk)), std::move(body));
}

Box Geometry::box_of_voxel(Index index, int reach) const {
  const Cell cell = model().voxels->solid.size().cell(index);
  const auto corner = [&](int by) {
    return frame().to_local(Point{double(cell.x + by), double(cell.y + by), double(cell.z + by)} *
                            model().voxels->pixel);
  };
  return Box::none().with(corner(-reach)).with(corner(1 + reach));
}

std::vector<Box> Geometry::set_voxels(const PersistentMap<bool>& flipped) {
  std::vector<Index> chunks;
  for (const Index index : flipped.keys_unlike(flipped_)) {
    const BitGrid& given = model().voxels->solid;
    const Cell cell = given.size().cell(index);
    if (!voxels_) voxels_ = given;
    voxels_->set(cell, given[cell] != (flipped.find(index) != nullptr));
    // The faces of a cell's neighbours may be in other chunks.
    for (const Cell step : {Cell{}, Cell{1, 0, 0}, Cell{-1, 0, 0}, Cell{0, 1, 0}, Cell{0, -1, 0},
                            Cell{0, 0, 1}, Cell{0, 0, -1}}) {
      const Cell beside = {cell.x + step.x, cell.y + step.y, cell.z + step.z};
      if (given.size().contains(beside))
        chunks.push_back(chunk_counts(given.size())
                             .index({beside.x / chunk_side, beside.y / chunk_side, beside.z / chunk_side}));
    }
  }
  flipped_ = flipped;
  sort_unique(chunks);
  std::vector<Box> touched;
  for (const Index chunk : chunks) {
    for (const Box& box : mesh_chunk(chunk_counts(voxels_->size()).cell(chunk))) touched.push_back(box);
  }
  return touched;
}

std::vector<Box> Geometry::set_obstacle(std::uint64_t id, const Obstacle* obstacle) {
  scene::Body body;
  if (obstacle != nullptr) {
    body.name = obstacle->name;
    for (const auto& corners : triangles_of(*obstacle, frame())) body.triangles.push_back({corners});
  }
  return scene_.set_body(scene::first_obstacle_body + std::uint32_t(id), std::move(body));
}

std::vector<Box> Geometry::set_closed(std::vector<NamedArea> closed, std::size_t floor_count) {
  std::vector<scene::Area> areas;
  closed_names_.clear();
  closed_floor_count_ = floor_count;
  for (NamedArea& one : closed) {
    areas.push_back(std::move(one.area));
    closed_names_.push_back(std::move(one.name));
  }
  return scene_.set_closed(std::move(areas));
}

std::vector<Box> Geometry::close_objects(std::span<const double> factors) {
  const std::vector<Object>& objects = model().objects;
  std::vector<bool> closed(factors.size());
  for (std::size_t i = 0; i < factors.size(); ++i) {
    const std::size_t end = i + 1 < objects.size() ? objects[i + 1].first_triangle : model().triangles.size();
    closed[i] = factors[i] == infinity && end > objects[i].first_triangle;
    if (closed[i])
      closed_objects_.push_back(scene::bounds_of(
          std::span(scene_.bodies().at(0)->triangles).first(end).subspan(objects[i].first_triangle)));
  }
  scene_.set_closed_objects(std::move(closed));
  return closed_objects_;
}

std::vector<Box> Geometry::changes(bool whole_chunks) const {
  std::vector<Box> boxes = closed_objects_;
  for (const scene::Area& area : scene_.closed()) boxes.push_back(area.box);
  const auto& bodies = scene_.bodies();
  for (auto body = bodies.lower_bound(scene::first_obstacle_body); body != bodies.end(); ++body)
    boxes.push_back(body->second->bounds);
  for (const Index index : flipped_.keys())
    boxes.push_back(box_of_voxel(index, whole_chunks ? chunk_side : 0));
  return boxes;
}

std::string Geometry::name_of(const scene::Triangle& triangle) const {
  if (triangle.object != scene::no_object) return model().objects[triangle.object].name;
  return triangle.body >= scene::first_obstacle_body ? scene_.bodies().at(triangle.body)->name : "";
}

std::string Geometry::name_of_wall(Point foot, Point normal, const clearance::Profile& profile) const {
  constexpr double depth = 0.02;
  const Point inside = foot - normal * (2 * index_padding);
  for (std::size_t i = 0; i < scene_.closed().size(); ++i) {
    if (scene_.closed()[i].holds(inside)) return name_of_closed_zone(i);
  }
  if (model().objects.empty() &&
      scene_.bodies().lower_bound(scene::first_obstacle_body) == scene_.bodies().end())
    return {};
  const Point knee = {0, profile.step + depth, 0};
  if (const auto side = scene_.first_hit(foot + knee + normal * depth, foot + knee - normal * depth))
    return name_of(*side->triangle);
  // An overhang, a slope or a closed floor.
  const auto hit = scene_.first_hit(inside + Point{0, profile.height, 0}, inside - knee);
  return hit ? name_of(*hit->triangle) : "";
}

}  // namespace voxway
