#include "navigator/checks.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "base/compiler.hpp"
#include "base/decimal.hpp"
#include "geometry/vector.hpp"

namespace voxway {
namespace {

[[noreturn]] VOXWAY_NOINLINE void refuse(const char* message) { throw Error(message); }

VOXWAY_INLINE inline void require(bool holds, const char* message) {
  if (!holds) refuse(message);
}

bool is_cost(double cost) { return cost > 0 && cost <= 1e9; }

[[noreturn]] void refuse(const char* kind, const std::string& name, const char* cause) {
  throw Error(std::string(kind) + " \"" + name + "\": " + cause);
}

constexpr const char* bad_point = "a coordinate is not a finite number within 100,000 km of the origin";

void check_triangles(const Model& model) {
  const auto by_start = [](const Object& a, const Object& b) { return a.first_triangle < b.first_triangle; };
  require(std::is_sorted(model.objects.begin(), model.objects.end(), by_start),
          "the model's objects must be in the order of their triangles");
  if (!model.objects.empty() && model.objects.back().first_triangle > model.triangles.size())
    refuse("object", model.objects.back().name, "it starts after the model's last triangle");
  for (std::uint32_t i = 0; i < model.triangles.size(); ++i) {
    for (const std::uint32_t vertex : model.triangles[i]) {
      if (vertex < model.vertices.size() && is_near(model.vertices[vertex])) continue;
      const char* cause =
          vertex < model.vertices.size() ? bad_point : "it uses a vertex that the model does not have";
      const auto after =
          std::upper_bound(model.objects.begin(), model.objects.end(), Object{{}, i}, by_start);
      if (after != model.objects.begin()) refuse("object", (after - 1)->name, cause);
      throw Error("triangle " + std::to_string(i) + ": " + cause);
    }
  }
  require(std::all_of(model.vertices.begin(), model.vertices.end(), is_finite),
          "a vertex that no triangle uses is not a finite number");
}

}  // namespace

VOXWAY_NOINLINE void refuse_point(const char* what) { throw Error(std::string(what) + ": " + bad_point); }

void refuse_agent(const Source& source, double Agent::* measure) {
  const auto is_it = [&](const auto& one) { return one.first == measure; };
  const std::string name = std::find_if(agent_measures.begin(), agent_measures.end(), is_it)->second;
  throw Error("this runtime world is for one agent, whose " + name + " is " +
                  decimal(source.options.agent.*measure, 2 + extra_places(source.frame.scale)) +
                  ". For another " + name + ", use a full bake, or a runtime world of its own",
              Error::Code::unsupported);
}

void check(const Model& model) {
  require(
      !model.vertices.empty() || !model.triangles.empty() || (model.voxels && !model.voxels->solid.empty()),
      "the model has no triangles, no points and no voxels");
  if (model.triangles.empty() && !std::all_of(model.vertices.begin(), model.vertices.end(), is_near))
    throw Error(std::string("a point of the cloud: ") + bad_point);
  check_triangles(model);
  if (model.voxels) {
    const Size size = model.voxels->solid.size();
    const double pixel = model.voxels->pixel;
    require(pixel > 0 && pixel * std::max({size.x, size.y, size.z}) <= farthest,
            "pixel must be a number of metres above 0");
  }
  check(model.site);
}

void check(const Site& site) {
  for (const Floor& floor : site.floors) {
    if (!is_near({floor.elevation})) refuse("floor", floor.name, "its elevation must be a finite number");
  }
  for (const Place& place : site.places) {
    const auto all_near = [](const auto& corners) {
      return std::all_of(corners.begin(), corners.end(), is_near);
    };
    if (!is_near(place.at) || !std::all_of(place.room.begin(), place.room.end(), all_near))
      refuse("place", place.name, bad_point);
    if (!is_cost(place.cost)) refuse("place", place.name, "its cost must be above 0, and at most 1e9");
  }
  for (const Link& link : site.links) check(link);
  for (const Door& door : site.doors) {
    if (!is_near(door.at) || !is_near(door.along)) refuse("door", door.id, bad_point);
    if (door.along == Point{}) refuse("door", door.id, "`along` must be a direction");
    if (!(door.width >= 0 && door.width <= 1000 && door.height >= 0 && door.height <= 1000))
      refuse("door", door.id, "its width and height must be from 0 to 1000 metres");
  }
  for (const Point exit : site.exits) check(exit, "an exit");
  for (const Zone& zone : site.zones) check(zone);
}

void check(const Zone& zone) {
  if (!is_near(zone.min) || !is_near(zone.max)) refuse("zone", zone.name, bad_point);
  if (zone.min.x > zone.max.x || zone.min.y > zone.max.y || zone.min.z > zone.max.z)
    refuse("zone", zone.name, "its min must not be above its max");
  if (!is_cost(zone.cost)) refuse("zone", zone.name, "its cost must be above 0, and at most 1e9");
}

void check(const Link& link) {
  if (link.stops.size() < 2) refuse("link", link.name, "it needs at least two stops");
  if (!std::all_of(link.stops.begin(), link.stops.end(), is_near)) refuse("link", link.name, bad_point);
  if (link.cost && !is_cost(*link.cost))
    refuse("link", link.name, "its cost must be above 0, and at most 1e9");
  if (link.capacity && *link.capacity < 1) refuse("link", link.name, "its capacity must be at least 1");
}

void check(const Agent& agent) {
  require(agent.radius >= 0 && agent.radius <= 1000, "radius must be from 0 to 1000 metres");
  require(agent.height >= 0.01 && agent.height <= 1000, "height must be from 0.01 to 1000 metres");
  require(agent.step >= 0 && agent.step <= 1000, "step must be from 0 to 1000 metres");
  require(agent.slope >= 0 && agent.slope < 90, "slope must be from 0 to below 90 degrees");
  require(agent.drop >= 0 && agent.drop <= 1000, "drop must be from 0 to 1000 metres");
  require(agent.climb >= 0 && agent.climb <= 1000, "climb must be from 0 to 1000 metres");
  require(agent.jump >= 0 && agent.jump <= 1000, "jump must be from 0 to 1000 metres");
}

void check(const RouteOptions& options) {
  check(options.agent);
  require(options.snap >= 0 && options.snap <= farthest, "snap must be a number of metres, at least 0");
  require(options.margin >= 0 && options.margin <= 1000, "margin must be from 0 to 1000 metres");
  require(options.slope_cost >= 0 && options.slope_cost <= 1000, "slope_cost must be from 0 to 1000");
  for (const AreaCost& cost : options.cost) {
    if (!is_cost(cost.factor)) refuse("cost", cost.pattern, "its factor must be above 0, and at most 1e9");
  }
  if (const auto& body = options.body) {
    require(body->length > 0 && body->length <= 1000 && body->width > 0 && body->width <= 1000,
            "a body's length and width must be above 0, and at most 1000 metres");
    require(!options.fly, "a body is carried over the floor, and cannot fly");
  }
}

void check(const Obstacle& obstacle) {
  check(obstacle.at, "the obstacle's position");
  require((obstacle.shape == Obstacle::Shape::mesh) != obstacle.triangles.empty(),
          "an obstacle needs triangles if its shape is a mesh, and only then");
  for (const auto& corners : obstacle.triangles) {
    for (const Point corner : corners) check(corner, "the obstacle's triangles");
  }
  const Point size = obstacle.size;
  require(is_near(size) && size.x > 0 && size.y > 0 && size.z > 0,
          "an obstacle's size must be above 0 along each axis");
  constexpr double largest = 1e5;
  double extent = obstacle.triangles.empty() ? std::max({size.x, size.y, size.z}) : 0;
  for (const auto& [a, b, c] : obstacle.triangles) extent = std::max({extent, norm(a), norm(b), norm(c)});
  require(extent <= largest, "an obstacle may reach over at most 100 km. Check its unit");
  require(std::isfinite(obstacle.yaw), "an obstacle's yaw must be a finite number of degrees");
}

void check(const BakeOptions& options) {
  check(options.agent);
  require(options.cell >= 0.001 && options.cell <= 1, "cell must be from 0.001 to 1 metres. Try 0.05");
  require(options.gap >= 0 && options.gap <= 1, "gap must be from 0 to 1 metres. Try 0.05");
  if (!options.bounds) return;
  const auto [x0, z0, x1, z1] = *options.bounds;
  require(is_near({x0, 0, z0}) && is_near({x1, 0, z1}) && x1 - x0 >= options.cell && z1 - z0 >= options.cell,
          "bounds must be the low corner of a rectangle and then its high corner, at least a cell apart");
}

}  // namespace voxway
