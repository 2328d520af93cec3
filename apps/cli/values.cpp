#include "values.hpp"

#include <fmt/core.h>

#include <cctype>
#include <cmath>

#include "voxway/grid.hpp"

namespace voxway::cli {

std::string lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return text;
}

std::vector<std::string_view> parts_of(std::string_view list, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= list.size(); start += parts.back().size() + 1)
    parts.push_back(list.substr(start, list.find(separator, start) - start));
  return parts;
}

std::vector<double> parse_numbers(std::string_view list) {
  std::vector<double> numbers;
  for (const std::string_view part : parts_of(list, ',')) {
    const auto number = number_in<double>(part);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

std::vector<int> whole_numbers(const char* flag, const std::string& text, std::size_t fewest,
                               std::size_t most, const char* form) {
  const std::vector<double> numbers = parse_numbers(text);
  const auto is_whole = [](double number) {
    return std::abs(number) <= Size::max_side && number == std::floor(number);
  };
  if (numbers.size() < fewest || numbers.size() > most || !std::ranges::all_of(numbers, is_whole)) {
    throw Error(fmt::format("{}: \"{}\" is not {} in whole numbers of up to 2^30.", flag, text, form));
  }
  return {numbers.begin(), numbers.end()};
}

}  // namespace voxway::cli
