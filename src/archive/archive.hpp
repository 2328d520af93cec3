// Plain values to and from little-endian bytes. One description of a layout serves both ways.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "voxway/base.hpp"

namespace voxway::archive {

static_assert(std::endian::native == std::endian::little);

[[noreturn]] inline void refuse_damaged() {
  throw Error("the baked world is damaged. Bake it again from its model", Error::Code::damaged);
}

class ByteWriter {
 public:
  static constexpr bool reads = false;

  std::vector<std::byte> bytes;

  /// For types with no padding.
  template <class T>
  void items(std::span<const T> values) {
    const auto raw = std::as_bytes(values);
    bytes.insert(bytes.end(), raw.begin(), raw.end());
  }
  template <class T>
  void value(const T& one) {
    items(std::span(&one, 1));
  }
  /// A flag or an enumerator, from 0 to `last`, as one byte.
  template <class T>
  void choice(T one, T /*last*/) {
    value(std::uint8_t(one));
  }
  /// LEB128: seven bits to a byte, lowest first.
  void varint(std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) value(std::uint8_t(number | 0x80));
    value(std::uint8_t(number));
  }
  /// Zigzag coding: 0, -1, 1, -2 become 0, 1, 2, 3.
  void signed_varint(std::int64_t number) {
    varint(std::uint64_t(number) << 1 ^ std::uint64_t(number >> 63));
  }
  template <class Container>
  void array(const Container& values) {
    value(std::uint64_t{values.size()});
    items(std::span(values.data(), values.size()));
  }
  template <class T, class Each>
  void list(const std::vector<T>& values, Each each) {
    value(std::uint64_t{values.size()});
    for (const T& one : values) each(one);
  }
  template <class T, class Each>
  void optional(const std::optional<T>& one, Each each) {
    choice(one.has_value(), true);
    if (one) each(*one);
  }
};

/// No count is trusted beyond the bytes that follow it.
class ByteReader {
 public:
  static constexpr bool reads = true;

  explicit ByteReader(std::span<const std::byte> bytes) : rest_(bytes) {}
  [[nodiscard]] std::size_t left() const { return rest_.size(); }

  template <class T>
  void items(std::span<T> values) {
    static_assert(std::is_trivially_copyable_v<T>);
    if (values.size_bytes() > rest_.size()) refuse_damaged();
    if (!values.empty()) std::memcpy(static_cast<void*>(values.data()), rest_.data(), values.size_bytes());
    rest_ = rest_.subspan(values.size_bytes());
  }
  template <class T>
  void value(T& one) {
    items(std::span(&one, 1));
  }
  template <class T>
  T read() {
    T one = {};
    value(one);
    return one;
  }
  template <class T>
  void choice(T& one, T last) {
    const auto byte = read<std::uint8_t>();
    if (byte > std::uint8_t(last)) refuse_damaged();
    one = T(byte);
  }
  std::uint64_t varint() {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const std::uint64_t byte = read<std::uint8_t>();
      number |= (byte & 0x7F) << shift;
      if (byte < 0x80) return number;
    }
    refuse_damaged();
  }
  /// Of things that each take at least a byte.
  std::size_t count() {
    const std::uint64_t number = varint();
    if (number > left()) refuse_damaged();
    return std::size_t(number);
  }

  std::int64_t signed_varint() {
    const std::uint64_t code = varint();
    return std::int64_t(code >> 1) ^ -std::int64_t(code & 1);
  }
  template <class Container>
  void array(Container& values) {
    const auto count = read<std::uint64_t>();
    if (count > rest_.size() / sizeof(values[0])) refuse_damaged();
    values.resize(std::size_t(count));
    items(std::span(values.data(), values.size()));
  }
  template <class T, class Each>
  void list(std::vector<T>& values, Each each) {
    for (auto count = read<std::uint64_t>(); count > 0; --count) each(values.emplace_back());
  }
  template <class T, class Each>
  void optional(std::optional<T>& one, Each each) {
    bool present = false;
    choice(present, true);
    if (present) each(one.emplace(T{}));
  }

 private:
  std::span<const std::byte> rest_;
};

}  // namespace voxway::archive
