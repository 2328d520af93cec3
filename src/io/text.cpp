#include "io/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <utility>

#include "io/fail.hpp"

#ifdef VOXWAY_WITHOUT_ICONV
#include <nlohmann/json.hpp>
#else
#include <iconv.h>
#endif

namespace voxway {
namespace {

bool is_space(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

/// The number, finite or not, that the whole of a text spells.
std::optional<double> spelt_number(std::string_view text) {
#ifndef __cpp_lib_to_chars
  // libc++ has no from_chars for these. Unless a program sets another locale, strtod takes a decimal point.
  const std::string ended(text);
  char* end = nullptr;
  const double value = std::strtod(ended.c_str(), &end);
  return !ended.empty() && end == ended.c_str() + ended.size() ? std::optional(value) : std::nullopt;
#else
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
#endif
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

#ifdef VOXWAY_WITHOUT_ICONV
std::optional<std::string> to_utf8(std::string text, const char* code_page) {
  if (code_page != std::string_view("UTF-8")) fail_without("iconv", "texts that are not UTF-8");
  try {
    (void)nlohmann::json(text).dump();  // It checks the encoding.
    return text;
  } catch (const nlohmann::json::type_error&) {
    return {};
  }
}
#else
std::optional<std::string> to_utf8(std::string text, const char* code_page) {
  iconv_t opened = iconv_open("UTF-8", code_page);
  if (reinterpret_cast<std::intptr_t>(opened) == -1) return {};
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string converted(3 * text.size(), '\0');
  char* in = text.data();
  char* out = converted.data();
  std::size_t in_left = text.size();
  std::size_t out_left = converted.size();
  iconv(opened, &in, &in_left, &out, &out_left);
  converted.resize(converted.size() - out_left);
  return in_left == 0 ? std::optional(std::move(converted)) : std::nullopt;
}
#endif

std::string as_utf8(std::string text, const char* code_page) {
  if (std::all_of(text.begin(), text.end(), [](unsigned char byte) { return byte < 0x80; })) return text;
  for (const char* page : {"UTF-8", code_page}) {
    if (auto converted = to_utf8(text, page)) return std::move(*converted);
  }
  return to_utf8(std::move(text), "ISO-8859-1").value_or("");
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view take_word(std::string_view& text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  std::size_t size = 0;
  while (size < text.size() && !is_space(text[size])) ++size;
  const std::string_view word = text.substr(0, size);
  text.remove_prefix(size);
  return word;
}

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const std::optional<double> value = spelt_number(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

bool is_missing_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  return !std::isfinite(spelt_number(text).value_or(0));
}

double take_number(std::string_view& text) {
  const std::string_view word = take_word(text);
  if (const auto value = parse_number(word)) return *value;
  if (word.empty()) fail("a number is missing. The file may be cut short: save or export it again.");
  fail("\"{}\" is not a finite number like 1.5. Correct it, or export the file again.", excerpt(word));
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::string start(text.substr(0, longest));
  for (char& c : start) {
    if (static_cast<unsigned char>(c) < ' ' || c == '\x7F') c = ' ';
  }
  return text.size() > longest ? start + "..." : start;
}

}  // namespace voxway
