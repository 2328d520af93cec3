#include "io/json.hpp"

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "base/parallel.hpp"
#include "io/fail.hpp"
#include "io/limits.hpp"
#include "io/text.hpp"

namespace voxway {
namespace {

using nlohmann::json;

/// Builds the document from the parser's events. The library's own builder has no depth limit, and lets a
/// repeated key silently replace the first.
class Builder {
 public:
  explicit Builder(json& root) : slot_(&root) {}

  bool null() { return put(nullptr); }
  bool boolean(bool value) { return put(value); }
  bool number_integer(json::number_integer_t value) { return put(value); }
  bool number_unsigned(json::number_unsigned_t value) { return put(value); }
  bool number_float(double value, const std::string& /*text*/) { return put(value); }
  bool string(std::string& value) { return put(std::move(value)); }
  bool binary(json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(json::object()); }
  bool start_array(std::size_t /*size*/) { return open(json::array()); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(std::string& name) {
    if (open_.back()->contains(name))
      fail("the key \"{}\" appears twice. Rename or remove one.", excerpt(name));
    slot_ = &(*open_.back())[name];
    return true;
  }

  bool parse_error(std::size_t /*byte*/, const std::string& /*token*/, const json::exception& error) {
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find("] ") + 2);  // The library's error number.
    fail("not valid JSON: {}. Correct it, or export it again.", cause.substr(0, cause.find("; last read")));
  }

 private:
  bool put(json value) {
    if (!open_.empty() && open_.back()->is_array()) slot_ = &open_.back()->emplace_back();
    *slot_ = std::move(value);
    return true;
  }
  bool open(json container) {
    throw_if_cancelled();
    limits::nesting.check(open_.size() + 1);
    put(std::move(container));
    open_.push_back(slot_);
    return true;
  }
  bool close() {
    open_.pop_back();
    return true;
  }

  json* slot_;
  std::vector<json*> open_;
};

}  // namespace

json parse_json(std::string_view text) {
  json document;
  Builder builder(document);
  json::sax_parse(text, &builder, json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
  return document;
}

}  // namespace voxway
