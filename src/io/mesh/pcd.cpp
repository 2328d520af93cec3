// The Point Cloud Library's PCD format, version 0.7 and before, as text, binary and compressed with LZF.

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "geometry/vector.hpp"
#include "io/binary_reader.hpp"
#include "io/fail.hpp"
#include "io/limits.hpp"
#include "io/lines.hpp"
#include "io/mesh/mesh_formats.hpp"
#include "io/model/model_builder.hpp"
#include "io/model/read_options.hpp"

#ifndef VOXWAY_WITHOUT_LIBLZF
#include <liblzf/lzf.h>
#endif

namespace voxway {
namespace {

struct PcdField {
  std::string name;
  std::uint64_t size = 4;
  char type = 'f';
  std::uint64_t count = 1;
};

struct PcdHeader {
  std::vector<PcdField> fields;
  std::uint64_t points = 0;
  std::string encoding;
  std::string_view data;
};

std::uint64_t take_pcd_count(std::string_view& line) {
  const double value = take_number(line);
  if (value < 0 || value >= 0x1p32 || value != std::floor(value))
    fail("{} cannot be a count. Export the cloud again.", value);
  return static_cast<std::uint64_t>(value);
}

/// VIEWPOINT says where the scanner stood, and does not move the points.
PcdHeader read_pcd_header(std::string_view file) {
  PcdHeader header;
  std::array<std::uint64_t, 2> grid = {0, 1};
  std::optional<std::uint64_t> points;
  for (Lines lines(file); header.encoding.empty();) {
    if (!lines.next()) fail("the line DATA is missing, so this is no PCD file. Export the cloud again.");
    std::string_view line = lines.text();
    const std::string key = lower_case(take_word(line));
    if (key == "fields" || key == "columns") {
      while (!line.empty()) header.fields.push_back({lower_case(take_word(line))});
    } else if (key == "size" || key == "count") {
      for (PcdField& field : header.fields) (key == "size" ? field.size : field.count) = take_pcd_count(line);
    } else if (key == "type") {
      for (PcdField& field : header.fields) field.type = lower_case(take_word(line))[0];
    } else if (key == "width" || key == "height") {
      grid[key == "width" ? 0 : 1] = take_pcd_count(line);
    } else if (key == "points") {
      points = take_pcd_count(line);
    } else if (key == "data") {
      header.encoding = lower_case(take_word(line));
      header.data = lines.rest();
    }
  }
  header.points = points.value_or(grid[0] * grid[1]);
  limits::points.check(double(header.points));
  return header;
}

/// Where a coordinate is in a point, with each field as long as `length(field)`, and how long the point is.
struct PcdLayout {
  std::array<const PcdField*, 3> fields = {};
  std::array<std::uint64_t, 3> offsets = {};
  std::uint64_t length = 0;

  template <class Length>
  PcdLayout(const PcdHeader& header, Length length_of) {
    for (const PcdField& field : header.fields) {
      const std::size_t axis = std::string_view("xyz").find(field.name);
      if (field.name.size() == 1 && axis < 3 && field.count > 0) {
        fields[axis] = &field;
        offsets[axis] = length;
      }
      limits::unpacked_bytes.check(double(field.size) * double(field.count) + double(length));
      length += length_of(field);
    }
    if (std::count(fields.begin(), fields.end(), nullptr) > 0)
      fail("its FIELDS do not include x, y and z. Export the cloud with its positions.");
  }
};

double read_pcd_value(const PcdField& field, std::string_view bytes) {
  BinaryReader reader(bytes);
  if (field.type == 'f' && field.size == 4) return reader.read<float>();
  if (field.type == 'f' && field.size == 8) return reader.read<double>();
  if ((field.type != 'i' && field.type != 'u') || !std::has_single_bit(field.size) || field.size > 8)
    fail("the TYPE and SIZE of {} are no kind of number. Export the cloud again.", field.name);
  std::uint64_t bits = 0;
  reader.take(field.size).copy(reinterpret_cast<char*>(&bits), field.size);
  const std::uint64_t spare = 64 - 8 * field.size;
  return field.type == 'u' ? double(bits) : double(static_cast<std::int64_t>(bits << spare) >> spare);
}

#ifdef VOXWAY_WITHOUT_LIBLZF
std::string unpack_pcd(std::string_view, std::uint64_t) { fail_without("liblzf", "compressed PCD files"); }
#else
std::string unpack_pcd(std::string_view data, std::uint64_t expected) {
  constexpr std::uint64_t best_lzf_ratio = 88;  // Three bytes repeat at most 264.
  BinaryReader reader(data);
  const auto packed_size = reader.read<std::uint32_t>();
  const auto size = reader.read<std::uint32_t>();
  const std::string_view packed = reader.take(packed_size);
  if (size != expected || size > best_lzf_ratio * packed_size) refuse_cut_file();
  limits::unpacked_bytes.check(size);
  std::string bytes(size, '\0');
  if (size > 0 && lzf_decompress(packed.data(), packed_size, bytes.data(), size) != size) refuse_cut_file();
  return bytes;
}
#endif

/// Compressed data holds all the values of one field together, and leaves out padding, which is named "_".
template <class Add>
void read_binary_pcd(const PcdHeader& header, bool compressed, Add add) {
  const PcdLayout layout(header, [&](const PcdField& field) {
    return compressed && field.name == "_" ? 0 : field.size * field.count;
  });
  const std::string unpacked = compressed ? unpack_pcd(header.data, header.points * layout.length) : "";
  const std::string_view data =
      BinaryReader(compressed ? unpacked : header.data).take(header.points, layout.length);
  for (std::uint64_t i = 0; i < header.points; ++i) {
    const auto coordinate = [&](int axis) {
      const PcdField& field = *layout.fields[axis];
      return read_pcd_value(
          field, data.substr(compressed ? layout.offsets[axis] * header.points + i * field.size * field.count
                                        : i * layout.length + layout.offsets[axis]));
    };
    add({coordinate(0), coordinate(1), coordinate(2)});
  }
}

template <class Add>
void read_text_pcd(const PcdHeader& header, Add add) {
  const PcdLayout layout(header, [](const PcdField& field) { return field.count; });
  Lines lines(header.data);
  for (std::uint64_t i = 0; i < header.points; ++i) {
    if (!lines.next_filled()) refuse_cut_file();
    std::array<double, 3> at = {};
    std::string_view line = lines.text();
    for (std::uint64_t column = 0; column < layout.length; ++column) {
      std::string_view word = take_word(line);
      if (word.empty()) fail("point {} has fewer values than FIELDS. Export the cloud again.", i + 1);
      const auto axis =
          std::find(layout.offsets.begin(), layout.offsets.end(), column) - layout.offsets.begin();
      if (axis < 3) at[axis] = lower_case(word).ends_with("nan") ? NAN : take_number(word);
    }
    add({at[0], at[1], at[2]});
  }
  if (lines.next_filled())
    fail("it has more than the {} points that it announces. Correct POINTS.", header.points);
}

}  // namespace

Model parse_pcd(std::string bytes, const ReadOptions& options) {
  const std::string file = as_text(std::move(bytes));  // Changes nothing that starts with a header.
  const PcdHeader header = read_pcd_header(file);
  const double scale = metres_per_unit(options);
  Model model = {.up = Up::z};
  // A ray that met nothing is stored as NaN.
  const auto add = [&](Point point) {
    if (is_finite(point)) add_point(model, point * scale);
  };
  if (header.encoding == "ascii") {
    read_text_pcd(header, add);
  } else if (header.encoding == "binary" || header.encoding == "binary_compressed") {
    read_binary_pcd(header, header.encoding != "binary", add);
  } else {
    fail("DATA is \"{}\". Export the cloud as ascii, binary or binary_compressed.", excerpt(header.encoding));
  }
  if (model.vertices.empty()) fail("there are no points in it. Export the cloud again.");
  return model;
}

}  // namespace voxway
