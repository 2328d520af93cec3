#include "pickling.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace voxway::python {
namespace {

/// Appends values to a list, or takes them from it in the same order.
class Transfer {
 public:
  Transfer(py::list state, bool is_reading) : state_(std::move(state)), is_reading_(is_reading) {}

  void operator()(auto&... values) { (one(values), ...); }

 private:
  template <class T>
  void one(T& value) {
    if constexpr (std::is_enum_v<T>) {
      auto number = static_cast<int>(value);
      one(number);
      value = static_cast<T>(number);
    } else if (is_reading_) {
      value = state_[next_++].cast<T>();
    } else {
      state_.append(value);
    }
  }
  template <class T>
  void one(std::optional<T>& value) {
    bool is_set = value.has_value();
    one(is_set);
    if (is_set) one(value ? *value : value.emplace());
  }
  template <class T>
  void one(std::vector<T>& values) {
    std::size_t size = values.size();
    one(size);
    values.resize(size);
    for (T& value : values) one(value);
  }

  // Bindings by position stop compiling when a struct gains a member.
  void one(Point& point) { (*this)(point.x, point.y, point.z); }
  void one(Agent& agent) {
    auto& [radius, height, step, slope, stairs, drop, climb, jump] = agent;
    (*this)(radius, height, step, slope, stairs, drop, climb, jump);
  }
  void one(Ride& ride) {
    auto& [name, kind, index] = ride;
    (*this)(name, kind, index);
  }
  void one(Direction& direction) {
    auto& [kind, index, distance, time, floor, text] = direction;
    (*this)(kind, index, distance, time, floor, text);
  }
  void one(Why& why) {
    auto& [kind, at, has, needs, object, text, all] = why;
    (*this)(kind, at, has, needs, object, text, all);
  }
  void one(Route& route) {
    auto& [status, points, length, cost, narrowest, headroom, goal, links, directions, why, headings, stops,
           agent, fly] = route;
    (*this)(status, points, length, cost, narrowest, headroom, goal, links, directions, why, headings, stops,
            agent, fly);
  }

  py::list state_;
  bool is_reading_;
  std::size_t next_ = 0;
};

}  // namespace

py::list state_of(Route route) {
  py::list state;
  Transfer(state, false)(route);
  return state;
}

Route route_from(const py::list& state) {
  Route route;
  Transfer(state, true)(route);
  return route;
}

}  // namespace voxway::python
