// Names as people type them: without regard to letter case or to the Unicode form that they were saved in.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace voxway {

/// The form in which two spellings of a name are equal: NFKC, with its case folded. Text that is not UTF-8
/// has only its ASCII letters changed.
std::string folded(std::string_view name);
/// The same without accents.
std::string unaccented(std::string_view name);

/// With `*` or `?`, it has to match a whole name. Without, the start of a word: "door" is in "IfcDoor" and
/// "front_doors", but not in "Outdoor".
class Pattern {
 public:
  explicit Pattern(std::string_view text);

  [[nodiscard]] bool has_wildcards() const { return has_wildcards_; }
  /// An empty name or pattern never matches.
  [[nodiscard]] bool matches(std::string_view name) const;

 private:
  std::string text_;
  bool has_wildcards_;
};

/// As `match_names` of voxway/names.hpp.
std::vector<double> unlikeness(std::string_view typed, std::span<const std::string> names);

/// What can be offered for a name that was not found.
struct Suggestions {
  std::vector<std::size_t> indices;  ///< Into the names, nearest first.
  bool close = false;                ///< Otherwise none is close, and all are listed.
};

Suggestions suggest(std::string_view typed, std::span<const std::string> names);

/// The first few items with commas between them, and how many more there are.
std::string short_list(std::span<const std::string> items);

}  // namespace voxway
