// A text file, line by line.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "io/cancel.hpp"
#include "io/text.hpp"

namespace voxway {

/// Lines may end in LF, CR LF or CR.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  /// Moves to the next line. Returns false at the end of the text.
  bool next() {
    if (rest_.empty()) return false;
    const auto ends_line = [](char c) { return c == '\n' || c == '\r'; };
    const std::size_t size = std::find_if(rest_.begin(), rest_.end(), ends_line) - rest_.begin();
    text_ = trimmed(rest_.substr(0, size));
    rest_.remove_prefix(size);
    if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
    throw_if_cancelled_at(++number_);
    return true;
  }
  /// The same, past any empty lines.
  bool next_filled() {
    while (next()) {
      if (!text_.empty()) return true;
    }
    return false;
  }

  /// The current line, without the space around it.
  [[nodiscard]] std::string_view text() const { return text_; }
  /// What follows the current line.
  [[nodiscard]] std::string_view rest() const { return rest_; }
  /// From 1.
  [[nodiscard]] std::size_t number() const { return number_; }

 private:
  std::string_view rest_;
  std::string_view text_;
  std::size_t number_ = 0;
};

}  // namespace voxway
