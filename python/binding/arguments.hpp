// Python's arguments as C++ values. Each `read` is given the argument's name, which its errors state.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "values.hpp"
#include "voxway/crowd.hpp"
#include "voxway/voxway.hpp"

namespace voxway::python {

[[noreturn]] void refuse(py::handle value, const char* name, const std::string& wanted);

void read(py::handle value, const char* name, double& out);
void read(py::handle value, const char* name, int& out);
void read(py::handle value, const char* name, std::uint32_t& out);
void read(py::handle value, const char* name, std::uint64_t& out);
void read(py::handle value, const char* name, bool& out);
void read(py::handle value, const char* name, std::string& out);
void read(py::handle value, const char* name, Point& out);
void read(py::handle value, const char* name, Location& out);
void read(py::handle value, const char* name, Cell& out);
void read(py::handle value, const char* name, std::vector<Point>& out);
void read(py::handle value, const char* name, std::vector<std::array<Point, 3>>& out);
void read(py::handle value, const char* name, std::vector<std::array<std::uint32_t, 3>>& out);
void read(py::handle value, const char* name, std::vector<End>& out);
void read(py::handle value, const char* name, std::vector<AreaCost>& out);
void read(py::handle value, const char* name, LongBody& out);
void read(py::handle value, const char* name, BitGrid& out);
void read(py::handle value, const char* name, Grid3D<double>& out);

// These are dictionaries with the fields of their structs.
void read(py::handle value, const char* name, Object& out);
void read(py::handle value, const char* name, Floor& out);
void read(py::handle value, const char* name, Place& out);
void read(py::handle value, const char* name, Door& out);
void read(py::handle value, const char* name, Link& out);
void read(py::handle value, const char* name, Zone& out);
/// This may also be a pair.
void read(py::handle value, const char* name, Graph::Edge& out);

// These are strings.
void read(py::handle value, const char* name, Up& out);
void read(py::handle value, const char* name, Unit& out);
void read(py::handle value, const char* name, Language& out);
void read(py::handle value, const char* name, LinkKind& out);
void read(py::handle value, const char* name, Obstacle::Shape& out);
void read(py::handle value, const char* name, Axis& out);
void read(py::handle value, const char* name, Border& out);
void read(py::handle value, const char* name, Corners& out);
void read(py::handle value, const char* name, Heuristic& out);

template <class T>
void read(py::handle value, const char* name, std::vector<T>& out) {
  if (py::isinstance<py::str>(value) || !py::isinstance<py::iterable>(value)) refuse(value, name, "a list");
  for (const py::handle item : value) {
    if constexpr (std::is_aggregate_v<T>) {
      if (py::isinstance<T>(item)) {  // It came out of a model.
        out.push_back(item.cast<T>());
        continue;
      }
    }
    read(item, name, out.emplace_back());
  }
}

template <class T>
void read(py::handle value, const char* name, std::optional<T>& out) {
  if (!value.is_none()) read(value, name, out.emplace());
}

template <class T>
T argument(py::handle value, const char* name) {
  T out{};
  read(value, name, out);
  return out;
}

End end_of(py::handle value, const char* name);

/// Takes keywords into the fields of option structs. One that is left out keeps its C++ default.
class Keywords {
 public:
  explicit Keywords(py::dict given) : given_(std::move(given)) {}

  template <class T>
  Keywords& take(const char* name, T& out) {
    if (taken_.size() == given_.size()) return *this;
    if (PyObject* value = PyDict_GetItemString(given_.ptr(), name)) {
      read(value, name, out);
      taken_.emplace_back(name);
    }
    return *this;
  }

  /// Like `take`, for one that has no default.
  template <class T>
  Keywords& need(const char* name, T& out) {
    if (!given_.contains(name)) throw py::type_error(std::string(name) + " is missing");
    return take(name, out);
  }

  Keywords& take(Agent& agent);
  Keywords& take(RouteOptions& options);
  Keywords& take(BakeOptions& options);
  Keywords& take(ReadOptions& options);
  Keywords& take(PersonOptions& options);

  /// Raises TypeError for a keyword that was not taken.
  void finish() const;

 private:
  Keywords& take_rules(RouteOptions& options);

  py::dict given_;
  std::vector<std::string_view> taken_;
};

/// The keywords override what they name in `options`.
template <class Options>
Options options_of(const py::kwargs& given, Options options = {}) {
  Keywords(given).take(options).finish();
  return options;
}

/// The same, where a runtime world's agent stands in for the defaults, and no other is taken.
template <class Options>
Options options_for(const World& world, const py::kwargs& given, Options options = {}) {
  if (!world.is_runtime()) return options_of(given, std::move(options));
  Agent* agent = nullptr;
  if constexpr (std::is_same_v<Options, Agent>) {
    agent = &options;
  } else {
    agent = &options.agent;
  }
  *agent = world.agent();
  Keywords(given).take(options).finish();
  world.require(*agent);
  return options;
}

}  // namespace voxway::python
