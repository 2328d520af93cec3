// The JSON of the results that the library has no to_json for.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "voxway/grid.hpp"

namespace voxway::cli {

/// A value, held as its text. A batch prints millions of numbers, and a tree of them would slow it.
class Json {
 public:
  using Members = std::vector<std::pair<std::string_view, Json>>;

  Json() = default;
  /// The shortest digits that read back as the same number, or null if it is not finite.
  Json(double number);
  Json(std::integral auto number) : text_(std::to_string(number)) {}
  /// Bytes that are not UTF-8 become U+FFFD.
  Json(const std::string& text);
  Json(Point point);
  Json(Size size) : Json(Cell{size.x, size.y, size.z}, false) {}
  Json(Cell cell, bool is_2d);
  template <class Value>
  Json(const std::optional<Value>& maybe) : Json(maybe ? Json(*maybe) : Json()) {}

  /// The keys are written as they are.
  static Json object(const Members& members);

  /// A list of `convert(item)` for each item.
  template <class Items, class Convert>
  static Json array(const Items& items, const Convert& convert) {
    Json list;
    list.text_ = "[";
    for (const auto& item : items)
      list.text_.append(list.text_.size() > 1 ? "," : "") += Json(convert(item)).text_;
    list.text_ += ']';
    return list;
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_ = "null";
};

}  // namespace voxway::cli
