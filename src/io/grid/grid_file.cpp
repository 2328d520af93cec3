#include "io/grid/grid_file.hpp"

#include <algorithm>
#include <array>

#include "io/fail.hpp"
#include "io/file.hpp"
#include "io/grid/image.hpp"
#include "io/grid/vox.hpp"
#include "io/limits.hpp"

namespace voxway {
namespace {

struct Format {
  std::string_view extension;
  bool is_text;
  GridFile (*parse)(std::string_view bytes, const GridFileOptions& options);
};

/// Adapts the reader of a format that holds no numbers.
template <GridFile (*parse)(std::string_view)>
GridFile unweighted(std::string_view bytes, const GridFileOptions& options) {
  if (options.weights) fail("this format holds no weights. Leave out --weights, or use .csv, .json or .npy.");
  return parse(bytes);
}

GridFile parse_picture(std::string_view bytes) { return {dark_pixels(decode_image(bytes)), true}; }
GridFile parse_whole_vox(std::string_view bytes) { return parse_vox(bytes); }

constexpr std::array formats{
    Format{".json", true, parse_json_grid},
    Format{".csv", true, parse_csv_grid},
    Format{".tsv", true, parse_csv_grid},
    Format{".txt", true, unweighted<parse_text_grid>},
    Format{".npy", false, parse_npy_grid},
    Format{".map", true, unweighted<parse_map>},
    Format{".3dmap", true, unweighted<parse_3dmap>},
    Format{".png", false, unweighted<parse_picture>},
    Format{".jpg", false, unweighted<parse_picture>},
    Format{".jpeg", false, unweighted<parse_picture>},
    Format{".bmp", false, unweighted<parse_picture>},
    Format{".pgm", false, unweighted<parse_picture>},
    Format{".vox", false, unweighted<parse_whole_vox>},
};

const Format* find_format(std::string_view extension) {
  const auto* found = std::find_if(formats.begin(), formats.end(),
                                   [&](const Format& format) { return format.extension == extension; });
  return found == formats.end() ? nullptr : found;
}

const Format& format_of(const std::string& name) {
  if (const Format* format = find_format(extension_of(name))) return *format;
  std::string known;
  for (const Format& format : formats) known += fmt::format(" {}", format.extension);
  fail("{}: the extension is not that of a grid file. Use one of:{}", name, known);
}

}  // namespace

GridFile read_grid(const std::string& path, const GridFileOptions& options) {
  return parse_grid(format_of(path).is_text ? read_text(path) : read_file(path), path, options);
}

GridFile parse_grid(std::string_view bytes, const std::string& name, const GridFileOptions& options) {
  const Format& format = format_of(name);
  return within(name, [&] { return format.parse(bytes, options); });
}

bool is_grid_extension(std::string_view extension) { return find_format(extension) != nullptr; }

Size promised_size(std::int64_t x, std::int64_t y, std::int64_t z) {
  if (std::min({x, y, z}) < 1) fail("the grid has no cells. Give each side a length of at least 1.");
  limits::cells.check(double(x) * double(y) * double(z));
  // A row takes at least a word, however short it is.
  Limit{limits::cells.most / 64, "rows", limits::cells.remedy}.check(double(y) * double(z));
  Limit{Size::max_side, "cells in a row", limits::cells.remedy}.check(double(x));
  return {int(x), int(y), int(z)};
}

void check_grid_size(Size size) { promised_size(size.x, size.y, size.z); }

std::string to_string(Size size) {
  return size.z == 1 ? fmt::format("{} x {}", size.x, size.y)
                     : fmt::format("{} x {} x {}", size.x, size.y, size.z);
}

}  // namespace voxway
