// Wavefront OBJ.
// Uses tinyobjloader's callbacks: its whole-file loader splits some concave faces wrongly, and neither tells
// of a damaged number, which both read as 0.
#include "io/mesh/mesh_formats.hpp"

#include <algorithm>
#include <istream>
#include <span>
#include <string>
#include <utility>

#include "geometry/vector.hpp"
#include "io/cancel.hpp"
#include "io/fail.hpp"
#include "io/model/model_builder.hpp"
#include "io/model/read_options.hpp"
#include "io/text.hpp"

#ifdef VOXWAY_WITHOUT_TINYOBJLOADER

namespace voxway {
Model parse_obj(std::string, const ReadOptions&) { fail_without("tinyobjloader", "OBJ files"); }
}  // namespace voxway

#else

#include <tiny_obj_loader.h>

namespace voxway {
namespace {

/// A stream over text in memory that knows which line was read last.
class LineStream : public std::streambuf {
 public:
  explicit LineStream(std::string& text) { setg(text.data(), text.data(), text.data() + text.size()); }

  [[nodiscard]] std::string_view last() const {
    const std::string_view read = trimmed({eback(), gptr()});
    std::size_t start = read.size();
    while (start > 0 && read[start - 1] != '\n' && read[start - 1] != '\r') --start;
    return trimmed(read.substr(start));
  }
  [[nodiscard]] std::size_t number() const {
    const char* start = last().data();
    const char* begin = eback();
    return 1 + std::max(std::count(begin, start, '\n'), std::count(begin, start, '\r'));
  }
};

/// A backslash at the end of a line continues it. Rhino writes long faces so.
void join_continued_lines(std::string& text) {
  std::size_t searched = 0;
  bool in_comment = false;
  for (std::size_t i = text.find('\\'); i != std::string::npos; i = text.find('\\', i + 1)) {
    for (; searched < i; ++searched) {
      const char c = text[searched];
      in_comment = c == '#' || (in_comment && c != '\n' && c != '\r');
    }
    const std::size_t size = text.compare(i, 3, "\\\r\n") == 0 ? 3 : text.compare(i, 2, "\\\n") == 0 ? 2 : 0;
    if (!in_comment) std::fill_n(text.begin() + static_cast<std::ptrdiff_t>(i), size, ' ');
  }
}

/// A `g` with no name goes back to the default group, but the library passes over it.
void name_bare_groups(std::string& text) {
  std::string named;
  std::size_t copied = 0;
  for (std::size_t at = text.find('g'); at != std::string::npos; at = text.find('g', at + 1)) {
    const auto ends_line = [&](std::size_t i) {
      return i >= text.size() || text[i] == '\n' || text[i] == '\r';
    };
    if (!ends_line(at - 1) || !ends_line(at + 1)) continue;
    named.append(text, copied, at + 1 - copied) += " default";
    copied = at + 1;
  }
  if (copied > 0) text = named.append(text, copied);
}

class ObjReader {
 public:
  ObjReader(std::string& text, const ReadOptions& options)
      : lines_(text), options_(options), scale_(metres_per_unit(options)) {}

  Model read() {
    tinyobj::callback_t on;
    on.vertex_cb = [](void* self, auto, auto, auto, auto) { of(self).vertex(); };
    on.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
      of(self).face({corners, static_cast<std::size_t>(count)});
    };
    on.object_cb = [](void* self, const char* name) { of(self).name(trimmed(name), ""); };
    on.group_cb = [](void* self, const char**, int) {
      of(self).name(of(self).object_, trimmed(of(self).lines_.last().substr(1)));
    };
    on.usemtl_cb = [](void* self, const char* name, int) {
      of(self).parts_.push_back({of(self).parts_.back().name, std::string(trimmed(name))});
    };
    std::istream stream(&lines_);
    try {
      tinyobj::LoadObjWithCallback(stream, on, this);
    } catch (const Error& error) {
      fail_at(fmt::format("line {} (\"{}\")", lines_.number(), excerpt(lines_.last())), error);
    }
    return build();
  }

 private:
  /// Faces wait for the end of the file, because they may come before their vertices.
  struct Part {
    Object name;
    std::string material = {};
    std::vector<std::uint32_t> corners = {};
    std::vector<std::uint32_t> sizes = {};
  };

  static ObjReader& of(void* self) { return *static_cast<ObjReader*>(self); }

  /// The current line, between its keyword and its comment.
  [[nodiscard]] std::string_view arguments() const {
    const std::string_view line = lines_.last().substr(1);
    return line.substr(0, line.find('#'));
  }

  void vertex() {
    std::string_view words = arguments();
    add_vertex(model_, Point{take_number(words), take_number(words), take_number(words)} * scale_);
  }

  void face(std::span<const tinyobj::index_t> corners) {
    throw_if_cancelled_at(parts_.back().sizes.size());
    if (excluded_) return;
    std::size_t count = 0;  // The library takes the words of a comment for corners.
    for (std::string_view words = arguments(); !take_word(words).empty();) ++count;
    corners = corners.first(std::min(count, corners.size()));
    if (corners.size() < 3) fail("a face needs three corners. The file may be cut short: export it again.");
    for (const tinyobj::index_t& corner : corners) {
      const std::int64_t number = corner.vertex_index;
      const std::int64_t index = number < 0 ? std::ssize(model_.vertices) + number : number - 1;
      if (index < 0) fail("a face uses a vertex that does not exist. Export the model again.");
      parts_.back().corners.push_back(static_cast<std::uint32_t>(index));
    }
    parts_.back().sizes.push_back(static_cast<std::uint32_t>(corners.size()));
  }

  void name(std::string_view object, std::string_view group) {
    excluded_ = is_excluded(options_, object) || is_excluded(options_, group);
    for (std::string_view names = group; !excluded_ && !names.empty();) {
      excluded_ = is_excluded(options_, take_word(names));  // A face can be in several groups.
    }
    Object label = {std::string(group.empty() || group == "default" ? object : group)};
    if (!object.empty() && object != label.name) label.aliases.emplace_back(object);
    parts_.push_back({std::move(label), parts_.back().material});
    object_ = std::string(object);
  }

  Model build() {
    const std::size_t vertices = model_.vertices.size();
    for (const Part& part : parts_) {
      const auto highest = std::max_element(part.corners.begin(), part.corners.end());
      if (highest != part.corners.end() && *highest >= vertices) {
        fail("a face uses vertex {}, but there are only {}. Export the model again.", *highest + 1, vertices);
      }
      Object label = part.name;
      if (!part.material.empty()) label.aliases.push_back(part.material);
      begin_object(model_, std::move(label));
      std::span<const std::uint32_t> rest = part.corners;
      for (const std::uint32_t size : part.sizes) {
        add_face(model_, rest.first(size));
        rest = rest.subspan(size);
      }
    }
    return std::move(model_);
  }

  LineStream lines_;
  const ReadOptions& options_;
  double scale_;
  Model model_;
  std::vector<Part> parts_{1};
  std::string object_;
  bool excluded_ = false;
};

}  // namespace

Model parse_obj(std::string bytes, const ReadOptions& options) {
  std::string text = as_text(std::move(bytes));
  if (const std::size_t zero = text.find('\0'); zero < text.find_last_not_of('\0')) {
    fail("byte {} is not text, so this is no OBJ file, or a damaged one. Export it again.", zero);
  }
  text.resize(std::min(text.find('\0'), text.size()));
  join_continued_lines(text);
  name_bare_groups(text);
  return ObjReader(text, options).read();
}

}  // namespace voxway

#endif
