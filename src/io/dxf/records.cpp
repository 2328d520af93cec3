// By "Group Code Value Types" and "Binary DXF Files" in Autodesk's DXF reference.
#include "io/dxf/records.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <utility>

#include "base/ranges.hpp"
#include "io/fail.hpp"
#include "io/text.hpp"

namespace voxway::dxf {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view sentinel = "AutoCAD Binary DXF\r\n\x1A\0"sv;
constexpr int highest_code = 1071;
constexpr int embedded_object = 101;

[[noreturn]] void refuse_without_end() { fail("\"EOF\" is missing. The file is cut short: save it again."); }

bool is_in(int code, std::initializer_list<std::pair<int, int>> ranges) {
  return voxway::ranges::any_of(ranges,
                                [&](auto range) { return code >= range.first && code <= range.second; });
}

}  // namespace

double Group::number() const {
  const auto value = stored ? stored : parse_number(text);
  if (value && std::isfinite(*value)) return *value;
  fail("{} {}: \"{}\" is not a number that can stand there. Save the drawing again.",
       line > 0 ? "line" : "group", line > 0 ? line : std::size_t(code), excerpt(text));
}

int Group::whole() const { return static_cast<int>(std::clamp(number(), -2e9, 2e9)); }

const Group* Groups::find(int code) const {
  const auto found = ranges::find_if(all, [&](const Group& group) { return group.code == code; });
  return found == all.end() ? nullptr : &*found;
}

std::string_view Groups::text(int code) const { return find(code) != nullptr ? find(code)->text : ""; }

double Groups::number(int code, double absent) const {
  return find(code) != nullptr ? find(code)->number() : absent;
}

int Groups::whole(int code, int absent) const { return find(code) != nullptr ? find(code)->whole() : absent; }

Point Groups::point(int code, Point absent) const {
  return {number(code, absent.x), number(code + 10, absent.y), number(code + 20, absent.z)};
}

std::vector<double> Groups::numbers(int code) const {
  std::vector<double> values;
  for (const Group& group : all) {
    if (group.code == code) values.push_back(group.number());
  }
  return values;
}

std::vector<Groups> Groups::split_at(int code) const {
  std::vector<Groups> runs;
  const auto has_code = [&](const Group& group) { return group.code == code; };
  for (auto start = ranges::find_if(all, has_code); start != all.end();) {
    const auto end = std::find_if(start + 1, all.end(), has_code);
    runs.push_back({{&*start, std::size_t(end - start)}});
    start = end;
  }
  return runs;
}

bool is_binary(std::string_view bytes) { return bytes.starts_with(sentinel); }

RecordReader::RecordReader(std::string_view bytes)
    : is_binary_(is_binary(bytes)), lines_(bytes), binary_(bytes) {
  if (bytes.starts_with("AC10")) fail("it is a DWG file. Save the drawing as DXF.");
  if (is_binary_) {
    binary_.take(sentinel.size());
    // Before release 13 a code has one byte. The first code is 0.
    has_wide_codes_ = binary_.rest().starts_with("\0\0"sv);
  }
  for (ahead_ = read_group(); ahead_.code != 0;) ahead_ = read_group();
}

std::optional<Record> RecordReader::next() {
  if (ahead_.text == "EOF") return {};
  Record record = {ahead_.text, {}};
  bool is_embedded = false;
  for (ahead_ = read_group(); ahead_.code != 0; ahead_ = read_group()) {
    is_embedded = is_embedded || ahead_.code == embedded_object;
    if (!is_embedded) record.list.push_back(ahead_);
  }
  return record;
}

Group RecordReader::read_group() { return is_binary_ ? read_binary_group() : read_text_group(); }

Group RecordReader::read_text_group() {
  if (!lines_.next_filled()) refuse_without_end();
  const auto code = parse_number(lines_.text());
  if (!code || std::abs(*code) > highest_code || *code != std::floor(*code))
    fail("line {}: \"{}\" is no group code. Save the drawing as DXF again.", lines_.number(),
         excerpt(lines_.text()));
  if (!lines_.next()) refuse_without_end();
  return {static_cast<int>(*code), lines_.text(), {}, lines_.number()};
}

Group RecordReader::read_binary_group() {
  constexpr int escape = 255;
  if (binary_.rest().empty()) refuse_without_end();
  int code = has_wide_codes_ ? binary_.read<std::int16_t>() : binary_.read<std::uint8_t>();
  if (!has_wide_codes_ && code == escape) code = binary_.read<std::int16_t>();
  if (is_in(code, {{10, 59}, {110, 149}, {210, 239}, {460, 469}, {1010, 1059}}))
    return {code, {}, binary_.read<double>()};
  if (is_in(code, {{60, 79}, {170, 179}, {270, 289}, {370, 389}, {400, 409}, {1060, 1070}}))
    return {code, {}, binary_.read<std::int16_t>()};
  if (is_in(code, {{90, 99}, {420, 429}, {440, 459}, {1071, 1071}}))
    return {code, {}, binary_.read<std::int32_t>()};
  if (is_in(code, {{160, 169}})) return {code, {}, static_cast<double>(binary_.read<std::int64_t>())};
  if (is_in(code, {{290, 299}})) return {code, {}, binary_.read<std::uint8_t>()};
  if (is_in(code, {{310, 319}, {1004, 1004}})) return {code, binary_.take(binary_.read<std::uint8_t>())};
  const std::string_view text = binary_.take(binary_.rest().find('\0'));
  binary_.take(1);
  return {code, trimmed(text)};
}

}  // namespace voxway::dxf
