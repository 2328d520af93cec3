// What a world answers.
#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <vector>

#include "calls.hpp"
#include "module.hpp"

namespace voxway::python {
namespace {

void bind_route(const py::module_& module) {
  Record<Agent>(module, "Agent", "The body that a route was found for.")
      .field("radius", &Agent::radius)
      .field("height", &Agent::height)
      .field("step", &Agent::step)
      .field("slope", &Agent::slope)
      .field("stairs", &Agent::stairs)
      .field("drop", &Agent::drop)
      .field("climb", &Agent::climb)
      .field("jump", &Agent::jump);
  Record<Why>(module, "Why", "What stands between the ends of a route.")
      .field("kind", &Why::kind)
      .field("at", &Why::at)
      .field("has", &Why::has)
      .field("needs", &Why::needs)
      .field("object", &Why::object)
      .field("text", &Why::text)
      .field("all", &Why::all);
  Record<Ride>(module, "Ride", "A ride on a link, from points[index] to points[index + 1].")
      .field("name", &Ride::name)
      .field("kind", &Ride::kind)
      .field("index", &Ride::index);
  Record<Direction>(module, "Direction", "One instruction for a person who follows a route.")
      .field("kind", &Direction::kind)
      .field("index", &Direction::index)
      .field("distance", &Direction::distance)
      .field("time", &Direction::time)
      .field("floor", &Direction::floor)
      .field("text", &Direction::text);

  using Self = InWorld<Route>;
  Record<Self>(module, "Route", "A route, or the reason why there is none. A notebook shows its plan.")
      .field("status", &Self::status)
      .field("points", &Self::points)
      .field("length", &Self::length)
      .field("cost", &Self::cost)
      .field("narrowest", &Self::narrowest)
      .field("headroom", &Self::headroom)
      .field("goal", &Self::goal)
      .field("links", &Self::links)
      .field("directions", &Self::directions)
      .field("why", &Self::why)
      .field("headings", &Self::headings)
      .field("stops", &Self::stops)
      .field("agent", &Self::agent)
      .field("fly", &Self::fly)
      .def(
          "save",
          [](const Self& route, const std::filesystem::path& path) {
            interruptible([=] { write_route(path.string(), world_of(route), route); });
          },
          py::arg("path"), "Saves it as .png, .svg, .json, .geojson or .glb.")
      .def("__repr__", [](const Self& route) { return "<" + to_string(route) + ">"; })
      .attr("_repr_svg_") = py::module_::import("voxway._display").attr("saved_svg");
}

template <class T>
py::array samples_of(const Field& field, T Field::Sample::* member) {
  std::vector<T> values(field.samples.size());
  std::ranges::transform(field.samples, values.begin(), member);
  return rows_of<double>(values, std::vector<py::ssize_t>(std::is_same_v<T, Point> ? 1 : 0, 3));
}

void bind_floor(const py::module_& module) {
  Record<RayHit>(module, "RayHit", "The first wall in an agent's way.")
      .field("at", &RayHit::at)
      .field("normal", &RayHit::normal)
      .field("distance", &RayHit::distance)
      .field("object", &RayHit::object);
  Record<WorldInfo>(module, "WorldInfo", "A world's size and storeys.")
      .field("min", &WorldInfo::min)
      .field("max", &WorldInfo::max)
      .field("triangles", &WorldInfo::triangles)
      .field("floor_area", &WorldInfo::floor_area)
      .field("floors", &WorldInfo::floors);
  Record<Surface>(module, "Surface", "The floor that an agent can use.")
      .field("triangles", &Surface::triangles)
      .field("walls", &Surface::walls)
      .field("components", &Surface::components)
      .field("areas", &Surface::areas)
      .field("area_names", &Surface::area_names);
  Record<Field>(module, "Field", "Walking costs at the points of a lattice, as an array for each figure.")
      .field("spacing", &Field::spacing)
      .hidden_field("samples", &Field::samples)
      .def_property_readonly("at", [](const Field& field) { return samples_of(field, &Field::Sample::at); })
      .def_property_readonly("cost",
                             [](const Field& field) { return samples_of(field, &Field::Sample::cost); })
      .def_property_readonly("clearance",
                             [](const Field& field) { return samples_of(field, &Field::Sample::clearance); });
}

}  // namespace

void bind_results(const py::module_& module) {
  bind_route(module);
  bind_floor(module);
}

}  // namespace voxway::python
