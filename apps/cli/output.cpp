#include "output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "values.hpp"

namespace voxway::cli {

void print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void print_json(const Json::Members& members) { print(Json::object(members).text() + '\n'); }

void print_lines(const std::vector<std::string>& lines) {
  for (const std::string& line : lines) {
    print(line);
    print("\n");
  }
}

std::string file_type(const std::string& path) { return lower_case(std::filesystem::path(path).extension()); }

std::string output_type(const std::string& path, std::initializer_list<std::string_view> allowed) {
  std::string type = file_type(path);
  if (!path.empty() && std::ranges::find(allowed, type) == allowed.end()) {
    throw Error(fmt::format("{}: this command cannot write {}. Use one of: {}", path,
                            type.empty() ? "a file without an extension" : "the type " + type,
                            fmt::join(allowed, " ")));
  }
  return type;
}

}  // namespace voxway::cli
