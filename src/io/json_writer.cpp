#include "io/json_writer.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>
#include <nlohmann/json.hpp>

namespace voxway {
namespace {

std::string in_quotes(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

JsonWriter& JsonWriter::token(std::string_view characters) {
  if (!text_.empty() && text_.back() != '{' && text_.back() != '[' && text_.back() != ':') text_ += ',';
  text_ += characters;
  return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (!std::all_of(text.begin(), text.end(), is_plain)) return token(in_quotes(text));
  token("\"").text_ += text;
  return append('"');
}

JsonWriter& JsonWriter::value(double number) {
  if (!std::isfinite(number)) return null();
  char digits[32];
  // Adding 0 turns -0 into 0.
  return token({digits, std::to_chars(digits, std::end(digits), number + 0.0).ptr});
}

JsonWriter& JsonWriter::integer(std::int64_t number) {
  char digits[24];
  return token({digits, std::to_chars(digits, std::end(digits), number).ptr});
}

}  // namespace voxway
