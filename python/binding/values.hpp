// The C++ types that are plain values in Python: points and grids are arrays, and enumerations are strings.
// Casters load only what was pickled. Arguments go through arguments.hpp, whose errors name them.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <array>
#include <cstdint>
#include <string_view>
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

/// The reverse.
template <class Number, class Struct>
void copy_rows(const Array<Number>& array, std::vector<Struct>& out) {
  const auto* rows = reinterpret_cast<const Struct*>(array.data());
  out.assign(rows, rows + array.nbytes() / sizeof(Struct));
}

/// Of shape (sz, sy, sx).
py::array array_of(const BitGrid& grid);
BitGrid bits_of(py::handle array, const char* name);

using voxway::name_of;
inline std::string_view name_of(Up up) { return up == Up::y ? "y" : "z"; }

}  // namespace voxway::python

namespace pybind11::detail {

template <class Row, class Number, ssize_t... inner>
struct rows_caster {
  PYBIND11_TYPE_CASTER(std::vector<Row>, const_name("numpy.ndarray"));
  static handle cast(const std::vector<Row>& rows, return_value_policy, handle) {
    return voxway::python::rows_of<Number>(rows, {inner...}).release();
  }
  bool load(handle source, bool) {
    voxway::python::copy_rows(source.cast<voxway::python::Array<Number>>(), value);
    return true;
  }
};

template <>
struct type_caster<std::vector<voxway::Point>> : rows_caster<voxway::Point, double, 3> {};
template <std::size_t corners>
struct type_caster<std::vector<std::array<voxway::Point, corners>>>
    : rows_caster<std::array<voxway::Point, corners>, double, corners, 3> {};
template <>
struct type_caster<std::vector<voxway::Cell>> : rows_caster<voxway::Cell, int, 3> {};
template <>
struct type_caster<std::vector<std::uint32_t>> : rows_caster<std::uint32_t, std::uint32_t> {};
template <>
struct type_caster<std::vector<std::array<std::uint32_t, 3>>>
    : rows_caster<std::array<std::uint32_t, 3>, std::uint32_t, 3> {};
template <>
struct type_caster<std::vector<voxway::Field::Sample>>
    : rows_caster<voxway::Field::Sample, double, sizeof(voxway::Field::Sample) / sizeof(double)> {};

template <>
struct type_caster<voxway::Point> {
  PYBIND11_TYPE_CASTER(voxway::Point, const_name("numpy.ndarray"));
  static handle cast(const voxway::Point& point, return_value_policy, handle) {
    return array_t<double>(3, std::array{point.x, point.y, point.z}.data()).release();
  }
  bool load(handle source, bool) {
    const auto array = source.cast<voxway::python::Array<double>>();
    value = {array.at(0), array.at(1), array.at(2)};
    return true;
  }
};

template <>
struct type_caster<voxway::BitGrid> {
  PYBIND11_TYPE_CASTER(voxway::BitGrid, const_name("numpy.ndarray"));
  static handle cast(const voxway::BitGrid& grid, return_value_policy, handle) {
    return voxway::python::array_of(grid).release();
  }
  bool load(handle source, bool) {
    value = voxway::python::bits_of(source, "solid");
    return true;
  }
};

template <class Enum>
struct name_caster {
  static constexpr auto name = const_name("str");
  static handle cast(Enum value, return_value_policy, handle) {
    return str(voxway::python::name_of(value)).release();
  }
};

// Each is listed, since pybind11 3 has a caster of its own for all enumerations.
template <>
struct type_caster<voxway::Up> : name_caster<voxway::Up> {};
template <>
struct type_caster<voxway::Status> : name_caster<voxway::Status> {};
template <>
struct type_caster<voxway::LinkKind> : name_caster<voxway::LinkKind> {};
template <>
struct type_caster<voxway::Why::Kind> : name_caster<voxway::Why::Kind> {};
template <>
struct type_caster<voxway::Direction::Kind> : name_caster<voxway::Direction::Kind> {};
template <>
struct type_caster<voxway::Finding::Rule> : name_caster<voxway::Finding::Rule> {};
template <>
struct type_caster<voxway::Finding::Kind> : name_caster<voxway::Finding::Kind> {};
template <>
struct type_caster<voxway::Person::State> : name_caster<voxway::Person::State> {};

}  // namespace pybind11::detail
