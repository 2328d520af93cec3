// The class Crowd.
#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "arguments.hpp"
#include "calls.hpp"
#include "module.hpp"

namespace voxway::python {
namespace {

using GuardedCrowd = Guarded<Crowd>;

std::vector<Person> people_of(GuardedCrowd& self) {
  return self.with(
      [](const Crowd& crowd) { return std::vector(crowd.people().begin(), crowd.people().end()); });
}

/// A second at a time, so that Ctrl-C is heard. The crowd itself refuses a time that is out of range.
void update(GuardedCrowd& self, double seconds) {
  constexpr double longest = 86'400;
  while (seconds > 1 && seconds <= longest) {
    self.with([](Crowd& crowd) { crowd.update(1); });
    seconds -= 1;
    check_signals();
  }
  self.with([&](Crowd& crowd) { crowd.update(seconds); });
}

void send(GuardedCrowd& self, py::handle id, py::handle goals) {
  const auto to = argument<std::vector<End>>(goals, "goals");
  std::vector<PersonId> ids;
  for (const int one : py::isinstance<py::iterable>(id) ? argument<std::vector<int>>(id, "id")
                                                        : std::vector{argument<int>(id, "id")})
    ids.push_back(PersonId(one));
  self.with([&](Crowd& crowd) { crowd.send(ids, to); });
}

std::vector<std::uint32_t> active(GuardedCrowd& self) {
  return self.with([](const Crowd& crowd) {
    std::vector<std::uint32_t> ids;
    for (const PersonId id : crowd.active()) ids.push_back(std::uint32_t(id));
    return ids;
  });
}

py::array poses(GuardedCrowd& self) {
  std::vector<std::array<double, 7>> rows;
  for (const Person& person : people_of(self)) {
    const Point at = person.position, heading = person.heading;
    rows.push_back({at.x, at.y, at.z, heading.x, heading.y, heading.z, person.present ? 1.0 : 0.0});
  }
  return rows_of<double>(rows, {7});
}

}  // namespace

void bind_crowd(const py::module_& module) {
  using py::arg;
  Record<Person>(module, "Person", "One member of a crowd, as they were when asked for.")
      .field("state", &Person::state)
      .field("present", &Person::present)
      .field("position", &Person::position)
      .field("heading", &Person::heading)
      .field("arrived", &Person::arrived)
      .field("velocity", &Person::velocity)
      .field("link", &Person::link);
  shown<GuardedCrowd>(
      module, "Crowd",
      "Many people at once, who keep apart and take turns. It follows the changes to its world.")
      .def(py::init([](const World& world) { return std::make_unique<GuardedCrowd>(Crowd(world)); }),
           arg("world"))
      .def(
          "add",
          [](GuardedCrowd& self, py::handle origin, py::handle goals, const py::kwargs& given) {
            const End from = end_of(origin, "origin");
            const auto to = argument<std::vector<End>>(goals, "goals");
            const auto options = options_of<PersonOptions>(given);
            return self.with([&](Crowd& crowd) { return std::uint32_t(crowd.add(from, to, options)); });
          },
          arg("origin"), arg("goals"),
          "Adds someone who goes to the nearest of the goals, and returns their id.")
      .def(
          "spread",
          [](GuardedCrowd& self, std::size_t count, py::handle goals, std::uint64_t seed,
             const py::kwargs& given) {
            const auto to = argument<std::vector<End>>(goals, "goals");
            const auto options = options_of<PersonOptions>(given);
            return self.with(
                [&](Crowd& crowd) { return std::uint32_t(crowd.spread(count, to, seed, options)); });
          },
          arg("count"), arg("goals"), arg("seed"),
          "Adds people at random over the floor that leads to a goal. Returns the first id.")
      .def("send", send, arg("id"), arg("goals"),
           "Gives new goals to someone who is not gone, or to a list of them.")
      .def(
          "drive",
          [](GuardedCrowd& self, std::uint32_t id, py::handle velocity) {
            const auto given = argument<Point>(velocity, "velocity");
            self.with([&](Crowd& crowd) { crowd.drive(PersonId{id}, given); });
          },
          arg("id"), arg("velocity"), "The caller steers this person, until the next send.")
      .def(
          "place",
          [](GuardedCrowd& self, std::uint32_t id, py::handle at) {
            const End end = end_of(at, "at");
            self.with([&](Crowd& crowd) { crowd.place(PersonId{id}, end); });
          },
          arg("id"), arg("at"), "Teleports someone, who goes on from there.")
      .def(
          "set_speed",
          [](GuardedCrowd& self, std::uint32_t id, double speed) {
            self.with([&](Crowd& crowd) { crowd.set_speed(PersonId{id}, speed); });
          },
          arg("id"), arg("speed"))
      .def(
          "remove",
          [](GuardedCrowd& self, std::uint32_t id) {
            self.with([&](Crowd& crowd) { crowd.remove(PersonId{id}); });
          },
          arg("id"), "Takes someone out of the scene.")
      .def("update", update, arg("seconds"), "Moves everyone on.")
      .def_property_readonly(
          "time",
          [](GuardedCrowd& self) { return self.with([](const Crowd& crowd) { return crowd.time(); }); })
      .def("people", people_of, "Everyone who was ever added, by id.")
      .def("active", active,
           "The ids of those who were not gone at the last update, and of those added since.")
      .def("poses", poses,
           "A row for each id: the position, the heading, and 1 if they are present or else 0.");
}

}  // namespace voxway::python
