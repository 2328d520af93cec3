// How a call crosses between JavaScript and WebAssembly: its arguments and its result are each one array of
// doubles, with text and typed arrays packed inline. js/src/wire.ts is the other end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "voxway/base.hpp"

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

  template <class T>
  std::vector<T> array() {
    const std::span<const std::byte> from = bytes();
    std::vector<T> values(from.size() / sizeof(T));
    if (!values.empty()) std::memcpy(static_cast<void*>(values.data()), from.data(), from.size());
    return values;
  }
  /// Valid until the next call.
  std::span<const std::byte> bytes();

 private:
  const double* next_;
};

/// Writes the result of a call.
class Reply {
 public:
  explicit Reply(std::vector<double>& words) : words_(words) {}

  void number(double value);
  void count(std::size_t value) { number(static_cast<double>(value)); }
  void flag(bool value) { number(value ? 1 : 0); }
  void text(std::string_view value) { bytes(value.data(), value.size()); }

  /// Writes whether there is a value, and returns it or null.
  template <class T>
  const T* present(const T* value) {
    flag(value != nullptr);
    return value;
  }
  template <class T>
  const T* present(const std::optional<T>& value) {
    return present(value ? &*value : nullptr);
  }
  template <class T>
  const T* present(const T& value) {
    return present(&value);
  }

  template <class Values>
  void array(const Values& values) {
    bytes(values.data(), values.size() * sizeof(*values.data()));
  }

 private:
  void bytes(const void* data, std::size_t size);

  std::vector<double>& words_;
};

/// Runs a call. The reply opens with 1 and the result, or with 0 and an exception's code and message.
const double* answer(void (*call)(Request&, Reply&));

}  // namespace voxway::wire

/// Defines and exports `voxway_NAME`. The body that follows reads `in` and writes `out`.
#define VOXWAY_CALL(NAME)                                                                              \
  static void NAME##_call(voxway::wire::Request& in, voxway::wire::Reply& out);                        \
  extern "C" [[gnu::used]] const double* voxway_##NAME() { return voxway::wire::answer(NAME##_call); } \
  static void NAME##_call([[maybe_unused]] voxway::wire::Request& in,                                  \
                          [[maybe_unused]] voxway::wire::Reply& out)
