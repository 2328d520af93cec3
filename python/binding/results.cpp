// What a world answers.
#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <vector>

#include "calls.hpp"
#include "module.hpp"
#include "pickling.hpp"

namespace voxway::python {
namespace {

void bind_route(const py::module_& module) {
  record<Agent>(module, "Agent", "The body that a route was found for.")
      .def_readonly("radius", &Agent::radius)
      .def_readonly("height", &Agent::height)
      .def_readonly("step", &Agent::step)
      .def_readonly("slope", &Agent::slope)
      .def_readonly("stairs", &Agent::stairs)
      .def_readonly("drop", &Agent::drop)
      .def_readonly("climb", &Agent::climb)
      .def_readonly("jump", &Agent::jump);
  record<Why>(module, "Why", "What stands between the ends of a route.")
      .def_readonly("kind", &Why::kind)
      .def_readonly("at", &Why::at)
      .def_readonly("has", &Why::has)
      .def_readonly("needs", &Why::needs)
      .def_readonly("object", &Why::object)
      .def_readonly("text", &Why::text)
      .def_readonly("all", &Why::all);
  record<Ride>(module, "Ride", "A ride on a link, from points[index] to points[index + 1].")
      .def_readonly("name", &Ride::name)
      .def_readonly("kind", &Ride::kind)
      .def_readonly("index", &Ride::index);
  record<Direction>(module, "Direction", "One instruction for a person who follows a route.")
      .def_readonly("kind", &Direction::kind)
      .def_readonly("index", &Direction::index)
      .def_readonly("distance", &Direction::distance)
      .def_readonly("time", &Direction::time)
      .def_readonly("floor", &Direction::floor)
      .def_readonly("text", &Direction::text);

  using Self = InWorld<Route>;
  py::class_<Self>(module, "Route", "A route, or the reason why there is none. A notebook shows its plan.")
      .def_readonly("status", &Self::status)
      .def_readonly("points", &Self::points)
      .def_readonly("length", &Self::length)
      .def_readonly("cost", &Self::cost)
      .def_readonly("narrowest", &Self::narrowest)
      .def_readonly("headroom", &Self::headroom)
      .def_readonly("goal", &Self::goal)
      .def_readonly("links", &Self::links)
      .def_readonly("directions", &Self::directions)
      .def_readonly("why", &Self::why)
      .def_readonly("headings", &Self::headings)
      .def_readonly("stops", &Self::stops)
      .def_readonly("agent", &Self::agent)
      .def_readonly("fly", &Self::fly)
      .def(
          "save",
          [](const Self& route, const std::filesystem::path& path) {
            if (!route.world)
              throw Error("a route that was pickled has left its world behind. Save it before");
            released([&] { write_route(path, *route.world, route); });
          },
          py::arg("path"), "Saves it as .png, .svg, .json, .geojson or .glb.")
      .def(py::pickle([](const Self& route) { return state_of(route); },
                      [](const py::list& state) { return Self{route_from(state), nullptr}; }))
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
  record<RayHit>(module, "RayHit", "The first wall in an agent's way.")
      .def_readonly("at", &RayHit::at)
      .def_readonly("normal", &RayHit::normal)
      .def_readonly("distance", &RayHit::distance)
      .def_readonly("object", &RayHit::object);
  record<WorldInfo>(module, "WorldInfo", "A world's size and storeys.")
      .def_readonly("min", &WorldInfo::min)
      .def_readonly("max", &WorldInfo::max)
      .def_readonly("triangles", &WorldInfo::triangles)
      .def_readonly("floor_area", &WorldInfo::floor_area)
      .def_readonly("floors", &WorldInfo::floors);
  record<Surface>(module, "Surface", "The floor that an agent can use.")
      .def_readonly("triangles", &Surface::triangles)
      .def_readonly("walls", &Surface::walls)
      .def_property_readonly(
          "components", [](const Surface& floor) { return rows_of<std::uint32_t>(floor.components, {}); })
      .def_property_readonly("areas",
                             [](const Surface& floor) { return rows_of<std::uint32_t>(floor.areas, {}); })
      .def_readonly("area_names", &Surface::area_names);
  record<Field>(module, "Field", "Walking costs at the points of a lattice, as an array for each figure.")
      .def_readonly("spacing", &Field::spacing)
      .def_property_readonly("at", [](const Field& field) { return samples_of(field, &Field::Sample::at); })
      .def_property_readonly("cost",
                             [](const Field& field) { return samples_of(field, &Field::Sample::cost); })
      .def_property_readonly("clearance",
                             [](const Field& field) { return samples_of(field, &Field::Sample::clearance); });
}

void bind_site(const py::module_& module) {
  record<Floor>(module, "Floor", "A named storey.")
      .def_readonly("name", &Floor::name)
      .def_readonly("elevation", &Floor::elevation);
  record<Place>(module, "Place", "A named point or room.")
      .def_readonly("name", &Place::name)
      .def_readonly("number", &Place::number)
      .def_readonly("id", &Place::id)
      .def_readonly("floor", &Place::floor)
      .def_readonly("at", &Place::at)
      .def_readonly("room", &Place::room);
  record<Zone>(module, "Zone", "A box that is closed, or changes the cost of each metre in it.")
      .def_readonly("name", &Zone::name)
      .def_readonly("min", &Zone::min)
      .def_readonly("max", &Zone::max)
      .def_readonly("cost", &Zone::cost)
      .def_readonly("closed", &Zone::closed);
  record<Link>(module, "Link", "A way between points that the geometry does not show.")
      .def_readonly("name", &Link::name)
      .def_readonly("kind", &Link::kind)
      .def_readonly("stops", &Link::stops)
      .def_readonly("cost", &Link::cost)
      .def_readonly("one_way", &Link::one_way)
      .def_readonly("closed", &Link::closed)
      .def_readonly("capacity", &Link::capacity);
}

}  // namespace

void bind_results(const py::module_& module) {
  bind_site(module);
  bind_route(module);
  bind_floor(module);
}

}  // namespace voxway::python
