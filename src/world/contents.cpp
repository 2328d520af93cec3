#include "world/contents.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "base/sort_stably.hpp"
#include "site/places.hpp"
#include "voxway/voxel.hpp"
#include "world/checks.hpp"
#include "world/obstacles.hpp"

namespace voxway {
namespace {

constexpr int chunk_side = 32;

Size chunk_counts(Size size) {
  const auto count = [](int side) { return (side + chunk_side - 1) / chunk_side; };
  return {count(size.x), count(size.y), count(size.z)};
}

/// The middle of a few triangles spread through the model, so that a stray one does not draw it away.
Point origin_of(const Model& model, double scale) {
  constexpr std::size_t samples = 31;
  Point origin;
  if (model.vertices.empty()) return origin;
  for (const auto axis : {&Point::x, &Point::y, &Point::z}) {
    std::array<double, samples> values = {};
    for (std::size_t i = 0; i < samples; ++i) {
      const std::size_t vertex = model.triangles.empty()
                                     ? i * model.vertices.size() / samples
                                     : model.triangles[i * model.triangles.size() / samples][i % 3];
      values[i] = site::upright(model.vertices[vertex], model.up).*axis;
    }
    sort_stably(values.begin(), values.end());
    origin.*axis = std::floor(values[samples / 2] * scale) / scale;
  }
  return origin;
}

/// The greatest scale at which the cell, the gap and the agent's height all stay within their defaults.
double scale_for(const BakeOptions& options) {
  const BakeOptions usual;
  const double size = std::max(
      {options.cell / usual.cell, options.gap / usual.gap, options.agent.height / usual.agent.height});
  double scale = 1;
  while (2 * scale * size <= 1) scale *= 2;
  return scale;
}

scene::LocalFrame frame_of(const Model& model, const BakeOptions& options) {
  check(options);
  check(model);
  const double scale = scale_for(options);
  return {model.up, origin_of(model, scale), scale};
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

Contents::Contents(Model model, const BakeOptions& options,
                   std::shared_ptr<const archive::CompactFloor> compact)
    : compact_(std::move(compact)),
      model_(std::make_shared<const Model>(site::with_ids_and_floors(
          compact_ ? compact_->fill(std::move(model), options.agent.height) : std::move(model)))),
      frame_(frame_of(*model_, options)),
      scene_(frame_.to_local(options.cell), frame_.to_local(options.gap), compact_ != nullptr) {
  zones_ = model_->site.zones;
  links_ = model_->site.links;
  scene_.set_body(0, body_of(*model_, frame_));
  if (model_->voxels) {
    voxels_ = {model_, &model_->voxels->solid};
    const Size chunks = chunk_counts(voxels_->size());
    for (Index i = 0; i < chunks.count(); ++i) mesh_chunk(chunks.cell(i));
  }
  base_scene_ = std::make_shared<const scene::Scene>(scene_);
  apply_zones();
}

std::vector<Box> Contents::mesh_chunk(Cell chunk) {
  const Chunk cells = {{chunk.x * chunk_side, chunk.y * chunk_side, chunk.z * chunk_side},
                       {chunk_side, chunk_side, chunk_side}};
  scene::Body body;
  for (const Quad& quad : mesh(*voxels_, {.greedy = true, .chunk = cells})) {
    std::array<Point, 4> corners;
    const auto on_lattice = quad.corners();
    std::transform(on_lattice.begin(), on_lattice.end(), corners.begin(), [&](Cell corner) {
      return frame_.to_local(Point{double(corner.x), double(corner.y), double(corner.z)} *
                             model_->voxels->pixel);
    });
    body.add_quad(corners);
    // Which way a cube's face looks is known, so the inside of the solid is no place to stand.
    const Cell normal = quad.normal();
    const bool underside = (frame_.up == Up::y ? normal.y : normal.z) < 0;
    for (scene::Triangle& triangle : std::span(body.triangles).last(2)) triangle.underside = underside;
  }
  return scene_.set_body(1 + std::uint32_t(chunk_counts(voxels_->size()).index(chunk)), std::move(body));
}

std::vector<Box> Contents::apply_zones() {
  std::vector<scene::Area> closed = rules_ ? rules_->closed : std::vector<scene::Area>();
  for (std::size_t i = 0; i < zones_.size(); ++i) {
    if (is_closed(i)) closed.push_back(scene::Area::of_zone(frame_.to_local(zones_[i])));
  }
  return scene_.set_closed(std::move(closed));
}

erosion::Prices Contents::prices() const {
  erosion::Prices prices = rules_ ? rules_->prices : erosion::Prices();
  for (std::uint32_t i = 0; i < model_->site.places.size(); ++i) {
    const double cost = model_->site.places[i].cost * (rules_ ? rules_->room_factors[i] : 1);
    if (cost == 1) continue;
    for (scene::Area& area : areas_of(model_->site.places[i], frame_, cost, i))
      prices.areas.push_back(std::move(area));
  }
  for (std::size_t i = 0; i < zones_.size(); ++i) {
    const double cost = zones_[i].cost * (rules_ ? rules_->zone_factors[i] : 1);
    if (cost != 1 && !is_closed(i))
      prices.areas.push_back(scene::Area::of_zone(frame_.to_local(zones_[i]), cost));
  }
  return prices;
}

Touched Contents::set_rules(std::shared_ptr<const Rules> rules) {
  rules_ = std::move(rules);
  Touched touched = {apply_zones()};
  scene_.set_closed_objects(rules_->closed_objects);
  for (std::size_t i = 0; i < model_->objects.size(); ++i) {
    if (rules_->closed_objects[i] && !triangles_of(i).empty())
      closed_objects_.push_back(scene::bounds_of(triangles_of(i)));
  }
  for (const auto* factors : {&rules_->prices.objects, &rules_->room_factors, &rules_->zone_factors})
    touched.prices =
        touched.prices || std::any_of(factors->begin(), factors->end(), [](double one) { return one != 1; });
  touched.boxes.insert(touched.boxes.end(), closed_objects_.begin(), closed_objects_.end());
  return touched;
}

std::span<const scene::Triangle> Contents::triangles_of(std::size_t object) const {
  const std::vector<Object>& objects = model_->objects;
  const std::size_t first = objects[object].first_triangle;
  const std::size_t end =
      object + 1 < objects.size() ? objects[object + 1].first_triangle : model_->triangles.size();
  return end > first ? std::span(scene_.bodies().at(0)->triangles).subspan(first, end - first)
                     : std::span<const scene::Triangle>();
}

Contents Contents::as_base() const {
  Contents copy = *this;
  copy.base_scene_ = std::make_shared<const scene::Scene>(scene_);
  return copy;
}

bool Contents::is_changed() const {
  const auto is_as_given = [](const auto& now, const auto& given) {
    const auto is_same = [](const auto& a, const auto& b) {
      return a.closed == b.closed && a.name == b.name;
    };
    return std::equal(now.begin(), now.end(), given.begin(), given.end(), is_same);
  };
  return !obstacles_.empty() || has_new_voxels() || !is_as_given(zones_, model_->site.zones) ||
         !is_as_given(links_, model_->site.links);
}

Touched Contents::add_link(const Link& link) {
  check(link);
  links_.push_back(link);
  return {};
}

Touched Contents::remove_link(std::string_view name) {
  if (std::erase_if(links_, [&](const Link& link) { return link.name == name; }) == 0)
    throw Error("no link is named \"" + std::string(name) + "\"");
  return {};
}

const Obstacle& Contents::obstacle(ObstacleId id) const {
  const auto found = obstacles_.find(id);
  if (found == obstacles_.end())
    throw Error("there is no obstacle " + std::to_string(std::uint32_t(id)) + ". It may have been removed");
  return found->second;
}

Touched Contents::set_obstacle(ObstacleId id, const Obstacle& obstacle) {
  check(obstacle);
  if (std::uint32_t(id) >= scene::first_obstacle_body)
    throw Error("too many obstacles have been added to this world. explain::Move them instead");
  obstacles_[id] = obstacle;
  last_obstacle_ = std::max(last_obstacle_, std::uint32_t(id));
  return {scene_.set_body(scene::first_obstacle_body + std::uint32_t(id), body_of(obstacle, frame_)), true};
}

Touched Contents::remove_obstacle(ObstacleId id) {
  (void)obstacle(id);
  obstacles_.erase(id);
  return {scene_.set_body(scene::first_obstacle_body + std::uint32_t(id), {}), true};
}

std::vector<Box> Contents::changes(bool whole_chunks) const {
  std::vector<Box> boxes = closed_objects_;
  for (const scene::Area& area : scene_.closed()) boxes.push_back(area.box);
  const auto& bodies = scene_.bodies();
  for (auto body = bodies.lower_bound(scene::first_obstacle_body); body != bodies.end(); ++body)
    boxes.push_back(body->second->bounds);
  for (const Index index : flipped_) {
    const Cell cell = voxels_->size().cell(index);
    const auto corner = [&](int by) {
      return frame_.to_local(Point{double(cell.x + by), double(cell.y + by), double(cell.z + by)} *
                             model_->voxels->pixel);
    };
    const int reach = whole_chunks ? chunk_side : 0;
    boxes.push_back(Box::none().with(corner(-reach)).with(corner(1 + reach)));
  }
  return boxes;
}

Touched Contents::set_closed(std::string_view name, bool closed) {
  bool any = false;
  const auto set = [&](auto& all) {
    for (auto& one : all) {
      if (one.name != name) continue;
      one.closed = closed;
      any = true;
    }
  };
  set(zones_);
  set(links_);
  if (!any) throw Error("no zone or link is named \"" + std::string(name) + "\"");
  return {apply_zones()};
}

Touched Contents::set_cell(Cell cell, bool solid) {
  if (!voxels_) throw Error("this world has no voxels to set. Add an obstacle instead");
  if (!voxels_->size().contains(cell)) throw Error("the cell is outside the world's voxels");
  if ((*voxels_)[cell] == solid) return {};
  const auto changed = std::make_shared<BitGrid>(*voxels_);
  changed->set(cell, solid);
  voxels_ = changed;
  const Index index = changed->size().index(cell);
  const auto place = std::lower_bound(flipped_.begin(), flipped_.end(), index);
  if (solid == model_->voxels->solid[cell]) {
    flipped_.erase(place);
  } else {
    flipped_.insert(place, index);
  }
  // The faces of a cell's neighbours may be in other chunks.
  std::vector<Cell> chunks;
  for (const Cell step : {Cell{}, Cell{1, 0, 0}, Cell{-1, 0, 0}, Cell{0, 1, 0}, Cell{0, -1, 0}, Cell{0, 0, 1},
                          Cell{0, 0, -1}}) {
    const Cell beside = {cell.x + step.x, cell.y + step.y, cell.z + step.z};
    const Cell chunk = {beside.x / chunk_side, beside.y / chunk_side, beside.z / chunk_side};
    if (changed->size().contains(beside) && std::find(chunks.begin(), chunks.end(), chunk) == chunks.end())
      chunks.push_back(chunk);
  }
  Touched touched;
  for (const Cell chunk : chunks) {
    const std::vector<Box> more = mesh_chunk(chunk);
    touched.boxes.insert(touched.boxes.end(), more.begin(), more.end());
  }
  return touched;
}

std::vector<Link> Contents::local_links() const {
  std::vector<Link> links = links_;
  for (std::size_t i = 0; i < links.size(); ++i) {
    Link& link = links[i];
    link.closed = link.closed || (rules_ && rules_->closed_links[i]);
    for (Point& stop : link.stops) stop = frame_.to_local(stop);
    if (link.cost) link.cost = frame_.to_local(*link.cost);
  }
  return links;
}

std::string Contents::name_of(const scene::Triangle& triangle) const {
  if (triangle.object != scene::no_object) return model_->objects[triangle.object].name;
  return triangle.body >= scene::first_obstacle_body ? scene_.bodies().at(triangle.body)->name : "";
}

std::string Contents::name_of_wall(Point foot, Point normal, const clearance::Profile& profile) const {
  constexpr double depth = 0.02;
  const Point inside = foot - normal * (2 * index_padding);
  for (std::size_t i = 0; i < scene_.closed().size(); ++i) {
    if (scene_.closed()[i].holds(inside)) return name_of_closed_zone(i);
  }
  if (model_->objects.empty() && obstacles_.empty()) return {};
  const Point knee = {0, profile.step + depth, 0};
  if (const auto side = scene_.first_hit(foot + knee + normal * depth, foot + knee - normal * depth))
    return name_of(*side->triangle);
  // An overhang, a slope or a closed floor.
  const auto hit = scene_.first_hit(inside + Point{0, profile.height, 0}, inside - knee);
  return hit ? name_of(*hit->triangle) : "";
}

std::string Contents::name_of_closed_zone(std::size_t index) const {
  if (rules_ && index < rules_->closed.size()) return rules_->closed_names[index];
  if (rules_) index -= rules_->closed.size();
  for (std::size_t i = 0; i < zones_.size(); ++i) {
    if (is_closed(i) && index-- == 0) return zones_[i].name;
  }
  return {};
}

}  // namespace voxway
