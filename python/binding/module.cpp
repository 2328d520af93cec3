#include "module.hpp"

#include <array>
#include <exception>
#include <memory>

namespace voxway::python {
namespace {

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 sets the signature.
void raise_error(std::exception_ptr thrown) {
  constexpr std::array codes = {"bad_input", "not_found", "damaged", "unsupported", "too_large", "cancelled"};
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const py::object type = py::module_::import("voxway._core").attr("Error");
    // A message may quote a file's bytes.
    const py::object raised = type(py::bytes(error.what()).attr("decode")("utf-8", "replace"));
    raised.attr("code") = codes.at(int(error.code()) - int(Error::Code::bad_input));
    PyErr_SetObject(type.ptr(), raised.ptr());
  }
}

void bind_error(const py::module_& module) {
  const py::exception<Error> type(module, "Error");
  type.attr("__module__") = "voxway";
  type.attr("code") = "bad_input";
  py::register_local_exception_translator(raise_error);
}

/// A forked child has none of oneTBB's threads, but has the locks that they held. So it keeps to one thread,
/// which leaves oneTBB alone.
void bind_threads(py::module_& module) {
  const auto is_forked = std::make_shared<bool>(false);
  module.def(
      "set_threads", [is_forked](int count) { set_threads(*is_forked && count >= 0 ? 1 : count); },
      py::arg("count"),
      "Limits the threads of all later calls. 0 is one for each core. A forked child always has one.");
  const py::module_ os = py::module_::import("os");
  if (!py::hasattr(os, "register_at_fork")) return;
  os.attr("register_at_fork")(py::arg("after_in_child") = py::cpp_function([is_forked] {
                                *is_forked = true;
                                set_threads(1);
                              }));
}

}  // namespace
}  // namespace voxway::python

PYBIND11_MODULE(_core, module) {
  using namespace voxway::python;
  py::options options;
  options.disable_function_signatures();  // The stubs have them.
  module.attr("__version__") = VOXWAY_VERSION;
  bind_error(module);
  bind_threads(module);
  bind_model(module);
  bind_results(module);
  bind_world(module);
  bind_crowd(module);
  bind_follower(module);
  bind_audit(module);
  bind_evacuation(module);
  bind_grids(module);
  bind_graphs(module);
}
