// Stanford PLY, as text and in both byte orders. It can hold survey coordinates, so it is read in double
// precision.
#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "geometry/vector.hpp"
#include "io/binary_reader.hpp"
#include "io/fail.hpp"
#include "io/limits.hpp"
#include "io/mesh/mesh_formats.hpp"
#include "io/model/model_builder.hpp"
#include "io/model/read_options.hpp"
#include "io/text.hpp"

namespace voxway {
namespace {

enum class Encoding { text, little_endian, big_endian };

struct Type {
  std::string_view name;
  std::string_view old_name;
  std::size_t size;
  double (*read)(std::string_view);
};

template <class T>
constexpr Type type(std::string_view name, std::string_view old_name) {
  return {name, old_name, sizeof(T),
          [](std::string_view bytes) -> double { return BinaryReader(bytes).read<T>(); }};
}

constexpr std::array types{type<std::int8_t>("int8", "char"),    type<std::uint8_t>("uint8", "uchar"),
                           type<std::int16_t>("int16", "short"), type<std::uint16_t>("uint16", "ushort"),
                           type<std::int32_t>("int32", "int"),   type<std::uint32_t>("uint32", "uint"),
                           type<float>("float32", "float"),      type<double>("float64", "double")};

struct Property {
  std::string_view name;
  const Type* value = nullptr;
  const Type* length = nullptr;  ///< Of a list.
};

struct Element {
  std::string_view name;
  std::uint32_t count = 0;
  std::vector<Property> properties = {};
};

const Type* type_named(std::string_view name) {
  for (const Type& type : types) {
    if (name == type.name || name == type.old_name) return &type;
  }
  fail("\"{}\" is no PLY number type. Export the model again.", excerpt(name));
}

std::uint32_t as_count(double value) {
  if (!(value >= 0 && value < 0x1p32) || value != std::floor(value)) {
    fail("{} cannot be a count or an index. Export the model again.", value);
  }
  return static_cast<std::uint32_t>(value);
}

class PlyReader {
 public:
  PlyReader(std::string_view bytes, double scale) : rest_(bytes), scale_(scale) {}

  Model read() {
    read_header();
    for (const Element& element : elements_) {
      within(fmt::format("element \"{}\"", excerpt(element.name)), [&] { read_element(element); });
    }
    std::span<const std::uint32_t> rest = corners_;
    for (const std::uint32_t size : face_sizes_) {
      add_face(model_, rest.first(size));
      rest = rest.subspan(size);
    }
    for (const auto& strip : strips_) add_run(model_, strip, Topology::strip);
    if (face_sizes_.empty() && strips_.empty()) {
      limits::points.check(model_.vertices.size());
    } else if (model_.triangles.empty()) {
      model_.vertices.clear();  // Faces without area make no cloud.
    }
    return std::move(model_);
  }

 private:
  std::string_view take_line() {
    const std::size_t end = rest_.find_first_of("\r\n");
    if (end == std::string_view::npos) fail("\"end_header\" is missing. Export the model again.");
    const std::string_view line = rest_.substr(0, end);
    rest_.remove_prefix(end + (rest_.substr(end).starts_with("\r\n") ? 2 : 1));
    return line;
  }

  void read_header() {
    if (lower_case(take_word(rest_)) != "ply")
      fail("it does not start with \"ply\". Export the model again.");
    for (std::string_view line, word; word != "end_header";) {
      line = take_line();
      word = take_word(line);
      if (word == "format") {
        const std::string_view format = take_word(line);
        if (format != "ascii")
          encoding_ = format == "binary_big_endian" ? Encoding::big_endian : Encoding::little_endian;
      } else if (word == "element") {
        elements_.push_back({take_word(line), as_count(take_number(line))});
      } else if (word == "property" && !elements_.empty()) {
        Property& property = elements_.back().properties.emplace_back();
        const std::string_view kind = take_word(line);
        if (kind == "list") property.length = type_named(take_word(line));
        property.value = type_named(kind == "list" ? take_word(line) : kind);
        property.name = take_word(line);
      }
    }
  }

  std::string_view take_value(const Type& type) {
    const std::string_view value =
        encoding_ == Encoding::text ? take_word(rest_) : BinaryReader(rest_).take(type.size);
    if (value.empty()) refuse_cut_file();
    if (encoding_ != Encoding::text) rest_.remove_prefix(value.size());
    return value;
  }

  double read_value(const Type& type) {
    std::string_view value = take_value(type);
    if (encoding_ == Encoding::text) return is_missing_number(value) ? NAN : take_number(value);
    if (encoding_ == Encoding::little_endian) return type.read(value);
    return type.read(std::string(value.rbegin(), value.rend()));
  }

  void read_element(const Element& element) {
    if (element.properties.empty()) return;
    BinaryReader(rest_).take(element.count, element.properties.size());  // Each value takes a byte or more.
    const bool is_vertex = element.name == "vertex";
    if (is_vertex) limits::vertices.check(element.count);
    // A cloud has NaN where a ray met nothing. Faces count their vertices, so there none can be left out.
    const bool may_lack_points =
        std::ranges::any_of(element.properties, [](const Property& one) { return one.name == "z"; }) &&
        std::ranges::none_of(elements_, [](const Element& other) {
          return (other.name == "face" || other.name == "tristrips") && other.count > 0;
        });
    if (element.name == "face") limits::triangles.check(element.count);
    for (std::uint32_t i = 0; i < element.count; ++i) {
      Point point{NAN, NAN, NAN};
      for (const Property& property : element.properties) {
        if (property.length != nullptr) {
          read_list(element, property);
        } else if (is_vertex && (property.name == "x" || property.name == "y" || property.name == "z")) {
          (property.name == "x"   ? point.x
           : property.name == "y" ? point.y
                                  : point.z) = read_value(*property.value);
        } else {
          take_value(*property.value);
        }
      }
      if (is_vertex && (is_finite(point) || !may_lack_points)) add_vertex(model_, point * scale_);
    }
  }

  void read_list(const Element& element, const Property& property) {
    const std::uint32_t length = as_count(read_value(*property.length));
    const bool has_corners = property.name == "vertex_indices" || property.name == "vertex_index";
    if (has_corners && element.name == "face") {
      for (std::uint32_t i = 0; i < length; ++i) corners_.push_back(as_count(read_value(*property.value)));
      face_sizes_.push_back(length);
    } else if (has_corners && element.name == "tristrips") {
      strips_.emplace_back();
      for (std::uint32_t i = 0; i < length; ++i) {
        const double index = read_value(*property.value);
        if (index < 0) strips_.emplace_back();
        if (index >= 0) strips_.back().push_back(as_count(index));
      }
    } else {
      for (std::uint32_t i = 0; i < length; ++i) take_value(*property.value);
    }
  }

  std::string_view rest_;
  double scale_;
  Encoding encoding_ = Encoding::text;
  std::vector<Element> elements_;
  Model model_;
  // Faces wait for the end, because they may come before the vertices.
  std::vector<std::uint32_t> corners_;
  std::vector<std::uint32_t> face_sizes_;
  std::vector<std::vector<std::uint32_t>> strips_;
};

}  // namespace

Model parse_ply(std::string bytes, const ReadOptions& options) {
  const std::string file = as_text(std::move(bytes));  // Changes nothing that starts with "ply".
  return PlyReader(file, metres_per_unit(options)).read();
}

}  // namespace voxway
