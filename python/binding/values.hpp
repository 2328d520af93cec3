// The C++ types that are plain values in Python: points and grids are arrays, and enumerations are strings.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <array>
#include <cstring>
#include <vector>

#include "voxway/io.hpp"

namespace voxway::python {

namespace py = pybind11;

template <class T>
using Array = py::array_t<T, py::array::c_style | py::array::forcecast>;

/// An array of shape (n, `inner`...) with the bytes of n structs of `Number`.
template <class Number, class Struct>
py::array rows_of(const std::vector<Struct>& rows, std::vector<py::ssize_t> inner) {
  inner.insert(inner.begin(), std::ssize(rows));
  return Array<Number>(inner, reinterpret_cast<const Number*>(rows.data()));
}

template <class T>
concept Named = std::is_enum_v<T> && requires(T value) { name_of(value); };

}  // namespace voxway::python

namespace pybind11::detail {

template <>
struct type_caster<voxway::Point> {
  static constexpr auto name = const_name("numpy.ndarray");
  static handle cast(const voxway::Point& point, return_value_policy, handle) {
    return array_t<double>(3, std::array{point.x, point.y, point.z}.data()).release();
  }
};

template <>
struct type_caster<std::vector<voxway::Point>> {
  static constexpr auto name = const_name("numpy.ndarray");
  static handle cast(const std::vector<voxway::Point>& points, return_value_policy, handle) {
    return voxway::python::rows_of<double>(points, {3}).release();
  }
};

template <std::size_t corners>
struct type_caster<std::vector<std::array<voxway::Point, corners>>> {
  static constexpr auto name = const_name("numpy.ndarray");
  static handle cast(const std::vector<std::array<voxway::Point, corners>>& shapes, return_value_policy,
                     handle) {
    return voxway::python::rows_of<double>(shapes, {corners, 3}).release();
  }
};

template <>
struct type_caster<std::vector<voxway::Cell>> {
  static constexpr auto name = const_name("numpy.ndarray");
  static handle cast(const std::vector<voxway::Cell>& cells, return_value_policy, handle) {
    return voxway::python::rows_of<int>(cells, {3}).release();
  }
};

template <voxway::python::Named Enum>
struct type_caster<Enum> {
  static constexpr auto name = const_name("str");
  static handle cast(Enum value, return_value_policy, handle) { return str(name_of(value)).release(); }
};

}  // namespace pybind11::detail
