#include "output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "io/fail.hpp"
#include "io/file.hpp"
#include "io/grid/grid_writer.hpp"

namespace voxway::cli {

void print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void print(const JsonWriter& json) {
  print(json.text());
  print("\n");
}

void print_lines(const std::vector<std::string>& lines) {
  for (const std::string& line : lines) {
    print(line);
    print("\n");
  }
}

std::string output_type(const std::string& path, std::initializer_list<std::string_view> allowed) {
  std::string type = extension_of(path);
  if (!path.empty() && std::ranges::find(allowed, type) == allowed.end()) {
    fail("{}: this command cannot write {}. Use one of: {}", path,
         type.empty() ? "a file without an extension" : "the type " + type, fmt::join(allowed, " "));
  }
  return type;
}

void write_cells(const std::string& path, const BitGrid& solid, bool is_2d) {
  write_file(path, extension_of(path) == ".txt" ? encode_txt(solid) : encode_npy(solid, is_2d));
}

JsonWriter& add_size(JsonWriter& json, Size size) {
  return json.key("size").begin_array().value(size.x).value(size.y).value(size.z).end_array();
}

}  // namespace voxway::cli
