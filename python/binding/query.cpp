// The classes Query and Location.
#include <memory>
#include <utility>

#include "arguments.hpp"
#include "calls.hpp"
#include "module.hpp"

namespace voxway::python {
namespace {

/// It keeps its world for the routes that it gives.
struct WorldQuery : Guarded<Query> {
  WorldQuery(Query query, SharedWorld its_world) : Guarded(std::move(query)), world(std::move(its_world)) {}

  SharedWorld world;
};

std::unique_ptr<WorldQuery> make_query(const SharedWorld& world, const py::kwargs& given) {
  const auto options = options_for<RouteOptions>(*world, given);
  return std::make_unique<WorldQuery>(interruptible([=] { return world->query(options); }), world);
}

/// A call about the straight way from a location to a point.
template <class Result>
auto towards(Result (Query::*call)(const Location&, Point)) {
  return [call](WorldQuery& self, py::handle start, py::handle goal) {
    const auto from = argument<Location>(start, "start");
    const auto to = argument<Point>(goal, "goal");
    return self.with([&](Query& query) { return (query.*call)(from, to); });
  };
}

}  // namespace

void bind_query(const py::module_& module, WorldClass& world_type) {
  using py::arg;
  Record<Location>(module, "Location",
                   "A standing place. If a change covers it, it moves to the nearest one.")
      .field("at", &Location::at)
      .def(py::init([](py::handle at) { return Location(argument<Point>(at, "at")); }), arg("at"));

  py::class_<WorldQuery>(module, "Query",
                         "The calls of a frame, for one agent. It follows the changes to its world.")
      .def(
          "locate",
          [](WorldQuery& self, py::handle near) {
            const End at = end_of(near, "near");
            return self.with([&](Query& query) { return query.locate(at); });
          },
          arg("near"), "The nearest place where the agent can stand, or None.")
      .def("slide", towards(&Query::slide), arg("start"), arg("goal"),
           "Moves the agent as far towards the goal as it can go, along walls and up steps.")
      .def("raycast", towards(&Query::raycast), arg("start"), arg("goal"),
           "The first wall on the straight way, or None.")
      .def(
          "route",
          [](WorldQuery& self, py::handle start, py::handle goal) {
            const End from = end_of(start, "start"), to = end_of(goal, "goal");
            return InWorld<Route>{self.with([&](Query& query) { return query.route(from, to); }), self.world};
          },
          arg("start"), arg("goal"), "The cheapest route. It has no `why`.")
      .def(
          "distance_to_wall",
          [](WorldQuery& self, py::handle start, double most) {
            const auto from = argument<Location>(start, "start");
            return self.with([&](Query& query) { return query.distance_to_wall(from, most); });
          },
          arg("start"), arg("most"),
          "Metres from the agent's centre to the nearest wall, and at most `most`.");

  world_type.def("query", make_query, "Does all the slow work for these options, and returns their Query.");
}

}  // namespace voxway::python
