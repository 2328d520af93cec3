// Grids as NumPy .npy arrays and as text.
#include <array>
#include <bit>
#include <cstring>
#include <string_view>

#include "io/file.hpp"
#include "voxway/io.hpp"

namespace voxway {
namespace {

static_assert(std::endian::native == std::endian::little);

/// Format 1.0: a magic string, the length of the text, and the text, padded so that the data is aligned.
std::string npy_header(std::string_view type, Size size, bool is_2d) {
  constexpr std::string_view magic("\x93NUMPY\x01\x00", 8);
  constexpr std::size_t alignment = 64;
  const std::string depth = is_2d && size.z == 1 ? "" : std::to_string(size.z) + ", ";
  std::string text = "{'descr': '" + std::string(type) + "', 'fortran_order': False, 'shape': (" + depth +
                     std::to_string(size.y) + ", " + std::to_string(size.x) + "), }";
  text.append(alignment - 1 - (magic.size() + 2 + text.size()) % alignment, ' ') += '\n';
  return std::string(magic) + static_cast<char>(text.size() % 256) + static_cast<char>(text.size() / 256) +
         text;
}

template <class T>
void write_numbers(const std::string& path, std::string_view type, const Grid3D<T>& grid, bool is_2d) {
  output_extension(path, "a grid of numbers", {".npy"});
  write_file(path,
             npy_header(type, grid.size(), is_2d)
                 .append(reinterpret_cast<const char*>(grid.values().data()), grid.values().size_bytes()));
}

/// Turns rows of bits into one character for each cell, eight at a time.
class RowSpeller {
 public:
  RowSpeller(char free, char solid) {
    for (std::size_t byte = 0; byte < eights_.size(); ++byte) {
      for (int bit = 0; bit < 8; ++bit) eights_[byte][bit] = (byte >> bit & 1) != 0 ? solid : free;
    }
  }

  void append(const BitGrid& grid, int y, int z, std::string& out) const {
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(grid.row(y, z).data());
    const std::size_t width = grid.size().x;
    out.resize(out.size() + width);
    char* const cells = out.data() + out.size() - width;
    for (std::size_t i = 0; i < width / 8; ++i) std::memcpy(cells + 8 * i, eights_[bytes[i]].data(), 8);
    for (std::size_t x = width / 8 * 8; x < width; ++x) cells[x] = eights_[bytes[x / 8]][x % 8];
  }

 private:
  std::array<std::array<char, 8>, 256> eights_ = {};
};

std::string encode_npy(const BitGrid& grid, bool is_2d) {
  const Size size = grid.size();
  const RowSpeller speller(0, 1);
  std::string bytes = npy_header("|u1", size, is_2d);
  bytes.reserve(bytes.size() + size.count());
  for (int z = 0; z < size.z; ++z) {
    for (int y = 0; y < size.y; ++y) speller.append(grid, y, z, bytes);
  }
  return bytes;
}

}  // namespace

void write_grid(const std::string& path, const BitGrid& solid, bool is_2d) {
  const bool is_text = output_extension(path, "a grid", {".npy", ".txt"}) == ".txt";
  write_file(path, is_text ? to_text(solid) : encode_npy(solid, is_2d));
}

void write_grid(const std::string& path, const Grid3D<float>& values, bool is_2d) {
  write_numbers(path, "<f4", values, is_2d);
}

void write_grid(const std::string& path, const Grid3D<std::int32_t>& values, bool is_2d) {
  write_numbers(path, "<i4", values, is_2d);
}

void write_grid(const std::string& path, const Grid3D<std::uint32_t>& values, bool is_2d) {
  write_numbers(path, "<u4", values, is_2d);
}

std::string to_text(const BitGrid& solid) {
  const Size size = solid.size();
  const RowSpeller speller('.', '#');
  std::string text;
  text.reserve(size.count() + (size.y + std::size_t{1}) * size.z);
  for (int z = 0; z < size.z; ++z) {
    if (z > 0) text += '\n';
    for (int y = 0; y < size.y; ++y) {
      speller.append(solid, y, z, text);
      text += '\n';
    }
  }
  return text;
}

}  // namespace voxway
