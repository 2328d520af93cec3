#include "io/json_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "io/fail.hpp"
#include "io/json.hpp"
#include "io/text.hpp"

namespace voxway {

JsonView::JsonView(std::shared_ptr<const nlohmann::json> value, std::string path)
    : value_(std::move(value)), path_(std::move(path)) {}

JsonView JsonView::parse(std::string_view text) {
  return {std::make_shared<const nlohmann::json>(parse_json(text)), ""};
}

JsonView::operator bool() const { return value_ && !value_->is_null(); }
bool JsonView::is_array() const { return value_ && value_->is_array(); }
bool JsonView::is_object() const { return value_ && value_->is_object(); }
bool JsonView::is_number() const { return value_ && value_->is_number(); }
bool JsonView::is_text() const { return value_ && value_->is_string(); }

JsonView JsonView::operator[](std::string_view key) const {
  std::string path = path_ + (path_.empty() ? "" : ".") + excerpt(key);
  if (!*this) return {nullptr, std::move(path)};
  expect(is_object(), "an object in { }");
  const auto found = value_->find(key);
  return {{value_, found == value_->end() ? nullptr : &*found}, std::move(path)};
}

JsonView JsonView::at(std::uint64_t index) const {
  if (index >= size()) refuse(fmt::format("has no item {}. Correct the file, or export it again.", index));
  return {{value_, &(*value_)[index]}, fmt::format("{}[{}]", path_, index)};
}

std::size_t JsonView::size() const {
  if (!*this) return 0;
  expect(is_array(), "a list in [ ]");
  return value_->size();
}

std::vector<JsonView> JsonView::items() const {
  std::vector<JsonView> items;
  items.reserve(size());
  for (std::size_t i = 0; i < size(); ++i) items.push_back(at(i));
  return items;
}

std::vector<std::string> JsonView::keys() const {
  if (!*this) return {};
  expect(is_object(), "an object in { }");
  std::vector<std::string> keys;
  for (auto member = value_->begin(); member != value_->end(); ++member) keys.push_back(member.key());
  return keys;
}

void JsonView::allow_only(std::initializer_list<std::string_view> known) const {
  expect(is_object(), "an object in { }");
  for (const std::string& key : keys()) {
    if (std::find(known.begin(), known.end(), key) != known.end()) continue;
    (*this)[key].refuse(fmt::format("is an unknown key. The keys here are {}.", fmt::join(known, ", ")));
  }
}

double JsonView::number() const {
  expect(is_number(), "a number");
  return value_->get<double>();
}

std::vector<double> JsonView::numbers(std::size_t least, std::size_t most) const {
  if (!is_array() || size() < least || size() > most) {
    expect(false, least == most ? fmt::format("a list of {} numbers", least)
                                : fmt::format("a list of {} to {} numbers", least, most));
  }
  std::vector<double> numbers;
  for (const nlohmann::json& item : *value_) {
    numbers.push_back(item.is_number() ? item.get<double>() : at(numbers.size()).number());
  }
  return numbers;
}

std::uint64_t JsonView::whole() const {
  const double value = number();
  expect(value >= 0 && value <= 0x1p32 && value == std::floor(value), "a whole number from 0 to 2^32");
  return static_cast<std::uint64_t>(value);
}

bool JsonView::flag_or(bool absent) const {
  if (!*this) return absent;
  expect(value_->is_boolean(), "true or false");
  return value_->get<bool>();
}

const std::string& JsonView::text() const {
  expect(is_text(), "a text in quotes");
  return value_->get_ref<const std::string&>();
}

std::string JsonView::text_or(std::string_view absent) const { return *this ? text() : std::string(absent); }

std::size_t JsonView::choice(std::initializer_list<std::string_view> choices) const {
  const std::string word = is_text() ? lower_case(trimmed(text())) : "";
  const auto* found = std::find(choices.begin(), choices.end(), word);
  if (found == choices.end()) expect(false, fmt::format("one of {}", fmt::join(choices, ", ")));
  return found - choices.begin();
}

std::string JsonView::spelling() const { return is_text() ? text() : value_ ? value_->dump() : ""; }

void JsonView::refuse(std::string_view complaint) const {
  fail("{} {}", path_.empty() ? "the top level" : path_, complaint);
}

void JsonView::expect(bool is_right, std::string_view kind) const {
  if (is_right) return;
  if (!*this) refuse(fmt::format("is missing. It must be {}.", kind));
  refuse(fmt::format("must be {}, not {}.", kind, excerpt(value_->dump())));
}

}  // namespace voxway
