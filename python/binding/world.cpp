// The class World.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "arguments.hpp"
#include "calls.hpp"
#include "module.hpp"

namespace voxway::python {
namespace {

using py::arg;
using py::handle;
using py::kwargs;
using Ends = std::vector<End>;

World baked(Model model, const BakeOptions& options) {
  return interruptible(
      [model = std::move(model), options]() mutable { return World::bake(std::move(model), options); });
}

World bake(handle vertices, handle triangles, const kwargs& given) {
  if (py::isinstance<Model>(vertices)) {
    if (!triangles.is_none()) throw py::type_error("a Model has its own triangles");
    return baked(vertices.cast<Model>(), options_of<BakeOptions>(given));
  }
  Model model;
  if (!vertices.is_none()) read(vertices, "vertices", model.vertices);
  if (!triangles.is_none()) read(triangles, "triangles", model.triangles);
  if (triangles.is_none())  // A cloud has NaN where a ray met nothing.
    std::erase_if(model.vertices, [](Point point) { return std::isnan(point.x + point.y + point.z); });
  BakeOptions options;
  std::optional<BitGrid> voxels, plan;
  double pixel = 1;
  Site& site = model.site;
  Keywords keywords(given);
  keywords.take(options).take("up", model.up).take("objects", model.objects);
  keywords.take("voxels", voxels).take("plan", plan).take("pixel", pixel);
  keywords.take("floors", site.floors).take("places", site.places).take("links", site.links);
  keywords.take("zones", site.zones).take("doors", site.doors).take("exits", site.exits).finish();
  if (voxels) model.voxels = {std::move(*voxels), pixel};
  if (plan) add_plan(model, *plan, {pixel});
  return baked(std::move(model), options);
}

World load(const py::args& files, const kwargs& given) {
  const std::vector<std::string> paths = paths_of(files);
  if (paths.size() == 1 && py::str(files[0]).attr("lower")().attr("endswith")(".vxw").cast<bool>()) {
    Keywords(given).finish();
    return interruptible([paths] { return read_world(paths[0]); });
  }
  ReadOptions reading;
  BakeOptions options;
  Keywords(given).take(options).take(reading).finish();
  ModelFile file = read_and_warn(paths, reading);
  if (file.gap && !given.contains("gap")) options.gap = *file.gap;
  return baked(std::move(file.model), options);
}

py::bytes to_bytes(const World& world) {
  const std::vector<std::byte> bytes = released([&] { return world.to_bytes(); });
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

World from_bytes(const py::bytes& bytes) {
  return interruptible(
      [text = std::string(bytes)] { return World::from_bytes(std::as_bytes(std::span(text))); });
}

std::vector<InWorld<Route>> routes(const SharedWorld& world, handle starts, handle goals,
                                   const kwargs& given) {
  Ends from = argument<Ends>(starts, "starts"), to = argument<Ends>(goals, "goals");
  std::vector<Route> found = interruptible(
      [world, from = std::move(from), to = std::move(to),
       options = options_for<RouteOptions>(*world, given)] { return world->routes(from, to, options); });
  std::vector<InWorld<Route>> kept;
  kept.reserve(found.size());
  for (Route& route : found) kept.push_back({std::move(route), world});
  return kept;
}

Array<double> matrix(const SharedWorld& world, handle starts, handle goals, const kwargs& given) {
  const Ends from = argument<Ends>(starts, "starts"), to = argument<Ends>(goals, "goals");
  const auto options = options_for<RouteOptions>(*world, given);
  const auto rows = interruptible([=] { return world->matrix(from, to, options); });
  Array<double> costs({from.size(), to.size()});
  double* next = costs.mutable_data();
  for (const std::vector<double>& row : rows) next = std::ranges::copy(row, next).out;
  return costs;
}

void bind_making(WorldClass& type) {
  type.def_static("bake", bake, arg("vertices") = py::none(), arg("triangles") = py::none(),
                  "Bakes a Model, or any mix of triangles, a plan and voxels. Vertices without triangles are "
                  "a point cloud.")
      .def_static("load", load,
                  "Reads and bakes any file that the command reads. Several files make one building.")
      .def_static("from_bytes", from_bytes, arg("bytes"), "Opens the contents of a .vxw file.")
      .def("to_bytes", to_bytes, "The contents of a .vxw file.")
      .def(
          "compact",
          [](const SharedWorld& world, const kwargs& given) {
            const auto agent =
                given.empty() ? std::nullopt : std::optional(options_of(given, world->agent()));
            return interruptible([=] { return world->compact(agent); });
          },
          "A copy that saves small. It keeps only the floor for one height, step and slope.")
      .def_property_readonly("is_compact", &World::is_compact)
      .def(
          "runtime",
          [](const SharedWorld& world, const kwargs& given) {
            return interruptible(
                [world, agent = options_of(given, world->agent())] { return world->runtime(agent); });
          },
          "A copy for one agent that holds only its navmesh and the site, and opens with no baking.")
      .def_property_readonly("is_runtime", &World::is_runtime)
      .def_property_readonly("agent", &World::agent, "The one that it was baked for.")
      .def(
          "save",
          [](const World& world, const std::filesystem::path& path) {
            released([&] { write_world(path.string(), world); });
          },
          arg("path"), "Saves a .vxw file.")
      .def(py::pickle(&to_bytes, &from_bytes))
      .def("__repr__", [](const World& world) {
        return py::str("<World of {} triangles and {} places>")
            .format(world.model().triangles.size(), world.model().site.places.size());
      });
}

void bind_routes(WorldClass& type) {
  type.def(
          "route",
          [](const SharedWorld& world, handle start, handle goal, const kwargs& given) {
            const End from = end_of(start, "start"), to = end_of(goal, "goal");
            const auto options = options_for<RouteOptions>(*world, given);
            const auto find = [=] { return world->route(from, to, options); };
            return InWorld<Route>{options.fly || options.body ? interruptible(find) : released(find), world};
          },
          arg("start"), arg("goal"), "The cheapest route. An end is a point, or the name of a place.")
      .def("routes", routes, arg("starts"), arg("goals"),
           "A route from each start to the goal in the same row, on all cores.")
      .def(
          "route_to_nearest",
          [](const SharedWorld& world, handle start, handle goals, const kwargs& given) {
            const End from = end_of(start, "start");
            const auto to = argument<Ends>(goals, "goals");
            const auto options = options_for<RouteOptions>(*world, given);
            return InWorld<Route>{released([&] { return world->route_to_nearest(from, to, options); }),
                                  world};
          },
          arg("start"), arg("goals"), "The cheapest route to any of the goals.")
      .def(
          "tour",
          [](const SharedWorld& world, handle start, handle via, handle goals, const kwargs& given) {
            const End from = end_of(start, "start");
            const Ends stops = argument<Ends>(via, "via"), to = argument<Ends>(goals, "goals");
            const auto options = options_for<RouteOptions>(*world, given);
            return InWorld<Route>{interruptible([=] { return world->tour(from, stops, to, options); }),
                                  world};
          },
          arg("start"), arg("via"), arg("goals"),
          "A route through each of `via`, and then to the nearest of the goals.")
      .def("matrix", matrix, arg("starts"), arg("goals"),
           "The cost from each start to each goal. Infinite where there is no route.")
      .def(
          "field",
          [](const SharedWorld& world, handle goals, double spacing, const kwargs& given) {
            const auto to = argument<Ends>(goals, "goals");
            const auto options = options_for<RouteOptions>(*world, given);
            return interruptible([=] { return world->field(to, spacing, options); });
          },
          arg("goals"), arg("spacing"),
          "The cost to the nearest goal, and the clearance, every `spacing` metres.")
      .def(
          "prepare",
          [](const SharedWorld& world, const kwargs& given) {
            interruptible(
                [world, options = options_for<RouteOptions>(*world, given)] { world->prepare(options); });
          },
          "Prepares an agent, its costs and its jumps now, so that no later query has to.")
      .def(
          "is_valid",
          [](const World& world, const InWorld<Route>& route, const kwargs& given) {
            const auto options =
                options_for(world, given, RouteOptions{.agent = route.agent, .fly = route.fly});
            return released([&] { return world.is_valid(route, options); });
          },
          arg("route"), "Whether a route's own agent can still follow it. Options override what they name.");
}

/// A query about the straight way from one point to another.
template <class Result>
auto straight(Result (World::*query)(Point, Point, const RouteOptions&) const) {
  return [query](const World& world, handle start, handle goal, const kwargs& given) {
    const auto from = argument<Point>(start, "start"), to = argument<Point>(goal, "goal");
    const auto options = options_for<RouteOptions>(world, given);
    return released([&] { return (world.*query)(from, to, options); });
  };
}

void bind_queries(WorldClass& type) {
  type.def("slide", straight(&World::slide), arg("start"), arg("goal"),
           "Moves the agent as far towards the goal as it can go, along walls and up steps.")
      .def("raycast", straight(&World::raycast), arg("start"), arg("goal"),
           "The first wall on the straight way, or None.")
      .def("is_clear", straight(&World::is_clear), arg("start"), arg("goal"),
           "Whether the agent can go straight there.")
      .def(
          "snap",
          [](const World& world, handle near, const kwargs& given) {
            const End at = end_of(near, "near");
            const auto options = options_for<RouteOptions>(world, given);
            return released([&] { return world.snap(at, options); });
          },
          arg("near"), "The nearest place where the agent can stand, or None.")
      .def(
          "random_point",
          [](const World& world, handle start, std::uint64_t seed, double within, const kwargs& given) {
            const End from = end_of(start, "start");
            const auto options = options_for<RouteOptions>(world, given);
            return released([&] { return world.random_point(from, seed, options, within); });
          },
          arg("start"), arg("seed"), arg("within") = std::numeric_limits<double>::infinity(),
          "A point that the agent can reach. The same seed gives the same point.")
      .def(
          "info",
          [](const SharedWorld& world, const kwargs& given) {
            return interruptible(
                [world, agent = options_for<Agent>(*world, given)] { return world->info(agent); });
          },
          "The size, the storeys and the floor area.")
      .def(
          "surface",
          [](const SharedWorld& world, double radius, const kwargs& given) {
            return interruptible([world, radius, agent = options_for<Agent>(*world, given)] {
              return world->surface(agent, radius);
            });
          },
          arg("radius") = 0.0, "The floor that is at least `radius` from the walls.")
      .def(
          "places",
          [](const World& world, const std::optional<std::string>& name) {
            return name ? world.places(*name) : world.model().site.places;
          },
          arg("name") = py::none(), "The places that a name or pattern stands for, or all of them.")
      .def(
          "doors", [](const World& world) { return world.model().site.doors; }, "Every door.")
      .def(
          "model", [](const World& world) { return world.model(); },
          "A copy of the model as it was baked, without live changes.")
      .def("zones", &World::zones, "The zones as they are now.")
      .def("links", &World::links, "The links as they are now.");
}

void bind_changes(WorldClass& type) {
  type.def(
          "add",
          [](World& world, const kwargs& given) {
            Obstacle solid;
            Keywords keywords(given);
            keywords.need("at", solid.at)
                .take("shape", solid.shape)
                .take("size", solid.size)
                .take("yaw", solid.yaw);
            keywords.take("name", solid.name).take("triangles", solid.triangles).finish();
            return std::uint32_t(world.add(solid));
          },
          "Adds an obstacle, and returns its id. `at` is the centre of its base.")
      .def(
          "move",
          [](World& world, std::uint32_t id, handle at, std::optional<double> yaw) {
            const auto to = argument<Point>(at, "at");
            yaw ? world.move(ObstacleId{id}, to, *yaw) : world.move(ObstacleId{id}, to);
          },
          arg("id"), arg("at"), arg("yaw") = py::none(),
          "Moves an obstacle, and turns it to `yaw` degrees if that is given.")
      .def(
          "remove", [](World& world, std::uint32_t id) { world.remove(ObstacleId{id}); }, arg("id"),
          "Removes an obstacle.")
      .def(
          "add_link",
          [](World& world, const kwargs& given) { world.add_link(argument<Link>(given, "link")); },
          "Adds a way between stops that the geometry does not show.")
      .def("remove_link", &World::remove_link, arg("name"), "Removes every link of this name.")
      .def(
          "add_zone",
          [](World& world, const kwargs& given) { world.add_zone(argument<Zone>(given, "zone")); },
          "Adds a box that is closed, or changes the cost of each metre in it.")
      .def("remove_zone", &World::remove_zone, arg("name"), "Removes every zone of this name.")
      .def(
          "join", [](World& world, const World& other) { return std::uint32_t(world.join(other)); },
          arg("other"), "Adds the floor of another runtime world for the same agent, and returns its id.")
      .def(
          "remove_part", [](World& world, std::uint32_t id) { world.remove_part(PartId{id}); }, arg("id"),
          "Takes out floor that was joined.")
      .def("set_closed", &World::set_closed, arg("name"), arg("closed"),
           "Closes or opens every zone and link of this name.")
      .def(
          "set_cell",
          [](World& world, handle cell, bool solid) { world.set_cell(argument<Cell>(cell, "cell"), solid); },
          arg("cell"), arg("solid"), "Fills or empties the voxel (x, y, z).");
}

}  // namespace

void bind_world(const py::module_& module) {
  WorldClass type(module, "World",
                  "A baked model, and the questions that it answers. Any number of threads may use it.");
  type.attr("__reduce__") = py::module_::import("voxway._pickling").attr("reduce");
  bind_making(type);
  bind_routes(type);
  bind_queries(type);
  bind_changes(type);
  bind_query(module, type);
}

}  // namespace voxway::python
