// The parts of the module `voxway._core`.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "record.hpp"

namespace voxway::python {

using SharedWorld = std::shared_ptr<World>;
using WorldClass = py::class_<World, SharedWorld>;

/// A result that keeps its world, so that it can be drawn and saved.
template <class Result>
struct InWorld : Result {
  SharedWorld world;
};

/// Such a result has no world once it has been pickled.
template <class Result>
const World& world_of(const InWorld<Result>& result) {
  if (!result.world) throw Error("a result that was pickled has left its world behind. Save it before");
  return *result.world;
}

std::vector<std::string> paths_of(const py::args& files);
/// The reader's warnings become Python's.
ModelFile read_and_warn(const std::vector<std::string>& paths, const ReadOptions& options);

void bind_model(py::module_& module);
void bind_results(const py::module_& module);
void bind_world(const py::module_& module);
void bind_query(const py::module_& module, WorldClass& world_type);
void bind_crowd(const py::module_& module);
void bind_follower(const py::module_& module);
void bind_audit(py::module_& module);
void bind_evacuation(py::module_& module);
void bind_grids(py::module_& module);
void bind_graphs(const py::module_& module);

}  // namespace voxway::python
