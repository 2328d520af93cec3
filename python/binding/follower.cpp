// The class Follower.
#include "voxway/follower.hpp"

#include "arguments.hpp"
#include "module.hpp"

namespace voxway::python {

void bind_follower(const py::module_& module) {
  using py::arg;
  Record<Pose>(module, "Pose", "Where a follower is, and which way it faces.")
      .field("position", &Pose::position)
      .field("heading", &Pose::heading)
      .field("index", &Pose::index)
      .field("arrived", &Pose::arrived);
  shown<Follower>(module, "Follower", "A place on a route, given by the distance along it.")
      .def(py::init([](const InWorld<Route>& route, const py::kwargs& given) {
             FollowerOptions options = {route.world ? route.world->model().up : Up::y};
             Keywords(given).take("up", options.up).take("turn", options.turn).finish();
             return Follower(route, options);
           }),
           arg("route"))
      .def_property_readonly("length", &Follower::length)
      .def_property_readonly("distance", &Follower::distance)
      .def("at", &Follower::at, arg("distance"), "The pose at a distance from the start.")
      .def("advance", &Follower::advance, arg("metres"),
           "Moves on, or back if negative, and stops at either end.")
      .def(
          "follow", [](Follower& self, const InWorld<Route>& route) { self.follow(route); }, arg("route"),
          "Starts on another route, and turns to it.");
}

}  // namespace voxway::python
