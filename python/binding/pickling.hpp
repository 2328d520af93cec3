// A route as plain values, so that it can be sent to another process.
#pragma once

#include "values.hpp"

namespace voxway::python {

py::list state_of(Route route);
Route route_from(const py::list& state);

}  // namespace voxway::python
