// STL, text and binary. The text form can hold survey coordinates, so it is read in double precision.
#include <cstdint>

#include "io/binary_reader.hpp"
#include "io/fail.hpp"
#include "io/limits.hpp"
#include "io/lines.hpp"
#include "io/mesh/mesh_formats.hpp"
#include "io/model/model_builder.hpp"
#include "io/model/read_options.hpp"
#include "io/text.hpp"

namespace voxway {
namespace {

constexpr std::size_t header_bytes = 80;
constexpr std::size_t facet_bytes = 50;

/// Binary files may start with "solid" too. But their count of facets has a top byte that no text has.
bool is_text(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return true;
  constexpr std::size_t top_byte = header_bytes + 3;
  if (bytes.size() > top_byte && static_cast<unsigned char>(bytes[top_byte]) < '\t') return false;
  return lower_case(bytes.substr(0, header_bytes)).find("solid") != std::string::npos;
}

Model parse_binary(std::string_view bytes, double scale) {
  BinaryReader file(bytes);
  file.take(header_bytes);
  const auto count = file.read<std::uint32_t>();
  BinaryReader facets(file.take(count, facet_bytes));
  limits::triangles.check(count);
  Model model;
  for (std::uint32_t i = 0; i < count; ++i) {
    BinaryReader facet(facets.take(facet_bytes));
    const auto next = [&] {
      return Point{facet.read<float>(), facet.read<float>(), facet.read<float>()} * scale;
    };
    next();  // The normal.
    const Point a = next(), b = next(), c = next();
    add_corners(model, a, b, c);
  }
  return model;
}

class TextReader {
 public:
  explicit TextReader(const ReadOptions& options) : options_(options), scale_(metres_per_unit(options)) {}

  Model read(std::string_view text) {
    Lines lines(text);
    try {
      while (lines.next()) read_line(lines.text());
    } catch (const Error& error) {
      fail_at(fmt::format("line {}", lines.number()), error);
    }
    if (in_solid_) fail("\"endsolid\" is missing. The file is cut short: export it again.");
    return std::move(model_);
  }

 private:
  void read_line(std::string_view line) {
    while (!line.empty()) {
      const std::string word = lower_case(take_word(line));
      if (word == "solid" || word == "endsolid") {
        in_solid_ = word == "solid";
        excluded_ = is_excluded(options_, trimmed(line));
        if (in_solid_) begin_object(model_, trimmed(line));
        return;
      }
      if (word == "vertex") {
        const Point point{take_number(line), take_number(line), take_number(line)};
        corners_.push_back(add_vertex(model_, point * scale_));
      } else if (word == "endloop") {
        if (corners_.size() < 3) fail("a facet needs three vertices. Export the model again.");
        if (!excluded_) add_face(model_, corners_);
        corners_.clear();
      }
    }
  }

  const ReadOptions& options_;
  double scale_;
  Model model_;
  std::vector<std::uint32_t> corners_;
  bool in_solid_ = false;
  bool excluded_ = false;
};

}  // namespace

Model parse_stl(std::string bytes, const ReadOptions& options) {
  if (!is_text(bytes)) return parse_binary(bytes, metres_per_unit(options));
  return TextReader(options).read(as_text(std::move(bytes)));
}

}  // namespace voxway
