// NumPy arrays, as numpy.lib.format describes them: versions 1 to 3, either byte order, C or Fortran order.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <vector>

#include "io/fail.hpp"
#include "io/grid/grid_file.hpp"
#include "io/text.hpp"

namespace voxway {
namespace {

struct Half {
  std::uint16_t bits;

  explicit operator double() const {
    const int exponent = bits >> 10 & 31;
    const int fraction = bits & 1023;
    if (exponent == 31) return NAN;
    const double size =
        exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
    return bits >> 15 != 0 ? -size : size;
  }
};

/// Converts the items that lie `stride` bytes apart.
template <class T>
void decode(const char* first, std::size_t stride, bool swap, std::span<double> out) {
  for (std::size_t i = 0; i < out.size(); ++i) {
    std::array<char, sizeof(T)> bytes;
    std::memcpy(bytes.data(), first + i * stride, sizeof(T));
    if (swap) std::reverse(bytes.begin(), bytes.end());
    out[i] = double(std::bit_cast<T>(bytes));
  }
}

struct ItemType {
  std::string_view code;
  void (*decode)(const char*, std::size_t, bool, std::span<double>);

  [[nodiscard]] std::size_t size() const { return code[1] - '0'; }
};

constexpr std::array<ItemType, 12> item_types{{{"b1", decode<std::uint8_t>},
                                               {"u1", decode<std::uint8_t>},
                                               {"u2", decode<std::uint16_t>},
                                               {"u4", decode<std::uint32_t>},
                                               {"u8", decode<std::uint64_t>},
                                               {"i1", decode<std::int8_t>},
                                               {"i2", decode<std::int16_t>},
                                               {"i4", decode<std::int32_t>},
                                               {"i8", decode<std::int64_t>},
                                               {"f2", decode<Half>},
                                               {"f4", decode<float>},
                                               {"f8", decode<double>}}};

struct Array {
  ItemType type;
  bool swap = false;
  bool fortran_order = false;
  Size size;
  bool is_2d = false;
  std::string_view data;

  /// Calls `visit(first cell, values)` for each stretch of a row, in the order of the indices.
  template <class Visit>
  void for_each_stretch(const Visit& visit) const {
    std::array<double, 64> values;
    const Size reversed{size.z, size.y, size.x};
    const std::size_t stride = type.size() * (fortran_order ? Index(size.y) * size.z : 1);
    for (Cell c; c.z < size.z; ++c.z) {
      for (c.y = 0; c.y < size.y; ++c.y) {
        for (c.x = 0; c.x < size.x; c.x += 64) {
          const Index first = fortran_order ? reversed.index({c.z, c.y, c.x}) : size.index(c);
          const std::span stretch(values.data(), std::min(64, size.x - c.x));
          type.decode(data.data() + first * type.size(), stride, swap, stretch);
          visit(c, stretch);
        }
      }
    }
  }
};

/// What follows a key of the header's dictionary.
std::string_view after_key(std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) fail("the header has no {}. Save it again with numpy.save.", key);
  return trimmed(header.substr(colon + 1));
}

std::vector<std::int64_t> parse_shape(std::string_view text) {
  std::vector<std::int64_t> shape;
  text = text.substr(0, text.find(')'));
  while (text.size() > 1) {
    text.remove_prefix(1);
    const std::string_view side = text.substr(0, text.find(','));
    text.remove_prefix(side.size());
    if (trimmed(side).empty()) continue;
    const auto length = parse_number(side.substr(0, side.find('L')));  // Python 2 wrote 3L.
    if (!length || std::abs(*length) > 1e18) fail("the shape is damaged. Save it again with numpy.save.");
    shape.push_back(std::int64_t(*length));
  }
  return shape;
}

Array parse_array(std::string_view bytes) {
  if (bytes.size() < 12 || !bytes.starts_with("\x93NUMPY") || bytes[6] < 1 || bytes[6] > 3) {
    fail("this is not a NumPy array. Save it with numpy.save.");
  }
  const std::size_t header_start = bytes[6] == 1 ? 10 : 12;
  std::size_t header_size = 0;
  for (std::size_t i = header_start; i-- > 8;) header_size = header_size << 8 | std::uint8_t(bytes[i]);
  if (header_size > bytes.size() - header_start) fail("the file ends within its header. Save it again.");
  const std::string_view header = bytes.substr(header_start, header_size);

  const std::string_view descr = after_key(header, "descr");
  const auto* type = std::find_if(item_types.begin(), item_types.end(), [&](const ItemType& item) {
    return descr.size() > 4 && descr[4] == descr[0] && descr.substr(2, 2) == item.code;
  });
  if (type == item_types.end()) {
    fail("the items are of type {}, not plain numbers. Convert them with astype(float).",
         excerpt(descr.substr(0, descr.find(','))));
  }
  const std::vector<std::int64_t> shape = parse_shape(after_key(header, "shape"));
  if (shape.size() != 2 && shape.size() != 3) {
    fail("the array has {} axes. Give it the shape (y, x) or (z, y, x).", shape.size());
  }
  const bool is_2d = shape.size() == 2;
  const Size size = promised_size(shape.back(), shape[shape.size() - 2], is_2d ? 1 : shape[0]);
  const std::string_view data = bytes.substr(header_start + header_size);
  if (data.size() < size.count() * type->size()) {
    fail("the header promises {} cells, but the file ends after {}. Save it again.", size.count(),
         data.size() / type->size());
  }
  const bool swap = descr[1] == (std::endian::native == std::endian::little ? '>' : '<');
  return {*type, swap, after_key(header, "fortran_order").starts_with("True"), size, is_2d, data};
}

void read_weights(const Array& array, GridFile& grid) {
  grid.weights = Grid3D<double>(array.size);
  array.for_each_stretch([&](Cell cell, std::span<const double> values) {
    for (const double weight : values) {
      if (weight < 0 || !std::isfinite(weight)) {
        fail("{}row {}, column {}: the weight {} is {}. Use 0 for a wall, and more for a cost.",
             array.is_2d ? "" : fmt::format("slice {}, ", cell.z + 1), cell.y + 1, cell.x + 1, weight,
             weight < 0 ? "negative" : "not finite");
      }
      grid.weights[cell] = weight;
      grid.solid.set(cell, weight == 0);
      ++cell.x;
    }
  });
}

/// Returns whether the solid cells have more than one value.
bool read_solid(const Array& array, BitGrid& solid) {
  double common = 0;
  bool varied = false;
  array.for_each_stretch([&](Cell cell, std::span<const double> values) {
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < values.size(); ++i) word |= std::uint64_t{values[i] != 0} << i;
    solid.row(cell.y, cell.z)[cell.x / 64] = word;
    if (common == 0 && word != 0) common = values[std::countr_zero(word)];
    for (; word != 0 && !varied; word &= word - 1) varied = values[std::countr_zero(word)] != common;
  });
  return varied;
}

/// Empty unless every value is a whole number from 0 to 255.
Grid3D<std::uint8_t> read_materials(const Array& array) {
  Grid3D<std::uint8_t> materials(array.size);
  bool fits = true;
  array.for_each_stretch([&](Cell cell, std::span<const double> values) {
    std::uint8_t* out = &materials[cell];
    for (const double value : values) {
      *out = value >= 0 && value <= 255 ? std::uint8_t(value) : 0;
      fits = fits && *out == value;
      ++out;
    }
  });
  if (!fits) return {};
  return materials;
}

}  // namespace

GridFile parse_npy_grid(std::string_view bytes, const GridFileOptions& options) {
  const Array array = parse_array(bytes);
  GridFile grid{BitGrid(array.size), array.is_2d};
  if (options.weights) {
    read_weights(array, grid);
  } else if (read_solid(array, grid.solid)) {
    grid.materials = read_materials(array);
  }
  return grid;
}

}  // namespace voxway
