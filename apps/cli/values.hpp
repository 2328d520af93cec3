// The text of an argument, as numbers or as one of a few choices.
#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace voxway::cli {

/// Changes ASCII letters only.
std::string lower_case(std::string text);

/// The finite number that the whole of `text` spells. Space around it, and a plus sign, are allowed.
template <class Number>
std::optional<Number> number_in(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  text = text.substr(0, text.find_last_not_of(space) + 1);
  text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
  if (text.starts_with('+') && !(std::floating_point<Number> && text.starts_with("+-")))
    text.remove_prefix(1);
  Number number = 0;
  const std::from_chars_result read = std::from_chars(text.begin(), text.end(), number);
  const bool is_number = read.ec == std::errc() && read.ptr == text.end() && std::isfinite(number);
  return is_number ? std::optional(number) : std::nullopt;
}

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
