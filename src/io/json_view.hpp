// Reading a JSON document with errors that name the key at fault.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace voxway {

/// A value and its path, such as `links[2].cost`. It keeps its document alive. A missing or null value is
/// false, has no items and no keys, and is an Error when asked for as anything else.
class JsonView {
 public:
  static JsonView parse(std::string_view text);

  explicit operator bool() const;
  [[nodiscard]] bool is_array() const;
  [[nodiscard]] bool is_object() const;
  [[nodiscard]] bool is_number() const;
  [[nodiscard]] bool is_text() const;

  JsonView operator[](std::string_view key) const;
  /// An item of a list. One past its end is an Error.
  [[nodiscard]] JsonView at(std::uint64_t index) const;
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] std::vector<JsonView> items() const;
  [[nodiscard]] std::vector<std::string> keys() const;
  /// Refuses any other key.
  void allow_only(std::initializer_list<std::string_view> known) const;

  [[nodiscard]] double number() const;
  [[nodiscard]] double number_or(double absent) const { return *this ? number() : absent; }
  /// A list of `least` to `most` numbers.
  [[nodiscard]] std::vector<double> numbers(std::size_t least, std::size_t most) const;
  /// A whole number from 0 to 2^32.
  [[nodiscard]] std::uint64_t whole() const;
  [[nodiscard]] std::uint64_t whole_or(std::uint64_t absent) const { return *this ? whole() : absent; }
  [[nodiscard]] bool flag_or(bool absent) const;
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] std::string text_or(std::string_view absent) const;
  /// The position of this text among the `choices`, whatever its letter case.
  [[nodiscard]] std::size_t choice(std::initializer_list<std::string_view> choices) const;
  /// A text as it is, and anything else as JSON.
  [[nodiscard]] std::string spelling() const;

  [[nodiscard]] const std::string& path() const { return path_; }
  /// Throws "`path` `complaint`".
  [[noreturn]] void refuse(std::string_view complaint) const;

 private:
  JsonView(std::shared_ptr<const nlohmann::json> value, std::string path);
  void expect(bool is_right, std::string_view kind) const;

  std::shared_ptr<const nlohmann::json> value_;
  std::string path_;
};

}  // namespace voxway
