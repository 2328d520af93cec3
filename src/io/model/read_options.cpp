#include "io/model/read_options.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "base/names.hpp"

namespace voxway {

bool matches_any(std::span<const std::string> patterns, std::string_view name) {
  return std::any_of(patterns.begin(), patterns.end(),
                     [&](const std::string& pattern) { return Pattern(pattern).matches(name); });
}

bool is_excluded(const ReadOptions& options, std::string_view name) {
  return matches_any(options.exclude, name);
}

double metres_per_unit(const ReadOptions& options, double claimed) {
  constexpr std::array metres{0.001, 0.01, 1.0, 0.0254, 0.3048};
  return options.unit ? metres.at(static_cast<std::size_t>(*options.unit)) : claimed;
}

}  // namespace voxway
