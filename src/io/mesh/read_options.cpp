#include "io/mesh/read_options.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <array>

#include "io/text.hpp"

namespace voxway {
namespace {

bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }

/// Whether a word of `name` starts with `pattern`: "door" is in "IfcDoor" and "front_doors", but not
/// "Outdoor".
bool starts_a_word(const std::string& pattern, std::string_view name) {
  const std::string lower = lower_case(name);
  for (std::size_t at = lower.find(pattern); at != std::string::npos; at = lower.find(pattern, at + 1)) {
    if (at == 0 || !is_lower(lower[at - 1]) || !is_lower(lower[at])) return true;
    if (is_lower(name[at - 1]) && is_upper(name[at])) return true;
  }
  return false;
}

bool matches(const std::string& pattern, std::string_view name) {
  if (pattern.find_first_of("*?") == std::string::npos) return starts_a_word(pattern, name);
  std::string glob;
  for (const char c : pattern) {
    if (c == '[' || c == '\\') glob += '\\';  // Exported names often hold brackets: "Door [1234]".
    glob += c;
  }
  return fnmatch(glob.c_str(), lower_case(name).c_str(), 0) == 0;
}

}  // namespace

bool is_excluded(const ReadOptions& options, std::string_view name) {
  return std::any_of(options.exclude.begin(), options.exclude.end(), [&](const std::string& pattern) {
    return !pattern.empty() && !name.empty() && matches(lower_case(pattern), name);
  });
}

double metres_per_unit(const ReadOptions& options, double claimed) {
  constexpr std::array metres{0.001, 0.01, 1.0, 0.0254, 0.3048};
  return options.unit ? metres.at(static_cast<std::size_t>(*options.unit)) : claimed;
}

}  // namespace voxway
