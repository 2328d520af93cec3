// JSON written straight to text, since a batch prints millions of numbers and needs no tree of them.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "voxway/base.hpp"

namespace voxway {

/// Builds one line of JSON, and places the commas itself.
class JsonWriter {
 public:
  JsonWriter& begin_object() { return token("{"); }
  JsonWriter& end_object() { return append('}'); }
  JsonWriter& begin_array() { return token("["); }
  JsonWriter& end_array() { return append(']'); }
  JsonWriter& key(std::string_view name) { return value(name).append(':'); }

  JsonWriter& null() { return token("null"); }
  /// Bytes that are not UTF-8 become U+FFFD.
  JsonWriter& value(std::string_view text);
  /// The shortest digits that read back as the same number, or null if it is not finite.
  JsonWriter& value(double number);
  JsonWriter& value(Point point) {
    return begin_array().value(point.x).value(point.y).value(point.z).end_array();
  }
  template <std::integral Integer>
  JsonWriter& value(Integer number) {
    if constexpr (std::same_as<Integer, bool>) return token(number ? "true" : "false");
    return integer(static_cast<std::int64_t>(number));
  }
  template <class Value>
  JsonWriter& value(const std::optional<Value>& maybe) {
    return maybe ? value(*maybe) : null();
  }

  template <class Value>
  JsonWriter& field(std::string_view name, const Value& content) {
    return key(name).value(content);
  }

  [[nodiscard]] const std::string& text() const& { return text_; }
  [[nodiscard]] std::string text() && { return std::move(text_); }

 private:
  JsonWriter& token(std::string_view characters);
  JsonWriter& integer(std::int64_t number);
  JsonWriter& append(char character) {
    text_ += character;
    return *this;
  }

  std::string text_;
};

}  // namespace voxway
