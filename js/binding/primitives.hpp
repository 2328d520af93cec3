// The types that cross the wire as a whole, and what the generated calls need to put structs together from
// them. js/src/primitives.ts is the other end.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "voxway/crowd.hpp"
#include "voxway/world.hpp"
#include "wire.hpp"

namespace voxway::wire {

template <class Result, class... Parameters>
std::tuple<std::decay_t<Parameters>...> parameters_of(Result (*)(Parameters...));

template <auto function, std::size_t index>
using Parameter = std::tuple_element_t<index, decltype(parameters_of(function))>;

/// A value to read into. What the caller leaves out keeps it, so defaults are stated in C++ alone.
template <class T>
T blank() {
  if constexpr (std::is_same_v<T, End>) {
    return Point{};
  } else {
    return T{};
  }
}

template <class T>
T& engaged(T& value) {
  return value;
}
template <class T>
T& engaged(std::optional<T>& value) {
  return value.emplace();
}

template <class T>
std::vector<T>& resized(std::vector<T>& values, std::size_t size) {
  if constexpr (std::is_default_constructible_v<T>) {
    values = std::vector<T>(size);
  } else {
    values = std::vector<T>(size, blank<T>());
  }
  return values;
}

template <class T>
concept Number = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

/// `what` names a whole number in the error for one that is not.
template <Number T>
void read_number(Request& in, T& value, [[maybe_unused]] const char* what) {
  if constexpr (std::is_integral_v<T>) {
    value = static_cast<T>(in.integer(what));
  } else {
    value = in.number();
  }
}
void write_number(Reply& out, Number auto value) { out.number(static_cast<double>(value)); }

inline void read_boolean(Request& in, bool& value) { value = in.flag(); }
void write_boolean(Reply& out, std::same_as<bool> auto value) { out.flag(value); }

void read_string(Request& in, std::string& value);
inline void write_string(Reply& out, const std::string& value) { out.text(value); }

template <class T>
void read_handle(Request& in, T*& object) {
  object =
      reinterpret_cast<T*>(in.count());  // NOLINT(performance-no-int-to-ptr): JavaScript holds addresses.
}
inline void write_address(Reply& out, const void* object) {
  out.count(reinterpret_cast<std::uintptr_t>(object));
}

inline void read_obstacle_id(Request& in, ObstacleId& id) {
  id = static_cast<ObstacleId>(in.integer("an obstacle's id"));
}
inline void write_obstacle_id(Reply& out, ObstacleId id) { out.count(static_cast<std::size_t>(id)); }

inline void read_person_id(Request& in, PersonId& id) {
  id = static_cast<PersonId>(in.integer("a person's id"));
}
inline void write_person_id(Reply& out, PersonId id) { out.count(static_cast<std::size_t>(id)); }
void write_poses(Reply& out, std::span<const Person> people);
inline void read_seed(Request& in, std::uint64_t& seed) { seed = static_cast<std::uint64_t>(in.number()); }

inline void read_length(Request& in, double& metres) { metres = in.number(); }
inline void write_length(Reply& out, double metres) { out.number(metres); }

void read_point_like(Request& in, Point& point);
void write_point(Reply& out, const Point& point);
inline void write_point_like(Reply& out, const Point& point) { write_point(out, point); }

inline void read_unit_vector(Request& in, Point& vector) { read_point_like(in, vector); }
inline void write_unit_vector(Reply& out, const Point& vector) { write_point(out, vector); }

inline void read_location(Request& in, Location& location) { read_point_like(in, location.at); }
inline void write_location(Reply& out, const Location& location) { write_point(out, location.at); }
void read_end(Request& in, End& end);

template <class T>
concept Points = std::is_same_v<T, Point> || std::is_same_v<typename T::value_type, Point>;

template <Points T>
void read_positions(Request& in, std::vector<T>& values) {
  values = in.array<T>();
}
template <Points T>
void write_positions(Reply& out, const std::vector<T>& values) {
  out.array(values);
}
template <Points T>
void write_position_array(Reply& out, const std::vector<T>& values) {
  out.array(values);
}

using Triangles = std::vector<std::array<std::uint32_t, 3>>;
inline void read_indices(Request& in, Triangles& triangles) { triangles = in.array<Triangles::value_type>(); }
inline void write_indices(Reply& out, const Triangles& triangles) { out.array(triangles); }

/// Valid until the next call.
inline void read_array_buffer_view(Request& in, std::span<const std::byte>& bytes) { bytes = in.bytes(); }
template <class Byte>
void write_uint8_array(Reply& out, const std::vector<Byte>& bytes) {
  static_assert(sizeof(Byte) == 1);
  out.array(bytes);
}
inline void write_uint32_array(Reply& out, const std::vector<std::uint32_t>& values) { out.array(values); }
inline void write_float32_array(Reply& out, const std::vector<std::array<float, 3>>& values) {
  out.array(values);
}

void read_cell_like(Request& in, Cell& cell);
void read_size_like(Request& in, Size& size);
inline void write_cell_list(Reply& out, const std::vector<Cell>& cells) { out.array(cells); }

BitGrid solid_cells(const Grid3D<std::uint8_t>& cells);
void read_weights(Request& in, Grid3D<double>& weights);
void read_cells(Request& in, Grid3D<std::uint8_t>& materials);
void read_cells(Request& in, BitGrid& solid);
void write_cells(Reply& out, const BitGrid& solid);
inline void read_byte_cells(Request& in, BitGrid& solid) { read_cells(in, solid); }
inline void write_byte_cells(Reply& out, const BitGrid& solid) { write_cells(out, solid); }

}  // namespace voxway::wire
