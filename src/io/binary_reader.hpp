// Binary data, read without ever passing its end.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "voxway/base.hpp"

namespace voxway {

static_assert(std::endian::native == std::endian::little,
              "little-endian numbers are copied from files without conversion");

[[noreturn]] inline void refuse_cut_file() {
  throw Error("the file ends before the data that it announces. It is cut short or damaged: get it again.");
}

class BinaryReader {
 public:
  explicit BinaryReader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] std::string_view rest() const { return rest_; }

  /// The bytes of `count` items of `size` bytes each.
  std::string_view take(std::uint64_t count, std::uint64_t size = 1) {
    if (size != 0 && count > rest_.size() / size) refuse_cut_file();
    const std::string_view taken = rest_.substr(0, count * size);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  /// A little-endian number.
  template <class T>
  T read() {
    T value{};
    take(sizeof(T)).copy(reinterpret_cast<char*>(&value), sizeof(T));
    return value;
  }

 private:
  std::string_view rest_;
};

}  // namespace voxway
