// The function evacuate, and its results.
#include "voxway/evacuation.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "arguments.hpp"
#include "calls.hpp"
#include "module.hpp"

namespace voxway::python {
namespace {

using Evacuated = InWorld<EvacuationResult>;

Evacuated evacuate(const SharedWorld& world, std::size_t people, const py::kwargs& given) {
  EvacuationOptions options;
  PersonOptions person;
  std::optional<std::vector<double>> delay;
  double duration = 3600;
  Keywords keywords(given);
  keywords.take("delay", delay).take("lifts", options.lifts).take("seed", options.seed);
  keywords.take("duration", duration).take(person).finish();
  if (delay) {
    if (delay->size() != 2) refuse(given["delay"], "delay", "two numbers of seconds");
    options.min_delay = delay->front();
    options.max_delay = delay->back();
  }
  if (!(duration > 0)) throw Error("duration must be a number of seconds above 0");
  const auto run = [=](const std::stop_token& stop) {
    Evacuation evacuation(*world, options);
    evacuation.spread(people, std::array{End("exit")}, person);
    for (int second = 0; second < duration && evacuation.under_way() > 0; ++second) {
      stop_if_asked(stop);
      evacuation.update(std::min(duration - second, 1.0));
    }
    return evacuation.result();
  };
  return {interruptible(run), world};
}

void save_report(const Evacuated& self, const std::filesystem::path& path, const py::kwargs& given) {
  ReportOptions options;
  Language language = Language::en;
  Keywords(given).take("title", options.title).take("file", options.file).take("language", language).finish();
  released([&] { write_evacuation(path, *self.world, self, options, language); });
}

}  // namespace

void bind_evacuation(py::module_& module) {
  record<DoorFlow>(module, "DoorFlow", "Who passed one door.")
      .def_readonly("id", &DoorFlow::id)
      .def_readonly("people", &DoorFlow::people)
      .def_readonly("first", &DoorFlow::first)
      .def_readonly("last", &DoorFlow::last)
      .def_readonly("flow", &DoorFlow::flow);
  record<StoreyTime>(module, "StoreyTime", "How many began on a storey, and when it was clear.")
      .def_readonly("name", &StoreyTime::name)
      .def_readonly("people", &StoreyTime::people)
      .def_readonly("cleared", &StoreyTime::cleared);
  record<Evacuated>(module, "Evacuation",
                    "How a building emptied. `cut_off` has indices into World.places().")
      .def_readonly("times", &Evacuated::times)
      .def_readonly("unreachable", &Evacuated::unreachable)
      .def_readonly("cut_off", &Evacuated::cut_off)
      .def_readonly("doors", &Evacuated::doors)
      .def_readonly("floors", &Evacuated::floors)
      .def("save", save_report, py::arg("path"), "Saves its report as .html.");
  module.def(
      "evacuate", evacuate, py::arg("world").none(false), py::arg("people"),
      "Spreads people over the rooms, and walks them to the exits without lifts. It certifies nothing.");
}

}  // namespace voxway::python
