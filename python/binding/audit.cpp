// The function audit, and its results.
#include "voxway/audit.hpp"

#include <filesystem>

#include "arguments.hpp"
#include "calls.hpp"
#include "module.hpp"

namespace voxway::python {

void bind_audit(py::module_& module) {
  record<RoomAudit>(module, "RoomAudit", "One room's figures. `place` is an index into World.places().")
      .def_readonly("place", &RoomAudit::place)
      .def_readonly("floor", &RoomAudit::floor)
      .def_readonly("area", &RoomAudit::area)
      .def_readonly("walk", &RoomAudit::walk)
      .def_readonly("wheelchair", &RoomAudit::wheelchair)
      .def_readonly("turning", &RoomAudit::turning)
      .def_readonly("escape", &RoomAudit::escape)
      .def_readonly("escape_from", &RoomAudit::escape_from)
      .def_readonly("exempt", &RoomAudit::exempt);
  record<Finding>(module, "Finding", "One barrier or shortfall. `rooms` are indices into Audit.rooms.")
      .def_readonly("rule", &Finding::rule)
      .def_readonly("kind", &Finding::kind)
      .def_readonly("text", &Finding::text)
      .def_readonly("at", &Finding::at)
      .def_readonly("floor", &Finding::floor)
      .def_readonly("has", &Finding::has)
      .def_readonly("needs", &Finding::needs)
      .def_readonly("object", &Finding::object)
      .def_readonly("rooms", &Finding::rooms)
      .def_readonly("behind", &Finding::behind);
  record<NotChecked>(module, "NotChecked", "A room, door or storey that could not be judged.")
      .def_readonly("what", &NotChecked::what)
      .def_readonly("why", &NotChecked::why);
  using Self = InWorld<Audit>;
  record<Self>(module, "Audit", "The rooms, and the findings with those that affect the most rooms first.")
      .def_readonly("rooms", &Self::rooms)
      .def_readonly("findings", &Self::findings)
      .def_readonly("not_checked", &Self::not_checked)
      .def(
          "save",
          [](const Self& self, const std::filesystem::path& path, const std::string& title,
             const std::string& file) {
            released([&] { write_audit(path, *self.world, self, {title, file}); });
          },
          py::arg("path"), py::kw_only(), py::arg("title") = "", py::arg("file") = "",
          "Saves it as .html, .csv or .bcf. A report is headed by the names of the building and of its "
          "file.");
  module.def(
      "audit",
      [](const SharedWorld& world, const py::kwargs& given) {
        AuditOptions options;
        Keywords keywords(given);
        keywords.take("starts", options.from).take("width", options.width).take("turning", options.turning);
        keywords.take("step", options.step).take("height", options.height);
        keywords.take("escape", options.escape).take("language", options.language).finish();
        return Self{interruptible([=](const std::stop_token&) { return audit(*world, options); }), world};
      },
      py::arg("world").none(false),
      "Checks every room for access on foot and by wheelchair, and for its way out.");
}

}  // namespace voxway::python
