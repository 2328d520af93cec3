// Algorithms over a whole range, for code that Emscripten builds: its library has no std::ranges.
#pragma once

#include <algorithm>
#include <iterator>

namespace voxway::ranges {

bool any_of(const auto& range, auto test) { return std::any_of(std::begin(range), std::end(range), test); }
bool all_of(const auto& range, auto test) { return std::all_of(std::begin(range), std::end(range), test); }
bool none_of(const auto& range, auto test) { return !any_of(range, test); }
auto count_if(const auto& range, auto test) {
  return std::count_if(std::begin(range), std::end(range), test);
}
auto find_if(const auto& range, auto test) { return std::find_if(std::begin(range), std::end(range), test); }

}  // namespace voxway::ranges
