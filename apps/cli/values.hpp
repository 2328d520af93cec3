// The text of an argument, as numbers or as one of a few choices.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace voxway::cli {

/// The parts of `list` between each `separator`.
std::vector<std::string_view> parts_of(std::string_view list, char separator);

/// The numbers of a list such as "1,-2.5,3". Empty if any part is not a finite number.
std::vector<double> parse_numbers(std::string_view list);

/// From `fewest` to `most` whole numbers with commas between them. `form` shows a user how to write them.
std::vector<int> whole_numbers(const char* flag, const std::string& text, std::size_t fewest,
                               std::size_t most, const char* form);

/// The enumerator that has the place of `name` in `choices`, such as "x|y|z". Nothing if it is not there.
template <class Enum>
std::optional<Enum> choice(std::string_view choices, std::string_view name) {
  const std::vector<std::string_view> names = parts_of(choices, '|');
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

}  // namespace voxway::cli
