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
  const auto run = [=] {
    Evacuation evacuation(*world, options);
    evacuation.spread(people, std::array{End("exit")}, person);
    for (int second = 0; second < duration && evacuation.under_way() > 0; ++second)
      evacuation.update(std::min(duration - second, 1.0));
    return evacuation.result();
  };
  return {interruptible(run), world};
}

void save_report(const Evacuated& self, const std::filesystem::path& path, const py::kwargs& given) {
  ReportOptions options;
  Language language = Language::en;
  Keywords(given).take("title", options.title).take("file", options.file).take("language", language).finish();
  interruptible([=] { write_evacuation(path.string(), world_of(self), self, options, language); });
}

}  // namespace

void bind_evacuation(py::module_& module) {
  Record<DoorFlow>(module, "DoorFlow", "Who passed one door. `door` is an index into World.doors().")
      .field("door", &DoorFlow::door)
      .field("id", &DoorFlow::id)
      .field("people", &DoorFlow::people)
      .field("first", &DoorFlow::first)
      .field("last", &DoorFlow::last)
      .field("flow", &DoorFlow::flow);
  Record<StoreyTime>(module, "StoreyTime", "How many began on a storey, and when it was clear.")
      .field("name", &StoreyTime::name)
      .field("people", &StoreyTime::people)
      .field("cleared", &StoreyTime::cleared);
  Record<Evacuated>(module, "Evacuation",
                    "How a building emptied. `cut_off` has indices into World.places().")
      .field("times", &Evacuated::times)
      .field("unreachable", &Evacuated::unreachable)
      .field("cut_off", &Evacuated::cut_off)
      .field("doors", &Evacuated::doors)
      .field("floors", &Evacuated::floors)
      .def("save", save_report, py::arg("path"), "Saves its report as .html.");
  module.def(
      "evacuate", evacuate, py::arg("world").none(false), py::arg("people"),
      "Spreads people over the rooms, and walks them to the exits without lifts. It certifies nothing.");
}

}  // namespace voxway::python
