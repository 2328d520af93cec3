#include "module.hpp"

PYBIND11_MODULE(_core, module) {
  using namespace voxway::python;
  py::options options;
  options.disable_function_signatures();  // The stubs have them.
  py::register_exception<voxway::Error>(module, "Error").attr("__module__") = "voxway";
  module.attr("__version__") = VOXWAY_VERSION;
  module.def("set_threads", voxway::set_threads, py::arg("count"),
             "Limits the threads of all later calls. 0 is one for each core.");
  bind_results(module);
  bind_world(module);
  bind_crowd(module);
  bind_follower(module);
  bind_audit(module);
  bind_evacuation(module);
  bind_grids(module);
}
