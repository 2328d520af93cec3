// The function audit, and its results.
#include "voxway/audit.hpp"

#include <filesystem>

#include "arguments.hpp"
#include "calls.hpp"
#include "module.hpp"

namespace voxway::python {

void bind_audit(py::module_& module) {
  Record<RoomAudit>(module, "RoomAudit", "One room's figures. `place` is an index into World.places().")
      .field("place", &RoomAudit::place)
      .field("floor", &RoomAudit::floor)
      .field("area", &RoomAudit::area)
      .field("walk", &RoomAudit::walk)
      .field("wheelchair", &RoomAudit::wheelchair)
      .field("turning", &RoomAudit::turning)
      .field("escape", &RoomAudit::escape)
      .field("escape_from", &RoomAudit::escape_from)
      .field("exempt", &RoomAudit::exempt);
  Record<Finding>(module, "Finding", "One barrier or shortfall. `rooms` are indices into Audit.rooms.")
      .field("rule", &Finding::rule)
      .field("kind", &Finding::kind)
      .field("text", &Finding::text)
      .field("at", &Finding::at)
      .field("floor", &Finding::floor)
      .field("has", &Finding::has)
      .field("needs", &Finding::needs)
      .field("object", &Finding::object)
      .field("rooms", &Finding::rooms)
      .field("behind", &Finding::behind);
  Record<NotChecked>(module, "NotChecked", "A room, door or storey that could not be judged.")
      .field("what", &NotChecked::what)
      .field("why", &NotChecked::why);
  using Self = InWorld<Audit>;
  Record<Self>(module, "Audit", "The rooms, and the findings with those that affect the most rooms first.")
      .field("rooms", &Self::rooms)
      .field("findings", &Self::findings)
      .field("not_checked", &Self::not_checked)
      .def(
          "save",
          [](const Self& self, const std::filesystem::path& path, const std::string& title,
             const std::string& file) {
            interruptible([=] { write_audit(path.string(), world_of(self), self, {title, file}); });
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
        return Self{interruptible([=] { return audit(*world, options); }), world};
      },
      py::arg("world").none(false),
      "Checks every room for access on foot and by wheelchair, and for its way out.");
}

}  // namespace voxway::python
