// The parts of the module `voxway._core`.
#pragma once

#include <memory>
#include <string>
#include <utility>

#include "values.hpp"

namespace voxway::python {

using SharedWorld = std::shared_ptr<World>;
using WorldClass = py::class_<World, SharedWorld>;

/// A result that keeps its world, so that it can be drawn and saved.
template <class Result>
struct InWorld : Result {
  SharedWorld world;
};

/// A class of results, whose repr lists its properties.
template <class T>
py::class_<T> record(const py::module_& module, const char* name, const char* doc) {
  py::class_<T> type(module, name, doc);
  type.attr("__repr__") = py::module_::import("voxway._display").attr("fields_repr");
  return type;
}

void bind_results(const py::module_& module);
void bind_world(const py::module_& module);
void bind_query(const py::module_& module, WorldClass& world_type);
void bind_crowd(const py::module_& module);
void bind_follower(const py::module_& module);
void bind_audit(py::module_& module);
void bind_evacuation(py::module_& module);
void bind_grids(py::module_& module);

}  // namespace voxway::python
