// How a call crosses between JavaScript and WebAssembly: its arguments and its result are each one array of
// doubles, with text and typed arrays packed inline. js/src/wire.ts is the other end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "voxway/base.hpp"
#include "voxway/grid.hpp"

namespace voxway::wire {

/// Reads the arguments of a call, in the order in which they were written.
class Request {
 public:
  explicit Request(const double* words) : next_(words) {}

  double number() { return *next_++; }
  bool flag() { return number() != 0; }
  std::size_t count() { return static_cast<std::size_t>(number()); }
  /// Throws Error, naming `what`, unless the number is whole and fits.
  int integer(const char* what);
  Point point() { return {number(), number(), number()}; }
  Cell cell() { return {integer("a cell's x"), integer("a cell's y"), integer("a cell's z")}; }
  Size size() { return {integer("a grid's width"), integer("a grid's height"), integer("a grid's depth")}; }
  std::string text();

  template <class Enum>
  Enum choice() {
    return static_cast<Enum>(count());
  }
  template <class T>
  T& object() {
    return *reinterpret_cast<T*>(count());  // NOLINT(performance-no-int-to-ptr): JavaScript holds addresses.
  }
  template <class T>
  std::vector<T> array() {
    const std::span<const std::byte> from = bytes();
    std::vector<T> values(from.size() / sizeof(T));
    if (!values.empty()) std::memcpy(static_cast<void*>(values.data()), from.data(), from.size());
    return values;
  }
  /// A size, then as many values as it has cells.
  template <class T>
  Grid3D<T> grid() {
    Grid3D<T> values(size());
    const std::span<const std::byte> from = bytes();
    if (!from.empty()) std::memcpy(values.values().data(), from.data(), from.size());
    return values;
  }
  /// Valid until the next call.
  std::span<const std::byte> bytes();

  /// An option that the caller left out keeps the value it has, so defaults are stated in C++ alone.
  template <class T>
  void option(T& value) {
    if (flag()) value = static_cast<T>(number());
  }

 private:
  const double* next_;
};

/// Writes the result of a call.
class Reply {
 public:
  explicit Reply(std::vector<double>& words) : words_(words) {}

  void number(double value) { words_.push_back(value); }
  void count(std::size_t value) { number(static_cast<double>(value)); }
  void flag(bool value) { number(value ? 1 : 0); }
  void point(Point p) { words_.insert(words_.end(), {p.x, p.y, p.z}); }
  void cell(Cell c) { point({double(c.x), double(c.y), double(c.z)}); }
  void optional(std::optional<double> value);
  void text(std::string_view value) { bytes(value.data(), value.size()); }
  void object(const void* address) { count(reinterpret_cast<std::uintptr_t>(address)); }

  template <class Enum>
  void choice(Enum value) {
    count(static_cast<std::size_t>(value));
  }
  template <class Values>
  void array(const Values& values) {
    bytes(values.data(), values.size() * sizeof(*values.data()));
  }

 private:
  void bytes(const void* data, std::size_t size);

  std::vector<double>& words_;
};

/// Runs a call. The reply opens with 1 and the result, or with 0 and the message of an exception.
const double* answer(void (*call)(Request&, Reply&));

BitGrid solid_cells(const Grid3D<std::uint8_t>& cells);
void write_cells(Reply& out, const BitGrid& solid);

}  // namespace voxway::wire

/// Defines and exports `voxway_NAME`. The body that follows reads `in` and writes `out`.
#define VOXWAY_CALL(NAME)                                                                              \
  static void NAME##_call(voxway::wire::Request& in, voxway::wire::Reply& out);                        \
  extern "C" [[gnu::used]] const double* voxway_##NAME() { return voxway::wire::answer(NAME##_call); } \
  static void NAME##_call([[maybe_unused]] voxway::wire::Request& in,                                  \
                          [[maybe_unused]] voxway::wire::Reply& out)
