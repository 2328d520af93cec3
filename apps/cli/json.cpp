#include "json.hpp"

#include <fmt/compile.h>

#include <array>
#include <charconv>
#include <cmath>
#include <functional>
#include <nlohmann/json.hpp>

namespace voxway::cli {

Json::Json(double number) {
  std::array<char, 32> digits;
  // Adding 0 turns -0 into 0.
  if (std::isfinite(number))
    text_.assign(digits.data(), std::to_chars(digits.begin(), digits.end(), number + 0.0).ptr);
}

Json::Json(const std::string& text)
    : text_(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {}

Json::Json(Point point) : Json(array(std::array{point.x, point.y, point.z}, std::identity())) {}

Json::Json(Cell cell, bool is_2d)
    : text_(is_2d ? fmt::format(FMT_COMPILE("[{},{}]"), cell.x, cell.y)
                  : fmt::format(FMT_COMPILE("[{},{},{}]"), cell.x, cell.y, cell.z)) {}

Json Json::object(const Members& members) {
  Json json;
  json.text_ = "{";
  for (const auto& [key, value] : members)
    json.text_.append(json.text_.size() > 1 ? ",\"" : "\"").append(key).append("\":") += value.text_;
  json.text_ += '}';
  return json;
}

}  // namespace voxway::cli
